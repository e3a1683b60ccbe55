"""What it costs a purse to go from one roster to another, and what that does to the stash."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from rules.engine.experience.formations import Lineup, Tally, Version
from rules.engine.schema.exact import Exact, exact_sum, simplest
from rules.engine.text.wording import with_count
from rules.engine.types.designs import Unit
from rules.engine.types.edition import Edition
from rules.engine.types.results import Line
from rules.engine.units.editing import table_of
from rules.engine.units.quoting import quote


class Gear(NamedTuple):
    name: str
    price: Exact


@dataclass(frozen=True, slots=True)
class PricedUnit:
    name: str
    design: Hashable
    gear: Mapping[str, Line] = field(default_factory=dict)
    """The lines that can be stashed, by their option."""
    rest: Mapping[str, Exact] = field(default_factory=dict)
    """The points of its other lines, by their label."""


@dataclass(frozen=True, slots=True)
class PricedFormation:
    points: Exact
    models: int
    units: Mapping[Hashable, PricedUnit]


def priced(edition: Edition, formation_id: int, name: str, version: Version) -> PricedFormation:
    if isinstance(version, Tally):
        ever_bought = version.first_points + version.added
        whole = PricedUnit(name, version, rest={"Points": ever_bought})
        return PricedFormation(version.points, 1, {formation_id: whole})
    bills, models = _bills(edition, version)
    units: dict[Hashable, PricedUnit] = {
        (unit.id, unit.type, unit.entry): _priced_unit(edition, unit, bill)
        for unit, bill in zip(version.units, bills, strict=True)
    }
    return PricedFormation(sum(line.points for bill in bills for line in bill), models, units)


def _bills(edition: Edition, lineup: Lineup) -> tuple[Sequence[Sequence[Line]], int]:
    if lineup.bills:
        return lineup.bills, lineup.models
    quotes = [quote(edition, lineup.settings, unit) for unit in lineup.units]
    counts = (each.models or unit.figures for each, unit in zip(quotes, lineup.units, strict=True))
    return [each.lines for each in quotes], sum(counts)


def _priced_unit(edition: Edition, unit: Unit, bill: Sequence[Line]) -> PricedUnit:
    gear: dict[str, Line] = {}
    rest: dict[str, Exact] = {}
    for line in bill:
        label = edition.titles.get(line.option, line.label)
        if line.points > 0 and line.quantity > 0 and can_be_stashed(edition, line.option):
            before = gear.get(line.option, Line("", 0, quantity=0))
            quantity = before.quantity + line.quantity
            gear[line.option] = Line(label, before.points + line.points, line.option, quantity)
        else:
            rest[label] = rest.get(label, 0) + line.points
    return PricedUnit(edition.unit_name(unit), (unit.figures, unit.picks), gear, rest)


def can_be_stashed(edition: Edition, option: str) -> bool:
    purse = edition.campaign.purse
    if purse is None or not option:
        return False
    return purse.stashes_all or table_of(option) in purse.stashes


class BillItem(NamedTuple):
    text: str
    cost: Exact = 0


@dataclass
class Bill:
    stash: Counter[str]
    """The stash once the bill is paid."""
    items: list[BillItem] = field(default_factory=list)
    stashed: dict[str, Gear] = field(default_factory=dict)

    @property
    def cost(self) -> Exact:
        return exact_sum(item.cost for item in self.items)


def bill_for(
    before: Mapping[Hashable, PricedUnit], after: Mapping[Hashable, PricedUnit], stash: Counter[str]
) -> Bill:
    """Price a change. All that comes off is stashed first, so that it can go straight back on."""
    bill = Bill(stash.copy())
    for key, old in before.items():
        new = after.get(key)
        if new is None:
            bill.items.append(BillItem(f"{old.name} is dismissed"))
        if new is None or new.design != old.design:
            _take_off(bill, old, new.gear if new else {})
    for key, new in after.items():
        if key not in before:
            bill.items.append(BillItem(f"{new.name} joins", max(sum(new.rest.values()), 0)))
            _put_on(bill, new, {})
        elif before[key].design != new.design:
            bill.items += _other_changes(before[key], new)
            _put_on(bill, new, before[key].gear)
    return bill


def _each(line: Line) -> Exact:
    return simplest(Fraction(line.points, line.quantity))


def _take_off(bill: Bill, old: PricedUnit, kept: Mapping[str, Line]) -> None:
    for option, line in old.gear.items():
        count = line.quantity - (kept[option].quantity if option in kept else 0)
        if count > 0:
            bill.stash[option] += count
            bill.stashed[option] = Gear(line.label, _each(line))
            bill.items.append(BillItem(f"{old.name}: {with_count(count, line.label)} to the stash"))


def _put_on(bill: Bill, new: PricedUnit, held: Mapping[str, Line]) -> None:
    for option, line in new.gear.items():
        old = held.get(option, Line("", 0, quantity=0))
        count = line.quantity - old.quantity
        spare = max(min(count, bill.stash[option]), 0)
        if spare:
            bill.stash[option] -= spare
            text = with_count(spare, line.label)
            bill.items.append(BillItem(f"{new.name}: {text} from the stash"))
        cost = max(line.points - old.points - spare * _each(line), 0)
        if cost or count > spare:
            text = with_count(max(count - spare, 1), line.label)
            bill.items.append(BillItem(f"{new.name}: {text}", cost))


def _other_changes(old: PricedUnit, new: PricedUnit) -> Iterator[BillItem]:
    """Charge for each line that rose. Nothing is refunded."""
    for label in {**old.rest, **new.rest}:
        change = new.rest.get(label, 0) - old.rest.get(label, 0)
        if change > 0:
            yield BillItem(f"{new.name}: {label}", change)
        elif change < 0:
            yield BillItem(f"{new.name}: {label} is given up, with no refund")
