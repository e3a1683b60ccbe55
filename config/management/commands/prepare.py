from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from campaigns.edits.forces import form_up
from campaigns.models import Force
from config import demo
from config.accounts.owner import setup_path
from config.backups import database_in_use
from config.commands import SiteCommand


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
        for force in Force.objects.serving().exclude(army=None):
            form_up(force)
        if with_demo:
            names, password = demo.install()
            self.stdout.write(f"Sample accounts: {', '.join(names)}\nTheir password: {password}")
            self.stdout.write(f"The sample club is in {database_in_use()}.")
        elif names := demo.accounts_left():
            self.stdout.write(
                f"This site has sample accounts: {', '.join(names)}. "
                "You can delete them under Users in the admin."
            )

    def invite_an_owner(self, address: str) -> None:
        if path := setup_path():
            where = "" if address else ", after the site's address"
            self.stdout.write(
                f"Create the site's owner with this one-time link{where}:\n{address}{path}"
            )
        self.stdout.flush()
