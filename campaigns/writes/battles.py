"""Log, report and correct battles."""

from dataclasses import replace

from django.core.exceptions import PermissionDenied, ValidationError

from campaigns.battles import kept_dice, repeats
from campaigns.battles.context import BattleContext, match_to_log
from campaigns.battles.report import BattleReport, FormationResult, results_as_told
from campaigns.battles.wording import UNTOLD
from campaigns.models import Event, Formation, Verb
from campaigns.writes.path import CampaignWrite, Notice, campaign_write
from campaigns.writes.telling import note_if_inserted, revise_battle, sides_of, store_report

Status = Event.Status


@campaign_write(Verb.LOG_BATTLE)
def log_battle(
    write: CampaignWrite, battle_report: BattleReport, *, assess_now: bool = False
) -> None:
    """Log a battle as a host, or report it as a player. A game's second telling joins its first.

    A formation that owes for a change is refused, unless ``assess_now`` has it pay here.
    """
    add_battle(write, battle_report, assess_now=assess_now)


def add_battle(write: CampaignWrite, battle_report: BattleReport, *, assess_now: bool) -> None:
    access = write.access
    sides = sides_of(access, battle_report, {})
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
    note_if_inserted(write, battle_context, sides)
    write.must_be_assessed = access.is_host and not assess_now and not write.corrections
    battle = write.add_event(
        Event.Type.BATTLE,
        position=battle_context.position,
        at=battle_context.at,
        edition=battle_context.edition,
        match=match,
        pairing=pairing,
        status=Status.LOGGED if access.is_host else Status.REPORTED,
        details=kept_dice.details_for_new(battle_context, sides, pairing),
    )
    store_report(write, battle_context, battle, battle_report, sides)
    _note_teller(write, battle)
    _note_if_repeat(write, battle, battle_report)


def _note_teller(write: CampaignWrite, battle: Event) -> None:
    """Count a player's own report as her agreement to it."""
    if battle.status == Status.REPORTED and not write.access.table:
        actor = write.request.actor
        battle.sides.filter(force__player=actor).update(agreed_by=actor)


def _add_to_report(write: CampaignWrite, report: Event, battle_report: BattleReport) -> None:
    """Fill in what the report lacks. Its teller has not seen it, and so replaces nothing."""
    told = {reported.formation_id for reported in battle_report.results}
    kept = results_as_told(report, leaving_out=told)
    outcomes = battle_report.settled_outcomes()
    if not any(outcomes.values()):
        outcomes = dict(report.sides.values_list("force", "outcome"))
    scores = {pk: score for pk, score in (battle_report.scores or {}).items() if score is not None}
    addition = BattleReport(
        [*battle_report.results, *kept],
        outcomes,
        scenario=battle_report.scenario or None,
        notes=battle_report.notes or None,
        scores=scores,
        parts={pk: parts for pk, parts in (battle_report.parts or {}).items() if parts},
        stake=battle_report.stake or None,
    )
    changes = revise_battle(write, report, addition)
    played_at = battle_report.played_at
    is_another_day = played_at and abs(played_at - report.at) > repeats.A_DAY
    if is_another_day or not all(change.is_new for change in changes):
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
        revise_battle(write, battle, battle_report)
        if is_confirmation:
            _note_if_repeat(write, battle, battle_report)
        return
    if battle.status != Status.REPORTED:
        raise PermissionDenied("Only a host can correct a battle that is logged.")
    changes = revise_battle(write, battle, _with_rivals_results(write, battle, battle_report))
    if changes:
        _note_teller(write, battle)
    if battle.actor != write.request.actor:
        own = Formation.objects.filter(force__player=write.request.actor).in_bulk()
        if any(change.was not in UNTOLD and change.subject not in own for change in changes):
            raise ValidationError(
                "In another player's report, you can change only your own formations."
            )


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
            continue
        has_other_awards = sorted(reported.awards) != sorted(result.awards)
        if has_other_awards or reported.wiped_out != result.wiped_out:
            raise ValidationError("In a report, you can change only your own formations.")
    return replace(battle_report, results=[*battle_report.results, *kept])
