"""A campaign's standings and timeline, and a battle's or a formation's story."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from campaigns.access import Visit
from campaigns.chronicle import Chronicle
from campaigns.models import Die, Event, Force, Result, Side
from rules.engine.careers import Career, Entry


@dataclass(frozen=True, slots=True)
class Placing:
    force: Force
    battles: int
    won: int
    drew: int
    lost: int
    xp: int


def standings(visit: Visit, chronicle: Chronicle) -> list[Placing]:
    """The same for everyone, so it counts only formations that have fought, as they last did."""
    outcomes: dict[int, Counter[str]] = defaultdict(Counter)
    sides = Side.objects.filter(battle__campaign=visit.campaign, battle__status=Event.Status.LOGGED)
    for force_id, outcome in sides.values_list("force", "outcome"):
        outcomes[force_id][outcome] += 1
    xp: Counter[int] = Counter()
    for pk in chronicle.last_result:
        if chronicle.formations[pk].disbanded_at is None:
            xp[chronicle.formations[pk].force_id] += chronicle.career(pk, public=True).xp
    placings = [
        Placing(
            force,
            (tally := outcomes[force.pk]).total(),
            tally["won"],
            tally["drew"],
            tally["lost"],
            xp[force.pk],
        )
        for force in visit.campaign.forces.select_related("player")
    ]
    return sorted(placings, key=lambda placing: (-placing.won, -placing.drew, -placing.xp))


def timeline(visit: Visit, chronicle: Chronicle, forces: Sequence[Force]) -> list[Event]:
    """Latest first. What a rival has done since it last fought stays out."""
    run = {force.pk for force in forces if visit.runs(force)}
    last_fought = dict(
        Result.objects.filter(battle__campaign=visit.campaign, battle__status=Event.Status.LOGGED)
        .order_by("battle__position")
        .values_list("formation", "battle__position")
    )
    return [
        event
        for event in reversed(chronicle.events)
        if event.force_id is None
        or event.force_id in run
        or event.position < last_fought.get(event.formation_id or 0, 0)
        or (event.type == Event.Type.ADJUSTMENT and event.formation_id in last_fought)
    ]


def subject_name(visit: Visit, chronicle: Chronicle, event: Event) -> str:
    """The name of the event's formation; to a rival, the one that it last fought under."""
    if event.formation is None or event.force is None:
        return ""
    return str(
        event.formation.name
        if visit.runs(event.force)
        else chronicle.last_result[event.formation.pk].name
    )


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
    for before, entry in pairwise([career.ledger[0], *career.ledger]):
        step = entry.level.min_xp - before.level.min_xp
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
