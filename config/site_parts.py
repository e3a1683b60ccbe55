"""What concerns the whole site, and each app does its part of. The settings name the parts."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Model, QuerySet
from django.utils.module_loading import import_string

from config.accounts.models import User

File = tuple[str, Iterable[bytes]]
"""A path in an archive, and its content in pieces."""


class KeptPage(NamedTuple):
    heading: str
    title: str
    url: str
    version: str
    """A browser fetches the page again when this changes."""


class SitePart:
    # One person's data

    def facts_about(self, user: User) -> dict[str, Any]:
        """List what goes into their account.json."""
        return {}

    def files_of(self, user: User) -> Iterator[File]:
        return iter(())

    def pages_for_offline(self, user: User) -> Iterable[KeptPage]:
        return ()

    def forget(self, user: User) -> None:
        """Hand on or erase what is theirs. Their account is locked, and about to be deleted."""

    # Guests who stay away

    def users_active_since(self, moment: datetime) -> list[QuerySet[Any, Any]]:
        """List queries for the ids of those who have done something since."""
        return []

    def is_only_a_trace(self, model: type[Model]) -> bool:
        """Say whether a guest who has only rows of this model has nothing."""
        return False

    def erase_private_work(self, guest: User) -> None:
        """Erase what nobody else can see or needs."""

    # Starting and restoring

    def is_unused(self) -> bool:
        """Say whether the site has never been set up. Its tables may not exist yet."""
        return True

    def check_is_as_installed(self) -> None:
        """Refuse to have a backup restored over anyone's work."""

    def set_up(self) -> list[str]:
        """Bring a migrated database up to date, and return the news."""
        return []

    def prepare(self, *, with_demo: bool) -> list[str]:
        """Do what is left before serving, and return the news."""
        return []

    def warm_up(self) -> None:
        """Do what would otherwise fall on the first visitors."""


def site_parts() -> list[SitePart]:
    return [import_string(path)() for path in settings.SITE_PARTS]
