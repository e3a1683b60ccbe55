"""The table: each force's results, in the order of the campaign's scoring."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import Any

from campaigns.models import Campaign, Event, Force, Pairing, Round, Side
from campaigns.models.campaigns import Scoring, Tiebreak
from campaigns.models.rounds import PairingQuerySet
from rules.engine import Exact, parse_number


@dataclass(slots=True)
class Results:
    """All of one force's."""

    outcomes: Counter[str] = field(default_factory=Counter)
    byes: int = 0
    score_for: Exact = 0
    score_against: Exact = 0
    opponents: Counter[int] = field(default_factory=Counter)
    games: Counter[tuple[frozenset[int], str]] = field(default_factory=Counter)
    """How often it had each outcome against the same opponents."""
    last_battle_id: int = 0

    @property
    def won(self) -> int:
        return self.outcomes["won"] + self.byes

    def points(self, scoring: Scoring) -> Exact:
        drew = self.outcomes["drew"]
        lost = self.outcomes["lost"]
        return self.won * scoring.win + drew * scoring.draw + lost * scoring.loss

    def points_among(self, forces: Set[int], scoring: Scoring) -> Exact:
        among = Results()
        for (opponents, outcome), count in self.games.items():
            if opponents and opponents <= forces:
                among.outcomes[outcome] += count
        return among.points(scoring)


def results_of(campaign: Campaign) -> dict[int, Results]:
    """Collect each force's results."""
    results: dict[int, Results] = defaultdict(Results)
    for sides in _battles(campaign):
        _count_battle(results, sides)
    for force_id in _byes(campaign).values_list("first", flat=True):
        _count_bye(results[force_id], campaign)
    return results


def results_by_round(campaign: Campaign, rounds: Sequence[Round]) -> Iterator[dict[int, Results]]:
    """Add up the results, and yield that one dictionary after each of the published rounds.

    A battle that settles no pairing belongs to the round in which it was fought.
    """
    starts = [round.published_at for round in rounds[1:] if round.published_at]
    battles = defaultdict(list)
    for sides in _battles(campaign, "battle__at", "battle__pairing__round"):
        at_the_time = rounds[bisect_right(starts, sides[0].battle__at)]
        battles[sides[0].battle__pairing__round or at_the_time.pk].append(sides)
    byes = defaultdict(list)
    for round_id, force_id in _byes(campaign).values_list("round", "first"):
        byes[round_id].append(force_id)
    results: dict[int, Results] = defaultdict(Results)
    for round in rounds:
        for sides in battles[round.pk]:
            _count_battle(results, sides)
        for force_id in byes[round.pk]:
            _count_bye(results[force_id], campaign)
        yield results


def _battles(campaign: Campaign, *more_columns: str) -> Iterator[list[Any]]:
    """List the sides of each logged battle, in the campaign's order."""
    sides = Side.objects.filter(battle__campaign=campaign, battle__status=Event.Status.LOGGED)
    columns = "battle_id", "force_id", "outcome", "score", *more_columns
    rows = sides.order_by("battle__position", "battle_id").values_list(*columns, named=True)
    return (list(group) for _, group in groupby(rows, key=lambda row: row.battle_id))


def _byes(campaign: Campaign) -> PairingQuerySet:
    return Pairing.objects.published(campaign).filter(second=None)


def _count_bye(own: Results, campaign: Campaign) -> None:
    own.byes += 1
    own.score_for += parse_number(campaign.bye_score)


def _count_battle(results: Mapping[int, Results], sides: Sequence[Any]) -> None:
    scores = {side.force_id: parse_number(side.score) if side.score else 0 for side in sides}
    for side in sides:
        own = results[side.force_id]
        # Those who win together are allies.
        opponents = [
            other.force_id
            for other in sides
            if other is not side and not other.outcome == side.outcome == Side.Outcome.WON
        ]
        own.last_battle_id = side.battle_id
        own.outcomes[side.outcome] += 1
        own.opponents.update(opponents)
        own.games[frozenset(opponents), side.outcome] += 1
        own.score_for += scores[side.force_id]
        own.score_against += max((scores[force] for force in opponents), default=0)


@dataclass(frozen=True, slots=True)
class LeagueRow:
    force: Force
    battles: int
    won: int
    """Its wins, byes included."""
    drew: int
    lost: int
    xp: int
    """The same for everyone: of the formations that have fought, as they last did."""
    xp_now: int | None = None
    """Its experience with what rivals cannot see yet. Only its own players get this."""
    counters: Mapping[str, Exact | None] = field(default_factory=dict)
    """Those that are in the standings. One that rivals may not see yet is None."""
    byes: int = 0
    score_for: Exact = 0
    score_against: Exact = 0
    league_points: Exact | None = None
    opponents_points: Exact = 0
    head_to_head: Exact = 0
    """Its league points from games with those that all earlier tiebreaks leave level with it."""
    place: int = 0
    """Forces that nothing parts share one."""
    ahead_on: str = ""
    """The tiebreak that puts it above the next force."""

    @property
    def score_difference(self) -> Exact:
        return self.score_for - self.score_against


def ranked(
    campaign: Campaign, forces: Sequence[Force], results: Mapping[int, Results], xp: Counter[int]
) -> list[LeagueRow]:
    scoring = campaign.scoring
    points = {pk: each.points(scoring) for pk, each in results.items()} if scoring else {}
    rows = []
    for force in forces:
        own = results.get(force.pk) or Results()
        rows.append(
            LeagueRow(
                force,
                own.outcomes.total(),
                own.won,
                own.outcomes["drew"],
                own.outcomes["lost"],
                xp[force.pk],
                byes=own.byes,
                score_for=own.score_for,
                score_against=own.score_against,
                league_points=points.get(force.pk, 0) if scoring else None,
                opponents_points=sum(points.get(pk, 0) * n for pk, n in own.opponents.items()),
            )
        )
    if scoring and Tiebreak.HEAD_TO_HEAD in campaign.tiebreaks:
        rows = list(_with_head_to_head(campaign, scoring, rows, results))
    rows.sort(key=lambda row: list(_merits(campaign, row).values()), reverse=True)
    return list(_explained(campaign, rows))


def _with_head_to_head(
    campaign: Campaign, scoring: Scoring, rows: Sequence[LeagueRow], results: Mapping[int, Results]
) -> Iterator[LeagueRow]:
    merits_before = 1 + campaign.tiebreaks.index(Tiebreak.HEAD_TO_HEAD)
    keys = [tuple(_merits(campaign, row).values())[:merits_before] for row in rows]
    level: dict[tuple[Exact, ...], set[int]] = defaultdict(set)
    for key, row in zip(keys, rows, strict=True):
        level[key].add(row.force.pk)
    for key, row in zip(keys, rows, strict=True):
        own = results.get(row.force.pk) or Results()
        yield replace(row, head_to_head=own.points_among(level[key], scoring))


def _merits(campaign: Campaign, row: LeagueRow) -> dict[str, Exact]:
    """Return what a force is ranked by, in order. Only a tiebreak has a name."""
    if row.league_points is None:
        return {"": row.won, "draws": row.drew, "experience": row.xp}
    values = {
        Tiebreak.SCORE_DIFFERENCE: row.score_difference,
        Tiebreak.SCORE_FOR: row.score_for,
        Tiebreak.OPPONENTS: row.opponents_points,
        Tiebreak.HEAD_TO_HEAD: row.head_to_head,
    }
    tiebreaks = map(Tiebreak, campaign.tiebreaks)
    return {"": row.league_points} | {each.label: values[each] for each in tiebreaks}


def _explained(campaign: Campaign, rows: Sequence[LeagueRow]) -> Iterator[LeagueRow]:
    merits = [_merits(campaign, row) for row in rows]
    place = 1
    for number, (own, below) in enumerate(pairwise([*merits, *merits[-1:]]), 1):
        parted_by = [name for name in own if own[name] != below[name]]
        yield replace(rows[number - 1], place=place, ahead_on=next(iter(parted_by), ""))
        if parted_by:
            place = number + 1
