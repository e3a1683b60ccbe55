"""What a formation is at one moment: its kind, its points, its level and its benefits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from rules.engine.schema import pack
from rules.engine.schema.exact import Exact
from rules.engine.types.designs import Unit
from rules.engine.types.edition import Edition, Kind
from rules.engine.types.results import Line
from rules.engine.units.contents import categories_of
from rules.engine.units.quoting import quote


@dataclass(frozen=True, slots=True)
class Lineup:
    """A formation of an army's units, without the leaders attached to them."""

    units: tuple[Unit, ...]
    settings: tuple[str, ...] = ()
    bills: tuple[tuple[Line, ...], ...] = ()
    """Each unit's lines as it was fielded, in a game where a unit cannot be priced alone."""
    models: int = 0
    headings: tuple[str, ...] = ()
    """These two are kept beside the bills, for the same reason."""


@dataclass(frozen=True, slots=True)
class Tally:
    """A formation from another tool: its first points, and all added and removed since."""

    first_points: Exact
    added: Exact = 0
    removed: Exact = 0

    @property
    def points(self) -> Exact:
        return self.first_points + self.added - self.removed

    def plus(self, added: Exact, removed: Exact) -> "Tally":
        return Tally(self.first_points, self.added + added, self.removed + removed)


Version: TypeAlias = Lineup | Tally


def forms_up(edition: Edition, unit: Unit) -> bool:
    """Tell whether a unit makes a formation. A structure or an attached leader does not."""
    if edition.campaign.is_used:
        return True  # since every unit must be paid for, and can be hurt
    unit_type = edition.unit_types.get(unit.type)
    return not unit.attached_to and not (unit_type and unit_type.row.role is pack.Role.STRUCTURE)


def points_of(edition: Edition, version: Version) -> Exact:
    if isinstance(version, Tally):
        return version.points
    if version.bills:
        return sum(line.points for bill in version.bills for line in bill)
    return sum(quote(edition, version.settings, unit).total for unit in version.units)


def proposed_kind(edition: Edition, lineup: Lineup) -> Kind:
    """Find the first kind that every unit belongs to."""
    rules = edition.experience
    for kind in rules.kinds.values():
        headings = {each.strip().casefold() for each in kind.row.headings.split(",")}
        if lineup.headings and all(each.casefold() in headings for each in lineup.headings):
            return kind
        if lineup.units and all(_belongs(edition, kind, unit) for unit in lineup.units):
            return kind
    return rules.default_kind


def _is_commander(edition: Edition, unit: Unit) -> bool:
    entry = edition.entry_for(unit)
    if entry and entry.row.commander:
        return True
    return any(option.row.commander for option in edition.picked_by(unit))


def _belongs(edition: Edition, kind: Kind, unit: Unit) -> bool:
    if unit.type in kind.row.unit_types or any(p.option in kind.options for p in unit.picks):
        return True
    categories = {key for key, row in edition.categories.items() if row.formation_kind == kind.key}
    if not categories:
        return False
    own = categories_of(edition.entry_for(unit), edition.picked_by(unit))
    return not categories.isdisjoint(own)


def holds_commander(edition: Edition, version: Version) -> bool | None:
    """Tell whether it holds the Supreme Commander. None if only its player can say."""
    if isinstance(version, Tally) or not edition.names_commander:
        return None
    return any(_is_commander(edition, unit) for unit in version.units)


@dataclass(frozen=True, slots=True)
class Rank:
    level: pack.Level
    benefits: Sequence[str]
    honors: int
    next_name: str
    next_at: int | None


def level_at(kind: Kind, xp: int) -> pack.Level:
    for level in reversed(kind.levels):
        if xp >= level.min_xp:
            break
    return level


def rank(edition: Edition, kind_key: str, xp: int) -> Rank:
    rules = edition.experience
    kind = rules.kind(kind_key)
    level = level_at(kind, xp)
    kept = [level]
    if rules.row.benefits_accumulate_switch in rules.switches_on:
        kept[:0] = [low for low in kind.levels if low.min_xp < level.min_xp and not low.outgrown]
    benefits = [each.benefit for each in kept if each.benefit]
    honors = 1 + (xp - level.min_xp) // level.honor_every if level.honor_every else 0
    higher = next((each for each in kind.levels if each.min_xp > xp), None)
    if higher:
        return Rank(level, benefits, honors, higher.name, higher.min_xp)
    if level.honor_every:
        next_at = level.min_xp + honors * level.honor_every
        return Rank(level, benefits, honors, "another honor", next_at)
    return Rank(level, benefits, honors, "", None)
