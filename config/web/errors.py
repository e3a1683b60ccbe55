"""The pages for what goes wrong."""

from django.core.exceptions import BadRequest, DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views import defaults

from config.accounts.decorators import is_htmx
from config.api.errors import no_such_route, plain_error


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if is_htmx(request):
        # The cookies are gone or new. The page keeps its edits and asks for a sign-in.
        return HttpResponse(status=401)
    return render(request, "403_csrf.html", status=403)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    cause = "It was damaged, or larger than this site accepts."
    if type(exception) is BadRequest:
        cause = str(exception)
    elif isinstance(exception, DisallowedHost):
        cause = "This site does not answer to that name. Its owner can add it to MUSTERBOOK_HOSTS."
    if request.path.startswith("/api/"):
        return plain_error(400, "invalid", cause)
    return HttpResponse(render_to_string("400.html", {"cause": cause}), status=400)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return (
        no_such_route(request)
        if request.path.startswith("/api/")
        else defaults.page_not_found(request, exception)
    )


def server_error(request: HttpRequest) -> HttpResponse:
    if request.path.startswith("/api/"):
        return plain_error(500, "server_error", "The server failed. Try again shortly.")
    return defaults.server_error(request)
