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

BUTTONS = ("unit:", "army:")


def apply(write: Write, unit_pk: int | None, posted: Mapping[str, str]) -> Edit:
    """The fields are those of the unit, if there is one, and else the army's."""
    fields = {name: raw for name, raw in posted.items() if not name.startswith(BUTTONS)}
    button = next((item for item in posted.items() if item[0] not in fields), None)
    if button is None:
        return _set(write, unit_pk, fields)
    try:
        with transaction.atomic():
            if fields:
                _set(replace(write, id=f"{write.id}:fields"), unit_pk, fields)
            return _press(write, *button)
    except Http404:
        load_sheet(write.actor, write.army_id, Role.EDITOR)
        raise ValidationError("That unit is no longer in the army.") from None


def _set(write: Write, unit_pk: int | None, fields: Mapping[str, str]) -> Edit:
    if unit_pk is None:
        return edits.change_army(write, fields)
    return edits.change_unit(write, unit_pk, fields)


def _press(write: Write, button: str, value: str) -> Edit:
    match button.split(":"):
        case ["unit", "recruit"]:
            return edits.recruit_unit(write, value)
        case ["unit", "duplicate"]:
            return edits.duplicate_unit(write, value)
        case ["unit", "up" | "down" as way]:
            return edits.move_unit(write, value, -1 if way == "up" else 1)
        case ["unit", "earlier" | "later" as way]:
            return edits.move_unit(write, value, -1 if way == "earlier" else 1, in_category=True)
        case ["unit", "remove"]:
            return edits.remove_unit(write, value)
        case ["unit", "restore"]:
            return edits.restore_unit(write, value)
        case ["unit", pk, fix] if pk.isascii() and pk.isdigit() and len(pk) < 19:
            return edits.change_unit(write, int(pk), {fix: value})
    return edits.change_army(write, {button.removeprefix("army:"): value})
