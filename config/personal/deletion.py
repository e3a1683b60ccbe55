"""Delete an account, and leave standing whatever other people rely on."""

from django.contrib.admin.models import LogEntry
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Q, Value
from django.db.models.functions import Concat, Left, Length

from armies import edits as army_edits
from armies.company import stir
from armies.models import Army, Match, Presence, Seat
from campaigns.edits.matches import keep_matches_in_step, lock_matches
from campaigns.models import Campaign, Member
from campaigns.models.campaigns import new_secret
from config.accounts.models import FORMER_PLAYER, User


@transaction.atomic
def delete_account(user: User) -> None:
    owner = Q(is_superuser=True, is_active=True)
    locked = (
        User.objects.select_for_update(no_key=True).filter(owner | Q(pk=user.pk)).order_by("pk")
    )
    others = [each for each in locked if each != user]
    if user.is_superuser and not others:
        raise ValidationError("You are this site's only owner. Make someone else one first.")
    campaigns = _leave_campaigns(user)
    _leave_matches(user)
    _leave_armies(user)
    for campaign in campaigns:
        keep_matches_in_step(campaign)
    Campaign.objects.filter(forces__player=user).update(revision=F("revision") + 1)
    user.organized_rulesets.clear()
    user.joined_rulesets.clear()
    LogEntry.objects.filter(content_type__model="user", object_id=str(user.pk)).delete()
    user.anonymize()


def _leave_campaigns(user: User) -> list[Campaign]:
    """Returns those that go on."""
    going_on = []
    joined = Campaign.objects.filter(pk__in=user.campaign_seats.values("campaign"))
    for campaign in joined.select_for_update().order_by("pk"):
        lock_matches(campaign)
        campaign.members.filter(user=user).delete()
        # An army's write needs its force, so here too the army is locked first.
        enlisted = Army.objects.filter(pk__in=campaign.forces.filter(player=user).values("army"))
        list(enlisted.select_for_update().order_by("pk"))
        if heir := campaign.members.order_by("-user__is_active", "-is_host", "id").first():
            campaign.members.filter(pk=heir.pk).update(is_host=True)
            # Unclaimed, so that the hosts can run it or hand it on.
            for force in campaign.forces.filter(player=user):
                force.player, force.claim = None, new_secret()
                force.save(update_fields=["player", "claim"])
            Campaign.objects.filter(pk=campaign.pk).update(revision=F("revision") + 1)
            going_on.append(campaign)
            continue
        for army_id in campaign.forces.serving().exclude(army=None).values_list("army", flat=True):
            army_edits.release(army_id=army_id)
        campaign.delete()
    return going_on


def _leave_matches(user: User) -> None:
    logged = Campaign.objects.filter(events__match__isnull=False).values("events__match")
    played = Match.objects.filter(pk__in=user.seats.values("match")).exclude(pk__in=logged)
    opponents = Seat.objects.filter(player__is_active=True).exclude(player=user)
    played.exclude(pk__in=opponents.values("match")).delete()
    # The opponent would wait for ever for the next move.
    unfinished = played.exclude(stage__in=[Match.Stage.SET, Match.Stage.WITHDRAWN])
    user.seats.filter(match__in=unfinished).update(withdrew=True)
    unfinished.update(stage=Match.Stage.WITHDRAWN, revision=F("revision") + 1)
    user.seats.update(name=FORMER_PLAYER)


def _leave_armies(user: User) -> None:
    for army in user.armies.select_for_update().order_by("pk"):
        members = army.memberships.order_by("-user__is_active", "-role", "user__is_guest", "id")
        heir = None if army.deleted_at else members.first()
        serving = army.forces.serving()
        if heir:
            army_edits.hand_over(army_id=army.pk, to=heir.user)
            serving.filter(player=None, campaign__members__user=heir.user).update(player=heir.user)
        elif host := Member.objects.filter(campaign__forces__in=serving, is_host=True).first():
            army_edits.hand_over(army_id=army.pk, to=host.user)
        elif army.forces.exists() or army.seats.exists():
            Army.objects.filter(pk=army.pk).update(is_public=False, edit_link=None, view_link=None)
        else:
            army.delete()
    for army_id in user.memberships.order_by("army").values_list("army", flat=True):
        stir(army_id)
    user.memberships.all().delete()
    Presence.objects.filter(user=user).delete()
    signature = f" by {user.username}"
    forks = Army.objects.filter(credit__endswith=signature)
    title = Left(F("credit"), Length("credit") - len(signature))
    forks.update(credit=Concat(title, Value(f" by {FORMER_PLAYER}")))
