"""Find the other tellings of a game, so that none counts twice."""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone

from campaigns.models import Campaign, Event, Pairing
from campaigns.permissions import CampaignAccess

A_DAY = timedelta(days=1)
HAS_A_RESULT = (
    "That table already has a result, so this would count twice. "
    "If it is another game, say that it was outside the rounds."
)


def pairing_to_settle(
    campaign: Campaign, forces: Collection[int], chosen: int | None, match_id: UUID | None
) -> Pairing | None:
    """Return the chosen pairing, none for 0, or else the latest of theirs that lacks a result."""
    unsettled = Pairing.objects.published(campaign).between(forces).without_result()
    if chosen is not None:
        pairing = unsettled.filter(pk=chosen).first()
        if chosen and pairing is None:
            raise ValidationError(HAS_A_RESULT)
        return pairing
    of_its_match = unsettled.filter(match=match_id).first() if match_id else None
    return of_its_match or unsettled.order_by("-round__number").first()


def waiting_report(
    access: CampaignAccess, pairing: Pairing | None, match_id: UUID | None
) -> Event | None:
    same_game = Q(pairing=pairing) if pairing else Q(pk=None)
    if match_id:
        same_game |= Q(match=match_id)
    return access.battles().filter(same_game, status=Event.Status.REPORTED).first()


def other_tellings(access: CampaignAccess, battle: Event) -> list[Event]:
    """List the reports and battles of the same forces that were played or entered near it."""
    forces = {side.force_id for side in battle.sides.all()}
    played_near = Q(at__range=(battle.at - A_DAY, battle.at + A_DAY))
    just_entered = Q(records__at__gt=timezone.now() - A_DAY)
    near = access.battles().filter(
        played_near | just_entered, status__in=Event.COUNTING, sides__force=min(forces, default=0)
    )
    if battle.pairing_id:  # a game at another table is another game
        near = near.filter(Q(pairing=None) | Q(pairing=battle.pairing_id))
    others = near.exclude(pk=battle.pk).distinct().select_related("actor").prefetch_related("sides")
    return [other for other in others if {side.force_id for side in other.sides.all()} == forces]


def likely_repeat(
    access: CampaignAccess, battle: Event, opened_at: datetime | None
) -> Event | None:
    """Find a telling that reads like this one, or that came in while its form was open."""
    for other in reversed(other_tellings(access, battle)):
        first_record = other.records.first()
        is_unseen = opened_at and first_record and first_record.at > opened_at
        if is_unseen or _agree(battle, other):
            return other
    return None


def _agree(one: Event, other: Event) -> bool:
    columns = "force", "outcome", "score"
    if set(one.sides.values_list(*columns)) != set(other.sides.values_list(*columns)):
        return False
    # A report tells of one side's formations only.
    ours = _results_by_force(one)
    theirs = _results_by_force(other)
    return all(ours[force] == theirs[force] for force in ours.keys() & theirs.keys())


def _results_by_force(battle: Event) -> dict[int, list[object]]:
    by_force: dict[int, list[object]] = {}
    rows = battle.results.values_list("formation__force", "formation", "awards", "wiped_out")
    for force_id, *result in rows:
        by_force.setdefault(force_id, []).append(result)
    return by_force
