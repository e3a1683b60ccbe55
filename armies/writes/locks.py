"""A hold fixes an army's terms and blocks its deletion.

These check no access: the holder has done so, and has taken its own lock first.
"""

from dataclasses import replace
from datetime import datetime
from uuid import UUID

from django.db.models import F

from armies.access.army_view import ArmyView
from armies.models import Army, Membership, Role, Verb
from armies.writes.path import ArmyWrite, WriteRequest, save
from config.accounts.models import User
from rules.games import game_of
from rules.models import Edition


def lock_terms(
    *,
    actor: User,
    army_id: UUID,
    by: str,
    edition: Edition,
    format: str,
    cap: int,
    frozen_at: datetime | None,
) -> ArmyView:
    """Put the army on these terms, and keep it there. ``by`` names the holder to its player."""
    army = Army.objects.select_for_update().get(pk=army_id)
    Army.objects.filter(pk=army_id).update(held_by=by, frozen_at=frozen_at)
    view = ArmyView.of(army, Role.OWNER, army.units.filter(removed_at=None))
    write = ArmyWrite.of(WriteRequest(actor, army_id), view)
    write.edition = edition
    write.design = game_of(edition.rules).tidied(replace(view.design, format=format, cap=cap))
    save(write, Verb.HOLD, old=view.design)
    return write.view


def unlock_terms(*, army_id: UUID) -> None:
    Army.objects.filter(pk=army_id).update(held_by="", frozen_at=None)


def hand_over(*, army_id: UUID, to: User, keeping: User | None = None) -> None:
    """Give an army a new owner. ``keeping`` stays on as an editor."""
    if keeping:
        Membership.objects.update_or_create(
            army_id=army_id, user=keeping, defaults={"role": Role.EDITOR}
        )
    Army.objects.filter(pk=army_id).update(owner=to, activity=F("activity") + 1)
    Membership.objects.filter(army=army_id, user=to).delete()
