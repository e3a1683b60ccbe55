"""Read a file into rows whose cells stand under a caller's columns."""

import hashlib
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from django.core.exceptions import ValidationError
from openpyxl.utils import get_column_letter

from config.lib.files import is_archive
from config.lib.tables import headers
from config.lib.tables.delimited import splits_of
from config.lib.tables.grids import Grid, GridRow
from config.lib.tables.headers import Header, Layout, TableColumn, values_at
from config.lib.tables.words import is_amount, is_total
from config.lib.tables.workbooks import read_workbook
from config.lib.text import decode, guess_encoding

MAX_HEADERS = 100
ROWS_SHOWN_FROM = 300
"""A column that is empty this far down is not worth asking about."""
LEAVE_OUT = "-"
_NOTE = re.compile(r"^[(*+]|( \S+){3}[.!]$")

Chosen = Mapping[str, str]
"""The title of the column that the user picked, by the name of its ``ColumnChoice``."""


@dataclass(frozen=True, order=True)
class CellError:
    sheet: str
    row: int
    column: str = field(compare=False)
    message: str = field(compare=False)

    def __str__(self) -> str:
        row = f"row {self.row}" if self.row else ""
        place = ", ".join(filter(None, [self.sheet, row, self.column]))
        return f"{place[:1].upper()}{place[1:]}: {self.message}"


class RowKind(Enum):
    DATA = auto()
    ABOVE = auto()
    """It stands before the first header."""
    ALONE = auto()
    """Its one cell may be a title, a note, or a name with nothing beside it."""
    TOTAL = auto()


@dataclass
class TableRow:
    source: GridRow
    kind: RowKind
    header: Header
    cells: dict[TableColumn, str] = field(default_factory=dict)
    title: "TableRow | None" = None
    """The heading that its table stands under."""

    @property
    def number(self) -> int:
        return self.source.number

    @property
    def text(self) -> str:
        return " ".join(self.source.filled)

    def is_merged(self, column: TableColumn) -> bool:
        return self.header.place_of(column) in self.source.merged


@dataclass
class ColumnChoice:
    """A column of the file, as templates/table_columns.html offers it."""

    name: str
    """The form's field. Its name stays the same when rows are mended, or the encoding changes."""
    letter: str
    heading: str
    samples: list[str]
    automatic: str
    chosen: str
    titles: list[str]


@dataclass
class ParsedTable:
    title: str
    rows: list[TableRow] = field(default_factory=list)
    errors: list[CellError] = field(default_factory=list)
    unread: dict[str, list[str]] = field(default_factory=dict)
    """The columns that are left out, by heading or letter, with their values."""
    choices: dict[str, ColumnChoice] = field(default_factory=dict)

    def refuse(self, row: int, column: str, message: str) -> None:
        self.errors.append(CellError(self.title, row, column, message))


def split_text(text: str, layout: Layout) -> Grid:
    """Split by the delimiter that gives the most known headings, or else the evenest rows."""

    def fitness(grid: Grid) -> tuple[int, int]:
        widths = Counter(len(row.cells) for row in grid.rows if len(row.cells) > 1)
        return _known_headings(grid, layout), max(widths.values(), default=0)

    return max(splits_of(text), key=fitness)


def grids_in(
    data: bytes, layout: Layout, encoding: str = "", languages: Sequence[str] = ()
) -> list[Grid]:
    """List a file's sheets, with the one in view that best fits the layout first."""
    if not is_archive(data):
        return [split_text(decode(data, encoding or guess_encoding(data, languages)), layout)]
    grids = read_workbook(data)
    return sorted(grids, key=lambda grid: (grid.is_hidden, -_known_headings(grid, layout)))


def _known_headings(grid: Grid, layout: Layout) -> int:
    found = headers.find_header(grid.rows, layout)
    return found[1] if found else 0


def read_table(grid: Grid, layout: Layout, chosen: Chosen) -> ParsedTable:
    """Read a grid, which may hold several tables, each under its own title and header."""
    if grid.fault:
        raise ValidationError(grid.fault)
    return _TableReader(grid, layout, chosen).read()


class _TableReader:
    def __init__(self, grid: Grid, layout: Layout, chosen: Chosen) -> None:
        self.layout = layout
        self.chosen = chosen
        self.is_text = not grid.title
        self.table = ParsedTable(grid.title or layout.title)
        # Ruled lines say nothing.
        self.rows = [row for row in grid.rows if "".join(row.cells).strip("-:= ")]
        self.header = Header(0, [])
        self.headers: dict[tuple[str, ...], Header] = {}
        """By their cells, so that one that is repeated is read once."""
        self.title: TableRow | None = None

    def read(self) -> ParsedTable:
        found = headers.find_header(self.rows, self.layout)
        start = found[0] if found else headers.guess_header(self.rows, self.layout)
        if start is None:
            self._refuse_without_header()
            return self.table
        self.table.rows = [TableRow(row, RowKind.ABOVE, self.header) for row in self.rows[:start]]
        for place, row in enumerate(self.rows[start:], start):
            if row.number <= self.header.number:
                continue  # the second line of a header
            if place == start or self._is_further_header(row):
                self._take_header(place)
            else:
                self._take_row(row)
        return self.table

    def _refuse_without_header(self) -> None:
        titles = ", ".join(column.title for column in self.layout.table_columns[:5])
        message = (
            f"No header was found. One row must name the columns ({titles}…), "
            "with tabs, commas, semicolons or | between them."
        )
        self.table.refuse(0, "", message)

    def _is_further_header(self, row: GridRow) -> bool:
        is_repeated = tuple(row.cells) in self.headers
        return is_repeated or headers.is_further_header(row, self.header, self.layout)

    def _take_header(self, place: int) -> None:
        row = self.rows[place]
        below = self.rows[place + 1 :]
        number, cells = self._joined(row, below)
        if tuple(row.cells) not in self.headers:
            if len(self.headers) >= MAX_HEADERS:
                raise ValidationError(f"A sheet can have at most {MAX_HEADERS} different headers.")
            below = [each for each in below if each.number > number]
            header = headers.read_header(number, cells, below, self.layout)
            self._apply_choices(header, below)
            self._check(header)
            self.headers[tuple(row.cells)] = header
        known = self.headers[tuple(row.cells)]
        self.header = Header(number, known.cells, known.columns)
        self._take_title()

    def _joined(self, row: GridRow, below: Sequence[GridRow]) -> tuple[int, list[str]]:
        """Join a heading such as Cost, which spans several columns, with the heading of each."""
        cells = list(row.cells)
        above = self.table.rows[-1].source.filled if self.table.rows else []
        if len(above) == 1 and self._is_about_numbers(above[0]):
            # Copied from a page, it does not stand over its columns. They are those of numbers.
            self.table.rows.pop()
            for place, cell in enumerate(cells):
                values = values_at(place, below[: headers.ROWS_SAMPLED])
                if any(map(is_amount, values)) and not self.layout.column_for(cell):
                    cells[place] = f"{above[0]}: {cell}"
            return row.number, cells
        parts = self._parts_in(below[0], row) if below else {}
        cells += [""] * (max(parts, default=0) + 1 - len(cells))
        for place, part in parts.items():
            cells[place] = f"{row.cells[min(parts)]}: {part}"
        return below[0].number if parts else row.number, cells

    def _parts_in(self, second: GridRow, first: GridRow) -> dict[int, str]:
        """Find the headings that the second line of a header has under one spanning heading."""
        parts = {n: cell for n, cell in enumerate(second.cells) if cell and n not in second.merged}
        spanning, *others = [first.text_at(place) for place in parts] or [""]
        is_span = others and not any(others) and self._is_about_numbers(spanning)
        return parts if is_span and not any(map(is_amount, parts.values())) else {}

    def _is_about_numbers(self, heading: str) -> bool:
        column = self.layout.column_for(heading) if heading else None
        return column is not None and column.is_number

    def _apply_choices(self, header: Header, below: Sequence[GridRow]) -> None:
        letters = "".join([self.layout.title, *header.cells]).encode("ascii", "ignore")
        digest = hashlib.sha256(re.sub(rb"[^A-Za-z]", b"", letters)).hexdigest()[:8]
        by_title = {each.title: each for each in self.layout.table_columns}
        picked = {}
        for place, heading in enumerate(header.cells):
            name = f"column-{digest}-{place}"
            values = dict.fromkeys(values_at(place, below[:ROWS_SHOWN_FROM]))
            samples = [value[:40] for value in list(values)[:3]]
            title = self.chosen.get(name, "")
            if title in by_title or title == LEAVE_OUT:
                picked[place] = title
            if samples or title:
                automatic = ""
                if place in header.columns:
                    automatic = header.columns[place].title
                elif heading and self.layout.takes_any_heading:
                    automatic = "A new column"
                letter = get_column_letter(place + 1)
                self.table.choices[name] = ColumnChoice(
                    name, letter, heading[:60], samples, automatic, title, list(by_title)
                )
        # What the user picked for one place is no longer guessed for another.
        header.columns = {
            place: column
            for place, column in header.columns.items()
            if place not in picked and column.title not in picked.values()
        }
        header.columns |= {n: by_title[title] for n, title in picked.items() if title in by_title}
        if self.layout.takes_any_heading:
            self._add_columns(header, [n for n in range(len(header.cells)) if n not in picked])

    def _add_columns(self, header: Header, places: Sequence[int]) -> None:
        for place in places:
            if header.cells[place] and place not in header.columns:
                try:
                    header.columns[place] = self.layout.add_column(header.cells[place])
                except ValueError as error:
                    self.table.refuse(header.number, _column_name(place), str(error))

    def _check(self, header: Header) -> None:
        for column in dict.fromkeys(header.columns.values()):
            places = sorted(place for place, each in header.columns.items() if each is column)
            if len(places) > 1:
                letters = " and ".join(get_column_letter(place + 1) for place in places)
                message = f"Both read as {column.title}. Leave one out."
                self.table.refuse(header.number, f"columns {letters}", message)
        if not {self.layout.name_column, self.layout.key_column} & set(header.columns.values()):
            name = self.layout.name_column.title
            self.table.refuse(header.number, name, "The header has no such column.")

    def _take_title(self) -> None:
        """Take the last row of one cell above this place, unless it reads as a note."""
        for row in reversed(self.table.rows[-headers.ROWS_BEFORE_HEADER :]):
            if row is self.title or row.kind in (RowKind.DATA, RowKind.TOTAL):
                return
            if len(row.source.filled) == 1 and not _NOTE.search(row.text[:1000]):
                self.title = row
                return

    def _take_row(self, source: GridRow) -> None:
        header = self.header
        row = TableRow(source, RowKind.DATA, header)
        for place, column in header.columns.items():
            row.cells[column] = (source.number_at if column.is_number else source.text_at)(place)
        name = row.cells.get(self.layout.name_column, "")
        has_key = self.layout.key_column and row.cells.get(self.layout.key_column)
        if len(source.filled) == 1 and not has_key:
            row.kind = RowKind.ALONE
        elif is_total(name or source.filled[0]) and not has_key:
            row.kind = RowKind.TOTAL
        else:
            if self.title:  # once titles are in use, several may stand under one header
                self._take_title()
            row.title = self.title
        self.table.rows.append(row)
        if row.kind is not RowKind.TOTAL:
            self._check_cells(row)

    def _check_cells(self, row: TableRow) -> None:
        source = row.source
        header = row.header
        if self.is_text and any(source.cells[len(header.cells) :]):
            message = "It has more cells than the header. Put a cell with a comma in quotes."
            self.table.refuse(row.number, _column_name(len(header.cells)), message)
        for place, cell in enumerate(source.cells):
            column = header.columns.get(place)
            if column:
                fault = source.faults.get(place)
                if fault:
                    cell_name = f"{get_column_letter(place + 1)}{row.number}"
                    self.table.refuse(row.number, column.title, f"In {cell_name}, {fault}")
            elif cell and row.kind is RowKind.DATA:
                heading = header.cells[place][:60] if place < len(header.cells) else ""
                label = heading or get_column_letter(place + 1)
                self.table.unread.setdefault(label, []).append(cell)


def _column_name(place: int) -> str:
    return f"column {get_column_letter(place + 1)}"
