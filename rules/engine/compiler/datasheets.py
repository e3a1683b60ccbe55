"""Compile datasheets, and find the named rules that they mention."""

import graphlib
from collections.abc import Iterator, Mapping

from rules.engine.compiler.references import Resolver, live
from rules.engine.schema import pack
from rules.engine.text.named_rules import Definitions, definition_of, mentions
from rules.engine.types.edition import Datasheet


def compile_datasheets(resolver: Resolver, definitions: Definitions) -> dict[str, Datasheet]:
    source = resolver.pack
    sheets = {}
    kinds = {kind.key: kind for kind in source.datasheet_kinds}
    for kind in live(source.datasheet_kinds):
        with resolver.at("datasheet_kinds", kind):
            if len(set(kind.columns)) < len(kind.columns):
                resolver.report("Two of its columns have the same name.")
            if kind.rules_column not in ("", *kind.columns):
                resolver.report(f"It has no column “{kind.rules_column}” to name rules in.")
    for rank, row in enumerate(live(source.datasheets)):
        with resolver.at("datasheets", row):
            resolver.known("datasheet_kinds", row.kind)
            resolver.known("factions", row.faction)
            resolver.known("datasheets", *(each.key for each in row.lists))
            columns = kinds[row.kind].columns if row.kind in kinds else ()
            for column in sorted({name for line in row.lines for name in line} - set(columns)):
                resolver.report(f"Its kind has no column “{column}”.")
        found = (
            definition_of(mention, row.faction, definitions)
            for mention in mentions(row, kinds.get(row.kind))
        )
        sheets[row.key] = Datasheet(row.key, row, rank, tuple(filter(None, found)))
    for circle in _circles(sheets):
        with resolver.at("datasheets", circle[0]):
            way = "".join(f", through {row.name}" for row in circle[1:-1])
            resolver.report(f"It lists itself{way}.")
    return sheets


def _circles(sheets: Mapping[str, Datasheet]) -> Iterator[list[pack.Datasheet]]:
    """Yield the first circle of datasheets that list each other, if there is one."""
    lists = {key: [each.key for each in sheet.row.lists] for key, sheet in sheets.items()}
    try:
        graphlib.TopologicalSorter(lists).prepare()
    except graphlib.CycleError as error:
        yield [sheets[key].row for key in reversed(error.args[1])]
