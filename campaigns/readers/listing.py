import re
from dataclasses import dataclass, field

from rules.engine.exact import Exact, show

MAX_FORMATIONS = 250
POINTS = r"(?:pts?|points?|point\(s\))\.?"
COMMANDER = re.compile(r"supreme\s+commander", re.IGNORECASE)


@dataclass(slots=True)
class Row:
    name: str
    points: Exact | None
    kind: str = ""
    """As the list gives it, if it does."""
    has_commander: bool = False
    included: bool = True


@dataclass(slots=True)
class Listing:
    name: str = ""
    rows: list[Row] = field(default_factory=list)
    stated_total: Exact | None = None

    @property
    def total(self) -> Exact:
        return sum(row.points or 0 for row in self.rows)

    @property
    def notice(self) -> str:
        if any(row.points is None for row in self.rows):
            return "The list does not give the points of every formation. Enter them yourself."
        if self.stated_total is not None and self.stated_total != self.total:
            stated, total = show(self.stated_total), show(self.total)
            return f"The list says {stated} points, but its formations add up to {total}."
        return ""
