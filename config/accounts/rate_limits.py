"""Rates are per address, and roomy enough for a whole club behind one."""

from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone
from rest_framework.throttling import UserRateThrottle

from config.accounts.models import Attempt

PER_HOUR = {
    "guests": 500,
    "sign-ups": 250,
    "password resets": 50,
    "uploads": 120,
    "data downloads": 20,
}


def spend(request: HttpRequest, scope: str) -> None:
    if not settings.RATE_LIMITS:
        return
    address = request.META.get("REMOTE_ADDR", "")
    Attempt.objects.filter(at__lt=timezone.now() - timedelta(hours=1)).delete()
    if Attempt.objects.filter(scope=scope, address=address).count() >= PER_HOUR[scope]:
        raise ValidationError(
            f"This network has used its {PER_HOUR[scope]} {scope} for the hour. Try again later."
        )
    Attempt.objects.create(scope=scope, address=address)


class ApiThrottle(UserRateThrottle):
    def get_rate(self) -> str | None:
        return "1200/min" if settings.RATE_LIMITS else None
