"""Forget guests who have nothing and have not come back.

Only if the site's owner has set a number of days are an absent guest's armies erased first.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import ManyToOneRel, Q, QuerySet
from django.utils import timezone

from armies.models import Army, Presence
from config.accounts.models import User
from config.accounts.session_store import SessionStore, read_unsigned

DAYS_WITH_NOTHING = 180


def _abandoned(since: datetime) -> QuerySet[User]:
    return (
        User.objects.filter(is_guest=True, date_joined__lt=since)
        .exclude(last_login__gte=since)
        .exclude(pk__in=Presence.objects.filter(seen_at__gte=since).values("user"))
        .exclude(pk__in=Army.objects.filter(updated_at__gte=since).values("owner"))
    )


def _has_anything(guest: User) -> bool:
    """Look for any row that points at the guest, in whichever app."""
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.field.model is not Presence:
            rows = relation.field.model._base_manager.filter(**{relation.field.name: guest})
            if rows.exists():
                return True
    return False


def _erase_private_armies(guest: User) -> None:
    linked = Q(is_public=True) | Q(view_link__isnull=False) | Q(edit_link__isnull=False)
    guest.armies.exclude(linked).filter(memberships=None, seats=None, forces=None).delete()


@transaction.atomic
def _forget(guest_id: int, since: datetime) -> bool:
    guest = _abandoned(since).select_for_update().filter(pk=guest_id).first()
    if guest is None:
        return False
    if settings.GUEST_DAYS:
        _erase_private_armies(guest)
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
