"""The ways to a tracker: from a pairing, its slip, a match or an army."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from armies.access.army_view import load_army
from campaigns import permissions
from campaigns.models import Force, Pairing, Tracker
from campaigns.tracker import opening
from campaigns.tracker.access import pairing_of_slip
from campaigns.tracker.forms import SideForm
from config.accounts.decorators import with_user
from config.accounts.guests import GUEST_NAME_LENGTH, user_or_new_guest
from config.accounts.models import User
from config.web.forms import cleaned, telling_refusals


@require_POST
@with_user
def of_pairing(
    request: HttpRequest, user: User, campaign_id: UUID, pairing_id: int
) -> HttpResponse:
    access = permissions.load_campaign(user, campaign_id)
    games = Pairing.objects.published(access.campaign).exclude(second=None)
    pairing = get_object_or_404(games, pk=pairing_id)
    if not any(map(access.runs, pairing.forces)):
        raise PermissionDenied("Only its players, and the hosts, can open a table's tracker.")
    with telling_refusals(request):
        return redirect(opening.open_pairing(user, pairing))
    return redirect(access.campaign)


@never_cache
def slip(request: HttpRequest, pairing_id: int, secret: str) -> HttpResponse:
    try:
        pairing = pairing_of_slip(pairing_id, secret)
    except Http404:
        return render(request, "tracker/old_slip.html", status=404)
    if request.method == "POST":
        with telling_refusals(request):
            side = cleaned(SideForm(request.POST))["side"]
            user = user_or_new_guest(request)
            _name_after(user, pairing.forces[side - 1])
            return redirect(opening.open_pairing(user, pairing, side))
    return render(request, "tracker/slip.html", {"pairing": pairing})


def _name_after(user: User, force: Force) -> None:
    """Name a guest for the log. One who is known here only from slips takes the latest's name."""
    is_known = user.first_name and (user.campaign_seats.exists() or user.armies.exists())
    if user.is_guest and not is_known:
        user.first_name = force.name[:GUEST_NAME_LENGTH]
        user.save(update_fields=["first_name"])


@require_POST
@with_user
def of_match(request: HttpRequest, user: User, match_id: UUID) -> HttpResponse:
    with telling_refusals(request):
        return redirect(opening.open_match(user, match_id))
    return redirect("match", match_id)


@with_user
def of_army(request: HttpRequest, user: User, army_id: UUID) -> HttpResponse:
    army = load_army(user, army_id).army
    if request.method == "POST":
        with telling_refusals(request):
            return redirect(opening.start_alone(user, army_id))
    last = Tracker.objects.filter(army=army, seats__user=user).first()
    return render(request, "tracker/alone.html", {"army": army, "last": last})
