import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armies.models import Army, Membership, Role
from tests import support
from tests.html_forms import pressing, submit
from tests.open_page import OpenPage, receipt_of
from tests.support import create_army, edit, large_company, sheet_of, unit_url

MARKUP = '<script>alert("x")</script>'


@pytest.fixture
def alpha(company):
    return unit_url(company, "alpha")


def test_a_change_answers_with_the_prices_that_it_moved(as_owner, alpha):
    response = OpenPage(as_owner, alpha, ["options-support"]).edit("table:quality", "quality.high")
    assert '"unit-total">119<' in response.text
    assert '"army-total">972<' in response.text
    assert re.search(r'(?s)id="option-armor.heavy".*?"price">(.*?)<', response.text)[1] == "57"
    assert re.search(r'(?s)id="option-support.hmg".*?"price">(.*?)<', response.text)[1] == "21 each"
    assert "table:morale" not in response.text


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("figures", "six", "“six” is not a number"),
        ("figures", "11", "from 2 to 10"),
        ("figures", "", "Enter a number"),
        ("option:support.lmg", "99999999999999999999", "too large"),
        ("option:support.lmg", "1.5", "whole number"),
        ("option:special.laser-eyes", "1", "cannot pick"),
        ("option:special.team", "1", "cannot pick Team"),
        ("option:quality.high", "1", "not picked that way"),
        ("table:quality", "morale.high", "not one of the choices"),
        ("pick:gone:quantity", "1", "has been removed"),
        ("entry", "troopers", "no such entry"),
        ("attached_to", "alpha", "not one of the choices"),
        ("name", "x" * 81, "at most 80"),
        ("name", "a\0b", "Null characters"),
        ("price", "1", "no such field"),
    ],
)
def test_bad_input_in_the_editor_changes_nothing(as_owner, company, alpha, field, value, cause):
    response = edit(as_owner, alpha, field, value)
    assert response.status_code == 422
    assert cause in response.json()["message"]
    assert company.changes.count() == 1


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("cap", "0"),
        ("cap", "-5"),
        ("cap", "1000001"),
        ("name", " "),
        ("format", "epic"),
        ("faction", "pirates"),
        ("setting:tech", "supply.poor"),
        ("support:resupply", "100"),
        ("missions:aggressive", "evacuate"),
        ("unit:remove", "nobody"),
        ("unit:restore", "a\0"),
        ("unit:recruit", "drones"),
        ("unit:99999999999999999999999:take", "special.fly"),
    ],
)
def test_bad_input_on_the_army_page_changes_nothing(as_owner, company, field, value):
    assert edit(as_owner, company.get_absolute_url(), field, value).status_code == 422
    assert company.changes.count() == 1


def test_a_plain_post_applies_only_what_its_sender_changed(as_owner, company, alpha):
    edit(as_owner, alpha, "notes", "Two\nlines")
    page = as_owner.get(alpha)
    edit(as_owner, alpha, "table:armor", "armor.heavy")
    edit(as_owner, alpha, "notes", "Newer")
    changes = {"figures": "5", "option:special.medic": None}
    assert submit(as_owner, alpha, changes, page).status_code == 302
    unit = sheet_of(company).unit("alpha")
    assert (unit.figures, unit.pick("special.medic"), unit.notes) == (5, None, "Newer")
    assert unit.pick("armor.heavy")


def test_a_refused_plain_post_keeps_what_was_typed(as_owner, company, alpha):
    refused = submit(as_owner, alpha, {"figures": "11", "name": "Ace"})
    assert refused.status_code == 422
    assert 'class="field-error">Enter a whole number from 2 to 10.' in refused.text
    assert company.changes.count() == 1
    submit(as_owner, alpha, {"figures": "10"}, refused)
    assert (sheet_of(company).unit("alpha").name, sheet_of(company).unit("alpha").figures) == (
        "Ace",
        10,
    )


def test_a_plain_post_of_a_button_keeps_the_fields_beside_it(as_owner, company):
    changes = {"cap": "1100", "support:resupply": "1", "do": "unit:recruit=line"}
    response = submit(as_owner, company.get_absolute_url(), changes)
    sheet = sheet_of(company)
    assert (sheet.design.cap, sheet.report.total) == (1100, 952 + 30 + 99)
    assert response.url == unit_url(company, sheet.design.units[-1].id)


def test_every_page_of_every_game_can_be_sent_back_unchanged(as_owner, owner, every_game):
    for key, rules in support.RULES.items():
        for army_format in rules.formats.values():
            faction = next(iter(rules.factions.values()))
            terms = {"format": army_format.key, "cap": "500", "faction": faction.key}
            url = submit(as_owner, f"/armies/new/{key}/", terms).url
            for kind in faction.entries if army_format.uses_factions else rules.unit_types:
                editor = submit(as_owner, url, {"do": f"unit:recruit={kind}"}).url
                assert submit(as_owner, editor).status_code == 302
                assert Army.objects.first().changes.last().revision is None


def test_repeatable_picks_keep_their_ids(as_owner, owner):
    army = create_army(
        owner,
        {"ruleset": "castles", "format": "open", "cap": 99, "units": [{"id": "h", "type": "hero"}]},
    )
    url = unit_url(army, "h")
    edit(as_owner, url, "add", "weapon.sword")
    edit(as_owner, url, "add", "weapon.sword")
    plain, nifty = (pick.id for pick in sheet_of(army).unit("h").picks)
    edit(as_owner, url, f"pick:{nifty}:nifty", "1")
    page = edit(as_owner, url, "drop", plain).text
    assert (re.findall(r'id="line-(.*?)"', page), sheet_of(army).report.total) == ([nifty], 16)


def test_the_list_shows_a_units_latest_state(as_owner, company, alpha):
    assert "Light armor · LMG" in as_owner.get(company.get_absolute_url()).text
    edit(as_owner, alpha, "table:armor", "armor.heavy")
    assert "Heavy armor · LMG" in as_owner.get(company.get_absolute_url()).text


def test_a_problem_is_fixed_from_the_army_page(as_owner, company):
    url = company.get_absolute_url()
    edit(as_owner, url, "setting:tech", "tech.tl1")
    page = as_owner.get(url)
    assert unit_url(company, "hammer") + "?open=options-armor#at-armor" in page.text
    as_owner.post(*pressing(page, "Set the army to Tech level 2"))
    assert sheet_of(company).report.ready


def test_a_removed_unit_is_not_edited(as_owner, company, alpha):
    response = edit(as_owner, company.get_absolute_url(), "unit:remove", "alpha")
    assert "Captain is no longer attached" in receipt_of(response)["notice"]
    assert (
        edit(as_owner, alpha, "figures", "4").json()["message"]
        == "Alpha has been removed by owner."
    )
    assert as_owner.get(alpha).url == company.get_absolute_url()


def test_delete_with_undo(as_owner, company):
    home = as_owner.post(f"/armies/{company.pk}/delete/", follow=True)
    assert "Deleted Third Company." in home.text
    assert home.context["mine"] == []
    restored = as_owner.post(f"/armies/{company.pk}/restore/", follow=True)
    assert restored.context["view"].report.total == 952


def test_the_update_that_was_shown_is_the_one_accepted(as_owner, company, squads):
    support.publish_change(squads, "special.medic", price=6)
    assert "cost 953 (+1)" in as_owner.get(company.get_absolute_url()).text
    assert 'name="edition" value="2"' in as_owner.get(f"/armies/{company.pk}/update/").text
    support.publish_change(squads, "special.medic", price=60)
    as_owner.post(f"/armies/{company.pk}/update/", {"edition": "2", "base": "1"})
    assert sheet_of(company).report.total == 953


def test_an_update_is_shown_anew_if_the_army_has_changed(as_owner, company, squads):
    support.publish_change(squads, "special.medic", price=6)
    preview = as_owner.get(f"/armies/{company.pk}/update/")
    edit(as_owner, company.get_absolute_url(), "unit:duplicate", "alpha")
    fresh = as_owner.post(*pressing(preview, "Update"), follow=True)
    assert "The army has changed since you looked" in fresh.text
    assert sheet_of(company).army.edition.number == 1
    as_owner.post(*pressing(fresh, "Update"))
    assert sheet_of(company).army.edition.number == 2


@pytest.mark.both_databases
def test_an_army_opens_when_its_type_format_and_faction_are_gone(as_owner, company, squads, alpha):
    squads.factions.update(retired=True)
    squads.formats.filter(key="standard").update(retired=True)
    squads.unit_types.filter(key="infantry").update(retired=True)
    support.publish_change(squads, "special.medic", price=6)
    page = as_owner.post(
        f"/armies/{company.pk}/update/", {"edition": "2", "base": "1"}, follow=True
    )
    for name in ("Infantry", "Standard", "Frontier Guard"):
        assert f"{name} is no longer in these rules." in page.text
    assert edit(as_owner, alpha, "name", "Still here").status_code == 200
    assert as_owner.get(alpha).status_code == 200


def test_a_viewer_sees_no_mission(browser_of, rival, company):
    Membership.objects.create(army=company, user=rival, role=Role.VIEWER)
    client = browser_of(rival)
    page = client.get(company.get_absolute_url(), follow=True).text.lower()
    assert "952" in page
    assert "raid" not in page
    client.post(f"/armies/{company.pk}/copy/")
    assert rival.armies.get().missions == []


def test_users_text_stays_text(as_owner, company, alpha):
    url = company.get_absolute_url()
    responses = [
        edit(as_owner, page, f, MARKUP) for page in (url, alpha) for f in ("name", "notes")
    ]
    responses += [as_owner.get(page) for page in ("/", url, alpha)]
    responses.append(edit(as_owner, url, "unit:remove", "alpha"))
    assert all("<script>alert" not in response.text for response in responses)
    assert "&lt;script&gt;alert" in responses[-1].text


@pytest.mark.parametrize("size", [12, 120])
def test_query_counts_do_not_grow(as_owner, owner, size, django_assert_num_queries):
    army = create_army(owner, large_company(size))
    editor = unit_url(army, "alpha")
    with django_assert_num_queries(6):
        as_owner.get(army.get_absolute_url())
    page = OpenPage(as_owner, editor)
    with django_assert_num_queries(9):
        response = page.edit("table:armor", "armor.heavy")
    assert len(response.content) <= 5_000
    with django_assert_num_queries(11):
        response = page.ask(unit_url(army, "bravo"), heartbeat=1)
    assert len(response.content) <= 40_000


def test_the_home_page_costs_the_same_for_many_armies(as_owner, owner, company):
    counts = []
    for _ in range(3):
        with CaptureQueriesContext(connection) as queries:
            as_owner.get("/")
        counts.append(len(queries))
        create_army(owner, support.company())
    assert counts[1:] == [17, 17]
