"""Run the battlescribe-spec cases in a folder through the interpreter: `make conformance`."""

import re
import sys
from fractions import Fraction
from functools import cache
from operator import itemgetter
from pathlib import Path
from xml.etree.ElementTree import canonicalize

import yaml

from rules.catalogues import checking, designs, editing, elements, profiles, rosters, wording
from rules.catalogues.checking import Cause
from rules.catalogues.entries import EntryKind, entries_under
from rules.catalogues.library import Catalogue, File
from rules.catalogues.nodes import Roster
from rules.engine import Army


class Failure(Exception):
    pass


def natural(text):
    return [int(part) if part.isdecimal() else part.lower() for part in re.split(r"(\d+)", text)]


def as_number(value):
    return Fraction(str(value))


def take(parent, slot):
    """Take one more. It is a node of its own at the root, or if its copies can differ."""
    for node in parent.children if parent.is_selection else ():
        if node.slot is slot and not copies_can_differ(slot):
            editing.set_count(node, node.count + 1)
            return node
    return editing.add(parent, slot)


def copies_can_differ(slot, depth=0):
    return depth < 4 and any(
        not inner.entry.has("collective") or copies_can_differ(inner, depth + 1)
        for inner in entries_under(slot.entry.slots)
    )


class Case:
    def __init__(self, document):
        setup = document["setup"]
        if "dataSource" in setup:
            raise Failure("it needs data from elsewhere")
        self.steps = document["steps"]
        self.name = document["id"]
        defaults = {"id": self.name, "name": self.name}
        system = File(elements.from_json(defaults | setup.get("gameSystem", {})))
        roots = [elements.from_json(defaults | each) for each in setup.get("catalogues", ())]
        self.files = {root["id"]: File(root, root["id"]) for root in roots}
        self.catalogues = cache(
            lambda key: Catalogue(self.files.get(key, system), system, self.files.get)
        )
        first = self.catalogues(next(iter(self.files), ""))
        limits = {each.id: each.limit for each in first.cost_types.values()}
        self.limits = {key: limit for key, limit in limits.items() if limit is not None}
        self.roster = Roster(first, self.limits)
        self.made = {}
        self.custom = {}

    def run(self):
        for step in self.steps:
            if "action" in step:
                action = getattr(self, re.sub("[A-Z]", r"_\g<0>", step["action"]).lower(), None)
                if action is None:
                    raise Failure(f"unknown action {step['action']}")
                self.made[step.get("id")] = action(step)
                self.roster.recount()
            if "expectedState" in step:
                self.check_state(step["expectedState"])
            if "expectedFile" in step:
                self.check_file(step["expectedFile"])

    # Actions

    def node(self, reference):
        step_id, kind, *rest = re.search(r"steps\.(\S+)", reference)[1].split(".")
        node = self.made[step_id]
        if kind == "selections":
            return next(n for n in node.descendants if rest[0] in (n.entry.id, n.entry.link_id))
        return node.force if kind == "forceId" else node

    def slot(self, slots, entry_id):
        found = list(entries_under(slots))
        for slot in found:
            if entry_id in (slot.entry.link_id or slot.entry.id, slot.option):
                return slot
        for slot in found:
            if entry_id == slot.entry.id:
                return slot
        raise Failure(f"{entry_id} is not offered")

    def add_force(self, step, parent=None):
        parent = parent or self.roster.top
        key = step.get("catalogueId")
        kinds = designs.force_kinds(parent, self.catalogues(key) if key else parent.catalogue)
        return editing.add(parent, self.slot(kinds, step["forceEntryId"]))

    def add_child_force(self, step):
        return self.add_force(step, self.node(step["forceId"]))

    def remove_force(self, step):
        editing.set_count(self.node(step["forceId"]), 0)

    def select_entry(self, step):
        force = self.node(step["forceId"])
        return take(force, self.slot(force.slots, step["entryId"]))

    def select_child_entry(self, step):
        parent = self.node(step["selectionId"])
        return take(parent, self.slot(parent.slots, step["entryId"]))

    def deselect_selection(self, step):
        node = self.node(step["selectionId"])
        editing.set_count(node, node.count - 1)

    def set_selection_count(self, step):
        editing.set_count(self.node(step["selectionId"]), step["count"])

    def copy(self, node, parent):
        made = self.roster.attach(parent, node.slot, node.count)
        for child in (*node.children, *node.forces):
            self.copy(child, made)
        return made

    def duplicate_selection(self, step):
        node = self.node(step["selectionId"])
        return self.copy(node, node.parent)

    def duplicate_force(self, step):
        node = self.node(step["forceId"])
        return self.copy(node, node.parent)

    def set_cost_limit(self, step):
        self.limits.pop(step["costTypeId"], None)
        if step["value"] >= 0:
            self.limits[step["costTypeId"]] = as_number(step["value"])

    def set_customization(self, step):
        node = self.node(step.get("selectionId") or step["forceId"])
        given = {name: step[name] for name in ("customName", "customNotes") if name in step}
        self.custom.setdefault((node, step.get("categoryEntryId")), {}).update(given)

    def army(self):
        forces = self.roster.top.all_forces
        for number, node in enumerate(n for force in forces for n in (force, *force.children)):
            node.id = f"n{number}"
        units = [designs.unit_of(root) for force in forces for root in force.children]
        return Army("", 1, units=tuple(units), forces=tuple(map(designs.force_of, forces)))

    def open(self, army):
        self.roster = designs.build(self.catalogues, army).roster
        self.roster.limits = self.limits

    def reload(self, step):
        before = list(self.roster.top.walk())
        self.open(self.army())
        now = dict(zip(before, self.roster.top.walk(), strict=True))
        self.made = {key: now.get(node) for key, node in self.made.items()}
        self.custom = {(now.get(node), key): given for (node, key), given in self.custom.items()}

    def load_roster(self, step):
        reader = rosters.RosterReader(self.catalogues, {key: key for key in self.files})
        reader.read(elements.read(step["content"].encode())[1])
        self.open(Army("", 1, units=tuple(reader.units), forces=tuple(reader.forces)))

    def dump(self, step):
        """Do nothing: it is only for debugging."""

    # What there is

    def costs(self, of):
        types = self.roster.catalogue.cost_types.values()
        return [
            {"typeId": each.id, "name": each.name, "hidden": each.is_hidden, "value": of(each.id)}
            for each in types
            if of(each.id) is not None
        ]

    def source(self, node, entry):
        page = profiles.text_of(node, entry, "page", entry.parts[0].get("page", ""))
        publication = entry.parts[0].get("publicationId", "")
        names = {each["id"]: each["name"] for each in self.publications(node)}
        return {
            "page": page,
            "publicationId": publication,
            "publicationName": names.get(publication, ""),
        }

    def publications(self, node):
        return [each for file in node.catalogue.files for each in file.root.get("publications", ())]

    def infos(self, node, holder=None):
        found = {"profiles": [], "rules": []}
        for entry in profiles.shown_by(node, holder):
            info = profiles.info_of(node, entry)
            shown = {"name": info.name, "hidden": False, **self.source(node, entry)}
            if entry.kind is EntryKind.RULE:
                found["rules"].append(shown | {"description": info.description})
                continue
            written = entry.parts[0]
            cells = zip(written.get("characteristics", ()), info.cells, strict=True)
            shown["characteristics"] = [
                {"name": name, "typeId": each.get("typeId"), "value": text}
                for each, (name, text) in cells
            ]
            found["profiles"].append(
                shown | {"typeId": written.get("typeId"), "typeName": info.type}
            )
        return found

    def category(self, node, category_id):
        kind, element = node.catalogue.find(category_id) or (EntryKind.CATEGORY, {})
        entry = node.catalogue.entry(element, kind)
        return {
            "name": entry.name,
            "entryId": category_id,
            "primary": category_id == node.primary,
            **self.source(node, entry),
            **self.infos(node, entry),
            **self.custom.get((node, category_id), {}),
        }

    def common(self, node):
        return {
            "name": node.name,
            "hidden": node.is_hidden,
            **self.source(node, node.entry),
            **self.infos(node),
            **self.custom.get((node, None), {}),
        }

    def selections(self, parent, links):
        headings = list(parent.entry.categories) if parent.is_force else []

        def place(node):
            heading = headings.index(node.primary) if node.primary in headings else -1
            return heading, natural(node.name)

        return [self.selection(node, links) for node in sorted(parent.children, key=place)]

    def selection(self, node, links):
        groups = node.slot.groups
        return self.common(node) | {
            "type": node.entry.type,
            "number": node.number,
            "entryId": links + node.slot.option,
            "entryGroupId": links + groups[-1].option if groups else "",
            "costs": self.costs(lambda key: node.cost(key) * node.number),
            "categories": [self.category(node, each) for each in node.categories],
            "children": self.selections(node, links + node.slot.links),
            "childCount": len(node.children),
        }

    def forces(self, parent):
        kinds = [each.id for each in parent.entry.members]

        def place(force):
            return [kinds.index(force.entry.id)] if kinds else natural(force.name)

        return [self.force(each) for each in sorted(parent.forces, key=place)]

    def force(self, node):
        headings = [{"name": "Uncategorised", "entryId": "(No Category)"}]
        headings += [self.category(node, each) for each in node.entry.categories]
        return self.common(node) | {
            "entryId": node.slot.option,
            "catalogueId": node.catalogue.own.id,
            "catalogueName": node.catalogue.name,
            "selections": self.selections(node, ""),
            "selectionCount": len(node.children),
            "availableEntryCount": len(list(entries_under(node.slots))),
            "childForces": self.forces(node),
            "childForceCount": len(node.forces),
            "categories": headings,
            "categoryCount": len(headings),
            "publications": self.publications(node),
        }

    def error(self, breach):
        """Say as the cases do whom an error falls on, and what it comes from."""
        node = breach.node
        if breach.cause is Cause.COST_LIMIT:
            return {"roster"}, {f"costLimits/{breach.text}"}
        rule = breach.measure.limit.id if breach.measure else breach.cause.name.lower()
        sources = {f"{each}/{rule}" for each in (node.entry.id, node.entry.link_id)}
        is_taken = node in node.parent.children and not node.entry.has("collective")
        query = breach.measure and breach.measure.limit.query
        if node.entry.kind is EntryKind.CATEGORY:
            owner = f"category {node.entry.id}"
        elif node.is_force or (query and query.field == "forces"):
            owner = "roster" if query and query.scope == "roster" else "force"
        elif node.root is node and query and breach.measure.limit.is_minimum:
            owner = f"category {node.primary}" if query.scope == "parent" else query.scope
        else:
            holder = node if is_taken else node.parent
            owner = f"{'force' if holder.is_force else 'selection'} {holder.entry.id}"
        return {owner, owner.split()[0]}, sources

    # Assertions

    def check_state(self, expected):
        system = self.roster.catalogue.system
        costs = self.costs(self.roster.top.total)
        limits = self.costs(self.limits.get)
        forces = self.roster.top.forces
        state = {
            "name": self.name,
            "gameSystemId": system.id,
            "gameSystemName": system.root["name"],
            "forces": self.forces(self.roster.top),
            "forceCount": len(forces),
            "selectionCount": sum(len(force.children) for force in forces),
            "costs": costs,
            "costCount": len(costs),
            "costLimits": limits,
            "costLimitCount": len(limits),
        }
        about_errors = ("errors", "errorsContain", "errorCount", "engines")
        compare({k: v for k, v in expected.items() if k not in about_errors}, state, "state")
        self.check_errors(expected)

    def check_errors(self, expected):
        breaches = [each for each in checking.check(self.roster) if each.cause is not Cause.WARNING]
        # We tell of too many forces once, and the cases once for each of them.
        for each in [each for each in breaches if each.node.is_force and each.measure]:
            if not each.measure.limit.is_minimum and each.measure.limit.query.field == "forces":
                breaches += [each] * (each.measure.used - 1)
        left = [(*self.error(each), wording.sentence(each).lower()) for each in breaches]
        if expected.get("errorCount", len(left)) != len(left):
            raise Failure(f"errors: {expected['errorCount']} expected, and there are {left}")
        for wanted in expected.get("errors") or expected.get("errorsContain") or ():
            words = wanted.get("messageContains", "").lower()
            owner = wanted.get("on") or wanted[True]  # as YAML reads that key
            fitting = [
                e for e in left if owner in e[0] and wanted["from"] in e[1] and words in e[2]
            ]
            if not fitting:
                raise Failure(f"errors: {wanted} is not among {left}")
            left.remove(fitting[0])
        if left and not expected.keys() & {"errorsContain", "errorCount"}:
            raise Failure(f"errors: {left} are not expected")

    def check_file(self, expected):
        army = self.army()
        written = rosters.RosterWriter(designs.Built(self.roster), army).write()
        if canonicalize(written) != canonicalize(expected["content"], strip_text=True):
            raise Failure("the file differs")


def compare(expected, actual, where):
    if isinstance(expected, dict):
        for name, value in expected.items():
            if name not in actual:
                raise Failure(f"{where} has no {name}")
            compare(value, actual[name], f"{where}.{name}")
    elif isinstance(expected, list):
        compare_lists(expected, actual, where)
    elif isinstance(actual, str | bool) or actual is None:
        if str(expected) != str(actual):
            raise Failure(f"{where} is {actual!r}, not {expected!r}")
    elif as_number(expected) != actual:
        raise Failure(f"{where} is {actual}, not {expected}")


def compare_lists(expected, actual, where):
    """Compare costs by type and categories by name, and every other list whole and in order."""
    if where.endswith(("costs", "costLimits")):
        for cost in expected:
            key = "typeId" if "typeId" in cost else "name"
            compare(cost, next((each for each in actual if each[key] == cost[key]), {}), where)
        return
    if where.endswith(".categories") and all("name" in each for each in expected):
        expected = sorted(expected, key=itemgetter("name"))
        actual = sorted(actual, key=itemgetter("name"))
    if len(expected) != len(actual):
        raise Failure(f"{where} has {[each.get('name') for each in actual]}")
    for place, (wanted, found) in enumerate(zip(expected, actual, strict=True)):
        compare(wanted, found, f"{where}[{place}]")


def main(folder):
    paths = sorted(path for path in Path(folder).rglob("*") if path.suffix in (".yaml", ".yml"))
    passed = 0
    for path in paths:
        try:
            Case(yaml.load(path.read_bytes(), yaml.CSafeLoader)).run()
        except Exception as error:
            print(f"{path.stem}: {error if isinstance(error, Failure) else repr(error)}")
        else:
            passed += 1
    print(f"{passed} of {len(paths)} cases pass")


if __name__ == "__main__":
    main(sys.argv[1])
