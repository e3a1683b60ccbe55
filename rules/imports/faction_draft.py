"""One faction's view of a draft: its rows, found by the names that people give them."""

import copy
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from config.lib.tables.words import plain
from rules.drafts.documents import Document
from rules.engine import LONGER_LISTS, MAX_IN_ONE_LIST, NAME_LENGTH, either
from rules.imports.names import folded, singular
from rules.models.keys import key_from, unused_key

DEFAULT_GROUP = "Upgrades"
WITHIN = " › "
_KEY = re.compile(r"\[([a-z0-9.:-]+)\]")

Fits = Callable[[Document], bool]


def key_in(text: str) -> str | None:
    """Read a key in square brackets, by which any row can be named."""
    match = _KEY.fullmatch(text.strip())
    return match[1] if match else None


def any_row(row: Document) -> bool:
    return True


class _Index:
    """The rows of one section."""

    def __init__(self) -> None:
        self.by_key: dict[str, Document] = {}
        self.by_name: dict[str, list[Document]] = defaultdict(list)
        self.aliases: dict[str, list[tuple[str, Document]]] = defaultdict(list)
        self.removed_names: set[str] = set()

    def add(self, key: str, row: Document) -> None:
        self.by_key[key] = row
        self.by_name[singular(row["name"])].append(row)

    def remove(self, key: str, row: Document) -> None:
        del self.by_key[key]
        _remove(self.by_name[singular(row["name"])], row)

    def forget(self, row: Document) -> None:
        for aliases in self.aliases.values():
            aliases[:] = [(alias, each) for alias, each in aliases if each is not row]


class FactionDraft:
    """Changes its document. A name that is new adds a row with only that name, to fill in later.

    Beside the document's own sections it has "entries", which are the faction's, and "options",
    which are those of all tables. Rows are added, renamed and removed only through its methods.
    """

    def __init__(self, document: Document, faction_key: str, standing: str) -> None:
        self.document = document
        self.key = faction_key
        self.standing = standing
        self.bare: list[Document] = []
        """The rows that were added by being mentioned."""
        self.knows_names = True
        self.ways_read = 0
        """How many options phrases have spelled out, which is the slow part of an import."""
        self._indexes: dict[str, _Index] = {}
        self._tables: dict[int, Document] = {}
        self._kinds_listed: dict[str, set[str]] = {}

    def of_faction(self, key: str) -> "FactionDraft":
        other = copy.copy(self)
        other.key = key
        return other

    def by_keys(self) -> "FactionDraft":
        """Return a view in which cells name rows by key, so that a rename changes no cell."""
        other = copy.copy(self)
        other.knows_names = False
        return other

    # Sections

    def rows(self, section: str) -> list[Document]:
        if section == "options":
            return list(self._index(section).by_key.values())
        parent = self.faction if section == "entries" else self.document
        rows: list[Document] = parent.setdefault(section, [])
        return rows

    def _index(self, section: str) -> _Index:
        if section not in self._indexes:
            index = self._indexes[section] = _Index()
            if section == "options":
                for key, table, row in self.options(self.rows("tables")):
                    self._tables[id(row)] = table
                    index.add(key, row)
            else:
                for row in self.rows(section):
                    index.add(row["key"], row)
        return self._indexes[section]

    def by_key(self, section: str, key: str) -> Document | None:
        return self._index(section).by_key.get(key)

    def key_of(self, section: str, row: Document) -> str:
        """Return its key. An option's starts with that of its table."""
        return f"{self.table_of(row)['key']}.{row['key']}" if section == "options" else row["key"]

    @property
    def faction(self) -> Document:
        return self.by_key("factions", self.key) or {}

    @property
    def entries(self) -> list[Document]:
        return self.rows("entries")

    def is_open(self, row: Document) -> bool:
        """Say whether it is the faction's own, or belongs to none."""
        return row.get("faction", "") in ("", self.key)

    # Changes

    def add(self, section: str, name: str, key: str = "", **fields: Any) -> Document:
        """Add a row. An option needs its ``table``."""
        if not 0 < len(name) <= NAME_LENGTH:
            raise ValueError(f"“{name[:40]}”: a name has 1 to {NAME_LENGTH} characters.")
        table = fields.pop("table", None)
        row = {"key": key_from(key or name) or "row", "name": name, "standing": self.standing}
        row |= fields
        self._insert(section, row, table)
        return row

    def _insert(self, section: str, row: Document, table: Document | None) -> None:
        index = self._index(section)
        rows = table.setdefault("options", []) if table else self.rows(section)
        most = LONGER_LISTS.get(section, MAX_IN_ONE_LIST)
        if len(rows) >= most:
            raise ValueError(
                f"A list of {section.replace('_', ' ')} can have at most {most:,} rows."
            )
        taken = {each["key"] for each in rows} if table else index.by_key
        row["key"] = unused_key(row["key"], taken)
        rows.append(row)
        if table:
            self._tables[id(row)] = table
        index.add(self.key_of(section, row), row)

    def remove(self, section: str, row: Document) -> None:
        if section == "tables":
            for option in list(row.get("options", ())):
                self.remove("options", option)
        index = self._index(section)
        index.remove(self.key_of(section, row), row)
        index.forget(row)
        _remove(self.table_of(row)["options"] if section == "options" else self.rows(section), row)

    def rename(self, section: str, row: Document, name: str) -> None:
        index = self._index(section)
        key = self.key_of(section, row)
        index.remove(key, row)
        row["name"] = name
        index.add(key, row)

    def mention(self, section: str, name: str, **fields: Any) -> Document:
        if key_in(name):
            raise ValueError(f"Nothing here has the key {name}.")
        if singular(name) in self._index(section).removed_names:
            raise ValueError(f"“{name[:60]}” has been removed since you downloaded this file.")
        row = self.add(section, name, **fields)
        self.bare.append(row)
        return row

    # Names

    def know_as(self, section: str, key: str, name: str) -> None:
        """Take this name for the row that has, or had, this key. An old file still uses it."""
        index = self._index(section)
        row = self.by_key(section, key)
        if row is None:
            index.removed_names.add(singular(name))
        else:
            index.aliases[singular(name)].append((name, row))

    def named(self, section: str, name: str, fits: Fits = any_row) -> list[Document]:
        """List the rows of that very name, or else of its singular or plural."""
        if not self.knows_names:
            return []
        index = self._index(section)
        stem = singular(name)
        aliases = [
            (alias, row)
            for alias, row in index.aliases.get(stem, ())
            if alias != row["name"] and fits(row)
        ]
        current = [(row["name"], row) for row in index.by_name.get(stem, ()) if fits(row)]
        if not aliases and len(current) < 2:
            return [row for _, row in current]
        for form in (folded, plain, singular):
            for pairs in (aliases, current):
                found = list({id(r): r for n, r in pairs if form(n) == form(name)}.values())
                if found:
                    return [row for row in found if not row.get("retired")] or found
        return []

    def only(self, section: str, name: str, rows: list[Document]) -> Document | None:
        """Return the one row, if there is any. The faction's own go before those that it shares."""
        owners = map(self.table_of, rows) if section == "options" else rows
        own = [row for row, of in zip(rows, owners, strict=True) if of.get("faction") == self.key]
        rows = own or rows
        if len(rows) > 1:
            keys = [f"[{self.key_of(section, row)}]" for row in rows[:10]]
            raise ValueError(f"“{name[:60]}” names several rows. Write {either(keys)}.")
        return rows[0] if rows else None

    def find(self, section: str, name: str, fits: Fits = any_row) -> Document | None:
        key = key_in(name)
        if key:
            return self.by_key(section, key)
        return self.only(section, name, self.named(section, name, fits))

    def find_or_add(self, section: str, name: str) -> Document:
        return self.find(section, name) or self.mention(section, name)

    # Datasheets

    def find_datasheet(self, name: str, kind: str | None = None) -> Document | None:
        """Look in one kind; with None in any; with "" in those that formations are made of."""
        heading, _, rest = name.partition(WITHIN.strip())
        named_kind = self.find("datasheet_kinds", heading.strip()) if rest else None
        if named_kind:
            name = rest.strip()
            kind = named_kind["key"]

        def fits(row: Document) -> bool:
            if kind == "":
                return self._can_be_contained(row) and self.is_open(row)
            return kind in (None, row.get("kind")) and self.is_open(row)

        return self.find("datasheets", name, fits)

    def datasheet(self, name: str, kind: str | None = None) -> Document:
        found = self.find_datasheet(name, kind)
        return found or self.mention("datasheets", name, faction=self.key, kind=kind or "")

    def _can_be_contained(self, datasheet: Document) -> bool:
        """Tell a tank from its gun and from a special rule, which may have the same name."""
        kind = self.by_key("datasheet_kinds", datasheet.get("kind", ""))
        return not kind or (bool(kind.get("columns")) and kind["key"] not in self.kinds_listed())

    def kinds_listed(self) -> set[str]:
        """Find the kinds that datasheets of another kind list."""
        if self.key not in self._kinds_listed:
            pairs = {
                (row.get("kind", ""), self.kind_of(each["key"]))
                for row in filter(self.is_open, self.rows("datasheets"))
                for each in row.get("lists", ())
            }
            self._kinds_listed[self.key] = {kind for of, kind in pairs if kind not in (of, "")}
        return self._kinds_listed[self.key]

    def forget_kinds_listed(self) -> None:
        self._kinds_listed.clear()

    def kind_of(self, datasheet_key: str) -> str:
        return str((self.by_key("datasheets", datasheet_key) or {}).get("kind", ""))

    # Groups and options

    def is_group(self, table: Document) -> bool:
        return self.is_open(table) and table.get("scope") != "army"

    def groups(self) -> list[Document]:
        return list(filter(self.is_group, self.rows("tables")))

    def find_group(self, name: str) -> Document | None:
        return self.find("tables", name, self.is_group)

    def group(self, name: str, **fields: Any) -> Document:
        fields = {"faction": self.key, "picking": "quantities", **fields}
        return self.find_group(name) or self.add("tables", name, **fields)

    def options(self, tables: Iterable[Document]) -> Iterator[tuple[str, Document, Document]]:
        """Yield each with its whole key and its table."""
        for table in tables:
            for row in table.get("options", ()):
                yield f"{table['key']}.{row['key']}", table, row

    def table_of(self, option: Document) -> Document:
        self._index("options")
        return self._tables[id(option)]

    def is_for_any_entry(self, option: Document) -> bool:
        table = self.table_of(option)
        return self.is_group(table) and not table.get("for_one_entry")

    def find_option(self, name: str) -> str | None:
        heading, _, rest = name.partition(WITHIN.strip())
        table = self.find_group(heading.strip()) if rest else None
        if table:
            row = self.find("options", rest.strip(), lambda row: self.table_of(row) is table)
        else:
            row = self.find("options", name, self.is_for_any_entry)
        return self.key_of("options", row) if row else None

    def option(self, name: str) -> str:
        key = self.find_option(name)
        if key:
            return key
        heading, _, own_name = name.rpartition(WITHIN.strip())
        table = self.group(heading.strip() or DEFAULT_GROUP)
        row = self.mention("options", own_name.strip(), table=table, max_quantity=1)
        return self.key_of("options", row)

    def move_option(self, row: Document, table: Document) -> None:
        """Move it. Its key changes with its table, and so does every mention of it."""
        old_table = self.table_of(row)
        old_key = self.key_of("options", row)
        self.remove("options", row)
        self._insert("options", row, table)
        self._redirect(old_table, old_key, self.key_of("options", row))

    def replace_with_group(self, row: Document, table: Document) -> None:
        """Remove an option. Whatever mentions it then means any option of the group."""
        old_table = self.table_of(row)
        old_key = self.key_of("options", row)
        self.remove("options", row)
        _remove(self.bare, row)
        self._redirect(old_table, old_key, f"table:{table['key']}")

    def _redirect(self, old_table: Document, old_key: str, reference: str) -> None:
        _replace_text(self.document, old_key, reference)
        if not old_table["options"] and old_table["name"] == DEFAULT_GROUP:
            self.remove("tables", old_table)


def _remove(rows: list[Document], row: Document) -> None:
    """Remove this very row, and not one that equals it."""
    rows[:] = [each for each in rows if each is not row]


def _replace_text(node: Any, old: str, new: str) -> None:
    for place, value in node.items() if isinstance(node, dict) else enumerate(node):
        if isinstance(value, dict | list):
            _replace_text(value, old, new)
        elif value == old and place not in ("name", "description", "note"):
            node[place] = new
