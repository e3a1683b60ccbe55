"""Changes to an army's units."""

import itertools
import secrets
from collections.abc import Mapping
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from armies.access.army_view import ArmyView
from armies.models import Change, Unit, Verb
from armies.writes.conflicts import merge_fields
from armies.writes.fields import UnitFields
from armies.writes.path import ArmyWrite, army_write
from config.web.field_edits import Base
from rules import engine
from rules.engine import (
    MAX_UNITS,
    NAME_LENGTH,
    InputError,
    completed,
    editing,
    entry_of,
    heading_of,
    membership_errors,
    unit_errors,
)
from rules.faults import refuse


class UnitRemoved(ValidationError):
    unit: Unit

    @classmethod
    def of(cls, unit: Unit) -> "UnitRemoved":
        changes = Change.objects.filter(
            army=unit.army_id, at__gte=unit.removed_at or timezone.now()
        )
        removal = changes.select_related("actor").first()
        error = cls(f"{unit} has been removed{f' by {removal.actor}' if removal else ''}.")
        error.unit = unit
        return error


def _new_key() -> str:
    return secrets.token_hex(6)


def _fielded(write: ArmyWrite, key: str) -> engine.Unit:
    write.unit_key = key
    return write.view.unit(key)


def _insert(write: ArmyWrite, unit: engine.Unit, position: int = MAX_UNITS) -> None:
    units = write.design.units
    if len(units) >= MAX_UNITS:
        raise ValidationError(f"An army can have at most {MAX_UNITS} units.")
    unit = editing.tidy(write.view.rules, unit)
    write.design = replace(write.design, units=(*units[:position], unit, *units[position:]))
    write.unit_key = unit.id


def _unused_name(write: ArmyWrite, name: str) -> str:
    taken = {unit.name for unit in write.design.units}
    stem = name.rstrip("0123456789").rstrip()[: NAME_LENGTH - 4]
    names = itertools.chain([name], (f"{stem} {n}".strip() for n in itertools.count(2)))
    return next(name for name in names if name not in taken)


def _faults(write: ArmyWrite, unit: engine.Unit) -> set[InputError]:
    rules = write.view.rules
    faction = write.view.faction
    faults = {*unit_errors(rules, unit), *membership_errors(rules, write.design, unit)}
    if faction and unit.entry and entry_of(faction, unit) is None:
        message = f"{faction.row.name} has no entry “{unit.entry}” for this type of unit."
        faults.add(InputError("entry", "not-on-roster", message))
    return faults


@army_write(Verb.ADD_UNIT)
def add_unit(write: ArmyWrite, unit: engine.Unit) -> None:
    unit = completed(write.view.rules, write.view.faction, unit)
    refuse(sorted(_faults(write, unit), key=str))
    if unit.id and Unit.objects.filter(army=write.view.army, key=unit.id).exists():
        raise ValidationError({"id": f"This army has or had a unit with the id “{unit.id}”."})
    _insert(write, replace(unit, id=unit.id or _new_key()))


@army_write(Verb.REPLACE_UNIT)
def replace_unit(write: ArmyWrite, key: str, unit: engine.Unit) -> None:
    unit = completed(write.view.rules, write.view.faction, replace(unit, id=key))
    # What the stored unit is already flagged for must not block an unrelated change.
    refuse(sorted(_faults(write, unit) - _faults(write, _fielded(write, key)), key=str))
    write.design = write.design.with_unit(editing.tidy(write.view.rules, unit))


@army_write(Verb.RECRUIT_UNIT)
def recruit_unit(write: ArmyWrite, key: str) -> None:
    """Add a unit in its starting design: of a roster entry with a faction, else of a type."""
    rules = write.view.rules
    faction = write.view.faction
    if faction and key in faction.entries:
        unit = faction.entries[key].design
    elif faction:
        raise ValidationError(f"That unit is not on the roster of {faction.row.name}.")
    elif key in rules.shared_types:
        unit = editing.starting_unit(rules.unit_types[key])
    else:
        raise ValidationError("These rules have no such unit. Reload the page.")
    _insert(write, replace(unit, id=_new_key(), name=_unused_name(write, rules.unit_name(unit))))


@army_write(Verb.TAKE_ADVICE)
def take_advice(write: ArmyWrite, design: engine.Army) -> None:
    """Apply a design made from the army as it is, which the write's revision must ensure."""
    # A new unit must not take up a removed one's key, and with that its history.
    keys = {unit.id: unit.id if write.design.unit(unit.id) else _new_key() for unit in design.units}
    units = (
        replace(unit, id=keys[unit.id], attached_to=keys.get(unit.attached_to, ""))
        for unit in design.units
    )
    write.design = replace(design, units=tuple(units))


@army_write(Verb.CHANGE_UNIT)
def change_unit(
    write: ArmyWrite,
    unit_pk: int,
    edits: Mapping[str, str],
    bases: Mapping[str, Base] | None = None,
) -> None:
    key = next((row.key for row in write.view.rows.values() if row.pk == unit_pk), None)
    if key is None:
        raise UnitRemoved.of(get_object_or_404(Unit, army=write.view.army, pk=unit_pk))
    write.unit_key = key
    merge_fields(write, UnitFields(write.view.rules, key, write.request.id), edits, bases or {})


@army_write(Verb.DUPLICATE_UNIT)
def duplicate_unit(write: ArmyWrite, key: str) -> None:
    unit = _fielded(write, key)
    name = _unused_name(write, write.view.rules.unit_name(unit))
    copy = replace(unit, id=_new_key(), name=name, attached_to="")
    _insert(write, copy, write.design.units.index(unit) + 1)


@army_write(Verb.COPY_UNIT)
def copy_unit(write: ArmyWrite, source: ArmyView, key: str) -> None:
    """Bring in a unit of another army. Whatever does not fit here is kept and flagged."""
    if source.army.edition.ruleset_id != write.edition.ruleset_id:
        raise ValidationError("That unit is for another game.")
    unit = source.unit(key)
    name = _unused_name(write, source.rules.unit_name(unit))
    _insert(write, replace(unit, id=_new_key(), name=name, attached_to=""))


@army_write(Verb.MOVE_UNIT)
def move_unit(write: ArmyWrite, key: str, places: int) -> None:
    """Move it among the units that the roster shows under its heading."""
    unit = _fielded(write, key)
    units = list(write.design.units)
    headings = [heading_of(write.view.rules, write.view.faction, other) for other in units]
    position = units.index(unit)
    stops = [n for n, each in enumerate(headings) if each == headings[position]]
    stop = min(max(stops.index(position) + places, 0), len(stops) - 1)
    units.insert(stops[stop], units.pop(position))
    write.design = replace(write.design, units=tuple(units))


@army_write(Verb.REMOVE_UNIT)
def remove_unit(write: ArmyWrite, key: str) -> None:
    name_of = write.view.rules.unit_name
    write.notices.append(f"Removed {name_of(_fielded(write, key))}.")
    kept = []
    for unit in write.design.units:
        if unit.id != key and unit.attached_to == key:
            write.notices.append(f"{name_of(unit)} is no longer attached to a unit.")
            kept.append(replace(unit, attached_to=""))
        elif unit.id != key:
            kept.append(unit)
    write.design = replace(write.design, units=tuple(kept))


@army_write(Verb.RESTORE_UNIT)
def restore_unit(write: ArmyWrite, key: str) -> None:
    """Put a removed unit back where it stood, with the leaders that it lost."""
    row = None if "\0" in key else Unit.objects.filter(army=write.view.army, key=key).first()
    if row is None:
        raise Http404
    if row.removed_at is None:
        return
    unit = row.design()
    if write.design.unit(unit.attached_to) is None:
        unit = replace(unit, attached_to="")
    _insert(write, unit, row.position)
    removal = Change.objects.filter(
        army=write.view.army, verb=Verb.REMOVE_UNIT, unit_key=key
    ).last()
    for other in removal.before["units"] if removal else ():
        leader = write.design.unit(other)
        if leader and leader.id != key and not leader.attached_to:
            write.design = write.design.with_unit(replace(leader, attached_to=key))
    write.notices.append(f"{write.view.rules.unit_name(unit)} is back.")
