"""Where an army's points go: a bar to a category, all on one scale, with what the rules allow."""

from fractions import Fraction
from typing import NamedTuple

from armies.access.army_view import ArmyView
from config.web.fragments import Fragment
from rules.engine import Exact, Usage, progress


class Share(NamedTuple):
    name: str
    points: Exact
    limits: tuple[Exact, ...] = ()
    room: str = ""
    is_broken: bool = False


class Bar(NamedTuple):
    share: Share
    percent: int
    width: str
    marks: tuple[str, ...]
    """Where its least and most points are."""


def _shares(view: ArmyView) -> list[Share]:
    """Divide the total by the faction's quotas if it has any, and else by the roster's headings."""
    report = view.report
    shares = [_of_quota(quota) for quota in report.quotas] or [
        Share(group.name, group.total, group.point_limits, group.room, group.is_broken)
        for group in view.game.groups(view.design, report)
        if group.units and group.total
    ]
    rest = report.total - sum(share.points for share in shares)
    return [*shares, Share("Everything else", rest)] if rest else shares


def _of_quota(quota: Usage) -> Share:
    limits = tuple(bound for bound in (quota.minimum, quota.allowed) if bound)
    return Share(quota.constraint.name, quota.used, limits, progress(quota), not quota.met)


def points_chart(view: ArmyView) -> Fragment:
    total = view.report.total
    shares = _shares(view) if total > 0 else []
    scale = max([1, *(points for each in shares for points in (each.points, *each.limits))])

    def place(points: Exact) -> str:
        return f"{max(round(100 * Fraction(points) / scale), 0)}%"

    bars = tuple(
        Bar(
            share,
            round(100 * Fraction(share.points) / total),
            place(share.points),
            tuple(map(place, share.limits)),
        )
        for share in shares
    )
    color = view.army.shown_color
    return Fragment("points-chart", "workspace/points_chart.html", bars=bars, color=color)
