"""Lines with several numbers, which only the rest of the list explains."""

import re
import statistics
from collections.abc import Iterator, Sequence

from campaigns.lists.readers import limits
from campaigns.lists.readers.amounts import MOST_MODELS, ListAmount, amounts_in
from campaigns.lists.readers.calculations import work_out
from campaigns.lists.readers.lines import UNMARKED, is_total, read_body, take_thousands
from campaigns.lists.readers.parsed import (
    LineRole,
    ListLine,
    Place,
    give,
    having,
    notice_of,
    sum_of,
)
from rules.engine import Exact, parse_number

_COST = r"(?:[^\W\d]{1,5}:? ?)?(\d{1,4}(?:[.,]\d\d?)?)(?: ?[^\W\d]{1,5})?"
_PAIR = re.compile(rf" ?[(\[]{_COST}(?: ?[|/;] ?|, ){_COST}[)\]]\.?$")
_AND = r"and|und|et|en|och|og|e|i|y|a|и|&"
_MARKS = rf",(?!\d) ?|; ?|\. |[\t、，；]| (?:[/|•·]|{_AND}) "
_BETWEEN = re.compile(rf"[(\[)\]]|(?P<mark>{_MARKS})")
# Among other lines, "Captain 100 + horse 40 = 140" is one formation.
_BETWEEN_IF_ALONE = re.compile(rf"[(\[)\]]|(?P<mark>{_MARKS}| [+=] )")


def read_pairs(lines: Sequence[ListLine]) -> list[ListLine]:
    """Read a list that gives two costs in brackets, "(1.5 | 22)". The larger ones are points."""
    pairs = {}
    for line in having(lines, LineRole.TEXT, LineRole.FORMATION, LineRole.TOTAL):
        pair = _PAIR.search(line.body, max(len(line.body) - 50, 1))
        if pair and not line.style.is_worded and not is_total(line.body[: pair.start()]):
            pairs[line] = pair
    others = [line for line in having(lines, LineRole.FORMATION) if line not in pairs]
    has_bars = all("|" in pair[0] for pair in pairs.values())
    if has_bars:
        others = [line for line in others if not line.style.is_bracketed]
    priced = [line for line in others if line.style.is_worded or line.points > MOST_MODELS]
    if not pairs or not (has_bars or _are_most(list(pairs), priced)):
        return []
    sums = {n: sum(parse_number(pair[n]) for pair in pairs.values()) for n in (1, 2)}
    lesser, larger = sorted(sums, key=lambda n: sums[n])
    for line, pair in pairs.items():
        read_body(line, f"{line.body[: pair.start()]} ({pair[larger]} pts)")
        line.rivals = (parse_number(pair[lesser]),)
    give(LineRole.OTHER, set(others) - set(priced))
    return list(pairs)


def _are_most(pairs: Sequence[ListLine], priced: Sequence[ListLine]) -> bool:
    """Say whether the only other prices could be a title and a total."""
    inside = [line for line in priced if pairs[0].number < line.number < pairs[-1].number]
    return len(pairs) > 1 and len(priced) <= 2 and not inside


def group_the_title(lines: Sequence[ListLine]) -> None:
    """Read "Patrol 1 200" as 1200 points, if that is what the other lines come to."""
    formations = having(lines, LineRole.FORMATION)
    if len(formations) > 2 and formations[0].thousands:
        title, *rest = formations
        if title.thousands + title.points == sum_of(rest):
            take_thousands(title)


def split(lines: Sequence[ListLine]) -> tuple[list[ListLine], list[str]]:
    """Make a line of each formation that shares one with others, and return the notices too."""
    priced = having(lines, LineRole.FORMATION, LineRole.TOTAL)
    formations = having(priced, LineRole.FORMATION)
    if not priced:
        return list(lines), []
    depth = min((line.depth for line in formations if line.depth >= UNMARKED), default=UNMARKED)
    usual = statistics.median_low(line.points for line in formations or priced)
    result: list[ListLine] = []
    doubtful = []
    for line in lines:
        may_split = line.role in (LineRole.FORMATION, LineRole.TOTAL) and line.depth == depth
        is_alone = formations in ([], [line])
        pieces = _pieces(line, is_alone=is_alone) if may_split and line.has_several_numbers else []
        if pieces and (is_alone or _are_formations(pieces, usual)):
            result += pieces
            if not (is_alone and _is_plain_list(pieces)):
                doubtful.append(line)
        else:
            result.append(line)
        limits.check(len(result) - len(lines), limits.MAX_PRICED_LINES, "lines with points")
    limits.check_priced(result)
    return result, notice_of(doubtful, "Each price in these is taken as a formation of its own")


def _pieces(line: ListLine, *, is_alone: bool) -> list[ListLine]:
    """Read each priced stretch of a line. The result is empty unless all can stand alone."""
    pieces = []
    for text in _stretches(work_out(line.body)[0], is_alone=is_alone):
        piece = ListLine(line.number, text, depth=line.depth, sender=line.sender)
        read_body(piece, text)
        if piece.role is LineRole.TEXT or not (piece.name or is_alone):
            return []
        pieces.append(piece)
    formations = having(pieces, LineRole.FORMATION)
    styles = {piece.style for piece in formations}
    if len(formations) < 2 or not (is_alone or len(styles) == 1):
        return []
    parts_follow = re.search(r"(?:[)\]]|\d ?[^\W\d]{0,10}):", pieces[0].text)
    return [] if parts_follow or " … " in line.body else pieces


def _stretches(text: str, *, is_alone: bool) -> Iterator[str]:
    """Cut a line at each mark that follows a price, outside brackets."""
    between = _BETWEEN_IF_ALONE if is_alone else _BETWEEN
    found = amounts_in(text)
    prices = [each for each in found if not _is_a_count(each, text, between)]
    cuts = list(_marks(text, between))
    if is_alone and not cuts:
        prices = _prices_without_marks(found)
        cuts = [(each.end, each.end) for each in prices]
    if is_alone and len(prices) > 2 and prices[0].value == sum(p.value for p in prices[1:]):
        cuts = sorted([(prices[0].end, prices[0].end + 1), *cuts])  # after a title
    start = 0
    waiting = [each.end for each in reversed(prices)]
    for mark_start, mark_end in cuts:
        has_price = False
        while waiting and waiting[-1] <= mark_start + 1:
            has_price = waiting.pop() > start
        if has_price and waiting:
            yield text[start:mark_start].strip()
            start = mark_end
    yield text[start:].strip()


def _is_a_count(amount: ListAmount, text: str, between: re.Pattern[str]) -> bool:
    """Tell the 30 of "Rifles 100, 30 men" from the 275 of "Herons 275 painted"."""
    if amount.style.place is not Place.BEFORE_A_WORD or between.match(text, amount.end):
        return False
    follows_a_name = text[amount.start - 2 : amount.start - 1].isalpha()
    return amount.value <= MOST_MODELS or not follows_a_name


def _prices_without_marks(found: Sequence[ListAmount]) -> list[ListAmount]:
    """Find the prices in "Scouts (75) Tanks (200)". Two bare numbers could be "Flak 88 Team 60"."""
    clear = [each for each in found if each.style.is_worded or each.style.is_bracketed]
    large = [each for each in found if each.value > MOST_MODELS]
    return clear or (large if len(large) > 2 else [])


def _marks(text: str, between: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    open_brackets = 0
    for match in between.finditer(text):
        if not match["mark"]:
            open_brackets = max(open_brackets + (1 if match[0] in "([" else -1), 0)
        elif not open_brackets:
            yield match.span()


def _is_plain_list(pieces: Sequence[ListLine]) -> bool:
    """Say whether each piece is one formation, with no name beside it that lacks its points."""
    has_more = any(any(_marks(piece.text, _BETWEEN)) for piece in pieces)
    return not has_more and _are_formations(pieces, pieces[0].points)


def _are_formations(pieces: Sequence[ListLine], usual: Exact) -> bool:
    """Tell "Tanks 200, Scouts 75" from "Captain 100, sword 15"."""
    first, *rest = having(pieces, LineRole.FORMATION)
    if first.name[:1].isupper() and any(piece.name[:1].islower() for piece in rest):
        return False
    largest = max(piece.points for piece in rest)
    return 3 * largest >= min(usual, first.points) and 8 * largest >= usual
