"""The roster: a compact row to a unit, under its category."""

from armies.access.army_view import ArmyView
from armies.exports.cards import kind_of
from armies.models import Unit
from config.web.fragments import Fragment, Kept, fragment_if
from rules import engine
from rules.engine import grouped, in_words, is_broken_under, room_under, without_repeats
from rules.templatetags.points import points

REMOVED_UNITS_SHOWN = 10


def roster(view: ArmyView, *, with_removed: bool) -> Fragment:
    children: list[Fragment | Kept] = []
    for heading, units in grouped(view.rules, view.faction, view.design.units).items():
        children.append(
            Fragment(
                f"category-{heading.id}",
                "workspace/category.html",
                name=heading.name,
                room=room_under(view.rules, view.report, heading),
                is_broken=is_broken_under(view.report, heading),
                total=sum(view.report.quotes[unit.id].total for unit in units),
            )
        )
        children += [_row(view, unit, unit is units[0], unit is units[-1]) for unit in units]
    # Removing or restoring a unit changes the rows, which draws the roster whole.
    children.append(fragment_if(with_removed, "removed-units", lambda: _removed(view)))
    return Fragment("units", "workspace/roster.html", children, is_empty=not view.design.units)


def _row(view: ArmyView, unit: engine.Unit, is_first: bool, is_last: bool) -> Fragment:
    rules = view.rules
    quote = view.report.quotes[unit.id]
    problems = view.report.problems_of(unit.id)
    extras = [
        line.label
        for line in quote.lines
        if (option := rules.options.get(line.option)) and not rules.tables[option.table].required
    ]
    if quote.contents:
        # What an option adds is in the contents already.
        adding = {line.label for line in quote.lines if _adds_contents(rules, line.option)}
        extras = [in_words(rules, quote.contents), *(each for each in extras if each not in adding)]
    pk = view.rows[unit.id].pk
    name = rules.unit_name(unit)
    url = view.unit_url(pk)
    link = Fragment(
        f"unit-link-{pk}",
        "workspace/row_link.html",
        url=url,
        name=name,
        about=" · ".join([*kind_of(rules, view.design, unit, quote), *without_repeats(extras)]),
        total=points(quote.total),
        errors=sum(problem.is_error for problem in problems),
        has_warning=bool(problems),
    )
    return Fragment(
        f"unit-{pk}",
        "workspace/row.html",
        [link],
        key=unit.id,
        url=url,
        name=name,
        is_first=is_first,
        is_last=is_last,
    )


def _adds_contents(rules: engine.Edition, option_key: str) -> bool:
    return option_key in rules.options and bool(rules.options[option_key].row.contains)


def _removed(view: ArmyView) -> Fragment:
    removed = Unit.objects.filter(army=view.army).exclude(removed_at=None).order_by("-removed_at")
    units = tuple(
        (unit.key, str(unit), view.unit_url(unit.pk)) for unit in removed[:REMOVED_UNITS_SHOWN]
    )
    return Fragment("removed-units", "workspace/removed_units.html", units=units)
