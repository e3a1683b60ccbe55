"""What marks, bullets and indentation say: which priced lines head others, and which are parts."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence

from campaigns.lists.readers.lines import UNMARKED, heads_extras
from campaigns.lists.readers.parsed import (
    PLAIN,
    LineRole,
    ListLine,
    Place,
    Style,
    give,
    having,
    make_part,
    named,
    sum_of,
)
from rules.engine import Exact

Children = dict[ListLine | None, list[ListLine]]
"""The priced lines directly under each one. Under None are those at the top."""


def drop_stray_numbers(lines: Sequence[ListLine]) -> None:
    """Drop what is no formation among prices of a hundred, as "Regiment 1" or "NCO and 9 men"."""
    formations = having(lines, LineRole.FORMATION)
    if not formations:
        return
    # The largest may be a title.
    priced = sorted(formations, key=lambda line: line.points)[:-1] or formations
    priced = [line for line in priced if line.style.place is not Place.BEFORE_A_WORD] or formations
    weight = Counter[Style]()
    for line in priced:
        weight[line.style] += int(line.points)
    style = weight.most_common(1)[0][0]
    prices = [line.points for line in priced if line.style == style]
    usual = statistics.median_low([each for each in prices if each >= 10] or prices)
    give(LineRole.OTHER, [line for line in formations if _is_stray(line, style, usual)])


def _is_stray(line: ListLine, usual_style: Style, usual_points: Exact) -> bool:
    if line.style.is_worded or line.copies > 1 or (line.style == usual_style != PLAIN):
        return False
    if line.style.place is Place.BEFORE_A_WORD:
        return 2 * line.points < usual_points
    if line.emphasis and line.style == usual_style:
        return False
    if not line.points:
        return line.style == PLAIN != usual_style and line.name[-1:].isdigit()
    return 0 < line.points < min(10, usual_points // 8)


def find_extras(lines: Sequence[ListLine]) -> None:
    """Mark as extras the lines under a heading such as "Support cards"."""
    is_within = False
    for line in lines:
        if line.depth < UNMARKED:
            is_within = heads_extras(line)
        elif is_within and line.role is LineRole.FORMATION:
            line.role = LineRole.EXTRA


def find_headings_and_parts(lines: Sequence[ListLine]) -> tuple[list[ListLine], list[str]]:
    """Mark headings and parts. Return the headings at the top, and the notices."""
    children = _children(lines)
    level = children[None]
    notices = []
    while level:
        by_depth = defaultdict(list)
        for line in level:
            by_depth[line.depth].append(line)
        for group in by_depth.values():
            headings = _headings(group, children, is_top=level is children[None])
            give(LineRole.HEADING, headings)
            if len(headings) > 1 and headings[0].depth >= UNMARKED:
                notices.append(
                    "These equal the sum of the lines under them, and are taken as headings: "
                    f"{named(headings)}."
                )
        for line in having(level, LineRole.FORMATION):
            _mark_parts(line, children)
        level = [child for line in having(level, LineRole.HEADING) for child in children[line]]
    for line in _leaders(lines, children):
        line.role = LineRole.FORMATION
        line.is_leader = True
    return having(children[None], LineRole.HEADING), notices


def _leaders(lines: Sequence[ListLine], children: Children) -> list[ListLine]:
    """Find the lines that are marked as headings, but cost too little to be sums."""
    by_depth = defaultdict(list)
    for line in having(lines, LineRole.HEADING):
        if line.points:
            by_depth[line.depth].append(line)
    if not by_depth:
        return []
    innermost = by_depth[max(by_depth)]
    if len(innermost) == 1:  # a title's lines may hold sums of their own
        largest = max((line.points for line in children[innermost[0]]), default=0)
        return innermost if innermost[0].points < largest else []
    below = [(line.points, sum_of(children[line])) for line in innermost]
    are_sums = 2 * sum(own == total for own, total in below) >= len(below)
    if are_sums or not any(4 * own < 3 * total for own, total in below):
        return []
    return innermost


def _children(lines: Sequence[ListLine]) -> Children:
    children: Children = defaultdict(list)
    above: list[ListLine] = []
    for line in lines:
        if line.role is LineRole.FORMATION or _starts_a_section(line):
            while above and above[-1].depth >= line.depth:
                above.pop()
        if line.role is LineRole.FORMATION:
            children[above[-1] if above else None].append(line)
            above.append(line)
    return children


def _starts_a_section(line: ListLine) -> bool:
    """Tell the start of a section from a line that describes the formation above it."""
    if line.role not in (LineRole.TEXT, LineRole.OTHER) or not line.name:
        return False
    describes = line.name.startswith("[") or ", " in line.name or ": " in line.name
    return line.depth < UNMARKED or not describes


def _headings(group: Sequence[ListLine], children: Children, *, is_top: bool) -> list[ListLine]:
    """Pick the headings of a group. Lines of one depth are all headings, or none is."""
    first = next((n for n, line in enumerate(group) if children[line]), len(group))
    rest = group[first:]
    total = sum_of(rest)
    if any(line.points < total for line in group[:first] if line.depth >= UNMARKED):
        rest = group  # what comes before them is no title
    if is_top and len(rest) == 1 and len(_sections(rest[0], children)) > 1:
        # The last formation may be the only one with parts.
        is_first_or_marked = first == 0 or rest[0].depth < UNMARKED
        if is_first_or_marked or 4 * sum_of(children[rest[0]]) >= 3 * rest[0].points:
            return list(rest)
    votes = [_heads(line, children) for line in rest if line.points]
    return list(rest) if 2 * sum(votes) > len(votes) else []


def _sections(line: ListLine, children: Children) -> list[ListLine]:
    """Return a line's children, unless they are written as a formation's models are."""
    found = children[line]
    is_dotted = any(child.text.lstrip().startswith(". ") for child in found)
    is_counted = line.text.rstrip().endswith(":") and all(child.count > 1 for child in found)
    return [] if is_dotted or (is_counted and line.depth >= UNMARKED) else found


def _heads(line: ListLine, children: Children) -> bool:
    below = _sections(line, children)
    if line.depth >= UNMARKED:
        return sum_of(below) == line.points
    is_plain = any(child.depth <= UNMARKED for child in below)
    return is_plain or 4 * sum_of(below) >= 3 * line.points


def _mark_parts(formation: ListLine, children: Children) -> None:
    waiting = list(children[formation])
    while waiting:
        line = waiting.pop()
        make_part(line)
        waiting += children[line]
