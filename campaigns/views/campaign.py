"""A campaign's own pages."""

import itertools
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns import overview, permissions
from campaigns.battles import repeats
from campaigns.events import views as event_views
from campaigns.experience.ledger_export import ledger_in_batches
from campaigns.forms import CampaignForm
from campaigns.models import Campaign, Event, Force
from campaigns.seasons.forms import ScoringForm
from campaigns.seasons.pairing import rematch_warning
from campaigns.seasons.statuses import games_in
from campaigns.seasons.table_export import table_rows
from campaigns.views.previews import has_no_notices, previewed
from campaigns.writes import campaigns as edits
from campaigns.writes.path import CampaignWrite
from config.accounts.decorators import with_user
from config.accounts.guests import GUEST_NAME_LENGTH, current_user, user_or_new_guest
from config.accounts.models import User
from config.lib.downloads import MAX_WORKBOOK_ROWS, csv_bytes, download, streamed_csv, xlsx_bytes
from config.web.forms import read_text, telling_refusals
from rules.access import edition_for

TOLD_OF_REFUSAL = timedelta(days=14)


@never_cache
def new_campaign(request: HttpRequest, key: str) -> HttpResponse:
    edition = edition_for(request, key)
    form = CampaignForm(edition.rules, request.POST or None)
    league = ScoringForm(request.POST or None)
    if form.is_valid() and league.is_valid():
        with telling_refusals(request, form):
            started = edits.create_campaign(
                actor=user_or_new_guest(request),
                edition=edition,
                scoring=league.scoring,
                **form.cleaned_data,
            )
            return redirect(started)
    context = {"edition": edition, "form": form, "league": league}
    return render(request, "campaigns/new.html", context)


@require_safe
@with_user
def campaign(request: HttpRequest, user: User, campaign_id: UUID) -> HttpResponse:
    access = permissions.load_campaign(user, campaign_id)
    placings = overview.standings(access)
    forces = [league_row.force for league_row in placings]
    serving = [force for force in forces if not force.left_at]
    own_forces = [force for force in serving if force.player_id == user.pk]
    forces_run = [force.pk for force in forces if access.runs(force)]
    page, timeline = overview.timeline_page(access.campaign, forces_run, request.GET.get("page"))
    rounds = list(access.rounds())
    latest = next((round for round in reversed(rounds) if round.published_at), None)
    link = access.campaign.public_link
    own = access.battles().select_related("actor")
    reports = own.filter(status=Event.Status.REPORTED).prefetch_related("sides")
    turned_down = own.filter(
        status=Event.Status.DECLINED,
        sides__force__player=user,
        records__at__gt=timezone.now() - TOLD_OF_REFUSAL,
    )
    context = {
        "access": access,
        "placings": placings,
        "has_force": bool(own_forces),
        "without_a_list": [f for f in own_forces if access.campaign.is_event and not f.has_list],
        "rematch_warning": rematch_warning(len(serving), access.campaign.rounds_planned),
        "rounds": rounds,
        "round": latest,
        "draft": next((round for round in rounds if not round.published_at), None),
        "games": games_in(latest, access.runs),
        "public_link": link and request.build_absolute_uri(reverse("campaign-public", args=[link])),
        "page": page,
        "timeline": timeline,
        "reports": [(report, repeats.other_tellings(access, report)) for report in reports],
        "turned_down": turned_down.distinct(),
        "invitation": request.build_absolute_uri(
            reverse("campaign-join", args=[access.campaign.invitation])
        ),
    }
    return render(request, "campaigns/campaign.html", context)


def _joiner(request: HttpRequest) -> User:
    return user_or_new_guest(request, read_text(request.POST.get("name", ""), GUEST_NAME_LENGTH))


@never_cache
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    found = get_object_or_404(Campaign, invitation=invitation, closed_at=None)
    if found.is_event:
        return event_views.join(request, found)
    if found.members.filter(user=getattr(current_user(request), "pk", 0)).exists():
        return redirect(found)
    if request.method == "POST":
        with telling_refusals(request):
            return redirect(edits.join(actor=_joiner(request), invitation=invitation))
    return render(request, "campaigns/join.html", {"campaign": found})


@never_cache
def claim(request: HttpRequest, claim: str) -> HttpResponse:
    force = get_object_or_404(Force, claim=claim)
    user = current_user(request)
    if not Force.objects.serving().filter(pk=force.pk, player=None).exists():
        if user and force.campaign.members.filter(user=user).exists():
            messages.info(request, "That link has been used, or its force no longer serves.")
            return redirect(force)
        return render(request, "campaigns/claimed.html", status=404)
    if request.method == "POST":
        with telling_refusals(request):
            return redirect(edits.claim_force(actor=_joiner(request), claim=claim))
    return render(request, "campaigns/join.html", {"campaign": force.campaign, "force": force})


@require_POST
@with_user
def leave(request: HttpRequest, user: User, campaign_id: UUID) -> HttpResponse:
    access = permissions.load_campaign(user, campaign_id)

    def go_home(write: CampaignWrite) -> HttpResponse:
        messages.success(request, f"You have left {access.campaign}.")
        return redirect("home")

    with telling_refusals(request):
        title = "Leave the campaign?"
        return previewed(request, access, title, edits.leave, go_home, skip_if=has_no_notices)
    return redirect(access.campaign)


@require_safe
@with_user
def ledger(request: HttpRequest, user: User, campaign_id: UUID) -> Any:
    access = permissions.load_campaign(user, campaign_id)
    return streamed_csv(ledger_in_batches(access), f"{access.campaign} - ledger")


@require_safe
@with_user
def ledger_workbook(request: HttpRequest, user: User, campaign_id: UUID) -> HttpResponse:
    access = permissions.load_campaign(user, campaign_id)
    all_rows = itertools.chain.from_iterable(ledger_in_batches(access))
    rows = list(itertools.islice(all_rows, MAX_WORKBOOK_ROWS + 1))
    if len(rows) > MAX_WORKBOOK_ROWS:
        messages.error(
            request, f"The ledger has over {MAX_WORKBOOK_ROWS:,} rows. Download it as CSV."
        )
        return redirect(access.campaign)
    return download(xlsx_bytes(rows), f"{access.campaign} - ledger", "xlsx")


@require_safe
@with_user
def standings(request: HttpRequest, user: User, campaign_id: UUID, extension: str) -> HttpResponse:
    found = permissions.load_campaign(user, campaign_id).campaign
    writers = {"csv": csv_bytes, "xlsx": xlsx_bytes}
    if extension not in writers:
        raise Http404
    return download(writers[extension](table_rows(found)), f"{found} - standings", extension)
