"""A file's sheets as lines, each under the columns of the sheet that it is read as."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError

from config.lib.downloads import sheet_title
from config.lib.tables import Grid, ParsedTable, RowKind, TableRow, read_table
from config.lib.tables.reading import LEAVE_OUT
from rules.imports.destinations import Destination
from rules.imports.faction_draft import FactionDraft
from rules.imports.sheets import NAME, ColumnError, Sheet, TypedLine

MAX_ROWS = 1500
MAX_CHARACTERS = 400_000
NEW_KIND = "A new kind of datasheet"

Answers = Mapping[str, str]
"""What the organizer chose in a preview, by the name of its field."""


def field_name(kind: str, *about: object) -> str:
    """Name a question by what it asks, so that its answer is never taken for another's."""
    return f"{kind}-{hashlib.sha256(repr(about).encode()).hexdigest()[:10]}"


@dataclass
class SheetChoice:
    grid: Grid
    name: str
    automatic: str
    chosen: str
    titles: list[str]

    @property
    def title(self) -> str:
        """Return the title of the sheet that it is read as. It is empty if it is left out."""
        if self.chosen == NEW_KIND and NEW_KIND in self.titles:
            return sheet_title(self.grid.title)
        if self.chosen in self.titles:
            return self.chosen
        return "" if self.chosen == LEAVE_OUT else self.automatic


def sheet_choices(
    destination: Destination, draft: FactionDraft, grids: Sequence[Grid], answers: Answers
) -> list[SheetChoice]:
    titles = destination.titles(draft) + ([] if destination.title else [NEW_KIND])
    choices = []
    for grid, automatic in zip(grids, destination.titles_for(draft, grids), strict=True):
        name = field_name("sheet", grid.title)
        choices.append(SheetChoice(grid, name, automatic, answers.get(name, ""), titles))
    rows = [row for choice in choices if choice.title for row in choice.grid.rows]
    if len(rows) > MAX_ROWS:
        raise ValidationError(f"At most {MAX_ROWS:,} rows can be imported at once.")
    if sum(len(cell) for row in rows for cell in row.cells) > MAX_CHARACTERS:
        raise ValidationError(f"At most {MAX_CHARACTERS:,} characters can be imported at once.")
    return choices


@dataclass(eq=False)
class SheetPage:
    sheet: Sheet
    table: ParsedTable
    lines: list[TypedLine] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, grid: Grid, sheet: Sheet, answers: Answers) -> "SheetPage":
        page = cls(sheet, read_table(grid, sheet, answers))
        headers = {0, *(row.header.number for row in page.table.rows)}
        if not any(error.row in headers for error in page.table.errors):
            page._take_rows()
        page._check_length()
        page.left_out += [f"{page.title}: the column “{each}”" for each in page.table.unread]
        sheet.prepare(page.lines)
        page._check_length()  # a choice has become a line for each way
        return page

    @property
    def title(self) -> str:
        return self.table.title

    def _check_length(self) -> None:
        sheet = self.sheet
        if len(self.lines) > sheet.most_rows:
            raise ValidationError(f"{sheet.title} can have at most {sheet.most_rows:,} rows.")

    def _take_rows(self) -> None:
        unused: dict[int, TableRow] = {}
        faulty = {error.row for error in self.table.errors}
        for row in self.table.rows:
            if row.number in faulty:
                continue
            if self._continues(row):
                self.lines[-1].further.append(row)
            elif row.kind is not RowKind.DATA:
                unused[row.number] = row
            else:
                line = TypedLine(row.number, dict(row.cells), row.header)
                column = self.sheet.title_column
                if row.title and column and column not in row.cells:
                    line.title = row.title.text
                    unused.pop(row.title.number, None)
                self.lines.append(line)
        for row in unused.values():
            self.leave_out(row.number, f"“{row.text[:80]}”")

    def _continues(self, row: TableRow) -> bool:
        is_under_a_line = self.lines and self.lines[-1].header is row.header
        if not is_under_a_line or row.kind is RowKind.TOTAL:
            return False
        return self.sheet.continues(self.lines[-1], row)

    def leave_out(self, number: int, what: str) -> None:
        self.left_out.append(f"{self.title}, row {number}: {what}")

    def refuse(self, line: TypedLine, error: ValueError, column: str = NAME.title) -> None:
        title = error.column.title if isinstance(error, ColumnError) else column
        self.table.refuse(line.number, title, str(error))
