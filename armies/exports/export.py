"""What every layout and export tells of an army."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from armies.access.army_view import ArmyView
from armies.access.secrecy import public_problems
from rules.engine import with_count
from rules.games.shown import Listed, Printout, Rule, described

ABOUT_POINTS = {"over-cap", "quota-under", "quota-over", "support-points", "limit", "floor"}


@dataclass
class Export:
    view: ArmyView
    url: str = ""
    with_points: bool = True
    with_missions: bool = False
    with_link: bool = False
    """Whether ``url`` is the secret read-only link."""

    @property
    def name(self) -> str:
        return self.view.design.name

    @property
    def terms(self) -> str:
        view = self.view
        parts = [
            view.army.edition,
            view.format and view.format.name,
            view.faction and view.faction.row.name,
        ]
        return " · ".join(str(part) for part in parts if part)

    @property
    def command(self) -> str:
        return self.view.game.other_figures(self.view.design, self.view.report)

    @property
    def verdict(self) -> str:
        return "Legal" if self.view.report.legal else "Not legal"

    @cached_property
    def problems(self) -> list[str]:
        problems = self.view.report.problems
        if not self.with_missions:
            problems = public_problems(problems)
        errors = [problem for problem in problems if problem.is_error]
        if not self.with_points:
            errors = [error for error in errors if error.code not in ABOUT_POINTS]
        return described(self.view.rules, self.view.design, errors)

    @cached_property
    def printout(self) -> Printout:
        return self.view.game.printout(self.view.design, self.view.report)

    @property
    def units(self) -> Sequence[Listed]:
        return self.printout.units

    @cached_property
    def extras(self) -> list[tuple[str, list[Rule]]]:
        """List what the army has besides its units."""
        rules = self.view.rules
        design = self.view.design
        support = []
        for key, count in Counter(design.support).items():
            card = rules.support_cards.get(key)
            if card:
                name = with_count(count, card.name)
                support.append(Rule(name, card.description, points=count * card.price))
        missions = []
        if self.with_missions:
            known = [rules.missions[key] for key in design.missions if key in rules.missions]
            missions = [Rule(mission.name, mission.description) for mission in known]
        groups = {
            "Settings": self.printout.settings,
            "Support cards": support,
            "Missions": missions,
        }
        return [(title, group) for title, group in groups.items() if group]

    @cached_property
    def reference(self) -> list[tuple[str, list[Rule]]]:
        groups = dict(self.printout.reference)
        for title, extras in self.extras:
            groups[title] = [*groups.get(title, ()), *(rule for rule in extras if rule.text)]
        return [(title, group) for title, group in groups.items() if group]
