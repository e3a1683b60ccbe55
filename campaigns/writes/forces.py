"""Enlist a force, and arrange its formations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from armies import writes as army_edits
from armies.access.army_view import Sheet, load_sheet
from armies.models import Role
from campaigns.experience.event_log import Chronicle
from campaigns.forces import fielding
from campaigns.lists.readers import MAX_FORMATIONS
from campaigns.models import Campaign, Event, Force, Formation, Verb
from campaigns.seasons import open_ends
from campaigns.writes import commanders, postings
from campaigns.writes.path import Act, campaign_write, check_roll, die_name
from rules.engine import MAX_CAP, Exact, Purpose, Throw, formations, show

MAX_FORCES = 200
MAX_FORMATIONS_EVER = 1000
"""Of a pasted force, with those disbanded: each of its writes replays them all."""


@dataclass(frozen=True, slots=True)
class Outsider:
    """A formation that has no units here."""

    name: str
    kind: str
    points: Exact
    has_commander: bool = False
    roll: int | None = None


def check_cap(campaign: Campaign, force: Force) -> None:
    if not 1 <= (cap := campaign.cap_of(force)) <= MAX_CAP:
        raise ValidationError(
            f"With its own {force.cap_change:+}, that makes the cap of {force} {cap:,}. "
            f"A cap is from 1 to {MAX_CAP:,}."
        )


def hold_army(act: Act, force: Force) -> Sheet | None:
    campaign = act.campaign
    if force.army_id is None:
        return None
    return army_edits.hold(
        actor=act.write.actor,
        army_id=force.army_id,
        by=f"the campaign “{campaign}”",
        edition=campaign.edition,
        format=campaign.format,
        cap=campaign.cap_of(force),
    )


def stand_down(act: Act, force: Force) -> None:
    act.notices += open_ends.of_leaving(act.visit, force)
    if force.army_id:
        army_edits.release(army_id=force.army_id)
    Force.objects.filter(pk=force.pk).update(left_at=act.now)


def serving(force: Force) -> Force:
    if force.left_at:
        raise ValidationError(f"{force} has left the campaign.")
    return force


def _new_force(act: Act, name: str, *, unclaimed: bool, army_id: UUID | None = None) -> Force:
    if unclaimed and not act.visit.is_host:
        raise PermissionDenied("Only a host can enlist a force for someone else.")
    if act.campaign.forces.count() >= MAX_FORCES:
        raise ValidationError(f"A campaign can have at most {MAX_FORCES} forces.")
    act.force = act.campaign.forces.create(
        name=name, player=None if unclaimed else act.write.actor, army_id=army_id
    )
    act.watch([act.force.pk])
    return act.force


@campaign_write(Verb.ENLIST_ARMY)
def enlist_army(
    act: Act, army_id: UUID, *, name: str = "", unclaimed: bool = False, roll_now: bool = False
) -> None:
    """The army takes on the campaign's terms. One that serves elsewhere is copied first."""
    actor = act.write.actor
    sheet = load_sheet(actor, army_id, Role.OWNER, lock=True)
    if sheet.army.edition.ruleset_id != act.campaign.edition.ruleset_id:
        raise ValidationError({"army": f"{sheet.army} is for another game."})
    if act.campaign.forces.serving().filter(army=army_id).exists():
        raise ValidationError({"army": f"{sheet.army} is already in this campaign."})
    name = name or sheet.army.name
    if sheet.army.held_by:
        sheet = army_edits.copy_army(actor=actor, army_id=army_id)
    force = _new_force(act, name, unclaimed=unclaimed, army_id=sheet.army.pk)
    sheet = hold_army(act, force) or sheet
    force.first_revision = sheet.army.revision
    force.save(update_fields=["first_revision"])
    postings.keep_in_step(force, sheet.design)

    experience, types = act.visit.experience, sheet.rules.unit_types
    leader = next((u for u in sheet.design.units if u.type in types and types[u.type].leads), None)
    leader_commands = experience.row.leader_commands_switch in experience.switches_on
    if leader and leader_commands and not force.army_names_commander:
        commanders.appoint(force, fielding.postings(force).get(leader.attached_to or leader.id))
    if roll_now:
        act.starts = set(force.formations.values_list("pk", flat=True))


@campaign_write(Verb.ENLIST_OUTSIDERS)
def enlist_outsiders(
    act: Act,
    outsiders: Sequence[Outsider],
    *,
    name: str = "",
    unclaimed: bool = False,
    force_id: int | None = None,
) -> None:
    """As a new force, or into one that has no army."""
    if force_id is None:
        force = _new_force(act, name, unclaimed=unclaimed)
    else:
        act.force = force = serving(act.visit.force(force_id))
    if force.army_id:
        raise ValidationError("This force's formations come from its army.")
    chronicle = act.watch([force.pk])
    check_size(len(outsiders), already=force.formations.filter(disbanded_at=None).count())
    if sum(each.has_commander for each in outsiders) + bool(force.commander_id) > 1:
        raise ValidationError("A force has at most one Supreme Commander.")
    for each in outsiders:
        formation = _disbanded_namesake(force, each, chronicle)
        if formation:
            bring_back(act, formation)
        else:
            formation = add_formation(act, force, each, is_latecomer=force_id is not None)
        if each.has_commander:
            set_commander(act, force, formation.pk)


def check_size(count: int, *, already: int = 0) -> None:
    if not 0 < count <= MAX_FORMATIONS - already:
        raise ValidationError(f"A force has from 1 to {MAX_FORMATIONS} formations.")


def add_formation(act: Act, force: Force, outsider: Outsider, *, is_latecomer: bool) -> Formation:
    """Create a formation without units. Only one that enlists with its force has always existed."""
    experience = act.visit.experience
    check_roll(outsider.name, outsider.roll, experience.row.die_sides)
    if outsider.kind not in experience.kinds:
        kinds = ", ".join(experience.kinds)
        raise ValidationError(f"{outsider.name}: its kind must be one of {kinds}.")
    if outsider.points < 0:
        raise ValidationError(f"{outsider.name}: points cannot be negative.")
    if is_latecomer and force.formations.count() >= MAX_FORMATIONS_EVER:
        raise ValidationError(
            f"A force can have had at most {MAX_FORMATIONS_EVER:,} formations. "
            "Rename one of them instead, or enlist a new force."
        )
    formation = force.formations.create(
        name=outsider.name,
        first_edition=act.campaign.edition,
        first_kind=outsider.kind,
        first_points=Decimal(show(outsider.points)),
    )
    if is_latecomer:
        formation.absences.create(until=act.now)
    act.starts.add(formation.pk)
    if outsider.roll:
        act.dice[die_name(formation.pk, Throw(Purpose.START))] = outsider.roll
    return formation


def bring_back(act: Act, formation: Formation) -> None:
    """Return a disbanded formation to its force, with its dice: a new die is not for sale."""
    formation.absences.create(since=formation.disbanded_at, until=act.now)
    formation.disbanded_at = None
    formation.save(update_fields=["disbanded_at"])


def _disbanded_namesake(force: Force, outsider: Outsider, chronicle: Chronicle) -> Formation | None:
    for formation in reversed(chronicle.by_force[force.pk]):
        if formation.disbanded_at and formation.name.casefold() == outsider.name.casefold():
            points = chronicle.tallies[formation.pk].points
            if points != outsider.points:
                raise ValidationError(
                    f"{formation} was disbanded at {show(points)} points, and comes back with its "
                    "experience. Add it at those points, or update the force's list."
                )
            return formation
    return None


def form_up(force: Force) -> None:
    """An army's own writes do this. It is for a force that is new, or from an older release."""
    with transaction.atomic():
        design = postings.locked_design(force)
        if design and Force.objects.serving().filter(pk=force.pk).exists():
            postings.keep_in_step(force, design)


@campaign_write(Verb.REGROUP)
def regroup(act: Act, force_id: int, moves: Mapping[str, int | None]) -> None:
    """Post units to other formations of their force, or with None to one of their own."""
    act.force = force = serving(act.visit.force(force_id))
    design = postings.locked_design(force)
    standing = set(force.formations.filter(disbanded_at=None).values_list("pk", flat=True))
    merged: dict[int, int] = {}
    for key, formation_id in moves.items():
        unit = design.unit(key) if design else None
        if (
            design is None
            or unit is None
            or not formations.forms_up(act.visit.rules, unit)
            or formation_id not in {None, *standing}
        ):
            raise ValidationError("The army has changed. Look at its formations again.")
        if formation_id is None:
            postings.part(force, design, unit)
        else:
            target = merged.get(formation_id, formation_id)
            merged[formation_id] = postings.post_to(force, design, unit, target)
    if design:
        postings.keep_in_step(force, design)


@campaign_write(Verb.RENAME_FORCE)
def rename_force(act: Act, force_id: int, name: str) -> None:
    act.force = serving(act.visit.force(force_id))
    act.force.name = name
    act.force.save(update_fields=["name"])


@campaign_write(Verb.CHANGE_CAP, as_host=True)
def change_cap(act: Act, force_id: int, change: int, reason: str) -> None:
    """``change`` takes the place of any earlier one, and stays when the campaign's cap moves."""
    act.force = force = serving(act.visit.force(force_id))
    if change and not reason:
        raise ValidationError("Give a reason, which every player will see.")
    if (change, reason) != (force.cap_change, force.cap_reason):
        force.cap_change, force.cap_reason = change, reason
        check_cap(act.campaign, force)
        hold_army(act, force)
        force.save(update_fields=["cap_change", "cap_reason"])
        act.add_event(Event.Type.CAP, force=force, cap_change=change, notes=reason)


def set_commander(act: Act, force: Force, formation_id: int | None) -> None:
    if formation_id == force.commander_id:
        return
    if formation_id and not force.formations.filter(pk=formation_id, disbanded_at=None).exists():
        raise ValidationError("That formation is not in this force.")
    if force.army_names_commander:
        raise ValidationError("In this game the army's own units say who commands. Edit the army.")
    commanders.appoint(force, formation_id)
    if force.formations.filter(dice__purpose=Purpose.START).exists():
        act.add_event(Event.Type.COMMANDER, force=force, formation_id=formation_id)


@campaign_write(Verb.MOVE_COMMANDER)
def move_commander(act: Act, force_id: int, formation_id: int | None) -> None:
    act.force = serving(act.visit.force(force_id))
    set_commander(act, act.force, formation_id)


@campaign_write(Verb.THROW_STARTING_DICE)
def throw_starting_dice(
    act: Act, force_id: int, formation_ids: Sequence[int], commander_id: int | None
) -> None:
    """The Supreme Commander is named in the same breath, because the bonus depends on it."""
    act.force = serving(act.visit.force(force_id))
    act.watch([force_id])
    if not act.force.army_names_commander:
        set_commander(act, act.force, commander_id)
    act.starts = set(formation_ids)


@campaign_write(Verb.WITHDRAW_FORCE)
def withdraw_force(act: Act, force_id: int) -> None:
    act.force = serving(act.visit.force(force_id))
    stand_down(act, act.force)
