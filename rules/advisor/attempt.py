"""One greedy attempt at a goal: the moves that it has made, and what sets it apart from others."""

import math
import random
from collections import Counter
from dataclasses import dataclass, field

from rules.advisor.measuring import State
from rules.advisor.moves import Move, Moves
from rules.advisor.wishes import Goal
from rules.advisor.work import work_of_preferring


@dataclass
class Attempt:
    moves: Moves
    number: int = 0
    used: Counter[str] = field(default_factory=Counter)
    """The units and fields of earlier attempts' largest moves, which this one avoids."""
    keeps_units: bool = False
    is_choosy: bool = False
    """It takes only moves to an army that the player prefers."""
    made: list[tuple[Move, float]] = field(default_factory=list)
    """Each with the points that it moved."""
    changed: set[tuple[str, str]] = field(default_factory=set)
    """The unit and field of each."""
    closest: State | None = None
    met_a_pin: bool = False
    """It passed over a move that would have repriced a pinned unit."""

    def __post_init__(self) -> None:
        self.scales = self.moves.scales
        self.wishes = self.moves.wishes
        self._random = random.Random(self.number)  # noqa: S311
        self._too_much: dict[str, float] = {}
        self._tastes: dict[str, float] = {}

    def taste(self, move: Move) -> float:
        """Weigh a move by this attempt's own liking for units, so that built lists differ."""
        if move.field not in self._tastes:
            spread = min(self.number + 1, 4)
            self._tastes[move.field] = 2 ** -self._random.uniform(0, spread)
        return self._tastes[move.field]

    def is_too_much(self, move: Move) -> bool:
        """Tell whether the player would not have had a smaller change to the same unit."""
        least = self._too_much.get(move.unit, math.inf)
        return bool(move.shift and abs(float(move.shift.points)) >= least)

    def after(self, state: State, move: Move) -> State | None:
        army = move.apply(state.army)
        if self.is_choosy and self.wishes.prefers:
            self.scales.work.spend(work_of_preferring(army))
            if not self.wishes.prefers(army):
                if move.unit and move.shift and not self.is_too_much(move):
                    self._too_much[move.unit] = abs(float(move.shift.points))
                return None
        after = self.scales.state(army)
        if self.scales.reprices_a_pin(after):
            self.met_a_pin = True
            return None
        is_cheaper = after.report.total < state.report.total
        return None if self.wishes.goal is Goal.SPEND and not move.unit and is_cheaper else after

    def take(self, move: Move, before: State, after: State) -> State:
        self.made.append((move, abs(float(after.report.total - before.report.total))))
        self.changed.add((move.unit, move.field))
        return after

    def repeats(self, move: Move) -> float:
        same = self.used[f"{move.unit} {move.field}"]
        return 2 * same + self.used[move.field] / 2 + self.used[move.unit] / 2

    def remember(self) -> None:
        by_size = [move for move, _ in sorted(self.made, key=lambda each: -each[1])]
        # The largest of all may be one that the rules force, such as dropping a card.
        largest = [*by_size[:1], *[move for move in by_size[1:] if move.unit][:1]]
        for move in largest if self.wishes.goal is Goal.LEGAL else by_size[:3]:
            self.used.update(filter(None, [move.field, move.unit, f"{move.unit} {move.field}"]))

    def distaste(self, move: Move, points: float) -> float:
        """Return the points that a player would pay to have a more natural move instead."""
        return (self.scales.step + points / 8) * (1 / move.preference - 1) / 2

    @property
    def total_distaste(self) -> float:
        return sum(self.distaste(*each) for each in self.made)
