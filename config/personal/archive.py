"""All of one person's data, as a zip of files that can each be imported or opened."""

import io
import itertools
import json
import zipfile
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.core.serializers.json import DjangoJSONEncoder

from armies.handouts.files import write_army
from armies.models import Change, Comment
from armies.sheets import sheets_of
from campaigns.access import Visit
from campaigns.ledger_export import ledger_rows
from config.accounts.models import User
from config.lib.downloads import csv_bytes, file_name
from rules.packs import write_pack
from rules.publishing import Draft

BATCH = 100


def _json(value: Any) -> bytes:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1).encode()


def _account(user: User) -> dict[str, Any]:
    return {
        "username": str(user),
        "email": user.email,
        "joined": user.date_joined,
        "last_sign_in": user.last_login,
        "tokens": list(user.api_tokens.values("hint", "created_at")),
        "shared_with_you": list(user.memberships.values("army", "army__name", "role")),
        "comments": list(Comment.objects.filter(author=user).values("army", "at", "text")),
        "matches": list(user.seats.values("match", "name", "color", "won_bid", "snapshot")),
        "campaigns": list(user.campaign_seats.values("campaign", "campaign__name", "is_host")),
        "forces": list(user.forces.values("campaign", "name", "army", "enlisted_at", "left_at")),
    }


def _name_of(army_id: UUID, name: str) -> str:
    return file_name(f"{name[:50]} {army_id.hex[:8]}", "json")


def _write_histories(archive: zipfile.ZipFile, user: User) -> None:
    """In one query, and a change at a time, because a history has no limit."""
    changes = (
        Change.objects.filter(army__owner=user).exclude(revision=None).order_by("army_id", "id")
    )
    rows: Any = changes.values(
        "army", "army__name", "revision", "at", "verb", "total", "before", "after"
    )
    for army, history in itertools.groupby(
        rows.iterator(BATCH), lambda row: (row.pop("army"), row.pop("army__name"))
    ):
        with archive.open(f"history/{_name_of(*army)}", "w", force_zip64=True) as file:
            for number, change in enumerate(history):
                file.write(b",\n" if number else b"[\n")
                file.write(json.dumps(change, cls=DjangoJSONEncoder, ensure_ascii=False).encode())
            file.write(b"\n]\n")


def _files(user: User) -> Iterator[tuple[str, bytes]]:
    yield "account.json", _json(_account(user))
    armies = list(user.armies.select_related("edition"))
    for start in range(0, len(armies), BATCH):
        for sheet in sheets_of(user, armies[start : start + BATCH]):
            army = sheet.army
            folder = "deleted armies" if army.deleted_at else "armies"
            yield f"{folder}/{_name_of(army.pk, army.name)}", write_army(sheet)
    for seat in user.campaign_seats.select_related("campaign__edition"):
        name = file_name(f"{seat.campaign.name[:50]} {seat.campaign.pk.hex[:8]}", "csv")
        yield f"campaigns/{name}", csv_bytes(ledger_rows(Visit(seat.campaign, user, seat.is_host)))
    for draft in Draft.all_of(user.organized_rulesets.all()):
        live = draft.ruleset.live
        if source := draft.pack or (live and live.rules.pack):
            yield f"games/{draft.ruleset.key}.yaml", write_pack(source)


def archive_of(user: User) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in _files(user):
            archive.writestr(path, data)
        _write_histories(archive, user)
    return content.getvalue()
