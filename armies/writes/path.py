"""The one write path: check access, lock the army, change it, and append history."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import Http404
from django.utils import timezone

from armies.access.army_view import ArmyView, load_army
from armies.history import snapshots
from armies.models import Army, Change, Role, Unit, Verb
from armies.signals import held_units_changed
from armies.writes import storage
from config.accounts.models import User
from config.web.live_forms import new_write_id
from rules import engine
from rules.engine import show
from rules.models import Edition

P = ParamSpec("P")

KEPT_WHILE_REMOVED = ("id", "army", "key", "picture")


@dataclass(frozen=True, slots=True)
class WriteRequest:
    """Who writes to which army. However often one id is sent, it is applied once."""

    actor: User
    army_id: UUID
    id: str = field(default_factory=new_write_id)
    revision: int | None = None
    """If given, the write is refused unless the army is still at it."""


class Outdated(Exception):
    def __init__(self, revision: int) -> None:
        super().__init__(f"The army is now at revision {revision}. Read it again.")


@dataclass
class ArmyWrite:
    """A write in progress. A function sets these; afterwards ``view`` is the result."""

    request: WriteRequest
    view: ArmyView
    design: engine.Army
    edition: Edition
    deleted: bool
    unit_key: str = ""
    notices: list[str] = field(default_factory=list)
    looks: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The old and the new value of the color or of a picture, which are no part of the design."""

    @classmethod
    def of(cls, write_request: WriteRequest, view: ArmyView) -> "ArmyWrite":
        return cls(write_request, view, view.design, view.army.edition, bool(view.army.deleted_at))


def army_write(
    verb: Verb, needs: Role = Role.EDITOR, *, deleted_too: bool = False, locks_actor: bool = False
) -> Callable[
    [Callable[Concatenate[ArmyWrite, P], None]], Callable[Concatenate[WriteRequest, P], ArmyWrite]
]:
    """Make a function that alters an ``ArmyWrite`` into a write."""

    def decorate(
        change: Callable[Concatenate[ArmyWrite, P], None],
    ) -> Callable[Concatenate[WriteRequest, P], ArmyWrite]:
        @wraps(change)
        def apply(write_request: WriteRequest, /, *args: P.args, **kwargs: P.kwargs) -> ArmyWrite:
            actor = write_request.actor
            army_id = write_request.army_id
            try:
                with transaction.atomic():
                    if locks_actor:
                        actor.lock()
                    view = load_army(actor, army_id, needs, lock=True, deleted_too=deleted_too)
                    write = ArmyWrite.of(write_request, view)
                    if write_request.revision not in (None, view.army.revision):
                        raise Outdated(view.army.revision)
                    change(write, *args, **kwargs)
                    _respect_locked_terms(write)
                    save(write, verb, old=view.design)
            except (IntegrityError, Http404, Outdated, ValidationError):
                # A repeat fails too: on what it did the first time, or on its id in the history.
                done = earlier_write(actor, write_request.id, verb, army_id)
                if done is None:
                    raise
                view = load_army(actor, army_id, needs, deleted_too=deleted_too)
                write = ArmyWrite.of(write_request, view)
                write.unit_key = done[1]
            return write

        return apply

    return decorate


def earlier_write(
    actor: User, write_id: str, verb: Verb, army_id: UUID | None
) -> tuple[UUID, str] | None:
    """Find the army and unit that this write has already been applied to, if it has."""
    earlier = Change.objects.filter(actor=actor, write_id=write_id).order_by()
    for done_to, done_verb, unit_key in earlier.values_list("army_id", "verb", "unit_key"):
        if done_verb != verb or army_id not in (None, done_to):
            raise ValidationError(
                "This request's id was already used for something else. Try again."
            )
        return done_to, unit_key
    return None


def _respect_locked_terms(write: ArmyWrite) -> None:
    army = write.view.army
    design = write.design
    old_terms = (army.edition_id, army.format, army.cap)
    new_terms = (write.edition.pk, design.format, design.cap)
    if army.held_by and (write.deleted or new_terms != old_terms):
        raise ValidationError(
            f"This army is in {army.held_by}, which fixes its edition, format and cap "
            "and keeps it from being deleted."
        )
    if army.frozen_at and army.frozen_at <= timezone.now() and design != write.view.design:
        raise ValidationError(f"The lists of {army.held_by} are final. A host can unlock yours.")


def save(write: ArmyWrite, verb: Verb, *, old: engine.Army | None) -> None:
    army = write.view.army
    rows = write.view.rows
    before, after = snapshots.difference(old, write.design)
    storage.count_change(write.request.actor, before, after, is_new=old is None)
    columns: dict[str, Any] = dict(after.get("army", {}))
    if "forces" in columns:
        columns["force_list"] = columns.pop("forces")  # campaigns have that name on an army
    if write.edition.pk != army.edition_id:
        before["edition"] = army.edition_id
        after["edition"] = write.edition.pk
        columns["edition"] = write.edition
    if write.deleted != bool(army.deleted_at):
        before["deleted"] = not write.deleted
        after["deleted"] = write.deleted
        columns["deleted_at"] = timezone.now() if write.deleted else None
    if write.looks:
        before["looks"] = {name: old for name, (old, _) in write.looks.items()}
        after["looks"] = {name: new for name, (_, new) in write.looks.items()}
    if after:
        _save_units(army, rows, write.design, after)
        columns |= {"revision": army.revision + 1, "updated_at": timezone.now()}
        Army.objects.filter(pk=army.pk).update(**columns)
        for name, value in columns.items():
            setattr(army, name, value)

    if army.held_by and _rearranges_units(army.edition.rules, before, after):
        held_units_changed.send(Army, army=army, design=write.design)

    write.view = ArmyView(army, write.view.role, rows, write.design, is_being_edited=True)
    Change.objects.create(
        army=army,
        revision=army.revision if after else None,
        actor=write.request.actor,
        write_id=write.request.id,
        verb=verb,
        unit_key=write.unit_key,
        edition=army.edition,
        before=before,
        after=after,
        total=show(write.view.report.total),
    )


def _rearranges_units(rules: engine.Edition, before: snapshots.Side, after: snapshots.Side) -> bool:
    if "order" in after or "edition" in after:
        return True
    fields = ["name", "type", "attached_to"]
    if rules.names_commander:
        fields += ["entry", "picks"]
    return any(
        before["units"][key].get(name) != unit.get(name)
        for key, unit in after.get("units", {}).items()
        for name in fields
    )


def _save_units(
    army: Army, rows: dict[str, Unit], design: engine.Army, after: snapshots.Side
) -> None:
    positions = {unit.id: position for position, unit in enumerate(design.units)}
    arrivals = []
    for key, document in after.get("units", {}).items():
        if document is None:
            Unit.objects.filter(pk=rows.pop(key).pk).update(removed_at=timezone.now())
            continue
        columns = {
            name: "" if value is None else value for name, value in document.items() if name != "id"
        }
        columns.setdefault("force", "")
        if key in rows:
            row = rows[key]
            Unit.objects.filter(pk=row.pk).update(
                **{name: value for name, value in columns.items() if getattr(row, name) != value}
            )
        else:
            arrivals.append(Unit(army=army, key=key, position=positions[key], **columns))
    # A unit that comes back takes up its old row, and with it all that refers to that row.
    Unit.objects.bulk_create(
        arrivals,
        update_conflicts=True,
        unique_fields=["army", "key"],
        update_fields=[f.name for f in Unit._meta.fields if f.name not in KEPT_WHILE_REMOVED],
    )
    rows.update((row.key, row) for row in arrivals)
    if "order" in after:
        moved = [row for row in rows.values() if row.position != positions[row.key]]
        for row in moved:
            row.position = positions[row.key]
        Unit.objects.bulk_update(moved, ["position"])
