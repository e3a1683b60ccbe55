"""Read names, and lists such as "One Captain and twelve Riflemen". Faults are ValueErrors."""

import re
from collections.abc import Callable, Sized
from typing import NamedTuple

from config.lib.tables.words import POINTS
from rules.engine import MAX_IN_ONE_FIELD, NAME_LENGTH
from rules.imports.cells.amounts import (
    NO_CALIBRE,
    RANGE,
    SMALL,
    TENS,
    WHOLE,
    whole,
)
from rules.imports.values import NOTHING

IsKnown = Callable[[str], bool]

MOST_WORDS_IN_A_NAME = 7


class Named(NamedTuple):
    number: int
    name: str


_QUOTED = r"(?<!\S)[\"“][^\"“”]{1,80}[\"”]"
_GRAMMAR = (
    "between|up|to|for|with|without|each|per|every|any|all|both|may|must|can|cannot|if|unless|"
    "only|than|instead|either|or|and|plus|optional|add|replace|is|are|has|have|not|no|following|"
    "enough|which|that|same|as|but|when|while|several|some|many|half|pair|dozen|number|remove|"
    "min|minimum|max|maximum|its|their|"
    f"{SMALL}|{TENS}"
)
_NOT_A_NAME = [
    rf"(?<![\w'’-])(?:{_GRAMMAR})(?![\w'’-])",
    r"^(?i:between|up to|any|all|each|may|must|add|replace|either|enough|several|some) ",
    r"^(?:the|additional|extra|more|further|unit|formation)$",
    # A price, a range or a die
    rf"(?i:\d ?{POINTS}(?!\w))|(?:^| )[+−-]\d|^\d+ ?(?:[-–—+/] ?(?:\d|$)|[+/]|$)",
    r"^\d*[Dd]\d+(?:\+\d+)? |:",
    # Other words before or between names, as in "spare Tanks" or "Tank towing Gun"
    r"^[a-z]\S* .*\b[A-Z]|\b[A-Z].* (?:[a-z]{4,}|\d+) [A-Z][a-z]",
]
_NOUN = r"(?i: units?)$| (?:characters?|models?|figures?|stands?|upgrades?)$"


def split(text: str, separator: str) -> list[str]:
    """Cut at a pattern, but not within brackets or quotes."""
    pieces = []
    start = 0
    for found in re.finditer(rf"\([^()]*\)|{_QUOTED}|(?P<cut>{separator})", text):
        if found["cut"] is not None:
            pieces.append(text[start : found.start()])
            start = found.end()
    pieces.append(text[start:])
    stripped = [piece.strip(" .") for piece in pieces]
    kept = [piece for piece in stripped if piece.casefold() not in NOTHING]
    check_count(kept)
    return kept


def check_count(things: Sized) -> None:
    if len(things) > MAX_IN_ONE_FIELD:
        raise ValueError(f"It can list at most {MAX_IN_ONE_FIELD} things.")


def parts(text: str) -> list[str]:
    return split(text, r"[,;\n]")


def read_name(text: str, is_known: IsKnown) -> str:
    """Read a model's name, without words such as "additional" and "units" around it."""
    if is_known(text):
        return text
    name = re.sub(_NOUN, "", re.sub(r"^(?:additional|extra|more|further) ", "", text))
    return name if is_known(name) else new_name(name)


def new_name(name: str) -> str:
    """Check that words which name nothing yet can be a name. In quotes, any can."""
    if re.fullmatch(_QUOTED, name):
        return name[1:-1]
    is_long = len(name) > NAME_LENGTH or len(name.split()) > MOST_WORDS_IN_A_NAME
    if is_long or any(re.search(pattern, name) for pattern in _NOT_A_NAME):
        raise ValueError(
            f"“{name[:60]}” is not understood. Say it as the examples do, "
            "or put it in quotes if it is a name."
        )
    return name


def _count_and_name(text: str) -> tuple[int | None, str]:
    before = re.fullmatch(rf"(?i)({WHOLE})(?: ?× ?| ?x | {NO_CALIBRE})(.+)", text)
    if before:
        return whole(before[1]), before[2]
    after = re.fullmatch(r"(?i)(.+?)(?: x| ?×) ?(\d+)", text)
    if after:
        return whole(after[2]), after[1]
    return None, text


def is_counted(text: str, is_known: IsKnown) -> bool:
    return not is_known(text) and _count_and_name(text)[0] is not None


def cut_list(text: str, separator: str, is_known: IsKnown) -> list[str]:
    """Cut a list, unless all of it is one name, such as "2 Sword and Board"."""
    if is_known(text) or is_known(_count_and_name(text)[1]):
        return [text]
    return split(text, separator)


def cut_parts(text: str, separator: str, is_known: IsKnown) -> list[str]:
    """Cut a list at its commas, and then each part at the separator."""
    return [each for part in parts(text) for each in cut_list(part, separator, is_known)]


def listed_together(text: str, is_known: IsKnown) -> list[str]:
    return cut_parts(text, r"(?i:(?:^| )(?:and|plus|&|\+) )", is_known)


def read_named(text: str, is_known: IsKnown) -> Named:
    if is_known(text):
        return Named(1, text)
    count, name = _count_and_name(text)
    return Named(count or 1, read_name(name, is_known))


def read_models(text: str, is_known: IsKnown) -> list[Named]:
    """Read what something always has, such as "One Captain and twelve Riflemen"."""
    for part in parts(text):
        if is_known(part) or is_known(_count_and_name(part)[1]):
            continue
        if re.search(rf"(?i)(?:^| and ){RANGE} |^\d+\+? ?$", part):
            raise ValueError(
                f"“{part[:60]}” is not a number and a name. "
                "Give the fewest here, and make the rest an option with a Range."
            )
        if is_choice(part) or part.casefold().startswith("any "):
            raise ValueError(f"“{part[:60]}” is a choice. Give each way a row of its own.")
    return [read_named(each, is_known) for each in listed_together(text, is_known)]


def read_alternatives(text: str, is_known: IsKnown) -> list[str]:
    """Read names such as "Bike, Trike or Buggy"."""
    names = cut_parts(text, r"(?i:(?:^| )(?:and/or|or|and) )", is_known)
    return [read_name(name, is_known) for name in names]


def is_choice(text: str) -> bool:
    return len(split(text, "(?i: or )")) > 1
