"""The columns of entries and options, with the phrases that books use in them."""

import re
from collections.abc import Iterable

from config.lib.tables.words import COST
from rules.drafts.documents import Document
from rules.engine import Picking, show
from rules.imports.cells import (
    amounts,
    contents,
    effects,
    name_lists,
    notation,
    offers,
    phrases,
    upgrades,
)
from rules.imports.cells.columns import (
    Column,
    of_field,
    put,
    row_column,
    rows_column,
    tick_column,
    whole_column,
)
from rules.imports.faction_draft import FactionDraft
from rules.imports.values import NOTHING


def _read_options(draft: FactionDraft, entry: Document, text: str) -> None:
    """Read an entry's options. Its choice of contents stays on offer while a rule asks for one."""
    offered = offers.read_offers(draft, entry, text)
    asked_for = [rule.get("of") for rule in draft.rows("counting_rules") if not rule.get("retired")]
    choices = {f"table:{table['key']}" for table in draft.groups() if table.get("for_one_entry")}
    choices -= {each["option"] for each in offered}
    kept = [
        each
        for each in entry.get("options", ())
        if each["option"] in choices and [each["option"]] in asked_for
    ]
    put(entry, "options", [*kept, *offered])


def read_entry_cost(draft: FactionDraft, text: str) -> str | None:
    if text.casefold() in NOTHING:
        return None
    if re.search(r"(?i)\b(each|per)\b|/ ?[a-z]{3}", text):
        raise ValueError("Give the cost of the smallest unit. Make further models an option.")
    price = amounts.read_price(text)
    if price != amounts.Price(price.points):
        raise ValueError("Give one cost. Make whatever else can be bought an option.")
    if price.points < 0 and not text.lstrip("'").startswith(("-", "−", "–")):
        raise ValueError(f"“{text[:20]}” can mean a negative cost. Write the number alone.")
    return show(price.points)


def _read_option_cost(draft: FactionDraft, row: Document, text: str) -> None:
    upgrades.put_price(row, None if text.casefold() in NOTHING else amounts.read_price(text))


def _write_option_cost(draft: FactionDraft, row: Document) -> str:
    text = str(row.get("price", ""))
    if text and row.get("per_model"):
        text += " per model"
    if "bundle_size" in row:
        text += f", or {row.get('bundle_price', '')} for {row['bundle_size']}"
    if text and row.get("free_quantity"):
        text += f", first {row['free_quantity']} free"
    return text


def is_phrase(draft: FactionDraft, text: str) -> bool:
    """Tell whether an Adds cell says more than which models are added."""
    is_more = phrases.starts_as_a_phrase(text) or name_lists.is_choice(text)
    return is_more and not notation.models_in(draft)(text)


def _read_adds(draft: FactionDraft, row: Document, text: str) -> None:
    if not is_phrase(draft, text):
        put(row, "contains", notation.read_contents(draft, text))
        return
    upgrade = phrases.read_upgrade(text, notation.models_in(draft))
    way, *others = upgrade.ways
    if others or way.optional or upgrade.hosts:
        raise ValueError(f"“{text[:60]}” takes more than one row. Paste it among the options.")
    row.pop("contains", None)
    if upgrade.most:
        row.pop("min_quantity", None)
    row.update(upgrades.option_fields(draft, upgrade, way))


def _read_range(draft: FactionDraft, row: Document, text: str) -> None:
    low, high = amounts.span(text) or (0, amounts.whole(text or "1"))
    put(row, "min_quantity", low if low > 1 else None)
    row["max_quantity"] = high


def _write_range(draft: FactionDraft, row: Document) -> str:
    if "max_quantity" not in row:
        return ""
    return f"{row.get('min_quantity', 0)} to {row['max_quantity']}"  # Excel reads 1-3 as a date


def _write_contents(draft: FactionDraft, row: Document) -> str:
    return notation.write_contents(draft, row.get("contains", []))


ENTRY_COST = of_field(
    "Cost", "price", read_entry_cost, lambda _, price: price, pattern=COST, is_number=True
)
CONTAINS = Column(
    "Contains",
    contents.write_contents,
    contents.read_contents,
    spellings=("contents", "units", "core units", "models", "composition", "unit size"),
)
OPTIONS = Column(
    "Options",
    offers.write_offers,
    _read_options,
    spellings=("may take",),
    pattern=r"(?:allowed|available|optional)?(?:upgrades?|options|extras|extraunits)(?:allowed|available)?",
)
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
CHANGES = Column("Changes", effects.write_changes, effects.read_changes)
PAID_BY = of_field(
    "Models that pay", "per_model_of", notation.read_model_keys, notation.write_model_keys
)
LEAVES = rows_column("Leaves category", "leaves", "categories", adds=True)
CAPACITY = whole_column("Carries", "capacity", 1, "capacity")
PASSENGERS = of_field(
    "Carries only", "carries", notation.read_model_keys, notation.write_model_keys
)
JUST_ENOUGH = tick_column("Just enough", "just_enough")
PICKING = {
    Picking.ONE.value: "one",
    Picking.AT_MOST_ONE.value: "at most one",
    Picking.EACH_ONCE.value: "each once",
    Picking.QUANTITIES.value: "any",
}


def in_reading_order(columns: Iterable[Column], *, is_new: bool) -> list[Column]:
    """Read a new entry's contents before its options, which speak of them.

    Read an old one's last, since a choice that leaves its contents leaves its options too.
    """
    return sorted(columns, key=lambda column: column is (OPTIONS if is_new else CONTAINS))
