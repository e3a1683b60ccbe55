"""An organizer's journey, through the admin alone."""

import openpyxl
import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from rules.admin.scope import change_url
from rules.models import Option, Ruleset
from tests import support
from tests.armies.usage.reading import army, shared
from tests.browser.steps import add_unit, choose, expect_total, follow, pause, press, tick


def save(page):
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist .success")).to_be_visible()


def open_row(page, game, name):
    page.get_by_label("Breadcrumbs").get_by_role("link", name=game).click()
    page.locator(".tables").get_by_role("link", name=name, exact=True).click()


def require(page, field, choice):
    page.locator(f"#id_{field}_from").select_option(label=choice)
    page.locator(f"#id_{field}_add").click()


def test_house_rules_from_copy_to_regret(page_of, rival, owner, company, tmp_path):
    page = page_of(rival)
    page.goto("/")
    follow(page, "Change a game")
    follow(page, "Copy a game")
    page.get_by_label("Name of your game").fill("Club rules")
    press(page, "Create the game")
    invitation = page.get_by_label("Send this link").input_value()

    player = page_of(owner, phone=True)
    player.goto(invitation)
    press(player, "Add it to my games")
    player.goto(f"{company.get_absolute_url()}rules/")
    follow(player, "Club rules")
    press(player, "Move")
    expect(player.get_by_text("now uses Club rules, edition 1")).to_be_visible()
    giants = support.company(ruleset="club-rules", name="Giants", cap=1200)
    giants["units"][1]["picks"].append({"option": "special.very-large"})
    support.create_army(rival, giants)

    follow(page, "Armor")
    page.locator("[name=options-0-cell_normal]").fill("18")
    save(page)
    follow(page, "Search, ban or reprice options")
    page.locator("#searchbar").fill('"Very Large"')
    press(page, "Search")
    page.get_by_role("checkbox", name="action - Very Large", exact=False).first.check()
    page.get_by_label("Action:").select_option("ban")
    press(page, "Go")

    open_row(page, "Club rules", "Special rules")
    follow(page, "Add an option with requirements")
    page.get_by_label("Name:").fill("Jet pack")
    page.get_by_label("Price:").fill("8")
    require(page, "needs", "Any option tagged Power armor")
    require(page, "excludes", "Special rules › Slow")
    save(page)

    open_row(page, "Club rules", "Support weapons")
    with page.expect_download() as download:
        follow(page, "Download for Excel")
    download.value.save_as(sheet := tmp_path / download.value.suggested_filename)
    workbook = openpyxl.load_workbook(sheet)
    workbook.active["C2"] = 6
    workbook.save(sheet)
    follow(page, "Upload or paste")
    page.get_by_label("Choose a file").set_input_files(sheet)
    press(page, "Preview")
    expect(page.get_by_text("0 added, 1 changed")).to_be_visible()
    press(page, "Import into the draft")

    follow(page, "Try the draft")
    follow(page, "Infantry")
    before = int(page.locator("#unit-total").inner_text())
    choose(page, "Armor", "Light")
    expect_total(page, "unit", before + 18)
    expect_total(page, "live", before + 17)
    tick(page, "Special rules", "Jet pack")
    expect(page.locator(".problems")).to_contain_text("Jet pack needs")

    follow(page, "Review and publish")
    expect(page.locator(".differences tbody tr")).to_have_count(4)
    expect(page.locator("#impact")).to_contain_text("2 armies change price")
    expect(page.locator(".affected")).to_have_count(1)
    expect(page.locator(".affected")).to_contain_text("Very Large")
    page.get_by_label("Note for players").fill("No more giants.")
    press(page, "Publish edition 2")
    follow(page, "Editions")
    follow(page, "Revert to edition 1")
    press(page, "Publish edition 3")
    follow(page, "Rulebook")
    expect(page.locator("#changes")).to_contain_text("Back to the rules of edition 1.")
    live = Ruleset.objects.get(key="club-rules").live.rules
    assert live.options["armor.light"].row.prices["normal"] == 17


def test_a_game_from_nothing_to_a_priced_unit(page_of, rival):
    page = page_of(rival)
    page.goto("/admin/")
    follow(page, "Start from nothing")
    page.get_by_label("Name of your game").fill("Pirates")
    page.get_by_label("Usual points cap").fill("100")
    press(page, "Create the game")
    follow(page, "Add a unit type")
    for label, value in {"Name:": "Crew", "Most figures:": "8", "Base cost:": "10"}.items():
        page.get_by_label(label).fill(value)
    save(page)
    follow(page, "Add a table")
    page.get_by_label("Name:").first.fill("Weapon")
    page.get_by_label("Players pick:").select_option(label="Exactly one")
    save(page)
    follow(page, "Upload or paste")
    page.get_by_label("Paste cells").fill("Weapon\tCost\nCutlass\t2\nMusket\t3,5/figure")
    press(page, "Preview")
    press(page, "Import into the draft")
    follow(page, "Review and publish")
    press(page, "Publish edition 1")

    player = page_of(None, phone=True)
    player.goto(page.get_by_label("Send this link").input_value())
    press(player, "Add it to my games")
    press(player, "Start a Pirates army")
    add_unit(player, "Crew")
    expect_total(player, "unit", 12)
    player.get_by_role("textbox", name="Figures").fill("3")
    choose(player, "Weapon", "Musket")
    expect_total(player, "unit", "20.5")


def test_a_row_is_added_to_a_table_and_another_taken_back(page_of, organizer, squads):
    page = page_of(organizer, phone=True)
    table = squads.tables.get(key="special")
    count = table.options.count()
    page.goto(change_url(table))
    press(page, "Add another Option")
    page.locator(f"[name=options-{count}-name]").fill("Jet pack")
    page.locator(f"[name=options-{count}-price]").fill("8")
    pause(page)
    press(page, "Add another Option")
    page.locator(f"#options-{count + 1}").get_by_role("button", name="Remove").click()
    save(page)
    assert table.options.count() == count + 1
    assert table.options.get(name="Jet pack").price == 8


@pytest.mark.parametrize(("scheme", "phone"), [("light", False), ("dark", True)])
def test_each_kind_of_page_is_accessible_and_fits(
    page_of, site_owner, squads, battlegroups, company, scheme, phone
):
    shared(company)
    army(site_owner, "horde", "mob", public=True)
    medic = support.option_row(squads, "special.medic")
    Option.objects.filter(pk=medic.pk).update(price=6)
    addresses = [
        *(reverse(f"admin:{name}", args=[squads.pk]) for name in ("overview", "publish")),
        reverse("admin:faction", args=[battlegroups.pk, "horde"]),
        reverse("admin:faction-import", args=[battlegroups.pk, "horde"]) + "?sheet=entries",
        reverse("admin:rules_option_changelist") + f"?table__id__exact={medic.table_id}&o=2",
        change_url(medic),
        change_url(squads.tables.get(key="armor")),
        change_url(battlegroups.counting_rules.first()),
        reverse("admin:accounts_user_changelist"),
    ]
    page = page_of(site_owner, phone=phone, color_scheme=scheme)
    found = []
    for address in addresses:
        page.goto(address)
        found += [
            (address, violation["id"], violation["nodes"][0]["html"])
            for violation in Axe().run(page).response["violations"]
            if violation["impact"] in ("serious", "critical")
        ]
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append((address, "wider than the screen"))
    assert found == []
