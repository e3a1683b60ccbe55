"""What a change to an enlisted army would cost in experience."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from armies.models import Army
from campaigns.forces import fielding
from campaigns.forces.rosters import Roster, RosterRow
from rules import engine
from rules.engine import Lineup, cost_of
from rules.games import game_of


def costs_of_changing(army: Army, **_: object) -> Callable[[engine.Army], list[str]] | None:
    roster = Roster.of_army(army)
    if roster is None or not roster.is_serving:
        return None
    assigned = fielding.assignments(roster.force)
    rows = {roster_row.formation.pk: roster_row for roster_row in roster.active}

    @cache
    def cost(formation_id: int, lineup: Lineup | None) -> str:
        return _cost(rows[formation_id], lineup)

    def costs(design: engine.Army) -> list[str]:
        lineups = game_of(roster.access.rules).lineups(design, assigned)
        texts = (cost(pk, lineups.get(pk)) for pk in rows)
        return [text for text in texts if text]

    return costs


def _cost(now: RosterRow, lineup: Lineup | None) -> str:
    """Word what a change costs, beyond what is already owed. Before a first battle it is free."""
    if now.change is None or lineup == now.version:
        return ""
    if lineup is None:
        xp = now.expected.xp
        return f"{now.name} goes, and its {xp} experience with it." if xp else ""
    after = replace(now, version=lineup)
    change = after.change
    owed = now.change.tier if now.owes else None
    if not (after.owes and change and change.tier) or (owed and change.tier.over <= owed.over):
        return ""
    price = cost_of(now.rules.experience, change.tier)
    return f"{now.name} is {change.percent} changed, which {price}."
