"""What an army's format asks for: a faction, quotas, leaders and cards."""

import math
from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from fractions import Fraction

from rules.engine import pack, rosters
from rules.engine.designs import Army
from rules.engine.edition import Edition, Faction
from rules.engine.exact import Exact, settle, show, show_share, simplest
from rules.engine.formulas import variable
from rules.engine.results import Fix, Problem, Quota, Quote, Step
from rules.engine.wording import counted, span


def _gap(points: Exact) -> str:
    """A shortfall or excess; an endless decimal goes up, so that it never reads as 0."""
    return show(points if settle(points) == points else Fraction(math.ceil(points * 100), 100))


def card_allowance(army_format: pack.Format, cap: int) -> int | None:
    return cap // army_format.cap_per_support_card if army_format.cap_per_support_card else None


@dataclass(slots=True)
class FormatCheck:
    edition: Edition
    army: Army
    format: pack.Format
    quotes: Mapping[str, Quote]
    problems: list[Problem] = field(default_factory=list)
    quotas: list[Quota] = field(default_factory=list)
    checklist: list[Step] = field(default_factory=list)

    def run(self, settings: Set[str]) -> None:
        faction = self.edition.faction_in_force(self.army.format, self.army.faction)
        if self.format.uses_factions:
            self._check_faction(faction, settings)
        self._check_leaders(faction)
        if faction:
            self._check_quotas(faction)
        self._check_support(faction)
        self._check_missions()

    def _step(self, label: str, place: str, problems: list[Problem]) -> None:
        self.problems += problems
        self.checklist.append(Step(label, not problems, place))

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
        types = self.edition.unit_types
        leaders = [u for u in self.army.units if u.type in types and types[u.type].leads]
        low, high = self.format.min_leaders, self.format.max_leaders
        wanted = f"at least {low}" if high is None else span(low, high)
        wanted += " leader" if (low if high is None else high) == 1 else " leaders"
        problems = []
        if len(leaders) < low or (high is not None and len(leaders) > high):
            message = f"The army needs {wanted}, and has {len(leaders) or 'none'}."
            problems.append(Problem("leader-count", message, place="units"))
        for leader in leaders:
            if self.format.leaders_must_join and not leader.attached_to:
                problems.append(rosters.unattached(self.edition, faction, self.army, leader))
            elif faction and (
                found := rosters.parent_problem(self.edition, faction, self.army, leader)
            ):
                problems.append(found)
        if low or high is not None or self.format.leaders_must_join:
            attached = ", attached to a unit" if self.format.leaders_must_join else ""
            self._step(wanted.capitalize() + attached, "units", problems)
        else:
            self.problems += problems

    def _check_quotas(self, faction: Faction) -> None:
        leader_counts = self.edition.switches.get(variable(self.format.leader_quota_switch))
        spent: dict[str, Exact] = dict.fromkeys(faction.entries, 0)
        for unit in self.army.units:
            if entry := rosters.entry_of(faction, unit):
                spent[entry.key] += self.quotes[unit.id].total
                parent = (
                    self.army.unit(unit.attached_to) if leader_counts and unit.attached_to else None
                )
                if parent and (parent_entry := rosters.entry_of(faction, parent)):
                    spent[parent_entry.key] += self.quotes[unit.id].total
        problems = []
        for key, entry in faction.entries.items():
            row = entry.row
            if not row.min_share and row.max_share == 1:
                continue
            low, high = (
                simplest(share * self.army.cap) for share in (row.min_share, row.max_share)
            )
            self.quotas.append(Quota(key, row.name, spent[key], low, high))
            if spent[key] < low:
                message = f"{row.name} needs {_gap(low - spent[key])} more."
                problems.append(Problem("quota-under", message, place="roster"))
            elif spent[key] > high:
                message = f"{row.name} is {_gap(spent[key] - high)} over its quota."
                problems.append(Problem("quota-over", message, place="units"))
        self._step("Quotas met", "roster", problems)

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
                message, fixes = f"Take at most {card.max_copies} of {card.name}.", ()
            else:
                continue
            problems.append(Problem("support-not-allowed", message, place="support", fixes=fixes))
        if not self.format.support_share:
            self.problems += problems
            return

        spent = sum(cards[key].price * copies for key, copies in taken.items())
        budget = simplest(self.format.support_share * self.army.cap)
        self.quotas.append(Quota("", "Support cards", spent, 0, budget))
        if spent > budget:
            share = show_share(self.format.support_share)
            message = f"Support cards are {_gap(spent - budget)} over their {share} of the cap."
            problems.append(Problem("support-points", message, place="support"))
        allowed = card_allowance(self.format, self.army.cap)
        if allowed is not None and taken.total() > allowed:
            message = f"This cap allows {counted(allowed, 'support card')}, not {taken.total()}."
            problems.append(Problem("support-count", message, place="support"))
        self._step("Support cards within limits", "support", problems)

    def _check_missions(self) -> None:
        wanted = self.format.missions_per_category
        problems = []
        for category in self.edition.mission_categories.values():
            taken = [mission for mission in category.missions if mission.key in self.army.missions]
            fixes = tuple(Fix(f"Remove {m.name}", "drop_card", f"missions:{m.key}") for m in taken)
            if len(taken) == wanted:
                continue
            if wanted:
                message = f"Pick {counted(wanted, f'{category.name} mission')}."
            else:
                message = (
                    f"{self.format.name} has no missions, so the {category.name} one is unused."
                )
            fixes = fixes if len(taken) > wanted else ()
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
