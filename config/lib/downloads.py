"""The one writer of files that people download. A spreadsheet never runs their text."""

import codecs
import csv
import hashlib
import io
import itertools
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

import openpyxl
from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from config.lib.direction import without_controls

Cell = str | int | Fraction | None

MAX_WORKBOOK_ROWS = 5000
"""A workbook is made whole in memory, and slowly. A longer table is streamed as CSV."""
CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "json": "application/json",
    "md": "text/markdown; charset=utf-8",
    "ros": "application/xml",
    "rosz": "application/zip",
    "txt": "text/plain; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "yaml": "application/yaml",
    "zip": "application/zip",
}
# In some countries Excel cuts cells at semicolons, so a formula could also start after one.
_FORMULA_START = re.compile(r"(?:^|(?<=[;\t\n]))(?='*[=+\-@])")
_GUARD = re.compile(r"(?:^|(?<=[;\t\n]))'(?='*[=+\-@])")


def file_name(name: str, extension: str) -> str:
    safe = re.sub(r'[\x00-\x1f\x7f-\x9f/\\:*?"<>|]', " ", without_controls(name))
    return f"{' '.join(safe.split()).strip('. ') or 'untitled'}.{extension}"


def _headers(name: str, extension: str) -> dict[str, str | None]:
    disposition = content_disposition_header(True, file_name(name, extension))
    return {"Content-Disposition": disposition, "Cache-Control": "private, no-store"}


def download(content: bytes | str, name: str, extension: str) -> HttpResponse:
    return HttpResponse(content, CONTENT_TYPES[extension], headers=_headers(name, extension))


def streamed_csv(batches: Iterable[Iterable[Sequence[Cell]]], name: str) -> StreamingHttpResponse:
    chunks = (csv_bytes(rows).removeprefix(codecs.BOM_UTF8) for rows in batches)
    content = itertools.chain([codecs.BOM_UTF8], chunks)
    return StreamingHttpResponse(content, CONTENT_TYPES["csv"], headers=_headers(name, "csv"))


def version_of(cells: object) -> str:
    """Make a digest that a spreadsheet will not take for a number."""
    return "v" + hashlib.sha256(repr(cells).encode()).hexdigest()[:10]


def unguard(text: str) -> str:
    """Take off the apostrophe that ``csv_bytes`` puts before text that looks like a formula."""
    return _GUARD.sub("", text)


def _decimal(number: int | Fraction) -> Decimal:
    return Decimal(number.numerator) / number.denominator


def _csv_cell(cell: Cell) -> str:
    if cell is None or isinstance(cell, str):
        return _FORMULA_START.sub("'", cell or "")
    # With exactly three places, 1.125 could be read back as thousands.
    return re.sub(r"(\.\d{3})$", r"\g<1>0", f"{_decimal(cell):f}")


def csv_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to know that it is UTF-8


def xlsx_bytes(rows: Sequence[Sequence[Cell]]) -> bytes:
    return workbook_bytes([("Sheet", rows)])


def workbook_bytes(sheets: Iterable[tuple[str, Sequence[Sequence[Cell]]]]) -> bytes:
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.worksheets[0])
    for title, rows in sheets:
        _fill_sheet(workbook.create_sheet(sheet_title(title)), rows)
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


def sheet_title(name: str) -> str:
    """Turn a name into one that Excel allows for a sheet."""
    return re.sub(r"[\x00-\x1f\\/?*:\[\]']", " ", name).strip()[:31] or "Sheet"


def _fill_sheet(sheet: Worksheet, rows: Sequence[Sequence[Cell]]) -> None:
    sheet.freeze_panes = "B2"
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if value is None or value == "":
                continue
            cell = sheet.cell(number, column)
            if isinstance(value, str):
                text = ILLEGAL_CHARACTERS_RE.sub(" ", value)
                cell.value = _GUARD.sub("''", text)
                cell.data_type = "s"
                cell.quotePrefix = bool(_FORMULA_START.match(text))
            else:
                cell.value = _decimal(value)
            if number == 1:
                cell.font = Font(bold=True)
    for column, cells in enumerate(itertools.zip_longest(*rows), 1):
        widest = max(len(str(cell or "")) for cell in cells)
        sheet.column_dimensions[get_column_letter(column)].width = min(widest + 3, 60)
