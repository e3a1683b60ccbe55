"""Replace the list of a force without an army, as one change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError

from campaigns.forces.rosters import Roster, RosterRow
from campaigns.models import Formation, Verb
from campaigns.writes import forces
from campaigns.writes.forces import ImportedFormation
from campaigns.writes.formations import record_disbanding, record_version
from campaigns.writes.path import CampaignWrite, Notice, campaign_write
from rules.engine import Exact, Tally, show, show_signed


@dataclass(frozen=True, slots=True)
class UpdatedRow:
    imported: ImportedFormation
    formation_id: int | None
    """The formation that it is, or None for a new one."""
    added: Exact | None = None
    removed: Exact | None = None
    """If neither is given, only the net change counts."""


@campaign_write(Verb.UPDATE_LIST)
def update_list(write: CampaignWrite, force_id: int, rows: Sequence[UpdatedRow]) -> None:
    force = forces.serving_force(write, force_id)
    if force.army_id:
        raise ValidationError("This force's formations come from its army.")
    forces.check_list_may_change(write, force)
    forces.check_size(len(rows))
    if sum(row.imported.has_commander for row in rows) > 1:
        raise ValidationError("A force has at most one Supreme Commander.")
    roster = Roster(write.access, force, write.watch([force.pk]))
    roster_rows = {roster_row.formation.pk: roster_row for roster_row in roster.rows}
    rows = _with_namesakes(rows, roster_rows)
    _note_total(write, roster, rows)

    staying = {row.formation_id for row in rows}
    for roster_row in roster.active:
        if roster_row.formation.pk not in staying:
            text = f"Gone: {roster_row.name}, with its {roster_row.expected.xp} experience."
            write.notices.append(Notice(text))
            record_disbanding(write, roster_row.formation)
    force.refresh_from_db(fields=["commander"])

    commander = None
    for row in rows:
        if row.formation_id:
            formation = _update(write, roster_rows[row.formation_id], row)
        else:
            formation = forces.add_formation(write, force, row.imported, is_latecomer=True)
            write.notices.append(
                Notice(f"New: {formation}, of {show(row.imported.points)} points.")
            )
        if row.imported.has_commander:
            commander = formation
    commander_id = commander.pk if commander else None
    if commander_id != force.commander_id:
        write.notices.append(Notice(f"The Supreme Commander is with {commander or 'nobody'}."))
        forces.set_commander(write, force, commander_id)


def _with_namesakes(
    rows: Sequence[UpdatedRow], roster_rows: Mapping[int, RosterRow]
) -> list[UpdatedRow]:
    """Match each new row to an unmatched formation of its name: a new die is not for sale."""
    unmatched = dict(roster_rows)
    for row in rows:
        if row.formation_id and unmatched.pop(row.formation_id, None) is None:
            taken = roster_rows.get(row.formation_id)
            name = taken.name if taken else "one formation"
            raise ValidationError(f"Two rows are both {name}. Make one of them a new formation.")
    by_name = {roster_row.name.casefold(): pk for pk, roster_row in unmatched.items()}
    matched = []
    for row in rows:
        formation_id = row.formation_id or by_name.pop(row.imported.name.casefold(), None)
        matched.append(replace(row, formation_id=formation_id))
    return matched


def _note_total(write: CampaignWrite, roster: Roster, rows: Sequence[UpdatedRow]) -> None:
    total = sum(row.imported.points for row in rows)
    text = f"{roster.force} has {show(roster.total)} points now, and {show(total)} afterwards."
    if total > roster.cap:
        text += f" That is {show(total - roster.cap)} over its cap."
    write.notices.append(Notice(text))


def _update(write: CampaignWrite, roster_row: RosterRow, row: UpdatedRow) -> Formation:
    formation = roster_row.formation
    if formation.disbanded_at:
        forces.bring_back(write, formation)
        write.notices.append(
            Notice(f"Back: {formation}, with its {roster_row.career.xp} experience.")
        )
    if row.imported.name != formation.name:
        write.notices.append(Notice(f"{formation} is renamed {row.imported.name}."))
        formation.name = row.imported.name
        formation.save(update_fields=["name"])
    event_log = roster_row.event_log.with_reports
    now = event_log.tallies[formation.pk]
    is_net = row.added is None and row.removed is None
    if is_net:
        version = event_log.after_net_change(formation.pk, row.imported.points - now.points)
    else:
        version = _after_swap(now, row)
    if version != now:
        record_version(write, replace(roster_row, can_change=True), version, is_net=is_net)
    return formation


def _after_swap(now: Tally, row: UpdatedRow) -> Tally:
    """Apply the points that were typed as added or removed. Either one gives the other."""
    net = row.imported.points - now.points
    added = net + (row.removed or 0) if row.added is None else row.added
    removed = added - net if row.removed is None else row.removed
    if min(added, removed) < 0 or added - removed != net:
        raise ValidationError(
            f"{row.imported.name} goes from {show(now.points)} to {show(row.imported.points)} "
            f"points, so its points added, less those removed, must be {show_signed(net)}."
        )
    return now.plus(added, removed)
