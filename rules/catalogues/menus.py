"""What a selection offers, as the lists of an editor. Worked out for one unit at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rules.catalogues import checking
from rules.catalogues.checking import LimitUse, measure, measures
from rules.catalogues.designs import digest, pick_id_of, usual_id
from rules.catalogues.entries import MAX_SLOTS, Slot, entries_under
from rules.catalogues.nodes import Node
from rules.engine import MAX_QUANTITY, Exact


@dataclass(frozen=True, slots=True)
class Room:
    """How many one copy of a parent has of an entry or a group, and how many it may."""

    used: Exact = 0
    least: Exact = 0
    most: Exact | None = None

    @classmethod
    def of(cls, node: Node, found: Sequence[LimitUse]) -> "Room":
        own = [m for m in found if m.limit.counts_selections and m.scope is node.parent]
        least = max((each.bound for each in own if each.limit.is_minimum), default=0)
        most = min((each.bound for each in own if not each.limit.is_minimum), default=None)
        return cls(own[0].used if own else 0, least, most)


@dataclass(frozen=True, slots=True)
class MenuRow:
    node: Node
    """A trial, if nobody has taken it."""
    id: str
    count: int
    room: Room
    most: int
    """The most that any of its limits allows."""
    is_open: bool = True

    @property
    def is_fixed(self) -> bool:
        return self.is_open and self.room.least == self.room.most == self.count


@dataclass(slots=True)
class Menu:
    owner: Node
    group: Node | None
    """None for the entries that are in no group."""
    slots: Sequence[Slot]
    room: Room = field(default_factory=Room)
    is_open: bool = True

    @property
    def id(self) -> str:
        return menu_id(self.owner, self.group.slot if self.group else None)

    @property
    def name(self) -> str:
        return self.group.name if self.group else "Options"

    @property
    def taken(self) -> list[Node]:
        return [child for child in self.owner.children if child.slot in self.slots]

    @property
    def is_pick_one(self) -> bool:
        return self.room.most == 1 and sum(node.count for node in self.taken) <= 1

    def open_slots(self) -> Iterator[Slot]:
        if not self.is_open:
            return
        for slot in self.slots:
            inner = slot.groups[len(self.group.slot.groups) + 1 :] if self.group else ()
            if all(checking.is_open(self.owner.trial(each)) for each in (*inner, slot)):
                yield slot

    def rows(self) -> list[MenuRow]:
        offered = set(self.open_slots())
        rows = []
        for slot in self.slots:
            nodes = self.owner.taken_from(slot)
            rows += [_row(node, node.id, node.count, slot in offered) for node in nodes]
            if slot in offered and not nodes:
                row = _row(self.owner.trial(slot), usual_id(self.owner, slot), 0, is_open=True)
                if row.most:
                    rows.append(row)
        return rows

    @property
    def has_a_choice(self) -> bool:
        """Tell whether a player could change anything here. It stops at the first such thing."""
        taken = self.taken
        if any(not _row(node, node.id, node.count, self.is_open).is_fixed for node in taken):
            is_forced = self.is_open and self.room.least == self.room.most == self.room.used
            if not is_forced or len(taken) > 1:
                return True
        others = (slot for slot in self.open_slots() if not self.owner.taken_from(slot))
        return self.room.most != 0 and any(_row(self.owner.trial(s), "", 0).most for s in others)


def _row(node: Node, node_id: str, count: int, is_open: bool = True) -> MenuRow:
    found = measures(node)
    limits = [m for m in found if m.limit.counts_selections and not m.limit.is_minimum]
    most = min((int(each.bound) for each in limits if each.scope is not node), default=MAX_QUANTITY)
    return MenuRow(node, node_id, count, Room.of(node, found), max(most, 0), is_open)


def menu_id(owner: Node, group: Slot | None) -> str:
    return "m" + digest(pick_id_of(owner), group.option if group else "")


def _in_order(slots: Sequence[Slot]) -> list[Slot]:
    def place(slot: Slot) -> int:
        index = slot.entry.text("sortIndex")[:9]
        return int(index) if index.isdecimal() else MAX_SLOTS

    return sorted(slots, key=place)


def menus_of(root: Node) -> Iterator[Menu]:
    """Yield a unit's menus. After each come those of what has been taken from it."""
    yield from _Walk().menus(root, None, root.slots, is_open=True)


class _Walk:
    def __init__(self) -> None:
        self.groups_left = MAX_SLOTS

    def menus(
        self, owner: Node, group: Node | None, slots: Sequence[Slot], *, is_open: bool
    ) -> Iterator[Menu]:
        room = Room.of(group, measures(group)) if group else Room()
        slots = _in_order(slots)
        # Where only one may be picked, the groups within are all one choice.
        is_one_choice = room.most == 1
        if is_one_choice:
            own = list(entries_under(slots))
        else:
            own = [slot for slot in slots if not slot.entry.is_group]
        menu = Menu(owner, group, own, room, is_open)
        has_limits = room.most is not None or room.least
        if own or has_limits or group is None:
            yield menu
        for node in menu.taken:
            yield from self.menus(node, None, node.slots, is_open=True)
        if is_one_choice:
            return
        for slot in slots:
            if slot.entry.is_group and self.groups_left > 0:
                self.groups_left -= 1
                inner = owner.trial(slot)
                is_shown = is_open and checking.is_open(inner)
                if is_shown or any(slot in child.slot.groups for child in owner.children):
                    yield from self.menus(owner, inner, slot.members, is_open=is_shown)


def fixed_counts(root: Node) -> dict[tuple[str, Slot], int]:
    """Find the entries whose count in this unit follows from the data, and should be another."""
    wanted = {}
    for parent in (root, *root.descendants):
        nodes = {child.slot: child for child in parent.children}
        for slot, node in nodes.items():
            found = [measure(node, limit) for limit in node.entry.limits if limit.is_per_parent]
            known = [each for each in found if each]
            room = Room.of(node, known)
            follows = room.least == room.most or any("automatic" in m.limit.element for m in known)
            if follows and not all(each.is_met for each in known):
                goal = room.least if room.used < room.least else room.most or 0
                wanted[node.id, slot] = min(int(node.count + goal - room.used), MAX_QUANTITY)
    return wanted
