"""From an army's stored choices to a roster of nodes, and back."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from rules.catalogues.checking import force_slots
from rules.catalogues.entries import Slot, slot_of
from rules.catalogues.library import Catalogue
from rules.catalogues.nodes import Node, Roster
from rules.engine import KEY_LENGTH, NAME_LENGTH, Army, Force, Pick, Unit

MAX_NESTING = 20

Catalogues = Callable[[str], Catalogue | None]
"""Finds a faction's catalogue by its key. The empty key gives the system alone."""


def digest(*texts: str) -> str:
    return hashlib.blake2s("\n".join(texts).encode(), digest_size=5).hexdigest()


def pick_id_of(node: Node) -> str:
    """Return the id by which picks name a node as their parent. A unit's root has none."""
    return "" if node.root is node else node.id


def usual_id(parent: Node, slot: Slot) -> str:
    """Make the id of a slot's first node, so that two people who tick it make only one."""
    return digest(pick_id_of(parent), slot.option)


@dataclass(eq=False)
class Built:
    """An army as nodes. What no longer resolves in the data has none."""

    roster: Roster
    forces: dict[str, Node] = field(default_factory=dict)
    units: dict[str, Node] = field(default_factory=dict)
    lost_picks: dict[str, list[Pick]] = field(default_factory=dict)
    """Each unit's picks that have no node."""

    def node(self, unit_id: str, pick_id: str) -> Node | None:
        root = self.units.get(unit_id)
        if root is None or not pick_id:
            return root
        return next((each for each in root.descendants if each.id == pick_id), None)


def build(catalogues: Catalogues, army: Army) -> Built:
    first = catalogues(army.forces[0].faction if army.forces else army.faction) or catalogues("")
    assert first is not None  # noqa: S101
    limits = {key: each.limit for key, each in first.cost_types.items() if each.limit is not None}
    if first.points:
        limits[first.points] = army.cap
    built = Built(Roster(first, limits))
    units: dict[str, list[Unit]] = {}
    for unit in army.units:
        units.setdefault(unit.force, []).append(unit)

    def add_forces(parent: Node) -> None:
        for force in army.forces:
            is_next = force.parent == parent.id and force.id and force.id not in built.forces
            slot = force_slot(parent, catalogues(force.faction), force.entry) if is_next else None
            if slot:
                node = built.roster.attach(parent, slot, id=force.id)
                built.forces[force.id] = node
                for unit in units.get(force.id, ()):
                    _add_unit(built, node, unit)
                add_forces(node)

    add_forces(built.roster.top)
    built.roster.settle()
    return built


def force_kinds(parent: Node, catalogue: Catalogue) -> list[Slot]:
    """List the kinds of force that a parent can hold, as another catalogue may see them."""
    if not parent.is_force:
        return catalogue.force_kinds
    if catalogue is parent.catalogue:
        return list(force_slots(parent))
    entries = catalogue.entries_in(parent.entry.parts[0], "forceEntries", "forceEntryLinks")
    return [Slot(entry, None) for entry in entries]


def force_slot(parent: Node, catalogue: Catalogue | None, option: str) -> Slot | None:
    return slot_of(force_kinds(parent, catalogue), option) if catalogue else None


def _add_unit(built: Built, force: Node, unit: Unit) -> None:
    slot = force.catalogue.root(unit.entry)
    if slot is None:
        return
    root = built.roster.attach(force, slot, max(unit.figures, 1), unit.id)
    built.units[unit.id] = root
    inside: dict[str, list[Pick]] = {}
    for pick in unit.picks:
        inside.setdefault(pick.parent, []).append(pick)
    lost = []

    def add_picks(parent: Node) -> None:
        for pick in inside.pop(pick_id_of(parent), ()):
            slot = parent.entry.slot(pick.option)
            if slot and pick.id and pick.quantity > 0 and len(parent.ancestors) < MAX_NESTING:
                add_picks(built.roster.attach(parent, slot, pick.quantity, pick.id))
            else:
                lost.append(pick)

    add_picks(root)
    built.lost_picks[unit.id] = lost + [pick for picks in inside.values() for pick in picks]


def picks_in(parent: Node) -> Iterator[Pick]:
    """Write a node's selections as picks. A new one gets the first id that is free."""
    taken = {child.id for child in parent.children}
    for child in parent.children:
        if not child.id:
            child.id = usual_id(parent, child.slot)
            while child.id in taken:
                child.id = digest(child.id)
            taken.add(child.id)
        name = child.entry.name[:NAME_LENGTH]
        yield Pick(child.slot.option, child.count, {}, name, child.id, pick_id_of(parent))
        yield from picks_in(child)


def unit_of(root: Node) -> Unit:
    """Write a new root as a unit. Its type is its entry's name, which outlives the entry."""
    return Unit(
        type=root.entry.name[:KEY_LENGTH].strip() or "Unit",
        figures=root.count,
        picks=tuple(picks_in(root)),
        id=root.id,
        entry=root.slot.option,
        force=root.ancestors[0].id,
    )


def with_picks_of(built: Built, unit: Unit) -> Unit:
    """Write an edited unit back. A lost pick stays, unless what held it has been removed."""
    root = built.units[unit.id]
    picks = list(picks_in(root))
    ids = {"", *(pick.id for pick in picks)}
    for pick in built.lost_picks[unit.id]:
        if pick.parent in ids and pick.id not in ids:
            picks.append(pick)
            ids.add(pick.id)
    return replace(unit, figures=root.count, picks=tuple(picks))


def force_of(node: Node) -> Force:
    name = node.entry.name[:NAME_LENGTH]
    return Force(node.id, node.slot.option, node.catalogue.own.key, node.ancestors[0].id, name)
