"""What the advisor calls units."""

from collections import Counter
from collections.abc import Hashable

from rules.engine import Army, Edition, Unit


def without_number(name: str) -> str:
    return name.rstrip("0123456789 ")


def kind_of(unit: Unit) -> str:
    """Name a unit's kind, which is the same for "Line" and "Line 2"."""
    return unit.entry or f"{unit.type} {without_number(unit.name)}"


def design_of(unit: Unit) -> Hashable:
    """Return what two units share if only their names and places differ."""
    return unit.type, unit.figures, unit.picks


def distinct_names(edition: Edition, army: Army) -> dict[str, str]:
    """Name each unit, by id. Those that share a name are numbered in the army's order."""
    names = {unit.id: edition.unit_name(unit) for unit in army.units}
    shared = Counter(names.values())
    seen = Counter[str]()
    for unit_id, name in names.items():
        seen[name] += 1
        if shared[name] > 1:
            names[unit_id] = f"{name} #{seen[name]}"
    return names
