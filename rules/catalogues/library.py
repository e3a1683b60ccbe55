"""A game's files, and what one faction can see of them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from rules.catalogues.elements import Element, number_in
from rules.catalogues.entries import DataEntry, EntryKind, Slot, entries_under, slots_in
from rules.engine import Exact, pack

KINDS = {
    "selectionEntries": EntryKind.SELECTION,
    "sharedSelectionEntries": EntryKind.SELECTION,
    "selectionEntryGroups": EntryKind.GROUP,
    "sharedSelectionEntryGroups": EntryKind.GROUP,
    "forceEntries": EntryKind.FORCE,
    "sharedForceEntries": EntryKind.FORCE,
    "categoryEntries": EntryKind.CATEGORY,
    "profiles": EntryKind.PROFILE,
    "sharedProfiles": EntryKind.PROFILE,
    "rules": EntryKind.RULE,
    "sharedRules": EntryKind.RULE,
    "infoGroups": EntryKind.INFO_GROUP,
    "sharedInfoGroups": EntryKind.INFO_GROUP,
    "entryLinks": EntryKind.LINK,
    "forceEntryLinks": EntryKind.LINK,
    "infoLinks": EntryKind.LINK,
}
"""What each list holds. A link can lead to any of these."""


def targets_in(element: Element) -> Iterator[tuple[EntryKind, Element]]:
    for name in KINDS.keys() & element.keys():
        for child in element[name]:
            yield KINDS[name], child
            yield from targets_in(child)


@dataclass(eq=False)
class File:
    root: Element
    key: str = ""
    size: int = 0
    """The length of its stored text."""

    @property
    def id(self) -> str:
        return str(self.root.get("id", ""))

    @cached_property
    def index(self) -> dict[str, tuple[EntryKind, Element]]:
        return {each.get("id", ""): (kind, each) for kind, each in targets_in(self.root)}


class CostType(NamedTuple):
    id: str
    name: str
    limit: Exact | None
    is_hidden: bool


def cost_types_in(root: Element) -> Iterator[CostType]:
    for each in root.get("costTypes", ()):
        limit = number_in(each, "defaultCostLimit", -1)
        name = each.get("name", "").strip()
        yield CostType(each.get("id", ""), name, limit if limit >= 0 else None, "hidden" in each)


@dataclass(eq=False)
class Catalogue:
    """A faction's file with all that it links to, and the system. Ids are unique only in here."""

    own: File
    system: File
    file_with_id: Callable[[str], File | None]
    house_rules: Sequence[pack.HouseRule] = ()
    points: str = ""
    """The id of the cost type that counts toward the cap."""
    _entries: dict[int, DataEntry | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.files = list(dict.fromkeys([*self._linked(for_roots=False), self.system]))
        # New Recruit writes this attribute, and means a few things otherwise than BattleScribe.
        self.is_modern = self.system.root.get("type") == "gameSystem"

    @property
    def name(self) -> str:
        return str(self.own.root.get("name", ""))

    def _linked(self, *, for_roots: bool) -> list[File]:
        files = [self.own]
        for file in files:  # which grows as it is read
            for link in file.root.get("catalogueLinks", ()):
                if for_roots and "importRootEntries" not in link:
                    continue
                linked = self.file_with_id(link.get("targetId", ""))
                if linked and linked not in files:
                    files.append(linked)
        return files

    def find(self, element_id: str) -> tuple[EntryKind, Element] | None:
        for file in self.files:
            if element_id in file.index:
                return file.index[element_id]
        return None

    def name_of(self, element_id: str) -> str:
        found = self.find(element_id)
        return str(found[1].get("name", "")) if found else ""

    def entry(self, element: Element, kind: EntryKind) -> DataEntry | None:
        """Merge a link with its target, once. Return None if it leads nowhere, or in a circle."""
        if id(element) not in self._entries:
            self._entries[id(element)] = self._merged(element, kind)
        return self._entries[id(element)]

    def _merged(self, element: Element, kind: EntryKind) -> DataEntry | None:
        parts = [element]
        while kind is EntryKind.LINK:
            found = self.find(parts[0].get("targetId", ""))
            if found is None or any(part is found[1] for part in parts):
                return None
            kind = found[0]
            parts.insert(0, found[1])
        return DataEntry(self, kind, parts)

    def entries_in(self, element: Element, *lists: str) -> Iterator[DataEntry]:
        for name in lists:
            for child in element.get(name, ()):
                entry = self.entry(child, KINDS.get(name, EntryKind.LINK))
                if entry:
                    yield entry

    @cached_property
    def roots(self) -> list[Slot]:
        """List what its forces can hold."""
        entries: dict[str, DataEntry] = {}
        for file in dict.fromkeys([self.system, *self._linked(for_roots=True)]):
            is_home = file in (self.own, self.system)
            for entry in self.entries_in(file.root, "selectionEntries", "entryLinks"):
                if is_home or "staysHome" not in entry.parts[-1]:
                    entries[entry.link_id or entry.id] = entry
        return slots_in(entries.values(), None)

    @cached_property
    def _roots_by_option(self) -> dict[str, Slot]:
        return {slot.option: slot for slot in entries_under(self.roots)}

    def root(self, option: str) -> Slot | None:
        return self._roots_by_option.get(option)

    @cached_property
    def force_kinds(self) -> list[Slot]:
        files = dict.fromkeys([self.system, *self.files])
        lists = ("forceEntries", "forceEntryLinks")
        return slots_in((e for file in files for e in self.entries_in(file.root, *lists)), None)

    @cached_property
    def limited_categories(self) -> list[DataEntry]:
        found = (e for file in self.files for e in self.entries_in(file.root, "categoryEntries"))
        return [category for category in found if "constraints" in category.parts[0]]

    @cached_property
    def cost_types(self) -> dict[str, CostType]:
        files = [self.system, *self.files]
        return {each.id: each for file in files for each in cost_types_in(file.root)}

    @cached_property
    def profile_types(self) -> dict[str, Element]:
        found = (each for file in self.files for each in file.root.get("profileTypes", ()))
        return {each.get("id", ""): each for each in found}

    @cached_property
    def house_rules_by_id(self) -> Mapping[str, list[pack.HouseRule]]:
        """Keep those about its own files, since another faction's may repeat an id."""
        owners = {file.key: file for file in self.files}
        found: dict[str, list[pack.HouseRule]] = {}
        for rule in self.house_rules:
            owner = owners.get(rule.file)
            if owner and owner.index.get(rule.entry) is self.find(rule.entry):
                found.setdefault(rule.entry, []).append(rule)
        return found
