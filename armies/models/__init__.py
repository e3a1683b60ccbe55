from armies.models.armies import Army, Change, Membership, Role, Unit
from armies.models.company import Comment, Presence, Version
from armies.models.matches import Match, Seat

__all__ = [
    "Army",
    "Change",
    "Comment",
    "Match",
    "Membership",
    "Presence",
    "Role",
    "Seat",
    "Unit",
    "Version",
]
