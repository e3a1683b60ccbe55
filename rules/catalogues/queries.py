"""The one query of limits, conditions and repeats: in a scope, sum a field over what matches."""

from fractions import Fraction
from typing import TYPE_CHECKING

from rules.catalogues.elements import Element
from rules.engine import Exact, exact

if TYPE_CHECKING:
    from rules.catalogues.nodes import Node

ANY = "any"
_TYPES = {
    "unit": {"unit"},
    "model": {"model"},
    "upgrade": {"upgrade"},
    "model-or-unit": {"model", "unit"},
}


def scope_of(node: "Node", scope: str) -> "Node | None":
    """Find where a query starts. A group or a category stands in for what holds it."""
    match scope:
        case "self" | "":
            return node.parent if node.stands_in else node
        case "parent" | "ancestor":
            return node.parent
        case "force" | "primary-catalogue" | "primary-category":
            return node.force
        case "roster":
            return node.roster.top
        case "root-entry" | "root-entry-self":
            return node.root
    types = _TYPES.get(scope.removesuffix("-self"))
    if types:
        above = node.ancestors
        candidates = (node, *above) if scope.endswith("-self") else (*above, node)
        return next((each for each in candidates if each.entry.type in types), None)
    for each in (node, *node.ancestors):
        if scope in each.keys or f"link:{scope}" in each.keys:
            is_itself = scope in (each.entry.id, each.entry.link_id) or scope in each.categories
            is_of_group = each.stands_in or (each.is_selection and not is_itself)
            return each.parent if is_of_group else each
    return None


class Query:
    __slots__ = ("field", "is_deep", "is_percent", "key", "scope", "with_forces")

    def __init__(self, element: Element, key: str) -> None:
        self.field: str = element.get("field", "selections")
        self.scope: str = element.get("scope", "parent")
        self.key = key
        self.is_deep = "includeChildSelections" in element
        self.with_forces = "includeChildForces" in element
        self.is_percent = "percentValue" in element

    def count(self, scope: "Node | None", key: str = "") -> Exact:
        """Sum the field for one copy of the scope."""
        if scope is None:
            return 0
        key = key or self.key
        roster = scope.roster
        if self.field == "selections" and key not in roster.index and key not in roster.force_keys:
            return 0  # as most are
        question = (scope, self.field, key, self.is_deep, self.with_forces)
        if question not in roster.answers:
            total = self._total(scope, key)
            copies = scope.number or 1
            share = total if copies == 1 else exact.simplest(Fraction(total, copies))
            roster.answers[question] = share
        return roster.answers[question]

    def _total(self, scope: "Node", key: str) -> Exact:
        if self.field == "forces":
            return sum(key == ANY or key in each.keys for each in self._forces_in(scope))
        if self.field.startswith("limit::"):
            return scope.roster.limits.get(self.field.removeprefix("limit::"), -1)
        if self.field != "selections":
            return self._cost(scope, key)
        if key in scope.roster.force_keys:
            forces = [scope, *self._forces_in(scope)]
            return sum(each.is_force and key in each.keys for each in forces)
        return sum(each.number for each in self.matching(scope, key))

    def _forces_in(self, scope: "Node") -> list["Node"]:
        # Real rosters show that a search of all the roster's selections enters nested forces too.
        enters_all = scope.catalogue.is_modern or (self.is_deep and self.field != "forces")
        is_whole_roster = scope.parent is None and enters_all
        return scope.all_forces if self.with_forces or is_whole_roster else scope.forces

    def _own_forces(self, scope: "Node") -> list["Node"]:
        """List the forces whose selections count."""
        if scope.parent is None:
            return self._forces_in(scope)
        return [scope, *scope.all_forces] if self.with_forces else [scope]

    def matching(self, scope: "Node", key: str) -> list["Node"]:
        if scope.is_selection:
            pool = scope.descendants if self.is_deep else scope.children
            return [each for each in pool if key in each.keys]
        forces = self._own_forces(scope)
        found = scope.roster.index.get(key, ())
        return [n for n in found if n.force in forces and (self.is_deep or n.parent is n.force)]

    def _cost(self, scope: "Node", key: str) -> Exact:
        found = self.matching(scope, key)
        if key != ANY:
            outermost = set(found)
            found = [each for each in found if outermost.isdisjoint(each.ancestors)]
            return sum(each.total(self.field) for each in found)
        forces = [] if scope.is_selection else self._own_forces(scope)
        return sum(each.cost(self.field) * each.number for each in (*forces, *found))

    def whole(self, scope: "Node | None") -> Exact:
        """Return what a percentage is of. For a roster's costs that is its limit, if it has one."""
        if scope and scope.parent is None and scope.roster.limits.get(self.field, 0) > 0:
            return scope.roster.limits[self.field]
        return self.count(scope, ANY)

    def scaled(self, value: Exact, scope: "Node | None") -> Exact:
        if not self.is_percent:
            return value
        return exact.simplest(Fraction(value * self.whole(scope), 100))
