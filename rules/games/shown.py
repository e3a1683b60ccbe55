"""What a game gives pages to show."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from config.web.fragments import Fragment
from rules import engine
from rules.engine import CellChange, Exact, SheetTable

EXPLAINED_ON_A_CARD = 1200
"""Characters of rule text. A card with more lists names only, so that it fits on a page."""


@dataclass(frozen=True, slots=True)
class UnitCard:
    id: str
    name: str
    total: Exact
    kind: str = ""
    stats: tuple[tuple[str, str], ...] = ()
    kit: str = ""
    contents: str = ""
    changes: str = ""
    """What its options have made of its datasheets' cells."""
    notes: str = ""
    errors: str = ""
    warnings: str = ""


def flags(problems: Sequence[engine.Problem]) -> tuple[str, str]:
    """Return a unit's errors and its warnings, one to a line."""
    return (
        "\n".join(problem.message for problem in problems if problem.is_error),
        "\n".join(problem.message for problem in problems if not problem.is_error),
    )


def described(
    rules: engine.Edition, army: engine.Army, problems: Iterable[engine.Problem]
) -> list[str]:
    """Word each problem, after the name of the unit that it is about."""
    names = {unit.id: f"{rules.unit_name(unit)}: " for unit in army.units}
    return [names.get(problem.unit, "") + problem.message for problem in problems]


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    text: str
    badges: Sequence[str] = ()
    points: Exact | None = None


@dataclass(frozen=True, slots=True)
class Listed:
    card: UnitCard
    unit: engine.Unit
    groups: Sequence[tuple[str, Sequence[Rule]]]
    """Its weapons and rules, under the names of their tables."""
    picks: Sequence[str]
    datasheets: Sequence[SheetTable] = ()
    changes: Sequence[CellChange] = ()

    @property
    def has_room_for_texts(self) -> bool:
        rules = [rule for _, group in self.groups for rule in group]
        return sum(len(rule.text) + 40 for rule in rules) <= EXPLAINED_ON_A_CARD


class Printout(Protocol):
    """An army on paper."""

    @property
    def units(self) -> Sequence[Listed]: ...

    @property
    def datasheets(self) -> Sequence[SheetTable]:
        """List the army's datasheets, each once. The rules that they name are in the reference."""

    @property
    def faction_rules(self) -> Sequence[Rule]: ...

    @property
    def settings(self) -> list[Rule]: ...

    @property
    def army_lines(self) -> Sequence[engine.Line]:
        """List what the army pays besides the units above."""

    @property
    def reference(self) -> dict[str, list[Rule]]:
        """Collect the text of each rule that the army uses, and of no other, under headings."""


class UnitGroup(NamedTuple):
    """A heading of the roster, with its units. A force's heading has none of its own."""

    id: str
    name: str
    units: Sequence[engine.Unit]
    total: Exact
    room: str = ""
    is_broken: bool = False
    add_list: str = ""
    """The id of the ``AddList`` for the force that it heads."""
    are_settings: bool = False
    point_limits: tuple[Exact, ...] = ()
    """The least and the most points that rules set for this category alone."""


class Addable(NamedTuple):
    key: str
    name: str
    price: Exact
    description: str = ""
    room: str = ""
    fits: bool = True
    button: str = "unit:recruit"
    entry: str = ""
    """What the API calls it. A force has none."""


class AddGroup(NamedTuple):
    name: str
    items: Sequence[Addable]
    room: str = ""
    is_broken: bool = False


class AddList(NamedTuple):
    """What can be added to an army, or to one of its forces."""

    id: str
    title: str
    groups: Callable[[], list[AddGroup]]
    is_costly: bool = False
    """If so, it is made only while someone looks at it."""


class EditorParts(NamedTuple):
    parts: list[Fragment]
    stats: tuple[tuple[str, str], ...] = ()
