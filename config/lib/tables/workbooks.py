"""The sheets of an .xlsx workbook, as their author sees them.

Loading a workbook with openpyxl builds every style and every place of a merge, which a small
file can make very costly. So only its parts are used: the manifest, the strings and the rows.
"""

import io
import itertools
import math
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from django.core.exceptions import ValidationError
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, ROW_TAG, WorkSheetParser
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.functions import fromstring, iterparse

from config.lib import text
from config.lib.downloads import unguard
from config.lib.files import check_namespaces, unzip, xml_members
from config.lib.tables import number_formats
from config.lib.tables.grids import MAX_COLUMNS, MAX_ROWS, Grid, GridRow, tidy

MAX_SHEETS = 30
MAX_ELEMENTS = 160_000
"""A number takes two. A text takes seven the first time that it appears."""
MAX_CHARACTERS = 2_000_000
MAX_MERGED = 10_000
TOO_LARGE = (
    "The workbook is too large: it has more than about 25,000 cells and styles. "
    "Copy the cells that you need into a new one, or paste them."
)
IS_A_DATE = (
    "the spreadsheet has made this a date or a time. Format the cell as text, and type it again."
)
IS_UNCALCULATED = "its formula has no stored value. Open the file in a spreadsheet, and save it."

_CHEAP_ELEMENT = re.compile(rb"<(?:\w{1,9}:)?(?:c|v|t|f|row)[ >/]")
_COST_OF_OTHERS = 4
_PRICE = re.compile(r"(?i)free|[-+−]?[\d.,]+ ?(pts?|points?)? ?(each|/.*|per .*)?")
_UNWRITABLE = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff]")
_is_a_date = lru_cache(is_date_format)


def read_workbook(data: bytes) -> list[Grid]:
    """Read the sheets that hold anything."""
    members = xml_members(unzip(data))
    if "xl/workbook.xml" not in members:
        raise ValidationError("This is not an .xlsx workbook. Save it as .xlsx or .csv.")
    _check_budget(members.values())
    try:
        grids = _Workbook(data, members).grids()
    except ValidationError:
        raise
    except Exception:  # openpyxl passes on whatever its parsers raise
        raise ValidationError("The workbook is damaged. Save it again as .xlsx or .csv.") from None
    return [grid for grid in grids if grid.rows or grid.fault]


def _check_budget(members: Iterable[bytes]) -> None:
    """Weigh all of the XML, before any of it is parsed."""
    xml = b"".join(members).replace(b"\0", b"")
    elements = xml.count(b"<") - xml.count(b"</")
    if elements > MAX_ELEMENTS or xml.count(b"=") > 3 * MAX_ELEMENTS:
        raise ValidationError(TOO_LARGE)
    cheap = len(_CHEAP_ELEMENT.findall(xml))
    if cheap + _COST_OF_OTHERS * (elements - cheap) > MAX_ELEMENTS:
        raise ValidationError(TOO_LARGE)
    if b"<!DOCTYPE" in xml:  # its entities could grow without bound
        raise ValidationError("The workbook is damaged: it declares a document type.")
    check_namespaces(xml)


class _Workbook:
    def __init__(self, data: bytes, members: dict[str, bytes]) -> None:
        self.members = members
        self.reader: Any = ExcelReader(io.BytesIO(data), keep_links=False)
        self.reader.read_manifest()
        self.reader.read_strings()
        self.reader.read_workbook()
        self.formats = self._formats()
        self.characters = self.merged = 0
        self.text_of = cache(_text_of)  # many cells can share one long text
        self.number_of = cache(_number_of)

    def _formats(self) -> list[str]:
        """List each style's number format."""
        styles = fromstring(self.members.get("xl/styles.xml", b"<none/>"))
        formats = dict(BUILTIN_FORMATS)
        for each in styles.iterfind("{*}numFmts/{*}numFmt"):
            formats[int(each.attrib["numFmtId"])] = each.attrib["formatCode"][:100]
        numbers = (int(each.get("numFmtId", 0)) for each in styles.iterfind("{*}cellXfs/{*}xf"))
        return [formats.get(number, _unlisted_format(number)) for number in numbers]

    def grids(self) -> list[Grid]:
        sheets = list(self.reader.parser.find_sheets())
        if len(sheets) > MAX_SHEETS:
            raise ValidationError(f"The workbook has more than {MAX_SHEETS} sheets.")
        # Each is taken out, so that no two sheets can be one file and double the work.
        return [self._grid(sheet, self.members.pop(link.target)) for sheet, link in sheets]

    def _grid(self, sheet: Any, source: bytes) -> Grid:
        title = _text_of(sheet.name[:100]) or "Sheet"
        grid = Grid([], title, is_hidden=sheet.state != "visible")
        parser = WorkSheetParser(io.BytesIO(), self.reader.shared_strings, data_only=True)
        rows: dict[int, GridRow] = {}
        for _, element in iterparse(io.BytesIO(source)):
            if element.tag == ROW_TAG:
                self._read_row(grid, rows, element, parser)
                element.clear()
            elif element.tag.endswith("}mergeCell"):
                self._repeat_merged(rows, CellRange(element.get("ref")))
        grid.rows = [rows[number] for number in sorted(rows)]
        return grid

    def _read_row(self, grid: Grid, rows: dict[int, GridRow], row: Element, parser: Any) -> None:
        _, cells = parser.parse_row(row)
        for element, cell in zip(row, cells, strict=True):
            shown, exact, fault = self._read_cell(element, cell)
            if not shown:
                continue
            if cell["row"] > MAX_ROWS or cell["column"] > MAX_COLUMNS:
                limits = f"{MAX_ROWS:,} rows or {MAX_COLUMNS} columns"
                grid.fault = f"The sheet “{grid.title}” has more than {limits}."
                continue
            grid.has_hidden_rows |= row.get("hidden") in ("1", "true")
            self._put(rows, cell["row"], cell["column"] - 1, shown, exact, fault)

    def _read_cell(self, element: Element, cell: dict[str, Any]) -> tuple[str, str, str]:
        """Return its text, its exact number and its fault."""
        value = cell["value"]
        kind = cell["data_type"]
        if value is None:
            # A formula that came to an empty text has the type "str".
            is_uncalculated = kind != "str" and element.find(FORMULA_TAG) is not None
            return ("=", "", IS_UNCALCULATED) if is_uncalculated else ("", "", "")
        if kind == "n":
            style = cell["style_id"] or 0
            return self.number_of(value, self.formats[style] if style else "General")
        if kind == "d":
            return str(value), "", IS_A_DATE
        if kind == "e":
            return value[:20], "", f"its formula gives the error {value[:20]}."
        return self.text_of(str(value)), "", ""

    def _put(
        self, rows: dict[int, GridRow], number: int, place: int, shown: str, exact: str, fault: str
    ) -> None:
        self.characters += len(shown)
        if self.characters > MAX_CHARACTERS:
            raise ValidationError(f"The workbook has more than {MAX_CHARACTERS:,} characters.")
        row = rows.get(number) or rows.setdefault(number, GridRow(number, []))
        row.cells += [""] * (place + 1 - len(row.cells))
        row.cells[place] = shown
        if exact:
            row.exact[place] = exact
        if fault:
            row.faults[place] = fault

    def _repeat_merged(self, rows: dict[int, GridRow], merge: CellRange) -> None:
        """Repeat a merged cell in each of its rows. Only a price stands for each column too."""
        source = rows.get(merge.min_row)
        first = merge.min_col - 1
        if source is None or not source.text_at(first):
            return
        cell = source.cells[first], source.exact.get(first, ""), source.faults.get(first, "")
        end = min(merge.max_col, MAX_COLUMNS) if _PRICE.fullmatch(cell[0][:200]) else first + 1
        numbers = range(merge.min_row, min(merge.max_row, MAX_ROWS) + 1)
        self.merged += len(numbers) * (end - first)
        if self.merged > MAX_MERGED:
            raise ValidationError(f"The workbook has more than {MAX_MERGED:,} merged cells.")
        _, *others = itertools.product(numbers, range(first, end))
        for number, place in others:
            self._put(rows, number, place, *cell)
            rows[number].merged.add(place)


def _unlisted_format(number: int) -> str:
    """Stand in for the formats that differ by country. In East Asia, these are dates."""
    return "m/d" if 27 <= number <= 36 or 50 <= number <= 58 else "General"


def _text_of(stored: str) -> str:
    return tidy(unguard(text.normalized(_UNWRITABLE.sub(" ", unescape(stored)))))


def _number_of(value: float, number_format: str) -> tuple[str, str, str]:
    if not math.isfinite(value):
        raise ValueError("No spreadsheet stores such a number.")
    if _is_a_date(number_format):
        return "(a date)", "", IS_A_DATE
    shown = tidy(number_formats.shown(value, number_format))
    changes_meaning = re.search(r"%|/ ?[^\W\d]|\bper\b", shown)
    return shown, "" if changes_meaning else number_formats.exact(value), ""
