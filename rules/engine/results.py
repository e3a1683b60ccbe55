"""What the engine answers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from rules.engine.exact import Exact
from rules.engine.pack import Severity


@dataclass(frozen=True, slots=True)
class Line:
    label: str
    points: Exact
    option: str = ""
    quantity: int = 1
    working: str = ""
    """The multiplication behind the points, if there is one: "6 × 5"."""
    agreed: bool = False


@dataclass(frozen=True, slots=True)
class Fix:
    """One change that would resolve a problem. Taking an army setting changes the army."""

    label: str
    action: Literal["take", "drop", "figures", "reset", "entry", "attached_to", "drop_card"]
    value: str


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    message: str
    severity: Severity = Severity.ERROR
    unit: str = ""
    place: str = ""
    """Where to look: a table's key, or a part of the unit or army such as ``cap``."""
    fixes: tuple[Fix, ...] = ()
    army_field: str = ""
    """``missions``, if it is about those. ``place`` cannot tell, since a table may have any key."""

    @property
    def is_error(self) -> bool:
        return self.severity is Severity.ERROR


def is_legal(problems: Iterable[Problem]) -> bool:
    return not any(problem.is_error for problem in problems)


@dataclass(frozen=True, slots=True)
class Usage:
    """How much of a limit is used."""

    limit: str
    used: Exact
    allowed: Exact


@dataclass(frozen=True, slots=True)
class Quote:
    total: Exact
    lines: tuple[Line, ...]
    problems: tuple[Problem, ...]
    held: frozenset[str] = frozenset()
    """Every option in force: picked, granted, or set by the army."""
    usage: tuple[Usage, ...] = ()

    @property
    def legal(self) -> bool:
        return is_legal(self.problems)


@dataclass(frozen=True, slots=True)
class Quota:
    key: str
    name: str
    spent: Exact
    minimum: Exact
    maximum: Exact

    @property
    def met(self) -> bool:
        return self.minimum <= self.spent <= self.maximum


@dataclass(frozen=True, slots=True)
class Step:
    """One line of a format's checklist."""

    label: str
    done: bool
    place: str


@dataclass(frozen=True, slots=True)
class Report:
    total: Exact
    bid: Exact
    quotes: Mapping[str, Quote]
    """By unit id."""
    lines: tuple[Line, ...]
    """What the army pays besides its units."""
    problems: tuple[Problem, ...]
    quotas: tuple[Quota, ...]
    checklist: tuple[Step, ...]
    legal: bool
    ready: bool

    def problems_of(self, unit_id: str) -> list[Problem]:
        return [problem for problem in self.problems if problem.unit == unit_id]
