"""What people do in a browser, by the names that they see."""

from playwright.sync_api import expect

from tests.support import PASSWORD

expect.set_options(timeout=15_000)


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def choose(page, table, name):
    page.get_by_role("group", name=table, exact=True).get_by_role("radio", name=name).first.check()


def field(page, label):
    return page.get_by_label(label, exact=True)


def expect_saved(page):
    expect(page.locator("#save-status")).to_have_text("Saved")


def expect_total(page, of, points):
    expect(page.locator(f"#{of}-total")).to_have_text(str(points))


def add_unit(page, name):
    press(page, f"Add {name}")
    page.wait_for_url("**/units/*/")


def done(page):
    follow(page, "Done")
    page.wait_for_selector("#units")


def create_account(page, name):
    page.get_by_label("User name").fill(name)
    page.locator("#id_password1").fill(PASSWORD)
    page.locator("#id_password2").fill(PASSWORD)
    press(page, "Create the account")
    expect(page.get_by_text(f"Welcome, {name}.").last).to_be_visible()
