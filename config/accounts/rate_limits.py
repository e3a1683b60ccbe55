"""Rates are per person. Where there is none yet, they are per address, with room for a club."""

import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import partial
from ipaddress import ip_network
from typing import Any, NamedTuple

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DatabaseError, transaction
from django.db.models import F
from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from config.accounts.models import Usage, User


class Rate(NamedTuple):
    per_user: int | None
    per_address: int
    seconds: int = 3600


RATES = {
    "guests": Rate(None, 500),
    "sign-ups": Rate(None, 250),
    "password resets": Rate(None, 50),
    "comments": Rate(120, 0),
    "uploads": Rate(240, 1000),
    "searches": Rate(300, 600),
    "data downloads": Rate(20, 0),
    "API requests": Rate(1200, 1200, seconds=60),
}
STORED_BYTES = Rate(20 * 2**20, 100 * 2**20)
"""Limits armies and their history. Both hold at once, because a new guest costs nothing."""


def network_of(request: HttpRequest) -> str:
    """Name the visitor's address. One household may have a whole block of IPv6 addresses."""
    address: str = request.META.get("REMOTE_ADDR", "")
    is_ipv6 = ":" in address and "." not in address
    return str(ip_network((address, 64), strict=False))[:64] if is_ipv6 else address


class Use(NamedTuple):
    scope: str
    who: str
    until: datetime
    limit: int
    amount: int = 1

    @property
    def period(self) -> dict[str, Any]:
        return {"scope": self.scope, "who": self.who, "until": self.until}


_UNCOUNTED = "musterbook.uncounted_uses"


@contextmanager
def counting_afterwards(request: HttpRequest) -> Iterator[list[Use]]:
    """Check the request's uses as they come, but count them at the end.

    Counted within a form's transaction, they would hold a lock for as long as the form takes.
    """
    uses: list[Use] = []
    request.META[_UNCOUNTED] = uses
    try:
        yield uses
    finally:
        del request.META[_UNCOUNTED]
        for use in uses:
            _count(use)


def _must_wait(request: HttpRequest, scope: str) -> int:
    """Count one use and return 0, or else the seconds until the next period."""
    use = _use(request, scope)
    uncounted = request.META.get(_UNCOUNTED)
    if uncounted is None:
        is_allowed = _count(use)
    else:
        is_allowed = _has_room(use)
        if is_allowed:
            uncounted.append(use)
    return 0 if is_allowed else _seconds_until(use.until)


def _seconds_until(end: datetime) -> int:
    return max(1, math.ceil(end.timestamp() - time.time()))


def _end_of_period(rate: Rate) -> datetime:
    return datetime.fromtimestamp((time.time() // rate.seconds + 1) * rate.seconds, UTC)


def _use(request: HttpRequest, scope: str) -> Use:
    rate = RATES[scope]
    until = _end_of_period(rate)
    if rate.per_user and request.user.is_authenticated:
        return Use(scope, f"user {request.user.pk}", until, rate.per_user)
    return Use(scope, network_of(request), until, rate.per_address)


def _has_room(use: Use) -> bool:
    if not settings.RATE_LIMITS:
        return True
    used = Usage.objects.filter(**use.period).values_list("count", flat=True).first()
    return (used or 0) < use.limit


def _count(use: Use) -> bool:
    """Count the use if there is room for it, and say whether there was."""
    if not settings.RATE_LIMITS:
        return True
    with_room = Usage.objects.filter(**use.period, count__lt=use.limit)
    try:
        if with_room.update(count=F("count") + use.amount):
            return True
        Usage.objects.filter(until__lt=datetime.fromtimestamp(time.time(), UTC)).delete()
        Usage.objects.bulk_create([Usage(**use.period)], ignore_conflicts=True)
        return bool(with_room.update(count=F("count") + use.amount))
    except DatabaseError as error:
        # On a full disk nothing can be counted, and reading should still work.
        logging.getLogger(__name__).warning("The limit on %s was not applied: %s", use.scope, error)
        return True


def _refusal(what: str, seconds: int) -> ValidationError:
    wait = f"{math.ceil(seconds / 60)} min"
    return ValidationError(f"That is {what} for one hour. Try again in {wait}.", "throttled")


def spend(request: HttpRequest, scope: str) -> None:
    seconds = _must_wait(request, scope)
    if seconds:
        raise _refusal(f"too many {scope}", seconds)


_visitor: ContextVar[HttpRequest | None] = ContextVar("visitor", default=None)


@contextmanager
def serving(request: HttpRequest) -> Iterator[None]:
    """Let a write, which is handed no request, be counted against its visitor's address."""
    token = _visitor.set(request)
    try:
        yield
    finally:
        _visitor.reset(token)


def spend_bytes(user: User, size: int) -> None:
    """Count what a write stores, once it commits. A command's writes are not limited.

    The write that passes the limit is let through, so that none is too large ever to be made.
    """
    request = _visitor.get()
    rate = STORED_BYTES
    if request is None:
        return
    until = _end_of_period(rate)
    uses = [Use("stored bytes", network_of(request), until, rate.per_address, size)]
    if rate.per_user:
        uses.append(Use("stored bytes", f"user {user.pk}", until, rate.per_user, size))
    if not all(map(_has_room, uses)):
        raise _refusal("too much army data", _seconds_until(until))
    for use in uses:
        transaction.on_commit(partial(_count, use))


class ApiThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        self.seconds = _must_wait(request, "API requests")
        return not self.seconds

    def wait(self) -> int:
        return self.seconds
