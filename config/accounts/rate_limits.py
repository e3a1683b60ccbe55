"""Rates are per person. Where there is none yet, they are per address, with room for a club."""

import logging
import math
import time
from datetime import UTC, datetime
from ipaddress import ip_network
from typing import Any, NamedTuple

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DatabaseError
from django.db.models import F
from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from config.accounts.models import Usage


class Rate(NamedTuple):
    per_user: int | None
    per_address: int
    seconds: int = 3600


RATES = {
    "guests": Rate(None, 500),
    "sign-ups": Rate(None, 250),
    "password resets": Rate(None, 50),
    "comments": Rate(120, 0),
    "uploads": Rate(120, 1000),
    "searches": Rate(300, 600),
    "data downloads": Rate(20, 0),
    "API requests": Rate(1200, 1200, seconds=60),
}


def _network(request: HttpRequest) -> str:
    """One household may have a whole block of IPv6 addresses."""
    address: str = request.META.get("REMOTE_ADDR", "")
    is_ipv6 = ":" in address and "." not in address
    return str(ip_network((address, 64), strict=False))[:64] if is_ipv6 else address


def _must_wait(request: HttpRequest, scope: str) -> int:
    """Count one use and return 0, or else the seconds until the next period."""
    try:
        return _count(request, scope) if settings.RATE_LIMITS else 0
    except DatabaseError as error:
        # On a full disk nothing can be counted, and reading should still work.
        logging.getLogger(__name__).warning("The limit on %s was not applied: %s", scope, error)
        return 0


def _count(request: HttpRequest, scope: str) -> int:
    rate, now = RATES[scope], time.time()
    who, limit = _network(request), rate.per_address
    if rate.per_user and request.user.is_authenticated:
        who, limit = f"user {request.user.pk}", rate.per_user
    end = (now // rate.seconds + 1) * rate.seconds
    period = {"scope": scope, "who": who, "until": datetime.fromtimestamp(end, UTC)}
    with_room = Usage.objects.filter(**period, count__lt=limit)
    if with_room.update(count=F("count") + 1):
        return 0
    Usage.objects.filter(until__lt=datetime.fromtimestamp(now, UTC)).delete()
    Usage.objects.bulk_create([Usage(**period)], ignore_conflicts=True)
    return 0 if with_room.update(count=F("count") + 1) else math.ceil(end - now)


def spend(request: HttpRequest, scope: str) -> None:
    if seconds := _must_wait(request, scope):
        wait = f"{math.ceil(seconds / 60)} min"
        raise ValidationError(
            f"That is too many {scope} for one hour. Try again in {wait}.", "throttled"
        )


class ApiThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        self.seconds = _must_wait(request, "API requests")
        return not self.seconds

    def wait(self) -> int:
        return self.seconds
