"""Compile conditions and repeats to functions."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING

from rules.catalogues.elements import Element, number_in
from rules.catalogues.queries import ANY, Query, scope_of

if TYPE_CHECKING:
    from rules.catalogues.library import Catalogue
    from rules.catalogues.nodes import Node

Test = Callable[["Node", "Node"], bool]
"""Takes the node that is tested, and the one that asks. They differ only in a local group."""

COMPARISONS = {
    "atLeast": operator.ge,
    "atMost": operator.le,
    "equalTo": operator.eq,
    "notEqualTo": operator.ne,
    "greaterThan": operator.gt,
    "lessThan": operator.lt,
}
KNOWN_CONDITIONS = {*COMPARISONS, "instanceOf", "notInstanceOf", "before", "always", "never"}
KNOWN_GROUPS = {"and", "or", "not", "count"}


def tests_in(element: Element, catalogue: "Catalogue") -> list[Test]:
    return [
        *(_condition(each, catalogue) for each in element.get("conditions", ())),
        *(_group(each, catalogue) for each in element.get("conditionGroups", ())),
        *(_local_group(each, catalogue) for each in element.get("localConditionGroups", ())),
    ]


def all_hold(tests: list[Test], node: "Node", asker: "Node") -> bool:
    for test in tests:  # noqa: SIM110 (this loop is most of a check, and a generator is slower)
        if not test(node, asker):
            return False
    return True


def _key(element: Element, catalogue: "Catalogue") -> str:
    """Read a filter. A link to an entry stands for that entry, and one to a group for nothing."""
    key: str = element.get("childId") or ANY
    found = catalogue.find(key)
    if found is None or "targetId" not in found[1]:
        return key
    entry = catalogue.entry(found[1], found[0])
    if entry is None or entry.is_group:
        return key
    return entry.id if "shared" in element else f"link:{key}"


def _condition(element: Element, catalogue: "Catalogue") -> Test:
    kind = element.get("type")
    query = Query(element, _key(element, catalogue))
    if kind in ("instanceOf", "notInstanceOf"):
        wanted = kind == "instanceOf"
        return lambda node, asker: _is_instance(node, query.scope, query.key) == wanted
    if kind == "before":
        return lambda node, asker: node.order < asker.order
    lacks_filter = "childId" not in element and not catalogue.is_modern
    if kind not in COMPARISONS or lacks_filter:
        return lambda node, asker: kind == "always"
    compare = COMPARISONS[kind]
    value = number_in(element, "value")

    def holds_in(scope: "Node | None") -> bool:
        return bool(compare(query.count(scope), query.scaled(value, scope)))

    if query.scope == "ancestor":
        return lambda node, asker: any(holds_in(each) for each in node.ancestors)
    return lambda node, asker: holds_in(scope_of(node, query.scope))


def _is_instance(node: "Node", scope: str, key: str) -> bool:
    if scope == "ancestor":
        return any(key in each.keys for each in node.ancestors)
    if scope == "primary-category":
        return bool(node.root and node.root.primary == key)
    if scope == "parent" and node.force and not node.is_force and key in node.force.keys:
        return True  # it looks past selections, to their force
    found = scope_of(node, scope)
    return found is not None and key in found.keys


def _group(element: Element, catalogue: "Catalogue") -> Test:
    tests = tests_in(element, catalogue)
    match element.get("type", "and"):
        case "and":
            return lambda node, asker: all_hold(tests, node, asker)
        case "or":
            return lambda node, asker: not tests or any(test(node, asker) for test in tests)
        case "not":
            return lambda node, asker: not any(test(node, asker) for test in tests)
        case "count":
            least = number_in(element, "min", 1)
            most = number_in(element, "max", len(tests))
            return lambda node, asker: least <= sum(test(node, asker) for test in tests) <= most
    return lambda node, asker: False


def _local_group(element: Element, catalogue: "Catalogue") -> Test:
    """Count the nodes in scope that each pass its conditions, and compare that."""
    kind = element.get("type")
    if kind not in COMPARISONS:
        return lambda node, asker: kind == "always"
    tests = tests_in(element, catalogue)
    value = number_in(element, "value")
    # Only the instances of something need be tried, and the roster has an index of those.
    conditions = element.get("conditions", ())
    instances = (c for c in conditions if (c.get("type"), c.get("scope")) == ("instanceOf", "self"))
    query = Query(element, _key(next(instances, {}), catalogue))

    def holds(node: "Node", asker: "Node") -> bool:
        scope = scope_of(node, query.scope)
        candidates = query.matching(scope, query.key) if scope else []
        count = sum(each.number for each in candidates if all_hold(tests, each, node))
        return bool(COMPARISONS[kind](count, value))

    return holds


def repeat(element: Element, catalogue: "Catalogue") -> Callable[["Node"], int]:
    query = Query(element, _key(element, catalogue))
    value = number_in(element, "value", 1)
    each_time = int(number_in(element, "times", 1))
    rounded = math.ceil if "roundUp" in element else math.floor

    def times(node: "Node") -> int:
        scope = scope_of(node, query.scope)
        count = query.count(scope)
        every = query.scaled(value, scope) if count else 0
        return rounded(Fraction(count, every)) * each_time if every else 0

    return times
