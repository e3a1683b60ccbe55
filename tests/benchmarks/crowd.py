"""A crowd of browsers: their armies, their requests, and the check of what was saved."""

import asyncio
import html
import http.client
import itertools
import json
import random
import re
import threading
import time
import uuid
from urllib.parse import urlencode

from django.conf import settings
from django.test import Client

from armies.history import snapshots
from armies.models import Army, Change, Role
from armies.writes import sharing
from config.accounts.models import User
from config.accounts.tokens import issue_token
from tests.open_page import digests_in, known_in, values_in
from tests.support import create_army, large_company, sheet_of

CSRF = "c" * 32
SESSION = settings.SESSION_COOKIE_NAME
SQUADS = ["alpha", "bravo"]
ARRIVING = 60
"""Seconds, over which the watchers open their pages."""


def seed(editors, watchers, members=0):
    """Two editors to an army of 12 units. ``watchers`` have its link, and ``members`` need none."""

    def person(name):
        client, user = Client(), User.objects.create_user(name)
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return user, f"{SESSION}={client.cookies[SESSION].value}; csrftoken={CSRF}"

    armies, crowd = [], {"editors": [], "watchers": []}
    for n in range(editors):
        user, cookie = person(f"editor{n}")
        if n % 2 == 0:
            armies.append(army := create_army(user, large_company(12)))
            sharing.set_link(actor=user, army_id=army.pk, role=Role.VIEWER, on=True)
            army.refresh_from_db()
        else:
            sharing.set_member(
                actor=army.owner, army_id=army.pk, username=user.username, role=Role.EDITOR
            )
        unit = army.units.get(key=SQUADS[n % 2])
        crowd["editors"].append(
            {
                "cookie": cookie,
                "url": unit.get_absolute_url(),
                "unit": unit.pk,
                "army": army.pk,
                "token": issue_token(user),
            }
        )
    for n in range(watchers + members):
        army = armies[n % len(armies)]
        watcher = {
            "cookie": "",
            "url": f"{army.get_absolute_url()}view/",
            "query": f"?link={army.view_link}",
        }
        if n >= watchers:
            user, cookie = person(f"watcher{n}")
            sharing.set_member(
                actor=army.owner, army_id=army.pk, username=user.username, role=Role.VIEWER
            )
            watcher |= {"cookie": cookie, "query": ""}
        crowd["watchers"].append(watcher)
    return crowd


def audit(acknowledged):
    """What is stored, against the writes that were answered with success."""
    armies = list(Army.objects.all())
    return {
        "lost": sorted(set(acknowledged) - set(Change.objects.values_list("write_id", flat=True))),
        "at_odds_with_history": [
            a.pk for a in armies if snapshots.rebuild(a, a.revision) != sheet_of(a).design
        ],
        "names": {unit.pk: unit.name for army in armies for unit in army.units.all()},
        "notes": [
            sorted({army.notes, *(unit.notes for unit in army.units.all())}) for army in armies
        ],
    }


class Browser(threading.Thread):
    """One open page, on a connection that it keeps."""

    def __init__(self, port, plan, number, stop):
        super().__init__(daemon=True)
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        self.plan, self.stop, self.random = plan, stop, random.Random(number)
        self.times, self.errors, self.acknowledged, self.known = [], [], [], {}
        self.digests, self.values = {}, {}

    def ask(self, method, url, body=None, headers=None, *, htmx=True):
        """The answer's text, or None if it failed."""
        headers = {
            "Cookie": self.plan["cookie"],
            "X-CSRFToken": CSRF,
            **self.known,
            **(headers or {}),
        }
        start = time.perf_counter()
        try:
            self.connection.request(
                method, url, body, headers | ({"HX-Request": "true"} if htmx else {})
            )
            self.response = self.connection.getresponse()
            text, fault = (
                self.response.read().decode(),
                self.response.status >= 300 and self.response.status,
            )
        except (OSError, http.client.HTTPException) as error:
            self.connection.close()
            fault = repr(error)
        self.times.append(time.perf_counter() - start)
        if fault:
            self.errors.append(fault)
            return None
        if "data-part" in text and isinstance(self, Editor):
            self.digests |= digests_in(text)
            self.values |= values_in(text)
            self.known |= {f"X-Known-{name}": value for name, value in known_in(text).items()}
            self.known["X-Known-Parts"] = " ".join(self.digests.values())
        return text

    def write(self, *request, write_id):
        """Sent again, under the same id, until it is answered: as static/edit-queue.js does."""
        for _ in range(300):
            if self.ask(*request) is not None:
                self.acknowledged.append(write_id)
                return
            time.sleep(0.2)


class Watcher(Browser):
    def run(self):
        self.stop.wait(self.random.uniform(0, ARRIVING))
        url, query = self.plan["url"], self.plan["query"]
        text = self.ask("GET", url + query, htmx=False)
        while not self.stop.wait(5):
            if text:
                query = html.unescape(re.search(r'id="army"[^>]*?hx-get="(.*?)"', text)[1])
            text = self.ask("GET", url + query)
            if text and self.response.getheader("HX-Trigger"):
                self.ask("GET", url.replace("view/", "comments/"))


class LinkWatchers(Browser):
    """All those with a link, in one thread: a thread for each would take a third of a core."""

    def run(self):
        async def everyone():
            await asyncio.gather(*map(self.watch, self.plan))

        asyncio.run(everyone())

    async def watch(self, plan):
        await asyncio.sleep(self.random.uniform(0, ARRIVING))
        query, streams, headers = plan["query"], None, ""
        while not self.stop.is_set():
            start = time.perf_counter()
            reader, writer = streams = streams or await asyncio.open_connection(
                "127.0.0.1", self.connection.port
            )
            writer.write(
                f"GET {plan['url']}{query} HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n".encode()
            )
            head = await reader.readuntil(b"\r\n\r\n")
            length = re.search(rb"(?i)content-length: (\d+)", head)
            body = await reader.readexactly(int(length[1])) if length else b""
            self.times.append(time.perf_counter() - start)
            if (status := int(head.split()[1])) >= 300:
                self.errors.append(status)
            elif poll := re.search(rb'id="(?:army|season)"[^>]*?hx-get="(.*?)"', body):
                query = html.unescape(poll[1].decode())
            headers = "HX-Request: true\r\n"
            await asyncio.sleep(5)
        if streams:
            streams[1].close()


class Editor(Browser):
    """Polls every second, and in between changes a field every other second."""

    pause = 1
    last_name = None

    def run(self):
        self.stop.wait(self.random.uniform(0, 2 * self.pause))
        # An edit's base comes from the page, so nobody edits before the server is up.
        while self.ask("GET", self.plan["url"], htmx=False) is None:
            if self.stop.wait(0.2):
                return
        for tick in itertools.count():
            self.ask("GET", self.plan["url"] + "?heartbeat=1" * (tick % 15 == 0))
            if self.stop.wait(self.pause / 2):
                return
            if tick % 4 == 0:
                self.last_name = f"Squad {tick}"
                self.change("name", self.last_name)
            elif tick % 2 == 0:
                self.change("table:armor", "armor.heavy" if tick % 8 == 2 else "armor.light")
            self.stop.wait(self.pause / 2)

    def change(self, field, value):
        write_id = uuid.uuid4().hex
        base = self.values.get(field, "")
        body = urlencode({"field": field, "value": value, "base": base, "write_id": write_id})
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        self.write("POST", self.plan["url"], body, form, write_id=write_id)


class HastyEditor(Editor):
    pause = 0


class Rewriter(Browser):
    """Gives an army and all its units the same new notes in one write, so a half would show."""

    def run(self):
        while not self.stop.is_set():
            stamp = uuid.uuid4().hex
            army = large_company(12) | {"notes": stamp}
            army["units"] = [unit | {"notes": stamp} for unit in army["units"]]
            headers = {
                "Authorization": f"Bearer {self.plan['token']}",
                "Content-Type": "application/json",
                "If-Match": "*",
                "Idempotency-Key": stamp,
            }
            self.write(
                "PUT",
                f"/api/v1/armies/{self.plan['army']}/",
                json.dumps(army),
                headers,
                write_id=stamp,
            )
