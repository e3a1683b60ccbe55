"""The whole site in one file, which SQLite and PostgreSQL read alike.

A backup is gzipped JSON, a value to a line: a header that lists the migrations that were
applied; for each table, a line that names it and its columns, then its rows; and an end line.
Rows are written and read through the models as they were at those migrations, so a later
release loads an old backup into the old schema, and then migrates it like any other database.
"""

import gzip
import zlib
from collections.abc import Iterable
from pathlib import Path

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

FORMAT = "musterbook-backup"
FORMAT_VERSION = 1

Migration = tuple[str, str]


def models_at(loader: MigrationLoader, applied: Iterable[Migration]) -> dict[str, type[Model]]:
    apps = loader.project_state(sorted(applied)).apps
    return {model._meta.label_lower: model for model in apps.get_models(include_auto_created=True)}


def is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return FORMAT.encode() in file.read(40)
    except (OSError, EOFError, zlib.error):
        return False


def database_in_use() -> str:
    return f"the {connection.display_name} database {connection.settings_dict['NAME']}"
