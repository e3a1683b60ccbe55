"""Undo one change, and name or restore a version. Both add to history, and keep units' ids."""

from dataclasses import replace
from itertools import pairwise
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction

from armies.access.army_view import load_army
from armies.history import snapshots
from armies.models import Army, Role, Verb
from armies.writes.merging import SINCE_CHANGED, DesignConflict, merge_designs
from armies.writes.path import ArmyWrite, army_write
from config.accounts.models import User
from config.lib.merge import merge
from rules.games import game_of


def _check_order(army: Army, *revisions: int) -> None:
    """Refuse revisions that are out of order, or that the army has not had."""
    if any(earlier > later for earlier, later in pairwise([1, *revisions, army.revision])):
        raise ValidationError("This army has no such version.")


@transaction.atomic
def name_version(*, actor: User, army_id: UUID, revision: int, name: str, base: str = "") -> None:
    """Set the actor's own name for a version. ``base`` is the one that her page showed."""
    army = load_army(actor, army_id, Role.EDITOR, lock=True).army
    _check_order(army, revision)
    version, _ = army.versions.get_or_create(
        revision=revision, author=actor, defaults={"name": name}
    )
    merged = merge({"name": base}, {"name": name}, {"name": version.name})
    if merged.conflicts:
        raise ValidationError(
            f"You have already named that version “{version.name}”, so “{name}” was not saved."
        )
    version.name = merged.document["name"]
    version.save(update_fields=["name"])


@army_write(Verb.RESTORE_REVISION)
def restore_revision(write: ArmyWrite, revision: int, base: int) -> None:
    """Take back what happened from ``revision`` to ``base``, the one that was on screen.

    The army keeps its edition, and under a hold its format and cap.
    """
    army = write.view.army
    rules = write.view.rules
    _check_order(army, revision, base)
    shown = snapshots.rebuild(army, base)
    wanted = snapshots.rebuild(army, revision)
    if army.held_by:
        wanted = replace(wanted, format=shown.format, cap=shown.cap)
    write.design = game_of(rules).tidied(merge_designs(rules, shown, wanted, write.design))
    if base != army.revision:
        write.notices.append("What was changed after you compared is kept.")


@army_write(Verb.UNDO)
def undo(write: ArmyWrite, first: int, last: int) -> None:
    """Take back what revisions ``first`` to ``last`` did, and keep all that came after."""
    army = write.view.army
    rules = write.view.rules
    _check_order(army, first - 1, first, last)
    before = snapshots.rebuild(army, first - 1)
    after = snapshots.rebuild(army, last)
    try:
        undone = merge_designs(rules, after, before, write.design)
    except DesignConflict as conflict:
        raise _cannot_undo(conflict.message) from None
    if undone == write.design:
        raise _cannot_undo(SINCE_CHANGED)
    write.design = game_of(rules).tidied(undone)


def _cannot_undo(reason: object) -> ValidationError:
    return ValidationError(f"That cannot be undone by itself, because {reason}.")
