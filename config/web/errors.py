"""The pages for what goes wrong."""

from django.core.exceptions import BadRequest, DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views import defaults

from config.api.errors import no_such_route, plain_error
from config.web.types import HtmxRequest


def csrf_failure(request: HtmxRequest, reason: str = "") -> HttpResponse:
    if request.htmx:
        # The cookies are gone or new. The page keeps its edits and asks for a sign-in.
        return HttpResponse(status=401)
    return render(request, "403_csrf.html", status=403)


def bad_request(request: HtmxRequest, exception: Exception) -> HttpResponse:
    cause = "It was damaged, or larger than this site accepts."
    if type(exception) is BadRequest:
        cause = str(exception)
    elif isinstance(exception, DisallowedHost):
        cause = "This site does not answer to that name. Its owner can add it to MUSTERBOOK_HOSTS."
    return refuse_request(request, 400, "invalid", cause)


def refuse_request(request: HttpRequest, status: int, code: str, cause: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return plain_error(status, code, cause)
    return HttpResponse(render_to_string("400.html", {"cause": cause}), status=status)


def not_found(request: HtmxRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return no_such_route(request)
    return defaults.page_not_found(request, exception)


def server_error(request: HtmxRequest) -> HttpResponse:
    if request.path.startswith("/api/"):
        return plain_error(500, "server_error", "The server failed. Try again shortly.")
    return defaults.server_error(request)
