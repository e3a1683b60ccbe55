"""Read a battle, and void an event."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns import overview, permissions
from campaigns.battles import repeats
from campaigns.battles.wording import digest_of
from campaigns.models import Event, Record
from campaigns.permissions import CampaignAccess
from campaigns.tracker.reporting import has_moved_on
from campaigns.views.forms import SeenForm
from campaigns.views.previews import previewed, write_of
from campaigns.writes import agreeing, voiding
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web.forms import cleaned, telling_refusals


@require_safe
@with_user
def battle(request: HttpRequest, user: User, campaign_id: UUID, battle_id: int) -> HttpResponse:
    access = permissions.load_campaign(user, campaign_id)
    found = access.battle(battle_id)
    logged = access.campaign.events.filter(type=Event.Type.BATTLE, status=Event.Status.LOGGED)
    is_report = found.status == Event.Status.REPORTED
    context = {
        "access": access,
        "battle": found,
        "is_outdated": is_report and has_moved_on(user, found),
        "number": logged.filter(position__lte=found.position).count(),
        "other_tellings": repeats.other_tellings(access, found) if is_report else [],
        "sides": overview.battle_results(access, found),
        "records": _corrections(access, found),
        "seen": digest_of(found) if is_report else "",
        "may_agree": found.sides.filter(force__player=user, agreed_by=None).exists(),
        "forces_run": {force.pk for force in access.campaign.forces.all() if access.runs(force)},
    }
    return render(request, "campaigns/battle.html", context)


def _corrections(access: CampaignAccess, battle: Event) -> list[Record]:
    """List a battle's corrections. They name formations, and so are hidden while lists are."""
    if access.campaign.hides_lists and not access.is_host and battle.results.exists():
        return []
    return [record for record in battle.records.select_related("actor") if record.corrections]


@require_POST
@with_user
def agree(request: HttpRequest, user: User, campaign_id: UUID, battle_id: int) -> HttpResponse:
    access = permissions.load_campaign(user, campaign_id)
    found = access.battle(battle_id)
    with telling_refusals(request):
        seen = cleaned(SeenForm(request.POST))["seen"]
        agreeing.agree(write_of(request, access), battle_id, seen)
        messages.success(request, "You have agreed to this result.")
    return redirect(found)


@require_POST
@with_user
def confirm(request: HttpRequest, user: User, campaign_id: UUID, battle_id: int) -> HttpResponse:
    """Confirm a report as it stands, without its form."""
    access = permissions.load_campaign(user, campaign_id, as_host=True)
    found = access.battle(battle_id)
    with telling_refusals(request):
        seen = cleaned(SeenForm(request.POST))["seen"]
        agreeing.confirm(write_of(request, access), battle_id, seen)
        messages.success(request, "The result counts.")
        return redirect(access.campaign)
    return redirect(found)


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
