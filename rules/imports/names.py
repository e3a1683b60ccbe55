"""When two names are the same, and when they are only close."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from config.lib.tables.words import plain, words
from rules.drafts.documents import Document

MOST_COMPARED = 30
"""How many rows that start alike are searched for a misspelling."""


def folded(name: str) -> str:
    """Drop case and spacing. Names that then agree are the same name."""
    return " ".join(name.casefold().split())


@lru_cache(maxsize=16384)
def singular(name: str) -> str:
    """Write "Valkyrie", "Valkyries" and "Valkyrie units" alike."""
    *first, last = words(name)
    if first and last in ("unit", "units"):
        *first, last = first
    stem = re.sub("men$", "man", last).rstrip("se") or last
    return "".join([*first, re.sub("y$", "i", stem)])


def without_remarks(name: str) -> str:
    """Drop what is in brackets, and a bonus at the end."""
    return re.sub(r"\s+[+-]\d+$", "", re.sub(r"\s*\([^()]*\)", "", name[:300])) or name


def _loose(name: str) -> str:
    return re.sub(r"\W", "", singular(name))


class CloseNames:
    """Suggests the rows that a new name may mean. Only the organizer can say that it does."""

    def __init__(self, rows: Iterable[Document], noun: str) -> None:
        """Index the rows. ``noun`` may follow a row's name, as in "Light armor"."""
        self.noun = noun
        self.by_name: dict[str, list[Document]] = defaultdict(list)
        self.by_stem: dict[str, list[Document]] = defaultdict(list)
        self.by_start: dict[str, list[str]] = defaultdict(list)
        for row in rows:
            name = _loose(row["name"])
            self.by_name[name].append(row)
            self.by_stem[_loose(without_remarks(row["name"]))].append(row)
            self.by_start[name[:2]].append(name)

    def of(self, name: str) -> list[Document]:
        stem = without_remarks(name)
        forms = [name, stem]
        if self.noun and plain(stem).endswith(plain(self.noun)):
            forms.append(stem[: -len(self.noun)].strip())
        for form in filter(None, forms):
            found = self.by_name.get(_loose(form)) or self.by_stem.get(_loose(form))
            if found:
                return found[:1]
        # A book prices "Shotgun, SMG" in one row.
        parts = [self.by_name.get(_loose(part.strip()), []) for part in name.split(",")[:10]]
        if len(parts) > 1 and all(parts):
            return [rows[0] for rows in parts]
        return self._misspelled(_loose(forms[-1] or name))

    def _misspelled(self, name: str) -> list[Document]:
        """Find close names. Short words and numbers must agree, or an HMG would pass for an LMG."""
        if not name.isalpha() or not 6 < len(name) < 40:
            return []
        others = self.by_start.get(name[:2], [])[:MOST_COMPARED]
        return [self.by_name[each][0] for each in difflib.get_close_matches(name, others, 1, 0.9)]
