"""Who may see and edit an army, and what they say about it. None of this is a revision."""

import secrets
from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import F, Q
from django.http import Http404
from django.shortcuts import get_object_or_404

from armies.access.army_view import load_army
from armies.models import Army, Comment, Membership, Role
from armies.workspace.presence import bump_activity
from armies.writes.armies import MAX_ARMIES
from config.accounts.models import IS_MEMBER, User

MAX_MEMBERS = 100
MAX_COMMENTS = 1000


class MemberChange(NamedTuple):
    user: User
    link_is_new: bool


def _new_link() -> str:
    return secrets.token_urlsafe(24)


def _locked(actor: User, army_id: UUID, needs: Role) -> Army:
    army = load_army(actor, army_id, needs, lock=True).army
    bump_activity(army_id)
    return army


def _admit(army: Army, user: User, role: Role, *, by_link: bool = False) -> None:
    if army.memberships.count() >= MAX_MEMBERS:
        raise ValidationError(f"An army can have at most {MAX_MEMBERS} members.")
    army.memberships.create(user=user, role=role, by_link=by_link)


def _change_role(member: Membership, role: Role, *, invited: bool) -> None:
    """Change a role. Whoever came by the link still goes with it, unless also invited by name."""
    if member.was_viewer or (invited and not member.user.is_guest):
        member.by_link = member.was_viewer = False
    if role != member.role:
        member.was_demoted = role is Role.VIEWER
    member.role = role
    member.save()


def _dismiss(army: Army, user_ids: list[int]) -> None:
    army.memberships.filter(user__in=user_ids).delete()
    army.presences.filter(user__in=user_ids).delete()


@transaction.atomic
def set_member(
    *, actor: User, army_id: UUID, username: str, role: Role | None, invited: bool = True
) -> MemberChange:
    """Let someone view or edit an army, or with no role stop them.

    A mere change of role is not ``invited``, and leaves standing how they came.
    Taking editing away replaces the edit link. The others who came by it stay.
    """
    members = Membership.objects.filter(army=army_id).values("user")
    user = User.objects.named(username, IS_MEMBER | Q(pk__in=members))
    if user and user.is_active:
        user.lock()
    army = _locked(actor, army_id, Role.OWNER)
    if user is None:
        raise Http404
    if user == actor:
        raise ValidationError({"username": "You own this army already."})
    member = army.memberships.filter(user=user).first()
    link_is_new = bool(army.edit_link and member and _loses_editing(member, role))
    if link_is_new:
        Army.objects.filter(pk=army_id).update(edit_link=_new_link())
    if role is None:
        _dismiss(army, [user.pk])
    elif member:
        _change_role(member, role, invited=invited)
    else:
        _admit(army, user, role)
    return MemberChange(user, link_is_new)


def _loses_editing(member: Membership, role: Role | None) -> bool:
    """Tell whether the link would undo the change. Signed out, anyone is a new guest to it."""
    if member.role == Role.EDITOR:
        return role is not Role.EDITOR
    return role is None and member.was_demoted


@transaction.atomic
def set_link(*, actor: User, army_id: UUID, role: Role, on: bool) -> None:
    """Make or revoke a link. Revoking the edit link also dismisses all who came by it."""
    army = _locked(actor, army_id, Role.OWNER)
    column = "edit_link" if role is Role.EDITOR else "view_link"
    link = (getattr(army, column) or _new_link()) if on else None
    Army.objects.filter(pk=army_id).update(**{column: link})
    if role is Role.EDITOR and not on:
        army.memberships.filter(by_link=True, was_viewer=True).update(
            role=Role.VIEWER, by_link=False, was_viewer=False
        )
        _dismiss(army, list(army.memberships.filter(by_link=True).values_list("user", flat=True)))


@transaction.atomic
def set_public(*, actor: User, army_id: UUID, on: bool) -> None:
    Army.objects.filter(pk=_locked(actor, army_id, Role.OWNER).pk).update(is_public=on)


@transaction.atomic
def join(*, actor: User, link: str) -> Army:
    actor.lock()
    army = get_object_or_404(Army.objects.kept().select_for_update(), edit_link=link)
    membership = army.memberships.filter(user=actor)
    if army.owner_id != actor.pk and not membership.exists():
        _admit(army, actor, Role.EDITOR, by_link=True)
    # The link does not overrule an owner who has taken editing away.
    membership.filter(role=Role.VIEWER, was_demoted=False, by_link=False).update(
        role=Role.EDITOR, by_link=True, was_viewer=True
    )
    return army


@transaction.atomic
def leave(*, actor: User, army_id: UUID) -> None:
    army = _locked(actor, army_id, Role.VIEWER)
    if army.owner_id == actor.pk:
        raise ValidationError("Hand the army to someone else first, or delete it.")
    _dismiss(army, [actor.pk])


@transaction.atomic
def give_away(*, actor: User, army_id: UUID, username: str) -> None:
    """Give an army to one of its members. The former owner stays on as an editor."""
    load_army(actor, army_id, Role.OWNER)
    heir = get_object_or_404(User, username=username, memberships__army=army_id)
    heir.lock()
    army = _locked(actor, army_id, Role.OWNER)
    get_object_or_404(army.memberships, user=heir)  # again, now that nobody can leave
    if heir.armies.kept().count() >= MAX_ARMIES:
        raise ValidationError(f"{heir} already has {MAX_ARMIES:,} armies, which is the most.")
    Army.objects.filter(pk=army_id).update(owner=heir)
    army.memberships.filter(user__in=[heir, actor]).delete()
    _admit(army, actor, Role.EDITOR)


@transaction.atomic
def comment(*, actor: User, army_id: UUID, unit_pk: int | None, text: str, write_id: str) -> None:
    army = _locked(actor, army_id, Role.VIEWER)
    if army.comments.count() >= MAX_COMMENTS:
        raise ValidationError(f"An army can have at most {MAX_COMMENTS:,} comments.")
    unit = get_object_or_404(army.units, pk=unit_pk) if unit_pk else None
    Comment.objects.get_or_create(
        author=actor, write_id=write_id, defaults={"army": army, "unit": unit, "text": text}
    )
    _note_comments(army_id)


@transaction.atomic
def resolve(*, actor: User, army_id: UUID, comment_id: int, resolved: bool) -> None:
    view = load_army(actor, army_id, lock=True)
    found = get_object_or_404(view.army.comments, pk=comment_id)
    if not view.may_edit and found.author != actor:
        raise PermissionDenied("Only editors, or its author, can resolve a comment.")
    found.resolved_by = actor if resolved else None
    found.save(update_fields=["resolved_by"])
    _note_comments(army_id)


def _note_comments(army_id: UUID) -> None:
    armies = Army.objects.filter(pk=army_id)
    armies.update(activity=F("activity") + 1, comments_revision=F("comments_revision") + 1)
