import argparse
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, OperationalError, connection

from config.hosting import environment


def main() -> None:
    """Run a command. What an owner can put right ends in one line, without ``--traceback``."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if _asks_for_demo():
        environment.keep_demo_apart()
    try:
        settings.INSTALLED_APPS  # noqa: B018 (Django would report a bad setting as an unknown command)
    except (ImproperlyConfigured, OSError, ValueError) as error:
        sys.exit(f"Error: {error}")
    try:
        execute_from_command_line(sys.argv)
    except DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"Error: {_cause(error)}")


def _asks_for_demo() -> bool:
    """Look before the command does, because by then the settings have chosen the database."""
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("--demo", action="store_true")
    return sys.argv[1:2] in (["serve"], ["prepare"]) and parser.parse_known_args()[0].demo


def _cause(error: Exception) -> str:
    if connection.vendor == "sqlite":
        return f"Cannot use the database {connection.settings_dict['NAME']}: {error}."
    if isinstance(error, OperationalError):
        import psycopg  # which a site on SQLite may be unable to load

        try:  # the pool says only that it waited in vain
            psycopg.connect(**connection.get_connection_params()).close()
        except psycopg.Error as refusal:
            error = refusal
    return f"Cannot use the database in DATABASE_URL: {str(error).splitlines()[0]}"
