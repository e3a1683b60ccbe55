"""Make a table's report from its tracker, and agree to it."""

from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256

from django.core.exceptions import ValidationError
from django.db import transaction

from campaigns import permissions
from campaigns.battles.report import BattleReport, results_as_told
from campaigns.battles.wording import digest_of
from campaigns.models import Campaign, Event, Force, Pairing, Side, Tracker, Verb
from campaigns.tracker.access import load_tracker
from campaigns.tracker.board import Board
from campaigns.tracker.summing_up import report_of
from campaigns.writes import agreeing
from campaigns.writes.battles import add_battle
from campaigns.writes.path import CampaignWrite, WriteRequest, campaign_write
from campaigns.writes.telling import revise_battle
from config.accounts.models import User


def pairing_of(tracker: Tracker) -> Pairing | None:
    if tracker.pairing_id is None:
        return None
    related = "round__campaign", "first", "second", "match"
    return Pairing.objects.select_related(*related).get(pk=tracker.pairing_id)


@dataclass
class TableReport:
    """How far a table's result has got, for someone at its tracker."""

    user: User
    board: Board
    pairing: Pairing

    @property
    def campaign(self) -> Campaign:
        return self.pairing.round.campaign

    @cached_property
    def battle(self) -> Event | None:
        """Return its result, or else the report that waits."""
        return self.pairing.battles.filter(status__in=Event.COUNTING).order_by("status").first()

    @cached_property
    def sides(self) -> list[Side]:
        sides = self.battle.sides.select_related("force") if self.battle else ()
        return sorted(sides, key=lambda side: side.force_id != self.pairing.first_id)

    @property
    def counts(self) -> bool:
        return self.battle is not None and self.battle.status == Event.Status.LOGGED

    @cached_property
    def tracked(self) -> BattleReport:
        return report_of(self.board)

    @cached_property
    def told_elsewhere(self) -> str:
        """Return the digest of a report that the tracker did not make, and so may not replace."""
        digest = digest_of(self.battle) if self.battle else ""
        return "" if digest == self.board.tracker.told else digest

    @cached_property
    def is_told(self) -> bool:
        """Tell whether the report that waits is the one that there is to agree to."""
        if self.battle is None:
            return False
        stored = BattleReport(
            results_as_told(self.battle),
            {side.force_id: side.outcome for side in self.sides},
            parts={side.force_id: side.score_by_part for side in self.sides},
            scores={side.force_id: side.exact_score for side in self.sides},
        )
        return bool(self.told_elsewhere) or _essence(stored) == _essence(self.tracked)

    @property
    def agreed(self) -> list[Force]:
        return [side.force for side in self.sides if side.agreed_by_id and self.is_told]

    @property
    def seen(self) -> str:
        """Hash what is shown, so that nobody agrees to anything else."""
        return self.told_elsewhere or sha256(repr(_essence(self.tracked)).encode()).hexdigest()[:16]

    @cached_property
    def seat(self) -> int | None:
        return self.board.tracker.seats.values_list("side", flat=True).get(user=self.user)

    @cached_property
    def speaks_for(self) -> list[Force]:
        """List one's own forces. A slip speaks only for a force that has no player here."""
        forces = self.pairing.forces
        own = [force for force in forces if force.player_id == self.user.pk]
        if own or self.seat is None:
            return own
        chosen = forces[self.seat - 1]
        others = (side for side in self.sides if side.force != chosen)
        has_agreed_for_other = any(side.agreed_by_id == self.user.pk for side in others)
        return [] if chosen.player_id or has_agreed_for_other else [chosen]

    @cached_property
    def has_to_agree(self) -> bool:
        return not set(self.speaks_for) <= set(self.agreed)

    @cached_property
    def is_host(self) -> bool:
        return self.campaign.members.filter(user=self.user, is_host=True).exists()

    @property
    def next_step(self) -> str:
        """Name what this person's button does, if anything is left for them to do."""
        if self.has_to_agree:
            return "Agree to this result"
        if self.is_host:
            return "Confirm the result"
        return "" if self.is_told else "Send the report"


def _essence(report: BattleReport) -> list[object]:
    results = [(each.formation_id, sorted(each.awards), each.wiped_out) for each in report.results]
    parts = {force: sorted(each.items()) for force, each in (report.parts or {}).items()}
    by_force = [report.outcomes or {}, report.totals(), parts]
    return [sorted(results), *(sorted(each.items()) for each in by_force)]


@campaign_write(Verb.REPORT_FROM_TRACKER)
def _report(write: CampaignWrite, table: TableReport) -> None:
    if table.battle:
        revise_battle(write, table.battle, table.tracked)
        return
    pairing = table.pairing
    match = pairing.match
    objective = match.edition.rules.missions.get(match.objective) if match else None
    scenario = objective.name if objective else pairing.round.mission
    report = replace(table.tracked, pairing_id=pairing.pk, scenario=scenario)
    add_battle(write, report, assess_now=True)


@transaction.atomic
def finish(user: User, tracker: Tracker, pairing: Pairing, seen: str) -> None:
    """Report the game and agree to it. A host who has nothing to agree to confirms it."""
    campaign_id = pairing.round.campaign_id
    forces = [force.pk for force in pairing.forces]
    user.lock()
    permissions.lock_for_table(user, campaign_id, forces)
    tracker = load_tracker(user, tracker.pk, lock=True)
    table = TableReport(user, Board.of(tracker), pairing)
    if table.counts:
        return
    if seen != table.seen:
        raise ValidationError(agreeing.REPORT_CHANGED)
    has_to_agree = table.has_to_agree
    speaks_for = [force.pk for force in table.speaks_for]
    battle = table.battle
    if battle is None or not table.is_told:
        battle = _report(WriteRequest(user, campaign_id, table=forces), table).event
        assert battle  # noqa: S101
        tracker.told = digest_of(battle)
        tracker.save(update_fields=["told"])
    if has_to_agree:
        agreeing.agree(
            WriteRequest(user, campaign_id, table=forces),
            battle.pk,
            digest_of(battle),
            speaks_for=speaks_for,
        )
    elif table.is_host:
        agreeing.confirm(WriteRequest(user, campaign_id), battle.pk, digest_of(battle))


def has_moved_on(user: User, report: Event) -> bool:
    """Tell whether the tracker that made a report has been changed since."""
    tracker = Tracker.objects.filter(pairing=report.pairing_id or 0).first()
    if tracker is None or report.pairing is None:
        return False
    return not TableReport(user, Board.of(tracker), report.pairing).is_told
