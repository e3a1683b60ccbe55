"""The forms of a season: its scoring, its rounds and their tables."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms import model_to_dict

from armies.forms import CapField
from campaigns.forms import NumberField
from campaigns.models import Campaign, Force, Pairing, Round
from campaigns.models.campaigns import Scoring, Tiebreak
from campaigns.writes.rounds import MAX_MINUTES, MAX_ROUNDS, ROUND_CHANGED
from config.web.forms import IdField, WholeNumberField
from rules.engine import pack, show
from rules.models.fields import PointsFormField
from rules.tracking import NamesField

BYE = "bye"
STALE_CHOICE = {"invalid_choice": ROUND_CHANGED}


class ScoringForm(forms.Form):
    win = NumberField(label="For a win", required=False)
    draw = NumberField(label="For a draw", required=False)
    loss = NumberField(label="For a loss", required=False)

    def clean(self) -> None:
        points = {name: self.cleaned_data.get(name, 0) for name in Scoring._fields}
        empty = [name for name, value in points.items() if value is None]
        if 0 < len(empty) < len(points):
            raise ValidationError(dict.fromkeys(empty, "Fill in all three, or none."))
        self.scoring = None if empty else Scoring(**points)

    def points(self) -> list[forms.BoundField]:
        return [self[name] for name in Scoring._fields]


class ScorePartsField(NamesField):
    def __init__(self) -> None:
        super().__init__(
            label="Parts of a score (optional)",
            required=False,
            help_text="Such as: Primary, Secondary",
        )


class RankingForm(ScoringForm):
    """Scoring, with its tiebreaks."""

    LABELS = {
        "tiebreak_1": "Ties are broken by",
        "tiebreak_2": "Then by",
        "tiebreak_3": "Third by",
        "tiebreak_4": "Last by",
    }
    bye_score = PointsFormField(label="Score for a bye", required=False)
    score_parts = ScorePartsField()

    def __init__(self, campaign: Campaign, data: Any) -> None:
        points = campaign.scoring._asdict() if campaign.scoring else {}
        initial: dict[str, Any] = {name: show(value) for name, value in points.items()}
        initial |= dict(zip(self.LABELS, campaign.tiebreaks, strict=False))
        initial["bye_score"] = campaign.bye_score
        initial["score_parts"] = ", ".join(campaign.score_parts)
        super().__init__(data, initial=initial)
        for name, label in self.LABELS.items():
            self.fields[name] = forms.ChoiceField(
                label=label, choices=[("", "nothing"), *Tiebreak.choices], required=False
            )

    def tiebreak_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.LABELS]

    def tiebreaks(self) -> list[str]:
        return [self.cleaned_data[name] for name in self.LABELS if self.cleaned_data[name]]


class PlanForm(forms.Form):
    rounds_planned = WholeNumberField(
        label="Rounds planned (optional)", min_value=1, max_value=MAX_ROUNDS, required=False
    )
    players_confirm = forms.BooleanField(
        label="A result that both players agree counts without a host",
        required=False,
        help_text="For a name that nobody has joined under, whoever holds its slip can agree.",
    )
    shows_live_scores = forms.BooleanField(
        label="The public page shows live scores", required=False
    )


class EventPlanForm(PlanForm):
    lists_due = forms.DateTimeField(
        label="Lists are due (optional)",
        required=False,
        widget=forms.DateTimeInput(attrs={"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        help_text="In your time zone. From then on, a list that is handed in cannot be changed.",
    )

    def clean_lists_due(self) -> datetime | None:
        due: datetime | None = self.cleaned_data["lists_due"]
        if due and not 2000 <= due.year < 3000:
            raise ValidationError("Check the year.")
        return due


class ClockForm(forms.Form):
    clock = forms.ChoiceField(choices=[(each, each) for each in ("start", "pause", "reset")])


class ForceCapForm(forms.Form):
    change = WholeNumberField(
        label="Points above the campaign's cap",
        min_value=-pack.MAX_CAP,
        max_value=pack.MAX_CAP,
        help_text="Negative for a lower cap, and 0 for the same as everyone's.",
    )
    reason = forms.CharField(
        max_length=pack.SENTENCE_LENGTH, required=False, help_text="Every player sees it."
    )


class RoundDetailsForm(forms.Form):
    mission = forms.CharField(
        label="Mission (optional)", max_length=pack.NAME_LENGTH, required=False
    )
    minutes = WholeNumberField(
        label="Minutes on the clock (optional)", min_value=1, max_value=MAX_MINUTES, required=False
    )
    date = forms.DateField(
        label="Date (optional)",
        required=False,
        widget=forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d"),
    )
    cap = CapField(label="New points cap (optional)", required=False)

    def __init__(self, campaign: Campaign, data: Any, round: Round | None = None) -> None:
        super().__init__(data, initial=model_to_dict(round) if round else {})
        self.fields["cap"].help_text = f"It is {campaign.cap} until the round is published."
        if (round and round.published_at) or not campaign.has_cap:
            del self.fields["cap"]


def _force_choices(forces: Sequence[Force]) -> list[tuple[Any, str]]:
    """Name each force with its player, since many keep the name that they came with."""
    choices = []
    for force in sorted(forces, key=lambda force: force.name.casefold()):
        ending = f" ({force.byline})" if force.byline else ""
        choices.append((force.pk, force.name.removesuffix(ending) + ending))
    return choices


class NewRoundForm(RoundDetailsForm):
    method = forms.ChoiceField(
        label="Pairing",
        widget=forms.RadioSelect,
        choices=[
            (Round.Method.SWISS, "Swiss: forces on like points meet"),
            (Round.Method.ROUND_ROBIN, "Round robin: everyone meets everyone in turn"),
            (Round.Method.BY_HAND, "By hand"),
        ],
    )
    sitting_out = forms.TypedMultipleChoiceField(
        label="They get no game and no points",
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "One of those forces has left the campaign."},
    )
    despite_missing = forms.BooleanField(
        label="Go on without them. They can still be logged later.", required=False
    )

    publish_now = forms.BooleanField(required=False)
    number = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(campaign, data)
        last = campaign.rounds.last()
        self.initial["method"] = last.method if last else Round.Method.SWISS
        self.initial["minutes"] = last.minutes if last else None
        forces = list(campaign.forces.serving().select_related("player"))
        self.fields["sitting_out"].choices = _force_choices(forces)  # type: ignore[attr-defined]


class AddTableForm(forms.Form):
    def __init__(self, paired: Sequence[Force], unpaired: Sequence[Force], data: Any) -> None:
        super().__init__(data)
        forces: list[Any] = [
            ("", "Choose…"),
            ("Not paired", _force_choices(unpaired)),
            ("Already paired", _force_choices(paired)),
        ]
        forces = [group for group in forces if group[1]]
        self.fields["first"] = forms.TypedChoiceField(
            label="Force", choices=forces, coerce=int, error_messages=STALE_CHOICE
        )
        self.fields["second"] = forms.TypedChoiceField(
            label="Against",
            choices=[forces[0], (BYE, "Nobody: a bye"), *forces[1:]],
            coerce=lambda value: None if value == BYE else int(value),
            error_messages=STALE_CHOICE,
        )


class SwapForm(forms.Form):
    """Swaps two forces, or two tables."""

    def __init__(self, forces: Sequence[Force], pairings: Sequence[Pairing], data: Any) -> None:
        super().__init__(data)
        choices: list[Any] = [
            ("", "Choose…"),
            ("Forces", [(f"force:{pk}", name) for pk, name in _force_choices(forces)]),
            ("Tables", [(f"table:{p.table}", f"Table {p.table}") for p in pairings if p.table]),
        ]
        for name, label in (("one", "Swap"), ("other", "With")):
            self.fields[name] = forms.ChoiceField(
                label=label, choices=choices, error_messages=STALE_CHOICE
            )

    def clean(self) -> None:
        if self.errors:
            return
        kind, one = self.cleaned_data["one"].split(":")
        other_kind, other = self.cleaned_data["other"].split(":")
        if kind != other_kind:
            raise ValidationError("Swap a force with a force, or a table with a table.")
        self.of_tables = kind == "table"
        self.ids = (int(one), int(other))


class PairingForm(forms.Form):
    pairing = IdField()
