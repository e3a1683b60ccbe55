import base64
import gzip
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from config.hosting.backups import FORMAT, FORMAT_VERSION, models_at, sessions


@contextmanager
def _one_moment() -> Iterator[None]:
    """Read everything as it was at the first read, and hold up no writer."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
            return
        cursor.execute("BEGIN DEFERRED")  # atomic() would take SQLite's one write lock
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _lines() -> Iterator[Any]:
    loader = MigrationLoader(connection)
    applied = sorted(loader.applied_migrations)
    if not applied:
        raise ValidationError(
            "There is no site here yet. Check MUSTERBOOK_DATA_DIR and DATABASE_URL."
        )
    if set(applied) - loader.graph.nodes.keys():
        raise ValidationError("This database is from a newer version of Musterbook. Upgrade first.")
    yield {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "made": timezone.now(),
        "migrations": applied,
    }
    models = models_at(loader, applied)
    # Sessions go last, because reading them back takes the users.
    for label in sorted(models, key=lambda label: (label == sessions.TABLE, label)):
        columns = [field.attname for field in models[label]._meta.concrete_fields]
        yield {"table": label, "columns": columns}
        opener = sessions.Sessions(models) if label == sessions.TABLE else None
        for row in models[label]._base_manager.order_by("pk").values(*columns).iterator(500):
            if opener:
                row[sessions.COLUMN] = opener.opened(row[sessions.COLUMN])
            yield [row[column] for column in columns]


def _as_text(value: object) -> str:
    """Write what a field's ``to_python`` reads back. Django's encoder would round some values."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)


def write_backup(stream: IO[bytes]) -> int:
    """Return the number of rows."""
    rows = 0
    with _one_moment(), gzip.GzipFile("", "wb", 6, stream) as file:
        for line in _lines():
            if isinstance(line, list):
                rows += 1
            file.write(json.dumps(line, default=_as_text, separators=(",", ":")).encode() + b"\n")
        file.write(json.dumps({"rows": rows}).encode() + b"\n")
    return rows
