"""One account on two devices, and a partner, set the same fields over a bad network.

Every value is typed only once, so history tells who replaced which. What each had seen is read
from their screens, and never from what their pages sent.
"""

import itertools
import os
import random
from contextlib import suppress
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import Error, expect

from armies.models import Membership, Role
from config.lib.merge import Merged
from tests.browser import steps
from tests.support import sheet_of

SEEDS = range(int(os.environ.get("CHAOS_SEEDS", "1")))
TURNS = 70
LONGEST_DELAY = 15
"""In turns."""
FIELDS = ("name", "notes", "cap")
FAULTS = {
    "none": 8,
    "lost request": 1,
    "lost answer": 2,
    "late request": 1,
    "late answer": 1,
    "arrives after it was given up": 1,
}
# The look and the act are one step, so that no partner's change can land between the two.
TYPE = """(input, text) => {
    input.focus();
    const seen = input.value;
    input.value = text;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    return seen;
}"""
CHOOSE = """(button) => {
    const view = document.querySelector("#sections .conflict");
    if (!view) return null;
    const shown = ["[data-theirs]", "[data-mine]"].map((s) => view.querySelector(s).textContent);
    view.querySelector(button).click();
    return shown;
}"""


class Network:
    def __init__(self, context, seed):
        self.context, self.random = context, random.Random(seed)
        self.is_bad = False
        self.delayed = []
        self.conflicts = []
        context.route(lambda url: "/armies/" in url, self.carry)

    def carry(self, route):
        request, fault = route.request, "none"
        if self.is_bad:
            (fault,) = self.random.choices(list(FAULTS), FAULTS.values())
        with suppress(Error):  # the page has stopped waiting
            match fault:
                case "none":
                    route.fulfill(response=self.forward(request))
                case "lost request":
                    route.abort()
                case "lost answer":
                    self.forward(request)
                    route.abort()
                case "late request":
                    self.later(lambda: route.fulfill(response=self.forward(request)))
                case "late answer":
                    response = self.forward(request)
                    self.later(lambda: route.fulfill(response=response))
                case "arrives after it was given up":
                    self.later(lambda: self.forward(request))
                    route.abort()

    def forward(self, request):
        response = self.context.request.fetch(request)
        if response.status == 409:
            (mine,) = parse_qs(request.post_data)["value"]
            self.conflicts.append((mine.strip(), response.json()["conflict"]["theirs"]))
        return response

    def later(self, deliver):
        self.delayed.append([self.random.randint(1, LONGEST_DELAY), deliver])

    def pass_time(self, turns=1):
        for delayed in list(self.delayed):
            delayed[0] -= turns
            if delayed[0] <= 0:
                self.delayed.remove(delayed)
                with suppress(Error):
                    delayed[1]()


class Device:
    def __init__(self, page, army, seed, numbers):
        self.page, self.numbers = page, numbers
        self.random, self.network = random.Random(seed), Network(page.context, seed)
        self.seen = set()
        self.seen_before = {}
        """For each value that was typed here, all that had been seen when it was last chosen."""
        self.last_typed = {}
        self.given_up = set()
        page.goto(army.get_absolute_url())
        steps.notes(page)

    def input(self, name):
        return self.page.locator(f"#army-field-{name}")

    def act(self):
        if self.random.random() < 0.3:
            self.choose(self.random.choice(["[data-use-mine]", "[data-keep-theirs]"]))
        else:
            self.type(self.random.choice(FIELDS))
        # Spare the test the pauses between attempts.
        self.page.evaluate("dispatchEvent(new Event('online'))")

    def type(self, name):
        value = str(next(self.numbers))
        seen = self.input(name).evaluate(TYPE, value + self.random.choice(["", " "]))
        self.seen.add(seen.strip())
        self.seen_before[value] = set(self.seen)
        self.last_typed[name] = value

    def choose(self, button):
        shown = self.page.evaluate(CHOOSE, button)
        if shown is None:
            return
        theirs, mine = (text.strip() for text in shown)
        self.seen.add(theirs)
        if button == "[data-use-mine]":
            self.seen_before[mine] = set(self.seen)
        else:
            self.given_up.add(mine)

    def settle(self):
        self.network.is_bad = False
        self.network.pass_time(LONGEST_DELAY)
        status = self.page.locator("#save-status")
        for _ in range(len(FIELDS) * 2):
            self.page.evaluate("dispatchEvent(new Event('online'))")
            expect(status).not_to_have_text(steps.UNSAVED, timeout=60_000)
            self.choose("[data-use-mine]")
        steps.expect_saved(self.page)
        self.page.evaluate("document.activeElement.blur()")


def play(page_of, owner, rival, army, seed):
    Membership.objects.create(army=army, user=rival, role=Role.EDITOR)
    numbers = itertools.count(2000)
    devices = [
        Device(page_of(user), army, f"{seed} {number}", numbers)
        for number, user in enumerate([owner, owner, rival])
    ]
    turns = random.Random(seed)
    for device in devices:
        device.network.is_bad = True
    for _ in range(TURNS):
        turns.choice(devices).act()
        for device in devices:
            device.network.pass_time()
    for device in devices:
        device.settle()
    return devices


def replacements(army):
    """Return each old value with the one that replaced it."""
    return [
        (str(change.before["army"][name]), str(value))
        for change in army.changes.filter(revision__gt=1)
        for name, value in change.after["army"].items()
    ]


def replaced_unseen(army, devices):
    seen_before = {value: seen for each in devices for value, seen in each.seen_before.items()}
    return [(old, new) for old, new in replacements(army) if old not in seen_before[new]]


@pytest.fixture(autouse=True)
def _stop_carrying(browser, open_page):
    yield
    for context in browser.contexts:
        context.unroute_all(behavior="ignoreErrors")


@pytest.mark.parametrize("seed", SEEDS)
def test_no_value_is_replaced_unseen(page_of, owner, rival, company, seed):
    devices = play(page_of, owner, rival, company, seed)
    assert replaced_unseen(company, devices) == []

    saved = [new for _, new in replacements(company)]
    assert len(saved) == len(set(saved)) >= len(FIELDS)
    assert any(device.network.conflicts for device in devices)
    design = sheet_of(company).design
    for device in devices:
        assert set(device.last_typed.values()) <= {*saved, *device.given_up}
        # A late copy of an earlier request meets her later value, but nobody hears that answer.
        with_herself = [
            (mine, theirs)
            for mine, theirs in device.network.conflicts
            if theirs in device.seen_before and int(theirs) < int(mine)
        ]
        assert with_herself == []
        for name in FIELDS:
            expect(device.input(name)).to_have_value(str(getattr(design, name)))


def test_without_the_bases_values_are(page_of, owner, rival, company, monkeypatch):
    def last_wins(base, mine, theirs):
        return Merged(dict(mine), {})

    monkeypatch.setattr("config.web.field_edits.merge", last_wins)
    devices = play(page_of, owner, rival, company, seed=0)
    assert replaced_unseen(company, devices) != []
