"""What arithmetic says of lines that look alike: a title, a limit or a heading is a sum."""

import itertools
from collections.abc import Collection, Sequence
from fractions import Fraction

from campaigns.lists.readers.balancing import comes_to, sums_of_the_next
from campaigns.lists.readers.lines import UNMARKED, is_a_divider, speaks_of_a_total
from campaigns.lists.readers.parsed import LineRole, ListLine, Place, give, having, named, sum_of
from rules.engine import Exact

MOST_LEADING = 3
MOST_LEVELS = 3
ROUND_LIMIT = 250
BEYOND_CHANCE = 3
"""A line that equals so many others together is their sum. With fewer, it is only queried."""
LONG_LIST = 8
NEARLY = Fraction(3, 4)

Notices = list[str] | None
"""Those of one way of finding sums. None if it found none, and the next way should be tried."""


def headings_among(lines: Sequence[ListLine], levels: int) -> list[ListLine] | None:
    """Find the lines that head sections, if the lines are sections nested so many levels deep."""
    if levels == 0:
        return []
    headings = []
    rest = iter(lines)
    for heading in rest:
        # Each level below repeats the heading's points.
        below = []
        missing = heading.points * levels
        while missing > 0 and (line := next(rest, None)):
            below.append(line)
            missing -= line.points
        inner = None if missing else headings_among(below, levels - 1)
        if inner is None:
            return None
        headings += [heading, *inner] if heading.points else []
    return headings


def find_subtotals(lines: Sequence[ListLine]) -> None:
    """Mark lines that speak of a total in their own words, and equal the formations above."""
    section: Exact = 0
    whole: Exact = 0
    for line in lines:
        is_a_sum = line.points and line.points in (section, whole)
        if line.role is LineRole.FORMATION and is_a_sum and speaks_of_a_total(line.name):
            line.role = LineRole.TOTAL
        if line.role is LineRole.FORMATION:
            section += line.points
            whole += line.points
        elif line.role is LineRole.TOTAL or (line.name and is_a_divider(line)):
            section = 0


def take_out_sums(
    lines: Sequence[ListLine], stated: Collection[Exact], *, may_have_title: bool = True
) -> list[str]:
    """Mark the lines that only add up others. Return the notices."""
    formations = having(lines, LineRole.FORMATION)
    if len(formations) < 2 or comes_to(lines) & set(stated):
        return []
    finders = [_closing_total, _sections]
    if may_have_title:
        finders = [_exact_title, *finders, _loose_title]
    for find in finders:
        notices = find(lines, formations, stated)
        if notices is not None:
            return notices
    return [] if stated else _query_the_sums(formations)


def _exact_title(
    lines: Sequence[ListLine], formations: list[ListLine], stated: Collection[Exact]
) -> Notices:
    extras = sum_of(having(lines, LineRole.EXTRA))
    parts = sum_of(having(lines, LineRole.PART))
    for count, levels in itertools.product(range(1, MOST_LEADING + 1), range(MOST_LEVELS + 1)):
        leading = formations[:count]
        rest = formations[count:]
        headings = headings_among(rest, levels)
        if not rest or headings is None:
            continue
        total = sum_of(rest) - sum_of(headings)
        totals = {total, total + extras, total + parts}
        title = next((line for line in leading if line.points in totals), None)
        is_stated = bool(totals & set(stated))
        if not (title or is_stated) or any(line.points < total for line in leading):
            continue
        if not is_stated and not _are_limits([each for each in leading if each is not title]):
            continue
        is_sure = is_stated or _stands_apart(leading[-1], rest, lines)
        is_likely = _is_likely_the_title(leading[-1], rest, lines)
        if not is_sure and (not is_likely or _is_in_a_section(leading[0], lines)):
            hint = f"{named(leading)} equals the sum of the rest. Untick it if it is the title."
            return [hint] if len({line.name for line in formations}) > 1 else None
        give(LineRole.LIMIT, leading)
        give(LineRole.TITLE, [title or leading[0]])
        give(LineRole.HEADING, headings)
        if is_sure or (len(headings) > 1 and len({line.points for line in rest}) > 1):
            return []
        return [f"{named(leading)} equals the sum of the rest, and is taken as the title."]
    return None


def _closing_total(
    lines: Sequence[ListLine], formations: list[ListLine], stated: Collection[Exact]
) -> Notices:
    *rest, last = formations
    if stated or len(rest) < 2 or last.points != sum_of(rest):
        return None
    if _is_written_otherwise(last, rest) and _gap(rest[-1], lines):
        last.role = LineRole.TOTAL
        last.name = "Total"
        return []
    if len(rest) < BEYOND_CHANCE or last.style.place is Place.IN_A_CELL:
        return [f"{named([last])} equals the sum of the rest. Untick it if it is the total."]
    last.role = LineRole.TOTAL
    return [f"{named([last])} equals the sum of the rest, and is taken as the total."]


def _sections(
    lines: Sequence[ListLine], formations: list[ListLine], stated: Collection[Exact]
) -> Notices:
    headings = headings_among(formations, 1)
    if not headings or len(headings) < 2:
        return None
    if stated and sum_of(headings) not in stated:
        return None
    query = f"These equal the sum of the next lines. Untick any heading: {named(headings)}."
    if not stated and 2 * len(headings) == len(formations):
        if len({line.name for line in formations}) <= len(headings):
            return None  # pairs of the same formation
        return [query]
    if not stated and headings[0].style.place is Place.IN_A_CELL:
        return [query]
    give(LineRole.HEADING, headings)
    if stated:
        return []
    return [f"These equal the sum of the next lines, and are taken as headings: {named(headings)}."]


def _loose_title(
    lines: Sequence[ListLine], formations: list[ListLine], stated: Collection[Exact]
) -> Notices:
    """Find a title that gives the cap, or a total that is out of date."""
    most_leading = 0 if _is_in_a_section(formations[0], lines) else MOST_LEADING
    for count in range(most_leading, 0, -1):
        leading = formations[:count]
        rest = formations[count:]
        headings = headings_among(rest, 1) or []
        headings = headings if 1 < len(headings) < len(rest) / 2 else []
        total = sum_of(rest) - sum_of(headings)
        least = NEARLY * max([total, *stated])
        if len(rest) < 2 or any(line.points < least for line in leading):
            continue
        between = [each for line in leading[:-1] for each in _gap(line, lines)]
        if not _are_limits(leading[1:]) or any(map(is_a_divider, between)):
            continue
        last = leading[-1]
        gap = _gap(last, lines)
        differs = len(gap) > len(_gap(rest[0], lines)) and last.style != rest[0].style
        is_too_large = len(rest) >= LONG_LIST and _are_limits([last])
        if differs or is_too_large or any(map(is_a_divider, gap)):
            give(LineRole.LIMIT, leading)
            give(LineRole.TITLE, leading[:1])
            give(LineRole.HEADING, headings)
            return []
    return None if stated else _query_the_first(lines, formations)


def _query_the_sums(formations: list[ListLine]) -> list[str]:
    """Point out headings or subtotals that leave some formations outside their sections."""
    for order, kind in ((1, "heading"), (-1, "subtotal")):
        sums = sums_of_the_next(formations[::order])
        if sum(sums.values()) >= BEYOND_CHANCE:
            found = named(list(sums)[::order])
            return [f"These equal the sum of their neighbors. Untick any {kind}: {found}."]
    return []


def _query_the_first(lines: Sequence[ListLine], formations: list[ListLine]) -> Notices:
    first, *rest = formations
    total = sum_of(rest)
    is_spaced = len(_gap(first, lines)) > len(_gap(rest[0], lines))
    is_odd = (
        len(rest) > BEYOND_CHANCE or is_spaced or _are_limits([first]) or first.points > 3 * total
    )
    is_odd = is_odd or _is_written_otherwise(first, rest)
    least = total if len(rest) < LONG_LIST else NEARLY * total
    if len(rest) > 1 and is_odd and first.points >= least:
        return [f"{named([first])} is large beside the rest. Untick it if it is the title."]
    return None


def _are_limits(lines: Sequence[ListLine]) -> bool:
    return all(line.points % ROUND_LIMIT == 0 for line in lines)


def _gap(line: ListLine, lines: Sequence[ListLine]) -> list[ListLine]:
    """Return what stands between a line and the next formation, apart from its own details."""
    after = lines[lines.index(line) + 1 :]
    between = itertools.takewhile(lambda each: each.role is not LineRole.FORMATION, after)
    return [each for each in between if each.depth <= UNMARKED]


def _is_in_a_section(line: ListLine, lines: Sequence[ListLine]) -> bool:
    above = [each for each in lines[: lines.index(line)] if each.name and is_a_divider(each)]
    # A title in capitals, or over two lines, has no others like it further down.
    others = [each for each in lines[lines.index(line) :] if each.name and is_a_divider(each)]
    return line.depth > UNMARKED or bool(above and others)


def _stands_apart(line: ListLine, rest: Sequence[ListLine], lines: Sequence[ListLine]) -> bool:
    """Tell whether a line is set off as a title is: by a heading, or by extra space."""
    gap = _gap(line, lines)
    if _is_in_a_section(line, lines) or {each.points for each in rest} == {line.points}:
        return False
    if any(map(is_a_divider, gap)) or (gap and _is_written_otherwise(line, rest)):
        return True
    usual_gaps = [len(_gap(each, lines)) for each in rest[:-1][:2]]
    return bool(usual_gaps) and len(gap) > max(usual_gaps)


def _is_likely_the_title(
    line: ListLine, rest: Sequence[ListLine], lines: Sequence[ListLine]
) -> bool:
    """Say whether a line that equals the rest does so by more than chance."""
    terms = [*rest, *having(lines, LineRole.PART)]
    if len(rest) >= BEYOND_CHANCE or (len(terms) >= BEYOND_CHANCE and sum_of(terms) == line.points):
        return True
    return _is_written_otherwise(line, rest) and (len(rest) > 1 or bool(_gap(line, lines)))


def _is_written_otherwise(line: ListLine, rest: Sequence[ListLine]) -> bool:
    """Say whether the rest all have their points in one place, and this line in another."""
    places = {each.style.place for each in rest}
    return len(places) == 1 and line.style.place not in places
