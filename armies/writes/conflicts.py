"""Set fields within a write, and name whoever set one that is in conflict."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from armies.history.snapshots import Side
from armies.writes.path import ArmyWrite
from config.web.field_edits import Base, Fields, set_fields
from rules import engine

CHANGES_SEARCHED = 500


def merge_fields(
    write: ArmyWrite,
    fields: Fields[engine.Army],
    edits: Mapping[str, str],
    bases: Mapping[str, Base],
) -> None:
    write.design = set_fields(fields, write.design, edits, bases, partial(_who_set, write, fields))


def _who_set(write: ArmyWrite, fields: Fields[engine.Army], name: str) -> str:
    """Take back the changes, newest first, until the field has another value."""
    design = write.view.design
    present = fields.read(design, name)
    changes = write.view.army.changes.filter(revision__gt=1).select_related("actor")
    for change in changes.order_by("-revision")[:CHANGES_SEARCHED].iterator(chunk_size=20):
        design = _taken_back(design, change.before, write.unit_key)
        if fields.read(design, name) != present:
            is_own = change.actor_id == write.request.actor.pk
            return "You, on another device or tab," if is_own else str(change.actor)
    return "Someone"


def _taken_back(design: engine.Army, before: Side, unit_key: str) -> engine.Army:
    """Restore the army's own fields, and of its units only the one that is being edited."""
    if "army" in before:
        columns = replace(design, units=()).document() | before["army"]
        design = replace(engine.Army.from_document(columns), units=design.units)
    document = before.get("units", {}).get(unit_key)
    if document:
        design = design.with_unit(engine.Unit.from_document(document))
    return design
