"""Answer the polls of a public page, which a whole hall may have open.

Like those of an army's watchers, they need no session, and are answered before other middleware.
"""

import json
import re
from collections.abc import Callable
from typing import NamedTuple
from uuid import UUID

from django.core.cache import cache
from django.http import HttpResponse
from django.template.loader import render_to_string

from campaigns.models import Campaign
from campaigns.tracker.summing_up import live_scores
from config.web.types import HtmxRequest, View

_PATH = re.compile(r"/campaigns/watch/([\w-]{1,40})/", re.ASCII)
_SEEN = re.compile(r"(?:page=[0-9]+&)?seen=([0-9]{1,9})")
LIVE_SCORES_KEPT = 1
"""Seconds. However many poll them, a process reads the trackers no more often."""


class Latest(NamedTuple):
    campaign_id: UUID
    revision: int
    scores: str
    """The live scores as they are sent, if the hosts allow them."""


def latest_of(link: str, *, is_poll: bool) -> Latest | None:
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


def _unchanged(request: HtmxRequest) -> Latest | None:
    """Return the latest of a poll whose page shows that revision. Any other request has none."""
    path = _PATH.fullmatch(request.path_info)
    if not (path and request.method == "GET" and request.htmx):
        return None
    seen = _SEEN.fullmatch(request.META.get("QUERY_STRING", ""))
    if seen is None:
        return None
    latest = latest_of(path[1], is_poll=True)
    return latest if latest and int(seen[1]) >= latest.revision else None


def answer_screens(get_response: View) -> Callable[[HtmxRequest], HttpResponse]:
    def middleware(request: HtmxRequest) -> HttpResponse:
        latest = _unchanged(request)
        if latest is None:
            return get_response(request)
        scores = latest.scores.encode()
        headers = {"HX-Reswap": "none", "Cache-Control": "no-store", "Content-Length": len(scores)}
        return HttpResponse(scores, status=200 if scores else 204, headers=headers)

    return middleware
