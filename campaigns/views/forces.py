"""A force's roster, and what is at stake in its army's own pages."""

from dataclasses import replace
from functools import partial
from uuid import UUID

import segno
from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from armies.access.army_view import load_army, role_of
from campaigns import permissions
from campaigns.forces.forms import CommanderForm, ForceNameForm, RegroupForm, StartingDiceForm
from campaigns.forces.rosters import Roster
from campaigns.models import Force, Member
from campaigns.permissions import CampaignAccess
from campaigns.seasons.forms import ForceCapForm
from campaigns.views.common import after_notices, data_for, refusals_on, sent_form, write_of
from campaigns.writes import forces
from campaigns.writes.path import WriteRequest
from config.accounts.decorators import with_user
from config.accounts.models import User


@with_user
def force(request: HttpRequest, user: User, force_id: int) -> HttpResponse:
    access, found = permissions.load_force(user, force_id)
    roster, data_of = Roster.of(access, found), partial(data_for, request)
    own_cap = {"change": found.cap_change, "reason": found.cap_reason}
    forms: dict[str, Form] = {
        "start": StartingDiceForm(roster, data_of("start")),
        "commander": CommanderForm(roster, data_of("commander")),
        "regroup": RegroupForm(roster, data_of("regroup")),
        "rename": ForceNameForm(data_of("rename"), initial={"name": found.name}),
        "cap": ForceCapForm(data_of("cap"), initial=own_cap),
        "withdraw": Form(data_of("withdraw")),
    }
    if request.method == "POST":
        access.force(force_id)  # refuses a rival, before a form can tell them what is wrong
    sent = sent_form(request, forms)
    if sent and sent.is_valid():
        with refusals_on(sent):
            if sent is forms["withdraw"]:
                return _withdraw(request, access, found)
            write_request = write_of(request, user, access.campaign.pk)
            messages.success(request, _change(write_request, found, sent))
            return redirect(found)
    context = {
        "access": access,
        "roster": roster,
        "forms": forms,
        "sent": sent,
        "opens_army": found.army and role_of(user, found.army),
        "claim_link": request.build_absolute_uri(reverse("force-claim", args=[found.claim])),
    }
    return render(request, "campaigns/force.html", context)


def _change(write_request: WriteRequest, found: Force, form: Form) -> str:
    """Returns what to tell of it."""
    match form:
        case StartingDiceForm():
            write_request, commander = (
                replace(write_request, dice=form.thrown()),
                form.cleaned_data["commander"],
            )
            forces.throw_starting_dice(write_request, found.pk, form.formation_ids(), commander)
            return "The dice are recorded."
        case CommanderForm():
            forces.move_commander(write_request, found.pk, form.cleaned_data["commander"])
            return "The Supreme Commander's place is saved."
        case RegroupForm():
            forces.regroup(write_request, found.pk, form.moves)
            return "The formations are regrouped."
        case ForceNameForm():
            forces.rename_force(write_request, found.pk, form.cleaned_data["name"])
            return "The force is renamed."
    forces.change_cap(write_request, found.pk, **form.cleaned_data)
    return "Its cap is saved."


def _withdraw(request: HttpRequest, access: CampaignAccess, found: Force) -> HttpResponse:
    withdraw = partial(forces.withdraw_force, force_id=found.pk)
    done = after_notices(request, access, f"Withdraw {found}?", withdraw)
    if isinstance(done, HttpResponse):
        return done
    messages.success(request, f"{found} has left the campaign.")
    return redirect(found)


@require_safe
@with_user
def stakes(request: HttpRequest, user: User, army_id: UUID) -> HttpResponse:
    """A fragment for the army page, or with ``?unit=`` for the unit editor."""
    roster = Roster.of_army(load_army(user, army_id).army)
    if roster is None:
        return HttpResponse()
    key = request.GET.get("unit")
    context = {
        "roster": roster,
        "is_member": Member.objects.filter(campaign=roster.access.campaign, user=user).exists(),
        "roster_row": next(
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
    record = Roster.of(*permissions.load_force(user, force_id))
    url = request.build_absolute_uri(record.force.get_absolute_url())
    context = {"record": record, "qr": segno.make(url, error="l").svg_data_uri(border=0)}
    return render(request, "campaigns/print.html", context)
