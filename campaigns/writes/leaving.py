"""What becomes of someone's campaigns, matches and armies when their account is deleted."""

from django.db.models import F, Q

from armies import writes as army_writes
from armies.matches.leaving import leave_matches
from armies.writes.leaving import leave_armies, lock_armies
from campaigns.models import Campaign, Event, Force, Member
from campaigns.models.campaigns import new_secret
from campaigns.tracker.leaving import leave_trackers
from campaigns.writes.matches import keep_matches_in_step, lock_matches
from config.accounts.models import User


def leave_everything(user: User) -> None:
    """Take a locked user out of campaigns, matches and armies, locked in that order as ever."""
    theirs = Force.objects.filter(Q(player=user) | Q(army__owner=user))
    touched = Q(pk__in=user.campaign_seats.values("campaign")) | Q(pk__in=theirs.values("campaign"))
    campaigns = list(Campaign.objects.filter(touched).select_for_update().order_by("pk"))
    for campaign in campaigns:
        lock_matches(campaign)
    going_on = [campaign for campaign in campaigns if campaign.members.exclude(user=user).exists()]
    battles = Event.objects.filter(match__seats__player=user)
    ending = [campaign.pk for campaign in campaigns if campaign not in going_on]
    leave_trackers(user)
    leave_matches(
        user, logged=list(battles.exclude(campaign__in=ending).values_list("match", flat=True))
    )
    enlisted = Force.objects.filter(Q(player=user) | Q(campaign__in=ending)).exclude(army=None)
    lock_armies(user, and_also=list(enlisted.values_list("army", flat=True)))

    for campaign in campaigns:
        if campaign in going_on:
            _hand_on(campaign, user)
        else:
            _erase(campaign)
    _leave_armies(user)
    for campaign in going_on:
        keep_matches_in_step(campaign)


def _hand_on(campaign: Campaign, user: User) -> None:
    campaign.members.filter(user=user).delete()
    heir = campaign.members.order_by("-user__is_active", "-is_host", "id")[0]
    campaign.members.filter(pk=heir.pk).update(is_host=True)
    # Unclaimed, so that the hosts can run it or hand it on.
    for force in campaign.forces.filter(player=user):
        force.player = None
        force.claim = new_secret()
        force.save(update_fields=["player", "claim"])
    Campaign.objects.filter(pk=campaign.pk).update(revision=F("revision") + 1)


def _erase(campaign: Campaign) -> None:
    for army_id in campaign.forces.serving().exclude(army=None).values_list("army", flat=True):
        army_writes.unlock_terms(army_id=army_id)
    campaign.delete()


def _leave_armies(user: User) -> None:
    """Hand on someone's armies. A host gets one that serves, and an heir takes its force too."""
    forces = Force.objects.filter(army__owner=user)
    serving = list(forces.serving().values_list("pk", flat=True))
    hosts = Member.objects.filter(campaign__forces__in=serving, is_host=True).order_by("-pk")
    with_heirs = list(
        forces.serving().filter(army__memberships__isnull=False).values_list("pk", flat=True)
    )
    leave_armies(
        user,
        guardians=dict(hosts.values_list("campaign__forces__army", "user")),
        in_use=list(forces.values_list("army", flat=True)),
    )
    inherited = Force.objects.filter(
        pk__in=with_heirs, player=None, campaign__members__user=F("army__owner")
    )
    for force_id, owner_id in inherited.values_list("pk", "army__owner"):
        Force.objects.filter(pk=force_id).update(player=owner_id)
