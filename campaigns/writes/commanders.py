"""Which formation is the Supreme Commander's."""

from django.db.models import Q

from campaigns.forces import fielding
from campaigns.models import Force
from rules import engine
from rules.engine import Purpose, holds_commander


def follow(force: Force, design: engine.Army) -> None:
    rules = force.campaign.edition.rules
    lineups = fielding.lineups(force, rules, design)
    holder = next((pk for pk, lineup in lineups.items() if holds_commander(rules, lineup)), None)
    if holder != force.commander_id:
        appoint(force, holder)


def appoint(force: Force, formation_id: int | None) -> None:
    force.commander_id = formation_id
    force.save(update_fields=["commander"])
    unstarted = force.formations.exclude(dice__purpose=Purpose.START)
    unstarted.update(starts_with_commander=False)
    # Passing the flag to each new formation in turn must not give them all the bonus.
    # A disbanded one of units counts too, since it comes back with them.
    bonuses = force.formations.filter(starts_with_commander=True)
    if not bonuses.filter(Q(disbanded_at=None) | Q(first_points=None)).exists():
        unstarted.filter(pk=formation_id or 0).update(starts_with_commander=True)
