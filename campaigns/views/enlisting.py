"""Enlist an army, or formations from another tool."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from armies.access.army_view import listed_sheets
from armies.forms import read_army_id
from campaigns import access
from campaigns.access import Visit
from campaigns.forces.rosters import Roster
from campaigns.lists.forms import NewForceForm, RowForm
from campaigns.lists.matching import AdditionPreview
from campaigns.lists.page import ListPage, Source, changes_in
from campaigns.lists.preview import ListPreview
from campaigns.lists.readers import Listing
from campaigns.models import Force
from campaigns.views.common import read_id, write_of
from campaigns.writes import forces
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web.caching import keep_for_back
from config.web.forms import telling_refusals
from rules import engine

ARMIES_OFFERED = 30


@with_user
def enlist(request: HttpRequest, user: User, campaign_id: UUID) -> HttpResponse:
    """Enlist a force, or with ``?force=`` add formations to one that is already there."""
    visit = access.visit(user, campaign_id)
    force = None
    with telling_refusals(request):
        if chosen := request.GET.get("force"):
            force = visit.force(read_id(chosen))
        if "army" in request.POST:
            army_id = read_army_id(request.POST["army"])
            write = write_of(request, user, campaign_id)
            act = forces.enlist_army(write, army_id, unclaimed="unclaimed" in request.POST)
            return redirect(act.force or visit.campaign)

    preview_of: Callable[[Listing], ListPreview] = partial(ListPreview, rules=visit.experience)
    if force:
        roster = Roster.of(visit, force)
        preview_of = partial(AdditionPreview, rules=visit.experience, roster=roster)
    page = ListPage(request, preview_of, RowForm, {"rules": visit.experience})
    if page.rows is not None:
        return _confirm(request, visit, force, page)

    serving = visit.campaign.forces.serving()
    armies = user.armies.kept().filter(edition__ruleset=visit.campaign.edition.ruleset_id)
    armies = armies.exclude(pk__in=serving.exclude(army=None).values("army"))
    offers = [
        (sheet, engine.check(visit.rules, sheet.design).total)
        for sheet in listed_sheets(user, list(armies.select_related("edition")[:ARMIES_OFFERED]))
    ]
    context = {
        "visit": visit,
        "form": page.upload,
        "offers": offers,
        "own_lists": serving.filter(player=user, army=None),
    }
    return render(request, "campaigns/enlist.html", context)


def _naming(request: HttpRequest, visit: Visit, page: ListPage) -> NewForceForm:
    initial = {"name": page.source.name}
    if page.was_previewed and not page.rows.is_bound:
        as_read = {"name": Source.sent_with(request).name}
        initial |= changes_in(NewForceForm(request.POST, initial=as_read))
    form = NewForceForm(request.POST if page.rows.is_bound else None, initial=initial)
    if not visit.is_host:
        del form.fields["unclaimed"]
    return form


def _confirm(
    request: HttpRequest, visit: Visit, force: Force | None, page: ListPage
) -> HttpResponse:
    naming = None if force else _naming(request, visit, page)
    rows = page.taken_rows()
    if rows is not None and (naming is None or naming.is_valid()):
        with telling_refusals(request):
            act = forces.enlist_outsiders(
                write_of(request, visit.user, visit.campaign.pk),
                [row.outsider() for row in rows],
                force_id=force.pk if force else None,
                **(naming.cleaned_data if naming else {}),
            )
            return redirect(act.force or visit.campaign)
    context = {
        "visit": visit,
        "page": page,
        "form": page.upload,
        "naming": naming,
        "cap": None if force else visit.campaign.cap,
    }
    return keep_for_back(render(request, "campaigns/confirm_list.html", context))
