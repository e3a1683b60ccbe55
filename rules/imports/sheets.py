"""The sheets of a faction's workbook: which rows each holds, and what a typed row stands for."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from config.lib import downloads
from rules.drafts import Document
from rules.engine.pack import Basis, Picking
from rules.imports.book import DEFAULT_GROUP, WITHIN, Book, named, only, plain
from rules.imports.cells import columns as common
from rules.imports.cells import purchases, rules
from rules.imports.cells.columns import Column


def _ignored(book: Book, row: Document, text: str) -> None:
    """For a column that says which row is meant."""


NAME = Column("Name", lambda _, row: row["name"], _ignored, ("formation", "entry", "upgrade"))
KEY = Column("Key", lambda _, row: row["key"], _ignored)
VERSION = Column("Version", lambda *_: "", _ignored)


@dataclass
class Line:
    """A row as it was typed."""

    number: int
    cells: dict[Column, str]
    title: str = ""
    """The heading that it stands under."""
    further: list["Line"] = field(default_factory=list)
    """A datasheet's other lines."""

    @property
    def name(self) -> str:
        return " ".join(self.cells.get(NAME, "").split())

    @property
    def key(self) -> str:
        return self.cells.get(KEY, "").casefold()


class Sheet:
    title: str
    columns: Sequence[Column]
    """In the order in which they are read."""

    def __init__(self, book: Book) -> None:
        self.book = book

    def rows(self) -> list[Document]:
        raise NotImplementedError

    def row_for(self, line: Line) -> tuple[Document, bool]:
        """The row that the line is about, and whether it is new."""
        raise NotImplementedError

    def column_for(self, heading: str) -> Column | None:
        for text in (heading, re.sub(r"[(\[].*", "", heading)):
            for column in (NAME, *self.columns, KEY, VERSION):
                if plain(text) in map(plain, (column.title, *column.spellings)):
                    return column
        return None

    def takes_titles(self, columns: Collection[Column]) -> bool:
        """Whether, with these columns, a heading above a table says something of its rows."""
        return False

    def runs_on(self, line: Line, text: str) -> bool:
        """Whether a row of one cell belongs to the line above. If so, it is added to that."""
        return False

    def key_of(self, row: Document) -> str:
        return str(row["key"])

    def finish(self, row: Document, line: Line) -> None:
        """What follows from its cells together. Raises a ValueError for the first column."""

    def lines_of(self, row: Document) -> list[list[str]]:
        return [[row["name"], *(column.write(self.book, row) for column in self.columns)]]

    def version_of(self, row: Document) -> str:
        """Tells, when a sheet comes back, who has changed a row since it went out."""
        return downloads.version_of(self.lines_of(row))

    def table(self) -> list[list[str]]:
        table = [[column.title for column in (NAME, *self.columns, KEY, VERSION)]]
        for row in self.rows():
            first, *others = self.lines_of(row)
            table += [[*first, self.key_of(row), self.version_of(row)], *others]
        return table

    def _matched(self, line: Line, rows: list[Document]) -> Document | None:
        if found := [row for row in rows if line.key and self.key_of(row) == line.key]:
            return found[0]
        same = [row for row in named(line.name, rows) if plain(row["name"]) == plain(line.name)]
        return None if line.key else only(line.name, same)


class FactionSheet(Sheet):
    title = "Faction"
    columns = [common.SHOWS, common.DESCRIPTION]

    def rows(self) -> list[Document]:
        return [self.book.faction]

    def row_for(self, line: Line) -> tuple[Document, bool]:
        if line.key != self.book.key:
            line.cells.pop(VERSION, None)
        line.cells |= {NAME: self.book.faction["name"], KEY: self.book.key}
        return self.book.faction, False


class Entries(Sheet):
    title = "Entries"

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.columns = [
            common.CATEGORIES,
            purchases.ENTRY_COST,
            purchases.CONTAINS,
            purchases.OPTIONS,
            purchases.AT_MOST,
            *([purchases.UNIT_TYPE] if book.rows("unit_types") else []),
            common.GIVES,
            common.TAKES,
            common.SHOWS,
            common.COMMANDER,
            purchases.SHARED_WITH,
            common.RETIRED,
            common.DESCRIPTION,
        ]

    def rows(self) -> list[Document]:
        return self.book.entries

    def takes_titles(self, columns: Collection[Column]) -> bool:
        return common.CATEGORIES not in columns

    def row_for(self, line: Line) -> tuple[Document, bool]:
        if limited := re.fullmatch(r"(0 ?[-–] ?\d+) (.+)", line.name):
            line.cells |= {NAME: limited[2], purchases.AT_MOST: limited[1]}
        if line.title:
            line.cells.setdefault(common.CATEGORIES, line.title.replace(",", ""))
        if row := self._matched(line, self.rows()):
            return row, False
        return self.book.add(self.rows(), line.name, line.key), True

    def finish(self, row: Document, line: Line) -> None:
        if "price" not in row and "unit_type" not in row:
            raise ValueError("Cost: it has none. Enter 0 if it is free.")
        settle_choice(self.book, row)


def settle_choice(book: Book, entry: Document) -> None:
    """A choice of contents grows with the size, if the entry has any."""
    offered = [each["option"] for each in entry.get("options", ())]
    has_sizes = any(
        "size" in row and {key, f"table:{table['key']}"} & set(offered)
        for key, table, row in book.options(book.groups())
    )
    for rule in book.rows("counting_rules"):
        if rule.pop("may_grow", False) and has_sizes:
            rule["basis"] = Basis.TIMES_SIZE.value


def price_new_options(book: Book, entry: Document) -> None:
    """An option that is only a name so far takes the price at which the entry offers it."""
    for offered in entry.get("options", ()):
        place = book.option_at(offered["option"])
        if place and "price" in offered and any(place[1] is row for row in book.bare):
            place[1]["price"] = offered.pop("price")
            book.bare.remove(place[1])


class Options(Sheet):
    title = "Options"

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.group = Column("Group", self._group_name, _ignored, ("table",))
        self.pick = Column("Pick", self._picking, self._read_picking)
        self.columns = [
            self.group,
            purchases.OPTION_COST,
            purchases.RANGE,
            purchases.REPLACES,
            purchases.ADDS,
            purchases.SIZE,
            self.pick,
            common.CATEGORIES,
            common.GIVES,
            common.TAKES,
            common.SHOWS,
            common.COMMANDER,
            common.RETIRED,
            common.DESCRIPTION,
        ]

    def takes_titles(self, columns: Collection[Column]) -> bool:
        return self.group not in columns

    def runs_on(self, line: Line, text: str) -> bool:
        """A cell of two lines, copied from a web page, comes as two rows."""
        cost = f"{line.cells.get(purchases.OPTION_COST)}, {text}"
        if purchases.OPTION_COST in line.cells and purchases.BUNDLE.fullmatch(cost):
            line.cells[purchases.OPTION_COST] = cost
            return True
        return False

    def _table(self, row: Document) -> Document:
        tables = self.book.rows("tables")
        return next(t for t in tables if any(each is row for each in t.get("options", ())))

    def _group_name(self, book: Book, row: Document) -> str:
        return str(self._table(row)["name"])

    def _picking(self, book: Book, row: Document) -> str:
        return purchases.PICKING[self._table(row).get("picking", Picking.EACH_ONCE.value)]

    def _read_picking(self, book: Book, row: Document, text: str) -> None:
        ways = {plain(spelled): value for value, spelled in purchases.PICKING.items()}
        if text and plain(text) not in ways:
            raise ValueError(f"Write one of: {', '.join(purchases.PICKING.values())}.")
        if text:
            self._table(row)["picking"] = ways[plain(text)]

    def key_of(self, row: Document) -> str:
        return f"{self._table(row)['key']}.{row['key']}"

    def rows(self) -> list[Document]:
        """Its own, and those of others that its entries offer."""
        offered = {each["option"] for e in self.book.entries for each in e.get("options", ())}
        return [
            row
            for key, table, row in self.book.options(self.book.rows("tables"))
            if table.get("faction") == self.book.key or {key, f"table:{table['key']}"} & offered
        ]

    def row_for(self, line: Line) -> tuple[Document, bool]:
        book, heading = self.book, line.cells.get(self.group) or line.title
        if line.key and (place := book.option_at(line.key)) and self._is_open(place):
            if plain(line.cells.get(self.group, "")) not in ("", plain(place[0]["name"])):
                raise ValueError("it cannot move to another group. Clear its Key to add it there.")
            return place[1], False
        key = book.find_option(f"{heading}{WITHIN}{line.name}" if heading else line.name)
        key = key or book.find_option(line.name)
        if key and (place := book.option_at(key)):
            table, row = place
            is_elsewhere = bool(heading) and plain(table["name"]) != plain(heading)
            if not {"price", "prices", "formula"} & row.keys():  # so far it is only a name
                row["name"] = line.name
                if is_elsewhere:
                    book.move_option(key, self._group(heading, line))
                return row, True
            if plain(row["name"]) == plain(line.name) and not is_elsewhere and not line.key:
                return row, False
        options = self._group(heading, line).setdefault("options", [])
        return book.add(options, line.name, line.key.partition(".")[2], max_quantity=1), True

    def _is_open(self, place: tuple[Document, Document]) -> bool:
        table, row = place
        return table.get("faction", "") in ("", self.book.key) or any(r is row for r in self.rows())

    def _group(self, heading: str, line: Line) -> Document:
        table = self.book.group(heading or DEFAULT_GROUP, key=line.key.rpartition(".")[0])
        if line.cells.get(purchases.SIZE) and not table.get("options"):
            table["picking"] = Picking.ONE.value
        if any(plain(f"{e['name']} units") == plain(heading) for e in self.book.entries):
            table["for_one_entry"] = True
        return table

    def finish(self, row: Document, line: Line) -> None:
        only_adds = re.match(r"(?i)(may )?adds? ", line.cells.get(purchases.ADDS, ""))
        if only_adds and purchases.REPLACES not in line.cells:
            row.pop("replaces", None)
        if not {"price", "prices", "formula"} & row.keys():
            raise ValueError("Cost: it has none. Enter 0 if it is free.")


class Rules(Sheet):
    title = "Rules"
    columns = [*rules.COLUMNS, common.RETIRED]

    def rows(self) -> list[Document]:
        rows = self.book.rows("counting_rules")
        return [row for row in rows if self.book.key in row.get("factions", ())]

    def row_for(self, line: Line) -> tuple[Document, bool]:
        if row := self._matched(line, self.rows()):
            return row, False
        rows = self.book.rows("counting_rules")
        return self.book.add(rows, line.name, line.key, factions=[self.book.key]), True

    def finish(self, row: Document, line: Line) -> None:
        if "amount" not in row and row.get("basis") != Basis.SHARE_OF_CAP:
            raise ValueError("Number: say how many.")
