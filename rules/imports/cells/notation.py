"""Lists as people type them in one cell, and as we write them back. Faults are ValueErrors."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache

from rules.drafts.documents import Document
from rules.engine import parse_number, show
from rules.imports.cells import name_lists
from rules.imports.cells.amounts import NO_CALIBRE, WHOLE
from rules.imports.cells.name_lists import IsKnown, Named, parts
from rules.imports.faction_draft import WITHIN, FactionDraft, key_in

_LISTED = re.compile(rf"(\S{{1,12}}?) ?× ?(.+)|([\dD][\dD+–-]*) ?x (.+)|(\d+) {NO_CALIBRE}(.+)")
_UNPLAIN = re.compile(rf"(?i)[,;()\[\]\n×›]|^{WHOLE}|^any |\b(?:and|or|plus|with)\b|\d$")


def spelled(key: str, find: Callable[[str], str | None], *names: str) -> str:
    """Return the first name that reads back as this row, or else its key."""
    for name in names:
        with suppress(ValueError):
            if not any(map(_UNPLAIN.search, name.split(WITHIN))) and find(name) == key:
                return name
    return f"[{key}]"


def _key_of(row: Document | None) -> str | None:
    return row["key"] if row else None


def name_of(draft: FactionDraft, section: str, key: str) -> str:
    name = (draft.by_key(section, key) or {}).get("name", "")
    return spelled(key, lambda each: _key_of(draft.find(section, each)), name)


def datasheet_name(draft: FactionDraft, key: str, kind: str | None = None) -> str:
    if not draft.knows_names:
        return f"[{key}]"
    row = draft.by_key("datasheets", key) or {"name": ""}
    heading = (draft.by_key("datasheet_kinds", row.get("kind", "")) or {}).get("name", "")
    names = row["name"], f"{heading}{WITHIN}{row['name']}"
    return spelled(key, lambda each: _key_of(draft.find_datasheet(each, kind)), *names)


def option_name(draft: FactionDraft, reference: str) -> str:
    prefix, _, key = reference.rpartition(":")
    if prefix:
        name = (draft.by_key(f"{prefix}s", key) or {}).get("name", "")
        found = spelled(reference, lambda each: group_named(draft, each), name)
        return found if key_in(found) else f"any {found}"
    row = draft.by_key("options", key)
    names = [row["name"], f"{draft.table_of(row)['name']}{WITHIN}{row['name']}"] if row else []
    return spelled(key, draft.find_option, *names)


def group_named(draft: FactionDraft, name: str) -> str | None:
    table = draft.find_group(name)
    if table:
        return f"table:{table['key']}"
    tag = draft.find("tags", name)
    return f"tag:{tag['key']}" if tag else None


def models_in(draft: FactionDraft) -> IsKnown:
    """Make the test of whether some words name a model of the book."""
    return lambda name: bool(key_in(name) or draft.find_datasheet(name, ""))


def as_contents(draft: FactionDraft, models: Iterable[Named]) -> list[Document]:
    counts: dict[str, int] = {}
    for count, name in models:
        key = draft.datasheet(name, "")["key"]
        counts[key] = counts.get(key, 0) + count
    return [{"key": key, "count": n} if n > 1 else {"key": key} for key, n in counts.items()]


def read_contents(draft: FactionDraft, text: str) -> list[Document]:
    return as_contents(draft, name_lists.read_models(text, cache(models_in(draft))))


def read_model_keys(draft: FactionDraft, text: str) -> list[str]:
    names = name_lists.read_alternatives(text, models_in(draft))
    return sorted({draft.datasheet(name, "")["key"] for name in names})


def write_model_keys(draft: FactionDraft, keys: list[str]) -> str:
    return ", ".join(datasheet_name(draft, key, "") for key in sorted(keys))


def write_contents(draft: FactionDraft, contents: list[Document]) -> str:
    return ", ".join(f"{c.get('count', 1)} {datasheet_name(draft, c['key'], '')}" for c in contents)


def read_amounts(draft: FactionDraft, text: str) -> list[Document]:
    amounts = []
    for part in parts(text):
        match = re.fullmatch(r"([-+−]?[\d.]+) ?×? (.+)", part)
        if match is None:
            raise ValueError(f"Write a number and its name, such as 3 Slots, not “{part[:40]}”.")
        key = draft.find_or_add("numbers", match[2])["key"]
        amounts.append({"key": key, "amount": show(parse_number(match[1]))})
    return amounts


def write_amounts(draft: FactionDraft, amounts: list[Document]) -> str:
    return ", ".join(f"{a['amount']} {name_of(draft, 'numbers', a['key'])}" for a in amounts)


def read_listed(draft: FactionDraft, text: str, kind: str | None = None) -> list[Document]:
    listed = []
    for part in parts(text):
        match = _LISTED.fullmatch(part)
        count, name = filter(None, match.groups()) if match else ("", part)
        if count and draft.find_datasheet(part, kind):
            count = ""
            name = part
        key = draft.datasheet(name, kind)["key"]
        listed.append({"key": key, "count": count} if count else {"key": key})
    return listed


def write_listed(draft: FactionDraft, listed: list[Document], kind: str | None = None) -> str:
    counts = (f"{each['count']}× " if each.get("count") else "" for each in listed)
    names = (datasheet_name(draft, each["key"], kind) for each in listed)
    return ", ".join(count + name for count, name in zip(counts, names, strict=True))
