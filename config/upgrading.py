"""Migrate a site's database, with a way back."""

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
    try:
        call_command("migrate", verbosity=0, interactive=False)
    except InconsistentMigrationHistory as error:
        raise CommandError(f"{error} Restore the copy or backup from before the upgrade.") from None
    except DatabaseError as error:
        if "already exists" not in str(error) and "duplicate column" not in str(error):
            raise
        stuck = _pending(MigrationExecutor(connection))[0]
        raise CommandError(
            f"The migration {stuck} was applied but not recorded, as after a crash. Restore the "
            "copy or backup from before the upgrade, or else run "
            f"`musterbook migrate --fake {stuck.app_label} {stuck.name}`, and start again."
        ) from None
    return news


def _pending(executor: MigrationExecutor) -> list[Migration]:
    return [step for step, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]


def _copy_before(migration: Migration) -> Path:
    """A second try keeps the first one's copy, since the database may now be half migrated."""
    database = Path(connection.settings_dict["NAME"])
    path = database.with_name(f"{database.stem}-before-{migration}{database.suffix}")
    if not path.exists():
        draft = path.with_suffix(".part")
        draft.unlink(missing_ok=True)
        draft.touch(0o600)
        with closing(sqlite3.connect(draft)) as copy, connection.wrap_database_errors:
            connection.connection.backup(copy)
        draft.replace(path)
    return path
