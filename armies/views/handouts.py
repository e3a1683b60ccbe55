"""Print an army, view it at the table, export it, and import one."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

import segno
from csp.constants import NONCE, SELF
from csp.decorators import csp_update
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armies import edits
from armies.handouts import texts
from armies.handouts.files import ArmyFile, write_army
from armies.handouts.handout import Handout
from armies.models import Role
from armies.sheets import readable_sheet, role_of
from config.accounts import rate_limits
from config.accounts.guests import current_user, user_or_new_guest
from config.lib.text import decode_unicode
from rules import downloads, uploads
from rules.live_forms import write_id_of

PARTS = {"roster": "Roster", "cards": "Unit cards", "reference": "Rules reference"}
SALT = "army-preview"


def _handout(request: HttpRequest, army_id: UUID, *, missions_by_default: bool) -> Handout:
    """A form sends ``off`` before each tick box, so the last value is the one that counts."""
    link = request.GET.get("link", "")
    sheet = readable_sheet(current_user(request), army_id, link, in_own_role=True)
    points = request.GET.get("points") != "off"
    missions = request.GET.get("missions", "on" if missions_by_default else "off") == "on"
    # The read-only link would show whoever scans it the points that were left off.
    may_pass_on = points and (sheet.role is Role.OWNER or link == sheet.army.view_link)
    query = {"link": sheet.army.view_link} if may_pass_on and sheet.army.view_link else None
    url = request.build_absolute_uri(reverse("army-view", args=[army_id], query=query))
    return Handout(sheet, url, points, missions)


def _context(request: HttpRequest, handout: Handout) -> dict[str, Any]:
    user = current_user(request)
    return {
        "handout": handout,
        "sheet": handout.sheet,
        "link": request.GET.get("link", ""),
        "is_member": bool(user and role_of(user, handout.sheet.army)),
    }


@never_cache
@require_safe
def export_page(request: HttpRequest, army_id: UUID) -> HttpResponse:
    handout = _handout(request, army_id, missions_by_default=False)
    context = {"chat": texts.chat_message(handout), "text": texts.plain_text(handout)}
    return render(request, "handouts/export.html", _context(request, handout) | context)


@never_cache
@require_safe
def print_page(request: HttpRequest, army_id: UUID) -> HttpResponse:
    handout = _handout(request, army_id, missions_by_default=True)
    context = {
        "all_parts": PARTS,
        "parts": [part for part in PARTS if part in request.GET.getlist("part")] or list(PARTS),
        "qr": segno.make(handout.url, error="l").svg_data_uri(border=0),
    }
    return render(request, "handouts/print.html", _context(request, handout) | context)


@never_cache
@require_safe
@csp_update({"style-src": [SELF, NONCE]})  # type: ignore[arg-type]
def table_view(request: HttpRequest, army_id: UUID) -> HttpResponse:
    handout = _handout(request, army_id, missions_by_default=True)
    return render(request, "handouts/table.html", _context(request, handout))


@require_safe
def export_file(request: HttpRequest, army_id: UUID, extension: str) -> HttpResponse:
    handout = _handout(request, army_id, missions_by_default=extension == "html")
    writers: dict[str, Callable[[], bytes | str]] = {
        "txt": lambda: texts.plain_text(handout),
        "md": lambda: texts.chat_message(handout),
        "csv": lambda: downloads.csv_bytes(texts.spreadsheet_rows(handout)),
        "json": lambda: write_army(handout.sheet),
        "html": lambda: render_to_string("handouts/table.html", _context(request, handout)),
    }
    if extension not in writers:
        raise Http404
    return downloads.download(writers[extension](), handout.name, extension)


@never_cache
def import_army(request: HttpRequest) -> HttpResponse:
    carried = request.POST.get("carried")
    is_upload = request.method == "POST" and not carried
    form = uploads.FileOrTextForm(request.POST if is_upload else None, request.FILES or None)
    context: dict[str, Any] = {"form": form}
    try:
        if carried:
            found = ArmyFile.read(uploads.take_back(carried, SALT).encode(), request.user)
            if request.POST.get("edition") != str(found.edition.pk):
                raise ValidationError(
                    "The rules changed since your preview. Choose the file again."
                )
            sheet = edits.create_army(
                actor=user_or_new_guest(request),
                edition=found.edition,
                design=found.design,
                write_id=write_id_of(request),
            )
            messages.success(request, f"Imported {sheet.army}.")
            return redirect(sheet.army)
        if form.is_valid():
            rate_limits.spend(request, "uploads")
            found = ArmyFile.read(form.content, request.user)
            context |= {
                "carried": uploads.carry(decode_unicode(form.content), SALT),
                "found": found,
            }
    except ValidationError as error:
        context["refusals"] = error.messages
    return render(request, "handouts/import.html", context)
