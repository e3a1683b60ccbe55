"""Turn what the workspace posts into writes: fields to set, and at most one button."""

from collections.abc import Mapping
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404

from armies import edits
from armies.edits import Edit, Write
from armies.models import Role
from armies.sheets import load_sheet
from config.web.field_edits import Base
from rules.live_forms import Posted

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
        return edits.change_army(write, fields, bases)
    return edits.change_unit(write, unit_pk, fields, bases)


def _press(write: Write, button: str, value: str, base: Base) -> Edit:
    unit_pk = None
    name = button.removeprefix("army:")
    match button.split(":"):
        case ["unit", "recruit"]:
            return edits.recruit_unit(write, value)
        case ["unit", "duplicate"]:
            return edits.duplicate_unit(write, value)
        case ["unit", "earlier" | "later" as way]:
            return edits.move_unit(write, value, -1 if way == "earlier" else 1)
        case ["unit", "remove"]:
            return edits.remove_unit(write, value)
        case ["unit", "restore"]:
            return edits.restore_unit(write, value)
        case ["unit", pk, fix] if pk.isascii() and pk.isdigit() and len(pk) < 19:
            unit_pk = int(pk)
            name = fix
    # What is left is the fix of a problem, which may set a field.
    return _set(write, unit_pk, {name: value}, {name: base})
