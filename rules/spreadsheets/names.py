"""Find the row that a name from a book or a spreadsheet stands for."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import TypeVar

from rules.engine.pack import NAME_LENGTH
from rules.models import Row

R = TypeVar("R", bound=Row)


def words(text: str) -> tuple[str, ...]:
    return _words(text[:300])


@lru_cache(maxsize=2048)
def _words(text: str) -> tuple[str, ...]:
    """Whatever its case, spacing and punctuation. A sign counts, so that +1 is not -1."""
    return tuple(re.findall(r"(?<!\w)[+-](?=\d)|[^\W_]+", text.casefold())) or (text,)


def squeezed(text: str) -> str:
    return "".join(words(text))


def name_and_remark(cell: str) -> tuple[str, str]:
    """Books put a description in the name's cell: "Plate (TL2). Counts as armor 3"."""
    stop = r"(?<=\))\. " if len(cell) <= NAME_LENGTH or "). " in cell else r"\. "
    name, *remark = re.split(stop, cell, maxsplit=1)
    return name, "".join(remark)


def _stem(name: str) -> str:
    """Without what is in brackets, or a bonus at the end."""
    return re.sub(r"\s+[+-]\d+$", "", re.sub(r"\s*\([^()]*\)", "", name[:300])) or name


def _misspelled(one: Sequence[str], other: Sequence[str]) -> bool:
    """Short words must agree, or an HMG would pass for an LMG and a D6 for a D8."""
    return len(one) == len(other) and all(
        a == b
        or (
            min(len(a), len(b)) > 6
            and a[:2] == b[:2]
            and (a + b).isalpha()
            and SequenceMatcher(None, a, b).ratio() >= 0.85
        )
        for a, b in zip(one, other, strict=True)
    )


def named(name: str, rows: Sequence[R]) -> list[R]:
    wanted = squeezed(name)
    same = [row for row in rows if row.name == name]
    return (
        same
        or [row for row in rows if squeezed(row.name) == wanted]
        or [row for row in rows if squeezed(row.key) == wanted]
    )


def guessed(name: str, rows: Sequence[R], noun: str = "") -> list[R]:
    """The rows that a name probably means. The preview says so, and can be overruled."""
    bare = words(_stem(name))
    forms = {bare, bare[:-1]} if len(bare) > 1 and bare[-1:] == words(noun) else {bare}
    if found := [row for row in rows if words(row.name) in forms]:
        return found
    if found := [row for row in rows if words(_stem(row.name)) == words(name)]:
        return found
    parts = [named(part.strip(), rows) for part in name.split(",")[:10]]
    if len(parts) > 1 and all(parts):
        return list(dict.fromkeys(row for part in parts for row in part))
    close = [row for row in rows if any(_misspelled(words(row.name), form) for form in forms)]
    return close if len(close) == 1 else []
