"""A campaign's standings and timeline, and a battle's or a formation's story."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.core.paginator import Page, Paginator

from campaigns.access import Visit
from campaigns.chronicle import Chronicle
from campaigns.models import Die, Event, Force, Formation, Result, Side
from campaigns.summary import Moment, summarize, summary_of
from rules.engine.careers import Career, Entry

EVENTS_PER_PAGE = 30


@dataclass(frozen=True, slots=True)
class Placing:
    force: Force
    battles: int
    won: int
    drew: int
    lost: int
    xp: int
    """The same for everyone: of the formations that have fought, as they last did."""
    xp_now: int | None = None
    """With what is held back from rivals. Only for those who run the force."""


def standings(visit: Visit, chronicle: Chronicle | None = None) -> list[Placing]:
    """From the chronicle, if one is at hand, and else from the campaign's summary."""
    campaign = visit.campaign
    summary = summarize(campaign, chronicle) if chronicle else summary_of(campaign)
    xp: Counter[int] = Counter()
    xp_now: Counter[int] = Counter()
    standing = Formation.objects.filter(force__campaign=campaign, disbanded_at=None)
    for pk, force_id in standing.values_list("pk", "force"):
        if earned := summary.earned.get(pk):
            xp[force_id] += earned.public_xp
            xp_now[force_id] += earned.xp
    placings = [
        Placing(
            force,
            (tally := summary.outcomes[force.pk]).total(),
            tally["won"],
            tally["drew"],
            tally["lost"],
            xp[force.pk],
            xp_now[force.pk] if visit.runs(force) else None,
        )
        for force in campaign.forces.select_related("player")
    ]
    return sorted(placings, key=lambda placing: (-placing.won, -placing.drew, -placing.xp))


@dataclass(frozen=True, slots=True)
class TimelineRow:
    event: Event
    battle_number: int | None
    name: str
    """That of the event's formation; to a rival, the one that it last fought under."""

    @property
    def is_corrected(self) -> bool:
        return any(record.corrects for record in self.event.records.all())


def timeline_page(
    visit: Visit, forces: Sequence[Force], number: str | None
) -> tuple[Page[Moment], list[TimelineRow]]:
    summary = summary_of(visit.campaign)
    open_to_them = {None, *(force.pk for force in forces if visit.runs(force))}
    moments = [moment for moment in summary.moments if moment.secret_of in open_to_them]
    page = Paginator(moments, EVENTS_PER_PAGE).get_page(number)
    events = Event.objects.select_related("formation", "force", "edition")
    events_by_pk = events.prefetch_related("sides__force", "records").in_bulk([m.pk for m in page])
    rows = []
    for moment in page:
        event, name = events_by_pk[moment.pk], ""
        if event.formation:
            is_run = event.force_id in open_to_them
            name = event.formation.name if is_run else summary.fought_as[event.formation.pk]
        rows.append(TimelineRow(event, moment.battle_number, name))
    return page, rows


def other_tellings(visit: Visit, battle: Event) -> list[Event]:
    """Reports and battles of the same forces on about the same day, which may be the same game."""
    forces, a_day = {side.force_id for side in battle.sides.all()}, timedelta(days=1)
    near = visit.battles().filter(
        at__range=(battle.at - a_day, battle.at + a_day),
        status__in=[Event.Status.REPORTED, Event.Status.LOGGED],
        sides__force=min(forces, default=0),
    )
    others = near.exclude(pk=battle.pk).select_related("actor").prefetch_related("sides")
    return [other for other in others if {s.force_id for s in other.sides.all()} == forces]


@dataclass(frozen=True, slots=True)
class LedgerRow:
    entry: Entry
    event: Event | None
    battle_number: int | None
    die: Die | None
    moved: str
    """"Promoted" or "Demoted", if its level changed."""


def ledger(chronicle: Chronicle, career: Career, dice: Sequence[Die]) -> list[LedgerRow]:
    thrown = {(die.purpose, die.event_token): die for die in dice}
    rows = []
    for entry in career.ledger:
        step = entry.level.min_xp - (entry.level_before or entry.level).min_xp
        rows.append(
            LedgerRow(
                entry,
                chronicle.by_token.get(entry.ref),
                chronicle.battle_numbers.get(entry.ref),
                thrown.get(entry.throw) if entry.throw else None,
                "Promoted" if step > 0 else "Demoted" if step < 0 else "",
            )
        )
    return rows


def battle_results(
    visit: Visit, battle: Event
) -> list[tuple[Side, list[tuple[Result, str, list[LedgerRow]]]]]:
    """For each side and formation: its awards in words, and what the battle did to its ledger."""
    sides = list(battle.sides.select_related("force"))
    chronicle = Chronicle(visit.campaign, [side.force_id for side in sides])
    results = list(battle.results.all())
    dice = defaultdict(list)
    for die in Die.objects.filter(formation__results__battle=battle).select_related("by"):
        dice[die.formation_id].append(die)
    names = {award.key: award.name for award in battle.edition.rules.pack.awards}

    def story(result: Result) -> tuple[Result, str, list[LedgerRow]]:
        rows = ledger(chronicle, chronicle.career(result.formation_id), dice[result.formation_id])
        own = [row for row in rows if row.entry.ref == battle.token]
        return result, ", ".join(names[key] for key in result.awards), own

    return [
        (
            side,
            [
                story(r)
                for r in results
                if chronicle.formations[r.formation_id].force_id == side.force_id
            ],
        )
        for side in sides
    ]


@dataclass(frozen=True, slots=True)
class Chart:
    """A career in the coordinates of templates/campaigns/chart.html."""

    points: Sequence[tuple[int, int, LedgerRow]]
    levels: Sequence[tuple[int, str]]

    @classmethod
    def of(cls, rows: Sequence[LedgerRow], levels: Sequence[tuple[int, str]]) -> "Chart":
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
