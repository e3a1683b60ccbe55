"""Show and read times in the reader's own zone, which static/time-zone.js puts in a cookie."""

from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from config.web.types import View

COOKIE = "time_zone"

_known_zones = cache(available_timezones)


def use_readers_zone(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        # It is not undone afterwards, because a download is written after its view has returned.
        zone = request.COOKIES.get(COOKIE)
        if zone and zone in _known_zones() and not request.path.startswith("/api/"):
            timezone.activate(zone)
        else:
            timezone.deactivate()
        return get_response(request)

    return middleware
