"""What a reader makes of a list: its formations, and how it took each line."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from config.lib.tables import ColumnChoice
from rules.engine import Exact, show

MAX_FORMATIONS = 250
LINES_NAMED = 8
COMMANDER = re.compile(r"supreme\s+commander", re.IGNORECASE)


class LineRole(StrEnum):
    """How a line is taken, in the preview's words."""

    TEXT = ""
    FORMATION = "Formation"
    PART = "Part of the formation above"
    ADDITION = "Added to the formation above"
    PRICE = "Points of the formation above"
    HEADING = "Heading"
    TITLE = "Title"
    TOTAL = "Total"
    LIMIT = "Limit"
    EXTRA = "Belongs to no formation"
    OTHER = "Not taken as points"


class Place(StrEnum):
    """Where in its line a number stands."""

    LEADING = auto()
    IN_ROUND_BRACKETS = auto()
    IN_SQUARE_BRACKETS = auto()
    AFTER_A_SEPARATOR = auto()
    AFTER_THE_NAME = auto()
    BEFORE_A_WORD = auto()
    """The number precedes a word, as in ", 30 men", where it is more often a count."""
    OUT_OF_A_CAP = auto()
    IN_A_CELL = auto()


class Style(NamedTuple):
    """How a line's points are written. A tool writes every formation in one style."""

    place: Place = Place.AFTER_THE_NAME
    is_worded: bool = False

    @property
    def is_bracketed(self) -> bool:
        return self.place in (Place.IN_ROUND_BRACKETS, Place.IN_SQUARE_BRACKETS)


PLAIN = Style()


@dataclass(slots=True, eq=False)
class ListLine:
    """A line of text, a row of a sheet, or a selection of a roster.

    A line of text that holds several formations becomes one of these for each, all with its number.
    """

    number: int
    text: str
    name: str = ""
    points: Exact = 0
    role: LineRole = LineRole.TEXT
    depth: int = 0
    style: Style = PLAIN
    count: int = 1
    """The number in a "2x" before the name."""
    copies: int = 1
    """The count, once the points are known to be those of one."""
    kind: str = ""
    has_commander: bool = False
    has_several_numbers: bool = False
    is_doubtful: bool = False
    """It has other numbers that could be its points."""
    rivals: tuple[Exact, ...] = ()
    """What else its points could be, if the stated total needs it."""
    prices: tuple[Exact, ...] = ()
    """Its points, or each of them if it lists several things: "lamp (10), shield (15)"."""
    thousands: Exact = 0
    """The 1000 of "Titan 1 200", in which the 1 may as well end the name."""
    is_included: bool = False
    """It is a part, and arithmetic shows that its formation's points include it."""
    is_leader: bool = False
    """It stands over other formations as a heading would, but is one itself."""
    body: str = ""
    """Its text without markup, bullet or sender."""
    emphasis: str = ""
    sender: str = ""
    """Who wrote it, if it was copied from a chat."""

    @property
    def is_blank(self) -> bool:
        return self.role is LineRole.TEXT and not self.body


@dataclass(slots=True)
class ListRow:
    name: str
    points: Exact | None
    kind: str = ""
    """The kind that the list gives it, if any."""
    has_commander: bool = False
    included: bool = True
    line: ListLine | None = None


@dataclass(slots=True)
class ParsedList:
    name: str = ""
    rows: list[ListRow] = field(default_factory=list)
    stated_total: Exact | None = None
    lines: list[ListLine] = field(default_factory=list)
    reading_notices: list[str] = field(default_factory=list)
    column_choices: list[ColumnChoice] = field(default_factory=list)
    """The columns to choose from, if it is a table with a header."""

    @property
    def formations(self) -> list[ListRow]:
        return [row for row in self.rows if row.included]

    @property
    def total(self) -> Exact:
        return sum(row.points or 0 for row in self.formations)

    @property
    def notices(self) -> list[str]:
        """List whatever someone should check before they trust the reading."""
        notices = []
        extras = having(self.lines, LineRole.EXTRA)
        if any(row.points is None for row in self.formations):
            notices.append(
                "The list does not give the points of every formation. Enter them yourself."
            )
        elif self.stated_total not in (None, self.total, self.total + sum_of(extras)):
            stated = show(self.stated_total or 0)
            total = show(self.total)
            notices.append(f"The list says {stated} points, but its formations add up to {total}.")
        priced = [line for line in extras if line.points]
        notices += notice_of(priced, "These points belong to no formation, and are left out")
        return notices + self.reading_notices


def having(lines: Iterable[ListLine], *roles: LineRole) -> list[ListLine]:
    return [line for line in lines if line.role in roles]


def sum_of(lines: Iterable[ListLine]) -> Exact:
    return sum(line.points * line.copies for line in lines)


def make_part(line: ListLine) -> None:
    line.role = LineRole.PART
    line.points = sum(line.prices) or line.points


def give(role: LineRole, lines: Iterable[ListLine]) -> None:
    for line in lines:
        line.role = role


def named(lines: Sequence[ListLine]) -> str:
    names = [f"“{line.text.strip()[:80]}” (line {line.number})" for line in lines[:LINES_NAMED]]
    if len(lines) > LINES_NAMED:
        names.append(f"and {len(lines) - LINES_NAMED} more")
    return ", ".join(names)


def notice_of(lines: Sequence[ListLine], text: str) -> list[str]:
    """Return one notice that names these lines, or none if there are no lines."""
    return [f"{text}: {named(lines)}."] if lines else []
