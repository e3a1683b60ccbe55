"""A force's roster, and what is at stake in its army's own pages."""

from uuid import UUID

import segno
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from armies.sheets import load_sheet, role_of
from campaigns import access
from campaigns.access import Visit
from campaigns.edits import forces
from campaigns.models import Force, Member
from campaigns.rosters import Roster
from campaigns.views.common import read_id, with_dice, write_of
from config.accounts.decorators import with_user
from config.accounts.models import User
from rules.live_forms import telling_refusals


@with_user
def force(request: HttpRequest, user: User, force_id: int) -> HttpResponse:
    visit, found = access.visit_force(user, force_id)
    if request.method == "POST":
        with telling_refusals(request):
            _change(request, visit, found)
            return redirect(found)
    if visit.is_open and visit.runs(found) and not found.left_at:
        forces.form_up(found)
    context = {
        "visit": visit,
        "roster": Roster.of(visit, found),
        "opens_army": found.army and role_of(user, found.army),
        "claim_link": request.build_absolute_uri(reverse("force-claim", args=[found.claim])),
    }
    return render(request, "campaigns/force.html", context)


def _change(request: HttpRequest, visit: Visit, found: Force) -> None:
    data, write = request.POST, write_of(request, visit.user, visit.campaign.pk)
    commander = read_id(chosen) if (chosen := data.get("commander")) else None
    match data.get("do"):
        case "start":
            ids = [read_id(raw) for raw in data.getlist("formation")]
            forces.throw_starting_dice(with_dice(request, visit, write), found.pk, ids, commander)
        case "commander":
            forces.move_commander(write, found.pk, commander)
            messages.success(request, "The Supreme Commander's place is saved.")
        case "regroup":
            # Only what was changed here, so that a stale page moves nothing back.
            moves = zip(data.getlist("unit"), data.getlist("was"), data.getlist("to"), strict=False)
            forces.regroup(
                write,
                found.pk,
                {key: read_id(to) if to else None for key, was, to in moves if to != was},
            )
            messages.success(request, "The formations are regrouped.")
        case "withdraw":
            forces.withdraw_force(write, found.pk)
        case _:
            raise BadRequest("There is no such action.")


@require_safe
@with_user
def stakes(request: HttpRequest, user: User, army_id: UUID) -> HttpResponse:
    """A fragment for the army page, or with ``?unit=`` for the unit editor."""
    roster = Roster.of_army(load_sheet(user, army_id).army)
    if roster is None:
        return HttpResponse()
    key = request.GET.get("unit")
    context = {
        "roster": roster,
        "is_member": Member.objects.filter(campaign=roster.visit.campaign, user=user).exists(),
        "standing": next(
            (s for s in roster.active if any(unit.id == key for unit in s.units)), None
        ),
    }
    return render(
        request, "campaigns/unit_stakes.html" if key else "campaigns/army_stakes.html", context
    )


@require_safe
@with_user
def print_force(request: HttpRequest, user: User, force_id: int) -> HttpResponse:
    """Its formations alone. An army's own printout has them too, beside its units."""
    record = Roster.of(*access.visit_force(user, force_id))
    url = request.build_absolute_uri(record.force.get_absolute_url())
    context = {"record": record, "qr": segno.make(url, error="l").svg_data_uri(border=0)}
    return render(request, "campaigns/print.html", context)
