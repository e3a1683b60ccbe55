"""What is still open when something ends, and what ending it will do to that."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet

from armies.models import Match, Seat
from campaigns.experience.event_log import EventLog
from campaigns.forces.rosters import Roster
from campaigns.models import Event, Force, Pairing, Tap
from campaigns.models.rounds import PairingQuerySet
from campaigns.permissions import CampaignAccess
from campaigns.writes.path import Notice
from rules.engine import either


def of_closing(access: CampaignAccess) -> Iterator[Notice]:
    campaign = access.campaign
    for report in _reports(access):
        text = f"{_name(report)} would never count. Confirm it, or turn it down."
        yield Notice(text, report.get_absolute_url(), blocks=True)
    for game in _games(Pairing.objects.published(campaign)):
        yield Notice(f"{_place(game)} stays without a result.", game.round.get_absolute_url())
    for draft in campaign.rounds.filter(published_at=None):
        yield Notice(f"{draft} stays a draft.", draft.get_absolute_url())
    event_log = EventLog(campaign)
    for force in campaign.forces.serving().select_related("army"):
        yield from _unpaid_changes(Roster(access, force, event_log))


def of_leaving(access: CampaignAccess, force: Force) -> Iterator[Notice]:
    for report in _reports(access).filter(sides__force=force):
        yield Notice(f"{_name(report)} still waits for a host.", report.get_absolute_url())
    own = Pairing.objects.filter(Q(first=force) | Q(second=force))
    for game in _games(own.published(access.campaign).to_be_played()):
        if game.match and game.match.revealed:
            text = f"{_place(game)} still needs its result, since its lists are revealed."
        else:
            text = f"{_place(game)} is off. If it has been played, its result can still be entered."
        yield Notice(text, game.round.get_absolute_url())
    if access.is_host:
        for table in own.filter(round__published_at=None).select_related("round"):
            text = f"{force} must be taken out of the draft of {table.round}."
            yield Notice(text, table.round.get_absolute_url())
    yield from _unpaid_changes(Roster.of(access, force))


def of_changing_table(pairing: Pairing) -> Iterator[Notice]:
    if Tap.objects.filter(tracker__pairing=pairing).exists():
        yield Notice(f"{_place(pairing)} is being tracked. All that its players tapped is erased.")
    if pairing.match and pairing.match.revealed:
        yield Notice(
            f"{_place(pairing)} has revealed its lists. That match is called off, and cannot be "
            "logged. If it has been played, enter its result instead."
        )
    else:
        yield from _sealed_lists(Pairing.objects.filter(pk=pairing.pk))


def of_new_edition(access: CampaignAccess) -> Iterator[Notice]:
    for report in _reports(access):
        text = f"{_name(report)} keeps the edition that it was played under."
        yield Notice(text, report.get_absolute_url())
    yield from _sealed_lists(Pairing.objects.published(access.campaign))


def _reports(access: CampaignAccess) -> QuerySet[Event]:
    reports = access.campaign.events.filter(status=Event.Status.REPORTED)
    return reports.select_related("actor").prefetch_related("sides__force")


def _name(report: Event) -> str:
    forces = " against ".join(side.force.name for side in report.sides.all())
    return f"The report by {report.actor}, of {forces},"


def _games(pairings: PairingQuerySet) -> PairingQuerySet:
    """Keep the games that have neither a result nor a report, even if a force has since left."""
    games = pairings.exclude(second=None).without_result()
    games = games.exclude(battles__status=Event.Status.REPORTED)
    return games.select_related("round", "first", "second", "match").order_by("round", "table")


def _place(pairing: Pairing) -> str:
    return f"{pairing.round}, table {pairing.table} ({pairing})"


def _sealed_lists(pairings: PairingQuerySet) -> Iterator[Notice]:
    seats = Seat.objects.filter(match__pairing__in=pairings, match__stage=Match.Stage.SEALING)
    for name in seats.filter(army__isnull=False).values_list("name", flat=True):
        yield Notice(f"The sealed list of {name} is handed back, and must be sealed again.")


def _unpaid_changes(roster: Roster) -> Iterator[Notice]:
    changed = [roster_row.name for roster_row in roster.active if roster_row.owes]
    if changed:
        text = f"{roster.force} ends without paying for its changes to {either(changed, 'and')}."
        yield Notice(text, roster.force.get_absolute_url())
