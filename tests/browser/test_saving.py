"""No edit is lost, however the network behaves."""

import itertools
import time

import pytest
from playwright.sync_api import expect

from armies import writes
from armies.models import Comment, Membership, Role
from armies.writes import sharing
from tests.browser.steps import (
    act,
    choose,
    comment,
    create_account,
    done,
    expect_saved,
    expect_total,
    field,
    follow,
    notes,
    open_unit,
    pause,
    press,
    press_add,
    roster,
    row,
    section,
    sign_in,
    tick,
)
from tests.support import UNIT_EXAMPLES, create_army, sheet_of, unit_url


@pytest.fixture
def page(page_of, owner, company):
    page = page_of(owner)
    page.goto(unit_url(company, "alpha"))
    return page


@pytest.fixture
def slow_server(monkeypatch):
    """Earlier requests take longer than later ones, as if they could overtake."""
    delays, change_unit = itertools.cycle([0.7, 0.05, 0.4]), writes.change_unit

    def delayed(*args):
        time.sleep(next(delays))
        return change_unit(*args)

    monkeypatch.setattr(writes, "change_unit", delayed)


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
    follow(page, "Print")
    expect(page.locator(".roster .total")).to_contain_text("942")


def test_a_bad_number_is_told_at_its_field_and_kept(page, company):
    figures = field(page, "Figures")
    figures.fill("11")
    expect(page.locator("#unit-figures")).to_contain_text("Enter a whole number from 2 to 10.")
    choose(page, "Morale", "High")
    expect_total(page, "unit", 103)
    expect(figures).to_have_value("11")
    expect(page.locator("#save-status")).to_have_text("One change is not saved")
    assert alpha(company).figures == 6
    figures.fill("5")
    expect_saved(page)


def test_the_start_of_a_refused_number_is_not_left_saved(page, company):
    field(page, "Figures").select_text()
    page.keyboard.type("2")
    expect_total(page, "unit", 89)
    page.keyboard.type("5")
    expect_total(page, "unit", 99)
    expect(page.locator("#unit-figures")).to_contain_text("This change is not saved.")
    assert alpha(company).figures == 6
    done(page)
    expect(page.locator("#unsaved")).to_contain_text("Alpha: set Figures to “25”")


def test_after_a_minute_offline_edits_arrive_once_and_in_order(page, company):
    page.clock.install()
    page.context.set_offline(True)
    field(page, "Unit name").fill("Offline")
    choose(page, "Armor", "Heavy")
    choose(page, "Quality", "High")
    choose(page, "Armor", "Medium")
    expect(page.locator("#unsaved")).to_contain_text("No connection")
    page.clock.run_for(60_000)
    assert alpha(company).name == "Alpha"
    page.context.set_offline(False)
    expect_saved(page)
    expect(page.locator("#unsaved")).to_be_hidden()
    assert alpha(company).name == "Offline"
    assert alpha(company).pick("armor.medium")
    assert sheet_of(company).army.revision == 1 + 4


def test_a_lost_answer_is_retried_and_applied_once(page, company):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    done(page)
    page.route(f"**{company.get_absolute_url()}", lose_the_answer, times=1)
    act(page, "Duplicate", "Alpha")
    expect_total(page, "army", 952 + 99)
    assert len(sheet_of(company).design.units) == 8


def test_an_expired_login_keeps_what_was_typed(page, company):
    # A poll that finds the login gone leaves for the sign-in page. Here the typing comes first.
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    page.wait_for_load_state("networkidle")
    page.context.clear_cookies()
    notes(page).fill("Written while signed out")
    expect(page.locator("#unsaved")).to_contain_text("You are signed out")
    page.locator("#unsaved").get_by_role("link", name="Sign in").click()
    sign_in(page, "owner")
    expect_saved(page)
    expect(notes(page)).to_have_value("Written while signed out")
    assert alpha(company).notes == "Written while signed out"


def test_two_presses_offline_are_two_edits(page_of, owner):
    dragon = next(each["unit"] for each in UNIT_EXAMPLES if each["case"] == "Dragon")
    units = [dragon | {"id": "dragon", "picks": []}]
    army = create_army(owner, {"ruleset": "castles", "format": "open", "cap": 99, "units": units})
    page = page_of(owner)
    page.goto(unit_url(army, "dragon"))
    add = section(page, "Monstrous traits").get_by_role("button", name="Add Grafted weapon")
    expect(add).to_be_visible()
    page.context.set_offline(True)
    for _ in range(2):
        add.click()
        pause(page)
    page.context.set_offline(False)
    expect(page.locator(".pick-line")).to_have_count(2)
    assert len(sheet_of(army).unit("dragon").picks) == 2


def test_squads_added_offline_arrive_next_day_from_the_home_page(page_of, owner, company):
    page = page_of(owner, phone=True)
    context = page.context
    page.goto(company.get_absolute_url())
    open_unit(page, "Alpha")
    context.set_offline(True)
    done(page)
    for _ in range(2):
        press_add(page, "Line")
    expect(page.locator("#waiting-units li")).to_have_text(["Line Waiting to be added"] * 2)
    page.close()

    context.set_offline(False)
    context.route(f"**{company.get_absolute_url()}", lambda route: route.abort())
    page = context.new_page()
    for address in ("print/", "table/", "/admin/", "/"):
        page.goto(address if address.startswith("/") else company.get_absolute_url() + address)
        expect(page.locator("#unsaved")).to_contain_text("2 changes are waiting to be saved.")
    context.unroute_all()
    expect(page.locator("#unsaved")).to_contain_text("2 changes are now saved.")
    expect(page.locator(".tile").first).to_contain_text(str(952 + 2 * 99))
    assert len(sheet_of(company).design.units) == 9


def test_a_refusal_on_later_delivery_is_seen(page, owner, company):
    page.context.set_offline(True)
    field(page, "Figures").fill("5")
    expect(page.locator("#unsaved")).to_contain_text("No connection")
    context = page.context
    page.close()
    writes.remove_unit(writes.WriteRequest(owner, company.pk), "alpha")
    context.set_offline(False)
    page = context.new_page()
    page.goto("/")
    expect(page.locator("#unsaved")).to_contain_text("Alpha: set Figures to “5”")
    expect(page.locator("#unsaved")).to_contain_text("Alpha has been removed by owner.")
    press(page, "Restore the unit")
    expect(page.locator(".tile").first).to_contain_text("947")


def test_a_unit_that_a_partner_removes_holds_up_nothing(page, rival, company):
    Membership.objects.create(army=company, user=rival, role=Role.EDITOR)
    writes.remove_unit(writes.WriteRequest(rival, company.pk), "alpha")
    choose(page, "Armor", "Heavy")
    done(page)
    open_unit(page, "Bravo")
    field(page, "Unit name").fill("Bears")
    writes.duplicate_unit(writes.WriteRequest(rival, company.pk), "mortar")
    for name in ("Bears", "Mortar 2"):
        expect(row(page, name)).to_be_visible()
    expect(page.locator("#save-status")).to_have_text("One change is not saved")
    page.get_by_text("Removed units").click()
    press(page, "Restore Alpha")
    expect(row(page, "Alpha").locator(".price")).to_have_text("133")
    expect_saved(page)


def test_a_typo_delivered_late_takes_back_nothing_of_a_partners(page, owner, company):
    page.context.set_offline(True)
    field(page, "Figures").fill("5x")
    writes.change_unit(
        writes.WriteRequest(owner, company.pk), company.units.get(key="alpha").pk, {"figures": "8"}
    )
    page.context.set_offline(False)
    expect(page.locator("#save-status")).to_have_text("One change is not saved")
    assert alpha(company).figures == 8


def test_an_outage_lets_no_edit_overtake_another(page, company):
    page.route("**/*", lambda route: route.abort())
    act(page, "Move down", "Alpha")
    page.wait_for_timeout(4000)
    page.unroute_all()
    act(page, "Move down", "Bravo")
    expect_saved(page)
    assert [name for name, _ in roster(page)][1:4] == ["Alpha", "Bravo", "Militia"]


def test_what_is_changed_before_the_scripts_have_loaded_is_saved(page, company):
    held = []
    page.route("**/static/live.js", lambda route: held.append(route))
    page.reload(wait_until="commit")
    field(page, "Unit name").fill("Early")
    choose(page, "Armor", "Heavy")
    held[0].continue_()
    expect_total(page, "unit", 133)
    assert alpha(company).name == "Early"


def test_a_stuck_edit_is_set_aside_and_discarded_alone(page, company):
    def fail(route):
        if "armor.heavy" in (route.request.post_data or ""):
            return route.fulfill(status=502)
        return route.continue_()

    page.route("**/units/*/", fail)
    choose(page, "Armor", "Heavy")
    field(page, "Figures").fill("5")
    open_unit(page, "Bravo")
    field(page, "Unit name").fill("Bears")
    expect(row(page, "Bears")).to_be_visible()
    assert alpha(company).figures == 6
    stuck = page.locator("#unsaved li", has_text="Alpha: choose Heavy armor")
    expect(stuck).to_contain_text("Set aside")
    stuck.get_by_role("button", name="Discard").click()
    expect_saved(page)
    assert alpha(company).figures == 5
    assert alpha(company).pick("armor.light")


def test_an_answer_that_is_not_ours_means_try_again(page, company):
    def portal(route):
        if route.request.method == "POST" and not seen:
            seen.append(route)
            return route.fulfill(status=200, content_type="text/html", body="<h1>Club Wi-Fi</h1>")
        return route.continue_()

    seen = []
    page.route("**/units/*/", portal)
    choose(page, "Armor", "Heavy")
    expect_total(page, "unit", 133)
    expect_saved(page)
    assert (len(seen), company.changes.count()) == (1, 2)


def test_two_tabs_send_one_queue_once_and_both_show_it(page, company):
    other = page.context.new_page()
    other.goto(company.get_absolute_url())
    page.context.set_offline(True)
    tick(page, "Special rules", "Stealthy")
    act(other, "Duplicate", "Alpha")
    for tab in (page, other):
        expect(tab.locator("#unsaved")).to_contain_text("2 changes are waiting")
    page.context.set_offline(False)
    for tab in (page, other):
        expect_total(tab, "army", 952 + 10 + 109)
        assert roster(tab)[1:3] == [("Alpha", "109"), ("Alpha 2", "109")]


def test_one_users_edits_are_neither_shown_to_another_nor_sent_by_them(page, rival, company):
    Membership.objects.create(army=company, user=rival, role=Role.EDITOR)
    page.context.set_offline(True)
    field(page, "Figures").fill("5")
    expect(page.locator("#unsaved")).to_contain_text("No connection")
    context = page.context
    context.clear_cookies()  # first, because a tab that is closing can slip online and send
    page.close()
    context.set_offline(False)
    page = context.new_page()
    page.goto(unit_url(company, "alpha"))
    sign_in(page, "rival")
    field(page, "Unit name").fill("His")
    expect_saved(page)
    assert (alpha(company).name, alpha(company).figures) == ("His", 6)


def test_a_comment_is_posted_once_beside_an_unsaved_edit(page, company, slow_server):
    field(page, "Figures").fill("5")
    comment(page, "Five will do")
    expect(page.locator("#thread")).to_contain_text("Five will do")
    assert Comment.objects.count() == 1
    assert page.url.endswith(unit_url(company, "alpha"))


def test_earlier_comments_can_be_read(page_of, company):
    Comment.objects.bulk_create(
        Comment(army=company, author=company.owner, write_id=n, text=f"Remark {n}.")
        for n in range(50)
    )
    page = page_of(company.owner)
    page.goto(company.get_absolute_url())
    section(page, "Comments").get_by_role("link", name="Earlier comments").click()
    page.wait_for_url("**all", wait_until="networkidle")
    expect(page.locator("#thread li")).to_have_count(50)


def test_an_arrival_makes_nobody_fetch_the_comments(page_of, rival, company):
    Membership.objects.create(army=company, user=rival, role=Role.EDITOR)
    page = page_of(company.owner)
    page.goto(company.get_absolute_url())
    expect(section(page, "Comments")).to_contain_text("None yet.")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page_of(rival).goto(company.get_absolute_url())
    expect(page.locator("#presence")).to_contain_text("rival", timeout=20_000)
    page.wait_for_timeout(500)
    assert [url for url in asked if "/comments/" in url] == []


def test_a_comment_survives_a_sign_up_in_another_tab_and_tells_of_lost_access(page_of, company):
    type(company).objects.update(edit_link="secret")
    page = page_of(None)
    page.goto("/armies/join/secret/")
    press(page, "Join as an editor")
    page.wait_for_url(f"**{company.get_absolute_url()}")
    other = page.context.new_page()
    other.goto("/accounts/signup/")
    create_account(other, "kim")
    comment(page, "First")
    expect(page.locator("#thread")).to_contain_text("First")
    expect_saved(page)
    page.goto(company.get_absolute_url() + "comments/", wait_until="networkidle")
    Membership.objects.all().delete()
    page.get_by_label("Add a comment").fill("Second")
    press(page, "Comment")
    expect(page.locator("#unsaved")).to_contain_text("comment “Second”")
    expect(page.locator("#unsaved")).to_contain_text("no longer open to you")


def test_a_comment_that_is_being_written_outlives_the_access(page_of, rival, company):
    Membership.objects.create(army=company, user=rival, role=Role.EDITOR)
    page = page_of(rival)
    page.goto(company.get_absolute_url())
    section(page, "Comments").get_by_label("Add a comment").fill("A long thought")
    sharing.set_member(actor=company.owner, army_id=company.pk, username="rival", role=None)
    expect(page.get_by_role("heading", name="Nothing here")).to_be_visible()
    expect(page.locator("#unsaved")).to_contain_text("comment “A long thought”")
