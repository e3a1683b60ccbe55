"""The columns that all sheets of a faction share. Forms use them too, one cell at a time."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from config.lib.tables import TableColumn
from rules.drafts.documents import Document
from rules.engine import SENTENCE_LENGTH, TEXT_LENGTH
from rules.imports.cells import amounts, name_lists, notation
from rules.imports.faction_draft import FactionDraft
from rules.imports.values import NOTHING, read_yes_or_no


@dataclass(frozen=True, eq=False)
class Column(TableColumn):
    write: Callable[[FactionDraft, Document], str]
    read: Callable[[FactionDraft, Document, str], None]
    """Changes the row, or raises a ValueError."""
    _: KW_ONLY
    known_as: str = ""
    """Set where its title can change while a file is out."""
    is_of_the_group: bool = False
    """All options of a group show the same cell."""

    @property
    def id(self) -> str:
        return self.known_as or self.title


def put(row: Document, name: str, value: Any) -> None:
    """Set a row's field. A document leaves out what is empty."""
    if value is None or value is False or value in ("", []):
        row.pop(name, None)
    else:
        row[name] = value


def of_field(
    title: str,
    name: str,
    read: Callable[[FactionDraft, str], Any],
    write: Callable[[FactionDraft, Any], str],
    *spellings: str,
    **options: Any,
) -> Column:
    return Column(
        title,
        lambda draft, row: write(draft, row[name]) if name in row else "",
        lambda draft, row, text: put(row, name, read(draft, text) if text else None),
        spellings=spellings,
        **options,
    )


def checked_length(text: str, most: int) -> str:
    if len(text) > most:
        raise ValueError(f"It can have at most {most:,} characters.")
    return text


def text_column(title: str, name: str, most: int, *spellings: str) -> Column:
    return of_field(
        title, name, lambda _, text: checked_length(text, most), lambda _, text: text, *spellings
    )


def tick_column(title: str, name: str, *spellings: str) -> Column:
    return of_field(title, name, lambda _, text: read_yes_or_no(text), lambda *_: "yes", *spellings)


def whole_column(title: str, name: str, least: int, *spellings: str) -> Column:
    def read(draft: FactionDraft, text: str) -> int | None:
        if text.casefold() in (*NOTHING, "any"):
            return None
        limits = amounts.span(text)
        return limits[1] if limits and not limits[0] else amounts.whole(text, least)

    return of_field(title, name, read, lambda _, number: str(number), *spellings, is_number=True)


def _keys_named(draft: FactionDraft, section: str, text: str, *, adds: bool = False) -> list[str]:
    keys = set()
    for part in name_lists.parts(text):
        row = draft.find_or_add(section, part) if adds else draft.find(section, part)
        if row is None:
            raise ValueError(f"“{part[:60]}” is not among the {section.replace('_', ' ')}.")
        keys.add(row["key"])
    return sorted(keys)


def rows_column(title: str, name: str, section: str, *spellings: str, adds: bool = False) -> Column:
    """Make a column that names some rows of a section."""

    def read(draft: FactionDraft, text: str) -> list[str]:
        return _keys_named(draft, section, text, adds=adds)

    def write(draft: FactionDraft, keys: list[str]) -> str:
        return ", ".join(notation.name_of(draft, section, key) for key in sorted(keys))

    return of_field(title, name, read, write, *spellings)


def row_column(title: str, name: str, section: str) -> Column:
    """Make a column that names one row of a section."""

    def read(draft: FactionDraft, text: str) -> str:
        keys = _keys_named(draft, section, text)
        if len(keys) > 1:
            raise ValueError("Name only one.")
        return keys[0] if keys else ""

    return of_field(title, name, read, lambda draft, key: notation.name_of(draft, section, key))


def _read_shown(draft: FactionDraft, text: str) -> list[str]:
    return sorted({draft.datasheet(part)["key"] for part in name_lists.parts(text)})


def _write_shown(draft: FactionDraft, keys: list[str]) -> str:
    return ", ".join(notation.datasheet_name(draft, key) for key in sorted(keys))


CATEGORIES = rows_column("Category", "categories", "categories", "categories", "role", adds=True)
GIVES = of_field("Gives", "gives", notation.read_amounts, notation.write_amounts)
TAKES = of_field("Takes", "takes", notation.read_amounts, notation.write_amounts)
SHOWS = of_field("Shows", "datasheets", _read_shown, _write_shown, "rules", "special rules")
COMMANDER = tick_column("Supreme Commander", "commander")
RETIRED = tick_column("Retired", "retired")
DESCRIPTION = text_column("Description", "description", TEXT_LENGTH, "text", "rule text", "notes")
MESSAGE = text_column("Message", "message", SENTENCE_LENGTH)
