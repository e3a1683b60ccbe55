"""Where a battle stands in its campaign, and what each side had to field there."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils import timezone

from armies.models import Match, Seat
from campaigns.battles import timing
from campaigns.forces.fielding import Fielded, Fielding, fielding
from campaigns.models import Event, Force, Pairing
from campaigns.permissions import CampaignAccess
from rules.models import Edition

EARLIEST = date(1971, 1, 1)


@dataclass
class BattleContext:
    access: CampaignAccess
    at: datetime
    position: int
    edition: Edition
    battle: Event | None = None
    match: Match | None = None
    revisions: dict[int, int | None] = field(default_factory=dict)

    @classmethod
    def for_new(
        cls,
        access: CampaignAccess,
        at: datetime | None,
        before_id: int | None,
        match: Match | None,
        pairing: Pairing | None,
        moving: int = 0,
    ) -> "BattleContext":
        others = access.campaign.events.exclude(pk=moving)
        events = list(others.select_related("edition", "pairing__round"))
        battles = [event for event in events if event.type == Event.Type.BATTLE]
        now = timezone.now()
        at = min(at, now) if at else timing.usual_time(pairing, match, now)
        if at.date() < EARLIEST:
            raise ValidationError({"played_at": "Give the day on which it was played."})
        if before_id is None:
            following = timing.next_battle(battles, at, pairing)
        else:
            following = next((battle for battle in battles if battle.pk == before_id), None)
            if following is None:
                raise ValidationError({"before": "This campaign has no such battle."})
            at = min(at, following.at)
        earlier = events[: events.index(following)] if following else events
        # A reorganization confirmed after the game was played follows it, even if logged first.
        while earlier and earlier[-1].type != Event.Type.BATTLE and earlier[-1].at > at:
            earlier.pop()
        moves = [event.edition for event in earlier if event.type == Event.Type.EDITION]
        position = earlier[-1].position + 1 if earlier else 1
        edition = moves[-1] if moves else access.campaign.first_edition
        battle_context = cls(access, at, position, edition, match=match)
        if match:
            sealed = dict(match.seats.values_list("army", "army_revision"))
            forces = battle_context.forces().filter(army__in=sealed)
            battle_context.revisions = {
                force.pk: sealed[force.army_id] for force in forces if force.army_id
            }
        return battle_context

    @classmethod
    def of(cls, access: CampaignAccess, battle: Event, at: datetime | None) -> "BattleContext":
        """Place a stored battle. Another date gives it that day's place, edition and lists."""
        revisions = dict(battle.sides.values_list("force", "army_revision"))
        if at in (None, battle.at):
            return cls(
                access, battle.at, battle.position, battle.edition, battle, battle.match, revisions
            )
        moved = cls.for_new(access, at, None, None, battle.pairing, moving=battle.pk)
        return replace(
            moved, battle=battle, match=battle.match, revisions=revisions if battle.match else {}
        )

    def forces(self) -> QuerySet[Force]:
        return self.access.campaign.forces.exclude(left_at__lte=self.at).select_related("army")

    def fielding(self, force: Force) -> Fielding:
        found = fielding(force, self.edition.rules, self.at, self.revisions.get(force.pk))
        if self.battle is None or self.at != self.battle.at:
            return found
        # What the battle already holds stays exactly as it was fielded.
        own = self.battle.results.filter(formation__force=force)
        results = own.select_related("formation", "lineup")
        kept = {r.formation_id: Fielded(r.formation, r.name, r.kind, r.lineup) for r in results}
        merged = {each.formation.pk: each for each in found.formations} | kept
        return replace(found, formations=[merged[pk] for pk in sorted(merged)])

    def open_to_reporter(self, force: Force) -> Collection[int] | None:
        """Return the formations that a reporter may name: of a rival's, those already reported.

        None means all.
        """
        if self.access.runs(force):
            return None
        return set(self.battle.results.values_list("formation", flat=True)) if self.battle else ()


def match_to_log(
    access: CampaignAccess, match_id: UUID | None, pairing: Pairing | None
) -> Match | None:
    """Return the match that was asked for, or else the pairing's if its lists are revealed."""
    if match_id is None:
        if pairing is None or pairing.match_id is None:
            return None
        return loggable_matches(access).filter(pk=pairing.match_id).first()
    match = loggable_matches(access).filter(pk=match_id).first()
    if match is None:
        raise ValidationError(
            "That match is not between two forces here, was called off, or is already logged."
        )
    return match


def loggable_matches(access: CampaignAccess) -> QuerySet[Match]:
    forces = access.campaign.forces.serving().exclude(army=None)
    armies = forces.values("army")
    matches = Match.objects.exclude(stage__in=[Match.Stage.SEALING, Match.Stage.WITHDRAWN])
    seats = Seat.objects.filter(army__in=armies)
    first, second = (Q(pk__in=seats.filter(number=n).values("match")) for n in (1, 2))
    friendly = first & second & Q(is_arranged=False)
    # A pairing's game counts even if one of its players has left since.
    matches = matches.filter(friendly | Q(pairing__round__campaign=access.campaign))
    if not access.is_host:
        own = Q(pk__in=access.user.seats.values("match")) | Q(pairing__first__in=access.table)
        matches = matches.filter(own)
    logged = access.campaign.events.filter(status__in=Event.COUNTING).exclude(match=None)
    return matches.exclude(pk__in=logged.values("match"))
