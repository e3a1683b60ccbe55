from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from config.accounts.models import IS_MEMBER, User
from config.accounts.tokens import issue_token


class Command(BaseCommand):
    help = "Print a new API token for a user."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = User.objects.named(username, IS_MEMBER)
        if user is None:
            raise CommandError(f"There is no user named “{username}”.")
        self.stdout.write(issue_token(user))
