"""The sheet of one kind of datasheet, whose columns are the organizer's own."""

from rules.drafts import Document
from rules.engine.pack import MAX_DATASHEET_COLUMNS, MAX_LINES, NAME_LENGTH, SENTENCE_LENGTH
from rules.imports.book import Book, named, only, plain, singular
from rules.imports.cells import columns as common
from rules.imports.cells import notation
from rules.imports.cells.columns import Column, checked_length, put
from rules.imports.sheets import KEY, Line, Sheet
from rules.uploads import read_yes_or_no

RULES_HEADINGS = {"rules", "specialrules", "abilities", "keywords", "traits"}


def _read_shared(book: Book, row: Document, text: str) -> None:
    put(row, "faction", "" if read_yes_or_no(text) else book.key)


SHARED = Column("Shared", lambda _, row: "" if row.get("faction") else "yes", _read_shared)
DESCRIPTION = Column(
    "Description", common.DESCRIPTION.write, common.DESCRIPTION.read, ("text", "rule text")
)


def datasheets_used(book: Book) -> list[Document]:
    """The faction's own, and the others that its rows point at."""
    tables = [table for table in book.rows("tables") if table.get("faction") == book.key]
    rows = [book.faction, *book.entries, *(row for _, _, row in book.options(tables))]
    offered = (each["option"] for entry in book.entries for each in entry.get("options", ()))
    rows += [place[1] for key in offered if (place := book.option_at(key))]
    sheets = {sheet["key"]: sheet for sheet in book.rows("datasheets")}
    waiting = [key for key, sheet in sheets.items() if sheet.get("faction") == book.key]
    for row in rows:
        contents = (*row.get("contains", ()), *row.get("replaces", ()))
        waiting += [*row.get("datasheets", ()), *(each["key"] for each in contents)]
    found = set()
    while waiting:
        if (key := waiting.pop()) in sheets and key not in found:
            found.add(key)
            waiting += [each["key"] for each in sheets[key].get("lists", ())]
    return [sheet for key, sheet in sheets.items() if key in found]


class Datasheets(Sheet):
    def __init__(self, book: Book, kind: Document) -> None:
        super().__init__(book)
        self.kind, self.title = kind, kind["name"]
        self.texts = [self._text_column(heading) for heading in kind.get("columns", ())]
        self.lists = {key: self._list_column(key) for key in self._kinds_listed()}
        self._claimed: set[int] = set()

    @property
    def columns(self) -> list[Column]:  # type: ignore[override]
        return [*self.texts, *self.lists.values(), SHARED, common.RETIRED, DESCRIPTION]

    def _kind_of(self, key: str) -> str:
        return str((self.book.by_key("datasheets", key) or {}).get("kind", ""))

    def _kinds_listed(self) -> list[str]:
        listed = (each["key"] for row in self.rows() for each in row.get("lists", ()))
        return list(dict.fromkeys(map(self._kind_of, listed)))

    def _text_column(self, heading: str) -> Column:
        """``finish`` reads it, with all the datasheet's lines."""
        return Column(heading, lambda _, row: row.get("lines", [{}])[0].get(heading, ""), KEY.read)

    def _list_column(self, kind: str) -> Column:
        def write(book: Book, row: Document) -> str:
            own = [each for each in row.get("lists", ()) if self._kind_of(each["key"]) == kind]
            return notation.write_listed(book, own, kind or None)

        def read(book: Book, row: Document, text: str) -> None:
            others = [each for each in row.get("lists", ()) if self._kind_of(each["key"]) != kind]
            put(row, "lists", [*others, *notation.read_listed(book, text, kind or None)])

        title = (self.book.by_key("datasheet_kinds", kind) or {"name": "Has"})["name"]
        return Column(title, write, read)

    def column_for(self, heading: str) -> Column:
        """A heading that names another kind lists those. Any other that is new adds a column."""
        if known := super().column_for(heading):
            return known
        others = [kind for kind in self.book.rows("datasheet_kinds") if kind is not self.kind]
        listed = [kind for kind in named(heading, others) if plain(heading) not in RULES_HEADINGS]
        if listed:
            key = listed[0]["key"]
            return self.lists.setdefault(key, self._list_column(key))
        if len(self.texts) >= MAX_DATASHEET_COLUMNS:
            raise ValueError(f"A kind of datasheet has at most {MAX_DATASHEET_COLUMNS} columns.")
        self.kind.setdefault("columns", []).append(checked_length(heading, NAME_LENGTH))
        if plain(heading) in RULES_HEADINGS:
            self.kind.setdefault("rules_column", heading)
        self.texts.append(self._text_column(heading))
        return self.texts[-1]

    def rows(self) -> list[Document]:
        return [row for row in datasheets_used(self.book) if row.get("kind") == self.kind["key"]]

    def lines_of(self, row: Document) -> list[list[str]]:
        headings = self.kind.get("columns", ())
        further = [[line.get(each, "") for each in headings] for line in row.get("lines", ())[1:]]
        return [*super().lines_of(row), *([row["name"], *cells] for cells in further)]

    def row_for(self, line: Line) -> tuple[Document, bool]:
        book, kind = self.book, self.kind["key"]
        own_kind = [row for row in book.open_rows("datasheets") if row.get("kind") == kind]
        bare = [
            row
            for row in book.open_rows("datasheets")
            if row.get("kind", "") in ("", kind)
            and not (row.get("lines") or row.get("description"))
        ]
        mine = [row for row in own_kind if row.get("faction")]
        used = self.rows() if line.key else []
        row = (
            self._matched(line, mine) or self._matched(line, own_kind) or self._matched(line, used)
        )
        if row and not any(row is each for each in bare):
            return row, False
        # A Sword and Swords may differ, if the sheet has both.
        waiting = [each for each in bare if id(each) not in self._claimed]
        row = row or only(line.name, self._waiting_for(line, waiting))
        row = row or book.add(book.rows("datasheets"), line.name, line.key, faction=book.key)
        row.update(name=line.name, kind=kind)
        self._claimed.add(id(row))
        return row, True

    def _waiting_for(self, line: Line, bare: list[Document]) -> list[Document]:
        """Those that are only a name so far. What a formation contains is not its weapon."""
        found = named(line.name, bare)
        of_kind = [row for row in found if row.get("kind")]
        is_listed = (
            any(
                singular(heading) == singular(self.title)
                for kind in self.book.rows("datasheet_kinds")
                for heading in kind.get("columns", ())
            )
            or self.kind["key"] in self.book.kinds_listed()
        )
        return of_kind or ([] if is_listed else found)

    def finish(self, row: Document, line: Line) -> None:
        typed, stored = [line, *line.further], row.get("lines", [])
        if len(typed) > MAX_LINES:
            raise ValueError(f"Name: a datasheet has at most {MAX_LINES} lines.")
        if not any(column in line.cells for column in self.texts):
            return
        lines = []
        for number, each in enumerate(typed):
            cells = dict(stored[number]) if number < len(stored) else {}
            for column in (column for column in self.texts if column in each.cells):
                if len(each.cells[column]) > SENTENCE_LENGTH:
                    raise ValueError(f"{column.title}: at most {SENTENCE_LENGTH} characters fit.")
                put(cells, column.title, each.cells[column])
            lines.append(cells)
        put(row, "lines", lines if any(lines) else None)

    def link_mentions(self) -> None:
        """Units are often pasted before their weapons. That column of text now becomes a list."""
        for kind in self.book.rows("datasheet_kinds"):
            for heading in list(kind.get("columns", ())) if kind is not self.kind else ():
                is_rules = heading == kind.get("rules_column")
                if singular(heading) == singular(self.title) and not is_rules:
                    kind["columns"].remove(heading)
                    self._link(kind["key"], heading)

    def _link(self, kind: str, heading: str) -> None:
        for row in [row for row in self.book.rows("datasheets") if row.get("kind") == kind]:
            book = self.book.of_faction(row.get("faction") or self.book.key)
            text = ", ".join(line.pop(heading, "") for line in row.get("lines", ()))
            listed = notation.read_listed(book, text, self.kind["key"])
            put(row, "lists", [*row.get("lists", ()), *listed])
