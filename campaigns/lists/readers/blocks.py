"""Formations that take several lines, with no bullets or indentation to show it."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from campaigns.lists.readers.lines import UNMARKED, is_a_divider, is_a_subtotal, is_total
from campaigns.lists.readers.parsed import (
    COMMANDER,
    LineRole,
    ListLine,
    Place,
    having,
    make_part,
    notice_of,
)
from rules.engine import Exact

_BOLD = {"[b]", "**", "__"}
_ITALIC = {"[i]", "_"}


@dataclass
class Block:
    """A name, the lines that describe it, and then points on a line of their own."""

    head: ListLine
    between: list[ListLine]
    price: ListLine
    earlier: list[ListLine]
    """The priced lines between the block before and this one."""

    @cached_property
    def parts(self) -> list[ListLine]:
        return having(self.between, LineRole.FORMATION, LineRole.PART)

    @property
    def itemized(self) -> Exact:
        return _sum_of_prices([self.head, *self.parts])

    @property
    def is_a_section(self) -> bool:
        """Say whether it looks like several formations and their subtotal."""
        if self.earlier and self.price.points == self.itemized + _sum_of_prices(self.earlier):
            return True
        if self.head.role is LineRole.TEXT:
            return bool(self.parts) and self.price.points == self.itemized
        return not (self.is_set_out_as_one or _are_minor(self.parts, self.head))

    @property
    def is_set_out_as_one(self) -> bool:
        """Say whether the layout, or arithmetic, shows that it is one formation."""
        if self.head.role is LineRole.TEXT:
            return self.price.points > self.itemized
        if self.head.body.endswith(":"):
            return True
        return bool(self.parts) and all(_is_subordinate(part, self.head) for part in self.parts)

    def make_formation(self) -> None:
        for part in self.parts:
            make_part(part)
            part.is_included = True
        for line in self.between:
            line.depth = UNMARKED + 1
        head = self.head
        head.name = head.name.rstrip(": ")
        head.role = LineRole.FORMATION
        head.depth = UNMARKED
        head.points = self.price.points
        head.style = self.price.style
        head.prices = (head.points,)
        head.count = head.copies = 1
        head.is_doubtful = head.has_several_numbers = False
        head.has_commander = bool(COMMANDER.search(head.body))
        self.price.role = LineRole.PRICE
        self.price.depth = UNMARKED + 1


def _sum_of_prices(lines: Sequence[ListLine]) -> Exact:
    return sum(sum(line.prices) for line in lines)


def _is_subordinate(line: ListLine, head: ListLine) -> bool:
    is_in_lower_case = line.name[:1].islower() and not head.name[:1].islower()
    return line.depth > head.depth or is_in_lower_case or line.emphasis != head.emphasis


def _are_minor(lines: Sequence[ListLine], head: ListLine) -> bool:
    return all(2 * price < head.points for line in lines for price in line.prices)


def find_closing_prices(lines: Sequence[ListLine]) -> list[str]:
    """Give each block the points that close it, unless those are subtotals. Return the notices."""
    by_label = defaultdict(list)
    for line in having(lines, LineRole.TOTAL):
        if not is_a_subtotal(line.name):
            by_label[line.name.casefold(), line.style.is_worded].append(line)
    prices = max(by_label.values(), key=len, default=[])
    formations = having(lines, LineRole.FORMATION)
    blocks = _blocks(lines, set(prices))
    if not blocks or (len(blocks) == 1 and (formations or prices[0].name)):
        return []
    if 2 * sum(2 * block.price.points < block.head.points for block in blocks) > len(blocks):
        return []  # they are stats

    sections = [block for block in blocks if block.is_a_section]
    if sections:
        if len(prices) > len(formations):
            for block in blocks:
                if not (block.itemized or block.earlier):
                    block.make_formation()
        if prices[0].name:
            return []
        subtotals = [block.price for block in sections]
        return notice_of(subtotals, "These are taken as subtotals, and not as one formation's")

    is_sure = any(block.is_set_out_as_one for block in blocks)
    doubtful = [
        block.price
        for block in blocks
        if block.price.points < block.itemized or (block.parts and not is_sure)
    ]
    for block in blocks:
        block.make_formation()
    return notice_of(doubtful, "These are taken as the points of one formation each")


def _blocks(lines: Sequence[ListLine], prices: set[ListLine]) -> list[Block]:
    stretches: dict[ListLine, list[ListLine]] = {}
    stretch: list[ListLine] = []
    for line in lines:
        if line in prices and _possible_heads(stretch):
            stretches[line] = stretch
        if line.role is LineRole.TOTAL:
            stretch = []
        else:
            stretch.append(line)
    heads = [_possible_heads(stretch) for stretch in stretches.values()]
    blocks = []
    for (price, stretch), head in zip(stretches.items(), _choose_heads(heads), strict=True):
        place = stretch.index(head)
        earlier = having(stretch[:place], LineRole.FORMATION)
        blocks.append(Block(head, stretch[place + 1 :], price, earlier))
    return blocks


def _possible_heads(stretch: Sequence[ListLine]) -> list[ListLine]:
    """List the lines that could name a block: the least indented of its last paragraph."""
    worded = [
        line
        for line in having(stretch, LineRole.TEXT, LineRole.FORMATION)
        if re.search(r"[^\W\d]", line.name) and not is_total(line.name)
    ]
    marked = [line for line in worded if line.depth < UNMARKED]
    depth = min((line.depth for line in worded if line.depth >= UNMARKED), default=None)
    if depth is None or (marked and depth > UNMARKED):
        return marked[-1:]
    level = {line for line in worded if line.depth == depth}
    paragraphs = itertools.groupby(stretch, lambda line: line.is_blank or line.depth < UNMARKED)
    found = [[line for line in paragraph if line in level] for _, paragraph in paragraphs]
    # A line such as "Weapons: sword" describes the name above it.
    named_ones = [each for each in found if each and ": " not in each[0].name]
    return (named_ones or [each for each in found if each])[-1]


def _choose_heads(possible: Sequence[list[ListLine]]) -> Iterator[ListLine]:
    """Take the first line of each block, unless that is a title or a heading."""
    all_start_alike = all(is_a_divider(lines[0]) for lines in possible)
    others_are_short = len(possible) > 1 and all(len(lines) == 1 for lines in possible[1:])
    for lines in possible:
        first, *rest = lines
        if not rest or first.role is not LineRole.TEXT:
            yield first
        elif is_a_divider(first) and not all_start_alike and not _is_subordinate(rest[0], first):
            yield rest[0]
        elif lines is possible[0] and others_are_short and _looks_like_a_name(rest[-1]):
            yield rest[-1]
        else:
            yield first


def _looks_like_a_name(line: ListLine) -> bool:
    is_text = line.role is LineRole.TEXT
    return is_text and line.name[0].isupper() and not re.search(r"[,:]", line.name)


def _paragraphs(lines: Sequence[ListLine]) -> list[list[ListLine]]:
    """Group the formations that no other line parts. One in capitals starts a group too."""
    groups: list[list[ListLine]] = []
    for line in having(lines, LineRole.FORMATION):
        if line.style.place is Place.BEFORE_A_WORD:
            continue
        above = groups[-1][-1] if groups else None
        follows = above and above.number + 1 == line.number and above.depth == line.depth
        if follows and not (line.name.isupper() and above and not above.name.isupper()):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def find_compositions(lines: Sequence[ListLine]) -> list[str]:
    """Find lists in which the line under a formation prices its units. Return the notices."""
    paragraphs = _paragraphs(lines)
    units = {head: rest for head, *rest in paragraphs if rest}
    if len(paragraphs) < 2 or not _are_compositions(units):
        return []
    for head, rest in units.items():
        is_proven = _sum_of_prices(rest) == head.points
        for line in rest:
            make_part(line)
            line.depth += 1
            line.is_included = is_proven
    firsts = [rest[0] for rest in units.values()]
    if any(line.body[0].isdigit() for line in firsts):
        return []
    return notice_of(firsts, "These are taken as the units of the formation above")


def _are_compositions(units: dict[ListLine, list[ListLine]]) -> bool:
    proven = {head: rest for head, rest in units.items() if _sum_of_prices(rest) == head.points}
    for head, rest in units.items():
        is_too_much = len(rest) > 1 or _sum_of_prices(rest) > head.points
        if rest[0].name == head.name or (is_too_much and head not in proven):
            return False
    if any(len(rest[0].prices) > 1 for rest in proven.values()):
        return True
    # With no sum to show it, each must be one line that reads like a list of units.
    if not units or any(len(rest) > 1 for rest in units.values()):
        return False
    pairs = [(head, rest[0]) for head, rest in units.items()]
    are_listed = all(line.body[0].isdigit() or ", " in line.body for _, line in pairs)
    are_in_capitals = all(head.name.isupper() and not line.name.isupper() for head, line in pairs)
    return are_listed and (are_in_capitals or len(proven) == len(units) > 1)


def nest_by_emphasis(lines: Sequence[ListLine]) -> None:
    """Indent italic lines under upright ones, and cheap plain lines under bold ones."""
    formations = [line for line in having(lines, LineRole.FORMATION) if line.depth >= UNMARKED]
    marks = {line.emphasis for line in formations}
    if len(marks) < 2:
        return
    # One asterisk is italic in Markdown, and bold in chats.
    is_a_chat = formations[0].emphasis == "*" or "_" in marks
    bold = _BOLD | {"*"} if is_a_chat else _BOLD
    italic = _ITALIC if is_a_chat else _ITALIC | {"*"}
    if marks & italic:
        below = _under(formations, marks - italic)
    else:
        below = _under(formations, bold)
        below = {head: rest for head, rest in below.items() if rest}
        if len(below) < 2 or not all(_are_options(rest, head) for head, rest in below.items()):
            return
    for head, rest in below.items():
        for line in rest:
            line.depth = max(line.depth, head.depth + 1)


def _are_options(lines: Sequence[ListLine], head: ListLine) -> bool:
    """Tell a formation's options from a list under its title."""
    return _are_minor(lines, head) and 4 * _sum_of_prices(lines) < 3 * head.points


def _under(lines: Sequence[ListLine], marks: set[str]) -> dict[ListLine, list[ListLine]]:
    """Group the lines under the last one that has one of these marks."""
    groups: dict[ListLine, list[ListLine]] = {}
    group: list[ListLine] = []
    for line in lines:
        if line.emphasis in marks:
            group = groups[line] = []
        else:
            group.append(line)
    return groups


def query_options(lines: Sequence[ListLine]) -> list[str]:
    """Name the cheap lines that end every paragraph. No total tells if they are formations."""
    has_sections = len(having(lines, LineRole.TOTAL, LineRole.HEADING)) > 1
    if has_sections or having(lines, LineRole.PART, LineRole.ADDITION):
        return []
    paragraphs = [paragraph for paragraph in _paragraphs(lines) if len(paragraph) > 1]
    if len(paragraphs) < 2 or not all(_are_options(rest, head) for head, *rest in paragraphs):
        return []
    cheap = [line for _, *rest in paragraphs for line in rest]
    return notice_of(cheap, "These are taken as formations, but may be parts of the one above")
