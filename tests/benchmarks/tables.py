"""The tables of a game night: their event, and two phones at each."""

import html
import itertools
import json
import re
import time
import uuid
from urllib.parse import urlencode

from django.test import override_settings

from campaigns.models import Tap
from config.accounts.models import User
from tests import support
from tests.benchmarks.crowd import ARRIVING, CSRF, SESSION, Editor
from tests.campaigns.night import Night, press

TAP_EVERY = 10
"""Seconds, on each phone."""
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@override_settings(ALLOWED_HOSTS=["testserver"], RATE_LIMITS=False)
def seed(tables):
    names = [f"Player{number:03}" for number in range(2 * tables)]
    terms = {"game": "squads:standard", "players_confirm": "on", "shows_live_scores": "on"}
    night = Night(User.objects.create_user("host"), names, **terms)
    clients = {name: night.join(name, support.company()) for name in names}
    press(night.client, night.url + "players/", "Publish them all")
    phones = []
    for pairing in night.start_round(minutes=90):
        for side, force in enumerate(pairing.forces, 1):
            client = clients[force.name]
            url = client.post(f"{night.url}tables/{pairing.pk}/track/").url
            client.get(url)
            cookie = f"{SESSION}={client.cookies[SESSION].value}; csrftoken={CSRF}"
            phones.append({"cookie": cookie, "url": url, "side": side})
    return {"phones": phones, "screen": night.public_url}


def audit(acknowledged):
    stored = set(Tap.objects.values_list("write_id", flat=True))
    return {"lost": sorted(set(acknowledged) - stored)}


class Phone(Editor):
    """Polls every second, and scores a point now and then. It notes when it first saw each."""

    def run(self):
        self.tapped_at, self.seen_at = {}, {}
        self.stop.wait(self.random.uniform(0, ARRIVING))
        self.ask("GET", self.plan["url"], htmx=False)
        self.opened_at = time.monotonic()
        field = f"score:{self.plan['side']}:1:Points"
        for tick in itertools.count(1):
            self.ask("GET", self.plan["url"])
            if self.stop.wait(1):
                self.closed_at = time.monotonic()
                return
            if tick % TAP_EVERY == 0:
                self.score(field, tick // TAP_EVERY)

    def score(self, field, points):
        write_id = uuid.uuid4().hex
        body = urlencode(
            {"field": field, "value": points, "base": points - 1, "write_id": write_id}
        )
        self.tapped_at[field, points] = time.monotonic()
        self.write("POST", self.plan["url"], body, FORM, write_id=write_id)

    def ask(self, *args, **kwargs):
        text = super().ask(*args, **kwargs)
        state = re.search(r'data-values="(.*?)"', text or "")
        for each in json.loads(html.unescape(state[1])).items() if state else ():
            self.seen_at.setdefault(each, time.monotonic())
        return text


def delays_between(phones):
    """List the seconds from each tap until the other phone had it, once both were open."""
    delays = []
    for one, other in zip(phones[::2], phones[1::2], strict=True):
        for tapper, watcher in ((one, other), (other, one)):
            opened = watcher.opened_at
            taps = {
                tap: at
                for tap, at in tapper.tapped_at.items()
                if opened < at < watcher.closed_at - 3
            }
            delays += [watcher.seen_at[tap] - at for tap, at in taps.items()]
    return delays
