"""What a campaign's page needs from the replay. A force is replayed once for each revision."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from django.core.cache import cache

from campaigns.experience.event_log import EventLog
from campaigns.forces.between_games import is_public
from campaigns.models import Campaign, Event
from campaigns.seasons.league import Results, results_of
from rules.engine import Exact


class FormationXp(NamedTuple):
    """A formation's experience."""

    xp: int
    public_xp: int
    """Its experience as it last fought; 0 if it has not."""


class FoughtAs(NamedTuple):
    """A formation in its last battle."""

    name: str
    kind: str
    battle_id: int


class ForceSummary(NamedTuple):
    revision: int
    earned: Mapping[int, FormationXp]
    fought_as: Mapping[int, FoughtAs]
    counters: Mapping[str, Exact]
    """Those that rivals see."""
    traits: Sequence[str]


class Moment(NamedTuple):
    """An event on the timeline."""

    pk: int
    battle_number: int | None
    secret_of: int | None
    """The force whose rivals may not see it yet."""


@dataclass(frozen=True, slots=True)
class Summary:
    revision: int
    results: Mapping[int, Results]
    """Each force's results."""
    forces: Mapping[int, ForceSummary]
    moments: Sequence[Moment]
    """Latest first."""

    @property
    def earned(self) -> dict[int, FormationXp]:
        return {pk: each for force in self.forces.values() for pk, each in force.earned.items()}

    @property
    def battle_numbers(self) -> dict[int, int]:
        return {each.pk: each.battle_number for each in self.moments if each.battle_number}

    @property
    def fought_as(self) -> dict[int, FoughtAs]:
        return _fought_as(self.forces)


def _fought_as(forces: Mapping[int, ForceSummary]) -> dict[int, FoughtAs]:
    return {pk: each for force in forces.values() for pk, each in force.fought_as.items()}


def summary_of(campaign: Campaign) -> Summary:
    key = f"campaign:{campaign.pk}"
    earlier: Summary | None = cache.get(key)
    if earlier and earlier.revision == campaign.revision:
        return earlier
    known = earlier.forces if earlier else {}
    revisions = dict(campaign.forces.values_list("pk", "revision"))
    forces = {pk: each for pk, each in known.items() if revisions.get(pk) == each.revision}
    stale = revisions.keys() - forces.keys()
    if stale:
        event_log = EventLog(campaign, stale)
        forces |= {pk: _of_force(event_log, pk, revisions[pk]) for pk in stale}
    summary = Summary(campaign.revision, results_of(campaign), forces, _moments(campaign, forces))
    cache.set(key, summary, timeout=None)
    return summary


def _of_force(event_log: EventLog, force_id: int, revision: int) -> ForceSummary:
    own = [formation.pk for formation in event_log.by_force[force_id]]
    started = [pk for pk in own if event_log.career(pk).has_started]
    results = (event_log.last_result[pk] for pk in own if pk in event_log.last_result)
    counters: dict[str, Exact] = {}
    traits = []
    if event_log.has_campaign_rules:
        state = event_log.state(force_id, public=True)
        values = state.counters(state.roster, 0)
        counters = {k: v for k, v in values.items() if is_public(state.rules.counters[k], state)}
        traits = [held.row.key for held in state.traits]
    return ForceSummary(
        revision,
        {pk: _earned(event_log, pk) for pk in started},
        {each.formation_id: FoughtAs(each.name, each.kind, each.battle_id) for each in results},
        counters,
        traits,
    )


def _earned(event_log: EventLog, formation_id: int) -> FormationXp:
    xp = event_log.career(formation_id).xp
    if formation_id not in event_log.last_result:
        return FormationXp(xp, 0)
    if not event_log.has_unfielded_change(formation_id):
        return FormationXp(xp, xp)
    return FormationXp(xp, event_log.career(formation_id, public=True).xp)


def _moments(campaign: Campaign, forces: Mapping[int, ForceSummary]) -> list[Moment]:
    """List the events for the timeline. Those between games are in their forces' own ledgers."""
    shown = campaign.events.exclude(status__in=Event.UNCONFIRMED)
    shown = shown.exclude(type__in=Event.BETWEEN_GAMES)
    events = list(shown.values_list("pk", "type", "status", "force", "formation"))
    places = {event[0]: place for place, event in enumerate(events)}
    fought_at = {pk: places.get(each.battle_id, 0) for pk, each in _fought_as(forces).items()}
    moments = []
    battle_numbers = count(1)
    for place, (pk, kind, status, force_id, formation_id) in enumerate(events):
        number = None
        if kind == Event.Type.BATTLE and status == Event.Status.LOGGED:
            number = next(battle_numbers)
        is_seen = _is_public(kind, place, fought_at.get(formation_id))
        moments.append(Moment(pk, number, None if is_seen else force_id))
    return moments[::-1]


def _is_public(kind: str, place: int, fought_at: int | None) -> bool:
    """Tell whether rivals see an event. They see nothing since its formation last fought."""
    if kind == Event.Type.CAP:
        return True
    if fought_at is None:
        return False
    return place < fought_at or kind in (Event.Type.ADJUSTMENT, Event.Type.DISBANDING)
