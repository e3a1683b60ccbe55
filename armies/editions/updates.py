"""What moving an army to another edition would change."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from armies.access.army_view import ArmyView
from armies.access.secrecy import public_problems
from rules import engine
from rules.engine import Exact, Line, Problem
from rules.games import game_of
from rules.games.shown import described
from rules.models import Edition


@dataclass(frozen=True, slots=True)
class Repricing:
    name: str
    before: Exact
    after: Exact
    lines: tuple["Repricing", ...] = ()

    @property
    def change(self) -> Exact:
        return self.after - self.before


@dataclass
class Comparison:
    """An army under its own edition, and under other rules."""

    view: ArmyView
    rules: engine.Edition
    hides_secrets: bool = False

    @cached_property
    def report(self) -> engine.Report:
        return game_of(self.rules).check(self.view.design)

    @property
    def becomes_illegal(self) -> bool:
        return self.view.report.legal and not self.report.legal

    @property
    def total(self) -> Repricing:
        return Repricing("Army total", self.view.report.total, self.report.total)

    @cached_property
    def repricings(self) -> list[Repricing]:
        old = self.view.report
        new = self.report
        bills = [
            (self.view.rules.unit_name(unit), old.quotes[unit.id].lines, new.quotes[unit.id].lines)
            for unit in self.view.design.units
        ]
        bills.append(("Settings and cards", old.lines, new.lines))
        found = [_repricing(*bill) for bill in bills]
        return [repricing for repricing in found if repricing.lines]

    @cached_property
    def new_problems(self) -> list[str]:
        return self._described(problems_only_in(self.report, self.view.report))

    @cached_property
    def solved_problems(self) -> list[str]:
        return self._described(problems_only_in(self.view.report, self.report))

    def _described(self, problems: Iterable[Problem]) -> list[str]:
        if self.hides_secrets:
            problems = public_problems(problems)
        return described(self.view.rules, self.view.design, problems)


class Update(Comparison):
    def __init__(self, view: ArmyView, edition: Edition) -> None:
        super().__init__(view, edition.rules)
        self.edition = edition

    @classmethod
    def on_offer(cls, view: ArmyView) -> "Update | None":
        army = view.army
        current = army.edition
        if army.held_by or not view.may_edit or current.ruleset.live_id == current.pk:
            return None
        if current.ruleset.keeps_updates_from(army.owner_id):
            return None
        return cls(view, current.ruleset.editions.all()[0])


def problems_only_in(report: engine.Report, other: engine.Report) -> list[Problem]:
    known = {problem.identity for problem in other.problems}
    return [problem for problem in report.problems if problem.identity not in known]


def _repricing(name: str, old: Iterable[Line], new: Iterable[Line]) -> Repricing:
    labels: dict[str, str] = {}
    before: dict[str, Exact] = defaultdict(int)
    after: dict[str, Exact] = defaultdict(int)
    for points, lines in ((before, old), (after, new)):
        for line in lines:
            key = line.option or line.label
            labels.setdefault(key, line.label)
            points[key] += line.points
    every = [Repricing(label, before[key], after[key]) for key, label in labels.items()]
    changed = tuple(each for each in every if each.change)
    return Repricing(name, sum(before.values()), sum(after.values()), changed)
