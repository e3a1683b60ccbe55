"""Read the numbers, ranges and prices in a book's phrases. Faults are ValueErrors."""

import re
from typing import NamedTuple

from config.lib.tables.words import POINTS
from rules.engine import MAX_QUANTITY, Exact
from rules.imports.values import read_amount, read_points

ANY_NUMBER = 99
SMALL = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|"
    "sixteen|seventeen|eighteen|nineteen"
)
TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_NUMBER_WORDS = {"a": 1, "an": 1, "the": 1}
_NUMBER_WORDS |= {word: number for number, word in enumerate(SMALL.split("|"), 1)}
_NUMBER_WORDS |= {word: 10 * number for number, word in enumerate(TENS.split("|"), 2)}
WHOLE = rf"(?:\d+|(?:(?:{TENS})(?:-(?:{SMALL}))?|{SMALL}|an?|the)\b(?!-[a-z]))"
NO_CALIBRE = r"(?!(?:mm|cm|inch|pdr|pounder)\b)"


class Price(NamedTuple):
    points: Exact
    is_each: bool = False
    is_per_model: bool = False
    bundle: tuple[int, Exact] | None = None
    """How many are bought together, and what they then cost."""
    free: int = 0


# Numbers


def whole(text: str, least: int = 1) -> int:
    words = text.casefold().split("-")
    is_spelled = all(word in _NUMBER_WORDS for word in words)
    number = sum(_NUMBER_WORDS[word] for word in words) if is_spelled else read_amount(text)
    if not isinstance(number, int) or not least <= number <= MAX_QUANTITY:
        raise ValueError(f"“{text[:20]}” is not a whole number from {least} to {MAX_QUANTITY:,}.")
    return number


RANGE = (
    rf"(?:(?:between|from) (?P<from>{WHOLE}) (?:and|to) "
    rf"|(?P<low>{WHOLE}) ?(?:[-–—]|to |or ) ?"
    r"|(?:up to|at most|max\.?|no more than|a maximum of) )"
    rf"(?P<high>{WHOLE})"
)


def span(text: str) -> tuple[int, int] | None:
    """Read a range such as "0–3", "up to 3" or "between two and three"."""
    if text.casefold() in ("any", "any number"):
        return 0, ANY_NUMBER
    found = re.fullmatch(RANGE, text.strip(), re.IGNORECASE)
    if found is None:
        return None
    low = whole(found["from"] or found["low"] or "0", 0)
    high = whole(found["high"])
    if low > high:
        raise ValueError(f"“{text}” starts above its end.")
    if " or " in text.casefold() and high > low + 1:
        raise ValueError(f"“{text}” leaves out the numbers between. Give each a row of its own.")
    return low, high


def range_and_name(text: str) -> tuple[int, int | None, str] | None:
    """Read "10+ Spears" or "Four to eight Scouts". The range must start above nothing."""
    open_ended = re.fullmatch(r"(\d+)\+ ([^,;]+)", text)
    if open_ended:
        return whole(open_ended[1]), None, open_ended[2]
    found = re.fullmatch(rf"(?i)(?P<range>{RANGE}) (?P<name>[^,;]+)", text)
    limits = span(found["range"]) if found else None
    if found and limits and 0 < limits[0] < limits[1]:
        return *limits, found["name"]
    return None


# Prices

_MODEL = r"(?:model|figure|fig|miniature|man)s?\b"
_RATE = rf"(?: each| apiece|(?: per | an? | ?/ ?(?:per )?)(?:{_MODEL}|(?:unit|stand|base)\b))"
_AMOUNT = rf"(?:[-+−]? ?\d(?:[\d.,]*\d)?(?: ?{POINTS})?|free\b|no (?:extra |additional )?cost)"
_TOGETHER = rf" (?:for (?!a pair)({WHOLE})|(?:per|a|for a|the) pair)"
_FIRST_FREE = rf"(?:the )?(?:first|1st) (?:({WHOLE}) )?(?:is |are )?free"
BUNDLE = re.compile(rf"(?i)(.+?)(?:[,;\n]\s*(?:or )?| or | (?=\())\(?({_AMOUNT}){_TOGETHER}\)?")
_PRICE_IN_A_PHRASE = re.compile(
    r"(?i)(?:,? (?:for|at|costing)(?: a cost of| an extra| an additional)? | ?\(|,? (?=\+)|: "
    rf"|(?: [-–—@]| ?(?<!\.)\.{{2,}}| ?…)? (?=\d[\d.,]{{0,9}} ?{POINTS}(?!\w)))"
    rf"({_AMOUNT}{_RATE}?(?:,? or {_AMOUNT}(?:{_RATE}|{_TOGETHER})?)*(?:[,;] {_FIRST_FREE})?)"
    r"\)?(?=$|[:,]| or | to )"
)


def first_free(text: str) -> int | None:
    """Read how many are free from "the first is free" or "first 2 free"."""
    found = re.fullmatch(_FIRST_FREE, text, re.IGNORECASE)
    return whole(found[1] or "1", 0) if found else None


def read_price(text: str) -> Price:
    """Read "+25 points each", "1 a model", "2, first free" or "75, or 125 for 2"."""
    text = text.strip()[:200]
    free = 0
    bundle = None
    found = re.search(rf"(?i)(?:^|[,;/(] ?){_FIRST_FREE}(?:\)?$|[,;/] ?(?:then )?)", text)
    if found:
        free = whole(found[1] or "1")
        text = (text[: found.start()] + text[found.end() :]).strip()
    found = BUNDLE.fullmatch(text)
    if found:
        text = found[1]
        bundle = (whole(found[3] or "2"), _points(found[2]))
    rate = re.search(rf"(?i){_RATE}$", text)
    if rate is None:
        return Price(_points(text), bundle is not None, False, bundle, free)
    is_per_model = bool(re.search(rf"(?i)\b{_MODEL}", rate[0]))
    return Price(_points(text[: rate.start()]), True, is_per_model, bundle, free)


def _points(text: str) -> Exact:
    if re.fullmatch(r"(?i)no (?:extra |additional )?cost", text):
        return 0
    points = read_points(re.sub(r"(?i)^at ", "", text.strip()))
    if points is None:
        raise ValueError(f"“{text[:20]}” is not a number.")
    return points


def read_prices(text: str) -> list[Price]:
    """Read one price, or one for each way, as in "+100 or +150 points each"."""
    if BUNDLE.fullmatch(text[:200]):
        return [read_price(text)]
    prices = [read_price(each) for each in re.split(r"(?i),? or ", text)]
    last = prices[-1]
    return [each._replace(is_each=last.is_each, is_per_model=last.is_per_model) for each in prices]


def without_prices(text: str) -> tuple[str, list[Price]]:
    """Take the prices out of a phrase."""
    found = list(_PRICE_IN_A_PHRASE.finditer(text))
    if found and text[found[-1].end() :].startswith((" or ", ", or ")):
        raise ValueError("Give one price for all of its choices, or one for each.")
    prices = [price for each in found for price in read_prices(each[1])]
    return _PRICE_IN_A_PHRASE.sub("", text), prices
