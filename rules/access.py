"""Which editions a visitor may read and build on."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from config.accounts.models import User
from rules.models import Edition, Ruleset
from rules.models.rulesets import HASH_IN_LINKS


def editions_open_to(
    user: User | AnonymousUser | None, key: str, known_hash: str = ""
) -> QuerySet[Edition]:
    """List a game's editions, latest first.

    An edition's hash opens it, so no army loses its rules.
    """
    editions = Edition.objects.filter(ruleset__key=key)
    if Ruleset.objects.open_to(user).filter(key=key).exists():
        return editions
    if len(known_hash) < HASH_IN_LINKS:
        return editions.none()
    return editions.filter(snapshot__content_hash__startswith=known_hash)


def edition_for(request: HttpRequest, key: str, number: int | None = None) -> Edition:
    editions = editions_open_to(request.user, key, request.GET.get("hash", ""))
    edition = (editions if number is None else editions.filter(number=number)).first()
    if edition is None:
        raise Http404
    return edition


def edition_asked_for(request: HttpRequest, ruleset: Ruleset) -> Edition | None:
    """Find the edition that an organizer names with ``?edition=``. None means the draft."""
    number = request.GET.get("edition", "")[:9]
    return get_object_or_404(ruleset.editions, number=int(number)) if number.isdecimal() else None
