"""Have SQLite ignore letter case beyond ASCII, as PostgreSQL does."""

from typing import Any

from django.db.backends.signals import connection_created
from django.db.models import CharField, TextField, lookups
from django.db.models.fields import json


class _InLowerCase:
    def as_sqlite(self: Any, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, column_params = self.process_lhs(compiler, connection)
        pattern, pattern_params = self.process_rhs(compiler, connection)
        sql = f"lower_case({column}) LIKE lower_case({pattern}) ESCAPE '\\'"
        return sql, [*column_params, *pattern_params]


class IExact(_InLowerCase, lookups.IExact):
    pass


class IContains(_InLowerCase, lookups.IContains):
    pass


class KeyIContains(_InLowerCase, json.KeyTransformIContains):  # type: ignore[misc]
    pass


def _lower_case(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


def _add_function(connection: Any, **_: object) -> None:
    # Under a name of its own: an index that SQLite's LOWER built must go on using that.
    if connection.vendor == "sqlite":
        connection.connection.create_function("lower_case", 1, _lower_case, deterministic=True)


def install() -> None:
    connection_created.connect(_add_function)
    for field in (CharField, TextField):
        field.register_lookup(IExact)
        field.register_lookup(IContains)
    json.KeyTransform.register_lookup(KeyIContains)
