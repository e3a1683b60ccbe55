"""Which of the armies that were found to show, and in what order."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.advisor.measuring import Scales
from rules.advisor.names import design_of, kind_of
from rules.advisor.steps import Step, Suggestion
from rules.advisor.wishes import Goal, Wishes

PAGE_SIZE = 3
FEW_UNITS = 3
WORTH_OF_ONE_STEP = 12


@dataclass
class Ranking:
    scales: Scales
    wishes: Wishes
    found: Mapping[Suggestion, float]
    """Each with the distaste of its moves."""

    def page(self, shown: Sequence[Suggestion]) -> list[Suggestion]:
        """Pick the best that differ from each other, and from those already shown."""
        ranked = sorted(self.found, key=self._cost)
        if self.wishes.goal is Goal.LEGAL:
            simplest = [each for each in ranked if len(each.steps) == 1][:1]
            # One step is worth some points, but no oddity. Otherwise it comes last.
            allowance = WORTH_OF_ONE_STEP * self.scales.step
            ranked = [each for each in simplest if self.found[each] <= allowance] + ranked
        else:
            simplest = []
            ranked = [each for each in ranked if not self._falls_short(each)] or ranked
        prefers = self.wishes.prefers
        if prefers:
            ranked.sort(key=lambda each: not prefers(each.army))
        chosen: list[Suggestion] = []
        for each in ranked:
            if all(self._differ(each, other) for other in (*shown, *chosen)):
                chosen.append(each)
        page = chosen[:PAGE_SIZE]
        if simplest and not shown and not any(len(each.steps) == 1 for each in page):
            page[PAGE_SIZE - 1 :] = simplest
        return page

    def is_good_enough(self, page: Sequence[Suggestion]) -> bool:
        is_short = self.wishes.goal is not Goal.LEGAL and any(map(self._falls_short, page))
        return len(page) == PAGE_SIZE and not is_short

    def _falls_short(self, suggestion: Suggestion) -> bool:
        """Tell whether a suggestion leaves more than 2% of the cap unspent."""
        return 50 * (self.scales.budget - suggestion.total) > suggestion.army.cap

    def _cost(self, suggestion: Suggestion) -> tuple[bool, float]:
        """Rate it. Best are few, natural steps that move few points and leave few unspent."""
        steps = suggestion.steps
        distaste = self.found[suggestion]
        unspent = float(self.scales.budget - suggestion.total)
        if self.wishes.goal is Goal.BUILD:
            return False, unspent - self.scales.step * len(_mix(suggestion))
        if self.wishes.goal is Goal.SPEND:
            return False, unspent + (self.scales.step * len(steps) + distaste) / 4
        units = {step.unit for step in steps} - {""}
        return len(units) > FEW_UNITS, self.scales.step * len(steps) + _moved(steps) + distaste

    def _differ(self, one: Suggestion, other: Suggestion) -> bool:
        if self.wishes.goal is Goal.BUILD and len(one.steps) > FEW_UNITS:
            designs = {design_of(unit) for unit in other.army.units}
            alike = sum(design_of(unit) in designs for unit in one.army.units)
            return _mix(one) != _mix(other) or 2 * alike < len(one.army.units)
        ours = {step.text for step in one.steps}
        theirs = {step.text for step in other.steps}
        if ours <= theirs or theirs <= ours:
            return False
        # The rules may force some steps on every suggestion.
        own = [step for step in one.steps if step.text not in theirs]
        return 3 * _moved(own) >= _moved(one.steps)


def _mix(suggestion: Suggestion) -> Counter[str]:
    return Counter(map(kind_of, suggestion.army.units))


def _moved(steps: Sequence[Step]) -> float:
    return sum(abs(float(step.points)) for step in steps)
