"""The one evaluator of constraints. It gives numbers, and ``limits`` words them."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from rules.engine.schema import pack
from rules.engine.schema.exact import Exact, simplest
from rules.engine.schema.pack import Counted
from rules.engine.types.constraints import BuiltIn, Constraint, Count, Selection, Threshold
from rules.engine.types.designs import Unit
from rules.engine.types.results import Line, Quote, Usage

Priced: TypeAlias = tuple[Unit, Quote]


@dataclass(frozen=True, slots=True)
class ArmyFacts:
    format: str = ""
    cap: int = 0
    total: Exact = 0
    cards: Sequence[pack.SupportCard] = ()
    settings: frozenset[str] = frozenset()
    units: Sequence[Priced] = ()


NO_ARMY = ArmyFacts()


def is_one_of(selection: Selection, unit: Unit, quote: Quote) -> bool:
    return (
        quote.entry in selection.entries
        or unit.type in selection.unit_types
        or not selection.categories.isdisjoint(quote.categories)
    )


def holds(selection: Selection, unit: Unit, quote: Quote) -> bool:
    return (
        is_one_of(selection, unit, quote)
        or not selection.options.isdisjoint(quote.held)
        or not selection.datasheets.isdisjoint(quote.contents)
    )


def is_about(constraint: Constraint, unit: Unit, quote: Quote) -> bool:
    return all(holds(selection, unit, quote) for selection in constraint.within)


def unit_usage(constraints: Iterable[Constraint], unit: Unit, quote: Quote) -> Iterator[Usage]:
    for constraint in constraints:
        if is_about(constraint, unit, quote):
            yield _usage(constraint, [(unit, quote)], NO_ARMY, unit.id)


def army_usage(constraints: Iterable[Constraint], army: ArmyFacts) -> Iterator[Usage]:
    for constraint in constraints:
        if not _is_in_force(constraint, army):
            continue
        units = army.units
        if constraint.within:
            units = [priced for priced in units if is_about(constraint, *priced)]
        if constraint.per_unit:
            yield from (_usage(constraint, [priced], army, priced[0].id) for priced in units)
        else:
            yield _usage(constraint, units, army, "")


def _is_in_force(constraint: Constraint, army: ArmyFacts) -> bool:
    if constraint.formats and army.format not in constraint.formats:
        return False
    wanted = constraint.when_army_holds
    return (
        wanted is None
        or not wanted.options.isdisjoint(army.settings)
        or any(holds(wanted, *priced) for priced in army.units)
    )


def _usage(constraint: Constraint, units: Sequence[Priced], army: ArmyFacts, unit_id: str) -> Usage:
    used, counted = _count(constraint.count, units, army)
    low = _value(constraint.minimum, units, army) if constraint.minimum else None
    high = _value(constraint.maximum, units, army) if constraint.maximum else None
    if constraint.extra and high is not None:
        extra = constraint.extra
        high += sum(
            min(amount_in(extra.of, unit, quote), extra.per_figure * unit.figures)
            for unit, quote in units
            if extra.when is None or holds(extra.when, unit, quote)
        )
    return Usage(constraint.key, used, high, low, unit_id, counted, constraint)


def _value(bound: Threshold, units: Sequence[Priced], army: ArmyFacts) -> Exact:
    if bound.per is None:
        return bound.amount
    times, _ = _count(bound.per, units, army)
    if bound.every:
        times = (math.ceil if bound.round_up else math.floor)(Fraction(times, bound.every))
    return simplest(bound.amount * times)


def _count(count: Count, units: Sequence[Priced], army: ArmyFacts) -> tuple[Exact, tuple[str, ...]]:
    """Return the number, and the ids of the units that add to it."""
    match count.what:
        case BuiltIn.CAP:
            return army.cap, ()
        case BuiltIn.TOTAL:
            return army.total, tuple(unit.id for unit, _ in units)
        case BuiltIn.CARDS:
            return len(army.cards), ()
        case BuiltIn.CARD_POINTS:
            return sum(card.price for card in army.cards), ()
    amounts = {unit.id: n for unit, quote in units if (n := amount_in(count, unit, quote))}
    if count.what is Counted.DIFFERENT_PICKS:
        options = {line.option for _, quote in units for line in _lines(count.of, quote)}
        return len(options), tuple(amounts)
    if count.of and army.format in count.with_leaders_in:
        parents = {unit.id for unit, quote in units if is_one_of(count.of, unit, quote)}
        for unit, quote in units:
            if quote.entry and unit.attached_to and unit.attached_to in parents:
                amounts[unit.id] = amounts.get(unit.id, 0) + quote.total
    return simplest(sum(amounts.values())), tuple(amounts)


def amount_in(count: Count, unit: Unit, quote: Quote) -> Exact:
    of = count.of
    match count.what:
        case Counted.POINTS if of is None or is_one_of(of, unit, quote):
            return quote.total
        case Counted.POINTS:
            return sum(line.points for line in _lines(of, quote))
        case Counted.UNITS:
            return int(of is None or holds(of, unit, quote))
        case Counted.FIGURES:
            return unit.figures if of is None or holds(of, unit, quote) else 0
        case Counted.PICKS:
            return sum(line.quantity for line in _lines(of, quote))
        case Counted.DIFFERENT_PICKS:
            return len({line.option for line in _lines(of, quote)})
        case Counted.CONTENTS:
            return _sum_of(quote.contents, of.datasheets if of else None)
        case Counted.GIVEN:
            return _sum_of(quote.given, of.numbers if of else None)
        case Counted.TAKEN:
            return _sum_of(quote.taken, of.numbers if of else None)
        case BuiltIn.DRAWBACKS:
            return -sum(line.points for line in _lines(of, quote) if line.points < 0)
        case BuiltIn.SIZE:
            return quote.size
    raise ValueError(f"A unit has no {count.what}.")


def _lines(of: Selection | None, quote: Quote) -> list[Line]:
    if of is None:
        return [line for line in quote.lines if line.option]
    return [line for line in quote.lines if line.option in of.options] if of.options else []


def _sum_of(amounts: Mapping[str, Exact], keys: frozenset[str] | None) -> Exact:
    return sum(amount for key, amount in amounts.items() if keys is None or key in keys)
