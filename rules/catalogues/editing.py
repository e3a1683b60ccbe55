"""Change a roster: add a force or a selection with its defaults, count it, or remove it."""

import math
from collections.abc import Sequence

from rules.catalogues.checking import is_inside_itself, is_open, measure
from rules.catalogues.elements import number
from rules.catalogues.entries import MAX_SLOTS, Slot, entries_under
from rules.catalogues.nodes import Node
from rules.engine import MAX_PICKS, MAX_QUANTITY, MAX_UNITS


def add(parent: Node, slot: Slot, count: int = 1, id: str = "") -> Node:
    """Add a new node, with all that the data takes for it."""
    filler = _Filler(MAX_PICKS if slot.entry.is_selection else MAX_PICKS * 10)
    node = filler.add(parent, slot, count)
    node.id = id
    # What was taken later can have raised a minimum of what came before.
    filler.only_minimums = True
    for each in node.descendants:
        filler.fill(each, each.slots, None)
    _drop_hidden(node.descendants)
    return node


def _drop_hidden(new: Sequence[Node]) -> None:
    """Take back the defaults that a later one has hidden."""
    for each in reversed(new):
        if each.is_hidden:
            set_count(each, 0)


def set_count(node: Node, count: int) -> None:
    """Set how many of it one copy of its parent has. None removes it."""
    parent = node.ancestors[0]
    node.count = count
    if count <= 0:
        (parent.forces if node.is_force else parent.children).remove(node)
    node.roster.recount()


def missing(node: Node) -> int:
    """Count how many more of an entry or a group its minimums ask for."""
    most = 0
    for limit in node.entry.minimums:
        found = measure(node, limit) if limit.counts_selections else None
        if found:
            most = max(most, math.ceil(found.bound - found.used))
    return min(most, MAX_QUANTITY)


def default_of(group: Slot) -> Slot | None:
    wanted = group.entry.text("defaultSelectionEntryId")
    if wanted in ("", "none"):
        return None
    members = list(entries_under(group.members))
    named = [each for each in members if wanted in (each.entry.id, each.entry.link_id)]
    # Many groups name a default that has since been replaced. They still mean to have one.
    return next(iter(named or members), None)


def top_up(force: Node) -> None:
    """Take the roots that a force's minimums still ask for."""
    before = len(force.children)
    _Filler(MAX_PICKS).fill(force, [slot for slot in force.slots if slot.entry.minimums], None)
    _drop_hidden(force.children[before:])


class _Filler:
    def __init__(self, room: int) -> None:
        self.room = room
        self.slots_left = 4 * MAX_SLOTS
        self.only_minimums = False

    def add(self, parent: Node, slot: Slot, count: int, variant: int | None = None) -> Node:
        self.room -= 1
        node = parent.roster.attach(parent, slot, count)
        if node.is_selection:
            node.settle_categories()
        self.fill(node, node.slots, variant)
        return node

    def fill(self, parent: Node, slots: Sequence[Slot], variant: int | None) -> None:
        for slot in slots:
            if self.room <= 0 or self.slots_left <= 0 or not slot.entry.asks_for_any():
                continue
            self.slots_left -= 1
            trial = parent.trial(slot)
            if not is_open(trial):
                continue
            if slot.entry.is_group:
                self.fill(parent, slot.members, variant)
                self._fill_group(parent, trial)
            else:
                self._fill_entry(parent, trial, variant)

    def _fill_group(self, parent: Node, group: Node) -> None:
        wanted = missing(group)
        default = default_of(group.slot) if wanted else None
        if default and is_open(parent.trial(default)):
            self._take(parent, default, wanted)

    def _fill_entry(self, parent: Node, trial: Node, variant: int | None) -> None:
        amounts = _default_amounts(trial)
        if self.only_minimums or parent.taken_from(trial.slot):
            amounts = []
        elif len(amounts) > 1 and variant is not None:
            amounts = amounts[variant : variant + 1]  # it has one for each node of its parent
        elif parent.count > 1:
            amounts = amounts[-1:]  # its first is for a champion, and these models are all alike
        for place, amount in enumerate(amounts):
            if amount > 0 and not is_inside_itself(parent, trial.slot):
                self.add(parent, trial.slot, amount, place if len(amounts) > 1 else variant)
        self._take(parent, trial.slot, missing(trial))

    def _take(self, parent: Node, slot: Slot, count: int) -> None:
        if count <= 0 or is_inside_itself(parent, slot):
            return
        taken = parent.taken_from(slot)
        if parent.is_force:
            for _ in range(min(count, MAX_UNITS, self.room)):
                self.add(parent, slot, 1)
        elif taken:
            set_count(taken[-1], taken[-1].count + count)
        else:
            self.add(parent, slot, count)


def _default_amounts(trial: Node) -> list[int]:
    text = trial.text("defaultAmount", trial.entry.text("defaultAmount"))
    amounts = (number(each) or 0 for each in text.split(",")[:20] if each)
    return [min(int(amount), MAX_QUANTITY) for amount in amounts]
