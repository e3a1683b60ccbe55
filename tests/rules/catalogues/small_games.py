"""Write a small game in a few lines, and play it without a database."""

from functools import cache

from rules.catalogues import checking, editing, elements, wording
from rules.catalogues.entries import entries_under
from rules.catalogues.library import Catalogue, File
from rules.catalogues.nodes import Roster


def element(into, *parts, **fields):
    """Return a list's name with an element for it. Its own parts are made in the same way."""
    for name, part in parts:
        fields.setdefault(name, []).append(part)
    return into, fields


def entry(key, price=0, *parts, type="upgrade", into="selectionEntries", **fields):
    return element(into, cost(price), *parts, id=key, name=key.capitalize(), type=type, **fields)


def shared(key, price=0, *parts, **fields):
    return entry(key, price, *parts, into="sharedSelectionEntries", **fields)


def link(key, target, *parts):
    return element("entryLinks", *parts, id=key, targetId=target, type="selectionEntry")


def group(key, *parts, default=None):
    name = key.capitalize()
    return element(
        "selectionEntryGroups", *parts, id=key, name=name, defaultSelectionEntryId=default
    )


def cost(value, kind="pts"):
    return element("costs", typeId=kind, value=value)


def limit(kind, value, scope="parent", field="selections", id=None, shared=True, **flags):
    key = id or f"{kind}-{value}-{scope}"
    fields = {"type": kind, "value": value, "scope": scope, "field": field, "shared": shared}
    return element("constraints", id=key, **fields, **flags)


def modifier(kind, field, value, *parts, **fields):
    return element("modifiers", *parts, type=kind, field=field, value=value, **fields)


def _query(into, child, scope, **fields):
    usual = {"field": "selections", "shared": True, "includeChildSelections": True}
    return element(into, **usual | {"childId": child, "scope": scope} | fields)


def when(kind, value, child, scope="roster", **fields):
    return _query("conditions", child, scope, type=kind, value=value, **fields)


def for_every(value, child, scope="roster", **fields):
    return _query("repeats", child, scope, value=value, **{"repeats": 1} | fields)


def category(key, *parts):
    return element("categoryEntries", *parts, id=key, name=key.capitalize())


def bears(key, *parts, primary=False):
    return element("categoryLinks", *parts, id=f"as-{key}", targetId=key, primary=primary)


def force(key, *parts):
    return element("forceEntries", *parts, id=key, name=key.capitalize())


def catalogue(key, *parts, **fields):
    return element("", *parts, id=key, name=key.capitalize(), gameSystemId="game", **fields)[1]


def system(*parts, **fields):
    points = element("costTypes", id="pts", name="pts")
    has_force = any(name == "forceEntries" for name, _ in parts)
    parts = (points, *parts) if has_force else (points, force("army"), *parts)
    return element("", *parts, id="game", name="Game", **fields)[1]


class Table:
    """A roster with one force, of a faction that holds these parts."""

    def __init__(self, *parts, rules=None, others=(), cap=None, house_rules=()):
        documents = [catalogue("faction", *parts), *others]
        files = {each["id"]: File(elements.from_json(each), each["id"]) for each in documents}
        of_system = File(elements.from_json(rules or system()))
        self.catalogues = cache(
            lambda key: Catalogue(files[key], of_system, files.get, house_rules, "pts")
        )
        own = self.catalogues("faction")
        self.roster = Roster(own, {"pts": cap} if cap else {})
        self.force = editing.add(self.roster.top, own.force_kinds[0])

    def slot(self, key, parent):
        slots = entries_under(parent.slots)
        return next(each for each in slots if key in (each.entry.id, each.entry.link_id))

    def add(self, key, to=None, count=1):
        parent = to or self.force
        node = editing.add(parent, self.slot(key, parent), count)
        self.roster.recount()
        return node

    def offers(self, key, to=None):
        parent = to or self.force
        return checking.is_open(parent.trial(self.slot(key, parent)))

    @property
    def total(self):
        return self.roster.top.total("pts")

    @property
    def faults(self):
        return [wording.sentence(breach) for breach in checking.check(self.roster)]


def held(node):
    return [(child.entry.id, child.count) for child in node.children]
