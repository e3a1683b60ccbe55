"""The tabs of a campaign's page."""

import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.writes import campaigns, forces
from tests import support
from tests.campaigns.between.crews import League, model
from tests.campaigns.night import Night, client_of, words_of

SECTIONS = ["", "rounds/", "forces/", "battles/"]


def tabs_on(page):
    nav = re.search(r'<nav class="section-tabs".*?</nav>', page.text, re.DOTALL)[0]
    links = re.findall(r'<a href="(.*?)"(.*?)>(.*?)</a>', nav, re.DOTALL)
    return {
        unescape(re.sub(r"<.*?>", "", label, flags=re.DOTALL)).strip(): (url, "current" in state)
        for url, state, label in links
    }


def test_each_tab_leads_to_a_page_on_which_it_is_the_current_one(owner):
    league = League(owner)
    client = client_of(league.crew("north").user)
    tabs = tabs_on(client.get(league.season.url))
    assert list(tabs) == ["Overview", "Rounds", "Forces", "Battles", "Map"]
    for label, (url, _) in tabs.items():
        current = [each for each, (_, is_on) in tabs_on(client.get(url)).items() if is_on]
        assert current == [label]


def test_what_would_be_empty_for_good_has_no_tab(season, rival, owner):
    night = Night(owner)
    tabs = tabs_on(night.client.get(night.url))
    assert list(tabs) == ["Overview", "Rounds", "Players", "Battles"]
    campaigns.close(season.write())
    assert list(tabs_on(client_of(rival).get(season.url))) == ["Overview", "Forces", "Battles"]


def test_the_overview_has_the_leaders_my_own_place_and_my_game_first(season, rival):
    others = [season.outsiders(100, name=f"Force {n}")[0].force for n in range(13)]
    own = season.outsiders(100, name="Mine", player=rival)[0].force
    for winner in others:
        season.score({winner: 1, own: 0})
    season.start_round()
    client = client_of(rival)
    page = client.get(season.url)
    assert [row.force for row in page.context["leaders"]] == [*others[:10], own]
    assert own in page.context["games"][0].pairing.forces
    assert [row.battle_number for row in page.context["timeline"]] == [13, 12, 11, 10, 9]
    assert "See all 14" in page.text
    assert "Force 12" in client.get(season.url + "forces/").text
    assert len(client.get(season.url + "battles/").context["timeline"]) == 13


def test_a_draft_is_among_the_rounds_only_for_hosts(season, ours, foe, rival):
    season.start_round(publish_now=False)
    assert "Round 1" in words_of(client_of(season.host).get(season.url + "rounds/"))
    assert "Round 1" not in words_of(client_of(rival).get(season.url + "rounds/"))


def test_what_waits_for_me_follows_my_force_and_my_army(owner):
    league = League(owner)
    north = league.crew("north")
    south = league.crew("south")

    def waiting(crew):
        return [task.text for task in client_of(crew.user).get(league.season.url).context["tasks"]]

    assert waiting(north) == []
    league.fight({north: {"hand": []}, south: {"hand": []}}, north)
    assert waiting(north) == ["Throw or choose: 1 thing left to do"]
    north.answer("income", dice=[1, 1])
    assert waiting(north) == []
    north.change(add=[model("new", "hand")])
    assert waiting(north) == ["Confirm its purchase"]
    assert waiting(south) == ["Throw or choose: 1 thing left to do"]


@pytest.mark.parametrize("section", SECTIONS)
def test_queries_do_not_grow_with_forces_rounds_or_battles(season, owner, no_rate_limits, section):
    season.army(support.create_army(owner, support.company()))
    client = client_of(owner)
    counts = []
    for newcomers in (3, 10):
        for _ in range(newcomers):
            army = support.create_army(season.host, support.company())
            forces.enlist_army(season.write(), army.pk, roll_now=True)
        for _ in range(2):
            for pairing in season.start_round().pairings.all():
                season.fight(*(force.formations.first() for force in pairing.forces))
        with CaptureQueriesContext(connection) as queries:
            for _first_then_unchanged in range(2):
                assert client.get(season.url + section).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
