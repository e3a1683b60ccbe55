"""A pasted list is enlisted and later replaced, on a phone."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Event, Force
from tests.campaigns.season import Season

pytestmark = pytest.mark.django_db(transaction=True)


def press(page, name):
    page.wait_for_timeout(350)  # or it is taken for the second half of a double tap
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()


def test_the_preview_adds_up_and_survives_back(page_of, owner, squads):
    season = Season(owner, squads)
    tanks, _ = season.outsiders(800, 200, player=owner, name="Tanks")
    season.fight(tanks)
    page = page_of(owner, phone=True)
    page.goto(tanks.force.get_absolute_url())
    page.get_by_role("link", name="Update the list").click()
    page.fill("[name=text]", "Tanks 1: 850\nGuns: 100")
    press(page, "Preview the formations")
    total = page.locator("[data-total]")
    page.fill("[name=form-1-points]", "100,1")
    page.fill("[name=form-2-name]", "Scouts")
    page.fill("[name=form-2-points]", "0.2")
    expect(total).to_have_text("950.3")
    press(page, "More rows")
    page.fill("[name=form-8-name]", "Cooks")
    page.fill("[name=form-8-points]", "10")

    press(page, "See what changes")
    expect(page.get_by_text("New: Cooks")).to_be_visible()
    page.go_back()
    expect(page.locator("[name=form-8-name]")).to_have_value("Cooks")
    expect(total).to_have_text("960.3")
    page.uncheck("[name=form-2-included]")
    press(page, "See what changes")
    press(page, "Confirm")
    standing = Force.objects.get().formations.filter(disbanded_at=None)
    assert [each.name for each in standing] == ["Tanks 1", "Guns", "Cooks"]


def test_the_first_page_is_already_in_the_readers_zone(page_of, owner, squads):
    season = Season(owner, squads)
    season.fight(*season.outsiders(100))
    Event.objects.update(at="2026-03-28T03:00Z")
    page = page_of(owner, timezone_id="America/Los_Angeles")
    page.goto(season.url)
    expect(page.locator(".timeline")).to_contain_text("27 Mar")
