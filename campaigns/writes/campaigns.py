"""A campaign's life, its members and its terms."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.crypto import salted_hmac

from armies import writes as army_writes
from armies.models import Army
from campaigns.forces import fielding
from campaigns.models import Campaign, CarriedLineup, Event, Force, Lineup, TrackerSeat, Verb
from campaigns.models.campaigns import Scoring, Tiebreak, new_secret
from campaigns.seasons import open_ends
from campaigns.writes import assignments
from campaigns.writes.forces import check_cap, stand_down
from campaigns.writes.matches import keep_matches_in_step, lock_matches
from campaigns.writes.path import CampaignWrite, campaign_write
from campaigns.writes.terms import lock_army_terms
from config.accounts.models import User
from rules.models import Edition

MAX_MEMBERS = 200
MAX_HOSTED = 200


def _check_terms(edition: Edition, format: str) -> None:
    if format not in edition.rules.formats:
        raise ValidationError({"format": f"{edition} has no format “{format}”."})


def _check_scoring(scoring: Scoring | None) -> None:
    if scoring and not (scoring.win >= scoring.draw >= scoring.loss and scoring.win > scoring.loss):
        raise ValidationError("A win must be worth more than a loss, with a draw between them.")


def _check_tiebreaks(tiebreaks: Sequence[str]) -> None:
    if len(set(tiebreaks) & set(Tiebreak.values)) != len(tiebreaks):
        raise ValidationError({"tiebreaks": "Choose each tiebreak at most once."})


def _id_from(actor: User, write_id: str) -> UUID:
    """Derive an unguessable id from a write, so that sending it again makes no second campaign."""
    digest = salted_hmac("campaign", f"{actor.pk}:{write_id}", algorithm="sha256").digest()
    return UUID(bytes=digest[:16], version=4)


@transaction.atomic
def create_campaign(
    *,
    actor: User,
    edition: Edition,
    name: str,
    write_id: str = "",
    format: str = "",
    cap: int | None = None,
    scoring: Scoring | None = None,
    **settings: Any,
) -> Campaign:
    """Start a campaign or an event. ``settings`` are more of its fields."""
    _check_tiebreaks(settings.get("tiebreaks", ()))
    format = format or next(iter(edition.rules.formats))
    _check_terms(edition, format)
    _check_scoring(scoring)
    terms: dict[str, Any] = {
        "name": name,
        "edition": edition,
        "first_edition": edition,
        "format": format,
        "cap": cap or edition.rules.formats[format].default_cap,
        "scoring": scoring,
        **settings,
    }
    actor.lock()
    campaign, is_new = Campaign.objects.get_or_create(
        id=_id_from(actor, write_id) if write_id else uuid4(), defaults=terms
    )
    if is_new:
        if actor.campaign_seats.filter(is_host=True).count() >= MAX_HOSTED:
            raise ValidationError(f"You can host at most {MAX_HOSTED} campaigns.")
        campaign.members.create(user=actor, is_host=True)
    return campaign


def _admit(campaign: Campaign, user: User) -> None:
    if not campaign.members.filter(user=user).exists():
        if campaign.members.count() >= MAX_MEMBERS:
            raise ValidationError(f"A campaign can have at most {MAX_MEMBERS} members.")
        campaign.members.create(user=user)


@transaction.atomic
def join(*, actor: User, invitation: str) -> Campaign:
    actor.lock()
    campaign = get_object_or_404(
        Campaign.objects.select_for_update(), invitation=invitation, closed_at=None
    )
    _admit(campaign, actor)
    return campaign


@transaction.atomic
def claim_force(*, actor: User, claim: str) -> Force:
    """Take over a force that a host has run so far, with its army if it has one."""
    actor.lock()
    unclaimed = Force.objects.serving().filter(claim=claim, player=None)
    campaign = Campaign.objects.select_for_update().get(pk=get_object_or_404(unclaimed).campaign_id)
    force = get_object_or_404(unclaimed)  # again, now that nobody else can claim it
    lock_matches(campaign)
    _admit(campaign, actor)
    force.player = actor
    force.save(update_fields=["player"])
    if force.army:
        _hand_over(force, force.army, actor)
    keep_matches_in_step(campaign)
    Campaign.objects.filter(pk=campaign.pk).update(revision=F("revision") + 1)
    return force


def _hand_over(force: Force, army: Army, player: User) -> None:
    """End the access of whoever held the army for its player, even if they no longer host."""
    campaign = force.campaign
    owner = army.owner
    took_part = (
        campaign.members.filter(user=owner, is_host=True).exists()
        or campaign.records.filter(actor=owner).exists()
    )
    # Someone from outside the campaign inherited it or was given it, and stays an editor.
    stays = owner.is_active and not took_part
    army_writes.hand_over(army_id=army.pk, to=player, keeping=owner if stays else None)
    enlistment = campaign.records.filter(force=force, verb=Verb.ENLIST_ARMY)
    army.memberships.filter(user__in=enlistment.values("actor")).delete()
    if owner != player:  # its holder knows the links
        Army.objects.filter(pk=army.pk).update(edit_link=None, view_link=None)


def _keep_a_host(write: CampaignWrite) -> None:
    if not write.campaign.members.filter(is_host=True).exists():
        raise ValidationError("A campaign needs a host. Make someone else one first, or close it.")


def _seats_in(campaign: Campaign) -> QuerySet[TrackerSeat]:
    return TrackerSeat.objects.filter(tracker__pairing__round__campaign=campaign)


def _dismiss(write: CampaignWrite, user_id: int) -> None:
    for force in write.campaign.forces.filter(player=user_id, left_at=None).order_by("army_id"):
        stand_down(write, force)
    write.campaign.members.filter(user=user_id).delete()
    _seats_in(write.campaign).filter(user=user_id).delete()
    _keep_a_host(write)


@campaign_write(Verb.LEAVE)
def leave(write: CampaignWrite) -> None:
    _dismiss(write, write.request.actor.pk)


@campaign_write(Verb.REMOVE_MEMBER, as_host=True)
def remove_member(write: CampaignWrite, member_id: int) -> None:
    _dismiss(write, get_object_or_404(write.campaign.members, pk=member_id).user_id)


@campaign_write(Verb.SET_HOST, as_host=True)
def set_host(write: CampaignWrite, member_id: int, *, is_host: bool) -> None:
    write.campaign.members.filter(pk=member_id).update(is_host=is_host)
    players = write.campaign.members.filter(is_host=False).values("user")
    _seats_in(write.campaign).filter(side=None, user__in=players).delete()
    _keep_a_host(write)


@campaign_write(Verb.RENEW_INVITATION, as_host=True)
def renew_invitation(write: CampaignWrite) -> None:
    Campaign.objects.filter(pk=write.campaign.pk).update(invitation=new_secret())


@campaign_write(Verb.SET_PUBLIC_LINK, as_host=True, once_closed=True)
def set_public_link(write: CampaignWrite, *, on: bool) -> None:
    """Make or revoke the public link. A link that is made again is a new one."""
    link = (write.campaign.public_link or new_secret()) if on else None
    Campaign.objects.filter(pk=write.campaign.pk).update(public_link=link)


@campaign_write(Verb.SET_SCORING, as_host=True)
def set_scoring(
    write: CampaignWrite,
    scoring: Scoring | None,
    tiebreaks: Sequence[str],
    *,
    bye_score: Decimal | None = None,
    score_parts: Sequence[str] = (),
) -> None:
    """Set the scoring, which holds for the results so far too."""
    _check_scoring(scoring)
    _check_tiebreaks(tiebreaks)
    write.campaign.scoring = scoring
    write.campaign.tiebreaks = list(tiebreaks)
    write.campaign.bye_score = bye_score or 0
    write.campaign.score_parts = list(score_parts)
    write.campaign.save()


def save_terms(write: CampaignWrite) -> None:
    """Save the campaign's terms, and put its armies on them."""
    write.campaign.save()
    for force in write.campaign.forces.serving().order_by("army_id"):
        check_cap(write.campaign, force)
        lock_army_terms(write.access, force)


@campaign_write(Verb.SET_TERMS, as_host=True)
def set_terms(write: CampaignWrite, *, name: str, format: str, cap: int) -> None:
    _check_terms(write.campaign.edition, format)
    write.campaign.name = name
    write.campaign.format = format
    write.campaign.cap = cap
    save_terms(write)


@campaign_write(Verb.MOVE_TO_EDITION, as_host=True)
def move_to_edition(write: CampaignWrite, number: int) -> None:
    """Move everyone to an edition from now on. What has happened keeps its own edition."""
    on_offer = editions_on_offer(write.campaign, write.request.actor)
    edition = get_object_or_404(on_offer, number=number)
    _check_terms(edition, write.campaign.format)
    if edition != write.campaign.edition:
        write.campaign.edition = edition
        move = write.add_event(Event.Type.EDITION)
        save_terms(write)
        for force in write.campaign.forces.serving().order_by("army_id"):
            _carry_lineups(move, force)


def _carry_lineups(move: Event, force: Force) -> None:
    """Note each formation's units, so that changes made so far keep the old edition's prices."""
    design = assignments.locked_design(force)
    if design is None:
        return
    versions = fielding.lineups(force, move.edition.rules, design)
    lineups = {pk: Lineup.of(version) for pk, version in versions.items()}
    Lineup.store(lineups.values())
    CarriedLineup.objects.bulk_create(
        CarriedLineup(move=move, formation_id=pk, lineup=lineup) for pk, lineup in lineups.items()
    )


@campaign_write(Verb.CLOSE, as_host=True)
def close(write: CampaignWrite) -> None:
    write.notices += open_ends.of_closing(write.access)
    for force in write.campaign.forces.serving().order_by("army_id"):
        if force.army_id:
            army_writes.unlock_terms(army_id=force.army_id)
    Campaign.objects.filter(pk=write.campaign.pk).update(closed_at=write.now)


def editions_on_offer(campaign: Campaign, host: User) -> QuerySet[Edition]:
    ruleset = campaign.edition.ruleset
    if ruleset.keeps_updates_from(host.pk):
        return ruleset.editions.none()
    return ruleset.editions.all()
