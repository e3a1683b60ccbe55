"""Enlist a force, and arrange its formations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, count
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q

from armies import writes as army_writes
from armies.access.army_view import load_army
from armies.models import Role
from campaigns.experience.event_log import EventLog
from campaigns.forces import fielding
from campaigns.lists.readers import MAX_FORMATIONS
from campaigns.models import Campaign, Event, Force, Formation, Verb
from campaigns.seasons import open_ends
from campaigns.writes import assignments, commanders
from campaigns.writes.path import CampaignWrite, campaign_write, check_roll, die_name
from campaigns.writes.terms import lock_army_terms
from rules.engine import MAX_CAP, DieKey, Exact, Purpose, pack, show
from rules.games import game_of

ARMY_CHANGED = "The army has changed. Look at its formations again."
MAX_FORCES = 200
MAX_FORMATIONS_EVER = 1000
"""Counts a pasted force's disbanded formations too, since each of its writes replays them all."""


@dataclass(frozen=True, slots=True)
class ImportedFormation:
    """A formation that has no units here."""

    name: str
    kind: str
    points: Exact
    has_commander: bool = False
    roll: int | None = None


def check_cap(campaign: Campaign, force: Force) -> None:
    cap = campaign.cap_of(force)
    if not 1 <= cap <= MAX_CAP:
        raise ValidationError(
            f"With its own {force.cap_change:+}, that makes the cap of {force} {cap:,}. "
            f"A cap is from 1 to {MAX_CAP:,}."
        )


def stand_down(write: CampaignWrite, force: Force) -> None:
    write.notices += open_ends.of_leaving(write.access, force)
    if force.army_id:
        army_writes.unlock_terms(army_id=force.army_id)
    Force.objects.filter(pk=force.pk).update(left_at=write.now)


def serving(force: Force) -> Force:
    if force.left_at:
        raise ValidationError(f"{force} has left the campaign.")
    return force


def serving_force(write: CampaignWrite, force_id: int) -> Force:
    """Find the force that a write is about. The actor must run it, and it must not have left."""
    write.force = serving(write.access.force(force_id))
    return write.force


def new_force(write: CampaignWrite, name: str, *, unclaimed: bool) -> Force:
    if unclaimed and not write.access.is_host:
        raise PermissionDenied("Only a host can enlist a force for someone else.")
    if write.campaign.forces.count() >= MAX_FORCES:
        raise ValidationError(f"A campaign can have at most {MAX_FORCES} forces.")
    write.force = write.campaign.forces.create(
        name=name, player=None if unclaimed else write.request.actor
    )
    return write.force


def check_list_may_change(write: CampaignWrite, force: Force) -> None:
    frozen_at = write.campaign.list_frozen_at(force)
    if frozen_at and frozen_at <= write.now and not write.access.is_host:
        raise ValidationError("The lists are final. A host can unlock yours.")


def _note_handing_in(write: CampaignWrite, force: Force) -> None:
    force.listed_at = write.now
    force.save(update_fields=["listed_at", "army"])


def _force_for_an_army(write: CampaignWrite, force_id: int) -> Force:
    force = serving_force(write, force_id)
    if force.has_list:
        raise ValidationError(f"{force} has a list already.")
    if force.player_id not in (None, write.request.actor.pk):
        raise PermissionDenied("Only a force's own player can give it an army.")
    return force


def _unused_name(write: CampaignWrite, army_name: str) -> str:
    """Name a force after its army. Many armies keep the name that they were started with."""
    taken = {force.name.casefold() for force in write.campaign.forces.serving()}
    name = army_name
    marks = chain([str(write.request.actor)[:30]], count(2))
    while name.casefold() in taken:
        ending = f" ({next(marks)})"
        name = army_name[: pack.NAME_LENGTH - len(ending)] + ending
    return name


@campaign_write(Verb.ENLIST_ARMY)
def enlist_army(
    write: CampaignWrite,
    army_id: UUID,
    *,
    name: str = "",
    unclaimed: bool = False,
    roll_now: bool = False,
    force_id: int | None = None,
) -> None:
    """Enlist an army on the campaign's terms, as a new force or as the list of one that has none.

    One that serves elsewhere is copied first.
    """
    actor = write.request.actor
    view = load_army(actor, army_id, Role.OWNER, lock=True)
    if view.army.edition.ruleset_id != write.campaign.edition.ruleset_id:
        raise ValidationError({"army": f"{view.army} is for another game."})
    if write.campaign.forces.serving().filter(army=army_id).exists():
        raise ValidationError({"army": f"{view.army} is already in this campaign."})
    name = name or _unused_name(write, view.army.name)
    if view.army.held_by:
        view = army_writes.copy_army(actor=actor, army_id=army_id)
    if force_id is None:
        force = new_force(write, name, unclaimed=unclaimed)
    else:
        force = _force_for_an_army(write, force_id)
    write.watch([force.pk])
    force.army_id = view.army.pk
    _note_handing_in(write, force)
    view = lock_army_terms(write.access, force) or view
    force.first_revision = view.army.revision
    force.save(update_fields=["first_revision"])
    assignments.keep_in_step(force, view.design)

    experience = write.access.experience
    types = view.rules.unit_types
    leader = next((u for u in view.design.units if u.type in types and types[u.type].leads), None)
    leader_commands = experience.row.leader_commands_switch in experience.switches_on
    if leader and leader_commands and not force.army_names_commander:
        commanders.appoint(force, fielding.assignments(force).get(leader.attached_to or leader.id))
    if roll_now or write.campaign.is_event:
        write.starts = set(force.formations.values_list("pk", flat=True))


@campaign_write(Verb.ENLIST_IMPORTED)
def enlist_imported(
    write: CampaignWrite,
    imported_formations: Sequence[ImportedFormation],
    *,
    name: str = "",
    unclaimed: bool = False,
    force_id: int | None = None,
) -> None:
    """Enlist formations as a new force, or into one that has no army."""
    if force_id is None:
        force = new_force(write, name, unclaimed=unclaimed)
    else:
        force = serving_force(write, force_id)
    if force.army_id:
        raise ValidationError("This force's formations come from its army.")
    had_list = force.has_list
    if had_list:
        check_list_may_change(write, force)
    else:
        _note_handing_in(write, force)
    event_log = write.watch([force.pk])
    check_size(len(imported_formations), already=force.formations.filter(disbanded_at=None).count())
    with_commander = [each for each in imported_formations if each.has_commander]
    if len(with_commander) > 1 or (with_commander and force.commander_id):
        raise ValidationError("A force has at most one Supreme Commander.")
    for each in imported_formations:
        formation = _disbanded_namesake(force, each, event_log)
        if formation:
            bring_back(write, formation)
        else:
            formation = add_formation(write, force, each, is_latecomer=had_list)
        if each.has_commander:
            set_commander(write, force, formation.pk)


def check_size(count: int, *, already: int = 0) -> None:
    if not 0 < count <= MAX_FORMATIONS - already:
        raise ValidationError(f"A force has from 1 to {MAX_FORMATIONS} formations.")


def add_formation(
    write: CampaignWrite, force: Force, imported: ImportedFormation, *, is_latecomer: bool
) -> Formation:
    """Create a formation without units. Only one that enlists with its force has always existed."""
    experience = write.access.experience
    check_roll(imported.name, imported.roll, experience.row.die_sides)
    if imported.kind not in experience.kinds:
        kinds = ", ".join(experience.kinds)
        raise ValidationError(f"{imported.name}: its kind must be one of {kinds}.")
    if imported.points < 0:
        raise ValidationError(f"{imported.name}: points cannot be negative.")
    if is_latecomer and force.formations.count() >= MAX_FORMATIONS_EVER:
        raise ValidationError(
            f"A force can have had at most {MAX_FORMATIONS_EVER:,} formations. "
            "Rename one of them instead, or enlist a new force."
        )
    formation = force.formations.create(
        name=imported.name,
        first_edition=write.campaign.edition,
        first_kind=imported.kind,
        first_points=Decimal(show(imported.points)),
    )
    if is_latecomer:
        formation.absences.create(until=write.now)
    write.starts.add(formation.pk)
    if imported.roll and experience.row.die_sides:
        write.dice[die_name(formation.pk, DieKey(Purpose.START))] = imported.roll
    return formation


def bring_back(write: CampaignWrite, formation: Formation) -> None:
    """Return a disbanded formation to its force, with its dice: a new die is not for sale."""
    formation.absences.create(since=formation.disbanded_at, until=write.now)
    formation.disbanded_at = None
    formation.save(update_fields=["disbanded_at"])


def _disbanded_namesake(
    force: Force, imported: ImportedFormation, event_log: EventLog
) -> Formation | None:
    for formation in reversed(event_log.by_force[force.pk]):
        if formation.disbanded_at and formation.name.casefold() == imported.name.casefold():
            points = event_log.tallies[formation.pk].points
            if points != imported.points:
                raise ValidationError(
                    f"{formation} was disbanded at {show(points)} points, and comes back with its "
                    "experience. Add it at those points, or update the force's list."
                )
            return formation
    return None


def create_missing_formations(force: Force) -> None:
    """Give formations to the units of a force that is new, or from an older release.

    After that, an army's own writes do this.
    """
    with transaction.atomic():
        design = assignments.locked_design(force)
        if design and Force.objects.serving().filter(pk=force.pk).exists():
            assignments.keep_in_step(force, design)


@campaign_write(Verb.REGROUP)
def regroup(write: CampaignWrite, force_id: int, moves: Mapping[str, int | None]) -> None:
    """Assign units to other formations of their force, or with None to one of their own."""
    force = serving_force(write, force_id)
    if write.access.rules.campaign.is_used and assignments.has_fought(force.formations.all()):
        raise ValidationError(
            "In this game a formation keeps its injuries and skills, so a force is grouped only "
            "before its first battle."
        )
    design = assignments.locked_design(force)
    present = set(force.formations.filter(disbanded_at=None).values_list("pk", flat=True))
    if design is None:
        raise ValidationError(ARMY_CHANGED)
    units = {unit.id: unit for unit in game_of(write.access.rules).formation_units(design)}
    merged: dict[int, int] = {}
    for key, formation_id in moves.items():
        unit = units.get(key)
        if unit is None or formation_id not in {None, *present}:
            raise ValidationError(ARMY_CHANGED)
        if formation_id is None:
            assignments.part(force, design, unit)
        else:
            target = merged.get(formation_id, formation_id)
            merged[formation_id] = assignments.assign_to(force, design, unit, target)
    assignments.keep_in_step(force, design)


@campaign_write(Verb.RENAME_FORCE)
def rename_force(write: CampaignWrite, force_id: int, name: str) -> None:
    force = serving_force(write, force_id)
    force.name = name
    force.save(update_fields=["name"])


@campaign_write(Verb.CHANGE_CAP, as_host=True)
def change_cap(write: CampaignWrite, force_id: int, change: int, reason: str) -> None:
    """Set how far a force's cap is from the campaign's. It stays so when that one moves."""
    force = serving_force(write, force_id)
    if change and not reason:
        raise ValidationError("Give a reason, which every player will see.")
    if (change, reason) != (force.cap_change, force.cap_reason):
        force.cap_change = change
        force.cap_reason = reason
        check_cap(write.campaign, force)
        lock_army_terms(write.access, force)
        force.save(update_fields=["cap_change", "cap_reason"])
        write.add_event(Event.Type.CAP, force=force, cap_change=change, notes=reason)


def set_commander(write: CampaignWrite, force: Force, formation_id: int | None) -> None:
    if formation_id == force.commander_id:
        return
    if formation_id and not force.formations.filter(pk=formation_id, disbanded_at=None).exists():
        raise ValidationError("That formation is not in this force.")
    if force.army_names_commander:
        raise ValidationError("In this game the army's own units say who commands. Edit the army.")
    commanders.appoint(force, formation_id)
    if force.formations.filter(Q(dice__purpose=Purpose.START) | Q(results__isnull=False)).exists():
        write.add_event(Event.Type.COMMANDER, force=force, formation_id=formation_id)


@campaign_write(Verb.MOVE_COMMANDER)
def move_commander(write: CampaignWrite, force_id: int, formation_id: int | None) -> None:
    set_commander(write, serving_force(write, force_id), formation_id)


@campaign_write(Verb.THROW_STARTING_DICE)
def throw_starting_dice(
    write: CampaignWrite, force_id: int, formation_ids: Sequence[int], commander_id: int | None
) -> None:
    """Throw the starting dice, and name the Supreme Commander, on whom the bonus depends."""
    force = serving_force(write, force_id)
    write.watch([force_id])
    if not force.army_names_commander:
        set_commander(write, force, commander_id)
    write.starts = set(formation_ids)


@campaign_write(Verb.WITHDRAW_FORCE)
def withdraw_force(write: CampaignWrite, force_id: int) -> None:
    stand_down(write, serving_force(write, force_id))
