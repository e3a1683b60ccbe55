"""Forget guests who have nothing and have not come back.

Only if the site's owner has set a number of days are an absent guest's armies erased first.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from config.accounts.guests import rows_pointing_at
from config.accounts.models import User
from config.accounts.session_store import SessionStore, read_unsigned
from config.site_parts import site_parts

DAYS_WITH_NOTHING = 180


def _abandoned(since: datetime) -> QuerySet[User]:
    guests = User.objects.filter(is_guest=True, date_joined__lt=since)
    for part in site_parts():
        for active in part.users_active_since(since):
            guests = guests.exclude(pk__in=active)
    return guests.exclude(last_login__gte=since)


def _has_anything(guest: User) -> bool:
    for _, rows in rows_pointing_at(guest):
        is_a_trace = any(part.is_only_a_trace(rows.model) for part in site_parts())
        if not is_a_trace and rows.exists():
            return True
    return False


@transaction.atomic
def _forget(guest_id: int, since: datetime) -> bool:
    guest = _abandoned(since).select_for_update().filter(pk=guest_id).first()
    if guest is None:
        return False
    if settings.GUEST_DAYS:
        for part in site_parts():
            part.erase_private_work(guest)
    if _has_anything(guest):
        return False
    guest.delete()
    return True


def _end_sessions(user_ids: set[str]) -> None:
    sessions = Session.objects.values_list("pk", "session_data")
    keys = [
        key for key, data in sessions.iterator() if read_unsigned(data).get(SESSION_KEY) in user_ids
    ]
    for key in keys:
        Session.objects.filter(pk=key).delete()


def tidy() -> int:
    """Return how many guests are gone."""
    SessionStore.clear_expired()
    days = min(settings.GUEST_DAYS or DAYS_WITH_NOTHING, 36_500)
    since = timezone.now() - timedelta(days=days)
    absent = list(_abandoned(since).values_list("pk", flat=True))
    gone = {str(pk) for pk in absent if _forget(pk, since)}
    if gone:
        _end_sessions(gone)
    return len(gone)
