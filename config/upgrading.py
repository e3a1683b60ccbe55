"""Migrate a site's database, with a way back."""

import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations import Migration
from django.db.migrations.exceptions import InconsistentMigrationHistory
from django.db.migrations.executor import MigrationExecutor


def migrate() -> list[str]:
    """Returns what its owner should be told."""
    executor, news = MigrationExecutor(connection), []
    pending = _pending(executor)
    if pending and executor.loader.applied_migrations and connection.vendor == "sqlite":
        news.append(f"The database as it was before this upgrade is in {_copy_before(pending[0])}.")
    way_back = " ".join([*news, "To go back, see “Upgrading” in the hosting guide."])
    try:
        call_command("migrate", verbosity=0, interactive=False)
    except InconsistentMigrationHistory as error:
        raise CommandError(f"{error} {way_back}") from None
    except DatabaseError as error:
        if "already exists" not in str(error) and "duplicate column" not in str(error):
            raise
        stuck = _pending(MigrationExecutor(connection))[0]
        raise CommandError(
            f"The migration {stuck} was applied but not recorded, as after a crash. Run "
            f"`musterbook migrate --fake {stuck.app_label} {stuck.name}`, and start again. "
            f"{way_back}"
        ) from None
    return news


def _pending(executor: MigrationExecutor) -> list[Migration]:
    return [step for step, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]


def _copy_before(migration: Migration) -> Path:
    """Named by its content, so that another try neither overwrites a copy nor repeats one."""
    database = Path(connection.settings_dict["NAME"])
    draft = database.with_suffix(".part")
    draft.unlink(missing_ok=True)
    draft.touch(0o600)
    with closing(sqlite3.connect(draft)) as copy, connection.wrap_database_errors:
        connection.connection.backup(copy)
    with draft.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()[:8]
    return draft.replace(database.with_stem(f"{database.stem}-before-{migration}-{digest}"))
