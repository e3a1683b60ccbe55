"""A round's pairings with how far each has got, as one person may see them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from armies.models import Match
from campaigns.models import Event, Force, Pairing, Round, Side
from config.accounts.models import User


class GameSide(NamedTuple):
    force: Force
    score: Decimal | None = None
    outcome: str = ""


@dataclass(frozen=True, slots=True)
class Game:
    pairing: Pairing
    own: Sequence[Force]
    """Those of its forces that this person runs. Others do not see its report or its match."""

    def _battle(self, status: Event.Status) -> Event | None:
        return next((each for each in self.pairing.battles.all() if each.status == status), None)

    @property
    def result(self) -> Event | None:
        return self._battle(Event.Status.LOGGED)

    @property
    def report(self) -> Event | None:
        return self._battle(Event.Status.REPORTED) if self.own and not self.result else None

    @property
    def sides(self) -> list[GameSide]:
        fought = {side.force_id: side for side in self.result.sides.all()} if self.result else {}
        return [
            GameSide(force, fought[force.pk].score, fought[force.pk].outcome)
            if fought
            else GameSide(force)
            for force in self.pairing.forces
        ]

    @property
    def is_drawn(self) -> bool:
        return self.sides[0].outcome == Side.Outcome.DREW

    @property
    def dropped_out(self) -> Force | None:
        return next((force for force in self.pairing.forces if force.left_at), None)

    @property
    def is_to_be_played(self) -> bool:
        is_a_game = self.pairing.round.published_at and self.pairing.second
        return bool(is_a_game) and not (self.result or self.dropped_out)

    @property
    def match(self) -> Match | None:
        match = self.pairing.match
        return match if self.own and match and match.stage != Match.Stage.WITHDRAWN else None

    @property
    def unsealed(self) -> list[str]:
        seats = self.match.seats.all() if self.match else ()
        return [seat.name for seat in seats if not seat.sealed]

    @property
    def seated(self) -> list[int]:
        """The users who can open its match."""
        return [seat.player_id for seat in self.match.seats.all()] if self.match else []

    @property
    def opponent(self) -> Force | None:
        return next((force for force in self.pairing.forces if force != self.own[0]), None)

    @property
    def report_url(self) -> str:
        """The battle form, filled in from the pairing and its match."""
        query = {"date": timezone.localdate(), "forces": [f.pk for f in self.pairing.forces]}
        if self.match and self.match.revealed:
            query["match"] = self.match.pk
        return reverse("battle-new", args=[self.pairing.round.campaign_id], query=query)


def _games(pairings: QuerySet[Pairing], runs: Callable[[Force], bool]) -> list[Game]:
    battles = Prefetch("battles", Event.objects.prefetch_related("sides"))
    found = pairings.select_related("round__campaign", "first__player", "second__player", "match")
    return [
        Game(pairing, [force for force in pairing.forces if runs(force)])
        for pairing in found.prefetch_related(battles, "match__seats")
    ]


def games_in(round: Round | None, runs: Callable[[Force], bool]) -> list[Game]:
    return _games(round.pairings.all(), runs) if round else []


def sitting_out(games: Sequence[Game], forces: Sequence[Force]) -> list[Force]:
    paired = {force for game in games for force in game.pairing.forces}
    return [force for force in forces if force not in paired and not force.left_at]


def next_games(user: User) -> list[Game]:
    """Someone's games and byes in their campaigns' latest rounds, until they have a result."""
    later = Round.objects.filter(
        campaign=OuterRef("round__campaign"), number__gt=OuterRef("round__number")
    ).exclude(published_at=None)
    own = Force.objects.serving().filter(player=user)
    pairings = Pairing.objects.filter(Q(first__in=own) | Q(second__in=own), ~Exists(later))
    pairings = pairings.exclude(round__published_at=None).order_by("round__date", "id")
    games = _games(pairings, lambda force: force.player_id == user.pk)
    return [game for game in games if not game.result]
