"""Keep an enlisted army on its campaign's terms."""

from dataclasses import replace

from armies import writes as army_writes
from armies.access.army_view import ArmyView
from campaigns.experience.event_log import EventLog
from campaigns.forces.rosters import Roster
from campaigns.models import Force
from campaigns.permissions import CampaignAccess


def _has_own_cap(access: CampaignAccess) -> bool:
    rules = access.rules.campaign
    return bool(rules.purse or rules.roster_limit)


def lock_army_terms(
    access: CampaignAccess, force: Force, cap: int | None = None
) -> ArmyView | None:
    campaign = access.campaign
    if force.army_id is None:
        return None
    if cap is None and _has_own_cap(access):
        cap = Roster.of(replace(access, is_host=True), force).between_games.army_cap
    return army_writes.lock_terms(
        actor=access.user,
        army_id=force.army_id,
        by=f"the {campaign.noun} “{campaign}”",
        frozen_at=campaign.list_frozen_at(force),
        edition=campaign.edition,
        format=campaign.format,
        cap=cap or campaign.cap_of(force),
    )


def keep_caps_in_step(access: CampaignAccess, event_log: EventLog) -> None:
    """Move the caps that follow a counter, or that end with a first battle."""
    if not _has_own_cap(access):
        return
    serving = access.campaign.forces.serving().filter(pk__in=list(event_log.force_ids))
    for force in serving.exclude(army=None).select_related("army").order_by("army_id"):
        cap = Roster(replace(access, is_host=True), force, event_log).between_games.army_cap
        if force.army and force.army.cap != cap:
            lock_army_terms(access, force, cap)
