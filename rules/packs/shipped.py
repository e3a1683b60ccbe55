"""Install the shipped packs, and bring corrections to them without undoing anyone's edits."""

import json
from pathlib import Path
from typing import Any

from django.db import transaction

from config.accounts.models import User
from rules.drafts.documents import load_pack
from rules.drafts.draft import Draft
from rules.drafts.history import recording
from rules.drafts.publishing import check_organizer, publish
from rules.engine import Pack
from rules.models import Ruleset, Snapshot, Visibility
from rules.packs import shipped_editions

TRACKING = Path(__file__).with_name("tracking.json")


def install_shipped() -> list[str]:
    """Return a line of news for each ruleset that something happened to."""
    installed = set(Ruleset.objects.values_list("key", flat=True))
    all_news = []
    for editions in shipped_editions():
        # A new site gets the older editions too, so that it can open the files that name them.
        wanted = editions[-1:] if editions[0].key in installed else editions
        all_news += [install(source) for source in wanted]
    lacking = Ruleset.objects.exclude(shipped=None).filter(tracking__isnull=True)
    for key, tracking in json.loads(TRACKING.read_bytes()).items():
        lacking.filter(key=key).update(tracking=tracking)
    return [news for news in all_news if news]


@transaction.atomic
def install(source: Pack) -> str:
    ruleset, is_new = Ruleset.objects.select_for_update().get_or_create(
        key=source.key, defaults={"name": source.name, "visibility": Visibility.PUBLIC}
    )
    if not is_new and ruleset.shipped_id is None:
        return ""  # the site had a game of this key before Musterbook did
    snapshot = Snapshot.of(source)
    if snapshot.pk == ruleset.shipped_id:
        Ruleset.objects.filter(pk=ruleset.pk).update(correction=None)
        return ""
    if not is_new and _is_edited(ruleset):
        Ruleset.objects.filter(pk=ruleset.pk).update(correction=snapshot)
        return f"{ruleset} is edited here, so its corrections wait in the admin."
    _take(ruleset, snapshot)
    if not Draft.of(ruleset).has_changes:
        return ""
    note = "" if is_new else "Corrections that came with a Musterbook release."
    return f"Published {publish(actor=None, ruleset=ruleset, note=note)}."


def _is_edited(ruleset: Ruleset) -> bool:
    draft = Draft.of(ruleset)
    if draft.has_changes or draft.pack is None or ruleset.shipped is None:
        return True
    shipped = ruleset.shipped.pack().document()
    return bool(_without_leftovers(draft.pack.document(), shipped) != shipped)


def _without_leftovers(ours: Any, theirs: Any) -> Any:
    """Leave out the rows that an earlier correction dropped, and that live on here as retired."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        kept = {
            name: _without_leftovers(value, theirs.get(name, [])) for name, value in ours.items()
        }
        return {name: value for name, value in kept.items() if value != [] or name in theirs}
    if isinstance(ours, list) and all(isinstance(row, dict) and "key" in row for row in ours):
        by_key = {row["key"]: row for row in theirs}
        return [
            _without_leftovers(row, by_key.get(row["key"]))
            for row in ours
            if row["key"] in by_key or not row.get("retired")
        ]
    return ours


def _take(ruleset: Ruleset, snapshot: Snapshot) -> None:
    load_pack(ruleset, snapshot.pack())
    Ruleset.objects.filter(pk=ruleset.pk).update(shipped=snapshot, correction=None)


@transaction.atomic
def settle_correction(*, actor: User, ruleset: Ruleset, take: bool, previewed: str) -> None:
    """Replace the draft with the corrected pack, or keep the draft and stop asking."""
    check_organizer(actor, ruleset)
    ruleset.lock_draft()
    ruleset.refresh_from_db()
    if ruleset.correction and take:
        Draft.of(ruleset).check_unchanged(previewed)
        with recording(actor, ruleset, "Took a release's corrections"):
            _take(ruleset, ruleset.correction)
    elif ruleset.correction:
        Ruleset.objects.filter(pk=ruleset.pk).update(shipped=ruleset.correction, correction=None)
