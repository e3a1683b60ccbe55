"""The home page, and the full list of someone's armies."""

from typing import Any

from django.conf import settings
from django.core.paginator import Page, Paginator
from django.db.models import Case, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armies.access.army_view import listed_armies
from armies.matches.lists import sealed_on_this_device, waiting_for
from armies.matches.views import matches_of
from armies.models import Army, Unit
from armies.workspace.presence import with_news
from config.accounts.guests import current_user, note_visit
from config.accounts.models import User
from config.web.forms import search_words
from rules.models import Ruleset

ARMIES_ON_HOME = 6
ARMIES_PER_PAGE = 24
DELETED_ARMIES_SHOWN = 20
WAITING_SHOWN = 10
GAMES_SHOWN = 9
SHOWCASE = 3


def _games(user: User | None) -> QuerySet[Ruleset]:
    """List the games on offer, one's own first, so that other people's never crowd them out."""
    rulesets = Ruleset.objects.listed_for(user)
    if user:
        own = Q(pk__in=user.organized_rulesets.values("pk")) | Q(
            pk__in=user.joined_rulesets.values("pk")
        )
        rulesets = rulesets.order_by(Case(When(own, then=0), default=1), "id")
    return rulesets[:GAMES_SHOWN]


def _armies(user: User) -> QuerySet[Army]:
    armies = Army.objects.kept().open_to(user).select_related("edition__ruleset", "owner")
    return with_news(armies, user)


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
        page = Paginator(_armies(user), ARMIES_ON_HOME).get_page(request.GET.get("page"))
        context |= _listing(user, page) | {
            "guest_days": settings.GUEST_DAYS,
            "matches": matches_of(user),
            "turns": waiting_for(user, WAITING_SHOWN),
            "commented": _armies(user).filter(Q(new_comments__gt=0))[:WAITING_SHOWN],
        }
    if not context.get("page"):
        public = Army.objects.kept().filter(is_public=True).select_related("edition", "owner")
        context["showcase"] = listed_armies(None, list(public[:SHOWCASE]))
    return render(request, "armies/home.html", context)


@never_cache
@require_safe
def army_list(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    context = {}
    if user:
        armies = _armies(user)
        for word in search_words(request):
            units = Unit.objects.filter(name__icontains=word, removed_at=None).values("army")
            in_game = Q(edition__ruleset__name__icontains=word)
            armies = armies.filter(Q(name__icontains=word) | in_game | Q(pk__in=units))
        page = Paginator(armies, ARMIES_PER_PAGE).get_page(request.GET.get("page"))
        context = _listing(user, page)
    return render(request, "armies/list.html", context)
