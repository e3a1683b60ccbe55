"""What becomes of someone's trackers when their account is deleted."""

from django.db.models import F

from campaigns.models import Tracker, TrackerSide
from config.accounts.models import FORMER_PLAYER, User


def leave_trackers(user: User) -> None:
    Tracker.objects.filter(seats__user=user).exclude(army=None).delete()
    user.tracker_seats.all().delete()
    own = TrackerSide.objects.filter(
        tracker__match__seats__player=user, tracker__match__seats__number=F("number")
    )
    own.update(name=FORMER_PLAYER)
