"""Draft, change and publish rounds. A table can be changed until it has a result or a report."""

import datetime
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone

from armies.matches import arranging
from campaigns.models import Campaign, Event, Force, Pairing, Round, Tracker, Verb
from campaigns.seasons import open_ends
from campaigns.seasons.proposals import Proposal, next_number
from campaigns.writes.campaigns import save_terms
from campaigns.writes.forces import serving
from campaigns.writes.path import CampaignWrite, campaign_write
from rules.engine import counted

MAX_ROUNDS = 500
MAX_MINUTES = 24 * 60
ROUND_CHANGED = "The round has changed since you looked. Check it again."


def missing_results(campaign: Campaign) -> list[Pairing]:
    """List the latest published round's games without a result. Earlier ones were passed over."""
    latest = Pairing.objects.published(campaign).filter(round__number=next_number(campaign) - 1)
    return list(latest.to_be_played().select_related("round", "first", "second"))


@campaign_write(Verb.START_ROUND, as_host=True)
def start_round(
    write: CampaignWrite,
    proposal: Proposal,
    *,
    date: datetime.date | None = None,
    cap: int | None = None,
    mission: str = "",
    minutes: int | None = None,
    despite_missing: bool = False,
    publish_now: bool = False,
) -> None:
    campaign = write.campaign
    draw = proposal.draw
    draft = campaign.rounds.filter(published_at=None).first()
    if draft:
        raise ValidationError(f"{draft} is still a draft. Publish or discard it first.")
    if proposal.number != next_number(campaign):
        raise ValidationError(f"Round {proposal.number} has been started meanwhile.")
    if proposal.number > MAX_ROUNDS:
        raise ValidationError(f"A campaign can have at most {MAX_ROUNDS} rounds.")
    is_by_hand = proposal.method == Round.Method.BY_HAND
    if campaign.forces.serving().count() < 2 or not (draw.tables or is_by_hand):
        raise ValidationError("A round needs two forces or more.")
    missing = missing_results(campaign)
    if missing and not despite_missing:
        raise ValidationError(
            f"{missing[0].round} still lacks {counted(len(missing), 'result')}. "
            "Wait, or confirm that you are going on without."
        )
    write.round = round = campaign.rounds.create(
        number=proposal.number,
        method=proposal.method,
        date=date,
        time_zone=timezone.get_current_timezone_name(),
        cap=cap,
        mission=mission,
        minutes=minutes,
    )
    Pairing.objects.bulk_create(
        Pairing(round=round, table=table, first_id=first, second_id=second)
        for table, (first, second) in enumerate(draw.tables, 1)
    )
    if draw.bye:
        round.pairings.create(first_id=draw.bye)
    if publish_now:
        _publish(write, round)


def _round(write: CampaignWrite, number: int, seen: str = "") -> Round:
    """Find a round. ``seen`` is its digest as the actor was shown it."""
    write.round = write.campaign.rounds.filter(number=number).first()
    if write.round is None:
        raise ValidationError(f"Round {number} has been discarded.")
    if seen and seen != write.round.digest():
        raise ValidationError(ROUND_CHANGED)
    return write.round


@campaign_write(Verb.PUBLISH_ROUND, as_host=True)
def publish_round(write: CampaignWrite, number: int, seen: str = "") -> None:
    round = _round(write, number, seen)
    if round.published_at is None:
        _publish(write, round)


def _publish(write: CampaignWrite, round: Round) -> None:
    pairings = list(round.pairings.select_related("first", "second"))
    if not any(pairing.second for pairing in pairings):
        raise ValidationError("A round needs two forces at a table.")
    for pairing in pairings:
        for force in pairing.forces:
            if force.left_at:
                raise ValidationError(f"{force} has left the campaign. Take it out of the round.")
    round.published_at = timezone.now()
    round.save()
    if round.cap and round.cap != write.campaign.cap:
        write.campaign.cap = round.cap
        save_terms(write)


@campaign_write(Verb.DISCARD_ROUND, as_host=True)
def discard_round(write: CampaignWrite, number: int, seen: str = "") -> None:
    round = _round(write, number, seen)
    if round.published_at:
        raise ValidationError(f"{round} is published. You can still change its tables.")
    round.delete()
    write.round = None


@campaign_write(Verb.SET_ROUND_DETAILS, as_host=True)
def set_round_details(
    write: CampaignWrite,
    number: int,
    *,
    date: datetime.date | None,
    cap: int | None = None,
    mission: str = "",
    minutes: int | None = None,
) -> None:
    """Set a round's details. Once it is published, its cap is changed on the campaign."""
    round = _round(write, number)
    round.mission = mission
    round.minutes = minutes
    if round.published_at is None:
        round.cap = cap
    elif cap not in (None, round.cap):
        raise ValidationError(f"{round} is published. Change the cap under Manage.")
    if date != round.date:
        round.date = date
        round.time_zone = timezone.get_current_timezone_name()
    round.save()


@campaign_write(Verb.SET_CLOCK, as_host=True)
def set_clock(
    write: CampaignWrite, number: int, *, runs: bool, from_the_start: bool = False
) -> None:
    round = _round(write, number)
    if round.minutes is None or round.published_at is None:
        raise ValidationError("Only a published round that has a length has a clock.")
    if from_the_start:
        round.clock_used = datetime.timedelta()
    elif round.clock_started_at:
        round.clock_used += write.now - round.clock_started_at
    round.clock_started_at = write.now if runs else None
    round.save()


def _pairing_of(round: Round, force: Force) -> Pairing | None:
    return round.pairings.filter(Q(first=force) | Q(second=force)).first()


def _clear(write: CampaignWrite, pairings: Iterable[Pairing]) -> None:
    """Call off the matches of tables whose forces change. The write then opens new ones."""
    for pairing in pairings:
        if pairing.battles.filter(status__in=Event.COUNTING).exists():
            raise ValidationError(
                f"Table {pairing.table} has a result or a report. Void that battle first."
            )
        write.notices += open_ends.of_changing_table(pairing)
        pairing.battles.update(pairing=None)
        arranging.call_off([pairing.match_id] if pairing.match_id else [])
        pairing.match = None
        Tracker.objects.filter(pairing=pairing).delete()


@campaign_write(Verb.ADD_TABLE, as_host=True)
def add_table(write: CampaignWrite, number: int, first_id: int, second_id: int | None) -> None:
    """Add a table, or without a second force a bye."""
    round = _round(write, number)
    forces = [serving(write.access.force(pk)) for pk in (first_id, second_id) if pk]
    if first_id == second_id:
        raise ValidationError(f"{forces[0]} cannot be paired with itself.")
    for force in forces:
        taken = _pairing_of(round, force)
        if taken:
            where = f"is already at table {taken.table}" if taken.table else "already has a bye"
            raise ValidationError(f"{force} {where}, and cannot be paired twice.")
    table = None
    if second_id:
        in_use = set(round.pairings.values_list("table", flat=True))
        table = next(n for n in range(1, len(in_use) + 2) if n not in in_use)
    round.pairings.create(table=table, first_id=first_id, second_id=second_id)


@campaign_write(Verb.REMOVE_TABLE, as_host=True)
def remove_table(write: CampaignWrite, number: int, pairing_id: int) -> None:
    pairing = _round(write, number).pairings.filter(pk=pairing_id).first()
    if pairing is None:
        raise ValidationError(ROUND_CHANGED)
    _clear(write, [pairing])
    pairing.delete()


@campaign_write(Verb.SWAP_FORCES, as_host=True)
def swap_forces(write: CampaignWrite, number: int, one_id: int, other_id: int) -> None:
    """Put each force in the other's place, be that at a table, the bye, or sitting out."""
    round = _round(write, number)
    one = write.access.force(one_id)
    other = write.access.force(other_id)
    pairings = [each for each in (_pairing_of(round, one), _pairing_of(round, other)) if each]
    if one == other:
        raise ValidationError(f"{one} cannot be swapped with itself.")
    if not pairings:
        raise ValidationError(f"Neither {one} nor {other} is paired.")
    if len(set(pairings)) < len(pairings):
        raise ValidationError(f"{one} and {other} are at the same table.")
    _clear(write, pairings)
    swapped = {one.pk: other, other.pk: one}
    for pairing in pairings:
        if pairing.first_id in swapped:
            pairing.first = serving(swapped[pairing.first_id])
        elif pairing.second_id:
            pairing.second = serving(swapped[pairing.second_id])
        pairing.save()


@campaign_write(Verb.SWAP_TABLES, as_host=True)
def swap_tables(write: CampaignWrite, number: int, one: int, other: int) -> None:
    """Move two games to each other's table."""
    if one == other:
        raise ValidationError(f"Table {one} cannot be swapped with itself.")
    pairings = _round(write, number).pairings.filter(table__in=[one, other])
    if len(pairings) != 2:
        raise ValidationError(ROUND_CHANGED)
    for pairing in pairings:
        pairing.table = other if pairing.table == one else one
        pairing.save(update_fields=["table"])
