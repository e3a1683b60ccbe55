"""Two people edit at random over a bad network. Nothing may be lost, doubled or left unseen."""

import os
import random
import re
import time
from collections import Counter
from contextlib import suppress
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import Error, expect

from armies.models import Comment, Membership, Role
from rules.engine.schema.exact import show
from tests.browser import steps
from tests.support import sheet_of

SEEDS = range(int(os.environ.get("CHAOS_SEEDS", "2")))
STEPS = 45
FAULTS = {"none": 5, "late": 3, "no request": 1, "no answer": 2, "foreign": 1, "foreign answer": 1}
ARMORS = ["Light", "Medium", "Heavy"]


class Network:
    """Stands between one person's scripts and the server, and notes each edit that it carries."""

    def __init__(self, seed):
        self.random, self.is_bad = random.Random(seed), True
        self.late, self.sent, self.refused = [], {}, set()

    def carry(self, route):
        request = route.request
        if request.resource_type not in ("fetch", "xhr"):
            return route.continue_()
        fields = dict(parse_qsl(request.post_data or "", keep_blank_values=True))
        if fields:
            self.sent.setdefault(
                fields["write_id"], (request.url, fields["field"], fields["value"])
            )
        (fault,) = self.random.choices(list(FAULTS), FAULTS.values()) if self.is_bad else ["none"]
        with suppress(Error):  # the tab was closed meanwhile
            response = None if fault in ("no request", "foreign") else route.fetch()
            if fields and response and not response.ok:
                self.refused.add(fields["write_id"])
            if fault.startswith("no "):
                route.abort()
            elif fault.startswith("foreign"):
                route.fulfill(status=200, content_type="text/html", body="<h1>Club Wi-Fi</h1>")
            elif fault == "late":
                self.late.append((route, response))
            else:
                route.fulfill(response=response)
        return None

    def deliver_late_answers(self):
        self.random.shuffle(self.late)
        while self.late:
            route, response = self.late.pop()
            with suppress(Error):
                route.fulfill(response=response)


class Person:
    def __init__(self, page, army, seed):
        self.page, self.url = page, army.get_absolute_url()
        self.random, self.network = random.Random(seed), Network(seed)
        self.pressed, self.typed = Counter(), {}
        page.context.route(lambda url: "/static/" not in url, self.network.carry)
        page.goto(self.url)

    def step(self):
        actions = {
            self.pick_armor: 4,
            self.write_notes: 3,
            self.add: 2,
            self.duplicate: 1,
            self.remove: 2,
            self.undo: 2,
            self.comment: 1,
            self.reload: 1,
            self.close_the_tab: 1,
        }
        (action,) = self.random.choices(list(actions), actions.values())
        self.page.set_default_timeout(2000)
        # What they reached for may be gone, or not have loaded. Then they made no edit.
        with suppress(Error, AssertionError):
            action()
        self.page.set_default_timeout(15_000)
        self.network.deliver_late_answers()

    def some_unit(self):
        self.page.keyboard.press("Escape")
        if "/units/" in self.page.url:
            steps.done(self.page)
        # Few, so that the two get in each other's way.
        return self.random.choice(steps.roster(self.page)[1:4] or [("Captain", "")])[0]

    def in_an_editor(self):
        if "/units/" not in self.page.url or self.random.random() < 0.3:
            steps.row(self.page, self.some_unit()).first.get_by_role("link").first.click()
            steps.pause(self.page)
            self.network.deliver_late_answers()

    def pick_armor(self):
        self.in_an_editor()
        radio = steps.section(self.page, "Armor").get_by_role(
            "radio", name=self.random.choice(ARMORS)
        )
        # In one step with the look, because a partner's pick may land between the two.
        if radio.evaluate("radio => !radio.checked && (radio.click(), true)"):
            self.pressed["table:armor"] += 1

    def write_notes(self):
        self.in_an_editor()
        text, box = f"note {self.random.random()}", steps.notes(self.page).element_handle()
        url = box.evaluate("box => location.origin + box.closest('[data-url]').dataset.url")
        box.fill(text)
        self.typed[url] = text

    def add(self):
        self.some_unit()
        steps.press_add(self.page, "Line")
        self.pressed["unit:recruit"] += 1

    def duplicate(self):
        steps.act(self.page, "Duplicate", self.some_unit())
        self.pressed["unit:duplicate"] += 1

    def remove(self):
        steps.act(self.page, "Remove", self.some_unit())
        self.pressed["unit:remove"] += 1

    def undo(self):
        undo = self.page.locator("#notice").get_by_role("button", name="Undo")
        if undo.is_visible():
            undo.click()
            self.pressed["unit:restore"] += 1
            steps.pause(self.page)
        else:
            self.page.goto(self.url + "history/")
            with suppress(Error), self.page.expect_navigation():
                self.page.get_by_role("button", name="Undo").first.click()
            self.reopen(self.url)

    def comment(self):
        steps.comment(self.page, f"comment {self.random.random()}")
        self.pressed["text"] += 1

    def reload(self):
        self.reopen(self.page.url)

    def close_the_tab(self):
        context = self.page.context
        self.page.close()
        self.page = context.new_page()
        self.reopen(self.url)

    def reopen(self, url):
        for _ in range(3):  # a page reloads itself once what was waiting has arrived
            with suppress(Error):
                return self.page.goto(url, timeout=15_000)
        raise TimeoutError(url)

    def check_the_fate_of_each_edit(self, applied):
        sent = self.network.sent
        on_the_wire = Counter(field for _, field, _ in sent.values() if field != "notes")
        assert on_the_wire == self.pressed
        last_typed = {url: text for url, field, text in sent.values() if field == "notes"}
        assert last_typed == self.typed

        latest = {edit[:2]: write_id for write_id, edit in sent.items()}
        for write_id in sent.keys() - applied:
            assert write_id in self.network.refused, sent[write_id]
            was_replaced = ":" in (field := sent[write_id][1]) or field == "notes"
            if not was_replaced or field.startswith("unit:") or write_id in latest.values():
                told = self.page.locator(f"[data-edit='{write_id}']:visible").first
                expect(told).to_contain_text(re.compile("ot saved|before yours arrived"))

    def check_the_screen(self, sheet):
        # By name, since the roster groups them by category.
        units = sorted((u.name, show(sheet.report.quotes[u.id].total)) for u in sheet.design.units)
        deadline = time.monotonic() + 15
        while sorted(steps.roster(self.page)) != units and time.monotonic() < deadline:
            self.page.wait_for_timeout(200)
        assert sorted(steps.roster(self.page)) == units
        steps.expect_total(self.page, "army", show(sheet.report.total))
        for key, row in sheet.rows.items():
            if self.page.url.endswith(row.get_absolute_url()):
                unit = sheet.unit(key)
                armor = [pick.option for pick in unit.picks if pick.option.startswith("armor.")]
                chosen = self.page.locator("[name='table:armor']:checked")
                expect(chosen).to_have_value(armor[0] if armor else "")
                expect(steps.notes(self.page)).to_have_value(unit.notes)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_edit_is_applied_once_or_visibly_refused(page_of, owner, rival, company, seed):
    Membership.objects.create(army=company, user=rival, role=Role.EDITOR)
    people = [
        Person(page_of(owner), company, f"she {seed}"),
        Person(page_of(rival, phone=True), company, f"he {seed}"),
    ]
    turns = random.Random(seed)
    for _ in range(STEPS):
        turns.choice(people).step()
    for person in people:
        person.network.is_bad = False
        person.network.deliver_late_answers()
    for person in people:
        status = person.page.locator("#save-status")
        expect(status).not_to_have_text(steps.UNSAVED, timeout=60_000)

    applied = [
        *company.changes.values_list("write_id", flat=True),
        *Comment.objects.values_list("write_id", flat=True),
    ]
    assert len(applied) > STEPS / 3
    for person in people:
        person.check_the_fate_of_each_edit(applied)
        steps.discard_all(person.page)
    for person in people:
        person.check_the_screen(sheet_of(company))
        person.page.context.unroute_all(behavior="ignoreErrors")
