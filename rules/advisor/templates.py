"""The units that the advisor can add, each in a design that a person made."""

import hashlib
import itertools
import json
from dataclasses import replace

from rules.advisor.names import design_of, without_number
from rules.engine import NAME_LENGTH, Army, Edition, Faction, Unit, editing, quote

MOST_NEEDS = 6


def templates(edition: Edition, faction: Faction | None, army: Army, attempt: int) -> list[Unit]:
    """List a faction's entries. Without one, list the army's designs and some faction's."""
    if faction:
        return [editing.tidy(edition, entry.design) for entry in faction.entries.values()]
    designs = [
        replace(unit, id="", name=edition.unit_name(unit), notes="", attached_to="", entry="")
        for unit in army.units
        if unit.type in edition.unit_types and _may_be_copied(edition, army, unit)
    ]
    rosters = [
        [entry for entry in each.entries.values() if entry.row.unit_type]
        for each in edition.factions.values()
    ]
    rosters = [roster for roster in rosters if roster]
    if rosters:
        roster = rosters[attempt % len(rosters)]
        designs += [replace(editing.tidy(edition, entry.design), entry="") for entry in roster]
    else:
        types = {unit.type for unit in designs}
        designs += [unit for unit in blank_units(edition, army) if unit.type not in types]
    by_design = {design_of(unit): unit for unit in reversed(designs)}
    return list(by_design.values())[::-1]


def blank_units(edition: Edition, army: Army) -> list[Unit]:
    """List each unit type as it starts, which is often unarmed, with whatever it must have."""
    units = [
        replace(editing.starting_unit(each), name=each.row.name)
        for each in edition.shared_types.values()
    ]
    return [editing.tidy(edition, _with_what_it_needs(edition, army, unit)) for unit in units]


def _with_what_it_needs(edition: Edition, army: Army, unit: Unit) -> Unit:
    options = edition.unit_types[unit.type].options
    for _ in range(MOST_NEEDS):
        errors = (each for each in quote(edition, army.settings, unit).problems if each.is_error)
        fixes = (fix for problem in errors for fix in problem.fixes)
        needed = next((f.value for f in fixes if f.action == "take" and f.value in options), None)
        if needed is None:
            break
        unit = editing.take(edition, unit, options[needed])
    return unit


def _may_be_copied(edition: Edition, army: Army, unit: Unit) -> bool:
    """Tell whether a unit has no drawback or agreed price, which a copy would buy again."""
    picked = {pick.option for pick in unit.picks}
    lines = (line for line in quote(edition, army.settings, unit).lines if line.option in picked)
    return not any(line.agreed or line.points < 0 for line in lines)


def id_stem(army: Army) -> str:
    """Make a stem for new ids, which are then unlikely to be those of earlier units."""
    return hashlib.sha256(json.dumps(army.document()).encode()).hexdigest()[:8]


def recruited(army: Army, unit: Unit, stem: str) -> Army:
    ids = {each.id for each in army.units}
    names = {each.name for each in army.units}
    new_ids = (f"{stem}-{n}" for n in itertools.count(1))
    unit_id = next(each for each in new_ids if each not in ids)
    base = without_number(unit.name)[: NAME_LENGTH - 4]
    numbered = (f"{base} {n}".strip() for n in itertools.count(2))
    name = next(each for each in itertools.chain([unit.name], numbered) if each not in names)
    return replace(army, units=(*army.units, replace(unit, id=unit_id, name=name)))
