"""Rows of cells as their author saw them, before anyone knows what they mean."""

from dataclasses import dataclass, field

MAX_ROWS = 5000
MAX_COLUMNS = 50


@dataclass(slots=True)
class GridRow:
    number: int
    """The row's number, as its author sees it."""
    cells: list[str]
    exact: dict[int, str] = field(default_factory=dict)
    """A workbook's numbers without their formats, by place."""
    faults: dict[int, str] = field(default_factory=dict)
    """Why a cell cannot be used, by place. It does no harm unless that cell is read."""
    merged: set[int] = field(default_factory=set)
    """The places that repeat a merged cell."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def text_at(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    def number_at(self, place: int) -> str:
        return self.exact.get(place) or self.text_at(place)


@dataclass(eq=False)
class Grid:
    """A sheet of a workbook, or a text. It has no empty rows."""

    rows: list[GridRow]
    title: str = ""
    """A text has none."""
    is_hidden: bool = False
    has_hidden_rows: bool = False
    fault: str = ""
    """Why it cannot be used. It does no harm unless this sheet is read."""


def tidy(cell: str) -> str:
    return "\n".join(" ".join(line.split()) for line in cell.strip().splitlines())
