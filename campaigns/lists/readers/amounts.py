"""Which of a line's numbers is its points."""

import re
from dataclasses import dataclass

from campaigns.lists.readers.parsed import Place, Style
from config.lib.tables.words import POINTS
from rules.engine import Exact
from rules.imports.values import read_amount

MOST_MODELS = 20
"""Beside a larger number, one up to this is taken for a count."""
YEARS = range(1900, 1990)
"""Those that stand in the names of historical units."""

# A plain space groups thousands only where the number is clearly one: not in "Panzer 4 120".
_GROUPED = (
    rf"(?<=[(\[])[1-9]\d? \d{{3}}|(?:(?<=[-:=] )|^)[1-9]\d? \d{{3}}(?= ?/| ?{POINTS})"
    r"|(?<!\w)[1-9] 0\d\d|[1-9]\d{0,2}(?:[.,'’\xa0\u202f]\d{3}){1,2}"
)
_NUMBER = re.compile(
    rf"(?<!\d)(?<!\d[.,/])(?P<number>(?:{_GROUPED}|\d{{1,8}})(?:[.,]\d{{1,2}})?)(?![.,]?\d)"
    r"(?P<cap>(?! / \d\d? [^\W\d]) ?(?:/|of) ?(?:\d \d\d0|\d[\d.,]{0,8}))?"
    rf"(?P<word>\s{{0,2}}{POINTS}(?!\w)| ?p\b)?",
    re.IGNORECASE,
)
_TIME = re.compile(r"\b(?:[012]\d|(?<=at )\d):[0-5]\d\b")
_OPENS_A_REMARK = re.compile(r"(?i) ?[,;+]| (?:with|incl)")
_POINTS_ALONE = re.compile(rf"(?i)[(\[,;] ?[\d.,]{{1,12}} ?{POINTS} ?(?:[)\],]|$)")
_REMARK_FOLLOWS = re.compile(r"\.?$|\.? |[,;:!?(\[\t、，；]")


@dataclass(frozen=True, slots=True)
class ListAmount:
    value: Exact
    start: int
    """The place of the number, or of the bracket that it stands in."""
    end: int
    style: Style
    sign: str


def amounts_in(text: str) -> list[ListAmount]:
    amounts = []
    brackets = _brackets(text)
    for match in _NUMBER.finditer(_TIME.sub(lambda time: "." * len(time[0]), text)):
        start, end = match.span()
        opening = brackets[start]
        place = _place(text, match, opening)
        if place is None:
            continue
        style = Style(place, bool(match["word"]))
        sign = text[start - 1 : start]
        if sign != "+" and (opening is None or text[start - 2 : start - 1] not in " (["):
            sign = ""
        # No tool writes three decimals, so 1,240 and 1.240 are both thousands.
        value = read_amount(re.sub(r"[.,](?=\d{3})", "", match["number"]))
        if opening is not None:
            closing = re.search(r"[)\]]", text[end : end + 80])
            start = opening
            end += closing.end() if closing else 0
        amounts.append(ListAmount(-value if sign in ("-", "−") else value, start, end, style, sign))
    return amounts


def _brackets(text: str) -> list[int | None]:
    """Find, for each place, where the innermost bracket around it opens."""
    openings: list[int] = []
    found = []
    for place, character in enumerate(text):
        if character in "([":
            openings.append(place)
        elif character in ")]" and openings:
            openings.pop()
        found.append(openings[-1] if openings else None)
    return found


def _place(text: str, match: re.Match[str], opening: int | None) -> Place | None:
    """Say where a number stands. None if it cannot be points, as in "T-34" or "6 Rifle stands"."""
    start, end = match.span()
    before = text[max(start - 4, 0) : start]
    after = text[end : end + 12]
    if match["cap"]:
        return Place.OUT_OF_A_CAP if match["word"] or _is_a_cap(match, before, after) else None
    if re.match(r"(?i) ?limit", after):
        return None
    if opening is not None:
        return _place_in_brackets(text, match, opening)
    if not (match["word"] or _REMARK_FOLLOWS.match(after)):
        return None
    if start == 0:
        return Place.LEADING if match["word"] or re.match(r"$| ?[-–—:|\t]", after) else None
    is_separated = re.search(r"(?: [-–—]|[-–—] |[:=@|;,\t]|\.\.|…|[)\]] ) *$", before)
    is_joined = re.search(r"[^\W\d]{3}-$", before) and not after
    if not (match["word"] or is_separated or is_joined or before[-1] in " +~"):
        return None
    if not match["word"] and re.match(r" [^\W\d]", after):
        return Place.BEFORE_A_WORD
    return Place.AFTER_A_SEPARATOR if is_separated else Place.AFTER_THE_NAME


def _is_a_cap(match: re.Match[str], before: str, after: str) -> bool:
    """Tell points over a cap from a date, or from "T-34/85"."""
    cap = int(re.sub(r"\D", "", match["cap"]))
    stands_alone = not re.search(r"\w-$", before) and not re.match(r"[/\w]", after)
    return stands_alone and cap >= 100 and cap % 25 == 0


def _place_in_brackets(text: str, match: re.Match[str], opening: int) -> Place | None:
    is_round = text[opening] == "("
    after = text[match.end() : match.end() + 12].strip()
    is_alone = text[opening + 1 : match.start()].strip() in ("", "+", "-") and after[:1] in ")]"
    touches_a_word = bool(text[opening - 1 : opening].strip())
    ends_a_name = after == ")" and len(match[0]) > 1 and "," not in text
    is_a_rating = is_round and touches_a_word and len(match[0]) < 3 and not ends_a_name
    if not match["word"] and (is_a_rating or not is_alone):
        return None
    return Place.IN_ROUND_BRACKETS if is_round else Place.IN_SQUARE_BRACKETS


def choose(text: str, amounts: list[ListAmount]) -> tuple[ListAmount, bool]:
    """Choose the line's own points, and tell whether another of its numbers could as well be."""
    first = amounts[0]
    last = amounts[-1]
    worded = [each for each in amounts if each.style.is_worded]
    if worded and text[worded[0].end :].lstrip().startswith(":"):
        return worded[0], False  # its parts follow
    closes = last.style.place is Place.AFTER_A_SEPARATOR and not text[last.end :].strip(" .")
    if closes and all(each.value <= last.value for each in amounts):
        return last, any(is_a_price(each) and each.style == last.style for each in amounts[:-1])
    if first.style.place is Place.LEADING and (first.style.is_worded or not worded):
        return first, first.value < last.value
    if worded:
        chosen, is_doubtful = _with_a_word(text, amounts, worded[0])
        return chosen, is_doubtful or len(worded) > 1
    if is_a_price(first) and re.fullmatch(r"(?: ?\+ ?\d+)+", text[first.end :]):
        return first, True
    chosen = _likeliest(amounts)
    has_rival = any(each.value > chosen.value for each in amounts)
    has_twin = sum(each.style == chosen.style and each.value > MOST_MODELS for each in amounts) > 1
    return chosen, has_rival or has_twin or _sum_follows(text, chosen)


def is_a_price(amount: ListAmount) -> bool:
    return amount.value > MOST_MODELS and amount.style.place is not Place.BEFORE_A_WORD


def _with_a_word(
    text: str, amounts: list[ListAmount], worded: ListAmount
) -> tuple[ListAmount, bool]:
    """Choose the 100 of "Captain 100 (sword 15 pts)", but the 60 of "Flak 88 (60 pts)"."""
    rivals = [
        each
        for each in amounts[: amounts.index(worded)]
        if each.value > max(worded.value, MOST_MODELS) and each.value not in YEARS
    ]
    if not rivals:
        return worded, _sum_follows(text, worded)
    rival = max(rivals, key=lambda each: each.value)
    rest = text[rival.end :]
    is_in_a_remark = worded.style.is_bracketed or _OPENS_A_REMARK.match(rest)
    is_a_part = is_a_price(rival) and 2 * worded.value <= rival.value
    if is_in_a_remark and is_a_part and not _POINTS_ALONE.search(rest):
        return rival, True
    has_words_between = re.search(r"[^\W\d]{3}", text[rival.end : worded.start])
    return worded, bool(has_words_between) or is_a_part or _sum_follows(text, worded)


def _likeliest(amounts: list[ListAmount]) -> ListAmount:
    """Choose among numbers without a word for points."""
    undated = [each for each in amounts if each.value not in YEARS]
    amounts = undated if any(map(is_a_price, undated)) else amounts
    loose = (Place.AFTER_THE_NAME, Place.BEFORE_A_WORD)
    marked = [each for each in amounts if each.style.place not in loose]
    plain = [each for each in amounts if each.style.place is Place.AFTER_THE_NAME]
    largest = max(reversed(amounts), key=lambda each: each.value)
    chosen = max(reversed(marked), key=lambda each: each.value, default=(plain or [largest])[-1])
    # As in "Rifles 100 (10)".
    is_a_count = chosen.value <= MOST_MODELS and largest.value >= 3 * chosen.value
    return largest if is_a_count and is_a_price(largest) else chosen


def _sum_follows(text: str, amount: ListAmount) -> bool:
    return bool(re.match(r" ?\(? ?(?:[+*×x] ?\d+(?! ?\w)|\+.*\d\d)", text[amount.end :]))
