"""Find a price list in a file: its header, and which cell stands in which column."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from openpyxl.utils import get_column_letter

from rules import uploads
from rules.downloads import unguard
from rules.engine.compiler.sizes import MAX_IN_ONE_LIST
from rules.engine.wording import either
from rules.spreadsheets import names
from rules.spreadsheets.layout import NAME, VERSION, Column, PriceList

ROWS_BEFORE_HEADER = 50


@dataclass
class Line:
    number: int
    cells: dict[Column, str]
    fault: str = ""
    version: str = ""


@dataclass
class Reading:
    lines: list[Line] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


def rows_in(data: bytes, price_list: PriceList) -> list[uploads.Row]:
    """Of the ways to read the file, the one with the header that is best understood."""
    if uploads.is_archive(data):
        if "xl/workbook.xml" not in uploads.unzip(data):
            raise ValidationError("This is not an .xlsx workbook. Save it as .xlsx or .csv.")
        readings = uploads.workbook_sheets(data)
    else:
        readings = uploads.delimited_readings(uploads.decode(data))
    headers = _Headers(price_list)
    scores = [
        max((len(headers.of(cells)) for _, cells in rows[:ROWS_BEFORE_HEADER]), default=0)
        for rows in readings
    ]
    if not any(scores):
        raise ValidationError(_no_header(price_list))
    if uploads.is_archive(data) and sum(map(bool, scores)) > 1:
        raise ValidationError("More than one sheet holds a price table. Keep one, or paste it.")
    rows = readings[scores.index(max(scores))]
    if len(rows) > MAX_IN_ONE_LIST + ROWS_BEFORE_HEADER:
        raise ValidationError(f"A table can have at most {MAX_IN_ONE_LIST} rows.")
    return rows


def _no_header(price_list: PriceList) -> str:
    prices = [row.name for row in price_list.column_rows]
    message = "No header was found. One row must name the columns: "
    message += f"{either(['Name', *(prices or ['Price'])], 'and')}."
    if price_list.section == "options" and not prices:
        message += " For a grid with several prices, first set the table's “Prices depend on”."
    return message


class _Headers:
    def __init__(self, price_list: PriceList) -> None:
        self.price_list = price_list
        self.cells = {column.cell: column for column in price_list.columns if column.cell}
        self.spellings = {
            names.squeezed(spelling): column
            for column in (*price_list.columns, VERSION)
            for spelling in (*column.spellings, column.title)
        }

    def _column(self, text: str) -> Column | None:
        if column := self.spellings.get(names.squeezed(text)):
            return column
        bare = re.sub(r"(?i)\b(price for|price|cost|points|pts)\b", "", text[:100]).strip(" :()[]")
        rows = self.price_list.column_rows
        found = names.named(bare, rows) or names.guessed(bare, rows) if rows and bare else []
        if len(found) == 1:
            return self.cells[found[0].key]
        return self.spellings.get(names.squeezed(re.sub(r"[(\[].*", "", text[:100])))

    def of(self, cells: Sequence[str]) -> dict[int, Column]:
        """By position. Empty unless this row is a header."""
        if any(re.fullmatch(r"[-+]?[\d.,]+", c) and not self._column(c) for c in cells):
            return {}
        found = {
            n: column
            for n, cell in enumerate(cells)
            if cell and (column := self._column(unguard(cell)))
        }
        first = next(n for n, cell in enumerate(cells) if cell)
        if NAME not in found.values() and first not in found:
            found[first] = NAME  # books head that column with whatever the table is about
        elif NAME not in found.values() and first > 0:
            found[first - 1] = NAME  # a grid's corner is often empty
        settable = [
            c for c in found.values() if c.field not in ("name", "key", "description", "version")
        ]
        labelled = any(self._column(cells[n]) == NAME for n in found)
        return found if len(found) > 1 and (settable or labelled) else {}


def read_lines(rows: Sequence[uploads.Row], price_list: PriceList) -> Reading:
    """A file may hold several tables, each under its own header, with titles between."""
    headers, reading = _Headers(price_list), Reading()
    columns: dict[int, Column] = {}
    width = 0
    for number, cells in rows:
        filled = [cell for cell in cells if cell]
        if not "".join(filled).strip("-:= "):
            continue  # a ruled line
        if (found := headers.of(cells)) and (not columns or _repeats(found, columns, cells)):
            columns, width = found, len(cells)
            _check_header(number, columns)
            reading.skipped += _unread_columns(cells, columns)
        elif not columns or len(cells) == 1:
            reading.skipped.append(f"Row {number}: “{' '.join(filled)[:60]}”")
        else:
            padded = [*cells, *[""] * width]
            line = Line(number, {column: unguard(padded[n]) for n, column in columns.items()})
            line.version = line.cells.pop(VERSION, "")
            if any(cells[width:]):
                line.fault = (
                    "It has more cells than the header. Put a number with a comma in quotes."
                )
            reading.lines.append(line)
    reading.skipped = list(dict.fromkeys(reading.skipped))
    return reading


def _repeats(found: dict[int, Column], columns: dict[int, Column], cells: Sequence[str]) -> bool:
    """Whether a row that could be a header is a new one, and no row with odd words in it."""
    prices = [n for n, column in found.items() if column.kind in ("price", "cell")]
    numbered = all(re.fullmatch(r"[-+]?[\d.,]+", cells[n]) for n in prices)
    same = set(found.values()) == set(columns.values())
    return (same and not prices) or (
        bool(prices) and not numbered and 2 * len(found) > sum(map(bool, cells))
    )


def _check_header(number: int, columns: dict[int, Column]) -> None:
    for column in columns.values():
        letters = [get_column_letter(n + 1) for n, other in columns.items() if other == column]
        if len(letters) > 1:
            raise ValidationError(
                f"Row {number}: columns {either(letters, 'and')} both read as {column.title}. "
                "Keep one."
            )
    if not any(column.field in ("name", "key") for column in columns.values()):
        raise ValidationError(f"Row {number} is a header, but has no column for the name.")


def _unread_columns(cells: Sequence[str], columns: dict[int, Column]) -> Iterator[str]:
    for n, cell in enumerate(cells):
        if cell and n not in columns:
            yield f"The column “{cell[:60]}”, which this table does not have"
