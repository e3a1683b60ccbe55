"""Merge two people's changes, so that nobody replaces what they have not seen."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class Conflict(Generic[Value]):
    """A field that both changed, and differently. None means that it was removed."""

    mine: Value | None
    theirs: Value | None


@dataclass(frozen=True, slots=True)
class Merged(Generic[Key, Value]):
    document: dict[Key, Value]
    """Where there is a conflict, this keeps theirs."""
    conflicts: dict[Key, Conflict[Value]]


def merge(
    base: Mapping[Key, Value], mine: Mapping[Key, Value], theirs: Mapping[Key, Value]
) -> Merged[Key, Value]:
    """Apply to ``theirs`` what ``mine`` changed since ``base``, a field at a time.

    The documents are flat. ``base`` is what the author of ``mine`` was looking at.
    """
    document = dict(theirs)
    conflicts: dict[Key, Conflict[Value]] = {}
    for key in {**base, **mine}:
        if mine.get(key) in (base.get(key), theirs.get(key)):
            continue
        if theirs.get(key) != base.get(key):
            conflicts[key] = Conflict(mine.get(key), theirs.get(key))
        elif key in mine:
            document[key] = mine[key]
        else:
            del document[key]
    return Merged(document, conflicts)
