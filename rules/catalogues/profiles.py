"""The profiles and rules that a node shows, after modifiers."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.catalogues.entries import DataEntry, EntryKind
from rules.catalogues.nodes import Node

_LISTS = ("profiles", "rules", "infoLinks", "infoGroups")
MOST_SHOWN = 500


class Info(NamedTuple):
    """A profile, or a rule. A rule has no type and no cells."""

    name: str
    type: str
    cells: tuple[tuple[str, str], ...]
    """Each column with its text."""
    changed: frozenset[str]
    """The columns that modifiers have changed."""
    description: str


def shown_by(node: Node, holder: DataEntry | None = None) -> Iterator[DataEntry]:
    """Yield the profiles and rules that are not hidden, each once."""
    waiting = (holder or node.entry).children(*_LISTS)
    seen: set[DataEntry] = set()
    for entry in waiting:  # which grows as it is read
        if entry in seen or len(seen) > MOST_SHOWN:
            continue
        seen.add(entry)
        if text_of(node, entry, "hidden", "true" if entry.is_hidden else "").lower() == "true":
            continue
        if entry.kind is EntryKind.INFO_GROUP:
            waiting += entry.children(*_LISTS)
        elif entry.kind in (EntryKind.PROFILE, EntryKind.RULE):
            yield entry


def type_of(entry: DataEntry) -> str:
    profile_type = entry.catalogue.profile_types.get(entry.parts[0].get("typeId", ""), {})
    return str(profile_type.get("name") or entry.parts[0].get("typeName", "Profile")).strip()


def text_of(node: Node, entry: DataEntry, field: str, text: str) -> str:
    """Apply a profile's own modifiers, read from the node, and then those that reach it."""
    applying = [(each, each.times(node)) for each in entry.modifiers.get(field, ())]
    if entry.kind is EntryKind.PROFILE:
        applying += node.applying(field, type_of(entry))
    for modifier, times in applying:
        if times:
            text = modifier.on_text(text, times, is_modern=node.catalogue.is_modern)
    return text


def info_of(node: Node, entry: DataEntry) -> Info:
    written = entry.parts[0]
    name = text_of(node, entry, "name", entry.name)
    annotation = text_of(node, entry, "annotation", "")
    if annotation:
        name = f"{name} ({annotation})"
    if entry.kind is EntryKind.RULE:
        description = text_of(node, entry, "description", written.get("description", ""))
        return Info(name, "", (), frozenset(), description.strip())
    cells = []
    changed = set()
    for each in written.get("characteristics", ()):
        column = each.get("name", "").strip()
        text = text_of(node, entry, each.get("typeId", ""), each.get("value", ""))
        cells.append((column, text.strip()))
        if text != each.get("value", ""):
            changed.add(column)
    return Info(name, type_of(entry), tuple(cells), frozenset(changed), "")


def infos_of(node: Node, holder: DataEntry | None = None) -> list[Info]:
    return [info_of(node, entry) for entry in shown_by(node, holder)]


def infos_in(node: Node) -> list[Info]:
    """List what a node and its selections show. Two are one only if equal after modifiers."""
    found = []
    for each in (node, *node.descendants):
        for holder in (each.entry, *(group.entry for group in each.slot.groups)):
            found += infos_of(each, holder)
    return list(dict.fromkeys(found))
