"""How often things are taken, beside their prices."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from armies import writes
from armies.usage import picks
from rules.admin.scope import change_url
from rules.admin.usage import Kind
from rules.models import Entry, Mission
from tests import fenland, support
from tests.armies.usage.reading import army, faction_page, figures, rows, shared, words
from tests.support import formation, option_row

pytestmark = pytest.mark.slow


@pytest.mark.both_databases
def test_an_army_counts_once_for_each_thing_that_it_has(bench, battlegroups, owner):
    with_flak = formation("rifle-company", "upgrade.flak")
    army(owner, "directorate", with_flak, with_flak, "scouts", public=True)
    army(owner, "directorate", "rifle-company", public=True)
    army(owner, "horde", "mob", public=True)
    page = faction_page(bench, battlegroups, "directorate")
    for name, count in {"Rifle company": 2, "Scouts": 1, "Battery": 0, "Flak": 1}.items():
        assert f"{count} of 2 armies" in rows(page)[name]
    assert "rests on 2 public armies. Private ones are left out." in words(page.text)

    scouts = Entry.objects.get(faction__ruleset=battlegroups, key="scouts")
    assert figures(bench.get(change_url(scouts))) == ["1 of 2 armies"]
    flak = option_row(battlegroups, "upgrade.flak")
    assert figures(bench.get(change_url(flak.table)))[:2] == ["1 of 2 armies", "0 of 2 armies"]
    listed = bench.get(reverse("admin:rules_entry_changelist"), {"q": "mob"})
    assert "1 of 1 army" in rows(listed)["Mob"]


def test_an_entry_that_is_shared_is_counted_in_both_factions(bench, battlegroups, owner):
    scouts = Entry.objects.get(faction__ruleset=battlegroups, key="scouts")
    scouts.shared_with = ["horde"]
    scouts.save()
    support.publish_change(battlegroups, "upgrade.flak", price=51)
    army(owner, "directorate", "battery", public=True)
    army(owner, "horde", "scouts", public=True)
    assert figures(bench.get(change_url(scouts))) == ["1 of 2 armies"]


def test_settings_cards_and_unit_types_count_and_missions_never(bench, squads, company):
    shared(company)
    for row in (
        option_row(squads, "tech.tl2"),
        squads.support_cards.get(key="air-strike"),
        squads.unit_types.get(key="leader"),
    ):
        assert figures(bench.get(change_url(row))) == ["1 of 1 army"]
    raid = Mission.objects.get(category__ruleset=squads, key="raid")
    assert raid.key in company.missions
    assert figures(bench.get(change_url(raid))) == []
    assert figures(bench.get(change_url(raid.category))) == []
    assert "raid" not in repr(picks.tallies_of(company.owner, squads.pk))


def test_four_private_armies_change_nothing_and_five_count(bench, battlegroups, owner):
    army(owner, "directorate", "battery", public=True)
    before = words(faction_page(bench, battlegroups, "directorate").text)
    for _ in range(4):
        army(owner, "directorate", "scouts")
        assert words(faction_page(bench, battlegroups, "directorate").text) == before
    fifth = army(owner, "directorate", "scouts")
    page = faction_page(bench, battlegroups, "directorate")
    assert "5 of 6 armies" in rows(page)["Scouts"]
    assert "6 armies, of which 5 are private" in words(page.text)
    shared(fifth)
    assert "1 of 2 armies" in rows(faction_page(bench, battlegroups, "directorate"))["Scouts"]


def test_an_organizers_own_armies_do_not_uncover_a_players(bench, battlegroups, owner, site_owner):
    army(owner, "directorate", "battery")
    for _ in range(4):
        army(site_owner, "directorate", "scouts")
    assert figures(faction_page(bench, battlegroups, "directorate")) == []
    army(site_owner, "directorate", "scouts")
    assert "0 of 5 armies" in rows(faction_page(bench, battlegroups, "directorate"))["Battery"]
    for _ in range(4):
        army(owner, "directorate", "battery")
    assert "5 of 10 armies" in rows(faction_page(bench, battlegroups, "directorate"))["Battery"]


def test_the_game_less_one_faction_gives_no_small_one_away(bench, battlegroups, owner):
    for _ in range(5):
        army(owner, "directorate", "scouts")
    army(owner, "horde", "mob")
    flak = option_row(battlegroups, "upgrade.flak")
    battlegroups.tables.filter(pk=flak.table_id).update(faction="")
    assert figures(bench.get(change_url(flak))) == ["0 of 5 armies"]
    assert figures(faction_page(bench, battlegroups, "horde")) == []


def test_deleted_and_empty_armies_do_not_make_up_the_five(battlegroups, owner):
    armies = [army(owner, "directorate", "scouts") for _ in range(6)]
    army(owner, "directorate")
    writes.delete_army(writes.WriteRequest(owner, armies[0].pk))
    assert picks.tallies_of(owner, battlegroups.pk)["directorate"].armies == 5
    writes.remove_unit(writes.WriteRequest(owner, armies[1].pk), "u0")
    assert picks.tallies_of(owner, battlegroups.pk) == {}


def test_the_figures_follow_an_edit(battlegroups, owner):
    edited = army(owner, "directorate", "scouts", "battery", public=True)
    entries = picks.tallies_of(owner, battlegroups.pk)["directorate"].taking[Kind.ENTRY]
    assert entries == {"scouts": 1, "battery": 1}
    writes.remove_unit(writes.WriteRequest(owner, edited.pk), "u0")
    assert picks.tallies_of(owner, battlegroups.pk)["directorate"].taking[Kind.ENTRY] == {
        "battery": 1
    }


@pytest.mark.both_databases
def test_the_limit_keeps_the_latest_and_never_a_few_private_ones(battlegroups, owner, monkeypatch):
    monkeypatch.setattr(picks, "MOST_ARMIES", 6)
    for _ in range(5):
        army(owner, "directorate", "scouts")
    army(owner, "directorate", "battery", public=True)
    army(owner, "horde", "mob")
    assert picks.tallies_of(owner, battlegroups.pk)["directorate"].armies == 6
    army(owner, "directorate", "battery", public=True)
    assert picks.tallies_of(owner, battlegroups.pk)["directorate"].taking[Kind.ENTRY] == {
        "battery": 2
    }


def test_a_published_game_counts_entries_through_any_link(bench, published, owner):
    shared(fenland.army_of(owner, "reeve", "wardens"))
    shared(fenland.army_of(owner, "wardens"))
    shared(fenland.army_of(owner, "hag", faction="bog-host"))
    fenland.army_of(owner, "reeve")

    def search(text):
        return bench.get(reverse("admin:search-data", args=[published.pk]), {"q": text})

    assert figures(search("reeve")) == ["1 of 2 armies"]
    assert figures(search("spear raiders")) == ["2 of 3 armies"]
    assert figures(search("weapon")) == []
    query = {"parent": published.pk, "file": "reed-wardens", "entry": "wardens"}
    assert figures(bench.get(reverse("admin:rules_houserule_add"), query)) == ["2 of 2 armies"]


def test_counting_takes_three_queries_and_then_one(battlegroups, owner, django_assert_num_queries):
    for _ in range(5):
        army(owner, "directorate", "scouts")
        army(owner, "horde", "mob")
    with django_assert_num_queries(3):
        picks.tallies_of(owner, battlegroups.pk)
    with django_assert_num_queries(1):
        picks.tallies_of(owner, battlegroups.pk)


def test_a_page_counts_once_however_many_rows_it_has(bench, battlegroups, owner):
    army(owner, "directorate", "scouts", public=True)
    table = option_row(battlegroups, "upgrade.flak").table
    options = reverse("admin:rules_option_changelist")
    for url in (
        reverse("admin:faction", args=[battlegroups.pk, "directorate"]),
        change_url(table),
        f"{options}?table__ruleset__id__exact={battlegroups.pk}",
    ):
        bench.get(url)
        with CaptureQueriesContext(connection) as queries:
            assert len(figures(bench.get(url))) > 3
        assert sum('FROM "armies_army" INNER' in query["sql"] for query in queries) == 1
