"""Load what the battle form asks about: each side's formations, and what is told of them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import Q

from campaigns.battles import timing
from campaigns.battles.context import BattleContext, match_to_log
from campaigns.battles.report import FormationResult, results_as_told
from campaigns.battles.when import WhenForm
from campaigns.experience.event_log import EventLog
from campaigns.forces.fielding import Fielded
from campaigns.models import Die, Event, Force, Pairing
from campaigns.permissions import CampaignAccess
from campaigns.tracker.summing_up import tracked_report
from rules.engine import Exact, Purpose, parse_number

OUTSIDE_THE_ROUNDS = 0
"""Stands for a pairing's id."""


class GridSide(NamedTuple):
    force: Force
    formations: list[Fielded]
    is_rival: bool
    """Then its formations are not shown."""
    stays_home: Collection[int] = ()
    """The formations that start unticked."""


@dataclass(frozen=True, slots=True)
class Told:
    """What is known of a battle so far."""

    scenario: str = ""
    notes: str = ""
    stake: str = ""
    is_confirmed: bool = False
    outcomes: dict[int, str] = field(default_factory=dict)
    scores: dict[int, Exact] = field(default_factory=dict)
    parts: dict[int, Mapping[str, Exact]] = field(default_factory=dict)
    results: dict[int, FormationResult] = field(default_factory=dict)
    rolls: dict[int, int] = field(default_factory=dict)

    @classmethod
    def so_far(cls, context: BattleContext, pairing: Pairing | None) -> "Told":
        """Start a new battle from its round, its match and its tracker."""
        match = context.match
        objective = match.edition.rules.missions.get(match.objective) if match else None
        mission = pairing.round.mission if pairing else ""
        scenario = objective.name if objective else mission
        tracked = tracked_report(pairing, match)
        if tracked is None:
            return cls(scenario=scenario)
        return cls(
            scenario=scenario,
            outcomes=tracked.settled_outcomes(),
            scores=tracked.known_totals(),
            parts=dict(tracked.parts or {}),
            results={result.formation_id: result for result in tracked.results},
        )

    @classmethod
    def of(cls, battle: Event) -> "Told":
        sides = list(battle.sides.all())
        results = {result.formation_id: result for result in results_as_told(battle)}
        dice = Die.objects.filter(
            event_token=battle.token, purpose=Purpose.WIPE_OUT, formation__in=results
        )
        return cls(
            scenario=battle.scenario,
            notes=battle.notes,
            stake=battle.stake,
            is_confirmed=battle.status not in Event.UNCONFIRMED,
            outcomes={side.force_id: side.outcome for side in sides},
            scores={
                side.force_id: parse_number(side.score) for side in sides if side.score is not None
            },
            parts={side.force_id: side.score_by_part for side in sides},
            results=results,
            rolls={die.formation_id: die.value for die in dice},
        )


@dataclass(frozen=True, slots=True)
class BattleGrid:
    context: BattleContext
    sides: list[GridSide]
    pairings: list[Pairing]
    """Those between these forces, latest first."""
    pairing: Pairing | None
    told: Told

    @property
    def forces(self) -> list[Force]:
        return [side.force for side in self.sides]

    @property
    def formations(self) -> list[Fielded]:
        return [formation for side in self.sides for formation in side.formations]


def load_grid(
    access: CampaignAccess,
    battle: Event | None,
    when: WhenForm,
    opened_at: datetime,
    pairing_id: int | None,
) -> BattleGrid:
    """Load the grid for a valid ``when``, with no list later than the page's opening."""
    answers = when.cleaned_data
    forces = list(access.campaign.forces.filter(pk__in=answers["forces"]).select_related("army"))
    if battle:
        pairing = battle.pairing
        at = _played_at(when, battle.at, forces, opened_at)
        context = BattleContext.of(access, battle, at)
    else:
        pairing = _likely_pairing(access, when, pairing_id)
        match = match_to_log(access, answers["match"], pairing)
        at = _played_at(when, timing.usual_time(pairing, match, opened_at), forces, opened_at)
        context = BattleContext.for_new(access, at, answers.get("before"), match, pairing)
    if context.forces().filter(pk__in=answers["forces"]).count() != len(forces):
        raise ValidationError("One of those forces had left the campaign by then.")
    if not any(access.runs(force) for force in forces):
        raise ValidationError("You can report only a battle that your own force fought.")
    between = Pairing.objects.published(access.campaign).between(answers["forces"])
    return BattleGrid(
        context=context,
        sides=[_side(context, force) for force in forces],
        pairings=list(between.select_related("round").order_by("-round__number")),
        pairing=pairing,
        told=Told.of(battle) if battle else Told.so_far(context, pairing),
    )


def _played_at(
    when: WhenForm, usual: datetime, forces: list[Force], opened_at: datetime
) -> datetime:
    at = when.played_at(usual, forces)
    return at if at == usual else min(at, opened_at)


def _side(context: BattleContext, force: Force) -> GridSide:
    if not context.access.runs(force):
        return GridSide(force, [], is_rival=True)
    formations = list(context.fielding(force).formations)
    return GridSide(force, formations, False, staying_home(context, force, formations))


def staying_home(context: BattleContext, force: Force, formations: list[Fielded]) -> set[int]:
    """Find those who cannot fight, and those who were left out of the list or by their player."""
    if not context.edition.rules.campaign.is_used:
        return set()
    state = EventLog(context.access.campaign, [force.pk]).with_reports.state(force.pk)
    unfit = {pk for pk, each in state.formations.items() if each.kept_out_by}
    if context.battle:
        unfit = state.kept_out.get(context.battle.token, unfit)
    seat = context.match.seats.filter(army=force.army_id).first() if context.match else None
    if seat is None:
        return unfit | {each.formation.pk for each in formations if each.formation.sits_out}
    sealed = {unit.id for unit in seat.design().units}
    versions = {each.formation.pk: each.lineup.version() for each in formations if each.lineup}
    return unfit | {pk for pk, each in versions.items() if each.units[0].id not in sealed}


def _likely_pairing(access: CampaignAccess, when: WhenForm, wanted: int | None) -> Pairing | None:
    """Return the pairing that was asked for, or else the likeliest between these forces."""
    if wanted == OUTSIDE_THE_ROUNDS:
        return None
    answers = when.cleaned_data
    between = Pairing.objects.published(access.campaign).between(answers["forces"])
    pairing = between.filter(pk=wanted).first() if wanted else None
    if pairing:
        return pairing
    if answers["match"]:
        return between.filter(match=answers["match"]).first()
    likely = between.without_result()
    day = answers["date"]
    if day:  # a game from before its round is more likely a forgotten one
        was_out = Q(round__published_at__date__lte=day + timedelta(days=1))
        likely = likely.filter(was_out | Q(round__date__lte=day))
    return likely.order_by("-round__number").first()
