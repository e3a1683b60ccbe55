"""A link and its target as one entry, and the places in which entries are offered.

Nothing is expanded before it is asked for: a large game's links would make a million nodes.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING

from rules.catalogues.elements import Element, number_in
from rules.catalogues.modifiers import Modifier, modifiers_in
from rules.catalogues.queries import ANY, Query
from rules.engine import Exact, pack

if TYPE_CHECKING:
    from rules.catalogues.library import Catalogue

SEPARATOR = "::"
MAX_GROUP_DEPTH = 10
MAX_SLOTS = 5000
"""The most that one selection offers. Links between groups can multiply without end."""
_IS_MINIMUM = {"min": [True], "max": [False], "exactly": [True, False]}


class EntryKind(Enum):
    SELECTION = auto()
    GROUP = auto()
    FORCE = auto()
    CATEGORY = auto()
    PROFILE = auto()
    RULE = auto()
    INFO_GROUP = auto()
    LINK = auto()


@dataclass(frozen=True, slots=True, eq=False)
class DataLimit:
    """What the format calls a constraint."""

    id: str
    is_minimum: bool
    value: Exact
    query: Query
    element: Element

    @property
    def counts_selections(self) -> bool:
        return self.query.field == "selections" and not self.query.is_percent

    @property
    def is_per_parent(self) -> bool:
        return self.counts_selections and self.query.scope == "parent"


class DataEntry:
    def __init__(self, catalogue: "Catalogue", kind: EntryKind, parts: Sequence[Element]) -> None:
        self.catalogue = catalogue
        self.kind = kind
        self.parts = parts
        """The target, and then the links that led to it."""
        self.id: str = parts[0].get("id", "")
        self.link_id: str = parts[-1].get("id", "") if len(parts) > 1 else ""
        self.name: str = parts[0].get("name", "").strip() or parts[-1].get("name", "Unnamed")
        self.type: str = parts[0].get("type", "upgrade") if kind is EntryKind.SELECTION else ""
        self.is_hidden = self.has("hidden")
        self.is_group = kind is EntryKind.GROUP
        self.is_selection = kind is EntryKind.SELECTION
        self.is_force = kind is EntryKind.FORCE
        self.stands_in = kind in (EntryKind.GROUP, EntryKind.CATEGORY)
        """Whether it is read from what holds it, since it never becomes a node of a roster."""
        self._asks_for_any: bool | None = None
        self._slots_found: dict[str, Slot] = {}

    def has(self, flag: str) -> bool:
        return any(flag in part for part in self.parts)

    def text(self, name: str) -> str:
        """Read an attribute. The link's goes before the target's."""
        return next((str(part[name]) for part in reversed(self.parts) if name in part), "")

    def children(self, *lists: str) -> list["DataEntry"]:
        return [each for part in self.parts for each in self.catalogue.entries_in(part, *lists)]

    @cached_property
    def keys(self) -> frozenset[str]:
        """Name what its selections count as, apart from their categories."""
        return frozenset({self.id, f"link:{self.link_id}"} if self.link_id else {self.id})

    @cached_property
    def members(self) -> list["DataEntry"]:
        if self.is_force:
            return self.children("forceEntries", "forceEntryLinks")
        return self.children("selectionEntries", "entryLinks", "selectionEntryGroups")

    @cached_property
    def slots(self) -> list["Slot"]:
        return slots_in(self.members, None)

    def slot(self, option: str) -> "Slot | None":
        if option not in self._slots_found:
            found = slot_of(self.slots, option)
            if found is None:
                return None  # not remembered, since anyone can ask for any number of these
            self._slots_found[option] = found
        return self._slots_found[option]

    @cached_property
    def category_links(self) -> list["DataEntry"]:
        return self.children("categoryLinks")

    @cached_property
    def categories(self) -> tuple[str, ...]:
        links = (link for part in self.parts for link in part.get("categoryLinks", ()))
        return tuple(link.get("targetId", "") for link in links)

    @cached_property
    def primary(self) -> str:
        if not self.is_selection:
            return ""
        links = [link for part in reversed(self.parts) for link in part.get("categoryLinks", ())]
        return next((link.get("targetId", "") for link in links if "primary" in link), "")

    @cached_property
    def house_rules(self) -> dict[pack.HouseChange, list[pack.HouseRule]]:
        found: dict[pack.HouseChange, list[pack.HouseRule]] = {}
        for part in self.parts:
            for rule in self.catalogue.house_rules_by_id.get(part.get("id", ""), ()):
                found.setdefault(rule.change, []).append(rule)
        return found

    @cached_property
    def costs(self) -> dict[str, Exact]:
        """Collect its written costs. A link's replace the target's, type by type."""
        written = (cost for part in self.parts for cost in part.get("costs", ()))
        costs = {cost.get("typeId", ""): number_in(cost, "value") for cost in written}
        for rule in self.house_rules.get(pack.HouseChange.PRICE, ()):
            costs[self.catalogue.points] = rule.amount or 0
        return costs

    @cached_property
    def surcharge(self) -> Exact:
        rules = self.house_rules.get(pack.HouseChange.SURCHARGE, ())
        return sum(rule.amount or 0 for rule in rules)

    @cached_property
    def costed_in(self) -> frozenset[str]:
        """Name the cost types in which it may cost anything, unless another entry changes it."""
        points = self.catalogue.points
        return frozenset(
            key
            for key in self.catalogue.cost_types
            if self.costs.get(key) or key in self.modifiers or (key == points and self.surcharge)
        )

    @cached_property
    def is_setting(self) -> bool:
        """Tell a battle size or a detachment from a unit: it has no price or models of its own."""
        points = self.catalogue.points
        if self.type != "upgrade" or self.costs.get(points):
            return False
        inside = [slot.entry for slot in entries_under(self.slots)]
        has_models = any(each.type != "upgrade" for each in inside)
        has_prices = any(each.costs.get(points) for each in inside)
        is_single = any(not limit.is_minimum and limit.value == 1 for limit in self.limits)
        return not has_models and (is_single or not has_prices)

    @cached_property
    def _all_modifiers(self) -> list[Modifier]:
        return [each for part in self.parts for each in modifiers_in(part, self.catalogue)]

    @cached_property
    def modifiers(self) -> dict[str, list[Modifier]]:
        """Sort the modifiers of the entry itself by their field."""
        found: dict[str, list[Modifier]] = {}
        for modifier in self._all_modifiers:
            if not modifier.reach:
                found.setdefault(modifier.field, []).append(modifier)
        return found

    @cached_property
    def outward_modifiers(self) -> list[Modifier]:
        return [modifier for modifier in self._all_modifiers if modifier.reach]

    @cached_property
    def limits(self) -> list[DataLimit]:
        found = []
        for part in self.parts:
            for element in part.get("constraints", ()):
                query = Query(element, self._counted_by(element, part))
                value = number_in(element, "value")
                limit_id = element.get("id", "")
                for is_minimum in _IS_MINIMUM.get(element.get("type", ""), ()):
                    found.append(DataLimit(limit_id, is_minimum, value, query, element))
        return found

    def _counted_by(self, limit: Element, part: Element) -> str:
        if self.is_force:
            return self.id if limit.get("field") == "forces" else ANY
        is_of_one_link = part is not self.parts[0] or "shared" not in limit
        if self.link_id and is_of_one_link and self.kind is not EntryKind.CATEGORY:
            return f"link:{self.link_id}"
        return self.id

    @cached_property
    def minimums(self) -> list[DataLimit]:
        """List the minimums that can ask for it while nobody has taken it."""
        is_own = self.kind in (EntryKind.SELECTION, EntryKind.FORCE)
        return [
            limit
            for limit in self.limits
            if limit.is_minimum
            and not (is_own and limit.query.scope == "self")
            and not (self.is_force and limit.query.field != "forces")
            and (limit.value > 0 or limit.id in self.modifiers or self.house_rules)
        ]

    def asks_for_any(self, depth: int = 0) -> bool:
        """Tell whether it, or anything in its group, has a minimum or a default amount."""
        if self._asks_for_any is None:
            if depth > MAX_GROUP_DEPTH:
                return True
            members = self.members if self.is_group else ()
            self._asks_for_any = (
                bool(self.minimums or self.text("defaultAmount"))
                or "defaultAmount" in self.modifiers
                or any(member.asks_for_any(depth + 1) for member in members)
            )
        return self._asks_for_any


class Slot:
    """An entry or a group, as one parent offers it."""

    def __init__(self, entry: DataEntry, group: "Slot | None") -> None:
        self.entry = entry
        self.groups: tuple[Slot, ...] = (*group.groups, group) if group else ()
        links = "".join(part.get("id", "") + SEPARATOR for part in reversed(entry.parts[1:]))
        self.links: str = (group.links if group else "") + links
        self.option = self.links + entry.id
        """The links crossed since its parent, and then the entry."""

    @cached_property
    def is_circular(self) -> bool:
        is_inside_itself = any(group.entry.id == self.entry.id for group in self.groups)
        return self.entry.is_group and (is_inside_itself or len(self.groups) > MAX_GROUP_DEPTH)

    @cached_property
    def members(self) -> list["Slot"]:
        is_open = self.entry.is_group and not self.is_circular
        return slots_in(self.entry.members, self) if is_open else []

    @cached_property
    def keys(self) -> frozenset[str]:
        """Name all that its nodes count as, before modifiers change their categories."""
        entry = self.entry
        keys = entry.keys.union(self.categories, *(group.entry.keys for group in self.groups))
        if entry.is_force:
            return keys | {entry.catalogue.own.id}
        return keys | {ANY, entry.type} if entry.is_selection else keys

    @cached_property
    def categories(self) -> tuple[str, ...]:
        if not self.entry.is_selection:
            return ()
        of_groups = (each for group in self.groups for each in group.entry.categories)
        return tuple(dict.fromkeys([*self.entry.categories, *of_groups]))

    @cached_property
    def unknowns(self) -> list[str]:
        """Word what it or its groups use that this site does not know."""
        entries = [self.entry, *(group.entry for group in self.groups)]
        return [entry.text("unknown") for entry in entries if entry.has("unknown")]


def slots_in(entries: Iterable[DataEntry], group: Slot | None) -> list[Slot]:
    offered = (EntryKind.SELECTION, EntryKind.GROUP, EntryKind.FORCE)
    return [Slot(entry, group) for entry in entries if entry.kind in offered]


def entries_under(slots: Sequence[Slot], toward: str | None = None) -> Iterator[Slot]:
    """Yield the entries in these slots and their groups, or only those on the way to an option."""
    waiting = list(reversed(slots))
    for _ in range(MAX_SLOTS):
        if not waiting:
            return
        slot = waiting.pop()
        if not slot.entry.is_group:
            yield slot
        elif toward is None or toward.startswith(slot.links):
            waiting += reversed(slot.members)


def slot_of(slots: Sequence[Slot], option: str) -> Slot | None:
    return next((slot for slot in entries_under(slots, option) if slot.option == option), None)
