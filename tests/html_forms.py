"""Read a page's forms as a browser without JavaScript would submit them."""

from collections import defaultdict
from html.parser import HTMLParser
from urllib.parse import urljoin


class _Forms(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.forms, self.fields, self.buttons = [{}], [], []
        self.select = self.textarea = self.button = self.owner = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, kind = attributes.get("name"), attributes.get("type")
        if tag != "option":
            self.owner = attributes.get("form")
        if tag == "form":
            self.forms.append(attributes)
        elif tag == "select":
            self.select = name
        elif tag == "option" and "selected" in attributes:
            self.add(self.select, attributes["value"])
        elif tag == "textarea":
            self.textarea = name
        elif kind == "submit" or (tag == "button" and kind is None):
            label = attributes.get("aria-label") or (attributes["value"] if tag == "input" else "")
            self.buttons.append(attributes | {"label": label, "within": self.forms[-1]})
            self.button = None if label else self.buttons[-1]
        elif tag == "input" and name:
            ticks = kind in ("checkbox", "radio")
            if not ticks or "checked" in attributes:
                self.add(name, attributes.get("value", "on" if ticks else ""))

    def add(self, name, value):
        if "__prefix__" not in name:
            self.fields.append((self.owner or self.forms[-1], name, value))

    def handle_data(self, data):
        if self.textarea:
            self.add(self.textarea, data.removeprefix("\n").replace("\n", "\r\n"))
        elif self.button:
            self.button["label"] += data

    def handle_endtag(self, tag):
        if tag in ("textarea", "button"):
            self.textarea = self.button = None

    def values(self, form=None):
        values = defaultdict(list)
        for within, name, value in self.fields:
            if form is None or within is form or within == form.get("id"):
                values[name].append(value)
        return dict(values)


def fields_of(response):
    return _Forms(response.text).values()


def submit(client, url, changes=None, page=None):
    """Send the page's form with changes. A change to None unticks a box."""
    fields = fields_of(page or client.get(url)) | (changes or {})
    return client.post(url, {name: value for name, value in fields.items() if value is not None})


def pressing(page, label):
    """The address and the fields that the first button with that label would send."""
    forms = _Forms(page.text)
    labels = [button["label"].strip() for button in forms.buttons]
    assert any(each.startswith(label) for each in labels), (label, labels)
    button = next(b for b in forms.buttons if b["label"].strip().startswith(label))
    form = button["within"]
    if "form" in button:
        form = next(each for each in forms.forms if each.get("id") == button["form"])
    own = {button["name"]: button.get("value", "")} if "name" in button else {}
    action = button.get("formaction") or form.get("action") or ""
    return urljoin(page.wsgi_request.get_full_path(), action), forms.values(form) | own
