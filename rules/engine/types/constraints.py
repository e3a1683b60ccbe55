"""The one shape of every rule that counts, from an organizer's sentence down to the cap."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from rules.engine.schema import pack
from rules.engine.schema.exact import Exact


class BuiltIn(StrEnum):
    """What can be counted besides what organizers choose from."""

    DRAWBACKS = "drawbacks"
    SIZE = "size"
    CAP = "cap"
    TOTAL = "total"
    CARDS = "cards"
    CARD_POINTS = "card-points"


class Origin(StrEnum):
    """The part of a pack that a constraint was compiled from, which decides its wording."""

    RULE = "rule"
    LIMIT = "limit"
    QUOTA = "quota"
    LEADERS = "leaders"
    CARDS = "cards"
    CARD_POINTS = "card-points"
    CAP = "cap"


Keys: TypeAlias = frozenset[str]


@dataclass(frozen=True, slots=True)
class Selection:
    entries: Keys = frozenset()
    """Each as ``faction.entry``."""
    categories: Keys = frozenset()
    unit_types: Keys = frozenset()
    options: Keys = frozenset()
    datasheets: Keys = frozenset()
    numbers: Keys = frozenset()


@dataclass(frozen=True, slots=True)
class Count:
    what: pack.Counted | BuiltIn
    of: Selection | None = None
    """None is all of them."""
    with_leaders_in: Keys = frozenset()
    """The formats in which a unit's points include those of the leaders attached to it."""

    @property
    def is_points(self) -> bool:
        return self.what in (pack.Counted.POINTS, BuiltIn.TOTAL, BuiltIn.CARD_POINTS)


@dataclass(frozen=True, slots=True)
class Threshold:
    """``amount``; or that times a count; or that for ``every`` so many of a count."""

    amount: Exact
    per: Count | None = None
    every: Exact | None = None
    round_up: bool = False


@dataclass(frozen=True, slots=True)
class Extra:
    """What each figure may have on top of the maximum."""

    per_figure: int
    of: Count
    when: Selection | None


@dataclass(frozen=True, slots=True, eq=False)
class Constraint:
    origin: Origin
    key: str
    name: str
    count: Count
    minimum: Threshold | None = None
    maximum: Threshold | None = None
    extra: Extra | None = None
    per_unit: bool = False
    within: tuple[Selection, ...] = ()
    """It is about the units that hold something of each of these."""
    when_army_holds: Selection | None = None
    formats: Keys = frozenset()
    severity: pack.Severity = pack.Severity.ERROR
    text: str = ""
    """What its author, or else its sentence, tells a player."""
    place: str = ""
    things: str = ""
    """What it counts, in words. With them a player is told her own unit's limit, and no text."""

    @property
    def needs_army(self) -> bool:
        """Tell whether it takes the whole army to judge. Otherwise a unit's quote can."""
        bounds = [bound for bound in (self.minimum, self.maximum) if bound and bound.per]
        by_cap = any(bound.per == Count(BuiltIn.CAP) for bound in bounds)
        return bool(not self.per_unit or self.formats or self.when_army_holds or by_cap)


@dataclass(frozen=True, slots=True)
class Constraints:
    """Those in force for one faction, or for an army without any."""

    in_quotes: tuple[Constraint, ...]
    in_armies: tuple[Constraint, ...]

    @classmethod
    def of(cls, constraints: list[Constraint]) -> "Constraints":
        return cls(
            tuple(each for each in constraints if not each.needs_army),
            tuple(each for each in constraints if each.needs_army),
        )
