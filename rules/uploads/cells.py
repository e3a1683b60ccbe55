"""The rows of a table, and the numbers and ticks in its cells."""

import re
from decimal import Decimal

from rules.engine.exact import Exact, parse_number

MAX_ROWS = 5000
MAX_COLUMNS = 50

Row = tuple[int, list[str]]
"""A row's number as its author sees it, and its cells."""

_YES = {"yes", "y", "true", "x", "1", "✓", "ja", "oui", "wahr", "vrai"}
_NO = {"", "no", "n", "false", "0", "-", "–", "n/a", "nein", "non", "falsch", "faux"}


def tidy(cell: str) -> str:
    return "\n".join(" ".join(line.split()) for line in cell.strip().splitlines())


def read_amount(text: str) -> Exact:
    """A number, perhaps with thousands separators. One that reads two ways is a ValueError."""
    if signed := re.fullmatch(r"([-+−–])\s*([\d.,].*)", text.strip()):
        return read_amount(signed[2]) * (1 if signed[1] == "+" else -1)
    text = re.sub(r"(?<=\d)[\s'’](?=\d{3}(?!\d))", "", text.strip())
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        digits = text[:-4] + text[-3:]
        raise ValueError(
            f"“{text}” is ambiguous: write {digits}, or give it other than three decimals."
        )
    if re.fullmatch(r"\d(?:[.,]\d+)?[eE][+-]?\d{1,2}", text):
        return parse_number(Decimal(text.replace(",", ".")))
    if grouped := re.fullmatch(r"\d{1,3}(?:([.,])\d{3})+(?:(?!\1)[.,]\d+)?", text):
        text = text if text.startswith("0") else text.replace(grouped[1], "")
    return parse_number(text)


def read_yes_or_no(text: str) -> bool:
    if text.casefold() not in _YES | _NO:
        raise ValueError(f"write yes or no, not “{text[:20]}”.")
    return text.casefold() in _YES
