"""The army's total, problems and figures. The read-only page shows these too."""

from armies.access.army_view import ArmyView
from config.web.fragments import Fragment
from rules import engine
from rules.templatetags.points import points
from rules.unit_editor.bill import (
    ShownProblem,
    buttons_for,
    drawn_line,
    gauge,
    link_to,
    quota_gauge,
    rule_gauges,
)


def totals(view: ArmyView, unit_key: str = "") -> Fragment:
    report = view.report
    return Fragment(
        "totals",
        "workspace/totals.html",
        revision=view.army.revision,
        unit_total=report.quotes[unit_key].total if unit_key else None,
        total=report.total,
        cap=view.design.cap if view.has_cap else None,
        verdict=view.verdict,
    )


def problems(view: ArmyView, but_for: str = "") -> Fragment:
    """Draw the army's problems. Those of the unit that is open stand with its bill instead."""
    others = [p for p in view.report.problems if not but_for or p.unit != but_for]
    shown = tuple(_shown(view, problem) for problem in others)
    return Fragment("army-problems", "workspace/problems.html", problems=shown)


def _shown(view: ArmyView, problem: engine.Problem) -> ShownProblem:
    unit = view.design.unit(problem.unit) if problem.unit else None
    name = view.rules.unit_name(unit) if unit else ""
    shown = ShownProblem(problem.severity.value, problem.message, "", (), name)
    if not view.may_edit:
        return shown
    if unit is None:
        url = f"{view.url}#army-{problem.place}"
        return shown._replace(url=url, buttons=buttons_for(problem, {}, "army:"))
    pk = view.rows[unit.id].pk
    values = view.game.unit_fields(unit.id).values(view.design)
    return shown._replace(
        url=view.unit_url(pk) + link_to(problem.place),
        buttons=buttons_for(problem, values, f"unit:{pk}:"),
        scope=view.unit_url(pk),
    )


def figures(view: ArmyView) -> Fragment:
    report = view.report
    left = "over the cap" if report.bid < 0 else f"{points(report.bid)} left"
    points_gauge = gauge("gauge", "Points", left, report.total, view.design.cap)
    children = [
        *([points_gauge] if view.has_cap else []),
        *(quota_gauge(f"gauge-of-{quota.limit}", quota) for quota in report.quotas),
        *rule_gauges("army-rule", (use for use in report.limits if not use.unit)),
        Fragment(
            "army-lines", "workspace/army_lines.html", lines=tuple(map(drawn_line, report.lines))
        ),
        Fragment("checklist", "workspace/checklist.html", checklist=report.checklist),
    ]
    command = view.game.other_figures(view.design, report)
    return Fragment("army-figures", "workspace/figures.html", children, command=command)
