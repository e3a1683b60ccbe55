"""Check a draft, and freeze it into an edition."""

from django.apps import apps
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from config.accounts.models import User
from rules.drafts import documents
from rules.drafts.draft import Draft
from rules.drafts.history import recording
from rules.engine import DraftError, Pack
from rules.models import Edition, Row, Ruleset, Snapshot
from rules.models.rows import trail_to

MAX_EDITIONS = 1000


def errors_without(draft: Draft, row: Row) -> list[DraftError]:
    """List the errors that deleting a row would bring."""
    document = documents.copy_of(draft.document)
    node = document
    for each in trail_to(row)[1:]:
        name = each._meta.get_field(each.parent_field()).remote_field.related_name
        rows = node.get(name, [])
        node = next((other for other in rows if other["key"] == each.key), {})
    if draft.pack is None or not node:
        return []
    rows.remove(node)
    after = Draft(draft.ruleset, documents.as_pack(document))
    return [error for error in after.draft_errors if error not in draft.draft_errors]


def check_organizer(actor: User, ruleset: Ruleset) -> None:
    if not Ruleset.objects.organized_by(actor).filter(pk=ruleset.pk).exists():
        raise PermissionDenied("Only its organizers can change a game.")


@transaction.atomic
def publish(
    *, actor: User | None, ruleset: Ruleset, note: str = "", previewed: str | None = None
) -> Edition:
    """Publish the draft, if its hash is ``previewed``. No actor means the site itself."""
    if actor:
        check_organizer(actor, ruleset)
    ruleset.lock_draft()
    draft = Draft.of(ruleset)
    if draft.draft_errors or draft.pack is None:
        raise ValidationError([str(error) for error in draft.draft_errors])
    if not draft.has_changes:
        raise ValidationError("There is nothing new to publish.")
    draft.check_unchanged(previewed)

    live = draft.ruleset.live
    if actor and live and live.number >= MAX_EDITIONS:
        raise ValidationError(
            f"A game can have at most {MAX_EDITIONS:,} editions. Copy it to go on."
        )
    ruleset.live = Edition.objects.create(
        ruleset=ruleset,
        number=live.number + 1 if live else 1,
        snapshot=Snapshot.of(draft.pack),
        note=note,
        published_by=actor,
    )
    ruleset.save(update_fields=["live"])
    for model in apps.get_app_config("rules").get_models():
        if issubclass(model, Row):
            rows = model._default_manager.filter(**{model.ruleset_path: ruleset})
            rows.filter(published=False).update(published=True)
    return ruleset.live


@transaction.atomic
def replace_draft(*, actor: User, ruleset: Ruleset, source: Pack | None, previewed: str) -> None:
    """Replace the draft. With no source, discard it for the live edition."""
    check_organizer(actor, ruleset)
    with recording(actor, ruleset, "Replaced the draft" if source else "Discarded the draft"):
        draft = Draft.of(ruleset)
        draft.check_unchanged(previewed)
        if source is None:
            if draft.ruleset.live is None:
                raise ValidationError("There is no edition to go back to.")
            source = draft.ruleset.live.rules.pack
        documents.load_pack(ruleset, source)


def reverted(to: Edition, live: Edition) -> Draft:
    """Return what reverting would publish."""
    document = documents.as_loaded(to.rules.pack.document(), live.rules.pack.document())
    return Draft(live.ruleset, documents.as_pack(document))


@transaction.atomic
def revert(*, actor: User, to: Edition, note: str, previewed: str) -> Edition:
    """Publish an older edition's rules as a new edition. Rows added since are retired."""
    replace_draft(actor=actor, ruleset=to.ruleset, source=to.rules.pack, previewed=previewed)
    return publish(actor=actor, ruleset=to.ruleset, note=note)
