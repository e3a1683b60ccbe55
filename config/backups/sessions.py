"""Sessions without the site's secret key, which stays behind. They are guests' only keys."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.core import signing
from django.db.models import Model

from config.accounts.models import User

TABLE, COLUMN = "sessions.session", "session_data"


class Sessions:
    def __init__(self, models: Mapping[str, type[Model]]) -> None:
        self.unreadable = 0
        users = models[User._meta.label_lower]._base_manager.values_list("pk", "password")
        self.users = {str(pk): User(password=hashed) for pk, hashed in users}

    def opened(self, signed: str) -> dict[str, Any]:
        """Empty if a change of password has ended it."""
        try:
            data: dict[str, Any] = signing.loads(signed, salt=SessionStore().key_salt)
        except signing.BadSignature:
            self.unreadable += 1
            return {}
        user, proof = self.users.get(data.get(SESSION_KEY, "")), data.pop(HASH_SESSION_KEY, "")
        proofs = (
            [user.get_session_auth_hash(), *user.get_session_auth_fallback_hash()] if user else []
        )
        return data if proof in proofs else {}

    def signed(self, data: dict[str, Any]) -> str:
        user = self.users.get(data.get(SESSION_KEY, ""))
        return SessionStore().encode(
            data | {HASH_SESSION_KEY: user.get_session_auth_hash()} if user else {}
        )
