"""The workspace, at an army's address or at one of its units'."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from armies import writes
from armies.access.army_view import ArmyView, load_army
from armies.models import Army, Role, Verb
from armies.workspace import posting, presence
from armies.workspace.page import Workspace
from config.accounts.decorators import with_user
from config.accounts.guests import current_user
from config.accounts.models import User
from config.web import fragments, live_forms, receipts
from config.web.types import HtmxRequest


@receipts.takes_edits
def army(request: HtmxRequest, army_id: UUID, unit_pk: int | None = None) -> HttpResponse:
    if request.method == "POST":
        return _edit(request, army_id, unit_pk)
    if request.htmx:
        return _poll(request, army_id, unit_pk)
    if current_user(request) is None and _is_public(army_id):
        return redirect("army-view", army_id)
    return _open(request, army_id, unit_pk)


def _is_public(army_id: UUID) -> bool:
    return Army.objects.public().filter(pk=army_id).exists()


@with_user
def _open(request: HtmxRequest, user: User, army_id: UUID, unit_pk: int | None) -> HttpResponse:
    try:
        view = load_army(user, army_id, Role.VIEWER if unit_pk is None else Role.EDITOR)
    except Http404:
        if _is_public(army_id):
            return redirect("army-view", army_id)
        raise
    if not view.may_edit:
        return redirect("army-view", army_id)
    return _page(request, view, unit_pk, live_forms.Posted())


@with_user
def _poll(request: HtmxRequest, user: User, army_id: UUID, unit_pk: int | None) -> HttpResponse:
    unchanged = presence.unchanged_poll(request, user, army_id)
    if unchanged:
        return unchanged
    workspace = Workspace(
        load_army(user, army_id, Role.EDITOR), unit_pk, fragments.in_view(request)
    )
    others = presence.presence(request, user, workspace.view.army, workspace.unit)
    return fragments.answer(request, [*workspace.parts().values(), others])


@with_user
def _edit(request: HtmxRequest, user: User, army_id: UUID, unit_pk: int | None) -> HttpResponse:
    posted = live_forms.posted_edits(request, is_applied_once=True)
    write_request = writes.WriteRequest(user, army_id, live_forms.write_id_of(request))
    try:
        write = posting.apply(write_request, unit_pk, posted)
    except ValidationError as error:
        if request.htmx:
            return _refusal(request, army_id, error)
        return _page(request, load_army(user, army_id, Role.EDITOR), unit_pk, posted, error)

    to_open = _unit_to_open(write) if "unit:recruit" in posted.edits else ""
    notice = " ".join(write.notices)
    if not request.htmx:
        if notice:
            messages.info(request, notice)
        if "unit:remove" in posted.edits or "done" in request.POST:
            return redirect(write.view.army)
        return redirect(to_open or request.get_full_path())

    # The page that sends an edit may by now have another unit open, or none.
    shown = live_forms.known(request, "unit")
    if shown.isdecimal() and len(shown) < 19:
        unit_pk = int(shown) or None
    workspace = Workspace(write.view, unit_pk, fragments.in_view(request))
    drawn = workspace.parts(for_edit=True, has_offer=bool(live_forms.known(request, "offer")))
    response = fragments.answer(request, drawn.values())
    return receipts.applied(request, response, notice=notice, open=to_open)


def _refusal(request: HtmxRequest, army_id: UUID, error: ValidationError) -> HttpResponse:
    if not isinstance(error, writes.UnitRemoved):
        return receipts.refused(request, error)
    remedy = {
        "label": "Restore the unit",
        "words": f"Restore {error.unit}",
        "url": reverse("army", args=[army_id]),
        "field": "unit:restore",
        "value": error.unit.key,
    }
    return receipts.refused(request, error, 409, remedy=remedy)


def _unit_to_open(write: writes.ArmyWrite) -> str:
    """Return the address of a unit that was just added, unless it has nothing to choose."""
    view = write.view
    unit = view.design.unit(write.unit_key)
    if unit is None or not view.game.has_choices(view.design, view.report, unit):
        return ""
    return view.unit_url(view.rows[unit.id].pk)


def _was_just_advised(request: HtmxRequest, army: Army) -> bool:
    latest = army.changes.filter(revision=army.revision, verb=Verb.TAKE_ADVICE)
    return request.GET.get("advised") == str(army.revision) and latest.exists()


def _page(
    request: HtmxRequest,
    view: ArmyView,
    unit_pk: int | None,
    posted: live_forms.Posted,
    refused: ValidationError | None = None,
) -> HttpResponse:
    opened = fragments.in_view(request)
    workspace = Workspace(view, unit_pk, opened, opened, posted, refused)
    removed = workspace.removed_unit
    if removed:
        messages.info(request, f"{removed} has been removed. You can restore it below the units.")
        return redirect(view.army)
    context = {
        "view": view,
        "workspace": workspace,
        "form": workspace.form,
        "parts": workspace.parts(),
        "was_just_advised": _was_just_advised(request, view.army),
        "match_id": request.session.get("building_for", {}).get(str(view.army.pk)),
    }
    return render(request, "workspace/page.html", context, status=422 if refused else 200)
