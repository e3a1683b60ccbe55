"""Lists as people type them in one cell, and as we write them back. Faults are ValueErrors."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from rules.drafts.documents import Document
from rules.engine import parse_number, show
from rules.imports.book import WITHIN, Book, key_in
from rules.imports.cells import name_lists
from rules.imports.cells.amounts import NO_CALIBRE, WHOLE
from rules.imports.cells.name_lists import IsKnown, Named, parts

_LISTED = re.compile(rf"(\S{{1,12}}?) ?× ?(.+)|([\dD][\dD+–-]*) ?x (.+)|(\d+) {NO_CALIBRE}(.+)")
_UNPLAIN = re.compile(rf"(?i)[,;()\[\]\n×›]|^{WHOLE}|^any |\b(?:and|or|plus|with)\b|\d$")


def spelled(key: str, find: Callable[[str], str | None], *names: str) -> str:
    """The first name that reads back as this row, or else its key."""
    for name in names:
        with suppress(ValueError):
            if not any(map(_UNPLAIN.search, name.split(WITHIN))) and find(name) == key:
                return name
    return f"[{key}]"


def _key_of(row: Document | None) -> str | None:
    return row["key"] if row else None


def name_of(book: Book, section: str, key: str) -> str:
    name = (book.by_key(section, key) or {}).get("name", "")
    return spelled(key, lambda each: _key_of(book.find(section, each)), name)


def datasheet_name(book: Book, key: str, kind: str | None = None) -> str:
    row = book.by_key("datasheets", key) or {"name": ""}
    heading = (book.by_key("datasheet_kinds", row.get("kind", "")) or {}).get("name", "")
    names = row["name"], f"{heading}{WITHIN}{row['name']}"
    return spelled(key, lambda each: _key_of(book.find_datasheet(each, kind)), *names)


def option_name(book: Book, reference: str) -> str:
    prefix, _, key = reference.rpartition(":")
    if prefix:
        name = (book.by_key(f"{prefix}s", key) or {}).get("name", "")
        found = spelled(reference, lambda each: group_named(book, each), name)
        return found if key_in(found) else f"any {found}"
    row = book.by_key("options", key)
    names = [row["name"], f"{book.table_of(row)['name']}{WITHIN}{row['name']}"] if row else []
    return spelled(key, book.find_option, *names)


def group_named(book: Book, name: str) -> str | None:
    if table := book.find_group(name):
        return f"table:{table['key']}"
    return f"tag:{tag['key']}" if (tag := book.find("tags", name)) else None


def models_in(book: Book) -> IsKnown:
    """Make the test of whether some words name a model of the book."""
    return lambda name: bool(key_in(name) or book.find_datasheet(name, ""))


def as_contents(book: Book, models: Iterable[Named]) -> list[Document]:
    counts: dict[str, int] = {}
    for count, name in models:
        key = book.datasheet(name, "")["key"]
        counts[key] = counts.get(key, 0) + count
    return [{"key": key, "count": n} if n > 1 else {"key": key} for key, n in counts.items()]


def read_contents(book: Book, text: str) -> list[Document]:
    return as_contents(book, name_lists.read_models(text, models_in(book)))


def read_model_keys(book: Book, text: str) -> list[str]:
    names = name_lists.read_alternatives(text, models_in(book))
    return sorted({book.datasheet(name, "")["key"] for name in names})


def write_model_keys(book: Book, keys: list[str]) -> str:
    return ", ".join(datasheet_name(book, key, "") for key in sorted(keys))


def write_contents(book: Book, contents: list[Document]) -> str:
    return ", ".join(f"{c.get('count', 1)} {datasheet_name(book, c['key'], '')}" for c in contents)


def read_amounts(book: Book, text: str) -> list[Document]:
    amounts = []
    for part in parts(text):
        match = re.fullmatch(r"([-+−]?[\d.]+) ?×? (.+)", part)
        if match is None:
            raise ValueError(f"Write a number and its name, such as 3 Slots, not “{part[:40]}”.")
        key = book.find_or_add("numbers", match[2])["key"]
        amounts.append({"key": key, "amount": show(parse_number(match[1]))})
    return amounts


def write_amounts(book: Book, amounts: list[Document]) -> str:
    return ", ".join(f"{a['amount']} {name_of(book, 'numbers', a['key'])}" for a in amounts)


def read_listed(book: Book, text: str, kind: str | None = None) -> list[Document]:
    listed = []
    for part in parts(text):
        match = _LISTED.fullmatch(part)
        count, name = filter(None, match.groups()) if match else ("", part)
        if count and book.find_datasheet(part, kind):
            count, name = "", part
        key = book.datasheet(name, kind)["key"]
        listed.append({"key": key, "count": count} if count else {"key": key})
    return listed


def write_listed(book: Book, listed: list[Document], kind: str | None = None) -> str:
    counts = (f"{each['count']}× " if each.get("count") else "" for each in listed)
    names = (datasheet_name(book, each["key"], kind) for each in listed)
    return ", ".join(count + name for count, name in zip(counts, names, strict=True))
