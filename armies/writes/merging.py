"""Merge whole designs, for Undo and Restore, with ``config.lib.merge`` at each level."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from django.core.exceptions import ValidationError

from armies.history.snapshots import ARMY_FIELDS
from config.lib.merge import merge
from rules import engine
from rules.engine import MAX_UNITS
from rules.games import game_of

Key = TypeVar("Key")
Value = TypeVar("Value")

CARD_LISTS = ("settings", "support", "missions")
PLAIN_FIELDS = tuple(name for name in ARMY_FIELDS if name not in (*CARD_LISTS, "forces"))
UNIT_FIELDS = ("type", "figures", "name", "notes", "entry", "attached_to", "force")
SINCE_CHANGED = "the same thing has been changed since"
SINCE_JOINED = "a leader has joined the unit since"


class DesignConflict(ValidationError):
    """Its message can follow "because"."""


def merge_designs(
    rules: engine.Edition, base: engine.Army, mine: engine.Army, theirs: engine.Army
) -> engine.Army:
    """Apply to ``theirs`` what ``mine`` changed since ``base``, or raise DesignConflict."""
    if theirs == base:
        return mine
    sides = (base, mine, theirs)
    fields = _merged(*(_fields_of(side, PLAIN_FIELDS) for side in sides))
    for name in CARD_LISTS:
        fields[name] = _merged_cards(*(getattr(side, name) for side in sides))
    forces = _merged(*({force.id: force for force in side.forces} for side in sides))
    fields["forces"] = tuple(forces.values())
    units = _merged_units(base, mine, theirs)
    in_order = [units[key] for key in _merged_order(base, mine, theirs, units)]
    merged = replace(theirs, **fields, units=tuple(_still_attached(u, units) for u in in_order))

    game = game_of(rules)
    # Each may have made another choice in a table that allows only one.
    if game.clashes(merged) > game.clashes(theirs) or len(units) > MAX_UNITS:
        raise DesignConflict(SINCE_CHANGED)
    if any(unit.attached_to not in units and theirs.unit(unit.attached_to) for unit in in_order):
        raise DesignConflict(SINCE_JOINED)
    return merged


def _merged(*sides: Mapping[Key, Value]) -> dict[Key, Value]:
    merged = merge(*sides)
    if merged.conflicts:
        raise DesignConflict(SINCE_CHANGED)
    return merged.document


def _fields_of(design: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(design, name) for name in names}


def _merged_cards(
    base: tuple[str, ...], mine: tuple[str, ...], theirs: tuple[str, ...]
) -> tuple[str, ...]:
    if theirs == base:
        return mine
    counts = Counter(_merged(Counter(base), Counter(mine), Counter(theirs)))
    return theirs if counts == Counter(theirs) else tuple(counts.elements())


def _merged_units(
    base: engine.Army, mine: engine.Army, theirs: engine.Army
) -> dict[str, engine.Unit]:
    merged = merge(*({unit.id: unit for unit in side.units} for side in (base, mine, theirs)))
    units = merged.document
    for key, conflict in merged.conflicts.items():
        original = base.unit(key)
        if original and conflict.mine and conflict.theirs:
            units[key] = _merged_unit(original, conflict.mine, conflict.theirs)
        elif conflict.mine is None:  # it would go, with the work that was done on it since
            raise DesignConflict(SINCE_CHANGED)
    return units


def _merged_unit(base: engine.Unit, mine: engine.Unit, theirs: engine.Unit) -> engine.Unit:
    sides = (base, mine, theirs)
    fields = _merged(*(_fields_of(side, UNIT_FIELDS) for side in sides))
    picks = _merged(*({pick.handle: pick for pick in side.picks} for side in sides))
    return replace(theirs, **fields, picks=tuple(picks.values()))


def _merged_order(
    base: engine.Army, mine: engine.Army, theirs: engine.Army, units: Mapping[str, engine.Unit]
) -> list[str]:
    """Merge the order of the units that all three have. The others keep their places."""
    base_keys = [unit.id for unit in base.units]
    my_keys = [unit.id for unit in mine.units]
    their_keys = [unit.id for unit in theirs.units]
    common = set(base_keys) & set(my_keys) & set(their_keys)

    def order_of(keys: list[str]) -> dict[str, list[str]]:
        return {"order": [key for key in keys if key in common]}

    merged = _merged(order_of(base_keys), order_of(my_keys), order_of(their_keys))
    leading = their_keys
    other = my_keys
    if merged != order_of(their_keys):
        leading = my_keys
        other = their_keys
    order = [key for key in leading if key in units]
    for position, key in enumerate(other):
        if key in units and key not in order:
            order.insert(position, key)
    return order


def _still_attached(unit: engine.Unit, units: Mapping[str, engine.Unit]) -> engine.Unit:
    return unit if unit.attached_to in units else replace(unit, attached_to="")
