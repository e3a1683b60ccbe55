"""A workspace that is open, as far as the server can tell: what it says that it shows."""

import json
import re

from tests.support import edit


def digests_in(html):
    return dict(re.findall(r'id="([^"]+)" data-part="([^"]+)"', html))


def known_in(html):
    return dict(re.findall(r'data-known="(\w+)"\s+data-value="(.*?)"', html))


def receipt_of(response):
    return json.loads(response["X-Receipt"])


def overruled_in(response):
    return json.loads(re.search(r'id="overruled-edits"[^>]*>(.*?)</script>', response.text)[1])


class OpenPage:
    def __init__(self, client, url, opened=()):
        self.client, self.url = client, url
        self.digests, self.known = {}, {"open": " ".join(opened)}
        self.take_in(client.get(url))
        self.poll(heartbeat=1)
        self.poll()  # the heartbeat may have moved the pulse

    @property
    def headers(self):
        known = self.known | {"parts": " ".join(self.digests.values())}
        return {f"X-Known-{name}": value for name, value in known.items()}

    def take_in(self, response):
        if response.status_code == 200:
            self.digests |= digests_in(response.text)
            self.known |= known_in(response.text)
        return response

    def ask(self, url=None, **query):
        headers = {"HX-Request": "true", **self.headers}
        return self.client.get(url or self.url, query, headers=headers)

    def poll(self, **query):
        return self.take_in(self.ask(**query))

    def send(self, field, value, url=None, write_id=None):
        return edit(self.client, url or self.url, field, value, write_id, **self.headers)

    def edit(self, *args, **kwargs):
        return self.take_in(self.send(*args, **kwargs))
