"""Changes to one formation."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import F

from armies.models import Match, Seat
from campaigns.forces.rosters import Roster, RosterRow
from campaigns.models import Event, Force, Formation, Lineup, Verb
from campaigns.writes import assignments
from campaigns.writes.forces import check_list_may_change, serving
from campaigns.writes.path import CampaignWrite, Notice, campaign_write, check_roll, die_name
from rules.engine import MAX_WHOLE_DIGITS, DieKey, Exact, Purpose, Tally, Version, show


def _in_service(write: CampaignWrite, formation_id: int) -> Formation:
    formation = write.access.formation(formation_id)
    write.force = serving(formation.force)
    return formation


@campaign_write(Verb.RENAME)
def rename(write: CampaignWrite, formation_id: int, name: str, honors: Sequence[str]) -> None:
    formation = _in_service(write, formation_id)
    if name != formation.name:
        formation.name = name
        formation.is_named = True
    # An honor that was lost with experience keeps its name, for when it is won back.
    formation.honors = [*honors, *formation.honors[len(honors) :]]
    formation.save(update_fields=["name", "is_named", "honors"])


@campaign_write(Verb.DISBAND)
def disband(write: CampaignWrite, formation_id: int) -> None:
    """Disband a formation, and keep its history. Any units part, and re-form around it."""
    formation = _in_service(write, formation_id)
    if write.access.rules.campaign.is_used and formation.force.army_id:
        raise ValidationError("In this game, remove its units from the army instead.")
    check_list_may_change(write, formation.force)
    if not formation.disbanded_at:
        record_disbanding(write, formation)


def record_disbanding(write: CampaignWrite, formation: Formation) -> None:
    force = formation.force
    design = assignments.locked_design(formation.force)
    lives_on = design is not None and assignments.split(force, design, formation)
    if not lives_on:
        Formation.objects.filter(pk=formation.pk).update(disbanded_at=write.now)
        Force.objects.filter(commander=formation).update(commander=None)
    notes = "It re-formed at once, since it has units." if lives_on else ""
    write.add_event(Event.Type.DISBANDING, force=force, formation=formation, notes=notes)


@campaign_write(Verb.SET_KIND, as_host=True)
def set_kind(write: CampaignWrite, formation_id: int, kind: str) -> None:
    """Set a formation's kind. With none, it goes back to the one that its units suggest."""
    formation = _in_service(write, formation_id)
    if kind not in write.access.experience.kinds and (kind or formation.first_points is not None):
        raise ValidationError("These rules have no such kind of formation.")
    write.add_event(Event.Type.KIND, force=formation.force, formation=formation, kind=kind)


@campaign_write(Verb.ADJUST, as_host=True)
def adjust(write: CampaignWrite, formation_id: int, xp: int, reason: str) -> None:
    formation = write.access.formation(formation_id)
    if not xp or not reason:
        raise ValidationError("An adjustment needs a number other than 0, and a reason.")
    write.watch([formation.force_id])
    write.add_event(
        Event.Type.ADJUSTMENT, force=formation.force, formation=formation, xp=xp, notes=reason
    )


@campaign_write(Verb.REORGANIZE)
def reorganize(
    write: CampaignWrite,
    formation_id: int,
    *,
    change: tuple[Exact, Exact] | None = None,
    totals: tuple[Exact, Exact] | None = None,
    roll: int | None = None,
    fingerprint: str | None = None,
) -> None:
    """Confirm a formation's change, and pay for it.

    One without units gives its points added and removed: as a ``change`` to what it is now, or
    as ``totals`` since it last fought. ``fingerprint`` is that of the units that the actor saw.
    """
    formation = _in_service(write, formation_id)
    if formation.force.army_id is None:
        check_list_may_change(write, formation.force)
    check_roll(formation.name, roll, write.access.experience.row.die_sides)
    event_log = write.watch([formation.force_id])
    roster_row = Roster(write.access, formation.force, event_log).row_of(formation_id)
    if not roster_row.is_active:
        raise ValidationError(f"{formation} is disbanded, or has no units.")
    if isinstance(roster_row.version, Tally):
        version = _new_tally(roster_row, roster_row.version, change, totals)
        event = record_version(write, roster_row, version)
    else:
        if any(change or totals or ()):
            raise ValidationError({"added": "This formation has units: change them in its army."})
        if fingerprint not in (None, roster_row.fingerprint):
            raise ValidationError("Its units have changed since you looked. Check them again.")
        if not roster_row.owes:
            return
        refuse_while_sealed(formation.force)
        event = record_version(write, roster_row, roster_row.version)
    if roll:
        write.dice[die_name(formation.pk, DieKey(Purpose.REORGANIZATION, event.token))] = roll


def _new_tally(
    roster_row: RosterRow,
    now: Tally,
    change: tuple[Exact, Exact] | None,
    totals: tuple[Exact, Exact] | None,
) -> Tally:
    if change:
        base = now
        added, removed = change
    elif totals:
        last = roster_row.expected.last_fielded
        base = last if isinstance(last, Tally) else Tally(now.first_points)
        added, removed = totals
    else:
        raise ValidationError({"added": "Give the points added and removed since it last fought."})
    if min(added, removed) < 0:
        raise ValidationError("Points added and removed are 0 or more.")
    if removed > base.points + added:
        raise ValidationError(
            {"removed": f"It has only {show(base.points + added)} points to remove."}
        )
    return base.plus(added, removed)


def record_version(
    write: CampaignWrite, roster_row: RosterRow, version: Version, *, is_net: bool = False
) -> Event:
    """Store what a formation has become, for the replay to price."""
    formation = roster_row.formation
    fields: dict[str, Any] = {}
    if isinstance(version, Tally):
        before = roster_row.event_log.with_reports.tallies[formation.pk]
        added = version.added - before.added
        removed = version.removed - before.removed
        if max(version.points, added, removed) >= 10**MAX_WHOLE_DIGITS:
            raise ValidationError(f"{formation}: points have at most {MAX_WHOLE_DIGITS} digits.")
        fields["is_net"] = is_net
        fields["added"] = Decimal(show(added))
        fields["removed"] = Decimal(show(removed))
        text = f"{formation} goes from {show(before.points)} to {show(version.points)} points."
        if version.points == before.points:
            text = f"{formation} stays at {show(version.points)} points."
        write.notices.append(Notice(text))
    else:
        fields["lineup"] = Lineup.of(version)
        Lineup.store([fields["lineup"]])
    found = roster_row.expected.change_to(version, roster_row.rules)
    if found:
        fields["assessment"] = {
            name: show(getattr(found, name)) for name in ("added", "removed", "fielded")
        }
    write.reorganized.add(formation.pk)
    return write.add_event(
        Event.Type.REORGANIZATION,
        force=formation.force,
        formation=formation,
        after_report=roster_row.waiting_report,
        **fields,
    )


def refuse_while_sealed(force: Force) -> None:
    """Refuse a change while a list is sealed: the older list would be fielded after it."""
    seats = Seat.objects.filter(army=force.army_id, match__stage=Match.Stage.SEALING)
    if seats.filter(army_revision__lt=F("army__revision")).exists():
        raise ValidationError(
            "An earlier list of this army is sealed in a match. "
            "Confirm this once the lists are revealed, or take that list back."
        )
