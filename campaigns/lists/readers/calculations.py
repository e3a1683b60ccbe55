"""Points that are written as a calculation: "2 x 45 pts", "45 pts x 2" or "(100 + 20)"."""

import re
from dataclasses import dataclass

from campaigns.lists.readers.amounts import MOST_MODELS
from config.lib.tables.words import POINTS
from rules.engine import Exact, parse_number, show

MOST_WHEELS = 8
"""Up to this, "6x6" is a truck."""

_NUMBER = r"\d{1,4}(?:[.,]\d\d?)?(?![.,]?\d)"
_WORD = rf" ?{POINTS}(?![^\W\dx])"
_REMARK = r" (?!(?:mm|cm|inch\w*)\b)[^\W\d]\D{0,80}$"
_CALCULATION = re.compile(
    r"(?<=\()(?P<base>\d{1,4}) ?\+ ?(?P<addition>\d{1,4})(?=\)$)"
    rf"|(?<![\w.,/])(?P<first>{_NUMBER})(?P<first_word>{_WORD})?(?P<sign> ?[x×*] ?| à )"
    rf"(?P<second>{_NUMBER})(?P<second_word>{_WORD})?(?: each)?"
    rf"(?= ?(?:$|\.$|[,;+=()\[\]])| [/|] |{_REMARK})",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Calculation:
    value: Exact
    price: Exact
    """The line's points, if it is no calculation after all."""
    is_doubtful: bool = False


def work_out(text: str) -> tuple[str, list[Calculation]]:
    """Put the result in place of each calculation in a line, and list those too."""
    found = []

    def result(match: re.Match[str]) -> str:
        calculation = _calculation(match)
        if calculation is None:
            return match[0]
        found.append(calculation)
        if re.match(r" ?=", text[match.end() : match.end() + 2]):
            return ""  # the line gives the result itself
        return show(calculation.value) + (match["first_word"] or match["second_word"] or "")

    return _CALCULATION.sub(result, text), found


def _calculation(match: re.Match[str]) -> Calculation | None:
    if match["base"]:
        return Calculation(int(match["base"]) + int(match["addition"]), int(match["base"]))
    first = parse_number(match["first"])
    second = parse_number(match["second"])
    if match["first_word"]:
        return Calculation(first * second, first)
    price = max(first, second)
    if match.string.endswith(("(", "["), 0, match.start()):
        return Calculation(first * second, price)
    if price <= MOST_WHEELS and match["sign"] == "x" and not match["second_word"]:
        return None
    # A large first number may end the name, as in "Flak 88 x 2", or be the price of all.
    return Calculation(first * second, price, is_doubtful=first > MOST_MODELS)
