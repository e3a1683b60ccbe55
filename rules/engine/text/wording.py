"""Small pieces of English that messages share."""

import re
from collections import Counter
from collections.abc import Sequence


def either(names: Sequence[str], word: str = "or") -> str:
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {word} {names[-1]}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def measured(amount: str, unit: str) -> str:
    """Write "2 inches" and "1 inch". Organizers name a unit in the plural."""
    if amount == "1":
        unit = re.sub(r"(?<=[cs]h)es$|(?<=[a-z]{2}[^s])s$", "", unit)
    return f"{amount} {unit}".rstrip()


def span(low: object, high: object) -> str:
    return f"{low}" if low == high else f"{low} to {high}"


def times(name: str, count: int) -> str:
    return name if count == 1 else f"{name} (×{count})"


def with_count(count: int, name: str) -> str:
    return name if count == 1 else f"{count}× {name}"


def without_repeats(names: Sequence[str]) -> list[str]:
    return [times(name, count) for name, count in Counter(names).items()]
