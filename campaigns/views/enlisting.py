"""Enlist an army, or formations from another tool."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from armies.access.army_view import listed_armies
from campaigns import permissions
from campaigns.forces.rosters import Roster
from campaigns.lists.forms import NewForceForm, RowForm
from campaigns.lists.matching import AdditionPreview
from campaigns.lists.page import ListPage, ListSource, changes_in
from campaigns.lists.preview import ListPreview
from campaigns.lists.readers import ParsedList
from campaigns.models import Force
from campaigns.permissions import CampaignAccess
from campaigns.views.forms import EnlistArmyForm
from campaigns.views.previews import write_of
from campaigns.writes import forces
from campaigns.writes.path import CampaignWrite
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web.caching import keep_for_back
from config.web.forms import cleaned, telling_refusals
from rules.games import game_of
from rules.numbers import read_whole

ARMIES_OFFERED = 30


@with_user
def enlist(request: HttpRequest, user: User, campaign_id: UUID) -> HttpResponse:
    """Enlist a force, or with ``?force=`` give one its list or more formations."""
    access = permissions.load_campaign(user, campaign_id)
    force = None
    with telling_refusals(request):
        chosen = request.GET.get("force")
        if chosen:
            force = access.force(read_whole(chosen, 1, 10**8 - 1))
        if "army" in request.POST:
            return _enlist_army(request, access, force)

    preview_of: Callable[[ParsedList], ListPreview] = partial(ListPreview, rules=access.experience)
    is_addition = force is not None and force.has_list
    if force and is_addition:
        roster = Roster.of(access, force)
        preview_of = partial(AdditionPreview, rules=access.experience, roster=roster)
    page = ListPage(request, preview_of, RowForm, {"rules": access.experience})
    if page.rows is not None:
        return _confirm(request, access, force, page)

    serving = access.campaign.forces.serving()
    armies = user.armies.kept().filter(edition__ruleset=access.campaign.edition.ruleset_id)
    armies = armies.exclude(pk__in=serving.exclude(army=None).values("army"))
    offers = [
        (view, game_of(access.rules).check(view.design).total)
        for view in listed_armies(user, list(armies.select_related("edition")[:ARMIES_OFFERED]))
    ]
    context = {
        "access": access,
        "form": page.upload,
        "force": force,
        "is_addition": is_addition,
        "offers": offers,
        "own_lists": serving.filter(player=user, army=None),
    }
    return render(request, "campaigns/enlist.html", context)


def _enlist_army(request: HttpRequest, access: CampaignAccess, force: Force | None) -> HttpResponse:
    data = cleaned(EnlistArmyForm(request.POST))
    write = forces.enlist_army(
        write_of(request, access),
        data["army"],
        unclaimed=data["unclaimed"],
        force_id=force.pk if force else None,
    )
    return _after_enlisting(write)


def _after_enlisting(write: CampaignWrite) -> HttpResponse:
    if write.campaign.is_event:
        return redirect("event-players", write.campaign.pk)
    return redirect(write.force or write.campaign)


def _naming(request: HttpRequest, access: CampaignAccess, page: ListPage) -> NewForceForm:
    initial = {"name": page.source.name}
    if page.was_previewed and not page.rows.is_bound:
        as_read = {"name": ListSource.sent_with(request).name}
        initial |= changes_in(NewForceForm(request.POST, initial=as_read))
    form = NewForceForm(request.POST if page.rows.is_bound else None, initial=initial)
    if not access.is_host:
        del form.fields["unclaimed"]
    return form


def _confirm(
    request: HttpRequest, access: CampaignAccess, force: Force | None, page: ListPage
) -> HttpResponse:
    is_whole_list = force is None or not force.has_list
    naming = None if force else _naming(request, access, page)
    rows = page.taken_rows()
    if rows is not None and (naming is None or naming.is_valid()):
        with telling_refusals(request):
            write = forces.enlist_imported(
                write_of(request, access),
                [row.imported() for row in rows],
                force_id=force.pk if force else None,
                **(naming.cleaned_data if naming else {}),
            )
            return _after_enlisting(write)
    context = {
        "access": access,
        "page": page,
        "form": page.upload,
        "naming": naming,
        "cap": access.campaign.cap if is_whole_list and access.campaign.has_cap else None,
    }
    return keep_for_back(render(request, "campaigns/confirm_list.html", context))
