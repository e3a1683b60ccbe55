"""The fields of the army page and the unit page: what each shows, and what setting it does.

These are common to all games, and each kind of game adds its own.
"""

from collections.abc import Container
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError

from config.web.field_edits import Wording
from config.web.forms import read_choice, read_text
from rules.engine import (
    MAX_CAP,
    MAX_CARDS,
    NAME_LENGTH,
    NOTES_LENGTH,
    Army,
    Edition,
    Unit,
)
from rules.numbers import read_whole
from rules.unit_editor.fields import tick_in_words
from rules.unit_editor.settings import describe_setting, edit_settings, setting_values

MAX_COPIES = 99


@dataclass(frozen=True)
class ArmyFields:
    rules: Edition

    def values(self, army: Army) -> dict[str, str]:
        rules = self.rules
        values = {
            "name": army.name,
            "notes": army.notes,
            "cap": str(army.cap),
            "format": army.format,
            "faction": army.faction,
        }
        values |= setting_values(rules, army.settings)
        values |= {f"support:{key}": str(army.support.count(key)) for key in rules.support_cards}
        for key, category in rules.mission_categories.items():
            taken = [mission.key for mission in category.missions if mission.key in army.missions]
            values[f"missions:{key}"] = " ".join(taken)
            for mission in category.missions:
                values[f"mission:{mission.key}"] = "1" if mission.key in taken else ""
        return values

    def read(self, army: Army, name: str) -> str | None:
        return self.values(army).get(name)

    def write(self, army: Army, name: str, raw: str) -> Army:
        rules = self.rules
        match name.split(":"):
            case ["name"]:
                return replace(army, name=read_text(raw, NAME_LENGTH, required=True))
            case ["notes"]:
                return replace(army, notes=read_text(raw, NOTES_LENGTH))
            case ["cap"]:
                return replace(army, cap=read_whole(raw, 1, MAX_CAP))
            case ["format"]:
                return replace(army, format=read_choice(raw, rules.formats))
            case ["faction"]:
                return replace(army, faction=read_choice(raw, {"", *rules.factions}))
            case ["take" | "drop"] | ["setting", _]:
                return replace(army, settings=edit_settings(rules, army.settings, name, raw))
            case ["support", key] if key in rules.support_cards:
                copies = [key] * read_whole(raw.strip() or "0", 0, MAX_COPIES)
                return _with_cards(army, support=(*_without(army.support, {key}), *copies))
            case ["missions", key] if key in rules.mission_categories:
                rivals = {mission.key for mission in rules.mission_categories[key].missions}
                chosen = [read_choice(raw, rivals)] if raw else []
                return _with_cards(army, missions=(*_without(army.missions, rivals), *chosen))
            case ["mission", key] if key in rules.missions:
                chosen = [key] if raw else []
                return _with_cards(army, missions=(*_without(army.missions, {key}), *chosen))
            case ["drop_card"] if raw.startswith(("support:", "missions:")):
                part, _, key = raw.partition(":")
                return _with_cards(army, **{part: _without(getattr(army, part), {key})})
        raise ValidationError("This army has no such field. Reload the page.")

    def describe(self, army: Army, name: str) -> Wording:
        rules = self.rules
        value = self.read(army, name) or ""
        match name.split(":"):
            case ["setting", _]:
                return describe_setting(rules, army.settings, name)
            case ["format"] if value in rules.formats:
                return Wording("Format", rules.formats[value].name)
            case ["faction"] if value in rules.factions:
                return Wording("Faction", rules.factions[value].row.name)
            case ["support", key]:
                return Wording(rules.support_cards[key].name, value)
            case ["mission", key]:
                return Wording(rules.missions[key].name, tick_in_words(value))
            case ["missions", key]:
                taken = ", ".join(rules.missions[mission].name for mission in value.split())
                return Wording(rules.mission_categories[key].name, taken or "None")
        return Wording(name.capitalize(), value)


def _without(keys: tuple[str, ...], unwanted: Container[str]) -> tuple[str, ...]:
    return tuple(key for key in keys if key not in unwanted)


def _with_cards(army: Army, **cards: tuple[str, ...]) -> Army:
    if any(len(keys) > MAX_CARDS for keys in cards.values()):
        raise ValidationError(f"An army can hold at most {MAX_CARDS} cards of a kind.")
    support = cards.get("support", army.support)
    missions = cards.get("missions", army.missions)
    return replace(army, support=support, missions=missions)


@dataclass(frozen=True)
class UnitFields:
    """The fields of the army's unit with this key."""

    rules: Edition
    key: str
    write_id: str

    def unit(self, army: Army) -> Unit:
        return next(unit for unit in army.units if unit.id == self.key)

    def values(self, army: Army, *, with_options: bool = False) -> dict[str, str]:
        """List the fields' values. The options' rows can do without, since they know their own."""
        unit = self.unit(army)
        return {"name": unit.name, "notes": unit.notes, "attached_to": unit.attached_to}

    def read(self, army: Army, name: str) -> str | None:
        return self.values(army).get(name)

    def write(self, army: Army, name: str, raw: str) -> Army:
        if name == "name":
            return army.with_unit(replace(self.unit(army), name=read_text(raw, NAME_LENGTH)))
        if name == "notes":
            return army.with_unit(replace(self.unit(army), notes=read_text(raw, NOTES_LENGTH)))
        raise ValidationError("This unit has no such field. Reload the page.")

    def describe(self, army: Army, name: str) -> Wording:
        value = self.read(army, name) or ""
        if name == "attached_to":
            parent = army.unit(value)
            return Wording("Attached to", self.rules.unit_name(parent) if parent else "No unit")
        return Wording(name.capitalize(), value)
