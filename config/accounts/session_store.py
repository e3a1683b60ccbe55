"""Sessions in the database, of which a guest's outlives a change of the site's secret key.

A member can sign in again, but a guest has no other way back to their armies. Reading theirs
unsigned is safe: the row is our own, only its random key finds it, and a guest has no password
whose change should end it.
"""

from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.core import signing
from django.utils.encoding import force_str

from config.accounts.models import User


class _AnyKeySigner(signing.Signer):
    def unsign(self, signed_value: str) -> str:
        payload, _time, _signature = signed_value.split(self.sep)
        return payload


def read_unsigned(session_data: str) -> dict[str, Any]:
    try:
        data: dict[str, Any] = _AnyKeySigner().unsign_object(session_data)
    except ValueError:
        return {}
    return data


class SessionStore(db.SessionStore):
    def decode(self, session_data: str | bytes) -> dict[str, Any]:
        session_data = force_str(session_data)
        try:
            data: dict[str, Any] = signing.loads(session_data, salt=self.key_salt)
        except signing.BadSignature:
            data = read_unsigned(session_data)
            guest = User.objects.filter(pk=data.get(SESSION_KEY, 0), is_guest=True).first()
            if guest is None:
                return {}
            data[HASH_SESSION_KEY] = guest.get_session_auth_hash()
        return data
