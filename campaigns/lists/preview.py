"""A list that was read, as a campaign would enlist it."""

import itertools
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from campaigns.forms import kind_named
from campaigns.lists.forms import MAX_PREVIEW_ROWS
from campaigns.lists.readers import Listing, Row
from campaigns.lists.readers.listing import Role
from campaigns.writes.forces import Outsider
from rules.engine import NAME_LENGTH, Experience, either, show


@dataclass
class ListPreview:
    listing: Listing
    rules: Experience

    @property
    def notices(self) -> list[str]:
        notices, formations = self.listing.notices, self.listing.formations
        kinds = dict.fromkeys(row.kind for row in formations)
        if unknown := [f"“{kind[:40]}”" for kind in kinds if not self._knows(kind)]:
            known = either([kind.row.name for kind in self.rules.kinds.values()], "and")
            notices.append(
                f"{either(unknown[:10], 'and')}: no such kind here, so it is taken as "
                f"{self.rules.default_kind.row.name}. The kinds are {known}."
            )
        if self._commander and sum(row.has_commander for row in formations) > 1:
            notices.append(
                f"Several formations name a Supreme Commander. It goes to {self._commander.name}."
            )
        return notices

    def _knows(self, kind: str) -> bool:
        return kind_named(self.rules, kind) in self.rules.kinds

    def _kind(self, row: Row) -> str:
        return kind_named(self.rules, row.kind if self._knows(row.kind) else "")

    @cached_property
    def _commander(self) -> Row | None:
        return next((row for row in self.listing.formations if row.has_commander), None)

    def outsiders(self) -> list[Outsider]:
        return [
            Outsider(
                row.name[:NAME_LENGTH] or "Unnamed",
                self._kind(row),
                row.points or 0,
                row is self._commander,
            )
            for row in self.listing.formations
        ]

    @cached_property
    def rows(self) -> list[Row]:
        """The list's own, and then its other priced lines, which a tick makes formations."""
        taken = {row.line for row in self.listing.rows}
        others = [
            Row(line.name, line.points, included=False, line=line)
            for line in self.listing.lines
            if line.role is not Role.TEXT and line not in taken
        ]
        return [*self.listing.rows, *others][: MAX_PREVIEW_ROWS - 2]

    def initial(self) -> list[dict[str, Any]]:
        return [
            {
                "included": row.included,
                "name": name,
                "kind": self._kind(row),
                "points": "" if row.points is None else show(row.points),
                "has_commander": row is self._commander,
            }
            for row, name in zip(self.rows, _distinct_names(self.rows), strict=True)
        ]


def unused_name(name: str, in_use: Container[str]) -> str:
    stem = name[: NAME_LENGTH - 4]
    names = itertools.chain([stem], (f"{stem} {n}" for n in itertools.count(2)))
    return next(each for each in names if each not in in_use)


def _distinct_names(rows: Sequence[Row]) -> Iterator[str]:
    """Number the names that repeat, so that a host can tell them apart in the battle grid."""
    in_use: set[str] = set()
    for row in rows:
        name = unused_name(row.name, in_use)
        in_use.add(name)
        yield name
