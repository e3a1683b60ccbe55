"""Start an event, join one, and keep its players and their lists."""

from typing import Any

from django.db import transaction
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns import permissions
from campaigns.events import lists
from campaigns.events.forms import AddPlayersForm, ForceForm, JoinForm, NewEventForm, UnlockForm
from campaigns.models import Campaign
from campaigns.models.campaigns import USUAL_SCORING, new_secret
from campaigns.views.previews import CampaignAction
from campaigns.writes import campaigns, events
from campaigns.writes.path import WriteRequest
from config.accounts.decorators import with_user
from config.accounts.guests import current_user, user_or_new_guest
from config.accounts.models import User
from config.web.forms import telling_refusals
from config.web.pages import FormMakers, Page
from rules.engine import counted
from rules.models import Edition
from rules.tracking import Tracking


@never_cache
def new_event(request: HttpRequest) -> HttpResponse:
    form = NewEventForm(request.user, request.POST or None, request.GET.get("game", ""))
    if form.is_valid():
        with telling_refusals(request, form):
            return redirect(_start(user_or_new_guest(request), dict(form.cleaned_data)))
    return render(request, "events/new.html", {"form": form})


@transaction.atomic
def _start(host: User, answers: dict[str, Any]) -> Campaign:
    game, format = answers.pop("game")
    players = answers.pop("players")
    if game and not answers["score_parts"]:
        answers["score_parts"] = list(Tracking.of(game).parts)
    event = campaigns.create_campaign(
        actor=host,
        edition=game.live if game else Edition.of_no_game(),
        format=format,
        scoring=USUAL_SCORING,
        is_event=True,
        public_link=new_secret(),
        **answers,
    )
    events.add_players(WriteRequest(host, event.pk), players, unclaimed=True)
    return event


def join(request: HttpRequest, event: Campaign) -> HttpResponse:
    user = current_user(request)
    if user and event.forces.serving().filter(player=user).exists():
        return redirect(event)
    known_as = ""
    if user:
        known_as = user.first_name if user.is_guest else user.username
    form = JoinForm(event, request.POST or None, {"name": known_as})
    if form.is_valid():
        force = form.cleaned_data["force"]
        name = force.name if force else form.cleaned_data["name"]
        with telling_refusals(request, form):
            player = user_or_new_guest(request, name)
            with transaction.atomic():
                if force:
                    campaigns.claim_force(actor=player, claim=force.claim)
                else:
                    campaigns.join(actor=player, invitation=event.invitation)
                    events.add_players(WriteRequest(player, event.pk), [name], unclaimed=False)
            return redirect(event)
    return render(request, "events/join.html", {"campaign": event, "form": form})


class PlayersPage(Page):
    template_name = "events/players.html"

    def load(self) -> None:
        self.access = permissions.load_campaign(self.user, self.kwargs["campaign_id"])
        if not self.access.campaign.is_event:
            raise Http404
        self.url = reverse("event-players", args=[self.access.campaign.pk])

    def form_makers(self) -> FormMakers:
        return {"add": AddPlayersForm, "force": ForceForm, "unlock": UnlockForm}

    def context(self) -> dict[str, Any]:
        final_at = self.access.campaign.lists_final_at
        return {
            "access": self.access,
            "entrants": list(lists.entrants(self.access)),
            "are_final": final_at and final_at <= timezone.now(),
        }


class AddPlayers(CampaignAction, PlayersPage):
    form_name = "add"

    def save(self, form: AddPlayersForm) -> HttpResponse:
        names = form.cleaned_data["names"]
        events.add_players(self.write_request, names, unclaimed=True)
        players = counted(len(names), "player")
        return self.done(f"Added {players}, for the next round that you pair.")


class PublishLists(CampaignAction, PlayersPage):
    def save(self, form: Form) -> HttpResponse:
        events.publish_lists(self.write_request)
        return self.done("The lists are published.")


class UnlockList(CampaignAction, PlayersPage):
    form_name = "unlock"

    def save(self, form: UnlockForm) -> HttpResponse:
        on = form.cleaned_data["on"]
        events.unlock_list(self.write_request, form.cleaned_data["force"], on=on)
        return self.done("Its player can change the list." if on else "The list is final again.")


class TakeListBack(CampaignAction, PlayersPage):
    form_name = "force"

    def save(self, form: ForceForm) -> HttpResponse:
        events.take_list_back(self.write_request, form.cleaned_data["force"])
        return self.done("The list is taken back.")


class Release(CampaignAction, PlayersPage):
    form_name = "force"

    def save(self, form: ForceForm) -> HttpResponse:
        events.release(self.write_request, form.cleaned_data["force"])
        return self.done("The name is free for its player to claim.")


class BringBack(CampaignAction, PlayersPage):
    form_name = "force"

    def save(self, form: ForceForm) -> HttpResponse:
        events.bring_back(self.write_request, form.cleaned_data["force"])
        return self.done("The player is back, for the next round that you pair.")


@require_safe
@with_user
def force_list(request: HttpRequest, user: User, force_id: int) -> HttpResponse:
    access, force = permissions.load_force(user, force_id)
    campaign = access.campaign
    if not (access.runs(force) or campaign.lists_published_at):
        raise Http404
    players = reverse("event-players", args=[campaign.pk])
    back = players if campaign.is_event else force.get_absolute_url()
    context = lists.published_list(campaign, force) | {"back": back}
    return render(request, "events/list.html", context)


@never_cache
@require_safe
def public_list(request: HttpRequest, link: str, force_id: int) -> HttpResponse:
    published = Campaign.objects.exclude(lists_published_at=None)
    campaign = get_object_or_404(published, public_link=link)
    force = get_object_or_404(campaign.forces, pk=force_id)
    back = reverse("campaign-public", args=[link])
    context = lists.published_list(campaign, force) | {"back": back}
    return render(request, "events/list.html", context)
