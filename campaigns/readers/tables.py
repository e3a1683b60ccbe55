"""A table of formations: under a header in any usual spelling, or just names and points."""

import re
from collections.abc import Sequence

from django.core.exceptions import ValidationError
from openpyxl.utils import get_column_letter

from campaigns.readers import sums
from campaigns.readers.balancing import CELL
from campaigns.readers.lines import UNMARKED, is_a_divider, is_total
from campaigns.readers.listing import POINTS, Line, Listing, Role, Row, give, having, named
from campaigns.readers.texts import settle
from rules import uploads
from rules.engine.exact import Exact

_HEADERS = {
    "name": r"(?:formation|unit)?name|formations?|units?|detachment|nom|nombre|nome|nazwa|název|ad"
    r"|einheit|unité|unidad|jednostka|jednotka|birim",
    "total": rf"(?:line|sub|unit)?total(?:{POINTS}|cost)?|(?:{POINTS}|cost)total|gesamt|summe?",
    "each": rf"(?:{POINTS}|cost|price)?(?:each|ea|(?:per)?(?:model|figure|fig)|perunit)|unitprice",
    "points": rf"{POINTS}(?:cost|value)?|costs?|price|kosten|coût|coste|costo|koszt",
    "count": r"no|qty|quantity|count|number|amount|models|figures|size|anzahl",
    "kind": r"(?:formation)?(?:kind|type)",
    "commander": r"(?:supreme)?commander|sc",
}
_AMOUNT = re.compile(rf"'?[-+]?\d[\d.,'’ ]*(?:e[+-]?\d+)?(?P<word> ?{POINTS})?", re.IGNORECASE)


def _heading(cell: str) -> str:
    whole = re.sub(r"[\W_]", "", cell[:100].casefold())
    bare = re.sub(r"\(.*\)|[\W_]", "", cell[:100].casefold())
    for word in (whole, bare):
        for column, words in _HEADERS.items():
            # Alone, "Model" heads the names.
            if re.fullmatch(words, word) and word not in ("model", "figure", "fig"):
                return column
    return "name" if bare == "model" else ""


def header_of(rows: Sequence[uploads.Row]) -> int | None:
    """Its place among the rows."""
    for place, (_, cells) in enumerate(rows[:50]):
        headings = set(map(_heading, cells))
        has_points = headings & {"points", "total", "each"}
        if has_points and len(headings - {""}) > 1 and not any(map(_AMOUNT.fullmatch, cells)):
            return place
    return None


def is_table(rows: Sequence[uploads.Row]) -> bool:
    """With no header: whether each row that has a number has one in a cell of its own."""
    filled = [[cell for cell in cells if cell] for _, cells in rows]
    has_digit = [cells for cells in filled if re.search(r"\d", "".join(cells))]
    priced = [cells for cells in filled if any(map(_AMOUNT.fullmatch, cells[1:]))]
    return bool(priced) and len(priced) == len(has_digit)


def read_table(rows: Sequence[uploads.Row]) -> Listing:
    if (place := header_of(rows)) is not None:
        lines = _lines(rows[place + 1 :], _headings(rows[place], rows[place + 1 :]))
        return _listing(lines, sums.take_out_sections(lines, _totals(lines)))
    rows = [(number, [cell for cell in cells if cell]) for number, cells in rows]
    priced = [row for row in rows if any(map(_AMOUNT.fullmatch, row[1][1:]))]
    if not priced:
        return Listing()
    lines = _lines(rows[rows.index(priced[0]) :], _unheaded(priced))
    return _listing(lines, sums.take_out_sums(lines, _totals(lines)))


def _totals(lines: Sequence[Line]) -> list[Exact]:
    return [line.points for line in having(lines, Role.TOTAL)]


def _headings(header: uploads.Row, rows: Sequence[uploads.Row]) -> list[str]:
    number, cells = header
    headings = [_heading(cell) for cell in cells]
    if "name" not in headings:
        raise ValidationError(f"Row {number} is a header, but has no column for the name.")
    if headings.count("points") > 1 or headings.count("total") > 1:
        raise ValidationError(f"Row {number} has two columns of points. Keep one.")
    firsts = [each[0].removesuffix(".0000") for _, each in rows if each[0]]
    if headings[0] == "count" and firsts == [str(n) for n in range(1, len(firsts) + 1)]:
        headings[0] = ""  # it numbers the rows
    return headings


def _unheaded(rows: Sequence[uploads.Row]) -> list[str]:
    """Of several numbers in a row, the points are the one that says so, or the product."""
    number, cells = max(rows, key=lambda row: sum(map(bool, map(_AMOUNT.fullmatch, row[1]))))
    found = {n: match for n, cell in enumerate(cells) if (match := _AMOUNT.fullmatch(cell))}
    name = next((n for n in range(len(cells)) if n not in found), 0)
    places = [n for n in found if n > name]
    if places[:1] == [1] and (len(places) == 1 or (places == [1, 3] and cells[3] in ("0", "1"))):
        return ["name", "points", "kind", "commander"]
    worded = [n for n in places if found[n]["word"]]
    headings = ["name" if n == name else "" for n in range(max(len(cells) for _, cells in rows))]
    if len(worded) == 1 or len(places) == 1:
        headings[(worded or places)[0]] = "points"
        return headings
    letters = " or ".join(get_column_letter(n + 1) for n in places)
    raise ValidationError(
        f"Row {number}: the points could be in column {letters}. Add a header such as Name, Count, "
        "Points, and put a number with a comma in quotes."
    )


def _lines(rows: Sequence[uploads.Row], headings: Sequence[str]) -> list[Line]:
    lines: list[Line] = []
    for number, cells in rows:
        row = dict(reversed(list(zip(headings, cells, strict=False))))
        is_header = _heading(row.get("name", "")) == "name" and header_of([(number, cells)]) == 0
        if is_header or not "".join(cells).strip("-:= "):
            continue
        name = row.get("name", "")
        where = f"Row {number}" + (f" ({name[:40]})" if name else "")
        if any(cells[len(headings) :]) or row.get("kind", "").isdigit():
            raise ValidationError(
                f"{where} has more cells than expected. Put a number with a comma in quotes."
            )
        try:
            lines.append(_line(number, cells, row))
        except ValueError as error:
            raise ValidationError(f"{where}, {error}") from None
    return lines


def _line(number: int, cells: Sequence[str], row: dict[str, str]) -> Line:
    shown = [re.sub(r"(?<=\d)\.0000$", "", cell) for cell in cells if cell]
    name = re.sub(r"^[-*•] ", "", row.get("name", "").replace("\n", " "))
    line = Line(number, " · ".join(shown), name, depth=UNMARKED, kind=row.get("kind", ""))
    total, each, points = (_amount(row, column) for column in ("total", "each", "points"))
    if total is each is points is None:
        return line
    line.role, line.style = Role.FORMATION, CELL
    line.points = next(value for value in (total, points, each) if value is not None)
    count = row.get("count", "").removesuffix(".0000")
    line.count = int(count) if count.isdecimal() and len(count) < 5 else 1
    if total is None and points is None:
        line.points, line.count = line.points * line.count, 1
        line.is_doubtful = not count.isdecimal()
    elif total is not None or each is not None:
        line.count = 1
    if is_total(name or next(cell for cell in cells if cell)) or not (name or line.kind):
        line.role = Role.TOTAL
    elif any(isinstance(row.get(key), uploads.Merged) for key in ("points", "total", "each")):
        line.role = Role.PART
    elif isinstance(row.get("name"), uploads.Merged):
        line.role = Role.ADDITION
    elif not name:
        raise ValueError("name: it is empty.")
    try:
        line.has_commander = uploads.read_yes_or_no(row.get("commander", "").removesuffix(".0000"))
    except ValueError as error:
        raise ValueError(f"Supreme Commander: {error}") from None
    return line


def _amount(row: dict[str, str], column: str) -> Exact | None:
    text = re.sub(rf"(?i) ?{POINTS}$", "", row.get(column, "")[:100].lstrip("'"))
    if not text.strip("-–—"):
        return None
    try:
        points = uploads.read_amount(text)
    except ValueError as error:
        raise ValueError(f"points: {error}") from None
    if points < 0:
        raise ValueError("points: they cannot be negative.")
    return points


def _listing(lines: list[Line], doubts: list[str]) -> Listing:
    unpriced = [line for line in having(lines, Role.TEXT) if line.name and not is_total(line.name)]
    formations = having(lines, Role.FORMATION)
    if not formations:
        rows = [Row(line.name, None, line.kind, line=line) for line in unpriced]
        return Listing("", rows, None, lines)
    # Our own spreadsheet lists cards and settings under the units.
    give(Role.EXTRA, [line for line in formations if line.kind == "Army"])
    listing = settle(lines)
    listing.doubts += doubts
    is_complete = listing.stated_total == listing.total
    for line in unpriced:
        is_wanted = not (is_complete or is_a_divider(line))
        listing.rows.append(Row(line.name, None, line.kind, included=is_wanted, line=line))
    listing.rows.sort(key=lambda row: row.line.number if row.line else 0)
    if titles := having(lines, Role.TITLE):
        listing.name = titles[0].name
    if merged := having(lines, Role.ADDITION):
        listing.doubts.append(f"Rows under one merged name are one formation: {named(merged)}.")
    if nameless := [line for line in having(lines, Role.TOTAL) if line.text[0].isdigit()]:
        listing.doubts.append(f"These have no name, and are taken as totals: {named(nameless)}.")
    return listing
