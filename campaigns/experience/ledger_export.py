"""Every change of experience in a campaign that one person may see, as rows for a spreadsheet."""

from collections.abc import Iterator

from django.utils import timezone

from campaigns.experience.event_log import EventLog
from campaigns.forces.rosters import Roster, RosterRow
from campaigns.models import Force
from campaigns.permissions import CampaignAccess
from config.lib.downloads import Cell
from rules.engine import LedgerRow

HEADER = (
    "Force",
    "Formation",
    "Date",
    "Battle",
    "Scenario",
    "Cause",
    "Reason",
    "Die",
    "Change",
    "XP",
    "Level",
)


def ledger_rows(access: CampaignAccess) -> list[list[Cell]]:
    return [row for rows in ledger_in_batches(access) for row in rows]


def ledger_in_batches(access: CampaignAccess) -> Iterator[list[list[Cell]]]:
    """Yield the header, and then one force at a time."""
    yield [list(HEADER)]
    event_log = EventLog(access.campaign)
    for force in access.campaign.forces.select_related("army"):
        started = [each for each in Roster(access, force, event_log).standings if each.has_started]
        yield [
            _row(event_log, force, roster_row, entry)
            for roster_row in started
            for entry in roster_row.career.ledger
        ]


def _row(event_log: EventLog, force: Force, roster_row: RosterRow, entry: LedgerRow) -> list[Cell]:
    event = event_log.by_token.get(entry.ref)
    return [
        force.name,
        roster_row.name,
        timezone.localdate(event.at if event else force.enlisted_at).isoformat(),
        event_log.battle_numbers.get(entry.ref),
        event.scenario if event else "",
        entry.cause,
        entry.reason,
        event_log.dice[roster_row.formation.pk].get(entry.die_key) if entry.die_key else None,
        entry.change,
        entry.xp,
        entry.level.name,
    ]
