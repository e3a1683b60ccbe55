"""Modifiers: when one applies, whom it reaches, and what it makes of a number or a text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from rules.catalogues.conditions import Test, all_hold, repeat, tests_in
from rules.catalogues.elements import LARGEST_NUMBER, Element, number
from rules.engine import Exact, exact, show

if TYPE_CHECKING:
    from rules.catalogues.library import Catalogue
    from rules.catalogues.nodes import Node

MOST_POWERS = 40
LONGEST_TEXT = 20_000

_ARITHMETIC: dict[str, Callable[[Exact, Exact, int], Exact]] = {
    "increment": lambda old, value, times: old + value * times,
    "decrement": lambda old, value, times: old - value * times,
    "multiply": lambda old, value, times: old * value ** min(times, MOST_POWERS),
    "divide": lambda old, value, times: Fraction(old, value ** min(times, MOST_POWERS) or 1),
    "floor": lambda old, value, times: max(old, value),
    "ceil": lambda old, value, times: min(old, value),
}
_OF_CATEGORIES = {"add", "remove", "set-primary", "unset-primary"}
KNOWN_MODIFIERS = {"set", "append", "prepend", "replace", *_OF_CATEGORIES, *_ARITHMETIC}
_NUMBER = re.compile(r"(?:(?<![\w\"+])-)?\d{1,9}(?:\.\d{1,6})?")


@dataclass(eq=False)
class Trigger:
    """The conditions and repeats of a modifier or a group of them, compiled on first use."""

    element: Element
    catalogue: "Catalogue"
    outer: "Trigger | None"

    @cached_property
    def _tests(self) -> list[Test]:
        return tests_in(self.element, self.catalogue)

    @cached_property
    def _repeats(self) -> list[Callable[["Node"], int]]:
        return [repeat(each, self.catalogue) for each in self.element.get("repeats", ())]

    def times(self, node: "Node") -> int:
        times = self.outer.times(node) if self.outer else 1
        if times <= 0 or not all_hold(self._tests, node, node):
            return 0
        if self._repeats:
            times *= sum(each(node) for each in self._repeats)
        return max(times, 0)


@dataclass(frozen=True, slots=True)
class Reach:
    """Whom a modifier changes, if that is not just its own entry."""

    scope: str
    has_self: bool
    has_entries: bool
    has_forces: bool
    is_recursive: bool
    keys: frozenset[str]
    profile_type: str | None

    @classmethod
    def of(cls, element: Element) -> "Reach | None":
        if not (element.get("scope") or element.get("affects")):
            return None
        path, profiles, profile_type = element.get("affects", "").partition("profiles")
        words = set(path.split(".")) - {""}
        return cls(
            scope=element.get("scope", "self"),
            has_self="self" in words or words.isdisjoint({"entries", "forces"}),
            has_entries="entries" in words,
            has_forces="forces" in words,
            is_recursive="recursive" in words,
            keys=frozenset(words - {"self", "entries", "forces", "recursive"}),
            profile_type=profile_type.removeprefix(".") if profiles else None,
        )

    def covers(self, scope: "Node", node: "Node") -> bool:
        """Tell whether its path leads to a node, which is the scope or lies within it."""
        if node is scope:
            return self.has_self
        if not (self.is_recursive or node.parent is scope):
            return False
        if node.is_force:
            return self.has_forces
        is_in_own_force = node.force is scope.force or scope.parent is None
        return self.has_entries and (is_in_own_force or self.has_forces)


class Modifier:
    def __init__(self, element: Element, trigger: Trigger) -> None:
        self.element = element
        self.type: str = element.get("type", "")
        self.field: str = element.get("field", "")
        self.value: str = element.get("value", "")
        self.reach = Reach.of(element)
        self.times = trigger.times

    def on_number(self, old: Exact, times: int) -> Exact:
        value = number(self.value)
        if value is None:
            return old
        if self.type == "set":
            return value
        if self.type not in _ARITHMETIC:
            return old
        new = _ARITHMETIC[self.type](old, value, times)
        return exact.simplest(round(Fraction(max(min(new, LARGEST_NUMBER), -LARGEST_NUMBER)), 6))

    def on_text(self, old: str, times: int, *, is_modern: bool) -> str:
        join: str = self.element.get("join", " ")
        copies = [self.value] * min(times, MOST_POWERS)
        match self.type:
            case "set":
                return self.value
            case "append":
                return join.join(filter(None, [old, *copies]))[:LONGEST_TEXT]
            case "prepend":
                return join.join(filter(None, [*copies, old]))[:LONGEST_TEXT]
            case "replace":
                return self._replaced(old)
        # BattleScribe does sums only on a bare number. New Recruit also turns 3+ into 2+.
        found = list(_NUMBER.finditer(old)) if is_modern or number(old) is not None else []
        position = int(number(self.element.get("position", "")) or 1)
        if abs(position) > len(found):
            return old
        match = found[position - 1 if position > 0 else position]
        new = self.on_number(number(match[0]) or 0, times)
        return old[: match.start()] + show(new) + old[match.end() :]

    def _replaced(self, old: str) -> str:
        wanted = self.element.get("arg", "")
        if not wanted:
            return old or self.value
        return old.replace(wanted, self.value, MOST_POWERS)[:LONGEST_TEXT]


def modifiers_in(
    element: Element, catalogue: "Catalogue", outer: Trigger | None = None
) -> Iterator[Modifier]:
    """Yield an element's modifiers in the order in which they apply."""
    for each in element.get("modifiers", ()):
        yield Modifier(each, Trigger(each, catalogue, outer))
    for group in element.get("modifierGroups", ()):
        yield from modifiers_in(group, catalogue, Trigger(group, catalogue, outer))
