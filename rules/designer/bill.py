"""A unit's problems and itemized price, for the panel beside its editor."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.designer.page import Designer, body_id_of
from rules.engine import Problem
from rules.engine.results import Quota
from rules.parts import Part


class ShownProblem(NamedTuple):
    severity: str
    message: str
    url: str
    buttons: tuple[tuple[str, str], ...]
    """Each fix's label, and the edit that it makes."""
    unit_name: str = ""
    scope: str = ""
    """The address of the unit, whose other edits the fixes queue behind."""


def buttons_for(problem: Problem, prefix: str = "") -> tuple[tuple[str, str], ...]:
    return tuple((fix.label, f"{prefix}{fix.action}={fix.value}") for fix in problem.fixes)


def link_to(place: str) -> str:
    """To a place in the editor. The query opens it on a page without scripts."""
    return f"?open={body_id_of(place)}#at-{place}" if place else ""


def bill(
    designer: Designer,
    problems: Sequence[Problem],
    url: str,
    subject: str,
    quota: Quota | None = None,
) -> Part:
    """``url`` takes the fixes, and ``subject`` names the unit while they wait."""
    return Part(
        "bill",
        "designer/bill.html",
        url=url,
        subject=subject,
        problems=tuple(
            ShownProblem(p.severity.value, p.message, link_to(p.place), buttons_for(p))
            for p in problems
        ),
        lines=designer.quote.lines,
        total=designer.quote.total,
        stats=designer.profile.stats,
        quota=quota,
    )
