"""An owner adds a published game, and players build from it. tests/fenland.py has its prices."""

from playwright.sync_api import expect

from config.accounts.models import User
from tests import fenland, support
from tests.browser.steps import (
    add_unit,
    choose,
    done,
    expect_saved,
    expect_total,
    field,
    follow,
    pause,
    press,
    press_add,
    section,
    sign_in,
)


def add_owner():
    User.objects.create_superuser("boss", password=support.PASSWORD)


def test_an_owner_uploads_a_game_and_a_child_process_imports_it(prepared_site, open_page):
    site = prepared_site()
    site.call(add_owner)
    archive = {"name": "game.zip", "mimeType": "", "buffer": fenland.zip_of(fenland.files())}
    with site.serve() as server:
        page = open_page(f"http://127.0.0.1:{server.port}")
        page.goto("/admin/")
        sign_in(page, "boss")
        follow(page, "Add a published game")
        page.get_by_label("Or upload its files").set_input_files(archive)
        press(page, "Import the game")
        expect(page.get_by_role("radio", name="pts")).to_be_checked(timeout=60_000)
        press(page, "Go on")
        page.get_by_role("link", name="Review and publish").click(timeout=60_000)
        press(page, "Publish edition 1")
        expect(page.get_by_text("Published Fenland Raiders (sample), edition 1.")).to_be_visible()


def test_a_player_builds_on_a_phone_while_a_friend_watches(page_of, owner, published):
    page = page_of(owner, phone=True)
    page.goto("/armies/new/fenland/")
    page.get_by_label("Reed Wardens").check()
    press(page, "Start building")
    expect(page.locator("#army-total")).to_be_visible()
    other = page_of(owner)
    other.goto(page.url)

    add_unit(page, "Reeve")
    choose(page, "Weapon", "Axe")
    expect_total(page, "unit", 40 + 5)
    done(page)
    add_unit(page, "Wardens")
    expect(section(page, "Options")).to_contain_text("5 of 5–10")
    field(page, "Warden").fill("12")
    field(page, "Warden").blur()
    press(page, "Make it 10× Warden")
    expect_total(page, "unit", 10 * 8)
    done(page)
    expect_total(other, "army", 45 + 80)

    press_add(page, "Scouting Wing")
    expect_saved(page)
    press(page, "Add to Scouting Wing")
    pause(page)
    page.get_by_role("button", name="Add Heron Rider").locator("visible=true").click()
    expect_total(other, "army", 125 + 10 + 55)


def test_edits_made_without_a_signal_arrive(page_of, owner, published):
    army = fenland.army_of(owner, "reeve", "wardens")
    page = page_of(owner, phone=True)
    page.goto(support.unit_url(army, "wardens"))
    page.context.set_offline(True)
    choose(page, "Weapon", "Bow")
    section(page, "Options").get_by_role("checkbox", name="Banner").check()
    page.context.set_offline(False)
    expect_total(page, "unit", 5 * (8 + 2) + 5)
    expect_saved(page)
