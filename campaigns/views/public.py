"""A campaign by its public link: only what rivals may see, and the same for every reader."""

import json
from typing import Any, NamedTuple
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
from campaigns.seasons.statuses import games_in
from campaigns.tracker.summing_up import live_scores
from config.web.types import HtmxRequest

LIVE_SCORES_KEPT = 1
"""Seconds. However many poll them, a process reads the trackers no more often."""


class Latest(NamedTuple):
    campaign_id: UUID
    revision: int
    scores: str
    """The live scores as they are sent, if the hosts allow them."""


@never_cache
@require_safe
def public(request: HtmxRequest, link: str) -> HttpResponse:
    latest = _latest(link, is_poll=bool(request.htmx))
    if latest is None:
        if request.htmx:  # the page is open, and its link has been revoked
            return HttpResponse(status=404, headers={"HX-Refresh": "true"})
        return render(request, "campaigns/revoked.html", status=404)
    campaign_id, revision, scores = latest
    if request.htmx and _number(request, "seen", otherwise=-1) >= revision:
        return HttpResponse(scores, status=200 if scores else 204, headers={"HX-Reswap": "none"})

    # Its timeline has pages, and dates in the reader's zone.
    page = _number(request, "page", otherwise=1)
    key = f"public-season:{campaign_id}:{revision}:{page}:{timezone.get_current_timezone_name()}"
    drawn: Any = cache.get_or_set(key, lambda: _season(campaign_id, revision, page))
    name, season = drawn
    if request.htmx:
        return HttpResponse(season + scores)
    context = {"name": name, "season": season, "scores": scores}
    return render(request, "campaigns/public.html", context)


def _number(request: HttpRequest, name: str, otherwise: int) -> int:
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else otherwise


def _latest(link: str, *, is_poll: bool) -> Latest | None:
    key = f"live-scores:{link[:100]}"
    kept: Latest | None = cache.get(key)
    if kept and is_poll:
        return kept
    campaigns = Campaign.objects.filter(public_link=link)
    found = campaigns.values_list("pk", "revision", "shows_live_scores").first()
    if found is None:
        return None
    campaign_id, revision, shows_live_scores = found
    if not shows_live_scores:
        cache.delete(key)
        return Latest(campaign_id, revision, "")
    if kept and kept.revision == revision:
        return kept
    scores = json.dumps(live_scores(campaign_id), separators=(",", ":"))
    drawn = render_to_string("campaigns/live_scores.html", {"scores": scores})
    latest = Latest(campaign_id, revision, drawn)
    cache.set(key, latest, LIVE_SCORES_KEPT)
    return latest


def _season(campaign_id: UUID, revision: int, page_number: int) -> tuple[str, str]:
    campaign = Campaign.objects.select_related("edition").get(pk=campaign_id)
    page, timeline = overview.timeline_page(campaign, (), str(page_number))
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
