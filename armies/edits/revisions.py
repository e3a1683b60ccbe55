"""Undo one change, and name or restore a version. Both add to history, and keep units' ids."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction

from armies import history
from armies.edits.armies import tidied
from armies.edits.path import Edit, army_write
from armies.models import Army, Role
from armies.sheets import load_sheet
from config.accounts.models import User
from rules import engine
from rules.engine.designs import MAX_UNITS
from rules.engine.shape import army_faults

SINCE_CHANGED = "That cannot be undone by itself, because the same thing has been changed since."
SINCE_JOINED = "That cannot be undone by itself, because a leader has joined the unit since."
CARD_LISTS = ("settings", "support", "missions")


def _check_revision(army: Army, revision: int) -> None:
    if not 1 <= revision <= army.revision:
        raise ValidationError("This army has no such version.")


@transaction.atomic
def name_version(*, actor: User, army_id: UUID, revision: int, name: str) -> None:
    army = load_sheet(actor, army_id, Role.EDITOR, lock=True).army
    _check_revision(army, revision)
    army.versions.update_or_create(revision=revision, author=actor, defaults={"name": name})


@army_write()
def restore_revision(edit: Edit, revision: int) -> None:
    """The army keeps its edition, and under a hold its format and cap."""
    army = edit.sheet.army
    _check_revision(army, revision)
    design = tidied(edit.sheet.rules, history.rebuild(army, revision))
    edit.design = replace(design, format=army.format, cap=army.cap) if army.held_by else design


@army_write()
def undo(edit: Edit, first: int, last: int) -> None:
    """Take back what revisions ``first`` to ``last`` did, and keep all that came after."""
    army, rules, now = edit.sheet.army, edit.sheet.rules, edit.design
    _check_revision(army, first - 1)
    _check_revision(army, last)
    old, new = history.rebuild(army, first - 1), history.rebuild(army, last)
    fields = {name: _back(name, old, new, now) for name in history.ARMY_FIELDS}
    undone = replace(now, **fields, units=_units_back(old, new, now))
    doubled = [
        sum(f.code == "second-pick" for f in army_faults(rules, each)) for each in (now, undone)
    ]
    if undone == now or doubled[1] > doubled[0] or len(undone.units) > MAX_UNITS:
        raise ValidationError(SINCE_CHANGED)
    edit.design = tidied(rules, undone)


def _back(name: str, old: object, new: object, now: object) -> Any:
    was, became, value = (getattr(each, name) for each in (old, new, now))
    if was == became:
        return value
    if value == became:
        return was
    if name in CARD_LISTS:
        touched = [key for key in {*was, *became} if was.count(key) != became.count(key)]
        if any(value.count(key) != became.count(key) for key in touched):
            raise ValidationError(SINCE_CHANGED)
        return (
            *(key for key in value if key not in touched),
            *(key for key in was if key in touched),
        )
    raise ValidationError(SINCE_CHANGED)


def _unit_back(old: engine.Unit, new: engine.Unit, now: engine.Unit) -> engine.Unit:
    picks = {pick.handle: pick for pick in now.picks}
    for handle in dict.fromkeys(pick.handle for pick in (*old.picks, *new.picks)):
        if (was := old.pick(handle)) != new.pick(handle):
            if picks.pop(handle, None) != new.pick(handle):
                raise ValidationError(SINCE_CHANGED)
            picks |= {handle: was} if was else {}
    fields = {
        name: _back(name, old, new, now)
        for name in ("type", "figures", "name", "notes", "entry", "attached_to")
    }
    return replace(now, **fields, picks=tuple(picks.values()))


def _units_back(old: engine.Army, new: engine.Army, now: engine.Army) -> tuple[engine.Unit, ...]:
    units = []
    for unit in now.units:
        was, became = old.unit(unit.id), new.unit(unit.id)
        if was and became and was != became:
            units.append(_unit_back(was, became, unit))
        elif was or not became:
            units.append(unit)
        elif unit != became:  # it was added, and has been worked on since
            raise ValidationError(SINCE_CHANGED)
    for position, unit in enumerate(old.units):
        if not new.unit(unit.id) and not now.unit(unit.id):
            units.insert(position, unit)
    order = [unit.id for unit in old.units if new.unit(unit.id)]
    if order != [unit.id for unit in new.units if old.unit(unit.id)]:
        if [u.id for u in now.units if new.unit(u.id)] != [
            u.id for u in new.units if now.unit(u.id)
        ]:
            raise ValidationError(SINCE_CHANGED)
        units.sort(key=lambda unit: order.index(unit.id) if unit.id in order else len(order))
    present = {unit.id for unit in units}
    if any(unit.attached_to not in present and now.unit(unit.attached_to) for unit in units):
        raise ValidationError(SINCE_JOINED)
    return tuple(u if u.attached_to in present else replace(u, attached_to="") for u in units)
