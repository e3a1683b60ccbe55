"""The sheets of price lists: a table's options, unit types, or support cards."""

import re
from collections.abc import Sequence
from functools import cached_property
from operator import itemgetter

from django.core.exceptions import ValidationError

from config.lib import downloads
from config.lib.tables import TableColumn
from config.lib.tables.words import COST, plain
from rules.drafts.documents import Document
from rules.drafts.formula_checks import check_price_formula
from rules.engine import NAME_LENGTH, SENTENCE_LENGTH, TEXT_LENGTH, show
from rules.imports.cells import amounts, name_lists
from rules.imports.cells.columns import Column, of_field, put, text_column
from rules.imports.faction_draft import WITHIN, FactionDraft
from rules.imports.faction_sheets import NO_COST
from rules.imports.names import without_remarks
from rules.imports.sheets import KEY, NAME, VERSION, ColumnError, Sheet, TypedLine
from rules.imports.values import NOTHING, RATE_PER_MODEL, read_points, read_yes_or_no
from rules.models import Option, Table
from rules.models.fields import number_text

NO_NUMBER = "It is empty. Enter a number."
_OTHER_RATE = re.compile(r"(?i)(?:/|\bper )[^()]+")
_WORDS_FOR_A_PRICE = re.compile(r"(?i)\b(price for|price|cost|points|pts)\b")


def _price(text: str) -> str | None:
    points = read_points(text)
    return None if points is None else show(points)


def _price_column(name: str, default: str = "") -> Column:
    def read(draft: FactionDraft, row: Document, text: str) -> None:
        if default and text.casefold() in NOTHING:
            raise ValueError(NO_NUMBER)
        put(row, name, _price(text))

    return Column(
        "Price", lambda _, row: row.get(name, default), read, pattern=COST, is_number=True
    )


def _grid_column(heading: Document, title: str) -> Column:
    key = heading["key"]

    def read(draft: FactionDraft, row: Document, text: str) -> None:
        put(row.setdefault("prices", {}), key, _price(text))
        put(row, "prices", row["prices"] or None)

    def write(draft: FactionDraft, row: Document) -> str:
        return number_text(row.get("prices", {}).get(key))

    return Column(title, write, read, known_as=f"price:{key}", is_number=True)


def _tick_column(title: str, name: str, *spellings: str) -> Column:
    return Column(
        title,
        lambda _, row: "yes" if row.get(name) else "no",
        lambda _, row, text: put(row, name, read_yes_or_no(text)),
        spellings=spellings,
    )


def _count_column(title: str, name: str, default: str, *spellings: str) -> Column:
    def read(draft: FactionDraft, row: Document, text: str) -> None:
        is_empty = text.casefold() in NOTHING
        if is_empty and default:
            raise ValueError(NO_NUMBER)
        least = 1 if default else 0
        put(row, name, None if is_empty else amounts.whole(text, least))

    def write(draft: FactionDraft, row: Document) -> str:
        return str(row.get(name, default))

    return Column(title, write, read, spellings=spellings, is_number=True)


def _reference(draft: FactionDraft, section: str, text: str) -> str:
    """Read a key, as we write them, or a name."""
    prefix, _, key = text.casefold().rpartition(":")
    if draft.by_key(f"{prefix}s" if prefix in ("tag", "table") else section, key):
        return text.casefold()
    any_of = re.fullmatch(r"(?i)any option (tagged|in) (.+)", text)
    if any_of:
        prefix = "tag" if any_of[1].casefold() == "tagged" else "table"
        row = draft.find(f"{prefix}s", any_of[2])
        if row:
            return f"{prefix}:{row['key']}"
    heading, _, name = text.rpartition(WITHIN.strip())

    def fits(row: Document) -> bool:
        return not heading or plain(draft.table_of(row)["name"]) == plain(heading.strip())

    if section == "options":
        row = draft.find(section, name.strip(), fits)
    else:
        row = draft.find(section, text)
    if row is None:
        raise ValueError(f"“{text[:60]}” names no row. Check its spelling.")
    return draft.key_of(section, row)


def _keys_column(title: str, name: str, section: str, *spellings: str) -> Column:
    def read(draft: FactionDraft, text: str) -> list[str]:
        return sorted({_reference(draft, section, part) for part in name_lists.parts(text)})

    return of_field(title, name, read, lambda _, keys: ", ".join(sorted(keys)), *spellings)


PRICE = _price_column("price")
PRICE_EACH = TableColumn("Price per figure", is_number=True)
PER_FIGURE = _tick_column("Per figure", "per_figure", "per model", "per fig")
FORMULA = text_column("Formula", "formula", SENTENCE_LENGTH)
FEWEST = _count_column("Fewest figures", "min_figures", "1", "min figures", "min")
RETIRED = _tick_column("Retired", "retired")
DESCRIPTION = text_column(
    "Description", "description", TEXT_LENGTH, "notes", "note", "effect", "effects", "text", "desc"
)


class PriceSheet(Sheet):
    name_headings = ("option", "option name", "item", "item name", "row", "title")

    def prepare(self, lines: Sequence[TypedLine]) -> None:
        for line in lines:
            if not line.key and not self.find(line):
                line.cells[NAME], line.remark = _name_and_remark(line.name)

    def add(self, line: TypedLine) -> Document:
        if line.remark and not line.cells.get(DESCRIPTION):
            line.cells[DESCRIPTION] = line.remark
        prices = [text for each, text in line.cells.items() if each.is_number or each is FORMULA]
        if not any(prices):
            raise ColumnError(PRICE, "A new row needs one. Enter 0 if it is free.")
        return self._add(line)

    def _add(self, line: TypedLine) -> Document:
        return super().add(line)

    def has_digest(self, line: TypedLine, texts: dict[Column, str]) -> bool:
        try:
            cells = [
                read_points(texts.get(column, "")) if column.is_number else texts.get(column, "")
                for column in (NAME, *self.columns)
            ]
        except ValueError:
            return False
        return downloads.version_of([*cells, line.key]) == line.version


def _name_and_remark(cell: str) -> tuple[str, str]:
    """Split off the description that books put after a name: "Plate (TL2). Counts as armor 3"."""
    stop = r"(?<=\))\. " if len(cell) <= NAME_LENGTH or "). " in cell else r"\. "
    name, *remark = re.split(stop, cell, maxsplit=1)
    return name, "".join(remark)


class UnitTypes(PriceSheet):
    title = "Unit types"
    section = "unit_types"
    noun = "unit"
    columns = [
        _price_column("base_cost", default="0"),
        FEWEST,
        _count_column("Most figures", "max_figures", "1", "max figures", "max"),
        RETIRED,
        DESCRIPTION,
    ]

    def finish(self, row: Document, line: TypedLine) -> None:
        if row.get("min_figures", 1) > row.get("max_figures", 1):
            raise ColumnError(FEWEST, "It is above the most figures.")


class SupportCards(PriceSheet):
    title = "Support cards"
    section = "support_cards"
    noun = "support"
    columns = [
        PRICE,
        _count_column("Most copies", "max_copies", "", "max copies", "max"),
        _keys_column("Factions", "factions", "factions", "faction"),
        RETIRED,
        DESCRIPTION,
    ]

    def finish(self, row: Document, line: TypedLine) -> None:
        if "price" not in row:
            raise ColumnError(PRICE, NO_NUMBER)


class TableOptions(PriceSheet):
    section = "options"
    FIXED = (
        PRICE,
        PER_FIGURE,
        _tick_column("Banned", "banned", "ban"),
        _keys_column("Tags", "tags", "tags", "tag"),
        _keys_column("Needs", "needs", "options", "needs one of", "requires", "requirements"),
        _keys_column("Excludes", "excludes", "options", "cannot go with", "exclusions"),
        FORMULA,
        RETIRED,
        DESCRIPTION,
    )

    def __init__(self, draft: FactionDraft, table: Table) -> None:
        super().__init__(draft)
        self.model = table
        self.title = table.name
        self.noun = table.row_suffix
        self.group = draft.by_key("tables", table.key) or {}
        self.headings = (draft.by_key("tables", table.column_table) or {}).get("options", [])
        self.grid = {row["key"]: _grid_column(row, self._title_of(row)) for row in self.headings}
        self.columns = [*self.grid.values(), *self.FIXED]
        self.flat_rates: list[str] = []

    def _title_of(self, heading: Document) -> str:
        name = heading["name"]
        is_taken = any(column.is_headed(name) for column in (NAME, KEY, VERSION, *self.FIXED))
        is_twice = sum(plain(row["name"]) == plain(name) for row in self.headings) > 1
        return f"Price for {heading['key']}" if is_taken or is_twice else name

    @property
    def table_columns(self) -> Sequence[TableColumn]:
        return [NAME, *self.grid.values(), PRICE, PRICE_EACH, *self.FIXED[1:], KEY, VERSION]

    @cached_property
    def _grid_by_name(self) -> dict[str, Column]:
        forms = (lambda row: without_remarks(row["name"]), itemgetter("key"), itemgetter("name"))
        return {plain(form(row)): self.grid[row["key"]] for form in forms for row in self.headings}

    def column_for(self, heading: str) -> TableColumn | None:
        column = super().column_for(heading)
        if column in (None, PRICE):
            bare = _WORDS_FOR_A_PRICE.sub("", RATE_PER_MODEL.sub("", heading[:100])).strip(" :()[]")
            found = (self._grid_by_name.get(plain(name)) for name in (bare, without_remarks(bare)))
            column = next(filter(None, found), column)
        return PRICE_EACH if column is PRICE and RATE_PER_MODEL.search(heading) else column

    def prepare(self, lines: Sequence[TypedLine]) -> None:
        """Turn "/figure", after a price or in its heading, into the Per figure cell."""
        super().prepare(lines)
        marks = [self._take_marks(line) for line in lines]
        # A book that never writes "/figure" in a table may still mean it, so that stays as it is.
        is_ever_marked = any(True in each for each in marks)
        for line, each in zip(lines, marks, strict=True):
            if len(each) > 1:
                line.error = ColumnError(
                    PRICE, "Some of its prices are per figure, and some are not."
                )
            elif True in each or (each and is_ever_marked and PER_FIGURE not in line.cells):
                line.cells[PER_FIGURE] = "yes" if True in each else "no"

    def _take_marks(self, line: TypedLine) -> set[bool]:
        """Take the mark off each price of a line, and say which had one."""
        marks = set()
        for column in [column for column in line.cells if column.is_number]:
            heading = line.header.heading_of(column)
            text, count = RATE_PER_MODEL.subn("", line.cells.pop(column))
            is_headed = column is PRICE_EACH or (
                column is not PRICE and RATE_PER_MODEL.search(heading)
            )
            line.cells[PRICE if column is PRICE_EACH else column] = text
            if text.casefold() not in NOTHING:
                marks.add(bool(count or is_headed))
            if column is PRICE and _OTHER_RATE.search(heading):
                self.flat_rates.append(heading)
        return marks

    def close(self, *, has_base: bool) -> list[str]:
        headings = dict.fromkeys(self.flat_rates)
        return [f"The rate in the heading “{each[:60]}”: its prices are flat" for each in headings]

    def rows(self) -> list[Document]:
        return list(self.group.get("options", ()))

    def holds(self, row: Document) -> bool:
        return self.draft.table_of(row) is self.group

    def whole_key(self, typed: str) -> str:
        return f"{self.model.key}.{typed}"

    def typed_key(self, row: Document) -> str:
        return str(row["key"])

    def _add(self, line: TypedLine) -> Document:
        return self.draft.add("options", line.name, line.key, table=self.group)

    def finish(self, row: Document, line: TypedLine) -> None:
        prices = row.get("prices", {})
        if "price" not in row and not prices and "formula" not in row:
            raise ColumnError(PRICE, NO_COST)
        is_only_flat = [column for column in line.changed if column.is_number] == [PRICE]
        if is_only_flat and "price" in row and self.grid and self.grid.keys() <= prices.keys():
            example = self.headings[0]["name"]
            raise ColumnError(
                PRICE, f"It has a price for each column. Name one, such as {example}."
            )
        option = Option(
            table=self.model, formula=row.get("formula", ""), price=row.get("price"), prices=prices
        )
        try:
            check_price_formula(option, [each["key"] for each in row.get("parameters", ())])
        except ValidationError as error:
            raise ColumnError(FORMULA, error.messages[0]) from None

    def columns_downloaded(self, rows: Sequence[Document]) -> Sequence[Column]:
        """Leave out an empty column of flat prices, which would only confuse beside a grid."""
        has_flat = not self.grid or any("price" in row for row in rows)
        return [column for column in self.columns if has_flat or column is not PRICE]


RULESET_LISTS: dict[str, type[PriceSheet]] = {
    each.section: each for each in (UnitTypes, SupportCards)
}
