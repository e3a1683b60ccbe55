"""Start a round, change its tables, and publish it."""

from collections.abc import Callable
from dataclasses import replace
from uuid import UUID

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns import permissions
from campaigns.models import Round
from campaigns.seasons.forms import (
    NewRoundForm,
    PairingForm,
    RoundDetailsForm,
    SwapForm,
    TableForm,
    VerdictForm,
)
from campaigns.seasons.proposals import meetings, next_number, propose
from campaigns.seasons.statuses import games_in, sitting_out
from campaigns.views.common import after_notices, data_for, refusals_on, sent_form, write_of
from campaigns.writes import rounds as edits
from campaigns.writes.path import CampaignWrite, WriteRequest
from config.accounts.decorators import with_user
from config.accounts.models import User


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
        with refusals_on(form):
            proposal = propose(campaign, data.pop("method"), data.pop("sitting_out"))
            proposal = replace(proposal, number=data.pop("number") or proposal.number)
            write = edits.start_round(write_of(request, user, campaign_id), proposal, **data)
            return redirect(write.round or campaign)
    context = {
        "access": access,
        "form": form,
        "number": next_number(campaign),
        "missing": edits.missing_results(campaign),
    }
    return render(request, "campaigns/new_round.html", context)


@with_user
def round(request: HttpRequest, user: User, campaign_id: UUID, number: int) -> HttpResponse:
    access = permissions.load_campaign(user, campaign_id, as_host=request.method == "POST")
    if request.method == "POST" and not access.rounds().filter(number=number).exists():
        messages.error(request, f"Nothing was saved: round {number} has been discarded.")
        return redirect(access.campaign)
    campaign, found = access.campaign, get_object_or_404(access.rounds(), number=number)
    games = games_in(found, access.runs)
    pairings = [game.pairing for game in games]
    paired = [force for pairing in pairings for force in pairing.forces]
    unpaired = sitting_out(games, list(campaign.forces.select_related("player")))
    forms: dict[str, Form] = {
        "swap": SwapForm(paired + unpaired, pairings, data_for(request, "swap")),
        "add": TableForm(paired, unpaired, data_for(request, "add")),
        "remove": PairingForm(data_for(request, "remove")),
        "details": RoundDetailsForm(campaign, data_for(request, "details"), found),
        "publish": VerdictForm(data_for(request, "publish")),
        "discard": VerdictForm(data_for(request, "discard")),
    }
    sent = sent_form(request, forms)
    if sent and sent.is_valid():
        with refusals_on(sent):
            change, news = _change(found, sent)
            done = after_notices(request, access, f"Change {found}?", change)
            if isinstance(done, HttpResponse):
                return done
            messages.success(request, news)
            return redirect(campaign if sent is forms["discard"] else found)
    met = meetings(campaign, number) if found.published_at is None else {}
    context = {
        "access": access,
        "round": found,
        "rounds": access.rounds(),
        "games": games,
        "unpaired": unpaired,
        "rematches": [p for p in pairings if frozenset((p.first_id, p.second_id)) in met],
        "may_change": access.is_host and access.is_open,
        "forms": forms,
        "sent": sent,
    }
    return render(request, "campaigns/round.html", context)


def _change(round: Round, form: Form) -> tuple[Callable[[WriteRequest], CampaignWrite], str]:
    """Return the write that a form asks for, and what to say once it is made."""
    number = round.number
    data = form.cleaned_data
    match form:
        case SwapForm(of_tables=True, ids=ids):
            return lambda write_request: edits.swap_tables(
                write_request, number, *ids
            ), "The tables are swapped."
        case SwapForm(ids=ids):
            return lambda write_request: edits.swap_forces(
                write_request, number, *ids
            ), "The forces are swapped."
        case TableForm():
            news = "The table is added." if data["second"] else "The bye is given."
            return lambda write_request: edits.add_table(
                write_request, number, data["first"], data["second"]
            ), news
        case PairingForm():
            news = "The pairing is removed."
            return lambda write_request: edits.remove_table(
                write_request, number, data["pairing"]
            ), news
        case RoundDetailsForm():
            return lambda write_request: edits.set_round_details(
                write_request, number, **data
            ), "Saved."
    if form.data["do"] == "discard":
        news = "The draft is discarded."
        return lambda write_request: edits.discard_round(write_request, number, data["seen"]), news
    news = f"{round} is published. Each player's home page shows their game."
    return lambda write_request: edits.publish_round(write_request, number, data["seen"]), news
