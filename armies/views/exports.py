"""Print an army, view it at the table, export it, and import one."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from csp.constants import NONCE, SELF
from csp.decorators import csp_update
from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armies import writes
from armies.access.army_view import ArmyView, load_readable_army, role_of
from armies.exports import texts
from armies.exports.export import Export
from armies.exports.files import ArmyFile, write_army
from armies.exports.rosters import games_to_tell_apart
from armies.models import Role
from armies.workspace.points_chart import points_chart
from config.accounts import rate_limits
from config.accounts.guests import current_user, user_or_new_guest
from config.lib import downloads
from config.lib.downloads import file_name
from config.lib.files import zipped
from config.web.uploads import FileOrTextForm, sign, unsign

PARTS = {"roster": "Roster", "cards": "Unit cards", "reference": "Rules reference"}
SALT = "army-preview"


def _secret_link(request: HttpRequest, view: ArmyView) -> str:
    """Find the army's read-only link, if it is this reader's to pass on."""
    link = view.army.view_link or ""
    has_it = view.role is Role.OWNER or constant_time_compare(request.GET.get("link", ""), link)
    return link if has_it else ""


def _export(request: HttpRequest, army_id: UUID) -> Export:
    """Load an army with what was ticked. Its secrets are left off until they are."""
    link = request.GET.get("link", "")
    view = load_readable_army(current_user(request), army_id, link, in_own_role=True)
    # The form sends "off" before this tick box, and the last value is the one that counts.
    points = request.GET.get("points") != "off"
    missions = request.GET.get("missions") == "on"
    secret = _secret_link(request, view)
    # The read-only link would show whoever scans it the points that were left off.
    shares = bool(secret) and points and request.GET.get("share") == "on"
    address = reverse("army-view", args=[army_id], query={"link": secret} if shares else None)
    return Export(view, request.build_absolute_uri(address), points, missions, shares)


def _context(request: HttpRequest, export: Export) -> dict[str, Any]:
    user = current_user(request)
    return {
        "export": export,
        "view": export.view,
        "link": request.GET.get("link", ""),
        "pictures": export.view.pictures(request.GET.get("link", "")),
        "has_secret_link": bool(_secret_link(request, export.view)),
        "is_member": bool(user and role_of(user, export.view.army)),
    }


@never_cache
@require_safe
def export_page(request: HttpRequest, army_id: UUID) -> HttpResponse:
    export = _export(request, army_id)
    context = {"chat": texts.chat_message(export), "text": texts.plain_text(export)}
    return render(request, "exports/export.html", _context(request, export) | context)


@never_cache
@require_safe
def print_page(request: HttpRequest, army_id: UUID) -> HttpResponse:
    export = _export(request, army_id)
    has_texts = any(export.printout.reference.values())
    usual = [part for part in PARTS if has_texts or part != "reference"]
    context = {
        "all_parts": PARTS,
        "chart": points_chart(export.view),
        "parts": [part for part in PARTS if part in request.GET.getlist("part")] or usual,
    }
    return render(request, "exports/print.html", _context(request, export) | context)


@never_cache
@require_safe
@csp_update({"style-src": [SELF, NONCE]})  # type: ignore[arg-type]
def table_view(request: HttpRequest, army_id: UUID) -> HttpResponse:
    export = _export(request, army_id)
    return render(request, "exports/table.html", _context(request, export))


@require_safe
def export_file(request: HttpRequest, army_id: UUID, extension: str) -> HttpResponse:
    export = _export(request, army_id)
    roster = partial(export.view.game.write_roster, export.view.design)
    writers: dict[str, Callable[[], bytes | str]] = {
        "txt": lambda: texts.plain_text(export),
        "md": lambda: texts.chat_message(export),
        "xlsx": lambda: downloads.xlsx_bytes(texts.spreadsheet_rows(export)),
        "csv": lambda: downloads.csv_bytes(texts.spreadsheet_rows(export)),
        "json": lambda: write_army(export.view),
        "ros": roster,
        "rosz": lambda: zipped({file_name(export.name, "ros"): roster()}),
        "html": lambda: render_to_string("exports/table.html", _context(request, export)),
    }
    if extension not in writers:
        raise Http404
    return downloads.download(writers[extension](), export.name, extension)


@never_cache
def import_army(request: HttpRequest) -> HttpResponse:
    signed = request.POST.get("carried")
    is_upload = request.method == "POST" and not signed
    form = FileOrTextForm(request.POST if is_upload else None, request.FILES or None)
    games = [(game.key, f"{game} ({game.key})") for game in games_to_tell_apart(request.user)]
    if games:
        form.fields["game"] = forms.ChoiceField(
            label="For a roster, the game that prices it",
            choices=[("", "—"), *games],
            required=False,
        )
    context: dict[str, Any] = {"form": form}
    try:
        if signed:
            return _import_previewed(request, signed)
        if form.is_valid():
            rate_limits.spend(request, "uploads")
            found = ArmyFile.read(form.content, request.user, form.cleaned_data.get("game", ""))
            context |= {
                "carried": sign(json.loads(json.dumps(found.document, default=str)), SALT),
                "found": found,
            }
    except ValidationError as error:
        context["refusals"] = error.messages
    return render(request, "exports/import.html", context)


def _import_previewed(request: HttpRequest, signed: str) -> HttpResponse:
    found = ArmyFile.of(unsign(signed, SALT), request.user)
    if request.POST.get("edition") != str(found.edition.pk):
        raise ValidationError("The rules changed since your preview. Choose the file again.")
    user = user_or_new_guest(request)
    view = writes.create_army(actor=user, edition=found.edition, design=found.design)
    messages.success(request, f"Imported {view.army}.")
    return redirect(view.army)
