from typing import Any
from uuid import UUID

import segno
from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armies.forms import NewMatchForm, read_army_id
from armies.matches import moves
from armies.matches.lists import played_by
from armies.matches.match_view import MatchView
from armies.models import Match
from config.accounts.decorators import with_user
from config.accounts.guests import current_user, user_or_new_guest
from config.accounts.models import User
from config.web.forms import read_text, search_words
from rules.access import edition_for
from rules.engine import NAME_LENGTH
from rules.numbers import read_whole

MATCHES_ON_HOME = 10
MATCHES_PER_PAGE = 30


def matches_of(user: User) -> list[MatchView]:
    matches = played_by(user).exclude(stage=Match.Stage.WITHDRAWN)[:MATCHES_ON_HOME]
    return sorted(
        (MatchView(match, user) for match in matches), key=lambda table: not table.is_my_turn
    )


@never_cache
@require_safe
def match_list(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    matches = played_by(user, search_words(request)) if user else Match.objects.none()
    page = Paginator(matches, MATCHES_PER_PAGE).get_page(request.GET.get("page"))
    tables = [MatchView(match, user) for match in page]
    return render(request, "matches/list.html", {"page": page, "matches": tables})


@never_cache
def new_match(request: HttpRequest, key: str, number: int) -> HttpResponse:
    edition = edition_for(request, key, number)
    initial = {name: request.GET[name] for name in ("format", "cap") if name in request.GET}
    form = NewMatchForm(
        edition.rules, request.POST if request.method == "POST" else None, initial=initial
    )
    if form.is_valid():
        try:
            user = user_or_new_guest(request, form.cleaned_data["name"])
            return redirect(moves.create_match(actor=user, edition=edition, **form.cleaned_data))
        except ValidationError as error:
            form.add_error(None, error)
    return render(request, "matches/new.html", {"edition": edition, "form": form})


def _table(request: HttpRequest, match_id: UUID) -> MatchView:
    found = get_object_or_404(Match.objects.select_related("edition"), pk=match_id)
    table = MatchView(found, current_user(request), search_words(request), request.GET.get("page"))
    if not table.is_player and not table.has_room:
        raise Http404
    return table


def _context(request: HttpRequest, table: MatchView) -> dict[str, Any]:
    context: dict[str, Any] = {"table": table, "match": table.match}
    if table.is_player and table.has_room:
        link = request.build_absolute_uri(table.match.get_absolute_url())
        context |= {"link": link, "qr_code": segno.make(link).svg_data_uri(scale=5, light="#fff")}
    return context


@never_cache
@require_safe
def match(request: HttpRequest, match_id: UUID) -> HttpResponse:
    table = _table(request, match_id)
    template = "matches/match.html" if table.is_player else "matches/invitation.html"
    return render(request, template, _context(request, table))


@require_safe
@with_user
def poll(request: HttpRequest, user: User, match_id: UUID) -> HttpResponse:
    revisions = Match.objects.filter(pk=match_id, seats__player=user).values_list(
        "revision", flat=True
    )
    if not revisions:
        raise Http404
    if str(revisions[0]) == request.GET.get("seen"):
        return HttpResponse(status=204)
    return render(request, "matches/table.html", _context(request, _table(request, match_id)))


@require_POST
def join(request: HttpRequest, match_id: UUID) -> HttpResponse:
    _table(request, match_id)
    try:
        name = read_text(request.POST.get("name", ""), NAME_LENGTH)
        moves.join(actor=user_or_new_guest(request, name), match_id=match_id, name=name)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect("match", match_id)


@require_POST
@with_user
def move(request: HttpRequest, user: User, match_id: UUID, number: int) -> HttpResponse:
    data = request.POST
    turn: dict[str, Any] = {"actor": user, "match_id": match_id, "number": number}
    try:
        match data.get("move"):
            case "prepare":
                army_id = read_army_id(data["army"]) if "army" in data else None
                view = moves.prepare_list(**turn, army_id=army_id)
                request.session["building_for"] = {str(view.army.pk): str(match_id)}
                return redirect(view.army)
            case "seal":
                revision = read_whole(data.get("revision", ""), 0, 2**31)
                moves.seal(
                    **turn,
                    army_id=read_army_id(data.get("army")),
                    revision=revision,
                    warned="warned" in data,
                )
            case "unseal":
                moves.unseal(**turn)
            case "withdraw":
                moves.withdraw(**turn)
            case "color":
                moves.choose_color(**turn, color=data.get("color", ""))
            case "objective":
                moves.pick_objective(**turn, mission=data.get("mission", ""))
            case _:
                raise BadRequest("There is no such move.")
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect("match", match_id)
