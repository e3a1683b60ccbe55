"""The units that the advisor can add, each in a design that a person made."""

import hashlib
import itertools
import json
from dataclasses import replace

from rules.engine import Army, Edition, Unit, editing
from rules.engine.edition import Entry, Faction
from rules.engine.pack import NAME_LENGTH


def templates(edition: Edition, faction: Faction | None, army: Army, attempt: int) -> list[Unit]:
    """A faction's entries. Without one: the army's own designs, or else some faction's."""
    if faction:
        return [_named(edition, entry) for entry in faction.entries.values()]
    designs = [replace(unit, id="", notes="", attached_to="") for unit in army.units]
    designs = [
        u for u in designs if u.type in edition.unit_types and not _has_agreed_price(edition, u)
    ]
    rosters = [
        [entry for entry in each.entries.values() if entry.type in edition.shared_types]
        for each in edition.factions.values()
    ]
    rosters = [roster for roster in rosters if roster]
    if rosters and len(designs) < 3:
        roster = rosters[attempt % len(rosters)]
        designs += [replace(_named(edition, entry), entry="") for entry in roster]
    by_look = {(unit.type, unit.figures, unit.picks): unit for unit in reversed(designs)}
    return list(by_look.values())[::-1]


def blank_units(edition: Edition) -> list[Unit]:
    """Each unit type as it starts, which is often unarmed."""
    return [
        editing.tidy(edition, replace(editing.starting_unit(each), name=each.row.name))
        for each in edition.shared_types.values()
    ]


def _named(edition: Edition, entry: Entry) -> Unit:
    return editing.tidy(edition, replace(entry.design, name=entry.design.name or entry.row.name))


def _has_agreed_price(edition: Edition, unit: Unit) -> bool:
    options = (edition.options.get(pick.option) for pick in unit.picks)
    return any(option and option.row.agreed for option in options)


def id_stem(army: Army) -> str:
    """So that a new unit is unlikely to take the id of one that the army once had."""
    return hashlib.sha256(json.dumps(army.document()).encode()).hexdigest()[:8]


def recruited(army: Army, unit: Unit, stem: str) -> Army:
    ids, names = {each.id for each in army.units}, {each.name for each in army.units}
    unit_id = next(each for n in itertools.count(1) if (each := f"{stem}-{n}") not in ids)
    base = unit.name.rstrip("0123456789").rstrip()[: NAME_LENGTH - 4]
    numbered = (f"{base} {n}".strip() for n in itertools.count(2))
    name = next(each for each in itertools.chain([unit.name], numbered) if each not in names)
    return replace(army, units=(*army.units, replace(unit, id=unit_id, name=name)))
