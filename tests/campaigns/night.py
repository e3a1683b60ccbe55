"""An event and its trackers under test, driven through their pages."""

import json
import re
from html import unescape

from django.test import Client

from campaigns import overview
from campaigns.models import Campaign, Pairing, Tracker
from campaigns.tracker.access import slip_url
from campaigns.writes import forces
from campaigns.writes.path import WriteRequest
from config.accounts.models import User
from tests import support
from tests.html_forms import pressing
from tests.open_page import receipt_of


def client_of(user=None):
    client = Client()
    if user:
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def press(client, page, label, **fields):
    """Returns the page that it leads to."""
    url, data = pressing(client.get(page, follow=True) if isinstance(page, str) else page, label)
    return client.post(url, data | fields, follow=True)


def words_of(response):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


class Night:
    def __init__(self, host, players=("Ann", "Bob"), **fields):
        self.host = host
        self.client = client_of(host)
        data = {"name": "Winter Cup", "players": "\n".join(players)} | fields
        self.url = self.client.post("/events/new/", data).url
        self.id = self.url.split("/")[2]

    @property
    def row(self):
        return Campaign.objects.get(pk=self.id)

    @property
    def public_url(self):
        return f"/campaigns/watch/{self.row.public_link}/"

    def force(self, name):
        return self.row.forces.get(name=name)

    def join(self, name, army=None):
        """Claim a name with a new account, and hand in an army if one is given."""
        user = User.objects.create_user(f"{name.lower()}-user")
        client = client_of(user)
        client.post(f"/campaigns/join/{self.row.invitation}/", {"force": self.force(name).pk})
        if army:
            army = support.create_army(user, army)
            client.post(f"{self.url}enlist/?force={self.force(name).pk}", {"army": army.pk})
        return client

    def paste(self, name, *formations):
        rows = [forces.ImportedFormation(each, kind, 100) for each, kind in formations]
        force_id = self.force(name).pk
        forces.enlist_imported(WriteRequest(self.host, self.row.pk), rows, force_id=force_id)

    def start_round(self, **fields):
        page = press(self.client, self.url + "rounds/new/", "Publish it at once", **fields)
        assert page.wsgi_request.path == self.url, words_of(page)
        return list(self.row.rounds.last().pairings.select_related("first", "second"))

    def pairing_of(self, name):
        latest = Pairing.objects.filter(round=self.row.rounds.last())
        return next(each for each in latest if name in map(str, each.forces))

    def form_url(self, pairing):
        query = f"forces={pairing.first_id}&forces={pairing.second_id}&pairing={pairing.pk}"
        return f"{self.url}battles/new/?{query}"

    def log(self, pairing, first, second):
        scores = {f"score-{pairing.first_id}": first, f"score-{pairing.second_id}": second}
        return press(self.client, self.form_url(pairing), "Log the battle", **scores)

    def table(self):
        return {row.force.name: row for row in overview.public_standings(self.row)}

    def phone(self, name, client=None):
        """Scan a slip, and say who one is."""
        client = client or Client()
        page = press(client, slip_url(self.pairing_of(name)), f"I am {name}")
        return Phone(client, page.wsgi_request.path)


class Phone:
    def __init__(self, client, url):
        self.client, self.url = client, url

    @property
    def tracker(self):
        return Tracker.objects.get(pk=self.url.split("/")[2])

    def number_of(self, name):
        return self.tracker.sides.get(name=name).number

    def send(self, field, base, value, write_id=None, **more):
        return support.edit(self.client, self.url, field, value, write_id, [base], more)

    def tap(self, field, base, value, **more):
        answer = self.send(field, base, value, **more)
        assert receipt_of(answer)["outcome"] == "applied", answer.text
        return answer

    def score(self, name, points, turn=1, part="Points", base=0):
        return self.tap(f"score:{self.number_of(name)}:{turn}:{part}", base, points)

    def page(self):
        return self.client.get(self.url)

    def values(self):
        return json.loads(unescape(re.search(r'data-values="(.*?)"', self.page().text)[1]))

    def log(self):
        return list(map(unescape, re.findall(r"<span data-words>([^<]+)<", self.page().text)))

    def agree(self, label="Agree to this result"):
        return press(self.client, self.url, label)
