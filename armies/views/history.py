"""An army's history, and the difference between two of its versions."""

from collections import defaultdict
from fractions import Fraction
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from armies import writes
from armies.access.army_view import ArmyView, load_army
from armies.history import wording
from armies.history.snapshots import difference, rebuild
from armies.models import Change, Role
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web.forms import read_text, telling_refusals
from rules.engine import NAME_LENGTH
from rules.numbers import read_whole

CHANGES_PER_PAGE = 200
PICKS_PER_PAGE = 20_000
"""A page ends early once its changes hold so many."""


def _revision(request: HttpRequest, name: str, view: ArmyView) -> int:
    """From the query string; the latest if it is missing or makes no sense."""
    try:
        return read_whole(request.GET.get(name, ""), 1, view.army.revision)
    except ValidationError:
        return view.army.revision


def _page_of_changes(view: ArmyView, newest: int) -> tuple[list[Change], int]:
    """Load a page in order, and name the revision before it. If there is one, it comes first."""
    older = max(newest - CHANGES_PER_PAGE, 0)
    found = view.army.changes.filter(revision__range=(older, newest))
    changes, picks = [], 0
    for change in found.select_related("actor", "edition").order_by("-revision").iterator(5):
        changes.append(change)
        if picks > PICKS_PER_PAGE:
            older = change.revision or 0
            break
        for side in (change.before, change.after):
            picks += sum(len(unit["picks"]) for unit in side.get("units", {}).values() if unit)
    return changes[::-1], older


def _version_names(view: ArmyView) -> dict[int, str]:
    names = defaultdict(list)
    for version in view.army.versions.all():
        names[version.revision].append(version.name)
    return {revision: " / ".join(dict.fromkeys(given)) for revision, given in names.items()}


def _undo(request: HttpRequest, write_request: writes.WriteRequest, latest: int) -> None:
    first, _, last = request.POST.get("undo", "").partition("-")
    revision = read_whole(first, 1, latest)
    writes.undo(write_request, revision, read_whole(last, revision, latest))
    messages.success(request, "That change is undone. Everything since it stands.")


def _restore(request: HttpRequest, write_request: writes.WriteRequest, latest: int) -> HttpResponse:
    revision = read_whole(request.POST.get("restore", ""), 1, latest)
    comparison = reverse("army-compare", args=[write_request.army_id], query={"from": revision})
    try:
        base = read_whole(request.POST.get("base", ""), 1, latest)
    except ValidationError:
        messages.error(request, "Nothing was restored. Check what would change, and try again.")
        return redirect(comparison)
    try:
        write = writes.restore_revision(write_request, revision, base)
    except writes.DesignConflict:
        messages.error(
            request,
            "Nothing was restored, because it would replace a change made after you compared. "
            "Here is the comparison as it is now.",
        )
        return redirect(comparison)
    sentences = ["That version is restored.", *write.notices, "You can undo this too."]
    messages.success(request, " ".join(sentences))
    return redirect(request.path)


def _name(request: HttpRequest, write_request: writes.WriteRequest, latest: int) -> None:
    writes.name_version(
        actor=write_request.actor,
        army_id=write_request.army_id,
        revision=read_whole(request.POST.get("revision", ""), 1, latest),
        name=read_text(request.POST.get("name", ""), NAME_LENGTH, required=True),
        base=request.POST.get("base", ""),
    )


def _act(request: HttpRequest, user: User, army_id: UUID) -> HttpResponse:
    latest = load_army(user, army_id, Role.EDITOR).army.revision
    write_request = writes.WriteRequest(user, army_id)
    with telling_refusals(request):
        if "restore" in request.POST:
            return _restore(request, write_request, latest)
        if "undo" in request.POST:
            _undo(request, write_request, latest)
        else:
            _name(request, write_request, latest)
    return redirect(request.path)


@with_user
def history(request: HttpRequest, user: User, army_id: UUID) -> HttpResponse:
    if request.method == "POST":
        return _act(request, user, army_id)
    view = load_army(user, army_id)
    newest = _revision(request, "until", view)
    changes, older = _page_of_changes(view, newest)
    history_entries = wording.history_entries(
        view, changes[bool(older) :], Fraction(changes[0].total) if older else 0
    )
    versions = _version_names(view)
    context = {
        "view": view,
        "history_entries": [
            (history_entry, versions.get(history_entry.last.revision or 0))
            for history_entry in history_entries
        ],
        "versions": versions,
        "own_version": view.army.versions.filter(revision=view.army.revision, author=user).first(),
        "older": older,
    }
    return render(request, "armies/history.html", context)


@require_safe
@with_user
def compare(request: HttpRequest, user: User, army_id: UUID) -> HttpResponse:
    view = load_army(user, army_id)
    revisions = [_revision(request, name, view) for name in ("from", "to")]
    old, new = (rebuild(view.army, revision) for revision in revisions)
    names = {unit.id: view.rules.unit_name(unit) for unit in new.units}
    versions = _version_names(view)
    changes = view.army.changes.defer("before", "after")
    ends = [get_object_or_404(changes, revision=revision) for revision in revisions]
    context = {
        "view": view,
        "ends": [(end, versions.get(end.revision or 0)) for end in ends],
        "lines": wording.in_words(
            view.rules, *difference(old, new), missions=view.may_edit, names=names
        ),
    }
    return render(request, "armies/compare.html", context)
