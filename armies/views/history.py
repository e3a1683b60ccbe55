"""An army's history, and the difference between two of its versions."""

from collections import defaultdict
from fractions import Fraction
from typing import Any
from uuid import UUID

from django import forms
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
from armies.views.army_page import ArmyPage
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web.forms import IdField
from config.web.pages import Action, FormMakers
from rules.engine import NAME_LENGTH
from rules.numbers import read_whole

CHANGES_PER_PAGE = 200
PICKS_PER_PAGE = 20_000
"""A page ends early once its changes hold so many."""


def _revision(request: HttpRequest, name: str, view: ArmyView) -> int:
    """Read a revision from the query string. Take the latest if it is missing or makes no sense."""
    try:
        return read_whole(request.GET.get(name, ""), 1, view.army.revision)
    except ValidationError:
        return view.army.revision


def _page_of_changes(view: ArmyView, newest: int) -> tuple[list[Change], int]:
    """Load a page in order, and name the revision before it. If there is one, it comes first."""
    older = max(newest - CHANGES_PER_PAGE, 0)
    found = view.army.changes.filter(revision__range=(older, newest))
    changes = []
    picks = 0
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


class VersionForm(forms.Form):
    revision = IdField()
    name = forms.CharField(label="Version name", max_length=NAME_LENGTH)
    base = forms.CharField(required=False, strip=False)


class UndoForm(forms.Form):
    first = IdField()
    last = IdField()


class RestoreForm(forms.Form):
    revision = IdField()
    base = IdField()
    """The army's revision when the comparison was drawn."""


class HistoryPage(ArmyPage):
    template_name = "armies/history.html"
    url_name = "army-history"

    def form_makers(self) -> FormMakers:
        return {"version": VersionForm, "undo": UndoForm, "restore": RestoreForm}

    def context(self) -> dict[str, Any]:
        changes, older = _page_of_changes(self.view, _revision(self.request, "until", self.view))
        total_before = Fraction(changes.pop(0).total) if older else 0
        entries = wording.history_entries(self.view, changes, total_before)
        versions = _version_names(self.view)
        own_versions = self.army.versions.filter(author=self.user)
        return {
            "view": self.view,
            "history_entries": [(each, versions.get(each.last.revision or 0)) for each in entries],
            "versions": versions,
            "own_version": own_versions.filter(revision=self.army.revision).first(),
            "older": older,
        }


class HistoryAction(Action, HistoryPage):
    needs = Role.EDITOR


class NameVersion(HistoryAction):
    form_name = "version"

    def save(self, form: VersionForm) -> HttpResponse:
        writes.name_version(actor=self.user, army_id=self.army.pk, **form.cleaned_data)
        return self.done()


class Undo(HistoryAction):
    form_name = "undo"

    def save(self, form: UndoForm) -> HttpResponse:
        writes.undo(self.write_request, **form.cleaned_data)
        return self.done("That change is undone. Everything since it stands.")


class Restore(HistoryAction):
    form_name = "restore"

    def save(self, form: RestoreForm) -> HttpResponse:
        revision = form.cleaned_data["revision"]
        base = form.cleaned_data["base"]
        try:
            write = writes.restore_revision(self.write_request, revision, base)
        except writes.DesignConflict:
            messages.error(
                self.request,
                "Nothing was restored, because it would replace a change made after you compared. "
                "Here is the comparison as it is now.",
            )
            return redirect(reverse("army-compare", args=[self.army.pk], query={"from": revision}))
        sentences = ["That version is restored.", *write.notices, "You can undo this too."]
        return self.done(" ".join(sentences))


@require_safe
@with_user
def compare(request: HttpRequest, user: User, army_id: UUID) -> HttpResponse:
    view = load_army(user, army_id)
    revisions = [_revision(request, "from", view), _revision(request, "to", view)]
    old = rebuild(view.army, revisions[0])
    new = rebuild(view.army, revisions[1])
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
