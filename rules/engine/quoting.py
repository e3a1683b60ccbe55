"""Price one unit and list all that is wrong with it."""

from collections.abc import Hashable, Sequence
from weakref import WeakKeyDictionary

from rules.engine import demands, limits
from rules.engine.designs import Unit
from rules.engine.edition import Edition
from rules.engine.exact import simplest
from rules.engine.pricing import Held, Holdings, bill, settings_in_force
from rules.engine.results import Problem, Quote
from rules.engine.shape import unit_faults

QUOTES_REMEMBERED = 1000
"""For each edition, and for no longer than the edition itself is kept."""
_remembered: WeakKeyDictionary[Edition, dict[Hashable, Quote]] = WeakKeyDictionary()


def quote(edition: Edition, settings: Sequence[str], unit: Unit) -> Quote:
    return quote_under(edition, settings_in_force(edition, settings), unit)


def remembered_quote(edition: Edition, settings: Sequence[Held], unit: Unit) -> Quote:
    remembered, key = _remembered.setdefault(edition, {}), (unit, *settings)
    if (found := remembered.get(key)) is None:
        if len(remembered) >= QUOTES_REMEMBERED:
            remembered.clear()
        found = remembered[key] = quote_under(edition, settings, unit)
    return found


def quote_under(edition: Edition, settings: Sequence[Held], unit: Unit) -> Quote:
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
    lines = bill(holdings, unit, unit_type, problems)

    usage = []
    for limit in edition.unit_limits:
        if limit.gate.admits(unit):
            used, extra = limits.used_and_extra(limit, unit.figures, lines, holdings.keys)
            usage.append(use := limits.usage(limit, unit.figures, used, extra))
            if use.used > use.allowed:
                problems.append(limits.problem(limit, use, unit.id))

    total = simplest(sum(line.points for line in lines))
    return Quote(total, tuple(lines), tuple(problems), holdings.keys, tuple(usage))
