"""The fields of an army's forces.

``kind.ID``, ``faction.ID``, ``within.ID``   a force's entry, its faction, and what holds it
``add_force``, ``recruit``                   buttons, whose value is ``FORCE/OPTION``
``drop_force``                               a button, whose value is a force's id
"""

from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError

from config.web.field_edits import Wording
from config.web.forms import read_choice
from config.web.fragments import Fragment
from config.web.live_forms import LiveForm
from rules.catalogues import checking, designs, editing, wording
from rules.catalogues.designs import Built, Catalogues
from rules.catalogues.entries import Slot
from rules.catalogues.nodes import Node, Roster
from rules.engine import NAME_LENGTH, Army, Edition, Force
from rules.games.fields import ArmyFields
from rules.games.published import roots

_LABELS = {"kind": "Kind of force", "faction": "Faction", "within": "Part of"}
GONE = "That force is no longer in the army."

MOST_FACTIONS = 6
"""The most in one army, since each takes time and memory to load."""
MOST_PICKS = 3000
"""The most in a whole army, all of which each check weighs."""


def check_size(army: Army) -> None:
    if len({force.faction for force in army.forces}) > MOST_FACTIONS:
        raise ValidationError(f"An army can draw on at most {MOST_FACTIONS} factions.")
    if sum(len(unit.picks) for unit in army.units) > MOST_PICKS:
        raise ValidationError(f"An army of this game can have at most {MOST_PICKS:,} picks.")


def started(catalogues: Catalogues, army: Army, seed: str) -> Army:
    """Give an army without forces its faction's first, with all that this requires."""
    catalogue = catalogues(army.faction) if army.faction and not army.forces else None
    if catalogue is None:
        return army
    top = Roster(catalogue, {}).top
    kinds = roots.open_force_kinds(top, catalogue)
    return roots.with_force(army, top, kinds[0].slot, seed) if kinds else army


def with_first_faction(army: Army) -> Army:
    """Put first a force that is within no other, and give the army its faction."""
    first = next((force for force in army.forces if not force.parent), None)
    if first is None:
        return army
    others = (force for force in army.forces if force is not first)
    return replace(army, faction=first.faction, forces=(first, *others))


def _family(army: Army, force_id: str) -> list[str]:
    """List the ids of a force and of all within it."""
    ids = [force_id]
    for each in ids:  # which grows as it is read
        ids += [force.id for force in army.forces if force.parent == each and force.id not in ids]
    return ids


def _can_go(army: Army, force_id: str) -> bool:
    return len(_family(army, force_id)) < len(army.forces)


@dataclass(frozen=True)
class ForceFields(ArmyFields):
    catalogues: Catalogues
    write_id: str

    def values(self, army: Army) -> dict[str, str]:
        values = super().values(army)
        for force in army.forces:
            values[f"kind.{force.id}"] = force.entry
            values[f"faction.{force.id}"] = force.faction
            values[f"within.{force.id}"] = force.parent
        return values

    def describe(self, army: Army, name: str) -> Wording:
        part, _, force_id = name.partition(".")
        forces = {force.id: force for force in army.forces}
        if force_id not in forces:
            return super().describe(army, name)
        force = forces[force_id]
        faction = self.rules.factions.get(force.faction)
        words = {
            "kind": force.name,
            "faction": faction.row.name if faction else force.faction,
            "within": forces[force.parent].name if force.parent in forces else "The army",
        }
        return Wording(_LABELS[part], words[part])

    def write(self, army: Army, name: str, raw: str) -> Army:
        match name.split("."):
            case ["faction"] if army.forces:
                return self.write(army, f"faction.{army.forces[0].id}", raw)
            case ["faction"]:
                return started(self.catalogues, super().write(army, name, raw), self.write_id)
            case ["add_force"]:
                return self._add_force(army, raw)
            case ["drop_force"]:
                return self._drop_force(army, raw)
            case ["recruit"]:
                force_id, _, option = raw.partition("/")
                built = designs.build(self.catalogues, army)
                roots.recruit(built, force_id, option)
                return roots.with_required(army, built.forces[force_id], self.write_id)
            case [part, force_id] if part in _LABELS:
                force = next((each for each in army.forces if each.id == force_id), None)
                if force is None:
                    raise ValidationError(GONE)
                return with_first_faction(self._change(army, force, part, raw))
        return super().write(army, name, raw)

    def _add_force(self, army: Army, raw: str) -> Army:
        parent_id, _, option = raw.partition("/")
        built = designs.build(self.catalogues, army)
        parent = built.forces.get(parent_id) if parent_id else built.roster.top
        if parent is None:
            raise ValidationError(GONE)
        slot = designs.force_slot(parent, parent.catalogue, option)
        if slot is None or not army.faction:
            raise ValidationError("These rules have no such force. Reload the page.")
        return roots.with_force(army, parent, slot, self.write_id)

    def _drop_force(self, army: Army, force_id: str) -> Army:
        if not _can_go(army, force_id):
            raise ValidationError("An army needs a force. Change this one, or add another first.")
        going = _family(army, force_id)
        units = [unit for unit in army.units if unit.force not in going]
        kept = {unit.id for unit in units}
        units = [u if u.attached_to in kept else replace(u, attached_to="") for u in units]
        forces = tuple(force for force in army.forces if force.id not in going)
        return with_first_faction(replace(army, forces=forces, units=tuple(units)))

    def _change(self, army: Army, force: Force, part: str, raw: str) -> Army:
        built = designs.build(self.catalogues, army)
        choices = force_choices(self.rules, built, army, force)[part]
        chosen = read_choice(raw, choices)
        if part == "kind":
            changed = {force.id: replace(force, entry=chosen, name=choices[chosen][:NAME_LENGTH])}
        elif part == "within":
            parent = built.forces.get(chosen, built.roster.top)
            slot = _same_kind(parent, built.forces[force.id])
            entry = slot.option if slot else force.entry
            changed = {force.id: replace(force, parent=chosen, entry=entry)}
        else:
            family = _family(army, force.id)
            same = [f for f in army.forces if f.id in family and f.faction == force.faction]
            changed = {each.id: replace(each, faction=chosen) for each in same}
        after = replace(army, forces=tuple(changed.get(each.id, each) for each in army.forces))
        check_size(after)
        return army if after == army else self._refitted(built, after, force.id)

    def _refitted(self, before: Built, army: Army, force_id: str) -> Army:
        """Fit a changed force's inner forces and settings to it, and take what it now needs."""
        for each in _family(army, force_id)[1:]:
            army = self._with_kind_found_again(army, each)
        built = designs.build(self.catalogues, army)
        if force_id not in built.forces:
            return army
        outdated = {
            key
            for key, root in before.units.items()
            if root.ancestors[0].id == force_id and _is_outdated(root, built.units.get(key))
        }
        army = replace(army, units=tuple(unit for unit in army.units if unit.id not in outdated))
        force = designs.build(self.catalogues, army).forces[force_id]
        editing.top_up(force)
        return roots.with_required(army, force, self.write_id)

    def _with_kind_found_again(self, army: Army, force_id: str) -> Army:
        """Give a force the kind of its name, if its parent now reaches that by another link."""
        built = designs.build(self.catalogues, army)
        force = next(each for each in army.forces if each.id == force_id)
        catalogue = self.catalogues(force.faction)
        if force_id in built.forces or force.parent not in built.forces or catalogue is None:
            return army
        kinds = designs.force_kinds(built.forces[force.parent], catalogue)
        entry = next((each.option for each in kinds if each.entry.name == force.name), force.entry)
        forces = (replace(each, entry=entry) if each is force else each for each in army.forces)
        return replace(army, forces=tuple(forces))


def _is_outdated(before: Node, now: Node | None) -> bool:
    """Tell whether a root can go unasked. One with a price or a choice is kept, and flagged."""
    if now is None:
        return before.entry.is_setting
    is_bare = not before.children and not before.total_price
    return is_bare and not checking.is_open(now)


def _same_kind(parent: Node, force: Node) -> Slot | None:
    kinds = designs.force_kinds(parent, force.catalogue)
    return next((slot for slot in kinds if slot.entry.id == force.entry.id), None)


def force_choices(
    rules: Edition, built: Built, army: Army, force: Force
) -> dict[str, dict[str, str]]:
    """List what each of a force's fields can be set to."""
    parent = built.forces.get(force.parent, built.roster.top)
    node = built.forces.get(force.id)
    catalogue = node.catalogue if node else parent.catalogue
    kinds = {each.slot.option: each.name for each in roots.open_force_kinds(parent, catalogue)}
    names = {"": "The army"} | wording.force_names(built.roster)
    holders = {"": built.roster.top} | built.forces
    inside = _family(army, force.id)
    return {
        "kind": kinds if force.entry in kinds else {force.entry: force.name} | kinds,
        "faction": {key: faction.row.name for key, faction in rules.factions.items()},
        "within": {
            key: names[key]
            for key, holder in holders.items()
            if node and key not in inside and _same_kind(holder, node)
        },
    }


def forces_section(rules: Edition, built: Built, army: Army, form: LiveForm) -> Fragment:
    names = wording.force_names(built.roster)
    parts = []
    for force in army.forces:
        inputs = []
        for part, choices in force_choices(rules, built, army, force).items():
            is_army_faction = part == "faction" and force is army.forces[0]
            if len(choices) > 1 and not is_army_faction:
                name = f"{part}.{force.id}"
                inputs.append(
                    form.input(name, _LABELS[part], "select", choices=tuple(choices.items()))
                )
        parts.append(
            Fragment(
                f"force-{force.id}",
                "workspace/force_fields.html",
                key=force.id,
                name=names.get(force.id, force.name),
                inputs=tuple(inputs),
                can_go=_can_go(army, force.id),
            )
        )
    summary = Fragment(
        "forces-state", "unit_editor/summary.html", name="Forces", picks=", ".join(names.values())
    )
    return Fragment("army-forces", "workspace/forces.html", [summary, *parts])
