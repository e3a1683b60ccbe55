"""The settings that someone can get wrong, each refused with its cause."""

import os
from pathlib import Path
from typing import Any

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

env = environ.Env()

_ON = {"on", "true", "yes", "y", "ok", "1"}
_OFF = {"off", "false", "no", "n", "0"}


def text(name: str, default: str = "") -> str:
    """Read a variable as it is. ``env`` would take a leading $ for another variable's name."""
    return os.environ.get(name) or default


def switch(name: str, *, default: bool) -> bool:
    value = text(name).strip().lower()
    if value and value not in _ON | _OFF:
        raise ImproperlyConfigured(f"{name} must be on or off, not “{value}”.")
    return value in _ON if value else default


def one_of(name: str, *choices: str) -> str:
    """Read one of some choices. The first is the default."""
    value = text(name).lower() or choices[0]
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not “{value}”.")
    return str(value)


def count(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not “{value}”.")
    return int(value)


def keep_demo_apart() -> None:
    """Give the sample club a data directory of its own, unless a place for it is named."""
    if not text("MUSTERBOOK_DATA_DIR") and not text("DATABASE_URL"):
        os.environ["MUSTERBOOK_DATA_DIR"] = platformdirs.user_data_dir("musterbook-demo")


def data_dir() -> Path:
    path = Path(text("MUSTERBOOK_DATA_DIR") or platformdirs.user_data_dir("musterbook"))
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
    url = text("DATABASE_URL")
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
    try:
        import psycopg  # noqa: F401 (a site on SQLite need not be able to load it)
    except ImportError:
        raise ImproperlyConfigured(
            "On this machine PostgreSQL needs the system's libpq. On Debian: apt install libpq5."
        ) from None
    options = {"connect_timeout": 5, **found.get("OPTIONS", {})}
    # Retries back off until they give up, and only then can a request start them afresh.
    pool = {"min_size": 2, "max_size": 20, "timeout": 5, "reconnect_timeout": 2}
    return found | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options | {"pool": pool}}


def email() -> dict[str, Any]:
    url = text("MUSTERBOOK_EMAIL_URL", "dummymail://")
    try:
        found: dict[str, Any] = {} if "#" in url else env.email_url_config(url)
    except (ValueError, ImproperlyConfigured):
        found = {}
    if not found:
        # Never the URL itself, which holds a password.
        raise ImproperlyConfigured(
            "MUSTERBOOK_EMAIL_URL must look like smtp+tls://user:password@host:587. "
            "In the password, write # as %23, / as %2F and ? as %3F."
        )
    if url.startswith("smtps:") and found["EMAIL_PORT"] not in (25, 587):
        port = found["EMAIL_PORT"] or 465
        found |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True, "EMAIL_PORT": port}
    if url.startswith("smtp"):
        found["EMAIL_BACKEND"] = "config.hosting.mail.BackgroundBackend"
    return found
