"""A battle as someone tells it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from campaigns.models import Event, Side
from rules.engine import Exact

BOTH_WON = "Of two sides, only one can win. If neither did, it was a draw."


@dataclass(frozen=True, slots=True)
class FormationResult:
    formation_id: int
    awards: Collection[str] = ()
    wiped_out: bool = False
    roll: int | None = None


@dataclass(frozen=True, slots=True)
class BattleReport:
    """None leaves a detail as it is, or at its default."""

    results: Sequence[FormationResult]
    outcomes: Mapping[int, str] | None = None
    """Each side's outcome, by force. A formation's force is a side in any case."""
    played_at: datetime | None = None
    scenario: str | None = None
    notes: str | None = None
    before_id: int | None = None
    match_id: UUID | None = None
    scores: Mapping[int, Exact | None] | None = None
    """Each force's score. If nobody is said to have won, the scores decide."""
    pairing_id: int | None = None
    """The pairing that it settles, or 0 for none."""
    opened_at: datetime | None = None
    """When its form was drawn."""
    stake: str | None = None
    parts: Mapping[int, Mapping[str, Exact]] | None = None
    """Each force's score, by the names of its parts. Their sum stands for a score left out."""

    def totals(self) -> dict[int, Exact | None]:
        sums = {force: sum(parts.values()) for force, parts in (self.parts or {}).items() if parts}
        scores = dict(self.scores or {})
        return scores | {force: total for force, total in sums.items() if scores.get(force) is None}

    def known_totals(self) -> dict[int, Exact]:
        return {force: score for force, score in self.totals().items() if score is not None}

    def settled_outcomes(self) -> dict[int, str]:
        told = dict(self.outcomes or {})
        scores = self.known_totals()
        if len(scores) < 2 or told.keys() - scores.keys():
            return told
        if any(told.values()):
            others = Side.Outcome.LOST if Side.Outcome.WON in told.values() else ""
            return {force: outcome or others for force, outcome in told.items()}
        return outcomes_by(scores)


def results_as_told(battle: Event, *, leaving_out: Collection[int] = ()) -> list[FormationResult]:
    return [
        FormationResult(result.formation_id, result.awards, result.wiped_out)
        for result in battle.results.exclude(formation__in=leaving_out)
    ]


def outcomes_by(scores: Mapping[int, Exact]) -> dict[int, str]:
    best = max(scores.values())
    if best == min(scores.values()):
        return dict.fromkeys(scores, Side.Outcome.DREW)
    return {
        force: Side.Outcome.WON if score == best else Side.Outcome.LOST
        for force, score in scores.items()
    }
