"""Find a price list in a file: its header, and which cell stands in which column."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from openpyxl.utils import get_column_letter

from config.lib.downloads import unguard
from config.lib.files import is_archive
from config.lib.text import decode, guess_encoding
from rules import uploads
from rules.engine.compiler.sizes import MAX_IN_ONE_LIST
from rules.engine.wording import either
from rules.spreadsheets.headers import NUMBER, Headers, values_at
from rules.spreadsheets.layout import VERSION, Column, PriceList

ROWS_BEFORE_HEADER = 50
PRICE_EACH = "Price per figure"
_SAYS_EACH = re.compile(r"(?i)(?:/ ?|per )(?:fig|model|man\b|mini|head)")

Chosen = Mapping[int, str]
"""By position, the title of the column that the organizer says it is. Empty leaves it out."""


@dataclass
class Line:
    number: int
    cells: dict[Column, str]
    fault: str = ""
    version: str = ""


@dataclass
class Heading:
    """A column of the file, for the preview."""

    place: int
    text: str
    samples: list[str]
    read_as: str

    @property
    def letter(self) -> str:
        return get_column_letter(self.place + 1)


@dataclass
class Reading:
    lines: list[Line] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    headings: list[Heading] = field(default_factory=list)
    """Of the first header."""


def titles_to_choose(price_list: PriceList) -> list[str]:
    titles = [column.title for column in (*price_list.columns, VERSION)]
    titles.insert(titles.index("Price") + 1, PRICE_EACH)
    return titles


def rows_in(
    data: bytes, price_list: PriceList, encoding: str = "", languages: Sequence[str] = ()
) -> list[uploads.Row]:
    """Of the ways to read the file, the one with the header that is best understood."""
    sheets = []
    if is_archive(data):
        sheets = [sheet for sheet in uploads.read_workbook(data) if not sheet.is_hidden]
        readings = [sheet.rows for sheet in sheets]
    else:
        text = decode(data, encoding or guess_encoding(data, languages))
        readings = uploads.delimited_readings(text)
    headers = Headers(price_list)
    scores = [
        max((len(headers.of(cells)) for _, cells in rows[:ROWS_BEFORE_HEADER]), default=0)
        for rows in readings
    ]
    if is_archive(data) and sum(map(bool, scores)) > 1:
        raise ValidationError("More than one sheet holds a price table. Keep one, or paste it.")
    if sheets:
        sheets[scores.index(max(scores))].check()
    rows = readings[scores.index(max(scores))] if readings else []
    if _first_header(rows, headers) is None:
        raise ValidationError(_no_header(price_list))
    if len(rows) > MAX_IN_ONE_LIST + ROWS_BEFORE_HEADER:
        raise ValidationError(f"A table can have at most {MAX_IN_ONE_LIST} rows.")
    return rows


def _first_header(rows: Sequence[uploads.Row], headers: Headers) -> int | None:
    """Its place. If no heading is known, it is the last full row before the first number."""
    top = [cells for _, cells in rows[:ROWS_BEFORE_HEADER]]
    known = (place for place, cells in enumerate(top) if headers.of(cells))
    wide = [place for place, cells in enumerate(top) if sum(map(bool, cells)) > 1]
    wordy = list(itertools.takewhile(lambda n: not any(map(NUMBER.fullmatch, top[n])), wide[:-1]))
    widest = max(reversed(wordy), key=lambda n: sum(map(bool, top[n])), default=None)
    return next(known, widest)


def _no_header(price_list: PriceList) -> str:
    prices = [row.name for row in price_list.column_rows]
    message = "No header was found. One row must name the columns: "
    message += f"{either(['Name', *(prices or ['Price'])], 'and')}."
    if price_list.section == "options" and not prices:
        message += " For a grid with several prices, first set the table's “Prices depend on”."
    return message


def read_lines(
    rows: Sequence[uploads.Row], price_list: PriceList, chosen: Chosen | None = None
) -> Reading:
    """A file may hold several tables, each under its own header, with titles between."""
    headers, reading = Headers(price_list), Reading()
    start = _first_header(rows, headers) or 0
    first_header = rows[start][1] if rows else []
    header = _Header({}, (), set())
    for place, (number, cells) in enumerate(rows):
        filled = [cell for cell in cells if cell]
        if not "".join(filled).strip("-:= "):
            continue  # a ruled line
        below = rows[place + 1 :]
        found = headers.of(cells, below) if place >= start else {}
        if cells == first_header or (found and _repeats(found, header.columns, cells)):
            header = _header(cells, found, chosen if cells == first_header else None, price_list)
            reading.headings = reading.headings or header.headings(below)
            reading.refusals += header.faults(number, price_list)
            reading.skipped += header.unread()
        elif place < start or len(cells) == 1:
            reading.skipped.append(f"Row {number}: “{' '.join(filled)[:60]}”")
        elif not reading.refusals:
            reading.lines.append(header.line(number, cells))
    reading.skipped = list(dict.fromkeys(reading.skipped))
    return reading


@dataclass
class _Header:
    columns: dict[int, Column]
    cells: Sequence[str]
    per_figure: set[int]

    def headings(self, below: Sequence[uploads.Row]) -> list[Heading]:
        headings = []
        for place, text in enumerate(self.cells):
            column, samples = self.columns.get(place), values_at(place, below)[:3]
            title = column.title if column else ""
            if title == "Price" and place in self.per_figure:
                title = PRICE_EACH
            if text or samples:
                headings.append(Heading(place, text, samples, title))
        return headings

    def faults(self, number: int, price_list: PriceList) -> Iterator[str]:
        for column in dict.fromkeys(self.columns.values()):
            letters = [get_column_letter(n + 1) for n, c in self.columns.items() if c == column]
            if len(letters) > 1:
                yield f"Row {number}: columns {either(letters, 'and')} both read as {column.title}."
        if not self.columns:
            yield f"{_no_header(price_list)} Or say below what each column is."
        elif not any(column.field in ("name", "key") for column in self.columns.values()):
            yield f"Row {number} is a header, but has no column for the name."

    def unread(self) -> Iterator[str]:
        for n, cell in enumerate(self.cells):
            if cell and n not in self.columns:
                yield f"The column “{cell[:60]}”"
            elif cell and n not in self.per_figure and self.columns[n].kind == "price":
                for rate in re.findall(r"(?i)(?:/|\bper )[^()]+", cell):
                    yield f"“{rate[:40]}” in the heading “{cell[:60]}”: its prices are flat"

    def line(self, number: int, cells: Sequence[str]) -> Line:
        padded = [*map(unguard, cells), *[""] * len(self.cells)]
        for n in self.per_figure:
            if re.search(r"\d|free", padded[n], re.IGNORECASE) and not _SAYS_EACH.search(padded[n]):
                padded[n] += "/figure"
        line = Line(number, {column: padded[n] for n, column in self.columns.items()})
        line.version = line.cells.pop(VERSION, "")
        if any(cells[len(self.cells) :]):
            line.fault = "It has more cells than the header. Put a number with a comma in quotes."
        return line


def _header(
    cells: Sequence[str], found: dict[int, Column], chosen: Chosen | None, price_list: PriceList
) -> _Header:
    says_each = {n for n, cell in enumerate(cells) if _SAYS_EACH.search(cell)}
    if chosen:
        chosen = {n: title for n, title in chosen.items() if n < len(cells)}
        by_title = {column.title: column for column in (*price_list.columns, VERSION)}
        by_title[PRICE_EACH] = by_title["Price"]
        found = {n: by_title[title] for n, title in chosen.items() if title in by_title}
        says_each -= {n for n, title in chosen.items() if title == "Price"}
        says_each |= {n for n, title in chosen.items() if title == PRICE_EACH}
    prices = {n for n, column in found.items() if column.kind in ("price", "cell")}
    return _Header(found, cells, prices & says_each)


def _repeats(found: dict[int, Column], columns: dict[int, Column], cells: Sequence[str]) -> bool:
    """Whether a row that could be a header is a new one, and no row with odd words in it."""
    prices = [n for n, column in found.items() if column.kind in ("price", "cell")]
    numbered = all(NUMBER.fullmatch(cells[n]) for n in prices)
    same = set(found.values()) == set(columns.values())
    return (same and not prices) or (
        bool(prices) and not numbered and 2 * len(found) > sum(map(bool, cells))
    )
