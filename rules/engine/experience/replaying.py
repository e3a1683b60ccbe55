"""The one loop that turns what happened in a campaign into how its forces stand."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from rules.engine.experience import careers, facts, steps
from rules.engine.experience.careers import CareerRun
from rules.engine.experience.facts import WON, Enlistment, Fight, Happening, Roster
from rules.engine.experience.outcomes import Target, Territories
from rules.engine.experience.purchases import Gear
from rules.engine.experience.states import (
    ForceState,
    FormationState,
    LedgerEntry,
    Objection,
    Values,
)
from rules.engine.schema.exact import Exact, parse_number, show
from rules.engine.schema.formulas import variable
from rules.engine.schema.pack import Does, Fighting, Holder, When
from rules.engine.types.campaigns import OF_A_BATTLE, OPPONENT


def replay(
    enlistments: Mapping[int, Enlistment], happenings: Sequence[Happening], *, lucky: bool = False
) -> "Replay":
    """Replay some forces. Of the others, it follows only who holds what is one of a kind.

    A die of experience that is lacking counts as its worst face, or if ``lucky`` as its best.
    """
    run = Replay(enlistments, _by_formation(happenings), lucky)
    for happening in happenings:
        run.play(happening)
    return run


def _by_formation(happenings: Iterable[Happening]) -> Mapping[int, Sequence[careers.Fact]]:
    found: dict[int, list[careers.Fact]] = defaultdict(list)
    for each in happenings:
        if isinstance(each, facts.OfFormation):
            found[each.formation].append(each.fact)
        elif isinstance(each, Fight):
            for side in each.sides.values():
                for formation_id, battle in side.fought.items():
                    found[formation_id].append(battle)
    return found


class Replay:
    def __init__(
        self,
        enlistments: Mapping[int, Enlistment],
        own_facts: Mapping[int, Sequence[careers.Fact]],
        lucky: bool,
    ) -> None:
        self.forces: dict[int, ForceState] = {}
        self.territories = Territories(self.forces)
        for force_id, enlistment in enlistments.items():
            formations = {}
            for pk, member in enlistment.members.items():
                career = CareerRun(member.start, own_facts[pk], member.dice, lucky)
                reached = {level.key for level in career.levels_reached}
                formations[pk] = FormationState(pk, member.name, career, reached)
            force = ForceState(force_id, enlistment.edition, formations, enlistment.answers)
            force.adopt(enlistment.edition)
            self.forces[force_id] = force
        for force in self.forces.values():
            everyone = list(force.formations.values())
            steps.take_for_all(self._target(force, ""), When.ENLISTING, everyone)

    def play(self, happening: Happening) -> None:
        match happening:
            case facts.OfFormation(force_id, formation_id, fact) if force_id in self.forces:
                force = self.forces[force_id]
                force.formations[formation_id].career.play(fact)
                if isinstance(fact, careers.Adjustment):
                    steps.promote(self._target(force, fact.ref))
            case Fight():
                self._fight(happening)
            case facts.Gift():
                self._gift(happening)
            case facts.Leaving():
                self._leave(happening)
            case facts.ByHand():
                self._by_hand(happening)
            case facts.OfForce() if happening.force in self.forces:
                self._of_force(happening)

    def _force(self, fact: facts.OfForce | Fight, force_id: int) -> ForceState:
        force = self.forces[force_id]
        if force.edition is not fact.edition:
            force.adopt(fact.edition)
        return force

    def _target(
        self, force: ForceState, ref: str, reason: str = "", formation_id: int | None = None
    ) -> Target:
        formation = None if formation_id is None else force.formations[formation_id]
        return Target(force, formation, ref, reason, self.territories)

    def _of_force(self, fact: facts.OfForce) -> None:
        force = self._force(fact, fact.force)
        match fact:
            case facts.NewRound():
                everyone = list(force.formations.values())
                formations = force.living(force.roster) if force.roster else everyone
                steps.take_for_all(self._target(force, fact.ref), When.ROUND, formations)
            case facts.StepTaken() if fact.step in force.rules.steps:
                step = force.rules.steps[fact.step]
                steps.take_on_demand(self._target(force, fact.ref, step.name, fact.formation), step)
            case facts.Purchase() if force.is_purse_open:
                self._buy(force, fact.ref, fact.roster, "The purchase", fact.paid)
            case facts.Sale() if force.rules.purse:
                target = self._target(force, fact.ref, "Sale")
                target.stash(fact.option, Gear(fact.name, 0), -1)
                target.add_to(force.rules.purse.key, fact.paid)

    def _leave(self, fact: facts.Leaving) -> None:
        for trait in fact.edition.campaign.stakes:
            if self.territories.holders.get(trait.key) == fact.force:
                self.territories.take_from_holder(trait, fact.ref, "It left the campaign")

    # Battles

    def _fight(self, fight: Fight) -> None:
        forces = [self._force(fight, pk) for pk in fight.sides if pk in self.forces]
        fought = {force.id: self._field(force, fight) for force in forces}
        self._settle_stake(fight, forces)
        if fight.edition.campaign.is_used:
            given = {force.id: self._names_of_battle(force, fight) for force in forces}
            for force in forces:
                self._after_battle(force, fight, fought[force.id], given[force.id])

    def _field(self, force: ForceState, fight: Fight) -> dict[int, careers.Battle]:
        """Have a side fight, and return those who did."""
        side = fight.sides[force.id]
        fought = {}
        for formation_id, battle in side.fought.items():
            formation = force.formations[formation_id]
            trait = formation.kept_out_by
            for question in formation.waits_for if side.is_told else ():
                text = f"{formation.name} fought in {fight.name} with {question.title} unthrown."
                force.objections.append(Objection("", text))
            if trait and not side.is_told:
                formation.career.skip()
                continue
            if trait:
                text = f"{formation.name} is {trait.name}, and so cannot fight in {fight.name}."
                force.objections.append(Objection(fight.ref, text))
            formation.career.play(battle)
            formation.battles += 1
            fought[formation_id] = battle
        if force.rules.is_used:
            force.kept_out[fight.ref] = {pk for pk, f in force.formations.items() if f.kept_out_by}
            self._muster(force, fight, side)
            self._count_missed_battle(force, fight)
        force.battles += 1
        force.last_battle = fight.name
        return fought

    def _muster(self, force: ForceState, fight: Fight, side: facts.Side) -> None:
        """Note the roster. With a purse, whatever fights is paid for, confirmed or not."""
        purse = force.rules.purse
        if purse and force.is_purse_open:
            if side.is_told and side.roster != force.roster:
                self._buy_what_fights(force, fight, side)
            return
        self._move_to(force, side.roster)
        if purse:
            force.is_purse_open = True
            force.last_battle = fight.name
            reason = f"The cap of {side.cap}, less the first roster"
            target = self._target(force, fight.ref, reason)
            target.add_to(purse.key, side.cap - force.total(side.roster))

    def _buy_what_fights(self, force: ForceState, fight: Fight, side: facts.Side) -> None:
        changed = {
            pk: version
            for pk, version in side.roster.items()
            if pk in side.fought and version != force.roster.get(pk)
        }
        alone = {**force.roster, **changed}
        if not (changed and force.bill_for(alone).items):
            return
        # Their gear may have come from those who stayed home, or were dismissed.
        with_donors = {pk: each for pk, each in side.roster.items() if pk in alone}
        roster = min(alone, with_donors, key=lambda each: force.bill_for(each).cost)
        self._buy(force, fight.ref, roster, f"What is new in {fight.name}")

    def _move_to(self, force: ForceState, roster: Roster) -> None:
        for pk, formation in force.formations.items():
            formation.figures_lost = force.figures_to_take_off(pk, roster)
        force.roster = roster

    def _count_missed_battle(self, force: ForceState, fight: Fight) -> None:
        for formation in force.formations.values():
            if not formation.kept_out_by:
                continue
            for held in [each for each in formation.traits if each.row.fighting is Fighting.MISSES]:
                held.battles_left -= 1
                if held.battles_left <= 0:
                    self._target(force, fight.ref, "Sat out", formation.id).lose(held.row)

    def _settle_stake(self, fight: Fight, forces: Sequence[ForceState]) -> None:
        trait = fight.edition.campaign.traits.get(fight.stake)
        if trait is None:
            return
        holder = self.territories.holders.get(trait.key)
        if holder is not None and holder not in fight.sides:
            text = f"{trait.name} cannot be at stake in {fight.name}, since another force holds it."
            for force in (*forces, self.forces.get(holder)):
                if force:
                    force.objections.append(Objection(fight.ref, text))
        winners = [pk for pk, side in fight.sides.items() if side.outcome == WON]
        if winners and holder not in winners:
            self.territories.give(trait, winners[0], fight.ref, "At stake")

    def _names_of_battle(self, force: ForceState, fight: Fight) -> dict[str, Exact]:
        outcome = fight.sides[force.id].outcome
        given: dict[str, Exact] = {name: int(name == outcome) for name in OF_A_BATTLE}
        if force.rules.links_forces:
            others = [
                Values(self.forces[pk], None, self.forces[pk].roster)
                for pk, side in fight.sides.items()
                if pk != force.id and pk in self.forces and not side.outcome == outcome == WON
            ]
            for row in force.rules.counters_of(Holder.FORCE):
                highest = max((values.counter(row) for values in others), default=0)
                given[OPPONENT + variable(row.key)] = highest
        return given

    def _after_battle(
        self,
        force: ForceState,
        fight: Fight,
        fought: Mapping[int, careers.Battle],
        given: Mapping[str, Exact],
    ) -> None:
        base = self._target(force, fight.ref)
        cause = fight.dice_ref or fight.ref
        outcome = fight.sides[force.id].outcome
        steps.after_battle(replace(base, given=given), cause, outcome, fought)
        steps.promote(base)

    # Money and gifts

    def _buy(
        self, force: ForceState, ref: str, roster: Roster, reason: str, paid: Exact | None = None
    ) -> None:
        purse = force.rules.purse
        if purse is None:
            return
        bill = force.bill_for(roster)
        for item in bill.items:
            text = f"{item.text}, for {show(item.cost)}" if item.cost else item.text
            force.ledger.append(LedgerEntry(ref, None, text, is_secret=True))
        force.stash = bill.stash
        force.gear |= bill.stashed
        self._move_to(force, roster)
        target = self._target(force, ref, reason)
        target.pay(purse.key, bill.cost)
        if paid is not None and paid < bill.cost:
            target.object(
                f"A purchase after {force.last_battle} cost {show(paid)} when it was confirmed. "
                f"After a correction it costs {show(bill.cost)}."
            )

    def _by_hand(self, fact: facts.ByHand) -> None:
        if fact.force in self.forces:
            force = self._force(fact, fact.force)
            reason = f"By hand: {fact.reason}" if fact.reason else "By hand"
            self._target(force, fact.ref, reason, fact.formation).apply([fact.outcome])
            steps.promote(self._target(force, fact.ref))
            return
        trait = fact.edition.campaign.traits.get(fact.outcome.target)
        if trait and trait.is_unique and fact.outcome.does is Does.GAIN:
            self.territories.give(trait, fact.force, fact.ref, "By hand")
        elif trait and self.territories.holders.get(trait.key) == fact.force:
            self.territories.take_from_holder(trait, fact.ref, "By hand")

    def _gift(self, gift: facts.Gift) -> None:
        outcome = gift.outcome
        traits = gift.edition.campaign.traits
        trait = traits.get(outcome.target) if outcome.does is Does.GAIN else None
        amount = parse_number(outcome.amount or 0)
        if gift.force in self.forces:
            force = self._force(gift, gift.force)
            giving = self._target(force, gift.ref, f"The gift to {gift.receiver_name}")
            if outcome.does is Does.CHANGE:
                giving.pay(outcome.target, amount)
            elif outcome.does is Does.STASH:
                giving.stash(outcome.target, Gear(gift.name, amount), -1)
            elif trait and force.copies(trait.key):
                giving.lose(trait)
            else:
                giving.object(f"{giving.reason}: it does not hold {gift.name}.")
        reason = f"A gift from {gift.giver_name}"
        if trait and trait.is_unique:
            self.territories.give(trait, gift.receiver, gift.ref, reason)
        elif gift.receiver in self.forces:
            getting = self._target(self._force(gift, gift.receiver), gift.ref, reason)
            if outcome.does is Does.STASH:
                getting.stash(outcome.target, Gear(gift.name, amount), 1)
            else:
                getting.apply([outcome])
