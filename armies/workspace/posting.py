"""Turn what the workspace posts into writes: fields to set, and at most one button."""

from collections.abc import Mapping
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404

from armies import writes
from armies.access.army_view import load_army
from armies.models import Role
from armies.writes import ArmyWrite, WriteRequest
from config.web.field_edits import Base
from config.web.live_forms import Posted

BUTTONS = ("unit:", "army:")


def apply(write_request: WriteRequest, unit_pk: int | None, posted: Posted) -> ArmyWrite:
    """Apply posted edits to the unit, if there is one, and else to the army."""
    fields = {name: raw for name, raw in posted.edits.items() if not name.startswith(BUTTONS)}
    button = next((name for name in posted.edits if name not in fields), None)
    if button is None:
        return _set(write_request, unit_pk, fields, posted.bases)
    try:
        with transaction.atomic():
            if fields:
                own_request = replace(write_request, id=f"{write_request.id}:fields")
                _set(own_request, unit_pk, fields, posted.bases)
            return _press(write_request, button, posted.edits[button], posted.bases[button])
    except Http404:
        load_army(write_request.actor, write_request.army_id, Role.EDITOR)
        raise ValidationError("That unit is no longer in the army.") from None


def _set(
    write_request: WriteRequest,
    unit_pk: int | None,
    fields: Mapping[str, str],
    bases: Mapping[str, Base],
) -> ArmyWrite:
    if unit_pk is None:
        return writes.change_army(write_request, fields, bases)
    return writes.change_unit(write_request, unit_pk, fields, bases)


def _press(write_request: WriteRequest, button: str, value: str, base: Base) -> ArmyWrite:
    unit_pk = None
    name = button.removeprefix("army:")
    match button.split(":"):
        case ["unit", "recruit"]:
            return writes.recruit_unit(write_request, value)
        case ["unit", "duplicate"]:
            return writes.duplicate_unit(write_request, value)
        case ["unit", "earlier" | "later" as way]:
            return writes.move_unit(write_request, value, -1 if way == "earlier" else 1)
        case ["unit", "remove"]:
            return writes.remove_unit(write_request, value)
        case ["unit", "restore"]:
            return writes.restore_unit(write_request, value)
        case ["unit", pk, fix] if pk.isascii() and pk.isdigit() and len(pk) < 19:
            unit_pk = int(pk)
            name = fix
    # What is left is the fix of a problem, which may set a field.
    return _set(write_request, unit_pk, {name: value}, {name: base})
