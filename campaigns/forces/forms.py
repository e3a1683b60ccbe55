"""The forms on a force's page."""

from collections.abc import Iterator
from typing import Any

from django import forms

from campaigns.forces.rosters import Roster
from campaigns.forms import OptionalIdField, RollField, told_apart
from campaigns.writes.forces import ARMY_CHANGED
from campaigns.writes.path import die_name
from rules.engine import DieKey, Purpose, pack


def _values(form: forms.Form, name: str) -> list[Any]:
    return list(forms.MultipleHiddenInput().value_from_datadict(form.data, form.files, name) or ())


class CommanderForm(forms.Form):
    def __init__(self, roster: Roster, data: Any = None) -> None:
        super().__init__(data, initial={"commander": roster.force.commander_id})
        self.labels = told_apart({row.formation.pk: row.name for row in roster.active})
        self.fields["commander"] = OptionalIdField(
            "Supreme Commander", [("", "None"), *self.labels.items()]
        )


class StartingDiceForm(CommanderForm):
    """Only the formations that the page showed are rolled for."""

    def __init__(self, roster: Roster, data: Any = None) -> None:
        super().__init__(roster, data)
        self.names: dict[int, str] = {}
        for each in roster.unstarted:
            pk = each.formation.pk
            self.names[pk] = die_name(pk, DieKey(Purpose.START))
            field = RollField(roster.access.experience)
            field.label = self.labels[pk]
            self.fields[self.names[pk]] = field

    def dice(self) -> Iterator[tuple[int, forms.BoundField]]:
        return ((pk, self[name]) for pk, name in self.names.items())

    def formation_ids(self) -> list[int]:
        shown = _values(self, "formation")
        return [pk for pk in self.names if str(pk) in shown]

    def thrown(self) -> dict[str, int]:
        data = self.cleaned_data
        return {name: data[name] for name in self.names.values() if data[name]}


class RegroupForm(forms.Form):
    """Ticked ``unit``s all go ``to`` one formation."""

    def __init__(self, roster: Roster, data: Any = None) -> None:
        super().__init__(data)
        standing_by = [row for row in roster.former if not row.formation.disbanded_at]
        labels = told_apart({row.formation.pk: row.name for row in (*roster.active, *standing_by)})
        units = []
        for roster_row in roster.active:
            label = labels[roster_row.formation.pk]
            for unit in roster_row.units:
                name = roster.access.rules.unit_name(unit)
                units.append((unit.id, label if name == roster_row.name else f"{name}, in {label}"))
        formations = list(labels.items())
        self.fields["unit"] = forms.MultipleChoiceField(
            label="Units to move",
            choices=units,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tick the units to move.", "invalid_choice": ARMY_CHANGED},
        )
        self.fields["to"] = forms.ChoiceField(
            label="Into",
            choices=[*formations, ("", "A formation of its own, for each")],
            required=False,
            error_messages={"invalid_choice": ARMY_CHANGED},
        )

    @property
    def moves(self) -> dict[str, int | None]:
        into = self.cleaned_data["to"]
        return dict.fromkeys(self.cleaned_data["unit"], int(into) if into else None)


class ForceNameForm(forms.Form):
    name = forms.CharField(label="Force name", max_length=pack.NAME_LENGTH)
