"""Make an army legal, a move at a time, with ``check`` behind every move that is taken."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.advisor.attempt import Attempt
from rules.advisor.measuring import State
from rules.advisor.moves import CARD, RECRUIT, Move, Moves
from rules.advisor.wishes import Goal
from rules.engine import Army, BuiltIn, Usage

MOVES_CHECKED = 30
"""How many of the moves that the guess likes best are checked for one step."""
MOST_STEPS_BACK = 4


class Hope(NamedTuple):
    """A move, with the least cost and distance that it can turn out to have."""

    cost: float
    distance: float
    move: Move


def repaired(attempt: Attempt, start: State) -> State | None:
    state = attempt.closest = start
    seen = {start.army}
    steps_back = 0
    while not state.is_legal:
        best = _best_move(attempt, state, seen)
        if best is None or steps_back > MOST_STEPS_BACK:
            return None
        state = attempt.take(best[0], state, best[1])
        seen.add(state.army)
        if state.distance < attempt.closest.distance:
            attempt.closest = state
        else:
            steps_back += 1
    return _without_needless_changes(attempt, start, state)


def single_steps(moves: Moves, state: State, wanted: int) -> Iterator[tuple[Attempt, State]]:
    """Yield the best armies that one move makes legal, each by another unit and field."""
    fields: set[str] = set()
    units: set[str] = set()
    for hope in _hopes(Attempt(moves), state):
        move = hope.move
        attempt = Attempt(moves)
        is_like = move.field in fields or move.unit in units
        if hope.distance or is_like or len(fields) >= wanted:
            continue
        after = attempt.after(state, move)
        if after and after.is_legal:
            if move.shift:  # the few others come first, whatever they cost
                fields.add(move.field)
                units |= {move.unit} - {""}
            yield attempt, attempt.take(move, state, after)


def _hopes(attempt: Attempt, state: State) -> list[Hope]:
    """List the moves that may help, the most promising first."""
    moves = attempt.moves
    wants_more = _wants_more(state)
    groups = [
        moves.of_units(state, with_additions=wants_more),
        moves.card_drops(state),
        moves.of_settings(state),
    ]
    if not attempt.keeps_units:
        groups.append(moves.removals(state))
    if wants_more:
        groups.append(moves.recruits(state, attempt.number, blank=True))
        groups += [moves.attachments(state), moves.of_many_units(state)]
    hopes = []
    for move in itertools.chain(*groups):
        distance, helps = attempt.scales.guess(state, move.shift) if move.shift else (0, True)
        if helps:
            points = move.shift.rough_points if move.shift else 0
            hopes.append(Hope(_cost(attempt, move, distance, points), distance, move))
    return sorted(hopes, key=lambda hope: hope.cost)


def _cost(attempt: Attempt, move: Move, distance: float, points: float) -> float:
    size = abs(points)
    step = attempt.scales.step
    goal = attempt.wishes.goal
    cost = distance + (step if distance else 0) + attempt.distaste(move, size)
    if goal is Goal.LEGAL:
        cost += size + attempt.repeats(move) * (size / 2 + step)
    elif not move.field.startswith(RECRUIT):
        cost += 4 * size  # the points are to be spent anyway, and whole units make a better start
    if move.unit and (move.unit, move.field) in attempt.changed:
        cost += 2 * (size + step)
    return cost


def _best_move(attempt: Attempt, state: State, seen: set[Army]) -> tuple[Move, State] | None:
    best = None
    least = math.inf
    checked = 0
    for hope, _, move in _hopes(attempt, state):
        if hope >= least or checked > MOVES_CHECKED * (1 if best else 4):
            break
        if attempt.is_too_much(move):
            continue
        if move.shift:
            checked += 1
        after = attempt.after(state, move)
        if after and after.army not in seen and _lessens_a_fault(state, after):
            points = float(after.report.total - state.report.total)
            cost = _cost(attempt, move, after.distance, points)
            if cost < least:
                best = (move, after)
                least = cost
    return best


def _without_needless_changes(attempt: Attempt, start: State, state: State) -> State:
    """Take back the moves whose work a later one has done too."""
    old = start.army
    for move, _ in attempt.made[:-1]:
        army = state.army
        unit = old.unit(move.unit)
        if unit and army.unit(unit.id):
            army = army.with_unit(unit)
        elif move.field.startswith(CARD):
            army = replace(army, support=old.support)
        elif not move.unit and not move.adds:
            army = replace(army, settings=old.settings)
        if army != state.army:
            undone = attempt.scales.state(army)
            if undone.is_legal:
                state = undone
    return state


def _wants_more(state: State) -> bool:
    """Tell whether anything is wrong that buying something could mend."""
    broken = (use for use in state.usage.values() if not use.met)
    return bool(state.of_the_rest) or any(map(_could_be_met_by_more, broken))


def _could_be_met_by_more(use: Usage) -> bool:
    per = use.constraint.maximum and use.constraint.maximum.per
    return use.used < (use.minimum or 0) or bool(per and per.what is not BuiltIn.CAP)


def _lessens_a_fault(before: State, after: State) -> bool:
    if after.over < before.over or after.of_units < before.of_units:
        return True
    if after.of_the_rest < before.of_the_rest or after.of_rules < before.of_rules:
        return True
    broken = (place for place, use in before.usage.items() if not use.met)
    return any(after.usage[place].met for place in broken)
