"""The time of a battle for which nobody typed one, and its place among the campaign's events."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from django.db.models import Min

from armies.models import Match
from campaigns.models import Event, Force, Pairing

INSTANT = timedelta(microseconds=1)


def usual_time(pairing: Pairing | None, match: Match | None, now: datetime) -> datetime:
    """Return its match's reveal, or else the last moment at which it can have been played."""
    if match:
        return match.played_at()
    if pairing is None:
        return now
    limits = [now, pairing.round.end_of_day, _next_game_that_day(pairing)]
    return before_any_left(min(filter(None, limits)), pairing.forces)


def before_any_left(latest: datetime, forces: Iterable[Force]) -> datetime:
    departures = [force.left_at - INSTANT for force in forces if force.left_at]
    return min([latest, *departures])


def _next_game_that_day(pairing: Pairing) -> datetime | None:
    """Find when one of its forces played a later round that has the same date."""
    if pairing.round.date is None:
        return None
    later = Event.objects.filter(
        status__in=Event.COUNTING,
        pairing__round__date=pairing.round.date,
        pairing__round__number__gt=pairing.round.number,
        sides__force__in=pairing.forces,
    )
    first: datetime | None = later.aggregate(first=Min("at"))["first"]
    return first


def next_battle(battles: Sequence[Event], at: datetime, pairing: Pairing | None) -> Event | None:
    """Find the first that was played later. Those of one moment go by round, and then by table."""
    order = _order(at, pairing)
    return next((each for each in battles if _order(each.at, each.pairing) > order), None)


def _order(at: datetime, pairing: Pairing | None) -> tuple[datetime, int, int]:
    if pairing is None:
        return at, 0, 0
    return at, pairing.round.number, pairing.table or 0
