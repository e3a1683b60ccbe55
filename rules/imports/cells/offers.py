"""An entry's Options cell: names with terms in brackets, and upgrades in a book's own sentences."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from rules.drafts.documents import Document
from rules.engine import NAME_LENGTH, Picking, show
from rules.imports.cells import amounts, name_lists, notation, phrases, upgrades
from rules.imports.cells.amounts import ANY_NUMBER, WHOLE, Price
from rules.imports.cells.phrases import Upgrade, Way
from rules.imports.faction_draft import DEFAULT_GROUP, FactionDraft, key_in

SIZE_GROUP = "Size"
MOST_NAMESAKES = 20
_WITH_TERMS = re.compile(r"(.+?) ?\(([^()]*)\)")
_SIZE_TERM = re.compile(r"(?i)\([^()]*\bsize (\d+)\)$")
_WHAT_AN_OPTION_DOES = (
    "contains",
    "replaces",
    "min_quantity",
    "per_model",
    "bundle_size",
    "bundle_price",
    "capacity",
    "just_enough",
    "size",
)
"""Entries share an option if these agree. Each can have its own price and range."""


def read_offers(draft: FactionDraft, entry: Document, text: str) -> list[Document]:
    """Read "Flak (40), Snipers (0–2), any Upgrades", or "Add up to two Snipers for +25 each"."""
    listed: list[Document] = []
    spelled_out: list[Document] = []
    found_phrases = []
    for piece in _pieces(draft, text):
        if _SIZE_TERM.search(piece):
            spelled_out.append(_size(draft, piece))
        elif phrase := _as_phrase(draft, piece):
            found_phrases.append(phrase)
        else:
            listed.append(_listed(draft, piece))
        name_lists.check_count(listed)

    is_sized = has_sizes(draft, [*listed, *spelled_out])
    for phrase in found_phrases:
        spelled_out += _offers_of(draft, entry, phrase, is_sized)
        name_lists.check_count(spelled_out)

    for offers in (listed, spelled_out):
        for reference, times in Counter(each["option"] for each in offers).items():
            if times > 1:
                raise ValueError(f"“{notation.option_name(draft, reference)}” is listed twice.")
    # What is spelled out takes the place of the same option in a list.
    return list({each["option"]: each for each in [*listed, *spelled_out]}.values())


def _pieces(draft: FactionDraft, text: str) -> Iterator[str]:
    """Cut the cell into phrases, which keep their commas, and the names of a list."""
    for sentence in phrases.sentences(text):
        names = name_lists.parts(sentence)
        if names and phrases.starts_as_a_phrase(sentence) and not _is_known(draft, names[0]):
            yield sentence
        else:
            yield from names


def _is_known(draft: FactionDraft, text: str) -> bool:
    with_terms = _WITH_TERMS.fullmatch(text)
    return bool(draft.find_option(text) or (with_terms and draft.find_option(with_terms[1])))


def _as_phrase(draft: FactionDraft, text: str) -> str:
    """Return the phrase that a piece stands for. It is empty for a name, with or without terms."""
    if draft.find_option(text):
        return ""
    if phrases.starts_as_a_phrase(text):
        return "" if _is_known(draft, text) else text
    _, prices = amounts.without_prices(text)
    needs_its_own_option = any(price.is_per_model or price.bundle for price in prices)
    if needs_its_own_option or (prices and not _WITH_TERMS.fullmatch(text)):
        return f"Take {text}"
    return ""


# Names with terms


def _listed(draft: FactionDraft, text: str) -> Document:
    with_terms = None if draft.find_option(text) else _WITH_TERMS.fullmatch(text)
    name, terms = with_terms.groups() if with_terms else (text, "")
    offered = {"option": _reference(draft, name)}
    for term in _terms(terms):
        offered |= _term(draft, term)
    return offered


def _terms(text: str) -> list[str]:
    return name_lists.split(text, r";|, |,(?=\d+[-–])")


def _reference(draft: FactionDraft, name: str) -> str:
    key = key_in(name)
    if key and ":" in key:
        return key
    reference = draft.find_option(name)
    if reference:
        return reference
    any_of = re.fullmatch(r"(?i)any (?:of )?(.+)", name)
    if any_of:
        reference = notation.group_named(draft, any_of[1])
        if reference:
            return reference
        return f"table:{draft.group(name_lists.new_name(any_of[1]))['key']}"
    table = draft.find_group(name)
    if table:
        return f"table:{table['key']}"
    return draft.option(name if key_in(name) else name_lists.new_name(name))


def _term(draft: FactionDraft, text: str) -> Document:
    growing = re.fullmatch(r"(?i)(.+?) ?[×x*] ?size", text)
    limits = amounts.span(growing[1] if growing else text)
    if limits:
        low, high = limits
        terms: Document = {"min_quantity": low} if low else {}
        terms["max_quantity"] = high
        return terms | {"grows_with_size": True} if growing else terms
    least = re.fullmatch(rf"(?i)at least ({WHOLE})", text)
    if least:
        return {"min_quantity": amounts.whole(least[1])}
    free = amounts.first_free(text)
    if free is not None:
        return {"free_quantity": free}
    each = re.fullmatch(r"(?i)one for each (pick of )?(.+)", text)
    if each:
        names = name_lists.split(each[2], " or ")
        if each[1]:
            return {"one_for_each": sorted({draft.option(name) for name in names})}
        return {"one_for_each": upgrades.host_references(draft, names)}
    try:
        price = amounts.read_price(text)
    except ValueError as error:
        raise ValueError(f"{error} In brackets goes a price, or a range such as 0–3.") from None
    if price.is_per_model or price.bundle or price.free:
        raise ValueError(f"“{text[:40]}” is the option's own cost. Enter it on the option.")
    return {"price": show(price.points)}


def write_offers(draft: FactionDraft, entry: Document) -> str:
    written = []
    for offered in entry.get("options", ()):
        name = notation.option_name(draft, offered["option"])
        terms = ", ".join(_written_terms(draft, offered))
        written.append(f"{name} ({terms})" if terms else name)
    return ", ".join(written)


def _written_terms(draft: FactionDraft, offered: Document) -> Iterator[str]:
    if "price" in offered:
        yield offered["price"]
    if "max_quantity" in offered:
        growing = " × size" if offered.get("grows_with_size") else ""
        yield f"{offered.get('min_quantity', 0)}–{offered['max_quantity']}{growing}"
    elif "min_quantity" in offered:
        yield f"at least {offered['min_quantity']}"
    if "free_quantity" in offered:
        yield f"first {offered['free_quantity']} free"
    references = sorted(offered.get("one_for_each", ()))
    if references and references[0].startswith("datasheet:"):
        keys = [each.removeprefix("datasheet:") for each in references]
        yield "one for each " + " or ".join(notation.datasheet_name(draft, key, "") for key in keys)
    elif references:
        names = [notation.option_name(draft, each) for each in references]
        yield "one for each pick of " + " or ".join(names)


# Sizes


def has_sizes(draft: FactionDraft, offers: Iterable[Document]) -> bool:
    for offered in offers:
        reference = offered["option"]
        table = draft.by_key("tables", reference.removeprefix("table:"))
        options = table.get("options", ()) if table else [draft.by_key("options", reference) or {}]
        if any("size" in option for option in options):
            return True
    return False


def size_offer(name: str, size: int, surcharge: str) -> str:
    """Write the piece of an Options cell that offers a size, and makes it if it is new."""
    return f"“{name}” ({surcharge}, size {size})"


def _size(draft: FactionDraft, text: str) -> Document:
    name, _, terms = text.removesuffix(")").rpartition("(")
    *price, size = _terms(terms)
    fields = {"size": amounts.whole(size.casefold().removeprefix("size "))}
    upgrades.put_price(fields, amounts.read_price(", ".join(price) or "0"))
    table = draft.group(SIZE_GROUP, picking=Picking.ONE.value, row_suffix="size")
    return _offer(draft, table, name_lists.new_name(name.strip()), fields)


# Sentences


def _offers_of(draft: FactionDraft, entry: Document, phrase: str, is_sized: bool) -> list[Document]:
    upgrade = phrases.read_upgrade(phrase, notation.models_in(draft))
    if any(way.price is None for way in upgrade.ways):
        raise ValueError(f"“{phrase[:60]}” has no price. End it with one, or with “for free”.")
    if upgrade.transport and not upgrade.transport.capacity:
        raise ValueError(upgrades.NO_CAPACITY)
    grows = is_sized and upgrade.most not in (None, ANY_NUMBER) and upgrade.least == 1

    if len(upgrade.ways) == 1 or upgrade.most == ANY_NUMBER:
        table = draft.group(DEFAULT_GROUP)
    else:
        names = " / ".join(upgrades.name_of(way.things) for way in upgrade.ways)
        title = f"{names[:45].strip()} for {entry['name']}"[:NAME_LENGTH]
        table = upgrades.limited_group(draft, title, upgrade.most or 1, grows=grows)

    offers = []
    for way in upgrade.ways:
        offered = _offer_of_way(draft, table, upgrade, way)
        if grows:
            offered |= {"max_quantity": upgrade.most, "grows_with_size": True}
        if upgrade.hosts:
            offered["one_for_each"] = upgrades.host_references(draft, upgrade.hosts)
        offers.append(offered)
        for model in way.optional:
            extra = Way((model,), price=Price(0))
            group = draft.group(DEFAULT_GROUP)
            free = _offer_of_way(draft, group, Upgrade((), most=ANY_NUMBER), extra)
            offers.append(free | {"one_for_each": [offered["option"]]})
    return offers


def _offer_of_way(draft: FactionDraft, table: Document, upgrade: Upgrade, way: Way) -> Document:
    fields = {"max_quantity": 1} | upgrades.option_fields(draft, upgrade, way)
    return _offer(draft, table, upgrades.name_of(way.things, upgrade.is_kit), fields)


def _offer(draft: FactionDraft, table: Document, name: str, fields: Document) -> Document:
    """Offer the group's option that does this, on the entry's own terms where those differ."""
    option = _option_for(draft, table, name, fields)
    offered = {"option": draft.key_of("options", option)}
    for term in ("price", "max_quantity"):
        if term in fields and option.get(term) != fields[term]:
            offered[term] = fields[term]
    if option.get("free_quantity") != fields.get("free_quantity"):
        offered["free_quantity"] = fields.get("free_quantity", 0)
    return offered


def _option_for(draft: FactionDraft, table: Document, name: str, fields: Document) -> Document:
    """Find or add the option. If another of that name does something else, vary the name."""
    for each in _names_for(draft, name, fields):
        rows = draft.named("options", each, lambda row: draft.table_of(row) is table)
        if not rows:
            return draft.add("options", each, table=table, **fields)
        option = rows[0]
        if not upgrades.is_priced(option):
            option.update(fields)  # it was only a name so far
        is_same = all(option.get(field) == fields.get(field) for field in _WHAT_AN_OPTION_DOES)
        # An entry's own price takes the place of a bundle too.
        if is_same and ("bundle_size" not in fields or option.get("price") == fields["price"]):
            option.pop("retired", None)
            return option
    raise ValueError(f"Too many different options are named “{name}”. Enter this one by itself.")


def _names_for(draft: FactionDraft, name: str, fields: Document) -> Iterator[str]:
    yield name
    name = name[: NAME_LENGTH // 2]
    for content in fields.get("replaces", ())[:1]:
        replaced = draft.by_key("datasheets", content["key"]) or {}
        yield f"{name} for {replaced['name']}"[:NAME_LENGTH]
    for number in range(2, MOST_NAMESAKES):
        yield f"{name} ({number})"
