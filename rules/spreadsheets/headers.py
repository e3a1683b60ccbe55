"""Which column of a price list each cell of a header stands for."""

import re
from collections.abc import Sequence
from functools import cached_property

from config.lib.downloads import unguard
from rules import uploads
from rules.spreadsheets import names
from rules.spreadsheets.layout import KEY, NAME, VERSION, Column, PriceList

ROWS_SAMPLED = 20
NUMBER = re.compile(r"[-+]?[\d.,]+")
_SORTS_ROWS = re.compile(r"category|class|code|faction|group|id|kind|ref|role|section|slot|type")


class Headers:
    def __init__(self, price_list: PriceList) -> None:
        self.price_list = price_list
        self.cells = {column.cell: column for column in price_list.columns if column.cell}
        self.spellings = {
            names.squeezed(spelling): column
            for column in (*price_list.columns, VERSION)
            for spelling in (*column.spellings, column.title)
        }

    @cached_property
    def _keys(self) -> set[str]:
        return set(self.price_list.rows.values_list("key", flat=True))

    def _column(self, text: str) -> Column | None:
        if column := self.spellings.get(names.squeezed(text)):
            return column
        bare = re.sub(r"(?i)\b(price for|price|cost|points|pts)\b", "", text[:100]).strip(" :()[]")
        rows = self.price_list.column_rows
        found = names.named(bare, rows) or names.guessed(bare, rows) if rows and bare else []
        if len(found) == 1:
            return self.cells[found[0].key]
        plain = re.sub(r"(?i)[(\[/].*| (?:each|per \w+)$", "", text[:100])
        return self.spellings.get(names.squeezed(plain))

    def of(self, cells: Sequence[str], below: Sequence[uploads.Row] = ()) -> dict[int, Column]:
        """By position. Empty unless this row is a header."""
        if any(NUMBER.fullmatch(cell) and not self._column(cell) for cell in cells):
            return {}
        found = {
            n: column
            for n, cell in enumerate(cells)
            if cell and (column := self._column(unguard(cell)))
        }
        is_labelled = NAME in found.values()
        if not is_labelled and all(
            c.field in ("key", "description", "version") for c in found.values()
        ):
            return {}
        samples = [values_at(n, below) for n in range(len(cells))]
        found = {n: c for n, c in found.items() if not self._is_own_id(cells[n], c, samples[n])}
        if NAME not in found.values():
            found |= self._name(cells, found, samples)
        return found if len(found) > 1 else {}

    def _is_own_id(self, heading: str, column: Column, values: Sequence[str]) -> bool:
        """A club's sheet numbers its rows in its own way."""
        word = names.squeezed(heading)
        if column == KEY and word == "id":
            return not any(value.casefold() in self._keys for value in values)
        return word == "row" and bool(values) and all(map(NUMBER.fullmatch, values))

    def _name(
        self, cells: Sequence[str], found: dict[int, Column], samples: Sequence[Sequence[str]]
    ) -> dict[int, Column]:
        """Books head the names with whatever the table is about, and a grid with nothing."""

        def likeness(n: int) -> tuple[bool, ...]:
            values = [names.squeezed(value) for value in samples[n]]
            return (
                not all(map(NUMBER.fullmatch, samples[n])),
                not _SORTS_ROWS.fullmatch(names.squeezed(cells[n])),
                bool(set(names.words(cells[n])) & set(names.words(str(self.price_list)))),
                len(set(values)) == len(values),
            )

        first_set = min((n for n, column in found.items() if column != KEY), default=len(cells))
        before = [n for n in reversed(range(first_set)) if n not in found]
        places = [n for n in before if cells[n]][::-1] or before
        places = places or [n for n, cell in enumerate(cells) if cell and n not in found]
        is_keyed = KEY in found.values() and not before
        return {max(places, key=likeness): NAME} if places and not is_keyed else {}


def values_at(place: int, rows: Sequence[uploads.Row]) -> list[str]:
    cells = (cells[place] for _, cells in rows[:ROWS_SAMPLED] if place < len(cells))
    return [cell.removesuffix(".0000") for cell in cells if cell]
