"""Migrate a site's database, with a way back."""

import glob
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
    """Apply the pending migrations, and return what the site's owner should be told."""
    executor = MigrationExecutor(connection)
    news = []
    pending = _pending(executor)
    if pending and executor.loader.applied_migrations and connection.vendor == "sqlite":
        news.append(f"The database as it was before this upgrade is in {_way_back(pending[0])}.")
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
    if connection.vendor == "sqlite" and _noted_copy_id():
        _note_copy_id(0)
    return news


def _pending(executor: MigrationExecutor) -> list[Migration]:
    return [step for step, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]


def _way_back(migration: Migration) -> Path:
    """Keep one copy for an upgrade, however often it is interrupted.

    Until the upgrade ends, the database notes its copy. Going back to the copy drops the note.
    """
    database = Path(connection.settings_dict["NAME"])
    pattern = f"{glob.escape(database.stem)}-before-*-{_noted_copy_id():07x}{database.suffix}"
    earlier = next(database.parent.glob(pattern), None)
    if earlier and _schema(earlier) != _schema(database):
        return earlier
    # Nothing is migrated yet, so the old release may have been used since any earlier copy.
    draft = database.with_suffix(".part")
    try:
        copy_id = _copy_to(draft)
        copy = draft.replace(
            database.with_stem(f"{database.stem}-before-{migration}-{copy_id:07x}")
        )
    finally:
        draft.unlink(missing_ok=True)
    _note_copy_id(copy_id)
    if earlier and earlier != copy:
        earlier.unlink()
    return copy


def _copy_to(path: Path) -> int:
    """Copy the database, and return an id that follows from its content."""
    path.unlink(missing_ok=True)
    path.touch(0o600)
    with closing(sqlite3.connect(path)) as copy, connection.wrap_database_errors:
        connection.connection.backup(copy)
        copy.execute("PRAGMA user_version = 0")
    with path.open("rb") as file:
        return int(hashlib.file_digest(file, "sha256").hexdigest()[:7], 16)


def _schema(path: Path) -> set[tuple[str]]:
    query = "SELECT sql FROM sqlite_master UNION SELECT app || name FROM django_migrations"
    with closing(sqlite3.connect(path)) as database, connection.wrap_database_errors:
        return set(database.execute(query))


def _noted_copy_id() -> int:
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA user_version")
        return int(cursor.fetchone()[0])


def _note_copy_id(copy_id: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA user_version = {copy_id:d}")
