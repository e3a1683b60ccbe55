"""Log, report, correct and void battles."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError

from campaigns.access import Visit
from campaigns.battles import repeats
from campaigns.battles.context import Occasion, match_to_log
from campaigns.battles.wording import NOT_IN_IT, UNTOLD, Difference, differences, in_words
from campaigns.forces.fielding import Fielded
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
from campaigns.writes.path import Act, NeededDie, Notice, campaign_write, check_roll
from config.web.field_edits import at_field
from rules.engine import Exact, Kind, Purpose, Throw, experience_of, show

Status = Event.Status
BOTH_WON = "Of two sides, only one can win. If neither did, it was a draw."


@dataclass(frozen=True, slots=True)
class Deeds:
    formation_id: int
    awards: Collection[str] = ()
    wiped_out: bool = False
    roll: int | None = None


@dataclass(frozen=True, slots=True)
class Account:
    """A battle as someone tells it. None leaves a detail as it is, or at its default."""

    deeds: Sequence[Deeds]
    outcomes: Mapping[int, str] | None = None
    """By force, for every side. A formation's force is a side in any case."""
    played_at: datetime | None = None
    scenario: str | None = None
    notes: str | None = None
    before_id: int | None = None
    match_id: UUID | None = None
    scores: Mapping[int, Exact | None] | None = None
    """By force. If nobody is said to have won, the scores decide."""
    pairing_id: int | None = None
    """The pairing that it settles, or 0 for none."""
    opened_at: datetime | None = None
    """When its form was drawn."""


@campaign_write(Verb.LOG_BATTLE)
def log_battle(act: Act, account: Account, *, assess_now: bool = False) -> None:
    """Log a battle as a host, or report it as a player. A game's second telling joins its first.

    A formation that owes for a change is refused, unless ``assess_now`` has it pay here.
    """
    visit = act.visit
    sides = _sides(visit, account, {})
    pairing = repeats.pairing_to_settle(act.campaign, sides, account.pairing_id, account.match_id)
    if report := repeats.waiting_report(visit, pairing, account.match_id):
        _add_to_report(act, report, account)
        return
    match = match_to_log(visit, account.match_id, pairing)
    occasion = Occasion.for_new(visit, account.played_at, account.before_id, match, pairing)
    act.watch(list(sides))
    _note_if_inserted(act, occasion)
    act.must_be_assessed = visit.is_host and not assess_now and not act.corrections
    battle = act.add_event(
        Event.Type.BATTLE,
        position=occasion.position,
        at=occasion.at,
        edition=occasion.edition,
        match=match,
        pairing=pairing,
        status=Status.LOGGED if visit.is_host else Status.REPORTED,
    )
    _tell(act, occasion, battle, account, sides)
    _note_if_repeat(act, battle, account)


def _add_to_report(act: Act, report: Event, account: Account) -> None:
    """Fill in what the report lacks. Its teller has not seen it, and so replaces nothing."""
    told = {deeds.formation_id for deeds in account.deeds}
    kept = [
        Deeds(result.formation_id, result.awards, result.wiped_out)
        for result in report.results.exclude(formation__in=told)
    ]
    outcomes = _outcomes(account)
    if not any(outcomes.values()):
        outcomes = dict(report.sides.values_list("force", "outcome"))
    scores = {pk: score for pk, score in (account.scores or {}).items() if score is not None}
    addition = Account(
        [*account.deeds, *kept],
        outcomes,
        scenario=account.scenario or None,
        notes=account.notes or None,
        scores=scores,
    )
    changes = _retell(act, report, addition)
    is_another_day = account.played_at and abs(account.played_at - report.at) > repeats.A_DAY
    if is_another_day or any(change.was not in (*UNTOLD, NOT_IN_IT) for change in changes):
        raise ValidationError(
            f"{report.actor} has reported this game, and tells it differently. Open that report. "
            "If this is another game, say that it was outside the rounds."
        )


@campaign_write(Verb.EDIT_BATTLE)
def edit_battle(act: Act, battle_id: int, account: Account) -> None:
    """Change a battle. From a host this also confirms a report, or reinstates a voided battle."""
    battle = act.visit.battle(battle_id)
    if act.visit.is_host:
        is_confirmation = battle.status != Status.LOGGED
        _retell(act, battle, account)
        if is_confirmation:
            _note_if_repeat(act, battle, account)
        return
    if battle.status != Status.REPORTED:
        raise PermissionDenied("Only a host can correct a battle that is logged.")
    changes = _retell(act, battle, _with_rivals_results(act, battle, account))
    if battle.actor != act.write.actor:
        own = Formation.objects.filter(force__player=act.write.actor).in_bulk()
        if any(change.was not in UNTOLD and change.subject not in own for change in changes):
            raise ValidationError(
                "In another player's report, you can change only your own formations."
            )


def _retell(act: Act, battle: Event, account: Account) -> list[Difference]:
    act.event = battle
    _refuse_second_telling(battle)
    stored = dict(battle.sides.values_list("force", "outcome"))
    sides = _sides(act.visit, account, stored)
    act.watch([*sides, *stored])
    before = in_words(battle)
    battle.pairing = _pairing_after(battle, sides.keys(), stored.keys(), account.pairing_id)
    occasion = Occasion.of(act.visit, battle, account.played_at)
    if act.visit.is_host:
        if battle.status in Event.UNCONFIRMED:
            before["Status", None] = Status.LOGGED  # confirming a report is no correction
            _note_if_inserted(act, occasion)
        battle.status = Status.LOGGED
    if occasion.at != battle.at:
        act.make_room(occasion.position)
        battle.position, battle.edition = occasion.position, occasion.edition
        act.corrections.append(Correction(Correction.Kind.MOVED))
    _tell(act, occasion, battle, account, sides)
    changes = differences(before, in_words(battle))
    act.corrections += [change.as_correction() for change in changes]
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


def _note_if_repeat(act: Act, battle: Event, account: Account) -> None:
    if other := repeats.likely_repeat(act.visit, battle, account.opened_at):
        text = (
            f"This may be the game that {other.actor} has already {other.status}. "
            "Go on only if they played another."
        )
        act.notices.append(Notice(text, other.get_absolute_url()))


def _with_rivals_results(act: Act, battle: Event, account: Account) -> Account:
    """What a player leaves out of a rival's stays as it is, even if it came in meanwhile."""
    told = {deeds.formation_id: deeds for deeds in account.deeds}
    kept = []
    for result in battle.results.exclude(formation__force__player=act.write.actor):
        deeds = told.get(result.formation_id)
        if deeds is None:
            kept.append(Deeds(result.formation_id, result.awards, result.wiped_out))
        elif (sorted(deeds.awards), deeds.wiped_out) != (sorted(result.awards), result.wiped_out):
            raise ValidationError("In a report, you can change only your own formations.")
    return replace(account, deeds=[*account.deeds, *kept])


def _refuse_second_telling(battle: Event) -> None:
    others = battle.campaign.events.filter(match=battle.match_id, status__in=repeats.COUNTING)
    if battle.match_id and battle.status not in repeats.COUNTING and others.exists():
        raise ValidationError("Its match has been logged again since. Void that battle first.")


def _note_if_inserted(act: Act, occasion: Occasion) -> None:
    logged = act.campaign.events.filter(type=Event.Type.BATTLE, status=Status.LOGGED)
    if act.visit.is_host and logged.filter(position__gte=occasion.position).exists():
        act.corrections.append(Correction(Correction.Kind.INSERTED))


def _outcomes(account: Account) -> dict[int, str]:
    told = dict(account.outcomes or {})
    scores = {force: score for force, score in (account.scores or {}).items() if score is not None}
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


def _sides(visit: Visit, account: Account, stored: Mapping[int, str]) -> dict[int, str]:
    """Return each side's outcome, by its force."""
    ids = [deeds.formation_id for deeds in account.deeds]
    found = Formation.objects.filter(pk__in=ids, force__campaign=visit.campaign).in_bulk()
    for index, pk in enumerate(ids):
        if pk not in found or pk in ids[:index]:
            cause = "is listed twice" if pk in found else "is not in this campaign"
            raise ValidationError({f"results.{index}.formation": f"That formation {cause}."})
    sides = {found[pk].force_id: stored.get(found[pk].force_id, "") for pk in ids}
    sides |= _outcomes(account)
    if account.outcomes is None and sides.keys() <= stored.keys():
        sides = {**stored, **sides}  # a side stays, though none of its formations is told of
    # A game that was conceded has a winner, though nobody fought.
    if not ids and not (len(sides) > 1 and any(sides.values())):
        raise ValidationError({"results": "No formation fought."})
    if list(sides.values()) == [Side.Outcome.WON, Side.Outcome.WON]:
        raise ValidationError(BOTH_WON)
    return sides


def _forces(occasion: Occasion, sides: Mapping[int, str]) -> list[Force]:
    forces = list(occasion.forces().filter(pk__in=sides))
    if len(forces) != len(sides) or (occasion.match and sides.keys() != occasion.revisions.keys()):
        raise ValidationError(
            "Each side must be a force that was in the campaign, and in its match if any."
        )
    if not any(occasion.visit.runs(force) for force in forces):
        raise PermissionDenied("You can report only a battle that your own force fought.")
    return forces


def _tell(
    act: Act, occasion: Occasion, battle: Event, account: Account, sides: Mapping[int, str]
) -> None:
    fieldings = [occasion.fielding(force) for force in _forces(occasion, sides)]
    offered: dict[int, Fielded] = {}
    for side in fieldings:
        seen = occasion.open_to_reporter(side.force)
        offered |= {
            f.formation.pk: f for f in side.formations if seen is None or f.formation.pk in seen
        }
    results = [
        _result(act, battle, offered, deeds, f"results.{n}")
        for n, deeds in enumerate(account.deeds)
    ]

    battle.at = occasion.at
    battle.scenario = battle.scenario if account.scenario is None else account.scenario
    battle.notes = battle.notes if account.notes is None else account.notes
    battle.save()
    Lineup.store(result.lineup for result in results if result.lineup)
    battle.results.all().delete()
    Result.objects.bulk_create(results)
    scores = dict(battle.sides.values_list("force", "score")) | {
        force: None if score is None else Decimal(show(score))
        for force, score in (account.scores or {}).items()
    }
    battle.sides.all().delete()
    Side.objects.bulk_create(
        Side(
            battle=battle,
            force=side.force,
            army_revision=side.revision,
            outcome=sides[side.force.pk],
            score=scores.get(side.force.pk),
        )
        for side in fieldings
    )


def _result(
    act: Act, battle: Event, offered: Mapping[int, Fielded], deeds: Deeds, path: str
) -> Result:
    fielded = offered.get(deeds.formation_id)
    if fielded is None:
        raise ValidationError(
            {f"{path}.formation": "That formation was not there, or is not yours to report."}
        )
    rules = experience_of(battle.edition.rules)
    kind = rules.kind(fielded.kind)
    with at_field(f"{path}.events"):
        awards = _awards(fielded.name, kind, deeds.awards)
    with at_field(f"{path}.roll"):
        check_roll(fielded.name, deeds.roll, rules.row.die_sides)
    if deeds.wiped_out and deeds.roll and act.visit.runs(fielded.formation.force):
        throw = Throw(Purpose.WIPE_OUT, battle.token)
        earlier = Die.objects.filter(
            formation=fielded.formation, purpose=throw.purpose, event_token=throw.ref
        ).last()
        if earlier and earlier.value != deeds.roll and not act.visit.is_host:
            message = f"{fielded.name}'s die fell {earlier.value}. Only a host can replace it."
            raise ValidationError({f"{path}.roll": message})
        if earlier is None or earlier.value != deeds.roll:
            act.record_die(NeededDie(fielded.formation, throw, rules.row.die_sides), deeds.roll)
            if earlier:
                change = f"{fielded.name}'s die", str(earlier.value), str(deeds.roll)
                act.corrections.append(Correction(Correction.Kind.CHANGED, *change))
    return Result(
        battle=battle,
        formation=fielded.formation,
        name=fielded.name,
        kind=kind.key,
        lineup=fielded.lineup,
        awards=awards,
        wiped_out=deeds.wiped_out,
    )


def _awards(whose: str, kind: Kind, told: Collection[str]) -> list[str]:
    """In the rules' order. One that is not counted counts once, however often it is told."""
    counts, awards = Counter(told), []
    if wrong := sorted(counts.keys() - kind.awards.keys()):
        raise ValidationError(f"{whose}: a {kind.row.name} formation has no award “{wrong[0]}”.")
    for key, award in kind.awards.items():
        if counts[key] > award.max_count > 1:
            raise ValidationError(f"{whose}: {award.name} counts at most {award.max_count} times.")
        if not award.automatic:
            awards += [key] * min(counts[key], award.max_count)
    return awards
