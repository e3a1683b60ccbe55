"""Every change of experience in a campaign that one person may see, as rows for a spreadsheet."""

from collections.abc import Iterator

from django.utils import timezone

from campaigns.experience.event_log import EventLog
from campaigns.forces.rosters import Roster, RosterRow
from campaigns.permissions import CampaignAccess
from config.lib.downloads import Cell
from rules.engine import LedgerEntry, LedgerRow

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
    "Counter or trait",
    "Its change",
    "Its value",
)


def ledger_rows(access: CampaignAccess) -> list[list[Cell]]:
    return [row for rows in ledger_in_batches(access) for row in rows]


def ledger_in_batches(access: CampaignAccess) -> Iterator[list[list[Cell]]]:
    """Yield the header, and then one force at a time."""
    event_log = EventLog(access.campaign)
    yield [list(HEADER if event_log.has_campaign_rules else HEADER[:-3])]
    for force in access.campaign.forces.select_related("army"):
        roster = Roster(access, force, event_log)
        started = [each for each in roster.rows if each.has_started]
        if roster.rules.experience.is_used:
            yield [_row(row, entry) for row in started for entry in row.career.ledger]
        yield [_row_between_games(roster, entry) for entry in roster.between_games.confirmed_ledger]


def _when(roster: Roster, ref: str) -> list[Cell]:
    event = roster.event_log.by_token.get(ref)
    date = timezone.localdate(event.at if event else roster.force.enlisted_at).isoformat()
    return [date, roster.event_log.battle_numbers.get(ref), event.scenario if event else ""]


def _row_between_games(roster: Roster, entry: LedgerEntry) -> list[Cell]:
    whose = roster.name_of(entry.formation)
    when = _when(roster, entry.ref)
    no_experience = [None] * 4
    about: list[Cell] = [roster.force.name, whose, *when, "between games", entry.reason]
    return [*about, *no_experience, entry.subject, entry.change, entry.value]


def _row(roster_row: RosterRow, entry: LedgerRow) -> list[Cell]:
    return [
        roster_row.roster.force.name,
        roster_row.name,
        *_when(roster_row.roster, entry.ref),
        entry.cause,
        entry.reason,
        roster_row.roll_of(entry),
        entry.change,
        entry.xp,
        entry.level.name,
    ]
