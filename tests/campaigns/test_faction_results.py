"""Factions' results, as organizers see them in the workbench."""

import pytest
from django.urls import reverse

from armies import writes
from armies.models import Army
from campaigns.models import Event
from campaigns.templatetags import faction_results
from campaigns.writes import forces
from tests import fenland
from tests.armies.usage.reading import army, faction_page, rows, shared, words
from tests.campaigns.season import Season

pytestmark = pytest.mark.slow


class Club:
    def __init__(self, host, game, client):
        self.game = game
        self.client = client
        self.season = Season(host, game)

    def enlist(self, army):
        return forces.enlist_army(self.season.write(), army.pk, roll_now=True).force

    def force(self, faction, public=False):
        entry = {"directorate": "scouts", "horde": "mob"}[faction]
        return self.enlist(army(self.season.host, faction, entry, public=public))

    def beat(self, winner, loser):
        return self.season.score({winner: 2, loser: 1})

    def results(self):
        found = rows(self.client.get(reverse("admin:overview", args=[self.game.pk])))
        return [row for name, row in found.items() if name != "Faction"]


@pytest.fixture
def club(site_owner, battlegroups, browser_of):
    return Club(site_owner, battlegroups, browser_of(site_owner))


@pytest.mark.both_databases
def test_results_say_what_they_rest_on(club):
    first = club.force("directorate", public=True)
    second = club.force("directorate", public=True)
    horde = club.force("horde", public=True)
    club.beat(first, horde)
    club.season.score({second: 1, horde: 1})
    club.beat(first, second)
    assert club.results() == [
        "The Directorate 2 won, 1 drawn, 1 lost 3 battles of 2 armies",
        "The Horde 0 won, 1 drawn, 1 lost 2 battles of 1 army",
    ]
    own = words(faction_page(club.client, club.game, "horde").text)
    assert "0 won, 1 drawn, 1 lost" in own
    assert "2 won" not in own


def test_a_battle_stays_with_the_faction_that_fought_it(club):
    winner = club.force("directorate", public=True)
    club.beat(winner, club.force("horde", public=True))
    before = club.results()
    writes.change_army(writes.WriteRequest(club.season.host, winner.army_id), {"faction": "horde"})
    assert club.results() == before
    assert before[0] == "The Directorate 1 won, 0 drawn, 0 lost 1 battle of 1 army"


@pytest.mark.parametrize("status", ["reported", "declined", "void"])
def test_only_confirmed_battles_count(club, status):
    battle = club.beat(club.force("directorate", public=True), club.force("horde", public=True))
    Event.objects.filter(pk=battle.pk).update(status=status)
    assert club.results() == []


def test_private_armies_count_once_five_have_fought(club):
    horde = club.force("horde", public=True)
    *four, fifth = (club.force("directorate") for _ in range(5))
    for force in [*four, *four]:
        club.beat(force, horde)
    assert club.results() == []  # the Horde's losses would be their wins
    club.beat(horde, fifth)
    assert club.results() == [
        "The Directorate 8 won, 0 drawn, 1 lost 9 battles of 5 armies",
        "The Horde 1 won, 0 drawn, 8 lost 9 battles of 1 army",
    ]
    Army.objects.get(pk=fifth.army_id).units.all().delete()
    assert club.results() == []


def test_leaving_out_one_faction_can_leave_too_few_of_another(club):
    public = club.force("horde", public=True)
    *four, fifth = (club.force("directorate") for _ in range(5))
    for force in four:
        club.beat(force, public)
    club.beat(fifth, club.force("horde"))
    assert club.results() == []


def test_a_pasted_list_is_as_private_as_an_army(club):
    public = club.force("horde", public=True)
    kind = next(iter(club.game.live.rules.pack.formation_kinds)).key
    for _ in range(5):
        assert club.results() == []
        club.beat(public, club.season.outsiders(100, kind=kind)[0].force)
    assert club.results() == ["The Horde 5 won, 0 drawn, 0 lost 5 battles of 1 army"]


def test_a_published_game_has_results(site_owner, published, browser_of):
    club = Club(site_owner, published, browser_of(site_owner))
    wardens = club.enlist(shared(fenland.army_of(site_owner, "reeve")))
    host = club.enlist(shared(fenland.army_of(site_owner, "hag", faction="bog-host")))
    club.beat(host, wardens)
    assert sorted(club.results()) == [
        "Bog Host 1 won, 0 drawn, 0 lost 1 battle of 1 army",
        "Reed Wardens 0 won, 0 drawn, 1 lost 1 battle of 1 army",
    ]


@pytest.mark.both_databases
def test_the_latest_battles_are_read_in_one_query(club, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(faction_results, "MOST_BATTLES", 2)
    first = club.force("directorate", public=True)
    horde = club.force("horde", public=True)
    club.beat(first, horde)
    club.beat(horde, first)
    club.beat(horde, first)
    with django_assert_num_queries(1):
        drawn = faction_results.faction_results(club.season.host, club.game.pk, {"horde": "Horde"})
    (row,) = drawn["rows"]
    assert row["results"].outcomes == {"won": 2}
