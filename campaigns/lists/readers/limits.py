"""How large a list can be. Each check is a quick count, made before the work that it bounds."""

import re
from collections.abc import Sequence

from django.core.exceptions import ValidationError

from campaigns.lists.readers.parsed import MAX_FORMATIONS, LineRole, ListLine
from config.lib.files import MAX_FILE_BYTES, check_namespaces
from config.lib.tables import MAX_ROWS, Grid

MAX_CHARACTERS = 200_000
MAX_NUMBERS = 10_000
MAX_PRICED_LINES = 1500
MAX_TAGS = 60_000
"""The most tags in a page or a roster. An element that is opened and closed has two."""
MAX_VALUES = 150_000
"""The attributes of XML, or the values of JSON."""
TOO_MANY = f"The list has more than {MAX_FORMATIONS} formations."


def check(count: int, most: int, things: str) -> None:
    if count > most:
        raise ValidationError(f"The list has more than {most:,} {things}.")


def check_text(text: str) -> None:
    check(len(text), MAX_CHARACTERS, "characters of text")
    check(len(text.rstrip().splitlines()), MAX_ROWS, "lines")
    check(len(re.findall(r"\d+", text)), MAX_NUMBERS, "numbers")


def check_priced(lines: Sequence[ListLine]) -> None:
    priced = sum(line.role is not LineRole.TEXT for line in lines)
    check(priced, MAX_PRICED_LINES, "lines with points")


def check_page(page: str) -> None:
    check(page.count("<"), MAX_TAGS, "tags")


def check_json(text: str) -> None:
    check(sum(map(text.count, ",[{")), MAX_VALUES, "values")


def check_xml(data: bytes) -> None:
    check(len(data), MAX_FILE_BYTES, "bytes of XML")
    check(data.count(b"<"), MAX_TAGS, "tags")
    check(data.count(b"="), MAX_VALUES, "values")
    check_namespaces(data)


def check_sheets(sheets: Sequence[Grid]) -> None:
    """Hold the sheets together to the limits of one text."""
    rows = (" ".join(row.filled).replace("\n", " ") for sheet in sheets for row in sheet.rows)
    check_text("\n".join(rows))
