from armies.models.armies import Army, Change, Membership, Role, Unit
from armies.models.matches import Match, Seat

__all__ = ["Army", "Change", "Match", "Membership", "Role", "Seat", "Unit"]
