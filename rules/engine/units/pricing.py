"""What a unit costs. docs/rules.md specifies this in prose."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.engine.schema.exact import Exact, exact_sum, settle, show
from rules.engine.schema.formulas import FormulaError
from rules.engine.schema.pack import Floor, Severity
from rules.engine.text.wording import measured, with_count
from rules.engine.types.designs import Pick, Unit
from rules.engine.types.edition import Edition, Entry, Held, Option, UnitType
from rules.engine.types.results import Line, Problem
from rules.engine.units.contents import NOTHING, MakeUp, make_up

_ONE = Pick("")


class Unpriced(Exception):
    """The rules give this pick no price."""


class NoColumn(Unpriced):
    """The price depends on a pick that has not been made."""


def settings_in_force(edition: Edition, settings: Sequence[str]) -> tuple[Held, ...]:
    """List the army's settings, with the default of each table where it has chosen none."""
    held = []
    for table in edition.army_tables:
        if not table.keys.isdisjoint(settings):
            held += [(option, _ONE) for option in table.options if option.key in settings]
        elif table.default:
            held.append((table.default, _ONE))
    return tuple(held)


def _in_table_order(held: Held) -> tuple[object, ...]:
    option, pick = held
    if pick.params or pick.label:
        # Only to sort by: floats compare far faster, and tell apart all that can be typed.
        params = sorted([(key, float(value)) for key, value in pick.params.items()])
        return option.rank, pick.quantity, params, pick.label
    return option.rank, pick.quantity


@dataclass(frozen=True, slots=True)
class ActiveOptions:
    """All that is in force for one unit, in the order of the tables."""

    edition: Edition
    figures: int
    items: Sequence[Held]
    keys: frozenset[str]
    by_table: dict[str, Option]
    per_figure: bool = False
    make_up: MakeUp = NOTHING

    @classmethod
    def of_army(cls, edition: Edition, settings: Sequence[Held]) -> "ActiveOptions":
        by_table = {option.table: option for option, _ in settings}
        return cls(edition, 1, settings, frozenset(o.key for o, _ in settings), by_table)

    @classmethod
    def of_unit(
        cls,
        edition: Edition,
        settings: Sequence[Held],
        unit: Unit,
        unit_type: UnitType,
        entry: Entry | None,
    ) -> "ActiveOptions":
        items = [*settings]
        for pick in unit.picks:
            option = unit_type.options.get(pick.option)
            if option and pick.quantity:
                items.append((option, pick))
        keys = {option.key for option, _ in items}
        # Grants look at picks alone, never at each other, so their order cannot matter.
        granted = {
            unit_type.options[option.key]
            for grant in edition.grants
            if grant.unit_filter.admits(unit)
            and (not grant.when or not keys.isdisjoint(grant.when.keys))
            for option in grant.options
            if option.key not in keys and option.key in unit_type.options
        }
        for option in granted:
            items.append((option, option.starting_pick()))
            keys.add(option.key)
        items.sort(key=_in_table_order)
        by_table = {option.table: option for option, _ in items}
        per_figure = unit_type.row.priced_per_figure
        made_of = NOTHING
        # Older games have nothing to make up, and save the time.
        if edition.pack.format_version > 1:
            made_of, items = make_up(edition, entry, items, unit.id)
        return cls(edition, unit.figures, items, frozenset(keys), by_table, per_figure, made_of)

    def price_of_one(self, option: Option, pick: Pick) -> Exact:
        row = option.row
        formula = option.formula
        price = row.price
        column = None
        column_table = option.column_table
        if column_table and (row.prices or formula):
            column = self.by_table.get(column_table)
            if column is None and (price is None or (formula and "column_price" in formula.names)):
                raise NoColumn(f"without a pick from {self.edition.tables[column_table].row.name}")
            if column:
                price = row.prices.get(column.row.key, price)
        if price is None and (formula is None or "price" in formula.names):
            raise Unpriced(f"for {column.title}" if column else "in these rules")
        if formula is None:
            return price or 0
        values = {
            **self.edition.switches,
            **option.values(pick),
            "price": price or 0,
            "figures": self.figures,
            "column_price": (column.row.price or 0) if column else 0,
        }
        try:
            return formula.evaluate(values)
        except FormulaError as error:
            raise Unpriced(f"because its formula {error}") from None

    def times(self, option: Option) -> int:
        """Count how often one of the option is paid for."""
        row = option.row
        contents = self.make_up.contents
        if row.per_model_of:
            return sum(contents.get(key, 0) for key in row.per_model_of)
        if row.per_model:
            return self.make_up.models_that_pay or self.figures
        return self.figures if self.per_figure or row.per_figure else 1

    def line(self, option: Option, pick: Pick, problems: list[Problem], unit_id: str = "") -> Line:
        try:
            each = self.price_of_one(option, pick)
        except Unpriced as error:
            each = 0
            needed = self.edition.tables.get(option.column_table)
            # A missing required pick is reported once, not once for each price it decides.
            if not (isinstance(error, NoColumn) and needed and needed.required):
                message = f"{option.title} has no price {error}."
                problems.append(Problem("no-price", message, unit=unit_id, place=option.table))
        row = option.row
        free = min(row.free_quantity, max(pick.quantity, 0))
        count = (pick.quantity - free) * self.times(option)
        if row.bundle_size and row.bundle_price is not None and count >= row.bundle_size:
            line = _bundled_line(option, pick, each, count)
        else:
            make = _line if pick.params else _common_line
            line = make(describe(option, pick), option.key, each, pick.quantity, count, row.agreed)
        if free and each:
            paid = f" + {line.working or show(each)}" if count else ""
            return replace(line, working=f"{free} free{paid}")
        return line


def _line(label: str, key: str, each: Exact, quantity: int, count: int, agreed: bool) -> Line:
    if count == 1:
        return Line(label, settle(each), key, quantity, "", agreed)
    working = f"{count} × {show(each)}" if each else ""
    return Line(label, settle(each * count), key, quantity, working, agreed)


_common_line = lru_cache(maxsize=4096)(_line)
"""Armies repeat a few lines, and building one is most of a quote's time."""


def _bundled_line(option: Option, pick: Pick, each: Exact, count: int) -> Line:
    size = option.row.bundle_size or 1
    price = option.row.bundle_price or 0
    bundles, singles = divmod(count, size)
    working = f"{bundles} × {show(price)}" + (f" + {singles} × {show(each)}" if singles else "")
    points = settle(bundles * price + singles * each)
    return Line(describe(option, pick), points, option.key, pick.quantity, working)


@lru_cache(maxsize=1024)
def _parameter_wording(option: Option) -> tuple[tuple[str, Exact, str, str | None], ...]:
    """List each one's key, default, name within a sentence, and unit. A tick box has no unit."""
    wording = []
    for key, parameter in option.parameters.items():
        name = parameter.name[0].lower() + parameter.name[1:]
        unit = None if parameter.yes_or_no else parameter.unit
        wording.append((key, parameter.default, name, unit))
    return tuple(wording)


def describe(option: Option, pick: Pick) -> str:
    text = f"{pick.label} ({option.title})" if pick.label else option.title
    if option.parameters and not option.row.agreed:
        for key, default, name, unit in _parameter_wording(option):
            value = pick.params.get(key, default)
            if value:
                text += f", {name}" if unit is None else f", {name} {measured(show(value), unit)}"
    if option.min_quantity <= 0:
        return f"{text} {pick.quantity:+}"
    return with_count(pick.quantity, text)


def bill(
    active_options: ActiveOptions, unit: Unit, unit_type: UnitType, problems: list[Problem]
) -> list[Line]:
    edition = active_options.edition
    row = unit_type.row
    count = unit.figures if row.priced_per_figure else 1
    lines = []
    if unit_type.base_tables.isdisjoint(active_options.by_table):
        lines.append(_common_line(row.name, "", row.base_cost, 1, count, False))
    for option, pick in active_options.items:
        if option.table in unit_type.tables:
            lines.append(active_options.line(option, pick, problems, unit.id))
        elif option.table in unit_type.charged_settings:
            line = active_options.line(option, pick, problems, unit.id)
            if line.points:
                lines.append(line)
    gone = [p.option for p in unit.picks if p.quantity and p.option not in active_options.keys]
    lines += [Line(edition.title(key), 0, key) for key in sorted(gone)]

    floor = (row.base_cost if row.floor is Floor.BASE_COST else row.floor_points) * count
    shortfall = floor - exact_sum([line.points for line in lines])
    if shortfall > 0:
        lines.append(Line(f"Raised to the minimum of {show(floor)}", settle(shortfall)))
        message = (
            f"It cannot cost less than {show(floor)}: {show(shortfall)} of its discounts are lost."
        )
        problems.append(Problem("floor", message, Severity.WARNING, unit.id))
    return lines
