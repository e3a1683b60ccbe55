"""Someone's matches, as the home page and their full list show them."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import Q, QuerySet

from armies.access.army_view import ArmyView
from armies.matches.match_view import MatchView
from armies.models import Match, Seat
from config.accounts.models import User


def played_by(user: User, words: Iterable[str] = ()) -> QuerySet[Match]:
    matches = Match.objects.filter(pk__in=user.seats.values("match"))
    for word in words:
        named = Seat.objects.filter(name__icontains=word).values("match")
        matches = matches.filter(Q(pk__in=named) | Q(edition__ruleset__name__icontains=word))
    return matches.select_related("edition").prefetch_related("seats")


def latest_matches(user: User, at_most: int) -> list[MatchView]:
    """List the latest matches, with those in which it is this person's move first."""
    matches = played_by(user).exclude(stage=Match.Stage.WITHDRAWN)
    views = [MatchView(match, user) for match in matches[:at_most]]
    return sorted(views, key=lambda view: not view.is_my_turn)


def waiting_for(user: User, at_most: int) -> list[MatchView]:
    """List the matches in which it is this person's move, however old."""
    due = user.seats.filter(
        Q(match__stage=Match.Stage.SEALING, army_revision=None)
        | Q(match__stage=Match.Stage.COLOR, won_bid=True)
        | Q(match__stage=Match.Stage.OBJECTIVE, color=Seat.Color.RED)
    )
    matches = played_by(user).filter(pk__in=due.values("match"))
    return [MatchView(match, user) for match in matches[:at_most]]


def sealed_on_this_device(user: User, views: Iterable[ArmyView]) -> set[UUID]:
    """Find the armies whose totals a list must hide, because it is in the opponent's hands too."""
    seats = user.seats.filter(match__one_device=True, match__stage=Match.Stage.SEALING)
    sealed = list(seats.exclude(army=None))
    # A copy keeps its units' ids, so these also find the army that a sealed one was copied from.
    unit_ids = {unit.id for seat in sealed for unit in seat.design().units}
    related = {view.army.pk for view in views if not unit_ids.isdisjoint(view.rows)}
    return related | {seat.army_id for seat in sealed if seat.army_id}
