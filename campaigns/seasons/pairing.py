"""Who plays whom in a round. No database: forces are their ids."""

import math
import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias

from rules.engine import Exact

Pair: TypeAlias = frozenset[int]
Meetings: TypeAlias = Mapping[Pair, int]


@dataclass(frozen=True, slots=True)
class Contender:
    force: int
    points: Exact = 0
    byes: int = 0
    player: int | None = None


@dataclass(frozen=True, slots=True)
class Draw:
    tables: Sequence[tuple[int, int]] = ()
    """The best-placed force is first, at the first table."""
    bye: int | None = None


def swiss(contenders: Sequence[Contender], met: Meetings, lot: random.Random) -> Draw:
    """Pair ``contenders``, which are in the table's order. The lot decides among equal draws."""
    scale = math.lcm(*(each.points.denominator for each in contenders))

    def costs(one: Contender, other: Contender) -> tuple[int, ...]:
        meetings = met.get(frozenset((one.force, other.force)), 0)
        is_one_player = one.player is not None and one.player == other.player
        gap = int((one.points - other.points) * scale)
        return is_one_player, meetings > 0, gap**2, meetings

    return _draw(contenders, costs, lot)


def rematch_warning(players: int, rounds: int | None) -> str:
    """Say whether so many Swiss rounds must, or may, make two players meet again."""
    if not rounds or players < 2:
        return ""
    is_odd = players % 2
    most = players if is_odd else players - 1
    if rounds > most:
        return (
            f"{players} players can play at most {most} of the {rounds} rounds planned "
            "without a rematch."
        )
    # While everyone has half the field left to meet, some pairing avoids every rematch.
    safe = most if players <= 4 else players // 2 + (players % 4 == 0)
    if rounds > safe:
        return (
            f"With {players} players, Swiss is sure to avoid rematches for only {safe} of the "
            f"{rounds} rounds planned. Round robin avoids them for {most}."
        )
    return ""


def round_robin(contenders: Sequence[Contender], met: Meetings, lot: random.Random) -> Draw:
    """Pair by a schedule, since just any draw without a rematch might leave none for later.

    Once forces have come or gone, it leaves the schedule wherever that saves a rematch.
    """
    bye = _bye(contenders)
    schedule = _schedule(sorted(each.force for each in contenders))
    fitting = [pairs for pairs in schedule if not any(bye in pair for pair in pairs)]
    due = min(fitting, key=lambda pairs: sum(met.get(pair, 0) for pair in pairs))

    def costs(one: Contender, other: Contender) -> tuple[int, ...]:
        pair = frozenset((one.force, other.force))
        return met.get(pair, 0), pair not in due

    return _draw(contenders, costs, lot)


def _schedule(forces: Sequence[int]) -> list[set[Pair]]:
    """Schedule by the circle method. An odd circle's spare force meets the one outside it."""
    size = len(forces) if len(forces) % 2 else len(forces) - 1
    circle = forces[:size]
    outside = forces[size:]
    rounds = []
    for start in range(size):
        steps = range(1, size // 2 + 1)
        pairs = [(circle[(start + step) % size], circle[start - step]) for step in steps]
        pairs += [(circle[start], force) for force in outside]
        rounds.append(set(map(frozenset, pairs)))
    return rounds


def _bye(contenders: Sequence[Contender]) -> int | None:
    if len(contenders) % 2 == 0:
        return None
    return min(reversed(contenders), key=lambda each: each.byes).force


def _draw(
    contenders: Sequence[Contender],
    costs: Callable[[Contender, Contender], tuple[int, ...]],
    lot: random.Random,
) -> Draw:
    """Find the pairs with the least sum of the first cost, then of the second, and so on."""
    import networkx  # takes a quarter of a second, which no other page should pay

    bye = _bye(contenders)
    playing = [each for each in contenders if each.force != bye]
    lot.shuffle(playing)
    edges = {(a.force, b.force): costs(a, b) for a, b in combinations(playing, 2)}
    weights: Counter[tuple[int, int]] = Counter()
    for column in zip(*edges.values(), strict=True):
        above_any_sum = max(column) * len(playing) // 2 + 1
        for edge, cost in zip(edges, column, strict=True):
            weights[edge] = weights[edge] * above_any_sum + cost
    graph = networkx.Graph()
    graph.add_weighted_edges_from((*edge, weight) for edge, weight in weights.items())

    place = {each.force: number for number, each in enumerate(contenders)}
    pairs = networkx.min_weight_matching(graph)
    tables = [(a, b) if place[a] < place[b] else (b, a) for a, b in pairs]
    return Draw(sorted(tables, key=lambda table: place[table[0]]), bye)
