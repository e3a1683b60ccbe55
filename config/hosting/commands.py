"""What the site's own commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import connection

from config.hosting.upgrading import migrate
from config.site_parts import site_parts

SET_UP_LOCK = 0x6D757374
SHORTEST_SECRET_KEY = 32


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Take a lock, so that containers that start together do not migrate together."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [SET_UP_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [SET_UP_LOCK])


def _site_is_new() -> bool:
    return all(part.is_unused() for part in site_parts())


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
        with _one_at_a_time():
            news = [*self.check_secret_key(), *migrate()]
            for part in site_parts():
                news += part.set_up()
            return news

    def set_up_if_new(self) -> None:
        if _site_is_new():
            self.set_up()

    def check_secret_key(self) -> list[str]:
        """Refuse a short key for a new site. One that is in use starts, and its owner is told."""
        if len(settings.SECRET_KEY) >= SHORTEST_SECRET_KEY:
            return []
        advice = (
            f"MUSTERBOOK_SECRET_KEY is shorter than {SHORTEST_SECRET_KEY} characters. Remove it, "
            "and the site makes its own, or set a longer one. In .env, put it in single quotes, "
            "or Compose cuts it at a $."
        )
        if _site_is_new():
            raise CommandError(advice)
        return [f"{advice} Members then sign in again, and guests keep their armies."]
