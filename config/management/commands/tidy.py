from typing import Any

from django.template.defaultfilters import pluralize

from config.accounts.personal.expiry import tidy
from config.hosting.commands import SiteCommand


class Command(SiteCommand):
    help = "Remove expired sessions, and absent guests who have nothing. `serve` does this daily."

    def handle(self, *args: Any, **options: Any) -> None:
        count = tidy()
        self.stdout.write(f"Removed {count} abandoned guest{pluralize(count)}.")
