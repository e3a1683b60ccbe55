"""Two phones at one table."""

import random
from collections import Counter

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from campaigns.models import Tap
from campaigns.tracker.access import slip_url
from tests import support
from tests.browser.steps import expect_saved, pause, press
from tests.browser.test_chaos import SEEDS, Network
from tests.campaigns import night as nights
from tests.campaigns.night import Night

STEPS = 60


def step(page, label, button="One more"):
    page.get_by_role("group", name=label).get_by_role("button", name=button).click()


def total(page, name):
    return page.get_by_label(f"Score of {name}")


def log_of(page):
    lines = page.locator("#log li > span, #earlier li > span").all_text_contents()
    return [" ".join(line.split()) for line in lines]


@pytest.fixture
def night(owner, live_server):
    night = Night(
        owner, game="squads:standard", score_parts="Held, Slain", players_confirm="on",
        shows_live_scores="on",
    )  # fmt: skip
    for name in ("Ann", "Bob"):
        night.join(name, support.company())
    nights.press(night.client, night.url + "players/", "Publish them all")
    night.start_round(mission="The Ford", minutes=90)
    return night


@pytest.fixture
def phone_of(night, page_of):
    def at_the_table(name, **options):
        page = page_of(night.force(name).player, phone=True, **options)
        page.goto(slip_url(night.pairing_of(name)))
        press(page, f"I am {name}")
        expect_saved(page)
        pause(page)
        return page

    return at_the_table


def test_a_game_from_its_first_turn_to_the_clubs_screen(night, phone_of, page_of):
    ann, bob = phone_of("Ann"), phone_of("Bob", color_scheme="dark")
    screen = page_of(None, viewport={"width": 1920, "height": 1080})
    screen.clock.set_system_time("2001-01-01")  # its own clock is years out
    screen.goto(night.public_url)
    nights.press(night.client, night.url, "Start the clock")
    for page in (ann, screen):
        expect(page.get_by_role("timer")).to_contain_text("1:29:")

    step(ann, "Ann: Held in turn 1", "+5")
    step(ann, "Ann: Tactical Point Pool", "One less")
    expect(total(bob, "Ann")).to_have_text("5", timeout=2000)

    bob.context.set_offline(True)
    for page in (ann, bob):
        press(page, "Next turn")
    bob.get_by_role("textbox", name="Bob: Slain in turn 2").fill("3")
    press(bob, "Mine")
    for _ in range(5):
        step(bob, "Bob: Alpha left", "One less")
    press(bob, "Undo")
    for _ in range(2):
        step(bob, "Bob: Pickets left", "One less")
    expect(bob.locator("#save-status")).to_have_text("No signal · 10 waiting")
    expect(bob.locator("#unsaved")).to_be_hidden()
    expect(bob.get_by_role("textbox", name="Bob: Alpha left")).to_have_value("2")
    expect(bob.locator("[data-earned]", has_text="Wiped out")).to_be_visible()
    bob.context.set_offline(False)
    expect_saved(bob)
    expect(ann.get_by_label("Turn", exact=True).first).to_have_text("2")
    expect(screen.locator(".live-score")).to_have_text(
        ["5", "3"] if night.pairing_of("Ann").first.name == "Ann" else ["3", "5"]
    )

    for page in (ann, bob):
        press(page, "Finish")
        report = page.get_by_role("dialog")
        alpha, pickets = (report.get_by_role("group", name=name) for name in ("Alpha", "Pickets"))
        expect(alpha.get_by_label("Fell below half strength")).to_be_checked()
        expect(pickets.get_by_label("Wiped out")).to_be_checked()
        press(page, "Agree to this result")
    expect(ann.get_by_text("This result counts")).to_be_visible()
    expect(screen.locator(".standings tbody tr").first).to_contain_text("1–0–0")
    expect(screen.locator(".standings tbody tr").first).to_contain_text("Ann")


def test_a_tap_stays_in_sight_when_a_poll_overtakes_its_answer(phone_of):
    ann, bob = phone_of("Ann"), phone_of("Bob")
    held = []
    bob.route(
        "**/*",
        lambda route: held.append(route) if route.request.post_data else route.continue_(),
    )
    step(bob, "Bob: Held")
    step(ann, "Ann: Held")
    expect(total(bob, "Ann")).to_have_text("1")
    bob.route("**/*", lambda route: route.abort())
    held[0].continue_()
    expect(bob.locator("#save-status")).to_have_text("No signal")
    expect(total(bob, "Bob")).to_have_text("1")


def test_a_page_drawn_just_before_a_tap_was_saved_shows_that_tap(phone_of):
    bob = phone_of("Bob")
    older = bob.request.get(bob.url)
    step(bob, "Bob: Held")
    expect(total(bob, "Bob")).to_have_text("1")
    expect_saved(bob)

    def older_page_and_no_polls(route):
        if route.request.is_navigation_request():
            return route.fulfill(response=older)
        return route.abort()

    bob.route(lambda url: "/static/" not in url, older_page_and_no_polls)
    bob.reload()
    expect(bob.locator("#save-status")).to_have_text("No signal")
    expect(total(bob, "Bob")).to_have_text("1")


def test_two_values_for_one_score_are_settled_at_the_table(phone_of):
    ann, bob = phone_of("Ann"), phone_of("Bob")
    bob.context.set_offline(True)
    step(ann, "Ann: Held", "+5")
    step(bob, "Ann: Held")
    expect_saved(ann)
    bob.context.set_offline(False)
    expect(bob.get_by_label("Theirs")).to_have_text("5")
    press(bob, "Use mine")
    expect(total(ann, "Ann")).to_have_text("1")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
def test_its_pages_are_accessible_and_fit(night, phone_of, page_of, scheme, width):
    options = {"color_scheme": scheme, "viewport": {"width": width, "height": 700}}
    found = []

    def check(page):
        found.extend(
            (page.url, violation["id"], violation["nodes"][0]["html"])
            for violation in Axe().run(page).response["violations"]
            if violation["impact"] in ("serious", "critical")
        )
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append((page.url, "wider than the screen"))

    ann = phone_of("Ann", color_scheme=scheme)
    ann.set_viewport_size(options["viewport"])
    step(ann, "Ann: Held")
    expect_saved(ann)
    ann.locator("details").evaluate_all("all => all.forEach((each) => (each.open = true))")
    for tab in ("Score", "Mine", "Log", "Finish") if width < 900 else ("Finish",):
        ann.get_by_role("button", name=tab, exact=True).click()
        check(ann)
    host = page_of(night.host, **options)
    pages = [night.url + page for page in ("", "players/", "manage/", "rounds/1/print/")]
    for address in ["/events/new/", "/offline/", night.public_url, *pages]:
        host.goto(address)
        check(host)
    assert found == []


def test_taps_that_the_server_fails_do_not_cover_the_controls(phone_of):
    ann = phone_of("Ann")

    def fail_taps(route):
        route.abort() if route.request.method == "POST" else route.continue_()

    ann.route("**/*", fail_taps)
    for _ in range(12):
        step(ann, "Ann: Held")
    expect(ann.locator("#unsaved li").first).to_be_visible(timeout=30_000)
    step(ann, "Ann: Held")
    expect(total(ann, "Ann")).to_have_text("13")


class Player:
    """Scores and takes casualties for her own side, and taps the turn on as the other does."""

    def __init__(self, page, name, seed):
        self.page, self.name, self.url = page, name, page.url
        self.random, self.network = random.Random(seed), Network(seed)
        self.taps = Counter()
        self.points = self.casualties = 0
        page.context.route(lambda url: "/static/" not in url, self.network.carry)

    def step(self):
        actions = {self.score: 5, self.lose_a_figure: 2, self.next_turn: 1, self.reload: 1}
        actions[self.close_the_tab] = 1
        (action,) = self.random.choices(list(actions), actions.values())
        action()
        self.network.deliver_late_answers()

    def score(self):
        press(self.page, "Score")
        step(self.page, f"{self.name}: Held")
        self.taps["score"] += 1
        self.points += 1

    def lose_a_figure(self):
        if self.casualties < 10:
            press(self.page, "Mine")
            step(self.page, f"{self.name}: Militia left", "One less")
            self.taps["left"] += 1
            self.casualties += 1

    def next_turn(self):
        press(self.page, "Next turn")
        self.taps["turn"] += 1
        pause(self.page)

    def reload(self):
        self.page.reload()

    def close_the_tab(self):
        context = self.page.context
        self.page.close()
        self.page = context.new_page()
        self.page.goto(self.url)


@pytest.mark.parametrize("seed", SEEDS)
def test_over_a_bad_network_each_tap_counts_once(phone_of, seed):
    players = [Player(phone_of(name), name, f"{name} {seed}") for name in ("Ann", "Bob")]
    turns = random.Random(seed)
    players[0].reload()
    for number in range(STEPS):
        turns.choice(players).step()
        if number == STEPS // 2:
            players[0].reload()
            players[1].close_the_tab()
    for player in players:
        player.network.is_bad = False
        player.network.deliver_late_answers()
    for player in players:
        expect(player.page.locator("#save-status")).to_have_text("Saved", timeout=60_000)

    stored = Counter(Tap.objects.values_list("write_id", flat=True))
    for player in players:
        sent = player.network.sent
        assert Counter(field.partition(":")[0] for _, field, _ in sent.values()) == player.taps
        assert [stored[write_id] for write_id in sent] == [1] * len(sent)
    for page in (player.page for player in players):
        for player in players:
            expect(total(page, player.name)).to_have_text(str(player.points))
            left = page.locator(f"input[aria-label='{player.name}: Militia left']")
            expect(left).to_have_value(str(10 - player.casualties))
        press(page, "Log")
        page.get_by_text("Earlier taps").click()
        expect(page.locator("#log li, #earlier li")).to_have_count(stored.total())
    assert log_of(players[0].page) == log_of(players[1].page)
    for player in players:
        player.page.context.unroute_all(behavior="ignoreErrors")
