"""Start a campaign, join or leave one, and download its tables."""

import itertools
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns import permissions
from campaigns.events import views as event_views
from campaigns.experience.ledger_export import ledger_in_batches
from campaigns.forms import CampaignForm
from campaigns.models import Campaign, Force
from campaigns.seasons.forms import ScoringForm
from campaigns.seasons.table_export import table_rows
from campaigns.views.previews import has_no_notices, previewed
from campaigns.writes import campaigns as edits
from campaigns.writes.path import CampaignWrite
from config.accounts.decorators import with_user
from config.accounts.forms import GuestNameForm
from config.accounts.guests import current_user, user_or_new_guest
from config.accounts.models import User
from config.lib.downloads import MAX_WORKBOOK_ROWS, csv_bytes, download, streamed_csv, xlsx_bytes
from config.web.forms import cleaned, telling_refusals
from rules.access import edition_for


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


def _joiner(request: HttpRequest) -> User:
    return user_or_new_guest(request, cleaned(GuestNameForm(request.POST))["name"])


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
