"""Other readings of a list, for when the first does not come to the total that it states."""

import itertools
import statistics
import string
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from campaigns.lists.readers.lines import UNMARKED, speaks_of_a_total, take_thousands
from campaigns.lists.readers.parsed import (
    LINES_NAMED,
    PLAIN,
    LineRole,
    ListLine,
    Place,
    Style,
    give,
    having,
    named,
    notice_of,
    sum_of,
)
from rules.engine import Exact, show

MOST_TRIED = 40
MOST_AT_ONCE = 3
"""These two limits leave some 10,000 sets of rereadings to add up."""
LEFT_OUT = "To match the total, these are left out"
TAKEN_TOO = "To match the total, these are formations too"
LONGEST_SECTION = 30
ONE_IN = 3
"""So few lines with a bare number, in a list of one other style, may be names: "Flak 88"."""


@dataclass
class Rereading:
    """Another way to take some lines."""

    lines: list[ListLine]
    change: Exact
    """What it adds to the list's total."""
    apply: Callable[[], None]
    notice: str = ""


def _as_role(lines: list[ListLine], role: LineRole, notice: str = "") -> Rereading:
    counts = role in (LineRole.FORMATION, LineRole.ADDITION)
    change = sum_of(lines) if counts else -sum_of(lines)
    return Rereading(lines, change, partial(give, role, lines), notice)


def _as_price_of_one(lines: list[ListLine], notice: str = "") -> Rereading:
    def apply() -> None:
        for line in lines:
            if line.style.place is Place.IN_A_CELL:  # a sheet counts figures, and a list formations
                line.points *= line.count
                line.count = 1
            line.copies = line.count

    change = sum(line.points * (line.count - line.copies) for line in lines)
    return Rereading(lines, change, apply, notice)


def _with_points(points: dict[ListLine, Exact]) -> Rereading:
    def apply() -> None:
        for line, value in points.items():
            line.points = value

    change = sum((value - line.points) * line.copies for line, value in points.items())
    values = ", ".join(show(value) for value in list(points.values())[:LINES_NAMED])
    return Rereading(list(points), change, apply, f"To match the total, {values} is read in")


def _with_thousands(lines: list[ListLine]) -> Rereading:
    def apply() -> None:
        for line in lines:
            take_thousands(line)

    return Rereading(lines, sum(line.thousands * line.copies for line in lines), apply)


def comes_to(lines: Sequence[ListLine], change: Exact = 0) -> set[Exact]:
    """Total the lines, without the points that belong to no formation, and with them."""
    total = sum_of(having(lines, LineRole.FORMATION, LineRole.ADDITION)) + change
    return {total, total + sum_of(having(lines, LineRole.EXTRA))}


def balance(lines: Sequence[ListLine], stated: Collection[Exact]) -> list[str]:
    """Make the fewest rereadings that bring the list to its total, and return the notices."""
    gaps = {total - now for total in stated for now in comes_to(lines)}
    formations = having(lines, LineRole.FORMATION)
    if not gaps or 0 in gaps or not formations:
        return []
    possible = itertools.chain(_of_the_layout(lines), _of_numbers(formations))
    rereadings = list(itertools.islice((each for each in possible if each.change), MOST_TRIED))
    for count in range(1, MOST_AT_ONCE + 1):
        for chosen in itertools.combinations(rereadings, count):
            if sum(each.change for each in chosen) in gaps and _are_apart(chosen):
                for each in chosen:
                    each.apply()
                return [f"{each.notice}: {named(each.lines)}." for each in chosen if each.notice]
    return []


def _are_apart(rereadings: Sequence[Rereading]) -> bool:
    pairs = itertools.combinations(rereadings, 2)
    return all(set(one.lines).isdisjoint(other.lines) for one, other in pairs)


def _of_the_layout(lines: Sequence[ListLine]) -> Iterator[Rereading]:
    """List the rereadings that take all the lines of some kind in another way."""
    formations = having(lines, LineRole.FORMATION)
    yield _as_price_of_one([line for line in formations if line.count > line.copies])
    styles = {line.style for line in formations}
    priced = [line for line in having(lines, LineRole.PART) if _is_priced(line, styles)]
    for parts in _by_bullet(priced):
        yield _counting(parts, formations)
    headings = [line for line in having(lines, LineRole.HEADING) if line.points]
    yield _as_role(headings, LineRole.FORMATION)
    yield _as_role([line for line in formations if line.is_leader], LineRole.HEADING)
    yield _as_role(list(sums_of_the_next(formations)), LineRole.HEADING, LEFT_OUT)
    yield _as_role(list(sums_of_the_next(formations[::-1]))[::-1], LineRole.HEADING, LEFT_OUT)
    groups = [[line for line in formations if line.style == style] for style in sorted(styles)]
    groups.append([line for line in formations if ":" in line.name or " - " in line.name])
    for group in groups:
        if len(group) < len(formations):
            yield _as_role(group, LineRole.OTHER, LEFT_OUT)
    # What follows a formation in its own line, or in its own paragraph.
    for distance in (0, 1):
        pairs = itertools.pairwise(formations)
        followers = [line for above, line in pairs if line.number - above.number <= distance]
        if len(followers) < len(formations) - 1:
            yield _as_role(followers, LineRole.PART, "To match the total, these are taken as parts")
    strays = [line for line in having(lines, LineRole.OTHER) if line.points]
    depth = max(line.depth for line in formations)
    deeper = [line for line in strays if line.depth > max(depth, UNMARKED)]
    yield _as_role(deeper, LineRole.ADDITION)
    yield _as_role(strays, LineRole.FORMATION, TAKEN_TOO)


def _counting(parts: list[ListLine], formations: Sequence[ListLine]) -> Rereading:
    """Count parts on top of their formations, or as formations if they cost about as much."""
    usual_part = statistics.median_low(line.points for line in parts)
    usual_formation = statistics.median_low(line.points for line in formations)
    is_large = 4 * usual_part > usual_formation
    are_leaders = all(line.depth < UNMARKED for line in formations)
    if 2 * usual_part > usual_formation or (is_large and are_leaders):
        return _as_role(parts, LineRole.FORMATION, TAKEN_TOO)
    if is_large:
        return _as_role(parts, LineRole.ADDITION, "To match the total, these are added as parts")
    return _as_role(parts, LineRole.ADDITION)


def _of_numbers(formations: Sequence[ListLine]) -> Iterator[Rereading]:
    """List the rereadings that read other points in a line: in all such lines, then in each."""
    grouped = [line for line in formations if line.thousands]
    yield _with_thousands(grouped)
    doubtful = [line for line in formations if line.rivals and line.is_doubtful]
    yield _with_points({line: line.rivals[0] for line in doubtful})
    yield _with_points({line: line.rivals[0] for line in formations if line.rivals})
    for line in grouped:
        yield _with_thousands([line])
    for line in sorted(formations, key=lambda line: not line.is_doubtful):
        if line.count > line.copies:
            yield _as_price_of_one([line], "To match the total, the points are those of one in")
        for rival in line.rivals:
            yield _with_points({line: rival})


def _by_bullet(parts: list[ListLine]) -> list[list[ListLine]]:
    """Return all the parts, and then those of each usual bullet."""
    groups = defaultdict(list)
    for part in parts:
        groups[part.text.lstrip()[0]].append(part)
    usual = sorted(groups.values(), key=len, reverse=True)[:3]
    return [parts, *usual] if len(usual) > 1 else usual


def _is_priced(part: ListLine, styles: Collection[Style]) -> bool:
    """Tell a price from the 9 of "Fly (9)", among prices that all have their word."""
    return part.style.is_worded or not all(style.is_worded for style in styles)


def sums_of_the_next(lines: Sequence[ListLine]) -> dict[ListLine, int]:
    """Find each line that equals two or more after it, with how many."""
    found = {}
    place = 0
    while place < len(lines):
        after = lines[place + 1 : place + 1 + LONGEST_SECTION]
        sums = list(itertools.accumulate(line.points for line in after))
        if lines[place].points in sums[1:]:
            found[lines[place]] = count = sums.index(lines[place].points) + 1
            place += count
        place += 1
    return found


def _may_have_thousands(formations: Sequence[ListLine]) -> list[ListLine]:
    """List lines such as "Titan 1 200", but not "Squad 1 200" beside a "Squad 2"."""
    stems = Counter(name.rstrip(string.digits) for name in {line.name for line in formations})
    return [
        line
        for line in formations
        if 0 < line.thousands < 10_000 and stems[line.name.rstrip(string.digits)] == 1
    ]


def unconfirmed(lines: Sequence[ListLine]) -> Iterator[str]:
    """Name what only a total could have settled."""
    formations = having(lines, LineRole.FORMATION)
    counted = [line for line in formations if line.count > line.copies]
    yield from notice_of(counted, "The points are taken as those of all the copies together")
    styles = {line.style for line in formations}
    parts = [line for line in having(lines, LineRole.PART) if _is_priced(line, styles)]
    parts = [line for line in parts if line.points and not line.is_included]
    yield from notice_of(parts, "These are taken as parts, which the points above them include")
    doubtful = [line for line in formations if line.is_doubtful]
    yield from notice_of(doubtful, "The points of these can be read in more than one way")
    yield from notice_of(
        _may_have_thousands(formations),
        "The digit before the points is taken as part of the name. If it counts thousands, "
        "correct the points",
    )
    leaders = [line for line in formations if line.is_leader]
    yield from notice_of(leaders, "These are taken as formations. Untick any that is a heading")
    totals = [line for line in formations if speaks_of_a_total(line.name)]
    yield from notice_of(totals, "These are taken as formations. Untick any that is a total")
    plain = [line for line in formations if line.style == PLAIN]
    has_one_other = len(styles) == 2 and any(s.is_worded or s.is_bracketed for s in styles)
    if has_one_other and 0 < ONE_IN * len(plain) <= len(formations):
        yield from notice_of(plain, "These are written unlike the rest, and may have no points")
