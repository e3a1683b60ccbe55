"""The server's word about an edit. Nothing else takes one out of static/edit-queue.js."""

import json
from collections.abc import Mapping
from functools import wraps
from typing import ParamSpec

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpResponse

from config.accounts.decorators import HtmxView
from config.accounts.guests import own_ids
from config.web.live_forms import refusal, write_id_of
from config.web.types import HtmxRequest

P = ParamSpec("P")
NO_ACCESS = "This has been deleted, or is no longer open to you."


def _with_receipt(request: HtmxRequest, response: HttpResponse, **receipt: object) -> HttpResponse:
    response["X-Receipt"] = json.dumps({"id": write_id_of(request), **receipt})
    return response


def applied(request: HtmxRequest, response: HttpResponse, **news: str) -> HttpResponse:
    return _with_receipt(request, response, outcome="applied", **news)


def refused(
    request: HtmxRequest,
    error: ValidationError,
    status: int = 422,
    remedy: Mapping[str, str] | None = None,
) -> HttpResponse:
    """Refuse an edit, with the reason as the body's ``message``.

    A remedy is an edit after which this one would do.
    """
    return _with_receipt(request, refusal(error, status), outcome="refused", remedy=remedy)


def takes_edits(view: HtmxView[P]) -> HtmxView[P]:
    """Tell an open page, in words that it can trust, that its user or their access has changed."""

    @wraps(view)
    def wrapper(request: HtmxRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if not request.htmx:
            return view(request, *args, **kwargs)
        author = request.headers.get("X-Author")
        if author and author not in own_ids(request):
            return HttpResponse(status=401)
        try:
            return view(request, *args, **kwargs)
        except Http404:
            status = 404
            reason = NO_ACCESS
        except PermissionDenied as error:
            status = 403
            reason = str(error)
        if request.method == "POST":
            return refused(request, ValidationError(reason), status)
        return HttpResponse(status=status, headers={"HX-Refresh": "true"})

    return wrapper
