"""The first journey, against `musterbook serve` as it is installed outside the checkout."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    add_unit,
    choose,
    create_account,
    done,
    expect_total,
    field,
    follow,
    press,
    section,
)
from tests.support import ROOT


def pip(*arguments):
    options = "--quiet", "--no-deps", "--no-build-isolation", "--no-index"
    subprocess.run([sys.executable, "-m", "pip", *arguments, *options], check=True)


@pytest.fixture(params=["wheel", "git"])
def installed(request, chromium, tmp_path):
    if request.param == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
        (source,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        source = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("This is no git clone, so installing from git was not tested.")
    pip("install", source, "--target", tmp_path / "site")
    return tmp_path / "site"


@contextmanager
def serving(site):
    environment = {
        "PYTHONPATH": site,
        "MUSTERBOOK_DATA_DIR": site.parent / "data",
        "PATH": os.defpath,
    }
    command = [sys.executable, site / "bin/musterbook", "serve", "--port", "0"]
    with subprocess.Popen(
        command, cwd=site.parent, env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            link = next(line.strip() for line in server.stdout if "/setup/" in line)
            yield re.match(r"http://[\d.:]+", link)[0], link
        finally:
            server.terminate()


def build_squads(page):
    press(page, "Start a Squads army")
    add_unit(page, "Infantry")
    expect_total(page, "unit", 60)
    choose(page, "Quality", "High")
    expect(page.locator("[id='option-armor.light'] .price")).to_have_text("19")
    section(page, "Support weapons")
    expect(page.locator("[id='option-support.hmg'] .price")).to_have_text("21 each")
    expect(page.get_by_role("row", name="High quality")).to_contain_text("42")
    expect_total(page, "army", 72)

    choose(page, "Quality", "Elite")
    expect(page.locator(".problems")).to_contain_text("Elite quality needs Killer Instinct.")
    press(page, "Add Killer Instinct")
    section(page, "Special rules")
    expect(page.get_by_role("checkbox", name="Killer Instinct")).to_be_checked()
    expect(page.locator(".problems")).to_have_count(0)
    page.get_by_label("Search Special rules").fill("is a medic")
    expect(page.get_by_role("checkbox", name="Stealthy")).to_be_hidden()
    page.get_by_role("checkbox", name="Medic").check()
    expect(page.locator("#picks-special")).to_contain_text("Killer Instinct, Medic")
    done(page)
    expect_total(page, "army", 105)

    add_unit(page, "Vehicle")
    choose(page, "Vehicle class", "Medium")
    choose(page, "Front armor", "D10")
    page.get_by_role("textbox", name="Dice").fill("3")
    section(page, "Fittings")
    press(page, "Add Vehicle weapon")
    field(page, "Agreed points").fill("25")
    expect(page.get_by_role("row", name="Vehicle weapon")).to_contain_text("agreed")
    done(page)
    expect_total(page, "army", 105 + 50 + 15 + 10 + 10 + 21 + 25)


def build_castles(page):
    press(page, "Start a Castles army")
    add_unit(page, "Hero")
    section(page, "Abilities")
    field(page, "Combat").fill("2")
    section(page, "Weapon").get_by_role("searchbox").fill("sword")
    press(page, "Add Sword")
    field(page, "Nifty (+1 Combat)").check()
    expect_total(page, "unit", 28)
    done(page)
    add_unit(page, "Monster")
    section(page, "Monstrous traits").get_by_role("checkbox", name="Flying").check()
    press(page, "Raise Speed")
    expect_total(page, "unit", 22)
    done(page)
    add_unit(page, "Siege engine")
    field(page, "Figures").fill("2")
    section(page, "Load")
    field(page, "Projectile").fill("5")
    done(page)
    add_unit(page, "Walls")
    section(page, "Wall")
    field(page, "Length in pegs").fill("32")
    field(page, "Height in inches").fill("4")
    done(page)
    expect_total(page, "army", "155.6")


def publish_dearer_medics(page, setup_link):
    page.goto(setup_link)
    create_account(page, "sample-organizer")
    follow(page, "Squads")
    follow(page, "Search, ban or reprice options")
    follow(page, "Medic")
    page.get_by_label("Price:").fill("6")
    press(page, "Save")
    follow(page, "Review and publish")
    press(page, "Publish edition 2")
    expect(page.get_by_text("Published Squads, edition 2.")).to_be_visible()


def test_the_journey(installed, open_page):
    with serving(installed) as (address, setup_link):
        page = open_page(address)
        page.goto("/")
        build_squads(page)
        page.goto("/")
        build_castles(page)
        follow(page, "Sign up")
        create_account(page, "sample-player")
        follow(page, "Armies")
        expect(page.get_by_role("link", name="My Castles army")).to_be_visible()

        publish_dearer_medics(open_page(address), setup_link)

        follow(page, "My Squads army")
        expect_total(page, "army", 236)
        follow(page, "See what changes")
        expect(page.get_by_role("row", name="Medic 5 6 +1")).to_be_visible()
        press(page, "Update to edition 2")
        expect_total(page, "army", 237)
