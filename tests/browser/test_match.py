import re

from playwright.sync_api import expect

from tests import support
from tests.browser.steps import (
    act,
    add_unit,
    choose,
    done,
    expect_saved,
    expect_total,
    field,
    follow,
    press,
    section,
)


def record_answers(page):
    """Everything that the server sends to this browser, static files aside."""
    answers = []

    def record(route):
        response = route.fetch(max_redirects=0)
        answers.append(f"{response.text()} {response.headers.get('location')}")
        route.fulfill(response=response)

    page.route(lambda url: "/static/" not in url, record)
    # A redirect's target does not pass through the route.
    page.on("load", lambda: answers.append(page.content()))

    def everything():
        text = support.without_random_ids(" ".join([*answers, page.content()]))
        return re.sub(r' d="[^"]*"', "", text).lower()  # an icon's outline is all numbers

    return everything


def build_a_standard_list(page):
    page.goto("/")
    follow(page, "Start with a faction")
    page.get_by_label("Points cap").fill("770")
    page.get_by_label("Frontier Guard").check()
    page.get_by_label("Name (optional)").fill("Night Patrol")
    press(page, "Start building")
    add_unit(page, "Line")
    done(page)
    act(page, "Duplicate", "Line")
    expect(page.locator(".problems")).to_contain_text("Line needs 33 more.")
    act(page, "Duplicate", "Line 2")
    expect_saved(page)
    add_unit(page, "Officer")
    field(page, "Attached to").select_option(label="Line 2")
    done(page)
    section(page, "Support cards")
    press(page, "Raise Minefield")
    expect(page.locator("#totals")).to_contain_text("Legal, not ready")
    for mission in ("Raid", "Last stand", "Outflank"):
        choose(page, "Missions", mission)
    expect(page.locator("#totals .verdict")).to_have_text("Ready")
    expect_total(page, "army", 3 * 99 + 89 + 27)


def test_two_phones_play_the_sealed_bid(page_of, rival):
    theirs = support.company(
        cap=770, support=[], missions=["decapitate", "evacuate", "reconnoiter"]
    )
    theirs["units"] = theirs["units"][:5]
    support.create_army(rival, theirs)  # 489 points
    host, friend = page_of(None, phone=True), page_of(rival, phone=True)

    build_a_standard_list(host)
    sent_to_host, sent_to_friend = record_answers(host), record_answers(friend)
    follow(host, "Set up a match")
    host.get_by_label("Your name").fill("North")
    press(host, "Create the match")
    expect(host.get_by_alt_text("QR code")).to_be_visible()
    friend.goto(field(host, "Invitation link").input_value())
    press(friend, "Accept and join")
    expect(host.get_by_role("heading", name="North against rival")).to_be_visible()

    press(host, "Seal Night Patrol")
    expect(friend.get_by_text("Sealed", exact=True)).to_be_visible()
    for secret in ("413", "357", "night patrol", "minefield", "frontier"):
        assert secret not in sent_to_friend()
    assert "489" not in sent_to_host()

    press(friend, "Seal Third Company")
    for page in (host, friend):
        expect(page.get_by_role("heading", name="North wins the bid")).to_be_visible()
    assert "413" in sent_to_friend()
    assert not any(mission in sent_to_friend() for mission in ("raid", "last stand", "outflank"))
    assert not any(
        mission in sent_to_host() for mission in ("decapitate", "evacuate", "reconnoiter")
    )
    expect(friend.get_by_role("button", name="Play as")).to_have_count(0)

    press(host, "Play as Blue")
    press(friend, "Last stand")
    for page in (host, friend):
        expect(page.get_by_role("heading", name="Objective: Last stand")).to_be_visible()
        for row in (
            "Color Blue Red",
            "Total 413 489",
            "Bid 357 won 281",
            "Tactical Point Pool 6 6",
        ):
            expect(page.get_by_role("row", name=row)).to_be_visible()
    assert host.locator("#match").inner_text() == friend.locator("#match").inner_text()
