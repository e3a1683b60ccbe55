"""Freeze what a tracker counts of a list: its units, their formations, and their awards."""

import re
from dataclasses import replace
from typing import Any, TypedDict

from campaigns.forces import fielding
from campaigns.forces.rosters import Roster, RosterRow
from rules import engine
from rules.engine import formations
from rules.games import game_of
from rules.games.shown import Listed
from rules.models import Edition
from rules.tracking import MOST, Tracking


class SheetUnit(TypedDict):
    key: str
    name: str
    full: int
    counts: str
    """What it has so many of."""


class SheetAward(TypedDict):
    key: str
    name: str
    most: int
    under: int | None
    """The percentage of its formation's strength below which it is ticked."""


class SheetGroup(TypedDict):
    """A formation, or a unit that is in none."""

    key: str
    name: str
    formation: int | None
    kind: str
    """Empty for a unit that earns no awards."""
    units: list[SheetUnit]
    rules: list[str]
    """What its level and its traits give it, in words."""
    effects: list[dict[str, Any]]


class SideSheet(TypedDict):
    groups: list[SheetGroup]
    awards: dict[str, list[SheetAward]]
    """Maps a kind of formation to the awards that it can earn."""
    has_wipe_outs: bool
    counters: list[tuple[str, int]]
    """Those that its faction brings, with what they start at."""


def without_secrets(design: engine.Army) -> engine.Army:
    units = tuple(replace(unit, notes="") for unit in design.units)
    return replace(design, units=units, notes="", missions=())


def pasted_sheet(edition: Edition, roster: Roster) -> SideSheet:
    groups = []
    for row in roster.active:
        if row.fights_next:
            group = _group_of(row)
            group["units"].append(SheetUnit(key=group["key"], name=row.name, full=1, counts=""))
            groups.append(group)
    return _sheet(edition, Tracking.of(edition.ruleset), groups, [])


def army_sheet(edition: Edition, design: engine.Army, roster: Roster | None) -> SideSheet:
    game = game_of(edition.rules)
    report = game.check(design)
    tracking = Tracking.of(edition.ruleset)
    group_of_unit = _groups_by_unit(edition.rules, design, roster)
    groups: dict[str, SheetGroup] = {}
    for listed in game.printout(design, report).units:
        unit = listed.unit
        group = group_of_unit.get(unit.id) or _group(f"u{unit.id}", listed.card.name, kind="")
        figures = max(unit.figures, report.quotes[unit.id].models)
        wounds = _wounds(listed, tracking.wounds_column) if figures == 1 else None
        full = min(wounds or figures, MOST)
        counts = ""
        if full > 1:
            counts = "wounds" if wounds else "figures"
        group["units"].append(
            SheetUnit(key=unit.id, name=listed.card.name, full=full, counts=counts)
        )
        groups[group["key"]] = group
    faction = game.faction_of(design)
    pool = min(faction.row.tactical_points, MOST) if faction else 0
    counters = [("Tactical Point Pool", pool)] if pool else []
    return _sheet(edition, tracking, list(groups.values()), counters)


def _groups_by_unit(
    rules: engine.Edition, design: engine.Army, roster: Roster | None
) -> dict[str, SheetGroup]:
    """Make an empty group for each formation. Outside a campaign, each unit is one."""
    game = game_of(rules)
    if roster:
        assignments = fielding.assignments(roster.force)
        rows = {row.formation.pk: row for row in roster.rows}
    else:
        assignments = {unit.id: number for number, unit in enumerate(design.units)}
        rows = {}
    groups: dict[str, SheetGroup] = {}
    for pk, lineup in game.lineups(design, assignments).items():
        first = lineup.units[0]
        if pk in rows:
            group = _group_of(rows[pk])
        else:
            kind = formations.proposed_kind(rules, lineup).key
            group = _group(f"u{first.id}", rules.unit_name(first), kind)
        groups |= {unit.id: group for unit in lineup.units}
    return groups


def _group(key: str, name: str, kind: str) -> SheetGroup:
    return SheetGroup(key=key, name=name, formation=None, kind=kind, units=[], rules=[], effects=[])


def _group_of(row: RosterRow) -> SheetGroup:
    group = _group(f"f{row.formation.pk}", row.name, row.kind_key)
    group["formation"] = row.formation.pk
    if row.rules.experience.is_used and row.has_started:
        group["rules"].append(" ".join([f"{row.rank.level.name}.", *row.rank.benefits]))
    group["rules"] += [f"{trait}. {trait.about}" for trait in row.traits]
    group["effects"] = [effect.model_dump(mode="json") for effect in row.effects]
    return group


def _wounds(listed: Listed, column: str) -> int | None:
    cells = [*listed.card.stats]
    for table in listed.datasheets:
        cells += [cell for row in table.rows for line in row.lines for cell in line]
    for name, text in cells:
        if column and name.casefold() == column.casefold() and re.fullmatch("[0-9]{1,4}", text):
            return int(text)
    return None


def _sheet(
    edition: Edition, tracking: Tracking, groups: list[SheetGroup], counters: list[tuple[str, int]]
) -> SideSheet:
    experience = edition.rules.experience
    awards: dict[str, list[SheetAward]] = {}
    for kind in {group["kind"] for group in groups} - {""}:
        awards[kind] = [
            SheetAward(
                key=key, name=row.name, most=row.max_count, under=tracking.casualties.get(key)
            )
            for key, row in experience.kind(kind).awards.items()
            if not row.automatic
        ]
    return SideSheet(
        groups=groups, awards=awards, has_wipe_outs=experience.has_wipe_outs, counters=counters
    )
