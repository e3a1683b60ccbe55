"""The list of units that can be added, with their prices and the room that is left."""

from functools import lru_cache
from typing import NamedTuple

from armies.sheets import Sheet
from rules import engine
from rules.engine import editing, pack
from rules.engine.edition import Faction
from rules.engine.exact import Exact
from rules.engine.results import Quota
from rules.parts import Part
from rules.templatetags.points import points


class Addable(NamedTuple):
    key: str
    name: str
    description: str
    price: Exact


@lru_cache(maxsize=32)
def _by_category(
    rules: engine.Edition, faction: Faction | None, settings: tuple[str, ...]
) -> dict[str, list[Addable]]:
    """Without a faction the categories themselves are added, and need no heading."""
    categories: dict[str, list[Addable]] = {}
    offered: list[tuple[pack.Row, engine.Unit]]
    for unit_type in rules.unit_types.values():
        if faction:
            entries = [e for e in faction.entries.values() if e.row.unit_type == unit_type.key]
            category, offered = unit_type.row.name, [(e.row, e.design) for e in entries]
        else:
            category, offered = "", [(unit_type.row, editing.starting_unit(unit_type))]
        for row, unit in offered:
            price = engine.quote(rules, settings, unit).total
            addable = Addable(row.key, row.name, row.description, price)
            categories.setdefault(category, []).append(addable)
    return categories


def unit_list(sheet: Sheet) -> Part:
    army_format = sheet.rules.formats.get(sheet.design.format)
    if army_format and army_format.uses_factions and sheet.faction is None:
        return Part("addable", "workspace/addable.html", needs_faction=True, army_url=sheet.url)
    report, categories = (
        sheet.report,
        _by_category(sheet.rules, sheet.faction, sheet.design.settings),
    )
    quotas = {quota.key: quota for quota in report.quotas}
    groups = [
        Part(
            f"addable-{number}",
            "workspace/addable_category.html",
            [_row(unit, quotas.get(unit.key)) for unit in units],
            name=name,
        )
        for number, (name, units) in enumerate(categories.items())
    ]
    room = Part("room", "workspace/room.html", left=report.bid, over=-report.bid)
    return Part("addable", "workspace/addable.html", [room, *groups], needs_faction=False)


def _row(unit: Addable, quota: Quota | None) -> Part:
    return Part(
        f"addable-unit-{unit.key}",
        "workspace/addable_row.html",
        room=_room(quota) if quota else "",
        fits=quota is None or quota.spent + unit.price <= quota.maximum,
        **unit._asdict(),
    )


def _room(quota: Quota) -> str:
    if quota.spent < quota.minimum:
        return f"Needs {points(quota.minimum - quota.spent)} more points"
    if quota.spent > quota.maximum:
        return f"{points(quota.spent - quota.maximum)} over its quota"
    return f"{points(quota.maximum - quota.spent)} left in its quota"
