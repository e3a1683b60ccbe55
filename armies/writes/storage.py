"""The bound on how fast someone can fill the disk with armies."""

import json

from armies.history import snapshots
from config.accounts import rate_limits
from config.accounts.models import User

SMALL_CHANGE = 8 * 2**10
"""Bytes. A smaller change is never counted or refused, so ordinary editing always goes on."""
NEW_ARMY = 2**10
"""Bytes, for an army's rows and their indexes."""


def count_change(
    actor: User, before: snapshots.Side, after: snapshots.Side, *, is_new: bool
) -> None:
    """Count both sides for the history, and the later one again for the army's own rows."""
    size = len(json.dumps(before)) + 2 * len(json.dumps(after))
    if is_new:
        rate_limits.spend_bytes(actor, size + NEW_ARMY)
    elif size >= SMALL_CHANGE:
        rate_limits.spend_bytes(actor, size)
