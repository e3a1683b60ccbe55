"""One transaction for all that a form does, which holds no lock until the form writes.

``atomic`` alone would take SQLite's only write lock at once, so every edit on the site would
wait while a file is previewed or a password is checked.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.db import OperationalError, connection, transaction

Execute = Callable[..., Any]


class FormTransaction:
    """Watches the form's statements, as one of Django's execute wrappers."""

    def __init__(self) -> None:
        self.has_written = False
        self.has_failed = False
        self._first_statement = ""

    def __call__(self, execute: Execute, sql: str, *arguments: Any) -> Any:
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            self.has_written = True
        try:
            if connection.vendor == "sqlite":
                return self._execute_with_late_lock(execute, sql, *arguments)
            return execute(sql, *arguments)
        except OperationalError:
            self.has_failed = True
            raise

    def _execute_with_late_lock(self, execute: Execute, sql: str, *arguments: Any) -> Any:
        sqlite = connection.connection
        if sql.startswith("BEGIN"):
            return None
        with connection.wrap_database_errors:
            if not sqlite.in_transaction and not sql.startswith("SELECT"):
                sqlite.execute("BEGIN IMMEDIATE")
                self._first_statement = sql
            elif sql == f"ROLLBACK TO {self._first_statement}":
                # All is undone, as after a preview. Free the lock, and leave nothing to commit.
                sqlite.rollback()
                self.has_written = False
                sql = self._first_statement  # Django goes on to release this savepoint
        return execute(sql, *arguments)


@contextmanager
def form_transaction() -> Iterator[FormTransaction]:
    watcher = FormTransaction()
    # The watcher goes before the commit. A write from ``on_commit`` would otherwise begin
    # another transaction, which nothing would end.
    with ExitStack() as ending, connection.execute_wrapper(watcher):
        ending.enter_context(transaction.atomic())
        yield watcher
