"""Update the list of a force that has no army here."""

from functools import partial

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns import permissions
from campaigns.forces.rosters import Roster, RosterRow
from campaigns.lists.forms import FormationSelect, UpdateRowForm
from campaigns.lists.matching import UpdatePreview, candidates
from campaigns.lists.page import ListPage
from campaigns.lists.updating import update_list
from campaigns.views.previews import previewed
from campaigns.writes.path import CampaignWrite
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web.caching import keep_for_back
from config.web.forms import telling_refusals
from rules.engine import show


def _label(roster_row: RosterRow) -> str:
    state = "" if roster_row.is_active else ", disbanded"
    return f"{roster_row.name} ({show(roster_row.points)}{state})"


@with_user
def update(request: HttpRequest, user: User, force_id: int) -> HttpResponse:
    access, force = permissions.load_force(user, force_id)
    roster = Roster.of(access, force)
    if not roster.is_mine_to_run:
        raise PermissionDenied("Only its player or a host can update a list, while it serves.")
    if force.army_id:
        messages.info(request, "This force's formations come from its army. Change them there.")
        return redirect(force)
    labels = {roster_row.formation.pk: _label(roster_row) for roster_row in candidates(roster)}
    page = ListPage(
        request,
        partial(UpdatePreview, rules=access.experience, roster=roster),
        UpdateRowForm,
        {"rules": access.experience, "select": FormationSelect(labels)},
    )
    context = {
        "access": access,
        "force": force,
        "cap": roster.cap,
        "page": page,
        "form": page.upload,
    }
    if page.rows is None:
        return render(request, "campaigns/update_list.html", context)

    def show_force(write: CampaignWrite) -> HttpResponse:
        messages.success(request, "The list is updated.")
        return redirect(force)

    rows = page.taken_rows()
    if rows is not None:
        change = partial(update_list, force_id=force.pk, rows=[row.updated_row() for row in rows])
        title = f"Update {force}?"
        template = "campaigns/update_effect.html"
        with telling_refusals(request):
            return previewed(request, access, title, change, show_force, template=template)
    return keep_for_back(render(request, "campaigns/match_list.html", context))
