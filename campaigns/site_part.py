"""The campaigns' part in what concerns the whole site."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet

from campaigns import demo
from campaigns.experience.ledger_export import ledger_rows
from campaigns.models import Campaign, Force, Map, Pin, Tap
from campaigns.permissions import CampaignAccess
from campaigns.tracker.access import latest_trackers
from campaigns.writes.forces import create_missing_formations
from campaigns.writes.leaving import leave_everything
from config.accounts.models import User
from config.hosting.backups import database_in_use
from config.lib.downloads import csv_bytes, file_name
from config.site_parts import File, KeptPage, SitePart

TRACKER_KEPT = timedelta(days=14)


class CampaignsPart(SitePart):
    def facts_about(self, user: User) -> dict[str, Any]:
        seats = user.campaign_seats.values("campaign", "campaign__name", "is_host")
        forces = user.forces.values("campaign", "name", "army", "enlisted_at", "left_at")
        taps = Tap.objects.filter(actor=user).order_by("pk")
        pins = Pin.objects.filter(campaign__in=_hosted_by(user)).order_by("pk")
        return {
            "campaigns": list(seats),
            "forces": list(forces),
            "taps": list(taps.values("tracker", "at", "field", "before", "after")),
            "map_pins": list(pins.values("campaign", "territory", "x", "y")),
        }

    def pages_for_offline(self, user: User) -> Iterator[KeptPage]:
        for tracker in latest_trackers(user, within=TRACKER_KEPT):
            lists = [side.revision for side in tracker.sides.all()]
            version = repr((lists, tracker.parts, tracker.counters))
            yield KeptPage("Trackers", str(tracker), tracker.get_absolute_url(), version)

    def files_of(self, user: User) -> Iterator[File]:
        for seat in user.campaign_seats.select_related("campaign__edition"):
            rows = ledger_rows(CampaignAccess(seat.campaign, user, seat.is_host))
            yield _path_of(seat.campaign, "csv"), [csv_bytes(rows)]
        maps = Map.objects.filter(campaign__in=_hosted_by(user)).select_related("campaign")
        for each in maps.iterator(1):
            yield _path_of(each.campaign, "webp"), [bytes(each.content)]

    def forget(self, user: User) -> None:
        leave_everything(user)

    def prepare(self, *, with_demo: bool) -> list[str]:
        for force in Force.objects.serving().exclude(army=None):
            create_missing_formations(force)
        if with_demo:
            names, password = demo.install()
            return [
                f"Sample accounts: {', '.join(names)}",
                f"Their password: {password}",
                f"The sample club is in {database_in_use()}.",
            ]
        names = demo.accounts_left()
        if names:
            return [
                f"This site has sample accounts: {', '.join(names)}. "
                "You can delete them under Users in the admin."
            ]
        return []


def _hosted_by(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(members__user=user, members__is_host=True)


def _path_of(campaign: Campaign, extension: str) -> str:
    return "campaigns/" + file_name(f"{campaign.name[:50]} {campaign.pk.hex[:8]}", extension)
