"""Which of a line's numbers is its points."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.readers.listing import POINTS
from rules.engine.exact import Exact
from rules.uploads import read_amount

AFTER_A_SEPARATOR = "separated"
OUT_OF_A_CAP = "out of"
PLAIN = "plain"
WORDED = " with word"

# A plain space groups thousands only where the number clearly starts: not in "Panzer 4 120".
_GROUPED = (
    r"(?:(?<=[(\[])|(?<=[-:=] )|^)[1-9]\d?(?: \d{3})|[1-9]\d{0,2}(?:[.,'’\xa0\u202f]\d{3}){1,2}"
)
_NUMBER = re.compile(
    rf"(?<!\d)(?<!\d[.,/])(?P<number>(?:{_GROUPED}|\d{{1,8}})(?:[.,]\d{{1,2}})?)(?![.,]?\d)"
    r"(?P<cap> ?(?:/|of) ?\d[\d.,]{0,8}(?: \d{3})?)?"
    rf"(?P<word>\s{{0,2}}{POINTS}(?!\w)| ?p\b)?",
    re.IGNORECASE,
)
_REMARK_FOLLOWS = re.compile(r"\.?$|\.? |[,;:!(\[\t]")


@dataclass(frozen=True, slots=True)
class Amount:
    value: Exact
    start: int
    """Of the number, or of the bracket that it stands in."""
    end: int
    style: str
    sign: str

    @property
    def is_worded(self) -> bool:
        return self.style.endswith(WORDED)


def amounts_in(text: str) -> list[Amount]:
    return list(_amounts(text))


def _amounts(text: str) -> Iterator[Amount]:
    brackets = _brackets(text)
    for match in _NUMBER.finditer(text):
        start, end = match.span()
        opening = brackets[start]
        style = _style(text, match, opening)
        if not style:
            continue
        sign = text[start - 1 : start]
        if sign != "+" and (opening is None or text[start - 2 : start - 1] not in " (["):
            sign = ""
        # No tool writes three decimals, so 1,240 and 1.240 are both thousands.
        value = read_amount(re.sub(r"[.,](?=\d{3})", "", match["number"]))
        if opening is not None:
            closing = re.search(r"[)\]]", text[end : end + 80])
            start, end = opening, end + (closing.end() if closing else 0)
        yield Amount(-value if sign in ("-", "−") else value, start, end, style, sign)


def _brackets(text: str) -> list[int | None]:
    """For each place, where the innermost bracket around it opens."""
    openings: list[int] = []
    found = []
    for place, character in enumerate(text):
        if character in "([":
            openings.append(place)
        elif character in ")]" and openings:
            openings.pop()
        found.append(openings[-1] if openings else None)
    return found


def _style(text: str, match: re.Match[str], opening: int | None) -> str:
    """Empty if the number cannot be points, as in "Tough(3)", "T-34" or "6 Rifle stands"."""
    start, end = match.span()
    before, after = text[max(start - 4, 0) : start], text[end : end + 12]
    word = WORDED if match["word"] else ""
    if match["cap"]:
        is_a_cap = len(re.sub(r"\D", "", match["cap"])) > 2 and not re.match(r"[/\w]", after)
        return OUT_OF_A_CAP + word if word or is_a_cap else ""
    if re.match(r"(?i) ?limit", after):
        return ""
    if opening is not None:
        is_alone = (
            text[opening + 1 : start].strip() in ("", "+", "-") and after.lstrip()[:1] in ")]"
        )
        is_rating = (
            text[opening] == "(" and text[opening - 1 : opening].strip() and match[0][2:] == ""
        )
        return text[opening] + word if word or (is_alone and not is_rating) else ""
    if not (word or _REMARK_FOLLOWS.match(after)):
        return ""
    if start == 0:
        return "leading" + word if word or re.match(r"$| ?[-–—:|\t]", after) else ""
    if re.search(r"(?: [-–—]|[-–—] |[:=@|;,\t]|\.\.|…|[)\]] ) *$", before):
        return AFTER_A_SEPARATOR + word
    is_joined = re.search(r"[^\W\d]{3}-$", before) and not after
    return PLAIN + word if word or is_joined or before[-1] in " +" else ""


def choose(text: str, amounts: list[Amount]) -> tuple[Amount, bool]:
    """The line's own points, and whether another of its numbers could as well be."""
    last = amounts[-1]
    closes = last.style.startswith(AFTER_A_SEPARATOR) and not text[last.end :].strip(" .")
    worded = [each for each in amounts if each.is_worded]
    if worded and text[worded[0].end :].lstrip().startswith(":"):
        return worded[0], False  # its parts follow
    if amounts[0].style.startswith("leading") and (amounts[0].is_worded or not worded):
        return amounts[0], amounts[0].value < last.value
    if closes and all(each.value <= last.value for each in amounts):
        return last, False
    if worded:
        return worded[0], len(worded) > 1 or _sum_follows(text, worded[0])
    marked = [each for each in amounts if each.style != PLAIN and not _counts(text, each)]
    chosen = max(reversed(marked), key=lambda each: each.value, default=last)
    if not marked and text[last.end :].strip(" ."):
        chosen = max(amounts, key=lambda each: each.value)
    has_rival = any(each.value > chosen.value for each in amounts)
    has_second = sum(each.style == chosen.style and each.value > 20 for each in amounts) > 1
    return chosen, has_rival or has_second or _sum_follows(text, chosen)


def _counts(text: str, amount: Amount) -> bool:
    """As in ", 2 hooks"."""
    is_loose = amount.style == AFTER_A_SEPARATOR
    return is_loose and amount.value <= 20 and bool(re.match(r" \w", text[amount.end :]))


def _sum_follows(text: str, amount: Amount) -> bool:
    return bool(re.match(r" ?\(? ?[+*×x] ?\d+(?! ?\w)", text[amount.end :]))
