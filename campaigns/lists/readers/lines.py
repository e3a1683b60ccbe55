"""One line of a list on its own: its depth, its name and its points."""

import re

from campaigns.lists.readers import amounts, calculations
from campaigns.lists.readers.amounts import ListAmount
from campaigns.lists.readers.markup import emphasis_of, split_message, without_markup
from campaigns.lists.readers.parsed import COMMANDER, PLAIN, LineRole, ListLine, Place, Style
from config.lib.tables.words import POINTS, TOTALS
from rules.engine import Exact

UNMARKED = 10
"""The depth of a line with no heading mark, bullet or indentation. Headings have less."""
LONGEST_LINE = 2000
MOST_RIVALS = 4
SMALLEST_LIMIT = 500
"""Beside fewer points than this, Max is somebody's name."""

_BULLETS = re.compile(r"(?:\s|-#|[•◦·▪‣●○└├↳]|[-–*.+|](?=\s|$)|[-–](?=[^\W\d]))*")
# Between digits it groups thousands.
_FIXED_SPACE = re.compile(r"(?<!\d)[\xa0\u202f]|[\xa0\u202f](?!\d{3})")
_SEPARATORS = " \t-–—:=@|;,.…·•+~>→⇒»"
_OF_POINTS = rf"{POINTS}|army|list|force|roster|cost|value|spent|used|\w+ cost"
_TOTAL = re.compile(
    rf"(?:.* )?(?:sub-? ?|sous-|zwischen)?(?:{TOTALS})(?: (?:{_OF_POINTS}))*"
    rf"|sub-? ?total\b.*|total \w+|{POINTS}(?: cost)?|cost|",
    re.IGNORECASE,
)
_LABELS = {
    LineRole.PART: r"selections?|enhancements?|upgrades?|wargear|options?|equipment|weapons?",
    LineRole.EXTRA: r"(?:\w+ ){0,2}(?:lore|cards|tactics)|battle formation"
    r"|(?:army )?settings?|missions?",
    LineRole.LIMIT: rf"(?:\w+ )?(?:limit|budget)|cap|max {POINTS}|maximum(?: {POINTS})?"
    r"|(?:battle|game) (?:size|type)",
    LineRole.OTHER: rf"(?:{POINTS} )?(?:left|remaining|spare|unspent)|command {POINTS}"
    r"|(?:\w+ )?version|(?:created|exported|generated) (?:with|by) .*|.*, edition",
}
_TALLIES = r"drops|wounds|auxiliaries|(?:number of )?(?:units|models)|activations|date|app"


def is_total(name: str) -> bool:
    return bool(_TOTAL.fullmatch(name[-80:].strip(_SEPARATORS)))


def is_a_subtotal(name: str) -> bool:
    return bool(re.search(r"(?i)sub|sous|zwischen", name))


def speaks_of_a_total(name: str) -> bool:
    """Tell whether a name has a word for a total, as even "Total Carnage Squad" does."""
    return bool(re.search(rf"(?i)\b(?:sub|zwischen)?(?:{TOTALS})\b", name[:80]))


def role_of_label(label: str, *, is_whole_name: bool) -> LineRole | None:
    for role, labels in _LABELS.items():
        # On its own, "Weapons" may be a heading or a formation.
        applies = not is_whole_name or role in (LineRole.LIMIT, LineRole.OTHER)
        if applies and re.fullmatch(labels, label[:80], re.IGNORECASE):
            return role
    return None


def heads_extras(line: ListLine) -> bool:
    is_heading = line.role is LineRole.TEXT and line.depth < UNMARKED
    return is_heading and bool(re.fullmatch(_LABELS[LineRole.EXTRA], line.name[:80], re.IGNORECASE))


def is_a_divider(line: ListLine) -> bool:
    """Tell whether a line is a heading without points."""
    is_in_capitals = line.name.isupper() and line.name.replace(" ", "").isalpha()
    is_unpriced = line.role is LineRole.TEXT
    return line.depth < UNMARKED or (is_unpriced and (is_in_capitals or line.name.endswith(":")))


def read_line(number: int, source: str) -> ListLine:
    if len(source) > LONGEST_LINE:  # points stand near one end or the other
        source = f"{source[: LONGEST_LINE // 2]} … {source[-LONGEST_LINE // 2 :]}"
    sender, written = split_message(source)
    stamp = source.removesuffix(written)
    shown = _FIXED_SPACE.sub(" ", without_markup(written)).rstrip()
    depth, body = _depth_and_text(shown)
    line = ListLine(
        number, stamp + shown, depth=depth, emphasis=emphasis_of(written), sender=sender
    )
    read_body(line, body)
    return line


def read_body(line: ListLine, body: str) -> None:
    """Give a line the name and the points that this text holds."""
    line.body = line.name = body
    line.has_commander = line.depth >= UNMARKED and bool(COMMANDER.search(body))
    text, worked_out = calculations.work_out(body)
    found = amounts.amounts_in(text)
    if not found:
        return
    _take_points(line, text, found)
    calculation = next((each for each in worked_out if each.value == line.points), None)
    if calculation:
        others = [each for each in found if each.value != line.points]
        line.is_doubtful |= calculation.is_doubtful or any(map(amounts.is_a_price, others))
        line.rivals = (calculation.price,)
        line.count = line.copies = 1
        line.thousands = 0


def _depth_and_text(line: str) -> tuple[int, str]:
    bare = line.strip()
    hashes = re.match(r"#{1,6}(?!\d)", bare)
    if hashes:
        depth = hashes.end()
        text = bare.lstrip("# ").strip("+= ")
    elif re.match(r"\+\+|==|--|──|~~", bare):
        depth = UNMARKED - 2
        text = bare.strip("+=-─~ ")
    elif re.fullmatch(r"([+=]) .* \1", bare):
        depth = UNMARKED - 1
        text = bare.strip("+= ")
    else:
        text = _BULLETS.sub("", line, count=1)
        width = len(line[: len(line) - len(text)].expandtabs(4))
        depth = UNMARKED + (0 if line[: -len(text) or None] == " " else width)
        text = re.sub(r"^#?\d{1,2}(?:[.)]| •) ", "", text)
    return depth, re.sub(r"  +", " ", text)


def _take_points(line: ListLine, text: str, found: list[ListAmount]) -> None:
    amount, line.is_doubtful = amounts.choose(text, found)
    line.points = amount.value
    line.style = amount.style
    name = _name(text, amount)
    label = re.split(r":| [-–] ", name, maxsplit=1)[0].strip()
    counted = re.fullmatch(r"(?:\w{1,12}: )?([1-9]\d?) ?[x×] (.+)", name)
    if counted:
        line.count = int(counted[1])
        name = counted[2] if line.count == 1 else name[counted.start(1) :]
    elif counted := re.search(r" \(?[x×] ?([1-9]\d?)\)?$", name):
        line.count = int(counted[1])
    line.name = re.sub(r"^[A-Za-z]{1,6}\d{1,2}: ", "", name)
    line.role = _role(line, label, amount)
    if line.role is LineRole.EXTRA and len(found) > 1:
        line.points = sum(each.value for each in found if each.style == amount.style)
    if re.match(r"(?i) ?(?:each|ea\b|apiece|per |/ ?[a-z])", text[amount.end :]):
        line.copies = line.count
        line.is_doubtful |= line.count == 1
    line.has_several_numbers = len(found) > 1
    line.prices = _prices(text, amount, found)
    if amount.style == PLAIN and line.prices[-1] != line.points:  # as in "Captain 100, sword 15"
        line.is_doubtful = True
    line.rivals = _rivals(line, found)
    counted = re.search(r" ([2-9]|1\d) ?@ ?$", text[: amount.start][-8:])
    if counted:
        line.is_doubtful = True
        line.rivals = (line.points * int(counted[1]),)
    _look_for_thousands(line, text, amount)


def _prices(text: str, amount: ListAmount, found: list[ListAmount]) -> tuple[Exact, ...]:
    alike = [each for each in found if each.style == amount.style]
    parts_follow = text[alike[0].end :].lstrip().startswith(":")
    return (amount.value,) if parts_follow else tuple(each.value for each in alike)


def _rivals(line: ListLine, found: list[ListAmount]) -> tuple[Exact, ...]:
    rivals = []
    if line.is_doubtful and len(found) <= MOST_RIVALS:
        priced = [each for each in found if each.style.place is not Place.BEFORE_A_WORD]
        rivals.append(sum(each.value for each in priced))
        rivals += [each.value for each in found]
    counted = re.search(r"^([2-9]|\d\d) (?![x×] )[^\W\d]", line.name)
    if counted:
        rivals.append(line.points * int(counted[1]))
    return tuple(each for each in dict.fromkeys(rivals) if each not in (0, line.points))


def _look_for_thousands(line: ListLine, text: str, amount: ListAmount) -> None:
    """Note a digit that may be the thousands of the points, written with a space."""
    digit = re.search(r"(?<=[\s:=])([1-9]\d?) $", text[max(amount.start - 4, 0) : amount.start])
    if not digit or not re.match(r"\d{3}(?!\d)", text[amount.start :]):
        return
    line.thousands = 1000 * int(digit[1])
    if is_total(line.name.removesuffix(digit[1])):
        take_thousands(line)
        line.role = LineRole.TOTAL


def take_thousands(line: ListLine) -> None:
    """Read "Titan 1 200" as a Titan of 1200 points."""
    line.name = line.name.removesuffix(str(line.thousands // 1000)).rstrip(_SEPARATORS)
    line.points += line.thousands
    line.thousands = 0
    line.is_doubtful = False


def _name(text: str, amount: ListAmount) -> str:
    before = text[: amount.start].strip(_SEPARATORS)
    if not re.search(r"\w", before):  # an arrow, or a rule
        before = ""
    name = before or text[amount.end :].strip(_SEPARATORS)
    profile = re.search(r" \[\d+\] \w+\d\+| \|", name)
    if profile:
        name = name[: profile.start()]
    lists_options = not before or text[: amount.start].endswith(" - ")
    if lists_options:
        up_to_a_comma = re.match(r"(?:[^,(\[]|\([^()]*\)|\[[^\[\]]*\])+(?=, )", name)
        name = up_to_a_comma[0] if up_to_a_comma else name
    return " ".join(name.split())


def _role(line: ListLine, label: str, amount: ListAmount) -> LineRole:
    if amount.style.place is Place.OUT_OF_A_CAP or is_total(line.name):
        return LineRole.TOTAL
    role = role_of_label(label, is_whole_name=label == line.name)
    if role:
        return role
    if line.name.casefold() == "max" and amount.value >= SMALLEST_LIMIT:
        return LineRole.LIMIT
    is_a_tally = amount.style == Style(Place.AFTER_A_SEPARATOR)
    if is_a_tally and re.fullmatch(_TALLIES, label[:80], re.IGNORECASE):
        return LineRole.OTHER
    if amount.sign == "+" and amount.style.is_bracketed:
        return LineRole.PART
    return LineRole.FORMATION
