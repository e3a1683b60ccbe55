"""Enlist an army, or formations from another tool."""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from armies.forms import read_army_id
from armies.sheets import listed_sheets
from campaigns import access
from campaigns.access import Visit
from campaigns.edits import forces
from campaigns.forms import ListForm, NewForceForm, OutsiderFormSet
from campaigns.list_preview import ListPreview
from campaigns.readers import Listing, read_list
from campaigns.views.common import read_id, write_of
from config.accounts import rate_limits
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.lib.text import languages_of
from rules import engine
from rules.engine.pack import NAME_LENGTH
from rules.live_forms import telling_refusals

ARMIES_OFFERED = 30


@with_user
def enlist(request: HttpRequest, user: User, campaign_id: UUID) -> HttpResponse:
    """With ``?force=``, the formations join a force that is already there."""
    visit, data = access.visit(user, campaign_id), request.POST
    is_list = request.FILES or "text" in data or "again" in data
    form = ListForm(
        data if is_list else None, request.FILES or None, languages=languages_of(request)
    )
    with telling_refusals(request):
        chosen = request.GET.get("force")
        force_id = visit.force(read_id(chosen)).pk if chosen else None
        if "army" in data:
            write = write_of(request, user, campaign_id)
            act = forces.enlist_army(
                write, read_army_id(data["army"]), unclaimed="unclaimed" in data
            )
            return redirect(act.force or visit.campaign)
        if "form-TOTAL_FORMS" in data and "read_again" not in data:
            return _confirm(request, visit, force_id, form, None)
        if form.is_valid() and (listing := _read(request, form)):
            return _confirm(request, visit, force_id, form, listing)

    armies = user.armies.kept().filter(edition__ruleset=visit.campaign.edition.ruleset_id)
    armies = armies.exclude(
        pk__in=visit.campaign.forces.serving().exclude(army=None).values("army")
    )
    offers = [
        (sheet, engine.check(visit.rules, sheet.design).total)
        for sheet in listed_sheets(user, list(armies.select_related("edition")[:ARMIES_OFFERED]))
    ]
    return render(
        request, "campaigns/enlist.html", {"visit": visit, "form": form, "offers": offers}
    )


def _read(request: HttpRequest, form: ListForm) -> Listing | None:
    if not form.is_given:
        return Listing()
    try:
        rate_limits.spend(request, "uploads")
        return read_list(form.content, form.encoding, form.languages)
    except ValidationError as error:
        form.add_error("text" if form.cleaned_data["text"].strip() else "file", error)
        return None


def _naming_of(preview: ListPreview) -> dict[str, Any]:
    return {"name": preview.listing.name[:NAME_LENGTH]}


def _changes(form: BaseForm) -> dict[str, Any]:
    return {name: form[name].value() for name in form.changed_data}


def _confirm(
    request: HttpRequest,
    visit: Visit,
    force_id: int | None,
    form: ListForm,
    listing: Listing | None,
) -> HttpResponse:
    """Show what was read, or with no listing take the answer to that."""
    rules, data = visit.experience, None if listing else request.POST
    preview = ListPreview(listing or Listing(), rules)
    first_rows, first_naming = preview.initial(), _naming_of(preview)
    if listing and "form-TOTAL_FORMS" in request.POST:
        # The file is read in another encoding, and what was changed in its preview is kept.
        earlier = ListPreview(read_list(form.content, form.earlier_encoding), rules)
        typed = OutsiderFormSet(
            request.POST, initial=earlier.initial(), form_kwargs={"rules": rules}
        )
        first_rows = preview.initial_after(earlier, [_changes(row) for row in typed])
        first_naming |= _changes(NewForceForm(request.POST, initial=_naming_of(earlier)))
    rows = OutsiderFormSet(data, initial=first_rows, form_kwargs={"rules": rules})
    naming = None if force_id else NewForceForm(data, initial=first_naming)
    if naming and not visit.is_host:
        del naming.fields["unclaimed"]
    if rows.is_valid() and (naming is None or naming.is_valid()):
        outsiders = [outsider for row in rows if (outsider := row.outsider())]
        with telling_refusals(request):
            write = write_of(request, visit.user, visit.campaign.pk)
            act = forces.enlist_outsiders(
                write, outsiders, force_id=force_id, **(naming.cleaned_data if naming else {})
            )
            return redirect(act.force or visit.campaign)
    context = {
        "visit": visit,
        "form": form,
        "rows": rows,
        "naming": naming,
        "listing": listing,
        "notices": preview.notices,
        "lines": preview.beside_source(rows.forms),
    }
    return render(request, "campaigns/confirm_list.html", context)
