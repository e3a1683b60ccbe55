"""The geometry of a line chart, for templates/charts/lines.html.

Across is in percent and down is in pixels, so a chart fits any width and its text keeps its size.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import NamedTuple, TypeVar

T = TypeVar("T")
Number = int | Fraction

HEIGHT = 220
LINE_OF_TEXT = 16
MOST_COLUMNS = 16
MOST_COLUMN_LABELS = 6
MOST_STEPS = 5
DASHES = ("", "7 4", "2 4", "10 4 2 4")


class Mark(NamedTuple):
    """What a point stands for."""

    title: str
    kind: str = ""


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    values: Sequence[Number | None]
    """One for each column. None is left out."""
    color: str = ""
    is_bold: bool = False
    marks: Sequence[Mark] = ()


class Tick(NamedTuple):
    value: Number
    name: str = ""


@dataclass(frozen=True, slots=True)
class Scale:
    bottom: Number
    top: Number
    ticks: Sequence[Tick]

    @classmethod
    def of_amounts(cls, values: Collection[Number]) -> "Scale":
        """Reach from zero to every value, in round steps."""
        least = min([0, *values])
        most = max([0, *values])
        step = _round_step(most - least)
        first = math.floor(Fraction(least, step))
        last = max(math.ceil(Fraction(most, step)), first + 1)
        return cls(first * step, last * step, [Tick(n * step) for n in range(first, last + 1)])

    @classmethod
    def of_places(cls, last: int) -> "Scale":
        """Put the first place at the top."""
        last = max(last, 2)
        step = _round_step(Fraction(last, 2))
        return cls(last, 1, [Tick(place) for place in sorted({1, *range(step, last + 1, step)})])

    def y(self, value: Number) -> int:
        return round(HEIGHT * Fraction(self.top - value, self.top - self.bottom))


class Point(NamedTuple):
    x: float
    y: int
    mark: Mark | None


class PlottedLine(NamedTuple):
    series: Series
    points: Sequence[Point]
    dashes: str
    label_y: int


class GridLine(NamedTuple):
    y: int
    number: str
    name: str


class ColumnLabel(NamedTuple):
    x: float
    text: str


@dataclass(frozen=True, slots=True)
class LineChart:
    title: str
    across: str
    """What the columns are."""
    columns: Sequence[str]
    scale: Scale
    drawn: Sequence[Series]
    listed: Sequence[Series] = ()
    """The rows of its table of numbers, which may be more than are drawn."""
    height = HEIGHT

    def x(self, column: int) -> float:
        gaps = len(self.columns) - 1
        return round(100 * column / gaps, 2) if gaps else 100

    @property
    def lines(self) -> list[PlottedLine]:
        plotted = [(series, self._points(series)) for series in self.drawn]
        plotted = [(series, points) for series, points in plotted if points]
        label_ys = spread([points[-1].y for _, points in plotted])
        return [
            PlottedLine(
                series, points, "" if series.is_bold else DASHES[n % len(DASHES)], label_ys[n]
            )
            for n, (series, points) in enumerate(plotted)
        ]

    def _points(self, series: Series) -> list[Point]:
        return [
            Point(self.x(n), self.scale.y(value), series.marks[n] if series.marks else None)
            for n, value in enumerate(series.values)
            if value is not None
        ]

    @property
    def grid(self) -> list[GridLine]:
        """Rule the ticks, but for one whose label would touch the one before."""
        ruled: list[GridLine] = []
        for tick in self.scale.ticks:
            y = self.scale.y(tick.value)
            if not ruled or abs(y - ruled[-1].y) >= LINE_OF_TEXT:
                ruled.append(GridLine(y, _short(tick.value), tick.name))
        return ruled

    @property
    def column_labels(self) -> list[ColumnLabel]:
        labeled = thinned(range(len(self.columns)), MOST_COLUMN_LABELS)
        return [ColumnLabel(self.x(n), self.columns[n]) for n in labeled]


def thinned(items: Sequence[T], most: int = MOST_COLUMNS) -> list[T]:
    """Keep at most so many items, evenly spaced and ending with the last."""
    step = math.ceil(len(items) / most) or 1
    return list(items[::-step])[::-1]


def spread(wanted: Sequence[int]) -> list[int]:
    """Move labels apart, in their order and within the chart, until each has a line to itself."""
    downwards = sorted(range(len(wanted)), key=lambda n: wanted[n])
    ys = list(wanted)
    least = 0
    for n in downwards:
        ys[n] = max(ys[n], least)
        least = ys[n] + LINE_OF_TEXT
    most = HEIGHT
    for n in reversed(downwards):
        ys[n] = min(ys[n], most)
        most = ys[n] - LINE_OF_TEXT
    return ys


def _round_step(span: Number) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * MOST_STEPS >= span))


def _short(value: Number) -> str:
    amount = float(value)
    for least, size, unit in ((1e9, 1e9, "G"), (1e6, 1e6, "M"), (1e4, 1e3, "k")):
        if abs(amount) >= least:
            return f"{amount / size:g}{unit}"
    return str(value)
