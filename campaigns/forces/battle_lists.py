"""The part of a force that fights its next battle."""

from dataclasses import replace

from armies.models import Army
from campaigns.forces.rosters import Roster, errors_in_words
from rules import engine
from rules.engine import Exact, show
from rules.games import game_of


def battle_list(roster: Roster, design: engine.Army, cap: int) -> engine.Army:
    """Leave out those who are hurt or sit out, and put the rest under a battle's cap."""
    out = {unit.id for row in roster.active if not row.fights_next for unit in row.units}
    fighting = (unit for unit in design.units if unit.id not in out)
    units = tuple(replace(u, attached_to="") if u.attached_to in out else u for u in fighting)
    has_own_cap = roster.rules.campaign.roster_limit is not None
    return replace(design, units=units, cap=cap if has_own_cap else design.cap)


def battle_list_of_army(
    army: Army, design: engine.Army, cap: int, **_: object
) -> engine.Army | str | None:
    roster = Roster.of_army(army)
    if roster is None or not roster.rules.campaign.is_used:
        return None
    if roster.between_games.bill:
        return "Confirm its purchase first, on its force's page."
    return battle_list(roster, design, cap)


def total_and_faults(roster: Roster) -> tuple[Exact, list[str]]:
    """Total and check those who fight next."""
    if roster.design:
        design = battle_list(roster, roster.design, roster.cap)
        report = game_of(roster.rules).check(design)
        return report.total, errors_in_words(roster.rules, design, report)
    total = sum(row.points for row in roster.active if row.fights_next)
    excess = 0 if roster.between_games.has_outgrown_cap else total - roster.cap
    return total, [f"They are {show(excess)} over the cap."] if excess > 0 else []
