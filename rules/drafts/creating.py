"""New rulesets: a copy, a blank one, or one from a pack."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction

from config.accounts.models import User
from rules.drafts.documents import load_pack
from rules.drafts.draft import Draft
from rules.drafts.history import save_document
from rules.drafts.publishing import publish
from rules.engine import pack
from rules.models import Edition, Ruleset, Visibility
from rules.models.keys import key_from, unused_key

MAX_RULESETS = 30
CAMPAIGN_SECTIONS = (
    "experience",
    "formation_kinds",
    "awards",
    "tiers",
    "counters",
    "traits",
    "roll_tables",
    "steps",
)


def may_create(user: User | AnonymousUser) -> bool:
    if not isinstance(user, User) or user.is_guest or not user.is_active:
        return False
    allowed = settings.RULESET_CREATORS
    return (
        user.is_superuser
        or allowed == "members"
        or (allowed == "organizers" and user.organized_rulesets.exists())
    )


def _free_key(wanted: str) -> str:
    stem = key_from(wanted) or "game"
    return unused_key(
        stem, set(Ruleset.objects.filter(key__startswith=stem).values_list("key", flat=True))
    )


@transaction.atomic
def create_ruleset(
    *, actor: User, source: pack.Pack, visibility: str = Visibility.PRIVATE, key: str = ""
) -> Ruleset:
    """Create a game. Its key is ``key``, or comes from its name, with a number if that is taken."""
    if not may_create(actor):
        raise PermissionDenied("On this site, only its owner can let you make a game.")
    actor.lock()  # so a double click waits
    own = actor.organized_rulesets
    if own.filter(name__iexact=source.name).exists():
        raise ValidationError(f"You already have a game named “{source.name}”.")
    if own.count() >= MAX_RULESETS and not actor.is_superuser:
        raise ValidationError(f"You can organize at most {MAX_RULESETS} games.")
    try:
        ruleset = Ruleset.objects.create(key=_free_key(key or source.name), visibility=visibility)
    except IntegrityError:
        raise ValidationError("Someone took that name this moment. Try again.") from None
    ruleset.organizers.add(actor)
    load_pack(ruleset, source)
    return ruleset


@transaction.atomic
def copy_ruleset(*, actor: User, edition: Edition, name: str, visibility: str) -> Ruleset:
    """Copy a game and publish it, so that armies can move to it and changes have a base."""
    source = edition.rules.pack.model_copy(update={"name": name})
    ruleset = create_ruleset(actor=actor, source=source, visibility=visibility)
    ruleset.original_id = edition.ruleset.original_id or edition.ruleset_id
    ruleset.save(update_fields=["original"])
    publish(actor=actor, ruleset=ruleset, note=f"Copied from {edition}.")
    return ruleset


def blank_pack(name: str, cap: int) -> pack.Pack:
    """Make a pack with nothing but a points cap, which every game needs."""
    army_format = pack.Format(key="open", name="Open", default_cap=cap)
    return pack.Pack(format_version=1, key="blank", name=name, formats=(army_format,))


@transaction.atomic
def copy_campaign_rules(*, actor: User, ruleset: Ruleset, edition: Edition) -> None:
    """Replace a draft's campaign rules with another game's, and add the switches that they name."""
    source = edition.rules.pack.document()
    ruleset.lock_draft()
    draft = Draft.of(ruleset)
    document = draft.document | {name: source.get(name, []) for name in CAMPAIGN_SECTIONS}
    for kind in document["formation_kinds"]:  # these name the other game's rows
        kind.pop("unit_types", None)
        kind.pop("options", None)
    for counter in document["counters"]:
        if counter.pop("stashes", None):
            counter["stashes_all"] = True
    own = {row["key"]: row for row in document.get("switches", [])}
    named = {key for row in document["experience"] for name, key in row.items() if "switch" in name}
    theirs = {row["key"]: row for row in source.get("switches", []) if row["key"] in named}
    document["switches"] = list((theirs | own).values())
    save_document(actor, draft, document, f"Copied the campaign rules of {edition}")
