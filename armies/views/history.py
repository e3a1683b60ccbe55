"""An army's history, and the difference between two of its versions."""

from collections import defaultdict
from fractions import Fraction
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from armies import edits, story
from armies.history import difference, rebuild
from armies.models import Role
from armies.sheets import Sheet, load_sheet
from config.accounts.decorators import with_user
from config.accounts.models import User
from rules.engine.pack import NAME_LENGTH
from rules.live_forms import read_text, read_whole, telling_refusals, write_id_of

CHANGES_PER_PAGE = 200


def _revision(request: HttpRequest, name: str, sheet: Sheet) -> int:
    """From the query string; the latest if it is missing or makes no sense."""
    try:
        return read_whole(request.GET.get(name, ""), 1, sheet.army.revision)
    except ValidationError:
        return sheet.army.revision


def _version_names(sheet: Sheet) -> dict[int, str]:
    names = defaultdict(list)
    for version in sheet.army.versions.all():
        names[version.revision].append(version.name)
    return {revision: " / ".join(dict.fromkeys(given)) for revision, given in names.items()}


def _act(request: HttpRequest, user: User, sheet: Sheet) -> None:
    data, write = request.POST, edits.Write(user, sheet.army.pk, write_id_of(request))
    first, _, last = (
        data.get("undo") or data.get("restore") or data.get("revision", "")
    ).partition("-")
    revision = read_whole(first, 1, sheet.army.revision)
    if "undo" in data:
        edits.undo(write, revision, read_whole(last, revision, sheet.army.revision))
        messages.success(request, "That change is undone. Everything since it stands.")
    elif "restore" in data:
        edits.restore_revision(write, revision)
        messages.success(request, "That version is restored. You can undo this too.")
    else:
        name = read_text(data.get("name", ""), NAME_LENGTH, required=True)
        edits.name_version(actor=user, army_id=sheet.army.pk, revision=revision, name=name)


@with_user
def history(request: HttpRequest, user: User, army_id: UUID) -> HttpResponse:
    if request.method == "POST":
        with telling_refusals(request):
            _act(request, user, load_sheet(user, army_id, Role.EDITOR))
        return redirect(request.path)
    sheet = load_sheet(user, army_id)
    newest = _revision(request, "until", sheet)
    older = max(newest - CHANGES_PER_PAGE, 0)
    changes = list(
        sheet.army.changes.filter(revision__range=(older, newest)).select_related(
            "actor", "edition"
        )
    )
    chapters = story.chapters(
        sheet, changes[bool(older) :], Fraction(changes[0].total) if older else 0
    )
    versions = _version_names(sheet)
    context = {
        "sheet": sheet,
        "chapters": [(chapter, versions.get(chapter.last.revision or 0)) for chapter in chapters],
        "versions": versions,
        "older": older,
    }
    return render(request, "armies/history.html", context)


@require_safe
@with_user
def compare(request: HttpRequest, user: User, army_id: UUID) -> HttpResponse:
    sheet = load_sheet(user, army_id)
    revisions = [_revision(request, name, sheet) for name in ("from", "to")]
    old, new = (rebuild(sheet.army, revision) for revision in revisions)
    names = {unit.id: sheet.rules.unit_name(unit) for unit in new.units}
    versions = _version_names(sheet)
    ends = [get_object_or_404(sheet.army.changes, revision=revision) for revision in revisions]
    context = {
        "sheet": sheet,
        "ends": [(end, versions.get(end.revision or 0)) for end in ends],
        "points": story.in_words(
            sheet.rules, *difference(old, new), missions=sheet.may_edit, names=names
        ),
    }
    return render(request, "armies/compare.html", context)
