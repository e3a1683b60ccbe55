"""Datasheets as pages and paper show them: one table to a kind, and each row once."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.engine.schema import pack
from rules.engine.text.named_rules import definition_of, names_in_cell
from rules.engine.types.edition import Datasheet, Edition, Entry, Option
from rules.engine.types.results import Quote


class CellChange(NamedTuple):
    """What a cell reads for one unit, whose options have changed it."""

    datasheet: str
    line: int
    column: str
    text: str


class SheetRow(NamedTuple):
    row: pack.Datasheet
    lines: Sequence[Sequence[tuple[str, str]]]
    """One line or more, each with every heading and its cell."""
    changed: Collection[str] = ()
    """The headings under which options have changed a cell."""
    whose: str = ""
    """The units that it is changed for, in a table of several units."""


class SheetUse(NamedTuple):
    """The datasheets of one unit."""

    keys: Iterable[str]
    changes: Sequence[CellChange] = ()
    unit_name: str = ""


class SheetTable(NamedTuple):
    kind: pack.DatasheetKind
    headings: Sequence[str]
    """None for named rules, which have only their text."""
    rows: Sequence[SheetRow]


def in_words(edition: Edition, contents: Mapping[str, int]) -> str:
    return ", ".join(f"{n}× {edition.datasheets[key].row.name}" for key, n in contents.items())


def changes_in_words(edition: Edition, changes: Iterable[CellChange]) -> str:
    """Write them as in "Car: Hull 12, Save 3+"."""
    cells: dict[str, list[str]] = defaultdict(list)
    for change in changes:
        cells[change.datasheet].append(f"{change.column} {change.text}")
    return "; ".join(
        f"{edition.datasheets[key].row.name}: {', '.join(texts)}" for key, texts in cells.items()
    )


def shown_with(entry: Entry | None, options: Iterable[Option]) -> Iterator[str]:
    """List the datasheets that a unit shows without containing them."""
    if entry:
        yield from entry.row.datasheets
    for option in options:
        yield from option.row.datasheets


def keys_of_unit(edition: Edition, quote: Quote) -> Iterator[str]:
    yield from quote.contents
    options = (edition.options[key] for key in sorted(quote.held))
    yield from shown_with(edition.entries.get(quote.entry), options)


def with_all_listed(edition: Edition, keys: Iterable[str]) -> list[Datasheet]:
    """Find those datasheets, all that they list and the rules that they name, in order."""
    found: set[str] = set()
    waiting = list(keys)
    while waiting:
        sheet = edition.datasheets.get(waiting.pop())
        if sheet and sheet.key not in found:
            found.add(sheet.key)
            waiting += [*(each.key for each in sheet.row.lists), *sheet.rule_keys]
    return sorted((edition.datasheets[key] for key in found), key=lambda sheet: sheet.rank)


def sheet_tables(
    edition: Edition, keys: Iterable[str], changes: Sequence[CellChange] = ()
) -> list[SheetTable]:
    """Lay out those datasheets, with all that they list and the rules that they name."""
    return shared_tables(edition, [SheetUse(keys, changes)])


_Versions = dict[tuple[CellChange, ...], list[str]]
"""Each way in which a datasheet reads, with the units for which it does."""


def shared_tables(edition: Edition, uses: Iterable[SheetUse]) -> list[SheetTable]:
    """Lay out the datasheets of several units: a row for each way in which one reads."""
    versions: dict[Datasheet, _Versions] = defaultdict(lambda: defaultdict(list))
    for use in uses:
        for sheet in with_all_listed(edition, [*use.keys, *_rules_gained(edition, use.changes)]):
            own = sorted(change for change in use.changes if change.datasheet == sheet.key)
            versions[sheet][tuple(own)].append(use.unit_name)
    sheets = sorted(versions, key=lambda sheet: sheet.rank)
    tables = []
    for kind in edition.datasheet_kinds.values():
        of_kind = {sheet: versions[sheet] for sheet in sheets if sheet.row.kind == kind.key}
        if of_kind:
            tables.append(_table(edition, kind, of_kind))
    return sorted(tables, key=lambda table: not table.headings)


def _rules_gained(edition: Edition, changes: Iterable[CellChange]) -> Iterator[str]:
    for change in changes:
        row = edition.datasheets[change.datasheet].row
        if change.column == edition.datasheet_kinds[row.kind].rules_column:
            for name in names_in_cell(change.text):
                key = definition_of(name, row.faction, edition.named_rules)
                if key:
                    yield key


def _table(
    edition: Edition, kind: pack.DatasheetKind, versions: Mapping[Datasheet, _Versions]
) -> SheetTable:
    """Give what they list a column of its own, before that of their rules."""
    sheets = list(versions)
    if not kind.columns:
        sheets.sort(key=lambda sheet: sheet.row.name.casefold())
    headings = list(kind.columns)
    lists_heading = _lists_heading(edition, sheets)
    place = headings.index(kind.rules_column) if kind.rules_column else len(headings)
    rows = []
    for sheet in sheets:
        for changes, unit_names in sorted(versions[sheet].items()):
            lines = _lines(kind, sheet.row, changes)
            for number, line in enumerate(lines if lists_heading else ()):
                line.insert(place, (lists_heading, "" if number else _listed(edition, sheet.row)))
            whose = ", ".join(dict.fromkeys(unit_names)) if changes else ""
            rows.append(SheetRow(sheet.row, lines, {change.column for change in changes}, whose))
    if lists_heading:
        headings.insert(place, lists_heading)
    return SheetTable(kind, headings, rows)


def _lines(
    kind: pack.DatasheetKind, row: pack.Datasheet, changes: Iterable[CellChange]
) -> list[list[tuple[str, str]]]:
    lines = [dict(line) for line in row.lines or [{}]]
    for change in changes:
        lines[change.line][change.column] = change.text
    return [[(column, line.get(column, "")) for column in kind.columns] for line in lines]


def _listed(edition: Edition, row: pack.Datasheet) -> str:
    texts = []
    for each in row.lists:
        if each.key in edition.datasheets:
            name = edition.datasheets[each.key].row.name
            texts.append(f"{each.count}× {name}" if each.count else name)
    return ", ".join(texts)


def _lists_heading(edition: Edition, sheets: Iterable[Datasheet]) -> str:
    """Name the kind that these datasheets list, if it is just one. Empty if they list nothing."""
    listed = (edition.datasheets.get(each.key) for sheet in sheets for each in sheet.row.lists)
    kinds = {other.row.kind for other in listed if other}
    only_kind = edition.datasheet_kinds.get(min(kinds)) if len(kinds) == 1 else None
    if only_kind:
        return only_kind.name
    return "Has" if kinds else ""
