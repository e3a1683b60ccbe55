"""What a write changed, in a form from which any revision can be rebuilt.

Each side of a change may hold ``army`` (the fields that differ), ``units`` (whole
documents by id, None where the unit is absent) and ``order`` (all ids, in order).
"""

from dataclasses import asdict, fields
from typing import Any

from armies.models import Army
from rules import engine

Side = dict[str, Any]
ARMY_FIELDS = [field.name for field in fields(engine.Army) if field.name != "units"]


def _fields(army: engine.Army) -> Side:
    values = {name: getattr(army, name) for name in ARMY_FIELDS}
    return values | {"forces": [asdict(force) for force in army.forces]}


def difference(old: engine.Army | None, new: engine.Army) -> tuple[Side, Side]:
    before: Side = {}
    after: Side = {}
    earlier = _fields(old) if old else {"forces": []}
    changed = [name for name, value in _fields(new).items() if earlier.get(name) != value]
    old_units = {unit.id: unit for unit in old.units} if old else {}
    new_units = {unit.id: unit for unit in new.units}
    touched = [key for key in old_units | new_units if old_units.get(key) != new_units.get(key)]
    for side, army, units in ((before, old, old_units), (after, new, new_units)):
        if army and changed:
            side["army"] = {name: _fields(army)[name] for name in changed}
        if touched:
            side["units"] = {
                key: units[key].document() if key in units else None for key in touched
            }
        if list(old_units) != list(new_units):
            side["order"] = list(units)
    return before, after


def rebuild(army: Army, revision: int) -> engine.Army:
    columns: Side = {}
    units: Side = {}
    order: list[str] = []
    changes = army.changes.filter(revision__lte=revision).order_by("revision")
    for after in changes.values_list("after", flat=True):
        columns |= after.get("army", {})
        units |= after.get("units", {})
        order = after.get("order", order)
    return engine.Army.from_document(columns | {"units": [units[key] for key in order]})
