"""Other readings of a list, for when the first does not come to the total that it states."""

import itertools
import statistics
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from campaigns.readers.lines import speaks_of_a_total
from campaigns.readers.listing import PLAIN, Line, Place, Role, Style, give, having, named, sum_of
from rules.engine.exact import Exact

LONGEST_SECTION = 30
ONE_IN = 3
"""So few lines with a bare number, in a list of one other style, may be names: "Flak 88"."""


@dataclass
class Correction:
    lines: list[Line]
    role: Role | None
    """None: their points are those of one copy."""
    doubt: str = ""
    change: Exact = field(init=False)

    def __post_init__(self) -> None:
        if self.role is None:
            self.change = sum(line.points * (line.count - line.copies) for line in self.lines)
        else:
            counts = self.role in (Role.FORMATION, Role.ADDITION)
            self.change = sum_of(self.lines) if counts else -sum_of(self.lines)

    def apply(self) -> None:
        if self.role is not None:
            give(self.role, self.lines)
            return
        for line in self.lines:
            if line.style.place is Place.IN_A_CELL:  # a sheet counts figures, and a list formations
                line.points, line.count = line.points * line.count, 1
            line.copies = line.count


def comes_to(lines: Sequence[Line], change: Exact = 0) -> set[Exact]:
    """Without the points that belong to no formation, and with them."""
    total = sum_of(having(lines, Role.FORMATION, Role.ADDITION)) + change
    return {total, total + sum_of(having(lines, Role.EXTRA))}


def balance(lines: Sequence[Line], stated: Collection[Exact]) -> list[str]:
    """Make one or two corrections, if they bring the list to its total. Returns the doubts."""
    corrections = [each for each in _corrections(lines) if each.change]
    gaps = {total - now for total in stated for now in comes_to(lines)}
    choices = (itertools.combinations(corrections, count) for count in range(3))
    for chosen in itertools.chain.from_iterable(choices):
        changed = [line for each in chosen for line in each.lines]
        if sum(each.change for each in chosen) in gaps and len(set(changed)) == len(changed):
            for each in chosen:
                each.apply()
            return [f"{each.doubt}: {named(each.lines)}." for each in chosen if each.doubt]
    return []


def _corrections(lines: Sequence[Line]) -> Iterator[Correction]:
    formations = having(lines, Role.FORMATION)
    if not formations:
        return
    yield Correction([line for line in formations if line.count > line.copies], None)
    styles = {line.style for line in formations}
    priced = [line for line in having(lines, Role.PART) if _is_priced(line, styles)]
    for parts in _by_bullet(priced):
        usual = [statistics.median_low(each.points for each in of) for of in (parts, formations)]
        if 2 * usual[0] > usual[1]:
            yield Correction(parts, Role.FORMATION, "To match the total, these are formations too")
        else:
            yield Correction(parts, Role.ADDITION)
    left_out = "To match the total, these are left out"
    yield Correction(list(sums_of_the_next(formations)), Role.HEADING, left_out)
    yield Correction(list(sums_of_the_next(formations[::-1]))[::-1], Role.HEADING, left_out)
    groups = [[line for line in formations if line.style == style] for style in sorted(styles)]
    groups.append([line for line in formations if ":" in line.name or " - " in line.name])
    for group in groups:
        if len(group) < len(formations):
            yield Correction(group, Role.OTHER, left_out)
    strays = [line for line in having(lines, Role.OTHER) if line.points]
    yield Correction(strays, Role.FORMATION, "To match the total, these are formations too")


def _by_bullet(parts: list[Line]) -> list[list[Line]]:
    """All of them, and then those of each usual bullet."""
    groups = defaultdict(list)
    for part in parts:
        groups[part.text.lstrip()[0]].append(part)
    usual = sorted(groups.values(), key=len, reverse=True)[:3]
    return [parts, *usual] if len(usual) > 1 else usual


def _is_priced(part: Line, styles: Collection[Style]) -> bool:
    """Unlike "Fly (9)" among prices that all have their word."""
    return part.style.is_worded or not all(style.is_worded for style in styles)


def sums_of_the_next(lines: Sequence[Line]) -> dict[Line, int]:
    """Each line that equals two or more after it, with how many."""
    found, place = {}, 0
    while place < len(lines):
        after = lines[place + 1 : place + 1 + LONGEST_SECTION]
        sums = list(itertools.accumulate(line.points for line in after))
        if lines[place].points in sums[1:]:
            found[lines[place]] = count = sums.index(lines[place].points) + 1
            place += count
        place += 1
    return found


def unconfirmed(lines: Sequence[Line]) -> Iterator[str]:
    """What only a total could have settled."""
    formations = having(lines, Role.FORMATION)
    if counted := [line for line in formations if line.count > line.copies]:
        yield f"The points are taken as those of all the copies together: {named(counted)}."
    styles = {line.style for line in formations}
    parts = [line for line in having(lines, Role.PART) if line.points and _is_priced(line, styles)]
    if parts:
        yield f"These are taken as parts, which the points above them include: {named(parts)}."
    if doubtful := [line for line in formations if line.is_doubtful]:
        yield f"The points of these can be read in more than one way: {named(doubtful)}."
    if totals := [line for line in formations if speaks_of_a_total(line.name)]:
        yield f"These are taken as formations. Untick any that is a total: {named(totals)}."
    plain = [line for line in formations if line.style == PLAIN]
    has_one_other = len(styles) == 2 and any(s.is_worded or s.is_bracketed for s in styles)
    if has_one_other and 0 < ONE_IN * len(plain) <= len(formations):
        yield f"These are written unlike the rest, and may have no points: {named(plain)}."
