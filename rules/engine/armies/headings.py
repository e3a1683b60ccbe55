"""The headings that a roster lists units under: categories, and else unit types."""

from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from rules.engine.legality.limits import progress
from rules.engine.legality.rosters import entry_of
from rules.engine.schema.exact import Exact
from rules.engine.text.wording import either
from rules.engine.types.constraints import Origin
from rules.engine.types.designs import Unit
from rules.engine.types.edition import Edition, Faction
from rules.engine.types.results import Report, Usage
from rules.engine.units.contents import categories_of


class Heading(NamedTuple):
    id: str
    name: str
    category: str = ""


UNSORTED = Heading("no_category", "Other units")


def heading_of(edition: Edition, faction: Faction | None, unit: Unit) -> Heading:
    """Find the first of the game's categories that the entry is in, or has been moved to."""
    entry = edition.entries.get(unit.type) or entry_of(faction, unit)
    own = categories_of(entry, [option for option in edition.picked_by(unit) if option.row.leaves])
    for key, category in edition.categories.items():
        if key in own:
            return Heading(f"of_{key}", category.name, key)
    if unit.type in edition.entries:
        return UNSORTED
    return Heading(unit.type, edition.unit_name(Unit(unit.type)))


def grouped(
    edition: Edition, faction: Faction | None, units: Iterable[Unit]
) -> dict[Heading, list[Unit]]:
    """Group units under headings in the rules' order, and then kinds that the rules dropped."""
    groups: dict[Heading, list[Unit]] = {}
    for unit in units:
        groups.setdefault(heading_of(edition, faction, unit), []).append(unit)
    ids = [*(f"of_{key}" for key in edition.categories), *edition.shared_types]
    ranks = {each: rank for rank, each in enumerate(ids)}
    return dict(sorted(groups.items(), key=lambda group: ranks.get(group[0].id, len(ranks))))


def room_under(edition: Edition, report: Report, heading: Heading) -> str:
    """Word the use of each army rule that counts a heading's category, as "3 of 4"."""
    texts = []
    for use, others in _counting(report, heading.category):
        names = [row.name for key, row in edition.categories.items() if key in others]
        unit = " points" if use.constraint.count.is_points else ""
        shared = f" with {either(names, 'and')}" if names else ""
        texts.append(progress(use) + unit + shared)
    return " · ".join(texts)


def is_broken_under(report: Report, heading: Heading) -> bool:
    return any(not use.met for use, _ in _counting(report, heading.category))


def point_limits_under(report: Report, heading: Heading) -> tuple[Exact, ...]:
    return tuple(
        bound
        for use, others in _counting(report, heading.category)
        if use.constraint.count.is_points and not others
        for bound in (use.minimum, use.allowed)
        if bound
    )


def _counting(report: Report, category: str) -> Iterator[tuple[Usage, Set[str]]]:
    """Yield each rule of the army that counts the category, with the others that it counts too."""
    for use in report.limits:
        rule = use.constraint
        of = rule.count.of
        if rule.origin is Origin.RULE and not use.unit and of and category in of.categories:
            yield use, of.categories - {category}
