from armies.models.armies import Army, Change, Membership, Role, Unit
from armies.models.collaboration import Comment, Presence, Version
from armies.models.matches import Match, Seat
from armies.models.verbs import Verb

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
    "Verb",
    "Version",
]
