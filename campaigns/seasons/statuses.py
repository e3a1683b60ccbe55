"""A round's pairings with how far each has got, as one person may see them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, Q
from django.urls import reverse

from armies.models import Match
from campaigns.models import Event, Force, Pairing, Round
from campaigns.models.rounds import PairingQuerySet
from config.accounts.models import User
from rules.engine import show


class GameSide(NamedTuple):
    force: Force
    score: Decimal | None = None
    outcome: str = ""


@dataclass(frozen=True, slots=True)
class PairingStatus:
    pairing: Pairing
    own: Sequence[Force]
    """Those of its forces that this person runs. Others do not see its report or its match."""
    is_to_be_played: bool

    def _battle(self, status: Event.Status) -> Event | None:
        return next((each for each in self.pairing.battles.all() if each.status == status), None)

    @property
    def result(self) -> Event | None:
        return self._battle(Event.Status.LOGGED)

    @property
    def report(self) -> Event | None:
        return self._battle(Event.Status.REPORTED) if self.own and not self.result else None

    @property
    def reported_scores(self) -> list[str]:
        if self.report is None:
            return []
        told = {side.force_id: side.exact_score for side in self.report.sides.all()}
        scores = (told.get(force.pk) for force in self.pairing.forces)
        return [show(score) for score in scores if score is not None]

    @property
    def sides(self) -> list[GameSide]:
        fought = {side.force_id: side for side in self.result.sides.all()} if self.result else {}
        if not fought:
            return [GameSide(force) for force in self.pairing.forces]
        return [
            GameSide(force, fought[force.pk].score, fought[force.pk].outcome)
            for force in self.pairing.forces
        ]

    @property
    def dropped_out(self) -> Force | None:
        gone = (force for force in self.pairing.forces if force.left_at)
        return None if self.is_to_be_played else next(gone, None)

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
        """List the users who can open its match."""
        return [seat.player_id for seat in self.match.seats.all()] if self.match else []

    @property
    def players(self) -> list[int]:
        """List the users whose forces it pairs."""
        return [force.player_id for force in self.pairing.forces if force.player_id]

    @property
    def opponent(self) -> Force | None:
        return next((force for force in self.pairing.forces if force != self.own[0]), None)

    @property
    def report_url(self) -> str:
        """Link to the battle form, filled in from the pairing and its match."""
        forces = [force.pk for force in self.pairing.forces]
        query = {"forces": forces, "pairing": self.pairing.pk}
        return reverse("battle-new", args=[self.pairing.round.campaign_id], query=query)


def _games(pairings: PairingQuerySet, runs: Callable[[Force], bool]) -> list[PairingStatus]:
    battles = Prefetch("battles", Event.objects.prefetch_related("sides"))
    found = pairings.select_related("round__campaign", "first__player", "second__player", "match")
    published = pairings.exclude(round__published_at=None)
    due = set(published.to_be_played().values_list("pk", flat=True))
    return [
        PairingStatus(pairing, list(filter(runs, pairing.forces)), pairing.pk in due)
        for pairing in found.prefetch_related(battles, "match__seats")
    ]


def games_in(round: Round | None, runs: Callable[[Force], bool]) -> list[PairingStatus]:
    return _games(Pairing.objects.filter(round=round), runs) if round else []


def games_by_round(
    rounds: Sequence[Round], runs: Callable[[Force], bool]
) -> dict[Round, list[PairingStatus]]:
    found: dict[Round, list[PairingStatus]] = {round: [] for round in rounds}
    for game in _games(Pairing.objects.filter(round__in=rounds), runs):
        found[game.pairing.round].append(game)
    return found


def sitting_out(games: Sequence[PairingStatus], forces: Sequence[Force]) -> list[Force]:
    paired = {force for game in games for force in game.pairing.forces}
    return [force for force in forces if force not in paired and not force.left_at]


def next_games(user: User) -> list[PairingStatus]:
    """List someone's games and byes in the latest rounds, until they have a result."""
    later = Round.objects.filter(
        campaign=OuterRef("round__campaign"), number__gt=OuterRef("round__number")
    ).exclude(published_at=None)
    own = Force.objects.serving().filter(player=user)
    pairings = Pairing.objects.filter(Q(first__in=own) | Q(second__in=own), ~Exists(later))
    pairings = pairings.exclude(round__published_at=None).order_by("round__date", "id")
    games = _games(pairings, lambda force: force.player_id == user.pk)
    return [game for game in games if not game.result]
