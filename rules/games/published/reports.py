"""Check an army against a published game's data, and say so as the engine would."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rules import engine
from rules.catalogues import checking, designs, editing, menus, wording
from rules.catalogues.checking import Breach, Cause
from rules.catalogues.designs import Built, Catalogues
from rules.catalogues.entries import EntryKind, entries_under
from rules.catalogues.library import CostType
from rules.catalogues.nodes import Node
from rules.engine import (
    Army,
    Edition,
    Exact,
    Fix,
    Line,
    Problem,
    Quote,
    Report,
    Severity,
    Unit,
    show,
)
from rules.games.published import roots

GONE = "unknown"
"""The code of a problem about something that the data does not have."""
FIXES_OFFERED = 3
PROBLEMS_TOLD = 20
"""The most for one unit."""


@dataclass(frozen=True)
class PublishedReport(Report):
    costs: Mapping[str, Exact]
    built: Built
    breaches: Sequence[Breach]


def report_of(rules: Edition, catalogues: Catalogues, army: Army) -> PublishedReport:
    built = designs.build(catalogues, army)
    top = built.roster.top
    points = top.catalogue.points
    found = checking.check(built.roster)
    # The engine tells of the cap.
    breaches = [b for b in found if not (b.cause is Cause.COST_LIMIT and b.text == points)]
    problems: dict[str, list[Problem]] = defaultdict(list)
    distinct: dict[tuple[str, str, str], Problem] = {}
    for problem in (*_gone(built, army), *map(_problem, breaches)):
        distinct.setdefault((problem.unit, problem.place, problem.message), problem)
    for problem in distinct.values():
        if not problem.unit or len(problems[problem.unit]) < PROBLEMS_TOLD:
            problems[problem.unit].append(problem)
    quotes = {unit.id: _quote(built, unit, problems[unit.id]) for unit in army.units}
    lines = tuple(Line(force.name, force.price) for force in top.all_forces if force.price)

    # The format, the cap and the cards are the pack's own, as in any game.
    of_forces = Quote(sum(line.points for line in lines), lines, ())
    report = engine.check_quoted(rules, replace(army, units=()), quotes | {"": of_forces})
    is_organized = engine.is_legal(problems[""])
    steps = [step for step in report.checklist if step.place not in ("faction", "roster")]
    # One unit too many is that unit's problem, but it is the list's limit that is broken.
    has_too_many = any(b.measure and not b.measure.scope.is_selection for b in breaches)
    is_within_limits = is_organized and not has_too_many
    steps.append(engine.ChecklistItem("Within the list's limits", is_within_limits, "units"))
    of_army = sorted(problems[""], key=lambda each: not each.fixes)
    every_problem = sorted([*of_army, *report.problems], key=lambda each: not each.is_error)
    return PublishedReport(
        total=report.total,
        bid=report.bid,
        quotes=quotes,
        lines=(*lines, *report.lines),
        problems=tuple(every_problem),
        checklist=tuple(steps),
        legal=report.legal and is_organized,
        ready=report.ready and is_organized,
        limits=report.limits,
        costs=_costs(top),
        built=built,
        breaches=breaches,
    )


def _costs(top: Node) -> dict[str, Exact]:
    types: dict[str, CostType] = {}
    for node in (top, *top.all_forces):
        types |= node.catalogue.cost_types
    costs: dict[str, Exact] = defaultdict(int)
    totals = top.roster.totals()
    for key, cost_type in types.items():
        costs[cost_type.name] += totals[key]
    return dict(costs)


def _quote(built: Built, unit: Unit, problems: Sequence[Problem]) -> Quote:
    root = built.units.get(unit.id)
    if root is None:
        return Quote(0, (Line(unit.type, 0),), tuple(problems))
    lines = []
    models: Counter[str] = Counter()
    for node in root.walk():
        price = node.price
        if node.entry.type == "model":
            models[node.entry.name] += node.number
        if price or node is root:
            working = f"{node.number} × {show(price)}" if node.number > 1 else ""
            lines.append(
                Line(node.name, price * node.number, node.slot.option, node.number, working)
            )
    return Quote(root.total_price, tuple(lines), tuple(problems), contents=models)


def _gone(built: Built, army: Army) -> Iterator[Problem]:
    """Flag what no longer resolves. It is kept, and costs nothing."""
    if army.faction and not army.forces:
        yield Problem("no-force", "Add a force.", place="roster")
    for force in army.forces:
        if force.id not in built.forces:
            fix = Fix(f"Remove {force.name} and its units", "drop_force", force.id)
            message = f"The force {force.name} is not in these rules."
            yield Problem(GONE, message, place="forces", fixes=(fix,))
    for unit in army.units:
        if unit.id not in built.units:
            message = f"{unit.type or unit.entry} is not in the rules of its force."
            yield Problem(GONE, message, unit=unit.id, place="force")
        lost = built.lost_picks.get(unit.id, [])
        lost_ids = {pick.id for pick in lost}
        for pick in lost:
            if pick.parent not in lost_ids - {pick.id, ""}:
                name = pick.label or pick.option
                fix = Fix(f"Remove {name}", "drop", pick.id)
                yield Problem(GONE, f"{name} is not in these rules.", unit=unit.id, fixes=(fix,))


def unit_of_breach(breach: Breach) -> Node | None:
    """Find the unit that a breach is in. A limit on the whole force is the army's problem."""
    root = breach.node.root
    found = breach.measure
    is_wider = found and found.limit.is_minimum and not found.scope.is_selection
    return root if root and root.id and not is_wider else None


def _problem(breach: Breach) -> Problem:
    root = unit_of_breach(breach)
    node = breach.node
    is_warning = breach.cause in (Cause.WARNING, Cause.UNCHECKED)
    limit = breach.measure and breach.measure.limit
    return Problem(
        code=breach.cause.name.lower().replace("_", "-"),
        message=wording.sentence(breach),
        severity=Severity.WARNING if is_warning else Severity.ERROR,
        unit=root.id if root else "",
        place=_place(node) if root else "roster",
        fixes=tuple(_fixes(breach, is_in_unit=root is not None)),
        rule=f"{limit.id}:{node.ancestors[0].id}" if limit else "",
    )


def _place(node: Node) -> str:
    """Name the menu in which a node is changed."""
    if node.root is node:
        return ""
    owner = node.ancestors[0]
    groups = (*node.slot.groups, node.slot) if node.entry.is_group else node.slot.groups
    for group in groups:
        trial = owner.trial(group)
        if group is groups[-1] or menus.Room.of(trial, checking.measures(trial)).most == 1:
            return menus.menu_id(owner, group)
    return menus.menu_id(owner, None)


def count_field(parent: Node, node_id: str) -> str:
    return f"count.{designs.pick_id_of(parent)}.{node_id}"


def _fixes(breach: Breach, *, is_in_unit: bool) -> Iterator[Fix]:
    node = breach.node
    found = breach.measure
    if node.parent is None or node.entry.kind is EntryKind.CATEGORY:
        return
    if node.is_force or node.root is node:
        if node.id or found is None or not found.limit.is_minimum:
            return
        if found.limit.query.field in ("selections", "forces"):
            action = "add_force" if node.is_force else "recruit"
            yield Fix(f"Add {node.name}", action, roots.offer_key(node))
    elif not is_in_unit:
        return
    elif breach.cause in (Cause.HIDDEN, Cause.BANNED):
        yield Fix(f"Remove {node.name}", "drop", node.id)
    elif found and found.limit.counts_selections:
        yield from _fixes_of_count(node, node.parent, found)


def _fixes_of_count(node: Node, parent: Node, found: checking.LimitUse) -> Iterator[Fix]:
    change = math.ceil(found.bound - found.used)
    if not node.entry.is_group:
        slots = [node.slot]
    elif change > 0:
        default = editing.default_of(node.slot)
        members = [default] if default else entries_under(node.slot.members)
        offered = (each for each in members if checking.is_open(parent.trial(each)))
        slots = list(itertools.islice(offered, FIXES_OFFERED + 1))
    else:
        slots = [child.slot for child in parent.children if node.slot in child.slot.groups]
    if len(slots) > FIXES_OFFERED:
        return
    for slot in dict.fromkeys(slots):
        taken = parent.taken_from(slot)
        before = taken[-1].count if taken else 0
        count = before + change
        field = count_field(parent, taken[-1].id if taken else designs.usual_id(parent, slot))
        if count >= 0:
            yield Fix(counting_in_words(slot.entry.name, count), field, str(count), str(before))


def counting_in_words(name: str, count: int) -> str:
    if count == 0:
        return f"Remove {name}"
    return f"Take {name}" if count == 1 else f"Make it {count}× {name}"
