from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from config.accounts.owner import setup_path
from config.hosting.commands import SiteCommand
from config.site_parts import site_parts


class Command(SiteCommand):
    help = "Migrate and install the shipped rulesets: all that `serve` does before serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true", help="add a sample club")

    def handle(self, *args: Any, **options: Any) -> None:
        self.prepare(with_demo=options["demo"])
        is_public = settings.SECURE_SSL_REDIRECT
        self.invite_an_owner(f"https://{settings.ALLOWED_HOSTS[0]}" if is_public else "")

    def prepare(self, *, with_demo: bool) -> None:
        for news in self.set_up():
            self.stdout.write(news)
        for part in site_parts():
            for news in part.prepare(with_demo=with_demo):
                self.stdout.write(news)

    def invite_an_owner(self, address: str) -> None:
        path = setup_path()
        if path:
            where = "" if address else ", after the site's address"
            self.stdout.write(
                f"Create the site's owner with this one-time link{where}:\n{address}{path}"
            )
        self.stdout.flush()
