import re

from playwright.sync_api import expect

from tests import support
from tests.browser.steps import field, follow, press
from tests.browser.test_campaign import look


def ideas(page):
    return page.locator(".idea")


def test_game_night_on_a_phone(page_of, owner, company):
    page = page_of(owner, phone=True)
    page.goto(company.get_absolute_url())
    total = page.locator("#army-total")
    field(page, "Points cap").fill("750")
    field(page, "Points cap").blur()
    follow(page, "Make it legal")
    for name in ("Mortar", "Hammer"):
        page.get_by_label(name).check()
    expect(page).to_have_url(re.compile(r"pin=\d+&pin=\d+"))
    expect(ideas(page)).to_have_count(3)
    expect(page.locator("#ideas")).not_to_contain_text(re.compile("Mortar|Hammer"))
    look(page)

    press(page, "Apply idea 1")
    expect(page.get_by_text("The advice is applied")).to_be_visible()
    assert support.sheet_of(company).report.ready
    press(page, "Undo")
    expect(total).to_have_text("952")

    field(page, "Points cap").fill("978")
    field(page, "Points cap").blur()
    follow(page, "Spend the rest")
    page.get_by_label("Points to leave unspent").fill("5")
    press(page, "Update")
    expect(page).to_have_url(re.compile("reserve=5"))
    press(page, "Apply idea 1")
    expect(page.get_by_text("The advice is applied")).to_be_visible()
    assert 952 < int(total.inner_text()) <= 973


def test_a_newcomer_has_a_list_built(page_of, owner):
    terms = {"ruleset": "squads", "format": "standard", "faction": "frontier-guard", "cap": 1000}
    army, page = support.create_army(owner, terms), page_of(owner, phone=True)
    page.goto(army.get_absolute_url())
    follow(page, "Build me a list")
    follow(page, "Other ideas")
    press(page, "Apply idea 1")
    expect(page.locator("#totals")).to_contain_text("Ready")


def test_ideas_cannot_be_applied_while_a_pin_is_unsent(page_of, owner, company):
    page = page_of(owner, phone=True)
    page.goto(f"{company.get_absolute_url()}advice/?goal=spend")
    page.context.set_offline(True)
    page.get_by_label("Hammer").check()
    expect(page.get_by_text("There is no connection")).to_be_visible()
    expect(page.locator("#ideas")).to_have_css("pointer-events", "none")
    page.context.set_offline(False)
    press(page, "Update")
    expect(page.locator("#ideas")).to_have_css("pointer-events", "auto")
    expect(page.locator("#ideas")).not_to_contain_text("Hammer")
