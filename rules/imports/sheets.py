"""A sheet of a draft: which rows it holds, and which of them a typed line is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from config.lib import downloads
from config.lib.downloads import Cell
from config.lib.tables import GridRow, Header, Layout, TableColumn, TableRow, words
from rules.drafts.documents import Document
from rules.engine import LONGER_LISTS, MAX_IN_ONE_LIST, parse_number
from rules.imports.cells.columns import Column
from rules.imports.faction_draft import FactionDraft, Fits, any_row
from rules.imports.names import CloseNames, folded

FURTHER_LINE = "\t"
"""Separates a datasheet's lines within the text of one of its columns."""


def _ignored(draft: FactionDraft, row: Document, text: str) -> None:
    """Read nothing, for a column that says which row is meant."""


NAME = Column("Name", lambda _, row: row["name"], _ignored, pattern=words.NAME)
KEY = Column("Key", lambda _, row: row["key"], _ignored, spellings=("id", "slug"))
VERSION = Column("Version", lambda *_: "", _ignored)


class ColumnError(ValueError):
    """A fault that shows only once all of a line's cells are read."""

    def __init__(self, column: TableColumn, message: str) -> None:
        super().__init__(message)
        self.column = column


@dataclass(eq=False)
class TypedLine:
    """A row as it was typed."""

    number: int
    cells: dict[TableColumn, str]
    header: Header
    title: str = ""
    """The heading that it stands under, if the sheet has a use for that."""
    further: list[TableRow] = field(default_factory=list)
    """The rows below that belong to it."""
    remark: str = ""
    """What followed the name in its cell."""
    error: ColumnError | None = None
    is_refused: bool = False
    changed: list[Column] = field(default_factory=list)
    """The columns in which its author has changed something."""

    @property
    def name(self) -> str:
        return " ".join(self.cells.get(NAME, "").split())

    @property
    def key(self) -> str:
        return self.cells.get(KEY, "").casefold()

    @property
    def version(self) -> str:
        return self.cells.get(VERSION, "")


class Sheet(Layout):
    section: str
    """The section of the draft that it holds."""
    columns: Sequence[Column]
    """Its columns, in the order in which they are read."""
    name_column = NAME
    key_column = KEY
    name_headings: tuple[str, ...] = ()
    noun = ""
    """A word that may follow a row's name, as in "Light armor"."""
    title_column: Column | None = None
    """A title above a table stands in for this column, if the table lacks it."""

    def __init__(self, draft: FactionDraft) -> None:
        self.draft = draft
        self.claimed: set[int] = set()
        """The ids of the rows that a line is about."""

    # Reading a table

    @property
    def table_columns(self) -> Sequence[TableColumn]:
        return [NAME, *self.columns, KEY, VERSION]

    def column_for(self, heading: str) -> TableColumn | None:
        is_name = words.plain(heading) in map(words.plain, self.name_headings)
        return super().column_for(heading) or (NAME if is_name else None)

    def adjust(self, header: Header, below: Sequence[GridRow]) -> None:
        """Leave out an ID that holds none of our keys, since a club numbers rows in its own way."""
        for place, heading in enumerate(header.cells):
            if words.plain(heading) == "id" and header.columns.get(place) is KEY:
                keys = (self.whole_key(row.text_at(place).casefold()) for row in below)
                if not any(map(self.row_with, keys)):
                    del header.columns[place]

    @property
    def most_rows(self) -> int:
        return LONGER_LISTS.get(self.section, MAX_IN_ONE_LIST)

    def continues(self, line: TypedLine, row: TableRow) -> bool:
        """Say whether a row belongs to the line above it."""
        return False

    def prepare(self, lines: list[TypedLine]) -> None:
        """Put what the lines say in other ways into their cells."""

    # Finding a line's row

    @property
    def id(self) -> str:
        return self.section

    def rows(self) -> list[Document]:
        """List those that are downloaded."""
        return list(filter(self.holds, self.draft.rows(self.section)))

    def holds(self, row: Document) -> bool:
        """Say whether a line of this sheet may be about the row."""
        return True

    def whole_key(self, typed: str) -> str:
        return typed

    def typed_key(self, row: Document) -> str:
        return self.draft.key_of(self.section, row)

    def row_with(self, key: str) -> Document | None:
        row = self.draft.by_key(self.section, key)
        return row if row and self.holds(row) else None

    def identity(self, line: TypedLine) -> str:
        """Say which row a line is about, in the file's own terms."""
        return f"{self.id} [{line.key}]" if line.key else f"{self.id} {folded(line.name)}"

    def find(self, line: TypedLine) -> Document | None:
        return self.row_named(line.name)

    def row_named(self, name: str, fits: Fits = any_row) -> Document | None:
        """Find the row of this very name. One that is only close is another row."""

        def is_it(row: Document) -> bool:
            return folded(row["name"]) == folded(name) and self.holds(row) and fits(row)

        rows = self.draft.named(self.section, name, is_it)
        try:
            return self.draft.only(self.section, name, rows)
        except ValueError:
            raise ValueError("Several rows have this name. Add a Key column.") from None

    def close_names(self) -> CloseNames:
        return CloseNames((row for row in self.rows() if id(row) not in self.claimed), self.noun)

    def may_mean(self, line: TypedLine, row: Document) -> bool:
        """Say whether a row with a close name is worth suggesting."""
        return id(row) not in self.claimed

    def add(self, line: TypedLine) -> Document:
        return self.draft.add(self.section, line.name, line.key)

    def finish(self, row: Document, line: TypedLine) -> None:
        """Apply what follows from a row's cells together. Raise a ColumnError to refuse."""

    def close(self, *, has_base: bool) -> list[str]:
        """Apply what follows from all rows together, and list what that leaves out."""
        return []

    # Downloads

    def table(self, version: str) -> list[list[Cell]]:
        rows = self.rows()
        columns = [NAME, *self.columns_downloaded(rows)]
        table: list[list[Cell]] = [[column.title for column in (*columns, KEY, VERSION)]]
        for row in rows:
            first, *others = self.lines_of({each: each.write(self.draft, row) for each in columns})
            table += [[*map(_as_cell, columns, first), self.typed_key(row), version], *others]
        return table

    def columns_downloaded(self, rows: Sequence[Document]) -> Sequence[Column]:
        return self.columns

    def lines_of(self, texts: dict[Column, str]) -> list[list[Cell]]:
        return [list(texts.values())]

    def has_digest(self, line: TypedLine, texts: dict[Column, str]) -> bool:
        """Say whether these texts give the line's Version, as earlier releases made it."""
        in_file = {column: text for column, text in texts.items() if column in line.cells}
        return downloads.version_of(self.lines_of(in_file)) == line.version


def _as_cell(column: Column, text: Cell) -> Cell:
    """Download a number as one, so that a spreadsheet can reckon with it."""
    is_number = column.is_number and re.fullmatch(r"-?\d+(\.\d+)?", str(text))
    return parse_number(text) if is_number else text
