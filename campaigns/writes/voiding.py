"""Take back a battle, a reorganization or an adjustment."""

from django.core.exceptions import ValidationError
from django.shortcuts import get_object_or_404

from campaigns.battles import kept_dice
from campaigns.models import Correction, Event, Verb
from campaigns.writes.path import CampaignWrite, Notice, campaign_write
from rules.engine import Tally, parse_number, show

VOIDABLE = [
    Event.Type.BATTLE,
    Event.Type.REORGANIZATION,
    Event.Type.ADJUSTMENT,
    *Event.BETWEEN_GAMES,
]


@campaign_write(Verb.VOID, as_host=True)
def void(write: CampaignWrite, event_id: int) -> None:
    """Stop an event from counting. It stays on the timeline, and keeps its dice."""
    write.event = event = get_object_or_404(write.campaign.events, pk=event_id, type__in=VOIDABLE)
    if event.status not in Event.COUNTING:
        return
    if event.force_id:
        event_log = write.watch([event.force_id, event.details.get("receiver", event.force_id)])
    else:
        event_log = write.watch(list(event.sides.values_list("force", flat=True)))
    if event.type == Event.Type.REORGANIZATION and event.formation_id in event_log.tallies:
        _note_points(write, event, event_log.tallies[event.formation_id])
    is_report = event.status == Event.Status.REPORTED
    kind = Correction.Kind.TURNED_DOWN if is_report else Correction.Kind.VOIDED
    write.corrections.append(Correction(kind))
    event.status = Event.Status.DECLINED if is_report else Event.Status.VOID
    event.save(update_fields=["status"])
    if is_report:
        kept_dice.hand_on(event)


def _note_points(write: CampaignWrite, change: Event, now: Tally) -> None:
    """Say what a formation without units is left with, since its later changes stand."""
    left = now.points - parse_number(change.added) + parse_number(change.removed)
    text = f"{change.formation} goes from {show(now.points)} to {show(left)} points."
    if left < 0:
        raise ValidationError(f"{text} Void its later changes first.")
    write.notices.append(Notice(text))
