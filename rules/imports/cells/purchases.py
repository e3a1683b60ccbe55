"""The columns of entries and options, with the phrases that books use in them."""

import re

from config.lib.tables.words import COST
from rules.drafts import Document
from rules.engine.exact import show
from rules.engine.pack import Picking
from rules.imports.book import Book
from rules.imports.cells import contents, notation
from rules.imports.cells.columns import Column, of_field, put, row_column, rows_column, whole_column
from rules.imports.cells.notation import WHOLE
from rules.imports.values import NOTHING

_SO_MANY = rf"(?:(any number of|up to {WHOLE}) )?"
_ADDS = re.compile(rf"(?is)(?:(?:may )?adds? )?{_SO_MANY}(.*)")
_REPLACES = re.compile(rf"(?is)replaces? {_SO_MANY}(.+?) with (?:an equal number of )?(.+)")
BUNDLE = re.compile(rf"(?i)(.+?)(?:[,;\n]\s*(?:or )?| or )(.+?) (?:for ({WHOLE})|(?:per|a) pair)")


def _read_options(book: Book, entry: Document, text: str) -> None:
    """Its choice of contents stays on offer for as long as a rule asks for one."""
    offered = notation.read_offered(book, text)
    asked_for = [rule.get("of") for rule in book.rows("counting_rules") if not rule.get("retired")]
    choices = {f"table:{table['key']}" for table in book.groups() if table.get("for_one_entry")}
    choices -= {each["option"] for each in offered}
    kept = [
        each
        for each in entry.get("options", ())
        if each["option"] in choices and [each["option"]] in asked_for
    ]
    put(entry, "options", [*kept, *offered])


def _write_options(book: Book, entry: Document) -> str:
    return notation.write_offered(book, entry.get("options", []))


def _read_entry_cost(book: Book, text: str) -> str | None:
    if re.search(r"(?i)\b(each|per)\b|/ ?[a-z]{3}", text):
        raise ValueError("Give the cost of the smallest unit. Make further models an option.")
    return _cost(text)


def _cost(text: str) -> str | None:
    return None if text.casefold() in NOTHING else show(notation.price(text))


def _read_option_cost(book: Book, row: Document, text: str) -> None:
    bundle = BUNDLE.fullmatch(text)
    put(row, "price", _cost(bundle[1] if bundle else text))
    put(row, "bundle_price", show(notation.price(bundle[2])) if bundle else None)
    put(row, "bundle_size", notation.whole(bundle[3] or "2") if bundle else None)


def _write_option_cost(book: Book, row: Document) -> str:
    if "bundle_size" in row:
        return f"{row.get('price', '')}, or {row.get('bundle_price', '')} for {row['bundle_size']}"
    return str(row.get("price", ""))


def _read_adds(book: Book, row: Document, text: str) -> None:
    if replacing := _REPLACES.fullmatch(text):
        so_many, old, text = replacing.groups()
        put(row, "replaces", replaced := notation.read_contents(book, old))
        if len(replaced) == 1 and not re.match(rf"(?i){WHOLE}", text):  # one for one
            text = f"{replaced[0].get('count', 1)} {text}"
    elif adding := _ADDS.fullmatch(text):
        so_many, text = adding.groups()
    if so_many and (limits := notation.span(so_many.casefold().removesuffix(" of"))):
        row["max_quantity"] = limits[1]
    put(row, "contains", notation.read_contents(book, text))


def _read_range(book: Book, row: Document, text: str) -> None:
    low, high = notation.span(text) or (0, notation.whole(text or "1"))
    put(row, "min_quantity", low if low > 1 else None)
    row["max_quantity"] = high


def _write_range(book: Book, row: Document) -> str:
    if "max_quantity" not in row:
        return ""
    return f"{row.get('min_quantity', 0)} to {row['max_quantity']}"  # Excel reads 1-3 as a date


def _write_contents(book: Book, row: Document) -> str:
    return notation.write_contents(book, row.get("contains", []))


ENTRY_COST = of_field(
    "Cost", "price", _read_entry_cost, lambda _, price: price, pattern=COST, is_number=True
)
CONTAINS = Column(
    "Contains",
    contents.write_contents,
    contents.read_contents,
    spellings=("contents", "units", "core units", "models"),
)
OPTIONS = Column("Options", _write_options, _read_options, spellings=("upgrades", "may take"))
AT_MOST = whole_column("At most", "max_copies", 0, "most", "limit")
SHARED_WITH = rows_column("Shared with", "shared_with", "factions")
UNIT_TYPE = row_column("Unit type", "unit_type", "unit_types")

OPTION_COST = Column(
    "Cost", _write_option_cost, _read_option_cost, spellings=("each",), pattern=COST, is_number=True
)
RANGE = Column(
    "Range", _write_range, _read_range, spellings=("most", "max", "at most", "up to", "limit")
)
ADDS = Column(
    "Adds", _write_contents, _read_adds, spellings=("units", "contains", "effect", "each one")
)
REPLACES = of_field("Replaces", "replaces", notation.read_contents, notation.write_contents)
SIZE = whole_column("Size", "size", 1)
PICKING = {
    Picking.ONE.value: "one",
    Picking.AT_MOST_ONE.value: "at most one",
    Picking.EACH_ONCE.value: "each once",
    Picking.QUANTITIES.value: "any",
}
