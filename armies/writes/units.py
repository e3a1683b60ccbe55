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
from armies.writes.path import ArmyWrite, army_write
from config.web.field_edits import Base
from rules import engine
from rules.engine import MAX_UNITS, NAME_LENGTH, InputError
from rules.refusals import refuse


class UnitRemoved(ValidationError):
    unit: Unit

    @classmethod
    def of(cls, unit: Unit) -> "UnitRemoved":
        changes = Change.objects.filter(
            army=unit.army_id, at__gte=unit.removed_at or timezone.now()
        )
        removal = changes.select_related("actor").first()
        by_whom = f" by {removal.actor}" if removal else ""
        error = cls(f"{unit} has been removed{by_whom}.")
        error.unit = unit
        return error


def new_unit_key() -> str:
    return secrets.token_hex(6)


def _fielded(write: ArmyWrite, key: str) -> engine.Unit:
    write.unit_key = key
    return write.view.unit(key)


def _insert(write: ArmyWrite, unit: engine.Unit, position: int = MAX_UNITS) -> None:
    units = write.design.units
    if len(units) >= MAX_UNITS:
        raise ValidationError(f"An army can have at most {MAX_UNITS} units.")
    unit = write.view.game.tidied_unit(write.design, unit)
    write.design = replace(write.design, units=(*units[:position], unit, *units[position:]))
    write.unit_key = unit.id


def _unused_name(write: ArmyWrite, name: str) -> str:
    taken = {unit.name for unit in write.design.units}
    stem = name.rstrip("0123456789")
    number = int(name.removeprefix(stem)[-9:] or 1)
    stem = stem.rstrip()[: NAME_LENGTH - len(f" {number}00")]
    names = itertools.chain([name], (f"{stem} {n}".strip() for n in itertools.count(number + 1)))
    return next(name for name in names if name not in taken)


def _faults(write: ArmyWrite, unit: engine.Unit) -> set[InputError]:
    return set(write.view.game.unit_errors(write.design, unit))


@army_write(Verb.ADD_UNIT)
def add_unit(write: ArmyWrite, unit: engine.Unit, *, with_defaults: bool = False) -> None:
    if with_defaults:
        unit = write.view.game.with_defaults(write.design, unit)
    unit = write.view.game.completed_unit(write.design, unit)
    refuse(sorted(_faults(write, unit), key=str))
    if unit.id and Unit.objects.filter(army=write.view.army, key=unit.id).exists():
        raise ValidationError({"id": f"This army has or had a unit with the id “{unit.id}”."})
    _insert(write, replace(unit, id=unit.id or new_unit_key()))


@army_write(Verb.REPLACE_UNIT)
def replace_unit(write: ArmyWrite, key: str, unit: engine.Unit) -> None:
    unit = write.view.game.completed_unit(write.design, replace(unit, id=key))
    # What the stored unit is already flagged for must not block an unrelated change.
    refuse(sorted(_faults(write, unit) - _faults(write, _fielded(write, key)), key=str))
    write.design = write.design.with_unit(write.view.game.tidied_unit(write.design, unit))


@army_write(Verb.RECRUIT_UNIT)
def recruit_unit(write: ArmyWrite, key: str) -> None:
    unit = write.view.game.recruit(write.design, key)
    name = _unused_name(write, write.view.rules.unit_name(unit))
    _insert(write, replace(unit, id=new_unit_key(), name=name))


@army_write(Verb.TAKE_ADVICE)
def take_advice(write: ArmyWrite, design: engine.Army) -> None:
    """Apply a design made from the army as it is, which the write's revision must ensure."""
    # A new unit must not take up a removed one's key, and with that its history.
    keys = {
        unit.id: unit.id if write.design.unit(unit.id) else new_unit_key() for unit in design.units
    }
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
    row = write.view.row_with(unit_pk)
    if row is None:
        raise UnitRemoved.of(get_object_or_404(Unit, army=write.view.army, pk=unit_pk))
    write.unit_key = row.key
    merge_fields(write, write.view.game.unit_fields(row.key, write.request.id), edits, bases or {})


@army_write(Verb.DUPLICATE_UNIT)
def duplicate_unit(write: ArmyWrite, key: str) -> None:
    unit = _fielded(write, key)
    name = _unused_name(write, write.view.rules.unit_name(unit))
    copy = replace(unit, id=new_unit_key(), name=name, attached_to="")
    _insert(write, copy, write.design.units.index(unit) + 1)


@army_write(Verb.COPY_UNIT)
def copy_unit(write: ArmyWrite, source: ArmyView, key: str) -> None:
    """Bring in a unit of another army. Whatever does not fit here is kept and flagged."""
    if source.army.edition.ruleset_id != write.edition.ruleset_id:
        raise ValidationError("That unit is for another game.")
    unit = source.unit(key)
    name = _unused_name(write, source.rules.unit_name(unit))
    _insert(write, replace(unit, id=new_unit_key(), name=name, attached_to=""))


@army_write(Verb.MOVE_UNIT)
def move_unit(write: ArmyWrite, key: str, places: int) -> None:
    """Move it among the units that the roster shows under its heading."""
    unit = _fielded(write, key)
    units = list(write.design.units)
    groups = write.view.game.groups(write.design, write.view.report)
    beside = next(group.units for group in groups if unit in group.units)
    position = units.index(unit)
    stops = [place for place, each in enumerate(units) if each in beside]
    stop = min(max(stops.index(position) + places, 0), len(stops) - 1)
    units.insert(stops[stop], units.pop(position))
    write.design = replace(write.design, units=tuple(units))


@army_write(Verb.REMOVE_UNIT)
def remove_unit(write: ArmyWrite, key: str) -> None:
    name_of = write.view.rules.unit_name
    write.notices.append(f"Removed {name_of(_fielded(write, key))}.")
    for unit in write.design.units:
        if unit.id != key and unit.attached_to == key:
            write.notices.append(f"{name_of(unit)} is no longer attached to a unit.")
    write.design = write.design.without(key)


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
