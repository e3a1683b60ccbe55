"""The rows of a campaign: experience, counters, traits, roll tables and steps."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from rules.engine.schema.pack.fields import (
    MAX_AWARD_COUNT,
    MAX_IN_ONE_FIELD,
    MAX_OUTCOMES,
    Count,
    Figures,
    Keys,
    Name,
    Number,
    Quantity,
    Row,
    Sentence,
    Share,
    Value,
    Word,
)
from rules.engine.schema.pack.units import EffectMode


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
