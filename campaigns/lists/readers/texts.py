"""A list as text, from any tool or none. docs/lists.md says what is read."""

import itertools
import re
from collections.abc import Iterator, Sequence

from django.core.exceptions import ValidationError

from campaigns.lists.readers import balancing, blocks, crowded, limits, outline, sums
from campaigns.lists.readers.lines import (
    UNMARKED,
    is_a_divider,
    is_a_subtotal,
    is_total,
    read_line,
    speaks_of_a_total,
)
from campaigns.lists.readers.parsed import (
    MAX_FORMATIONS,
    LineRole,
    ListLine,
    ListRow,
    ParsedList,
    give,
    having,
    named,
    notice_of,
    sum_of,
)
from rules.engine import Exact


def _lines_of(text: str) -> list[ListLine]:
    sources = text.rstrip().splitlines()
    lines = []
    for number, source in enumerate(sources, 1):
        try:
            lines.append(read_line(number, source))
        except ValueError as error:
            raise ValidationError(f"Line {number}: {error}") from None
    return lines


def read_text(text: str) -> ParsedList:
    lines = _lines_of(text)
    paired = crowded.read_pairs(lines)
    limits.check_priced(lines)
    crowded.group_the_title(lines)
    notices = blocks.find_closing_prices(lines)
    notices += blocks.find_compositions(lines)
    blocks.nest_by_emphasis(lines)
    lines, splitting_notices = crowded.split(lines)
    outline.drop_stray_numbers(lines)
    outline.find_extras(lines)
    headings, outline_notices = outline.find_headings_and_parts(lines)
    notices += splitting_notices + outline_notices
    sums.find_subtotals(lines)
    notices += sums.take_out_sums(lines, _stated_totals(lines, headings))
    with_headings = sum_of(having(lines, LineRole.HEADING, LineRole.FORMATION))
    are_counted = any(line.points == with_headings for line in having(lines, LineRole.TOTAL))
    if len(headings) == 1 and not (having(lines, LineRole.TITLE) or are_counted):
        give(LineRole.TITLE, headings)
    parsed_list = settle(lines, headings)
    parsed_list.name = _name(lines)
    notices += blocks.query_options(lines) + _query_senders(lines)
    if parsed_list.stated_total not in balancing.comes_to(lines):
        notices += notice_of(
            paired, "Of two numbers in brackets, the larger is taken as the points"
        )
        others = having(lines, LineRole.OTHER)
        strays = [line for line in others if line.points and line.depth <= UNMARKED]
        notices += notice_of(strays, "These numbers are not taken as points")
        notices += notice_of(_unpriced(lines), "These have no points, and are left out")
    parsed_list.reading_notices += notices
    return parsed_list


def settle(lines: list[ListLine], headings: Sequence[ListLine] = ()) -> ParsedList:
    """Check the lines against their total, and make rows of the formations."""
    give(LineRole.EXTRA, [line for line in having(lines, LineRole.FORMATION) if line.points < 0])
    stated = _stated_totals(lines, headings)
    notices = balancing.balance(lines, stated)
    matching = [total for total in stated if total in balancing.comes_to(lines)]
    if not matching:
        notices += balancing.unconfirmed(lines)
    reckoned = [line for line in having(lines, LineRole.TOTAL) if not is_total(line.name)]
    if len(reckoned) == 1 and speaks_of_a_total(reckoned[0].name):
        notices.append(f"{named(reckoned)} equals the lines above it, and is taken as a total.")
    if sum(line.copies for line in having(lines, LineRole.FORMATION)) > MAX_FORMATIONS:
        raise ValidationError(limits.TOO_MANY)
    return ParsedList("", _rows(lines), next(iter(matching or stated), None), lines, notices)


def _query_senders(lines: Sequence[ListLine]) -> list[str]:
    messages = [line for line in having(lines, LineRole.FORMATION) if line.sender]
    others = [line for line in messages if line.sender != messages[0].sender]
    return notice_of(others, "These were written by someone else")


def _stated_totals(lines: Sequence[ListLine], headings: Sequence[ListLine]) -> list[Exact]:
    """List each figure that may be meant as the whole list's, the likeliest first."""
    totals = having(lines, LineRole.TOTAL)
    whole = [line for line in totals if not is_a_subtotal(line.name)]
    stated = [max(line.points for line in whole)] if whole else []
    titles = having(lines, LineRole.TITLE)
    if titles:
        return [*stated, *(line.points for line in titles)]
    if headings and not stated:
        return [sum_of(headings)]
    last = having(lines, LineRole.FORMATION, LineRole.TOTAL)[-1:]
    if totals and totals[-1:] == last and len(totals) > len(whole[:1]):
        stated.append(sum_of(totals))  # each section has its own
    return stated


def _rows(lines: Sequence[ListLine]) -> list[ListRow]:
    rows: list[ListRow] = []
    for line in lines:
        if line.role is LineRole.FORMATION:
            rows += _copies(line)
        elif rows and line.role is LineRole.ADDITION:
            rows[-1].points = (rows[-1].points or 0) + line.points
        if rows and line.has_commander:
            rows[-1].has_commander = True
    return rows


def _copies(line: ListLine) -> Iterator[ListRow]:
    name = re.sub(r"^\d+ ?[x×] | \(?[x×] ?\d+\)?$", "", line.name) if line.copies > 1 else line.name
    for copy in range(1, line.copies + 1):
        yield ListRow(f"{name} {copy}" if copy > 1 else name, line.points, line.kind, line=line)


def _name(lines: Sequence[ListLine]) -> str:
    """Name the list by its title, with any lines that run into it, or else by its first line."""
    head = list(itertools.takewhile(lambda line: line.role is not LineRole.FORMATION, lines))
    for line in head:
        labelled = re.fullmatch(r"(?i)(?:(?:list|army) )?name: (.+)", line.name)
        if labelled:
            return labelled[1]
    # What is said in a chat before the list is a greeting.
    head = [line for line in head if line.role is not LineRole.TEXT or not line.sender]
    words = [line for line in head if re.search(r"\w", line.name)]
    for place, line in enumerate(words):
        if line.role in (LineRole.TITLE, LineRole.TOTAL) and not is_total(line.name):
            is_one_run = line.number - words[0].number == place
            if line.role is LineRole.TOTAL and all(each.depth < UNMARKED for each in words[:place]):
                return line.name
            if line.role is LineRole.TITLE:
                return " ".join(each.name for each in words[0 if is_one_run else place : place + 1])
    has_total = bool(having(lines, LineRole.TOTAL)) and not having(head, LineRole.TITLE)
    first = words[0] if words and has_total else None
    if not first or first.role is not LineRole.TEXT or ":" in first.name:
        return ""
    heads_the_page = [line for line in lines if line.depth == 1] == [first]
    return first.name if heads_the_page or not is_a_divider(first) else ""


def _unpriced(lines: Sequence[ListLine]) -> list[ListLine]:
    """Find the lines that look like formations, and have no points that could be read."""
    formations = having(lines, LineRole.FORMATION)
    depths = {line.depth for line in formations if line.depth >= UNMARKED}
    unpriced = [
        line
        for line in having(lines, LineRole.TEXT)
        if line.depth in depths
        and re.search(r"\w", line.name)
        and not is_a_divider(line)
        and (line.number > formations[0].number or re.search(r"\d", line.name))
    ]
    if 2 * len(unpriced) <= len(formations):
        return unpriced
    return [line for line in unpriced if re.search(r"[^\W\d]\W+\d\d+(?::\d\d)?\W*$", line.name)]
