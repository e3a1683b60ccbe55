"""The fixed sheets of a faction's workbook."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from config.lib.tables import GridRow, Header, TableColumn, TableRow
from config.lib.tables.words import plain
from rules.drafts.documents import Document
from rules.engine import Basis, Picking
from rules.imports import printed
from rules.imports.cells import amounts, offers, purchases, rules, upgrades
from rules.imports.cells import columns as common
from rules.imports.cells.columns import Column
from rules.imports.cells.upgrades import is_priced
from rules.imports.faction_draft import DEFAULT_GROUP, FactionDraft
from rules.imports.names import folded
from rules.imports.sheets import KEY, NAME, VERSION, ColumnError, Sheet, TypedLine

NO_COST = "It has none. Enter 0 if it is free."


@contextmanager
def _noting_errors(line: TypedLine, column: Column) -> Iterator[None]:
    """Refuse the line for a ValueError, which is about this column unless it names its own."""
    try:
        yield
    except ColumnError as error:
        line.error = error
    except ValueError as error:
        line.error = ColumnError(column, str(error))


class FactionSheet(Sheet):
    title = "Faction"
    section = "factions"
    columns = [common.SHOWS, common.DESCRIPTION]

    def holds(self, row: Document) -> bool:
        return row is self.draft.faction

    def prepare(self, lines: Sequence[TypedLine]) -> None:
        """Read another faction's row as this one's, which keeps its name."""
        for line in lines:
            if line.key != self.draft.key:
                line.cells.pop(VERSION, None)
                line.cells |= {NAME: self.draft.faction["name"], KEY: self.draft.key}


class Entries(Sheet):
    title = "Entries"
    section = "entries"
    name_headings = ("formation", "entry")
    title_column = common.CATEGORIES

    def __init__(self, draft: FactionDraft) -> None:
        super().__init__(draft)
        self.columns = [
            common.CATEGORIES,
            purchases.ENTRY_COST,
            purchases.CONTAINS,
            purchases.OPTIONS,
            purchases.AT_MOST,
            *([purchases.UNIT_TYPE] if draft.rows("unit_types") else []),
            common.GIVES,
            common.TAKES,
            common.SHOWS,
            common.COMMANDER,
            purchases.SHARED_WITH,
            common.RETIRED,
            common.DESCRIPTION,
        ]

    def column_for(self, heading: str) -> TableColumn | None:
        column = super().column_for(heading)
        return column or (printed.size_column(heading) if ":" in heading else None)

    def adjust(self, header: Header, below: Sequence[GridRow]) -> None:
        super().adjust(header, below)
        printed.find_size_columns(header)

    def continues(self, line: TypedLine, row: TableRow) -> bool:
        return bool(printed.upgrade_under_an_entry(row))

    def prepare(self, lines: Sequence[TypedLine]) -> None:
        for line in lines:
            limited = re.fullmatch(r"(0 ?[-–] ?\d+) (.+)", line.name)
            if limited and not line.version:
                line.cells |= {NAME: limited[2], purchases.AT_MOST: limited[1]}
            if line.title:
                line.cells[common.CATEGORIES] = line.title.replace(",", "")
            with _noting_errors(line, NAME):
                entry = self.row_with(line.key) if line.key else self.row_named(line.name)
                printed.fold_entry(self.draft, line, entry)

    def add(self, line: TypedLine) -> Document:
        """Add it. A workbook has brought the group of its choice of contents already."""
        table = self.draft.find_group(f"{line.name} units")
        if table and table["name"] == f"{line.name} units":
            table["for_one_entry"] = True
        return super().add(line)

    def finish(self, row: Document, line: TypedLine) -> None:
        if "price" not in row and "unit_type" not in row:
            raise ColumnError(purchases.ENTRY_COST, NO_COST)
        settle_choice(self.draft, row)


def settle_choice(draft: FactionDraft, entry: Document) -> None:
    """Let a choice of contents grow with the entry's size, if it has sizes."""
    has_sizes = offers.has_sizes(draft, entry.get("options", ()))
    for rule in draft.rows("counting_rules"):
        if rule.pop("may_grow", False) and has_sizes:
            rule["basis"] = Basis.TIMES_SIZE.value


def price_new_options(draft: FactionDraft, entry: Document) -> None:
    """Give an option that is only a name so far the price at which the entry offers it."""
    for offered in entry.get("options", ()):
        option = draft.by_key("options", offered["option"])
        if option and "price" in offered and any(option is row for row in draft.bare):
            option["price"] = offered.pop("price")
            draft.bare.remove(option)


def _read_group(draft: FactionDraft, row: Document, text: str) -> None:
    table = draft.table_of(row)
    if text and not draft.find("tables", text, lambda each: each is table):
        raise ValueError("It cannot move to another group. Clear its Key to add it there.")


def _write_group(draft: FactionDraft, row: Document) -> str:
    table = draft.table_of(row)
    return str(table["name"]) if draft.knows_names else f"[{table['key']}]"


def _read_picking(draft: FactionDraft, row: Document, text: str) -> None:
    ways = {plain(spelled): value for value, spelled in purchases.PICKING.items()}
    if text and plain(text) not in ways:
        raise ValueError(f"Write one of: {', '.join(purchases.PICKING.values())}.")
    if text:
        draft.table_of(row)["picking"] = ways[plain(text)]


def _write_picking(draft: FactionDraft, row: Document) -> str:
    return purchases.PICKING[draft.table_of(row).get("picking", Picking.EACH_ONCE.value)]


GROUP = Column("Group", _write_group, _read_group, spellings=("table",))
PICK = Column("Pick", _write_picking, _read_picking, is_of_the_group=True)


class Options(Sheet):
    title = "Options"
    section = "options"
    name_headings = ("upgrade", "option")
    title_column = GROUP
    most_rows = 1500
    columns = [
        GROUP,
        purchases.OPTION_COST,
        purchases.RANGE,
        purchases.REPLACES,
        purchases.ADDS,
        purchases.CHANGES,
        purchases.SIZE,
        PICK,
        common.CATEGORIES,
        purchases.LEAVES,
        purchases.PAID_BY,
        purchases.CAPACITY,
        purchases.PASSENGERS,
        purchases.JUST_ENOUGH,
        common.GIVES,
        common.TAKES,
        common.SHOWS,
        common.COMMANDER,
        common.RETIRED,
        common.DESCRIPTION,
    ]

    def __init__(self, draft: FactionDraft) -> None:
        super().__init__(draft)
        self.hosts: dict[TypedLine, Sequence[str]] = {}
        """The models that a line's phrase gives its option to."""

    def continues(self, line: TypedLine, row: TableRow) -> bool:
        """Take a lone price for a pair as the second line of the cost above, as pages copy it."""
        if len(row.source.filled) > 1 or row.text[0] not in "+0123456789" or line.further:
            return False
        cost = line.cells.get(purchases.OPTION_COST)
        return bool(cost and amounts.BUNDLE.fullmatch(f"{cost}, {row.text}"))

    def prepare(self, lines: list[TypedLine]) -> None:
        lines[:] = [each for line in lines for each in self._spelled_out(line)]

    def _spelled_out(self, line: TypedLine) -> list[TypedLine]:
        for row in line.further:
            line.cells[purchases.OPTION_COST] += f", {row.text}"
        with _noting_errors(line, purchases.ADDS):
            printed.take_rate_from_heading(self.draft, line)
            upgrade = printed.read_phrase(self.draft, line)
            if upgrade:
                lines = printed.lines_for(self.draft, line, upgrade, GROUP)
                self.hosts |= dict.fromkeys(lines, upgrade.hosts)
                return lines
        return [line]

    @cached_property
    def _offered(self) -> set[str]:
        return {each["option"] for entry in self.draft.entries for each in entry.get("options", ())}

    def _is_offered(self, row: Document) -> bool:
        references = self.typed_key(row), f"table:{self.draft.table_of(row)['key']}"
        return not self._offered.isdisjoint(references)

    def rows(self) -> list[Document]:
        """List its own, and those of others that its entries offer."""
        return [
            row
            for _, table, row in self.draft.options(self.draft.rows("tables"))
            if table.get("faction") == self.draft.key or self._is_offered(row)
        ]

    def holds(self, row: Document) -> bool:
        return self.draft.is_open(self.draft.table_of(row)) or self._is_offered(row)

    def identity(self, line: TypedLine) -> str:
        identity = super().identity(line)
        return identity if line.key else f"{identity} in {folded(_heading(line))}"

    def find(self, line: TypedLine) -> Document | None:
        if not _heading(line):
            return self.row_named(line.name, self.draft.is_for_any_entry)
        table = self.draft.find_group(_heading(line))
        return self.row_named(line.name, lambda row: self.draft.table_of(row) is table)

    def may_mean(self, line: TypedLine, row: Document) -> bool:
        return self._fits_heading(line, row) and super().may_mean(line, row) and is_priced(row)

    def _fits_heading(self, line: TypedLine, row: Document) -> bool:
        heading = _heading(line)
        return not heading or self.draft.find_group(heading) is self.draft.table_of(row)

    def add(self, line: TypedLine) -> Document:
        """Add it, or take the option that is only this name so far."""
        draft = self.draft
        waiting = draft.only("options", line.name, draft.named("options", line.name, self._is_bare))
        if waiting is None:
            key = line.key.partition(".")[2]
            return draft.add("options", line.name, key, table=self._group(line), max_quantity=1)
        draft.rename("options", waiting, line.name)
        if not self._fits_heading(line, waiting):
            draft.move_option(waiting, self._group(line))
        return waiting

    def _is_bare(self, row: Document) -> bool:
        return not (is_priced(row) or id(row) in self.claimed) and self.draft.is_for_any_entry(row)

    def _group(self, line: TypedLine) -> Document:
        heading = _heading(line)
        table = self.draft.group(heading or DEFAULT_GROUP, key=line.key.rpartition(".")[0])
        if line.cells.get(purchases.SIZE) and not table.get("options"):
            table["picking"] = Picking.ONE.value
        if heading.endswith(" units") and self.draft.named("entries", heading):
            table["for_one_entry"] = True
        return table

    def finish(self, row: Document, line: TypedLine) -> None:
        hosts = self.hosts.get(line)
        if hosts:
            upgrades.limit_to_hosts(self.draft, row, hosts)
        if not is_priced(row):
            raise ColumnError(purchases.OPTION_COST, NO_COST)


def _heading(line: TypedLine) -> str:
    return line.cells.get(GROUP) or line.title


class Rules(Sheet):
    title = "Rules"
    section = "counting_rules"
    columns = [*rules.COLUMNS, common.RETIRED]

    def holds(self, row: Document) -> bool:
        return self.draft.key in row.get("factions", ())

    def add(self, line: TypedLine) -> Document:
        return self.draft.add(self.section, line.name, line.key, factions=[self.draft.key])

    def finish(self, row: Document, line: TypedLine) -> None:
        if "amount" not in row and row.get("basis") != Basis.SHARE_OF_CAP:
            raise ColumnError(rules.NUMBER, "Say how many.")
