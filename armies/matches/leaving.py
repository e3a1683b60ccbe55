"""What becomes of someone's matches when their account is deleted."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import F

from armies.models import Match, Seat
from config.accounts.models import FORMER_PLAYER, User


def leave_matches(user: User, *, logged: Collection[UUID]) -> None:
    """Take someone out of their matches. The ``logged`` ones are battles, and stay as they are."""
    played = Match.objects.filter(pk__in=user.seats.values("match")).exclude(pk__in=logged)
    list(played.select_for_update().order_by("pk").values_list("pk"))
    opponents = Seat.objects.filter(player__is_active=True).exclude(player=user)
    played.exclude(pk__in=opponents.values("match")).delete()
    # The opponent would wait for ever for the next move.
    unfinished = played.exclude(stage__in=[Match.Stage.SET, Match.Stage.WITHDRAWN])
    user.seats.filter(match__in=unfinished).update(withdrew=True)
    unfinished.update(stage=Match.Stage.WITHDRAWN, revision=F("revision") + 1)
    user.seats.update(name=FORMER_PLAYER)
