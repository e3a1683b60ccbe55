"""A campaign's map and its pins."""

import io
import json
import re
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armies.models import Army
from campaigns.models import Map, Pin
from campaigns.writes import campaigns
from campaigns.writes.leaving import leave_everything
from config.lib.emblems import color_of
from tests import photos
from tests.campaigns.between.crews import League
from tests.campaigns.night import client_of, press, words_of
from tests.campaigns.test_sections import tabs_on


@pytest.fixture
def league(owner):
    return League(owner)


@pytest.fixture
def url(league, as_owner):
    """Upload a map, and return the address of its section."""
    url = league.season.url + "map/"
    press(as_owner, url, "Upload the map", file=photos.photo())
    return url


def pin(client, page, territory="depot", across="25", down="60"):
    return press(client, page, "Pin it there", territory=territory, across=across, down=down)


def pins_on(page):
    """Read each pin's place, title and color."""
    drawn = r'<svg x="(\S+)%"\s+y="(\S+)%".*?<title>(.*?)</title>.*?fill="(#\w+)"'
    return re.findall(drawn, page.text, re.DOTALL)


def test_a_pin_has_the_color_of_whoever_holds_its_territory(league, as_owner, url):
    north = league.crew("north")
    south = league.crew("south")
    Army.objects.filter(pk=north.army_id).update(color="#0f7b84")
    assert pins_on(pin(as_owner, url)) == [("25.0", "60.0", "Depot, held by nobody", "#fff")]
    assert list(Pin.objects.values_list("x", "y")) == [(0.25, 0.6)]
    for winner, name, color in ((north, "north", "#0f7b84"), (south, "south", color_of("south"))):
        league.fight({north: {"hand": []}, south: {"hand": []}}, winner, stake="depot")
        page = client_of(south.user).get(url)
        assert pins_on(page) == [("25.0", "60.0", f"Depot, held by {name}", color)]
        assert f"Water tower not on the map Nobody 2 Depot {name}" in words_of(page)
        assert "Pin it there" not in page.text


def test_a_pin_moves_outlasts_a_new_picture_and_goes_with_the_map(as_owner, url):
    pin(as_owner, url)
    pin(as_owner, url, "water-tower")
    pin(as_owner, url, across="100", down="0")
    press(as_owner, url, "Unpin Water tower")
    page = press(as_owner, url, "Replace it", file=photos.photo(size=(4000, 1000)))
    assert [each[:2] for each in pins_on(page)] == [("100.0", "0.0")]
    assert photos.opened(as_owner.get(url + "picture/").content).size == (2000, 500)
    press(as_owner, url, "Remove it for good")
    assert (Map.objects.count(), Pin.objects.count()) == (0, 0)
    assert as_owner.get(url + "picture/").status_code == 404


@pytest.mark.parametrize(
    "fields",
    [{"across": "100.1"}, {"down": "-1"}, {"across": "nan"}, {"down": ""}, {"territory": "limp"}],
)
def test_only_a_territory_is_pinned_and_only_on_the_picture(as_owner, url, fields):
    assert "Nothing was saved" in pin(as_owner, url, **fields).text
    assert not Pin.objects.exists()


def test_a_file_that_is_no_picture_leaves_the_map(as_owner, url):
    before = Map.objects.get()
    page = press(as_owner, url, "Replace it", file=SimpleUploadedFile("map.png", b"<svg/>"))
    assert "not a JPEG, PNG or WebP" in page.text
    assert Map.objects.get() == before


def test_nobody_changes_a_map_that_they_have_not_seen(as_owner, url):
    stale = as_owner.get(url)
    press(as_owner, url, "Replace it", file=photos.photo())
    latest = Map.objects.get()
    for page in (
        pin(as_owner, stale),
        press(as_owner, stale, "Replace it", file=photos.photo()),
        press(as_owner, stale, "Remove it for good"),
    ):
        assert "The map was changed since you opened this page." in page.text
    assert (Map.objects.get(), Pin.objects.count()) == (latest, 0)


def test_a_closed_campaign_keeps_its_map_as_it_is(league, as_owner, url):
    while_open = as_owner.get(url)
    campaigns.close(league.season.write())
    assert "This campaign is closed." in pin(as_owner, while_open).text
    assert as_owner.get(url + "picture/").status_code == 200


def test_a_game_without_territories_shows_players_the_tab_once_it_has_a_map(season, rival):
    player = client_of(rival)
    assert "Map" not in tabs_on(player.get(season.url))
    host = client_of(season.host)
    url, _ = tabs_on(host.get(season.url))["Map"]
    press(host, url, "Upload the map", file=photos.photo())
    assert "Map" in tabs_on(player.get(season.url))


def test_it_is_in_the_data_of_hosts_and_goes_with_the_campaign(league, owner, rival, as_owner, url):
    league.season.admit(rival)
    pin(as_owner, url)

    def data_of(client):
        archive = zipfile.ZipFile(io.BytesIO(client.get("/accounts/data.zip").getvalue()))
        pins = json.loads(archive.read("account.json"))["map_pins"]
        pictures = [archive.read(name) for name in archive.namelist() if name.endswith(".webp")]
        return [(each["territory"], each["x"], each["y"]) for each in pins], pictures

    assert data_of(as_owner) == ([("depot", 0.25, 0.6)], [bytes(Map.objects.get().content)])
    assert data_of(client_of(rival)) == ([], [])
    leave_everything(owner)
    assert Map.objects.exists()
    leave_everything(rival)
    assert (Map.objects.count(), Pin.objects.count()) == (0, 0)


def test_pins_and_holders_cost_no_query_and_no_replay(league, as_owner, url, no_rate_limits):
    counts = []
    for territory in ("depot", "water-tower"):
        winner, loser = (league.crew(f"{territory}-{n}") for n in range(2))
        league.fight({winner: {"hand": []}, loser: {"hand": []}}, winner, stake=territory)
        revisions = list(league.row.forces.values_list("revision"))
        pin(as_owner, url, territory)
        assert list(league.row.forces.values_list("revision")) == revisions
        with CaptureQueriesContext(connection) as queries:
            assert len(pins_on(as_owner.get(url))) == len(counts) + 1
        counts.append(len(queries))
    assert counts[0] == counts[1]
