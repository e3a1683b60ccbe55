"""Every change to a match. Each locks the match first, so two clicks at once make one move."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from armies import writes
from armies.access.army_view import ArmyView, load_army
from armies.models import Army, Match, Role, Seat
from armies.signals import battle_list_wanted
from config.accounts import rate_limits
from config.accounts.models import User
from rules import engine
from rules.games import game_of
from rules.models import Edition

Stage = Match.Stage
MAX_MATCHES = 2000

_WHY_NOT_NOW = {
    Stage.SEALING: "Both lists must be sealed first.",
    Stage.COLOR: "The lists are revealed, and the colors come next.",
    Stage.OBJECTIVE: "The colors are final, and Red picks the objective next.",
    Stage.SET: "This match is set, and nothing in it can change.",
    Stage.WITHDRAWN: "This match was called off.",
}


def _seat_name(name: str, user: User, number: int) -> str:
    if user.is_guest:
        return name or user.first_name or f"Player {number}"
    return name or user.username[:80]


@transaction.atomic
def create_match(
    *,
    actor: User,
    edition: Edition,
    format: str,
    cap: int,
    name: str = "",
    one_device: bool = False,
    other_name: str = "",
) -> Match:
    actor.lock()
    if actor.seats.filter(number=1).count() >= MAX_MATCHES:
        raise ValidationError(f"You can set up at most {MAX_MATCHES:,} matches.")
    match = Match.objects.create(
        id=uuid4(), edition=edition, format=format, cap=cap, one_device=one_device
    )
    match.seats.create(number=1, player=actor, name=_seat_name(name, actor, 1))
    if one_device:
        match.seats.create(number=2, player=actor, name=other_name or "Player 2")
    return match


@transaction.atomic
def join(*, actor: User, match_id: UUID, name: str = "") -> None:
    actor.lock()
    match = get_object_or_404(Match.objects.select_for_update(), pk=match_id)
    seats = list(match.seats.all())
    if any(seat.player_id == actor.pk for seat in seats):
        return
    if len(seats) == 2 or match.stage != Stage.SEALING:
        raise Http404
    match.seats.create(number=2, player=actor, name=_seat_name(name, actor, 2))
    match.revision += 1
    match.save()


@contextmanager
def _turn(
    actor: User, match_id: UUID, number: int, stage: Stage
) -> Iterator[tuple[Match, Seat, Seat | None]]:
    with transaction.atomic():
        actor.lock()
        match = get_object_or_404(Match.objects.select_for_update(), pk=match_id)
        seats = {seat.number: seat for seat in match.seats.all()}
        if all(seat.player_id != actor.pk for seat in seats.values()):
            raise Http404
        seat = seats.pop(number, None)
        if seat is None or seat.player_id != actor.pk:
            raise PermissionDenied("That is your opponent's move to make.")
        if match.stage != stage:
            raise ValidationError(_WHY_NOT_NOW[Stage(match.stage)])
        other = next(iter(seats.values()), None)
        yield match, seat, other
        match.revision += 1
        for row in filter(None, (match, seat, other)):
            row.save()


class FightingList(NamedTuple):
    design: engine.Army
    is_part: bool = False
    """Whether a campaign has picked it from a larger roster."""
    refusal: str = ""


def battle_list(match: Match, view: ArmyView, seat: Seat) -> FightingList:
    """Find the part of an army that fights. Outside a campaign, that is all of it."""
    if view.is_unread or not (view.army.held_by and view.rules.campaign.is_used):
        return FightingList(view.design)
    asked = {"army": view.army, "design": view.design, "cap": match.cap_of(seat)}
    answers: list[Any] = battle_list_wanted.send(Army, **asked)
    answer = next((each for _, each in answers if each), None)
    if isinstance(answer, engine.Army):
        return FightingList(answer, is_part=True)
    return FightingList(view.design, refusal=answer or "")


def other_terms(match: Match, view: ArmyView, seat: Seat, fighting: FightingList) -> str:
    """Say how the army, or the part of it that fights, differs from what was agreed."""
    army = view.army
    cap = match.cap_of(seat)
    if match.is_arranged and seat.entered_army_id != army.pk:
        return "It is not the army that was entered for this match."
    if army.edition.ruleset_id != match.edition.ruleset_id:
        return "It is for another game."
    if army.edition_id != match.edition_id:
        return (
            f"It uses edition {army.edition.number}, and the match edition {match.edition.number}."
        )
    if army.format != match.format:
        return f"It is not in the {view.rules.formats[match.format].name} format."
    if fighting.refusal:
        return fighting.refusal
    has_no_cap = fighting.is_part and not fighting.design.has_cap
    if fighting.design.cap != cap and not has_no_cap:
        return f"Its cap is {army.cap}, and the match's is {cap}."
    return ""


def exposure(view: ArmyView, seat: Seat, other: Seat | None) -> str:
    """Warn if the opponent can read the army, or might once they join."""
    army = view.army
    roles = {member.user_id: member.role for member in army.memberships.all()}
    roles[army.owner_id] = Role.OWNER
    roles.pop(seat.player_id, None)
    if other and roles.get(other.player_id, 0) >= Role.EDITOR:
        return f"{other} can edit this army, and so knows its total and sees its missions."
    if army.edit_link:
        return "This army has an edit link. With that, your opponent sees its total and missions."
    if other and other.player_id in roles:
        return f"{other} can already read this army, and so knows its total."
    if other is None and max(roles.values(), default=0) >= Role.EDITOR:
        return (
            "This army is shared. If your opponent is one of its editors, "
            "they know its total and see its missions."
        )
    if army.is_public or army.view_link:
        return "This army is public or shared by link, so your opponent may know its total."
    if other and other.reads_both:
        return f"{other} is played by a host, who knows this army's total."
    if army.held_by and not seat.entered_army_id:
        return f"This army is in {army.held_by}. If your opponent hosts it, they know its total."
    if other is None and roles:
        return "This army is shared. If your opponent is one of its readers, they know its total."
    return ""


def prepare_list(*, actor: User, match_id: UUID, number: int, army_id: UUID | None) -> ArmyView:
    """Make a new army on the match's terms: empty, or a copy of one that is on others."""
    with _turn(actor, match_id, number, Stage.SEALING) as (match, seat, _):
        if match.is_arranged:
            raise ValidationError("This match is played with the army that is in the campaign.")
        terms: dict[str, Any] = {"edition": match.edition, "format": match.format, "cap": match.cap}
        if army_id:
            return writes.copy_army(actor=actor, army_id=army_id, **terms)
        return writes.start_army(actor=actor, name=f"{seat.name[:70]}'s list", **terms)


def seal(
    *, actor: User, match_id: UUID, number: int, army_id: UUID, revision: int, warned: bool = False
) -> None:
    """Seal a list. ``revision`` is that of the army as the player saw it."""
    with _turn(actor, match_id, number, Stage.SEALING) as (match, seat, other):
        if seat.sealed:
            raise ValidationError("Your list is already sealed.")
        view = load_army(actor, army_id, Role.EDITOR, lock=True)
        fighting = battle_list(match, view, seat)
        design = fighting.design
        reason = other_terms(match, view, seat, fighting)
        if reason:
            raise ValidationError(f"{view.army} cannot be sealed. {reason}")
        if not design.units or not view.game.check(design).ready:
            raise ValidationError(f"{view.army} is not ready. Open it to see what is missing.")
        if view.army.revision != revision:
            raise ValidationError(
                f"{view.army} has changed since you looked. Check it, then seal it."
            )
        warning = "" if warned else exposure(view, seat, other)
        if warning:
            raise ValidationError(f"Not sealed yet. {warning}")
        seat.army = view.army
        seat.army_revision = revision
        seat.snapshot = design.document()
        rate_limits.spend_bytes(actor, len(json.dumps(seat.snapshot)))
        if other and other.sealed:
            _reveal(match, [seat, other])


def _reveal(match: Match, seats: list[Seat]) -> None:
    rules = match.edition.rules
    match.revealed_at = timezone.now()
    if rules.formats[match.format].skips_bid:
        match.stage = Stage.SET
        return
    bids = {seat: game_of(rules).check(seat.design()).bid for seat in seats}
    highest = [seat for seat, bid in bids.items() if bid == max(bids.values())]
    secrets.choice(highest).won_bid = True
    match.stage = Stage.COLOR


def unseal(*, actor: User, match_id: UUID, number: int) -> None:
    with _turn(actor, match_id, number, Stage.SEALING) as (_, seat, _):
        if not seat.sealed:
            raise ValidationError("You have no sealed list to take back.")
        seat.unseal()


def withdraw(*, actor: User, match_id: UUID, number: int) -> None:
    with _turn(actor, match_id, number, Stage.SEALING) as (match, seat, _):
        if match.is_arranged:
            raise ValidationError("A host arranged this match, and only a host can call it off.")
        seat.withdrew = True
        match.stage = Stage.WITHDRAWN


def choose_color(*, actor: User, match_id: UUID, number: int, color: str) -> None:
    with _turn(actor, match_id, number, Stage.COLOR) as (match, seat, other):
        if other is None or not seat.won_bid:
            raise ValidationError(f"{other} won the bid, and chooses the color.")
        if color not in Seat.Color.values:
            raise ValidationError("Choose Red or Blue.")
        seat.color = color
        other.color = Seat.Color.BLUE if color == Seat.Color.RED else Seat.Color.RED
        has_missions = match.edition.rules.formats[match.format].missions_per_category
        match.stage = Stage.OBJECTIVE if has_missions else Stage.SET


def pick_objective(*, actor: User, match_id: UUID, number: int, mission: str) -> None:
    with _turn(actor, match_id, number, Stage.OBJECTIVE) as (match, seat, other):
        if other is None or seat.color != Seat.Color.RED:
            raise ValidationError(f"{other} is Red, and picks the objective.")
        if mission not in other.design().missions:
            raise ValidationError("Pick one of Blue's mission cards.")
        match.objective = mission
        match.stage = Stage.SET
