"""A force and its formations as the replay leaves them, and the values that formulas read."""

import hashlib
import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from rules.engine.experience.careers import CareerRun
from rules.engine.experience.facts import Answer, Roster
from rules.engine.experience.formations import Version
from rules.engine.experience.purchases import (
    Bill,
    Gear,
    PricedFormation,
    PricedUnit,
    bill_for,
    priced,
)
from rules.engine.schema import pack
from rules.engine.schema.dice import Dice
from rules.engine.schema.exact import Exact, show_signed
from rules.engine.schema.formulas import FormulaError
from rules.engine.schema.pack import Fighting, Holder
from rules.engine.types.campaigns import BATTLES, OF_A_FORMATION, XP, CampaignRules
from rules.engine.types.edition import Edition


@dataclass(slots=True)
class HeldTrait:
    row: pack.Trait
    battles_left: int
    """It matters only for a trait that makes its formation miss battles."""


class LedgerEntry(NamedTuple):
    """A line of a force's ledger. One without a subject tells of a throw or a choice."""

    ref: str
    formation: int | None
    reason: str
    subject: str = ""
    change: Exact | None = None
    value: Exact | None = None
    is_secret: bool = False
    question: "Question | None" = None

    @property
    def in_words(self) -> str:
        return f"{self.subject} {show_signed(self.change or 0)}"


@dataclass(frozen=True)
class Question:
    """A throw or a choice that a step asks for."""

    key: str
    """Names it by its step and its cause, whichever battle a correction moves it to."""
    ref: str
    step: str
    title: str
    formation: int | None
    dice: Dice | None = None
    choices: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(self.key.encode()).hexdigest()[:16]

    def takes(self, answer: Answer) -> bool:
        return self.dice.can_show(answer.faces) if self.dice else answer.choice in self.choices


class Objection(NamedTuple):
    """Why a fact could not have happened. A new one is refused for it, and an old one is kept."""

    ref: str
    text: str
    lasts: bool = True
    """Whether it is still worth a warning later."""


@dataclass(eq=False)
class HolderState:
    """The counters and traits of a force or a formation."""

    id: int
    balances: dict[str, Exact] = field(default_factory=dict, kw_only=True)
    traits: Sequence[HeldTrait] = field(default=(), init=False)
    """Change them with ``hold``."""
    steps_taken: Counter[str] = field(default_factory=Counter, kw_only=True)

    def hold(self, traits: Iterable[HeldTrait]) -> None:
        self.traits = tuple(traits)

    def copies(self, key: str) -> int:
        return sum(held.row.key == key for held in self.traits)

    def has_room_for(self, trait: pack.Trait) -> bool:
        return trait.any_number or self.copies(trait.key) < trait.most_copies

    @property
    def trait_value(self) -> Exact:
        return sum(held.row.value for held in self.traits)


@dataclass(eq=False)
class FormationState(HolderState):
    name: str
    career: CareerRun
    levels_reached: set[str] = field(default_factory=set)
    figures_lost: int = 0
    """Those that its player has yet to take off."""
    battles: int = 0
    waits_for: list[Question] = field(default_factory=list)
    """What its awards left pending, such as an injury. It should neither fight nor change yet."""
    kept_out_by: pack.Trait | None = field(default=None, init=False)
    is_gone: bool = field(default=False, init=False)

    def hold(self, traits: Iterable[HeldTrait]) -> None:
        """Also note whether it can fight, which every battle asks many times."""
        super().hold(traits)
        keeping_out = [held.row for held in self.traits if held.row.fighting is not Fighting.FIGHTS]
        for_good = [row for row in keeping_out if row.fighting is Fighting.GONE]
        self.kept_out_by = next(iter(for_good or keeping_out), None)
        self.is_gone = bool(for_good)


@dataclass(eq=False)
class ForceState(HolderState):
    edition: Edition
    formations: dict[int, FormationState]
    answers: Mapping[str, Answer]
    roster: Roster = field(default_factory=dict)
    """The one that last fought or, with a purse, that was last paid for."""
    battles: int = 0
    last_battle: str = ""
    is_purse_open: bool = False
    """True from its first battle on, when every change must be paid for."""
    kept_out: dict[str, set[int]] = field(default_factory=dict)
    """The formations that could not fight in each battle."""
    stash: Counter[str] = field(default_factory=Counter)
    gear: dict[str, Gear] = field(default_factory=dict)
    """All that has ever been in the stash."""
    overdrawn_since: str = ""
    ledger: list[LedgerEntry] = field(default_factory=list)
    pending: list[Question] = field(default_factory=list)
    answered: list[Question] = field(default_factory=list)
    objections: list[Objection] = field(default_factory=list)
    _prices: dict[tuple[int, int], tuple[Version, PricedFormation]] = field(default_factory=dict)

    @property
    def rules(self) -> CampaignRules:
        return self.edition.campaign

    def adopt(self, edition: Edition) -> None:
        """Go on under an edition. A counter that is new to it takes its start."""
        self.edition = edition
        self._prices.clear()
        for counter in self.rules.counters_of(Holder.FORCE):
            self.balances.setdefault(counter.key, counter.start)
        of_formations = self.rules.counters_of(Holder.FORMATION)
        for formation in self.formations.values():
            starts = formation.career.start.counters
            for counter in of_formations:
                formation.balances.setdefault(counter.key, starts.get(counter.key, counter.start))
        for holder in (self, *self.formations.values()):
            holder.hold(
                HeldTrait(self.rules.traits.get(held.row.key, held.row), held.battles_left)
                for held in holder.traits
            )
        for key, gear in self.gear.items():
            option = edition.options.get(key)
            if option and option.row.price and not (option.row.per_figure or option.row.per_model):
                self.gear[key] = gear._replace(price=option.row.price)

    def priced(self, formation_id: int, version: Version) -> PricedFormation:
        key = (formation_id, id(version))
        if key not in self._prices:
            name = self.formations[formation_id].name
            self._prices[key] = version, priced(self.edition, formation_id, name, version)
        return self._prices[key][1]

    def living(self, roster: Roster) -> list[FormationState]:
        return [each for pk, each in self.formations.items() if pk in roster and not each.is_gone]

    def total(self, roster: Roster) -> Exact:
        return sum(self.priced(pk, version).points for pk, version in roster.items())

    def bill_for(self, roster: Roster) -> Bill:
        """Price the way from its roster to another. The dead neither pay nor leave their gear."""
        return bill_for(self._units(self.roster), self._units(roster), self.stash)

    def _units(self, roster: Roster) -> dict[Hashable, PricedUnit]:
        found = (self.priced(each.id, roster[each.id]).units for each in self.living(roster))
        return {key: unit for units in found for key, unit in units.items()}

    def sale_price(self, option: str) -> int:
        purse = self.rules.purse
        if purse is None:
            return 0
        rounded = math.ceil if purse.sale_rounds_up else math.floor
        return rounded(self.gear[option].price * purse.sale_share)

    def figures_to_take_off(self, formation_id: int, roster: Roster) -> int:
        lost = self.formations[formation_id].figures_lost
        if not lost or formation_id not in roster or formation_id not in self.roster:
            return 0
        before = self.priced(formation_id, self.roster[formation_id]).models
        now = self.priced(formation_id, roster[formation_id]).models
        return max(lost - max(before - now, 0), 0)

    def counters(self, now: Roster, cap: int, formation_id: int | None = None) -> dict[str, Exact]:
        """Read the force's counters, or a formation's, given its roster and its cap today."""
        purse = self.rules.purse
        is_settled = purse is not None and self.is_purse_open
        formation = None if formation_id is None else self.formations[formation_id]
        values = Values(self, formation, self.roster if is_settled else now)
        if purse and not is_settled:
            values.extra[purse.key] = cap - self.total(now)
        holder = Holder.FORMATION if formation else Holder.FORCE
        return {row.key: values.counter(row) for row in self.rules.counters_of(holder)}


class Values(Mapping[str, Exact]):
    """What a formula reads, worked out as it asks."""

    def __init__(self, force: ForceState, formation: FormationState | None, roster: Roster) -> None:
        self.force = force
        self.formation = formation
        self.roster = roster
        self.extra: dict[str, Exact] = {}
        """Added to some of the force's balances."""
        self.given: Mapping[str, Exact] = {}
        """The names that only a step has."""
        self._known: dict[tuple[FormationState | None, str], Exact] = {}
        """Shared with the values of its force and formations, since formulas read each other."""

    def __iter__(self) -> Iterator[str]:
        return iter(self.force.rules.named)

    def __len__(self) -> int:
        return len(self.force.rules.named)

    def __getitem__(self, name: str) -> Exact:
        named = self.force.rules.named.get(name)
        if name in self.given:
            return self.given[name]
        if isinstance(named, pack.Counter):
            return self.counter(named)
        if named:
            holders: list[HolderState] = [self.force, *self._formations]
            keys = {trait.key for trait in named}
            return sum(held.row.key in keys for holder in holders for held in holder.traits)
        if name == BATTLES:
            return (self.formation or self.force).battles
        if name in OF_A_FORMATION:
            own = self.force.trait_value if name == "value" and not self.formation else 0
            return own + sum(self._built_in(name, each) for each in self._formations)
        return 0  # such as `won`, in a step that follows no battle

    @property
    def _formations(self) -> list[FormationState]:
        return [self.formation] if self.formation else self.force.living(self.roster)

    def _built_in(self, name: str, formation: FormationState) -> Exact:
        if name == XP:
            return formation.career.xp
        if name == "value":
            return formation.trait_value
        if name == "formations":
            return 1
        if formation.id not in self.roster:
            return 0
        found = self.force.priced(formation.id, self.roster[formation.id])
        return found.points if name == "points" else found.models

    def counter(self, row: pack.Counter) -> Exact:
        if (self.formation, row.key) in self._known:
            return self._known[self.formation, row.key]
        if row.holder is Holder.FORMATION and self.formation is None:
            value = sum(self._of(each).counter(row) for each in self._formations)
        elif row.holder is Holder.FORCE and self.formation is not None:
            value = self._of(None).counter(row)
        elif row.formula:
            value = within_bounds(row, self._evaluate(row))
        else:
            value = (self.formation or self.force).balances[row.key] + self.extra.get(row.key, 0)
        self._known[self.formation, row.key] = value
        return value

    def _of(self, formation: FormationState | None) -> "Values":
        values = Values(self.force, formation, self.roster)
        values.extra = self.extra
        values._known = self._known
        return values

    def _evaluate(self, row: pack.Counter) -> Exact:
        try:
            return self.force.rules.formulas[row.key].evaluate(self)
        except FormulaError:
            return 0  # as an average is before the first battle


def within_bounds(counter: pack.Counter, value: Exact) -> Exact:
    if counter.least is not None:
        value = max(value, counter.least)
    return value if counter.most is None else min(value, counter.most)
