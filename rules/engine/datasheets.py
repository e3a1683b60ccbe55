"""Datasheets as pages and paper show them: one table to a kind, and each row once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.engine import pack
from rules.engine.edition import Datasheet, Edition
from rules.engine.results import Quote


class SheetRow(NamedTuple):
    row: pack.Datasheet
    lines: Sequence[Sequence[tuple[str, str]]]
    """At least one, with each heading and its cell."""


class SheetTable(NamedTuple):
    kind: pack.DatasheetKind
    headings: Sequence[str]
    """None for named rules, which have only their text."""
    rows: Sequence[SheetRow]


def in_words(edition: Edition, contents: Mapping[str, int]) -> str:
    return ", ".join(f"{n}× {edition.datasheets[key].row.name}" for key, n in contents.items())


def keys_of_unit(edition: Edition, quote: Quote) -> Iterator[str]:
    yield from quote.contents
    if entry := edition.entries.get(quote.entry):
        yield from entry.row.datasheets
    for key in sorted(quote.held):
        yield from edition.options[key].row.datasheets


def sheet_tables(edition: Edition, keys: Iterable[str]) -> list[SheetTable]:
    """Those datasheets, with all that they list and the rules that they name."""
    found: set[str] = set()
    waiting = list(keys)
    while waiting:
        sheet = edition.datasheets.get(waiting.pop())
        if sheet and sheet.key not in found:
            found.add(sheet.key)
            waiting += [*(each.key for each in sheet.row.lists), *sheet.rule_keys]
    sheets = sorted((edition.datasheets[key] for key in found), key=lambda sheet: sheet.rank)
    tables = [
        _table(edition, kind, own)
        for kind in edition.datasheet_kinds.values()
        if (own := [sheet for sheet in sheets if sheet.row.kind == kind.key])
    ]
    return sorted(tables, key=lambda table: not table.headings)


def _table(edition: Edition, kind: pack.DatasheetKind, sheets: list[Datasheet]) -> SheetTable:
    """What they list has a column of its own, before that of their rules."""
    if not kind.columns:
        sheets.sort(key=lambda sheet: sheet.row.name.casefold())
    headings, lists_heading = list(kind.columns), _lists_heading(edition, sheets)
    place = headings.index(kind.rules_column) if kind.rules_column else len(headings)
    rows = []
    for row in (sheet.row for sheet in sheets):
        lines = [
            [(each, line.get(each, "")) for each in kind.columns] for line in row.lines or [{}]
        ]
        for number, line in enumerate(lines if lists_heading else ()):
            line.insert(place, (lists_heading, "" if number else _listed(edition, row)))
        rows.append(SheetRow(row, lines))
    if lists_heading:
        headings.insert(place, lists_heading)
    return SheetTable(kind, headings, rows)


def _listed(edition: Edition, row: pack.Datasheet) -> str:
    return ", ".join(
        f"{each.count}× {other.row.name}" if each.count else other.row.name
        for each in row.lists
        if (other := edition.datasheets.get(each.key))
    )


def _lists_heading(edition: Edition, sheets: Iterable[Datasheet]) -> str:
    """The name of the kind that they list, if it is just one. Empty if they list nothing."""
    listed = (edition.datasheets.get(each.key) for sheet in sheets for each in sheet.row.lists)
    kinds = {other.row.kind for other in listed if other}
    if len(kinds) == 1 and (kind := edition.datasheet_kinds.get(min(kinds))):
        return kind.name
    return "Has" if kinds else ""
