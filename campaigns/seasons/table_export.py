"""The standings, as rows for a spreadsheet."""

from collections import defaultdict
from collections.abc import Callable

from campaigns.models import Campaign, Event, Side
from campaigns.overview import public_standings
from campaigns.seasons.league import LeagueRow
from config.lib.downloads import Cell
from rules.engine import Exact

COLUMNS: dict[str, Callable[[LeagueRow], Cell]] = {
    "Place": lambda row: row.place,
    "Name": lambda row: row.force.name,
    "Player": lambda row: row.force.byline,
    "League points": lambda row: row.league_points,
    "Won": lambda row: row.won,
    "Drew": lambda row: row.drew,
    "Lost": lambda row: row.lost,
    "Byes": lambda row: row.byes,
    "Score for": lambda row: row.score_for,
    "Score against": lambda row: row.score_against,
    "Score difference": lambda row: row.score_difference,
    "Opponents' league points": (
        lambda row: None if row.league_points is None else row.opponents_points
    ),
    "Ahead on": lambda row: row.ahead_on,
    "Has left": lambda row: "yes" if row.force.left_at else "",
}


def table_rows(campaign: Campaign) -> list[list[Cell]]:
    parts: dict[int, dict[str, Exact]] = defaultdict(lambda: defaultdict(int))
    names = dict.fromkeys(campaign.score_parts)
    for side in Side.objects.filter(battle__campaign=campaign, battle__status=Event.Status.LOGGED):
        for name, points in side.score_by_part.items():
            parts[side.force_id][name] += points
            names[name] = None
    rows: list[list[Cell]] = [[*COLUMNS, *names]]
    for row in public_standings(campaign):
        cells = [cell_of(row) for cell_of in COLUMNS.values()]
        rows.append([*cells, *(parts[row.force.pk][name] for name in names)])
    return rows
