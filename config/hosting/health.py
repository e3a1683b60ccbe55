"""Whether the site works, for a monitor or a container."""

from django.db import DatabaseError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from config.accounts.models import Usage


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """Write a row, because a full disk still answers reads."""
    try:
        with transaction.atomic():
            Usage.objects.create(scope="health checks", until=timezone.now()).delete()
    except DatabaseError:
        return HttpResponse("The database takes no writes.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
