from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from config.accounts.decorators import is_htmx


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
