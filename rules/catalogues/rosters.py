"""Read another program's roster as an army, and write an army as a roster."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby
from xml.etree import ElementTree

from rules.catalogues import profiles
from rules.catalogues.designs import (
    MAX_NESTING,
    Built,
    Catalogues,
    digest,
    force_kinds,
    force_of,
    pick_id_of,
    unit_of,
)
from rules.catalogues.elements import DataError, Element, number_in
from rules.catalogues.entries import SEPARATOR, EntryKind, Slot, entries_under
from rules.catalogues.library import Catalogue
from rules.catalogues.nodes import Node, Roster
from rules.engine import (
    KEY_LENGTH,
    MAX_FORCES,
    MAX_PICKS,
    MAX_QUANTITY,
    MAX_UNITS,
    NAME_LENGTH,
    NOTES_LENGTH,
    OPTION_LENGTH,
    Army,
    Exact,
    Force,
    Pick,
    Unit,
    show,
)

NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"
TOO_MANY_PICKS = f"A unit can have at most {MAX_PICKS} picks, nested 15 deep."
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def stated_cost(element: Element, cost_type: str, lists: str = "costs") -> Exact | None:
    found = [each for each in element.get(lists, ()) if each.get("typeId") == cost_type]
    return number_in(found[0], "value") if found else None


def _stated_total(selection: Element, cost_type: str) -> Exact:
    inside = sum(_stated_total(each, cost_type) for each in selection.get("selections", ()))
    return (stated_cost(selection, cost_type) or 0) + inside


def _slot_for(slots: Sequence[Slot], element: Element) -> Slot | None:
    """Find the slot that a roster names. Its id also has the links that were crossed above it."""
    path = SEPARATOR + element.get("entryId", "")
    ids = path.split(SEPARATOR)
    group = element.get("entryGroupId", "").rpartition(SEPARATOR)[2]

    def likeness(slot: Slot) -> tuple[bool, bool, int]:
        own_group = slot.groups[-1].entry.id if slot.groups else ""
        shared_links = len(set(slot.option.split(SEPARATOR)).intersection(ids))
        return path.endswith(SEPARATOR + slot.option), own_group == group, shared_links

    fitting = (slot for slot in entries_under(slots) if slot.entry.id == ids[-1])
    return max(fitting, key=likeness, default=None)


@dataclass
class RosterReader:
    """Keeps what it cannot find in the data, so that a check flags it."""

    catalogues: Catalogues
    keys: dict[str, str]
    """The key of each faction, by its catalogue's id."""
    most_factions: int = MAX_FORCES
    forces: list[Force] = field(default_factory=list)
    units: list[Unit] = field(default_factory=list)
    stated: dict[str, Exact] = field(default_factory=dict)
    """Each unit's points, as the file has them."""
    notices: list[str] = field(default_factory=list)
    work_left: int = 60_000

    def read(self, document: Element) -> None:
        system = self.catalogues("")
        assert system is not None  # noqa: S101
        if document.get("gameSystemId") != system.own.id:
            game = document.get("gameSystemName", "another game")[:80]
            raise DataError(f"This roster is for {game}, and not for {system.name}.")
        self._read_forces(Roster(system, {}).top, document)

    def _read_forces(self, parent: Node, holder: Element) -> None:
        for element in holder.get("forces", ()):
            if len(self.forces) >= MAX_FORCES:
                raise DataError(f"An army can have at most {MAX_FORCES} forces.")
            key = self.keys.get(element.get("catalogueId", ""), "?")
            if len({key, *(force.faction for force in self.forces)}) > self.most_factions:
                raise DataError(f"An army can draw on at most {self.most_factions} factions.")
            catalogue = self.catalogues(key)
            if catalogue is None:
                name = element.get("catalogueName", "")[:80]
                raise DataError(f"This game has no faction “{name}” on this site.")
            slot = _slot_for(force_kinds(parent, catalogue), element)
            node = parent.roster.attach(
                parent, slot or self._stand_in(parent, catalogue, element), id=self._new_id()
            )
            self.forces.append(force_of(node))
            for selection in element.get("selections", ()):
                self._read_unit(node, selection)
            self._read_forces(node, element)

    def _new_id(self) -> str:
        return digest(str(len(self.forces)), str(len(self.units)))

    def _stand_in(self, parent: Node, catalogue: Catalogue, element: Element) -> Slot:
        kinds = force_kinds(parent, catalogue)
        name = element.get("name", "")[:NAME_LENGTH]
        if not kinds:
            raise DataError(f"This game's data has no place for the force “{name}”.")
        slot = next((each for each in kinds if each.entry.name == name), kinds[0])
        self.notices.append(f"The force “{name}” is not in the data. It became {slot.entry.name}.")
        return slot

    def _read_unit(self, force: Node, selection: Element) -> None:
        if len(_within(selection)) > MAX_PICKS:
            raise DataError(TOO_MANY_PICKS)
        slot = _slot_for(force.slots, selection)
        kinds = self._alike(selection)
        for count, copy in kinds:
            if len(self.units) >= MAX_UNITS:
                raise DataError(f"An army can have at most {MAX_UNITS} units.")
            lost: list[tuple[Node, Element]] = []
            if slot:
                root = force.roster.attach(force, slot, count, self._new_id())
                self._read_selections(root, copy, lost, force.roster.size + MAX_PICKS)
                unit = unit_of(root)
            else:
                name = copy.get("name", "").strip()[:KEY_LENGTH] or "Unit"
                entry = copy.get("entryId", "?")[:OPTION_LENGTH]
                unit = Unit(name, count, id=self._new_id(), entry=entry, force=force.id)
            unit = replace(
                unit,
                name=copy.get("customName", "")[:NAME_LENGTH],
                notes=copy.get("customNotes", "")[:NOTES_LENGTH],
                picks=(*unit.picks, *_lost_picks(lost)),
            )
            self.units.append(unit)
            if len(kinds) == 1:
                self.stated[unit.id] = _stated_total(selection, force.catalogue.points)

    def _read_selections(
        self, parent: Node, holder: Element, lost: list[tuple[Node, Element]], largest: int
    ) -> None:
        for selection in holder.get("selections", ()):
            slot = _slot_for(parent.slots, selection)
            for count, copy in self._alike(selection):
                is_full = parent.roster.size + len(lost) >= largest
                if is_full or len(parent.ancestors) >= MAX_NESTING:
                    raise DataError(TOO_MANY_PICKS)
                if slot is None:
                    lost.append((parent, copy | {"number": str(count)}))
                else:
                    node = parent.roster.attach(parent, slot, count)
                    self._read_selections(node, copy, lost, largest)

    def _alike(self, selection: Element) -> list[tuple[int, Element]]:
        """Sort a selection's copies into those that are alike, each with what one of them holds.

        A roster counts all of them together, as in "three models, one banner".
        """
        count = _number(selection)
        inside = _within(selection)
        if count > MAX_QUANTITY:
            raise DataError(f"A selection's number can be at most {MAX_QUANTITY:,}.")
        if count == 0:
            name = selection.get("name", "A selection")[:NAME_LENGTH]
            self.notices.append(f"{name} is left out, since its number is 0.")
            return []
        is_even = all(_number(each) % count == 0 for each in inside)
        self.work_left -= (len(inside) + 1) * (1 if is_even else count)
        if self.work_left < 0:
            raise DataError("This roster has too many selections to read.")
        if is_even:
            return [(count, _share_of(selection, 0, 1))]
        copies = (_share_of(selection, place, place + 1) for place in range(count))
        return [(len(list(run)), copy) for copy, run in groupby(copies)]


def _lost_picks(lost: list[tuple[Node, Element]]) -> Iterator[Pick]:
    for place, (parent, element) in enumerate(lost):
        yield Pick(
            option=element.get("entryId", "?")[-OPTION_LENGTH:],
            quantity=_number(element),
            label=element.get("name", "")[:NAME_LENGTH],
            id=digest("lost", str(place)),
            parent=pick_id_of(parent),
        )


def _number(selection: Element) -> int:
    return max(int(number_in(selection, "number", 1)), 0)


def _within(selection: Element) -> list[Element]:
    found = list(selection.get("selections", ()))
    for each in found:  # which grows as it is read
        found += each.get("selections", ())
    return found


def _share_of(selection: Element, start: int, end: int) -> Element:
    """Keep the copies in a range. What is not enough for all is dealt out, a group at a time."""
    count = _number(selection) or 1
    dealt: Counter[str] = Counter()
    children = []
    for child in selection.get("selections", ()):
        group = child.get("entryGroupId", "")
        before = dealt[group]
        total = before + _number(child)
        first = _dealt_to(start, total, count) - _dealt_to(start, before, count)
        last = _dealt_to(end, total, count) - _dealt_to(end, before, count)
        dealt[group] = total
        if last > first or total == before:
            children.append(_share_of(child, first, last))
    return selection | {"number": str(end - start), "selections": children}


def _dealt_to(hands: int, cards: int, players: int) -> int:
    """Count the cards that the first so many hands get, when they are dealt one by one."""
    rounds, extra = divmod(cards, players)
    return rounds * hands + min(hands, extra)


class RosterWriter:
    def __init__(self, built: Built, army: Army) -> None:
        self.built = built
        self.army = army

    def write(self) -> bytes:
        roster = self.built.roster
        system = roster.catalogue.system.root
        top = ElementTree.Element(
            "roster",
            id=digest(self.army.name),
            name=self.army.name,
            battleScribeVersion="2.03",
            gameSystemId=system.get("id", ""),
            gameSystemName=system.get("name", ""),
            gameSystemRevision=system.get("revision", "1"),
            xmlns=NAMESPACE,
        )
        _text(top, "customNotes", self.army.notes)
        types = roster.catalogue.cost_types
        _costs(top, "cost", roster.top, {key: roster.top.total(key) for key in types})
        _costs(top, "costLimit", roster.top, dict(roster.limits))
        self._forces(top, roster.top)
        text = ElementTree.tostring(top, encoding="utf-8", xml_declaration=True).decode()
        return _NOT_IN_XML.sub(" ", text).encode()

    def _forces(self, holder: ElementTree.Element, parent: Node) -> None:
        for force in parent.forces:
            element = _item(
                holder,
                "force",
                id=force.id,
                name=force.name,
                entryId=force.slot.option,
                catalogueId=force.catalogue.own.id,
                catalogueRevision=force.catalogue.own.root.get("revision", "1"),
                catalogueName=force.catalogue.name,
            )
            _infos(element, force)
            self._selections(element, force, "")
            self._lost_units(element, force)
            for category in force.entry.category_links:
                _category(element, force, category.id)
            self._forces(element, force)

    def _selections(self, holder: ElementTree.Element, parent: Node, links: str) -> None:
        for node in parent.children:
            element = _item(
                holder,
                "selection",
                id=f"{node.root and node.root.id}-{int(node.order)}",
                name=node.name,
                entryId=links + node.slot.option,
                number=str(node.number),
                type=node.entry.type,
            )
            if node.slot.groups:
                element.set("entryGroupId", links + node.slot.groups[-1].option)
            unit = self.army.unit(node.id) if node.root is node else None
            if unit and unit.name not in ("", unit.type):
                element.set("customName", unit.name)
            _text(element, "customNotes", unit.notes if unit else "")
            _infos(element, node)
            self._selections(element, node, links + node.slot.links)
            lost = self.built.lost_picks.get(node.root.id if node.root else "", ())
            _unknown_picks(element, lost, pick_id_of(node), node.number)
            types = node.catalogue.cost_types
            costs = {key: node.cost(key) * node.number for key in types}
            _costs(element, "cost", node, {key: cost for key, cost in costs.items() if cost})
            for category in node.categories:
                _category(element, node, category)

    def _lost_units(self, holder: ElementTree.Element, force: Node) -> None:
        """Write what the data lacks too, for the other program to find or to flag."""
        is_first = force is self.built.roster.top.forces[0]
        for unit in self.army.units:
            is_here = unit.force == force.id or (is_first and unit.force not in self.built.forces)
            if is_here and unit.id not in self.built.units:
                element = _unknown(holder, unit.entry, unit.type, unit.figures)
                _unknown_picks(element, unit.picks, "", unit.figures)


def _unknown(
    holder: ElementTree.Element, entry: str, name: str, number: int
) -> ElementTree.Element:
    own_id = digest(holder.get("id", ""), entry, str(sum(map(len, holder))))
    return _item(
        holder, "selection", id=own_id, name=name, entryId=entry, number=str(number), type="upgrade"
    )


def _unknown_picks(
    holder: ElementTree.Element, picks: Sequence[Pick], parent_id: str, copies: int, depth: int = 0
) -> None:
    for pick in picks:
        if pick.parent == parent_id and depth < MAX_NESTING:
            number = pick.quantity * copies
            element = _unknown(holder, pick.option, pick.label, number)
            others = [each for each in picks if each.parent != parent_id]
            _unknown_picks(element, others, pick.id, number, depth + 1)


def _item(holder: ElementTree.Element, tag: str, **attributes: str) -> ElementTree.Element:
    """Add an element to its list, which is made if it is the first."""
    name = "categories" if tag == "category" else f"{tag}s"
    if len(holder) == 0 or holder[-1].tag != name:
        ElementTree.SubElement(holder, name)
    return ElementTree.SubElement(holder[-1], tag, attributes)


def _text(holder: ElementTree.Element, tag: str, text: str) -> None:
    if text:
        ElementTree.SubElement(holder, tag).text = text


def _costs(holder: ElementTree.Element, tag: str, node: Node, costs: dict[str, Exact]) -> None:
    for key, cost in costs.items():
        name = node.catalogue.cost_types[key].name if key in node.catalogue.cost_types else key
        _item(holder, tag, name=name, typeId=key, value=show(Fraction(cost)))


def _category(holder: ElementTree.Element, node: Node, category: str) -> None:
    name = node.catalogue.name_of(category)
    is_primary = "true" if category == node.primary else "false"
    own_id = digest(str(node.order), category)
    _item(holder, "category", id=own_id, name=name, entryId=category, primary=is_primary)


def _infos(holder: ElementTree.Element, node: Node) -> None:
    shown = sorted(profiles.shown_by(node), key=lambda entry: entry.kind is EntryKind.PROFILE)
    for entry in shown:
        info = profiles.info_of(node, entry)
        common = {"id": entry.id, "name": info.name, "hidden": "false"}
        if entry.kind is EntryKind.RULE:
            _text(_item(holder, "rule", **common), "description", info.description)
            continue
        written = entry.parts[0]
        type_id = written.get("typeId", "")
        profile = _item(holder, "profile", **common, typeId=type_id, typeName=info.type)
        for source, (column, text) in zip(
            written.get("characteristics", ()), info.cells, strict=True
        ):
            cell = _item(profile, "characteristic", name=column, typeId=source.get("typeId", ""))
            cell.text = text
