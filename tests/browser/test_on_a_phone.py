"""The workspace under a thumb."""

import pytest
from playwright.sync_api import expect

from tests import support
from tests.browser.steps import expect_saved, pause, section


def test_a_problem_that_an_option_causes_in_the_army_shows_at_once(page_of, owner):
    units = [support.formation("jump-troop", id="jumpers")]
    army = support.create_army(owner, support.battlegroup("directorate", *units))
    page = page_of(owner, phone=True)
    page.goto(support.unit_url(army, "jumpers"))
    problems = page.locator("#army-problems li:visible")
    expect(problems).to_have_count(0)
    section(page, "Extras").get_by_role("checkbox", name="Drop pods").check()
    expect(problems).to_contain_text("Orbiter")


def test_add_says_that_it_waits(page_of, owner):
    soldier = {"id": "one", "type": "soldier", "figures": 1, "picks": []}
    army = support.create_army(
        owner, {"ruleset": "castles", "format": "open", "cap": 50, "units": [soldier]}
    )
    page = page_of(owner, phone=True)
    page.goto(support.unit_url(army, "one"))
    section(page, "Weapons").get_by_role("searchbox").fill("Sword")
    add = page.get_by_role("button", name="Add Sword", exact=True)
    expect(add).to_be_visible()
    page.context.set_offline(True)
    pause(page)
    add.click()
    expect(add).to_have_attribute("data-waiting", "1 waiting")
    page.context.set_offline(False)
    expect_saved(page)
    expect(page.locator("[data-waiting]")).to_have_count(0)


@pytest.mark.parametrize(
    ("faction", "entry", "picks", "name"),
    [
        ("directorate", "rifle-company", [("upgrade.carriers", 12)], "Carriers"),
        ("horde", "rig", [("gun.cannon", 2)], "Cannon"),
        ("horde", "mob", ["size.normal", ("extra.gunners", 3)], "Gunners"),
    ],
)
def test_a_problem_opens_the_table_that_causes_it(page_of, owner, faction, entry, picks, name):
    unit = support.formation(entry, *picks, id="one")
    army = support.create_army(owner, support.battlegroup(faction, unit))
    page = page_of(owner, phone=True)
    page.goto(army.get_absolute_url())
    page.locator(".panel-toggle > summary").click()
    page.locator("#army-problems li[data-scope] a").first.click()
    expect(page.get_by_role("button", name=f"Raise {name}")).to_be_in_viewport()
