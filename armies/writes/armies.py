"""Changes to an army as a whole."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404

from armies.access.army_view import ArmyView, load_army, load_readable_army
from armies.models import Army, Role, Verb
from armies.writes.conflicts import merge_fields
from armies.writes.looks import copy_looks
from armies.writes.path import ArmyWrite, WriteRequest, army_write, earlier_write, save
from config.accounts.models import User
from config.web.field_edits import Base
from config.web.live_forms import new_write_id
from rules import engine
from rules.engine import NAME_LENGTH, editing
from rules.games import game_of
from rules.models import Edition, Ruleset
from rules.refusals import refuse

MAX_ARMIES = 2000


def _check_room(owner: User) -> None:
    if owner.armies.kept().count() >= MAX_ARMIES:
        raise ValidationError(f"You can keep {MAX_ARMIES:,} armies. Delete one first.")


@transaction.atomic
def create_army(
    *, actor: User, edition: Edition, design: engine.Army, write_id: str = "", credit: str = ""
) -> ArmyView:
    write_id = write_id or new_write_id()
    # There is no army to lock yet, so a repeat waits on its owner.
    actor.lock()
    done = earlier_write(actor, write_id, Verb.CREATE_ARMY, None)
    if done:
        return load_army(actor, done[0], deleted_too=True)
    _check_room(actor)
    name = design.name or f"My {edition.rules.pack.name} army"[:NAME_LENGTH]
    design = replace(game_of(edition.rules).tidied(design), name=name)
    army = Army.objects.create(owner=actor, edition=edition, cap=design.cap, credit=credit)
    write = ArmyWrite.of(
        WriteRequest(actor, army.pk, write_id), ArmyView(army, Role.OWNER, {}, design)
    )
    save(write, Verb.CREATE_ARMY, old=None)
    return write.view


def start_army(
    *,
    actor: User,
    edition: Edition,
    name: str = "",
    format: str = "",
    cap: int | None = None,
    faction: str = "",
) -> ArmyView:
    """Create an empty army, with settings that its faction allows."""
    rules = edition.rules
    army_format = rules.formats[format or next(iter(rules.formats))]
    chosen = rules.faction_in_force(army_format.key, faction)
    design = engine.Army(
        army_format.key,
        cap or army_format.default_cap,
        editing.starting_settings(rules, chosen),
        faction=chosen.key if chosen else "",
        # Published games name a faction by its whole family, as "Empire - Guard - Third Army".
        name=name or (chosen.row.name.rpartition(" - ")[2] if chosen else ""),
    )
    return create_army(actor=actor, edition=edition, design=game_of(rules).completed(design))


@transaction.atomic
def copy_army(
    *, actor: User, army_id: UUID, edition: Edition | None = None, **terms: Any
) -> ArmyView:
    """Copy an army. ``edition`` and ``terms`` (a format, a cap) replace the original's."""
    view = load_army(actor, army_id)
    if edition and edition.ruleset_id != view.army.edition.ruleset_id:
        raise ValidationError("That army is for another game.")
    suffix = " (copy)"
    name = view.design.name[: NAME_LENGTH - len(suffix)] + suffix
    design = replace(view.design, name=name, **terms)
    credit = _credit(actor, view.army)
    edition = edition or view.army.edition
    copy = create_army(actor=actor, edition=edition, design=design, credit=credit)
    copy_looks(view.army, copy.army)
    return copy


def fork_army(*, actor: User, army_id: UUID, link: str) -> ArmyView:
    """Copy what a reader sees, which is all but the missions."""
    view = load_readable_army(actor, army_id, link)
    credit = _credit(actor, view.army)
    return create_army(actor=actor, edition=view.army.edition, design=view.design, credit=credit)


def _credit(actor: User, original: Army) -> str:
    return original.credit if original.owner_id == actor.pk else f"{original} by {original.owner}"


@army_write(Verb.CHANGE_ARMY)
def change_army(
    write: ArmyWrite, edits: Mapping[str, str], bases: Mapping[str, Base] | None = None
) -> None:
    merge_fields(write, write.view.game.army_fields(write.request.id), edits, bases or {})


@army_write(Verb.REPLACE_ARMY)
def replace_army(write: ArmyWrite, design: engine.Army, edition: Edition) -> None:
    """Replace the whole design. Units whose ids it repeats stay the same units."""
    if edition.ruleset_id != write.edition.ruleset_id:
        raise ValidationError({"ruleset": f"This army is for “{write.view.rules.pack.key}”."})
    # What the stored army is already flagged for must not block an unrelated change.
    stored = {unit.id: unit for unit in write.design.units}
    untouched = tuple(f"units.{n}." for n, u in enumerate(design.units) if stored.get(u.id) == u)
    game = game_of(edition.rules)
    flagged = set(game.army_errors(replace(write.design, units=())))
    refuse(
        fault
        for fault in game.army_errors(design)
        if fault.field.endswith((".id", ".attached_to"))
        or not (fault in flagged or fault.field.startswith(untouched))
    )
    write.edition = edition
    write.design = game.tidied(replace(design, name=design.name or write.design.name))


@army_write(Verb.MOVE_TO_EDITION)
def move_to_edition(write: ArmyWrite, number: int, ruleset_key: str = "") -> None:
    """Move to an edition of the army's own ruleset, or of the copy that the key names."""
    ruleset = write.edition.ruleset
    if ruleset_key:
        copies = Ruleset.objects.open_to(write.request.actor).related_to(ruleset)
        ruleset = get_object_or_404(copies, key=ruleset_key)
    elif ruleset.keeps_updates_from(write.view.army.owner_id):
        raise Http404
    write.edition = get_object_or_404(ruleset.editions, number=number)
    write.design = game_of(write.edition.rules).tidied(write.design)


@army_write(Verb.DELETE_ARMY, Role.OWNER, deleted_too=True)
def delete_army(write: ArmyWrite) -> None:
    write.deleted = True


@army_write(Verb.RESTORE_ARMY, Role.OWNER, deleted_too=True, locks_actor=True)
def restore_army(write: ArmyWrite) -> None:
    if write.deleted:
        _check_room(write.request.actor)
    write.deleted = False
