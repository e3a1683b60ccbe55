"""The columns of a list that is a table: by its header, or by its numbers."""

import itertools
import re
from collections.abc import Collection, Sequence

from django.core.exceptions import ValidationError
from openpyxl.utils import get_column_letter

from campaigns.lists.readers.lines import is_total
from config.lib.tables import GridRow, Header, Layout, TableColumn, words
from config.lib.tables.words import AMOUNT, is_amount

_COST = rf"(?:{words.POINTS}|cost|price)"
NAME = TableColumn(
    "Name",
    pattern=rf"{words.NAME}|(?:formation|unit)name|formations?|units?|model|detachment"
    r"|einheit|unité|unidad|jednostka|jednotka|birim",
)
TOTAL = TableColumn(
    "Total",
    pattern=rf"(?:line|sub|unit)?total{_COST}?|{_COST}total|gesamt|summe?"
    r"|totale|montant|razem|suma|celkem|toplam",
    is_number=True,
)
EACH = TableColumn(
    "Each",
    pattern=rf"{_COST}?(?:each|ea|per(?:model|figure|fig|unit))|{_COST}(?:model|figure|fig)"
    r"|unit(?:price|cost)",
    is_number=True,
)
POINTS = TableColumn("Points", pattern=words.COST, is_number=True)
COUNT = TableColumn(
    "Count",
    pattern=r"no|qty|quantity|number|amount|models|figures|size|anzahl|menge"
    r"|quantité|quantità|cantidad|aantal|ilość|počet|adet",
    is_number=True,
)
KIND = TableColumn("Kind", pattern=r"(?:formation)?(?:kind|type)")
COMMANDER = TableColumn("Supreme Commander", spellings=("commander", "sc"))
PRICES = (TOTAL, POINTS, EACH)


class ListLayout(Layout):
    title = ""
    name_column = NAME
    table_columns = (NAME, TOTAL, EACH, POINTS, COUNT, KIND, COMMANDER)

    def is_header(self, columns: Collection[TableColumn]) -> bool:
        """Ask for a column of points. Alone, a word such as "total" may be in any text."""
        has_price = any(column in PRICES for column in columns)
        return POINTS in columns or (has_price and len(set(columns)) > 1)

    def adjust(self, header: Header, below: Sequence[GridRow]) -> None:
        for place, column in list(header.columns.items()):
            if column not in (POINTS, TOTAL) and place != header.place_of(column):
                del header.columns[place]
        points = header.place_of(POINTS)
        total = header.place_of(TOTAL)
        if points is None:
            return
        if total is None:
            _find_the_total(header, points, below)
        elif _is_a_running_total(_numbers(below, total), _numbers(below, points)):
            del header.columns[total]


LAYOUT = ListLayout()


def _find_the_total(header: Header, points: int, rows: Sequence[GridRow]) -> None:
    """Look for a column that holds the points times the count, whatever its heading."""
    count = header.cells.index("#") if "#" in header.cells else header.place_of(COUNT)
    if count is None:
        return
    rows = [row for row in rows if not any(map(is_total, row.filled))]
    each = _numbers(rows, points)
    products = [many * one for many, one in zip(_numbers(rows, count), each, strict=False)]
    for place in range(len(header.cells)):
        is_product = any(products) and _numbers(rows, place) == products != each
        if is_product and place not in header.columns:
            header.columns[place] = TOTAL
            return


def _numbers(rows: Sequence[GridRow], place: int) -> list[int]:
    cells = (row.number_at(place) for row in rows)
    return [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10]


def _is_a_running_total(totals: Sequence[int], points: Sequence[int]) -> bool:
    sums = zip(totals, itertools.accumulate(points), strict=False)
    return len(totals) > 1 and all(total == so_far for total, so_far in sums)


def holds_uncounted_numbers(heading: str, values: Sequence[str]) -> bool:
    """Say whether a column that is left out has numbers, other than those of the rows."""
    numbers = [value for value in values if value.isdecimal()]
    counts_up = numbers == [str(number) for number in range(1, len(numbers) + 1)]
    return not (counts_up or LAYOUT.column_for(heading))


def is_table(rows: Sequence[GridRow]) -> bool:
    """Say whether each row that has a number has one in the same column."""
    firsts = {
        next((n for n, cell in enumerate(row.filled) if n and is_amount(cell)), None)
        for row in rows
        if re.search(r"\d", "".join(row.cells))
    }
    return len(firsts) == 1 and None not in firsts


def without_header(rows: Sequence[GridRow]) -> list[TableColumn | None]:
    """List each place's column. Among several numbers, the points are the one that says so."""
    row = max(rows, key=lambda row: sum(map(is_amount, row.cells)))
    matches = enumerate(map(AMOUNT.fullmatch, row.cells))
    found = {n: match for n, match in matches if match}
    name = next((n for n in range(len(row.cells)) if n not in found), 0)
    places = [n for n in found if n > name]
    if places == [1] or (places == [1, 3] and row.cells[3] in ("0", "1")):
        return [NAME, POINTS, KIND, COMMANDER]
    points = places if len(places) == 1 else [n for n in places if found[n]["word"]]
    if len(points) != 1:
        letters = " or ".join(get_column_letter(n + 1) for n in places)
        raise ValidationError(
            f"Row {row.number}: the points could be in column {letters}. Add a header such as "
            "Name, Count, Points, and put a number with a comma in quotes."
        )
    width = max(len(row.cells) for row in rows)
    columns = [NAME if name <= n < places[0] else None for n in range(width)]
    columns[points[0]] = POINTS
    return columns
