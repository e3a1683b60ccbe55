import pytest
from django.utils.html import escape

from tests.support import RULES, publish_change


@pytest.mark.parametrize("key", sorted(RULES))
def test_every_row_is_in_the_rulebook(client, airships, key):
    page, rules = client.get(f"/rules/{key}/").text, RULES[key]
    rows = [option.row for option in rules.options.values()]
    rows += [
        *rules.pack.conditions,
        *rules.pack.limits,
        *rules.pack.switches,
        *rules.missions.values(),
    ]
    for row in rows:
        assert escape(row.name) in page
        assert escape(row.description) in page
        assert escape(row.note) in page
    assert escape(rules.pack.credits.splitlines()[0]) in page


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
