"""A campaign's standings and timeline, and a battle's or a formation's story."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest

from django.core.paginator import Page, Paginator

from campaigns.experience.event_log import EventLog
from campaigns.experience.summary import Moment, Summary, summarize, summary_of
from campaigns.models import Campaign, Die, Event, Force, Formation, Result, Side
from campaigns.permissions import CampaignAccess
from campaigns.seasons.league import LeagueRow, ranked
from rules.engine import Career, LedgerRow, Rank, rank, without_repeats

EVENTS_PER_PAGE = 30
MOST_DECORATED = 10


def standings(access: CampaignAccess, event_log: EventLog | None = None) -> list[LeagueRow]:
    """Rank the forces, from the event log if one is at hand, and else from the summary."""
    campaign = access.campaign
    summary = summarize(campaign, event_log) if event_log else summary_of(campaign)
    return _standings(campaign, summary, access.runs)


def public_standings(campaign: Campaign) -> list[LeagueRow]:
    return _standings(campaign, summary_of(campaign), lambda force: False)


def _standings(
    campaign: Campaign, summary: Summary, is_seen_whole: Callable[[Force], bool]
) -> list[LeagueRow]:
    xp: Counter[int] = Counter()
    xp_now: Counter[int] = Counter()
    roster_row = Formation.objects.filter(force__campaign=campaign, disbanded_at=None)
    for pk, force_id in roster_row.values_list("pk", "force"):
        earned = summary.earned.get(pk)
        if earned:
            xp[force_id] += earned.public_xp
            xp_now[force_id] += earned.xp
    forces = list(campaign.forces.select_related("player"))
    return [
        replace(each, xp_now=xp_now[each.force.pk]) if is_seen_whole(each.force) else each
        for each in ranked(campaign, forces, summary.results, xp)
    ]


@dataclass(frozen=True, slots=True)
class Decorated:
    name: str
    force: Force
    xp: int
    rank: Rank


def most_decorated(campaign: Campaign) -> list[Decorated]:
    """List the most experienced formations, as they last fought."""
    summary = summary_of(campaign)
    roster_row = Formation.objects.filter(force__campaign=campaign, disbanded_at=None)
    xp = {pk: earned.public_xp for pk, earned in summary.earned.items()}
    veterans = [pk for pk in roster_row.values_list("pk", flat=True) if xp.get(pk)]
    best = nlargest(MOST_DECORATED, veterans, key=lambda pk: xp[pk])
    formations = roster_row.select_related("force").in_bulk(best)
    found = []
    for pk in best:
        name, kind = summary.fought_as[pk]
        force = formations[pk].force
        rules = campaign.edition_of(force).rules
        found.append(Decorated(name, force, xp[pk], rank(rules, kind, xp[pk])))
    return found


@dataclass(frozen=True, slots=True)
class TimelineRow:
    event: Event
    battle_number: int | None
    name: str
    """That of the event's formation; to a rival, the one that it last fought under."""
    is_run: bool
    """Whether the reader runs the event's force, and so may read an adjustment's reason."""

    @property
    def is_corrected(self) -> bool:
        return any(record.corrects for record in self.event.records.all())


def timeline_page(
    campaign: Campaign, forces_run: Collection[int], number: str | None
) -> tuple[Page[Moment], list[TimelineRow]]:
    summary = summary_of(campaign)
    open_to_them = {None, *forces_run}
    moments = [moment for moment in summary.moments if moment.secret_of in open_to_them]
    page = Paginator(moments, EVENTS_PER_PAGE).get_page(number)
    events = Event.objects.select_related("formation", "force", "edition", "pairing__round")
    events_by_pk = events.prefetch_related("sides__force", "records").in_bulk([m.pk for m in page])
    rows = []
    for moment in page:
        event = events_by_pk[moment.pk]
        name = ""
        is_run = event.force_id in open_to_them
        if event.formation:
            name = event.formation.name if is_run else summary.fought_as[event.formation.pk].name
        rows.append(TimelineRow(event, moment.battle_number, name, is_run))
    return page, rows


@dataclass(frozen=True, slots=True)
class LedgerLine:
    entry: LedgerRow
    event: Event | None
    battle_number: int | None
    die: Die | None
    moved: str
    """"Promoted" or "Demoted", if its level changed."""


def ledger(event_log: EventLog, career: Career, dice: Sequence[Die]) -> list[LedgerLine]:
    thrown = {(die.purpose, die.event_token): die for die in dice}
    rows = []
    for entry in career.ledger:
        step = entry.level.min_xp - (entry.level_before or entry.level).min_xp
        rows.append(
            LedgerLine(
                entry,
                event_log.by_token.get(entry.ref),
                event_log.battle_numbers.get(entry.ref),
                thrown.get(entry.die_key) if entry.die_key else None,
                "Promoted" if step > 0 else "Demoted" if step < 0 else "",
            )
        )
    return rows


def battle_results(
    access: CampaignAccess, battle: Event
) -> list[tuple[Side, list[tuple[Result, str, list[LedgerLine]]]]]:
    """List each side's formations, with their awards and what the battle did to their ledgers."""
    sides = list(battle.sides.select_related("force"))
    event_log = EventLog(access.campaign, [side.force_id for side in sides])
    results = list(battle.results.all())
    dice = defaultdict(list)
    for die in Die.objects.filter(formation__results__battle=battle).select_related("by"):
        dice[die.formation_id].append(die)
    names = {award.key: award.name for award in battle.edition.rules.pack.awards}

    def story(result: Result) -> tuple[Result, str, list[LedgerLine]]:
        rows = ledger(event_log, event_log.career(result.formation_id), dice[result.formation_id])
        own = [row for row in rows if row.entry.ref == battle.token]
        return result, ", ".join(without_repeats([names[key] for key in result.awards])), own

    return [
        (
            side,
            [
                story(r)
                for r in results
                if event_log.formations[r.formation_id].force_id == side.force_id
            ],
        )
        for side in sides
    ]


@dataclass(frozen=True, slots=True)
class Chart:
    """A career in the coordinates of templates/campaigns/chart.html."""

    points: Sequence[tuple[int, int, LedgerLine]]
    levels: Sequence[tuple[int, str]]

    @classmethod
    def of(cls, rows: Sequence[LedgerLine], levels: Sequence[tuple[int, str]]) -> "Chart":
        highest = max(row.entry.xp for row in rows)
        top = next((xp for xp, _ in levels if xp > highest), highest + 1)

        def height(xp: int) -> int:
            return 150 - 135 * xp // top

        steps = max(len(rows) - 1, 1)
        return cls(
            [(110 + 260 * n // steps, height(row.entry.xp), row) for n, row in enumerate(rows)],
            [
                (height(xp), f"{name} {xp}")
                for xp, name in levels
                if xp <= top and (not xp or 135 * xp // top > 12)
            ],
        )
