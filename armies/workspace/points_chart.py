"""Where an army's points go: a bar to a category, all on one scale, with what the rules allow."""

from fractions import Fraction
from typing import NamedTuple

from armies.access.army_view import ArmyView
from config.web.fragments import Fragment
from rules.engine import Exact
from rules.games.shown import UnitGroup


class Bar(NamedTuple):
    name: str
    points: Exact
    share: int
    """Percent of the army's total."""
    width: str
    marks: tuple[str, ...]
    """Where its least and most points are."""
    room: str
    is_broken: bool


def points_chart(view: ArmyView) -> Fragment:
    report = view.report
    groups = [each for each in view.game.groups(view.design, report) if each.units and each.total]
    rest = report.total - sum(group.total for group in groups)
    if groups and rest:
        groups.append(UnitGroup("rest", "The army as a whole", (), rest))
    scale = max([1, *(points for each in groups for points in (each.total, *each.point_limits))])

    def place(points: Exact) -> str:
        return f"{max(round(100 * Fraction(points) / scale), 0)}%"

    bars = tuple(
        Bar(
            group.name,
            group.total,
            round(100 * Fraction(group.total) / report.total) if report.total else 0,
            place(group.total),
            tuple(map(place, group.point_limits)),
            group.room,
            group.is_broken,
        )
        for group in groups
    )
    color = view.army.shown_color
    return Fragment("points-chart", "workspace/points_chart.html", bars=bars, color=color)
