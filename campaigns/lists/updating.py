"""Replace the list of a force without an army, as one change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError

from campaigns.forces.rosters import Roster, Standing
from campaigns.models import Formation, Verb
from campaigns.writes import forces
from campaigns.writes.forces import Outsider
from campaigns.writes.formations import record_disbanding, record_version
from campaigns.writes.path import Act, Notice, campaign_write
from rules.engine import Exact, Tally, show, show_signed


@dataclass(frozen=True, slots=True)
class UpdatedRow:
    outsider: Outsider
    formation_id: int | None
    """The formation that it is, or None for a new one."""
    added: Exact | None = None
    removed: Exact | None = None
    """With neither, only the net change counts."""


@campaign_write(Verb.UPDATE_LIST)
def update_list(act: Act, force_id: int, rows: Sequence[UpdatedRow]) -> None:
    act.force = force = forces.serving(act.visit.force(force_id))
    if force.army_id:
        raise ValidationError("This force's formations come from its army.")
    forces.check_size(len(rows))
    if sum(row.outsider.has_commander for row in rows) > 1:
        raise ValidationError("A force has at most one Supreme Commander.")
    roster = Roster(act.visit, force, act.watch([force.pk]))
    standings = {standing.formation.pk: standing for standing in roster.standings}
    rows = _with_namesakes(rows, standings)
    _note_total(act, roster, rows)

    staying = {row.formation_id for row in rows}
    for standing in roster.active:
        if standing.formation.pk not in staying:
            text = f"Gone: {standing.name}, with its {standing.expected.xp} experience."
            act.notices.append(Notice(text))
            record_disbanding(act, standing.formation)
    force.refresh_from_db(fields=["commander"])

    commander = None
    for row in rows:
        if row.formation_id:
            formation = _update(act, standings[row.formation_id], row)
        else:
            formation = forces.add_formation(act, force, row.outsider, is_latecomer=True)
            act.notices.append(Notice(f"New: {formation}, of {show(row.outsider.points)} points."))
        if row.outsider.has_commander:
            commander = formation
    commander_id = commander.pk if commander else None
    if commander_id != force.commander_id:
        act.notices.append(Notice(f"The Supreme Commander is with {commander or 'nobody'}."))
        forces.set_commander(act, force, commander_id)


def _with_namesakes(
    rows: Sequence[UpdatedRow], standings: Mapping[int, Standing]
) -> list[UpdatedRow]:
    """Match each new row to an unmatched formation of its name: a new die is not for sale."""
    unmatched = dict(standings)
    for row in rows:
        if row.formation_id and unmatched.pop(row.formation_id, None) is None:
            taken = standings.get(row.formation_id)
            name = taken.name if taken else "one formation"
            raise ValidationError(f"Two rows are both {name}. Make one of them a new formation.")
    by_name = {standing.name.casefold(): pk for pk, standing in unmatched.items()}
    matched = []
    for row in rows:
        formation_id = row.formation_id or by_name.pop(row.outsider.name.casefold(), None)
        matched.append(replace(row, formation_id=formation_id))
    return matched


def _note_total(act: Act, roster: Roster, rows: Sequence[UpdatedRow]) -> None:
    total = sum(row.outsider.points for row in rows)
    text = f"{roster.force} has {show(roster.total)} points now, and {show(total)} afterwards."
    if total > roster.cap:
        text += f" That is {show(total - roster.cap)} over its cap."
    act.notices.append(Notice(text))


def _update(act: Act, standing: Standing, row: UpdatedRow) -> Formation:
    formation = standing.formation
    if formation.disbanded_at:
        forces.bring_back(act, formation)
        act.notices.append(Notice(f"Back: {formation}, with its {standing.career.xp} experience."))
    if row.outsider.name != formation.name:
        act.notices.append(Notice(f"{formation} is renamed {row.outsider.name}."))
        formation.name = row.outsider.name
        formation.save(update_fields=["name"])
    chronicle = standing.chronicle.with_reports
    now = chronicle.tallies[formation.pk]
    is_net = row.added is None and row.removed is None
    if is_net:
        version = chronicle.after_net_change(formation.pk, row.outsider.points - now.points)
    else:
        version = _after_swap(now, row)
    if version != now:
        record_version(act, replace(standing, can_change=True), version, is_net=is_net)
    return formation


def _after_swap(now: Tally, row: UpdatedRow) -> Tally:
    """Apply the points that were typed as added or removed. Either one gives the other."""
    net = row.outsider.points - now.points
    added = net + (row.removed or 0) if row.added is None else row.added
    removed = added - net if row.removed is None else row.removed
    if min(added, removed) < 0 or added - removed != net:
        raise ValidationError(
            f"{row.outsider.name} goes from {show(now.points)} to {show(row.outsider.points)} "
            f"points, so its points added, less those removed, must be {show_signed(net)}."
        )
    return now.plus(added, removed)
