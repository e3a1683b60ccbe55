"""The one write path: check access, lock the campaign, change its facts, and replay.

A preview takes the same path and is then rolled back, so it cannot differ from the write.
"""

import hashlib
import secrets
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Max, QuerySet
from django.utils import timezone

from campaigns import permissions
from campaigns.experience.differences import differences_between
from campaigns.experience.event_log import EventLog
from campaigns.models import Campaign, Correction, Die, Event, Force, Formation, Record, Round, Verb
from campaigns.permissions import CampaignAccess
from campaigns.writes.matches import keep_matches_in_step, lock_matches
from campaigns.writes.terms import keep_caps_in_step
from config.accounts.models import User
from config.web.live_forms import new_write_id
from rules.engine import Career, DieKey, ForceState, LedgerRow, Purpose, span

P = ParamSpec("P")
MAX_EVENTS = 10_000


class StalePreview(ValidationError):
    """The campaign changed between a preview and its confirmation."""


def die_name(formation_id: int, die_key: DieKey) -> str:
    return f"die:{formation_id}:{die_key.purpose}:{die_key.ref}"


@dataclass(frozen=True, slots=True)
class WriteRequest:
    actor: User
    campaign_id: UUID
    id: str = field(default_factory=new_write_id)
    dice: Mapping[str, int] = field(default_factory=dict)
    """Thrown at the table, by ``die_name``. The server rolls any other that is needed."""
    preview: bool = False
    previewed_at: int | None = None
    """The campaign's revision when the actor was shown the consequences."""
    table: Collection[int] = ()
    """The forces of the tracker from which it comes."""

    def token(self, number: int) -> str:
        """Name one of the events that it adds, alike in its preview and its confirmation."""
        return hashlib.sha256(f"{self.actor.pk}:{self.id}:{number}".encode()).hexdigest()[:20]


@dataclass(frozen=True, slots=True)
class NeededDie:
    formation: Formation
    die_key: DieKey
    sides: int

    @property
    def name(self) -> str:
        return die_name(self.formation.pk, self.die_key)


@dataclass(frozen=True, slots=True)
class Consequence:
    formation: Formation
    before: str
    after: str
    entries: tuple[LedgerRow, ...]
    """Those of its ledger that are new or read differently."""


class Notice(NamedTuple):
    """Something that the actor should know before a write is made."""

    text: str
    url: str = ""
    blocks: bool = False
    """The write is refused until this is settled."""


@dataclass
class CampaignWrite:
    """A write in progress, and afterwards its result."""

    request: WriteRequest
    access: CampaignAccess
    dice: dict[str, int]
    event: Event | None = None
    force: Force | None = None
    round: Round | None = None
    is_repeat: bool = False
    corrections: list[Correction] = field(default_factory=list)
    """What it changes about the past."""
    starts: set[int] = field(default_factory=set)
    """Formations whose starting die is thrown now, even if nothing else needs it."""
    reorganized: set[int] = field(default_factory=set)
    """Formations whose change is priced as if their waiting reports were confirmed."""
    notices: list[Notice] = field(default_factory=list)
    now: datetime = field(default_factory=timezone.now)
    must_be_assessed: bool = False
    needed: list[NeededDie] = field(default_factory=list)
    consequences: list[Consequence] = field(default_factory=list)
    after: EventLog | None = None
    """The forces that it watched, as it leaves them."""
    _watched: Collection[int] = ()
    _before: EventLog | None = None
    _is_between_games: bool = False
    _events_added: int = 0

    @property
    def campaign(self) -> Campaign:
        return self.access.campaign

    @property
    def is_blocked(self) -> bool:
        return any(notice.blocks for notice in self.notices)

    @property
    def touches_experience(self) -> bool:
        return self._before is not None

    def watch(self, force_ids: Collection[int], *, between_games: bool = False) -> EventLog:
        """Call before changing these forces' facts, so that the effect can be worked out.

        A write ``between_games`` stores nothing but answers, or one of ``Event.BETWEEN_GAMES``.
        """
        self._watched = force_ids
        self._is_between_games = between_games
        self._before = EventLog(self.campaign, force_ids)
        return self._before

    def changed_forces(self) -> QuerySet[Force]:
        """Find the forces whose replay may now differ. When in doubt, that is all of them."""
        forces = self.campaign.forces.all()
        if self._before is None or self.corrections:
            return forces
        return forces.filter(pk__in=self._before.force_ids)

    def make_room(self, position: int) -> None:
        self.campaign.events.filter(position__gte=position).update(position=F("position") + 1)

    def add_event(self, type: Event.Type, *, position: int | None = None, **fields: Any) -> Event:
        events = self.campaign.events
        if events.count() >= MAX_EVENTS:
            raise ValidationError(f"A campaign can record at most {MAX_EVENTS:,} events.")
        if position is None:
            position = (events.aggregate(last=Max("position"))["last"] or 0) + 1
        else:
            self.make_room(position)
        fields.setdefault("edition", self.campaign.edition)
        fields.setdefault("at", self.now)
        self.event = events.create(
            token=self.request.token(self._events_added),
            type=type,
            position=position,
            actor=self.request.actor,
            **fields,
        )
        self._events_added += 1
        return self.event

    def record_die(self, die: NeededDie, thrown: int | None) -> int:
        check_roll(die.formation.name, thrown, die.sides)
        value = thrown or secrets.randbelow(die.sides) + 1
        Die.objects.create(
            formation=die.formation,
            purpose=die.die_key.purpose,
            event_token=die.die_key.ref,
            value=value,
            by=self.request.actor,
            at_the_table=thrown is not None,
        )
        return value

    def settle(self) -> None:
        """Replay, get the dice that are now needed, and note whose career changed."""
        if self._before is None:
            if self.access.rules.campaign.roster_limit:  # which a new round can move
                keep_caps_in_step(self.access, EventLog(self.campaign))
            return
        if self._is_between_games:
            after = self._before.with_added(self.event)
        else:
            after = EventLog(self.campaign, self._watched)
        self.after = after
        self._refuse_objections(self._before, after)
        if self.must_be_assessed:
            for pk, formation in after.formations.items():
                self._refuse_unassessed(formation, after.with_reports.career(pk))
        self._get_dice(self._before, after)
        if self.corrections or not self._is_between_games:  # the rest are never previewed
            self._note_consequences(self._before, after)
        keep_caps_in_step(self.access, after)

    def _note_consequences(self, before: EventLog, after: EventLog) -> None:
        for pk, formation in after.formations.items():
            if pk in self.reorganized:
                self._compare(formation, before.with_reports, after.with_reports)
            elif pk in before.formations:
                self._compare(formation, before, after)
        self._note_reports(after)
        if self.corrections and after.has_campaign_rules:
            self.notices += map(Notice, differences_between(self.access, before, after))

    def _refuse_objections(self, before: EventLog, after: EventLog) -> None:
        """Refuse what this very event makes impossible. What it does to later ones is a warning."""
        if self.event is None or not after.has_campaign_rules:
            return
        if (self.event.type, self.event.status) != (Event.Type.BATTLE, Event.Status.LOGGED):
            # A host's battle may be the very game that a report tells of.
            before = before.with_reports
            after = after.with_reports
        for force_id in self._watched:
            new = _objections_to(self.event, after.state(force_id))
            if new and len(new) > len(_objections_to(self.event, before.state(force_id))):
                raise ValidationError(new)

    def _get_dice(self, before: EventLog, after: EventLog) -> None:
        unthrown = [
            NeededDie(formation, die_key, sides)
            for pk, formation in after.formations.items()
            for die_key, sides in self._unthrown(after, pk).items()
        ]
        for die in unthrown:
            pk = die.formation.pk
            if die.name in self.dice or not self.request.preview:
                after.dice[pk][die.die_key] = self.record_die(die, self.dice.get(die.name))
                after.forget_replays()
            elif pk in before.formations:  # a new one's id, and so its die's name, is not final
                self.needed.append(die)

    def _note_reports(self, after: EventLog) -> None:
        """Point to the waiting reports on which the costs that are shown depend."""
        for each in self.consequences:
            pk = each.formation.pk
            if not any(entry.assessment for entry in each.entries):
                continue
            if pk in self.reorganized:
                text = "These costs count a report that waits, and are paid once it is settled."
            else:
                text = "A report waits. Confirming it measures these changes anew."
            for report in after.reports_of(pk):
                notice = Notice(text, report.get_absolute_url())
                if notice not in self.notices:
                    self.notices.append(notice)

    def _unthrown(self, after: EventLog, formation_id: int) -> dict[DieKey, int]:
        career = after.career(formation_id)
        has_begun = len(career.ledger) > 1 or formation_id in self.starts
        unthrown = dict(career.unthrown) if has_begun else {}
        if formation_id in self.reorganized:
            # A report's own dice are thrown when it is confirmed.
            reports = {report.token for report in after.reports.values()}
            for die_key, sides in after.with_reports.career(formation_id).unthrown.items():
                if die_key.purpose is Purpose.REORGANIZATION and die_key.ref not in reports:
                    unthrown[die_key] = sides
        return unthrown

    def _refuse_unassessed(self, formation: Formation, career: Career) -> None:
        battle = self.request.token(0)
        if any(entry.assessment and entry.ref == battle for entry in career.ledger):
            raise ValidationError(
                f"{formation} has changed since it last fought. Confirm its reorganization first."
            )

    def _compare(self, formation: Formation, before: EventLog, after: EventLog) -> None:
        pk = formation.pk
        old = before.career(pk)
        new = after.career(pk)
        known = {(entry.ref, entry.reason) for entry in old.ledger}
        entries = tuple(entry for entry in new.ledger if (entry.ref, entry.reason) not in known)
        if entries or len(old.ledger) != len(new.ledger):
            was = _xp_and_level(old, before.career(pk, lucky=True)) if old.has_started else "–"
            becomes = _xp_and_level(new, after.career(pk, lucky=True))
            self.consequences.append(Consequence(formation, was, becomes, entries))


def _objections_to(event: Event, state: ForceState) -> list[str]:
    return [each.text for each in state.objections if each.ref == event.token]


def _xp_and_level(worst: Career, best: Career) -> str:
    levels = span(worst.ledger[-1].level.name, best.ledger[-1].level.name)
    return f"{span(worst.xp, best.xp)} ({levels})"


def check_roll(whose: str, roll: int | None, sides: int | None) -> None:
    if roll is not None and sides is not None and not 1 <= roll <= sides:
        raise ValidationError(f"{whose}: a D{sides} shows 1 to {sides}, not {roll}.")


def campaign_write(
    verb: Verb, *, as_host: bool = False, once_closed: bool = False
) -> Callable[
    [Callable[Concatenate[CampaignWrite, P], None]],
    Callable[Concatenate[WriteRequest, P], CampaignWrite],
]:
    def decorate(
        change: Callable[Concatenate[CampaignWrite, P], None],
    ) -> Callable[Concatenate[WriteRequest, P], CampaignWrite]:
        @wraps(change)
        def apply(
            write_request: WriteRequest, /, *args: P.args, **kwargs: P.kwargs
        ) -> CampaignWrite:
            with transaction.atomic():
                write = _begin(write_request, verb, as_host=as_host, once_closed=once_closed)
                if not write.is_repeat:
                    change(write, *args, **kwargs)
                    write.settle()
                    _finish(write, verb)
                return write

        return apply

    return decorate


def _begin(
    write_request: WriteRequest, verb: Verb, *, as_host: bool, once_closed: bool
) -> CampaignWrite:
    write_request.actor.lock()
    access = _lock(write_request, as_host=as_host)
    lock_matches(access.campaign)
    write = CampaignWrite(write_request, access, dict(write_request.dice))
    done = Record.objects.filter(actor=write_request.actor, write_id=write_request.id).first()
    if done:
        if (done.campaign_id, done.verb) != (write_request.campaign_id, verb):
            raise ValidationError(
                "This request's id was already used for something else. Try again."
            )
        write.event = done.event
        write.force = done.force
        write.round = done.round
        write.is_repeat = True
    elif not (access.is_open or once_closed):
        raise ValidationError(f"This {access.campaign.noun} is closed.")
    elif write_request.previewed_at not in (None, access.campaign.revision):
        raise StalePreview("The campaign changed while you were looking. Check the effect again.")
    return write


def _lock(write_request: WriteRequest, *, as_host: bool) -> CampaignAccess:
    actor = write_request.actor
    if write_request.table and not as_host:
        return permissions.lock_for_table(actor, write_request.campaign_id, write_request.table)
    return permissions.load_campaign(actor, write_request.campaign_id, as_host=as_host, lock=True)


def _finish(write: CampaignWrite, verb: Verb) -> None:
    if write.request.preview:
        transaction.set_rollback(True)
        return
    if write.is_blocked:
        raise ValidationError([notice.text for notice in write.notices if notice.blocks])
    keep_matches_in_step(write.campaign)
    Campaign.objects.filter(pk=write.campaign.pk).update(revision=F("revision") + 1)
    write.changed_forces().update(revision=F("revision") + 1)
    consequences = [
        {
            "force": each.formation.force_id,
            "text": f"{each.formation} of {each.formation.force}: {each.before} → {each.after}",
        }
        for each in write.consequences
    ]
    Record.objects.create(
        campaign=write.campaign,
        actor=write.request.actor,
        write_id=write.request.id,
        verb=verb,
        event=write.event,
        force=write.force,
        round=write.round,
        corrections=[asdict(each) for each in write.corrections],
        consequences=consequences if write.corrections else [],
    )
