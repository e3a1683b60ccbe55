from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.accounts.guests import user_or_new_guest
from config.web.forms import search_words, telling_refusals
from rules.access import editions_open_to
from rules.datafiles.review import all_differences
from rules.games import game_of
from rules.models import Ruleset, Visibility

GAMES_PER_PAGE = 12


@require_safe
def rulebooks(request: HttpRequest) -> HttpResponse:
    rulesets = Ruleset.objects.listed_for(request.user)
    for word in search_words(request):
        # The published words, since the ruleset's own are its organizers' draft.
        in_name = Q(live__snapshot__document__name__icontains=word)
        rulesets = rulesets.filter(
            in_name | Q(live__snapshot__document__description__icontains=word)
        )
    page = Paginator(rulesets, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "rules/rulebooks.html", {"page": page})


@never_cache
def invitation(request: HttpRequest, key: str, link: str) -> HttpResponse:
    shared = Ruleset.objects.playable().exclude(visibility=Visibility.PRIVATE)
    ruleset = get_object_or_404(shared, key=key, link=link)
    if request.method == "POST":
        with telling_refusals(request):
            ruleset.players.add(user_or_new_guest(request))
            messages.success(request, "The game is now on your home page.")
            return redirect("home")
    return render(request, "rules/invitation.html", {"edition": ruleset.live})


@require_safe
def rulebook(request: HttpRequest, key: str, number: int | None = None) -> HttpResponse:
    editions = list(editions_open_to(request.user, key, request.GET.get("hash", "")))
    edition = next((each for each in editions if number in (None, each.number)), None)
    if edition is None:
        raise Http404
    previous = next((other for other in editions if other.number < edition.number), None)
    words = search_words(request)
    faction = edition.rules.factions.get(request.GET.get("faction", ""))
    sections = game_of(edition.rules).rulebook(faction, is_searched=bool(words))
    if words:
        found = (section.matching(words) for section in sections)
        sections = [section for section in found if not section.is_empty]
    if faction or words:
        previous = None
    context = {
        "edition": edition,
        "editions": editions,
        "pack": edition.rules.pack,
        "faction": faction,
        "factions": [each.row for each in edition.rules.factions.values()],
        "sections": sections,
        "note": "" if faction or words else edition.note,
        "changes": all_differences(previous.rules.pack, edition.rules.pack) if previous else [],
    }
    return render(request, "rules/rulebook.html", context)
