import pytest
from django.utils.html import escape

from rules.packs.shipped import install
from tests.support import PACKS, RULES, publish_change


@pytest.mark.parametrize("key", sorted(RULES))
def test_every_row_is_in_the_rulebook(client, rulesets, key):
    install(PACKS[key])
    rules = RULES[key]
    page = "".join(client.get(f"/rules/{key}/?faction={own}").text for own in ("", *rules.factions))
    rows = [option.row for option in rules.options.values()]
    rows += [
        *rules.pack.conditions,
        *rules.pack.limits,
        *rules.pack.switches,
        *rules.missions.values(),
        *rules.pack.counting_rules,
        *rules.pack.datasheets,
        *(entry.row for entry in rules.entries.values()),
    ]
    for row in rows:
        assert escape(row.name) in page
        assert escape(row.description) in page
        assert escape(row.note) in page
    assert all(escape(line) in page for line in rules.pack.credits.splitlines())


@pytest.mark.both_databases
def test_search_works_without_javascript(client, squads):
    sections = client.get("/rules/squads/", {"q": "MISPRINT"}).context["sections"]
    assert [item.row.key for section in sections for item in section.items] == [
        "rare-material-mmg",
        "portable-laser-machine-gun",
    ]


def test_each_edition_stays_readable_and_says_what_changed(client, squads):
    publish_change(squads, "special.medic", price=6)
    (change,) = client.get("/rules/squads/").context["changes"]
    assert (change.row, change.before, change.after) == ("Special rules › Medic", "5", "6")
    assert "older edition" in client.get("/rules/squads/editions/1/").text
    assert client.get("/rules/squads/editions/3/").status_code == 404


def test_it_opens_faction_by_faction_and_is_searched_whole(client, rulesets):
    url = "/rules/battlegroups/"
    assert "Colossus" not in client.get(url).text
    page = client.get(url, {"faction": "directorate"}).text
    assert "At most 2 Support for every Company." in page
    assert "Flak (40)" in page
    assert "Machine gun" in page
    assert "Warlord" not in page
    found = client.get(url, {"q": "warlord 2+"}).context["sections"]
    assert [row.row.name for section in found for row in section.datasheets.rows] == ["Warlord"]


def test_a_formula_is_in_words(client, rulesets):
    page = client.get("/rules/castles/").text
    assert "Costs its price × Length" in page
    assert "round_up_walls" not in page
