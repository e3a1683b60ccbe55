"""Price one unit and list all that is wrong with it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

from rules.engine.legality import limits, requirements
from rules.engine.legality.counting import unit_usage
from rules.engine.legality.rosters import completed, entry_of
from rules.engine.legality.shape import unit_error_problems
from rules.engine.schema.exact import exact_sum
from rules.engine.types.designs import Unit
from rules.engine.types.edition import Edition, Faction, Held
from rules.engine.types.results import Problem, Quote
from rules.engine.units.pricing import ActiveOptions, bill, settings_in_force

LINES_REMEMBERED = 40_000
"""So many are kept for each edition, and for no longer than the edition itself is kept."""
_LINES_IN_A_UNIT = 10
"""What a quote weighs besides its lines."""


@dataclass
class _Remembered:
    quotes: dict[Hashable, Quote] = field(default_factory=dict)
    lines: int = 0


_remembered: WeakKeyDictionary[Edition, _Remembered] = WeakKeyDictionary()


def quote(
    edition: Edition, settings: Sequence[str], unit: Unit, faction: Faction | None = None
) -> Quote:
    """Price and check a unit. Without a faction, an entry that stands alone follows its own."""
    unit = completed(edition, faction, unit)
    return quote_under(edition, settings_in_force(edition, settings), unit, faction)


def remembered_quote(
    edition: Edition, settings: Sequence[Held], unit: Unit, faction: Faction | None = None
) -> Quote:
    remembered = _remembered.setdefault(edition, _Remembered())
    key = (unit, faction, *settings)
    found = remembered.quotes.get(key)
    if found is None:
        if remembered.lines >= LINES_REMEMBERED:
            remembered = _remembered[edition] = _Remembered()
        found = remembered.quotes[key] = quote_under(edition, settings, unit, faction)
        remembered.lines += _LINES_IN_A_UNIT + len(found.lines) + len(found.problems)
    return found


def quote_under(
    edition: Edition, settings: Sequence[Held], unit: Unit, faction: Faction | None = None
) -> Quote:
    """Quote a unit under settings that were resolved once for the whole army."""
    problems = unit_error_problems(edition, unit)
    unit_type = edition.unit_types.get(unit.type)
    if unit_type is None:
        return Quote(0, (), tuple(problems))

    entry = edition.entries.get(unit.type) or entry_of(faction, unit)
    active_options = ActiveOptions.of_unit(edition, settings, unit, unit_type, entry)
    for table in unit_type.tables.values():
        if table.required and table.key not in active_options.by_table:
            fixes = (requirements.taking(edition, table.default),) if table.default else ()
            message = f"Pick one from {table.row.name}."
            problems.append(
                Problem("missing-pick", message, unit=unit.id, place=table.key, fixes=fixes)
            )

    order = dict.fromkeys([o.key for o, _ in active_options.items if o.key in edition.requirements])
    problems += requirements.unit_problems(edition, unit, active_options.keys, order)
    lines = tuple(bill(active_options, unit, unit_type, problems))
    total = exact_sum([line.points for line in lines])

    made_of = active_options.make_up
    problems += made_of.problems
    facts: dict[str, Any] = {
        "held": active_options.keys,
        "entry": entry.id if entry else "",
        "categories": made_of.categories,
        "size": made_of.size,
        "contents": made_of.contents,
        "given": made_of.given,
        "taken": made_of.taken,
    }
    constraints = edition.constraints[faction.key if faction else unit_type.faction]
    usage = tuple(unit_usage(constraints.in_quotes, unit, Quote(total, lines, (), **facts)))
    picked = [option for option, _ in active_options.items]
    problems += [limits.problem(use, picked) for use in usage if not use.met]
    return Quote(total, lines, tuple(problems), usage=usage, **facts)
