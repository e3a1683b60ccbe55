"""The numbers, prices and ticks in a table's cells. Faults are ValueErrors."""

import re
import unicodedata
from decimal import Decimal

from config.lib.tables.words import POINTS
from rules.engine import Exact, parse_number

NOTHING = {"", "-", "–", "—", "n/a", "na", "none"}
RATE_PER_MODEL = re.compile(
    r"(?i) ?(?:/ ?(?:per )?|\bper )(?:fig(?:ure)?|model|man|mini|head)s?\b\.?"
)
_FREE = {"free", "gratis", "gratuit", "kostenlos"}
_YES = {"yes", "y", "true", "x", "1", "✓", "ja", "oui", "wahr", "vrai"}
_NO = {"", "no", "n", "false", "0", "-", "–", "n/a", "nein", "non", "falsch", "faux"}


def read_amount(text: str) -> Exact:
    """Read a number, perhaps with thousands separators. Refuse one that reads two ways."""
    signed = re.fullmatch(r"([-+−–])\s*([\d.,].*)", text.strip())
    if signed:
        return read_amount(signed[2]) * (1 if signed[1] == "+" else -1)
    text = re.sub(r"(?<=\d)[\s'’](?=\d{3}(?!\d))", "", text.strip())
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        digits = text[:-4] + text[-3:]
        raise ValueError(
            f"“{text}” is ambiguous: write {digits}, or give it other than three decimals."
        )
    if re.fullmatch(r"\d(?:[.,]\d+)?[eE][+-]?\d{1,2}", text):
        return parse_number(Decimal(text.replace(",", ".")))
    grouped = re.fullmatch(r"\d{1,3}(?:([.,])\d{3})+(?:(?!\1)[.,]\d+)?", text)
    if grouped:
        text = text if text.startswith("0") else text.replace(grouped[1], "")
    return parse_number(text)


def read_points(text: str) -> Exact | None:
    """Read a price such as "+25 pts", "50 Punkte" or "Free". A dash is no price."""
    if text.casefold() in NOTHING:
        return None
    bare = unicodedata.normalize("NFKC", text[:100]).strip().lstrip("'")
    bare = re.sub(rf"(?i)(?<=[\d)]) ?{POINTS}$", "", bare)
    # Accountants write a negative number in brackets, or with its sign after it.
    negative = re.fullmatch(r"\(([\d.,]+)\)|([\d.,]*\d)-", bare)
    if negative:
        return -read_amount(negative[1] or negative[2])
    return 0 if bare.casefold() in _FREE else read_amount(bare)


def read_yes_or_no(text: str) -> bool:
    if text.casefold() not in _YES | _NO:
        raise ValueError(f"Write yes or no, not “{text[:20]}”.")
    return text.casefold() in _YES
