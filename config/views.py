from django.core.exceptions import BadRequest
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views import defaults
from django.views.decorators.http import require_safe

from config.accounts.decorators import is_htmx
from config.api_errors import no_such_route, plain_error


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if is_htmx(request):
        # The cookies are gone or new. The page keeps its edits and asks for a sign-in.
        return HttpResponse(status=401)
    return render(request, "403_csrf.html", status=403)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        is_ours = type(exception) is BadRequest
        return plain_error(
            400, "invalid", str(exception) if is_ours else "The request is malformed."
        )
    return defaults.bad_request(request, exception)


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
