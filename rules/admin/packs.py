"""A whole ruleset out as a pack, and a pack in over the draft."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from config.accounts import rate_limits
from config.accounts.models import User
from config.lib.downloads import download
from config.lib.files import read_upload
from config.web.field_edits import at_field
from config.web.forms import telling_refusals
from config.web.uploads import sign, unsign
from rules.access import edition_asked_for
from rules.admin.scope import admin_page, frame
from rules.datafiles.review import all_differences
from rules.drafts.draft import Draft
from rules.drafts.publishing import replace_draft
from rules.engine import Pack
from rules.models import Ruleset
from rules.packs import read_pack, write_pack

SALT = "pack-preview"


class PackUploadForm(forms.Form):
    file = forms.FileField(label="Pack")


@require_safe
def download_pack(request: HttpRequest, user: User, ruleset: Ruleset) -> HttpResponse:
    edition = edition_asked_for(request, ruleset)
    source = edition.rules.pack if edition else Draft.of(ruleset).pack
    if source:
        return download(write_pack(source), ruleset.key, "yaml")
    messages.error(request, "The draft cannot be written as a pack until its faults are fixed.")
    return redirect("admin:publish", ruleset.pk)


def upload(request: HttpRequest, user: User, ruleset: Ruleset) -> HttpResponse:
    carried = request.POST.get("carried")
    if carried:
        with telling_refusals(request):
            source = Pack.model_validate(unsign(carried, SALT))
            replace_draft(
                actor=user,
                ruleset=ruleset,
                source=source,
                previewed=request.POST.get("previewed", ""),
            )
            messages.success(request, "The draft now reads as the pack.")
            return redirect("admin:publish", ruleset.pk)
        return redirect(request.path)
    form = PackUploadForm(request.POST or None, request.FILES or None)
    draft = Draft.of(ruleset)
    context = frame(ruleset, draft) | {"title": "The whole game as a file", "form": form}
    if form.is_valid():
        with telling_refusals(request, form), at_field("file"):
            rate_limits.spend(request, "uploads")
            data = read_upload(form.cleaned_data["file"])
            source = read_pack(data, as_draft=True)
            context["carried"] = sign(source.document(), SALT)
            context["changes"] = all_differences(draft.pack, source) if draft.pack else None
    return admin_page(request, "pack", context)
