from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import field, follow, press, section
from tests.support import HERE, unit_url


def look(page):
    """Each page of the journey must fit a phone, and satisfy axe."""
    page.wait_for_load_state()
    violations = Axe().run(page).response["violations"]
    assert [
        (v["id"], v["nodes"][0]["html"])
        for v in violations
        if v["impact"] in ("serious", "critical")
    ] == []
    assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")


def formation_in(page, name):
    return page.get_by_role("group", name=name).first


def ledger(page):
    return page.locator("table:below(:text('Ledger')) tbody td:last-child")


def test_a_season_on_phones(page_of, organizer, owner, company):
    host, ours, theirs = (page_of(user, phone=True) for user in (organizer, owner, None))
    host.goto("/")
    follow(host, "Host a campaign")
    host.get_by_label("Campaign name").fill("Winter")
    host.get_by_label("Standard").check()
    press(host, "Start the campaign")
    invitation, campaign = field(host, "Invitation link").input_value(), host.url
    for page in (ours, theirs):
        page.goto(invitation)
        press(page, "Join the campaign")
        follow(page, "Enlist a force")

    press(ours, "Enlist Third Company")
    ours.get_by_text("Group units into formations").click()
    ours.get_by_role("checkbox", name="Pickets").check()
    ours.get_by_label("Into").select_option(label="Alpha")
    press(ours, "Regroup")
    expect(ours.locator(".unit-card").first).to_contain_text("Alpha, Pickets, led by Captain")
    field(ours, "Die of Bravo").fill("3")
    look(ours)
    press(ours, "Record the dice")

    theirs.get_by_label("Paste or type a list").fill((HERE / "examples/armyforge.txt").read_text())
    press(theirs, "Preview the formations")
    expect(theirs.locator("[data-total]")).to_have_text("1475")
    formation_in(theirs, "Formation 5").get_by_label("Kind").select_option("war-engine")
    look(theirs)
    press(theirs, "Enlist these formations")
    expect(theirs.get_by_text("475 over the cap")).to_be_visible()

    host.reload()
    follow(host, "Log a battle")
    for award in ("Claimed an objective", "In an assault", "Wiped out a formation"):
        formation_in(host, "Bravo of").get_by_label(award).check()
    walker = formation_in(host, "SIEGE WALKER of")
    walker.get_by_role("checkbox", name="Wiped out", exact=True).check()
    walker.get_by_label("D3 thrown at the table").fill("1")
    host.get_by_label("Third Company won").check()
    look(host)
    press(host, "Log the battle")
    expect(host.get_by_role("listitem").filter(has_text="Bravo")).to_contain_text(
        "Promoted to Veteran"
    )
    expect(host.get_by_role("listitem").filter(has_text="SIEGE WALKER")).to_contain_text(
        "Wiped out"
    )
    first_battle = host.url
    look(host)

    ours.goto(company.get_absolute_url())
    expect(ours.locator("#army-formations")).to_contain_text("Veteran, 7 XP")
    ours.goto(unit_url(company, "bravo"))
    section(ours, "Support").get_by_label("Show all").check()
    press(ours, "Lower RPG")
    press(ours, "Raise HMG")
    expect(ours.locator("[id='option-support.hmg']")).to_contain_class("held")
    expect(ours.locator("#stakes")).to_contain_text("13% changed: costs D3 experience")
    follow(ours, "Review")
    ours.get_by_label("D3 thrown at the table").fill("2")
    look(ours)
    press(ours, "Confirm the reorganization")
    expect(ledger(ours)).to_have_text(["3", "7", "5"])

    host.goto(campaign)
    look(host)
    follow(host, "Log a battle")
    press(host, "Log the battle")
    expect(host.get_by_role("heading", name="Battle 2")).to_be_visible()
    host.goto(first_battle)
    follow(host, "Correct")
    formation_in(host, "Bravo of").get_by_label("In an assault").uncheck()
    press(host, "See the effect")
    expect(host.get_by_role("row", name="Bravo 6 (Veteran) 5 (Experienced)")).to_be_visible()
    look(host)
    press(host, "Confirm")
    expect(host.get_by_role("heading", name="Corrections")).to_be_visible()
    ours.reload()
    expect(ledger(ours)).to_have_text(["3", "6", "4", "5"])
    look(ours)
