"""Read a page's form as a browser without JavaScript would submit it."""

from collections import defaultdict
from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values = defaultdict(list)
        self.select = self.textarea = None

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name = attributes.get("name")
        if tag == "select":
            self.select = name
        elif tag == "option" and "selected" in attributes:
            self.values[self.select].append(attributes["value"])
        elif tag == "textarea":
            self.textarea = name
        elif tag == "input" and name and attributes.get("type") != "submit":
            ticks = attributes.get("type") in ("checkbox", "radio")
            if not ticks or "checked" in attributes:
                self.values[name].append(attributes.get("value", "on" if ticks else ""))

    def handle_data(self, data):
        if self.textarea:
            self.values[self.textarea].append(data.removeprefix("\n").replace("\n", "\r\n"))

    def handle_endtag(self, tag):
        self.textarea = None


def fields_of(response):
    parser = _Fields()
    parser.feed(response.text)
    fields = {name: values for name, values in parser.values.items() if "__prefix__" not in name}
    return fields | {"write_id": fields.get("write_id", [])[:1]}


def submit(client, url, changes=None, page=None):
    """Send the page's form with changes. A change to None unticks a box."""
    fields = fields_of(page or client.get(url)) | (changes or {})
    return client.post(url, {name: value for name, value in fields.items() if value is not None})
