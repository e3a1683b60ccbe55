"""A roster as a tree of forces and selections, each with its values after modifiers."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rules.catalogues.entries import DataEntry, DataLimit, EntryKind, Slot
from rules.catalogues.library import Catalogue
from rules.catalogues.modifiers import Modifier
from rules.catalogues.queries import scope_of
from rules.engine import Exact, pack

MOST_PASSES = 10


class ReadsItself(Exception):
    """A cost was asked for while it was being worked out."""


class Node:
    """The roster's top, a force or a selection. A trial stands for what nobody has taken."""

    def __init__(
        self, roster: "Roster", parent: "Node | None", slot: Slot, count: int = 1, id: str = ""
    ) -> None:
        entry = slot.entry
        self.roster = roster
        self.parent = parent
        self.slot = slot
        self.entry = entry
        self.catalogue = entry.catalogue
        self.id = id
        self.count = count
        """How many there are in one copy of its parent."""
        self.is_selection = entry.is_selection
        self.is_force = entry.is_force and parent is not None
        self.stands_in = entry.stands_in
        self.ancestors: tuple[Node, ...] = (parent, *parent.ancestors) if parent else ()
        self.force: Node | None = self if self.is_force else parent and parent.force
        self.root: Node | None = parent and parent.root
        if self.root is None and self.is_selection:
            self.root = self
        self.number: int = count * (parent.number if parent else 1)
        self.children: list[Node] = []
        self.forces: list[Node] = []
        self.order = math.inf
        self.categories = slot.categories
        self.primary = entry.primary
        self.keys = slot.keys
        self.reaching_in: dict[str, list[tuple[Node, Modifier]]] = {}
        """The modifiers whose scope this is, by field, each with the node that carries it."""

    @property
    def slots(self) -> Sequence[Slot]:
        """List the selections that it offers."""
        return self.catalogue.roots if self.is_force else self.entry.slots

    @property
    def descendants(self) -> list["Node"]:
        found = list(self.children)
        for each in found:  # which grows as it is read
            found += each.children
        return found

    @property
    def all_forces(self) -> list["Node"]:
        return [each for force in self.forces for each in (force, *force.all_forces)]

    def taken_from(self, slot: Slot) -> list["Node"]:
        return [child for child in self.children if child.slot is slot]

    def walk(self) -> list["Node"]:
        """List it and all within it, in the roster's order."""
        found = []
        waiting = [self]
        while waiting:
            node = waiting.pop()
            found.append(node)
            waiting += node.forces[::-1]
            waiting += node.children[::-1]
        return found

    def trial(self, slot: Slot) -> "Node":
        """Make the node that a slot would have here, without counting it."""
        node = Node(self.roster, self, slot)
        if node.is_selection:
            node.send_modifiers(only_to_itself=True)
            for _ in range(MOST_PASSES):
                if not node.settle_categories():
                    break
        return node

    # Modifiers

    def send_modifiers(self, *, only_to_itself: bool = False) -> None:
        for modifier in self.entry.outward_modifiers:
            scope = scope_of(self, modifier.reach.scope) if modifier.reach else None
            if scope and (scope is self or not only_to_itself):
                scope.reaching_in.setdefault(modifier.field, []).append((self, modifier))
                self.roster.fields_reached.add(modifier.field)

    def may_change(self, name: str) -> bool:
        """Tell quickly whether any modifier could reach a field. Most fields have none."""
        return name in self.entry.modifiers or name in self.roster.fields_reached

    def applying(
        self, name: str, profile_type: str | None = None
    ) -> Iterator[tuple[Modifier, int]]:
        """Yield the modifiers of a field that hold, each with how often it applies."""
        for modifier in self.entry.modifiers.get(name, ()) if profile_type is None else ():
            times = modifier.times(self)
            if times:
                yield modifier, times
        if name not in self.roster.fields_reached:
            return
        for scope in (self, *self.ancestors):
            for carrier, modifier in scope.reaching_in.get(name, ()):
                reach = modifier.reach
                if not (reach and reach.keys <= self.keys):
                    continue
                if reach.profile_type == profile_type and reach.covers(scope, self):
                    times = carrier.times_of(modifier)
                    if times:
                        yield modifier, times

    def times_of(self, modifier: Modifier) -> int:
        """Work out once how often a modifier that it carries applies, to all that it reaches."""
        question = (self, modifier)
        if question not in self.roster.answers:
            self.roster.answers[question] = modifier.times(self)
        return int(self.roster.answers[question])

    def modified(self, name: str, value: Exact) -> Exact:
        for modifier, times in self.applying(name):
            value = modifier.on_number(value, times)
        return value

    def text(self, name: str, value: str = "") -> str:
        for modifier, times in self.applying(name):
            value = modifier.on_text(value, times, is_modern=self.catalogue.is_modern)
        return value

    @property
    def name(self) -> str:
        return self.text("name", self.entry.name)

    @property
    def is_hidden(self) -> bool:
        is_hidden = self.entry.is_hidden
        if self.may_change("hidden"):
            for modifier, _ in self.applying("hidden"):
                is_hidden = modifier.value.lower() == "true"
        return is_hidden

    def bound(self, limit: DataLimit) -> Exact:
        for rule in self.entry.house_rules.get(pack.HouseChange.LIMIT, ()):
            if rule.limit == limit.id:
                return rule.amount or 0
        return self.modified(limit.id, limit.value) if self.may_change(limit.id) else limit.value

    # Categories

    def settle_categories(self) -> bool:
        """Apply its modifiers of categories to what it has, and tell whether that changed."""
        if not self.may_change("category"):
            return False
        before = set(self.categories), self.primary
        for modifier, _ in self.applying("category"):
            self._change_category(modifier.type, modifier.value)
        return before != (set(self.categories), self.primary)

    def _change_category(self, how: str, category: str) -> None:
        if how == "set-primary":
            self.primary = category
        elif how in ("unset-primary", "remove") and self.primary == category:
            self.primary = ""
        if how in ("add", "set-primary") and category not in self.categories:
            self.categories += (category,)
            self.keys |= {category}
            self.roster.note(self, category, is_borne=True)
        elif how == "remove" and category in self.categories:
            self.categories = tuple(each for each in self.categories if each != category)
            self.keys -= {category}
            self.roster.note(self, category, is_borne=False)

    # Costs

    @property
    def price(self) -> Exact:
        return self.cost(self.catalogue.points)

    @property
    def total_price(self) -> Exact:
        return self.total(self.catalogue.points)

    def cost(self, cost_type: str) -> Exact:
        """Price one copy, without its children."""
        cost = self.entry.costs.get(cost_type, 0)
        if self.may_change(cost_type):
            cost = self._modified_cost(cost_type, cost)
        return cost + self.entry.surcharge if cost_type == self.catalogue.points else cost

    def _modified_cost(self, cost_type: str, written: Exact) -> Exact:
        roster = self.roster
        question = (self, cost_type)
        if question in roster.answers:
            return roster.answers[question]
        if question in roster.pricing:
            roster.circular.update(roster.pricing[roster.pricing.index(question) :])
            raise ReadsItself
        roster.pricing.append(question)
        try:
            cost = self.modified(cost_type, written)
        except ReadsItself:
            cost = written
        finally:
            roster.pricing.pop()
        roster.answers[question] = written if question in roster.circular else cost
        return roster.answers[question]

    def total(self, cost_type: str) -> Exact:
        """Price all its copies, with all that they hold."""
        question = (self, cost_type, "total")
        if question not in self.roster.answers:
            costs = [node.cost(cost_type) * node.number for node in self.walk()]
            self.roster.answers[question] = sum(costs)
        return self.roster.answers[question]


@dataclass(eq=False)
class Roster:
    catalogue: Catalogue
    """That of its first force."""
    limits: Mapping[str, Exact]
    """The most that it may cost, by cost type."""
    index: dict[str, list[Node]] = field(default_factory=dict)
    """The selections that count as each id, category or type."""
    force_keys: set[str] = field(default_factory=set)
    fields_reached: set[str] = field(default_factory=set)
    answers: dict[Hashable, Exact] = field(default_factory=dict)
    pricing: list[tuple[Node, str]] = field(default_factory=list)
    circular: set[tuple[Node, str]] = field(default_factory=set)
    size: int = 0

    def __post_init__(self) -> None:
        nothing = DataEntry(self.catalogue, EntryKind.FORCE, [{"name": "The army"}])
        self.top = Node(self, None, Slot(nothing, None))
        self.top.keys = frozenset()

    def attach(self, parent: Node, slot: Slot, count: int = 1, id: str = "") -> Node:
        """Add a node. Once all are there, ``settle`` gives them their categories."""
        node = Node(self, parent, slot, count, id)
        (parent.forces if node.is_force else parent.children).append(node)
        self._count(node)
        return node

    def _count(self, node: Node) -> None:
        self.size += 1
        node.order = self.size
        if node.is_force:
            self.force_keys |= node.entry.keys
        else:
            for key in node.keys:
                self.index.setdefault(key, []).append(node)
        node.send_modifiers()
        self.answers.clear()

    def note(self, node: Node, category: str, *, is_borne: bool) -> None:
        if node.order == math.inf:
            return  # a trial counts for nothing
        if is_borne:
            self.index.setdefault(category, []).append(node)
        else:
            self.index[category].remove(node)
        self.answers.clear()

    def settle(self) -> None:
        """Grant categories in the roster's order, until nothing changes. What is granted stays."""
        nodes = [node for node in self.top.walk() if node.is_selection]
        for _ in range(MOST_PASSES):
            changes = [node.settle_categories() for node in nodes]
            if not any(changes):
                return

    def totals(self) -> dict[str, Exact]:
        """Sum every cost type, in one pass."""
        nodes = self.top.walk()
        types = {
            key for node in nodes if not node.is_selection for key in node.catalogue.cost_types
        }
        reached = types & self.fields_reached
        totals: dict[str, Exact] = dict.fromkeys(types, 0)
        for node in nodes:
            for cost_type in node.entry.costed_in | reached:
                totals[cost_type] += node.cost(cost_type) * node.number
        return totals

    def recount(self) -> None:
        """Start afresh, after a node was removed or its count has changed."""
        self.index.clear()
        self.force_keys.clear()
        self.circular.clear()
        self.answers.clear()
        self.size = 0
        nodes = self.top.walk()
        for node in nodes:
            node.reaching_in.clear()
        for node in nodes[1:]:
            node.number = node.count * node.ancestors[0].number
            node.categories = node.slot.categories
            node.primary = node.entry.primary
            node.keys = node.slot.keys
            self._count(node)
        self.settle()
