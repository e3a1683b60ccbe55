"""A table of formations: under a header in any usual spelling, or just names and points."""

import re
from collections.abc import Sequence

from django.core.exceptions import ValidationError

from campaigns.readers import limits, sums
from campaigns.readers.columns import AMOUNT, headed, header_of, heading_of, unheaded, unread
from campaigns.readers.lines import UNMARKED, is_a_divider, is_total, read_line, role_of_label
from campaigns.readers.listing import (
    POINTS,
    Line,
    Listing,
    Place,
    Role,
    Row,
    Style,
    give,
    having,
    named,
)
from campaigns.readers.texts import settle
from rules import uploads
from rules.engine.exact import Exact
from rules.engine.wording import either


def read_table(rows: Sequence[uploads.Row]) -> Listing:
    if (place := header_of(rows)) is not None:
        return _read_headed(rows[:place], rows[place], rows[place + 1 :])
    rows = [(number, [cell for cell in cells if cell]) for number, cells in rows]
    priced = [row for row in rows if any(map(AMOUNT.fullmatch, row[1][1:]))]
    if not priced:
        return Listing()
    lines = _lines(rows[rows.index(priced[0]) :], unheaded(priced))
    return _listing(lines, sums.take_out_sums(lines, _totals(lines)))


def _read_headed(
    above: Sequence[uploads.Row], header: uploads.Row, below: Sequence[uploads.Row]
) -> Listing:
    headings = headed(header, below)
    lines = _lines(below, headings)
    if "Attached to" in header[1]:
        _read_as_our_own(lines)
    lines[:0] = having(map(_above_the_header, above), Role.TOTAL)
    listing = _listing(lines, sums.take_out_sections(lines, _totals(lines)))
    is_settled = "total" in headings or listing.stated_total == listing.total
    if not is_settled and (unused := unread(header, headings, below)):
        names = either([f"“{each[:40]}”" for each in unused], "and")
        listing.doubts.append(f"The numbers under {names} are not counted.")
    return listing


def _read_as_our_own(lines: Sequence[Line]) -> None:
    """It lists cards under the units, and its points are those of all of a unit's figures."""
    give(Role.EXTRA, [line for line in lines if line.kind == "Army"])
    for line in lines:
        line.count = 1


def _shown(cells: Sequence[str]) -> list[str]:
    return [re.sub(r"(?<=\d)\.0000$", "", cell) for cell in cells if cell]


def _above_the_header(row: uploads.Row) -> Line:
    number, cells = row
    return (
        read_line(number, ": ".join(_shown(cells)))
        if sum(map(bool, cells)) > 1
        else Line(number, "")
    )


def _totals(lines: Sequence[Line]) -> list[Exact]:
    return [line.points for line in having(lines, Role.TOTAL)]


def _lines(rows: Sequence[uploads.Row], headings: Sequence[str]) -> list[Line]:
    lines: list[Line] = []
    for number, cells in rows:
        row = dict(reversed(list(zip(headings, cells, strict=False))))
        names = (cell for heading, cell in zip(headings, cells, strict=False) if heading == "name")
        if headings.count("name") > 1:
            row["name"] = ", ".join(names)
        is_header = heading_of(row.get("name", "")) == "name" and header_of([(number, cells)]) == 0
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
    limits.check_priced(lines)
    sums.find_subtotals(lines)
    return lines


def _line(number: int, cells: Sequence[str], row: dict[str, str]) -> Line:
    name = re.sub(r"^[-*•] ", "", row.get("name", "").replace("\n", " "))
    line = Line(number, " · ".join(_shown(cells)), name, depth=UNMARKED, kind=row.get("kind", ""))
    total, each, points = (_amount(row, column) for column in ("total", "each", "points"))
    if total is each is points is None:
        return line
    line.role, line.style = Role.FORMATION, Style(Place.IN_A_CELL)
    line.points = next(value for value in (total, points, each) if value is not None)
    count = row.get("count", "").removesuffix(".0000")
    line.count = int(count) if count.isdecimal() and len(count) < 5 else 1
    if total is None and points is None:
        line.points, line.count = line.points * line.count, 1
        # A further number may be the price of its upgrades.
        numbers = sum(bool(AMOUNT.fullmatch(cell)) for cell in cells)
        line.is_doubtful = not count.isdecimal() or numbers > 2
    elif total is not None or each is not None:
        line.count = 1
    if is_total(name or next(cell for cell in cells if cell)) or not (name or line.kind):
        line.role = Role.TOTAL
    elif role := role_of_label(name, is_whole_name=True):
        line.role = role
    elif count == "0":
        line.role, line.count = Role.OTHER, 0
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
    listing = settle(lines)
    listing.doubts += doubts
    listing.rows += [
        Row(line.name, None, line.kind, included=False, line=line) for line in unpriced
    ]
    missed = [line for line in unpriced if not is_a_divider(line)]
    if missed and listing.stated_total != listing.total:
        listing.doubts.append(f"These have no points, and are left out: {named(missed)}.")
    listing.rows.sort(key=lambda row: row.line.number if row.line else 0)
    if titles := having(lines, Role.TITLE):
        listing.name = titles[0].name
    if merged := having(lines, Role.ADDITION):
        listing.doubts.append(f"Rows under one merged name are one formation: {named(merged)}.")
    if none := [line for line in having(lines, Role.OTHER) if line.count == 0]:
        listing.doubts.append(f"These have a count of 0, and are left out: {named(none)}.")
    if nameless := [line for line in having(lines, Role.TOTAL) if line.text[0].isdigit()]:
        listing.doubts.append(f"These have no name, and are taken as totals: {named(nameless)}.")
    return listing
