"""A tracker's page: its taps, its polls and its forms."""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaigns.models import Tracker
from campaigns.templatetags.campaigns import ways_to_log
from campaigns.tracker import opening, reporting, tapping
from campaigns.tracker.access import load_tracker
from campaigns.tracker.board import Board
from campaigns.tracker.forms import AddPartForm, AgreementForm, CounterForm, SideForm, TapForm
from campaigns.tracker.page import TrackerPage, around_of
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web import fragments, live_forms, receipts
from config.web.field_edits import Base
from config.web.forms import cleaned, telling_refusals
from config.web.pages import Action, FormMakers, Page
from config.web.types import HtmxRequest


@receipts.takes_edits
def tracker(request: HtmxRequest, tracker_id: UUID) -> Any:
    if request.method == "POST":
        return _tap(request, tracker_id)
    if request.htmx:
        return _poll(request, tracker_id)
    try:
        return WholePage.as_view()(request, tracker_id=tracker_id)
    except Http404:
        return render(request, "tracker/gone.html", status=404)


@with_user
def _tap(request: HtmxRequest, user: User, tracker_id: UUID) -> HttpResponse:
    name = request.POST.get("field", "")
    posted = live_forms.posted_edits(request, is_applied_once=False)
    try:
        tap = tapping.TapRequest(
            actor=user,
            id=live_forms.write_id_of(request),
            field=name,
            value=posted.edits.get(name, ""),
            base=posted.bases.get(name, Base()),
            **cleaned(TapForm(request.POST)),
        )
        board = tapping.tap(tracker_id, tap)
    except ValidationError as error:
        return receipts.refused(request, error)
    parts = TrackerPage(user, board, fragments.in_view(request)).parts(with_round=False)
    return receipts.applied(request, fragments.answer(request, parts.values()))


def _poll(request: HtmxRequest, tracker_id: UUID) -> HttpResponse:
    """Tell a page that nothing has changed from one read, before asking who it is."""
    columns = "revision", "pairing__round__campaign__revision", "pairing__match__revision"
    rows = list(Tracker.objects.filter(pk=tracker_id).values_list(*columns))
    if not rows:
        raise Http404
    revision, *around = rows[0]
    is_heartbeat = "heartbeat" in request.GET
    with_round = is_heartbeat or live_forms.known(request, "around") != around_of(*around)
    if with_round or live_forms.known(request, "revision") != str(revision):
        return _changes(request, tracker_id, with_round=with_round)
    return HttpResponse(status=204, headers={"Cache-Control": "no-store"})


@with_user
def _changes(
    request: HtmxRequest, user: User, tracker_id: UUID, *, with_round: bool
) -> HttpResponse:
    page = _page(request, user, tracker_id, catches_up=with_round)
    return fragments.answer(request, page.parts(with_round=with_round).values())


def _page(request: Any, user: User, tracker_id: UUID, *, catches_up: bool) -> TrackerPage:
    found = load_tracker(user, tracker_id)
    pairing = reporting.pairing_of(found) if catches_up else None
    if pairing:
        opening.catch_up(found, pairing)
    page = TrackerPage(user, Board.of(found), fragments.in_view(request))
    if pairing:
        page.pairing = pairing
    return page


class WholePage(Page):
    template_name = "tracker/page.html"

    def load(self) -> None:
        self.page = _page(self.request, self.user, self.kwargs["tracker_id"], catches_up=True)
        self.tracker = self.page.board.tracker
        self.url = self.tracker.get_absolute_url()

    def form_makers(self) -> FormMakers:
        return {
            "side": SideForm,
            "part": AddPartForm,
            "counter": CounterForm,
            "agree": AgreementForm,
        }

    def context(self) -> dict[str, Any]:
        board = self.page.board
        pairing = self.page.pairing
        campaign = pairing and pairing.round.campaign
        match = self.tracker.match
        sides = board.sides if pairing else ()
        showable = [
            side
            for side in sides
            if side.force and side.force.has_list and opening.may_show_list(self.user, side.force)
        ]
        return {
            "tracker": self.tracker,
            "board": board,
            "parts": self.page.parts(with_round=True),
            "seat": self.tracker.seats.get(user=self.user).side,
            "campaign": campaign,
            "is_member": campaign and campaign.members.filter(user=self.user).exists(),
            "showable": [side for side in showable if not side.is_sealed],
            "ways_to_log": ways_to_log(match, self.user) if match else [],
        }


class ShowList(Action, WholePage):
    form_name = "side"

    def save(self, form: SideForm) -> HttpResponse:
        number = form.cleaned_data["side"]
        opening.show_list(self.user, self.tracker, number)
        return self.done(to=f"{self.url}#side-{number}")


class AddPart(Action, WholePage):
    form_name = "part"

    def save(self, form: AddPartForm) -> HttpResponse:
        if self.page.pairing and self.page.pairing.round.campaign.score_parts:
            raise ValidationError("The hosts have named the parts of this score.")
        tapping.add_part(self.tracker.pk, form.cleaned_data["part"])
        return self.done()


class AddCounter(Action, WholePage):
    form_name = "counter"

    def save(self, form: CounterForm) -> HttpResponse:
        data = form.cleaned_data
        tapping.add_counter(self.tracker.pk, data["counter"], data["start"])
        return self.done()


class Agree(Action, WholePage):
    form_name = "agree"

    def save(self, form: AgreementForm) -> HttpResponse:
        if self.page.pairing is None:
            raise Http404
        with telling_refusals(self.request):
            reporting.finish(self.user, self.tracker, self.page.pairing, form.cleaned_data["seen"])
            return self.done(to=f"{self.url}#finish")
        return self.done()
