"""A list that was read, as a campaign would enlist it."""

import itertools
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from campaigns.forms import kind_named
from campaigns.lists.forms import MAX_PREVIEW_ROWS
from campaigns.lists.readers import ListRow, ParsedList
from campaigns.lists.readers.parsed import LineRole
from campaigns.writes.forces import ImportedFormation
from rules.engine import NAME_LENGTH, Experience, either, show


@dataclass
class ListPreview:
    parsed_list: ParsedList
    rules: Experience

    @property
    def notices(self) -> list[str]:
        notices = self.parsed_list.notices
        formations = self.parsed_list.formations
        kinds = dict.fromkeys(row.kind for row in formations)
        unknown = [f"“{kind[:40]}”" for kind in kinds if not self._knows(kind)]
        if unknown:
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

    def _kind(self, row: ListRow) -> str:
        return kind_named(self.rules, row.kind if self._knows(row.kind) else "")

    @cached_property
    def _commander(self) -> ListRow | None:
        return next((row for row in self.parsed_list.formations if row.has_commander), None)

    def imported_formations(self) -> list[ImportedFormation]:
        return [
            ImportedFormation(
                row.name[:NAME_LENGTH] or "Unnamed",
                self._kind(row),
                row.points or 0,
                row is self._commander,
            )
            for row in self.parsed_list.formations
        ]

    @cached_property
    def rows(self) -> list[ListRow]:
        """Return the list's rows, then its other priced lines, which a tick makes formations."""
        taken = {row.line for row in self.parsed_list.rows}
        others = [
            ListRow(line.name, line.points, included=False, line=line)
            for line in self.parsed_list.lines
            if line.role is not LineRole.TEXT and line not in taken
        ]
        return [*self.parsed_list.rows, *others][: MAX_PREVIEW_ROWS - 2]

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


def _distinct_names(rows: Sequence[ListRow]) -> Iterator[str]:
    """Number the names that repeat, so that a host can tell them apart in the battle grid."""
    in_use: set[str] = set()
    for row in rows:
        name = unused_name(row.name, in_use)
        in_use.add(name)
        yield name
