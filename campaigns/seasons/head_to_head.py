"""Who has beaten whom."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from campaigns.models import Force, Side
from campaigns.seasons.league import LeagueRow, Results


class WinsAndLosses(NamedTuple):
    """One force's record against another."""

    won: int
    drew: int
    lost: int

    @property
    def verdict(self) -> str:
        if self.won == self.lost:
            return "level"
        return "ahead" if self.won > self.lost else "behind"


class HeadToHead:
    """Counts a battle of several sides as a win over each that its winners fought."""

    def __init__(self, results: Mapping[int, Results]) -> None:
        self._wins: dict[int, Counter[int]] = defaultdict(Counter)
        self._draws: Counter[tuple[int, int]] = Counter()
        for pk, own in results.items():
            for (opponents, outcome), count in own.games.items():
                for opponent in opponents:
                    if outcome == Side.Outcome.WON:
                        self._wins[pk][opponent] += count
                    elif outcome == Side.Outcome.DREW:
                        self._draws[pk, opponent] += count

    def between(self, force: Force, other: Force) -> WinsAndLosses | None:
        won = self._wins[force.pk][other.pk]
        drew = min(self._draws[force.pk, other.pk], self._draws[other.pk, force.pk])
        lost = self._wins[other.pk][force.pk]
        return WinsAndLosses(won, drew, lost) if won or drew or lost else None

    def grid(self, rows: Sequence[LeagueRow]) -> list[tuple[Force, list[WinsAndLosses | None]]]:
        """Cross a few forces with each other. That of all would grow as their square."""
        forces = [row.force for row in rows]
        return [(force, [self.between(force, other) for other in forces]) for force in forces]

    def beaten(self, rows: Sequence[LeagueRow]) -> list[tuple[Force, list[tuple[Force, int]]]]:
        """List whom each force has beaten, and how often."""
        forces = {row.force.pk: row.force for row in rows}
        return [
            (force, [(forces[pk], count) for pk, count in self._wins[force.pk].most_common()])
            for force in forces.values()
        ]
