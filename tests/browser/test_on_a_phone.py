"""The workspace under a thumb."""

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
