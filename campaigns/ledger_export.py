"""Every change of experience in a campaign that one person may see, as rows for a spreadsheet."""

from django.utils import timezone

from campaigns.access import Visit
from campaigns.chronicle import Chronicle
from campaigns.rosters import Roster
from rules.downloads import Cell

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
    chronicle = Chronicle(visit.campaign)
    rows: list[list[Cell]] = [list(HEADER)]
    for force in visit.campaign.forces.select_related("army"):
        for standing in Roster(visit, force, chronicle).standings:
            dice = chronicle.dice[standing.formation.pk]
            for entry in standing.career.ledger if standing.has_started else ():
                event = chronicle.by_token.get(entry.ref)
                rows.append(
                    [
                        force.name,
                        standing.name,
                        timezone.localdate(event.at if event else force.enlisted_at).isoformat(),
                        chronicle.battle_numbers.get(entry.ref),
                        event.scenario if event else "",
                        entry.cause,
                        entry.reason,
                        dice.get(entry.throw) if entry.throw else None,
                        entry.change,
                        entry.xp,
                        entry.level.name,
                    ]
                )
    return rows
