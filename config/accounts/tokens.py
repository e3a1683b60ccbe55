"""API tokens. Only a hash is stored, so a token is shown once."""

import hashlib
import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from config.accounts.models import ApiToken, User


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def issue_token(user: User) -> str:
    token = f"mb_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, digest=_digest(token), hint=token[:9])
    return token


@transaction.atomic
def token_for_form(user: User, form_token: str, at_most: int) -> str:
    """Make a token, the same one however often the form is sent, until it is revoked.

    It is derived anew each time, because a kept answer would put it in the database.
    """

    def derived(row: ApiToken) -> str:
        secret = salted_hmac("api-token", f"{row.pk}:{form_token}", algorithm="sha256").digest()
        return f"mb_{urlsafe_base64_encode(secret)}"

    user.lock()
    rows = list(user.api_tokens.all())
    for row in rows:
        if row.digest == _digest(derived(row)):
            return derived(row)
    if len(rows) >= at_most:
        raise ValidationError(f"You can have {at_most} tokens. Revoke one first.")
    row = ApiToken.objects.create(user=user, digest=secrets.token_hex(32))
    token = derived(row)
    user.api_tokens.filter(pk=row.pk).update(digest=_digest(token), hint=token[:9])
    return token


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        tokens = ApiToken.objects.select_related("user").filter(user__is_active=True)
        try:
            token = tokens.get(digest=_digest(key))
        except ApiToken.DoesNotExist:
            raise AuthenticationFailed("This token is unknown or revoked.") from None
        return token.user, token


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
