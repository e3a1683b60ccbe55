"""The list of units that can be added, with their prices and the room that is left."""

from functools import lru_cache
from typing import NamedTuple

from armies.access.army_view import ArmyView
from config.web.fragments import Fragment
from rules import engine
from rules.engine import (
    Counted,
    Faction,
    Heading,
    Origin,
    Usage,
    amount_in,
    editing,
    grouped,
    in_words,
    is_about,
    is_broken_under,
    progress,
    room_under,
)
from rules.templatetags.points import points


class Addable(NamedTuple):
    key: str
    name: str
    description: str
    unit: engine.Unit
    quote: engine.Quote


@lru_cache(maxsize=128)
def _by_heading(
    rules: engine.Edition, faction: Faction | None, settings: tuple[str, ...]
) -> dict[Heading, list[Addable]]:
    """Group what can be added. Without a faction that is the unit types, with no heading."""

    def addable(unit: engine.Unit) -> Addable:
        row = faction.entries[unit.entry].row if faction else rules.unit_types[unit.type].row
        quote = engine.quote(rules, settings, unit, faction)
        description = row.description or in_words(rules, quote.contents)
        return Addable(row.key, row.name, description, unit, quote)

    if faction is None:
        units = map(editing.starting_unit, rules.shared_types.values())
        return {Heading("", ""): list(map(addable, units))}
    groups = grouped(rules, faction, (entry.design for entry in faction.entries.values()))
    return {heading: list(map(addable, units)) for heading, units in groups.items()}


def unit_list(view: ArmyView) -> Fragment:
    army_format = view.rules.formats.get(view.design.format)
    if army_format and army_format.uses_factions and view.faction is None:
        return Fragment("addable", "workspace/addable.html", needs_faction=True, army_url=view.url)
    report = view.report
    headings = _by_heading(view.rules, view.faction, view.design.settings)
    quotas = {use.limit: use for use in report.limits if use.constraint.origin is Origin.QUOTA}
    limits = [use for use in report.limits if use.constraint.origin is Origin.RULE and not use.unit]
    groups = [
        Fragment(
            f"addable-{number}",
            "workspace/addable_category.html",
            [_row(unit, quotas.get(unit.key), limits) for unit in units],
            name=heading.name,
            room=room_under(view.rules, report, heading),
            is_broken=is_broken_under(report, heading),
        )
        for number, (heading, units) in enumerate(headings.items())
    ]
    room = Fragment("room", "workspace/room.html", left=report.bid, over=-report.bid)
    return Fragment("addable", "workspace/addable.html", [room, *groups], needs_faction=False)


def _row(addable: Addable, quota: Usage | None, limits: list[Usage]) -> Fragment:
    price = addable.quote.total
    room = ""
    fits = True
    if quota:
        room = _room(quota)
        fits = quota.used + price <= (quota.allowed or 0)
    full = next((use for use in limits if _would_break(use, addable)), None)
    if full:
        room = f"No room. {full.constraint.name}: {progress(full)}"
        fits = False
    return Fragment(
        f"addable-unit-{addable.key}",
        "workspace/addable_row.html",
        key=addable.key,
        name=addable.name,
        description=addable.description,
        price=price,
        room=room,
        fits=fits,
    )


def _would_break(use: Usage, addable: Addable) -> bool:
    """Tell whether adding a unit would break a limit. One that raises it is taken not to."""
    rule = use.constraint
    priced = (addable.unit, addable.quote)
    if use.allowed is None or not is_about(rule, *priced):
        return False
    per = rule.maximum.per if rule.maximum else None
    if per and isinstance(per.what, Counted) and amount_in(per, *priced):
        return False
    added = amount_in(rule.count, *priced)
    return added > 0 and use.used + added > use.allowed


def _room(quota: Usage) -> str:
    missing = (quota.minimum or 0) - quota.used
    left = (quota.allowed or 0) - quota.used
    if missing > 0:
        return f"Needs {points(missing)} more points"
    if left < 0:
        return f"{points(-left)} over its quota"
    return f"{points(left)} left in its quota"
