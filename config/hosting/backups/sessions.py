"""Sessions without the site's secret key, which stays behind. They are guests' only keys."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.db.models import Model

from config.accounts.models import User
from config.accounts.session_store import SessionStore, read_unsigned

TABLE = "sessions.session"
COLUMN = "session_data"


class Sessions:
    def __init__(self, models: Mapping[str, type[Model]]) -> None:
        rows = models[User._meta.label_lower]._base_manager.values("id", "password", "is_guest")
        self.users = {str(row["id"]): User(**row) for row in rows}

    def opened(self, signed: str) -> dict[str, Any]:
        """Read a session. A member's is empty if a new password or secret key has ended it."""
        data = read_unsigned(signed)
        proof = data.pop(HASH_SESSION_KEY, "")
        user = self.users.get(data.get(SESSION_KEY, ""))
        if user and (user.is_guest or proof == user.get_session_auth_hash()):
            return data
        return {}

    def signed(self, data: dict[str, Any]) -> str:
        user = self.users.get(data.get(SESSION_KEY, ""))
        if user is None:
            return SessionStore().encode({})
        return SessionStore().encode(data | {HASH_SESSION_KEY: user.get_session_auth_hash()})
