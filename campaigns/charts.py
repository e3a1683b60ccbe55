"""A campaign's line charts: places by round, a counter over time, and a formation's career."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from campaigns.experience.counter_history import CounterHistory
from campaigns.experience.summary import summary_of
from campaigns.models import Campaign, Force, Round
from campaigns.permissions import CampaignAccess
from campaigns.seasons.league import LeagueRow, ranked, results_by_round
from config.lib.charts import LineChart, Mark, Scale, Series, Tick, thinned
from rules.engine import XP, Career, Exact, pack

LEADERS_DRAWN = 6
OWN_DRAWN = 3


def _series(access: CampaignAccess, force: Force, values: Sequence[Exact | None]) -> Series:
    return Series(force.name, values, force.color, is_bold=force.player_id == access.user.pk)


def _drawn(best_first: Sequence[Series]) -> list[Series]:
    """Choose the leaders and the reader's own, since more lines could not be told apart."""
    own = [series for series in best_first[LEADERS_DRAWN:] if series.is_bold]
    return [*best_first[:LEADERS_DRAWN], *own[:OWN_DRAWN]]


def _values(drawn: Sequence[Series]) -> list[Exact]:
    return [value for series in drawn for value in series.values if value is not None]


def places_by_round(access: CampaignAccess, league_rows: Sequence[LeagueRow]) -> LineChart | None:
    """Chart each force's place after each round. The last column is the table as it stands."""
    rounds = list(access.rounds().exclude(published_at=None))
    if not rounds or not any(row.battles for row in league_rows):
        return None
    columns = _earlier_places(access.campaign, rounds, [row.force for row in league_rows])
    columns[rounds[-1]] = {row.force.pk: row.place for row in league_rows}
    listed = [
        _series(access, row.force, [places.get(row.force.pk) for places in columns.values()])
        for row in league_rows
    ]
    drawn = _drawn(listed)
    scale = Scale.of_places(int(max(_values(drawn))))
    numbers = [str(round.number) for round in columns]
    return LineChart("Place after each round", "Round", numbers, scale, drawn, listed)


def _earlier_places(
    campaign: Campaign, rounds: Sequence[Round], forces: Sequence[Force]
) -> dict[Round, dict[int, int]]:
    summary = summary_of(campaign)
    is_ranked_by_xp = not campaign.scoring and campaign.edition.rules.experience.is_used
    history = CounterHistory(campaign, summary) if is_ranked_by_xp and rounds[1:] else None
    numbers = summary.battle_numbers
    shown = thinned(rounds)
    places = {}
    ends = [round.published_at for round in rounds[1:]]
    for round, end, results in zip(rounds, ends, results_by_round(campaign, rounds), strict=False):
        if round not in shown:
            continue
        enlisted = [f for f in forces if f.pk in results or (end and f.enlisted_at < end)]
        xp: Counter[int] = Counter()
        for pk, own in results.items():
            if history and pk in summary.forces:
                counters = history.after(pk, numbers.get(own.last_battle_id, 0))
                xp[pk] = int(counters.values.get(XP, 0))
        places[round] = {row.force.pk: row.place for row in ranked(campaign, enlisted, results, xp)}
    return places


class ChartedCounter(NamedTuple):
    key: str
    name: str
    is_secret: bool = False
    """Only those who run a force see its value."""


def counters_to_chart(access: CampaignAccess, forces: Sequence[Force]) -> list[ChartedCounter]:
    """List the counters that the reader may see of any force. Experience is the first."""
    found = [ChartedCounter(XP, "Experience")] if access.experience.is_used else []
    for row in access.rules.campaign.counters.values():
        is_of_a_list = row.holder is pack.Holder.FORMATION and access.campaign.hides_lists
        found.append(ChartedCounter(row.key, row.name, row.is_secret or is_of_a_list))
    runs_any = any(map(access.runs, forces))
    return [counter for counter in found if runs_any or not counter.is_secret]


def counter_over_time(
    access: CampaignAccess, forces: Sequence[Force], counter: ChartedCounter
) -> LineChart | None:
    summary = summary_of(access.campaign)
    battles = thinned(range(len(summary.battle_numbers) + 1))
    if battles == [0]:
        return None
    history = CounterHistory(access.campaign, summary)

    def seen(force: Force, battle_number: int) -> Exact | None:
        counters = history.after(force.pk, battle_number)
        is_secret = counter.is_secret or counter.key in counters.secrets
        return None if is_secret and not access.runs(force) else counters.values.get(counter.key)

    # Experience, for one, has no value before the first battle.
    battles = [n for n in battles if any(seen(force, n) is not None for force in forces)]
    listed = [_series(access, force, [seen(force, n) for n in battles]) for force in forces]
    listed = [series for series in listed if _values([series])]
    if not listed:
        return None
    listed.sort(key=lambda series: _values([series])[-1], reverse=True)
    drawn = _drawn(listed)
    columns = [str(number or "Start") for number in battles]
    scale = Scale.of_amounts(_values(drawn))
    return LineChart(f"{counter.name} over time", "After battle", columns, scale, drawn, listed)


def career_chart(career: Career, levels: Sequence[pack.Level]) -> LineChart:
    """Chart a formation's experience against its levels. Its ledger is the table of numbers."""
    values = [row.xp for row in career.ledger]
    highest = max(values)
    top = next((level.min_xp for level in levels if level.min_xp > highest), highest + 1)
    ticks = [Tick(level.min_xp, level.name) for level in levels if level.min_xp <= top]
    marks = [Mark(f"{row.xp}: {row.reason}", row.cause) for row in career.ledger]
    return LineChart(
        "Experience after each entry of the ledger",
        "Entry of the ledger",
        [str(number) for number in range(1, len(values) + 1)],
        Scale(min(0, *values), top, ticks),
        [Series("", values, marks=marks)],
    )
