"""Find all that is wrong with a roster. ``wording`` puts it into sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from rules.catalogues.entries import MAX_SLOTS, DataEntry, DataLimit, Slot
from rules.catalogues.nodes import Node, Roster
from rules.catalogues.queries import scope_of
from rules.engine import Exact, pack


class Cause(Enum):
    LIMIT = auto()
    HIDDEN = auto()
    BANNED = auto()
    ERROR = auto()
    WARNING = auto()
    COST_LIMIT = auto()
    CIRCULAR_COST = auto()
    CIRCULAR_LINKS = auto()
    UNCHECKED = auto()


class LimitUse(NamedTuple):
    """How much of a limit is used."""

    limit: DataLimit
    scope: Node
    used: Exact
    bound: Exact

    @property
    def gap(self) -> Exact:
        return max(self.used - self.bound, self.bound - self.used)

    @property
    def is_met(self) -> bool:
        return self.used >= self.bound if self.limit.is_minimum else self.used <= self.bound


@dataclass(frozen=True, slots=True)
class Breach:
    cause: Cause
    node: Node
    """What it is about, which may be a trial."""
    measure: LimitUse | None = None
    text: str = ""


def measure(node: Node, limit: DataLimit) -> LimitUse | None:
    """Measure a limit. Return None if it does not hold here, or allows any number."""
    query = limit.query
    bound = node.bound(limit)
    is_none = bound == -1 and "negative" not in limit.element
    scope = scope_of(node, query.scope)
    if scope is None or is_none:
        return None
    if scope is node and node.is_selection and query.field not in ("selections", "forces"):
        used: Exact = _cost_of_one(node, query.field)
    else:
        used = query.count(scope)
    return LimitUse(limit, scope, used, query.scaled(bound, scope))


def _cost_of_one(node: Node, cost_type: str) -> Exact:
    inside = sum(_cost_of_one(child, cost_type) * child.count for child in node.children)
    return node.cost(cost_type) + inside


def measures(node: Node) -> list[LimitUse]:
    found = [measure(node, limit) for limit in node.entry.limits]
    return [each for each in found if each]


def category_in(force: Node, category: DataEntry) -> Node:
    return force.trial(Slot(category, None))


def is_open(trial: Node) -> bool:
    """Tell whether an entry or a group is offered here."""
    if pack.HouseChange.BAN in trial.entry.house_rules or trial.is_hidden:
        return False
    return trial.root is not trial or _belongs_in_force(trial)


def _belongs_in_force(root: Node) -> bool:
    """Tell whether a root's force has a heading for it. One with no heading belongs anywhere."""
    linked = root.ancestors[0].entry.categories
    return not root.primary or not linked or root.primary in linked


def is_inside_itself(parent: Node, slot: Slot) -> bool:
    return any(each.entry.id == slot.entry.id for each in (parent, *parent.ancestors))


def hides_itself(trial: Node) -> bool:
    """Tell whether a required root is hidden once taken, as a note to the data's reader is."""
    if trial.root is not trial or not (trial.entry.minimums and "hidden" in trial.entry.modifiers):
        return False
    force = trial.ancestors[0]
    is_hidden = force.roster.attach(force, trial.slot).is_hidden
    force.children.pop()
    force.roster.recount()
    return is_hidden


def force_slots(parent: Node) -> Sequence[Slot]:
    """List the kinds of force that the roster, or a force, can hold."""
    return parent.entry.slots if parent.is_force else parent.catalogue.force_kinds


def check(roster: Roster) -> list[Breach]:
    checker = _Checker()
    found = [breach for node in roster.top.walk() for breach in checker.breaches_in(node)]
    totals = roster.totals()  # which also finds the costs that read themselves
    for cost_type, limit in roster.limits.items():
        if totals.get(cost_type, 0) > limit:
            found.append(Breach(Cause.COST_LIMIT, roster.top, text=cost_type))
    circular = sorted({node for node, _ in roster.circular}, key=lambda node: node.order)
    return found + [Breach(Cause.CIRCULAR_COST, node) for node in circular[:1]]


class _Checker:
    def __init__(self) -> None:
        self.told: set[tuple[str, bool, str, Node]] = set()
        """A limit is told of once in its scope, however many nodes break it."""
        self.slots_left = 0

    def breaches_in(self, parent: Node) -> Iterator[Breach]:
        self.slots_left = MAX_SLOTS
        if parent.parent:
            yield from self._of_entry(parent)
        if parent.parent and parent.slots:
            taken: dict[Slot, list[Node]] = {}
            for child in parent.children:
                taken.setdefault(child.slot, []).append(child)
                for group in child.slot.groups:
                    taken.setdefault(group, []).append(child)
            yield from self._of_slots(parent, parent.slots, taken)
        if parent.is_force:
            yield from self._of_categories(parent)
        if not parent.is_selection:
            yield from self._of_forces(parent)

    def _of_entry(self, node: Node) -> Iterator[Breach]:
        if pack.HouseChange.BAN in node.entry.house_rules:
            yield Breach(Cause.BANNED, node)
        for words in node.slot.unknowns:
            yield Breach(Cause.UNCHECKED, node, text=words)
        yield from _messages(node)

    def _of_slots(
        self, parent: Node, slots: Sequence[Slot], taken: dict[Slot, list[Node]]
    ) -> Iterator[Breach]:
        for slot in slots:
            nodes = taken.get(slot, ())
            if not nodes and not (slot.entry.asks_for_any() and self.slots_left > 0):
                continue
            self.slots_left -= 1
            if slot.entry.is_group:
                yield from self._of_group(parent.trial(slot), taken)
            elif not nodes:
                yield from self._of_untaken(parent.trial(slot))
            else:
                for node in nodes:
                    if node.is_hidden:
                        yield Breach(Cause.HIDDEN, node)
                    else:
                        yield from self._of_limits(node, node.entry.limits)

    def _of_group(self, group: Node, taken: dict[Slot, list[Node]]) -> Iterator[Breach]:
        nodes = taken.get(group.slot, ())
        if group.slot.is_circular:
            yield Breach(Cause.CIRCULAR_LINKS, group)
        elif group.is_hidden:
            yield from (Breach(Cause.HIDDEN, node) for node in nodes)
        else:
            yield from self._of_limits(group, group.entry.limits if nodes else group.entry.minimums)
            if nodes:
                yield from _messages(group)
            yield from self._of_slots(group.ancestors[0], group.slot.members, taken)

    def _of_untaken(self, trial: Node) -> Iterator[Breach]:
        if not is_open(trial):
            return
        for breach in self._of_limits(trial, trial.entry.minimums):
            if hides_itself(trial):
                return
            is_circular = is_inside_itself(trial.ancestors[0], trial.slot)
            yield Breach(Cause.CIRCULAR_LINKS, trial) if is_circular else breach

    def _of_categories(self, force: Node) -> Iterator[Breach]:
        linked = force.entry.category_links
        linked_ids = {category.id for category in linked}
        others = [each for each in force.catalogue.limited_categories if each.id not in linked_ids]
        for category in (*linked, *others):
            is_borne = category.id in force.roster.index
            limits = category.limits if is_borne else category.minimums
            if limits or category.modifiers:
                node = category_in(force, category)
                yield from self._of_limits(node, limits)
                yield from _messages(node)

    def _of_forces(self, parent: Node) -> Iterator[Breach]:
        for force in parent.forces:
            yield from self._of_limits(force, force.entry.limits)
        taken = {force.entry.id for force in parent.forces}
        for slot in force_slots(parent):
            if slot.entry.minimums and slot.entry.id not in taken:
                yield from self._of_untaken(parent.trial(slot))

    def _of_limits(self, node: Node, limits: Sequence[DataLimit]) -> Iterator[Breach]:
        for limit in limits:
            found = measure(node, limit)
            if found and not found.is_met:
                identity = (limit.id, limit.is_minimum, limit.query.key, found.scope)
                if identity not in self.told:
                    self.told.add(identity)
                    yield Breach(Cause.LIMIT, node, found)


def _messages(node: Node) -> Iterator[Breach]:
    for name, cause in (("error", Cause.ERROR), ("warning", Cause.WARNING)):
        if node.may_change(name):
            for modifier, _ in node.applying(name):
                yield Breach(cause, node, text=modifier.value)
