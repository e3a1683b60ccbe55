"""What a player asks of the advisor."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from rules.engine import Army, Exact


class Goal(StrEnum):
    LEGAL = "legal"
    SPEND = "spend"
    BUILD = "build"


@dataclass(frozen=True)
class Wishes:
    goal: Goal
    keep: frozenset[str] = frozenset()
    """The ids of the units to leave alone."""
    reserve: Exact = 0
    prefers: Callable[[Army], bool] | None = None
    """The armies of which it is true are looked for, and come first."""
