"""What happens between games: counters, traits, roll tables and steps."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.engine.schema import pack
from rules.engine.schema.formulas import Formula

XP = "xp"
"""The key of the counter that levels read. Every game has it."""
OF_A_FORMATION = frozenset({XP, "points", "value", "models", "formations"})
"""Names that any formula may use. For a force, they are summed over its living formations."""
OF_A_BATTLE = frozenset({"won", "drew", "lost"})
BATTLES = "battles"
OPPONENT = "opponent_"


@dataclass(frozen=True, slots=True, eq=False)
class CampaignRules:
    counters: Mapping[str, pack.Counter] = field(default_factory=dict)
    traits: Mapping[str, pack.Trait] = field(default_factory=dict)
    tables: Mapping[str, pack.RollTable] = field(default_factory=dict)
    steps: Mapping[str, pack.Step] = field(default_factory=dict)
    groups: Mapping[str, tuple[pack.Trait, ...]] = field(default_factory=dict)
    formulas: Mapping[str, Formula] = field(default_factory=dict)
    """Those of the counters that have one in place of a balance."""
    named: Mapping[str, pack.Counter | tuple[pack.Trait, ...]] = field(default_factory=dict)
    """What each name in a formula stands for: a counter, or the traits that it counts."""
    purse: pack.Counter | None = None
    roster_limit: pack.Counter | None = None
    links_forces: bool = False
    """Whether one force's past can depend on another's, so that all are replayed together."""
    is_used: bool = False

    def counters_of(self, holder: pack.Holder) -> list[pack.Counter]:
        return [counter for counter in self.counters.values() if counter.holder is holder]

    def steps_on(self, *whens: pack.When) -> list[pack.Step]:
        return [step for step in self.steps.values() if step.when in whens]

    @property
    def in_standings(self) -> list[pack.Counter]:
        return [counter for counter in self.counters.values() if counter.in_standings]

    @property
    def stakes(self) -> list[pack.Trait]:
        return [trait for trait in self.traits.values() if trait.is_unique]
