"""Which formation each unit serves in. Call these under the lock of the force's army."""

from typing import Any

from django.db.models import QuerySet

from armies.models import Army
from campaigns.forces import fielding
from campaigns.models import Assignment, Die, Event, Force, Formation, Result
from campaigns.writes import commanders
from rules import engine
from rules.engine import Purpose, formations
from rules.games import game_of


def locked_design(force: Force) -> engine.Army | None:
    """Lock a force's army, and return its design.

    A campaign's lock is taken before an army's, and an army's own writes take only theirs.
    """
    if force.army_id is None:
        return None
    return fielding.current_design(Army.objects.select_for_update().get(pk=force.army_id))


def follow_army(army: Army, design: engine.Army, **signal: Any) -> None:
    for force in Force.objects.serving().filter(army=army).select_related("campaign__edition"):
        keep_in_step(force, design)


def keep_in_step(force: Force, design: engine.Army) -> None:
    """Give each new unit a formation, and each unnamed formation its first unit's name."""
    rules = force.campaign.edition.rules
    present = force.formations.filter(disbanded_at=None).in_bulk()
    known = fielding.assignments(force)
    assigned = {key: pk for key, pk in known.items() if pk in present}
    for pk, lineup in game_of(rules).lineups(design, assigned).items():
        formation = present[pk]
        name = rules.unit_name(lineup.units[0])
        if not formation.is_named and formation.name != name:
            force.formations.filter(pk=pk, is_named=False).update(name=name)
        if rules.campaign.is_used and len(lineup.units) == 1:
            _follow_entry(force, formation, lineup.units[0])
    for unit in game_of(rules).formation_units(design):
        if unit.id in assigned:
            continue
        if unit.id in known:
            assign_alone(force, design, unit)
        else:
            _new_formation(force, unit)
    if force.army_names_commander:
        commanders.follow(force, design)


def assign_alone(force: Force, design: engine.Army, unit: engine.Unit) -> None:
    """Put a unit in a formation of its own. It returns to its old one, or it could roll anew."""
    assigned = fielding.assignments(force)
    current = assigned.pop(unit.id, None)
    occupied = game_of(force.campaign.edition.rules).lineups(design, assigned)
    own = Assignment.objects.filter(formation__force=force, unit_key=unit.id)
    own = own.exclude(formation__in=list(occupied))
    earlier = own.filter(formation__dice__purpose=Purpose.START).last() or own.last()
    if earlier is None:
        _new_formation(force, unit)
        return
    force.formations.filter(pk=earlier.formation_id).update(disbanded_at=None)
    if earlier.formation_id != current:
        Assignment.objects.create(formation_id=earlier.formation_id, unit_key=unit.id)


def assign_to(force: Force, design: engine.Army, unit: engine.Unit, formation_id: int) -> int:
    """Put a unit in a formation, and return the one that they are now in together."""
    assigned = fielding.assignments(force)
    lineups = game_of(force.campaign.edition.rules).lineups(design, assigned)
    source = assigned.get(unit.id)
    moving = [unit]
    started = force.formations.filter(dice__purpose=Purpose.START).values_list("pk", flat=True)
    is_last = source in lineups and len(lineups[source].units) == 1
    if source and is_last and source in started and _has_newer_die(formation_id, source):
        # It would leave its die behind for a fresh one, so the others come to it instead.
        moving = list(lineups[formation_id].units) if formation_id in lineups else []
        formation_id = source
    # It keeps the name that it has, whichever unit now comes first.
    force.formations.filter(pk=formation_id).update(is_named=True)
    Assignment.objects.bulk_create(
        Assignment(formation_id=formation_id, unit_key=u.id) for u in moving
    )
    return formation_id


def _has_newer_die(formation_id: int, than: int) -> bool:
    """Tell whether its die is unthrown, or was thrown since its units left and not fought on."""
    die = Die.objects.filter(formation=formation_id, purpose=Purpose.START).first()
    if die is None:
        return True
    units = Assignment.objects.filter(formation=formation_id).values("unit_key")
    came_from_it = Assignment.objects.filter(formation=than, unit_key__in=units, since__lt=die.at)
    return came_from_it.exists() and not Result.objects.filter(formation=formation_id).exists()


def part(force: Force, design: engine.Army, unit: engine.Unit) -> None:
    """Take a unit out of its formation.

    Until that has fought, its die goes with the unit that it was thrown for, and the others leave.
    """
    assigned = fielding.assignments(force)
    lineups = game_of(force.campaign.edition.rules).lineups(design, assigned)
    source = force.formations.filter(pk=assigned.get(unit.id, 0), results=None).first()
    die = source and source.dice.filter(purpose=Purpose.START).first()
    if source and die:
        before_the_die = source.assignments.filter(since__lt=die.at)
        founders = set(before_the_die.values_list("unit_key", flat=True))
        others = [each for each in lineups[source.pk].units if each.id != unit.id]
        if others and unit.id in founders and founders.isdisjoint(each.id for each in others):
            for each in others:
                assign_alone(force, design, each)
            return
    assign_alone(force, design, unit)


def split(force: Force, design: engine.Army, formation: Formation) -> bool:
    """Part a formation's units, and tell whether it had any. The longest-serving one keeps it."""
    lineup = fielding.lineups(force, force.campaign.edition.rules, design).get(formation.pk)
    if lineup is None:
        return False
    arrivals = list(formation.assignments.values_list("unit_key", flat=True))
    for unit in sorted(lineup.units, key=lambda unit: arrivals.index(unit.id))[1:]:
        assign_alone(force, design, unit)
    return True


def has_fought(formations_asked: QuerySet[Formation]) -> bool:
    return formations_asked.filter(results__battle__status__in=Event.COUNTING).exists()


def _entry_of(rules: engine.Edition, unit: engine.Unit) -> str:
    entry = rules.entry_for(unit)
    return entry.id if entry else unit.type


def _follow_entry(force: Force, formation: Formation, unit: engine.Unit) -> None:
    """Start a unit anew if it has become another entry. Changing it back brings its old self."""
    entry = _entry_of(force.campaign.edition.rules, unit)
    own = force.formations.filter(pk=formation.pk)
    if entry == formation.first_entry:
        return
    earlier = force.formations.filter(assignments__unit_key=unit.id, first_entry=entry).first()
    if earlier:
        earlier.assignments.create(unit_key=unit.id)
    elif formation.first_entry and has_fought(own):
        _new_formation(force, unit)
    else:
        own.update(first_entry=entry)


def _new_formation(force: Force, unit: engine.Unit) -> None:
    edition = force.campaign.edition
    formation = force.formations.create(
        name=edition.rules.unit_name(unit),
        is_named=False,
        first_edition=edition,
        first_entry=_entry_of(edition.rules, unit),
        first_kind=formations.proposed_kind(edition.rules, formations.Lineup((unit,))).key,
    )
    formation.assignments.create(unit_key=unit.id)
