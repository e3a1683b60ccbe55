"""What an army's format asks for: a faction, quotas, leaders and cards."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

from rules.engine.legality import limits, rosters
from rules.engine.schema import pack
from rules.engine.text.wording import counted
from rules.engine.types.constraints import Origin
from rules.engine.types.designs import Army
from rules.engine.types.edition import Edition, Faction
from rules.engine.types.results import ChecklistItem, Fix, Problem, Quote, Usage


def card_allowance(army_format: pack.Format, cap: int) -> int | None:
    return cap // army_format.cap_per_support_card if army_format.cap_per_support_card else None


@dataclass(slots=True)
class FormatCheck:
    edition: Edition
    army: Army
    format: pack.Format
    quotes: Mapping[str, Quote]
    usage: Sequence[Usage]
    problems: list[Problem] = field(default_factory=list)
    checklist: list[ChecklistItem] = field(default_factory=list)

    def run(self, settings: Set[str]) -> None:
        faction = self.edition.faction_in_force(self.army.format, self.army.faction)
        if self.format.uses_factions:
            self._check_faction(faction, settings)
        self._check_leaders(faction)
        if faction:
            self._check_quotas()
        self._check_support(faction)
        self._check_missions()

    def _step(self, label: str, place: str, problems: list[Problem]) -> None:
        self.problems += problems
        self.checklist.append(ChecklistItem(label, not problems, place))

    def _usage(self, *origins: Origin) -> list[Usage]:
        return [use for use in self.usage if use.constraint.origin in origins]

    def _broken(self, *origins: Origin) -> list[Problem]:
        return [limits.problem(use) for use in self._usage(*origins) if not use.met]

    def _check_faction(self, faction: Faction | None, settings: Set[str]) -> None:
        if faction is None:
            missing = Problem("no-faction", "Pick a faction.", place="faction")
            self._step("A faction", "faction", [missing])
            return
        problems = list(rosters.setting_problems(self.edition, faction, settings))
        for unit in self.army.units:
            problems += rosters.unit_problems(
                self.edition, faction, unit, self.quotes[unit.id].held
            )
        self._step("All from one faction", "faction", problems)

    def _check_leaders(self, faction: Faction | None) -> None:
        (count,) = self._usage(Origin.LEADERS)
        problems = self._broken(Origin.LEADERS)
        joining = rosters.Joining(self.edition, faction, self.army)
        for leader in filter(self.edition.leads, self.army.units):
            if self.format.leaders_must_join and not leader.attached_to:
                problems.append(joining.unattached(leader))
            else:
                problems += joining.wrong_parent(leader)
        if count.minimum or count.allowed is not None or self.format.leaders_must_join:
            attached = ", attached to a unit" if self.format.leaders_must_join else ""
            self._step(limits.leaders_wanted(count).capitalize() + attached, "units", problems)
        else:
            self.problems += problems

    def _check_quotas(self) -> None:
        if self._usage(Origin.QUOTA) or not self._usage(Origin.RULE):
            self._step("Quotas met", "roster", self._broken(Origin.QUOTA))

    def _check_support(self, faction: Faction | None) -> None:
        cards = self.edition.support_cards
        taken = Counter(key for key in self.army.support if key in cards)
        problems = []
        for key, copies in sorted(taken.items()):
            card = cards[key]
            fixes: tuple[Fix, ...] = (Fix(f"Remove {card.name}", "drop_card", f"support:{key}"),)
            if not self.format.support_share:
                message = f"{card.name} is a support card, and {self.format.name} has none."
            elif faction and key not in faction.support_cards:
                message = f"{card.name} is not open to {faction.row.name}."
            elif card.max_copies is not None and copies > card.max_copies:
                message = f"Take at most {card.max_copies} of {card.name}."
                fixes = ()
            else:
                continue
            problems.append(Problem("support-not-allowed", message, place="support", fixes=fixes))
        if not self.format.support_share:
            self.problems += problems
            return

        problems += self._broken(Origin.CARD_POINTS, Origin.CARDS)
        self._step("Support cards within limits", "support", problems)

    def _check_missions(self) -> None:
        wanted = self.format.missions_per_category
        problems = []
        for category in self.edition.mission_categories.values():
            taken = [mission for mission in category.missions if mission.key in self.army.missions]
            if len(taken) == wanted:
                continue
            if wanted:
                message = f"Pick {counted(wanted, f'{category.name} mission')}."
            else:
                message = (
                    f"{self.format.name} has no missions, so the {category.name} one is unused."
                )
            spare = taken if len(taken) > wanted else []
            fixes = tuple(Fix(f"Remove {m.name}", "drop_card", f"missions:{m.key}") for m in spare)
            problems.append(
                Problem(
                    "missions",
                    message,
                    pack.Severity.WARNING,
                    place="missions",
                    fixes=fixes,
                    army_field="missions",
                )
            )
        if wanted:
            self._step(f"{counted(wanted, 'mission')} of each kind", "missions", problems)
        else:
            self.problems += problems
