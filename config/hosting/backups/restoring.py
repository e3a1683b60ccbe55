import gzip
import json
import zlib
from collections.abc import Iterator, Mapping
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from config.hosting.backups import FORMAT, FORMAT_VERSION, Migration, models_at, sessions
from config.site_parts import site_parts

BATCH = 500
LONGEST_LINE = 64 * 2**20
NEWER = "This backup is from a newer version of Musterbook. Upgrade first."
# What a site holds once it has started, and before anyone has used it.
FILLED_AT_START = (
    "rules_",
    "django_",
    "axes_",
    "auth_permission",
    "accounts_usage",
    "accounts_submission",
)
MORE_THAN_SHIPPED = {
    "rules_ruleset": "WHERE shipped_id IS NULL",
    "rules_edition": "WHERE number > 1 AND id IN "
    "(SELECT live_id FROM rules_ruleset WHERE shipped_id <> snapshot_id)",
}
"""A new site has the shipped games, with their corrections. These find any other rules."""


class Damaged(Exception):
    pass


class Misfit(Exception):
    pass


def restore_backup(stream: IO[bytes]) -> int:
    """Restore all or nothing, in the schema of the backup's day. Return the number of rows."""
    lines = _lines(stream)
    try:
        migrations = _migrations_in(next(lines, None))
        # SQLite changes its schema within a transaction only if its checks were off before.
        with connection.constraint_checks_disabled(), transaction.atomic():
            _check_unused()
            models = _empty_schema_at(migrations)
            rows = _load(lines, models)
            connection.check_constraints()
            resets = connection.ops.sequence_reset_sql(no_style(), list(models.values()))
            with connection.cursor() as cursor:
                for statement in resets:
                    cursor.execute(statement)
    except Misfit as error:
        raise ValidationError(str(error)) from None
    except (Damaged, DataError, IntegrityError) as error:
        cause = str(error).splitlines()[0].rstrip(".")
        raise ValidationError(f"The backup is damaged: {cause}. Nothing was changed.") from None
    return rows


def _lines(stream: IO[bytes]) -> Iterator[Any]:
    file = gzip.GzipFile(fileobj=stream, mode="rb")
    count = 0
    try:
        while line := file.readline(LONGEST_LINE):
            yield json.loads(line)
            count += 1
    except EOFError:
        raise Damaged("it is cut short") from None
    except (gzip.BadGzipFile, zlib.error, ValueError, RecursionError):
        if count:
            raise Damaged("its content was altered") from None


def _migrations_in(header: Any) -> set[Migration]:
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise ValidationError("This is not a Musterbook backup, or its start is damaged.")
    try:
        if header["format_version"] > FORMAT_VERSION:
            raise ValidationError(NEWER)
        return {(app, name) for app, name in header["migrations"]}
    except (KeyError, TypeError, ValueError):
        raise Damaged("its header is incomplete") from None


def _check_unused() -> None:
    tables = connection.introspection.table_names()
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql" and "accounts_user" in tables:
            cursor.execute("LOCK TABLE accounts_user")  # or someone could sign up meanwhile
        wanted = {table: "" for table in tables if not table.startswith(FILLED_AT_START)}
        wanted |= MORE_THAN_SHIPPED
        for table in sorted(wanted.keys() & tables):
            name = connection.ops.quote_name(table)
            cursor.execute(f"SELECT 1 FROM {name} {wanted[table]} LIMIT 1")  # noqa: S608
            if cursor.fetchone():
                raise ValidationError(
                    f"This database already holds data (in {table}). Restore into a new one, "
                    "before anyone signs up. Nothing was changed."
                )
    executor = MigrationExecutor(connection)
    is_current = not executor.migration_plan(executor.loader.graph.leaf_nodes())
    if is_current:
        for part in site_parts():
            part.check_is_as_installed()


def _empty_schema_at(migrations: set[Migration]) -> dict[str, type[Model]]:
    executor = MigrationExecutor(connection)
    if migrations - executor.loader.graph.nodes.keys():
        raise ValidationError(NEWER)
    if set(executor.loader.applied_migrations) - migrations:
        ours = connection.introspection.django_table_names(only_existing=True)
        with connection.schema_editor() as editor:
            for table in ours:
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
        executor.recorder.flush()
        executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    applied = executor.loader.applied_migrations
    missing = {
        step: None
        for target in sorted(migrations)
        for step in graph.forwards_plan(target)
        if step not in applied
    }
    executor.migrate(None, plan=[(graph.nodes[step], False) for step in missing])
    models = models_at(executor.loader, migrations)
    tables = [model._meta.db_table for model in models.values()]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:  # migrating has made the foreign keys immediate
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
    return models


class _TableLoader:
    def __init__(self, line: Mapping[str, Any], models: Mapping[str, type[Model]]) -> None:
        self.model = models[line["table"]]
        by_name = {field.attname: field for field in self.model._meta.concrete_fields}
        self.fields = [by_name[column] for column in line["columns"]]
        self.signer = sessions.Sessions(models) if line["table"] == sessions.TABLE else None
        self.pending: list[Model] = []
        for field in self.fields:  # these models are our own copies
            vars(field).update(auto_now=False, auto_now_add=False)

    def add(self, values: list[Any]) -> None:
        row = {field.attname: value for field, value in zip(self.fields, values, strict=True)}
        if self.signer:
            row[sessions.COLUMN] = self.signer.signed(row[sessions.COLUMN])
        typed = {field.attname: field.to_python(row[field.attname]) for field in self.fields}
        self.pending.append(self.model(**typed))
        if len(self.pending) >= BATCH:
            self.save()

    def save(self) -> None:
        try:
            with transaction.atomic():
                self.model._base_manager.bulk_create(self.pending)
        except (DataError, IntegrityError):
            for row in self.pending:
                self._save_alone(row)
        self.pending = []

    def _save_alone(self, row: Model) -> None:
        """Save one row, to name the one at fault. SQLite keeps some that PostgreSQL does not."""
        try:
            self.model._base_manager.bulk_create([row])
        except (DataError, IntegrityError) as error:
            name = getattr(row, "username", "") or getattr(row, "name", "")
            which = f"{self.model._meta.verbose_name} {row.pk}"
            if name:
                which += f" (“{name[:80]}”)"
            cause = str(error).splitlines()[0].rstrip(".")
            if "username_ignores_case" in cause:
                cause = "another user's name differs only in letter case"
            raise Misfit(
                f"This database cannot hold the {which}: {cause}. Change that row on the site "
                "that made the backup, and back it up again. Nothing was changed."
            ) from None


def _load(lines: Iterator[Any], models: Mapping[str, type[Model]]) -> int:
    table = None
    rows = 0
    unread = set(models)
    try:
        for line in lines:
            if table and isinstance(line, list):
                table.add(line)
                rows += 1
                continue
            if table:
                table.save()
            # Reading on to the end is what checks the file's checksum.
            if line == {"rows": rows} and not unread and next(lines, None) is None:
                return rows
            unread.remove(line["table"])
            table = _TableLoader(line, models)
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError, ValidationError):
        raise Damaged("its rows do not fit its tables") from None
    raise Damaged("it is cut short")
