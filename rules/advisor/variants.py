"""The single edits that a player could make to one unit."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.engine import (
    MAX_PICKS,
    Edition,
    Entry,
    Faction,
    Option,
    Pick,
    Quote,
    Unit,
    editing,
    entry_of,
    never_open,
)

NEAR = 12
"""Every number this close to the present one is tried, and a few that are further."""
REPEATS_DROPPED = 24
"""Dropping is tried for at most so many of a unit's repeatable picks."""
REPEATS_RESIZED = 8
"""Past this number, ever fewer are tried at other sizes, because each try prices them all."""


class Variant(NamedTuple):
    unit: Unit
    field: str
    """A pick-one table, an option, ``figures`` or ``entry``."""
    taken: Option | None = None
    """The option that it did not have before."""
    replaced: Option | None = None


def _numbers(now: int, low: int, high: int) -> list[int]:
    near = range(now - NEAR, now + NEAR + 1)
    far = [low, high, now // 4, now // 2, 3 * now // 4, 3 * now // 2, 2 * now, 2 * NEAR]
    return sorted({n for n in (*near, *far) if low <= n <= high and n != now})


def alterations(edition: Edition, faction: Faction | None, unit: Unit) -> Iterator[Variant]:
    """Yield changes to a unit's size, and to what it has picked."""
    unit_type = edition.unit_types.get(unit.type)
    entry = entry_of(faction, unit)
    if unit_type is None:
        return
    sizes = entry or unit_type.row
    for figures in _numbers(unit.figures, sizes.min_figures, sizes.max_figures):
        yield Variant(replace(unit, figures=figures), "figures")
    if faction and entry is None:
        fitting = (each for each in faction.entries.values() if each.type == unit.type)
        yield from (Variant(replace(unit, entry=each.key), "entry") for each in fitting)
    if entry:
        yield from _resets(edition, entry, unit)
    closed = never_open(edition, unit, faction)
    repeats = [pick for pick in unit.picks if pick.id]
    dropped = _spread(repeats, REPEATS_DROPPED)
    resized = _spread(repeats, REPEATS_RESIZED**2 // max(len(repeats), 1))
    for pick in unit.picks:
        option = unit_type.options.get(pick.option)
        table = unit_type.tables[option.table] if option else None
        field = table.key if table and table.single else pick.option
        if not pick.id or pick.id in dropped:
            yield Variant(editing.drop(unit, pick.handle), field)
        if option and not option.row.agreed and (not pick.id or pick.id in resized):
            yield from (Variant(editing.put(unit, each), field) for each in _others(option, pick))
        if table and table.single:
            for rival in _open(table.options, closed):
                if rival.key != pick.option:
                    yield Variant(editing.take(edition, unit, rival), field, rival, option)


def _spread(picks: list[Pick], most: int) -> set[str]:
    """Choose the ids of at most so many picks, evenly from first to last."""
    count = min(most, len(picks))
    return {picks[number * len(picks) // count].id for number in range(count)}


def _resets(edition: Edition, entry: Entry, unit: Unit) -> Iterator[Variant]:
    for table in entry.locked_tables:
        fixed = [pick for pick in entry.design.picks if pick.option in table.keys]
        if set(fixed) != {pick for pick in unit.picks if pick.option in table.keys}:
            reset = replace(unit, picks=(*editing.clear(unit, table.key).picks, *fixed))
            yield Variant(editing.tidy(edition, reset), table.key)


def _others(option: Option, pick: Pick) -> Iterator[Pick]:
    for quantity in _numbers(pick.quantity, option.min_quantity, option.max_quantity):
        if quantity:
            yield replace(pick, quantity=quantity)
    if pick.params or option.parameters:
        yield replace(pick, params=option.starting_pick().params)
    for key, parameter in option.parameters.items():
        value = pick.params.get(key, parameter.default)
        step = parameter.step or 1
        # Below 0 a parameter is a drawback.
        lower = (value - n * step for n in (*range(1, NEAR), 2 * NEAR, 4 * NEAR))
        for less in (each for each in lower if each >= max(parameter.minimum, 0)):
            yield replace(pick, params={**pick.params, key: less})


def _open(options: Iterable[Option], closed: frozenset[str]) -> Iterator[Option]:
    for option in options:
        if option.can_be_picked and not option.row.agreed and option.key not in closed:
            yield option


def additions(
    edition: Edition, faction: Faction | None, unit: Unit, most: int
) -> Iterator[Variant]:
    """Yield each option that a unit lacks, in quantities up to ``most``."""
    unit_type = edition.unit_types.get(unit.type)
    if unit_type is None or len(unit.picks) >= MAX_PICKS:
        return
    picked = {pick.option for pick in unit.picks}
    for option in _open(unit_type.options.values(), never_open(edition, unit, faction)):
        table = unit_type.tables[option.table]
        if option.key in picked or (table.single and not picked.isdisjoint(table.keys)):
            continue
        first = option.starting_pick()
        highest = min(option.max_quantity, first.quantity + most - 1)
        for quantity in range(first.quantity, highest + 1):
            added = editing.put(unit, replace(first, quantity=quantity))
            if option.row.repeatable:
                added = editing.tidy(edition, added)
            yield Variant(added, table.key if table.single else option.key, option)


def exchanges(edition: Edition, unit: Unit, quote: Quote) -> Iterator[Variant]:
    """Yield swaps of one option for another, where a unit has exactly so many of them."""
    for use in quote.usage:
        if not (use.is_exact and use.constraint.count.of):
            continue
        keys = use.constraint.count.of.options
        offered = edition.unit_types[unit.type].options
        options = list(_open((each for each in offered.values() if each.key in keys), frozenset()))
        for pick in (each for each in unit.picks if each.option in keys):
            for option in (each for each in options if each.key != pick.option):
                held = unit.pick(option.key)
                for count in range(1, min(pick.quantity, NEAR) + 1):
                    more = Pick(option.key, count + (held.quantity if held else 0))
                    fewer = editing.put(unit, replace(pick, quantity=pick.quantity - count))
                    exchanged = editing.tidy(edition, editing.put(fewer, more))
                    yield Variant(exchanged, option.key, None if held else option)


def buys_a_drawback(edition: Edition, before: Quote, after: Quote) -> bool:
    """Tell whether a drawback is new. A cheaper replacement, or one that only grows, is not."""
    had = {line.option: abs(line.quantity) for line in before.lines if line.points < 0}
    return any(
        line.points < 0
        and abs(line.quantity) > had.get(line.option, 0)
        and line.option in edition.options
        and not edition.options[line.option].row.replaces
        for line in after.lines
    )
