"""What a force can take at its root, at what price, and how much room is left for it."""

from collections.abc import Iterator
from dataclasses import replace
from weakref import WeakKeyDictionary

from django.core.exceptions import ValidationError

from rules.catalogues import checking, designs, editing
from rules.catalogues.designs import Built
from rules.catalogues.elements import number
from rules.catalogues.entries import DataEntry, Slot, entries_under
from rules.catalogues.library import Catalogue
from rules.catalogues.nodes import Node, Roster
from rules.engine import MAX_FORCES, MAX_UNITS, NAME_LENGTH, Army, Exact, Unit, show

_default_extras: WeakKeyDictionary[DataEntry, Exact] = WeakKeyDictionary()


def offered_in(force: Node) -> Iterator[Node]:
    """Yield a trial of each root entry that a force can take as it stands."""
    for slot in entries_under(force.slots):
        trial = force.trial(slot)
        groups = [force.trial(group) for group in slot.groups]
        if all(map(checking.is_open, [trial, *groups])) and not checking.hides_itself(trial):
            yield trial


def offer_key(trial: Node) -> str:
    """Make the value of the button that adds a root or a force."""
    return f"{trial.ancestors[0].id}/{trial.slot.option}"


def starting_price(trial: Node) -> Exact:
    """Price a root with its defaults. What those add is worked out once, in an empty force."""
    entry = trial.entry
    if entry not in _default_extras:
        roster = Roster(entry.catalogue, {})
        force = roster.attach(roster.top, trial.ancestors[0].slot)
        bare = force.trial(trial.slot).price
        _default_extras[entry] = editing.add(force, trial.slot).total_price - bare
    return trial.price + _default_extras[entry]


def recruit(built: Built, force_id: str, option: str) -> Unit:
    force = built.forces.get(force_id)
    if force is None:
        raise ValidationError("That force is no longer in the army.")
    slot = force.catalogue.root(option)
    if slot is None:
        raise ValidationError(f"{force.catalogue.name} has no such unit. Reload the page.")
    return designs.unit_of(editing.add(force, slot))


def with_force(army: Army, parent: Node, slot: Slot, seed: str) -> Army:
    """Add a force, with the roots that it requires. The seed makes their ids."""
    if len(army.forces) >= MAX_FORCES:
        raise ValidationError(f"An army can have at most {MAX_FORCES} forces.")
    force = editing.add(parent, slot, id=designs.digest(seed))
    return with_required(replace(army, forces=(*army.forces, designs.force_of(force))), force, seed)


def with_required(army: Army, force: Node, seed: str) -> Army:
    """Store the roots that were just taken for a force."""
    units = list(army.units)
    for place, root in enumerate(force.children):
        if not root.id:
            root.id = designs.digest(seed, str(place))
            units.append(replace(designs.unit_of(root), name=root.entry.name[:NAME_LENGTH]))
    if len(units) > MAX_UNITS:
        raise ValidationError(f"An army can have at most {MAX_UNITS} units.")
    return replace(army, units=tuple(units))


def open_force_kinds(parent: Node, catalogue: Catalogue) -> list[Node]:
    """List trials of the forces that can be added, in the order that the data asks for."""
    trials = [parent.trial(slot) for slot in designs.force_kinds(parent, catalogue)]
    offered = [each for each in trials if not each.is_hidden]
    return sorted(offered, key=lambda each: number(each.entry.text("sortIndex")) or MAX_UNITS)


def room_for(node: Node) -> tuple[str, bool]:
    """Word the use of a node's limits as "2 of 3", and tell whether they are all met."""
    found = [each for each in checking.measures(node) if each.scope is not node]
    counted = [each for each in found if each.limit.query.field in ("selections", "forces")]
    tightest = min(
        (each for each in counted if not each.limit.is_minimum),
        key=lambda each: each.bound - each.used,
        default=None,
    )
    short = next((each for each in counted if each.limit.is_minimum and not each.is_met), None)
    if short:
        return f"{show(short.used)}, at least {show(short.bound)}", False
    if tightest is None:
        return "", True
    return f"{show(tightest.used)} of {show(tightest.bound)}", tightest.is_met


def is_full(trial: Node) -> bool:
    """Tell whether one more would break one of its own maximums."""
    return any(
        each.used >= each.bound
        for each in checking.measures(trial)
        if not each.limit.is_minimum
        and each.scope is not trial
        and each.limit.query.field == ("forces" if trial.is_force else "selections")
    )
