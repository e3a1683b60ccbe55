"""Tables as text: CSV with any usual delimiter, and Markdown."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from django.core.exceptions import ValidationError
from openpyxl.utils import get_column_letter

from config.lib.downloads import unguard
from config.lib.tables.grids import MAX_COLUMNS, MAX_ROWS, Grid, GridRow, tidy

DELIMITERS = "\t;|,"


def splits_of(text: str) -> list[Grid]:
    """Split by tab, by semicolon, by bar and by comma, as far as the text has them."""
    lines = list(io.StringIO(re.sub(r"(?m)^```\w*", "", text), newline=""))
    likeliest = max(DELIMITERS, key=lambda mark: sum(mark in line for line in lines[:MAX_ROWS]))
    grids = []
    for delimiter in [mark for mark in DELIMITERS if mark in text] or [likeliest]:
        try:
            grids.append(Grid(list(_rows(lines, delimiter))))
        except ValidationError:
            if delimiter == likeliest:
                raise
    return grids


def _rows(lines: Sequence[str], delimiter: str) -> Iterator[GridRow]:
    is_markdown = delimiter == "|" and any(line.lstrip(" ").startswith("|") for line in lines)
    records = map(_markdown_cells, lines) if is_markdown else _records(lines, delimiter)
    for number, record in enumerate(records, 1):
        if not "".join(record).strip():
            continue
        if number > MAX_ROWS:
            raise ValidationError(f"The file has more than {MAX_ROWS:,} rows.")
        if "".join(record[MAX_COLUMNS:]).strip():
            raise ValidationError(f"Row {number} has more than {MAX_COLUMNS} columns.")
        yield GridRow(number, [cell and tidy(unguard(cell)) for cell in record[:MAX_COLUMNS]])


def _markdown_cells(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
    return [re.sub(r"^\*\*(.*)\*\*$", r"\1", cell.strip()).replace("\\|", "|") for cell in cells]


def _records(lines: Sequence[str], delimiter: str) -> Iterator[list[str]]:
    # The line added at the end is swallowed by a quote that the last one leaves open.
    lines = [*lines, "\n"]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    start = 0
    try:
        for number, record in enumerate(reader, 1):
            own_lines = lines[start : reader.line_num]
            if len(own_lines) > 1 and not _closes(own_lines, delimiter):
                column = next(n for n, cell in enumerate(record, 1) if re.search(r"[\r\n]", cell))
                raise ValidationError(
                    f"Row {number}, column {get_column_letter(min(column, MAX_COLUMNS))}: "
                    "a quote is opened and never closed."
                )
            start = reader.line_num
            yield record
    except csv.Error:
        raise ValidationError(
            f"Line {start + 1}: a cell is far too long, or its quote is never closed."
        ) from None


def _closes(lines: Sequence[str], delimiter: str) -> bool:
    """Tell whether a record of several lines is well quoted. In one line a stray does no harm."""
    try:
        list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True
