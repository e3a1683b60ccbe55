"""One faction's view of a draft: its rows, found by the names that people give them."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from rules.drafts import Document
from rules.engine.pack import NAME_LENGTH
from rules.engine.wording import either
from rules.keys import key_from, unused_key
from rules.spreadsheets.names import words

DEFAULT_GROUP = "Upgrades"
WITHIN = " › "
_KEY = re.compile(r"\[([a-z0-9.:-]+)\]")


def plain(name: str) -> str:
    return "".join(words(name)) + "+" * name.count("+")


@lru_cache(maxsize=8192)
def singular(name: str) -> str:
    """Alike for "Valkyrie", "Valkyries" and "Valkyrie units"."""
    *first, last = words(name)
    if first and last in ("unit", "units"):
        *first, last = first
    stem = re.sub("men$", "man", last).rstrip("se") or last
    return "".join([*first, re.sub("y$", "i", stem), "+" * name.count("+")])


def key_in(text: str) -> str | None:
    """A row can always be named by its key, in square brackets."""
    match = _KEY.fullmatch(text.strip())
    return match[1] if match else None


def named(name: str, rows: Iterable[Document]) -> list[Document]:
    """Those of that very name, or else of its singular or plural. Retired ones come last."""
    close = [row for row in rows if singular(row["name"]) == singular(name)]
    found = [row for row in close if plain(row["name"]) == plain(name)] or close
    return [row for row in found if not row.get("retired")] or found


def only(name: str, rows: list[Document], keys: Iterable[str] = ()) -> Document | None:
    if len(rows) > 1:
        spelled = [f"[{key}]" for key in keys or (row["key"] for row in rows)]
        raise ValueError(f"“{name[:60]}” names several rows. Write {either(spelled)}.")
    return rows[0] if rows else None


class Book:
    """Changes its document. A name that is new adds a row with only that name, to fill in later."""

    def __init__(self, document: Document, faction_key: str, standing: str) -> None:
        self.document, self.key, self.standing = document, faction_key, standing
        self.bare: list[Document] = []
        """The rows that were added by being mentioned."""

    def of_faction(self, key: str) -> "Book":
        other = Book(self.document, key, self.standing)
        other.bare = self.bare
        return other

    def rows(self, section: str) -> list[Document]:
        rows: list[Document] = self.document.setdefault(section, [])
        return rows

    def by_key(self, section: str, key: str) -> Document | None:
        return next((row for row in self.rows(section) if row["key"] == key), None)

    @property
    def faction(self) -> Document:
        return self.by_key("factions", self.key) or {}

    @property
    def entries(self) -> list[Document]:
        entries: list[Document] = self.faction.setdefault("entries", [])
        return entries

    def add(self, rows: list[Document], name: str, key: str = "", **fields: Any) -> Document:
        if not 0 < len(name) <= NAME_LENGTH:
            raise ValueError(f"“{name[:40]}”: a name has 1 to {NAME_LENGTH} characters.")
        key = unused_key(key_from(key or name) or "row", {row["key"] for row in rows})
        row = {"key": key, "name": name, "standing": self.standing, **fields}
        rows.append(row)
        return row

    def mention(self, rows: list[Document], name: str, **fields: Any) -> Document:
        if key_in(name):
            raise ValueError(f"Nothing here has the key {name}.")
        self.bare.append(row := self.add(rows, name, **fields))
        return row

    def find(self, section: str, name: str, rows: list[Document] | None = None) -> Document | None:
        """Among ``rows``, which are all of the section unless given. The faction's own go first."""
        if key := key_in(name):
            return self.by_key(section, key)
        found = named(name, self.rows(section) if rows is None else rows)
        return only(name, [row for row in found if row.get("faction") == self.key] or found)

    def find_or_add(self, section: str, name: str) -> Document:
        return self.find(section, name) or self.mention(self.rows(section), name)

    def open_rows(self, section: str) -> list[Document]:
        """The faction's own, and those that belong to none."""
        return [row for row in self.rows(section) if row.get("faction", "") in ("", self.key)]

    def find_datasheet(self, name: str, kind: str | None = None) -> Document | None:
        """Of one kind; or of any; or with "" of the kinds that formations are made of."""
        rows = self.open_rows("datasheets")
        heading, _, rest = name.partition(WITHIN.strip())
        if rest and (of := self.find("datasheet_kinds", heading.strip())):
            name, kind = rest.strip(), of["key"]
        if kind:
            rows = [row for row in rows if row.get("kind") == kind]
        elif kind == "":
            others = self._kinds_that_are_not_contents()
            rows = [row for row in rows if row.get("kind") not in others]
        return self.find("datasheets", name, rows)

    def datasheet(self, name: str, kind: str | None = None) -> Document:
        fields = {"faction": self.key, "kind": kind or ""}
        return self.find_datasheet(name, kind) or self.mention(
            self.rows("datasheets"), name, **fields
        )

    def _kinds_that_are_not_contents(self) -> set[str]:
        """A tank and its gun often have one name."""
        rules = {kind["key"] for kind in self.rows("datasheet_kinds") if not kind.get("columns")}
        return self.kinds_listed() | rules

    def kinds_listed(self) -> set[str]:
        """By datasheets of another kind."""
        sheets = self.open_rows("datasheets")
        kinds = {row["key"]: row.get("kind", "") for row in sheets}
        listed = {
            kinds.get(each["key"], "")
            for row in sheets
            for each in row.get("lists", ())
            if kinds.get(each["key"]) != row.get("kind")
        }
        return listed - {""}

    def groups(self) -> list[Document]:
        return [row for row in self.open_rows("tables") if row.get("scope") != "army"]

    def group(self, name: str, **fields: Any) -> Document:
        fields = {"faction": self.key, "picking": "quantities", **fields}
        found = self.find("tables", name, self.groups())
        return found or self.add(self.rows("tables"), name, **fields)

    def options(self, tables: Iterable[Document]) -> Iterator[tuple[str, Document, Document]]:
        """Each with its whole key and its table."""
        for table in tables:
            for row in table.get("options", ()):
                yield f"{table['key']}.{row['key']}", table, row

    def option_at(self, key: str) -> tuple[Document, Document] | None:
        table_key, _, row_key = key.partition(".")
        table = self.by_key("tables", table_key) or {}
        row = next((row for row in table.get("options", ()) if row["key"] == row_key), None)
        return (table, row) if row else None

    def find_option(self, name: str) -> str | None:
        if key := key_in(name):
            return key if self.option_at(key) else None
        heading, _, rest = name.partition(WITHIN.strip())
        if rest and (table := self.find("tables", heading.strip(), self.groups())):
            name, tables = rest.strip(), [table]
        else:
            tables = [table for table in self.groups() if not table.get("for_one_entry")]
        places = {id(row): (key, table) for key, table, row in self.options(tables)}
        found = named(name, (row for _, _, row in self.options(tables)))
        found = [row for row in found if places[id(row)][1].get("faction")] or found
        row = only(name, found, [places[id(row)][0] for row in found])
        return places[id(row)][0] if row else None

    def option(self, name: str) -> str:
        if key := self.find_option(name):
            return key
        heading, _, own_name = name.rpartition(WITHIN.strip())
        table = self.group(heading.strip() or DEFAULT_GROUP)
        row = self.mention(table.setdefault("options", []), own_name.strip(), max_quantity=1)
        return f"{table['key']}.{row['key']}"

    def move_option(self, key: str, table: Document) -> Document:
        """Its key changes with its table, and so does every mention of it."""
        old_table, row = self.option_at(key) or ({}, {})
        old_table["options"].remove(row)
        options = table.setdefault("options", [])
        row["key"] = unused_key(row["key"], {other["key"] for other in options})
        options.append(row)
        _replace_text(self.document, key, f"{table['key']}.{row['key']}")
        if not old_table["options"] and old_table["name"] == DEFAULT_GROUP:
            self.rows("tables").remove(old_table)
        return row


def _replace_text(node: Any, old: str, new: str) -> None:
    for place, value in node.items() if isinstance(node, dict) else enumerate(node):
        if isinstance(value, dict | list):
            _replace_text(value, old, new)
        elif value == old and place not in ("name", "description", "note"):
            node[place] = new
