"""Find the text of a rule that a datasheet names."""

import re
from collections.abc import Mapping

from rules.engine.schema import pack

Definitions = Mapping[tuple[str, str], str]
"""The key of each named rule, by its faction and name."""


def _plain(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))


def definitions_in(source: pack.Pack) -> Definitions:
    of_rules = {kind.key for kind in source.datasheet_kinds if not (kind.columns or kind.retired)}
    rules = [row for row in source.datasheets if row.kind in of_rules and not row.retired]
    anyones = {("", _plain(row.name)): row.key for row in rules}
    return anyones | {(row.faction, _plain(row.name)): row.key for row in rules}


def definition_of(mention: str, faction: str, definitions: Definitions) -> str | None:
    """Find a rule's text, the faction's own first. A value may follow its name, as in Armor 3."""
    words = _plain(mention).split()
    while words:
        name = " ".join(words)
        key = definitions.get((faction, name)) or definitions.get(("", name))
        if key:
            return key
        if words.pop().isalpha() and "(" not in mention:
            break
    return None


def names_in_cell(cell: str) -> list[str]:
    return [part.strip() for part in re.split("[,;]", cell) if _plain(part)]


def mentions(row: pack.Datasheet, kind: pack.DatasheetKind | None) -> list[str]:
    if kind is None:
        return []
    cells = (line.get(kind.rules_column, "") for line in row.lines)
    return [name for cell in cells for name in names_in_cell(cell)]
