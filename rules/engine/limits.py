"""Counted limits, on one unit or across an army."""

from collections.abc import Iterable, Set

from rules.engine.edition import Limit
from rules.engine.exact import Exact, show
from rules.engine.pack import Measure
from rules.engine.results import Line, Problem, Usage


def _measure(limit: Limit, lines: Iterable[Line], keys: Set[str]) -> Exact:
    counted = [line for line in lines if line.option in keys]
    if limit.row.measure is Measure.QUANTITY:
        return sum(line.quantity for line in counted)
    if limit.row.measure is Measure.POINTS:
        return sum(line.points for line in counted)
    return -sum(line.points for line in counted if line.points < 0)


def used_and_extra(
    limit: Limit, figures: int, lines: Iterable[Line], held: Set[str]
) -> tuple[Exact, Exact]:
    """What one unit uses of the limit, and how much of that its extra allowance covers."""
    used = _measure(limit, lines, limit.counts.keys)
    if not limit.row.extra_per_figure or (
        limit.extra_when and held.isdisjoint(limit.extra_when.keys)
    ):
        return used, 0
    covered = limit.counts.keys & (limit.extra_counts or limit.counts).keys
    return used, min(_measure(limit, lines, covered), limit.row.extra_per_figure * figures)


def usage(limit: Limit, figures: int, used: Exact, extra: Exact) -> Usage:
    row = limit.row
    allowed = row.maximum * (figures // row.per_figures if row.per_figures else 1)
    return Usage(row.key, used, allowed + extra)


def problem(limit: Limit, use: Usage, unit_id: str = "") -> Problem:
    row = limit.row
    counts = f"{row.name}: {show(use.used)} used, {show(use.allowed)} allowed."
    place = limit.counts.options[0].table if unit_id and limit.counts.options else ""
    return Problem("limit", f"{counts} {row.message}".strip(), row.severity, unit_id, place)
