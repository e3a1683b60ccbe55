"""The rows that say what an army may be: rules, formats, factions and cards."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from pydantic import Field, StringConstraints

from rules.engine.schema.pack.fields import (
    MAX_IN_ONE_FIELD,
    PICK_ID_PATTERN,
    Cap,
    Count,
    Figures,
    Key,
    Keys,
    Number,
    Quantity,
    Row,
    Sentence,
    Share,
    Spec,
    Value,
    Word,
)
from rules.engine.schema.pack.units import Amounts, Purchase, Scope


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


class Measure(StrEnum):
    QUANTITY = "quantity"
    POINTS = "points"
    DRAWBACKS = "drawbacks"


class ArmyRuleKind(StrEnum):
    ALL_OR_NONE = "all-or-none"
    NOT_ABOVE_LEADER = "not-above-leader"
    LEADER_MATCHES = "leader-matches"


class Counted(StrEnum):
    UNITS = "units"
    FIGURES = "figures"
    PICKS = "picks"
    DIFFERENT_PICKS = "different-picks"
    CONTENTS = "contents"
    POINTS = "points"
    GIVEN = "given"
    TAKEN = "taken"


class Bound(StrEnum):
    AT_MOST = "at-most"
    AT_LEAST = "at-least"
    EXACTLY = "exactly"


class Basis(StrEnum):
    FIXED = "fixed"
    SHARE_OF_CAP = "share-of-cap"
    PER_CAP = "per-cap"
    PER_COUNT = "per-count"
    TIMES_SIZE = "times-size"


class Rule(Row):
    unit_types: Keys = ()
    severity: Severity = Severity.ERROR
    message: Sentence = ""
    switch: Word = ""


class Condition(Rule):
    when: Keys = ()
    min_figures: Figures | None = None
    max_figures: Figures | None = None
    needs: Keys = ()
    excludes: Keys = ()
    grants: Keys = ()


class Limit(Rule):
    scope: Scope = Scope.UNIT
    counts: Keys
    measure: Measure = Measure.QUANTITY
    maximum: Number
    per_figures: Figures | None = None
    extra_when: Keys = ()
    extra_counts: Keys = ()
    extra_per_figure: Count = 0


class ArmyRule(Rule):
    kind: ArmyRuleKind
    options: Keys


class CountingRule(Rule):
    count: Counted = Counted.UNITS
    of: Keys = ()
    scope: Scope = Scope.ARMY
    within: Keys = ()
    bound: Bound = Bound.AT_MOST
    basis: Basis = Basis.FIXED
    amount: Number | None = None
    share: Share = Fraction(0)
    every: Number = 1
    per_count: Counted = Counted.UNITS
    per_of: Keys = ()
    round_up: bool = False
    factions: Keys = ()
    formats: Keys = ()
    when_unit_holds: Keys = ()
    when_army_holds: Keys = ()


class Format(Row):
    default_cap: Cap
    uses_factions: bool = False
    min_leaders: Count = 0
    max_leaders: Count | None = None
    leaders_must_join: bool = False
    leader_quota_switch: Word = ""
    support_share: Share = Fraction(0)
    cap_per_support_card: Cap | None = None
    missions_per_category: Count = 0
    skips_bid: bool = False


class DesignPick(Spec):
    option: Sentence
    quantity: Quantity = 1
    params: dict[Key, Number] = {}
    label: Word = ""
    id: Annotated[str, StringConstraints(pattern=PICK_ID_PATTERN)] = ""


class Design(Spec):
    figures: Figures
    picks: tuple[DesignPick, ...] = ()


class Offered(Value):
    option: Sentence
    """An option, or all those of a table or tag."""
    price: Number | None = None
    min_quantity: Figures | None = None
    """A unit of the entry must take so many."""
    max_quantity: Figures | None = None
    grows_with_size: bool = False
    """The maximum is multiplied by the unit's size."""
    one_for_each: Keys = ()
    """Options or datasheets: a unit may take one for each of those that it has."""
    free_quantity: Count | None = None


class Entry(Purchase):
    unit_type: Word = ""
    """An entry without a unit type stands alone, with its own price and options."""
    price: Number | None = None
    options: Annotated[tuple[Offered, ...], Field(max_length=MAX_IN_ONE_FIELD)] = ()
    max_copies: Count | None = None
    shared_with: Keys = ()
    min_share: Share = Fraction(0)
    max_share: Share = Fraction(1)
    joins: Keys = ()
    design: Design | None = None
    min_figures: Figures | None = None
    max_figures: Figures | None = None
    only: Keys = ()
    bans: Keys = ()
    locked_tables: Keys = ()
    locked: bool = False
    starting_xp: Count = 0
    starts: Amounts = ()
    """Its formation's counters start at these."""


class Faction(Row):
    command_value: Count = 0
    tactical_points: Count = 0
    only: Keys = ()
    bans: Keys = ()
    datasheets: Keys = ()
    entries: tuple[Entry, ...] = ()


class SupportCard(Row):
    price: Number
    factions: Keys = ()
    max_copies: Count | None = None


class Mission(Row):
    pass


class MissionCategory(Row):
    missions: tuple[Mission, ...] = ()
