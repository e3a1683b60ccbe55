"""Agree to a report. If the hosts allow it, one that all its sides agree counts without them."""

from collections.abc import Collection
from dataclasses import replace

from django.core.exceptions import PermissionDenied, ValidationError

from campaigns.battles.context import BattleContext
from campaigns.battles.grid import staying_home
from campaigns.battles.report import BattleReport, FormationResult, results_as_told
from campaigns.battles.wording import digest_of
from campaigns.models import Event, Verb
from campaigns.writes.path import CampaignWrite, campaign_write
from campaigns.writes.telling import revise_battle

REPORT_CHANGED = "The report has changed since you looked. Check it again."


@campaign_write(Verb.AGREE)
def agree(
    write: CampaignWrite, battle_id: int, seen: str, *, speaks_for: Collection[int] = ()
) -> None:
    """Agree for one's own forces, and for those that a tracker's seat ``speaks_for``."""
    actor = write.request.actor
    battle = _waiting_report(write, battle_id, seen)
    own = battle.sides.filter(force__player=actor) | battle.sides.filter(force__in=speaks_for)
    if not own.update(agreed_by=actor):
        raise PermissionDenied("Only the players of a game can agree to its result.")
    if write.campaign.players_confirm and _all_agree(battle):
        _confirm(write, battle)


@campaign_write(Verb.EDIT_BATTLE, as_host=True)
def confirm(write: CampaignWrite, battle_id: int, seen: str) -> None:
    _confirm(write, _waiting_report(write, battle_id, seen))


def _waiting_report(write: CampaignWrite, battle_id: int, seen: str) -> Event:
    write.event = battle = write.access.battle(battle_id)
    if battle.status != Event.Status.REPORTED:
        raise ValidationError("This report has been settled already.")
    if seen != digest_of(battle):
        raise ValidationError(REPORT_CHANGED)
    return battle


def _all_agree(battle: Event) -> bool:
    """Tell whether all have. Someone agrees for several sides only if all are her own."""
    sides = list(battle.sides.select_related("force"))
    people = [side.agreed_by_id for side in sides]
    if len(sides) < 2 or None in people:
        return False
    shared = [side for side in sides if people.count(side.agreed_by_id) > 1]
    return all(side.force.player_id == side.agreed_by_id for side in shared)


def _confirm(write: CampaignWrite, battle: Event) -> None:
    """Log a report as a host would: all of a side that told nothing are taken to have fought."""
    write.access = replace(write.access, is_host=True)
    context = BattleContext.of(write.access, battle, None)
    results = results_as_told(battle)
    told = set(battle.results.values_list("formation__force", flat=True))
    for side in battle.sides.exclude(force__in=told).select_related("force__army"):
        formations = list(context.fielding(side.force).formations)
        absent = staying_home(context, side.force, formations)
        ids = (each.formation.pk for each in formations)
        results += [FormationResult(pk) for pk in ids if pk not in absent]
    agreed = list(battle.sides.all())
    revise_battle(write, battle, BattleReport(results))
    for side in agreed:
        battle.sides.filter(force=side.force_id).update(agreed_by=side.agreed_by_id)
