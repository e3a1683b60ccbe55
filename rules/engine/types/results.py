"""What the engine answers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from rules.engine.schema.exact import Exact
from rules.engine.schema.pack import Severity
from rules.engine.types.constraints import Constraint, Origin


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
    action: str
    """The field or button of the editor that it sends."""
    value: str
    base: str = ""
    """What it replaces, if its page has no field that says so."""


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
    rule: str = ""
    """Names the constraint behind it, which stays the same when the message's numbers change."""

    @property
    def is_error(self) -> bool:
        return self.severity is Severity.ERROR

    @property
    def identity(self) -> tuple[str, str, str]:
        """Identify a problem, so that it stays the same when it only grows or shrinks."""
        return self.code, self.unit, self.rule or self.message


def is_legal(problems: Iterable[Problem]) -> bool:
    return not any(problem.is_error for problem in problems)


@dataclass(frozen=True, slots=True)
class Usage:
    """How much of a constraint is used."""

    limit: str
    used: Exact
    allowed: Exact | None
    minimum: Exact | None
    unit: str
    """The one that it was counted in, unless that was the army."""
    units: tuple[str, ...]
    """Those that count."""
    constraint: Constraint = field(compare=False, repr=False)

    @property
    def is_short(self) -> bool:
        return self.minimum is not None and self.used < self.minimum

    @property
    def is_exact(self) -> bool:
        """Tell whether it asks for exactly so many, other than none."""
        return bool(self.minimum) and self.minimum == self.allowed

    @property
    def met(self) -> bool:
        return not self.is_short and (self.allowed is None or self.used <= self.allowed)


@dataclass(frozen=True, slots=True)
class Quote:
    total: Exact
    lines: tuple[Line, ...]
    problems: tuple[Problem, ...]
    held: frozenset[str] = frozenset()
    """Every option in force: picked, granted, or set by the army."""
    usage: tuple[Usage, ...] = ()
    entry: str = ""
    """Its entry's id, as ``faction.entry``."""
    categories: frozenset[str] = frozenset()
    size: int = 1
    contents: Mapping[str, int] = field(default_factory=dict, hash=False)
    """How many it has of each datasheet, without zeros."""
    given: Mapping[str, Exact] = field(default_factory=dict, hash=False)
    """What it gives of the other numbers."""
    taken: Mapping[str, Exact] = field(default_factory=dict, hash=False)

    @property
    def legal(self) -> bool:
        return is_legal(self.problems)

    @property
    def models(self) -> int:
        return sum(self.contents.values())


@dataclass(frozen=True, slots=True)
class ChecklistItem:
    """One line of a format's checklist."""

    label: str
    done: bool
    place: str


@dataclass(frozen=True)
class Report:
    total: Exact
    bid: Exact
    quotes: Mapping[str, Quote]
    """Each unit's quote, by its id."""
    lines: tuple[Line, ...]
    """What the army pays besides its units."""
    problems: tuple[Problem, ...]
    checklist: tuple[ChecklistItem, ...]
    legal: bool
    ready: bool
    limits: tuple[Usage, ...]
    """Every constraint in force: the army's, and then each unit's."""

    @property
    def quotas(self) -> list[Usage]:
        """List the shares of the cap that the faction's entries and the support cards have."""
        origins = (Origin.QUOTA, Origin.CARD_POINTS)
        return [use for origin in origins for use in self.limits if use.constraint.origin is origin]

    @property
    def contents(self) -> dict[str, Mapping[str, int]]:
        return {unit_id: quote.contents for unit_id, quote in self.quotes.items()}

    def problems_of(self, unit_id: str) -> list[Problem]:
        return list(self._problems_by_unit.get(unit_id, ()))

    @cached_property
    def _problems_by_unit(self) -> dict[str, list[Problem]]:
        found: dict[str, list[Problem]] = {}
        for problem in self.problems:
            found.setdefault(problem.unit, []).append(problem)
        return found
