"""Exact numbers: reading them as people type them, and writing them back.

Whole numbers stay ``int`` because that is fast; the rest are ``Fraction``. Divide
with ``Fraction(a, b)``: ``a / b`` on two ints would let a float in.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

Exact: TypeAlias = int | Fraction

MAX_WHOLE_DIGITS = 8
MAX_DECIMAL_PLACES = 4

_NUMBER = re.compile(r"([+-]?)([0-9]*)(?:([.,])([0-9]*))?")
MINUS_SIGNS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--")


def simplest(value: Exact) -> Exact:
    return value.numerator if value.denominator == 1 else value


def exact_sum(values: Iterable[Exact]) -> Exact:
    """Add up numbers, reducing once for each denominator and not once for each number."""
    numerators: dict[int, int] = defaultdict(int)
    for value in values:
        numerators[value.denominator] += value.numerator
    whole = numerators.pop(1, 0)
    return simplest(whole + sum(Fraction(top, bottom) for bottom, top in numerators.items()))


def parse_number(raw: object) -> Exact:
    """Read ``5``, ``"-4.5"`` or ``"4,5"``. Raise ValueError, in a reader's words."""
    if type(raw) is int and abs(raw) < 10**MAX_WHOLE_DIGITS:
        return raw
    if isinstance(raw, Decimal) and raw.is_finite() and abs(raw.adjusted()) < 30:
        raw = format(raw, "f")
    if type(raw) is Fraction:
        return simplest(raw)
    text = str(raw).strip()
    if len(text) <= MAX_WHOLE_DIGITS and text.isascii() and text.isdecimal():
        return int(text)  # as most are, and many times quicker
    text = text.translate(MINUS_SIGNS)
    match = _NUMBER.fullmatch(text)
    if not match or not (match[2] or match[4]):
        raise ValueError(f"“{text[:20]}” is not a number.")
    sign = match[1]
    whole = match[2].lstrip("0")
    mark = match[3]
    places = match[4] or ""
    if mark == "," and len(places) == 3 and 0 < len(whole) <= 3:
        decimal = f"{whole}.{places}".rstrip("0").rstrip(".")
        raise ValueError(f"“{text}” is ambiguous: write {whole}{places} or {decimal}.")
    places = places.rstrip("0")
    if len(whole) > MAX_WHOLE_DIGITS:
        raise ValueError(f"That is too large: use at most {MAX_WHOLE_DIGITS} digits.")
    if len(places) > MAX_DECIMAL_PLACES:
        raise ValueError(f"Use at most {MAX_DECIMAL_PLACES} decimal places.")
    return simplest(Fraction(int(f"{sign}0{whole}{places}"), 10 ** len(places)))


def parse_share(raw: object) -> Fraction:
    """Read a share of a whole: ``"30%"``, ``"12.5"`` (percent too) or ``"1/3"``."""
    if isinstance(raw, Fraction):
        return raw
    top, slash, bottom = str(raw).strip().partition("/")
    if re.fullmatch(r"0?[.,]\d*[1-9]\d*", top) and not slash:
        raise ValueError(f"“{top}” is ambiguous: write a percentage with its sign, such as 40%.")
    divisor = parse_number(bottom) if slash else 100
    if not divisor:
        raise ValueError("A fraction cannot divide by zero.")
    share = Fraction(parse_number(top if slash else top.removesuffix("%")), divisor)
    if not 0 <= share <= 1:
        raise ValueError("Give a share from 0% to 100%, such as 30% or 1/3.")
    return share


@lru_cache(maxsize=256)
def _decimal_places(denominator: int) -> int | None:
    """Count the places that write such a fraction out in full. None if they never end."""
    rest = denominator
    twos = 0
    fives = 0
    while rest % 2 == 0:
        rest //= 2
        twos += 1
    while rest % 5 == 0:
        rest //= 5
        fives += 1
    return max(twos, fives) if rest == 1 else None


def settle(value: Exact) -> Exact:
    """Keep a finite decimal; round any other to two places (it is never a tie)."""
    places = _decimal_places(value.denominator)
    if places is None:
        return simplest(round(Fraction(value), 2))
    return value if places else value.numerator


def show(value: Exact) -> str:
    numerator, denominator = value.as_integer_ratio()
    if denominator == 1:
        return str(numerator)
    places = _decimal_places(denominator)
    if places is None:
        return show(settle(value))
    digits = str(abs(numerator) * 10**places // denominator).zfill(places + 1)
    return f"{'-' if numerator < 0 else ''}{digits[:-places]}.{digits[-places:]}"


def show_signed(value: Exact) -> str:
    return f"+{show(value)}" if value > 0 else show(value).replace("-", "\N{MINUS SIGN}")


def show_share(share: Fraction) -> str:
    places = _decimal_places((share * 100).denominator)
    return str(share) if places is None or places > MAX_DECIMAL_PLACES else f"{show(share * 100)}%"
