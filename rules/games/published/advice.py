"""Advice for a published game's army: greedy edits, each of which the whole check judges."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from django.core.exceptions import ValidationError

from rules.advisor import Advice, Goal, Step, Suggestion, Wishes
from rules.catalogues import checking, menus
from rules.catalogues.checking import Breach, Cause
from rules.catalogues.nodes import Node
from rules.engine import Army, Exact, Problem, Unit
from rules.games.published import roots
from rules.games.published.reports import (
    PublishedReport,
    count_field,
    counting_in_words,
    unit_of_breach,
)
from rules.games.shown import described

if TYPE_CHECKING:
    from rules.games.published.game import PublishedGame

WORK = 20_000
"""The nodes that one question may check. It is counted, so that the answer never varies."""
WORK_OF_A_CHECK = 30
IDEAS = 3
TRIED = 4
"""How many ways of one kind are checked."""
MOST_STEPS = 40


class Move(NamedTuple):
    text: str
    unit: str
    """The id of the unit that it changes, if any."""
    apply: Callable[[Army], Army]


class Reached(NamedTuple):
    army: Army
    report: PublishedReport
    steps: tuple[Step, ...] = ()


def _size(army: Army) -> int:
    return len(army.units) + len(army.forces)


def _removal(unit: Unit) -> Move:
    return Move(f"Remove {unit.name or unit.type}", unit.id, lambda army: army.without(unit.id))


def _has_room(force: Node) -> bool:
    """Tell whether a force's own limit on its entries allows one more."""
    limits = (each for each in checking.measures(force) if each.limit.counts_selections)
    return all(each.limit.is_minimum or each.used < each.bound for each in limits)


class Search:
    def __init__(self, game: "PublishedGame", army: Army, wishes: Wishes) -> None:
        self.game = game
        self.wishes = wishes
        self.budget = army.cap - wishes.reserve
        self.start = Reached(army, game.check(army))
        self.work = WORK
        self.used: Counter[str] = Counter()
        """The steps of earlier ideas, which later ones avoid."""

    def advice(self, page: int) -> Advice:
        goal = self.wishes.goal
        start = self.start
        if goal is Goal.LEGAL and not self._distance(start):
            return Advice(obstacles=("The army is already legal.",))
        if goal is Goal.SPEND and not start.report.legal:
            return Advice(obstacles=("Spending only adds, so make the army legal first.",))
        found: dict[Army, Suggestion] = {}
        nearest = start
        for number in range(IDEAS):
            self.variation = (page - 1) * IDEAS + number
            reached = self._repaired(start)
            nearest = reached
            if not self._distance(reached) and goal is not Goal.LEGAL:
                reached = self._spent(reached)
            if reached.steps and not self._distance(reached):
                found[reached.army] = Suggestion(reached.army, reached.report.total, reached.steps)
            self.used.update(step.text for step in reached.steps)
            if self.work < WORK // IDEAS:
                break
        if found:
            return Advice(tuple(self._best_first(found.values())))
        return Advice((), tuple(self._obstacles(nearest)), cut_short=self.work <= 0)

    def _best_first(self, found: Iterable[Suggestion]) -> list[Suggestion]:
        prefers = self.wishes.prefers or (lambda army: True)

        def place(suggestion: Suggestion) -> tuple[bool, int, Exact]:
            steps = len(suggestion.steps) if self.wishes.goal is Goal.LEGAL else 0
            return not prefers(suggestion.army), steps, -suggestion.total

        return sorted(found, key=place)

    def _obstacles(self, nearest: Reached) -> list[str]:
        errors = [problem for problem in nearest.report.problems if problem.is_error]
        if not errors:
            return ["It found nothing that the rules allow for the points that are left."]
        return ["It found no legal army.", *described(self.game.rules, nearest.army, errors[:3])]

    def _distance(self, reached: Reached) -> Exact:
        """Measure how far an army is from legal, in points. A fault is a tenth of the cap."""
        report = reached.report
        faults = sum(problem.is_error and problem.code != "over-cap" for problem in report.problems)
        measures = (breach.measure for breach in report.breaches if breach.measure)
        gaps = sum(each.gap - 1 for each in measures if each.limit.counts_selections)
        return max(report.total - self.budget, 0) + (faults + Fraction(gaps, 2)) * self.budget / 10

    def _after(self, reached: Reached, edit: Move) -> Reached | None:
        if edit.unit in self.wishes.keep or self.work <= 0:
            return None
        self.work -= WORK_OF_A_CHECK * max(len(reached.army.forces), 1)
        self.work -= reached.report.built.roster.size
        try:
            army = edit.apply(reached.army)
        except ValidationError:
            return None
        report = self.game.check(army)
        step = Step(edit.text, report.total - reached.report.total, edit.unit)
        return Reached(army, report, (*reached.steps, step))

    # Making it legal

    def _repaired(self, reached: Reached) -> Reached:
        while self._distance(reached) and len(reached.steps) < MOST_STEPS:
            results = (self._best(reached, edits) for edits in self._remedies(reached))
            better = next(filter(None, results), None)
            if better is None:
                break
            reached = better
        return reached

    def _best(self, reached: Reached, edits: Iterable[Move]) -> Reached | None:
        """Take the edit that helps most for its points. One may add units that need repair."""
        first_few = itertools.islice(edits, 3 * TRIED)
        fresh_first = sorted(first_few, key=lambda edit: self.used[edit.text])
        results = filter(None, (self._after(reached, edit) for edit in fresh_first[:TRIED]))
        helpful = [after for after in results if self._helps(reached, after)]
        return min(helpful, key=self._cost, default=None)

    def _helps(self, before: Reached, after: Reached) -> bool:
        if self._distance(after) < self._distance(before):
            return True
        errors = {problem.identity for problem in before.report.problems if problem.is_error}
        solved = errors - {problem.identity for problem in after.report.problems}
        return bool(solved) and _size(after.army) > _size(before.army)

    def _cost(self, reached: Reached) -> Exact:
        step = reached.steps[-1]
        points_moved = max(step.points, -step.points)
        return self._distance(reached) + points_moved + self.used[step.text] * self.budget

    def _remedies(self, reached: Reached) -> Iterator[Iterable[Move]]:
        """Yield the ways to repair each fault, the gentlest kinds first."""
        report = reached.report
        errors = [problem for problem in report.problems if problem.is_error]
        for problem in errors:
            yield self._fixes(reached.army, problem)
        for breach in report.breaches:
            if breach.measure and breach.measure.limit.is_minimum:
                yield self._additions(reached, breach)
        if any(each.cause is Cause.ERROR and not each.node.root for each in report.breaches):
            yield self._inner_forces(reached)  # the data's own words say nothing to a program
        for breach in report.breaches:
            if breach.cause not in (Cause.WARNING, Cause.UNCHECKED):
                yield self._removals(reached, breach)
        yield (_removal(unit) for unit in reached.army.units if unit.id not in report.built.units)
        excess = report.total - self.budget
        if excess > 0:
            prices = {key: quote.total for key, quote in report.quotes.items()}
            priced = [unit for unit in reached.army.units if prices[unit.id] > 0]
            units = [unit for unit in priced if unit.id not in self.wishes.keep]
            units.sort(key=lambda unit: (prices[unit.id] < excess, abs(prices[unit.id] - excess)))
            yield map(_removal, units)

    def _edit(self, army: Army, unit_id: str, text: str, field: str, value: str) -> Move:
        ids = [force.id for force in army.forces] + [unit.id for unit in army.units]
        seed = " ".join([value, *ids])
        unit = army.unit(unit_id)
        fields = self.game.unit_fields(unit_id, seed) if unit else self.game.army_fields(seed)
        text = f"{unit.name or unit.type}: {text[0].lower()}{text[1:]}" if unit else text
        return Move(text, unit_id, lambda army: fields.write(army, field, value))

    def _fixes(self, army: Army, problem: Problem) -> Iterator[Move]:
        for fix in problem.fixes:
            yield self._edit(army, problem.unit, fix.label, fix.action, fix.value)

    def _offered(self, force: Node) -> Iterable[Node]:
        self.work -= len(force.slots) // 2
        return roots.offered_in(force) if self.work > 0 else ()

    def _recruit(self, army: Army, trial: Node) -> Move:
        return self._edit(army, "", f"Add {trial.name}", "recruit", roots.offer_key(trial))

    def _inner_forces(self, reached: Reached) -> Iterator[Move]:
        """Yield the forces that could be added within the army's own, such as a regiment."""
        for force in reached.report.built.roster.top.forces:
            for trial in roots.open_force_kinds(force, force.catalogue):
                if not roots.is_full(trial):
                    key = roots.offer_key(trial)
                    yield self._edit(reached.army, "", f"Add {trial.name}", "add_force", key)

    def _more(self, army: Army, row: menus.MenuRow, more: int = 1) -> Move:
        node = row.node
        count = row.count + more
        text = counting_in_words(node.name, count)
        field = count_field(node.ancestors[0], row.id)
        return self._edit(army, node.root.id if node.root else "", text, field, str(count))

    def _rows(self, units: Iterable[Node]) -> Iterator[tuple[menus.Menu, menus.MenuRow]]:
        for root in units:
            self.work -= WORK_OF_A_CHECK
            if root.id not in self.wishes.keep and self.work > 0:
                yield from ((menu, row) for menu in menus.menus_of(root) for row in menu.rows())

    def _additions(self, reached: Reached, breach: Breach) -> Iterator[Move]:
        """Yield the options, and then the cheapest units, that count toward a minimum."""
        found = breach.measure
        if found is None or not found.limit.counts_selections:
            return
        army = reached.army
        key = found.limit.query.key
        scope = found.scope
        root = unit_of_breach(breach)
        holders = [root] if root else [node for node in scope.walk() if node.root is node]
        for _, row in self._rows(holders):
            if row.is_open and key in row.node.keys and row.count < row.most:
                missing = min(math.ceil(found.bound - found.used), row.most - row.count)
                yield self._more(army, row, missing)
        forces = [] if root else [node for node in scope.walk() if node.is_force]
        trials = [each for force in forces for each in self._offered(force) if key in each.keys]
        for trial in sorted(trials, key=roots.starting_price):
            yield self._recruit(army, trial)

    def _removals(self, reached: Reached, breach: Breach) -> Iterator[Move]:
        node = breach.node
        found = breach.measure
        is_excess = found is not None and not found.limit.is_minimum
        culprits = []
        if found and is_excess:
            culprits = found.limit.query.matching(found.scope, found.limit.query.key)
        for each in reversed(culprits):
            if each.root and each.root is not each:
                yield self._edit(reached.army, each.root.id, f"Remove {each.name}", "drop", each.id)
        for each in [*reversed(culprits), node]:
            unit = reached.army.unit(each.root.id) if each.root else None
            if unit and each.root and (is_excess or not each.root.entry.is_setting):
                yield _removal(unit)

    # Spending

    def _spent(self, reached: Reached) -> Reached:
        refused: set[str] = set()
        while self.work > 0 and len(reached.steps) < MOST_STEPS:
            bought = self._bought(reached, refused) or self._bought_for_a_new_force(reached)
            if bought is None:
                break
            reached = bought
        return reached

    def _bought(self, reached: Reached, refused: set[str]) -> Reached | None:
        """Make the first purchase that keeps the army legal, and note those that do not."""
        for edit in self._purchases(reached, refused):
            after = self._after(reached, edit)
            after = after and self._repaired(after)
            if after and not self._distance(after) and self._only_adds(reached, after):
                return after
            refused.add(edit.text)
        return None

    def _bought_for_a_new_force(self, reached: Reached) -> Reached | None:
        if reached.report.total >= self.budget:
            return None
        for edit in itertools.islice(self._inner_forces(reached), 2):
            after = self._after(reached, edit)
            bought = after and self._bought(after, set())
            if bought:
                return bought
        return None

    def _only_adds(self, before: Reached, after: Reached) -> bool:
        is_dearer = after.report.total > before.report.total
        return is_dearer and all(step.points >= 0 for step in after.steps[len(before.steps) :])

    def _purchases(self, reached: Reached, refused: Collection[str]) -> list[Move]:
        """List what the spare points buy: first what uses them up, or else what is not huge."""
        army = reached.army
        built = reached.report.built
        spare = self.budget - reached.report.total
        if spare <= 0:
            return []
        priced: list[tuple[Exact, Move]] = []
        for force in filter(_has_room, built.forces.values()):
            for trial in self._offered(force):
                if not (trial.entry.is_setting or roots.is_full(trial)):
                    priced.append((roots.starting_price(trial), self._recruit(army, trial)))
        if not any(0 < price <= spare for price, _ in priced):
            for menu, row in self._rows(built.units.values()):
                has_room = menu.room.most is None or menu.room.used < menu.room.most
                if row.is_open and has_room and row.count < row.most:
                    price = row.node.price * menu.owner.number
                    priced.append((price, self._more(army, row)))
        ideal = spare if 4 * spare <= self.budget else self.budget // (6 + self.variation % 5)
        taken = Counter(step.text for step in reached.steps) + self.used
        fitting = [(p, edit) for p, edit in priced if 0 < p <= spare and edit.text not in refused]
        fitting.sort(key=lambda each: (taken[each[1].text], abs(each[0] - ideal)))
        return [edit for _, edit in fitting[: 2 * TRIED]]
