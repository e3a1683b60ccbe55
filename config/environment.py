"""The settings that someone can get wrong, each refused with its cause."""

import os
from pathlib import Path
from typing import Any

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

env = environ.Env()


def one_of(name: str, *choices: str) -> str:
    """The first choice is the default."""
    value = env.str(name, "").lower() or choices[0]
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not “{value}”.")
    return str(value)


def count(name: str, default: int) -> int:
    value = env.str(name, "") or str(default)
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not “{value}”.")
    return int(value)


def data_dir() -> Path:
    path = Path(env.str("MUSTERBOOK_DATA_DIR", "") or platformdirs.user_data_dir("musterbook"))
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        cause = "" if os.access(path, os.W_OK | os.X_OK) else "Permission denied"
    except OSError as error:
        cause = "It is a file" if isinstance(error, FileExistsError) else str(error.strerror)
    if cause:
        raise ImproperlyConfigured(
            f"Cannot write to the data directory {path}: {cause}. Set MUSTERBOOK_DATA_DIR."
        )
    return path


def database(data_dir: Path) -> dict[str, Any]:
    url = env.str("DATABASE_URL", "")
    found: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_dir / "musterbook.sqlite3",
    }
    if url:
        try:
            known = url.partition("://")[0] in ("postgres", "postgresql", "psql", "pgsql", "sqlite")
            found = env.db_url_config(url) if known else {}
        except ValueError:
            found = {}
        if not found.get("NAME"):
            # Never the URL itself, which holds a password.
            raise ImproperlyConfigured(
                "DATABASE_URL must look like postgres://user:password@host:5432/name."
            )
    if found["ENGINE"].endswith("sqlite3"):
        options = {
            # A deferred transaction that reads and then writes fails at once instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "init_command": "PRAGMA journal_mode=WAL",
            "timeout": 20,
        }
        return found | {"CONN_MAX_AGE": None, "OPTIONS": options}
    options = {"connect_timeout": 5, **found.get("OPTIONS", {})}
    pool = {"min_size": 2, "max_size": 20, "timeout": 5}
    return found | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options | {"pool": pool}}
