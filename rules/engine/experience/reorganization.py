"""How much a formation has changed since it last fought, and which tier that is."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from rules.engine.compiler.starts import adds_to
from rules.engine.experience.formations import Lineup, Tally, Version
from rules.engine.schema import pack
from rules.engine.schema.exact import Exact, show, show_share, simplest
from rules.engine.types.designs import Unit
from rules.engine.types.edition import Edition, Experience
from rules.engine.types.results import Line, Quote
from rules.engine.units.quoting import quote


@dataclass(frozen=True, slots=True)
class LineChange:
    unit: str
    label: str
    before: Exact
    after: Exact

    @property
    def change(self) -> Exact:
        return self.after - self.before


@dataclass(frozen=True, slots=True)
class Assessment:
    added: Exact
    removed: Exact
    fielded: Exact
    change: Exact
    tier: pack.Tier | None
    lines: tuple[LineChange, ...] = ()

    @property
    def changed(self) -> bool:
        return bool(self.added or self.removed)

    @property
    def percent(self) -> str:
        """Word the change in whole percent, unless that would read as a lower tier than it is."""
        if self.fielded <= 0:
            return "100%" if self.change else "0%"
        exact = Fraction(100 * self.change, self.fielded)
        whole = math.floor(exact + Fraction(1, 2))
        if (self.tier and whole <= 100 * self.tier.over) or (exact and not whole):
            return f"{show(Fraction(math.ceil(exact * 10), 10))}%"
        return f"{whole}%"


def assess(edition: Edition, last_fielded: Version, now: Version) -> Assessment:
    """Measure a change. Both versions are priced in this edition and under today's settings."""
    lines: tuple[LineChange, ...] = ()
    if isinstance(last_fielded, Tally) and isinstance(now, Tally):
        more = now.added - last_fielded.added
        fewer = now.removed - last_fielded.removed
        # Taking back points that were added removes them, and the other way round.
        added = max(more, 0) + max(-fewer, 0)
        removed = max(fewer, 0) + max(-more, 0)
        fielded = last_fielded.points
    elif isinstance(last_fielded, Lineup) and isinstance(now, Lineup):
        compared = _compare(edition, last_fielded, now)
        fielded = sum(line.before for line in compared)
        lines = tuple(line for line in compared if line.change)
        added = sum(line.change for line in lines if line.change > 0)
        removed = -sum(line.change for line in lines if line.change < 0)
    else:
        raise TypeError("A formation has units in every version, or in none.")

    rules = edition.experience
    change = max(added, removed)
    if rules.row.net_change_switch in rules.switches_on:
        change -= min(added, removed)
    elif rules.row.total_change_switch in rules.switches_on:
        change = added + removed
    tier = next((t for t in reversed(rules.tiers) if change > t.over * max(fielded, 0)), None)
    return Assessment(added, removed, fielded, change, tier, lines)


class Carried(NamedTuple):
    """A formation as it stood when its campaign moved on from an edition."""

    edition: Edition
    version: Version


def assess_as_made(
    edition: Edition, last_fielded: Version, now: Version, carried: Sequence[Carried]
) -> Assessment:
    """Measure a change in the edition under which the formation was last altered."""
    for earlier in reversed(carried):
        if assess(edition, earlier.version, now).changed:
            break
        edition, now = earlier
    return assess(edition, last_fielded, now)


def _compare(edition: Edition, old: Lineup, new: Lineup) -> list[LineChange]:
    """Compare two versions' lines, which match by unit and rule row."""
    points: dict[tuple[str, str], list[Exact]] = defaultdict(lambda: [0, 0])
    labels = {}
    for side, lineup in enumerate((old, new)):
        for unit in lineup.units:
            for line in _lines(edition, unit, lineup, new):
                key = unit.id, line.option or line.label
                points[key][side] += line.points
                labels[key] = edition.unit_name(unit), edition.titles.get(line.option, line.label)
    return [LineChange(*labels[key], before, after) for key, (before, after) in points.items()]


def _lines(edition: Edition, unit: Unit, lineup: Lineup, newer: Lineup) -> Sequence[Line]:
    if not lineup.bills:
        return _with_base_shared_out(edition, quote(edition, newer.settings, unit))
    # A unit that its player has not touched is unchanged, whatever has become of its price.
    for other, bill in zip(newer.units, newer.bills, strict=False):
        if (other.id, other.figures, other.picks) == (unit.id, unit.figures, unit.picks):
            return bill
    return lineup.bills[lineup.units.index(unit)]


def _with_base_shared_out(edition: Edition, quoted: Quote) -> list[Line]:
    """Share out the base cost of an entry that is "exactly N of these" among the N."""
    entry = edition.entries.get(quoted.entry)
    exact = [use for use in quoted.usage if use.is_exact]
    chosen = {
        index: line.quantity * sum(adds_to(use, edition.options[line.option]) for use in exact)
        for index, line in enumerate(quoted.lines)
        if line.option in edition.options
    }
    lines = list(quoted.lines)
    if entry is None or entry.row.unit_type or lines[0].option or not any(chosen.values()):
        return lines
    options = edition.unit_types[entry.type].options.values()
    places = sum(use.minimum or 0 for use in exact if any(adds_to(use, o) for o in options))
    share = Fraction(lines[0].points, places)
    for index, count in chosen.items():
        lines[index] = replace(lines[index], points=simplest(lines[index].points + share * count))
    lines[0] = replace(lines[0], points=simplest(lines[0].points - share * sum(chosen.values())))
    return lines


def cost_of(rules: Experience, tier: pack.Tier) -> str:
    if tier.penalty is pack.Penalty.LOSE_DIE:
        return f"costs {rules.die} experience"
    if tier.penalty is pack.Penalty.LOSE_SHARE:
        return f"costs {show_share(tier.share_lost)} of its experience"
    return "rerolls its experience"
