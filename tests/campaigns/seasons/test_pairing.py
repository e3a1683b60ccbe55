import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.seasons.pairing import Contender, round_robin, swiss


def every_draw(forces):
    if not forces:
        yield []
    for other in forces[1:]:
        rest = [each for each in forces[1:] if each != other]
        yield from ([(forces[0], other), *tables] for tables in every_draw(rest))


@st.composite
def seasons(draw):
    points = st.sampled_from([0, 1, Fraction(3, 2), 3, 4, 6, 9])
    rows = draw(st.lists(st.tuples(points, st.integers(0, 1)), min_size=2, max_size=10))
    players = st.sampled_from([None, None, 1, 2])
    table = [
        Contender(force, points, byes, draw(players))
        for force, (points, byes) in enumerate(sorted(rows, reverse=True), 1)
    ]
    pairs = [frozenset(pair) for pair in combinations(range(1, len(table) + 1), 2)]
    return table, {pair: draw(st.integers(0, 2)) for pair in pairs}


@given(seasons(), st.integers(0, 99))
def test_swiss_equals_the_best_of_every_possible_draw(season, seed):
    table, met = season
    by_id = {each.force: each for each in table}

    def cost(tables):
        pairs = [(by_id[one], by_id[other]) for one, other in tables]
        return (
            sum(a.player is not None and a.player == b.player for a, b in pairs),
            sum(met[frozenset(pair)] > 0 for pair in tables),
            sum((a.points - b.points) ** 2 for a, b in pairs),
        )

    found = swiss(table, met, random.Random(seed))

    fewest = [each.force for each in table if each.byes == min(each.byes for each in table)]
    assert found.bye == (fewest[-1] if len(table) % 2 else None)
    playing = [force for force in by_id if force != found.bye]
    assert sorted(force for pair in found.tables for force in pair) == playing
    assert cost(found.tables) == min(map(cost, every_draw(playing)))
    assert list(found.tables) == sorted(tuple(sorted(pair)) for pair in found.tables)


def play_round_robin(forces, rounds, met, byes, lot):
    for _ in range(rounds):
        table = [Contender(force, byes=byes[force]) for force in lot.sample(forces, len(forces))]
        found = round_robin(table, met, lot)
        met.update(map(frozenset, found.tables))
        byes.update([found.bye] if found.bye else [])


@pytest.mark.parametrize("size", range(2, 13))
def test_in_a_round_robin_everyone_meets_everyone_once_and_then_again(size):
    forces, met, byes = list(range(1, size + 1)), Counter(), Counter()
    for lap in (1, 2):
        play_round_robin(forces, size - 1 + size % 2, met, byes, random.Random(size))
        assert met == dict.fromkeys(map(frozenset, combinations(forces, 2)), lap)
        assert byes == Counter(dict.fromkeys(forces, lap * (size % 2)))


def test_late_joiners_bring_no_needless_rematch():
    met, byes, lot = Counter(), Counter(), random.Random(0)
    play_round_robin([1, 2, 3, 4, 5, 6], 2, met, byes, lot)
    play_round_robin([1, 2, 3, 4, 5, 6, 7, 8], 2, met, byes, lot)
    assert (met.total(), max(met.values())) == (2 * 3 + 2 * 4, 1)


def test_the_lot_decides_among_equal_draws():
    table = [Contender(force) for force in (1, 2, 3, 4)]
    draws = {tuple(swiss(table, {}, random.Random(seed)).tables) for seed in range(30)}
    assert len(draws) == 3
