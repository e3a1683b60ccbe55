from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import Case, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armies.company import with_news
from armies.matches.views import matches_of
from armies.models import Army, Match
from armies.sheets import sheets_of
from config.accounts.guests import current_user, note_visit
from config.accounts.models import User
from rules.models import Ruleset

ARMIES_PER_PAGE = 24
DELETED_ARMIES_SHOWN = 20
GAMES_SHOWN = 9
SHOWCASE = 3


def _games(user: User | None) -> QuerySet[Ruleset]:
    """Someone's own games come first, so that other people's never crowd them out."""
    rulesets = Ruleset.objects.listed_for(user)
    if user:
        own = Q(pk__in=user.organized_rulesets.values("pk")) | Q(
            pk__in=user.joined_rulesets.values("pk")
        )
        rulesets = rulesets.order_by(Case(When(own, then=0), default=1), "id")
    return rulesets[:GAMES_SHOWN]


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"rulesets": _games(current_user(request))}
    if user := current_user(request):
        note_visit(request)
        armies = Army.objects.kept().open_to(user).select_related("edition__ruleset", "owner")
        page = Paginator(with_news(armies, user), ARMIES_PER_PAGE).get_page(request.GET.get("page"))
        sheets = sheets_of(user, list(page))
        context |= {
            "page": page,
            "mine": [sheet for sheet in sheets if sheet.army.owner == user],
            "shared": [sheet for sheet in sheets if sheet.army.owner != user],
            "deleted": user.armies.exclude(deleted_at=None).order_by("-deleted_at")[
                :DELETED_ARMIES_SHOWN
            ],
            "guest_days": settings.GUEST_DAYS,
            "matches": matches_of(user),
            # On a shared device this page is in the opponent's hands too.
            "secret": set(
                user.seats.filter(
                    match__one_device=True, match__stage=Match.Stage.SEALING
                ).values_list("army", flat=True)
            ),
        }
    if not context.get("page"):
        public = Army.objects.kept().filter(is_public=True).select_related("edition", "owner")
        context["showcase"] = sheets_of(None, list(public[:SHOWCASE]))
    return render(request, "armies/home.html", context)
