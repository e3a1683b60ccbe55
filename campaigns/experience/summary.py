"""What a campaign's page needs from the replay, worked out once for each revision."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.core.cache import cache

from campaigns.experience.event_log import EventLog
from campaigns.models import Campaign, Event, Result
from campaigns.seasons.league import Results, results_of
from rules.engine import DieKey, Purpose


class Earned(NamedTuple):
    """A formation's experience."""

    xp: int
    public_xp: int
    """Its experience as it last fought; 0 if it has not."""


class FoughtAs(NamedTuple):
    """A formation in its last battle."""

    name: str
    kind: str


class Moment(NamedTuple):
    """An event on the timeline."""

    pk: int
    battle_number: int | None
    secret_of: int | None
    """The force whose rivals may not see it yet."""


@dataclass(frozen=True, slots=True)
class Summary:
    results: Mapping[int, Results]
    """Each force's results."""
    earned: Mapping[int, Earned]
    fought_as: Mapping[int, FoughtAs]
    moments: Sequence[Moment]
    """Latest first."""


def summary_of(campaign: Campaign) -> Summary:
    key = f"campaign:{campaign.pk}:{campaign.revision}"
    summary: Summary | None = cache.get(key)
    if summary is None:
        cache.set(key, summary := summarize(campaign, EventLog(campaign)), timeout=None)
    return summary


def summarize(campaign: Campaign, event_log: EventLog) -> Summary:
    logged = {"battle__campaign": campaign, "battle__status": Event.Status.LOGGED}
    results = Result.objects.filter(**logged).order_by("battle__position")
    last_fought = dict(results.values_list("formation", "battle__position"))
    return Summary(
        results_of(campaign),
        {
            pk: _earned(event_log, pk)
            for pk in event_log.formations
            if DieKey(Purpose.START) in event_log.dice[pk]
        },
        {pk: FoughtAs(result.name, result.kind) for pk, result in event_log.last_result.items()},
        [
            Moment(
                event.pk,
                event_log.battle_numbers.get(event.token),
                None if _is_public(event, last_fought) else event.force_id,
            )
            for event in reversed(event_log.events)
        ],
    )


def _earned(event_log: EventLog, formation_id: int) -> Earned:
    xp = event_log.career(formation_id).xp
    if formation_id not in event_log.last_result:
        return Earned(xp, 0)
    if not event_log.has_unfielded_change(formation_id):
        return Earned(xp, xp)
    return Earned(xp, event_log.career(formation_id, public=True).xp)


def _is_public(event: Event, last_fought: Mapping[int, int]) -> bool:
    """Tell whether rivals see an event. They see nothing since its force last fought."""
    if event.type == Event.Type.CAP:
        return True
    fought_at = last_fought.get(event.formation_id or 0)
    if fought_at is None:
        return False
    return event.position < fought_at or event.type in (
        Event.Type.ADJUSTMENT,
        Event.Type.DISBANDING,
    )
