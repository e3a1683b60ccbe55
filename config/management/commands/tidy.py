from typing import Any

from config.commands import SiteCommand
from config.personal.expiry import tidy
from rules.engine.wording import counted


class Command(SiteCommand):
    help = "Remove expired sessions, and absent guests who have nothing. `serve` does this daily."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Removed {counted(tidy(), 'abandoned guest')}.")
