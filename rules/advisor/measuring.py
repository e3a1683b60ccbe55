"""How far an army is from legal, and a quick guess at that after a move.

A distance is in points, with each fault that has none counted as some. Distances only steer the
search, so they may be floats; no price is ever made from one.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.advisor.wishes import Wishes
from rules.advisor.work import Work, work_of_pricing
from rules.engine import (
    Army,
    BuiltIn,
    Constraint,
    Count,
    Edition,
    Exact,
    Origin,
    Problem,
    Quote,
    Report,
    Severity,
    Threshold,
    Unit,
    Usage,
    amount_in,
    check_quoted,
    holds,
    is_about,
    quote_under,
    rosters,
    settings_in_force,
)

CAP_WEIGHT = 2
RULE_WEIGHT = 5
"""More than the cap's, so that meeting a rule is worth going over the cap for a while."""
_OF_THE_ARMY = (BuiltIn.CAP, BuiltIn.TOTAL, BuiltIn.CARDS, BuiltIn.CARD_POINTS)


class UnitFacts(NamedTuple):
    """What one unit brings to its army."""

    quote: Quote
    distance: float = 0
    """The weight of the faults that it has on its own."""
    warnings: int = 0
    amounts: tuple[tuple[Exact, Exact, Exact], ...] = ()
    """What it adds to each constraint's count, and to the counts behind its two bounds."""
    ties: Hashable = None
    """All else of it that can matter to the other units."""


class Shift(NamedTuple):
    """The difference between two units' facts."""

    points: Exact
    rough_points: float
    """The same, for guesses, which fractions would make several times slower."""
    distance: float
    amounts: tuple[tuple[int, Exact, Exact, Exact], ...]
    changes_ties: bool


@dataclass(frozen=True, slots=True)
class State:
    army: Army
    report: Report
    usage: dict[int, Usage]
    """Each constraint's usage, by its place in ``Scales.constraints``."""
    over: float
    of_rules: float
    of_units: float
    of_the_rest: float
    spare: float
    """What is left of the budget."""

    @property
    def distance(self) -> float:
        return self.over + self.of_rules + self.of_units + self.of_the_rest

    @property
    def is_legal(self) -> bool:
        return self.report.legal and not self.over


class Scales:
    """Measures the armies of one search, and prices each unit once."""

    def __init__(self, edition: Edition, army: Army, wishes: Wishes, work: Work) -> None:
        self.edition = edition
        self.work = work
        self.faction = edition.faction_in_force(army.format, army.faction)
        self.budget = army.cap - wishes.reserve
        self._settings = army.settings
        self._pinned = [unit for unit in army.units if unit.id in wishes.keep]
        self.fault = army.cap / 10
        self.step = army.cap / 40  # what a player would give to have one step fewer
        in_force = edition.constraints[self.faction.key if self.faction else ""].in_armies
        self._in_force = [c for c in in_force if not c.formats or army.format in c.formats]
        self.constraints = [
            each
            for each in self._in_force
            if each.severity is Severity.ERROR
            and each.origin is not Origin.CAP
            and not _is_tied(each)
        ]
        self._places = {each: place for place, each in enumerate(self.constraints)}
        self._facts: dict[tuple[Unit, tuple[str, ...]], UnitFacts] = {}
        self.nothing = UnitFacts(Quote(0, (), ()), amounts=((0, 0, 0),) * len(self.constraints))

    def facts(self, unit: Unit, settings: tuple[str, ...]) -> UnitFacts:
        found = self._facts.get((unit, settings))
        if found is None:
            self.work.spend(work_of_pricing(self.edition, unit) + 10 + len(self._in_force))
            found = self._facts[unit, settings] = self._find_facts(unit, settings)
        return found

    def _find_facts(self, unit: Unit, settings: tuple[str, ...]) -> UnitFacts:
        edition = self.edition
        faction = self.faction
        quote = quote_under(edition, settings_in_force(edition, settings), unit, faction)
        problems = list(quote.problems)
        if faction:
            problems += rosters.unit_problems(edition, faction, unit, quote.held)
        amounts = self.nothing.amounts
        if unit.type in edition.unit_types:
            amounts = tuple(_amounts(each, unit, quote) for each in self.constraints)
        warnings = sum(not problem.is_error for problem in problems)
        distance = self._distance(problems, quote.usage)
        return UnitFacts(quote, distance, warnings, amounts, tuple(self._ties(unit, quote)))

    def _ties(self, unit: Unit, quote: Quote) -> Iterator[Hashable]:
        yield unit.entry
        for rule in self.edition.army_rules:
            yield rule.unit_filter.admits(unit) and rule.option_set.keys & quote.held
        for each in self._in_force:
            if each.when_army_holds:
                yield holds(each.when_army_holds, unit, quote)
            if _is_tied(each) and unit.type in self.edition.unit_types:
                yield is_about(each, unit, quote) and _amounts(each, unit, quote)
            if each.extra or (each.count.with_leaders_in and self.edition.leads(unit)):
                yield quote.total, unit.figures

    def _distance(self, problems: Iterable[Problem], usage: Iterable[Usage]) -> float:
        faults = sum(problem.is_error and not problem.rule for problem in problems)
        broken = (use for use in usage if use.constraint.severity is Severity.ERROR)
        gaps = sum(self._gap(use.constraint, use.used, use.minimum, use.allowed) for use in broken)
        return RULE_WEIGHT * self.fault * faults + gaps

    def _gap(self, rule: Constraint, used: Exact, low: Exact | None, high: Exact | None) -> float:
        gap = max(0 if low is None else low - used, 0 if high is None else used - high, 0)
        return RULE_WEIGHT * float(gap) * (1 if rule.count.is_points else self.fault)

    def state(self, army: Army) -> State:
        facts = {unit.id: self.facts(unit, army.settings) for unit in army.units}
        self.work.spend(self._work_of_checking(army, facts.values()))
        report = check_quoted(self.edition, army, {key: f.quote for key, f in facts.items()})
        usage = {
            self._places[u.constraint]: u for u in report.limits if u.constraint in self._places
        }
        of_rules = self._distance((), usage.values())
        of_units = sum(each.distance for each in facts.values())
        limits = (use for use in report.limits if use.constraint.origin is not Origin.CAP)
        rest = round(self._distance(report.problems, limits) - of_rules - of_units, 6)
        spare = float(self.budget - report.total)
        return State(army, report, usage, _over(spare), of_rules, of_units, max(rest, 0), spare)

    def _work_of_checking(self, army: Army, facts: Iterable[UnitFacts]) -> int:
        """Count what a check reads once the units are priced."""
        rules = len(self._in_force)
        cards = len(army.support) + len(army.missions)
        attached = sum(bool(unit.attached_to) for unit in army.units)
        work = 100 + cards // 3 + (4 + rules // 2 + attached // 30) * len(army.units)
        for each in facts:
            work += len(each.quote.lines) * rules // 200 + len(each.quote.problems) // 4
        return work

    def reprices_a_pin(self, state: State) -> bool:
        """Tell whether a pinned unit costs other than it did, as an army setting can make it."""
        if state.army.settings == self._settings:
            return False
        return any(
            state.report.quotes[unit.id].total != self.facts(unit, self._settings).quote.total
            for unit in self._pinned
        )

    def guess(self, state: State, shift: Shift) -> tuple[float, bool]:
        """Guess the least distance that a move can leave, and whether it can lessen any fault."""
        over = _over(state.spare - shift.rough_points)
        rest = 0 if shift.changes_ties else state.of_the_rest
        helps = over < state.over or shift.distance < 0 or rest < state.of_the_rest
        of_rules = state.of_rules
        self.work.owe(len(shift.amounts))
        for place, used, to_low, to_high in shift.amounts:
            use = state.usage.get(place)
            if use:
                rule = use.constraint
                low = _moved(use.minimum, rule.minimum, to_low, math.floor)
                high = _moved(use.allowed, rule.maximum, to_high, math.ceil)
                change = self._gap(rule, use.used + used, low, high)
                change -= self._gap(rule, use.used, use.minimum, use.allowed)
                of_rules += change
                helps = helps or change < 0
        return round(over + of_rules + state.of_units + shift.distance + rest, 6), helps


def _over(spare: float) -> float:
    return CAP_WEIGHT * max(-spare, 0)


def _is_tied(rule: Constraint) -> bool:
    """Tell whether a rule takes more to judge than adding up the units."""
    return bool(rule.per_unit or rule.when_army_holds or rule.extra)


def shift_between(old: UnitFacts, new: UnitFacts) -> Shift:
    amounts = tuple(
        (place, after[0] - before[0], after[1] - before[1], after[2] - before[2])
        for place, (before, after) in enumerate(zip(old.amounts, new.amounts, strict=True))
        if before != after
    )
    points = new.quote.total - old.quote.total
    return Shift(points, float(points), new.distance - old.distance, amounts, old.ties != new.ties)


def _amounts(rule: Constraint, unit: Unit, quote: Quote) -> tuple[Exact, Exact, Exact]:
    def amount(count: Count | None) -> Exact:
        return 0 if count is None or count.what in _OF_THE_ARMY else amount_in(count, unit, quote)

    if not is_about(rule, unit, quote):
        return 0, 0, 0
    low_per = rule.minimum.per if rule.minimum else None
    high_per = rule.maximum.per if rule.maximum else None
    return amount(rule.count), amount(low_per), amount(high_per)


def _moved(
    value: Exact | None, bound: Threshold | None, by: Exact, rounded: Callable[[Any], int]
) -> Exact | None:
    if value is None or bound is None or not by:
        return value
    return value + bound.amount * (rounded(by / bound.every) if bound.every else by)
