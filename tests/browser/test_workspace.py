"""Getting around in the workspace, alone and beside a partner."""

import pytest
from playwright.sync_api import expect

from armies import writes
from armies.matches import moves
from armies.models import Membership, Role
from armies.writes import WriteRequest
from config.accounts.models import User
from tests.browser.steps import (
    act,
    choose,
    done,
    double_tap,
    expect_saved,
    expect_total,
    field,
    follow,
    notes,
    open_unit,
    pause,
    press,
    roster,
    row,
    section,
)
from tests.support import create_army, large_company, sheet_of, unit_url


def screens(page):
    return page.evaluate("document.documentElement.scrollHeight / innerHeight")


def top_of(locator):
    return round(locator.bounding_box()["y"])


@pytest.fixture
def partner(company, rival):
    Membership.objects.create(army=company, user=rival, role=Role.EDITOR)
    return lambda: WriteRequest(rival, company.pk)


def test_a_phone_shows_the_army_and_a_unit_at_a_glance(page_of, owner, company):
    page = page_of(owner, phone=True)
    page.goto(company.get_absolute_url())
    assert len(roster(page)) == 7
    last = row(page, "Hammer").bounding_box()
    assert last["y"] + last["height"] < top_of(page.locator(".panel"))
    assert screens(page) < 2
    open_unit(page, "Alpha")
    assert screens(page) < 2
    page.locator("#at-armor > summary").click()
    page.get_by_role("radio", name="Heavy").click()
    expect_total(page, "unit", 99 - 17 + 51)
    expect(page.get_by_text("3 armor dice.", exact=True).first).to_be_visible()


def test_a_laptop_shows_roster_editor_and_bill_side_by_side(page_of, owner, company):
    page = page_of(owner, viewport={"width": 1280, "height": 800})
    page.goto(unit_url(company, "alpha"))
    boxes = [page.locator(each).bounding_box() for each in ("#units", "#editor", "#bill")]
    assert sorted(boxes, key=lambda box: box["x"]) == boxes
    assert all(box["y"] + box["height"] < 800 for box in boxes)


def test_done_and_back_return_to_the_same_place(page_of, owner):
    army, page = create_army(owner, large_company(30)), page_of(owner, phone=True)
    page.goto(army.get_absolute_url())
    row(page, "Extra 15").scroll_into_view_if_needed()
    place = top_of(row(page, "Extra 15"))
    for leave in (done, lambda page: page.go_back()):
        open_unit(page, "Extra 15")
        assert page.url.endswith(unit_url(army, "extra-15"))
        leave(page)
        pause(page)
        assert top_of(row(page, "Extra 15")) == place
    page.go_forward()
    expect(field(page, "Unit name")).to_have_value("Extra 15")
    expect(page).to_have_title("Extra 15 · Musterbook")


def test_a_reload_keeps_the_open_table_and_its_search(page_of, owner, company):
    page = page_of(owner, phone=True)
    page.goto(unit_url(company, "alpha"))
    section(page, "Special rules").get_by_role("searchbox").fill("stealthy")
    page.reload()
    expect(page.get_by_label("Search Special rules")).to_have_value("stealthy")
    expect(page.get_by_role("checkbox", name="Stealthy")).to_be_visible()
    expect(page.get_by_role("checkbox", name="Medic")).to_be_hidden()


def test_an_address_with_a_place_opens_it(page_of, owner, company):
    page = page_of(owner, phone=True)
    page.goto(unit_url(company, "alpha") + "#at-support")
    expect(field(page, "LMG")).to_be_in_viewport()
    page.goto(company.get_absolute_url() + "#at-support")
    expect(field(page, "Air strike")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("action", "names"),
    [
        ("Duplicate", ["Alpha", "Bravo", "Bravo 2", "Militia"]),
        ("Remove", ["Alpha", "Militia", "Pickets", "Mortar"]),
        ("Move down", ["Alpha", "Militia", "Bravo", "Pickets"]),
    ],
)
def test_a_double_tap_in_a_menu_is_one_edit_and_nothing_else(
    page_of, owner, company, action, names
):
    page = page_of(owner, phone=True)
    page.goto(company.get_absolute_url())
    page.get_by_label("Actions for Bravo").click()
    double_tap(page, page.get_by_role("button", name=f"{action} Bravo"))
    expect_saved(page)
    assert [name for name, _ in roster(page)][1:5] == names
    assert company.changes.count() == 2
    assert page.url.endswith(company.get_absolute_url())


def test_a_double_tap_does_not_press_what_the_next_page_puts_there(page_of, owner, company):
    for name in ("ann", "bob", "cat"):
        company.memberships.create(user=User.objects.create_user(name), role=Role.EDITOR)
    page = page_of(owner, viewport={"width": 1280, "height": 1200})
    page.goto(company.get_absolute_url() + "share/")
    double_tap(page, page.get_by_role("button", name="Remove").first)
    assert company.memberships.count() == 2


def test_withdrawing_and_handing_over_wait_for_a_confirmation(page_of, owner, company, squads):
    terms = {"edition": squads.live, "format": "standard", "cap": 1000}
    match = moves.create_match(actor=owner, **terms)
    guest = User.objects.create_user("guest:1", is_guest=True)
    company.memberships.create(user=guest, role=Role.EDITOR)

    def state():
        for each in (match, company):
            each.refresh_from_db()
        return match.stage, company.owner

    page = page_of(owner, phone=True)
    for url, asking, confirming in [
        (match.get_absolute_url(), "Withdraw from the match", "Call it off"),
        (company.get_absolute_url() + "share/", "Make owner", "Hand it over"),
    ]:
        page.goto(url)
        before = state()
        press(page, asking)
        pause(page)
        assert state() == before
        with page.expect_navigation():
            press(page, confirming)
    assert state() == ("withdrawn", guest)


def test_a_double_tap_on_a_tick_box_ticks_it(page_of, owner, company):
    page = page_of(owner)
    page.goto(unit_url(company, "bravo"))
    section(page, "Special rules").get_by_role("searchbox").fill("is a medic")
    (label := page.locator("[id='option-special.medic'] label")).scroll_into_view_if_needed()
    double_tap(page, label)
    expect_total(page, "unit", 117 + 5)


def test_a_row_stays_under_the_mouse_when_one_above_it_is_removed(page_of, owner, company, partner):
    page = page_of(owner)
    page.goto(company.get_absolute_url())
    (militia := row(page, "Militia")).hover()
    place = top_of(militia)
    writes.remove_unit(partner(), "bravo")
    expect(row(page, "Bravo")).to_have_count(0)
    assert top_of(militia) == place


def test_nothing_moves_under_the_hand_while_a_partner_edits(page_of, owner, company, partner):
    page = page_of(owner)
    page.goto(unit_url(company, "alpha"))
    section(page, "Armor")
    notes(page).press_sequentially("Holds the ")
    expect_saved(page)
    mortar = row(page, "Mortar")
    mortar.hover()
    places = top_of(mortar), top_of(notes(page))
    page.mouse.down()
    writes.duplicate_unit(partner(), "bravo")
    many = {f"option:special.{key}": "1" for key in ("stealthy", "infiltration", "killer-instinct")}
    writes.change_unit(partner(), company.units.get(key="alpha").pk, many)
    expect(row(page, "Bravo 2")).to_be_visible()
    assert (top_of(mortar), top_of(notes(page))) == places
    expect(page.get_by_role("radio", name="Heavy")).to_be_visible()
    page.mouse.up()
    expect(field(page, "Unit name")).to_have_value("Mortar")


def test_typing_goes_on_while_a_partner_edits_the_same_unit(page_of, owner, company, partner):
    page = page_of(owner)
    page.goto(unit_url(company, "alpha"))
    notes(page).press_sequentially("Holds the ")
    expect_saved(page)
    writes.change_unit(partner(), company.units.get(key="alpha").pk, {"entry": "veterans"})
    expect(field(page, "Roster entry")).to_have_value("veterans")
    page.keyboard.type("bridge")
    expect_saved(page)
    assert sheet_of(company).unit("alpha").notes == "Holds the bridge"


def test_the_army_follows_its_fields_and_buttons(page_of, owner, company):
    page = page_of(owner)
    page.goto(company.get_absolute_url())
    section(page, "Format and settings")
    field(page, "Supply").select_option("supply.poor")
    expect(row(page, "Hammer").locator(".price")).to_have_text("195")
    field(page, "Tech level").select_option("tech.tl1")
    expect(row(page, "Hammer").get_by_role("img", name="3 problems")).to_be_visible()
    follow(page, "Standard Power armor needs Tech level 2")
    expect(page.get_by_role("radio", name="Standard Power")).to_be_visible()
    pause(page)
    press(page, "Set the army to Tech level 2")
    pause(page)
    done(page)
    expect(field(page, "Tech level")).to_have_value("tech.tl2")

    act(page, "Remove", "Alpha")
    expect(page.locator("#notice")).to_contain_text("Captain is no longer attached")
    press(page, "Undo")
    expect(row(page, "Captain")).to_contain_text("with Alpha")
    page.get_by_label("Actions for Hammer").press("Enter")
    page.get_by_role("button", name="Move up Hammer").press("Enter")
    expect(page.locator("#units .unit-row").last).to_contain_text("Mortar")
    expect(page.get_by_label("Actions for Hammer")).to_be_focused()

    field(page, "Format").select_option("open")
    expect(page.locator("#army-missions")).to_have_count(0)
    press(page, "Delete this army")
    press(page, "Undo")
    expect_total(page, "army", 952 - 40)


def test_the_workspace_works_without_javascript(page_of, owner, company):
    page = page_of(owner, java_script_enabled=False)
    page.goto(company.get_absolute_url())
    follow(page, "Edit Alpha")
    choose(page, "Quality", "Elite")
    field(page, "Figures").press("Enter")
    press(page, "Add Killer Instinct")
    expect_total(page, "unit", 10 + 60 + 20 + 22 + 10 + 22 + 5 + 10)
    section(page, "Special rules").get_by_role("link", name="Show all").click()
    page.get_by_role("checkbox", name="Stealthy").check()
    press(page, "Add a unit")
    press(page, "Add Line")
    expect(field(page, "Unit name")).to_have_value("Line")
    assert sheet_of(company).unit("alpha").pick("special.stealthy")
    choose(page, "Armor", "Heavy")
    press(page, "Done")
    expect(row(page, "Line").locator(".price")).to_have_text("133")


def test_a_double_tap_on_an_ordinary_form_makes_one_guest_who_is_this_browser(page_of, company):
    type(company).objects.update(edit_link="secret")
    page = page_of(None, phone=True)
    page.goto("/armies/join/secret/")
    held = []
    page.route("**/join/secret/", lambda route: held.append(route.fetch(max_redirects=0)), times=1)
    page.get_by_role("button", name="Join as an editor").evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 150); }"
    )
    expect(row(page, "Alpha")).to_be_visible()
    assert (len(held), company.memberships.count()) == (1, 1)
