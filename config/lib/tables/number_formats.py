"""A workbook's numbers as text."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import lru_cache

_SECTION = re.compile(r'((?:"[^"]*"|\\.|[^;"\\])*)(?:;|$)')
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].'
    r"|(?P<fraction>(?:[#0] )?[#?0]+/[#?\d]+)|(?P<general>General|@|[#0.]+E[+-]0+)"
    r"|(?P<digits>[#0?][#0?,]*(?:\.[#0?]*)?)|(?P<literal>.)",
    re.IGNORECASE,
)


def exact(number: float) -> str:
    """Write the number itself, to as many places as a price can have."""
    text = f"{Decimal(f'{number:.15g}'):.4f}".rstrip("0").rstrip(".")
    # With exactly three places, 1.125 could be read as thousands.
    return re.sub(r"(\.\d{3})$", r"\g<1>0", text)


def shown(number: float, number_format: str) -> str:
    """Write a number as a spreadsheet shows it: ``0.25`` with ``0%`` is 25%."""
    sections = _sections(number_format)
    value = abs(Decimal(f"{number:.15g}"))
    sign = ""
    if number < 0 and len(sections) > 1:
        tokens = sections[1]
    elif number == 0 and len(sections) > 2:
        tokens = sections[2]
    else:
        tokens = sections[0]
        sign = "-" if number < 0 else ""
    if any(token["literal"] == "%" for token in tokens):
        value *= 100
    text = "".join(_written(token, value) for token in tokens).strip()
    return sign + text if text else exact(number)


@lru_cache
def _sections(number_format: str) -> list[list[re.Match[str]]]:
    """Split a format into its sections' tokens. A sheet has few formats and many numbers."""
    sections = _SECTION.findall(number_format)[:-1] or [""]
    return [list(_TOKEN.finditer(section)) for section in sections]


def _written(token: re.Match[str], value: Decimal) -> str:
    if token["general"]:
        return f"{Decimal(f'{value:.10g}').normalize():f}"
    if token["fraction"]:
        whole, rest = divmod(Fraction(value).limit_denominator(99), 1)
        return " ".join(str(part) for part in (whole, rest) if part) or "0"
    if token["digits"]:
        return _digits(value, token["digits"])
    return token[token.lastgroup] if token.lastgroup else ""


def _digits(value: Decimal, pattern: str) -> str:
    before, _, after = pattern.partition(".")
    rounded = value.scaleb(len(after)).to_integral_value(ROUND_HALF_UP).scaleb(-len(after))
    grouping = "," if "," in before else ""
    whole, _, places = f"{rounded:{grouping}f}".partition(".")
    whole = whole.lstrip("0").zfill(before.count("0"))
    places = places.rstrip("0").ljust(after.count("0"), "0")
    return f"{whole}.{places}" if places else whole
