"""Who else is in an army, and what they have done. Pages poll for it: see static/presence.js."""

from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import DatabaseError
from django.db.models import Exists, F, Func, OuterRef, QuerySet, Subquery
from django.http import HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from armies.models import Army, Change, Comment, Presence, Unit
from config.accounts.models import User
from config.web.fragments import Fragment
from config.web.live_forms import known
from config.web.types import HtmxRequest

HEARTBEAT = timedelta(seconds=15)
GONE_AFTER = timedelta(seconds=35)


def unchanged_poll(request: HtmxRequest, user: User, army_id: UUID) -> HttpResponse | None:
    """Answer 204, from one read, if this is a poll by an editor who has seen everything."""
    if request.method != "GET" or "heartbeat" in request.GET:
        return None
    shown = (known(request, "revision"), known(request, "activity"))
    armies = Army.objects.kept().filter(pk=army_id).order_by()
    for revision, activity in armies.values_list("revision", "activity"):
        # Every change of members moves the activity, so one who knows it is still an editor.
        if shown == (str(revision), _signed_activity(user, army_id, activity)):
            return HttpResponse(status=204)
    return None


def _signed_activity(user: User, army_id: UUID, activity: int) -> str:
    """Sign the activity for this user, so that a guess tells a stranger nothing."""
    signature = salted_hmac("activity", f"{user.pk}:{army_id}:{activity}", algorithm="sha256")
    return signature.hexdigest()[:16]


def bump_activity(army_id: UUID) -> None:
    """Have open pages look again, for something that is no revision of the army."""
    Army.objects.filter(pk=army_id).update(activity=F("activity") + 1)


def was_just_here(user: User, army: Army) -> bool:
    return army.presences.filter(user=user, seen_at__gt=timezone.now() - HEARTBEAT).exists()


def arrive(user: User, army: Army, unit: Unit | None = None) -> None:
    # Presence is not worth failing a page for, if the disk is full or the army was just erased.
    with suppress(DatabaseError):
        _arrive(user, army, unit)


def _arrive(user: User, army: Army, unit: Unit | None) -> None:
    now = timezone.now()
    present = army.presences.filter(seen_at__gt=now - GONE_AFTER)
    if present.filter(user=user, unit=unit).update(seen_at=now):
        return
    Presence.objects.bulk_create(
        [Presence(army=army, user=user, unit=unit, seen_at=now)],
        update_conflicts=True,
        unique_fields=["army", "user"],
        update_fields=["unit", "seen_at"],
    )
    # The same person in two tabs would otherwise keep both of them polling in full.
    if present.exclude(user=user).exists():
        bump_activity(army.pk)


def presence(request: HtmxRequest, user: User, army: Army, unit: Unit | None) -> Fragment:
    """Note that this user is here, and tell who else is."""
    if "heartbeat" in request.GET:
        arrive(user, army, unit)
    else:
        with suppress(DatabaseError):
            army.presences.filter(user=user).update(seen_at=timezone.now())
    others = army.presences.filter(seen_at__gt=timezone.now() - GONE_AFTER).exclude(user=user)
    return Fragment(
        "presence",
        "workspace/presence.html",
        activity=_signed_activity(user, army.pk, army.activity),
        comments_revision=army.comments_revision,
        others=tuple(map(str, others.select_related("user", "unit").order_by("pk"))),
    )


def with_news(armies: QuerySet[Army], user: User) -> QuerySet[Army]:
    """Count what others have changed and said in each since the user's last visit."""
    since_seen = Presence.objects.filter(
        army=OuterRef("army"), user=user, seen_at__gte=OuterRef("at")
    )

    def unseen(rows: QuerySet[Any]) -> Subquery:
        rows = rows.filter(~Exists(since_seen), army=OuterRef("pk")).order_by()
        return Subquery(rows.values(count=Func("pk", function="COUNT")))

    return armies.annotate(
        new_changes=unseen(Change.objects.filter(revision__gt=1).exclude(actor=user)),
        new_comments=unseen(Comment.objects.exclude(author=user)),
    )
