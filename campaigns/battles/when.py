"""The battle page's first form: when it was fought, and by whom."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.http import urlencode

from campaigns.battles import timing
from campaigns.battles.context import EARLIEST
from campaigns.forms import OptionalIdField
from campaigns.models import Event, Force
from campaigns.permissions import CampaignAccess


@dataclass(frozen=True, slots=True)
class WhenChoices:
    forces: list[Force]
    logged: list[Event]
    """The battles that a host can put a new one before."""
    usual: dict[str, Any]
    """The answers until some are given."""
    fewest_sides: int = 2
    is_new: bool = True

    @classmethod
    def load(cls, access: CampaignAccess, battle: Event | None) -> "WhenChoices":
        forces = list(access.campaign.forces.all())
        if battle:
            at = timezone.localtime(battle.at)
            sides = [side.force_id for side in battle.sides.all()]
            usual = {"date": f"{at.date()}", "time": f"{at:%H:%M}", "forces": sides}
            return cls(forces, [], usual, fewest_sides=min(2, len(sides)), is_new=False)
        serving = list(access.campaign.forces.serving().values_list("pk", flat=True))
        logged = access.battles().filter(status=Event.Status.LOGGED) if access.is_host else ()
        return cls(forces, list(logged), {"forces": serving if len(serving) == 2 else []})


class WhenForm(forms.Form):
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

    def __init__(self, choices: WhenChoices, data: Any) -> None:
        is_asked = "forces" in data or "date" in data
        super().__init__(data if is_asked else choices.usual)
        self.fewest_sides = choices.fewest_sides
        zone = timezone.get_current_timezone_name().replace("_", " ")
        self.fields["time"].label = f"Time in {zone} (optional)"
        self.fields["forces"] = forms.TypedMultipleChoiceField(
            label="Who fought",
            choices=[(force.pk, force.name) for force in choices.forces],
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
        )
        if choices.logged:
            places = [
                (battle.pk, f"Before battle {number}: {battle}")
                for number, battle in enumerate(choices.logged, 1)
            ]
            self.fields["before"] = OptionalIdField(
                "Place in the order", [("", "By its date"), *places]
            )
        if choices.is_new:
            self.fields["match"] = forms.UUIDField(required=False, widget=forms.HiddenInput)

    def as_query(self) -> str:
        answers = {name: self[name].data for name in self.fields if self[name].data}
        return urlencode(answers, doseq=True)

    def clean_forces(self) -> Any:
        forces = self.cleaned_data["forces"]
        if len(forces) < self.fewest_sides:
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
