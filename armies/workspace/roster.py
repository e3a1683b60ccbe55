"""The roster: a compact row to a unit, under its category."""

from armies.access.army_view import ArmyView
from armies.models import Unit
from config.web.fragments import Fragment, Kept, fragment_if
from rules import engine
from rules.games.shown import UnitGroup
from rules.templatetags.points import points

REMOVED_UNITS_SHOWN = 10


def roster(view: ArmyView, *, with_removed: bool) -> Fragment:
    children: list[Fragment | Kept] = []
    for group in view.game.groups(view.design, view.report):
        children.append(
            Fragment(
                f"category-{group.id}",
                "workspace/force.html" if group.add_list else "workspace/category.html",
                name=group.name,
                room=group.room,
                is_broken=group.is_broken,
                total=group.total,
                add_list=group.add_list,
            )
        )
        children += [_row(view, unit, group) for unit in group.units]
    paid = tuple((line.label, line.points) for line in view.report.lines if line.points)
    if paid:  # or the rows would not add up to the total
        total = sum(amount for _, amount in paid)
        children.append(Fragment("army-pays", "workspace/army_pays.html", paid=paid, total=total))
    # Removing or restoring a unit changes the rows, which draws the roster whole.
    children.append(fragment_if(with_removed, "removed-units", lambda: _removed(view)))
    return Fragment("units", "workspace/roster.html", children, is_empty=not view.design.units)


def _row(view: ArmyView, unit: engine.Unit, group: UnitGroup) -> Fragment:
    rules = view.rules
    quote = view.report.quotes[unit.id]
    problems = view.report.problems_of(unit.id)
    pk = view.rows[unit.id].pk
    name = rules.unit_name(unit)
    url = view.unit_url(pk)
    link = Fragment(
        f"unit-link-{pk}",
        "workspace/row_link.html",
        url=url,
        name=name,
        about=view.game.about(view.design, view.report, unit),
        total="" if group.are_settings and not quote.total else points(quote.total),
        errors=sum(problem.is_error for problem in problems),
        has_warning=bool(problems),
    )
    return Fragment(
        f"unit-{pk}",
        "workspace/row.html",
        [link],
        key=unit.id,
        pictures_url=f"{view.pictures_url}#unit-{pk}",
        url=url,
        name=name,
        is_first=unit is group.units[0],
        is_last=unit is group.units[-1],
        is_setting=group.are_settings,
    )


def _removed(view: ArmyView) -> Fragment:
    removed = Unit.objects.filter(army=view.army).exclude(removed_at=None).order_by("-removed_at")
    units = tuple(
        (unit.key, str(unit), view.unit_url(unit.pk)) for unit in removed[:REMOVED_UNITS_SHOWN]
    )
    return Fragment("removed-units", "workspace/removed_units.html", units=units)
