"""A campaign by its public link: only what rivals may see, and the same for every reader."""

from django.core.cache import cache
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns import overview
from campaigns.models import Campaign
from campaigns.seasons.statuses import games_in
from config.web.types import HtmxRequest


@never_cache
@require_safe
def public(request: HtmxRequest, link: str) -> HttpResponse:
    campaign = Campaign.objects.select_related("edition").filter(public_link=link).first()
    if campaign is None:
        if request.htmx:  # the page is open, and its link has been revoked
            return HttpResponse(status=404, headers={"HX-Refresh": "true"})
        return render(request, "campaigns/revoked.html", status=404)
    if request.htmx and request.GET.get("seen") == str(campaign.revision):
        return HttpResponse(status=204)
    page, timeline = overview.timeline_page(campaign, (), request.GET.get("page"))
    key = f"public-campaign:{campaign.pk}:{campaign.revision}"
    context = {
        "campaign": campaign,
        "drawn": cache.get_or_set(key, lambda: _drawn(campaign)),
        "page": page,
        "timeline": timeline,
        "is_public": True,
    }
    template = "campaigns/public_season.html" if request.htmx else "campaigns/public.html"
    return render(request, template, context)


def _drawn(campaign: Campaign) -> str:
    round = campaign.rounds.exclude(published_at=None).last()
    context = {
        "campaign": campaign,
        "round": round,
        "games": games_in(round, lambda force: False),
        "placings": overview.public_standings(campaign),
        "decorated": overview.most_decorated(campaign),
        "is_public": True,
    }
    return render_to_string("campaigns/public_tables.html", context)
