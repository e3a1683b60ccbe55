"""A unit's problems and itemized price, for the panel beside its editor."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string

from config.web.fragments import Fragment
from config.web.live_forms import LiveForm
from rules.engine import Exact, Line, Origin, Problem, Quote, Usage, progress
from rules.templatetags.points import bar, points
from rules.unit_editor.page import body_id_of


class ShownProblem(NamedTuple):
    severity: str
    message: str
    url: str
    buttons: tuple["FixButton", ...]
    unit_name: str = ""
    scope: str = ""
    """The address of the unit, whose other edits the fixes queue behind."""


class FixButton(NamedTuple):
    label: str
    field: str
    value: str
    base: str | None
    """The value that it would replace, if it sets a field."""


def buttons_for(
    problem: Problem, values: Mapping[str, str], prefix: str = ""
) -> tuple[FixButton, ...]:
    return tuple(
        FixButton(fix.label, prefix + fix.action, fix.value, fix.base or values.get(fix.action))
        for fix in problem.fixes
    )


def link_to(place: str) -> str:
    """Link to a place in the editor. The query opens it on a page without scripts."""
    return f"?open={body_id_of(place)}#at-{place}" if place else ""


@lru_cache(maxsize=1024)
def drawn_line(line: Line) -> str:
    """Draw a bill's line, and remember it: an edit changes few, and many bills share them."""
    return render_to_string("unit_editor/bill_line.html", {"line": line})


def gauge(id: str, name: str, text: str, used: Exact, most: Exact, least: Exact = 0) -> Fragment:
    drawn = bar(used, most, least)
    is_met = least <= used <= most
    return Fragment(id, "unit_editor/gauge.html", name=name, text=text, bar=drawn, is_met=is_met)


def quota_gauge(id: str, quota: Usage) -> Fragment:
    least = quota.minimum or 0
    most = quota.allowed or 0
    allowed = f"{points(least)}–{points(most)}" if least else points(most)
    text = f"{points(quota.used)} of {allowed}"
    return gauge(id, quota.constraint.name, text, quota.used, most, least)


def rule_gauges(prefix: str, usage: Iterable[Usage]) -> list[Fragment]:
    """Draw a gauge for each counting rule that something counts toward, or that is not met."""
    gauges = []
    for number, use in enumerate(usage):
        if use.constraint.origin is Origin.RULE and (use.used or not use.met):
            least = use.minimum or 0
            most = max(use.used, least) if use.allowed is None else use.allowed
            name = use.constraint.name
            text = progress(use)
            gauges.append(gauge(f"{prefix}-{number}", name, text, use.used, most, least))
    return gauges


def bill(
    form: LiveForm,
    quote: Quote,
    stats: tuple[tuple[str, str], ...],
    problems: Sequence[Problem],
    url: str,
    subject: str,
    quota: Usage | None = None,
) -> Fragment:
    """Draw a unit's bill. ``url`` takes the fixes, and ``subject`` names the unit meanwhile."""
    values = form.values
    gauges = rule_gauges("unit-rule", quote.usage)
    return Fragment(
        "bill",
        "unit_editor/bill.html",
        [*gauges, quota_gauge("unit-gauge", quota)] if quota else gauges,
        url=url,
        subject=subject,
        problems=tuple(
            ShownProblem(p.severity.value, p.message, link_to(p.place), buttons_for(p, values))
            for p in problems
        ),
        lines=tuple(map(drawn_line, quote.lines)),
        total=quote.total,
        stats=stats,
    )
