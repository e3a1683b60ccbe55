"""The text of Epic Armyforge and of BattleScribe: a formation to a line, points in brackets."""

import html
import re

from django.core.exceptions import ValidationError

from campaigns.readers.listing import COMMANDER, POINTS, Listing, Row
from rules.engine.exact import Exact
from rules.uploads import MAX_ROWS, read_amount

_LONGEST_LINE = 2000
_NUMBER = r"-?\d[\d.,'’ ]{0,20}"
_BRACKET = re.compile(r"\[([^\[\]]*)\]")
_NAMED_COST = re.compile(rf"(?:^|, |[a-z],|; ?)({_NUMBER})\s*{POINTS}(?!\w)", re.IGNORECASE)
_ARMYFORGE_TITLE = re.compile(rf"(.*),\s*({_NUMBER})\s*points", re.IGNORECASE)


def read_bracketed(text: str) -> Listing:
    listing = Listing()
    lines = text.splitlines()
    if len(lines) > MAX_ROWS:
        raise ValidationError(f"The list has more than {MAX_ROWS:,} lines.")
    for number, raw in enumerate(lines, 1):
        line = " ".join(_unescape(raw[:_LONGEST_LINE]).split())
        try:
            _read_line(listing, line)
        except ValueError as error:
            raise ValidationError(f"Line {number}: {error}") from None
        if listing.rows and COMMANDER.search(line) and not line.startswith("+"):
            listing.rows[-1].has_commander = True
    return listing


def _read_line(listing: Listing, line: str) -> None:
    if line.startswith((".", "•", "- ")):
        return  # part of the formation above, whose points include it
    name, points = _name_and_points(line)
    if line.startswith("+"):
        title = name.strip("+ ")
        if title.casefold().startswith("total"):
            listing.stated_total = points
        elif line.startswith("++") and not listing.name:
            listing.name = title
    elif points is not None:
        if points < 0:
            raise ValueError(f"{name} has negative points.")
        listing.rows.append(Row(name, points))
    elif not listing.rows and (heading := _ARMYFORGE_TITLE.fullmatch(line)):
        listing.name, listing.stated_total = heading[1], _number(heading[2])


def _name_and_points(line: str) -> tuple[str, Exact | None]:
    for bracket in _BRACKET.finditer(line):
        inside = bracket[1].strip()
        # Armyforge's bare number ends the line; an earlier bracket is part of the name.
        if re.fullmatch(_NUMBER, inside) and bracket.end() == len(line):
            return line[: bracket.start()].strip(), _number(inside)
        if cost := _NAMED_COST.search(inside):
            return line[: bracket.start()].strip(), _number(cost[1])
    return line, None


def _number(text: str) -> Exact:
    # These tools never write three decimals, so 1,240 and 1.240 are both thousands.
    return read_amount(re.sub(r"(?<=\d)[.,](?=\d{3}(?!\d))", "", text))


def _unescape(line: str) -> str:
    """Armyforge upper-cases a name with its entities, so that &eacute; becomes &EACUTE;."""

    def entity(match: re.Match[str]) -> str:
        if (known := html.unescape(match[0])) != match[0]:
            return known
        return html.unescape(match[0].lower()).upper() if match[0].isupper() else known

    return re.sub(r"&#?\w{1,30};", entity, line)
