"""Armies for those who cannot edit them: the read-only page, the gallery, and taking copies."""

import threading
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.cache import cache
from django.core.cache.utils import make_template_fragment_key
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.http import urlencode
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from armies import writes
from armies.access.army_view import (
    ArmyView,
    fielded_units,
    listed_armies,
    load_readable_army,
    readable_army,
)
from armies.forms import ArmyIdField
from armies.models import Army, Role, Unit
from armies.workspace import panel, presence
from armies.workspace.points_chart import points_chart
from config.accounts.decorators import with_user
from config.accounts.guests import current_user, user_or_new_guest
from config.accounts.models import User
from config.web.forms import WholeNumberField, cleaned, telling_refusals
from config.web.types import HtmxRequest
from rules.engine import MAX_CAP, show
from rules.models import Ruleset

ARMIES_PER_PAGE = 24
GAMES_OFFERED = 24
ANY_LINK = "any"

_drawing = threading.Lock()


@never_cache
@require_safe
def view(request: HtmxRequest, army_id: UUID) -> HttpResponse:
    user = current_user(request)
    link = request.GET.get("link", "")
    try:
        army, role = readable_army(user, army_id, link)
    except Http404:
        if request.htmx:  # the page is open, and its link has been revoked
            return HttpResponse(status=404, headers={"HX-Refresh": "true"})
        raise
    # A member also waits for comments, and for a new owner.
    activity = f"{army.comments_revision}.{army.owner_id}" if role else ""
    state = {"seen": str(army.revision), "activity": activity}
    news = {name for name, value in state.items() if request.GET.get(name, "") != value}
    if user and role and (news or not presence.was_just_here(user, army)):
        presence.arrive(user, army)
    if request.htmx and not news:
        return HttpResponse(status=204)
    context = {"army": army, "link": link, "role": role, "state": state, **_drawn(army, link)}
    if not request.htmx:
        return render(request, "armies/army_readonly.html", context)
    response = render(request, "armies/watched.html", context)
    return trigger_client_event(response, "live-news") if "activity" in news else response


def _drawn(army: Army, link: str) -> dict[str, str]:
    """Draw an army for a reader, whose link the pictures' addresses must carry."""
    drawn = _drawn_for_all(army)
    # No user's text can hold the mark, since its quote would be escaped.
    html = drawn["drawn"].replace(f'?link={ANY_LINK}"', f'?{urlencode({"link": link})}"')
    return drawn | {"drawn": SafeString(html)}


def _drawn_for_all(army: Army) -> dict[str, str]:
    """Draw an army once for each revision. The drawing must hold nothing of any reader's."""

    def draw() -> dict[str, str]:
        view = ArmyView.of(army, Role.VIEWER, fielded_units(army), is_being_edited=True)
        cards = view.game.cards(view.design, view.report)
        context = {
            "view": view,
            "cards": [(card, view.rows[card.id].pk) for card in cards],
            "pictures": view.pictures(ANY_LINK),
            "chart": points_chart(view),
            "totals": panel.totals(view),
            "problems": panel.problems(view),
            "figures": panel.figures(view),
        }
        drawn = render_to_string("armies/watched_army.html", context)
        return {"drawn": drawn, "total": show(view.report.total)}

    key = make_template_fragment_key("watched", [army.pk, army.updated_at, army.owner, army.credit])
    drawn = cache.get(key)
    if drawn:
        return dict(drawn)
    with _drawing:  # or all who ask at this moment would each draw it
        return cache.get_or_set(key, draw) or {}


@require_POST
def fork(request: HtmxRequest, army_id: UUID) -> HttpResponse:
    link = request.POST.get("link", "")
    readable_army(current_user(request), army_id, link)  # before a guest is made for it
    with telling_refusals(request):
        copy = writes.fork_army(actor=user_or_new_guest(request), army_id=army_id, link=link)
        messages.success(request, "This fork is yours. The original is unchanged.")
        return redirect(copy.army)
    return redirect("home")


class CopyUnitForm(forms.Form):
    army = ArmyIdField()


@with_user
def copy_unit(request: HtmxRequest, user: User, army_id: UUID, unit_pk: int) -> HttpResponse:
    source = load_readable_army(user, army_id, request.GET.get("link", ""))
    unit = source.row_with(unit_pk)
    if unit is None:
        raise Http404
    if request.method == "POST":
        with telling_refusals(request):
            target_id = cleaned(CopyUnitForm(request.POST))["army"]
            write_request = writes.WriteRequest(user, target_id)
            return redirect(writes.copy_unit(write_request, source, unit.key).view.army)
    armies = Army.objects.kept().open_to(user, Role.EDITOR).exclude(pk=army_id)
    targets = armies.filter(edition__ruleset=source.army.edition.ruleset_id)[:100]
    context = {"unit": unit, "targets": targets, "source": source}
    return render(request, "armies/copy_unit.html", context)


class GalleryForm(forms.Form):
    q = forms.CharField(label="Army, unit or player", required=False, max_length=80)
    cap = WholeNumberField(label="Cap, at most", required=False, min_value=1, max_value=MAX_CAP)

    def __init__(self, request: HtmxRequest) -> None:
        super().__init__(request.GET)
        rulesets = Ruleset.objects.listed_for(request.user)[:GAMES_OFFERED]
        editions = [ruleset.live.rules for ruleset in rulesets if ruleset.live]
        games = [(rules.pack.key, rules.pack.name) for rules in editions]
        factions = {k: f.row.name for rules in editions[::-1] for k, f in rules.factions.items()}
        self.fields["ruleset"] = forms.ChoiceField(
            label="Game", required=False, choices=[("", "Any"), *games]
        )
        self.fields["faction"] = forms.ChoiceField(
            required=False, choices=[("", "Any"), *sorted(factions.items())]
        )


@require_safe
def gallery(request: HtmxRequest) -> HttpResponse:
    form = GalleryForm(request)
    armies = Army.objects.public()
    form.full_clean()
    wanted = form.cleaned_data
    words = wanted.get("q")
    if words:
        units = Unit.objects.filter(name__icontains=words, removed_at=None).values("army")
        by_owner = Q(owner__username__icontains=words, owner__is_guest=False)
        armies = armies.filter(Q(name__icontains=words) | by_owner | Q(pk__in=units))
    lookups = {"ruleset": "edition__ruleset__key", "faction": "faction", "cap": "cap__lte"}
    for name, lookup in lookups.items():
        if wanted.get(name):
            armies = armies.filter(**{lookup: wanted[name]})
    armies = armies.select_related("edition", "owner")
    page = Paginator(armies, ARMIES_PER_PAGE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "views": listed_armies(None, list(page))}
    return render(request, "armies/gallery.html", context)
