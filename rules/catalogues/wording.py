"""What a roster's breaches say to a player."""

import re

from rules.catalogues.checking import Breach, Cause, Measure
from rules.catalogues.entries import Kind
from rules.catalogues.nodes import Node
from rules.engine import show


def sentence(breach: Breach) -> str:
    node = breach.node
    name = node.name
    match breach.cause:
        case Cause.LIMIT if breach.measure:
            return _of_limit(node, breach.measure)
        case Cause.HIDDEN:
            return f"{name} is not open to this army as it stands."
        case Cause.BANNED:
            return f"{name} is banned by a house rule."
        case Cause.COST_LIMIT:
            spent = show(node.total(breach.text))
            limit = show(node.roster.limits[breach.text])
            return f"The army has {spent} {_cost_name(node, breach.text)}, and may have {limit}."
        case Cause.CIRCULAR_COST:
            return f"The data makes the cost of {name} depend on itself, so it is as written."
        case Cause.CIRCULAR_LINKS:
            return f"The data's links go round in a circle at {name}."
        case Cause.UNCHECKED:
            return f"Not fully checked: {name} uses {breach.text}, which this site does not know."
    return plain(breach.text.replace("{this}", name))


def plain(text: str) -> str:
    """Drop the marks with which New Recruit's data asks for bold type and small capitals."""
    return re.sub(r"\*\*+|\^\^", "", text)


def _cost_name(node: Node, cost_type: str) -> str:
    cost_type = cost_type.removeprefix("limit::")
    found = node.catalogue.cost_types.get(cost_type)
    return "points" if found is None or cost_type == node.catalogue.points else found.name


def _holder(node: Node, scope: Node) -> str:
    if scope.parent is None:
        return "The army"
    if scope.is_force:
        return scope.name if len(scope.roster.top.all_forces) > 1 else "The army"
    if scope is node.root:
        return "It"
    return f"Each {scope.name}" if scope.number > 1 else scope.name


def _things(node: Node, found: Measure) -> str:
    field = found.limit.query.field
    if field not in ("selections", "forces"):
        costs = _cost_name(node, field)
        return costs if found.scope is node else f"{costs} of {node.name}"
    if node.is_force and field == "selections":
        return "entries"
    return f"from {node.name}" if node.entry.kind is Kind.GROUP else node.name


def _of_limit(node: Node, found: Measure) -> str:
    own = found.limit.element.get("message")
    if own:
        return plain(own.replace("{this}", node.name).replace("{value}", show(found.bound)))
    holder = _holder(node, found.scope)
    things = _things(node, found)
    has = show(found.used) if found.used else "none"
    if found.limit.is_minimum:
        return f"{holder} needs at least {show(found.bound)} {things}, and has {has}."
    if found.bound == 0:
        return f"{holder} cannot have any {things}."
    return f"{holder} may have at most {show(found.bound)} {things}, and has {has}."
