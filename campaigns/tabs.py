"""The tabs of a campaign's page."""

from typing import NamedTuple

from django.urls import reverse

from campaigns.models import Map
from campaigns.permissions import CampaignAccess


class Tab(NamedTuple):
    key: str
    label: str
    icon: str
    url: str


def tabs_of(access: CampaignAccess) -> list[Tab]:
    """List the sections, without those that would be empty for good."""
    campaign = access.campaign

    def tab(key: str, label: str, icon: str, route: str) -> Tab:
        return Tab(key, label, icon, reverse(route, args=[campaign.pk]))

    tabs = [tab("overview", "Overview", "house", "campaign")]
    if access.is_open or access.rounds().exists():
        tabs.append(tab("rounds", "Rounds", "calendar3", "campaign-rounds"))
    forces = "Players" if campaign.is_event else "Forces"
    tabs.append(tab("forces", forces, "trophy", "campaign-forces"))
    tabs.append(tab("battles", "Battles", "flag", "campaign-battles"))
    if _has_map_section(access):
        tabs.append(tab("map", "Map", "map", "campaign-map"))
    return tabs


def _has_map_section(access: CampaignAccess) -> bool:
    """Tell whether there are territories or a map to see, or a host who may want to add one."""
    if access.rules.campaign.stakes:
        return True
    if access.is_host and access.is_open and not access.campaign.is_event:
        return True
    return Map.objects.filter(campaign=access.campaign).exists()
