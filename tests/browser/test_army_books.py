"""An organizer enters a faction, and a player builds from it on a phone."""

import re

from playwright.sync_api import expect

from rules.models import Ruleset
from tests import support
from tests.browser.steps import (
    add_unit,
    done,
    expect_saved,
    expect_total,
    follow,
    pause,
    press,
    section,
)

ENTRIES = """Formation\tCategory\tUnits\tUpgrades\tCost
Tank Company\tCompany\tAny four of the following units: Light Tank, Heavy Tank\tFlak\t400 points
Scouts\tSupport\tThree Light Tanks\tNone\t100 points
Gunship\tAllies\tOne Gunship\tNone\t300 points
"""
OPTIONS = "Upgrade\tUnits\tCost\nFlak\tAdd one Flak Truck\t+50 points\n"
UNITS = """Name\tSpeed\tWeapons
Light Tank\t30 cm\tCannon
Heavy Tank\t20 cm\t2× Cannon
Flak Truck\t30 cm\t
Gunship\tFlyer\tCannon
"""
WEAPONS = "Name\tRange\tFirepower\nCannon\t45 cm\t4+\n"


def paste(page, sheet, text, kind=""):
    follow(page, f"Paste {sheet}")
    if kind:
        page.get_by_label("Kind of datasheet").fill(kind)
    page.get_by_label("Paste cells").fill(text)
    press(page, "Preview")
    pause(page)
    press(page, "Import into the draft")
    expect(page.get_by_text("Imported into the draft")).to_be_visible()
    pause(page)


def save(page):
    page.get_by_role("button", name="Save", exact=True).first.click()
    expect(page.locator(".messagelist .success")).to_be_visible()
    pause(page)


def test_from_a_spreadsheet_to_a_printed_army(page_of, owner):
    page = page_of(owner)
    page.goto("/admin/")
    follow(page, "Start from nothing")
    page.get_by_label("Name of your game").fill("Steppe")
    page.get_by_label("Usual points cap").fill("1500")
    press(page, "Create the game")
    follow(page, "Add a faction")
    page.get_by_label("Name:").fill("Riders")
    save(page)
    paste(page, "entries", ENTRIES)
    paste(page, "options", OPTIONS)
    paste(page, "datasheets", UNITS, "Unit")
    paste(page, "datasheets", WEAPONS, "Weapon")

    follow(page, "Add a rule")
    page.locator("[name=of]").first.select_option("category:support")
    page.locator("#id_basis").select_option("per-count")
    page.locator("#id_amount").fill("2")
    page.locator("[name=per_of]").first.select_option("category:company")
    save(page)
    expect(page.get_by_text("It reads: At most 2 Support for every Company.")).to_be_visible()
    follow(page, "Add a rule")
    page.locator("[name=of]").first.select_option("category:allies")
    page.locator("#id_basis").select_option("share-of-cap")
    page.locator("#id_share").fill("1/3")
    save(page)
    expect(page.get_by_text("It reads: At most 1/3 of the cap on Allies.")).to_be_visible()
    follow(page, "Review and publish")
    press(page, "Publish")
    expect(page.locator(".messagelist .success")).to_be_visible()

    game = Ruleset.objects.get(name="Steppe")
    terms = {"ruleset": game.key, "format": next(iter(game.live.rules.formats))}
    army = support.create_army(owner, support.battlegroup("riders", "scouts", "scouts") | terms)
    phone = page_of(owner, phone=True)
    phone.goto(army.get_absolute_url())
    add_unit(phone, "Tank Company")
    tanks = section(phone, "Tank Company units")
    tanks.get_by_label("Heavy Tank", exact=True).fill("2")
    tanks.get_by_label("Light Tank", exact=True).fill("2")
    expect(phone.locator("#unit-contents")).to_have_text("4 models: 2× Light Tank, 2× Heavy Tank")
    expect_saved(phone)
    done(phone)
    expect_total(phone, "army", 600)
    expect(phone.locator(".category", has_text="Support")).to_contain_text("2 of 2")
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")

    phone.goto(f"{army.get_absolute_url()}print/?part=roster")
    expect(phone.locator(".datasheets tbody th")).to_have_text(
        ["Light Tank", "Heavy Tank", "Cannon"]
    )


def test_the_rulebook_finds_the_same_while_typing_as_on_enter(page_of):
    page = page_of(None, phone=True)
    page.goto("/rules/battlegroups/")
    rows = page.locator("#book-text tbody th")
    page.get_by_label("Search the rules").fill("guns flak cm")
    expect(rows).to_have_text(["Flak wagon", "Colossus", "Flak guns"])
    page.get_by_label("Search the rules").press("Enter")
    page.wait_for_url(re.compile("q=guns"))
    expect(rows).to_have_text(["Flak wagon", "Colossus", "Flak guns"])
