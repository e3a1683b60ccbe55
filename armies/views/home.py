"""The home page, and the full list of someone's armies."""

from typing import Any

from django.conf import settings
from django.core.paginator import Page, Paginator
from django.db.models import Case, Exists, OuterRef, Prefetch, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armies.access.army_view import listed_armies
from armies.matches.lists import latest_matches, sealed_on_this_device, waiting_for
from armies.models import Army, Unit
from armies.workspace.presence import with_news
from config.accounts.guests import current_user, note_visit
from config.accounts.models import User
from config.web.forms import search_words
from rules.models import Ruleset

ARMIES_ON_HOME = 6
MATCHES_ON_HOME = 10
ARMIES_PER_PAGE = 24
DELETED_ARMIES_SHOWN = 20
WAITING_SHOWN = 10
GAMES_SHOWN = 9
SHOWCASE = 3
FILTERS_OFFERED = 40


def _games(user: User | None) -> QuerySet[Ruleset]:
    """List the games on offer, one's own first, so that other people's never crowd them out."""
    rulesets = Ruleset.objects.listed_for(user)
    if user:
        organized = Q(pk__in=user.organized_rulesets.values("pk"))
        joined = Q(pk__in=user.joined_rulesets.values("pk"))
        rulesets = rulesets.order_by(Case(When(organized | joined, then=0), default=1), "id")
    return rulesets[:GAMES_SHOWN]


def _armies(user: User) -> QuerySet[Army]:
    armies = Army.objects.kept().open_to(user).select_related("edition__ruleset", "owner")
    armies = armies.annotate(is_archived=Exists(user.archived.filter(army=OuterRef("pk"))))
    own_tags = Prefetch("tags", user.tags.all(), to_attr="own_tags")
    return with_news(armies, user).prefetch_related(own_tags)


def _listing(user: User, page: Page[Army]) -> dict[str, Any]:
    views = listed_armies(user, list(page))
    deleted = user.armies.exclude(deleted_at=None).order_by("-deleted_at")
    return {
        "page": page,
        "views": views,
        "mine": [view for view in views if view.army.owner == user],
        "shared": [view for view in views if view.army.owner != user],
        "deleted": deleted[:DELETED_ARMIES_SHOWN],
        "secret": sealed_on_this_device(user, views),
    }


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    context: dict[str, Any] = {"rulesets": _games(user)}
    if user:
        note_visit(request)
        current = _armies(user).filter(Q(is_archived=False))
        page = Paginator(current, ARMIES_ON_HOME).get_page(request.GET.get("page"))
        context |= _listing(user, page) | {
            "guest_days": settings.GUEST_DAYS,
            "matches": latest_matches(user, MATCHES_ON_HOME),
            "turns": waiting_for(user, WAITING_SHOWN),
            "commented": _armies(user).filter(Q(new_comments__gt=0))[:WAITING_SHOWN],
        }
    if not context.get("page"):
        public = Army.objects.public().select_related("edition", "owner")
        context["showcase"] = listed_armies(None, list(public[:SHOWCASE]))
    return render(request, "armies/home.html", context)


@never_cache
@require_safe
def army_list(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    context = {}
    if user:
        armies = _filtered(request, user, _armies(user))
        page = Paginator(armies, ARMIES_PER_PAGE).get_page(request.GET.get("page"))
        in_archive = bool(request.GET.get("archived"))
        context = _listing(user, page) | _filters(user, in_archive=in_archive)
    return render(request, "armies/list.html", context)


def _filtered(request: HttpRequest, user: User, armies: QuerySet[Army]) -> QuerySet[Army]:
    words = search_words(request)
    for word in words:
        units = Unit.objects.filter(name__icontains=word, removed_at=None).values("army")
        tagged = user.tags.filter(name__icontains=word).values("army")
        in_game = Q(edition__ruleset__name__icontains=word)
        armies = armies.filter(
            Q(name__icontains=word) | in_game | Q(pk__in=units) | Q(pk__in=tagged)
        )
    if request.GET.get("game"):
        armies = armies.filter(edition__ruleset__key=request.GET["game"])
    if request.GET.get("tag"):
        armies = armies.filter(pk__in=user.tags.filter(name=request.GET["tag"]).values("army"))
    if request.GET.get("archived"):
        return armies.filter(Q(is_archived=True))
    # Whoever searches for an army wants it found, wherever it is.
    return armies if words else armies.filter(Q(is_archived=False))


def _filters(user: User, *, in_archive: bool) -> dict[str, Any]:
    armies = Army.objects.kept().open_to(user)
    is_archived = Q(pk__in=user.archived.values("army"))
    listed = armies.filter(is_archived if in_archive else ~is_archived)
    games = Ruleset.objects.filter(pk__in=listed.values("edition__ruleset")).order_by("name")
    tags = user.tags.filter(army__in=listed).values_list("name", flat=True).distinct()
    return {
        "games": games.values_list("key", "name")[:FILTERS_OFFERED],
        "tags": tags[:FILTERS_OFFERED],
        "archived": user.archived.filter(army__in=armies).count(),
    }
