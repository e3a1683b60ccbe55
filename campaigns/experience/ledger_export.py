"""Every change of experience in a campaign that one person may see, as rows for a spreadsheet."""

from collections.abc import Iterator

from django.utils import timezone

from campaigns.access import Visit
from campaigns.experience.event_log import Chronicle
from campaigns.forces.rosters import Roster, Standing
from campaigns.models import Force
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


def ledger_rows(visit: Visit) -> list[list[Cell]]:
    return [row for rows in ledger_in_batches(visit) for row in rows]


def ledger_in_batches(visit: Visit) -> Iterator[list[list[Cell]]]:
    """The header, and then one force at a time."""
    yield [list(HEADER)]
    chronicle = Chronicle(visit.campaign)
    for force in visit.campaign.forces.select_related("army"):
        started = [each for each in Roster(visit, force, chronicle).standings if each.has_started]
        yield [
            _row(chronicle, force, standing, entry)
            for standing in started
            for entry in standing.career.ledger
        ]


def _row(chronicle: Chronicle, force: Force, standing: Standing, entry: LedgerRow) -> list[Cell]:
    event = chronicle.by_token.get(entry.ref)
    return [
        force.name,
        standing.name,
        timezone.localdate(event.at if event else force.enlisted_at).isoformat(),
        chronicle.battle_numbers.get(entry.ref),
        event.scenario if event else "",
        entry.cause,
        entry.reason,
        chronicle.dice[standing.formation.pk].get(entry.throw) if entry.throw else None,
        entry.change,
        entry.xp,
        entry.level.name,
    ]
