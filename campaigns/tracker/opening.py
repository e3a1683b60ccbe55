"""Make a game's tracker, seat people at it, and put lists on its table."""

import json
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.shortcuts import get_object_or_404

from armies.access.army_view import load_army
from armies.models import Match, Seat
from campaigns.forces.battle_lists import battle_list
from campaigns.forces.rosters import Roster
from campaigns.models import Campaign, Force, Pairing, Tracker, TrackerSide
from campaigns.tracker import sheets
from campaigns.tracker.board import scores_by_part
from campaigns.tracker.summing_up import ONLY_PART
from campaigns.tracker.tapping import changing
from config.accounts import rate_limits
from config.accounts.models import User
from rules import engine
from rules.models import Edition
from rules.tracking import Tracking

MAX_SEATS = 20


def _create(edition: Edition, names: Sequence[str], **game: Any) -> Tracker:
    tracking = Tracking.of(edition.ruleset)
    tracker = Tracker.objects.create(
        parts=list(tracking.parts) or [ONLY_PART], counters=list(tracking.counters.items()), **game
    )
    for number, name in enumerate(names, 1):
        tracker.sides.create(number=number, name=name)
    return tracker


def _seat(tracker: Tracker, user: User, side: int | None) -> Tracker:
    if tracker.seats.exclude(user=user).count() >= MAX_SEATS:
        raise ValidationError(f"At most {MAX_SEATS} people can use one tracker.")
    tracker.seats.update_or_create(user=user, defaults={"side": side})
    return tracker


@transaction.atomic
def open_pairing(user: User, pairing: Pairing, chosen_side: int | None = None) -> Tracker:
    """Seat someone who runs one of its forces, or has its slip. A player gets her own side."""
    user.lock()
    campaign = Campaign.objects.select_for_update().get(pk=pairing.round.campaign_id)
    get_object_or_404(Pairing, pk=pairing.pk, first=pairing.first_id, second=pairing.second_id)
    tracker = Tracker.objects.filter(pairing=pairing).first()
    if tracker is None:
        names = [force.name for force in pairing.forces]
        tracker = _create(campaign.edition, names, pairing=pairing)
        for number, force in enumerate(pairing.forces, 1):
            tracker.sides.filter(number=number).update(force=force)
    own = [n for n, force in enumerate(pairing.forces, 1) if force.player_id == user.pk]
    return _seat(tracker, user, own[0] if own else chosen_side)


@transaction.atomic
def open_match(user: User, match_id: UUID) -> Tracker:
    own = get_object_or_404(user.seats.filter(match=match_id)[:1])
    pairing = Pairing.objects.filter(match=match_id).first()
    if pairing:
        return open_pairing(user, pairing, own.number)
    user.lock()
    match = Match.objects.select_for_update().get(pk=match_id)
    if not match.revealed:
        raise ValidationError("Both lists must be sealed first.")
    tracker = Tracker.objects.filter(match=match).first()
    if tracker is None:
        seats = list(match.seats.select_related("army"))
        tracker = _create(match.edition, [seat.name for seat in seats], match=match)
        for side, seat in zip(tracker.sides.all(), seats, strict=True):
            _take_sealed_list(side, seat, Roster.of_army(seat.army) if seat.army else None)
    return _seat(tracker, user, own.number)


@transaction.atomic
def start_alone(user: User, army_id: UUID) -> Tracker:
    """Start a game of one army against anyone, in place of this person's last with it."""
    user.lock()
    view = load_army(user, army_id)
    army = view.army
    Tracker.objects.filter(army=army, seats__user=user).delete()
    tracker = _create(army.edition, [army.name, "Opponent"], army=army)
    roster = Roster.of_army(army)
    design = _fighting(roster, view.design) if roster else view.design
    _put_army(tracker.sides.get(number=1), army.edition, design, roster)
    rate_limits.spend_bytes(user, len(json.dumps(design.document())))
    return _seat(tracker, user, 1)


def catch_up(tracker: Tracker, pairing: Pairing) -> None:
    """Take in what has happened around a table: lists that are now open, and parts of the score."""
    campaign = pairing.round.campaign
    match = pairing.match if pairing.match and pairing.match.revealed else None
    sides = tracker.sides.values_list("number", "is_sealed", "revision")
    if match:
        lacking = [number for number, is_sealed, _ in sides if not is_sealed]
    elif campaign.lists_published_at:
        lacking = [n for n, _, revision in sides if not revision and pairing.forces[n - 1].has_list]
    else:
        lacking = []
    if not lacking and tracker.parts == _parts_for(tracker, campaign):
        return
    with changing(tracker.pk) as locked:
        locked.parts = _parts_for(locked, campaign)
        for side in locked.sides.filter(number__in=lacking):
            roster = Roster.whole(pairing.forces[side.number - 1])
            if match:
                _take_sealed_list(side, match.seats.get(number=side.number), roster)
            else:
                _take_list(side, roster)
    tracker.refresh_from_db()


def _parts_for(tracker: Tracker, campaign: Campaign) -> list[str]:
    """Follow the hosts, but keep a part in which anyone has scored."""
    if not campaign.score_parts:
        return list(tracker.parts)
    scored = {part for parts in scores_by_part(tracker.values).values() for part in parts}
    kept = [part for part in tracker.parts if part in scored]
    return list(dict.fromkeys([*campaign.score_parts, *kept]))


def may_show_list(user: User, force: Force) -> bool:
    hosts = force.campaign.members.filter(is_host=True)
    return force.player_id == user.pk or hosts.filter(user=user).exists()


def show_list(user: User, tracker: Tracker, number: int) -> None:
    """Put a force's list on the table as it now stands, before the rules of secrecy would."""
    with changing(tracker.pk) as locked:
        side = get_object_or_404(locked.sides, number=number)
        if not (locked.pairing_id and side.force and may_show_list(user, side.force)):
            raise PermissionDenied("Only a force's player, or a host, can show its list.")
        if side.is_sealed:
            raise ValidationError("This is the list that was sealed for the match.")
        if not side.force.has_list:
            raise ValidationError(f"{side.force} has no list.")
        _take_list(side, Roster.whole(side.force))


def _fighting(roster: Roster, design: engine.Army) -> engine.Army:
    return battle_list(roster, design, roster.cap) if roster.rules.campaign.is_used else design


def _take_list(side: TrackerSide, roster: Roster) -> None:
    edition = roster.access.campaign.edition_of(roster.force)
    if roster.design:
        _put_army(side, edition, _fighting(roster, roster.design), roster)
    else:
        _put(side, sheets.pasted_sheet(edition, roster), edition, None)


def _take_sealed_list(side: TrackerSide, seat: Seat, roster: Roster | None) -> None:
    side.is_sealed = True
    side.force = roster.force if roster else None
    _put_army(side, seat.match.edition, seat.design(), roster)


def _put_army(
    side: TrackerSide, edition: Edition, design: engine.Army, roster: Roster | None
) -> None:
    design = sheets.without_secrets(design)
    _put(side, sheets.army_sheet(edition, design, roster), edition, design.document())


def _put(
    side: TrackerSide, sheet: sheets.SideSheet, edition: Edition, design: dict[str, Any] | None
) -> None:
    side.sheet = sheet
    side.edition = edition
    side.design = design
    side.revision += 1
    side.save()
