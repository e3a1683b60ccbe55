"""Find a sheet's header in what was pasted, and which cell stands in which column."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from openpyxl.utils import get_column_letter

from config.lib.downloads import unguard
from rules.engine.wording import either
from rules.imports.book import plain
from rules.imports.cells.columns import Column
from rules.imports.datasheets import Datasheets
from rules.imports.sheets import KEY, NAME, Line, Sheet
from rules.uploads import Row

_NOTE = re.compile(r"^[(*]|( \S+){3}[.!]$")


@dataclass
class Reading:
    """A sheet may hold several tables, each under its own heading and header."""

    sheet: Sheet
    lines: list[Line] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    _columns: dict[int, Column] = field(default_factory=dict)
    _header: Sequence[str] = ()
    _title: str = ""
    _lone_rows: list[Row] = field(default_factory=list)

    def refuse(self, number: int, message: str) -> None:
        """The message starts with its column."""
        self.refusals.append(f"{self.sheet.title}, row {number}, {message}")

    def read(self, rows: Sequence[Row]) -> None:
        # A kind of datasheet may have any headings, so only a Name tells its header from a title.
        named = (n for n, cells in rows[:10] if plain(NAME.title) in map(plain, cells))
        start = next(named, 0) if isinstance(self.sheet, Datasheets) else 0
        for number, raw in rows:
            cells = [_as_typed(cell) for cell in raw]
            filled = [cell for cell in cells if cell]
            if not "".join(filled).strip("-:= "):
                continue  # a ruled line
            if len(filled) == 1 and self._runs_on(number, filled[0]):
                continue
            if number < start or (len(filled) == 1 and not self._is_a_further_line(cells)):
                self._lone_rows.append((number, filled))
            elif self._is_header(cells):
                self._take_header(number, cells)
            elif self._columns:
                self._take_line(number, cells)
            else:
                self._lone_rows.append((number, filled))
        self._skip_lone_rows()
        if not self._columns and not self.refusals:
            titles = ", ".join(column.title for column in (NAME, *self.sheet.columns[:4]))
            self.refusals.append(
                f"{self.sheet.title}: no header was found. One row must name the columns "
                f"({titles}…), with tabs, commas, semicolons or | between them."
            )

    def _runs_on(self, number: int, text: str) -> bool:
        above = self.lines[-1] if self.lines and self.lines[-1].number == number - 1 else None
        return above is not None and text[0] in "+0123456789" and self.sheet.runs_on(above, text)

    def _is_a_further_line(self, cells: Sequence[str]) -> bool:
        return isinstance(self.sheet, Datasheets) and bool(self.lines) and not cells[0]

    def _is_header(self, cells: Sequence[str]) -> bool:
        if isinstance(self.sheet, Datasheets):
            return not self._header or list(map(plain, cells)) == list(map(plain, self._header))
        filled = [cell for cell in cells if cell]
        known = sum(self.sheet.column_for(cell) is not None for cell in filled[1:])
        has_numbers = any(re.search(r"\d", cell) for cell in filled)
        return not has_numbers and 2 * known >= len(filled) - 1 if self._columns else known > 0

    def _take_header(self, number: int, cells: Sequence[str]) -> None:
        self._header, self._columns = cells, {}
        first = next(n for n, cell in enumerate(cells) if cell)
        has_name = any(plain(cell) == plain(NAME.title) for cell in cells)
        for n, cell in enumerate(cells):
            try:
                # Books head the first column with whatever the table is about.
                is_first = n == first and not has_name and not self._is_known(cell)
                column = NAME if is_first else cell and self.sheet.column_for(cell)
            except ValueError as error:
                self.refuse(number, f"column {get_column_letter(n + 1)}: {error}")
                continue
            if column:
                self._columns[n] = column
            elif cell:
                self.skipped.append(f"{self.sheet.title}: the column “{cell[:60]}”")
        self._check_header(number)
        self._take_title()

    def _take_title(self) -> None:
        titles = [row for row in self._lone_rows if not _NOTE.search(row[1][0])]
        if titles and len(titles[-1][1]) == 1 and self.sheet.takes_titles(self._columns.values()):
            self._title = titles[-1][1][0]
            self._lone_rows.remove(titles[-1])
        self._skip_lone_rows()

    def _is_known(self, heading: str) -> bool:
        return any(plain(heading) == plain(c.title) for c in (KEY, *self.sheet.columns))

    def _check_header(self, number: int) -> None:
        for column in dict.fromkeys(self._columns.values()):
            letters = [get_column_letter(n + 1) for n, c in self._columns.items() if c is column]
            if len(letters) > 1:
                self.refuse(number, f"columns {either(letters, 'and')}: both are {column.title}.")
        if NAME not in self._columns.values():
            self.refuse(number, "Name: the header has no such column.")

    def _take_line(self, number: int, cells: Sequence[str]) -> None:
        if self._title:  # several headings may stand under one header
            self._take_title()
        padded = [*cells, *[""] * len(self._header)]
        line = Line(number, {c: padded[n] for n, c in self._columns.items()}, self._title)
        unheaded = [
            n for n, cell in enumerate(cells) if cell and not "".join(self._header[n : n + 1])
        ]
        if unheaded:
            letter = get_column_letter(unheaded[0] + 1)
            self.refuse(number, f"column {letter}: “{cells[unheaded[0]][:40]}” has no heading.")
        elif self._continues(line):
            self.lines[-1].further.append(line)
        elif plain(line.name) in ("total", "subtotal") and not line.key:
            self.skipped.append(f"{self.sheet.title}, row {number}: “{line.name}”")
        elif not line.name:
            self.refuse(number, "Name: it is empty.")
        else:
            self.lines.append(line)

    def _continues(self, line: Line) -> bool:
        if not isinstance(self.sheet, Datasheets) or not self.lines:
            return False
        last = self.lines[-1]
        return line.name in ("", last.name) and line.key in ("", last.key)

    def _skip_lone_rows(self) -> None:
        self.skipped += [
            f"{self.sheet.title}, row {number}: “{' '.join(cells)[:80]}”"
            for number, cells in self._lone_rows
        ]
        self._lone_rows = []


def _as_typed(cell: str) -> str:
    """A workbook's numbers are read with four places."""
    return re.sub(r"^(-?\d+)\.0000$", r"\1", unguard(cell))
