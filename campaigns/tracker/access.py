"""Who may use a tracker: whoever has a seat at it. A table's slip gives one to anyone."""

from datetime import timedelta
from uuid import UUID

from django.db.models import Prefetch, Q
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from armies.models import Army
from campaigns.models import Pairing, Tracker, TrackerSide
from config.accounts.models import User

LATEST = 3


def load_tracker(user: User, tracker_id: UUID, *, lock: bool = False) -> Tracker:
    trackers = Tracker.objects.filter(pk=tracker_id, seats__user=user)
    if lock:
        trackers = trackers.select_for_update(of=["self"])
    tracker = get_object_or_404(trackers)
    if tracker.army_id:
        get_object_or_404(Army.objects.kept().open_to(user), pk=tracker.army_id)
    return tracker


def latest_trackers(user: User, within: timedelta) -> list[Tracker]:
    of_own_armies = Q(tracker__army__in=Army.objects.kept().open_to(user))
    seats = user.tracker_seats.filter(Q(tracker__army=None) | of_own_armies)
    seats = seats.filter(taken_at__gt=timezone.now() - within).order_by("-taken_at")
    sides = Prefetch("tracker__sides", TrackerSide.objects.defer("sheet", "design"))
    seats = seats.select_related("tracker").prefetch_related(sides)
    return [seat.tracker for seat in seats[:LATEST]]


def _secret_of(pairing: Pairing) -> str:
    """Sign a table with its forces, so that its slip ends when either is swapped."""
    table = f"{pairing.round.campaign_id}:{pairing.pk}:{pairing.first_id}:{pairing.second_id}"
    return salted_hmac("slip", table, algorithm="sha256").hexdigest()[:24]


def slip_url(pairing: Pairing) -> str:
    return reverse("slip", args=[pairing.pk, _secret_of(pairing)])


def pairing_of_slip(pairing_id: int, secret: str) -> Pairing:
    games = Pairing.objects.exclude(second=None).exclude(round__published_at=None)
    games = games.filter(round__campaign__closed_at=None)
    pairing = get_object_or_404(
        games.select_related("round__campaign", "first", "second"), pk=pairing_id
    )
    if not constant_time_compare(secret, _secret_of(pairing)):
        raise Http404
    return pairing
