"""The sheet of one kind of datasheet, whose columns are the organizer's own."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from config.lib.downloads import Cell
from config.lib.tables import TableColumn, TableRow
from config.lib.tables.words import plain
from rules.drafts.documents import Document
from rules.engine import MAX_DATASHEET_COLUMNS, MAX_LINES, NAME_LENGTH, SENTENCE_LENGTH
from rules.imports.cells import columns as common
from rules.imports.cells import notation
from rules.imports.cells.columns import Column, checked_length, put
from rules.imports.faction_draft import FactionDraft
from rules.imports.names import singular
from rules.imports.sheets import FURTHER_LINE, KEY, NAME, Sheet, TypedLine
from rules.imports.values import read_yes_or_no

RULES_HEADINGS = {"rules", "specialrules", "abilities", "keywords", "traits"}


def _read_shared(draft: FactionDraft, row: Document, text: str) -> None:
    put(row, "faction", "" if read_yes_or_no(text) else draft.key)


SHARED = Column("Shared", lambda _, row: "" if row.get("faction") else "yes", _read_shared)
DESCRIPTION = replace(common.DESCRIPTION, spellings=("text", "rule text"))


def datasheets_used(draft: FactionDraft) -> list[Document]:
    """List the faction's own, and the others that its rows point at."""
    tables = [table for table in draft.rows("tables") if table.get("faction") == draft.key]
    rows = [draft.faction, *draft.entries, *(row for _, _, row in draft.options(tables))]
    offered = (each["option"] for entry in draft.entries for each in entry.get("options", ()))
    rows += filter(None, (draft.by_key("options", key) for key in offered))
    sheets = {sheet["key"]: sheet for sheet in draft.rows("datasheets")}
    waiting = [key for key, sheet in sheets.items() if sheet.get("faction") == draft.key]
    for row in rows:
        contents = (*row.get("contains", ()), *row.get("replaces", ()))
        waiting += [*row.get("datasheets", ()), *(each["key"] for each in contents)]
    found = set()
    while waiting:
        key = waiting.pop()
        if key in sheets and key not in found:
            found.add(key)
            waiting += [each["key"] for each in sheets[key].get("lists", ())]
    return [sheet for key, sheet in sheets.items() if key in found]


def cells_under(heading: str, lines: Sequence[Document]) -> list[str]:
    cells = [line.get(heading, "") for line in lines]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def with_column(lines: Sequence[Document], heading: str, cells: Sequence[str]) -> list[Document]:
    """Return a datasheet's lines with these cells under one heading."""
    if len(cells) > MAX_LINES:
        raise ValueError(f"A datasheet has at most {MAX_LINES} lines.")
    changed = []
    for line, cell in itertools.zip_longest(lines, cells):
        changed.append(dict(line or {}))
        put(changed[-1], heading, checked_length(cell or "", SENTENCE_LENGTH))
    while changed and not changed[-1]:
        changed.pop()
    return changed


def text_column(heading: str) -> Column:
    """Make the column of a heading. Its text holds the cell of each of a datasheet's lines."""

    def write(draft: FactionDraft, row: Document) -> str:
        return FURTHER_LINE.join(cells_under(heading, row.get("lines", ())))

    def read(draft: FactionDraft, row: Document, text: str) -> None:
        put(row, "lines", with_column(row.get("lines", ()), heading, text.split(FURTHER_LINE)))

    return Column(heading, write, read, known_as=f"text:{heading}")


def _list_column(kind: str, title: str) -> Column:
    """Make the column that lists the datasheets of another kind."""

    def write(draft: FactionDraft, row: Document) -> str:
        own = [each for each in row.get("lists", ()) if draft.kind_of(each["key"]) == kind]
        return notation.write_listed(draft, own, kind or None)

    def read(draft: FactionDraft, row: Document, text: str) -> None:
        others = [each for each in row.get("lists", ()) if draft.kind_of(each["key"]) != kind]
        put(row, "lists", [*others, *notation.read_listed(draft, text, kind or None)])

    return Column(title, write, read, known_as=f"kind:{kind}")


class Datasheets(Sheet):
    section = "datasheets"
    takes_any_heading = True

    def __init__(self, draft: FactionDraft, kind: Document) -> None:
        super().__init__(draft)
        self.kind = kind
        self.title = kind["name"]
        self.texts = [text_column(heading) for heading in kind.get("columns", ())]
        self.new_texts: list[Column] = []
        self.lists: dict[str, Column] = {}
        for row in self._used:
            for each in row.get("lists", ()):
                self._list_of(draft.kind_of(each["key"]))

    @property
    def id(self) -> str:
        return f"{self.section}.{self.kind['key']}"

    @property
    def columns(self) -> list[Column]:  # type: ignore[override]
        return [*self.texts, *self.lists.values(), SHARED, common.RETIRED, DESCRIPTION]

    def _list_of(self, kind: str) -> Column:
        if kind not in self.lists:
            title = (self.draft.by_key("datasheet_kinds", kind) or {"name": "Has"})["name"]
            self.lists[kind] = _list_column(kind, title)
        return self.lists[kind]

    def column_for(self, heading: str) -> TableColumn | None:
        """Match a heading whole, since "Range" and "Range (long)" may both be columns."""
        others = (column for column in self.table_columns if column.is_headed(heading))
        return self._text_headed(heading) or next(others, None)

    def _text_headed(self, heading: str) -> Column | None:
        return next((each for each in self.texts if plain(each.title) == plain(heading)), None)

    def add_column(self, heading: str) -> Column:
        """List the datasheets of the kind that the heading names. Any other adds a column."""
        kinds = self.draft.named("datasheet_kinds", heading, lambda kind: kind is not self.kind)
        if kinds and plain(heading) not in RULES_HEADINGS:
            return self._list_of(kinds[0]["key"])
        known = self._text_headed(heading)
        if known:
            return known
        if len(self.texts) >= MAX_DATASHEET_COLUMNS:
            raise ValueError(f"A kind of datasheet has at most {MAX_DATASHEET_COLUMNS} columns.")
        self.kind.setdefault("columns", []).append(checked_length(heading, NAME_LENGTH))
        if plain(heading) in RULES_HEADINGS:
            self.kind.setdefault("rules_column", heading)
        column = text_column(heading)
        self.texts.append(column)
        self.new_texts.append(column)
        return column

    def continues(self, line: TypedLine, row: TableRow) -> bool:
        """Take a row with the same name, or with none, as a datasheet's further line."""
        is_same = row.cells.get(NAME, "") in ("", line.name)
        return is_same and row.cells.get(KEY, "").casefold() in ("", line.key)

    def prepare(self, lines: Sequence[TypedLine]) -> None:
        texts = set(self.texts)
        lists = set(self.lists.values())
        for line in lines:
            for column, first in line.cells.items():
                cells = [first, *(row.cells.get(column, "") for row in line.further)]
                if column in texts:
                    line.cells[column] = FURTHER_LINE.join(cells).rstrip(FURTHER_LINE)
                elif column in lists or column is DESCRIPTION:
                    line.cells[column] = "\n".join(dict.fromkeys(filter(None, cells)))

    def lines_of(self, texts: dict[Column, str]) -> list[list[Cell]]:
        columns = [texts[column].split(FURTHER_LINE) for column in self.texts if column in texts]
        further = list(itertools.zip_longest(*columns, fillvalue=""))[1:]
        first = [
            text.split(FURTHER_LINE)[0] if c in self.texts else text for c, text in texts.items()
        ]
        lines = [first, *([texts[NAME], *cells] for cells in further)]
        return [[*cells] for cells in lines]

    def has_digest(self, line: TypedLine, texts: dict[Column, str]) -> bool:
        known = {column: text for column, text in texts.items() if column not in self.new_texts}
        return super().has_digest(line, known)

    @cached_property
    def _used(self) -> list[Document]:
        return [row for row in datasheets_used(self.draft) if row.get("kind") == self.kind["key"]]

    def rows(self) -> list[Document]:
        return self._used

    def holds(self, row: Document) -> bool:
        is_of_kind = row.get("kind") == self.kind["key"]
        return is_of_kind and (self.draft.is_open(row) or any(row is each for each in self._used))

    def may_mean(self, line: TypedLine, row: Document) -> bool:
        return super().may_mean(line, row) and not self._is_bare(row)

    def add(self, line: TypedLine) -> Document:
        """Add it, or take the datasheet that is only this name so far."""
        draft = self.draft
        waiting = draft.named("datasheets", line.name, self._is_bare)
        # What a formation contains is not its weapon.
        of_this_kind = [row for row in waiting if row.get("kind")]
        if of_this_kind or self._is_listed:
            waiting = of_this_kind
        row = draft.only("datasheets", line.name, waiting)
        row = row or draft.add("datasheets", line.name, line.key, faction=draft.key)
        draft.rename("datasheets", row, line.name)
        row["kind"] = self.kind["key"]
        return row

    def _is_bare(self, row: Document) -> bool:
        is_free = row.get("kind", "") in ("", self.kind["key"]) and id(row) not in self.claimed
        return (
            is_free and self.draft.is_open(row) and not (row.get("lines") or row.get("description"))
        )

    @cached_property
    def _is_listed(self) -> bool:
        """Say whether datasheets of another kind list these, or have a column that will."""
        kinds = self.draft.rows("datasheet_kinds")
        headings = {singular(heading) for kind in kinds for heading in kind.get("columns", ())}
        return singular(self.title) in headings or self.kind["key"] in self.draft.kinds_listed()

    def close(self, *, has_base: bool) -> list[str]:
        left_out = self._drop_unused_columns() if has_base else []
        self._link_mentions()
        self.draft.forget_kinds_listed()
        return left_out

    def _drop_unused_columns(self) -> list[str]:
        """Keep an old file from bringing back a column that has been renamed or removed."""
        rows = [row for row in self.draft.rows("datasheets") if row.get("kind") == self.kind["key"]]
        used = {heading for row in rows for line in row.get("lines", ()) for heading in line}
        unused = [column.title for column in self.new_texts if column.title not in used]
        kept = [each for each in self.kind.get("columns", ()) if each not in unused]
        put(self.kind, "columns", kept)
        if self.kind.get("rules_column") in unused:
            del self.kind["rules_column"]
        return [f"{self.title}: the column “{each}”, which has nothing new" for each in unused]

    def _link_mentions(self) -> None:
        """Turn another kind's column of these into a list. Units often come before weapons."""
        for kind in self.draft.rows("datasheet_kinds"):
            if kind is self.kind:
                continue
            for heading in list(kind.get("columns", ())):
                is_rules = heading == kind.get("rules_column")
                if singular(heading) == singular(self.title) and not is_rules:
                    kind["columns"].remove(heading)
                    self._link(kind["key"], heading)

    def _link(self, kind: str, heading: str) -> None:
        for row in [row for row in self.draft.rows("datasheets") if row.get("kind") == kind]:
            draft = self.draft.of_faction(row.get("faction") or self.draft.key)
            text = ", ".join(line.pop(heading, "") for line in row.get("lines", ()))
            listed = notation.read_listed(draft, text, self.kind["key"])
            put(row, "lists", [*row.get("lists", ()), *listed])
