"""A force's counters, traits, stash and checklist, as one person may see them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

from rules import engine
from rules.engine import Bill, Exact, ForceState, LedgerEntry, Question, counted, facts, pack, show
from rules.rulebook.between_games import trait_facts

if TYPE_CHECKING:
    from campaigns.forces.rosters import Roster


class Reading(NamedTuple):
    counter: pack.Counter
    value: Exact
    expected: Exact
    """Its value once the reports that wait are confirmed."""


class ShownTrait(NamedTuple):
    row: pack.Trait
    copies: int

    def __str__(self) -> str:
        return engine.times(self.row.name, self.copies)

    @property
    def about(self) -> str:
        effects = trait_facts(self.row)[:1] if self.row.effects else []
        return " ".join(filter(None, [*effects, self.row.description]))

    @property
    def keeps_out(self) -> bool:
        return self.row.fighting is not pack.Fighting.FIGHTS


class Stashed(NamedTuple):
    option: str
    name: str
    copies: int
    price: Exact
    sells_for: int


@dataclass
class BetweenGames:
    roster: "Roster"

    @property
    def rules(self) -> engine.CampaignRules:
        return self.state.rules

    @cached_property
    def state(self) -> ForceState:
        is_public = not self.roster.is_seen_whole
        return self.roster.event_log.state(self.roster.force.pk, public=is_public)

    @cached_property
    def expected(self) -> ForceState:
        """Replay it as if its waiting reports were confirmed. Rivals see none of those."""
        if not self.roster.is_seen_whole:
            return self.state
        return self.roster.event_log.with_reports.state(self.roster.force.pk)

    @cached_property
    def now(self) -> facts.Roster:
        if not self.roster.is_seen_whole:
            return self.state.roster
        return {row.formation.pk: row.version for row in self.roster.active}

    def counters(self, formation_id: int | None = None) -> list[Reading]:
        cap = self.roster.cap
        values = self.state.counters(self.now, cap, formation_id)
        expected = values
        if self.expected is not self.state:
            expected = self.expected.counters(self.now, cap, formation_id)
        rows = (self.rules.counters[key] for key in values)
        return [
            Reading(row, values[row.key], expected.get(row.key, values[row.key]))
            for row in rows
            if self.roster.is_seen_whole or is_public(row, self.state)
        ]

    @cached_property
    def own_counters(self) -> list[Reading]:
        return self.counters()

    def traits(self, formation_id: int | None = None) -> list[ShownTrait]:
        return _traits_in(self.state, formation_id)

    def traits_to_come(self, formation_id: int | None = None) -> list[ShownTrait]:
        """List those that it gains once the reports that wait are confirmed."""
        held = {each.row.key: each.copies for each in self.traits(formation_id)}
        return [
            ShownTrait(row, copies - held.get(row.key, 0))
            for row, copies in _traits_in(self.expected, formation_id)
            if copies > held.get(row.key, 0)
        ]

    @property
    def stash(self) -> list[Stashed]:
        state = self.expected
        if not self.roster.is_seen_whole:
            return []
        return [
            Stashed(option, gear.name, state.stash[option], gear.price, state.sale_price(option))
            for option, gear in state.gear.items()
            if state.stash[option] > 0
        ]

    @property
    def pending(self) -> Sequence[Question]:
        if not self.roster.is_mine_to_run:
            return []
        # One that was removed still has its throws, until its dismissal is confirmed.
        serving = {None, *self.now, *self.expected.roster}
        return [each for each in self.expected.pending if each.formation in serving]

    def title_of(self, question: Question) -> str:
        if question.formation is None:
            return question.title
        return f"{question.title} for {self.roster.name_of(question.formation)}"

    @cached_property
    def bill(self) -> Bill | None:
        """Price what has changed since the roster was last paid for, if anything has."""
        if not (self.roster.is_mine_to_run and self.expected.is_purse_open):
            return None
        bill = self.expected.bill_for(self.now)
        return bill if bill.items else None

    @property
    def bill_digest(self) -> str:
        """Hash what a player is shown before she confirms a purchase."""
        return sha256(repr(self.bill and self.bill.items).encode()).hexdigest()[:16]

    @property
    def purse(self) -> Reading | None:
        return next((each for each in self.own_counters if each.counter.is_purse), None)

    @property
    def purse_afterwards(self) -> Exact:
        return (self.purse.expected if self.purse else 0) - (self.bill.cost if self.bill else 0)

    @property
    def steps_on_demand(self) -> list[pack.Step]:
        return self.rules.steps_on(pack.When.ON_DEMAND)

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(self._warnings())) if self.roster.is_seen_whole else []

    @property
    def overdraft(self) -> str:
        purse = self.purse
        if not (purse and purse.expected < 0 and self.expected.is_purse_open):
            return ""
        amount = f"{show(-purse.expected)} {purse.counter.name}"
        return f"It is overdrawn by {amount} since {self.expected.overdrawn_since}."

    def _warnings(self) -> Iterator[str]:
        state = self.expected
        if self.overdraft:
            yield self.overdraft
        yield from (each.text for each in state.objections if each.lasts)
        for option, count in state.stash.items():
            if count < 0:
                yield f"It has sold or given {-count} {state.gear[option].name} more than it had."
        for pk in self.now:
            lost = state.figures_to_take_off(pk, self.now)
            if lost:
                figures = counted(lost, "figure")
                yield f"Take {figures} off {state.formations[pk].name}, who lost them."

    @property
    def ledger(self) -> list[LedgerEntry]:
        """List what has happened to it. A player also sees what she has done since a report."""
        return self.expected.ledger if self.roster.is_seen_whole else self.confirmed_ledger

    @property
    def confirmed_ledger(self) -> list[LedgerEntry]:
        if self.roster.is_seen_whole:
            return self.state.ledger
        fought = {None, *(row.formation.pk for row in self.roster.rows)}
        # A throw or a choice would tell what a secret counter got from it.
        has_secrets = any(counter.is_secret for counter in self.rules.counters.values())
        return [
            entry
            for entry in self.state.ledger
            if entry.formation in fought
            and not (entry.is_secret or (entry.question and has_secrets))
        ]

    @property
    def army_cap(self) -> int:
        """Work out the most that its whole roster may cost."""
        state = self.expected
        limit = state.rules.roster_limit
        if limit:
            value = state.counters(self.now, self.roster.cap)[limit.key]
            return min(max(int(value), 1), engine.MAX_CAP)
        return engine.MAX_CAP if self.has_outgrown_cap else self.roster.cap

    @property
    def has_outgrown_cap(self) -> bool:
        purse = self.expected.rules.purse
        return purse is not None and self.expected.is_purse_open and not purse.keeps_cap


def _traits_in(state: ForceState, formation_id: int | None) -> list[ShownTrait]:
    holder = state if formation_id is None else state.formations[formation_id]
    rows = {held.row.key: held.row for held in holder.traits}
    copies = Counter(held.row.key for held in holder.traits)
    return [ShownTrait(rows[key], count) for key, count in copies.items()]


def is_public(counter: pack.Counter, state: ForceState) -> bool:
    """Tell whether rivals see a counter."""
    return not counter.is_secret and is_known(counter, state)


def is_known(counter: pack.Counter, state: ForceState) -> bool:
    """Tell whether battles have shown a counter. What follows from a list waits for the first."""
    return state.battles > 0 or not (counter.is_purse or counter.formula)
