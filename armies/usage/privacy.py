"""Which armies an organizer's figures may rest on.

Anyone can subtract the public armies from a total, or some factions from the whole game. So a
faction's private armies count all together or not at all, and every figure sums whole factions.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from armies.models import Army, Unit

FEWEST_PRIVATE = 5


class CountedArmy(NamedTuple):
    id: UUID | int
    faction: str
    is_public: bool
    revision: int = 0


def armies_of(ruleset_id: int) -> QuerySet[Army]:
    """Select a game's armies, without the deleted and the empty ones."""
    units = Unit.objects.filter(army=OuterRef("pk"), removed_at=None)
    return Army.objects.kept().filter(Exists(units), edition__ruleset=ruleset_id)


def hidden_among(armies: Iterable[CountedArmy]) -> set[CountedArmy]:
    """Find the private armies of the factions that have too few."""
    private = {army for army in armies if not army.is_public}
    sizes = Counter(army.faction for army in private)
    return {army for army in private if sizes[army.faction] < FEWEST_PRIVATE}
