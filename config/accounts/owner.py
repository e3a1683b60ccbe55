"""The link that creates a site's first owner. It stops working once there is one."""

from datetime import timedelta

from django.core import signing
from django.urls import reverse

from config.accounts.models import User

_SALT = "accounts.owner"
_LIFETIME = timedelta(days=1)


def _site_has_owner() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def setup_path() -> str | None:
    if _site_has_owner():
        return None
    return reverse("setup", args=[signing.TimestampSigner(salt=_SALT).sign("owner")])


def may_set_up(token: str) -> bool:
    try:
        signing.TimestampSigner(salt=_SALT).unsign(token, max_age=_LIFETIME)
    except signing.BadSignature:
        return False
    return not _site_has_owner()
