"""Lists as people type them in one cell, and as we write them back. Faults are ValueErrors."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from rules.drafts import Document
from rules.engine.exact import Exact, parse_number, show
from rules.engine.pack import MAX_IN_ONE_FIELD, MAX_QUANTITY
from rules.imports.book import WITHIN, Book, key_in
from rules.imports.values import NOTHING, read_amount, read_points

_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
NUMBER_WORDS = {word: n for n, word in enumerate(_WORDS.split(), 1)} | {"a": 1, "an": 1, "the": 1}
WHOLE = rf"(?:\d+|(?:{'|'.join(NUMBER_WORDS)})\b)"
ANY_NUMBER = 99
_RANGE = re.compile(rf"(?i)(?:(\d+) ?(?:[-–—]|to) ?|(?:up to|at most|max\.?) )({WHOLE})")
_NO_CALIBRE = r"(?!(?:mm|cm|inch|pdr|pounder)\b)"
_LISTED = re.compile(rf"(\S{{1,12}}?) ?× ?(.+)|([\dD][\dD+–-]*) ?x (.+)|(\d+) {_NO_CALIBRE}(.+)")
_UNPLAIN = re.compile(rf"(?i)[,;()\[\]\n×›]|^{WHOLE}|^any |\b(?:and|or|plus|with)\b|\d$")


def parts(text: str) -> list[str]:
    """Cut at commas, semicolons and line ends, but not within brackets."""
    found = (part.strip(" .") for part in re.findall(r"(?:\([^()]*\)|[^,;\n])+", text))
    kept = [part for part in found if part.casefold() not in NOTHING]
    if len(kept) > MAX_IN_ONE_FIELD:
        raise ValueError(f"It can list at most {MAX_IN_ONE_FIELD} things.")
    return kept


def whole(text: str, least: int = 1) -> int:
    number = NUMBER_WORDS.get(text.casefold()) or read_amount(text)
    if not isinstance(number, int) or not least <= number <= MAX_QUANTITY:
        raise ValueError(f"“{text[:20]}” is not a whole number from {least} to {MAX_QUANTITY:,}.")
    return number


def price(text: str) -> Exact:
    points = read_points(re.sub(r"(?i)^at | each$", "", text.strip()))
    if points is None:
        raise ValueError(f"“{text[:20]}” is not a number.")
    return points


def span(text: str) -> tuple[int, int] | None:
    """From "0–3" or "up to 3"."""
    if text.casefold() in ("any", "any number"):
        return 0, ANY_NUMBER
    match = _RANGE.fullmatch(text.strip())
    if match is None:
        return None
    low, high = whole(match[1] or "0", 0), whole(match[2])
    if low > high:
        raise ValueError(f"“{text}” starts above its end.")
    return low, high


def spelled(key: str, find: Callable[[str], str | None], *names: str) -> str:
    """The first name that reads back as this row, or else its key."""
    for name in names:
        with suppress(ValueError):
            if not any(map(_UNPLAIN.search, name.split(WITHIN))) and find(name) == key:
                return name
    return f"[{key}]"


def _key_of(row: Document | None) -> str | None:
    return row["key"] if row else None


def name_of(book: Book, section: str, key: str) -> str:
    name = (book.by_key(section, key) or {}).get("name", "")
    return spelled(key, lambda each: _key_of(book.find(section, each)), name)


def datasheet_name(book: Book, key: str, kind: str | None = None) -> str:
    row = book.by_key("datasheets", key) or {"name": ""}
    heading = (book.by_key("datasheet_kinds", row.get("kind", "")) or {}).get("name", "")
    names = row["name"], f"{heading}{WITHIN}{row['name']}"
    return spelled(key, lambda each: _key_of(book.find_datasheet(each, kind)), *names)


def option_name(book: Book, reference: str) -> str:
    prefix, _, key = reference.rpartition(":")
    if prefix:
        name = (book.by_key(f"{prefix}s", key) or {}).get("name", "")
        found = spelled(reference, lambda each: _any_of(book, each), name)
        return found if key_in(found) else f"any {found}"
    row = book.by_key("options", key)
    names = [row["name"], f"{book.table_of(row)['name']}{WITHIN}{row['name']}"] if row else []
    return spelled(key, book.find_option, *names)


def _any_of(book: Book, name: str) -> str | None:
    if table := book.find_group(name):
        return f"table:{table['key']}"
    return f"tag:{tag['key']}" if (tag := book.find("tags", name)) else None


def _counted_parts(book: Book, text: str) -> Iterator[tuple[int, str]]:
    for part in parts(text):
        count, name = _count_and_name(part)
        if book.find_datasheet(part, ""):
            yield 1, part
        elif book.find_datasheet(name, ""):
            yield count, name
        else:
            for each in filter(None, re.split(r"(?i)(?:^| )(?:and|plus|&|\+) ", part)):
                if re.search(r"(?i) or |^any |^up to ", each):
                    raise ValueError(f"“{each[:60]}” is a choice. Give each way a row of its own.")
                if re.search(r"(?i)^\d+ ?(?:[-–—+]|to |$)|\bup to\b", each):
                    raise ValueError(
                        f"“{each[:60]}” is not a number and a name. "
                        "Give the fewest here, and make the rest an option with a Range."
                    )
                yield _count_and_name(each)


def _count_and_name(text: str) -> tuple[int, str]:
    if before := re.fullmatch(rf"(?i)({WHOLE})(?: ?× ?| ?x | {_NO_CALIBRE})(.+)", text):
        return whole(before[1]), before[2]
    if after := re.fullmatch(r"(?i)(.+?)(?: x| ?×) ?(\d+)", text):
        return whole(after[2]), after[1]
    return 1, text


def without_unit(name: str) -> str:
    return re.sub(r"(?i) units?$", "", name)


def read_contents(book: Book, text: str) -> list[Document]:
    counts: dict[str, int] = {}
    for count, name in _counted_parts(book, text):
        key = book.datasheet(without_unit(name), "")["key"]
        counts[key] = counts.get(key, 0) + count
    return [{"key": key, "count": n} if n > 1 else {"key": key} for key, n in counts.items()]


def write_contents(book: Book, contents: list[Document]) -> str:
    return ", ".join(f"{c.get('count', 1)} {datasheet_name(book, c['key'], '')}" for c in contents)


def read_amounts(book: Book, text: str) -> list[Document]:
    amounts = []
    for part in parts(text):
        match = re.fullmatch(r"([-+−]?[\d.]+) ?×? (.+)", part)
        if match is None:
            raise ValueError(f"Write a number and its name, such as 3 Slots, not “{part[:40]}”.")
        key = book.find_or_add("numbers", match[2])["key"]
        amounts.append({"key": key, "amount": show(parse_number(match[1]))})
    return amounts


def write_amounts(book: Book, amounts: list[Document]) -> str:
    return ", ".join(f"{a['amount']} {name_of(book, 'numbers', a['key'])}" for a in amounts)


def read_listed(book: Book, text: str, kind: str | None = None) -> list[Document]:
    listed = []
    for part in parts(text):
        match = _LISTED.fullmatch(part)
        count, name = filter(None, match.groups()) if match else ("", part)
        if count and book.find_datasheet(part, kind):
            count, name = "", part
        key = book.datasheet(name, kind)["key"]
        listed.append({"key": key, "count": count} if count else {"key": key})
    return listed


def write_listed(book: Book, listed: list[Document], kind: str | None = None) -> str:
    counts = (f"{each['count']}× " if each.get("count") else "" for each in listed)
    names = (datasheet_name(book, each["key"], kind) for each in listed)
    return ", ".join(count + name for count, name in zip(counts, names, strict=True))


def read_offered(book: Book, text: str) -> list[Document]:
    """Such as "Flak (40), Snipers (0–2), any Upgrades"."""
    found: list[Document] = []
    for part in parts(text):
        match = None if book.find_option(part) else re.fullmatch(r"(.+?) ?\(([^()]*)\)", part)
        name, terms = match.groups() if match else (part, "")
        offered = {"option": _offered(book, name)}
        for term in filter(None, map(str.strip, re.split(r";|, |,(?=\d+[-–])", terms))):
            offered |= _term(term)
        if any(other["option"] == offered["option"] for other in found):
            raise ValueError(f"“{name[:60]}” is listed twice.")
        found.append(offered)
    return found


def _offered(book: Book, name: str) -> str:
    if (key := key_in(name)) and ":" in key:
        return key
    group = re.fullmatch(r"(?i)any (?:of )?(.+)", name)
    if group is None or book.find_option(name):
        return book.option(name)
    return _any_of(book, group[1]) or f"table:{book.group(group[1])['key']}"


def _term(text: str) -> Document:
    if limits := span(text):
        low, high = limits
        return {"min_quantity": low, "max_quantity": high} if low else {"max_quantity": high}
    if least := re.fullmatch(rf"(?i)at least ({WHOLE})", text):
        return {"min_quantity": whole(least[1])}
    try:
        return {"price": show(price(text))}
    except ValueError as error:
        raise ValueError(f"{error} In brackets goes a price, or a range such as 0–3.") from None


def write_offered(book: Book, offered: list[Document]) -> str:
    written = []
    for each in offered:
        terms = [each["price"]] if "price" in each else []
        if "max_quantity" in each:
            terms.append(f"{each.get('min_quantity', 0)}–{each['max_quantity']}")
        elif "min_quantity" in each:
            terms.append(f"at least {each['min_quantity']}")
        name = option_name(book, each["option"])
        written.append(f"{name} ({', '.join(terms)})" if terms else name)
    return ", ".join(written)
