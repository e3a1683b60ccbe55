"""Publish, discard and revert a draft, and take a release's corrections."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from config.accounts.models import User
from config.web.forms import IdField, cleaned, telling_refusals
from rules.access import edition_asked_for
from rules.admin.scope import admin_page, frame, linked, page_url
from rules.drafts import history, publishing
from rules.drafts.draft import Draft
from rules.drafts.undoing import undo
from rules.engine import TEXT_LENGTH, differences
from rules.models import Ruleset
from rules.packs.shipped import settle_correction

EDITIONS_PER_PAGE = 50


class PublishForm(forms.Form):
    note = forms.CharField(
        label="Note for players",
        required=False,
        max_length=TEXT_LENGTH,
        widget=forms.Textarea(attrs={"rows": 3}),
    )
    previewed = forms.CharField(required=False)


def publish_page(request: HttpRequest, user: User, ruleset: Ruleset) -> HttpResponse:
    """Publish the draft, or with ``?edition=`` that older edition's rules again."""
    older = edition_asked_for(request, ruleset)
    form = PublishForm(
        request.POST if request.method == "POST" else None,
        initial={"note": f"Back to the rules of edition {older.number}." if older else ""},
    )
    if form.is_valid():
        with telling_refusals(request, lead="Not published."):
            if older:
                edition = publishing.revert(actor=user, to=older, **form.cleaned_data)
            else:
                edition = publishing.publish(actor=user, ruleset=ruleset, **form.cleaned_data)
            messages.success(request, f"Published {edition}.")
            return redirect(page_url(ruleset))
    draft = Draft.of(ruleset)
    context = frame(ruleset, draft) | {"form": form, "older": older, "on_publish_page": True}
    if older and draft.ruleset.live:
        reviewed = publishing.reverted(older, draft.ruleset.live)
        context["title"] = f"Revert to edition {older.number}"
    else:
        reviewed = draft
        context["title"] = "Review and publish"
        context["warnings"] = linked(ruleset, draft.warnings)
    context["changes"] = reviewed.changes
    context["can_publish"] = reviewed.has_changes and not reviewed.draft_errors
    context["draft_errors"] = linked(ruleset, reviewed.draft_errors)
    return admin_page(request, "publish", context)


@require_POST
def discard(request: HttpRequest, user: User, ruleset: Ruleset) -> HttpResponse:
    with telling_refusals(request):
        publishing.replace_draft(
            actor=user, ruleset=ruleset, source=None, previewed=request.POST.get("previewed", "")
        )
        messages.success(request, "The draft is discarded, and reads as the live edition again.")
        return redirect(page_url(ruleset))
    return redirect("admin:publish", ruleset.pk)


@require_safe
def editions(request: HttpRequest, user: User, ruleset: Ruleset) -> HttpResponse:
    paginator = Paginator(ruleset.editions.select_related("published_by"), EDITIONS_PER_PAGE)
    context = {"title": "Editions", "page": paginator.get_page(request.GET.get("page"))}
    return admin_page(request, "editions", frame(ruleset) | context)


class UndoChangeForm(forms.Form):
    undo = IdField()


def draft_history(request: HttpRequest, user: User, ruleset: Ruleset) -> HttpResponse:
    if request.method == "POST":
        with telling_refusals(request):
            change_id = cleaned(UndoChangeForm(request.POST))["undo"]
            undo(actor=user, ruleset=ruleset, change_id=change_id)
            messages.success(request, "That change is undone. The others stand.")
        return redirect(request.path)
    changes = ruleset.draft_changes.select_related("actor").defer("steps")
    page = Paginator(changes, EDITIONS_PER_PAGE).get_page(request.GET.get("page"))
    context = {"title": "History of the draft", "page": page, "kept": history.CHANGES_KEPT}
    return admin_page(request, "history", frame(ruleset) | context)


def correction(request: HttpRequest, user: User, ruleset: Ruleset) -> HttpResponse:
    if request.method == "POST":
        with telling_refusals(request):
            take = "take" in request.POST
            previewed = request.POST.get("previewed", "")
            settle_correction(actor=user, ruleset=ruleset, take=take, previewed=previewed)
    if request.method == "POST" or ruleset.correction is None:
        return redirect("admin:publish", ruleset.pk)
    corrected = ruleset.correction.pack()
    draft = Draft.of(ruleset)
    context = {
        "title": f"Corrections to {ruleset}",
        "corrections": differences(ruleset.shipped.pack(), corrected) if ruleset.shipped else [],
        "replacements": differences(draft.pack, corrected) if draft.pack else [],
    }
    return admin_page(request, "correction", frame(ruleset, draft) | context)
