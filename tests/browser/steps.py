"""What people do in a browser, by the names that they see."""

import re
import time

from playwright.sync_api import expect

from tests.support import PASSWORD

expect.set_options(timeout=15_000)
UNSAVED = re.compile("Saving…|Not saved yet")


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def section(page, name):
    """Open one of the rows that open in place."""
    row = (
        page.locator(".fold-row:visible")
        .filter(has=page.locator(".row-name", has_text=re.compile(rf"^\s*{re.escape(name)}")))
        .first
    )
    if row.get_attribute("open") is None:
        row.locator("> summary").click()
    return row


def choose(page, table, name):
    section(page, table).get_by_role("radio", name=name).first.check()


def tick(page, table, name):
    """In a long table, which shows an option once it is searched for."""
    row = section(page, table)
    row.get_by_role("searchbox").fill(name)
    row.get_by_role("checkbox", name=name).first.check()


def notes(page):
    return section(page, "Notes").get_by_role("textbox")


def field(page, label):
    return page.get_by_label(label, exact=True).locator("visible=true")


def expect_saved(page):
    expect(page.locator("#save-status")).to_have_text("Saved")


def expect_total(page, of, points):
    expect(page.locator(f"#{of}-total")).to_have_text(str(points))


def pause(page):
    """Long enough that the next tap in the same place is no double tap."""
    page.wait_for_timeout(450)


def press_add(page, name):
    press(page, "Add a unit")
    pause(page)
    page.get_by_role("button", name=f"Add {name}", exact=True).click()
    pause(page)


def add_unit(page, name):
    before = page.url
    press_add(page, name)
    page.wait_for_url(lambda url: url != before and "/units/" in url)
    expect(page.locator("#unit-total")).to_be_visible()


def row(page, name):
    return page.locator(".unit-row", has=page.locator("strong").get_by_text(name, exact=True))


def roster(page):
    """Each unit's name and price."""
    names, prices = (page.locator(f"#units .unit-row {each}") for each in ("strong", ".price"))
    return list(zip(names.all_text_contents(), prices.all_text_contents(), strict=False))


def double_tap(page, target):
    """The taps say when they were, since a busy machine may deliver them further apart."""
    box, session, start = target.bounding_box(), page.context.new_cdp_session(page), time.time()
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for timestamp in (start, start + 0.15):
        for kind in ("mousePressed", "mouseReleased"):
            tap = {"type": kind, "button": "left", "clickCount": 1, "timestamp": timestamp}
            session.send("Input.dispatchMouseEvent", place | tap)
        page.wait_for_timeout(150)
    pause(page)


def comment(page, text):
    section(page, "Comments").get_by_label("Add a comment").fill(text)
    page.get_by_role("button", name="Comment", exact=True).click()
    pause(page)


def discard_all(page):
    buttons = page.locator("[data-discard]:visible, [data-keep-theirs]:visible")
    while (button := buttons.first).count():
        button.click()
        pause(page)


def open_unit(page, name):
    row(page, name).locator(".unit-link").click()
    expect(field(page, "Unit name")).to_have_value(name)
    pause(page)


def act(page, action, name):
    """Do something from a unit's menu."""
    page.get_by_label(f"Actions for {name}", exact=True).click()
    page.get_by_role("button", name=f"{action} {name}", exact=True).click()
    pause(page)


def done(page):
    follow(page, "Done")
    expect(page.locator(".workspace:not(.unit-open)")).to_be_visible()
    pause(page)


def sign_in(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")


def create_account(page, name):
    page.get_by_label("User name").fill(name)
    page.locator("#id_password1").fill(PASSWORD)
    page.locator("#id_password2").fill(PASSWORD)
    press(page, "Create the account")
    expect(page.get_by_text(f"Welcome, {name}.").last).to_be_visible()
