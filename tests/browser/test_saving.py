"""No edit is lost, however the network behaves."""

import itertools
import time

import pytest
from playwright.sync_api import expect

from armies.views import unit as unit_view
from tests.browser.steps import choose, done, expect_saved, expect_total, field, follow, press
from tests.support import PASSWORD, sheet_of, unit_url


@pytest.fixture
def page(page_of, owner, company):
    page = page_of(owner)
    page.goto(unit_url(company, "alpha"))
    return page


@pytest.fixture
def slow_server(monkeypatch):
    """Earlier requests take longer than later ones, as if they could overtake."""
    delays, change_unit = itertools.cycle([0.7, 0.05, 0.4]), unit_view.edits.change_unit

    def delayed(*args):
        time.sleep(next(delays))
        return change_unit(*args)

    monkeypatch.setattr(unit_view.edits, "change_unit", delayed)


def alpha(company):
    return sheet_of(company).unit("alpha")


def test_fast_typing_under_delayed_responses(page, company, slow_server):
    name = field(page, "Unit name")
    choose(page, "Quality", "High")
    name.clear()
    for word in ("The ", "long ", "and ", "winding ", "platoon"):
        page.keyboard.type(word, delay=15)
        page.wait_for_timeout(300)  # long enough for each word to be sent on its own
    expect(name).to_be_focused()
    figures = field(page, "Figures")
    for number in "78945":
        figures.select_text()
        page.keyboard.type(number)
        page.wait_for_timeout(280)
    expect_saved(page)
    expect(figures).to_be_focused()
    expect(figures).to_have_value("5")
    expect(name).to_have_value("The long and winding platoon")
    expect_total(page, "unit", 10 + 35 + 20 + 19 + 7 + 16 + 5)
    assert (alpha(company).name, alpha(company).figures) == ("The long and winding platoon", 5)


def test_leaving_waits_for_the_last_edit(page, slow_server):
    field(page, "Figures").fill("4")
    done(page)
    expect_total(page, "army", 942)


def test_a_bad_number_is_told_at_its_field_and_kept(page, company):
    figures = field(page, "Figures")
    figures.fill("11")
    expect(page.locator("#at-figures")).to_contain_text("Enter a whole number from 2 to 10.")
    choose(page, "Morale", "High")
    expect_total(page, "unit", 103)
    expect(figures).to_have_value("11")
    expect(page.locator("#save-status")).to_have_text("One field is not saved")
    assert alpha(company).figures == 6
    figures.fill("5")
    expect_saved(page)


def test_the_start_of_a_refused_number_is_not_left_saved(page, company):
    field(page, "Figures").select_text()
    page.keyboard.type("2")
    expect_total(page, "unit", 89)
    page.keyboard.type("5")
    expect_total(page, "unit", 99)
    expect(page.locator("#at-figures")).to_contain_text("This change is not saved.")
    assert alpha(company).figures == 6
    follow(page, "Done")
    expect(field(page, "Figures")).to_have_value("25")
    done(page)


def test_after_a_minute_offline_edits_arrive_once_and_in_order(page, company):
    page.clock.install()
    page.context.set_offline(True)
    field(page, "Unit name").fill("Offline")
    choose(page, "Armor", "Heavy")
    choose(page, "Quality", "High")
    choose(page, "Armor", "Medium")
    expect(page.locator("#trouble")).to_contain_text("No connection")
    page.clock.run_for(60_000)
    assert alpha(company).name == "Alpha"
    page.context.set_offline(False)
    expect_saved(page)
    expect(page.locator("#trouble")).to_be_hidden()
    assert (alpha(company).name, bool(alpha(company).pick("armor.medium"))) == ("Offline", True)
    assert sheet_of(company).army.revision == 1 + 4


def test_a_lost_answer_is_retried_and_applied_once(page, company):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    done(page)
    page.route(f"**{company.get_absolute_url()}", lose_the_answer, times=1)
    press(page, "Duplicate Alpha")
    expect_total(page, "army", 952 + 99)
    assert len(sheet_of(company).design.units) == 8


def test_an_expired_login_keeps_what_was_typed(page, company):
    # A poll that finds the login gone leaves for the sign-in page. Here the typing comes first.
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    page.wait_for_load_state("networkidle")
    page.context.clear_cookies()
    field(page, "Notes").fill("Written while signed out")
    expect(page.locator("#trouble")).to_contain_text("You are signed out")
    page.locator("#trouble").get_by_role("link", name="Sign in").click()
    page.get_by_label("Username").fill("owner")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect_saved(page)
    expect(field(page, "Notes")).to_have_value("Written while signed out")
    assert alpha(company).notes == "Written while signed out"


def test_the_army_page_follows_its_fields_and_buttons(page, company):
    done(page)
    hammer = page.locator(".unit-card", has_text="Hammer")
    field(page, "Supply").select_option("supply.poor")
    expect(hammer.locator(".unit-price")).to_have_text("195")
    field(page, "Tech level").select_option("tech.tl1")
    expect(hammer).to_contain_text("Standard Power armor needs Tech level 2")
    press(page, "Set the army to Tech level 2")
    expect(field(page, "Tech level")).to_have_value("tech.tl2")

    press(page, "Remove Alpha")
    expect(page.locator("#notice")).to_contain_text("Captain is no longer attached")
    press(page, "Undo")
    expect(page.locator(".unit-card").first).to_contain_text("with Alpha")
    page.get_by_role("button", name="Move Hammer up").press("Enter")
    expect(page.locator(".unit-card").last).to_contain_text("Mortar")
    expect(page.get_by_role("button", name="Move Hammer up")).to_be_focused()

    field(page, "Format").select_option("open")
    expect(page.locator("#at-missions")).to_have_count(0)
    press(page, "Delete this army")
    press(page, "Undo")
    expect_total(page, "army", 952 - 40)


def test_the_editor_works_without_javascript(page_of, owner, company):
    page = page_of(owner, java_script_enabled=False)
    page.goto(company.get_absolute_url())
    follow(page, "Edit Alpha")
    choose(page, "Quality", "Elite")
    field(page, "Figures").press("Enter")
    press(page, "Add Killer Instinct")
    expect_total(page, "unit", 10 + 60 + 20 + 22 + 10 + 22 + 5 + 10)
