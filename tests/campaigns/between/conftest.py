import pytest

from tests.campaigns.between.crews import League


@pytest.fixture
def league(owner):
    return League(owner)


@pytest.fixture
def north(league):
    return league.crew("north")


@pytest.fixture
def south(league):
    return league.crew("south")


@pytest.fixture
def first_battle(league, north, south):
    """North wins with her hand, and both throw 2 for income: 125 + 10 + 20, and 125 + 10."""
    battle = league.fight({north: {"hand": []}, south: {"hand": []}}, north)
    for crew in (north, south):
        crew.answer("income", dice=[1, 1])
    return battle
