"""The army page."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from armies import company, edits
from armies.army_page import ArmyPage
from armies.edits import Edit, Write
from armies.fields import army_values
from armies.models import Role
from armies.sheets import Sheet, load_sheet
from config.accounts.decorators import is_htmx, with_user
from config.accounts.models import User
from rules import live_forms


def _press(write: Write, button: str, value: str) -> Edit:
    match button.split(":"):
        case ["unit", "recruit"]:
            return edits.recruit_unit(write, value)
        case ["unit", "duplicate"]:
            return edits.duplicate_unit(write, value)
        case ["unit", "up" | "down" as way]:
            return edits.move_unit(write, value, -1 if way == "up" else 1)
        case ["unit", "remove"]:
            return edits.remove_unit(write, value)
        case ["unit", "restore"]:
            return edits.restore_unit(write, value)
        case ["unit", pk, fix] if pk.isascii() and pk.isdigit() and len(pk) < 19:
            return edits.change_unit(write, int(pk), {fix: value})
    return edits.change_army(write, {button: value})


def _apply(write: Write, posted: dict[str, str]) -> Edit:
    """A plain POST can hold changed fields as well as the button that sent it."""
    fields = {name: raw for name, raw in posted.items() if not name.startswith("unit:")}
    button = next((item for item in posted.items() if item[0] not in fields), None)
    if button is None:
        return edits.change_army(write, fields)
    try:
        with transaction.atomic():
            if fields:
                edits.change_army(replace(write, id=f"{write.id}:fields"), fields)
            return _press(write, *button)
    except Http404:
        load_sheet(write.actor, write.army_id, Role.EDITOR)
        raise ValidationError("That unit is no longer in the army.") from None


@with_user
def army(request: HttpRequest, user: User, army_id: UUID) -> HttpResponse:
    if unchanged := company.unchanged_poll(request, user, army_id):
        return unchanged
    if request.method != "POST":
        if is_htmx(request):
            return _update(request, user, load_sheet(user, army_id, Role.EDITOR), {}, "")
        sheet = load_sheet(user, army_id)
        return _page(request, sheet, {}) if sheet.may_edit else redirect("army-view", army_id)
    posted = live_forms.posted_edits(request)
    try:
        edit = _apply(Write(user, army_id, live_forms.write_id_of(request)), posted)
    except ValidationError as error:
        if is_htmx(request):
            return live_forms.refusal(error)
        return _page(request, load_sheet(user, army_id, Role.EDITOR), posted, error)

    if "unit:recruit" in posted and (row := edit.sheet.rows.get(edit.unit_key)):
        return live_forms.go_to(request, row.get_absolute_url())
    if is_htmx(request):
        return _update(request, user, edit.sheet, posted, " ".join(edit.notices))
    if edit.notices:
        messages.info(request, " ".join(edit.notices))
    return redirect(edit.sheet.army)


def _context(
    sheet: Sheet, typed: dict[str, str], refused: ValidationError | None = None
) -> dict[str, Any]:
    form = live_forms.LiveForm(army_values(sheet.rules, sheet.design), typed, refused)
    return {"page": ArmyPage(sheet, form), "sheet": sheet, "report": sheet.report, "form": form}


def _page(
    request: HttpRequest,
    sheet: Sheet,
    typed: dict[str, str],
    refused: ValidationError | None = None,
) -> HttpResponse:
    context = _context(sheet, typed, refused)
    context["match_id"] = request.session.get("building_for", {}).get(str(sheet.army.pk))
    return render(request, "armies/army.html", context, status=422 if refused else 200)


def _update(
    request: HttpRequest, user: User, sheet: Sheet, posted: dict[str, str], notice: str
) -> HttpResponse:
    """Redraw only what patching the page's texts cannot bring up to date."""
    context = _context(sheet, {})
    new_layout = live_forms.known(request, "layout") != context["page"].layout
    new_units = (
        new_layout
        or live_forms.known(request, "revision") != str(sheet.army.revision - bool(posted))
        or any(name.startswith("unit:") for name in posted)
        or sheet.rules.settings_shape_profiles
    )
    context |= company.news(request, user, sheet, None) | {
        "is_poll": not posted,
        "new_layout": new_layout,
        "new_units": new_units,
        "new_offer": new_units or live_forms.known(request, "offer"),
        "notice": notice,
        "undo": posted.get("unit:remove"),
    }
    return render(request, "armies/army_update.html", context)
