"""The sheets of an .xlsx workbook, as their author sees them."""

import io
import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Any

import openpyxl
from django.core.exceptions import ValidationError
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.worksheet.cell_range import CellRange

from config.lib.files import unzip
from rules.uploads.cells import MAX_COLUMNS, MAX_ROWS, Row, tidy

MAX_SHEETS = 20
MAX_MERGED = 10_000

Cells = dict[tuple[int, int], str]
"""Those that hold something, by row and column."""


class Merged(str):
    """The text of a merged cell, in a place other than its first."""


@dataclass(frozen=True)
class Sheet:
    title: str
    rows: list[Row]
    is_hidden: bool
    fault: str = ""
    has_hidden_rows: bool = False

    def check(self) -> None:
        """Before its rows are used. A fault in a sheet that is not read does no harm."""
        if self.fault:
            raise ValidationError(self.fault)


def read_workbook(data: bytes) -> list[Sheet]:
    """Its sheets that hold anything."""
    members = unzip(data)
    if "xl/workbook.xml" not in members:
        raise ValidationError("This is not an .xlsx workbook. Save it as .xlsx or .csv.")
    if (
        len(re.findall(rb"[<:]sheet\s", members["xl/workbook.xml"].replace(b"\0", b"")))
        > MAX_SHEETS
    ):
        raise ValidationError(f"The workbook has more than {MAX_SHEETS} sheets.")
    try:
        # openpyxl gives either a cell's value or its formula.
        values, formulas = (
            openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only).worksheets
            for data_only in (True, False)
        )
        if len(set(map(_path, values))) < len(values):
            raise ValueError("Two sheets are stored in one file.")
        sheets = [_sheet(*pair, members) for pair in zip(values, formulas, strict=True)]
    except ValidationError:
        raise
    except Exception:  # openpyxl passes on whatever its parsers raise
        raise ValidationError("The workbook is damaged. Save it again as .xlsx or .csv.") from None
    return [sheet for sheet in sheets if sheet.rows or sheet.fault]


def titled_sheets(data: bytes) -> dict[str, list[Row]]:
    sheets = read_workbook(data)
    for sheet in sheets:
        sheet.check()
    return {sheet.title: sheet.rows for sheet in sheets}


def workbook_sheets(data: bytes) -> list[list[Row]]:
    return list(titled_sheets(data).values())


def _path(sheet: Any) -> str:
    return str(sheet._worksheet_path)


def _sheet(values: Any, formulas: Any, members: dict[str, bytes]) -> Sheet:
    source, is_hidden = members[_path(values)], values.sheet_state != "visible"
    fault = _uncalculated(values, formulas) if re.search(rb"<(\w+:)?f[ >/]", source) else ""
    text_of = lru_cache(maxsize=None, typed=True)(_text)  # many cells can share one long text
    cells = {
        (cell.row, cell.column): text for cell in _cells(values) if (text := text_of(cell.value))
    }
    if any(row > MAX_ROWS or column > MAX_COLUMNS for row, column in cells):
        fault = (
            f"The sheet “{values.title}” has more than {MAX_ROWS:,} rows or {MAX_COLUMNS} columns."
        )
    cells |= _merged_copies(cells, source)
    by_row: dict[int, list[str]] = defaultdict(lambda: [""] * MAX_COLUMNS)
    for (row, column), text in cells.items():
        if column <= MAX_COLUMNS:
            by_row[row][column - 1] = text
    rows = sorted(by_row.items())
    hidden_row = re.search(rb"""<(\w+:)?row [^<>]{0,500}hidden=["'](1|true)""", source)
    return Sheet(values.title, rows, is_hidden, fault, bool(hidden_row))


def _cells(sheet: Any) -> Iterator[Any]:
    rows = sheet.iter_rows(max_row=MAX_ROWS + 1, max_col=MAX_COLUMNS + 1)
    return (cell for row in rows for cell in row if cell is not EMPTY_CELL)


def _uncalculated(values: Any, formulas: Any) -> str:
    for cell, written in zip(_cells(values), _cells(formulas), strict=True):
        # A formula that came to an empty text has the type "str".
        if written.data_type == "f" and cell.value is None and cell.data_type != "str":
            return (
                f"Sheet “{values.title}”, cell {cell.coordinate}: its formula has no stored value. "
                "Open the file in a spreadsheet, and save it again."
            )
    return ""


def _merged_copies(cells: Cells, source: bytes) -> Cells:
    """A merged cell speaks for each of its rows. Only a price does so for each column too."""
    # Read-only openpyxl skips the merges, and its other mode makes a cell for each place in one.
    ranges = re.findall(rb"""mergeCell ref=["']([A-Z]+\d+:[A-Z]+\d+)""", source)
    copies: Cells = {}
    merged = lru_cache(maxsize=None)(Merged)
    for merge in (CellRange(each.decode()) for each in ranges):
        first = merge.min_row, merge.min_col
        if not (text := cells.get(first)):
            continue
        is_number = re.fullmatch(
            r"(?i)free|[-+−]?[\d.,]+ ?(pts?|points?)? ?(each|/.*|per .*)?", text[:200]
        )
        rows = range(merge.min_row, min(merge.max_row, MAX_ROWS) + 1)
        columns = range(
            merge.min_col, min(merge.max_col if is_number else first[1], MAX_COLUMNS) + 1
        )
        if len(copies) + len(rows) * len(columns) > MAX_MERGED:
            raise ValidationError(f"A sheet has more than {MAX_MERGED:,} merged cells.")
        copy = merged(text)
        for place in itertools.product(rows, columns):
            if place in copies:
                raise ValueError("The merged cells overlap.")
            copies[place] = text if place == first else copy
    return copies


def _text(value: object) -> str:
    if isinstance(value, float):
        # Fifteen digits are what the spreadsheet shows. Four places mark it as no thousands.
        return f"{Decimal(f'{value:.15g}'):.4f}"
    return "" if value is None else tidy(str(value))
