"""What a unit is made of: its entry's contents, as its options add, replace and multiply them."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from rules.engine.legality.requirements import removal
from rules.engine.schema import pack
from rules.engine.schema.exact import Exact
from rules.engine.types.edition import Edition, Entry, Held, Option
from rules.engine.types.results import Problem


@dataclass(frozen=True, slots=True)
class MakeUp:
    categories: frozenset[str] = frozenset()
    size: int = 1
    contents: Mapping[str, int] = field(default_factory=dict)
    given: Mapping[str, Exact] = field(default_factory=dict)
    taken: Mapping[str, Exact] = field(default_factory=dict)
    problems: Sequence[Problem] = ()
    models_that_pay: int = 0
    """All but the transports that options add."""


NOTHING = MakeUp()


def categories_of(entry: Entry | None, options: Iterable[Option]) -> frozenset[str]:
    """Collect a unit's categories. Leaving one wins, so that the order of picks cannot matter."""
    joined = set(entry.row.categories if entry else ())
    left: set[str] = set()
    for option in options:
        joined.update(option.row.categories)
        left.update(option.row.leaves)
    return frozenset(joined - left)


def make_up(
    edition: Edition, entry: Entry | None, held: Sequence[Held], unit_id: str
) -> tuple[MakeUp, list[Held]]:
    """Work out what a unit is made of, and the quantity of each pick that follows from that."""
    size = math.prod(option.row.size or 1 for option, _ in held)
    contents: Counter[str] = Counter()
    if entry:
        _add(contents, entry.row, size)
    for option, pick in held:
        if not option.row.capacity:
            _add(contents, option.row, pick.quantity)
    problems = list(_replace(edition, contents, held, unit_id))

    models_that_pay = sum(_in_force(edition, contents).values())
    needed = _transports_needed(edition, contents, held)
    settled = []
    for option, pick in held:
        if option.row.just_enough:
            pick = replace(pick, quantity=needed[option])
        if option.row.capacity:
            _add(contents, option.row, pick.quantity)
            if pick.quantity > needed[option]:
                problems.append(_too_many(edition, option, needed[option], unit_id))
        settled.append((option, pick))

    purchases: list[tuple[pack.Purchase, int]] = [(entry.row, size)] if entry else []
    purchases += [(option.row, pick.quantity) for option, pick in settled]
    given: dict[str, Exact] = {}
    taken: dict[str, Exact] = {}
    for row, times in purchases:
        for totals, amounts in ((given, row.gives), (taken, row.takes)):
            for each in amounts:
                totals[each.key] = totals.get(each.key, 0) + each.amount * times
    categories = categories_of(entry, (option for option, _ in held))
    categories = frozenset(categories & edition.categories.keys())
    in_force = _in_force(edition, contents)
    return MakeUp(categories, size, in_force, given, taken, problems, models_that_pay), settled


def _add(contents: Counter[str], row: pack.Purchase, times: int) -> None:
    for content in row.contains:
        contents[content.key] += content.count * times


def _in_force(edition: Edition, contents: Counter[str]) -> dict[str, int]:
    return {key: n for key, n in contents.items() if n > 0 and key in edition.datasheets}


def _replace(
    edition: Edition, contents: Counter[str], held: Sequence[Held], unit_id: str
) -> Iterator[Problem]:
    """Take out what is replaced. It follows every addition, so the picks' order cannot matter."""
    for option, pick in held:
        for content in option.row.replaces:
            wanted = content.count * pick.quantity
            left = max(contents[content.key], 0)
            contents[content.key] -= wanted
            sheet = edition.datasheets.get(content.key)
            if sheet and wanted > left:
                message = (
                    f"{option.title} replaces {wanted} {sheet.row.name}, "
                    f"but {f'only {left}' if left else 'none'} can be replaced."
                )
                fixes = tuple(removal(edition, option))
                yield Problem(
                    "nothing-to-replace", message, unit=unit_id, place=option.table, fixes=fixes
                )


def _transports_needed(
    edition: Edition, contents: Counter[str], held: Sequence[Held]
) -> dict[Option, int]:
    """Seat the models, and count how many of each transport the models still on foot need."""
    transports = [(option, pick) for option, pick in held if option.row.capacity]
    if not transports:
        return {}
    # The largest go first, so that a transport is too many exactly when it could be left out.
    transports.sort(key=lambda each: (each[0].row.just_enough, -(each[0].row.capacity or 0)))
    on_foot = _in_force(edition, contents)
    for option, _ in transports:
        for vehicle in option.row.contains:
            already_there = on_foot.pop(vehicle.key, 0) // vehicle.count
            _seat(on_foot, option.row, already_there)
    needed = {}
    for option, pick in transports:
        waiting = sum(on_foot[key] for key in _passengers(on_foot, option.row))
        needed[option] = math.ceil(Fraction(waiting, option.row.capacity))
        _seat(on_foot, option.row, needed[option] if option.row.just_enough else pick.quantity)
    return needed


def _passengers(on_foot: Mapping[str, int], transport: pack.Option) -> list[str]:
    return [key for key in on_foot if key in transport.carries or not transport.carries]


def _seat(on_foot: dict[str, int], transport: pack.Option, vehicles: int) -> None:
    seats = vehicles * (transport.capacity or 0)
    for key in _passengers(on_foot, transport):
        seated = min(seats, on_foot[key])
        on_foot[key] -= seated
        seats -= seated


def _too_many(edition: Edition, option: Option, needed: int, unit_id: str) -> Problem:
    enough = f"{needed} can carry all that need carrying" if needed else "nothing is left to carry"
    message = f"{option.title}: {enough}."
    fixes = tuple(removal(edition, option))
    return Problem("empty-transport", message, unit=unit_id, place=option.table, fixes=fixes)
