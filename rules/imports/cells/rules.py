"""The columns of counting rules."""

import re
from enum import StrEnum
from functools import partial

from config.lib.tables.words import plain
from rules.drafts.documents import Document
from rules.engine import (
    COUNTABLE,
    Basis,
    Bound,
    Counted,
    Scope,
    Severity,
    either,
    parse_share,
    show,
    show_share,
)
from rules.imports.cells import name_lists, notation
from rules.imports.cells.columns import (
    MESSAGE,
    Column,
    of_field,
    put,
    row_column,
    rows_column,
    tick_column,
)
from rules.imports.faction_draft import FactionDraft, key_in
from rules.imports.values import read_amount

_NOUNS = {
    "category": "Category",
    "entry": "Entry",
    "table": "Group",
    "": "Option",
    "tag": "Tag",
    "datasheet": "Datasheet",
    "number": "Number",
}
_SECTIONS = {"category": "categories", "entry": "entries", "tag": "tags", "number": "numbers"}


def _member(enum: type[StrEnum], text: str) -> str:
    wanted = plain(re.sub(r"(?i)^(each|the) ", "", text))
    for member in enum:
        if wanted in (plain(member.value), plain(member.value).removesuffix("s")):
            return member.value
    raise ValueError(f"Write {either([member.value.replace('-', ' ') for member in enum])}.")


def _choice(title: str, name: str, default: StrEnum) -> Column:
    def read(draft: FactionDraft, row: Document, text: str) -> None:
        row[name] = _member(type(default), text) if text else default.value

    return Column(title, lambda _, row: row.get(name, default.value).replace("-", " "), read)


def _find(draft: FactionDraft, prefix: str, name: str) -> str | None:
    """Find the reference that a name stands for, among one kind of row."""
    if not prefix:
        return draft.find_option(name)
    if prefix == "entry":
        row = draft.find("entries", name)
        return f"entry:{draft.key}.{row['key']}" if row else None
    if prefix == "datasheet":
        row = draft.find_datasheet(name, "")
    elif prefix == "table":
        # An entry's name is too close to that of its choice of units.
        def fits(table: Document) -> bool:
            is_meant = not table.get("for_one_entry") or table["name"] == name
            return is_meant and draft.is_group(table)

        row = draft.find("tables", name, fits)
    else:
        row = draft.find(_SECTIONS[prefix], name)
    return f"{prefix}:{row['key']}" if row else None


def _reference(draft: FactionDraft, text: str, prefixes: set[str]) -> str:
    key = key_in(text)
    if key:
        return key
    noun, colon, rest = text.partition(":")
    said = [prefix for prefix, each in _NOUNS.items() if colon and plain(each) == plain(noun)]
    name = rest.strip() if said else text
    found = {}
    for prefix in said or sorted(prefixes):
        reference = _find(draft, prefix, name)
        if reference:
            found[prefix] = reference
    if len(found) > 1:
        raise ValueError(f"Say which: {either([f'“{_NOUNS[p]}: {name}”' for p in found])}.")
    if not found:
        raise ValueError(f"“{name[:60]}” names nothing that can be counted this way.")
    return next(iter(found.values()))


def _spelled(draft: FactionDraft, reference: str) -> str:
    prefix, _, key = reference.rpartition(":")
    if not prefix:
        name = notation.option_name(draft, key)
    else:
        section = _SECTIONS.get(prefix, f"{prefix}s")
        row = draft.by_key(section, key.rpartition(".")[2])
        names = [row["name"]] if row else []
        name = notation.spelled(reference, partial(_find, draft, prefix), *names)
    return name if key_in(name) else f"{_NOUNS[prefix]}: {name}"


def _references(title: str, name: str, counted_in: str = "") -> Column:
    def read(draft: FactionDraft, row: Document, text: str) -> None:
        prefixes = COUNTABLE[Counted(row.get(counted_in, Counted.UNITS))]
        references = {_reference(draft, part, prefixes) for part in name_lists.parts(text)}
        put(row, name, sorted(references))

    def write(draft: FactionDraft, row: Document) -> str:
        return ", ".join(_spelled(draft, each) for each in sorted(row.get(name, ())))

    return Column(title, write, read)


def _read_number(draft: FactionDraft, row: Document, text: str) -> None:
    for name in ("basis", "amount", "share", "every", "per_count"):
        row.pop(name, None)
    of_the_cap = r"(?: points?)? of the cap"
    per = re.fullmatch(r"(?i)(\S+) (?:for every|for each|per) ?([\d.,]*) ?(.*)", text)
    if per:
        row |= {"amount": show(read_amount(per[1])), "every": show(read_amount(per[2] or "1"))}
        if re.fullmatch(f"(?i){of_the_cap}| cap", f" {per[3]}"):
            row["basis"] = Basis.PER_CAP.value
        else:
            per_count = _member(Counted, per[3] or Counted.UNITS)
            row |= {"basis": Basis.PER_COUNT.value, "per_count": per_count}
    elif share := re.fullmatch(rf"(?i)(\d+/\d+|[\d.,]+ ?%)(?:{of_the_cap})?", text):
        row |= {"basis": Basis.SHARE_OF_CAP.value, "share": show_share(parse_share(share[1]))}
    elif sized := re.fullmatch(r"(?i)(.+?) ?[×x*] ?size", text):
        row |= {"basis": Basis.TIMES_SIZE.value, "amount": show(read_amount(sized[1]))}
    else:
        row["amount"] = show(read_amount(text))
        if row["amount"].startswith("0."):  # how a spreadsheet stores 25%
            raise ValueError("For a share, write it out: 25% of the cap.")


def _write_number(draft: FactionDraft, row: Document) -> str:
    amount = row.get("amount", "")
    every = row.get("every", "1")
    per_count = row.get("per_count", Counted.UNITS.value).replace("-", " ")
    return {
        Basis.FIXED: str(amount),
        Basis.SHARE_OF_CAP: f"{row.get('share', '0%')} of the cap",
        Basis.PER_CAP: f"{amount} for every {every} points of the cap",
        Basis.PER_COUNT: f"{amount} for every {every} {per_count}",
        Basis.TIMES_SIZE: f"{amount} × size",
    }[Basis(row.get("basis", Basis.FIXED))]


NUMBER = Column("Number", _write_number, _read_number)
COLUMNS = [
    _choice("Limit", "bound", Bound.AT_MOST),
    NUMBER,
    _choice("Count", "count", Counted.UNITS),
    _references("Of", "of", "count"),
    _references("For every of", "per_of", "per_count"),
    tick_column("Round up", "round_up"),
    _choice("In", "scope", Scope.ARMY),
    _references("Only in", "within"),
    _references("If the unit has", "when_unit_holds"),
    _references("If the army has", "when_army_holds"),
    rows_column("Formats", "formats", "formats"),
    row_column("Switch", "switch", "switches"),
    of_field("Severity", "severity", lambda _, text: _member(Severity, text), lambda _, text: text),
    MESSAGE,
]
