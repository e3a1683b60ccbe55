from playwright.sync_api import expect

from armies.models import Membership, Role
from tests.browser.steps import (
    act,
    choose,
    comment,
    done,
    expect_saved,
    expect_total,
    field,
    follow,
    notes,
    pause,
    press,
    section,
)
from tests.browser.test_campaign import look
from tests.support import sheet_of, unit_url


def test_two_people_build_one_army(page_of, owner, rival, company):
    she, he, clubmate = page_of(owner), page_of(rival, phone=True), page_of(None, phone=True)
    she.goto(company.get_absolute_url())
    follow(she, "Share")
    press(she, "Make an edit link")
    press(she, "Make a read-only link")
    reading = field(she, "Link for viewers").input_value()
    he.goto(field(she, "Link for editors").input_value())
    press(he, "Join as an editor")
    follow(she, "Third Company")
    follow(she, "Edit Alpha")
    expect(he.locator("#presence")).to_have_text("owner has Alpha open")
    follow(he, "Edit Alpha")
    expect(she.locator("#presence")).to_have_text("rival has Alpha open")
    expect(he.locator("#presence")).to_have_text("owner has Alpha open")

    choose(she, "Armor", "Heavy")
    notes(she).press_sequentially("Holds the ")
    section(he, "Support").get_by_label("Show all").check()
    press(he, "Raise MMG")
    expect_saved(he)
    for page in (she, he):
        expect(page.locator("#unit-total")).to_have_text(str(99 + 34 + 10), timeout=2000)
    she.keyboard.type("bridge")
    expect(notes(he)).to_have_value("Holds the bridge")
    section(she, "Support")
    expect(field(she, "MMG")).to_have_value("1")

    choose(he, "Armor", "Medium")
    expect(section(she, "Armor").get_by_role("radio", name="Medium")).to_be_checked()
    choose(she, "Armor", "Heavy")
    expect_saved(she)
    expect(section(he, "Armor").get_by_role("radio", name="Heavy")).to_be_checked()
    look(she)

    field(she, "Unit name").focus()
    field(he, "Unit name").fill("Alpha Prime")
    expect(field(she, "Unit name")).to_have_value("Alpha Prime")

    comment(he, "Too <b>dear</b>?")
    section(she, "Comments").scroll_into_view_if_needed()
    expect(she.locator("#thread")).to_contain_text("Too <b>dear</b>?")
    press(she, "Resolve")
    expect(he.locator("#thread")).to_contain_text("resolved by owner")

    done(he)
    act(he, "Remove", "Alpha Prime")
    expect(she.locator("#bill")).to_contain_text("Alpha Prime has been removed by rival.")
    field(she, "Unit name").fill("Aces")
    expect(she.locator("#unsaved")).to_contain_text("set Unit name to “Aces”")
    press(she, "Restore it")
    pause(she)
    expect(he.get_by_role("link", name="Edit Aces")).to_be_visible()

    act(he, "Remove", "Mortar")
    field(he, "Points cap").fill("1100")
    expect_saved(he)
    done(she)
    follow(she, "History")
    removal = she.get_by_role("listitem").filter(has_text="Removed Mortar, −113")
    expect(removal).to_contain_text("rival")
    look(she)
    removal.get_by_role("button", name="Undo").click()
    expect_total(he, "army", 952 + 44)
    assert sheet_of(company).design.cap == 1100
    look(he)

    clubmate.goto(reading)
    look(clubmate)
    press(clubmate, "Fork this army")
    expect(clubmate.get_by_text("forked from Third Company by owner")).to_be_visible()

    she.goto(company.get_absolute_url() + "share/")
    look(she)
    press(she, "Make it public")
    press(she, "Revoke the edit link")
    expect(he.get_by_role("button", name="Fork this army")).to_be_visible()
    follow(he, "Armies")
    follow(he, "Gallery")
    expect(he.get_by_role("link", name="Third Company")).to_be_visible()
    look(he)


def test_notices_never_cover_the_end_of_the_editor(page_of, owner, rival, company):
    Membership.objects.create(army=company, user=rival, role=Role.EDITOR)
    she, he = page_of(owner), page_of(rival, phone=True)
    for page in (she, he):
        page.goto(unit_url(company, "alpha"))
    he.context.set_offline(True)
    for page, armor, text in ((he, "Heavy", "His\n" * 6), (she, "Medium", "Hers\n" * 6)):
        choose(page, "Armor", armor)
        notes(page).fill(text)
    expect_saved(she)
    he.context.set_offline(False)
    expect(he.locator("#unsaved .conflict")).to_have_count(2)
    he.locator("#unsaved details").evaluate("details => details.open = true")

    # The page makes room for the panel only when it is next drawn.
    he.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    he.evaluate("scrollTo(0, document.body.scrollHeight)")
    last, bar = he.locator(".fold-row:visible").last.bounding_box(), he.locator(".panel")
    assert last["y"] + last["height"] <= bar.bounding_box()["y"]
