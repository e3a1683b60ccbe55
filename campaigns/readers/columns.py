"""Which column of a sheet holds what: by its header, or by its numbers."""

import itertools
import re
from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError
from openpyxl.utils import get_column_letter

from campaigns.readers.lines import is_total
from campaigns.readers.listing import POINTS
from rules.uploads import Row

ROWS_BEFORE_HEADER = 50
_HEADERS = {
    "name": r"(?:formation|unit)?name|formations?|units?|detachment|nom|nombre|nome|nazwa|název|ad"
    r"|einheit|unité|unidad|jednostka|jednotka|birim",
    "total": rf"(?:line|sub|unit)?total(?:{POINTS}|cost)?|(?:{POINTS}|cost)total|gesamt|summe?"
    r"|totale|montant|razem|suma|celkem|toplam",
    "each": rf"(?:{POINTS}|cost|price)?(?:each|ea|(?:per)?(?:model|figure|fig)|perunit)"
    r"|unit(?:price|cost)",
    "points": rf"{POINTS}(?:cost|value)?|costs?|price|kosten|coût|coste|costo|koszt",
    "count": r"no|qty|quantity|count|number|amount|models|figures|size|anzahl|menge"
    r"|quantité|quantità|cantidad|aantal|ilość|počet|adet",
    "kind": r"(?:formation)?(?:kind|type)",
    "commander": r"(?:supreme)?commander|sc",
}
AMOUNT = re.compile(rf"'?[-+]?\d[\d.,'’ ]*(?:e[+-]?\d+)?(?P<word> ?{POINTS})?", re.IGNORECASE)


def heading_of(cell: str) -> str:
    whole = re.sub(r"[\W_]", "", cell[:100].casefold())
    bare = re.sub(r"\(.*\)|[\W_]", "", cell[:100].casefold())
    for word in (whole, bare):
        for column, words in _HEADERS.items():
            # Alone, "Model" heads the names.
            if re.fullmatch(words, word) and word not in ("model", "figure", "fig"):
                return column
    return "name" if bare == "model" else ""


def header_of(rows: Sequence[Row]) -> int | None:
    """Its place among the rows."""
    for place, (_, cells) in enumerate(rows[:ROWS_BEFORE_HEADER]):
        headings = set(map(heading_of, cells)) - {""}
        has_points = headings & {"points", "total", "each"}
        is_all_words = not any(map(AMOUNT.fullmatch, cells))
        if has_points and ("name" in headings or (len(headings) > 1 and is_all_words)):
            return place
    return None


def is_table(rows: Sequence[Row]) -> bool:
    """With no header: whether each row that has a number has one in the same column."""
    filled = [[cell for cell in cells if cell] for _, cells in rows]
    firsts = {
        next((n for n, cell in enumerate(cells) if n and AMOUNT.fullmatch(cell)), None)
        for cells in filled
        if re.search(r"\d", "".join(cells))
    }
    return len(firsts) == 1 and None not in firsts


def headed(header: Row, rows: Sequence[Row]) -> list[str]:
    number, cells = header
    headings = [heading_of(cell) for cell in cells]
    if headings.count("points") > 1 or headings.count("total") > 1:
        raise ValidationError(f"Row {number} has two columns of points. Keep one.")
    names = [n for n, cell in enumerate(cells) if cell.casefold() == "name"]
    names += [n for n, heading in enumerate(headings) if heading == "name"]
    names += [n for n, cell in enumerate(cells) if not headings[n] and re.search(r"\w", cell)]
    if not names:
        raise ValidationError(f"Row {number} is a header, but has no column for the name.")
    headings = ["" if heading == "name" else heading for heading in headings]
    headings[names[0]] = "name"
    if re.fullmatch(r"(?i)no\.?|number", cells[0]) and _runs_up(
        _numbers(rows, 0), itertools.repeat(1)
    ):
        headings[0] = ""  # it numbers the rows
    if {"points", "total"} <= set(headings):
        points, total = (_numbers(rows, headings.index(each)) for each in ("points", "total"))
        if len(total) > 1 and _runs_up(total, points):
            headings[headings.index("total")] = ""
    elif "points" in headings:
        _find_the_total(cells, headings, rows)
    return headings


def _find_the_total(cells: Sequence[str], headings: list[str], rows: Sequence[Row]) -> None:
    """Whatever its heading, it is the column that holds the points times the count."""
    counts = [n for n, cell in enumerate(cells) if headings[n] == "count" or cell == "#"]
    if not counts:
        return
    rows = [row for row in rows if not any(map(is_total, filter(None, row[1])))]
    many, each = _numbers(rows, counts[0]), _numbers(rows, headings.index("points"))
    products = [count * points for count, points in zip(many, each, strict=False)]
    for n, heading in enumerate(headings):
        if not heading and any(products) and _numbers(rows, n) == products != each:
            headings[n] = "total"
            return


def unread(header: Row, headings: Sequence[str], rows: Sequence[Row]) -> list[str]:
    """The headings over numbers that are not used, unless those only number the rows."""
    return [
        cell or get_column_letter(n + 1)
        for n, cell in enumerate(header[1])
        if not (headings[n] or heading_of(cell))
        and not _runs_up(_numbers(rows, n), itertools.repeat(1))
    ]


def _numbers(rows: Sequence[Row], place: int) -> list[int]:
    cells = (cells[place].removesuffix(".0000") for _, cells in rows if place < len(cells))
    return [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10]


def _runs_up(totals: Sequence[int], steps: Iterable[int]) -> bool:
    return all(a == b for a, b in zip(totals, itertools.accumulate(steps), strict=False))


def unheaded(rows: Sequence[Row]) -> list[str]:
    """Of several numbers in a row, the points are the one that says so."""
    number, cells = max(rows, key=lambda row: sum(map(bool, map(AMOUNT.fullmatch, row[1]))))
    found = {n: match for n, cell in enumerate(cells) if (match := AMOUNT.fullmatch(cell))}
    name = next((n for n in range(len(cells)) if n not in found), 0)
    places = [n for n in found if n > name]
    if places == [1] or (places == [1, 3] and cells[3] in ("0", "1")):
        return ["name", "points", "kind", "commander"]
    points = places if len(places) == 1 else [n for n in places if found[n]["word"]]
    if len(points) != 1:
        letters = " or ".join(get_column_letter(n + 1) for n in places)
        raise ValidationError(
            f"Row {number}: the points could be in column {letters}. Add a header such as Name, "
            "Count, Points, and put a number with a comma in quotes."
        )
    width = max(len(cells) for _, cells in rows)
    headings = ["name" if name <= n < places[0] else "" for n in range(width)]
    headings[points[0]] = "points"
    return headings
