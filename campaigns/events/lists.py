"""An event's lists, as their players, its hosts and everyone else may see them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from campaigns.experience.event_log import EventLog
from campaigns.forces.rosters import Roster
from campaigns.models import Campaign, Force
from campaigns.permissions import CampaignAccess
from campaigns.tracker.sheets import without_secrets
from rules.games import game_of


@dataclass(frozen=True)
class EntrantRow:
    force: Force
    has_list: bool
    is_run: bool
    roster: Roster | None
    """Only for someone who may see its list."""

    @property
    def is_late(self) -> bool:
        final_at = self.force.campaign.lists_final_at
        return bool(final_at and self.force.listed_at and self.force.listed_at > final_at)


def entrants(access: CampaignAccess) -> Iterator[EntrantRow]:
    campaign = access.campaign
    event_log = EventLog(campaign)
    whole = replace(access, is_host=True)
    forces = campaign.forces.select_related("army", "player")
    for force in sorted(forces, key=lambda force: (bool(force.left_at), force.name.casefold())):
        has_list = bool(force.army_id or event_log.by_force[force.pk])
        is_run = access.runs(force)
        is_seen = has_list and (is_run or campaign.lists_published_at)
        roster = Roster(whole, force, event_log) if is_seen else None
        yield EntrantRow(force, has_list, is_run, roster)


def published_list(campaign: Campaign, force: Force) -> dict[str, Any]:
    """Return what a list's page shows: no notes and no missions."""
    roster = Roster.whole(force)
    context: dict[str, Any] = {"campaign": campaign, "force": force, "total": roster.total}
    if roster.design is None:
        return context | {"formations": [(row.name, row.points) for row in roster.active]}
    game = game_of(roster.rules)
    design = without_secrets(roster.design)
    report = game.check(design)
    faction = game.faction_of(design)
    printout = game.printout(design, report)
    return context | {
        "faction": faction and faction.row.name,
        "settings": printout.settings,
        "cards": [each.card for each in printout.units],
        "lines": printout.army_lines,
    }
