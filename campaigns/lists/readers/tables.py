"""A table of formations: under a header in any usual spelling, or just names and points."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from django.core.exceptions import ValidationError

from campaigns.lists.readers import columns, limits, sums
from campaigns.lists.readers.columns import COMMANDER, COUNT, KIND, LAYOUT, NAME, PRICES
from campaigns.lists.readers.lines import UNMARKED, is_a_divider, is_total, read_line, role_of_label
from campaigns.lists.readers.parsed import (
    LineRole,
    ListLine,
    ListRow,
    ParsedList,
    Place,
    Style,
    give,
    having,
    notice_of,
)
from campaigns.lists.readers.texts import settle
from config.lib import tables
from config.lib.tables import (
    CellError,
    Chosen,
    Grid,
    GridRow,
    Header,
    RowKind,
    TableColumn,
    TableRow,
)
from config.lib.tables.words import is_amount
from rules.engine import Exact, either
from rules.imports.values import read_points, read_yes_or_no

Value = TypeVar("Value")
OUR_OWN_HEADER = ["Name", "Type", "Figures", "Points", "Attached to"]
"""How an army's spreadsheet starts."""


def has_header(grid: Grid) -> bool:
    return tables.find_header(grid.rows, LAYOUT) is not None


def read_table(grid: Grid, chosen: Chosen) -> ParsedList:
    return _read_with_header(grid, chosen) if has_header(grid) else _read_without_header(grid)


def _read_with_header(grid: Grid, chosen: Chosen) -> ParsedList:
    table = tables.read_table(grid, LAYOUT, chosen)
    if table.errors:
        raise ValidationError(str(table.errors[0]))
    above = [row for row in table.rows if row.kind is RowKind.ABOVE]
    below = table.rows[len(above) :]
    if not below:
        return ParsedList()
    lines = _lines(below, table.title)
    header = below[0].header
    if header.cells[: len(OUR_OWN_HEADER)] == OUR_OWN_HEADER:
        _read_as_our_own(lines)
    stated = [read_line(row.number, ": ".join(row.source.filled)) for row in above]
    lines[:0] = having(stated, LineRole.TOTAL)
    parsed_list = _parsed_list(lines, may_have_title=False)  # its title is above its header
    parsed_list.column_choices = list(table.choices.values())
    is_settled = (
        columns.TOTAL in header.columns.values() or parsed_list.stated_total == parsed_list.total
    )
    unread = [
        f"“{heading[:40]}”"
        for heading, values in table.unread.items()
        if columns.holds_uncounted_numbers(heading, values)
    ]
    if unread and not is_settled:
        parsed_list.reading_notices.append(
            f"The numbers under {either(unread, 'and')} are not counted."
        )
    return parsed_list


def _read_without_header(grid: Grid) -> ParsedList:
    rows = [_closed_up(row, grid.title) for row in grid.rows if "".join(row.cells).strip("-:= ")]
    priced = [row for row in rows if any(map(is_amount, row.cells[1:]))]
    if not priced:
        return ParsedList()
    places = columns.without_header(priced)
    rows = [row for row in rows if row.number >= priced[0].number]
    lines = _lines([_under(places, row, grid.title) for row in rows], grid.title)
    return _parsed_list(lines, may_have_title=True)


def _closed_up(row: GridRow, sheet: str) -> GridRow:
    """Drop a row's empty cells."""
    for fault in row.faults.values():
        raise ValidationError(str(CellError(sheet, row.number, "", fault.capitalize())))
    places = [place for place, cell in enumerate(row.cells) if cell]
    merged = {n for n, place in enumerate(places) if place in row.merged}
    return GridRow(row.number, [row.number_at(place) for place in places], merged=merged)


def _under(places: Sequence[TableColumn | None], row: GridRow, sheet: str) -> TableRow:
    header = Header(0, [], {place: column for place, column in enumerate(places) if column})
    cells = {column: row.text_at(place) for place, column in header.columns.items()}
    names = [cell for column, cell in zip(places, row.cells, strict=False) if column is NAME]
    cells[NAME] = ", ".join(names)
    if len(row.cells) > len(places) or cells.get(KIND, "").isdigit():
        message = "It has more cells than expected. Put a number with a comma in quotes."
        raise ValidationError(str(CellError(sheet, row.number, "", message)))
    return TableRow(row, RowKind.DATA, header, cells)


def _read_as_our_own(lines: Sequence[ListLine]) -> None:
    """Leave out the cards under the units. A unit's points are those of all its figures."""
    give(LineRole.EXTRA, [line for line in lines if line.kind == "Army"])
    for line in lines:
        line.count = 1


def _lines(rows: Sequence[TableRow], sheet: str) -> list[ListLine]:
    lines = [_line(row, sheet) for row in rows]
    limits.check_priced(lines)
    sums.find_subtotals(lines)
    return lines


def _line(row: TableRow, sheet: str) -> ListLine:
    def read(column: TableColumn, reader: Callable[[str], Value]) -> Value:
        try:
            return reader(row.cells.get(column, ""))
        except ValueError as error:
            message = CellError(sheet, row.number, column.title, str(error))
            raise ValidationError(str(message)) from None

    cells = row.source.filled
    count = row.cells.get(COUNT, "")
    name = re.sub(r"^[-*•] ", "", row.cells.get(NAME, "").replace("\n", " "))
    line = ListLine(
        row.number, " · ".join(cells), name, depth=UNMARKED, kind=row.cells.get(KIND, "")
    )
    total, points, each = (read(column, _read_price) for column in PRICES)
    if total is each is points is None:
        return line
    line.role = LineRole.FORMATION
    line.style = Style(Place.IN_A_CELL)
    line.points = next(value for value in (total, points, each) if value is not None)
    line.count = int(count) if count.isdecimal() and len(count) < 5 else 1
    if total is None and points is None:
        line.points *= line.count
        line.count = 1
        # A further number may be the price of its upgrades.
        line.is_doubtful = not count.isdecimal() or sum(map(is_amount, cells)) > 2
    elif total is not None or each is not None:
        line.count = 1
    if is_total(name or cells[0]) or not (name or line.kind):
        line.role = LineRole.TOTAL
    elif role := role_of_label(name, is_whole_name=True):
        line.role = role
    elif count == "0":
        line.role = LineRole.OTHER
        line.count = 0
    elif any(map(row.is_merged, PRICES)):
        line.role = LineRole.PART
    elif row.is_merged(NAME):
        line.role = LineRole.ADDITION
    elif not name:
        raise ValidationError(str(CellError(sheet, row.number, NAME.title, "It is empty.")))
    line.has_commander = read(COMMANDER, read_yes_or_no)
    return line


def _read_price(text: str) -> Exact | None:
    points = read_points(text)
    if points is not None and points < 0:
        raise ValueError("They cannot be negative.")
    return points


def _parsed_list(lines: list[ListLine], *, may_have_title: bool) -> ParsedList:
    stated = [line.points for line in having(lines, LineRole.TOTAL)]
    notices = sums.take_out_sums(lines, stated, may_have_title=may_have_title)
    texts = having(lines, LineRole.TEXT)
    unpriced = [line for line in texts if line.name and not is_total(line.name)]
    if not having(lines, LineRole.FORMATION):
        rows = [ListRow(line.name, None, line.kind, line=line) for line in unpriced]
        return ParsedList("", rows, None, lines)
    parsed_list = settle(lines)
    parsed_list.rows += [
        ListRow(line.name, None, line.kind, included=False, line=line) for line in unpriced
    ]
    parsed_list.rows.sort(key=lambda row: row.line.number if row.line else 0)
    titles = having(lines, LineRole.TITLE)
    if titles:
        parsed_list.name = titles[0].name
    parsed_list.reading_notices += notices
    if parsed_list.stated_total != parsed_list.total:
        missed = [line for line in unpriced if not is_a_divider(line)]
        parsed_list.reading_notices += notice_of(missed, "These have no points, and are left out")
    parsed_list.reading_notices += _odd_rows(lines)
    return parsed_list


def _odd_rows(lines: Sequence[ListLine]) -> Iterator[str]:
    """Name the rows that have points, but are no formation of their own."""
    merged = having(lines, LineRole.ADDITION)
    yield from notice_of(merged, "Rows under one merged name are one formation")
    none = [line for line in having(lines, LineRole.OTHER) if line.count == 0]
    yield from notice_of(none, "These have a count of 0, and are left out")
    nameless = [line for line in having(lines, LineRole.TOTAL) if line.text[0].isdigit()]
    yield from notice_of(nameless, "These have no name, and are taken as totals")
