"""Start a round, change its tables, and publish it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from campaigns import permissions
from campaigns.seasons.forms import (
    AddTableForm,
    ClockForm,
    NewRoundForm,
    PairingForm,
    RoundDetailsForm,
    SwapForm,
)
from campaigns.seasons.pairing import rematch_warning
from campaigns.seasons.proposals import meetings, next_number, propose
from campaigns.seasons.statuses import games_in, sitting_out
from campaigns.tracker.access import slip_url
from campaigns.views.forms import SeenForm
from campaigns.views.previews import CampaignAction, write_of
from campaigns.writes import rounds as edits
from campaigns.writes.path import CampaignWrite
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web.forms import telling_refusals
from config.web.pages import FormMakers, Page


@with_user
def new_round(request: HttpRequest, user: User, campaign_id: UUID) -> HttpResponse:
    access = permissions.load_campaign(user, campaign_id, as_host=True)
    campaign = access.campaign
    draft = campaign.rounds.filter(published_at=None).first()
    if draft and request.method != "POST":
        return redirect(draft)
    form = NewRoundForm(campaign, request.POST if request.method == "POST" else None)
    if form.is_valid():
        data = dict(form.cleaned_data)
        with telling_refusals(request, form):
            proposal = propose(campaign, data.pop("method"), data.pop("sitting_out"))
            proposal = replace(proposal, number=data.pop("number") or proposal.number)
            write = edits.start_round(write_of(request, access), proposal, **data)
            return redirect(write.round if write.round and not data["publish_now"] else campaign)
    rounds = campaign.rounds_planned and max(campaign.rounds_planned, next_number(campaign))
    context = {
        "access": access,
        "form": form,
        "number": next_number(campaign),
        "missing": edits.missing_results(campaign),
        "rematch_warning": rematch_warning(campaign.forces.serving().count(), rounds),
    }
    return render(request, "campaigns/new_round.html", context)


class RoundPage(Page):
    template_name = "campaigns/round.html"

    def load(self) -> None:
        self.access = permissions.load_campaign(self.user, self.kwargs["campaign_id"])
        self.round = get_object_or_404(self.access.rounds(), number=self.kwargs["number"])
        self.url = self.round.get_absolute_url()
        self.games = games_in(self.round, self.access.runs)
        self.pairings = [game.pairing for game in self.games]
        forces = self.access.campaign.forces.select_related("player")
        self.unpaired = sitting_out(self.games, list(forces))

    def form_makers(self) -> FormMakers:
        paired = [force for pairing in self.pairings for force in pairing.forces]
        return {
            "swap": partial(SwapForm, paired + self.unpaired, self.pairings),
            "add": partial(AddTableForm, paired, self.unpaired),
            "remove": PairingForm,
            "details": partial(RoundDetailsForm, self.access.campaign, round=self.round),
            "verdict": SeenForm,
            "clock": ClockForm,
        }

    def context(self) -> dict[str, Any]:
        is_draft = self.round.published_at is None
        met = meetings(self.access.campaign, self.round.number) if is_draft else {}
        return {
            "access": self.access,
            "round": self.round,
            "rounds": self.access.rounds(),
            "games": self.games,
            "unpaired": self.unpaired,
            "rematches": [
                pairing
                for pairing in self.pairings
                if frozenset((pairing.first_id, pairing.second_id)) in met
            ],
            "may_change": self.access.is_host and self.access.is_open,
        }


class RoundAction(CampaignAction, RoundPage):
    def answer(self, request: HttpRequest, user: User) -> Any:
        access = permissions.load_campaign(user, self.kwargs["campaign_id"], as_host=True)
        number = self.kwargs["number"]
        if not access.rounds().filter(number=number).exists():
            messages.error(request, f"Nothing was saved: round {number} has been discarded.")
            return redirect(access.campaign)
        return super().answer(request, user)

    def change(self, edit: Callable[..., CampaignWrite], news: str, **details: Any) -> HttpResponse:
        change = partial(edit, number=self.round.number, **details)
        return self.after_notices(f"Change {self.round}?", change, news)


class Swap(RoundAction):
    form_name = "swap"

    def save(self, form: SwapForm) -> HttpResponse:
        one, other = form.ids
        if form.of_tables:
            return self.change(edits.swap_tables, "The tables are swapped.", one=one, other=other)
        return self.change(edits.swap_forces, "The forces are swapped.", one_id=one, other_id=other)


class AddTable(RoundAction):
    form_name = "add"

    def save(self, form: AddTableForm) -> HttpResponse:
        first = form.cleaned_data["first"]
        second = form.cleaned_data["second"]
        news = "The table is added." if second else "The bye is given."
        return self.change(edits.add_table, news, first_id=first, second_id=second)


class RemoveTable(RoundAction):
    form_name = "remove"

    def save(self, form: PairingForm) -> HttpResponse:
        pairing_id = form.cleaned_data["pairing"]
        return self.change(edits.remove_table, "The pairing is removed.", pairing_id=pairing_id)


class ChangeDetails(RoundAction):
    form_name = "details"

    def save(self, form: RoundDetailsForm) -> HttpResponse:
        return self.change(edits.set_round_details, "Saved.", **form.cleaned_data)


class SetClock(RoundAction):
    form_name = "clock"

    def save(self, form: ClockForm) -> HttpResponse:
        pressed = form.cleaned_data["clock"]
        edits.set_clock(
            self.write_request,
            self.round.number,
            runs=pressed == "start",
            from_the_start=pressed == "reset",
        )
        return self.done(to=self.access.campaign)


class Publish(RoundAction):
    form_name = "verdict"

    def save(self, form: SeenForm) -> HttpResponse:
        news = f"{self.round} is published. Each player's home page shows their game."
        return self.change(edits.publish_round, news, seen=form.cleaned_data["seen"])


class Discard(RoundAction):
    form_name = "verdict"

    def save(self, form: SeenForm) -> HttpResponse:
        edits.discard_round(self.write_request, self.round.number, form.cleaned_data["seen"])
        return self.done("The draft is discarded.", to=self.access.campaign)


@require_safe
@with_user
def clock(request: HttpRequest, user: User, campaign_id: UUID, number: int) -> HttpResponse:
    """Draw a round's clock alone, for a page that polls it."""
    round = get_object_or_404(permissions.load_campaign(user, campaign_id).rounds(), number=number)
    return render(request, "campaigns/clock.html", {"clock": round.clock})


@require_safe
@with_user
def print_round(request: HttpRequest, user: User, campaign_id: UUID, number: int) -> HttpResponse:
    """Print the pairings by name. A host also gets the slips, each of which opens its tracker."""
    access = permissions.load_campaign(user, campaign_id)
    round = get_object_or_404(access.rounds().exclude(published_at=None), number=number)
    pairings = list(round.pairings.select_related("first", "second"))
    by_name = [(each.first, each.second, each.table) for each in pairings]
    by_name += [(each.second, each.first, each.table) for each in pairings if each.second]
    tables = [each for each in pairings if each.second] if access.is_host else []
    context = {
        "access": access,
        "round": round,
        "by_name": sorted(by_name, key=lambda row: str(row[0]).casefold()),
        "slips": [(each, request.build_absolute_uri(slip_url(each))) for each in tables],
    }
    return render(request, "campaigns/print_round.html", context)
