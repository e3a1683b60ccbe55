"""What a force consists of, now or at some moment in the past."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max, Min

from armies.history import snapshots
from armies.models import Army
from campaigns.models import Absence, Assignment, Event, Force, Formation, Lineup, Result
from rules import engine
from rules.engine import formations
from rules.games import game_of


@dataclass(frozen=True, slots=True)
class Fielded:
    formation: Formation
    name: str
    kind: str
    lineup: Lineup | None


@dataclass(frozen=True, slots=True)
class Fielding:
    force: Force
    revision: int | None
    formations: Sequence[Fielded]
    faction: str = ""


def current_design(army: Army) -> engine.Army:
    return army.design(army.units.filter(removed_at=None))


def design_at(force: Force, army: Army, at: datetime) -> engine.Army:
    return snapshots.rebuild(army, _revision_at(force, army, at))


def _revision_at(force: Force, army: Army, at: datetime) -> int:
    """Find the army's revision at a time. Before it enlisted, that is the one it enlisted with."""
    then = army.changes.filter(at__lte=at).aggregate(revision=Max("revision"))["revision"]
    return max(then or 0, force.first_revision)


def assignments(force: Force, at: datetime | None = None) -> dict[str, int]:
    """Map each unit to its formation.

    An assignment made before either formation had fought is how they began, and holds at any date.
    """
    assigned: dict[str, int] = {}
    first_logged = _first_logged(force) if at else {}
    rows = Assignment.objects.filter(formation__force=force)
    for key, formation_id, since in rows.values_list("unit_key", "formation", "since"):
        had_fought = key in assigned and any(
            first_logged.get(pk, since) < since for pk in (assigned[key], formation_id)
        )
        if at is None or since <= at or not had_fought:
            assigned[key] = formation_id
    return assigned


def _first_logged(force: Force) -> dict[int, datetime]:
    """Tell when each formation's first battle was entered, which may be long after its game."""
    results = Result.objects.filter(formation__force=force).exclude(
        battle__status=Event.Status.DECLINED
    )
    firsts = results.order_by().values_list("formation").annotate(Min("battle__records__at"))
    entered = {pk: at for pk, at in firsts if at}
    # All of a side counts as having fought in a report that tells nothing of it yet.
    reports = Event.objects.filter(status=Event.Status.REPORTED, sides__force=force)
    untold = reports.exclude(results__formation__force=force)
    reported = untold.aggregate(first=Min("records__at"))["first"]
    if reported:
        for pk in force.formations.values_list("pk", flat=True):
            entered[pk] = min(reported, entered.get(pk, reported))
    return entered


def lineups(
    force: Force, rules: engine.Edition, design: engine.Army, at: datetime | None = None
) -> dict[int, formations.Lineup]:
    """Group a design's units by the formation that each is assigned to."""
    return game_of(rules).lineups(design, assignments(force, at))


def fielding(
    force: Force, rules: engine.Edition, at: datetime, revision: int | None = None
) -> Fielding:
    """Return the force at that moment, or with its army at a given revision."""
    absences = Absence.objects.filter(formation__force=force, until__gt=at).exclude(since__gt=at)
    not_absent = force.formations.exclude(pk__in=absences.values("formation"))
    present = list(not_absent.exclude(disbanded_at__lte=at))
    overrides = Event.objects.filter(
        formation__force=force, type=Event.Type.KIND, status=Event.Status.LOGGED, at__lte=at
    )
    kinds = dict(overrides.values_list("formation", "kind"))
    army = force.army
    if army is None:
        fielded = [Fielded(f, f.name, kinds.get(f.pk) or f.first_kind, None) for f in present]
        return Fielding(force, None, fielded)

    if revision is None:
        revision = _revision_at(force, army, at)
    design = snapshots.rebuild(army, revision)
    found = lineups(force, rules, design, at)
    fielded = []
    for formation in present:
        lineup = found.get(formation.pk)
        if lineup is not None:
            kind = kinds.get(formation.pk) or formations.proposed_kind(rules, lineup).key
            fielded.append(Fielded(formation, formation.name, kind, Lineup.of(lineup)))
    return Fielding(force, revision, fielded, design.faction)
