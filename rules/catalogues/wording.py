"""What a roster's breaches say to a player."""

import re
from collections import Counter

from rules.catalogues.checking import Breach, Cause, LimitUse
from rules.catalogues.entries import EntryKind
from rules.catalogues.nodes import Node, Roster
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


def force_names(roster: Roster) -> dict[str, str]:
    """Name each force by its id. Namesakes are numbered, and an ally says whose it is."""
    names = {}
    for force in roster.top.all_forces:
        is_ally = force.catalogue.own.key != roster.catalogue.own.key
        names[force.id] = f"{force.name} ({force.catalogue.name})" if is_ally else force.name
    shared = Counter(names.values())
    seen: Counter[str] = Counter()
    for key, name in names.items():
        seen[name] += 1
        if shared[name] > 1:
            names[key] = f"{name} {seen[name]}"
    return names


def _cost_name(node: Node, cost_type: str) -> str:
    cost_type = cost_type.removeprefix("limit::")
    found = node.catalogue.cost_types.get(cost_type)
    return "points" if found is None or cost_type == node.catalogue.points else found.name


def _holder(node: Node, scope: Node) -> str:
    if scope.parent is None:
        return "The army"
    if scope.is_force:
        names = force_names(scope.roster)
        return names.get(scope.id, scope.name) if len(names) > 1 else "The army"
    if scope is node.root:
        return "It"
    return f"Each {scope.name}" if scope.number > 1 else scope.name


def _things(node: Node, found: LimitUse) -> str:
    field = found.limit.query.field
    if field not in ("selections", "forces"):
        costs = _cost_name(node, field)
        return costs if found.scope is node else f"{costs} of {node.name}"
    if node.is_force and field == "selections":
        return "entries"
    return f"from {node.name}" if node.entry.kind is EntryKind.GROUP else node.name


def _of_limit(node: Node, found: LimitUse) -> str:
    own = found.limit.element.get("message")
    if own:
        return plain(own.replace("{this}", node.name).replace("{value}", show(found.bound)))
    holder = _holder(node, found.scope)
    things = _things(node, found)
    has = show(found.used) if found.used else "none"
    if found.limit.is_minimum and (found.used, found.bound) == (0, 1) and node.entry.is_group:
        return f"{holder} needs a choice {things}."
    if found.limit.is_minimum:
        return f"{holder} needs at least {show(found.bound)} {things}, and has {has}."
    if found.bound == 0:
        return f"{holder} cannot have any {things}."
    return f"{holder} may have at most {show(found.bound)} {things}, and has {has}."
