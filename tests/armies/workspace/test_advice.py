"""The advisor's page and route."""

import re
from urllib.parse import urlencode

import pytest
from django.db.models import F

from armies import writes
from config.accounts import rate_limits
from rules import advising
from tests import largest, support
from tests.campaigns.season import Season
from tests.html_forms import pressing
from tests.support import api_as, sheet_of

ADVISE = "/api/v1/rulesets/squads/advise/"


@pytest.fixture
def url(company):
    return f"{company.get_absolute_url()}advice/"


def change(army, **fields):
    writes.change_army(writes.WriteRequest(army.owner, army.pk), fields)


def offers(client, army):
    page = client.get(army.get_absolute_url()).text
    return [goal for goal in ("legal", "spend", "build") if f"advice/?goal={goal}" in page]


def test_it_is_offered_where_it_is_needed(as_owner, owner, company):
    for cap, goals in (("750", ["legal"]), ("1000", ["spend"])):
        change(company, cap=cap)
        assert offers(as_owner, company) == goals
    empty = support.company(units=[], support=[])
    assert offers(as_owner, support.create_army(owner, empty)) == ["build"]
    assert offers(as_owner, support.create_army(owner, empty | {"faction": None})) == []


def test_applying_is_one_change_that_one_undo_takes_back(as_owner, company, url):
    change(company, cap="750")
    before = sheet_of(company)
    applied = as_owner.post(*pressing(as_owner.get(url), "Apply idea 1"), follow=True)
    after = sheet_of(company)
    assert (after.report.legal, after.army.revision) == (True, before.army.revision + 1)
    assert "Took advice" in as_owner.get(f"{after.url}history/").text
    as_owner.post(*pressing(applied, "Undo"))
    undone = sheet_of(company)
    assert undone.report.quotes.keys() == before.report.quotes.keys()
    assert (undone.report.total, undone.design.support) == (952, before.design.support)


def test_advice_from_before_a_partners_change_is_refused(as_owner, company, url):
    page = as_owner.get(url + "?goal=spend")
    change(company, name="Renamed")
    answer = as_owner.post(*pressing(page, "Apply idea 1"), follow=True)
    assert "The army has changed since" in answer.text
    assert (sheet_of(company).design.name, sheet_of(company).report.total) == ("Renamed", 952)


def test_an_idea_is_good_for_its_own_army_alone(as_owner, owner, url):
    other = support.create_army(owner, support.company())
    _, fields = pressing(as_owner.get(url + "?goal=spend"), "Apply idea 1")
    as_owner.post(f"{other.get_absolute_url()}advice/", fields)
    assert sheet_of(other).report.total == 952


def test_a_bad_reserve_is_named_and_a_lost_pin_is_harmless(as_owner, url):
    assert "from 0 to the cap of 1000" in as_owner.get(url + "?goal=spend&reserve=1001").text
    assert as_owner.get(url + "?goal=spend&pin=0").context["ideas"]


def test_every_pin_of_the_largest_army_fits_in_an_address(as_owner, owner):
    """gunicorn takes a request line of 4,094 characters."""
    army = support.create_army(owner, largest.walls(sections=1))
    army.units.update(id=F("id") + 10**9)
    url = f"{army.get_absolute_url()}advice/"
    boxes = re.findall(r'type="checkbox" name="(\w+)" value="(\w+)"', as_owner.get(url).text)
    address = f"{url}?goal=legal&{urlencode(boxes)}&reserve=100.25&any_cost=on&page=3"
    assert len(boxes) == 250
    assert len(f"POST {address} HTTP/1.1") <= 4094
    assert "The pinned units (250 of them) alone cost" in as_owner.get(address).text


@pytest.mark.usefixtures("no_rate_limits")
def test_its_queries_do_not_grow_with_the_army(as_owner, owner, django_assert_num_queries):
    for size in (7, 20):
        army = support.create_army(owner, support.large_company(size))
        with django_assert_num_queries(4):
            as_owner.get(f"{army.get_absolute_url()}advice/?goal=spend")


def test_in_a_campaign_what_costs_no_experience_comes_first(as_owner, owner, company, squads, url):
    season = Season(owner, squads, format="standard")
    formations = season.army(company)
    season.fight(*formations.values(), *season.outsiders(200))
    ideas = as_owner.get(url + "?goal=legal&reserve=215").context["ideas"]
    costs = [idea.costs for idea in ideas]
    assert (costs[0], sorted(costs, key=bool)) == ([], costs)

    pins = "".join(f"&pin={unit.pk}" for unit in company.units.exclude(key="hammer"))
    page = as_owner.get(f"{url}?goal=legal&reserve=300{pins}")
    assert "Hammer is" in page.text
    assert (
        f"Hammer goes, and its {season.xp(formations['Hammer'])} experience with it." in page.text
    )


def test_the_route_needs_no_sign_in_and_its_armies_pass_check(rulesets):
    api, body = api_as(None), {"army": support.company(cap=750), "goal": "legal", "keep": ["alpha"]}
    found = api.post(ADVISE, body | {"reserve": "5"}).json()["suggestions"]
    assert len(found) == 3
    for each in found:
        report = api.post("/api/v1/rulesets/squads/check/", each["army"]).json()
        assert (report["legal"], report["total"]) == (True, each["total"])
        assert int(each["total"]) <= 745
        assert not any(step.startswith("Alpha") for step in each["steps"])


@pytest.mark.parametrize(
    ("field", "value"),
    [("goal", "win"), ("keep", ["nobody"]), ("reserve", 1001), ("reserve", -1), ("page", 9)],
)
def test_bad_input_is_a_400_that_names_its_field(rulesets, field, value):
    answer = api_as(None).post(ADVISE, {"army": support.company(), "goal": "spend", field: value})
    assert (answer.status_code, answer.json()["errors"][0]["field"]) == (400, field)


def test_it_has_its_own_rate_and_leaves_threads_for_others(rulesets, settings, monkeypatch):
    api, body = api_as(None), {"army": support.company(), "goal": "legal"}
    with advising._searches, advising._searches:
        assert api.post(ADVISE, body).status_code == 429
    settings.RATE_LIMITS = True
    monkeypatch.setitem(rate_limits.RATES, "searches", rate_limits.Rate(1, 1, seconds=10**9))
    assert [api.post(ADVISE, body).status_code for _ in range(2)] == [200, 429]
    assert api.post("/api/v1/rulesets/squads/check/", {}).status_code == 200
