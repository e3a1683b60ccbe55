"""The standings, as rows for a spreadsheet."""

from collections import defaultdict

from campaigns.models import Campaign, Event, Side
from campaigns.overview import public_standings
from campaigns.seasons.league import LeagueRow
from config.lib.downloads import Cell
from rules.engine import Exact

COLUMNS = (
    "Place",
    "Name",
    "Player",
    "League points",
    "Won",
    "Drew",
    "Lost",
    "Byes",
    "Score for",
    "Score against",
    "Score difference",
    "Opponents' league points",
    "Ahead on",
    "Has left",
)


def table_rows(campaign: Campaign) -> list[list[Cell]]:
    parts: dict[int, dict[str, Exact]] = defaultdict(lambda: defaultdict(int))
    names = dict.fromkeys(campaign.score_parts)
    for side in Side.objects.filter(battle__campaign=campaign, battle__status=Event.Status.LOGGED):
        for name, points in side.score_by_part.items():
            parts[side.force_id][name] += points
            names[name] = None
    rows: list[list[Cell]] = [[*COLUMNS, *names]]
    for row in public_standings(campaign):
        rows.append([*_cells(row), *(parts[row.force.pk][name] for name in names)])
    return rows


def _cells(row: LeagueRow) -> list[Cell]:
    return [
        row.place,
        row.force.name,
        row.force.byline,
        row.league_points,
        row.won,
        row.drew,
        row.lost,
        row.byes,
        row.score_for,
        row.score_against,
        row.score_difference,
        None if row.league_points is None else row.opponents_points,
        row.ahead_on,
        "yes" if row.force.left_at else "",
    ]
