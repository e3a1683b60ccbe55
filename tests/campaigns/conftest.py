import pytest

from tests.campaigns.season import Season


@pytest.fixture
def season(organizer, squads, owner, rival):
    """Hosted by the organizer, with the owner and the rival as its players."""
    season = Season(organizer, squads, format="standard")
    season.admit(owner, rival)
    return season


@pytest.fixture
def ours(season, company):
    return season.army(company)


@pytest.fixture
def foe(season, rival):
    return season.outsiders(200, player=rival)[0]
