"""A campaign's standings and timeline, and the ledgers of its battles and formations."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest
from itertools import islice

from django.core.paginator import Page, Paginator
from django.db.models import prefetch_related_objects
from django.utils import timezone

from campaigns.experience.event_log import EventLog
from campaigns.experience.summary import Moment, Summary, summary_of
from campaigns.forces.rosters import Roster
from campaigns.models import Answer, Campaign, Die, Event, Force, Formation, Result, Side
from campaigns.permissions import CampaignAccess
from campaigns.seasons.league import LeagueRow, ranked
from config.accounts.models import User
from rules.engine import Career, LedgerEntry, LedgerRow, Question, Rank, rank, without_repeats

EVENTS_PER_PAGE = 30
LATEST_BATTLES = 5
MOST_DECORATED = 10
CHECKLIST_LENGTH = 30


def standings(access: CampaignAccess) -> list[LeagueRow]:
    return _standings(access.campaign, access.runs)


def public_standings(campaign: Campaign) -> list[LeagueRow]:
    return _standings(campaign, lambda force: False)


def _standings(campaign: Campaign, is_seen_whole: Callable[[Force], bool]) -> list[LeagueRow]:
    summary = summary_of(campaign)
    xp: Counter[int] = Counter()
    xp_now: Counter[int] = Counter()
    present = Formation.objects.filter(force__campaign=campaign, disbanded_at=None)
    of_formations = summary.earned
    for pk, force_id in present.values_list("pk", "force"):
        earned = of_formations.get(pk)
        if earned:
            xp[force_id] += earned.public_xp
            xp_now[force_id] += earned.xp
    forces = list(campaign.forces.select_related("player", "army"))
    columns = [row.key for row in campaign.edition.rules.campaign.in_standings]
    rows = []
    for row in ranked(campaign, forces, summary.results, xp):
        of_force = summary.forces.get(row.force.pk)
        counters = {key: of_force.counters.get(key) if of_force else None for key in columns}
        own_xp = xp_now[row.force.pk] if is_seen_whole(row.force) else None
        rows.append(replace(row, counters=counters, xp_now=own_xp))
    return rows


def leading(league_rows: Sequence[LeagueRow], count: int, reader: User) -> list[LeagueRow]:
    """Keep the first rows of the standings, and as many of the reader's own below them."""
    own = [row for row in league_rows[count:] if row.force.player_id == reader.pk]
    return [*league_rows[:count], *own[:count]]


@dataclass(frozen=True, slots=True)
class Decorated:
    name: str
    force: Force
    xp: int
    rank: Rank


def most_decorated(campaign: Campaign) -> list[Decorated]:
    """List the most experienced formations, as they last fought."""
    if campaign.hides_lists:
        return []
    summary = summary_of(campaign)
    present = Formation.objects.filter(force__campaign=campaign, disbanded_at=None)
    xp = {pk: earned.public_xp for pk, earned in summary.earned.items()}
    veterans = [pk for pk in present.values_list("pk", flat=True) if xp.get(pk)]
    best = nlargest(MOST_DECORATED, veterans, key=lambda pk: xp[pk])
    formations = present.select_related("force").in_bulk(best)
    fought_as = summary.fought_as
    found = []
    for pk in best:
        name, kind, _ = fought_as[pk]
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
    if campaign.hides_lists:
        of_formations = campaign.events.exclude(formation=None).exclude(force__in=forces_run)
        hidden = set(of_formations.values_list("pk", flat=True))
        moments = [moment for moment in moments if moment.pk not in hidden]
    page = Paginator(moments, EVENTS_PER_PAGE).get_page(number)
    return page, _timeline_rows(summary, list(page), open_to_them)


def latest_battles(campaign: Campaign) -> list[TimelineRow]:
    summary = summary_of(campaign)
    battles = (moment for moment in summary.moments if moment.battle_number)
    return _timeline_rows(summary, list(islice(battles, LATEST_BATTLES)), {None})


def _timeline_rows(
    summary: Summary, moments: Sequence[Moment], open_to_them: Collection[int | None]
) -> list[TimelineRow]:
    events = Event.objects.select_related("formation", "force", "edition", "pairing__round")
    events = events.prefetch_related("sides__force", "records")
    events_by_pk = events.in_bulk([moment.pk for moment in moments])
    fought_as = summary.fought_as
    rows = []
    for moment in moments:
        event = events_by_pk[moment.pk]
        name = ""
        is_run = event.force_id in open_to_them
        if event.formation:
            name = event.formation.name if is_run else fought_as[event.formation.pk].name
        rows.append(TimelineRow(event, moment.battle_number, name, is_run))
    return rows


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
        event = event_log.by_token.get(entry.ref)
        number = event_log.battle_numbers.get(entry.ref)
        die = thrown.get(entry.die_key) if entry.die_key else None
        rows.append(LedgerLine(entry, event, number, die, _moved(entry)))
    return rows


def _moved(entry: LedgerRow) -> str:
    before = entry.level_before or entry.level
    if entry.level.min_xp == before.min_xp:
        return ""
    return "Promoted" if entry.level.min_xp > before.min_xp else "Demoted"


def _cause_in_words(event_log: EventLog, ref: str) -> str:
    event = event_log.with_reports.by_token.get(ref)
    if event is None:
        return ref.replace("-", " ")
    if event.type != Event.Type.BATTLE:
        return f"{timezone.localtime(event.at):%Y-%m-%d}, by {event.actor}"
    return event_log.name_of(event)


def checklist(roster: Roster) -> list[tuple[Question, str, str]]:
    """List the first things that a force has left to do, each with whose it is and its cause."""
    return [
        (each, roster.name_of(each.formation), _cause_in_words(roster.event_log, each.ref))
        for each in roster.between_games.pending[:CHECKLIST_LENGTH]
    ]


@dataclass(frozen=True, slots=True)
class ForceLine:
    entry: LedgerEntry
    whose: str
    cause: str
    event: Event | None
    answer: Answer | None
    can_be_voided: bool
    """Only the first line of an event offers that."""


def force_ledger(roster: Roster, entries: Iterable[LedgerEntry]) -> list[ForceLine]:
    event_log = roster.event_log
    answers = {each.question: each for each in roster.force.answers.select_related("by")}
    events = event_log.with_reports.by_token
    entries = list(entries)
    prefetch_related_objects([events[e.ref] for e in entries if e.ref in events], "actor")
    lines = []
    seen = set()
    for entry in entries:
        event = events.get(entry.ref)
        is_voidable = bool(event and event.type in Event.BETWEEN_GAMES and event not in seen)
        seen.add(event)
        whose = roster.name_of(entry.formation)
        answer = answers.get(entry.question.id) if entry.question else None
        cause = _cause_in_words(event_log, entry.ref)
        lines.append(ForceLine(entry, whose, cause, event, answer, is_voidable))
    return lines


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

    def with_ledger(result: Result) -> tuple[Result, str, list[LedgerLine]]:
        rows = ledger(event_log, event_log.career(result.formation_id), dice[result.formation_id])
        own = [row for row in rows if row.entry.ref == battle.token]
        return result, ", ".join(without_repeats([names[key] for key in result.awards])), own

    def seen_of(side: Side) -> list[Result]:
        own = {formation.pk for formation in event_log.by_force[side.force_id]}
        is_seen = access.sees_formations(side.force)
        return [result for result in results if is_seen and result.formation_id in own]

    return [(side, list(map(with_ledger, seen_of(side)))) for side in sides]
