"""A refused form comes back on its own page, with what was typed, and can be sent again."""

from playwright.sync_api import expect

from tests.browser.steps import press
from tests.campaigns.season import Season


def test_a_refused_invitation_is_mended_in_place(page_of, owner, rival, company):
    page = page_of(owner, phone=True)
    page.goto(company.get_absolute_url() + "share/")
    name = page.get_by_label("Invite by user name")
    name.fill("rivl")
    press(page, "Invite to edit")
    expect(page.get_by_role("alert")).to_contain_text("There is no user named “rivl”.")
    expect(name).to_have_value("rivl")
    name.fill("rival")
    press(page, "Invite to edit")
    assert page.url.endswith("/share/")
    press(page, "Make viewer")
    expect(page.get_by_role("listitem").filter(has_text="rival")).to_contain_text("Make editor")


def test_a_refused_cap_is_kept_and_its_address_leads_back(page_of, organizer, squads):
    (formation,) = Season(organizer, squads).outsiders(100)
    page = page_of(organizer, color_scheme="dark")
    page.goto(formation.force.get_absolute_url())
    page.get_by_text("Raise or lower its cap").click()
    change = page.get_by_label("Points above")
    change.fill("50")
    press(page, "Save its cap")  # without a reason
    expect(page.get_by_role("alert")).to_contain_text("Nothing was saved")
    expect(change).to_have_value("50")
    page.goto(page.url)
    assert page.url.endswith(formation.force.get_absolute_url())
