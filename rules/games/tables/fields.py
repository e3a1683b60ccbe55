"""A unit's fields in a game of tables. Its design has its own, in ``rules.unit_editor.fields``."""

from dataclasses import replace

from django.core.exceptions import ValidationError

from config.web.field_edits import Wording
from config.web.forms import read_choice
from rules.engine import (
    Army,
    Edition,
    Entry,
    can_be_joined,
    editing,
    entry_of,
)
from rules.games.fields import ArmyFields, UnitFields
from rules.unit_editor.fields import DesignFields, design_values, edit_design


class TableUnitFields(UnitFields):
    def values(self, army: Army, *, with_options: bool = False) -> dict[str, str]:
        design = design_values(self.rules, self.unit(army), with_options=with_options)
        return self._own_values(army) | design

    def _own_values(self, army: Army) -> dict[str, str]:
        entry = self._entry(army)
        return super().values(army) | {"entry": entry.key if entry else ""}

    def _entry(self, army: Army) -> Entry | None:
        return entry_of(self.rules.faction_in_force(army.format, army.faction), self.unit(army))

    def read(self, army: Army, name: str) -> str | None:
        own = self._own_values(army)
        if name in own:
            return own[name]
        return DesignFields(self.rules, self.write_id).read(self.unit(army), name)

    def write(self, army: Army, name: str, raw: str) -> Army:
        if name in ("name", "notes"):
            return super().write(army, name, raw)
        return edit_unit(self.rules, army, self.key, name, raw, self.write_id)

    def describe(self, army: Army, name: str) -> Wording:
        if name == "entry":
            entry = self._entry(army)
            return Wording("Roster entry", entry.row.name if entry else "None")
        if name in self._own_values(army):
            return super().describe(army, name)
        return DesignFields(self.rules, self.write_id).describe(self.unit(army), name)


def edit_unit(rules: Edition, army: Army, key: str, name: str, raw: str, write_id: str) -> Army:
    """Edit a unit. Return the army, since a unit's problem may be fixed by an army setting."""
    unit = next(unit for unit in army.units if unit.id == key)
    faction = rules.faction_in_force(army.format, army.faction)
    match name:
        case "take" | "drop" if rules.is_setting(raw) and unit.pick(raw) is None:
            return ArmyFields(rules).write(army, name, raw)
        case "entry":
            unit = replace(unit, entry=raw)
            if raw and entry_of(faction, unit) is None:
                raise ValidationError("The army's faction has no such entry for this type of unit.")
        case "attached_to":
            parents = {other.id for other in army.units if can_be_joined(rules, other)} - {key}
            unit = replace(unit, attached_to=read_choice(raw, {"", *parents}))
        case "reset" if entry := entry_of(faction, unit):
            fixed = [pick for pick in entry.design.picks if editing.table_of(pick.option) == raw]
            others = editing.clear(unit, raw).picks
            unit = editing.tidy(rules, replace(unit, picks=(*others, *fixed)))
        case _:
            unit = edit_design(rules, unit, name, raw, write_id)
    return army.with_unit(unit)
