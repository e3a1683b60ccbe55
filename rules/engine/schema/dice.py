"""Dice as players write them, and amounts that may throw some."""

import random
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.engine.schema.formulas import Formula, FormulaError, parse_formula

MOST_DICE = 20
MOST_SIDES = 100
ROLL = "roll"
"""What an amount's formula calls the result of its dice."""
_DICE = re.compile(r"\b(\d{0,3})[Dd](\d{1,4})\b")


class Dice(NamedTuple):
    count_thrown: int
    sides: int
    are_digits: bool = False
    """True of D66, where one die gives the tens and the other the ones."""

    def __str__(self) -> str:
        if self.are_digits:
            return "D" + str(self.sides) * self.count_thrown
        return f"D{self.sides}" if self.count_thrown == 1 else f"{self.count_thrown}D{self.sides}"

    def can_show(self, faces: Sequence[int]) -> bool:
        return len(faces) == self.count_thrown and all(1 <= face <= self.sides for face in faces)

    @property
    def numbers(self) -> range:
        return range(1, self.count_thrown + 1)

    def thrown(self, chance: random.Random) -> list[int]:
        return [chance.randint(1, self.sides) for _ in self.numbers]

    def result_of(self, faces: Sequence[int]) -> int:
        return int("".join(map(str, faces))) if self.are_digits else sum(faces)

    @property
    def results(self) -> list[int]:
        faces = range(1, self.sides + 1)
        if self.are_digits:
            return [10 * tens + ones for tens in faces for ones in faces]
        return list(range(self.count_thrown, self.count_thrown * self.sides + 1))


def parse_dice(text: str) -> Dice:
    found = _DICE.fullmatch(text.strip())
    if found is None:
        raise ValueError(f"“{text}” is not dice. Write them as D6, 2D6 or D66.")
    count = int(found[1] or 1)
    sides = int(found[2])
    if (count, sides) == (1, 66):
        return Dice(2, 6, are_digits=True)
    if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        raise ValueError(f"A throw has 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES} sides.")
    return Dice(count, sides)


class DiceFormula(NamedTuple):
    formula: Formula
    dice: Dice | None


@lru_cache(maxsize=2048)
def parse_amount(text: str) -> DiceFormula:
    """Parse a formula that may have one throw in it, as in 2D6 × 5."""
    throws = [found[0] for found in _DICE.finditer(text)]
    if len(throws) > 1:
        raise FormulaError("has more than one throw: make each an outcome of its own")
    try:
        dice = parse_dice(throws[0]) if throws else None
    except ValueError as error:
        raise FormulaError(f"has dice that cannot be thrown. {str(error).rstrip('.')}") from None
    return DiceFormula(parse_formula(_DICE.sub(ROLL, text), names=None), dice)
