"""The battle page's two forms: when and who, and what each formation did."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from hashlib import sha256
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils import timezone
from django.utils.http import urlencode

from campaigns.battles import timing
from campaigns.battles.context import EARLIEST, BattleContext, loggable_matches
from campaigns.forces.fielding import Fielded
from campaigns.forms import NumberField, RollField
from campaigns.models import Die, Event, Force, Pairing, Side
from campaigns.permissions import CampaignAccess
from campaigns.writes.battles import BOTH_WON, BattleReport, FormationResult, outcomes_by
from rules.engine import (
    NOTES_LENGTH,
    Exact,
    Purpose,
    experience_of,
    pack,
    parse_number,
    show,
    show_signed,
)

DRAW = "draw"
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

    def __init__(self, awards: Iterable[pack.Award]) -> None:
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
                "label": f"{award.name} {show_signed(award.xp)}",
                "values": values,
                "chosen": next((value for value in values if value in (chosen or ())), ""),
            }


class BattleContextForm(forms.Form):
    """The grid depends on these answers, and is sent along with them once it is drawn."""

    forces = forms.Field()
    date = forms.DateField(
        label="Date (optional)",
        required=False,
        widget=forms.DateInput(attrs={"type": "date"}),
        help_text="Left empty: when its lists were revealed, or its round's day, or else now.",
    )
    time = forms.TimeField(
        required=False,
        widget=forms.TimeInput(attrs={"type": "time"}),
        help_text="Each side fields its list of that moment, or of the end of that day.",
    )

    def __init__(self, access: CampaignAccess, data: Any, battle: Event | None) -> None:
        forces = access.campaign.forces.all()
        self.battle = battle
        is_asked = "forces" in data or "date" in data
        super().__init__(data if is_asked else self._defaults(list(forces.serving())))
        zone = timezone.get_current_timezone_name().replace("_", " ")
        self.fields["time"].label = f"Time in {zone} (optional)"
        self.fields["forces"] = forms.TypedMultipleChoiceField(
            label="Who fought",
            choices=list(forces.values_list("pk", "name")),
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
        )
        if battle is None:
            logged = access.campaign.events.filter(
                type=Event.Type.BATTLE, status=Event.Status.LOGGED
            )
            places = [(b.pk, f"Before battle {n}: {b}") for n, b in enumerate(logged, 1)]
            if places and access.is_host:
                self.fields["before"] = forms.TypedChoiceField(
                    label="Place in the order",
                    choices=[("", "By its date"), *places],
                    coerce=int,
                    empty_value=None,
                    required=False,
                )
            self.matches = list(loggable_matches(access).prefetch_related("seats")[:10])
            self.fields["match"] = forms.UUIDField(required=False, widget=forms.HiddenInput)

    def as_query(self) -> str:
        answers = {name: self[name].data for name in self.fields if self[name].data}
        return urlencode(answers, doseq=True)

    def _defaults(self, serving: Sequence[Force]) -> dict[str, Any]:
        if self.battle is None:
            return {"forces": [force.pk for force in serving if len(serving) == 2]}
        at = timezone.localtime(self.battle.at)
        forces = [side.force_id for side in self.battle.sides.all()]
        return {"date": f"{at.date()}", "time": f"{at:%H:%M}", "forces": forces}

    def clean_forces(self) -> Any:
        forces = self.cleaned_data["forces"]
        if len(forces) < min(2, self.battle.sides.count() if self.battle else 2):
            raise ValidationError("A battle has two sides or more.")
        return forces

    def clean_date(self) -> Any:
        day = self.cleaned_data["date"]
        # A day's grace, for a browser that does not tell its time zone.
        if day and not EARLIEST <= day <= timezone.localdate() + timedelta(days=1):
            raise ValidationError("Give the day on which it was played.")
        return day

    def played_at(self, usual: datetime, forces: Sequence[Force]) -> datetime:
        """Return the moment that was typed, or the usual one if nothing typed says otherwise."""
        local = timezone.localtime(usual)
        day = self.cleaned_data["date"] or local.date()
        clock = self.cleaned_data["time"]
        if day == local.date() and clock in (None, time(local.hour, local.minute)):
            return usual
        if clock:
            last_instant = clock.replace(second=59, microsecond=999_999)
            return timezone.make_aware(datetime.combine(day, last_instant))
        end_of_day = timezone.make_aware(datetime.combine(day, time.max))
        in_time = timing.before_any_left(end_of_day, forces)
        return in_time if timezone.localdate(in_time) == day else end_of_day


@dataclass(frozen=True, slots=True)
class GridSide:
    force: Force
    rows: Sequence[dict[str, Any]]
    is_partial: bool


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

    def __init__(
        self,
        battle_context: BattleContext,
        forces: Sequence[Force],
        data: Any,
        pairing: Pairing | None = None,
    ) -> None:
        super().__init__(data)
        self.battle_context, self.rules = (
            battle_context,
            experience_of(battle_context.edition.rules),
        )
        self.offered: dict[Force, tuple[list[Fielded], bool]] = {}
        for force in forces:
            is_rival = not battle_context.access.runs(force)
            visible = [] if is_rival else list(battle_context.fielding(force).formations)
            self.offered[force] = visible, is_rival
            for each in visible:
                self._add_row(each)
        outcomes = [*((str(force.pk), f"{force} won") for force in forces), (DRAW, "A draw")]
        self.fields["outcome"] = forms.MultipleChoiceField(
            choices=outcomes,
            required=False,
            widget=forms.CheckboxSelectMultiple,
            help_text="With none ticked, the scores decide.",
        )
        if len(forces) > 2:
            self.fields["outcome"].help_text += " Allies can win together."
        for force in forces:
            self.fields[f"score-{force.pk}"] = NumberField(
                label=f"Score of {force}", required=False
            )
        self.initial = self._as_logged(battle_context.battle)
        self._offer_pairings(pairing)
        self.has_news = data is not None and "shown" in data and self._take_in_news(data)

    def _offer_pairings(self, chosen: Pairing | None) -> None:
        battle_context = self.battle_context
        between = Pairing.objects.published(battle_context.access.campaign).between(
            [f.pk for f in self.offered]
        )
        pairings = list(between.select_related("round").order_by("-round__number"))
        if not pairings:
            return
        self.fields["pairing"] = forms.TypedChoiceField(
            label="It is the result of",
            choices=[
                *((each.pk, f"{each.round}, table {each.table}") for each in pairings),
                (0, "A game outside the rounds"),
            ],
            coerce=int,
            empty_value=None,
            required=False,
        )
        self.initial["pairing"] = chosen.pk if chosen else 0

    def _groups(self) -> Iterator[dict[str, Any]]:
        """The fields of each row, and each detail of the battle, as they are stored."""
        for rows, _ in self.offered.values():
            for each in rows:
                names = (f"{part}-{each.formation.pk}" for part in ROW_PARTS)
                yield {name: self.initial.get(name) for name in names}
        for name in (*(field.name for field in self.scores()), "outcome", "scenario", "notes"):
            yield {name: self.initial.get(name) or None}

    def scores(self) -> list[forms.BoundField]:
        return [self[f"score-{force.pk}"] for force in self.offered]

    def shown(self) -> dict[str, dict[str, Any]]:
        """Each group under its digest. The page sends the digests back."""
        return {sha256(repr(group).encode()).hexdigest()[:12]: group for group in self._groups()}

    def _take_in_news(self, data: QueryDict) -> bool:
        """What is new, or what someone else has told of, replaces what was sent for it."""
        seen, shown = set(data.getlist("shown")), self.shown()
        self.data = data = data.copy()
        for digest in shown.keys() - seen:
            for name, value in shown[digest].items():
                values = value if isinstance(value, list) else [value]
                data.setlist(name, [str(each) for each in values if each])
        return seen != shown.keys()

    def clean(self) -> None:
        for name in [name for name in self.errors if name.startswith("roll-")]:
            # The field is hidden unless the formation was wiped out.
            if not self.cleaned_data.get(name.replace("roll-", "wiped-")):
                del self.errors[name]
                self.cleaned_data[name] = None
        if not self.errors:
            self._check_result()

    def _check_result(self) -> None:
        data, ticked = self.cleaned_data, self.cleaned_data["outcome"]
        scores = {str(force.pk): data[f"score-{force.pk}"] for force in self.offered}
        unscored = [pk for pk, score in scores.items() if score is None]
        if 0 < len(unscored) < len(scores):
            raise ValidationError(
                {f"score-{pk}": "Give every side's score, or none." for pk in unscored}
            )
        if (
            unscored
            and not ticked
            and self.battle_context.access.campaign.scoring
            and len(scores) > 1
        ):
            raise ValidationError({"outcome": "The table needs the scores, or who won."})
        if unscored or not ticked or data["despite_scores"]:
            return
        if doubt := _against_the_scores(ticked, scores):
            raise ValidationError({"despite_scores": f"{doubt} Change one of them, or tick this."})

    def _add_row(self, fielded: Fielded) -> None:
        pk, awards = fielded.formation.pk, self.rules.kind(fielded.kind).awards
        self.fields[f"fought-{pk}"] = forms.BooleanField(required=False)
        self.fields[f"awards-{pk}"] = AwardsField(awards.values())
        self.fields[f"wiped-{pk}"] = forms.BooleanField(required=False)
        self.fields[f"roll-{pk}"] = RollField(self.rules)
        for part in ROW_PARTS:
            self.fields[f"{part}-{pk}"].label = fielded.name

    def _as_logged(self, battle: Event | None) -> dict[str, Any]:
        results = {result.formation_id: result for result in battle.results.all()} if battle else {}
        initial: dict[str, Any] = {}
        is_settled = battle is not None and battle.status not in Event.UNCONFIRMED
        settled = {side.force_id for side in battle.sides.all()} if battle and is_settled else ()
        for force, (rows, _) in self.offered.items():
            # Until a side's results are told, all of it is taken to have fought.
            told = force.pk in settled or any(each.formation.pk in results for each in rows)
            initial |= {
                f"fought-{e.formation.pk}": not told or e.formation.pk in results for e in rows
            }
        for pk, result in results.items():
            awards = [_award_value(key, count) for key, count in Counter(result.awards).items()]
            initial |= {f"awards-{pk}": awards, f"wiped-{pk}": result.wiped_out}
        if battle is None and (match := self.battle_context.match):
            objective = match.edition.rules.missions.get(match.objective)
            initial["scenario"] = objective.name if objective else ""
        if battle:
            scores = dict(battle.sides.exclude(score=None).values_list("force", "score"))
            initial |= {f"score-{pk}": show(parse_number(score)) for pk, score in scores.items()}
            outcomes = dict(battle.sides.values_list("force", "outcome"))
            dice = Die.objects.filter(
                event_token=battle.token, purpose=Purpose.WIPE_OUT, formation__in=results
            )
            initial |= {f"roll-{die.formation_id}": die.value for die in dice}
            won = [str(pk) for pk, outcome in outcomes.items() if outcome == Side.Outcome.WON]
            initial |= {"scenario": battle.scenario, "notes": battle.notes}
            initial["outcome"] = [DRAW] if Side.Outcome.DREW in outcomes.values() else won
            exact = {pk: parse_number(score) for pk, score in scores.items()}
            if exact and outcomes == outcomes_by(exact):
                initial["outcome"] = []  # so that it follows the scores if they are corrected
            elif exact.keys() == outcomes.keys() and initial["outcome"]:
                by_name = {str(pk): score for pk, score in exact.items()}
                initial["despite_scores"] = bool(_against_the_scores(initial["outcome"], by_name))
        return initial

    def clean_outcome(self) -> list[str]:
        ticked: list[str] = self.cleaned_data["outcome"]
        if DRAW in ticked and len(ticked) > 1:
            raise ValidationError("Tick the winners, or a draw, but not both.")
        if len(ticked) == len(self.offered) == 2:
            raise ValidationError(BOTH_WON)
        return ticked

    def grid(self) -> Iterator[GridSide]:
        for force, (rows, is_partial) in self.offered.items():
            cells: list[dict[str, Any]] = [
                {"name": each.name, "kind": self.rules.kind(each.kind).row.name}
                | {part: self[f"{part}-{each.formation.pk}"] for part in ROW_PARTS}
                for each in rows
            ]
            for cell in cells:
                cell["controls"] = cell["awards"].field.controls(cell["awards"].value())
            yield GridSide(force, cells, is_partial)

    def battle_report(self, before_id: int | None, opened_at: datetime) -> BattleReport:
        data, battle_context = self.cleaned_data, self.battle_context
        results = [
            FormationResult(pk, data[f"awards-{pk}"], data[f"wiped-{pk}"], data[f"roll-{pk}"])
            for rows, _ in self.offered.values()
            for pk in (each.formation.pk for each in rows)
            if data[f"fought-{pk}"]
        ]
        others = (
            Side.Outcome.DREW
            if DRAW in data["outcome"]
            else Side.Outcome.LOST
            if data["outcome"]
            else ""
        )
        return BattleReport(
            results,
            {
                f.pk: Side.Outcome.WON if str(f.pk) in data["outcome"] else others
                for f in self.offered
            },
            played_at=battle_context.at,
            scenario=data["scenario"],
            notes=data["notes"],
            before_id=before_id,
            match_id=battle_context.match.pk if battle_context.match else None,
            pairing_id=data.get("pairing"),
            opened_at=opened_at,
            scores={
                force.pk: data[name]
                for force in self.offered
                if (name := f"score-{force.pk}") in self.data
            },
        )
