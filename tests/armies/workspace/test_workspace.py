import re

import pytest

from armies.models import Membership, Role
from rules.engine.units.offers import has_choices, never_open
from rules.models import Ruleset
from rules.packs.shipped import install
from tests import support
from tests.html_forms import fields_of, submit
from tests.open_page import OpenPage, receipt_of
from tests.support import RULES, altered, create_army, edit, sheet_of, unit_url

GUARD = RULES["squads"].factions["frontier-guard"]


def test_the_roster_has_each_unit_under_its_category(as_owner, company):
    edit(as_owner, company.get_absolute_url(), "unit:recruit", "armor")
    edit(as_owner, company.get_absolute_url(), "unit:recruit", "line")
    roster = as_owner.get(company.get_absolute_url()).text.partition('id="waiting-units"')[0]
    assert re.findall(r"<(?:h2|strong)>(.*?)<", roster.partition('id="units"')[2]) == [
        *["Leader", "Captain"],
        *["Infantry", "Alpha", "Bravo", "Militia", "Pickets", "Mortar", "Hammer", "Line"],
        *["Vehicle", "Armor"],
        "Paid by the army",
    ]


def test_a_unit_moves_past_its_neighbor_in_the_category(as_owner, company):
    url = company.get_absolute_url()
    for key in ("armor", "line"):
        edit(as_owner, url, "unit:recruit", key)
    edit(as_owner, url, "unit:later", "hammer")
    edit(as_owner, url, "unit:earlier", "alpha")
    names = [unit.name for unit in sheet_of(company).design.units]
    assert (names[:2], names[-3:]) == (["Captain", "Alpha"], ["Armor", "Line", "Hammer"])


def test_the_list_to_add_from_has_prices_and_the_room_left(as_owner, company):
    page = " ".join(as_owner.get(company.get_absolute_url()).text.split())
    assert "The army has 48 points left." in page
    # Veterans may have 30% of 1,000, and Hammer costs 205.
    assert re.search(r'aria-label="Add Veterans" aria-description=".*?95 left in its quota', page)


def test_options_that_a_unit_can_never_take_are_told_from_those_that_need_something():
    closed = never_open(RULES["squads"], GUARD.entries["veterans"].design, GUARD)
    assert {"quality.untrained", "quality.normal"} <= closed
    assert closed.isdisjoint({"quality.elite", "armor.advanced-power", "support.light-mortar"})
    assert "special.tyrant" in never_open(RULES["squads"], support.squad(1))
    assert "special.tyrant" not in never_open(RULES["squads"], support.squad(3))


def locked_team():
    tables = list(RULES["squads"].unit_types["infantry"].tables)
    return {"factions__frontier_guard__entries__weapon_team__locked_tables": tables}


def test_a_unit_with_nothing_to_choose_is_just_added(as_owner, owner):
    assert has_choices(RULES["squads"], GUARD.entries["weapon-team"].design, GUARD)
    install(altered("squads", **locked_team()))
    army = create_army(owner, support.company())
    opens = {
        key: receipt_of(edit(as_owner, army.get_absolute_url(), "unit:recruit", key))["open"]
        for key in ("weapon-team", "line")
    }
    assert opens == {"weapon-team": "", "line": unit_url(army, sheet_of(army).design.units[-1].id)}


def test_opening_a_unit_costs_the_same_however_long_its_tables(as_owner, owner, company):
    def opened(army):
        page = OpenPage(as_owner, army.get_absolute_url())
        return len(page.ask(unit_url(army, "alpha"), heartbeat=1).content)

    special = Ruleset.objects.get(key="squads").live.rules.pack.document()["tables"]
    special = next(table for table in special if table["key"] == "special")["options"]
    more = [{"key": f"rule-{n}", "name": f"Rule {n}", "price": 1} for n in range(200)]
    install(altered("squads", tables__special__options=[*special, *more]))
    assert opened(create_army(owner, support.company())) - opened(company) < 100


def test_a_long_table_opens_in_full_without_scripts(as_owner, company):
    alpha = unit_url(company, "alpha")
    assert "option:support.hmg" not in fields_of(as_owner.get(alpha))
    address = alpha + "?open=options-support"
    assert submit(as_owner, address, {"option:support.hmg": "1"}).url == address
    submit(as_owner, alpha + "?open=options-special", {"option:special.stealthy": "1"})
    assert sheet_of(company).report.quotes["alpha"].total == 99 + 15 + 10


@pytest.mark.parametrize("typed", ["1,000", "1.000", "1 000", "1000", "1'000"])
def test_a_cap_in_thousands_is_read_as_meant(as_owner, company, typed):
    edit(as_owner, company.get_absolute_url(), "cap", "5")
    edit(as_owner, company.get_absolute_url(), "cap", typed)
    assert sheet_of(company).design.cap == 1000


@pytest.mark.parametrize("typed", ["1,5", "1.000,000", "1,0000.5", "0.500"])
def test_a_cap_that_is_not_whole_is_refused(as_owner, company, typed):
    assert edit(as_owner, company.get_absolute_url(), "cap", typed).status_code == 422


def test_a_poll_tells_a_page_that_its_access_has_ended(rival, browser_of, company):
    Membership.objects.create(army=company, user=rival, role=Role.EDITOR)
    page = OpenPage(browser_of(rival), unit_url(company, "alpha"))
    Membership.objects.all().delete()
    assert page.ask(heartbeat=1)["HX-Refresh"] == "true"
