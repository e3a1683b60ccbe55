"""What a player does on her phone after a game of Salvagers."""

from playwright.sync_api import expect

from tests.browser.steps import add_unit, follow, pause, press, section
from tests.campaigns.between.crews import League, model


def throw(page, *faces):
    for number, face in enumerate(faces, 1):
        page.get_by_label(f"Die {number}").first.fill(str(face))
    pause(page)
    press(page, "Record")


def test_from_the_injuries_to_a_printed_sheet_and_a_correction(page_of, owner):
    league = League(owner)
    north = league.crew(
        "north", model("boss", "boss"), model("ace", "specialist"), model("hand", "hand", "rifle")
    )
    south = league.crew("south")
    results = {north: {"boss": ["down"], "ace": ["down"]}, south: {"hand": []}}
    battle = league.fight(results, north)

    page = page_of(north.user, phone=True)
    page.goto("/")
    follow(page, "4 things left to do")
    throw(page, 2, 2)
    expect(page.get_by_text("A bad leg")).to_be_visible()
    throw(page, 1, 2)
    expect(page.get_by_text("Dead +1")).to_be_visible()
    throw(page, 6)
    expect(page.get_by_role("button", name="Medic")).to_be_visible()
    pause(page)
    press(page, "Medic")
    expect(page.get_by_text("Medic +1")).to_be_visible()
    throw(page, 1, 1)
    expect(page.locator(".counters")).to_contain_text(str(300 - 165 + 10 + 20))

    north.buy(
        replace=[model("hand", "hand")], add=[model(f"new{n}", "hand", "vest") for n in range(3)]
    )
    follow(page, "Open the army")
    add_unit(page, "Hand")
    section(page, "Gear").get_by_role("checkbox", name="Rifle 25").check()
    expect(page.locator(".of-unit .stake")).to_contain_text("Scrip 30 → 5")
    page.locator(".of-unit").get_by_role("link", name="Review and pay").click()
    expect(page.get_by_text("Rifle from the stash")).to_be_visible()
    pause(page)
    press(page, "Confirm the purchase")
    expect(page.get_by_text("The purchase is confirmed.")).to_be_visible()

    follow(page, "Print")
    boss = page.locator(".cut-out", has=page.get_by_role("heading", name="Boss"))
    expect(boss).to_contain_text('4"')
    expect(boss).to_contain_text("Medic")

    league.correct(battle, results, south)
    page.goto("/")
    expect(page.get_by_text("It is overdrawn by 15 Scrip since battle 1.")).to_be_visible()


def test_dice_typed_ahead_are_kept_and_enter_makes_no_choice(page_of, owner):
    league = League(owner)
    north, south = league.crew("north"), league.crew("south")
    league.fight({north: {"boss": []}, south: {"hand": []}})
    north.answer("advance", "boss", dice=[6])

    page = page_of(north.user, phone=True)
    page.goto(north.page)
    income = page.get_by_role("group", name="Income")
    income.get_by_label("Die 1").fill("3")
    income.get_by_label("Die 2").fill("4")
    income.get_by_label("Die 2").press("Enter")
    expect(page.get_by_text("Income: 7 on 2D6")).to_be_visible()
    assert north.steps == ["advance"]


def test_of_two_sides_only_the_last_one_ticked_has_won(page_of, owner):
    league = League(owner)
    north, south = league.crew("north"), league.crew("south")
    page = page_of(owner, phone=True)
    page.goto(f"/campaigns/{league.id}/battles/new/?forces={north.id}&forces={south.id}")
    page.get_by_text("north won").click()
    page.get_by_text("south won").click()
    expect(page.get_by_label("south won")).to_be_checked()
    expect(page.get_by_label("north won")).not_to_be_checked()
