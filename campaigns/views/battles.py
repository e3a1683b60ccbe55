"""Read a battle, and void an event."""

from functools import partial
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns import overview, permissions
from campaigns.battles import repeats
from campaigns.models import Event
from campaigns.views.previews import previewed
from campaigns.writes import voiding
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web.forms import telling_refusals


@require_safe
@with_user
def battle(request: HttpRequest, user: User, campaign_id: UUID, battle_id: int) -> HttpResponse:
    access = permissions.load_campaign(user, campaign_id)
    found = access.battle(battle_id)
    logged = access.campaign.events.filter(type=Event.Type.BATTLE, status=Event.Status.LOGGED)
    context = {
        "access": access,
        "battle": found,
        "number": logged.filter(position__lte=found.position).count(),
        "other_tellings": repeats.other_tellings(access, found)
        if found.status == Event.Status.REPORTED
        else [],
        "sides": overview.battle_results(access, found),
        "records": [
            record for record in found.records.select_related("actor") if record.corrections
        ],
        "forces_run": {force.pk for force in access.campaign.forces.all() if access.runs(force)},
    }
    return render(request, "campaigns/battle.html", context)


@require_POST
@with_user
def void(request: HttpRequest, user: User, campaign_id: UUID, event_id: int) -> HttpResponse:
    access = permissions.load_campaign(user, campaign_id, as_host=True)
    event = get_object_or_404(access.campaign.events, pk=event_id)
    owner = event.force if event.type in Event.BETWEEN_GAMES else event.formation
    page = owner or (event if event.type == Event.Type.BATTLE else access.campaign)
    change = partial(voiding.void, event_id=event_id)
    with telling_refusals(request):
        title = f"Void this {event.type}?"
        return previewed(request, access, title, change, lambda write: redirect(page))
    return redirect(page)
