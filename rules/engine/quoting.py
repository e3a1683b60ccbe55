"""Price one unit and list all that is wrong with it."""

from collections.abc import Hashable, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from rules.engine import demands, limits
from rules.engine.contents import make_up
from rules.engine.counting import unit_usage
from rules.engine.designs import Unit
from rules.engine.edition import Edition, Faction
from rules.engine.exact import simplest
from rules.engine.pricing import Held, Holdings, bill, settings_in_force
from rules.engine.results import Problem, Quote
from rules.engine.rosters import completed, entry_of
from rules.engine.shape import unit_faults

QUOTES_REMEMBERED = 1000
"""For each edition, and for no longer than the edition itself is kept."""
_remembered: WeakKeyDictionary[Edition, dict[Hashable, Quote]] = WeakKeyDictionary()


def quote(
    edition: Edition, settings: Sequence[str], unit: Unit, faction: Faction | None = None
) -> Quote:
    """Without a faction, an entry that stands alone follows the rules of its own."""
    unit = completed(edition, faction, unit)
    return quote_under(edition, settings_in_force(edition, settings), unit, faction)


def remembered_quote(
    edition: Edition, settings: Sequence[Held], unit: Unit, faction: Faction | None = None
) -> Quote:
    remembered, key = _remembered.setdefault(edition, {}), (unit, faction, *settings)
    if (found := remembered.get(key)) is None:
        if len(remembered) >= QUOTES_REMEMBERED:
            remembered.clear()
        found = remembered[key] = quote_under(edition, settings, unit, faction)
    return found


def quote_under(
    edition: Edition, settings: Sequence[Held], unit: Unit, faction: Faction | None = None
) -> Quote:
    """``quote``, for callers that resolve an army's settings once for all its units."""
    problems = [fault.problem(unit.id) for fault in unit_faults(edition, unit)]
    unit_type = edition.unit_types.get(unit.type)
    if unit_type is None:
        return Quote(0, (), tuple(problems))

    holdings = Holdings.of_unit(edition, settings, unit, unit_type)
    for table in unit_type.tables.values():
        if table.required and table.key not in holdings.by_table:
            fixes = (demands.taking(edition, table.default),) if table.default else ()
            message = f"Pick one from {table.row.name}."
            problems.append(
                Problem("missing-pick", message, unit=unit.id, place=table.key, fixes=fixes)
            )

    order = dict.fromkeys([o.key for o, _ in holdings.items if o.key in edition.demands])
    problems += demands.unit_problems(edition, unit, holdings.keys, order)
    lines = tuple(bill(holdings, unit, unit_type, problems))
    total = simplest(sum(line.points for line in lines))

    entry = edition.entries.get(unit.type) or entry_of(faction, unit)
    facts: dict[str, Any] = {}
    if edition.pack.format_version > 1:  # older games have nothing to make up, and save the time
        facts, unreplaced = make_up(edition, entry, holdings.items, unit.id)
        problems += unreplaced
    facts |= {"held": holdings.keys, "entry": entry.id if entry else ""}

    constraints = edition.constraints[faction.key if faction else unit_type.faction]
    usage = tuple(unit_usage(constraints.in_quotes, unit, Quote(total, lines, (), **facts)))
    problems += [limits.problem(use) for use in usage if not use.met]
    return Quote(total, lines, tuple(problems), usage=usage, **facts)
