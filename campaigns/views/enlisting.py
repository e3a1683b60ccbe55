"""Enlist an army, or formations from another tool."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from armies.forms import read_army_id
from armies.sheets import sheets_of
from campaigns import access
from campaigns.access import Visit
from campaigns.edits import forces
from campaigns.forms import ListForm, NewForceForm, OutsiderFormSet, kind_named
from campaigns.readers import Listing, Row, read_list
from campaigns.views.common import read_id, write_of
from config.accounts import rate_limits
from config.accounts.decorators import with_user
from config.accounts.models import User
from rules import engine
from rules.engine.exact import show
from rules.engine.pack import NAME_LENGTH
from rules.live_forms import telling_refusals
from rules.uploads import read_upload

ARMIES_OFFERED = 30


@with_user
def enlist(request: HttpRequest, user: User, campaign_id: UUID) -> HttpResponse:
    """With ``?force=``, the formations join a force that is already there."""
    visit, data = access.visit(user, campaign_id), request.POST
    form = ListForm(data, request.FILES) if "text" in data else ListForm()
    with telling_refusals(request):
        chosen = request.GET.get("force")
        force_id = visit.force(read_id(chosen)).pk if chosen else None
        if "army" in data:
            write = write_of(request, user, campaign_id)
            act = forces.enlist_army(
                write, read_army_id(data["army"]), unclaimed="unclaimed" in data
            )
            return redirect(act.force or visit.campaign)
        if "form-TOTAL_FORMS" in data:
            return _confirm(request, visit, force_id, None)
        if form.is_valid() and (listing := _read(request, form)):
            return _confirm(request, visit, force_id, listing)

    armies = user.armies.kept().filter(edition__ruleset=visit.campaign.edition.ruleset_id)
    armies = armies.exclude(
        pk__in=visit.campaign.forces.serving().exclude(army=None).values("army")
    )
    offers = [
        (sheet, engine.check(visit.rules, sheet.design).total)
        for sheet in sheets_of(user, list(armies.select_related("edition")[:ARMIES_OFFERED]))
    ]
    return render(
        request, "campaigns/enlist.html", {"visit": visit, "form": form, "offers": offers}
    )


def _read(request: HttpRequest, form: ListForm) -> Listing | None:
    upload, text = form.cleaned_data["file"], form.cleaned_data["text"]
    try:
        if upload and text:
            raise ValidationError("Give a file or text, not both.")
        if upload or text:
            rate_limits.spend(request, "uploads")
        return (
            read_list(read_upload(upload) if upload else text.encode())
            if upload or text
            else Listing()
        )
    except ValidationError as error:
        form.add_error("file" if upload else "text", error)
        return None


def _distinctly_named(rows: Iterable[Row]) -> Iterator[tuple[Row, str]]:
    """Lists repeat names, and a host must be able to tell formations apart in the battle grid."""
    seen: Counter[str] = Counter()
    for row in rows:
        seen[row.name] += 1
        yield (
            row,
            row.name[: NAME_LENGTH - 4] + (f" {seen[row.name]}" if seen[row.name] > 1 else ""),
        )


def _confirm(
    request: HttpRequest, visit: Visit, force_id: int | None, listing: Listing | None
) -> HttpResponse:
    """Show what was read, or with no listing take the answer to that."""
    rules, data = visit.experience, None if listing else request.POST
    commander = next((row for row in listing.rows if row.has_commander), None) if listing else None
    initial: list[dict[str, Any]] = [
        {
            "included": row.included,
            "name": name,
            "kind": kind
            if (kind := kind_named(rules, row.kind)) in rules.kinds
            else rules.default_kind.key,
            "points": "" if row.points is None else show(row.points),
            "has_commander": row is commander,
        }
        for row, name in _distinctly_named(listing.rows if listing else ())
    ]
    rows = OutsiderFormSet(data, initial=initial, form_kwargs={"rules": rules})
    naming = (
        None
        if force_id
        else NewForceForm(data, initial={"name": listing and listing.name[:NAME_LENGTH]})
    )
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
    context = {"visit": visit, "rows": rows, "naming": naming, "listing": listing}
    return render(request, "campaigns/confirm_list.html", context)
