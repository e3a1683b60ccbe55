"""Spend a legal army's spare points, a purchase at a time."""

import bisect
import itertools
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from rules.advisor.attempt import Attempt
from rules.advisor.measuring import State
from rules.advisor.moves import Move
from rules.advisor.wishes import Goal
from rules.advisor.work import OutOfWork

CLOSE_ENOUGH = 0.01
"""The share of the cap that may stay unspent."""
PURCHASES_CHECKED = 120
SMALL_ARMY = 4
FEW_KINDS = 8

PricedMove = tuple[Move, float]


def spent(attempt: Attempt, start: State) -> State:
    """Spend the spare points. Each army on the way is legal, so it can stop at any time."""
    state = start
    with suppress(OutOfWork):
        while state is start or state.spare > _slack(attempt):
            best = _best_purchase(attempt, state)
            if best is None:
                break
            state = attempt.take(best[0], state, best[1])
        if state.spare > 2 * _slack(attempt):
            state = _with_other_recruits(attempt, state)
    return state


def _with_other_recruits(attempt: Attempt, state: State) -> State:
    """Exchange new units for others. With coarse prices only that reaches the last points."""
    moves = attempt.moves
    returns = [move for move in moves.removals(state) if not moves.army.unit(move.unit)]
    recruits = {move.field: move for move in moves.recruits(state, attempt.number)}
    exchanges: list[tuple[float, int, tuple[Move, ...]]] = []
    for gone, new in itertools.product(
        _few(returns[-FEW_KINDS:], 2), _few([*recruits.values()][:FEW_KINDS], 3)
    ):
        attempt.scales.work.spend(1)
        gain = _price(gone) + _price(new)
        if len(set(gone)) == len(gone) and 0 < gain <= state.spare:
            exchanges.append((-gain, len(exchanges), (*gone, *new)))
    for _, _, exchange in sorted(exchanges)[:PURCHASES_CHECKED]:
        army = state.army
        for move in exchange:
            army = move.apply(army)
        after = attempt.scales.state(army)
        if after.is_legal:
            return after
    return state


def _few(moves: list[Move], most: int) -> list[tuple[Move, ...]]:
    sizes = range(1, most + 1)
    return [each for n in sizes for each in itertools.combinations_with_replacement(moves, n)]


def _price(moves: Iterable[Move]) -> float:
    return float(sum(move.shift.points for move in moves if move.shift))


def _slack(attempt: Attempt) -> float:
    return CLOSE_ENOUGH * attempt.moves.army.cap


def _best_purchase(attempt: Attempt, state: State) -> tuple[Move, State] | None:
    moves = attempt.moves
    spare = state.spare
    recruits = _offers(attempt, state, moves.recruits(state, attempt.number))
    prices = sorted(price for _, price in recruits)
    # With much to spend, or few units so far, whole units come first.
    is_new = attempt.wishes.goal is Goal.BUILD and len(state.army.units) < SMALL_ARMY
    if prices and (is_new or spare > 2 * prices[len(prices) // 2]):
        bought = {move.field for move, _ in attempt.made} if is_new else set()
        wanted = [move for move, _ in recruits]
        wanted.sort(key=lambda move: (move.field in bought, -move.preference * attempt.taste(move)))
        found = _first_legal(attempt, state, wanted)
        if found:
            return found
    upgrades = [*moves.cards(state), *moves.of_units(state, with_additions=True)]
    offers = recruits + _offers(attempt, state, upgrades)
    found = _first_legal(attempt, state, _by_value(attempt, offers, spare))
    if found or spare <= 2 * _slack(attempt):
        return found
    blanks = _offers(attempt, state, moves.recruits(state, attempt.number, blank=True))
    return _first_legal(attempt, state, [*(move for move, _ in blanks), *moves.of_settings(state)])


def _offers(attempt: Attempt, state: State, moves: Iterable[Move]) -> list[PricedMove]:
    """Keep the moves that cost something, and seem to leave the army legal."""
    spare = attempt.scales.budget - state.report.total
    return [
        (move, float(move.shift.points))
        for move in moves
        if move.adds
        and move.shift
        and 0 < move.shift.points <= spare
        and not attempt.scales.guess(state, move.shift)[0]
    ]


def _by_value(attempt: Attempt, offers: list[PricedMove], spare: float) -> list[Move]:
    """Put first the large, natural and varied purchases that leave a sum which can be spent."""
    prices = sorted(price for _, price in offers)
    slack = _slack(attempt)
    changed = Counter(key for move, _ in attempt.made for key in (move.unit, move.field) if key)

    def value(move: Move, price: float) -> float:
        left = spare - price
        if left <= slack:
            price *= 1.5
        elif left < 2 * prices[-1] and _left_after_buying(left, prices) > 2 * slack:
            price /= 20
        crowding = 1 + changed[move.unit] / 2 + changed[move.field] / 4
        return move.preference * price / crowding / (1 + attempt.repeats(move))

    return [move for move, _ in sorted(offers, key=lambda offer: -value(*offer))]


def _left_after_buying(points: float, prices: list[float]) -> float:
    """Return what is left after buying the dearest that fits, a few times over."""
    for _ in range(4):
        place = bisect.bisect_right(prices, points)
        if place:
            points -= prices[place - 1]
    return points


def _first_legal(attempt: Attempt, state: State, moves: list[Move]) -> tuple[Move, State] | None:
    with_a_warning = None
    acceptable = (move for move in moves if not attempt.is_too_much(move))
    for move in itertools.islice(acceptable, PURCHASES_CHECKED):
        after = attempt.after(state, move)
        if after and after.is_legal and after.report.total > state.report.total:
            if len(after.report.problems) <= len(state.report.problems):
                return move, after
            with_a_warning = with_a_warning or (move, after)
    return with_a_warning
