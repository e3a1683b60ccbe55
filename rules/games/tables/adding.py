"""The units that can be added in a game of tables, with the room that is left for each."""

from functools import lru_cache
from typing import NamedTuple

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
from rules.games.shown import Addable, AddGroup
from rules.templatetags.points import points


class _Candidate(NamedTuple):
    key: str
    name: str
    description: str
    unit: engine.Unit
    quote: engine.Quote


@lru_cache(maxsize=128)
def _by_heading(
    rules: engine.Edition, faction: Faction | None, settings: tuple[str, ...]
) -> dict[Heading, list[_Candidate]]:
    """Group what can be added. Without a faction that is the unit types, with no heading."""

    def addable(unit: engine.Unit) -> _Candidate:
        row = faction.entries[unit.entry].row if faction else rules.unit_types[unit.type].row
        quote = engine.quote(rules, settings, unit, faction)
        description = row.description or in_words(rules, quote.contents)
        return _Candidate(row.key, row.name, description, unit, quote)

    if faction is None:
        units = map(editing.starting_unit, rules.shared_types.values())
        return {Heading("", ""): list(map(addable, units))}
    groups = grouped(rules, faction, (entry.design for entry in faction.entries.values()))
    return {heading: list(map(addable, units)) for heading, units in groups.items()}


def add_groups(
    rules: engine.Edition, faction: Faction | None, army: engine.Army, report: engine.Report
) -> list[AddGroup]:
    quotas = {use.limit: use for use in report.limits if use.constraint.origin is Origin.QUOTA}
    limits = [use for use in report.limits if use.constraint.origin is Origin.RULE and not use.unit]
    return [
        AddGroup(
            heading.name,
            [_addable(each, quotas.get(each.key), limits) for each in candidates],
            room_under(rules, report, heading),
            is_broken_under(report, heading),
        )
        for heading, candidates in _by_heading(rules, faction, army.settings).items()
    ]


def _addable(candidate: _Candidate, quota: Usage | None, limits: list[Usage]) -> Addable:
    price = candidate.quote.total
    room = ""
    fits = True
    if quota:
        room = _room(quota)
        fits = quota.used + price <= (quota.allowed or 0)
    full = next((use for use in limits if _would_break(use, candidate)), None)
    if full:
        room = f"No room. {full.constraint.name}: {progress(full)}"
        fits = False
    key = candidate.key
    return Addable(key, candidate.name, price, candidate.description, room, fits, entry=key)


def _would_break(use: Usage, addable: _Candidate) -> bool:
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
