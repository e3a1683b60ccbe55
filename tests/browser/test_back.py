"""Back keeps what was typed, though every page with a form is drawn anew."""

import pytest
from playwright.sync_api import expect

from armies.models import Role
from armies.writes import sharing
from campaigns.models import Campaign
from config.accounts.models import User
from tests.browser.steps import press, sign_in
from tests.campaigns.season import Season

pytestmark = pytest.mark.django_db(transaction=True)


def test_back_keeps_a_form_and_sending_it_again_is_a_new_submission(page_of, owner):
    page = page_of(owner)
    page.goto("/campaigns/new/squads/")
    page.fill("[name=name]", "Winter")
    page.fill("[name=cap]", "750")  # which no browser keeps by itself
    for _ in range(2):
        with page.expect_navigation():
            page.press("[name=name]", "Enter")
        page.go_back()
        expect(page.locator("[name=cap]")).to_have_value("750")
    assert list(Campaign.objects.values_list("name", "cap")) == [("Winter", 750)] * 2
    page.goto("/")
    page.goto("/campaigns/new/squads/")
    expect(page.locator("[name=name]")).to_have_value("")


def test_what_was_typed_gives_way_to_a_value_saved_since(page_of, owner):
    page = page_of(owner)
    page.goto("/accounts/")
    page.fill("[name=email]", "typed@example.com")
    page.reload()
    expect(page.locator("[name=email]")).to_have_value("typed@example.com")
    User.objects.update(email="saved@example.com")
    page.reload()
    expect(page.locator("[name=email]")).to_have_value("saved@example.com")


def test_no_password_is_kept_and_back_shows_nothing_after_signing_out(page_of, owner):
    page = page_of(owner)
    page.goto("/accounts/password/")
    page.fill("[name=old_password]", "tin-soldier")
    page.goto("/accounts/")
    assert "tin-soldier" not in page.evaluate("JSON.stringify(sessionStorage)")
    with page.expect_navigation():
        page.get_by_role("button", name="Sign out").click()
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("Sign in")


def test_back_shows_the_next_person_nothing_that_the_last_one_typed(page_of, owner, rival, squads):
    season = Season(owner, squads)
    season.admit(rival)
    page = page_of(owner)
    page.goto(season.url + "enlist/")
    page.fill("[name=text]", "Hidden reserves 300")
    page.goto("/accounts/")
    with page.expect_navigation():
        press(page, "Sign out")
    assert "Hidden" not in page.evaluate("JSON.stringify(sessionStorage)")
    page.goto("/accounts/login/")
    with page.expect_navigation():
        sign_in(page, rival.username)
    with page.expect_navigation():
        page.evaluate("history.go(-4)")
    expect(page.locator("[name=text]")).to_have_value("")


@pytest.mark.parametrize("export", ["export/", "print/"])
def test_back_ticks_the_secrets_that_the_page_holds(export, page_of, owner, company):
    sharing.set_link(actor=owner, army_id=company.pk, role=Role.VIEWER, on=True)
    page = page_of(owner)
    page.goto(f"{company.get_absolute_url()}{export}?share=on")
    with page.expect_navigation():
        page.get_by_label("Read-only link").click()
    page.go_back()
    expect(page.get_by_label("Read-only link")).to_be_checked()
