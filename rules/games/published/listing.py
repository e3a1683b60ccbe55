"""A published game's roster under its headings, and the lists of what can be added to it."""

from collections.abc import Iterable, Iterator
from functools import partial

from rules.catalogues import checking, wording
from rules.catalogues.designs import Built
from rules.catalogues.nodes import Node
from rules.engine import Army, Report
from rules.games.published import roots
from rules.games.shown import Addable, AddGroup, AddList, UnitGroup

SETTINGS = "Settings"
UNSORTED = "Other units"


def _under_headings(force: Node, nodes: Iterable[Node]) -> Iterator[tuple[UnitGroup, list[Node]]]:
    """Sort roots under empty groups, by primary category in the force's order. Settings lead."""
    by_category: dict[str, list[Node]] = {SETTINGS: []}
    by_category |= {category: [] for category in force.entry.categories}
    for node in nodes:
        category = SETTINGS if node.entry.is_setting else node.primary
        by_category.setdefault(category, []).append(node)
    links = {category.id: category for category in force.entry.category_links}
    for number, (category, members) in enumerate(by_category.items()):
        if not members:
            continue
        name = SETTINGS if category == SETTINGS else force.catalogue.name_of(category) or UNSORTED
        are_settings = members[0].entry.is_setting
        heading = UnitGroup(f"{force.id}-{number}", name, (), 0, are_settings=are_settings)
        if category in links:
            heading = _with_limits(heading, checking.category_in(force, links[category]))
        yield heading, members


def _with_limits(heading: UnitGroup, category: Node) -> UnitGroup:
    room, is_met = roots.room_for(category)
    points = category.catalogue.points
    measures = checking.measures(category)
    limits = tuple(each.bound for each in measures if each.limit.query.field == points)
    return heading._replace(room=room, is_broken=not is_met, point_limits=limits)


def groups(built: Built, army: Army, report: Report) -> list[UnitGroup]:
    units = {unit.id: unit for unit in army.units}
    found = []
    for key, name in wording.force_names(built.roster).items():
        force = built.forces[key]
        if len(built.forces) > 1:
            found.append(UnitGroup(key, name, (), force.total_price, add_list=key))
        for heading, nodes in _under_headings(force, force.children):
            members = [units[node.id] for node in nodes]
            total = sum(report.quotes[unit.id].total for unit in members)
            found.append(heading._replace(units=members, total=total))
    lost = [unit for unit in army.units if unit.id not in built.units]
    return [*found, UnitGroup("lost", "Not in these rules", lost, 0)] if lost else found


def add_lists(built: Built) -> list[AddList]:
    names = wording.force_names(built.roster)
    if not names:
        return [AddList("top", "", partial(_force_groups, built.roster.top))]
    return [
        AddList(key, name if len(names) > 1 else "", partial(_add_groups, built.forces[key]), True)
        for key, name in names.items()
    ]


def _add_groups(force: Node) -> list[AddGroup]:
    offered = sorted(roots.offered_in(force), key=lambda trial: trial.entry.name.casefold())
    of_units = []
    of_settings = []
    for heading, trials in _under_headings(force, offered):
        items = [_addable(trial) for trial in trials]
        if heading.are_settings:
            of_settings.append(AddGroup(heading.name, [each for each in items if each.fits]))
        else:
            of_units.append(AddGroup(heading.name, items, heading.room, heading.is_broken))
    beside = _force_groups(force.roster.top) if force is force.roster.top.forces[0] else []
    found = [*_force_groups(force), *of_units, *of_settings, *beside]
    return [group for group in found if group.items]


def _addable(trial: Node) -> Addable:
    room, _ = roots.room_for(trial)
    fits = not roots.is_full(trial)
    if not fits:
        room = f"No room: {room}"
    elif room.startswith("0 of"):
        room = ""
    return Addable(
        key=roots.offer_key(trial),
        name=trial.name,
        price=trial.price if trial.is_force else roots.starting_price(trial),
        room=room,
        fits=fits,
        button="army:add_force" if trial.is_force else "unit:recruit",
        entry="" if trial.is_force else trial.slot.option,
    )


def _force_groups(parent: Node) -> list[AddGroup]:
    items = [_addable(trial) for trial in roots.open_force_kinds(parent, parent.catalogue)]
    if parent.is_force:
        return [AddGroup(f"Forces within {parent.name}", items)]
    return [AddGroup("Another force" if parent.forces else "Forces", [i for i in items if i.fits])]
