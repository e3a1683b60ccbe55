"""What becomes of someone's armies when their account is deleted. The caller has locked them."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from uuid import UUID

from django.db.models import F, Q, Value
from django.db.models.functions import Concat, Left, Length

from armies.models import Army, Membership, Presence
from config.accounts.models import FORMER_PLAYER, User


def lock_armies(user: User, *, and_also: Collection[UUID]) -> None:
    armies = Army.objects.filter(Q(pk__in=Army.objects.open_to(user)) | Q(pk__in=and_also))
    list(armies.select_for_update().order_by("pk").values_list("pk"))


def leave_armies(user: User, *, guardians: Mapping[UUID, int], in_use: Collection[UUID]) -> None:
    """Give each army to its foremost member or its guardian. Erase the rest, unless in use."""
    members = Membership.objects.filter(army__owner=user, army__deleted_at=None)
    foremost_last = members.order_by("user__is_active", "role", "-user__is_guest", "-id")
    heirs = {**guardians, **dict(foremost_last.values_list("army", "user"))}
    by_heir = defaultdict(list)
    for army_id, heir_id in heirs.items():
        by_heir[heir_id].append(army_id)
    for heir_id, army_ids in by_heir.items():
        Army.objects.filter(pk__in=army_ids).update(owner=heir_id, activity=F("activity") + 1)
        Membership.objects.filter(army__in=army_ids, user=heir_id).delete()
    user.armies.filter(seats=None).exclude(pk__in=in_use).delete()
    user.armies.update(is_public=False, edit_link=None, view_link=None)

    Army.objects.filter(memberships__user=user).update(activity=F("activity") + 1)
    user.memberships.all().delete()
    Presence.objects.filter(user=user).delete()
    signature = f" by {user.username}"
    title = Left(F("credit"), Length("credit") - len(signature))
    forks = Army.objects.filter(credit__endswith=signature)
    forks.update(credit=Concat(title, Value(f" by {FORMER_PLAYER}")))
