"""The battle page's main form: the result, and what each formation did."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from hashlib import sha256
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from campaigns.battles.grid import OUTSIDE_THE_ROUNDS, BattleGrid, GridSide
from campaigns.battles.report import BOTH_WON, BattleReport, FormationResult, outcomes_by
from campaigns.forces.fielding import Fielded
from campaigns.forms import NumberField, OptionalIdField, RollField, told_apart
from campaigns.models import Force, Side
from rules.engine import NOTES_LENGTH, Edition, Exact, award_in_words, pack, show

DRAW = "draw"
DETAILS = ("outcome", "scenario", "notes", "stake")
ROW_PARTS = ("fought", "awards", "wiped", "roll")


def _award_value(key: str, count: int) -> str:
    return key if count == 1 else f"{key}*{count}"


def _against_the_scores(ticked: Sequence[str], scores: Mapping[str, Exact]) -> str:
    """Say how the ticked result disagrees with the scores, if it does."""
    best = max(scores.values())
    if DRAW in ticked:
        return "A draw has equal scores." if min(scores.values()) < best else ""
    if max(scores[force] for force in ticked) < best:
        return "The winner has the lower score."
    return ""


class AwardsField(forms.MultipleChoiceField):
    """A box for each award, and a drop-down for each that is counted. All share one name."""

    def __init__(self, edition: Edition, awards: Iterable[pack.Award]) -> None:
        self.edition = edition
        self.awards = [award for award in awards if not award.automatic]
        self.counts = {
            _award_value(award.key, count): [award.key] * count
            for award in self.awards
            for count in range(1, award.max_count + 1)
        }
        super().__init__(choices=[(value, value) for value in self.counts], required=False)

    def clean(self, value: Any) -> list[str]:
        chosen = super().clean([each for each in value or () if each])
        return [key for each in chosen for key in self.counts[each]]

    def controls(self, chosen: Sequence[str] | None) -> Iterator[dict[str, Any]]:
        for award in self.awards:
            values = [_award_value(award.key, n) for n in range(1, award.max_count + 1)]
            yield {
                "label": award_in_words(self.edition, award),
                "values": values,
                "chosen": next((value for value in values if value in (chosen or ())), ""),
            }


class BattleForm(forms.Form):
    scenario = forms.CharField(
        label="Scenario (optional)", max_length=pack.NAME_LENGTH, required=False
    )
    notes = forms.CharField(
        label="Notes (optional)",
        max_length=NOTES_LENGTH,
        required=False,
        widget=forms.Textarea(attrs={"rows": 2}),
    )
    despite_scores = forms.BooleanField(
        label="The result stands, despite the scores", required=False
    )

    def __init__(self, grid: BattleGrid, data: QueryDict | None) -> None:
        super().__init__(data)
        self.grid = grid
        self.rules = grid.context.edition.rules.experience
        self.labels: dict[int, str] = {}
        for side in grid.sides:
            self.labels |= told_apart({each.formation.pk: each.name for each in side.formations})
        for formation in grid.formations:
            self._add_row(formation)
        self._add_result()
        self._add_stake()
        self.initial = self._rows_as_told() | self._result_as_told()
        if grid.pairings:
            self._add_pairing()
        self.has_news = data is not None and "shown" in data and self._take_in_news(data)

    def _add_row(self, fielded: Fielded) -> None:
        pk = fielded.formation.pk
        awards = self.rules.kind(fielded.kind).awards
        self.fields[f"fought-{pk}"] = forms.BooleanField(required=False)
        self.fields[f"awards-{pk}"] = AwardsField(self.grid.context.edition.rules, awards.values())
        self.fields[f"wiped-{pk}"] = forms.BooleanField(required=False)
        self.fields[f"roll-{pk}"] = RollField(self.rules)
        for part in ROW_PARTS:
            self.fields[f"{part}-{pk}"].label = self.labels[pk]

    def _add_result(self) -> None:
        forces = self.grid.forces
        help_text = "With none ticked, the scores decide."
        if len(forces) > 2:
            help_text += " Allies can win together."
        self.fields["outcome"] = forms.MultipleChoiceField(
            choices=[*((str(force.pk), f"{force} won") for force in forces), (DRAW, "A draw")],
            required=False,
            widget=forms.CheckboxSelectMultiple({"data-only-one": len(forces) <= 2}),
            help_text=help_text,
        )
        for force in forces:
            self.fields[f"score-{force.pk}"] = NumberField(
                label=f"Score of {force}", required=False
            )
            for name, part in self._parts_of(force).items():
                self.fields[name] = NumberField(label=f"{part} of {force}", required=False)

    def _parts_of(self, force: Force) -> dict[str, str]:
        """Map the fields of a force's score to the names of its parts."""
        told = [name for parts in self.grid.told.parts.values() for name in parts]
        names = dict.fromkeys([*self.grid.context.access.campaign.score_parts, *told])
        # By a digest, since a host may reorder the parts while this form is open.
        return {f"part-{force.pk}-{sha256(name.encode()).hexdigest()[:8]}": name for name in names}

    def _add_stake(self) -> None:
        stakes = self.grid.context.edition.rules.campaign.stakes
        if stakes:
            choices = [("", "Nothing"), *((trait.key, trait.name) for trait in stakes)]
            self.fields["stake"] = forms.ChoiceField(
                label="At stake", choices=choices, required=False
            )

    def _add_pairing(self) -> None:
        tables = [(each.pk, f"{each.round}, table {each.table}") for each in self.grid.pairings]
        self.fields["pairing"] = OptionalIdField(
            "It is the result of", [*tables, (OUTSIDE_THE_ROUNDS, "A game outside the rounds")]
        )
        self.initial["pairing"] = self.grid.pairing.pk if self.grid.pairing else OUTSIDE_THE_ROUNDS

    def _rows_as_told(self) -> dict[str, Any]:
        told = self.grid.told
        initial: dict[str, Any] = {}
        for side in self.grid.sides:
            ids = [each.formation.pk for each in side.formations]
            is_settled = told.is_confirmed and side.force.pk in told.outcomes
            is_told = is_settled or any(pk in told.results for pk in ids)
            for pk in ids:
                # Until a side's results are told, all that could are taken to have fought.
                is_likely = not is_told and pk not in side.stays_home
                initial[f"fought-{pk}"] = pk in told.results or is_likely
        for pk, result in told.results.items():
            counts = Counter(result.awards)
            initial[f"awards-{pk}"] = [_award_value(key, count) for key, count in counts.items()]
            initial[f"wiped-{pk}"] = result.wiped_out
        return initial | {f"roll-{pk}": roll for pk, roll in told.rolls.items()}

    def _result_as_told(self) -> dict[str, Any]:
        told = self.grid.told
        initial: dict[str, Any] = {"scenario": told.scenario, "notes": told.notes}
        initial["stake"] = told.stake
        for force in self.grid.forces:
            parts = told.parts.get(force.pk)
            if parts:
                fields = self._parts_of(force).items()
                initial |= {name: show(parts[part]) for name, part in fields if part in parts}
            elif force.pk in told.scores:
                initial[f"score-{force.pk}"] = show(told.scores[force.pk])
        if told.scores and told.outcomes == outcomes_by(told.scores):
            return initial  # with nothing ticked, so that it follows the scores if they change
        ticked = [str(pk) for pk, outcome in told.outcomes.items() if outcome == Side.Outcome.WON]
        if Side.Outcome.DREW in told.outcomes.values():
            ticked = [DRAW]
        if ticked and told.scores.keys() == told.outcomes.keys():
            scores = {str(pk): score for pk, score in told.scores.items()}
            initial["despite_scores"] = bool(_against_the_scores(ticked, scores))
        return initial | {"outcome": ticked}

    def scores(self) -> list[forms.BoundField]:
        return [self[f"score-{force.pk}"] for force in self.grid.forces]

    def parts(self) -> list[tuple[forms.BoundField, ...]]:
        """List the fields of each part of the score, a side after the other."""
        of_forces = ([self[name] for name in self._parts_of(force)] for force in self.grid.forces)
        return list(zip(*of_forces, strict=True))

    def sides(self) -> list[tuple[GridSide, list[dict[str, Any]]]]:
        """Pair each side with the rows to draw for it."""
        return [(side, list(map(self._row, side.formations))) for side in self.grid.sides]

    def _row(self, fielded: Fielded) -> dict[str, Any]:
        row: dict[str, Any] = {part: self[f"{part}-{fielded.formation.pk}"] for part in ROW_PARTS}
        return row | {
            "name": self.labels[fielded.formation.pk],
            "kind": self.rules.kind(fielded.kind).row.name,
            "controls": row["awards"].field.controls(row["awards"].value()),
        }

    def _groups(self) -> Iterator[dict[str, Any]]:
        """Yield the fields of each row, and each detail of the battle, as they are stored."""
        for each in self.grid.formations:
            names = [f"{part}-{each.formation.pk}" for part in ROW_PARTS]
            yield {name: self.initial.get(name) for name in names}
        details = [name for name in DETAILS if name in self.fields]
        scores = [name for name in self.fields if name.startswith(("score-", "part-"))]
        for name in (*scores, *details):
            yield {name: self.initial.get(name) or None}

    def shown(self) -> dict[str, dict[str, Any]]:
        """Put each group under its digest. The page sends the digests back."""
        return {sha256(repr(group).encode()).hexdigest()[:12]: group for group in self._groups()}

    def _take_in_news(self, data: QueryDict) -> bool:
        """Let what is new, or what someone else has told, replace what was sent for it."""
        seen = set(data.getlist("shown"))
        shown = self.shown()
        self.data = data = data.copy()
        for digest in shown.keys() - seen:
            for name, value in shown[digest].items():
                values = value if isinstance(value, list) else [value]
                data.setlist(name, [str(each) for each in values if each])
        return seen != shown.keys()

    def clean_outcome(self) -> list[str]:
        ticked: list[str] = self.cleaned_data["outcome"]
        if DRAW in ticked and len(ticked) > 1:
            raise ValidationError("Tick the winners, or a draw, but not both.")
        if len(ticked) == len(self.grid.sides) == 2:
            raise ValidationError(BOTH_WON)
        return ticked

    def clean(self) -> None:
        for name in [name for name in self.errors if name.startswith("roll-")]:
            # The field is hidden unless the formation was wiped out.
            if not self.cleaned_data.get(name.replace("roll-", "wiped-")):
                del self.errors[name]
                self.cleaned_data[name] = None
        if not self.errors:
            self._add_up_parts()
            self._check_result()

    def _typed_parts(self, force: Force) -> dict[str, Exact]:
        typed = {part: self.cleaned_data[name] for name, part in self._parts_of(force).items()}
        return {part: points for part, points in typed.items() if points is not None}

    def _add_up_parts(self) -> None:
        for force in self.grid.forces:
            parts = self._typed_parts(force)
            name = f"score-{force.pk}"
            total = sum(parts.values())
            if parts and self.cleaned_data[name] not in (None, total):
                raise ValidationError({name: f"Its parts make {show(total)}. Leave this empty."})
            if parts:
                self.cleaned_data[name] = total

    def _check_result(self) -> None:
        data = self.cleaned_data
        ticked = data["outcome"]
        scores = {str(force.pk): data[f"score-{force.pk}"] for force in self.grid.forces}
        unscored = [f"score-{pk}" for pk, score in scores.items() if score is None]
        if 0 < len(unscored) < len(scores):
            raise ValidationError(dict.fromkeys(unscored, "Give every side's score, or none."))
        needs_result = self.grid.context.access.campaign.scoring and len(scores) > 1
        if needs_result and unscored and not ticked:
            raise ValidationError({"outcome": "The table needs the scores, or who won."})
        if unscored or not ticked or data["despite_scores"]:
            return
        disagreement = _against_the_scores(ticked, scores)
        if disagreement:
            raise ValidationError(
                {"despite_scores": f"{disagreement} Change one of them, or tick this."}
            )

    def _outcome_of(self, force: Force) -> str:
        ticked = self.cleaned_data["outcome"]
        if not ticked:
            return ""
        if DRAW in ticked:
            return Side.Outcome.DREW
        return Side.Outcome.WON if str(force.pk) in ticked else Side.Outcome.LOST

    def battle_report(self, before_id: int | None, opened_at: datetime) -> BattleReport:
        data = self.cleaned_data
        context = self.grid.context
        results = [
            FormationResult(pk, data[f"awards-{pk}"], data[f"wiped-{pk}"], data[f"roll-{pk}"])
            for pk in (each.formation.pk for each in self.grid.formations)
            if data[f"fought-{pk}"]
        ]
        return BattleReport(
            results,
            {force.pk: self._outcome_of(force) for force in self.grid.forces},
            played_at=context.at,
            scenario=data["scenario"],
            notes=data["notes"],
            stake=data.get("stake"),
            before_id=before_id,
            match_id=context.match.pk if context.match else None,
            pairing_id=data.get("pairing"),
            opened_at=opened_at,
            parts={force.pk: self._typed_parts(force) for force in self.grid.forces},
            scores={
                force.pk: data[f"score-{force.pk}"]
                for force in self.grid.forces
                if f"score-{force.pk}" in self.data
            },
        )
