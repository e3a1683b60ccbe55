"""Log, report, correct and void battles."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.edits.path import Act, NeededDie, campaign_write, check_roll
from campaigns.fielding import Fielded
from campaigns.models import Die, Event, Formation, Lineup, Pairing, Result, Side
from campaigns.occasions import Occasion
from rules.engine.careers import Purpose, Throw
from rules.engine.edition import Kind
from rules.engine.exact import Exact, parse_number, show
from rules.engine.formations import experience_of
from rules.engine.wording import without_repeats
from rules.live_forms import at_field

Status = Event.Status
NO_SCORE, NO_OUTCOME, NO_TEXT = "no score", "no outcome", "none"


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


@campaign_write()
def log_battle(act: Act, account: Account, *, assess_now: bool = False) -> None:
    """A host logs it and a player reports it.

    A formation that owes for a change is refused, unless ``assess_now`` has it pay here.
    """
    occasion = Occasion.for_new(act.visit, account.played_at, account.before_id, account.match_id)
    sides = _sides(occasion, account, {})
    act.watch(list(sides))
    _note_if_inserted(act, occasion)
    act.must_be_assessed = not assess_now and not act.corrections
    battle = act.add_event(
        Event.Type.BATTLE,
        position=occasion.position,
        at=occasion.at,
        edition=occasion.edition,
        match=occasion.match,
        status=Status.LOGGED if act.visit.is_host else Status.REPORTED,
    )
    _tell(act, occasion, battle, account, sides)


@campaign_write()
def edit_battle(act: Act, battle_id: int, account: Account) -> None:
    """From a host, this also confirms a report, or reinstates a voided battle."""
    act.event = battle = act.visit.battle(battle_id)
    if not act.visit.is_host and battle.status != Status.REPORTED:
        raise PermissionDenied("Only a host can correct a battle that is logged.")
    if not act.visit.is_host:
        account = _with_rivals_results(act, battle, account)
    _refuse_second_telling(battle)
    occasion = Occasion.of(act.visit, battle, account.played_at)
    stored = dict(battle.sides.values_list("force", "outcome"))
    sides = _sides(occasion, account, stored)
    act.watch([*sides, *stored])
    before = _in_words(battle)
    if act.visit.is_host:
        if battle.status in Event.UNCONFIRMED:
            before["Status", None] = Status.LOGGED  # confirming a report is no correction
            _note_if_inserted(act, occasion)
        battle.status = Status.LOGGED
    if occasion.at != battle.at:
        act.make_room(occasion.position)
        battle.position, battle.edition = occasion.position, occasion.edition
        act.corrections.append(
            "With its new date, it has the place in the order and the lists of that moment."
        )
    _tell(act, occasion, battle, account, sides)
    after = _in_words(battle)
    changed = [what for what in before | after if before.get(what) != after.get(what)]
    if not act.visit.is_host and battle.actor != act.write.actor:
        own = set(
            Formation.objects.filter(force__player=act.write.actor).values_list("pk", flat=True)
        )
        untold = NO_SCORE, NO_OUTCOME, NO_TEXT
        overwritten = [what for what in changed if before.get(what) not in untold]
        if any(subject not in own for _, subject in overwritten):
            raise ValidationError(
                "In another player's report, you can change only your own formations."
            )
    act.corrections += [
        f"{what[0]}: {before.get(what, 'not in it')} → {after.get(what, 'not in it')}"
        for what in changed
    ]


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
    counting = [Status.REPORTED, Status.LOGGED]
    others = battle.campaign.events.filter(match=battle.match_id, status__in=counting)
    if battle.match_id and battle.status not in counting and others.exists():
        raise ValidationError("Its match has been logged again since. Void that battle first.")


def _note_if_inserted(act: Act, occasion: Occasion) -> None:
    logged = act.campaign.events.filter(type=Event.Type.BATTLE, status=Status.LOGGED)
    if act.visit.is_host and logged.filter(position__gte=occasion.position).exists():
        act.corrections.append("Inserted before battles that were already logged.")


@campaign_write(as_host=True)
def void(act: Act, event_id: int) -> None:
    """A battle, a reorganization or an adjustment. It stays on the timeline, and keeps its dice."""
    voidable = [Event.Type.BATTLE, Event.Type.REORGANIZATION, Event.Type.ADJUSTMENT]
    act.event = event = get_object_or_404(act.campaign.events, pk=event_id, type__in=voidable)
    if event.status in (Status.LOGGED, Status.REPORTED):
        act.watch(
            [event.force_id]
            if event.force_id
            else list(event.sides.values_list("force", flat=True))
        )
        is_report = event.status == Status.REPORTED
        act.corrections.append("Report turned down." if is_report else "Voided.")
        event.status = Status.DECLINED if is_report else Status.VOID
        event.save(update_fields=["status"])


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


def _pairing(battle: Event, forces: Collection[int], chosen: int | None) -> Pairing | None:
    """The pairing that this battle settles. A correction keeps it, unless the sides change."""
    between = Pairing.objects.published(battle.campaign).between(forces)
    others = battle.campaign.events.filter(status=Status.LOGGED).exclude(pk=battle.pk)
    unsettled = between.exclude(pk__in=others.exclude(pairing=None).values("pairing"))
    if chosen is not None:
        pairing = unsettled.filter(pk=chosen).first()
        if chosen and pairing is None:
            raise ValidationError(
                "That table already has a result, so this would count twice. "
                "If it is another game, say that it was outside the rounds."
            )
        return pairing
    if set(battle.sides.values_list("force", flat=True)) == set(forces):
        unsettled = unsettled.filter(battles=battle)
    of_its_match = unsettled.filter(match=battle.match_id).first() if battle.match_id else None
    return of_its_match or unsettled.order_by("-round__number").first()


def _sides(occasion: Occasion, account: Account, stored: Mapping[int, str]) -> dict[int, str]:
    ids = [deeds.formation_id for deeds in account.deeds]
    found = Formation.objects.filter(pk__in=ids, force__campaign=occasion.visit.campaign).in_bulk()
    outcomes = _outcomes(account)
    # A game that was conceded has a winner, though nobody fought.
    if not ids and not (len(outcomes) > 1 and any(outcomes.values())):
        raise ValidationError({"results": "No formation fought."})
    for index, pk in enumerate(ids):
        if pk not in found or pk in ids[:index]:
            cause = "is listed twice" if pk in found else "is not in this campaign"
            raise ValidationError({f"results.{index}.formation": f"That formation {cause}."})
    sides = {found[pk].force_id: stored.get(found[pk].force_id, "") for pk in ids} | outcomes
    forces = occasion.forces().filter(pk__in=sides)
    if len(forces) != len(sides) or (occasion.match and sides.keys() != occasion.revisions.keys()):
        raise ValidationError(
            "Each side must be a force that was in the campaign, and in its match if any."
        )
    if not any(occasion.visit.runs(force) for force in forces):
        raise PermissionDenied("You can report only a battle that your own force fought.")
    return sides


def _tell(
    act: Act, occasion: Occasion, battle: Event, account: Account, sides: Mapping[int, str]
) -> None:
    fieldings = [occasion.fielding(force) for force in occasion.forces().filter(pk__in=sides)]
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
    battle.pairing = _pairing(battle, list(sides), account.pairing_id)
    battle.save()
    Lineup.objects.bulk_create(
        {r.lineup_id: r.lineup for r in results if r.lineup}.values(), ignore_conflicts=True
    )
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
                act.corrections.append(f"{fielded.name}'s die: {earlier.value} → {deeds.roll}")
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


def _in_words(battle: Event) -> dict[tuple[str, object], str]:
    """Each detail under its label, and under an id too, since names may repeat."""
    names = {award.key: award.name for award in battle.edition.rules.pack.awards}
    words: dict[tuple[str, object], str] = {
        ("Status", None): battle.status,
        ("Played", None): f"{timezone.localtime(battle.at):%Y-%m-%d %H:%M}",
        ("Scenario", None): battle.scenario or NO_TEXT,
        ("Notes", None): battle.notes or NO_TEXT,
        ("Round", None): str(battle.pairing.round.number) if battle.pairing else NO_TEXT,
    }
    for side in battle.sides.select_related("force"):
        words[side.force.name, side.force] = side.outcome or NO_OUTCOME
        score = NO_SCORE if side.score is None else show(parse_number(side.score))
        words[f"{side.force.name}'s score", side.force] = score
    for result in battle.results.all():
        deeds = without_repeats([names[key] for key in result.awards])
        if result.wiped_out:
            deeds.append("wiped out")
        words[result.name, result.formation_id] = ", ".join(deeds) or "fought"
    return words
