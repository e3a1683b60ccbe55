import pytest

from tests import support
from tests.campaigns.night import Night, press


@pytest.fixture
def night(owner):
    """Two names at one table, whose agreed result counts."""
    night = Night(owner, players_confirm="on", shows_live_scores="on")
    night.start_round()
    return night


@pytest.fixture
def phones(night):
    return night.phone("Ann"), night.phone("Bob")


@pytest.fixture
def with_armies(owner):
    """An event of two published armies, and their players' phones."""
    night = Night(owner, game="squads:standard", players_confirm="on")
    clients = {name: night.join(name, support.company()) for name in ("Ann", "Bob")}
    press(night.client, night.url + "players/", "Publish them all")
    night.start_round()
    return night, *(night.phone(name, client) for name, client in clients.items())
