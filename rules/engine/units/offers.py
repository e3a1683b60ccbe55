"""What each option would cost this unit, and what speaks against taking it."""

from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from rules.engine.legality import requirements
from rules.engine.legality.rosters import entry_of
from rules.engine.schema.exact import Exact, settle
from rules.engine.schema.pack import Severity
from rules.engine.types.designs import Pick, Unit
from rules.engine.types.edition import ALWAYS, Edition, Faction, Option, Table
from rules.engine.units.pricing import ActiveOptions, Unpriced, settings_in_force


class Offer(NamedTuple):
    price: Exact | None
    """The price of one; None where the rules give no price."""
    objection: str = ""


def offers(
    edition: Edition,
    settings: Sequence[str],
    unit: Unit,
    faction: Faction | None = None,
    *,
    tables: Iterable[Table] | None = None,
) -> dict[str, Offer]:
    """Price each option, by key, and each pick of a repeatable one, by id."""
    unit_type = edition.unit_types.get(unit.type)
    if unit_type is None:
        return {}
    in_force = settings_in_force(edition, settings)
    active_options = ActiveOptions.of_unit(
        edition, in_force, unit, unit_type, edition.entry_for(unit, faction)
    )
    entry = entry_of(faction, unit)
    picks = {pick.handle: pick for pick in unit.picks}
    blank = Pick("")
    found = {}
    for table in unit_type.tables.values() if tables is None else tables:
        others = active_options.keys - table.keys if table.single else active_options.keys
        locked = entry is not None and table in entry.locked_tables
        for option in table.options:
            key = option.key
            objection = ""
            if faction and key in faction.forbidden:
                objection = f"Not open to {faction.row.name}"
            elif entry and key in entry.forbidden:
                objection = f"Not open to {entry.row.name}"
            elif entry and locked and all(pick.option != key for pick in entry.design.picks):
                objection = f"Fixed for {entry.row.name}"
            elif key in edition.requirements or key in edition.excluded_by:
                objection = _objection(edition, unit, key, others)
            found[key] = Offer(_price(active_options, option, picks.get(key, blank)), objection)
    for pick in unit.picks:
        if pick.id and pick.option in found:
            found[pick.id] = Offer(_price(active_options, unit_type.options[pick.option], pick))
    return found


def never_open(edition: Edition, unit: Unit, faction: Faction | None = None) -> frozenset[str]:
    """Find the options that no change to this unit, or to its army's settings, would allow it."""
    unit_type = edition.unit_types.get(unit.type)
    if unit_type is None:
        return frozenset()
    closed = set(faction.forbidden if faction else ())
    sizes = unit_type.row.min_figures, unit_type.row.max_figures
    entry = entry_of(faction, unit)
    if entry:
        sizes = entry.min_figures, entry.max_figures
        closed |= entry.forbidden
        for table in entry.locked_tables:
            closed |= table.keys - {pick.option for pick in entry.design.picks}
    extremes = [Unit(unit.type, figures) for figures in sizes]
    for key in unit_type.options.keys() & edition.requirements.keys():
        for requirement in edition.requirements[key]:
            is_firm_ban = requirement.is_ban and requirement.severity is Severity.ERROR
            if is_firm_ban and all(map(requirement.unit_filter.admits, extremes)):
                closed.add(key)
    return frozenset(closed)


def has_choices(edition: Edition, unit: Unit, faction: Faction | None = None) -> bool:
    """Tell whether a player could make the unit any different from how it starts."""
    unit_type = edition.unit_types.get(unit.type)
    entry = entry_of(faction, unit)
    if unit_type is None:
        return False
    sizes = entry or unit_type.row
    if unit_type.leads or sizes.min_figures < sizes.max_figures:
        return True
    closed = never_open(edition, unit, faction)
    for table in unit_type.tables.values():
        if entry and table in entry.locked_tables:
            continue
        options = [o for o in table.options if not o.row.automatic and o.key not in closed]
        is_forced = table.required and len(options) == 1
        if any(not is_forced or option.counted or option.parameters for option in options):
            return True
    return False


def _price(active_options: ActiveOptions, option: Option, pick: Pick) -> Exact | None:
    try:
        return settle(active_options.price_of_one(option, pick) * active_options.times(option))
    except Unpriced:
        return None


def _objection(edition: Edition, unit: Unit, key: str, held: Set[str]) -> str:
    for requirement in edition.requirements.get(key, ()):
        if requirement.unit_filter.admits(unit) and requirements.is_broken(requirement, held):
            text = requirements.reason(edition, requirement, held, unit).removeprefix("is ")
            return requirement.message.removesuffix(".") or text[0].upper() + text[1:]
    for requirement in edition.excluded_by.get(key, ()):
        if (
            requirement.subject not in (ALWAYS, key)
            and requirement.subject in held
            and requirement.unit_filter.admits(unit)
        ):
            return f"Cannot go with {edition.title(requirement.subject)}"
    return ""
