"""One formation's experience. ``replaying`` gives it its facts, one at a time."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from itertools import repeat
from typing import Literal, NamedTuple, TypeAlias

from rules.engine.experience.formations import Version, holds_commander, level_at
from rules.engine.experience.reorganization import Assessment, Carried, assess_as_made, cost_of
from rules.engine.schema import pack
from rules.engine.schema.exact import Exact, show, show_signed
from rules.engine.text.wording import times
from rules.engine.types.edition import Edition, Experience


class Purpose(StrEnum):
    START = "start"
    WIPE_OUT = "wipe-out"
    REORGANIZATION = "reorganization"


class DieKey(NamedTuple):
    """Names one die of a formation's: what it is for, and the fact that called for it."""

    purpose: Purpose
    ref: str = ""


@dataclass(frozen=True, slots=True)
class Start:
    edition: Edition
    kind: str
    has_commander: bool = False
    xp: int = 0
    """What its entry gives it."""
    counters: Mapping[str, Exact] = field(default_factory=dict)


class Battle(NamedTuple):
    ref: str
    edition: Edition
    kind: str
    fielded: Version
    awards: Collection[str] = frozenset()
    """A counted award is here once for each time that it was earned."""
    wiped_out: bool = False


@dataclass(frozen=True, slots=True)
class Reorganization:
    ref: str
    edition: Edition
    version: Version


@dataclass(frozen=True, slots=True)
class Voided:
    """A battle or reorganization that no longer counts. Its die still belongs to its gap."""

    ref: str


@dataclass(frozen=True, slots=True)
class Adjustment:
    ref: str
    xp: int
    reason: str


@dataclass(frozen=True, slots=True)
class FromNowOn:
    """A change of edition, kind or Supreme Commander. It acts forward only."""

    edition: Edition | None = None
    kind: str | None = None
    has_commander: bool | None = None
    version: Version | None = None
    """The formation as it stood when the edition changed."""


Fact: TypeAlias = Battle | Reorganization | Voided | Adjustment | FromNowOn
Cause: TypeAlias = Literal["start", "battle", "wipe-out", "reorganization", "adjustment", "step"]


class LedgerRow(NamedTuple):
    ref: str
    cause: Cause
    reason: str
    change: int
    xp: int
    level: pack.Level
    die_key: DieKey | None = None
    assessment: Assessment | None = None
    level_before: pack.Level | None = None
    """Under the same rules and kind as ``level``, so that the two can be compared."""


@dataclass(frozen=True, slots=True)
class Career:
    xp: int
    ledger: tuple[LedgerRow, ...]
    unthrown: Mapping[DieKey, int]
    """The dice that the ledger needs and lacks, with their sides."""
    last_fielded: Version | None
    tier_paid: pack.Tier | None
    """The highest tier confirmed since its last battle."""
    carried: tuple[Carried, ...]
    """How it stood at each change of edition since its last battle."""

    @property
    def has_started(self) -> bool:
        return DieKey(Purpose.START) not in self.unthrown

    def change_to(self, version: Version, edition: Edition) -> Assessment | None:
        """Measure a version against the one that last fought, if any has."""
        if self.last_fielded is None:
            return None
        return assess_as_made(edition, self.last_fielded, version, self.carried)

    def owes(self, assessment: Assessment) -> bool:
        return _is_above(assessment.tier, self.tier_paid)


def _is_above(tier: pack.Tier | None, paid: pack.Tier | None) -> bool:
    return tier is not None and (paid is None or tier.over > paid.over)


def award_in_words(edition: Edition, award: pack.Award, count: int = 1) -> str:
    name = times(award.name, count)
    is_for_something_else = edition.campaign.is_used and not award.xp
    return name if is_for_something_else else f"{name} {show_signed(award.xp * count)}"


class Earned(NamedTuple):
    awards: Sequence[tuple[pack.Award, int]]
    """Each with how often it counts."""
    counts: Mapping[str, int]
    """The same, by their keys."""
    xp: int
    reason: str


def earned_in(battle: Battle) -> Earned:
    return _earned(battle.edition, battle.kind, tuple(battle.awards))


@lru_cache(maxsize=256)
def _earned(edition: Edition, kind: str, told: tuple[str, ...]) -> Earned:
    awards = [
        (award, min(told.count(award.key), award.max_count) or 1)
        for award in edition.experience.kind(kind).awards.values()
        if award.automatic or award.key in told
    ]
    reason = ", ".join(award_in_words(edition, award, count) for award, count in awards)
    counts = {award.key: count for award, count in awards}
    return Earned(awards, counts, sum(award.xp * count for award, count in awards), reason)


def _dice_of_gaps(facts: Sequence[Fact], dice: Mapping[DieKey, int]) -> Iterator[DieKey | None]:
    """Find the die that was thrown for reorganizing, if any, in each gap between battles."""
    if all(die_key.purpose is not Purpose.REORGANIZATION for die_key in dice):
        yield from repeat(None)
    gaps: list[list[Fact]] = [[]]
    for fact in facts:
        gaps[-1].append(fact)
        if isinstance(fact, Battle):
            gaps.append([])
    for gap, following in zip(gaps, [*gaps[1:], []], strict=True):
        refs = [fact.ref for fact in gap if not isinstance(fact, FromNowOn)]
        end = gap[-1] if gap else None
        if isinstance(end, Battle):
            # A change confirmed only after the battle that fielded it brings its die along.
            changes = (fact for fact in following if isinstance(fact, Reorganization))
            refs += [change.ref for change in changes if change.version == end.fielded]
        keys = (DieKey(Purpose.REORGANIZATION, ref) for ref in refs)
        yield next((die_key for die_key in keys if die_key in dice), None)


class CareerRun:
    def __init__(
        self, start: Start, facts: Sequence[Fact], dice: Mapping[DieKey, int], lucky: bool
    ) -> None:
        """Begin a career. It looks ahead in its facts, for dice that were thrown late."""
        self.start = start
        self.edition = start.edition
        self.kind = start.kind
        self.has_commander = start.has_commander
        self.dice = dice
        self.lucky = lucky
        self.xp = 0
        self.has_new_level = False
        """Set whenever its level moves, for the replay to take steps on and to clear."""
        self.ledger: list[LedgerRow] = []
        self.unthrown: dict[DieKey, int] = {}
        self.last_fielded: Version | None = None
        self.tier_paid: pack.Tier | None = None
        self.lost_in_gap = 0
        self.carried: tuple[Carried, ...] = ()
        self.gap_dice = _dice_of_gaps(facts, dice)
        self.gap_die = next(self.gap_dice)
        die_key = DieKey(Purpose.START)
        xp, how = self._fresh_roll(die_key, with_commander=self.has_commander)
        self._enter("", "start", f"Starting experience: {how}", xp, die_key)

    @property
    def rules(self) -> Experience:
        return self.edition.experience

    @property
    def kind_key(self) -> str:
        return self.rules.kind(self.kind).key

    @property
    def levels_reached(self) -> list[pack.Level]:
        return [level for level in self.rules.kind(self.kind).levels if level.min_xp <= self.xp]

    @property
    def result(self) -> Career:
        ledger = tuple(self.ledger)
        return Career(
            self.xp, ledger, self.unthrown, self.last_fielded, self.tier_paid, self.carried
        )

    def play(self, fact: Fact) -> None:
        match fact:
            case Battle():
                self._fight(fact)
                self.skip()
            case Reorganization():
                self._reorganize(fact.ref, fact.edition, fact.version, confirmed=True)
            case Adjustment():
                self._enter(fact.ref, "adjustment", fact.reason, self.xp + fact.xp)
            case FromNowOn():
                self._move_on(fact)

    def skip(self) -> None:
        """Go past a battle, to the gap that follows it."""
        self.gap_die = next(self.gap_dice)

    def add(self, ref: str, reason: str, xp: int) -> None:
        self._enter(ref, "step", reason, self.xp + xp)

    def _move_on(self, fact: FromNowOn) -> None:
        if fact.version:
            self.carried += (Carried(self.edition, fact.version),)
        self.edition = fact.edition or self.edition
        self.kind = fact.kind or self.kind
        if fact.has_commander is not None:
            self.has_commander = fact.has_commander

    def _enter(
        self,
        ref: str,
        cause: Cause,
        reason: str,
        xp: int,
        die_key: DieKey | None = None,
        assessment: Assessment | None = None,
    ) -> None:
        xp = max(xp, 0)
        kind = self.rules.kind(self.kind)
        change = xp - self.xp
        level = level_at(kind, xp)
        before = level_at(kind, self.xp) if self.ledger else None
        if before is not level or self.ledger[-1].level is not level:
            self.has_new_level = True
        self.ledger.append(
            LedgerRow(ref, cause, reason, change, xp, level, die_key, assessment, before)
        )
        self.xp = xp

    def _die(self, die_key: DieKey, *, high_is_good: bool = True) -> tuple[int, str]:
        if die_key in self.dice:
            return self.dice[die_key], f"{self.dice[die_key]} on the {self.rules.die}"
        self.unthrown[die_key] = sides = self.rules.row.die_sides or 1
        return sides if self.lucky == high_is_good else 1, f"a {self.rules.die} still to throw"

    def _fresh_roll(self, die_key: DieKey, *, with_commander: bool) -> tuple[int, str]:
        row = self.rules.row
        bonus = row.starting_bonus + self.start.xp
        xp, how = self._die(die_key) if row.die_sides else (bonus, str(bonus))
        if bonus and row.die_sides:
            xp += bonus
            how = f"{how}, {show_signed(bonus)}"
        if with_commander:
            xp += row.commander_bonus
            how += f", {show_signed(row.commander_bonus)} for the Supreme Commander"
        return xp, how

    def _reroll(self, die_key: DieKey) -> tuple[int, str]:
        applies = self.rules.row.commander_rerolls_switch in self.rules.switches_on
        return self._fresh_roll(die_key, with_commander=self.has_commander and applies)

    def _fight(self, battle: Battle) -> None:
        self.kind = battle.kind
        # Whatever it fields is assessed, confirmed or not: so a correction reassesses its gaps.
        self._reorganize(battle.ref, battle.edition, battle.fielded, confirmed=False)
        self.last_fielded = battle.fielded
        self.tier_paid = None
        self.lost_in_gap = 0
        self.carried = ()
        if battle.wiped_out and self.rules.has_wipe_outs:
            die_key = DieKey(Purpose.WIPE_OUT, battle.ref)
            modifier = self.rules.row.wipe_out_modifier
            xp, how = self._reroll(die_key)
            reason = f"Wiped out, and raised again: {how}, {show_signed(modifier)}"
            self._enter(battle.ref, "wipe-out", reason, xp + modifier, die_key)
            return
        earned = earned_in(battle)
        self._enter(battle.ref, "battle", earned.reason, self.xp + earned.xp)

    def _reorganize(self, ref: str, edition: Edition, version: Version, *, confirmed: bool) -> None:
        self.edition = edition
        holds = holds_commander(edition, version)
        if holds is not None:
            self.has_commander = holds
        if self.last_fielded is None or version is self.last_fielded:
            return
        found = assess_as_made(edition, self.last_fielded, version, self.carried)
        what = (
            f"Reorganized by {found.percent} ({show(found.added)} added and "
            f"{show(found.removed)} removed, of {show(found.fielded)})"
        )
        if found.tier is None or not _is_above(found.tier, self.tier_paid):
            if confirmed:
                cost = "already paid for" if found.tier else "free"
                self._enter(ref, "reorganization", f"{what}: {cost}", self.xp, None, found)
            return

        # One penalty to a gap: a higher tier takes the place of the one already paid.
        unpenalized = self.xp + self.lost_in_gap
        xp, die_key, how = self._penalize(found.tier, unpenalized, ref)
        instead = ", in place of the earlier penalty" if self.tier_paid else ""
        reason = f"{what}: {cost_of(self.rules, found.tier)}{instead}{how and f' ({how})'}"
        self._enter(ref, "reorganization", reason, xp, die_key, found)
        self.tier_paid = found.tier
        self.lost_in_gap = unpenalized - self.xp

    def _penalize(self, tier: pack.Tier, xp: int, ref: str) -> tuple[int, DieKey | None, str]:
        row = self.rules.row
        switches_on = self.rules.switches_on
        if tier.penalty is pack.Penalty.LOSE_SHARE:
            rounded = math.ceil if row.round_loss_up_switch in switches_on else math.floor
            return xp - rounded(xp * tier.share_lost), None, ""
        die_key = self.gap_die = self.gap_die or DieKey(Purpose.REORGANIZATION, ref)
        if tier.penalty is pack.Penalty.LOSE_DIE:
            loss, how = self._die(die_key, high_is_good=False)
            return xp - loss, die_key, how
        fresh, how = self._reroll(die_key)
        if row.reroll_never_raises_switch in switches_on:
            fresh = min(fresh, xp)
        return fresh, die_key, how
