"""Which pages a browser may keep. static/back.js is the other half."""

from django.http import HttpResponse
from django.utils.cache import add_never_cache_headers

_KEPT_FOR_BACK = "private, max-age=0"


def keep_for_back(response: HttpResponse) -> HttpResponse:
    """Let Back return to a form's answer, which has no address to be drawn from again."""
    response["Cache-Control"] = _KEPT_FOR_BACK
    return response


def keep_out_of_caches(response: HttpResponse) -> None:
    if response.get("Cache-Control") != _KEPT_FOR_BACK:
        add_never_cache_headers(response)
