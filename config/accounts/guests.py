"""A guest is a user row without a password, made on a visitor's first write."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

from django.contrib.auth import login
from django.db import DatabaseError, IntegrityError, transaction
from django.db.models import ManyToOneRel, Model, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from config.accounts import rate_limits
from config.accounts.models import User

FORMER_IDS = "former_ids"
GUEST_NAME_LENGTH = 40
GUEST_SESSION_SECONDS = int(timedelta(days=20 * 365).total_seconds())
"""A guest's session is their only key, so it lasts for as long as their browser keeps it."""


def sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def current_user(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def own_ids(request: HttpRequest) -> list[str]:
    """List the ids that unsent edits may carry: the user's, and those they had as a guest."""
    user = current_user(request)
    return [str(user.pk), *request.session.get(FORMER_IDS, ())] if user else []


def current_guest(request: HttpRequest) -> User | None:
    user = current_user(request)
    return user if user and user.is_guest else None


def user_or_new_guest(request: HttpRequest, name: str = "") -> User:
    """Return the user, or make a guest. A guest who has no name yet takes ``name``."""
    user = current_user(request) or _new_guest(request)
    if user.is_guest and name and not user.first_name:
        user.first_name = name[:GUEST_NAME_LENGTH]
        user.save(update_fields=["first_name"])
    return user


def _new_guest(request: HttpRequest) -> User:
    rate_limits.spend(request, "guests")
    guest = User.objects.create_user(f"guest:{secrets.token_hex(12)}", is_guest=True)
    # Signing in renews the CSRF secret, which would expire the forms in the visitor's other tabs.
    # That guards an account against a planted secret; a new guest has nothing to guard.
    secret = request.META.get("CSRF_COOKIE")
    sign_in(request, guest)
    request.session.set_expiry(GUEST_SESSION_SECONDS)
    if secret:
        request.META["CSRF_COOKIE"] = secret
    return guest


def rows_pointing_at(user: User) -> Iterator[tuple[str, QuerySet[Model]]]:
    """Yield each foreign key to users, in whichever app, with its rows that name this one."""
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            field = relation.field
            yield field.name, field.model._base_manager.filter(**{field.name: user})


@transaction.atomic
def merge_guest(*, guest: User, into: User) -> None:
    """Hand over every row that points at the guest, then delete the guest."""
    for field, rows in rows_pointing_at(guest):
        if _repoint(rows, field, into):
            continue
        # The account already has its own copy of some row, such as a membership.
        for row in list(rows):
            if not _repoint(rows.filter(pk=row.pk), field, into):
                if hasattr(row, "yield_to"):
                    row.yield_to(into)
                row.delete()
    guest.delete()


def _repoint(rows: QuerySet[Model], field: str, user: User) -> bool:
    try:
        with transaction.atomic():
            rows.update(**{field: user})
    except IntegrityError:
        return False
    return True


def note_visit(request: HttpRequest) -> None:
    """Note that a guest is back, and renew their cookie, which is their only key."""
    if request.method == "POST":
        return  # a preview must write nothing
    guest = current_guest(request)
    now = timezone.now()
    if guest and (guest.last_login or guest.date_joined) < now - timedelta(days=1):
        with suppress(DatabaseError):  # on a full disk they can still read
            User.objects.filter(pk=guest.pk).update(last_login=now)
            request.session.set_expiry(GUEST_SESSION_SECONDS)
