"""An event's players, its plan, and their lists."""

from collections.abc import Sequence
from datetime import datetime

from django.core.exceptions import ValidationError

from armies import writes as army_writes
from campaigns.models import Pairing, Result, TrackerSeat, Verb
from campaigns.models.campaigns import new_secret
from campaigns.writes.campaigns import save_terms
from campaigns.writes.forces import check_list_may_change, new_force, serving_force
from campaigns.writes.path import CampaignWrite, campaign_write
from campaigns.writes.terms import lock_army_terms


@campaign_write(Verb.ADD_PLAYERS)
def add_players(write: CampaignWrite, names: Sequence[str], *, unclaimed: bool) -> None:
    """Add forces that are only a name."""
    taken = {force.name.casefold() for force in write.campaign.forces.serving()}
    for name in names:
        if name.casefold() in taken:
            raise ValidationError(
                f"There is a “{name}” already. Add an initial to tell them apart."
            )
        taken.add(name.casefold())
        new_force(write, name, unclaimed=unclaimed)


@campaign_write(Verb.PLAN_ROUNDS, as_host=True)
def plan(
    write: CampaignWrite,
    *,
    rounds_planned: int | None,
    players_confirm: bool,
    shows_live_scores: bool,
    lists_due: datetime | None = None,
) -> None:
    campaign = write.campaign
    campaign.rounds_planned = rounds_planned
    campaign.players_confirm = players_confirm
    campaign.shows_live_scores = shows_live_scores
    if lists_due == campaign.lists_due:
        campaign.save()
    else:
        campaign.lists_due = lists_due
        save_terms(write)


@campaign_write(Verb.PUBLISH_LISTS, as_host=True)
def publish_lists(write: CampaignWrite) -> None:
    """Show every list to everyone, and make them all final."""
    if write.campaign.hides_lists:
        write.campaign.lists_published_at = write.now
        write.campaign.forces.update(list_is_unlocked=False)
        save_terms(write)


@campaign_write(Verb.UNLOCK_LIST, as_host=True)
def unlock_list(write: CampaignWrite, force_id: int, *, on: bool) -> None:
    force = serving_force(write, force_id)
    force.list_is_unlocked = on
    force.save(update_fields=["list_is_unlocked"])
    lock_army_terms(write.access, force)


@campaign_write(Verb.TAKE_LIST_BACK)
def take_list_back(write: CampaignWrite, force_id: int) -> None:
    """Leave a force with only its name, so that it can hand in another list."""
    force = serving_force(write, force_id)
    if not write.campaign.is_event:  # where it would buy new dice
        raise ValidationError("Only in an event can a list be taken back.")
    check_list_may_change(write, force)
    pairings = Pairing.objects.filter(round__campaign=write.campaign)
    revealed = pairings.exclude(match__revealed_at=None)
    is_revealed = force.army and revealed.filter(match__seats__army=force.army).exists()
    if is_revealed or Result.objects.filter(formation__force=force).exists():
        raise ValidationError(f"{force} has played with this list. Change it instead.")
    if force.army_id:
        army_writes.unlock_terms(army_id=force.army_id)
    force.army = force.commander = force.listed_at = None
    force.save(update_fields=["army", "commander", "listed_at"])
    force.formations.all().delete()


@campaign_write(Verb.RELEASE, as_host=True)
def release(write: CampaignWrite, force_id: int) -> None:
    """Take a name from whoever has claimed it, so that its real player can."""
    force = serving_force(write, force_id)
    if force.army_id:
        raise ValidationError(f"{force} has its player's army. Take the list back first.")
    TrackerSeat.objects.filter(user=force.player_id or 0, tracker__sides__force=force).delete()
    force.player = None
    force.claim = new_secret()
    force.save(update_fields=["player", "claim"])


@campaign_write(Verb.BRING_BACK, as_host=True)
def bring_back(write: CampaignWrite, force_id: int) -> None:
    """Return a player who has dropped out, with her results."""
    write.force = force = write.access.force(force_id)
    if force.left_at is None:
        return
    if force.army and (force.army.held_by or force.army.deleted_at):
        raise ValidationError(f"The army of {force} has been deleted, or serves elsewhere.")
    if force.player and not write.campaign.members.filter(user=force.player).exists():
        raise ValidationError(f"The player of {force} has left. Ask them to join again.")
    if force.army and force.army.updated_at > force.left_at:
        raise ValidationError(f"The army of {force} has been changed since. Add the player anew.")
    force.left_at = None
    force.save(update_fields=["left_at"])
    lock_army_terms(write.access, force)
