"""A workspace that is open, as far as the server can tell: what it says that it shows."""

import json
import re
from html import unescape

from tests.support import edit


def digests_in(html):
    return dict(re.findall(r'id="([^"]+)" data-part="([^"]+)"', html))


def known_in(html):
    return dict(re.findall(r'data-known="(\w+)"\s+data-value="(.*?)"', html))


def receipt_of(response):
    return json.loads(response["X-Receipt"])


def values_in(html):
    """Return what the server has for each live field, as live-fields.js reads it."""
    values = {}
    for tag in re.findall(r"<[^<>]*data-saved=[^<>]*>", html):
        attributes = {name: unescape(text) for name, text in re.findall(r'([\w-]+)="([^"]*)"', tag)}
        name, saved = attributes["name"], attributes["data-saved"]
        if "type" not in attributes:
            values[name] = saved
        elif saved == "yes":
            values[name] = attributes["value"]
        elif attributes["type"] == "checkbox":
            values[name] = ""
    return values


class OpenPage:
    def __init__(self, client, url, opened=()):
        self.client, self.url = client, url
        self.digests, self.known = {}, {"open": " ".join(opened)}
        self.values = {}
        self.take_in(client.get(url))
        self.poll(heartbeat=1)
        self.poll()  # the heartbeat may have moved the activity

    @property
    def headers(self):
        known = self.known | {"parts": " ".join(self.digests.values())}
        return {f"X-Known-{name}": value for name, value in known.items()}

    def take_in(self, response):
        if response.status_code == 200:
            self.digests |= digests_in(response.text)
            self.values |= values_in(response.text)
            self.known |= known_in(response.text)
        return response

    def ask(self, url=None, **query):
        headers = {"HX-Request": "true", **self.headers}
        return self.client.get(url or self.url, query, headers=headers)

    def poll(self, **query):
        return self.take_in(self.ask(**query))

    def send(self, field, value, url=None, write_id=None):
        url = url or self.url
        base = self.values.get(field) if url == self.url else None
        return edit(self.client, url, field, value, write_id, base, **self.headers)

    def edit(self, *args, **kwargs):
        return self.take_in(self.send(*args, **kwargs))
