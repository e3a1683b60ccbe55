"""The one schema of a ruleset, shared by packs, drafts and editions.

Rows refer to each other by key. A *selector* is a list of references to options,
each ``table.row``, ``table:KEY`` (all its rows) or ``tag:KEY`` (all that carry it). A counting
rule's may also hold ``entry:FACTION.KEY``, ``category:KEY``, ``datasheet:KEY`` and ``number:KEY``.
"""

import hashlib
import json
from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    StringConstraints,
    model_validator,
)

from rules.engine.schema.exact import Exact, parse_number, parse_share, show, show_share

FORMAT_VERSION = 4
KEY_PATTERN = r"^[a-z0-9]+(-[a-z0-9]+)*$"
PICK_ID_PATTERN = r"^[A-Za-z0-9_-]{0,32}$"
KEY_LENGTH = 60
DOTTED_KEY_LENGTH = 2 * KEY_LENGTH + 1
NAME_LENGTH = 80
SENTENCE_LENGTH = 300
TEXT_LENGTH = 4000
MAX_FIGURES = 1000
MAX_QUANTITY = 1000
MAX_CAP = 1_000_000
MAX_AWARD_COUNT = 20
MAX_IN_ONE_FIELD = 300
MAX_LINES = 12
MAX_OUTCOMES = 20
MAX_DATASHEET_COLUMNS = 20

Key = Annotated[str, StringConstraints(pattern=KEY_PATTERN, max_length=KEY_LENGTH)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=NAME_LENGTH)]
Word = Annotated[str, StringConstraints(max_length=NAME_LENGTH)]
Sentence = Annotated[str, StringConstraints(max_length=SENTENCE_LENGTH)]
Text = Annotated[str, StringConstraints(max_length=TEXT_LENGTH)]
Number = Annotated[Exact, PlainValidator(parse_number), PlainSerializer(show)]
Share = Annotated[Fraction, PlainValidator(parse_share), PlainSerializer(show_share)]
Figures = Annotated[int, Field(ge=1, le=MAX_FIGURES)]
Quantity = Annotated[int, Field(ge=-MAX_QUANTITY, le=MAX_QUANTITY)]
Count = Annotated[int, Field(ge=0, le=MAX_QUANTITY)]
Cap = Annotated[int, Field(ge=1, le=MAX_CAP)]
# Sorted, so that saving a form without a change never counts as one.
Keys = Annotated[
    tuple[Sentence, ...],
    BeforeValidator(lambda keys: sorted(set(map(str, keys))) if isinstance(keys, list) else keys),
]


class Provenance(StrEnum):
    AS_WRITTEN = "as-written"
    RULING = "ruling"
    EXAMPLE = "example"


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


class Role(StrEnum):
    TROOPS = "troops"
    LEADER = "leader"
    STRUCTURE = "structure"


class Floor(StrEnum):
    BASE_COST = "base-cost"
    FIXED = "fixed"


class Scope(StrEnum):
    UNIT = "unit"
    ARMY = "army"


class Picking(StrEnum):
    ONE = "one"
    AT_MOST_ONE = "at-most-one"
    EACH_ONCE = "each-once"
    QUANTITIES = "quantities"


class EffectMode(StrEnum):
    SET = "set"
    ADD = "add"
    BONUS = "bonus"
    TEXT = "text"
    APPEND = "append"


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


class Penalty(StrEnum):
    LOSE_DIE = "lose-die"
    LOSE_SHARE = "lose-share"
    REROLL = "reroll"


class Holder(StrEnum):
    FORCE = "force"
    FORMATION = "formation"


class Fighting(StrEnum):
    FIGHTS = "fights"
    MISSES = "misses"
    OUT = "out"
    GONE = "gone"


class When(StrEnum):
    ENLISTING = "enlisting"
    BATTLE = "battle"
    WIN = "win"
    LOSS = "loss"
    AWARD = "award"
    LEVEL = "level"
    ROUND = "round"
    ON_DEMAND = "on-demand"


class Does(StrEnum):
    CHANGE = "change"
    GAIN = "gain"
    LOSE = "lose"
    ROLL = "roll"
    CHOOSE = "choose"
    STASH = "stash"
    LOSE_FIGURE = "lose-figure"


class FileRole(StrEnum):
    SYSTEM = "system"
    FACTION = "faction"
    LIBRARY = "library"


class HouseChange(StrEnum):
    PRICE = "price"
    SURCHARGE = "surcharge"
    BAN = "ban"
    LIMIT = "limit"


class Spec(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Value(Spec):
    """What one field of a row holds a list of. It is no row itself."""


@cache
def lists_in(spec: type[Spec]) -> dict[str, type[Spec]]:
    """Return the fields of a spec that hold rows, with the rows' own spec."""
    return {
        name: item
        for name, field in spec.model_fields.items()
        if Ellipsis in (args := get_args(field.annotation))
        and isinstance(item := args[0], type)
        and issubclass(item, Spec)
        and not issubclass(item, Value)
    }


class Content(Value):
    key: Key
    """A datasheet's."""
    count: Figures = 1


class Amount(Value):
    key: Key
    """Another number's, or a counter's."""
    amount: Number


class Listed(Value):
    key: Key
    """A datasheet's."""
    count: Word = ""
    """Text, since books write 2, 0–1 and D3."""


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


class Outcome(Value):
    does: Does
    target: Sentence = ""
    """The key of a counter, a trait, a roll table, a group of traits or an option."""
    amount: Sentence = ""
    """A formula, which may have dice in it."""


Outcomes = Annotated[tuple[Outcome, ...], Field(max_length=MAX_OUTCOMES)]


class TableRow(Value):
    low: int | None = None
    high: int | None = None
    text: Sentence
    outcomes: Outcomes = ()

    def covers(self, result: int) -> bool:
        is_too_low = self.low is not None and result < self.low
        return not is_too_low and (self.high is None or result <= self.high)


class TraitEffect(Value):
    column: Name
    """The name of a stat, or of a column of datasheets or profiles."""
    mode: Literal[EffectMode.ADD, EffectMode.TEXT, EffectMode.APPEND] = EffectMode.ADD
    value: Name


Contents = Annotated[tuple[Content, ...], Field(max_length=MAX_IN_ONE_FIELD)]
Amounts = Annotated[tuple[Amount, ...], Field(max_length=MAX_IN_ONE_FIELD)]


class Row(Spec):
    key: Key
    name: Name
    description: Text = ""
    standing: Provenance = Provenance.AS_WRITTEN
    note: Text = ""
    retired: bool = False


class Switch(Row):
    on: bool = False


class Tag(Row):
    exclusive: bool = False
    shown: bool = False


class Stat(Row):
    unit_types: Keys = ()
    base: Number | None = None
    prefix: Word = ""
    suffix: Word = ""
    signed: bool = False
    joins_previous: bool = False


class UnitType(Row):
    role: Role = Role.TROOPS
    base_cost: Number = 0
    min_figures: Figures = 1
    max_figures: Figures = 1
    starting_figures: Figures | None = None
    priced_per_figure: bool = False
    floor: Floor = Floor.BASE_COST
    floor_points: Number = 0


class Parameter(Spec):
    key: Key
    name: Name
    unit: Word = ""
    minimum: Number = 0
    maximum: Number
    step: Number | None = None
    default: Number = 0
    required: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} in {self.unit}" if self.unit else self.name

    @property
    def yes_or_no(self) -> bool:
        return (self.minimum, self.maximum, self.step) == (0, 1, 1)


class Effect(Spec):
    """Changes either a stat or a column of the unit's datasheets."""

    stat: Word = ""
    column: Word = ""
    datasheet: Word = ""
    """The only one whose column it changes."""
    mode: EffectMode = EffectMode.SET
    value: Annotated[str, StringConstraints(min_length=1, max_length=SENTENCE_LENGTH)]


class Purchase(Row):
    """What an entry or an option brings to its unit."""

    categories: Keys = ()
    contains: Contents = ()
    gives: Amounts = ()
    takes: Amounts = ()
    datasheets: Keys = ()
    """Shown with the unit, without being counted."""
    commander: bool = False


class Option(Purchase):
    price: Number | None = None
    prices: dict[Key, Number] = {}
    per_figure: bool = False
    formula: Sentence = ""
    agreed: bool = False
    min_quantity: Quantity | None = None
    max_quantity: Quantity | None = None
    repeatable: bool = False
    preselected: bool = False
    automatic: bool = False
    banned: bool = False
    tags: Keys = ()
    needs: Keys = ()
    excludes: Keys = ()
    parameters: tuple[Parameter, ...] = ()
    effects: tuple[Effect, ...] = ()
    bundle_size: Figures | None = None
    bundle_price: Number | None = None
    replaces: Contents = ()
    size: Figures | None = None
    per_model: bool = False
    per_model_of: Keys = ()
    """The datasheets whose models pay. Without any, all do."""
    free_quantity: Count = 0
    leaves: Keys = ()
    """The categories that it takes its unit out of."""
    capacity: Figures | None = None
    """How many models each one carries."""
    carries: Keys = ()
    """The datasheets that it can carry. Without any, all but transports."""
    just_enough: bool = False
    """Players tick it, and its quantity follows what is left to carry."""


class Table(Row):
    scope: Scope = Scope.UNIT
    unit_types: Keys = ()
    picking: Picking = Picking.EACH_ONCE
    column_table: Word = ""
    row_suffix: Word = ""
    quantity_name: Word = ""
    includes_base_cost: bool = False
    in_profile: bool = False
    faction: Word = ""
    for_one_entry: bool = False
    options: tuple[Option, ...] = ()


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


class Category(Row):
    formation_kind: Word = ""


class OtherNumber(Row):
    pass


class DatasheetKind(Row):
    columns: Annotated[tuple[Name, ...], Field(max_length=MAX_DATASHEET_COLUMNS)] = ()
    """A kind without any holds named rules, whose text is their description."""
    rules_column: Word = ""
    """The one whose cells name such rules, with commas between."""


class Datasheet(Row):
    kind: Word = ""
    faction: Word = ""
    lines: Annotated[tuple[dict[Name, Sentence], ...], Field(max_length=MAX_LINES)] = ()
    lists: Annotated[tuple[Listed, ...], Field(max_length=MAX_IN_ONE_FIELD)] = ()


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


class Experience(Row):
    die_sides: Annotated[int, Field(ge=1, le=100)] | None = None
    no_wipe_outs: bool = False
    starting_bonus: Quantity = 0
    commander_bonus: Quantity = 0
    wipe_out_modifier: Quantity = 0
    leader_commands_switch: Word = ""
    commander_rerolls_switch: Word = ""
    benefits_accumulate_switch: Word = ""
    net_change_switch: Word = ""
    total_change_switch: Word = ""
    round_loss_up_switch: Word = ""
    reroll_never_raises_switch: Word = ""


class Level(Row):
    min_xp: Count = 0
    benefit: Sentence = ""
    outgrown: bool = False
    honor_every: Figures | None = None


class FormationKind(Row):
    unit_types: Keys = ()
    options: Keys = ()
    headings: Sentence = ""
    """The headings of its units in a published game, with commas between."""
    is_default: bool = False
    levels: tuple[Level, ...] = ()


class Award(Row):
    xp: Quantity
    kinds: Keys = ()
    automatic: bool = False
    max_count: Annotated[int, Field(ge=1, le=MAX_AWARD_COUNT)] = 1
    most_for_a_side: Figures | None = None
    outcomes: Outcomes = ()


class Tier(Row):
    over: Share
    penalty: Penalty
    share_lost: Share = Fraction(0)


class Counter(Row):
    holder: Holder = Holder.FORCE
    start: Number = 0
    least: Number | None = None
    most: Number | None = None
    formula: Sentence = ""
    """It stands in place of a balance."""
    is_secret: bool = False
    in_standings: bool = False
    limits_roster: bool = False
    """It is the most that a force's whole roster may cost, and the cap is then only a battle's."""
    is_purse: bool = False
    sale_share: Share = Fraction(0)
    sale_rounds_up: bool = False
    stashes: Keys = ()
    """The tables whose options go to the stash."""
    stashes_all: bool = False
    keeps_cap: bool = False
    """The cap still holds after the first battle, beside the purse."""


class Trait(Row):
    holder: Holder = Holder.FORMATION
    group: Word = ""
    most_copies: Figures = 1
    any_number: bool = False
    value: Number = 0
    effects: Annotated[tuple[TraitEffect, ...], Field(max_length=MAX_OUTCOMES)] = ()
    fighting: Fighting = Fighting.FIGHTS
    battles_missed: Figures = 1
    is_unique: bool = False
    """The campaign has one, which one force holds at a time."""


class RollTable(Row):
    """A table that is thrown on, looked up by a counter, or else chosen from."""

    dice: Word = ""
    by_counter: Word = ""
    rows: Annotated[tuple[TableRow, ...], Field(max_length=MAX_IN_ONE_FIELD)] = ()


class Step(Row):
    when: When = When.BATTLE
    holder: Holder = Holder.FORCE
    award: Word = ""
    level: Word = ""
    """The key of the only level that it is for."""
    kinds: Keys = ()
    for_each_figure: bool = False
    most_times: Figures | None = None
    cost: Number = 0
    paid_in: Word = ""
    """A counter. Without one, the purse."""
    outcomes: Outcomes = ()


class DataFile(Row):
    """A file of a published game. Its content is stored apart, under its hash."""

    role: FileRole
    data_id: Sentence
    content_hash: Word
    points: Sentence = ""
    """The id of the cost type that counts toward the cap. Only the system has one."""


class HouseRule(Row):
    file: Word
    entry: Sentence
    """The id of an entry, a group or a link in that file."""
    change: HouseChange
    amount: Number | None = None
    limit: Sentence = ""
    """The id of the limit that takes the amount."""


class Pack(Spec):
    format_version: Annotated[
        Literal[1, 2, 3, 4], BeforeValidator(lambda v: _VERSIONS.get(str(v), v))
    ]
    """The oldest that can hold it, so that a game which uses nothing newer keeps its hash."""
    key: Key
    name: Name
    description: Text = ""
    credits: Text = ""
    switches: tuple[Switch, ...] = ()
    unit_types: tuple[UnitType, ...] = ()
    stats: tuple[Stat, ...] = ()
    tags: tuple[Tag, ...] = ()
    tables: tuple[Table, ...] = ()
    conditions: tuple[Condition, ...] = ()
    limits: tuple[Limit, ...] = ()
    army_rules: tuple[ArmyRule, ...] = ()
    formats: tuple[Format, ...] = ()
    factions: tuple[Faction, ...] = ()
    support_cards: tuple[SupportCard, ...] = ()
    mission_categories: tuple[MissionCategory, ...] = ()
    experience: tuple[Experience, ...] = ()
    formation_kinds: tuple[FormationKind, ...] = ()
    awards: tuple[Award, ...] = ()
    tiers: tuple[Tier, ...] = ()
    categories: tuple[Category, ...] = ()
    numbers: tuple[OtherNumber, ...] = ()
    counting_rules: tuple[CountingRule, ...] = ()
    datasheet_kinds: tuple[DatasheetKind, ...] = ()
    datasheets: tuple[Datasheet, ...] = ()
    counters: tuple[Counter, ...] = ()
    traits: tuple[Trait, ...] = ()
    roll_tables: tuple[RollTable, ...] = ()
    steps: tuple[Step, ...] = ()
    data_files: tuple[DataFile, ...] = ()
    house_rules: tuple[HouseRule, ...] = ()

    @model_validator(mode="after")
    def _settle_version(self) -> Self:
        self.__dict__["format_version"] = _oldest_version(self)
        return self

    def document(self) -> dict[str, Any]:
        # Without defaults, a field added by a later release leaves old hashes as they were.
        return self.model_dump(mode="json", exclude_defaults=True)

    def content_hash(self) -> str:
        text = json.dumps(self.document(), sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(text.encode()).hexdigest()


_VERSIONS = {"1": 1, "2": 2, "3": 3, "4": 4}
_OF_PURCHASE = Purchase.model_fields.keys() - Row.model_fields.keys()
_ADDED_IN: dict[int, dict[type[Spec], set[str]]] = {
    4: {
        Pack: {"counters", "traits", "roll_tables", "steps", "data_files", "house_rules"},
        Entry: {"starting_xp", "starts"},
        Experience: {"no_wipe_outs"},
        FormationKind: {"headings"},
        Award: {"most_for_a_side", "outcomes"},
    },
    3: {
        Option: {
            "per_model",
            "per_model_of",
            "free_quantity",
            "leaves",
            "capacity",
            "carries",
            "just_enough",
        },
        Effect: {"column", "datasheet"},
        Offered: {"grows_with_size", "one_for_each", "free_quantity"},
    },
    2: {
        Pack: {"categories", "numbers", "counting_rules", "datasheet_kinds", "datasheets"},
        Table: {"faction", "for_one_entry"},
        Option: {*_OF_PURCHASE, "bundle_size", "bundle_price", "replaces", "size"},
        Faction: {"datasheets"},
        Entry: {*_OF_PURCHASE, "price", "options", "max_copies", "shared_with"},
        Format: {"skips_bid"},
        Award: {"max_count"},
    },
}
"""The fields that each version added, newest first."""


def _oldest_version(source: Pack) -> int:
    """Find the oldest format that has every field which the pack uses."""
    if any(row.die_sides is None for row in source.experience):
        return 4
    options = [option for table in source.tables for option in table.options]
    entries = [entry for faction in source.factions for entry in faction.entries]
    specs: list[Spec] = [source, *source.tables, *options, *source.factions, *entries]
    specs += [*source.formats, *source.awards, *source.experience, *source.formation_kinds]
    specs += [effect for option in options for effect in option.effects]
    specs += [offered for entry in entries for offered in entry.options]
    for version, added in _ADDED_IN.items():
        for spec in specs:
            for name in spec.model_fields_set.intersection(added.get(type(spec), ())):
                if getattr(spec, name) != type(spec).model_fields[name].default:
                    return version
    return 1
