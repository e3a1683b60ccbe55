"""What a tracker's taps come to: a battle's report, and the scores of a round so far."""

from uuid import UUID

from django.db.models import Q

from armies.models import Match
from campaigns.battles.report import BattleReport, FormationResult
from campaigns.models import Event, Pairing, Round, Side, Tracker
from campaigns.tracker.board import (
    BY_THE_SCORE,
    DRAW,
    Board,
    GroupFields,
    scores_by_part,
    total_scores,
)

ONLY_PART = "Points"
"""What a score is called that has no parts."""


def winner_of(board: Board) -> int:
    """Return the number of the side that has won, or ``DRAW``."""
    chosen = board.value(board.common["winner"])
    if chosen != BY_THE_SCORE:
        return chosen
    first, second = total_scores(board.tracker.values)
    if first == second:
        return DRAW
    return 1 if first > second else 2


def report_of(board: Board) -> BattleReport:
    """Report the battle of two forces. Of one whose list is not on the table, it has no results."""
    tracker = board.tracker
    scored = scores_by_part(tracker.values)
    winner = winner_of(board)
    has_parts = tracker.parts != [ONLY_PART]
    results = []
    outcomes = {}
    scores = {}
    parts = {}
    for side in board.sides:
        force = side.force_id or 0
        own = {part: scored[side.number].get(part, 0) for part in tracker.parts}
        scores[force] = sum(own.values())
        parts[force] = own if has_parts else {}
        outcomes[force] = _outcome(side.number, winner)
        for fields in board.groups[side.number]:
            formation_id = fields.group["formation"]
            if formation_id:
                results.append(_result(board, formation_id, fields))
    return BattleReport(results, outcomes, scores=scores, parts=parts)


def _outcome(number: int, winner: int) -> str:
    if winner == DRAW:
        return Side.Outcome.DREW.value
    return Side.Outcome.WON.value if winner == number else Side.Outcome.LOST.value


def _result(board: Board, formation_id: int, fields: GroupFields) -> FormationResult:
    awards = [key for key, field in fields.awards.items() for _ in range(board.value(field))]
    is_wiped_out = bool(fields.wiped_out and board.value(fields.wiped_out))
    return FormationResult(formation_id, awards, is_wiped_out)


def tracked_report(pairing: Pairing | None, match: Match | None) -> BattleReport | None:
    """Report a game from its tracker, if anyone has used that."""
    if not (pairing or match):
        return None
    of_game = Q(pairing=pairing) if pairing else Q(match=match)
    tracker = Tracker.objects.filter(of_game).exclude(values={}).first()
    return report_of(Board.of(tracker)) if tracker else None


def live_scores(campaign_id: UUID) -> dict[int, list[int]]:
    """Return the turn and both scores of each game that is being tracked, by its pairing."""
    rounds = Round.objects.filter(campaign=campaign_id).exclude(published_at=None)
    latest = rounds.order_by("-number")[:1]
    trackers = Tracker.objects.filter(pairing__round=latest, revision__gt=0)
    trackers = trackers.exclude(pairing__battles__status=Event.Status.LOGGED)
    scores = {}
    for pairing_id, values in trackers.values_list("pairing", "values"):
        if values:
            scores[pairing_id] = [values.get("turn", 1), *total_scores(values)]
    return scores
