"""The fields of a unit in a published game. A node is named by its id, and the root by none.

``count.PARENT.NODE``   how many of a node one copy of its parent has; a tick is 1
``choice.PARENT.MENU``  the node that is picked in a menu of one choice
``force``, ``figures``  its force, and how many there are of its root
``drop``, ``split``     buttons, whose value is a node's id
"""

from collections.abc import Collection
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError

from config.web.field_edits import Wording
from config.web.forms import read_choice
from rules.catalogues import designs, editing, menus, wording
from rules.catalogues.designs import Built, Catalogues
from rules.catalogues.entries import Slot, entries_under
from rules.catalogues.menus import Menu
from rules.catalogues.nodes import Node
from rules.engine import MAX_PICKS, MAX_QUANTITY, Army, Unit
from rules.games.fields import UnitFields
from rules.games.published.army_fields import check_size
from rules.numbers import read_whole

REMOVED = "That part of the unit has been removed."
MOST_ADJUSTMENTS = 5


def possible_parents(built: Built, army: Army, unit: Unit) -> list[Unit]:
    """List the units that this one can join. The format has no rule about who leads whom."""
    if any(other.attached_to == unit.id for other in army.units):
        return []
    return [
        other
        for other in army.units
        if other.id != unit.id and not other.attached_to and other.id in built.units
        if not built.units[other.id].entry.is_setting
    ]


@dataclass(frozen=True)
class SelectionFields(UnitFields):
    catalogues: Catalogues

    def values(self, army: Army, *, with_options: bool = False) -> dict[str, str]:
        unit = self.unit(army)
        counts = {f"count.{pick.parent}.{pick.id}": str(pick.quantity) for pick in unit.picks}
        return super().values(army) | counts | {"force": unit.force, "figures": str(unit.figures)}

    def read(self, army: Army, name: str) -> str | None:
        match name.split("."):
            case ["count", _, _]:
                return self.values(army).get(name, "0")
            case ["choice", parent_id, menu_id]:
                menu = self._menu(designs.build(self.catalogues, army), parent_id, menu_id)
                return " ".join(node.id for node in menu.taken) if menu else None
        return super().read(army, name)

    def describe(self, army: Army, name: str) -> Wording:
        value = self.read(army, name) or ""
        built = designs.build(self.catalogues, army)
        match name.split("."):
            case ["count", parent_id, node_id]:
                parent = built.node(self.key, parent_id)
                found = parent and (_child(parent, node_id) or _untaken(parent, node_id))
                return Wording(found.entry.name if found else "An option", value)
            case ["choice", parent_id, menu_id] if menu := self._menu(built, parent_id, menu_id):
                taken = ", ".join(node.name for node in menu.taken)
                return Wording(menu.name, taken or "None")
            case ["force"]:
                return Wording("Force", wording.force_names(built.roster).get(value, "None"))
        return super().describe(army, name)

    def write(self, army: Army, name: str, raw: str) -> Army:
        if name in ("name", "notes"):
            return super().write(army, name, raw)
        built = designs.build(self.catalogues, army)
        unit = self.unit(army)
        if name == "force":
            return army.with_unit(replace(unit, force=read_choice(raw, built.forces)))
        if name == "attached_to":
            parents = {other.id for other in possible_parents(built, army, unit)}
            return army.with_unit(replace(unit, attached_to=read_choice(raw, {"", *parents})))
        root = built.units.get(self.key)
        if root is None:
            raise ValidationError("This unit is no longer in the rules.")
        before = menus.fixed_counts(root)
        edited = self._edit(built, root, name, raw)
        _follow_the_data(root, before, edited)
        after = designs.with_picks_of(built, unit)
        if len(after.picks) > max(MAX_PICKS, len(unit.picks)):
            raise ValidationError(f"A unit can have at most {MAX_PICKS} picks.")
        if len(after.picks) > len(unit.picks):
            check_size(army.with_unit(after))
        return army.with_unit(after)

    def _edit(self, built: Built, root: Node, name: str, raw: str) -> Slot | None:
        """Change the roster, and return the slot whose count the player has set."""
        match name.split("."):
            case ["count", parent_id, node_id]:
                count = read_whole(raw.strip() or "0", 0, MAX_QUANTITY)
                return _set_count(built.node(self.key, parent_id), node_id, count)
            case ["choice", parent_id, menu_id]:
                return _choose(self._menu(built, parent_id, menu_id), raw)
            case ["figures"]:
                editing.set_count(root, read_whole(raw, 1, MAX_QUANTITY))
            case ["drop"]:
                lost = built.lost_picks[self.key]
                lost[:] = [pick for pick in lost if pick.id != raw]
                node = built.node(self.key, raw) if raw else None
                if node:
                    editing.set_count(node, 0)
            case ["split"]:
                _split(built.node(self.key, raw) if raw else None, self.write_id)
            case _:
                raise ValidationError("This unit has no such field. Reload the page.")
        return None

    def _menu(self, built: Built, parent_id: str, menu_id: str) -> Menu | None:
        parent = built.node(self.key, parent_id)
        found = menus.menus_of(parent) if parent else ()
        return next((menu for menu in found if menu.id == menu_id), None)


def _child(parent: Node, node_id: str) -> Node | None:
    return next((child for child in parent.children if child.id == node_id), None)


def _untaken(parent: Node, node_id: str) -> Slot | None:
    slots = entries_under(parent.slots)
    return next((slot for slot in slots if designs.usual_id(parent, slot) == node_id), None)


def _set_count(parent: Node | None, node_id: str, count: int) -> Slot | None:
    node = parent and _child(parent, node_id)
    if node:
        editing.set_count(node, count)
        return node.slot
    if count == 0:
        return None
    slot = _untaken(parent, node_id) if parent else None
    if parent is None or slot is None:
        raise ValidationError(REMOVED)
    editing.add(parent, slot, count, node_id)
    return slot


def _choose(menu: Menu | None, node_id: str) -> Slot | None:
    if menu is None:
        raise ValidationError(REMOVED)
    ids = {designs.usual_id(menu.owner, slot) for slot in menu.slots}
    read_choice(node_id, {"", *ids, *(node.id for node in menu.taken)})
    for node in menu.taken:
        if node.id != node_id:
            editing.set_count(node, 0)
    return _set_count(menu.owner, node_id, 1) if node_id else None


def _split(node: Node | None, write_id: str) -> None:
    """Make one copy a node of its own, so that it can be equipped apart from the others."""
    if node is None:
        raise ValidationError(REMOVED)
    if node.count > 1:
        _copy(node, node.ancestors[0], 1).id = designs.digest(write_id)
        editing.set_count(node, node.count - 1)


def _copy(node: Node, parent: Node, count: int) -> Node:
    made = node.roster.attach(parent, node.slot, count)
    for child in node.children:
        _copy(child, made, child.count)
    return made


def _follow_the_data(root: Node, before: Collection[object], edited: Slot | None) -> None:
    """Set the counts that an edit has moved and that leave no choice, as when a unit doubles."""
    for _ in range(MOST_ADJUSTMENTS):
        nodes = {(node.id, node.slot): node for node in root.descendants}
        wanted = menus.fixed_counts(root)
        moved = [key for key in wanted if key not in before and key[1] is not edited]
        if not moved:
            return
        editing.set_count(nodes[moved[0]], wanted[moved[0]])
