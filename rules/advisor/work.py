"""Work is counted and never timed, so that the same question gets the same answer.

One is about the work of pricing one plain pick.
"""

from dataclasses import dataclass

from rules.engine import Army, Edition, Unit

PARAMETER = 2
"""The work of checking, sorting and wording a parameter."""
FORMULA = 5
FORMULA_CHARACTERS = 25
"""Each so many of them add one to a formula's work."""


class OutOfWork(Exception):
    pass


@dataclass
class Work:
    """What a search may still do."""

    left: int

    def spend(self, amount: int) -> None:
        self.owe(amount)
        if self.left < 0:
            raise OutOfWork

    def owe(self, amount: int) -> None:
        """Count work that has to be finished. The search stops at whatever it tries next."""
        self.left -= amount


def work_of_pricing(edition: Edition, unit: Unit) -> int:
    work = 10 + len(unit.picks)
    for pick in unit.picks:
        option = edition.options.get(pick.option)
        if pick.params or (option and option.parameters):
            work += PARAMETER * max(len(pick.params), len(option.parameters) if option else 0)
        if option and option.formula:
            work += FORMULA + len(option.formula.text) // FORMULA_CHARACTERS
    return work


def work_of_pricing_all(edition: Edition, army: Army) -> int:
    return sum(work_of_pricing(edition, unit) for unit in army.units)


def work_of_preferring(army: Army) -> int:
    """Count the asking of whether a player prefers an army, which may read every pick."""
    return max(50, sum(2 + len(unit.picks) // 4 for unit in army.units))
