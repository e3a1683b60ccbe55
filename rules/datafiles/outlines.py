"""What is noted of a file as it is stored, so that the workbench never has to load it."""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from rules.catalogues.conditions import COMPARISONS, KNOWN_CONDITIONS, KNOWN_GROUPS
from rules.catalogues.designs import digest
from rules.catalogues.elements import DataError, Element, number, number_in
from rules.catalogues.library import KINDS, cost_types_in
from rules.catalogues.modifiers import KNOWN_MODIFIERS
from rules.engine import show

OLDEST_VERSION = 2
_KNOWN: dict[str, tuple[str, Collection[str]]] = {
    "modifiers": ("modifier", KNOWN_MODIFIERS),
    "conditions": ("condition", KNOWN_CONDITIONS),
    "conditionGroups": ("condition group", KNOWN_GROUPS),
    "localConditionGroups": ("local condition group", {*COMPARISONS, "always", "never"}),
    "constraints": ("constraint", {"min", "max", "exactly"}),
}
_TAKEN = ("selectionEntries", "selectionEntryGroups", "entryLinks")
_PRICED = (*_TAKEN, "sharedSelectionEntries", "sharedSelectionEntryGroups")
_HOLDERS = (*_PRICED, "forceEntries", "sharedForceEntries", "forceEntryLinks", "categoryEntries")
_SIGNS = {"increment": "+", "decrement": "−", "multiply": "×"}
_SCOPES = {"parent": "", "force": "in a force", "roster": "in the army", "self": "in itself"}


class Outliner:
    """Walks a file once. It also marks each element that uses something unknown."""

    def __init__(self, root: Element) -> None:
        version = root.get("battleScribeVersion", "")
        if 0 < (number(version) or 0) < OLDEST_VERSION:
            raise DataError(
                f"It is in BattleScribe's old {version} format, which this site does not read. "
                "Open and save it in a data editor, to bring it up to format 2."
            )
        self.root = root
        self.ids: set[str] = set()
        self.targets: dict[str, str] = {}
        self.unknown: Counter[str] = Counter()
        self.entries: dict[str, dict[str, Any]] = {}
        """Each entry's name, whose it is, its prices and its limits, by its id."""
        self._walk(root, [], "")

    def outline(self) -> dict[str, Any]:
        root = self.root
        links = root.get("catalogueLinks", ())
        return {
            "id": root.get("id", ""),
            "name": root.get("name", "").strip(),
            "system": root.get("gameSystemId", ""),
            "is_library": "library" in root,
            "links": {link.get("targetId", ""): link.get("name", "") for link in links},
            "ids": sorted(self.ids),
            "targets": {key: name for key, name in self.targets.items() if key not in self.ids},
            "unknown": self.unknown,
            "costs": [[c.id, c.name, c.is_hidden, show(c.limit or 0)] for c in cost_types_in(root)],
        }

    def _walk(self, element: Element, holders: list[Element], within: str) -> None:
        for name, children in list(element.items()):
            for child in children if isinstance(children, list) else ():
                if name in KINDS:
                    self.ids.add(child.get("id", ""))
                if "targetId" in child and name != "catalogueLinks":
                    self.targets[child["targetId"]] = child.get("name", "")
                if name in _KNOWN:
                    self._check_kind(name, child, holders)
                if name in _PRICED:
                    self._note_entry(child, within)
                is_holder = name in _HOLDERS or (name in KINDS and not holders)
                inner = [*holders, child] if is_holder else holders
                own_name = child.get("name", "") if name in _PRICED else ""
                self._walk(child, inner, within or own_name)

    def _check_kind(self, name: str, element: Element, holders: list[Element]) -> None:
        noun, known = _KNOWN[name]
        kind = element.get("type", "and" if name == "conditionGroups" else "")
        if kind not in known:
            words = f"the {noun} “{kind[:40]}”"
            self.unknown[words] += 1
            if holders:
                holders[-1]["unknown"] = words

    def _note_entry(self, element: Element, within: str) -> None:
        costs = {c.get("typeId", ""): show(number_in(c, "value")) for c in element.get("costs", ())}
        limits = {
            each.get("id", ""): _limit_in_words(each) for each in element.get("constraints", ())
        }
        is_link = "targetId" in element
        if is_link and within and not (costs or limits):
            return
        noted = {
            "name": element.get("name", ""),
            "within": within,
            "costs": {key: value for key, value in costs.items() if value != "0"},
            "repricings": list(_repricings(element, costs)),
            "pricing": _pricing_digest(element, costs),
            "limits": limits,
            "is_link": is_link,
            "is_group": "type" not in element or element["type"] == "selectionEntryGroup",
        }
        self.entries[element.get("id", "")] = {key: value for key, value in noted.items() if value}


def _repricings(element: Element, costs: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yield the cost type and the wording of each modifier that changes a written cost."""
    for modifier in element.get("modifiers", ()):
        if modifier.get("field") in costs:
            sign = _SIGNS.get(modifier.get("type"), "")
            yield modifier["field"], sign + show(number_in(modifier, "value"))
    for group in element.get("modifierGroups", ()):
        yield from _repricings(group, costs)


def _pricing_digest(element: Element, costs: Collection[str]) -> str:
    """Hash the modifiers of its costs with their conditions, so that a review sees any change."""
    own = [each for each in element.get("modifiers", ()) if each.get("field") in costs]
    groups = [each for each in element.get("modifierGroups", ()) if any(_repricings(each, costs))]
    return digest(json.dumps([own, groups], sort_keys=True)) if own or groups else ""


def _limit_in_words(limit: Element) -> str:
    bound = {"min": "at least", "max": "at most"}.get(limit.get("type", ""), "exactly")
    value = show(number_in(limit, "value")) + ("%" if "percentValue" in limit else "")
    what = "" if limit.get("field") == "selections" else "of a cost"
    scope = _SCOPES.get(limit.get("scope", ""), "in a unit")
    return " ".join(filter(None, [bound, "any" if value == "-1" else value, what, scope]))
