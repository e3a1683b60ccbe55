"""The map's section of a campaign, and what its hosts do there."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns import permissions
from campaigns.maps.forms import MapForm, PinForm, TerritoryForm
from campaigns.maps.territories import territories_of
from campaigns.models import Map
from campaigns.views.forms import SeenForm
from campaigns.views.previews import CampaignAction
from campaigns.writes import maps as edits
from config.web.pages import FormMakers, Page


class MapPage(Page):
    template_name = "campaigns/map.html"

    def load(self) -> None:
        is_a_change = self.request.method == "POST"
        campaign_id = self.kwargs["campaign_id"]
        self.access = permissions.load_campaign(self.user, campaign_id, as_host=is_a_change)
        self.url = reverse("campaign-map", args=[campaign_id])

    def form_makers(self) -> FormMakers:
        territories = self.access.rules.campaign.stakes
        return {
            "upload": partial(MapForm, self.request),
            "removal": SeenForm,
            "pin": partial(PinForm, territories),
            "unpin": partial(TerritoryForm, territories),
        }

    def context(self) -> dict[str, Any]:
        campaign = self.access.campaign
        return {
            "access": self.access,
            "campaign": campaign,
            "map": Map.objects.filter(campaign=campaign).defer("content").first(),
            "territories": territories_of(campaign),
            "may_change": self.access.is_host and self.access.is_open,
        }


class MapPicture(CampaignAction, MapPage):
    """Sends the picture to anyone in the campaign, and takes a new one from a host."""

    form_name = "upload"

    def get(self, request: HttpRequest) -> HttpResponse:
        return get_object_or_404(Map, campaign=self.access.campaign).response(request)

    def save(self, form: MapForm) -> HttpResponse:
        edits.set_map(self.write_request, form.cleaned_data["file"], form.cleaned_data["seen"])
        return self.done("The map is saved.")


class RemoveMap(CampaignAction, MapPage):
    form_name = "removal"

    def save(self, form: SeenForm) -> HttpResponse:
        edits.remove_map(self.write_request, form.cleaned_data["seen"])
        return self.done("The map is removed.")


class PinTerritory(CampaignAction, MapPage):
    form_name = "pin"

    def save(self, form: PinForm) -> HttpResponse:
        sent = form.cleaned_data
        x = sent["across"] / 100
        y = sent["down"] / 100
        edits.pin(self.write_request, sent["territory"], x, y, sent["seen"])
        return self.done(to=f"{self.url}#pin")


class UnpinTerritory(CampaignAction, MapPage):
    form_name = "unpin"

    def save(self, form: TerritoryForm) -> HttpResponse:
        edits.unpin(self.write_request, **form.cleaned_data)
        return self.done("The pin is removed.")
