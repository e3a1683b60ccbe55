"""The roster: a compact row to a unit, under its category."""

from armies.access.army_view import Sheet
from armies.exports.cards import kind_of
from armies.models import Unit
from config.web.fragments import Kept, Part, part_if
from rules import engine
from rules.engine import grouped, in_words, is_broken_under, room_under, without_repeats
from rules.templatetags.points import points

REMOVED_UNITS_SHOWN = 10


def roster(sheet: Sheet, *, with_removed: bool) -> Part:
    children: list[Part | Kept] = []
    for heading, units in grouped(sheet.rules, sheet.faction, sheet.design.units).items():
        children.append(
            Part(
                f"category-{heading.id}",
                "workspace/category.html",
                name=heading.name,
                room=room_under(sheet.rules, sheet.report, heading),
                is_broken=is_broken_under(sheet.report, heading),
                total=sum(sheet.report.quotes[unit.id].total for unit in units),
            )
        )
        children += [_row(sheet, unit, unit is units[0], unit is units[-1]) for unit in units]
    # Removing or restoring a unit changes the rows, which draws the roster whole.
    children.append(part_if(with_removed, "removed-units", lambda: _removed(sheet)))
    return Part("units", "workspace/roster.html", children, is_empty=not sheet.design.units)


def _row(sheet: Sheet, unit: engine.Unit, is_first: bool, is_last: bool) -> Part:
    rules, quote = sheet.rules, sheet.report.quotes[unit.id]
    problems = sheet.report.problems_of(unit.id)
    extras = [
        line.label
        for line in quote.lines
        if (option := rules.options.get(line.option)) and not rules.tables[option.table].required
    ]
    if quote.contents:
        # What an option adds is in the contents already.
        adding = {line.label for line in quote.lines if _adds_contents(rules, line.option)}
        extras = [in_words(rules, quote.contents), *(each for each in extras if each not in adding)]
    pk = sheet.rows[unit.id].pk
    name, url = rules.unit_name(unit), sheet.unit_url(pk)
    link = Part(
        f"unit-link-{pk}",
        "workspace/row_link.html",
        url=url,
        name=name,
        about=" · ".join([*kind_of(rules, sheet.design, unit, quote), *without_repeats(extras)]),
        total=points(quote.total),
        errors=sum(problem.is_error for problem in problems),
        has_warning=bool(problems),
    )
    return Part(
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


def _removed(sheet: Sheet) -> Part:
    removed = Unit.objects.filter(army=sheet.army).exclude(removed_at=None).order_by("-removed_at")
    units = tuple(
        (unit.key, str(unit), sheet.unit_url(unit.pk)) for unit in removed[:REMOVED_UNITS_SHOWN]
    )
    return Part("removed-units", "workspace/removed_units.html", units=units)
