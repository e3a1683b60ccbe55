"""Tell which rows of a list are formations that a force already has."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any

from campaigns.forces.rosters import Roster, RosterRow
from campaigns.lists.preview import ListPreview, unused_name
from campaigns.lists.readers import ListRow
from rules.engine import NAME_LENGTH, either

DISBANDED_OFFERED = 30

_COUNT = re.compile(r"^\d+ ?[x×]? | ?\(\d+\)$| [x×] ?\d+$")
_REPEAT_NUMBER = re.compile(r" \d+$")


def _plain(name: str) -> str:
    return " ".join(name[:NAME_LENGTH].casefold().split())


def _uncounted(name: str) -> str:
    return _COUNT.sub("", _plain(name))


def candidates(roster: Roster) -> list[RosterRow]:
    """List what a row can be matched to. One that was disbanded earlier returns by its name."""
    disbanded = [roster_row for roster_row in roster.rows if roster_row.formation.disbanded_at]
    disbanded.sort(key=attrgetter("formation.disbanded_at"), reverse=True)
    return [*roster.active, *disbanded[:DISBANDED_OFFERED]]


def match(rows: Sequence[ListRow], roster_rows: Sequence[RosterRow]) -> dict[int, RosterRow]:
    """Pair rows, by their index, with formations: by name, and among namesakes by points."""
    listed = {_plain(row.name) for row in rows}

    def unnumbered(name: str) -> str:
        """Drop the number that tells namesakes apart, unless the list itself has it."""
        plain = _plain(name)
        return plain if plain in listed else _REPEAT_NUMBER.sub("", plain)

    matches: dict[int, RosterRow] = {}
    for is_active in (True, False):
        group = [roster_row for roster_row in roster_rows if roster_row.is_active == is_active]
        _pair(matches, rows, group, lambda each: (unnumbered(each.name), each.points))
        _pair(matches, rows, group, lambda each: unnumbered(each.name))
        _pair(matches, rows, group, lambda each: _uncounted(each.name))
    return matches


def _pair(
    matches: dict[int, RosterRow],
    rows: Sequence[ListRow],
    roster_rows: Sequence[RosterRow],
    key: Callable[[ListRow | RosterRow], object],
) -> None:
    """Add the unmatched rows and formations that have the same key, in their order."""
    taken = {roster_row.formation.pk for roster_row in matches.values()}
    waiting: dict[object, list[RosterRow]] = defaultdict(list)
    for roster_row in roster_rows:
        if roster_row.formation.pk not in taken:
            waiting[key(roster_row)].append(roster_row)
    for index, row in enumerate(rows):
        if index not in matches and waiting[key(row)]:
            matches[index] = waiting[key(row)].pop(0)


@dataclass
class UpdatePreview(ListPreview):
    """A list that replaces a force's."""

    roster: Roster

    def initial(self) -> list[dict[str, Any]]:
        initial = super().initial()
        taken = [values for values in initial if values["included"]]
        rows = [row for row in self.rows if row.included]
        names_commander = any(row.has_commander for row in rows)
        matches = match(rows, candidates(self.roster))
        for index, roster_row in matches.items():
            taken[index]["formation"] = roster_row.formation.pk
            if not names_commander:
                taken[index]["has_commander"] = roster_row.has_commander
            if _is_numbered_namesake(roster_row.name, rows[index].name):
                taken[index]["name"] = roster_row.name
        _number_newcomers(taken, rows)
        return initial


def _is_numbered_namesake(name: str, listed: str) -> bool:
    return _plain(listed) in (_plain(name), _REPEAT_NUMBER.sub("", _plain(name)))


def _number_newcomers(taken: Sequence[dict[str, Any]], rows: Sequence[ListRow]) -> None:
    """Keep a new formation from sharing its name with one that stays."""
    in_use = {values["name"] for values in taken if "formation" in values}
    for values, row in zip(taken, rows, strict=True):
        if "formation" not in values:
            values["name"] = unused_name(row.name, in_use)
            in_use.add(values["name"])


@dataclass
class AdditionPreview(ListPreview):
    """A list that is added to a force's. What the force seems to have already starts unticked."""

    roster: Roster

    @cached_property
    def _repeats(self) -> dict[int, RosterRow]:
        return match(self.parsed_list.rows, self.roster.active)

    @property
    def notices(self) -> list[str]:
        names = [roster_row.name for roster_row in self._repeats.values()]
        if not names:
            return super().notices
        repeated = (
            f"{self.roster.force} already has {either(names, 'and')}, so they are left out. "
            "To change them, use “Update the list” on its page."
        )
        return [repeated, *super().notices]

    def initial(self) -> list[dict[str, Any]]:
        initial = super().initial()
        for index in self._repeats:
            initial[index]["included"] = False
        return initial
