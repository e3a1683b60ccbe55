"""Log, report, correct and void battles."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError

from campaigns.battles import repeats
from campaigns.battles.context import BattleContext, match_to_log
from campaigns.battles.wording import NOT_IN_IT, UNTOLD, Difference, differences, in_words
from campaigns.forces.fielding import Fielded, Fielding
from campaigns.models import (
    Correction,
    Die,
    Event,
    Force,
    Formation,
    Lineup,
    Pairing,
    Result,
    Side,
    Verb,
)
from campaigns.permissions import CampaignAccess
from campaigns.writes.path import CampaignWrite, NeededDie, Notice, campaign_write, check_roll
from config.web.field_edits import at_field
from rules.engine import DieKey, Exact, Kind, Purpose, show

Status = Event.Status
BOTH_WON = "Of two sides, only one can win. If neither did, it was a draw."


@dataclass(frozen=True, slots=True)
class FormationResult:
    formation_id: int
    awards: Collection[str] = ()
    wiped_out: bool = False
    roll: int | None = None


@dataclass(frozen=True, slots=True)
class BattleReport:
    """A battle as someone tells it. None leaves a detail as it is, or at its default."""

    results: Sequence[FormationResult]
    outcomes: Mapping[int, str] | None = None
    """Each side's outcome, by force. A formation's force is a side in any case."""
    played_at: datetime | None = None
    scenario: str | None = None
    notes: str | None = None
    before_id: int | None = None
    match_id: UUID | None = None
    scores: Mapping[int, Exact | None] | None = None
    """Each force's score. If nobody is said to have won, the scores decide."""
    pairing_id: int | None = None
    """The pairing that it settles, or 0 for none."""
    opened_at: datetime | None = None
    """When its form was drawn."""
    stake: str | None = None


@campaign_write(Verb.LOG_BATTLE)
def log_battle(
    write: CampaignWrite, battle_report: BattleReport, *, assess_now: bool = False
) -> None:
    """Log a battle as a host, or report it as a player. A game's second telling joins its first.

    A formation that owes for a change is refused, unless ``assess_now`` has it pay here.
    """
    access = write.access
    sides = _sides(access, battle_report, {})
    pairing = repeats.pairing_to_settle(
        write.campaign, sides, battle_report.pairing_id, battle_report.match_id
    )
    report = repeats.waiting_report(access, pairing, battle_report.match_id)
    if report:
        _add_to_report(write, report, battle_report)
        return
    match = match_to_log(access, battle_report.match_id, pairing)
    battle_context = BattleContext.for_new(
        access, battle_report.played_at, battle_report.before_id, match, pairing
    )
    write.watch(list(sides))
    _note_if_inserted(write, battle_context)
    write.must_be_assessed = access.is_host and not assess_now and not write.corrections
    battle = write.add_event(
        Event.Type.BATTLE,
        position=battle_context.position,
        at=battle_context.at,
        edition=battle_context.edition,
        match=match,
        pairing=pairing,
        status=Status.LOGGED if access.is_host else Status.REPORTED,
        details=repeats.dice_to_keep(battle_context, sides),
    )
    _tell(write, battle_context, battle, battle_report, sides)
    _note_if_repeat(write, battle, battle_report)


def _add_to_report(write: CampaignWrite, report: Event, battle_report: BattleReport) -> None:
    """Fill in what the report lacks. Its teller has not seen it, and so replaces nothing."""
    told = {reported.formation_id for reported in battle_report.results}
    kept = [
        FormationResult(result.formation_id, result.awards, result.wiped_out)
        for result in report.results.exclude(formation__in=told)
    ]
    outcomes = _outcomes(battle_report)
    if not any(outcomes.values()):
        outcomes = dict(report.sides.values_list("force", "outcome"))
    scores = {pk: score for pk, score in (battle_report.scores or {}).items() if score is not None}
    addition = BattleReport(
        [*battle_report.results, *kept],
        outcomes,
        scenario=battle_report.scenario or None,
        notes=battle_report.notes or None,
        scores=scores,
        stake=battle_report.stake or None,
    )
    changes = _retell(write, report, addition)
    is_another_day = (
        battle_report.played_at and abs(battle_report.played_at - report.at) > repeats.A_DAY
    )
    if is_another_day or any(change.was not in (*UNTOLD, NOT_IN_IT) for change in changes):
        raise ValidationError(
            f"{report.actor} has reported this game, and tells it differently. Open that report. "
            "If this is another game, say that it was outside the rounds."
        )


@campaign_write(Verb.EDIT_BATTLE)
def edit_battle(write: CampaignWrite, battle_id: int, battle_report: BattleReport) -> None:
    """Change a battle. From a host this also confirms a report, or reinstates a voided battle."""
    battle = write.access.battle(battle_id)
    if write.access.is_host:
        is_confirmation = battle.status != Status.LOGGED
        _retell(write, battle, battle_report)
        if is_confirmation:
            _note_if_repeat(write, battle, battle_report)
        return
    if battle.status != Status.REPORTED:
        raise PermissionDenied("Only a host can correct a battle that is logged.")
    changes = _retell(write, battle, _with_rivals_results(write, battle, battle_report))
    if battle.actor != write.request.actor:
        own = Formation.objects.filter(force__player=write.request.actor).in_bulk()
        if any(change.was not in UNTOLD and change.subject not in own for change in changes):
            raise ValidationError(
                "In another player's report, you can change only your own formations."
            )


def _retell(write: CampaignWrite, battle: Event, battle_report: BattleReport) -> list[Difference]:
    write.event = battle
    _refuse_second_telling(battle)
    stored = dict(battle.sides.values_list("force", "outcome"))
    sides = _sides(write.access, battle_report, stored)
    write.watch([*sides, *stored])
    before = in_words(battle)
    battle.pairing = _pairing_after(battle, sides.keys(), stored.keys(), battle_report.pairing_id)
    battle_context = BattleContext.of(write.access, battle, battle_report.played_at)
    if write.access.is_host:
        if battle.status in Event.UNCONFIRMED:
            before["Status", None] = Status.LOGGED  # confirming a report is no correction
            _note_if_inserted(write, battle_context)
        battle.status = Status.LOGGED
    if battle_context.at != battle.at:
        write.make_room(battle_context.position)
        battle.position = battle_context.position
        battle.edition = battle_context.edition
        write.corrections.append(Correction(Correction.Kind.MOVED))
    _tell(write, battle_context, battle, battle_report, sides)
    changes = differences(before, in_words(battle))
    write.corrections += [change.as_correction() for change in changes]
    return changes


def _pairing_after(
    battle: Event, forces: Set[int], forces_before: Set[int], chosen: int | None
) -> Pairing | None:
    """Keep a battle's pairing, unless its sides change or another one is chosen."""
    if forces == forces_before:
        if chosen is None:
            chosen = battle.pairing_id or 0
        if battle.status == Status.LOGGED and chosen == battle.pairing_id:
            return battle.pairing
    return repeats.pairing_to_settle(battle.campaign, forces, chosen, battle.match_id)


def _note_if_repeat(write: CampaignWrite, battle: Event, battle_report: BattleReport) -> None:
    other = repeats.likely_repeat(write.access, battle, battle_report.opened_at)
    if other:
        text = (
            f"This may be the game that {other.actor} has already {other.status}. "
            "Go on only if they played another."
        )
        write.notices.append(Notice(text, other.get_absolute_url()))


def _with_rivals_results(
    write: CampaignWrite, battle: Event, battle_report: BattleReport
) -> BattleReport:
    """Keep what a player leaves out of a rival's results, even if it came in meanwhile."""
    told = {reported.formation_id: reported for reported in battle_report.results}
    kept = []
    for result in battle.results.exclude(formation__force__player=write.request.actor):
        reported = told.get(result.formation_id)
        if reported is None:
            kept.append(FormationResult(result.formation_id, result.awards, result.wiped_out))
        elif (sorted(reported.awards), reported.wiped_out) != (
            sorted(result.awards),
            result.wiped_out,
        ):
            raise ValidationError("In a report, you can change only your own formations.")
    return replace(battle_report, results=[*battle_report.results, *kept])


def _refuse_second_telling(battle: Event) -> None:
    others = battle.campaign.events.filter(match=battle.match_id, status__in=repeats.COUNTING)
    if battle.match_id and battle.status not in repeats.COUNTING and others.exists():
        raise ValidationError("Its match has been logged again since. Void that battle first.")


def _note_if_inserted(write: CampaignWrite, battle_context: BattleContext) -> None:
    logged = write.campaign.events.filter(type=Event.Type.BATTLE, status=Status.LOGGED)
    if write.access.is_host and logged.filter(position__gte=battle_context.position).exists():
        write.corrections.append(Correction(Correction.Kind.INSERTED))


def _outcomes(battle_report: BattleReport) -> dict[int, str]:
    told = dict(battle_report.outcomes or {})
    scores = {
        force: score for force, score in (battle_report.scores or {}).items() if score is not None
    }
    if len(scores) < 2 or told.keys() - scores.keys():
        return told
    if any(told.values()):
        others = Side.Outcome.LOST if Side.Outcome.WON in told.values() else ""
        return {force: outcome or others for force, outcome in told.items()}
    return outcomes_by(scores)


def outcomes_by(scores: Mapping[int, Exact]) -> dict[int, str]:
    best = max(scores.values())
    if best == min(scores.values()):
        return dict.fromkeys(scores, Side.Outcome.DREW)
    return {
        force: Side.Outcome.WON if score == best else Side.Outcome.LOST
        for force, score in scores.items()
    }


def _sides(
    access: CampaignAccess, battle_report: BattleReport, stored: Mapping[int, str]
) -> dict[int, str]:
    """Return each side's outcome, by its force."""
    ids = [reported.formation_id for reported in battle_report.results]
    found = Formation.objects.filter(pk__in=ids, force__campaign=access.campaign).in_bulk()
    for index, pk in enumerate(ids):
        if pk not in found or pk in ids[:index]:
            cause = "is listed twice" if pk in found else "is not in this campaign"
            raise ValidationError({f"results.{index}.formation": f"That formation {cause}."})
    sides = {found[pk].force_id: stored.get(found[pk].force_id, "") for pk in ids}
    sides |= _outcomes(battle_report)
    if battle_report.outcomes is None and sides.keys() <= stored.keys():
        sides = {**stored, **sides}  # a side stays, though none of its formations is told of
    # A game that was conceded has a winner, though nobody fought.
    if not ids and not (len(sides) > 1 and any(sides.values())):
        raise ValidationError({"results": "No formation fought."})
    if list(sides.values()) == [Side.Outcome.WON, Side.Outcome.WON]:
        raise ValidationError(BOTH_WON)
    return sides


def _forces(battle_context: BattleContext, sides: Mapping[int, str]) -> list[Force]:
    forces = list(battle_context.forces().filter(pk__in=sides))
    if len(forces) != len(sides) or (
        battle_context.match and sides.keys() != battle_context.revisions.keys()
    ):
        raise ValidationError(
            "Each side must be a force that was in the campaign, and in its match if any."
        )
    if not any(battle_context.access.runs(force) for force in forces):
        raise PermissionDenied("You can report only a battle that your own force fought.")
    return forces


def _tell(
    write: CampaignWrite,
    battle_context: BattleContext,
    battle: Event,
    battle_report: BattleReport,
    sides: Mapping[int, str],
) -> None:
    fieldings = [battle_context.fielding(force) for force in _forces(battle_context, sides)]
    offered: dict[int, Fielded] = {}
    for side in fieldings:
        seen = battle_context.open_to_reporter(side.force)
        offered |= {
            f.formation.pk: f for f in side.formations if seen is None or f.formation.pk in seen
        }
    results = [
        _result(write, battle, offered, reported, f"results.{n}")
        for n, reported in enumerate(battle_report.results)
    ]

    _check_awards_of_sides(battle, results)
    if battle_report.stake is not None:
        battle.stake = _checked_stake(battle, battle_report.stake, sides)

    battle.at = battle_context.at
    battle.scenario = battle.scenario if battle_report.scenario is None else battle_report.scenario
    battle.notes = battle.notes if battle_report.notes is None else battle_report.notes
    battle.save()
    Lineup.store(result.lineup for result in results if result.lineup)
    battle.results.all().delete()
    Result.objects.bulk_create(results)
    scores = dict(battle.sides.values_list("force", "score")) | {
        force: None if score is None else Decimal(show(score))
        for force, score in (battle_report.scores or {}).items()
    }
    caps = dict(battle.sides.values_list("force", "cap"))
    battle.sides.all().delete()
    Side.objects.bulk_create(
        Side(
            battle=battle,
            force=side.force,
            army_revision=side.revision,
            outcome=sides[side.force.pk],
            score=scores.get(side.force.pk),
            roster=_stored_roster(battle, side),
            cap=caps.get(side.force.pk) or write.campaign.cap_of(side.force),
        )
        for side in fieldings
    )


def _stored_roster(battle: Event, side: Fielding) -> dict[str, str | None]:
    """Store a side's whole roster, if any rule could read it."""
    if not battle.edition.rules.campaign.is_used:
        return {}
    Lineup.store(each.lineup for each in side.formations if each.lineup)
    return {str(f.formation.pk): f.lineup.pk if f.lineup else None for f in side.formations}


def _checked_stake(battle: Event, key: str, sides: Mapping[int, str]) -> str:
    if key and key not in (trait.key for trait in battle.edition.rules.campaign.stakes):
        raise ValidationError({"stake": f"“{key}” is not a trait that can be at stake."})
    if key and list(sides.values()).count(Side.Outcome.WON) > 1:
        raise ValidationError({"stake": "A stake goes to one winner. Allies settle it by a gift."})
    return key


def _check_awards_of_sides(battle: Event, results: Sequence[Result]) -> None:
    counts = Counter((each.formation.force, key) for each in results for key in each.awards)
    awards = {award.key: award for award in battle.edition.rules.pack.awards}
    for (force, key), count in counts.items():
        most = awards[key].most_for_a_side
        if most is not None and count > most:
            message = f"{force}: a side can have at most {most} {awards[key].name}."
            raise ValidationError({"results": message})


def _result(
    write: CampaignWrite,
    battle: Event,
    offered: Mapping[int, Fielded],
    reported: FormationResult,
    path: str,
) -> Result:
    fielded = offered.get(reported.formation_id)
    if fielded is None:
        raise ValidationError(
            {f"{path}.formation": "That formation was not there, or is not yours to report."}
        )
    rules = battle.edition.rules.experience
    kind = rules.kind(fielded.kind)
    with at_field(f"{path}.events"):
        awards = _awards(fielded.name, kind, reported.awards)
    with at_field(f"{path}.roll"):
        check_roll(fielded.name, reported.roll, rules.row.die_sides)
    if reported.wiped_out and not rules.has_wipe_outs:
        raise ValidationError({f"{path}.wiped_out": "These rules have no wipe-outs."})
    sides = rules.row.die_sides
    if (
        reported.wiped_out
        and reported.roll
        and sides
        and write.access.runs(fielded.formation.force)
    ):
        die_key = DieKey(Purpose.WIPE_OUT, battle.token)
        earlier = Die.objects.filter(
            formation=fielded.formation, purpose=die_key.purpose, event_token=die_key.ref
        ).last()
        if earlier and earlier.value != reported.roll and not write.access.is_host:
            message = f"{fielded.name}'s die fell {earlier.value}. Only a host can replace it."
            raise ValidationError({f"{path}.roll": message})
        if earlier is None or earlier.value != reported.roll:
            write.record_die(NeededDie(fielded.formation, die_key, sides), reported.roll)
            if earlier:
                change = f"{fielded.name}'s die", str(earlier.value), str(reported.roll)
                write.corrections.append(Correction(Correction.Kind.CHANGED, *change))
    return Result(
        battle=battle,
        formation=fielded.formation,
        name=fielded.name,
        kind=kind.key,
        lineup=fielded.lineup,
        awards=awards,
        wiped_out=reported.wiped_out,
    )


def _awards(whose: str, kind: Kind, told: Collection[str]) -> list[str]:
    """List awards in the rules' order. One that is not counted counts once, however often told."""
    counts = Counter(told)
    awards = []
    wrong = sorted(counts.keys() - kind.awards.keys())
    if wrong:
        raise ValidationError(f"{whose}: a {kind.row.name} formation has no award “{wrong[0]}”.")
    for key, award in kind.awards.items():
        if counts[key] > award.max_count > 1:
            raise ValidationError(f"{whose}: {award.name} counts at most {award.max_count} times.")
        if not award.automatic:
            awards += [key] * min(counts[key], award.max_count)
    return awards
