"""Apply outcomes to a force or a formation. A throw or choice that is lacking is left pending."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.engine.experience.facts import Answer
from rules.engine.experience.purchases import Gear
from rules.engine.experience.states import (
    ForceState,
    FormationState,
    HeldTrait,
    HolderState,
    LedgerEntry,
    Objection,
    Question,
    Values,
    within_bounds,
)
from rules.engine.schema import pack
from rules.engine.schema.dice import ROLL, Dice, parse_amount, parse_dice
from rules.engine.schema.exact import Exact, show
from rules.engine.schema.formulas import FormulaError, variable
from rules.engine.schema.pack import Does, Holder
from rules.engine.text.outcomes import slug
from rules.engine.types.campaigns import XP

MOST_LOOKUPS = 20
"""Tables that look up a counter ask nobody, so one that leads back to itself must be stopped."""


@dataclass
class Territories:
    """Who holds each trait of which a campaign has one."""

    forces: Mapping[int, ForceState]
    holders: dict[str, int] = field(default_factory=dict)

    def take_from_holder(self, trait: pack.Trait, ref: str, reason: str) -> None:
        force = self.forces.get(self.holders.pop(trait.key, 0))
        if force:
            Target(force, None, ref, reason, self).lose(trait)

    def give(self, trait: pack.Trait, force_id: int, ref: str, reason: str) -> None:
        """Hand a trait over. The force need not be one of those that are being replayed."""
        if self.holders.get(trait.key) == force_id:
            return
        self.take_from_holder(trait, ref, reason)
        self.holders[trait.key] = force_id
        if force_id in self.forces:
            Target(self.forces[force_id], None, ref, reason, self).add_copy(trait)


@dataclass(slots=True)
class Target:
    """Whom outcomes fall on, and why."""

    force: ForceState
    formation: FormationState | None
    ref: str
    reason: str
    territories: Territories
    step: str = ""
    key: str = ""
    """What the keys of its questions start with."""
    given: Mapping[str, Exact] = field(default_factory=dict)
    lookups: list[str] = field(default_factory=list)
    follows_award: bool = False

    def _within(self, part: str) -> "Target":
        """Copy it for a part of its outcomes, so that the part's questions have their own keys."""
        return Target(
            self.force,
            self.formation,
            self.ref,
            self.reason,
            self.territories,
            self.step,
            f"{self.key}/{part}",
            self.given,
            self.lookups,
            self.follows_award,
        )

    def apply(self, outcomes: Sequence[pack.Outcome]) -> None:
        rules = self.force.rules
        seen: list[tuple[Does, str]] = []
        for outcome in outcomes:
            # A die belongs to what it is thrown for, and not to its place in the list.
            seen.append((outcome.does, outcome.target))
            inner = self._within(f"{outcome.target}.{seen.count(seen[-1])}")
            match outcome.does:
                case Does.CHANGE:
                    inner._change(outcome)
                case Does.GAIN if outcome.target in rules.traits:
                    self.gain(rules.traits[outcome.target])
                case Does.LOSE if outcome.target in rules.traits:
                    self.lose(rules.traits[outcome.target])
                case Does.ROLL if outcome.target in rules.tables:
                    inner._roll_on(rules.tables[outcome.target])
                case Does.CHOOSE:
                    inner._choose_from(rules.groups.get(outcome.target, ()))
                case Does.STASH if outcome.target in self.force.edition.options:
                    option = self.force.edition.options[outcome.target]
                    self.stash(option.key, Gear(option.title, option.row.price or 0), 1)
                case Does.LOSE_FIGURE if self.formation:
                    self.formation.figures_lost += 1
                    self.note("Figures", -1)

    @property
    def values(self) -> Values:
        values = Values(self.force, self.formation, self.force.roster)
        values.given = self.given
        return values

    def holder_of(self, row: pack.Counter | pack.Trait) -> HolderState | None:
        return self.force if row.holder is Holder.FORCE else self.formation

    def note(
        self, subject: str, change: Exact, value: Exact | None = None, *, is_secret: bool = False
    ) -> None:
        formation_id = self.formation.id if self.formation else None
        entry = LedgerEntry(self.ref, formation_id, self.reason, subject, change, value, is_secret)
        self.force.ledger.append(entry)

    def object(self, text: str, *, lasts: bool = True) -> None:
        self.force.objections.append(Objection(self.ref, text, lasts))

    # Counters

    def _change(self, outcome: pack.Outcome) -> None:
        if outcome.target != XP and outcome.target not in self.force.rules.counters:
            return
        formula, dice = parse_amount(outcome.amount)
        values = self.values
        if dice:
            result = self._throw(dice, self.reason)
            if result is None:
                return
            values.given = {**self.given, ROLL: result}
        try:
            self.add_to(outcome.target, formula.evaluate(values))
        except FormulaError as error:
            self.force.objections.append(Objection("", f"{self.reason}: its formula {error}."))

    def balance(self, key: str) -> Exact:
        return self.values[variable(key)]

    def add_to(self, key: str, amount: Exact) -> None:
        if key == XP:
            if self.formation and math.floor(amount):
                self.formation.career.add(self.ref, self.reason, math.floor(amount))
            return
        counter = self.force.rules.counters.get(key)
        holder = self.holder_of(counter) if counter else None
        if counter is None or holder is None or not amount:
            return
        before = holder.balances[key]
        after = holder.balances[key] = within_bounds(counter, before + amount)
        self.note(counter.name, after - before, after, is_secret=counter.is_secret)
        if counter.is_purse and after < 0 <= before:
            self.force.overdrawn_since = self.force.last_battle

    def pay(self, key: str, cost: Exact) -> None:
        """Take a cost, even from a counter that lacks it: what is past has happened."""
        counter = self.force.rules.counters.get(key)
        least = (counter.least if counter else None) or 0
        balance = self.balance(key)
        if cost > 0 and cost > balance - least:
            name = counter.name if counter else "XP"
            text = f"{self.reason} costs {show(cost)} {name}, and there is {show(balance)}."
            self.object(text, lasts=not (counter and counter.is_purse))
        self.add_to(key, -cost)

    # Traits and gear

    def gain(self, trait: pack.Trait) -> None:
        holder = self.holder_of(trait)
        if trait.is_unique:
            self.territories.give(trait, self.force.id, self.ref, self.reason)
        elif holder and holder.has_room_for(trait):
            self.add_copy(trait)

    def add_copy(self, trait: pack.Trait) -> None:
        holder = self.holder_of(trait) or self.force
        holder.hold([*holder.traits, HeldTrait(trait, trait.battles_missed)])
        self.note(trait.name, 1, holder.copies(trait.key))

    def lose(self, trait: pack.Trait) -> None:
        holder = self.holder_of(trait)
        if holder and holder.copies(trait.key):
            oldest = next(held for held in holder.traits if held.row.key == trait.key)
            holder.hold(held for held in holder.traits if held is not oldest)
            self.note(trait.name, -1, holder.copies(trait.key))
            if self.territories.holders.get(trait.key) == self.force.id:
                del self.territories.holders[trait.key]

    def stash(self, option: str, gear: Gear, change: int) -> None:
        force = self.force
        if force.stash[option] + change < 0:
            # It stays as a debt, which the next one that is stashed pays off.
            self.object(f"{self.reason}: there is no {gear.name} in the stash.", lasts=False)
        force.stash[option] += change
        force.gear.setdefault(option, gear)
        self.note(f"{gear.name} in the stash", change, force.stash[option], is_secret=True)

    # Throws and choices

    def _ask(self, title: str, dice: Dice | None, choices: Mapping[str, str]) -> Answer | None:
        formation_id = self.formation.id if self.formation else None
        question = Question(self.key, self.ref, self.step, title, formation_id, dice, choices)
        answer = self.force.answers.get(question.id)
        if answer is None or not question.takes(answer):
            self.force.pending.append(question)
            if self.follows_award and self.formation:
                self.formation.waits_for.append(question)
            return None
        self.force.answered.append(question)
        if dice:
            told = f"{dice.result_of(answer.faces)} on {dice}"
        else:
            told = f"chose {choices[answer.choice]}"
        self.force.ledger.append(
            LedgerEntry(self.ref, formation_id, f"{title}: {told}", question=question)
        )
        return answer

    def _throw(self, dice: Dice, title: str) -> int | None:
        answer = self._ask(title, dice, {})
        return dice.result_of(answer.faces) if answer else None

    def _choose_from(self, group: Sequence[pack.Trait]) -> None:
        offered = {trait.key: trait for trait in group if self._can_gain(trait)}
        if offered:
            names = {key: trait.name for key, trait in offered.items()}
            answer = self._ask(f"{self.reason}, {group[0].group}", None, names)
            if answer:
                self.gain(offered[answer.choice])

    def _can_gain(self, trait: pack.Trait) -> bool:
        holder = self.holder_of(trait)
        is_taken = trait.key in self.territories.holders
        return holder is not None and holder.has_room_for(trait) and not is_taken

    def _roll_on(self, table: pack.RollTable) -> None:
        is_own = table.name.casefold() in self.reason.casefold()
        row = self._row_of(table, self.reason if is_own else f"{self.reason}, {table.name}")
        if row:
            if table.dice:
                told = self.force.ledger[-1]
                self.force.ledger[-1] = told._replace(reason=f"{told.reason}. {row.text}")
            self._within(str(row.low)).apply(row.outcomes)

    def _row_of(self, table: pack.RollTable, title: str) -> pack.TableRow | None:
        if table.dice:
            result = self._throw(parse_dice(table.dice), title)
        elif table.by_counter:
            self.lookups.append(table.key)
            is_endless = len(self.lookups) > MOST_LOOKUPS
            result = None if is_endless else math.floor(self.balance(table.by_counter))
        else:
            rows = {slug(row.text): row for row in table.rows}
            answer = self._ask(title, None, {key: row.text for key, row in rows.items()})
            return rows[answer.choice] if answer else None
        return None if result is None else next((r for r in table.rows if r.covers(result)), None)
