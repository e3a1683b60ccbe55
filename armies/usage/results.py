"""Each faction's wins, draws and losses, from battles that a campaign supplies."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from armies.usage.privacy import CountedArmy, hidden_among

Battle = Mapping[CountedArmy, str]
"""Each side's outcome."""


@dataclass
class FactionResults:
    outcomes: Counter[str] = field(default_factory=Counter)
    armies: set[CountedArmy] = field(default_factory=set)
    battles: int = 0


def results_by_faction(battles: Sequence[Battle]) -> dict[str, FactionResults]:
    results: dict[str, FactionResults] = defaultdict(FactionResults)
    for battle in _without_hidden(battles):
        for army, outcome in battle.items():
            results[army.faction].outcomes[outcome] += 1
            results[army.faction].armies.add(army)
        for faction in {army.faction for army in battle}:
            results[faction].battles += 1
    return dict(results)


def _without_hidden(battles: Sequence[Battle]) -> Sequence[Battle]:
    """Drop a hidden army's battles for both sides, since one's wins are the other's losses.

    That can leave another faction with too few private armies, so it is repeated.
    """
    while hidden := hidden_among(army for battle in battles for army in battle):
        battles = [battle for battle in battles if hidden.isdisjoint(battle)]
    return battles
