"""The campaigns' part in what concerns the whole site."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from campaigns import demo
from campaigns.experience.ledger_export import ledger_rows
from campaigns.models import Force, Tap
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
        return {
            "campaigns": list(seats),
            "forces": list(forces),
            "taps": list(taps.values("tracker", "at", "field", "before", "after")),
        }

    def pages_for_offline(self, user: User) -> Iterator[KeptPage]:
        for tracker in latest_trackers(user, within=TRACKER_KEPT):
            lists = [side.revision for side in tracker.sides.all()]
            version = repr((lists, tracker.parts, tracker.counters))
            yield KeptPage("Trackers", str(tracker), tracker.get_absolute_url(), version)

    def files_of(self, user: User) -> Iterator[File]:
        for seat in user.campaign_seats.select_related("campaign__edition"):
            name = file_name(f"{seat.campaign.name[:50]} {seat.campaign.pk.hex[:8]}", "csv")
            rows = ledger_rows(CampaignAccess(seat.campaign, user, seat.is_host))
            yield f"campaigns/{name}", [csv_bytes(rows)]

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
