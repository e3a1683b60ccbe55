"""Delete an account, and leave standing whatever other people rely on."""

from django.contrib.admin.models import LogEntry
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Q, Value
from django.db.models.functions import Concat, Left, Length

from armies import edits as army_edits
from armies.company import stir
from armies.matches import moves
from armies.models import Army, Match, Presence
from campaigns.models import Campaign
from config.accounts.models import FORMER_PLAYER, User


@transaction.atomic
def delete_account(user: User) -> None:
    owners = User.objects.filter(is_superuser=True, is_active=True)
    if user.is_superuser and not owners.exclude(pk=user.pk).exists():
        raise ValidationError("You are this site's only owner. Make someone else one first.")
    _leave_campaigns(user)
    _leave_matches(user)
    _leave_armies(user)
    user.organized_rulesets.clear()
    user.joined_rulesets.clear()
    LogEntry.objects.filter(content_type__model="user", object_id=str(user.pk)).delete()
    user.anonymize()


def _leave_campaigns(user: User) -> None:
    joined = Campaign.objects.filter(pk__in=user.campaign_seats.values("campaign"))
    for campaign in joined.select_for_update().order_by("pk"):
        campaign.members.filter(user=user).delete()
        if heir := campaign.members.order_by("-is_host", "id").first():
            campaign.members.filter(pk=heir.pk).update(is_host=True)
            # Unclaimed, so that the hosts can run it or hand it on.
            campaign.forces.filter(player=user).update(player=None)
            continue
        for army_id in campaign.forces.serving().exclude(army=None).values_list("army", flat=True):
            army_edits.release(army_id=army_id)
        campaign.delete()


def _leave_matches(user: User) -> None:
    others = Q(seats__player__in=User.objects.filter(is_active=True).exclude(pk=user.pk))
    played = Match.objects.filter(pk__in=user.seats.values("match"))
    for seat in user.seats.filter(match__stage=Match.Stage.SEALING, match__one_device=False):
        moves.withdraw(actor=user, match_id=seat.match_id, number=seat.number)
    logged = Campaign.objects.filter(events__match__isnull=False).values("events__match")
    played.exclude(others).exclude(pk__in=logged).delete()
    user.seats.update(name=FORMER_PLAYER)


def _leave_armies(user: User) -> None:
    for army in user.armies.select_for_update().order_by("pk"):
        members = army.memberships.filter(user__is_active=True).select_related("user")
        heir = (
            None if army.deleted_at else members.order_by("-role", "user__is_guest", "id").first()
        )
        if heir:
            army_edits.hand_over(army_id=army.pk, to=heir.user)
        elif army.forces.exists() or army.seats.exists():
            Army.objects.filter(pk=army.pk).update(is_public=False, edit_link=None, view_link=None)
        else:
            army.delete()
    for army_id in user.memberships.order_by("army").values_list("army", flat=True):
        stir(army_id)
    user.memberships.all().delete()
    Presence.objects.filter(user=user).delete()
    signature = f" by {user}"
    forks = Army.objects.filter(credit__endswith=signature)
    title = Left(F("credit"), Length("credit") - len(signature))
    forks.update(credit=Concat(title, Value(f" by {FORMER_PLAYER}")))
