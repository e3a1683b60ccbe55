import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Event, Formation
from campaigns.writes import formations
from tests.campaigns.season import did
from tests.html_forms import submit


@pytest.fixture
def host(browser_of, season):
    return browser_of(season.host)


def test_a_list_is_previewed_and_can_be_put_right(browser_of, season, rival):
    client, url = browser_of(rival), season.url + "enlist/"
    upload = SimpleUploadedFile("a.csv", b"name;points;kind\nJets;150;FLYER\nTitan;;\n")
    preview = submit(client, url, {"file": upload})
    assert "These have no points, and are left out" in preview.text
    assert Formation.objects.count() == 0
    refused = submit(client, url, {"name": "Sky", "form-1-included": "on"}, preview)
    assert "Fill this in" in refused.text
    changes = {
        "form-1-points": "650",
        "form-1-kind": "war-engine",
        "form-1-has_commander": "on",
        "form-1-roll": "3",
    }
    submit(client, url, changes, refused)
    jets, titan = Formation.objects.all()
    assert (jets.first_kind, season.xp(titan), season.standing(titan).points) == ("flyer", 8, 650)


def test_an_oversized_file_is_refused(host, season):
    upload = SimpleUploadedFile("a.csv", b"x" * (4 * 2**20 + 1))
    assert "larger than 4 MiB" in submit(host, season.url + "enlist/", {"file": upload}).text


def test_the_grid_offers_each_kind_its_awards_and_a_double_submit_logs_once(host, season, foe):
    (jet,) = season.outsiders(150, kind="flyer")
    url = season.url + "battles/new/"
    grid = host.get(url)
    awards = grid.context["form"].fields[f"awards-{jet.pk}"].choices
    assert [key for key, _ in awards] == [
        "halved-ground",
        "wiped-ground",
        "wiped-flyer",
        "destroyed-war-engine",
        "below-half",
    ]
    refused = submit(host, url, {f"wiped-{foe.pk}": "on", f"roll-{foe.pk}": "4"}, grid)
    assert "A D3 shows 1 to 3" in refused.text
    assert Event.objects.count() == 0
    ticks = {f"awards-{jet.pk}": "wiped-ground", "outcome": jet.force_id}
    assert submit(host, url, ticks, grid).url == submit(host, url, ticks, grid).url
    assert (season.xp(jet), season.xp(foe)) == (4, 3)
    assert [(p.force, p.won, p.lost) for p in host.get(season.url).context["placings"]] == [
        (jet.force, 1, 0),
        (foe.force, 0, 1),
    ]


def test_reorganizing_a_formation_without_units(browser_of, season, foe, rival):
    season.fight(did(foe, "objective"))
    client, url = browser_of(rival), f"/formations/{foe.pk}/reorganization/"
    preview = submit(client, url, {"added": "30", "removed": "10"})
    assert "1 to 3" in preview.text
    assert season.xp(foe) == 4
    submit(client, url, {preview.context["dice"][0][0].name: "2"}, preview)
    assert (season.xp(foe), season.standing(foe).points) == (2, 220)


def test_honors_are_named_by_the_player(browser_of, season, rival):
    (titan,) = season.outsiders(600, player=rival, kind="war-engine")
    formations.adjust(season.write(), titan.pk, 29, "Legendary")
    client = browser_of(rival)
    client.post(titan.get_absolute_url() + "rename/", {"name": "Titan", "honor_2": "Ash Ford"})
    assert season.standing(titan).honors == ["", "Ash Ford"]
    assert "Ash Ford" in client.get(titan.force.get_absolute_url()).text


def test_query_counts_do_not_grow_with_the_battles(host, season, ours, foe):
    counts = []
    for _ in range(2):
        for _ in range(3):
            battle = season.fight(*ours.values(), did(foe, wiped_out=True))
        pages = [season.row, battle, foe, ours["Alpha"].force]
        with CaptureQueriesContext(connection) as queries:
            assert {host.get(page.get_absolute_url()).status_code for page in pages} == {200}
        counts.append(len(queries))
    assert counts[0] == counts[1]
