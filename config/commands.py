"""What the site's own commands share."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from rules.models import Ruleset
from rules.shipped import install_shipped


class SiteCommand(BaseCommand):
    """Ends with a plain message, and no traceback, on what its user can put right."""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except ValidationError as error:
            raise CommandError("\n".join(error.messages)) from None
        except OSError as error:
            raise CommandError(f"{error.filename or 'Failed'}: {error.strerror}.") from None

    def set_up(self) -> list[str]:
        call_command("migrate", verbosity=0, interactive=False)
        return install_shipped()

    def set_up_if_new(self) -> None:
        tables = connection.introspection.table_names()
        if Ruleset._meta.db_table not in tables or not Ruleset.objects.exists():
            self.set_up()
