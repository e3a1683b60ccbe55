"""A campaign by its public link: only what rivals may see, and the same for every reader."""

from typing import Any
from uuid import UUID

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns import overview
from campaigns.models import Campaign
from campaigns.seasons.screens import latest_of
from campaigns.seasons.statuses import games_in
from config.web.types import HtmxRequest


@never_cache
@require_safe
def public(request: HtmxRequest, link: str) -> HttpResponse:
    latest = latest_of(link, is_poll=bool(request.htmx))
    if latest is None:
        if request.htmx:  # the page is open, and its link has been revoked
            return HttpResponse(status=404, headers={"HX-Refresh": "true"})
        return render(request, "campaigns/revoked.html", status=404)
    campaign_id, revision, scores = latest

    # Its timeline has pages, and dates in the reader's zone.
    page = request.GET.get("page", "")
    page = page if page.isdecimal() and len(page) < 4 else "1"
    key = f"public-season:{campaign_id}:{revision}:{page}:{timezone.get_current_timezone_name()}"
    drawn: Any = cache.get_or_set(key, lambda: _season(campaign_id, revision, page))
    name, season = drawn
    if request.htmx:
        return HttpResponse(season + scores)
    context = {"name": name, "season": season, "scores": scores}
    return render(request, "campaigns/public.html", context)


def _season(campaign_id: UUID, revision: int, page_number: str) -> tuple[str, str]:
    campaign = Campaign.objects.select_related("edition").get(pk=campaign_id)
    page, timeline = overview.timeline_page(campaign, (), page_number)
    round = campaign.rounds.exclude(published_at=None).last()
    context = {
        "campaign": campaign,
        "revision": revision,
        "round": round,
        "games": games_in(round, lambda force: False),
        "placings": overview.public_standings(campaign),
        "decorated": overview.most_decorated(campaign),
        "page": page,
        "timeline": timeline,
        "is_public": True,
    }
    # With an empty request, since it is kept for every reader.
    return campaign.name, render_to_string("campaigns/public_season.html", context, HttpRequest())
