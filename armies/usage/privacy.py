"""Which armies an organizer's figures may rest on.

A reader can subtract the public armies and her own from a total, or some factions from the whole
game. So others' private armies of a faction count all together or not at all, and every figure
sums whole factions.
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
    is_own: bool = False
    """The reader owns it."""
    revision: int = 0


def armies_of(ruleset_id: int) -> QuerySet[Army]:
    """Select a game's armies, without the deleted and the empty ones."""
    units = Unit.objects.filter(army=OuterRef("pk"), removed_at=None)
    return Army.objects.kept().filter(Exists(units), edition__ruleset=ruleset_id)


def hidden_among(armies: Iterable[CountedArmy]) -> set[CountedArmy]:
    """Find the private armies of the factions that have too few."""
    private = {army for army in armies if not army.is_public}
    of_others = Counter(army.faction for army in private if not army.is_own)
    own = Counter(army.faction for army in private if army.is_own)

    def is_hidden(army: CountedArmy) -> bool:
        if of_others[army.faction] >= FEWEST_PRIVATE:
            return False
        return not army.is_own or own[army.faction] < FEWEST_PRIVATE

    return set(filter(is_hidden, private))
