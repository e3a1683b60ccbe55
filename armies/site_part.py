"""The armies' part in what concerns the whole site."""

import itertools
import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any
from uuid import UUID

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Max, Model, Q, QuerySet
from django.urls import reverse

from armies.access.army_view import army_views_of
from armies.exports.files import write_army
from armies.models import Archived, Army, Change, Comment, Picture, Presence, Tag, Unit
from config.accounts.models import User
from config.lib.downloads import file_name
from config.site_parts import File, KeptPage, SitePart

BATCH = 100
ARMIES_KEPT_OFFLINE = 20


class ArmiesPart(SitePart):
    """Campaigns forget a person's armies, since they must take their own locks first."""

    def facts_about(self, user: User) -> dict[str, Any]:
        return {
            "shared_with_you": list(user.memberships.values("army", "army__name", "role")),
            "comments": list(Comment.objects.filter(author=user).values("army", "at", "text")),
            "matches": list(user.seats.values("match", "name", "color", "won_bid", "snapshot")),
            "tags": list(user.tags.values("army", "name")),
            "archived": list(user.archived.values_list("army", flat=True)),
            "army_colors": list(user.armies.exclude(color="").values("id", "color")),
            "army_pictures": list(user.armies.exclude(picture=None).values("id", "picture")),
            "unit_pictures": list(
                Unit.objects.filter(army__owner=user)
                .exclude(picture=None)
                .values("army", "key", "picture")
            ),
        }

    def files_of(self, user: User) -> Iterator[File]:
        armies = list(user.armies.select_related("edition"))
        for start in range(0, len(armies), BATCH):
            for view in army_views_of(user, armies[start : start + BATCH]):
                army = view.army
                folder = "deleted armies" if army.deleted_at else "armies"
                yield f"{folder}/{_name_of(army.pk, army.name)}", [write_army(view)]
        yield from _histories(user)
        theirs = Q(uploader=user) | Q(armies__owner=user) | Q(units__army__owner=user)
        pictures = Picture.objects.filter(pk__in=Picture.objects.filter(theirs).values("pk"))
        for picture in pictures.iterator(BATCH):
            yield f"pictures/{picture}", [bytes(picture.content)]

    def forget(self, user: User) -> None:
        user.pictures.only("pk").delete()
        user.tags.all().delete()
        user.archived.all().delete()

    def pages_for_offline(self, user: User) -> Iterator[KeptPage]:
        # A force's revision moves with the levels and traits that its army's cards show.
        armies = user.armies.kept().annotate(career=Max("forces__revision")).order_by("-updated_at")
        rows = armies.values_list("pk", "name", "revision", "career")[:ARMIES_KEPT_OFFLINE]
        for pk, name, revision, career in rows:
            yield KeptPage("Armies", name, reverse("army-table", args=[pk]), f"{revision}.{career}")

    def users_active_since(self, moment: datetime) -> list[QuerySet[Any, Any]]:
        return [
            Presence.objects.filter(seen_at__gte=moment).values("user"),
            Army.objects.filter(updated_at__gte=moment).values("owner"),
        ]

    def is_only_a_trace(self, model: type[Model]) -> bool:
        return model in (Presence, Tag, Archived)

    def erase_private_work(self, guest: User) -> None:
        linked = Q(is_public=True) | Q(view_link__isnull=False) | Q(edit_link__isnull=False)
        guest.armies.exclude(linked).filter(memberships=None, seats=None, forces=None).delete()
        guest.pictures.unused().only("pk").delete()


def _name_of(army_id: UUID, name: str) -> str:
    return file_name(f"{name[:50]} {army_id.hex[:8]}", "json")


def _histories(user: User) -> Iterator[File]:
    """Read them in one query, and a change at a time, because a history has no limit."""
    changes = Change.objects.filter(army__owner=user).exclude(revision=None)
    rows: Any = changes.order_by("army_id", "id").values(
        "army", "army__name", "revision", "at", "verb", "total", "before", "after"
    )
    for army, history in itertools.groupby(
        rows.iterator(BATCH), lambda row: (row.pop("army"), row.pop("army__name"))
    ):
        yield f"history/{_name_of(*army)}", _json_list(history)


def _json_list(values: Iterable[Any]) -> Iterator[bytes]:
    for number, value in enumerate(values):
        yield b",\n" if number else b"[\n"
        yield json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False).encode()
    yield b"\n]\n"
