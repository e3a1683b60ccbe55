"""Keep a game's dice from one telling to the next, so that nobody throws for it twice.

A battle's details can have ``dice_of``, the token of the telling whose dice it uses, and
``waits_for``, that of a report which may be the same game.
"""

from collections.abc import Collection, Mapping

from campaigns.battles.context import BattleContext
from campaigns.models import Campaign, Event, Pairing


def details_for_new(
    context: BattleContext, outcomes: Mapping[int, str], pairing: Pairing | None
) -> dict[str, str]:
    if not context.edition.rules.campaign.is_used:
        return {}
    campaign = context.access.campaign
    return _dice_taken_back(campaign, outcomes) | _report_alike(campaign, outcomes, pairing)


def _dice_taken_back(campaign: Campaign, forces: Collection[int]) -> dict[str, str]:
    battles = campaign.events.filter(type=Event.Type.BATTLE)
    counting = battles.filter(status__in=Event.COUNTING).values_list("token", "details")
    in_use = {details.get("dice_of", token) for token, details in counting}
    taken_back = (
        battles.exclude(status__in=Event.COUNTING).filter(sides__force__in=forces).distinct()
    )
    for earlier in taken_back.order_by("-pk").prefetch_related("sides"):
        token = earlier.details.get("dice_of", earlier.token)
        if token not in in_use and {side.force_id for side in earlier.sides.all()} == set(forces):
            return {"dice_of": token}
    return {}


def _report_alike(
    campaign: Campaign, outcomes: Mapping[int, str], pairing: Pairing | None
) -> dict[str, str]:
    reports = campaign.events.filter(status=Event.Status.REPORTED, sides__force__in=outcomes)
    if pairing:  # a game at another table is another game
        reports = reports.filter(pairing=None)
    for report in reports.distinct().order_by("-pk").prefetch_related("sides"):
        if {side.force_id: side.outcome for side in report.sides.all()} == outcomes:
            return {"waits_for": report.token}
    return {}


def is_held_back(battle: Event) -> bool:
    """Tell whether a host has yet to settle the report that this battle may repeat."""
    token = battle.details.get("waits_for")
    reports = Event.objects.filter(campaign=battle.campaign_id, status=Event.Status.REPORTED)
    return bool(token) and reports.filter(token=token).exists()


def hand_on(report: Event) -> None:
    """Give the dice of a report that is turned down to the telling that waited for it."""
    battles = Event.objects.filter(campaign=report.campaign_id, status__in=Event.COUNTING)
    heir = battles.filter(details__waits_for=report.token).order_by("pk").first()
    if heir is None:
        return
    if is_held_back(report):
        heir.details = report.details
    else:
        heir.details = {"dice_of": report.details.get("dice_of", report.token)}
    heir.save(update_fields=["details"])
