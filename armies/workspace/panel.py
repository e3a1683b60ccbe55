"""The army's total, problems and figures. The read-only page shows these too."""

from armies.access.army_view import Sheet
from armies.writes.fields import unit_values
from config.web.fragments import Part
from rules import engine
from rules.engine import command_of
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


def totals(sheet: Sheet, unit_key: str = "") -> Part:
    report = sheet.report
    return Part(
        "totals",
        "workspace/totals.html",
        revision=sheet.army.revision,
        unit_total=report.quotes[unit_key].total if unit_key else None,
        total=report.total,
        cap=sheet.design.cap,
        verdict=sheet.verdict,
    )


def problems(sheet: Sheet, but_for: str = "") -> Part:
    """The problems of the unit that is open stand with its bill."""
    others = [p for p in sheet.report.problems if not but_for or p.unit != but_for]
    shown = tuple(_shown(sheet, problem) for problem in others)
    return Part("army-problems", "workspace/problems.html", problems=shown)


def _shown(sheet: Sheet, problem: engine.Problem) -> ShownProblem:
    unit = sheet.design.unit(problem.unit) if problem.unit else None
    name = sheet.rules.unit_name(unit) if unit else ""
    shown = ShownProblem(problem.severity.value, problem.message, "", (), name)
    if not sheet.may_edit:
        return shown
    if unit is None:
        url = f"{sheet.url}#army-{problem.place}"
        return shown._replace(url=url, buttons=buttons_for(problem, {}, "army:"))
    pk = sheet.rows[unit.id].pk
    values = unit_values(sheet.rules, sheet.design, unit, with_options=False)
    return shown._replace(
        url=sheet.unit_url(pk) + link_to(problem.place),
        buttons=buttons_for(problem, values, f"unit:{pk}:"),
        scope=sheet.unit_url(pk),
    )


def figures(sheet: Sheet) -> Part:
    report, faction = sheet.report, sheet.faction
    left = "over the cap" if report.bid < 0 else f"{points(report.bid)} left"
    children = [
        gauge("gauge", "Points", left, report.total, sheet.design.cap),
        *(quota_gauge(f"gauge-of-{quota.limit}", quota) for quota in report.quotas),
        *rule_gauges("army-rule", (use for use in report.limits if not use.unit)),
        Part("army-lines", "workspace/army_lines.html", lines=tuple(map(drawn_line, report.lines))),
        Part("checklist", "workspace/checklist.html", checklist=report.checklist),
    ]
    command = command_of(faction.row) if faction else ""
    return Part("army-figures", "workspace/figures.html", children, command=command)
