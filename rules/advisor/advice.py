"""Several attempts at a goal, and the best of them that really differ."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from rules.advisor import obstacles, repair, spending
from rules.advisor.attempt import Attempt
from rules.advisor.measuring import Scales, State
from rules.advisor.moves import Moves
from rules.advisor.names import kind_of
from rules.advisor.ranking import PAGE_SIZE, Ranking
from rules.advisor.steps import Suggestion, steps_between
from rules.advisor.wishes import Goal, Wishes
from rules.advisor.work import (
    OutOfWork,
    Work,
    work_of_preferring,
    work_of_pricing,
    work_of_pricing_all,
)
from rules.engine import Army, Edition, check, completed_army

MAX_PAGES = 3
ATTEMPTS = 6
ROUNDS = 3
"""The most rounds of attempts, for a page that the first round does not fill."""
WORK = {Goal.LEGAL: 220_000, Goal.SPEND: 220_000, Goal.BUILD: 320_000}
"""The work allowed for the first page."""
WORK_FOR_A_FURTHER_PAGE = 100_000
LARGEST_ARMY = 50_000
"""Measured as the work of pricing it once. A larger one would leave none for the search."""


@dataclass(frozen=True)
class Advice:
    suggestions: tuple[Suggestion, ...] = ()
    """The best first."""
    obstacles: tuple[str, ...] = ()
    """If there are no suggestions, why."""
    cut_short: bool = False
    """The search ran out of work, so there may be better answers."""

    @property
    def notices(self) -> list[str]:
        cut = "The search was cut short, so there may be ways that it did not find."
        return [*self.obstacles, cut] if self.cut_short else list(self.obstacles)


def advise(edition: Edition, army: Army, wishes: Wishes, page: int = 1) -> Advice:
    """Suggest changes. The same question gets the same answer, and a later page other ideas."""
    army = completed_army(edition, army)
    if work_of_pricing_all(edition, army) > LARGEST_ARMY:
        return Advice(obstacles=(obstacles.TOO_LARGE,))
    report = check(edition, army)
    found = obstacles.before_searching(edition, army, report, wishes)
    if found:
        return Advice(obstacles=tuple(found))
    search = _Search(edition, army, wishes)
    shown = list[Suggestion]()
    suggestions = []
    for number in range(min(page, MAX_PAGES)):
        work = WORK_FOR_A_FURTHER_PAGE if number else WORK[wishes.goal]
        suggestions = search.next_page(shown, work)
        shown += suggestions
    if shown:
        return Advice(tuple(suggestions), cut_short=search.cut_short)
    closest = search.closest.report if search.closest else report
    found = obstacles.after_searching(edition, army, report, wishes, closest)
    if search.met_a_pin:
        found.append(obstacles.PINS_KEEP_PRICES)
    return Advice((), tuple(found), search.cut_short)


class _Search:
    def __init__(self, edition: Edition, army: Army, wishes: Wishes) -> None:
        if wishes.prefers:
            wishes = replace(wishes, prefers=cache(wishes.prefers))
        self.edition = edition
        self.army = army
        self.wishes = wishes
        self.work = Work(0)
        self.scales = Scales(edition, army, wishes, self.work)
        self.moves = Moves(self.scales, army, wishes)
        self.found: dict[Suggestion, float] = {}
        self.closest: State | None = None
        self.cut_short = False
        self.met_a_pin = False
        self._armies: set[Army] = set()
        self._used = Counter[str]()
        self._attempts = 0

    def next_page(self, shown: list[Suggestion], work: int) -> list[Suggestion]:
        ranking = Ranking(self.scales, self.wishes, self.found)
        self.work.left = work
        finished = 0
        with suppress(OutOfWork):
            for _ in range(ROUNDS):
                for attempt, state in self._results():
                    if self.work.left >= 0:
                        finished += 1
                    if state and state.army not in self._armies:
                        self._armies.add(state.army)
                        self._keep(state.army, attempt.total_distaste)
                if ranking.is_good_enough(ranking.page(shown)):
                    break
        page = ranking.page(shown)
        self.cut_short = (
            self.work.left < 0 and finished < PAGE_SIZE and not ranking.is_good_enough(page)
        )
        return page

    def _results(self) -> Iterator[tuple[Attempt, State | None]]:
        start = self.scales.state(self.army)
        goal = self.wishes.goal
        if goal is Goal.LEGAL and not self._attempts:
            yield from repair.single_steps(self.moves, start, PAGE_SIZE * MAX_PAGES)
        for _ in range(ATTEMPTS):
            attempt = self._next_attempt()
            try:
                state = repair.repaired(attempt, start)
            finally:
                self.met_a_pin |= attempt.met_a_pin
                nearest = filter(None, [self.closest, attempt.closest])
                self.closest = min(nearest, key=lambda state: state.distance, default=None)
            if state and goal is not Goal.LEGAL:
                state = spending.spent(attempt, state)
            attempt.remember()
            yield attempt, state

    def _next_attempt(self) -> Attempt:
        """Start an attempt. Plain ones take turns with those that spare experience or units."""
        number = self._attempts
        self._attempts += 1
        is_choosy = self.wishes.prefers is not None and number % 3 == 1
        used = Counter[str]() if is_choosy and number == 1 else self._used
        keeps_units = self.wishes.goal is Goal.LEGAL and number % 3 == 2
        return Attempt(self.moves, number, used, keeps_units, is_choosy)

    def _keep(self, army: Army, distaste: float) -> None:
        if self.wishes.goal is Goal.BUILD:
            army = _with_missions(self.edition, self._in_roster_order(army), len(self.found))
        self.work.owe(self._work_of_keeping(army))
        report = check(self.edition, army)  # it has the last word
        steps = steps_between(self.edition, self.army, army) if report.legal else ()
        if steps:
            self.found[Suggestion(army, report.total, steps)] = distaste

    def _work_of_keeping(self, army: Army) -> int:
        """Count a whole check, and the pricing of each step."""
        pricing = work_of_pricing_all(self.edition, army)
        tables_changed = len(set(army.settings) ^ set(self.army.settings))
        work = pricing * (1 + 2 * tables_changed) + work_of_preferring(army)
        changed = set(army.units) ^ set(self.army.units)
        return work + sum(2 * work_of_pricing(self.edition, unit) for unit in changed)

    def _in_roster_order(self, army: Army) -> Army:
        own = {unit.id for unit in self.army.units}
        faction = self.scales.faction
        keys = [*(faction.entries if faction else ()), *self.edition.shared_types]
        places = {key: place for place, key in reversed(list(enumerate(keys)))}
        new = [unit for unit in army.units if unit.id not in own]
        new.sort(key=lambda u: (places.get(u.entry or u.type, 0), kind_of(u)))
        return replace(army, units=(*(unit for unit in army.units if unit.id in own), *new))


def _with_missions(edition: Edition, army: Army, variation: int) -> Army:
    """Give the army as many missions of each category as it needs, the player's own first."""
    wanted = edition.formats[army.format].missions_per_category
    missions: list[str] = []
    for category in edition.mission_categories.values():
        keys = [mission.key for mission in category.missions if mission.key in edition.missions]
        start = variation % max(len(keys), 1)
        own = [key for key in keys if key in army.missions]
        missions += list(dict.fromkeys([*own, *keys[start:], *keys]))[:wanted]
    if not wanted or set(missions) == set(army.missions):
        return army
    return replace(army, missions=tuple(missions))
