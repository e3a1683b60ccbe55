from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from armies.forms import ArmyIdField, NewMatchForm
from armies.matches import moves
from armies.matches.lists import played_by
from armies.matches.match_view import MatchView
from armies.models import Match, Picture
from config.accounts.decorators import HtmxView, with_user
from config.accounts.guests import current_user, user_or_new_guest
from config.accounts.models import User
from config.web.forms import cleaned, search_words, telling_refusals
from rules.access import edition_for
from rules.engine import NAME_LENGTH

MATCHES_PER_PAGE = 30


@never_cache
@require_safe
def match_list(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    matches = played_by(user, search_words(request)) if user else Match.objects.none()
    page = Paginator(matches, MATCHES_PER_PAGE).get_page(request.GET.get("page"))
    views = [MatchView(match, user) for match in page]
    return render(request, "matches/list.html", {"page": page, "matches": views})


@never_cache
def new_match(request: HttpRequest, key: str, number: int) -> HttpResponse:
    edition = edition_for(request, key, number)
    initial = {name: request.GET[name] for name in ("format", "cap") if name in request.GET}
    form = NewMatchForm(
        edition.rules, request.POST if request.method == "POST" else None, initial=initial
    )
    if form.is_valid():
        with telling_refusals(request, form):
            user = user_or_new_guest(request, form.cleaned_data["name"])
            return redirect(moves.create_match(actor=user, edition=edition, **form.cleaned_data))
    return render(request, "matches/new.html", {"edition": edition, "form": form})


def _load(request: HttpRequest, match_id: UUID) -> MatchView:
    found = get_object_or_404(Match.objects.select_related("edition"), pk=match_id)
    view = MatchView(found, current_user(request), search_words(request), request.GET.get("page"))
    if not view.is_player and not view.has_room:
        raise Http404
    return view


def _draw(request: HttpRequest, template: str, view: MatchView) -> HttpResponse:
    context: dict[str, Any] = {"view": view, "match": view.match}
    if view.is_player and view.has_room:
        context["link"] = request.build_absolute_uri(view.match.get_absolute_url())
    return render(request, template, context)


@never_cache
@require_safe
def match(request: HttpRequest, match_id: UUID) -> HttpResponse:
    view = _load(request, match_id)
    template = "matches/match.html" if view.is_player else "matches/invitation.html"
    return _draw(request, template, view)


@require_safe
@with_user
def poll(request: HttpRequest, user: User, match_id: UUID) -> HttpResponse:
    own = Match.objects.filter(pk=match_id, seats__player=user)
    revisions = own.values_list("revision", flat=True)
    if not revisions:
        raise Http404
    if str(revisions[0]) == request.GET.get("seen"):
        return HttpResponse(status=204)
    return _draw(request, "matches/table.html", _load(request, match_id))


@require_safe
def picture(request: HttpRequest, match_id: UUID, picture_id: UUID) -> HttpResponse:
    if not _load(request, match_id).shows_picture(picture_id):
        raise Http404
    return get_object_or_404(Picture, pk=picture_id).response(request)


class JoinForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH, required=False)


@require_POST
def join(request: HttpRequest, match_id: UUID) -> HttpResponse:
    _load(request, match_id)
    with telling_refusals(request):
        name = cleaned(JoinForm(request.POST))["name"]
        moves.join(actor=user_or_new_guest(request, name), match_id=match_id, name=name)
    return redirect("match", match_id)


class PrepareForm(forms.Form):
    army_id = ArmyIdField(required=False)


class SealForm(forms.Form):
    army_id = ArmyIdField()
    revision = forms.IntegerField(min_value=0, max_value=2**31)
    warned = forms.BooleanField(required=False)


class SeatColorForm(forms.Form):
    color = forms.CharField(required=False)


class ObjectiveForm(forms.Form):
    mission = forms.CharField(required=False)


def _move(make: Callable[..., object], form_class: type[forms.Form] = forms.Form) -> HtmxView[...]:
    """Make the view of a move, whose form's fields are its arguments."""

    @require_POST
    @with_user
    def view(request: HttpRequest, user: User, match_id: UUID, number: int) -> HttpResponse:
        with telling_refusals(request):
            make(actor=user, match_id=match_id, number=number, **cleaned(form_class(request.POST)))
        return redirect("match", match_id)

    return view


seal = _move(moves.seal, SealForm)
unseal = _move(moves.unseal)
withdraw = _move(moves.withdraw)
choose_color = _move(moves.choose_color, SeatColorForm)
pick_objective = _move(moves.pick_objective, ObjectiveForm)


@require_POST
@with_user
def prepare(request: HttpRequest, user: User, match_id: UUID, number: int) -> HttpResponse:
    with telling_refusals(request):
        army_id = cleaned(PrepareForm(request.POST))["army_id"]
        view = moves.prepare_list(actor=user, match_id=match_id, number=number, army_id=army_id)
        request.session["building_for"] = {str(view.army.pk): str(match_id)}
        return redirect(view.army)
    return redirect("match", match_id)
