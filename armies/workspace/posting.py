"""Turn what the workspace posts into writes: fields to set, and at most one button."""

from collections.abc import Mapping
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404

from armies import writes
from armies.access.army_view import load_sheet
from armies.models import Role
from armies.writes import Edit, Write
from config.web.field_edits import Base
from config.web.live_forms import Posted

BUTTONS = ("unit:", "army:")


def apply(write: Write, unit_pk: int | None, posted: Posted) -> Edit:
    """The fields are those of the unit, if there is one, and else the army's."""
    fields = {name: raw for name, raw in posted.edits.items() if not name.startswith(BUTTONS)}
    button = next((name for name in posted.edits if name not in fields), None)
    if button is None:
        return _set(write, unit_pk, fields, posted.bases)
    try:
        with transaction.atomic():
            if fields:
                _set(replace(write, id=f"{write.id}:fields"), unit_pk, fields, posted.bases)
            return _press(write, button, posted.edits[button], posted.bases[button])
    except Http404:
        load_sheet(write.actor, write.army_id, Role.EDITOR)
        raise ValidationError("That unit is no longer in the army.") from None


def _set(
    write: Write, unit_pk: int | None, fields: Mapping[str, str], bases: Mapping[str, Base]
) -> Edit:
    if unit_pk is None:
        return writes.change_army(write, fields, bases)
    return writes.change_unit(write, unit_pk, fields, bases)


def _press(write: Write, button: str, value: str, base: Base) -> Edit:
    unit_pk = None
    name = button.removeprefix("army:")
    match button.split(":"):
        case ["unit", "recruit"]:
            return writes.recruit_unit(write, value)
        case ["unit", "duplicate"]:
            return writes.duplicate_unit(write, value)
        case ["unit", "earlier" | "later" as way]:
            return writes.move_unit(write, value, -1 if way == "earlier" else 1)
        case ["unit", "remove"]:
            return writes.remove_unit(write, value)
        case ["unit", "restore"]:
            return writes.restore_unit(write, value)
        case ["unit", pk, fix] if pk.isascii() and pk.isdigit() and len(pk) < 19:
            unit_pk = int(pk)
            name = fix
    # What is left is the fix of a problem, which may set a field.
    return _set(write, unit_pk, {name: value}, {name: base})
