"""Read the phrases of an army book, such as "Add up to two Tanks for +50 points each".

Every word is accounted for, or the phrase is refused with a ValueError. Nothing here knows a draft:
callers pass ``is_known``, which says whether some words are the name of a row already.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.imports.cells.amounts import (
    ANY_NUMBER,
    NO_CALIBRE,
    RANGE,
    WHOLE,
    Price,
    span,
    whole,
    without_prices,
)
from rules.imports.cells.name_lists import (
    IsKnown,
    Named,
    cut_list,
    cut_parts,
    is_counted,
    listed_together,
    read_alternatives,
    read_models,
    read_name,
    read_named,
    split,
)

LONGEST_PHRASE = 1000


class Way(NamedTuple):
    """One of the things that a phrase lets a player choose between."""

    things: tuple[Named, ...]
    optional: tuple[Named, ...] = ()
    """What may come free with each."""
    price: Price | None = None


class Transport(NamedTuple):
    just_enough: bool
    capacity: int | None


@dataclass(frozen=True)
class Upgrade:
    ways: tuple[Way, ...]
    least: int = 1
    """If it is taken at all."""
    most: int | None = None
    """The maximum for all its ways together. None if the phrase gives no range."""
    replaces: tuple[Named, ...] = ()
    hosts: tuple[str, ...] = ()
    """A unit may take one for each of these models."""
    is_kit: bool = False
    """It adds no model."""
    transport: Transport | None = None


_MAY = r"(?:(?:(?:the|this|each|any|a) (?:formation|unit|detachment|squad)|it|you) )?(?:may|can) "
_VERBS = {
    "add": "adds?|includes?|attach",
    "take": "takes?|buy|have|be (?:given|equipped with|armed with|upgraded to|mounted on)",
    "replace": "replaces?|exchange|swap|upgrade|promote",
    "give": "give",
}
_VERB = "|".join(f"(?P<{name}>{words})" for name, words in _VERBS.items())
_START = re.compile(rf"(?i)(?:{_MAY})?(?:also )?(?:{_VERB}) (?:either )?")
# A page loses its line ends when it is copied, and a capital then shows where a sentence starts.
_NEXT_SENTENCE = (
    r"\n(?<!:\n)(?<!,\n)"
    rf"|[.;•] (?=(?i:(?:{_MAY})?(?:{'|'.join(_VERBS.values())}) ))"
    r"| (?=(?:Add|Replace|Exchange|Swap|May) (?:[a-z\d]))"
)
_HOW_MANY = re.compile(
    rf"(?i)(?:(?P<range>any number|{RANGE})(?: of)?|(?P<enough>(?:just )?enough)"
    rf"|(?:any )?(?P<exactly>{WHOLE}) (?:of|from))(?:(?=:)| {NO_CALIBRE})"
)
_LIST_FOLLOWS = re.compile(r"(?i)(?:the following|these)(?: \w+)?(?P<hosts> to [^:]+)?:\s*|:\s*")
_WHOLE_UNIT = r"(?:the|this|each) (?:formation|unit|detachment|squad)"
_ANYWHERE = re.compile(
    rf"(?i)(?:(?:any|a|one) (?:unit|model)(?: (?:in|of) {_WHOLE_UNIT})?|{_WHOLE_UNIT})"
)
_ALL_OF_IT = re.compile(rf"(?i)(?:{_WHOLE_UNIT}|unit|it|all models) (?:to |with )?|to ")
_MORE = re.compile(r"(?i)(?:additional|extra|more|further) (.+)")
_TO_CARRY = re.compile(
    r"(?i)(?:,? (?:up to|no more than) (?:the number )?(?:required|needed|necessary))?"
    rf" to (?:carry|transport) (?:it|{_WHOLE_UNIT}|all (?:its )?(?:units|models))"
    rf"(?:,? (?:each carrying|carrying) ({WHOLE})(?: each)?)?$"
)


def is_sentence(text: str) -> bool:
    return bool(_START.match(text.lstrip("( ")))


def starts_as_a_phrase(text: str) -> bool:
    """Tell a phrase, which starts with a verb or a range, from a list of names."""
    return is_sentence(text) or bool(_HOW_MANY.match(text))


def sentences(text: str) -> list[str]:
    """Cut a cell into its sentences, and whatever else stands on a line of its own."""
    return [each.lstrip("•*- ") for each in split(text, _NEXT_SENTENCE)]


def read_upgrade(text: str, is_known: IsKnown, beside: Sequence[Price] = ()) -> Upgrade:
    """Read one phrase. Without a verb it adds. ``beside`` has the prices in a cell of their own."""
    if len(text) > LONGEST_PHRASE:
        raise ValueError(f"A phrase can have at most {LONGEST_PHRASE:,} characters.")
    text = " ".join(text.split()).strip(" .")
    if re.fullmatch(r"\([^()]*\)", text):
        text = text[1:-1]
    start = _START.match(text)
    body = text[start.end() :] if start else text
    prices: list[Price] = []
    if start or _HOW_MANY.match(body):
        body, prices = without_prices(body)
    is_priced_within = bool(prices)
    if prices and beside and [each.points for each in prices] != [each.points for each in beside]:
        raise ValueError("It names another price than the one beside it. Clear one of them.")
    prices = prices or list(beside)

    verb = start.lastgroup if start else "add"
    more = _MORE.fullmatch(body)
    if more and not is_known(body) and is_known(more[1]):
        body = f"any number of {more[1]}"
    kit = _kit_in(body, is_known) if verb in ("replace", "give") else ""
    if kit:
        verb = "equip"
        body = kit

    match verb:
        case "equip":
            upgrade = replace(_addition(body, is_known), is_kit=True)
        case "replace":
            upgrade = _replacement(body, is_known)
        case "give":
            upgrade = _gift(body, is_known)
        case "take":
            upgrade = _addition(body, is_known)
            names = [each.name for way in upgrade.ways for each in way.things]
            upgrade = replace(upgrade, is_kit=not (upgrade.transport or all(map(is_known, names))))
        case _:
            upgrade = _addition(body, is_known)
    is_a_range = 1 < (upgrade.most or 1) < ANY_NUMBER
    if is_priced_within and is_a_range and any(p.points and not p.is_each for p in prices):
        raise ValueError(f"“{text[:60]}”: if its price is for one, write “each” after it.")
    is_uncounted = upgrade.most is None and not is_counted(body, is_known)
    is_for_each = any(p.points and p.is_each and not (p.is_per_model or p.bundle) for p in prices)
    if is_priced_within and is_uncounted and is_for_each and not upgrade.transport:
        raise ValueError(f"“{text[:60]}”: say how many, as in “up to two”, or write “per model”.")
    return _priced(upgrade, prices, is_uncounted)


def _kit_in(text: str, is_known: IsKnown) -> str:
    """Find what the whole unit gets in "the unit to Veterans", or in "spears with halberds"."""
    all_of_it = _ALL_OF_IT.match(text)
    if all_of_it:
        return text[all_of_it.end() :]
    swap = re.fullmatch(r"(?:its |their )?([a-z][a-z -]*?) (?:with|for) (.+)", text)
    if swap is None or is_known(swap[1]):
        return ""
    has_a_count = _HOW_MANY.match(text) or re.match(rf"(?:{WHOLE}|all|any|each|every) ", swap[1])
    return "" if has_a_count else swap[2]


def _addition(text: str, is_known: IsKnown) -> Upgrade:
    transport = None
    carrying = _TO_CARRY.search(text)
    if carrying:
        text = text[: carrying.start()]
    how_many = None if is_known(text) else _HOW_MANY.match(text)
    is_enough = bool(how_many and how_many["enough"])
    if carrying or is_enough:
        transport = Transport(is_enough, whole(carrying[1]) if carrying and carrying[1] else None)

    least, most = _range_of(how_many)
    text = text[how_many.end() :] if how_many else text
    listing = _LIST_FOLLOWS.match(text)
    if listing:
        items = _list_items(text[listing.end() :], is_known)
        hosts, is_for_each = _hosts(listing["hosts"] or "", is_known)
    else:
        text, *rest = cut_list(text, "(?= (?:to|per|for each|for every) )", is_known) or [""]
        hosts, is_for_each = _hosts(" " + " ".join(rest) if rest else "", is_known)
        items = _items(text, is_known, most)
    ways = _ways(items, is_known)
    if is_for_each:
        if most not in (None, 1):
            raise ValueError("Only one can be taken for each model. For more, add a rule.")
        most = ANY_NUMBER
    return Upgrade(ways, least, most, hosts=hosts, transport=transport)


def _range_of(how_many: re.Match[str] | None) -> tuple[int, int | None]:
    if how_many is None or how_many["enough"]:
        return 1, None
    if how_many["exactly"]:
        return whole(how_many["exactly"]), whole(how_many["exactly"])
    low, high = span(how_many["range"]) or (0, 1)
    return max(low, 1), high


def _hosts(text: str, is_known: IsKnown) -> tuple[tuple[str, ...], bool]:
    """Read " to a Tank or Truck unit". Also say whether it is one for each of them."""
    found = re.fullmatch(r"(?i) (?:(per|(?:to|for) (?:each|every))|to) (.+)", text)
    if found is None:
        return (), False
    if found[1] and found[2].casefold() in ("formation", "detachment"):
        return (), False  # every limit is one for each formation
    if _ANYWHERE.fullmatch(found[2]) and not found[1]:
        return (), False
    names = re.sub(rf"(?i)^(?:an?|any|the|one) | in {_WHOLE_UNIT}$", "", found[2])
    if names.casefold() in ("army", "unit", "model", "stand", "figure", "force"):
        raise ValueError(f"“{text.strip()}” names no model. Leave it out, and add a rule for it.")
    if is_counted(names, is_known):
        raise ValueError(f"“{text.strip()}” needs a rule. Leave it out here.")
    return tuple(read_alternatives(names, is_known)), bool(found[1])


def _list_items(text: str, is_known: IsKnown) -> list[str]:
    """Cut what follows a colon. An "and" before a bare name only ends the list."""
    items = cut_parts(text, "(?i:(?:^| )or )", is_known)
    if items:
        last = cut_list(items[-1], "(?:^| )and ", is_known)
        if not last or not is_counted(last[-1], is_known):
            items[-1:] = last
    return items


def _items(text: str, is_known: IsKnown, most: int | None) -> list[str]:
    """Cut "Bikes, Trikes or Buggies". Without an "or", they come together."""
    either = r"(?i:,? (?:and/)?or )"
    if len(cut_list(text, either, is_known)) > 1:
        if most is None and " and/or " in text.casefold():
            raise ValueError(f"“{text[:60]}”: give each a sentence of its own.")
        return split(text, f"{either}|,")
    together = [each for each in listed_together(text, is_known) if not _OPTIONAL.match(each)]
    if most is None or len(together) < 2:
        return [text] if text else []
    if most == ANY_NUMBER and not any(is_counted(each, is_known) for each in together):
        return _list_items(text, is_known)
    raise ValueError(f"“{text[:60]}” can be read in several ways. Give each a sentence of its own.")


_OPTIONAL = re.compile(rf"(?i)(?:({WHOLE}) )?optional (.+)")


def _ways(items: list[str], is_known: IsKnown) -> tuple[Way, ...]:
    ways = []
    for item in items:
        things = []
        optional = []
        for piece in listed_together(item, is_known):
            found = _OPTIONAL.fullmatch(piece)
            if found:
                optional.append(Named(whole(found[1] or "1"), read_name(found[2], is_known)))
            else:
                things.append(read_named(piece, is_known))
        if not things:
            raise ValueError(f"“{item[:60]}” must say what the optional part comes with.")
        ways.append(Way(tuple(things), tuple(optional)))
    if not ways:
        raise ValueError("It names nothing. Write the names in the same cell, with commas between.")
    # In "three Tanks or Trucks" the number holds for both.
    if len(ways[0].things) == 1 and not any(is_counted(each, is_known) for each in items[1:]):
        return tuple(_so_many_of(way, ways[0].things[0].number) for way in ways)
    return tuple(ways)


def _so_many_of(way: Way, count: int) -> Way:
    return way._replace(things=tuple(Named(count, each.name) for each in way.things))


def _replacement(text: str, is_known: IsKnown) -> Upgrade:
    how_many = _HOW_MANY.match(text)
    least, most = _range_of(how_many)
    sides = split(text[how_many.end() :] if how_many else text, "(?i: (?:with|for|to|by) )")
    if len(sides) != 2 or (how_many and how_many["enough"]):
        raise ValueError("Write a replacement as: Replace up to two Riflemen with Snipers.")
    old = read_models(re.sub(r"(?i)^(?:its|their) ", "", sides[0]), is_known)
    new = re.sub(r"(?i)^(?:an equal|the same) number of ", "", sides[1])
    chosen = _addition(new, is_known)
    if chosen.hosts or chosen.transport or chosen.most not in (None, 1):
        raise ValueError(f"“{new[:60]}” is not understood as what takes their place.")

    ways = chosen.ways
    counts = {each.number for way in ways for each in way.things}
    if len(old) == 1 and not is_counted(new, is_known):
        ways = tuple(_so_many_of(way, old[0].number) for way in ways)  # one for one
    elif most and counts == {most}:
        ways = tuple(_so_many_of(way, 1) for way in ways)  # "up to two Lads with two Gunners"
    elif most and most > 1 and counts != {1}:
        raise ValueError(f"“{new[:60]}”: say what takes the place of each one.")
    return Upgrade(ways, least, most, replaces=tuple(old))


def _gift(text: str, is_known: IsKnown) -> Upgrade:
    """Read "up to four Scout units Sniper", where only the noun shows where a name ends."""
    found = re.fullmatch(r"(.+?) (?:units?|models?) (.+)", text)
    if found is None:
        raise ValueError("Write it as: Give up to two Scout units Camouflage.")
    receivers = _addition(found[1], is_known)
    if any(len(way.things) > 1 or way.things[0].number > 1 for way in receivers.ways):
        raise ValueError("Write it as: Give up to two Scout units Camouflage.")
    hosts = tuple(way.things[0].name for way in receivers.ways)
    ways = _ways(_items(found[2], is_known, None), is_known)
    return Upgrade(ways, receivers.least, receivers.most, hosts=hosts, is_kit=True)


def _priced(upgrade: Upgrade, prices: list[Price], is_uncounted: bool) -> Upgrade:
    """Give each way its price, and settle what "each" and "per model" multiply."""
    if len(prices) == 1:
        prices = prices * len(upgrade.ways)
    if prices and len(prices) != len(upgrade.ways):
        raise ValueError("Give one price for all of its choices, or one for each.")
    is_per_model = any(price.is_per_model for price in prices)
    if is_per_model and is_uncounted and not upgrade.transport:
        if upgrade.replaces:
            raise ValueError("Say how many are replaced, such as: up to ten.")
        upgrade = replace(upgrade, is_kit=True)  # "Add shields for 1 point per model"
    elif not (upgrade.is_kit and upgrade.most is None):
        prices = [price._replace(is_per_model=False) for price in prices]
    if prices:
        ways = zip(upgrade.ways, prices, strict=True)
        upgrade = replace(upgrade, ways=tuple(way._replace(price=price) for way, price in ways))
    if upgrade.most is None and any(p.is_each and not p.is_per_model for p in prices):
        upgrade = _one_by_one(upgrade)
    if len(upgrade.ways) > 1 and upgrade.least > 1:
        raise ValueError(
            f"A choice cannot ask for none or at least {upgrade.least}. "
            "Write “up to”, and add a rule with “if the unit has”."
        )
    return upgrade


def _one_by_one(upgrade: Upgrade) -> Upgrade:
    """Turn "three Tanks at 50 each" into exactly three of one Tank."""
    counts = {each.number for way in upgrade.ways for each in (*way.things, *upgrade.replaces)}
    is_mixed = any(len(way.things) > 1 for way in upgrade.ways)
    if len(counts) > 1 or is_mixed:
        raise ValueError("It is not clear what “each” means here. Give the price of the whole.")
    (count,) = counts
    if count == 1:
        return upgrade
    ways = tuple(_so_many_of(way, 1) for way in upgrade.ways)
    replaces = tuple(Named(1, each.name) for each in upgrade.replaces)
    return replace(upgrade, ways=ways, least=count, most=count, replaces=replaces)
