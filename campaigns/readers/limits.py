"""How large a list can be. Each check is a quick count, made before the work that it bounds."""

import itertools
import re
from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError

from campaigns.readers.listing import MAX_FORMATIONS, Line, Role
from config.lib.files import MAX_FILE_BYTES
from rules.uploads import MAX_ROWS, Sheet

MAX_CHARACTERS = 200_000
MAX_NUMBERS = 10_000
MAX_PRICED_LINES = 1500
MAX_TAGS = 60_000
"""Of a page or a roster. An element that is opened and closed has two."""
MAX_VALUES = 150_000
"""The attributes of XML, or the values of JSON."""
MAX_WORKBOOK_TAGS = 30_000
MAX_WORKBOOK_BYTES = 2 * 2**20
TOO_MANY = f"The list has more than {MAX_FORMATIONS} formations."

# A parser repeats a namespace in the name of every element.
_LONG_NAMESPACE = re.compile(rb"""xmlns(?::[^\s=:]++)?\s*+=\s*+(?:"[^"]{200}|'[^']{200})""")
_STARTS_AS_XML = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*+<")


def check(count: int, most: int, things: str) -> None:
    if count > most:
        raise ValidationError(f"The list has more than {most:,} {things}.")


def check_text(text: str) -> None:
    check(len(text), MAX_CHARACTERS, "characters of text")
    check(len(text.rstrip().splitlines()), MAX_ROWS, "lines")
    check(len(re.findall(r"\d+", text)), MAX_NUMBERS, "numbers")


def check_priced(lines: Sequence[Line]) -> None:
    priced = sum(line.role is not Role.TEXT for line in lines)
    check(priced, MAX_PRICED_LINES, "lines with points")


def check_page(page: str) -> None:
    check(page.count("<"), MAX_TAGS, "tags")


def check_json(text: str) -> None:
    check(sum(map(text.count, ",[{")), MAX_VALUES, "values")


def check_xml(data: bytes) -> None:
    check(len(data), MAX_FILE_BYTES, "bytes of XML")
    check(data.count(b"<"), MAX_TAGS, "tags")
    check(data.count(b"="), MAX_VALUES, "values")
    if _LONG_NAMESPACE.search(data.replace(b"\0", b"")):
        raise ValidationError("The file is damaged: the name of a namespace is far too long.")


def check_workbook(members: Iterable[bytes]) -> None:
    """Check a workbook's XML. Its pictures are never read."""
    xml = b"".join(filter(_STARTS_AS_XML.match, members))
    if len(xml) > MAX_WORKBOOK_BYTES or xml.count(b"<") > MAX_WORKBOOK_TAGS:
        raise ValidationError(
            "The workbook is too large for a list: it has more than about 5,000 cells. "
            "Paste the list's cells, or save its sheet as .csv."
        )
    check_xml(xml)


def check_sheets(sheets: Sequence[Sheet]) -> None:
    """Hold the sheets together to the limits of one text."""
    rows = [cells for sheet in sheets for _, cells in sheet.rows]
    check(len(rows), MAX_ROWS, "rows")
    filled = list(filter(None, itertools.chain.from_iterable(rows)))
    check(sum(map(len, filled)), MAX_CHARACTERS, "characters of text")
    # A cell's number comes with four decimals.
    check(len(re.findall(r"\d+(?:\.\d{4})?", " ".join(filled))), MAX_NUMBERS, "numbers")
