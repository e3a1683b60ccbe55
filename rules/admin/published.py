"""Add and update a published game, search its data, and give it campaign rules."""

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from config.accounts import rate_limits
from config.accounts.models import User
from config.web.forms import read_choice, search_words, telling_refusals
from rules.admin.scope import admin_page, frame, page_url
from rules.admin.starting import PublishedGameField
from rules.admin.usage import subject_in_data
from rules.datafiles import jobs, review, sources
from rules.drafts import creating
from rules.drafts.draft import Draft
from rules.models import GameImport, Ruleset

ENTRIES_SHOWN = 60


class SourceForm(forms.Form):
    known = forms.ChoiceField(label="Pick a game", required=False)
    repository = forms.CharField(
        label="Or name its repository on GitHub",
        required=False,
        help_text="As owner/name.",
        validators=[sources.check_repository],
    )
    file = forms.FileField(
        label="Or upload its files",
        required=False,
        help_text=f"A zip or a .bsr, of up to {sources.MAX_ZIPPED_BYTES // 2**20} MiB.",
    )

    def __init__(self, request: HttpRequest, ruleset: Ruleset | None) -> None:
        data = request.POST if request.method == "POST" else None
        initial = {"repository": ruleset and ruleset.repository}
        super().__init__(data, request.FILES or None, initial=initial)
        if ruleset:
            del self.fields["known"]
            self.fields["repository"].label = "Its repository on GitHub"
        else:
            self.fields["known"].choices = [("", "—"), *sources.well_known().items()]  # type: ignore[attr-defined]

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("file"):
            sources.check_zipped_size(data["file"].size)
            data["repository"] = ""  # an upload goes before a name that was already filled in
            return
        data["repository"] = data.get("repository") or data.get("known")
        if not (data["repository"] or self.errors):
            raise ValidationError("Say where the game's files are.")


def import_game(request: HttpRequest, user: User, ruleset: Ruleset | None = None) -> HttpResponse:
    if not jobs.may_import(user):
        raise PermissionDenied("On this site, only its owner can import a published game.")
    if ruleset and not ruleset.data_files.exists():
        raise Http404
    form = SourceForm(request, ruleset)
    if form.is_valid():
        with telling_refusals(request, form):
            rate_limits.spend(request, "uploads")
            data = form.cleaned_data
            job = jobs.begin(user, ruleset, data["repository"], data["file"])
            return redirect("admin:game-import", job.pk)
    title = "Check for updates" if ruleset else "Add a published game"
    context = (frame(ruleset) if ruleset else {}) | {"title": title, "form": form}
    return admin_page(request, "import_game", context)


def progress(request: HttpRequest, user: User, job_id: int) -> HttpResponse:
    job = get_object_or_404(GameImport, pk=job_id, actor=user)
    jobs.notice_silence(job)
    if request.method == "POST":
        if job.stage == GameImport.Stage.ASKING:
            with telling_refusals(request):
                choices = dict(job.question["choices"])
                jobs.answer(job, read_choice(request.POST.get("choice", ""), choices))
        return redirect(request.path)
    page = admin_page(request, "import_progress", {"title": "Importing a game", "job": job})
    if job.stage == GameImport.Stage.WORKING:
        page["Refresh"] = "1"
    return page


@require_safe
def search_data(request: HttpRequest, user: User, ruleset: Ruleset) -> HttpResponse:
    draft = Draft.of(ruleset)
    matches = review.search(draft.pack, search_words(request)) if draft.pack else ()
    # Whole units come before the options that share their name.
    found = sorted(matches, key=lambda each: ("within" in each.entry, each.path))
    shown = [
        (each, subject_in_data(ruleset.pk, each.file, each.id, each.entry))
        for each in found[:ENTRIES_SHOWN]
    ]
    context = {"title": "Add a house rule", "found": shown, "count": len(found)}
    return admin_page(request, "search_data", frame(ruleset, draft) | context)


class CampaignRulesForm(forms.Form):
    original = PublishedGameField(
        Ruleset.objects.none(),
        label="Game to copy them from",
        empty_label=None,
        help_text="Its experience, counters, traits, tables and steps replace any in this draft.",
    )


def copy_campaign_rules(request: HttpRequest, user: User, ruleset: Ruleset) -> HttpResponse:
    form = CampaignRulesForm(request.POST if request.method == "POST" else None)
    games = Ruleset.objects.listed_for(user).exclude(pk=ruleset.pk)
    with_rules = games.filter(live__snapshot__document__has_any_keys=["experience", "counters"])
    form.fields["original"].queryset = with_rules  # type: ignore[attr-defined]
    if form.is_valid():
        with telling_refusals(request, form):
            edition = form.cleaned_data["original"].live
            creating.copy_campaign_rules(actor=user, ruleset=ruleset, edition=edition)
            messages.success(request, "The campaign rules are in the draft. Publish to use them.")
            return redirect(page_url(ruleset))
    context = {"title": "Copy campaign rules", "form": form, "button": "Copy them"}
    context |= {"manual_page": "between-games", "manual_heading": "write-the-rules"}
    return admin_page(request, "new_game", frame(ruleset) | context)
