"""Forget guests who have not come back, sparing whatever is shared, sealed or enlisted."""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import ProtectedError, Q, QuerySet
from django.utils import timezone

from armies.models import Army, Presence
from config.accounts.models import User


def _abandoned(since: datetime) -> QuerySet[User]:
    return (
        User.objects.filter(is_guest=True, date_joined__lt=since)
        .exclude(last_login__gte=since)
        .exclude(pk__in=Presence.objects.filter(seen_at__gte=since).values("user"))
        .exclude(pk__in=Army.objects.filter(updated_at__gte=since).values("owner"))
    )


@transaction.atomic
def _forget(guest_id: int, since: datetime) -> bool:
    guest = _abandoned(since).select_for_update().filter(pk=guest_id).first()
    if guest is None:
        return False
    linked = Q(is_public=True) | Q(view_link__isnull=False) | Q(edit_link__isnull=False)
    guest.armies.exclude(linked).filter(memberships=None, seats=None, forces=None).delete()
    if guest.memberships.exists():
        return False
    try:
        guest.delete()
    except ProtectedError:  # an army that was spared, a match, a campaign or someone's history
        return False
    return True


def tidy() -> int:
    """Return how many guests are gone."""
    SessionStore.clear_expired()
    if not settings.GUEST_DAYS:
        return 0
    since = timezone.now() - timedelta(days=min(settings.GUEST_DAYS, 36_500))
    return sum(_forget(pk, since) for pk in list(_abandoned(since).values_list("pk", flat=True)))
