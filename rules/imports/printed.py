"""Turn the lines of a book's tables, as they are printed, into the cells of our own columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from config.lib.tables import Header, TableColumn, TableRow
from config.lib.tables.words import is_amount
from rules.drafts.documents import Document
from rules.engine import Exact, parse_number, show
from rules.imports.cells import (
    amounts,
    effects,
    name_lists,
    notation,
    offers,
    phrases,
    purchases,
    upgrades,
)
from rules.imports.cells.columns import Column
from rules.imports.cells.phrases import Upgrade, Way
from rules.imports.faction_draft import FactionDraft
from rules.imports.sheets import NAME, ColumnError, TypedLine
from rules.imports.values import NOTHING, RATE_PER_MODEL

# Entries


@dataclass(frozen=True, eq=False)
class SizeCost(TableColumn):
    """An entry's whole cost at one size."""

    size_name: str = ""


def size_column(heading: str) -> SizeCost | None:
    """Read a heading such as "Cost: Big", "Cost (Big)" or "Big cost"."""
    named = r"(?P<cost>[^:(]+?) ?[:(] ?(?P<size>[^()“”]+?)\)?", r"(?P<size>[^()“”]+) (?P<cost>\S+)"
    for pattern in named:
        found = re.fullmatch(pattern, heading[:100].strip())
        if found and purchases.ENTRY_COST.is_headed(found["cost"]):
            return SizeCost(heading, size_name=found["size"], is_number=True)
    return None


def find_size_columns(header: Header) -> None:
    """Take several costs side by side as one for each size. A single one is just the cost."""
    found = {place: size_column(cell) for place, cell in enumerate(header.cells)}
    sizes = {place: column for place, column in found.items() if column}
    has_plain_cost = any(
        column is purchases.ENTRY_COST and place not in sizes
        for place, column in header.columns.items()
    )
    if len(sizes) > 1 and not has_plain_cost:
        header.columns.update(sizes)


def upgrade_under_an_entry(row: TableRow) -> str:
    """Read a row such as "(add two Trucks)", "(+50 points)". It is empty for any other row."""
    phrase, *rest = [re.sub(r"^\((.*)\)$", r"\1", cell) for cell in row.source.filled]
    if not phrases.is_sentence(phrase) or len(rest) > 1:
        return ""
    if not rest:
        return phrase if re.search(r"\+ ?\d", phrase) else ""
    is_set_apart = row.source.filled[0].startswith("(") or phrase[0].islower()
    return f"{phrase} for {rest[0]}" if is_set_apart else ""


def fold_entry(draft: FactionDraft, line: TypedLine, entry: Document | None) -> None:
    """Move a line's sizes, and the upgrades in and under its row, into its Options cell."""
    sizes = _sizes(draft, line)
    _name_the_models(line)
    extras = [
        *_comes_with(draft, line),
        *_priced_by_the_model(draft, line),
        *map(upgrade_under_an_entry, line.further),
    ]
    if not (sizes or extras):
        return
    typed = line.cells.get(purchases.OPTIONS)
    if typed is None:
        typed = purchases.OPTIONS.write(draft, entry) if entry else ""
    line.cells[purchases.OPTIONS] = "\n".join([*sizes, typed.rstrip(",:"), *extras])


def _name_the_models(line: TypedLine) -> None:
    """Read contents that are only a number, such as "10" or "10–40", as models of its name."""
    text = line.cells.get(purchases.CONTAINS, "")
    counted = re.fullmatch(r"(\d+(?:\+| ?[-–] ?\d+)?)(?: (?:models?|figures?))?", text)
    if counted:
        line.cells[purchases.CONTAINS] = f"{counted[1]} “{line.name}”"


def _priced_by_the_model(draft: FactionDraft, line: TypedLine) -> list[str]:
    """Make "10–40 Spears" at "5 per model" ten of them for 50, and offer the rest."""
    contents = line.cells.get(purchases.CONTAINS, "")
    try:
        price = amounts.read_price(line.cells.get(purchases.ENTRY_COST, ""))
    except ValueError:
        return []  # its column refuses it
    is_per_model = price.is_per_model or _is_headed_per_model(line, purchases.ENTRY_COST)
    if not (contents and (is_per_model or price.is_each)) or price.bundle or price.free:
        return []
    further = []
    try:
        ranged = amounts.range_and_name(contents)
        if ranged:
            least, most, name = ranged
            contents = f"{least} {name}"
            how_many = "any number of" if most is None else f"up to {most - least}"
            further = [f"Add {how_many} {name} for {show(price.points)} points each"]
        elif not is_per_model:
            return []
        models = name_lists.read_models(contents, notation.models_in(draft))
    except ValueError as error:
        raise ColumnError(purchases.CONTAINS, str(error)) from None
    line.cells[purchases.CONTAINS] = contents
    line.cells[purchases.ENTRY_COST] = show(price.points * sum(each.number for each in models))
    return further


def _is_headed_per_model(line: TypedLine, cost: Column) -> bool:
    return bool(RATE_PER_MODEL.search(line.header.heading_of(cost)))


def _comes_with(draft: FactionDraft, line: TypedLine) -> list[str]:
    """Take "plus transport" as a free option: it has no count, so it is no model."""
    contents, plus, extra = line.cells.get(purchases.CONTAINS, "").rpartition(" plus ")
    if not (plus and re.fullmatch("[a-z]+", extra)):
        return []
    line.cells[purchases.CONTAINS] = contents
    return [extra if draft.find_option(extra) else f"Take {extra} for free"]


def _sizes(draft: FactionDraft, line: TypedLine) -> list[str]:
    """Make the cost of the smallest size the entry's own, and offer each at what it costs more."""
    columns = [
        each for _, each in sorted(line.header.columns.items()) if isinstance(each, SizeCost)
    ]
    if not columns:
        return []
    costs: list[tuple[SizeCost, int, Exact]] = []
    for column, size in zip(columns, _multiples(columns), strict=True):
        try:
            cost = purchases.read_entry_cost(draft, line.cells.pop(column))
        except ValueError as error:
            raise ColumnError(column, str(error)) from None
        if cost is None:
            continue
        if costs and parse_number(cost) < costs[-1][2]:
            raise ColumnError(column, "It costs less than the size before it. Is it a size?")
        if costs and _is_too_cheap(size, parse_number(cost), *costs[0][1:]):
            message = (
                f"It costs too little for size {size}, which multiplies the models. "
                "If it is no size, leave this column out and make it an option."
            )
            raise ColumnError(column, message)
        costs.append((column, size, parse_number(cost)))
    if not costs:
        raise ColumnError(columns[0], "It has no cost at any size. Enter 0 if it is free.")
    smallest = costs[0][2]
    line.cells[purchases.ENTRY_COST] = show(smallest)
    if [size for _, size, _ in costs] == [1]:
        return []
    return [
        offers.size_offer(column.size_name, size, show(cost - smallest))
        for column, size, cost in costs
    ]


def _is_too_cheap(size: int, cost: Exact, first_size: int, first_cost: Exact) -> bool:
    """Tell a grade, such as Veteran, from a size, whose further models cost at least half."""
    return 2 * (cost - first_cost) * first_size < first_cost * (size - first_size)


def _multiples(columns: Sequence[SizeCost]) -> list[int]:
    """Count sizes 1, 2, 3 from the left, unless their headings have numbers, as "10 models" has."""
    found = [re.search(r"[1-9]\d{0,3}", column.size_name) for column in columns]
    numbers = [int(each[0]) for each in found if each]
    if len(numbers) < len(columns):
        return list(range(1, len(columns) + 1))
    for column, number in zip(columns, numbers, strict=True):
        if Fraction(number, numbers[0]).denominator != 1:
            message = (
                f"A size multiplies the smallest, {numbers[0]}. Make further models an option."
            )
            raise ColumnError(column, message)
    return [number // numbers[0] for number in numbers]


# Options

_SAID_BY_A_PHRASE = (
    purchases.OPTION_COST,
    purchases.RANGE,
    purchases.REPLACES,
    purchases.CAPACITY,
    purchases.JUST_ENOUGH,
)


def take_rate_from_heading(draft: FactionDraft, line: TypedLine) -> None:
    """Put the "per model" of a cost's heading into its cell, unless that is a model's own price."""
    cost = line.cells.get(purchases.OPTION_COST, "")
    adds = line.cells.get(purchases.ADDS, "")
    if not (is_amount(cost) and _is_headed_per_model(line, purchases.OPTION_COST)):
        return
    if (
        adds.casefold() in NOTHING
        or purchases.is_phrase(draft, adds)
        or effects.is_about_columns(adds)
    ):
        line.cells[purchases.OPTION_COST] = f"{cost} per model"


def read_phrase(draft: FactionDraft, line: TypedLine) -> Upgrade | None:
    """Read a line's Adds cell with the cost beside it, if it is more than a list of models."""
    text = line.cells.get(purchases.ADDS, "")
    cost = line.cells.get(purchases.OPTION_COST, "")
    if effects.is_about_columns(text) and not (line.version or line.cells.get(purchases.CHANGES)):
        line.cells[purchases.CHANGES] = line.cells.pop(purchases.ADDS)
        return None
    cost = "" if cost.casefold() in NOTHING else cost
    if not purchases.is_phrase(draft, text):
        return None
    try:
        prices = amounts.read_prices(cost) if cost else []
    except ValueError as error:
        raise ColumnError(purchases.OPTION_COST, str(error)) from None
    upgrade = phrases.read_upgrade(text, notation.models_in(draft), prices)
    if any(way.optional for way in upgrade.ways):
        raise ValueError("What is optional needs a row of its own.")
    if upgrade.transport and not (upgrade.transport.capacity or line.cells.get(purchases.CAPACITY)):
        raise ValueError(upgrades.NO_CAPACITY)
    return upgrade


def lines_for(
    draft: FactionDraft, line: TypedLine, upgrade: Upgrade, group: Column
) -> list[TypedLine]:
    """Spell a phrase out in cells. A choice becomes a group of the line's name, a line to a way."""
    if len(upgrade.ways) == 1:
        return [_line_for(draft, line, upgrade, upgrade.ways[0])]
    if line.key:
        raise ValueError("A choice takes several rows. Clear this row's Key.")
    table = upgrades.limited_group(draft, line.name, upgrade.most or 1)
    for option in draft.named("options", line.name, draft.is_for_any_entry):
        if not upgrades.is_priced(option):
            draft.replace_with_group(option, table)
    lines = [_line_for(draft, line, upgrade, way) for way in upgrade.ways]
    for each, way in zip(lines, upgrade.ways, strict=True):
        each.cells |= {NAME: upgrades.name_of(way.things, upgrade.is_kit), group: table["name"]}
    return lines


def _line_for(draft: FactionDraft, line: TypedLine, upgrade: Upgrade, way: Way) -> TypedLine:
    fields = upgrades.option_fields(draft, upgrade, way)
    cells = line.cells | {purchases.ADDS: purchases.ADDS.write(draft, fields)}
    cells.setdefault(purchases.REPLACES, "")
    for column in _SAID_BY_A_PHRASE:
        text = column.write(draft, fields)
        if text:
            cells[column] = text
    return replace(line, cells=cells)
