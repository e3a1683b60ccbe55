"""Delete an account, and leave standing whatever other people rely on."""

from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q

from config.accounts.models import User
from config.site_parts import site_parts


@transaction.atomic
def delete_account(user: User) -> None:
    owner = Q(is_superuser=True, is_active=True)
    locked = (
        User.objects.select_for_update(no_key=True).filter(owner | Q(pk=user.pk)).order_by("pk")
    )
    others = [each for each in locked if each != user]
    if user.is_superuser and not others:
        raise ValidationError("You are this site's only owner. Make someone else one first.")
    # The apps above take their locks before those that they build on.
    for part in reversed(site_parts()):
        part.forget(user)
    LogEntry.objects.filter(content_type__model="user", object_id=str(user.pk)).delete()
    # People also try to sign in with their email address.
    for name in filter(None, [user.username, user.email]):
        AccessAttempt.objects.filter(username__iexact=name).delete()
    user.anonymize()
