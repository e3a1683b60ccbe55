"""A table of formations: under a header in any usual spelling, or just names and points."""

import re
from collections.abc import Sequence

from django.core.exceptions import ValidationError

from campaigns.readers.listing import POINTS, Listing, Row
from rules import uploads
from rules.engine.exact import Exact

_HEADERS = {
    "name": {"name", "formation", "formationname", "unit", "unitname", "detachment"},
    "points": {"points", "point", "pts", "cost", "pointscost", "pointcost", "totalpoints", "price"},
    "kind": {"kind", "type", "formationkind", "formationtype"},
    "commander": {"supremecommander", "commander", "sc"},
}


def _heading(cell: str) -> str:
    word = re.sub(r"\(.*\)|[\W_]", "", cell.casefold())
    return next((column for column, words in _HEADERS.items() if word in words), "")


def _points(text: str) -> Exact:
    points = uploads.read_amount(
        re.sub(rf"\s*{POINTS}$", "", text.lstrip("'"), flags=re.IGNORECASE)
    )
    if points < 0:
        raise ValueError("Points cannot be negative.")
    return points


def read_table(rows: Sequence[uploads.Row]) -> Listing:
    for index, (number, cells) in enumerate(rows):
        headings = [_heading(cell) for cell in cells]
        if "name" in headings and "points" in headings:
            if headings.count("points") > 1:
                raise ValidationError(f"Row {number} has two columns of points. Keep one.")
            return _read_rows(rows[index + 1 :], headings)
    for number, cells in rows:
        if {"points", "kind"} <= set(map(_heading, cells)):
            raise ValidationError(f"Row {number} is a header, but has no column for the name.")
    return _read_headless(rows)


def _read_headless(rows: Sequence[uploads.Row]) -> Listing:
    rows = [(number, [cell for cell in cells if cell]) for number, cells in rows]
    first = next(
        (i for i, (_, cells) in enumerate(rows) if len(cells) > 1 and cells[1][0].isdigit()), None
    )
    if first is None:
        return Listing()
    return _read_rows(rows[first:], ["name", "points", "kind", "commander"])


def _read_rows(rows: Sequence[uploads.Row], headings: Sequence[str]) -> Listing:
    listing = Listing()
    for number, cells in rows:
        row = dict(reversed(list(zip(headings, cells, strict=False))))
        name, points = (row.get(key, "").replace("\n", " ") for key in ("name", "points"))
        if [_heading(name), _heading(points)] == ["name", "points"] or not f"{name}{points}".strip(
            "-: "
        ):
            continue  # the header again, or a ruled line
        where = f"Row {number}" + (f" ({name[:40]})" if name else "")
        if any(cells[len(headings) :]) or row.get("kind", "").isdigit():
            raise ValidationError(
                f"{where} has more cells than expected. Put a number with a comma in quotes."
            )
        try:
            amount = _points(points) if points else None
        except ValueError as error:
            raise ValidationError(f"{where}, points: {error}") from None
        if re.fullmatch(r"(grand )?(total|sum)( points)?:?", name or cells[0], re.IGNORECASE):
            listing.stated_total = amount
        elif not name:
            raise ValidationError(f"{where} has points but no name.")
        else:
            try:
                commands = uploads.read_yes_or_no(row.get("commander", ""))
            except ValueError as error:
                raise ValidationError(f"{where}, Supreme Commander: {error}") from None
            listing.rows.append(Row(name, amount, row.get("kind", ""), commands))
    return listing
