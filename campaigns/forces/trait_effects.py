"""Lay the effects of a formation's traits over its units' stats and datasheets."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace

from rules.engine import SheetRow, SheetTable, pack, with_trait_effects
from rules.games.shown import Listed, UnitCard

Effects = Sequence[pack.TraitEffect]


def card_with(card: UnitCard, effects: Effects) -> UnitCard:
    stats = [(name, with_trait_effects(name, text, effects)) for name, text in card.stats]
    return replace(card, stats=tuple(stats))


def listed_with(listed: Listed, effects: Effects) -> Listed:
    tables = [
        table._replace(rows=[_row_with(row, effects) for row in table.rows])
        for table in listed.datasheets
    ]
    return replace(listed, card=card_with(listed.card, effects), datasheets=tables)


def shared_table_with(
    table: SheetTable, units: Sequence[Listed], effects: Mapping[str, Effects]
) -> SheetTable:
    """Give each unit whose traits change a datasheet its own row in the table of a whole army."""
    users: dict[Hashable, list[Listed]] = defaultdict(list)
    for listed in units:
        for own_table in listed.datasheets:
            for row in own_table.rows:
                users[_version(own_table, row)].append(listed)
    rows = []
    for row in table.rows:
        rows += _split(row, users[_version(table, row)], effects)
    return table._replace(rows=rows)


def _version(table: SheetTable, row: SheetRow) -> Hashable:
    """Name a datasheet as options have left it, alike in a unit's table and in the army's."""
    cells = (cell for line in row.lines for cell in line if cell[0] in table.kind.columns)
    return row.row.key, tuple(cells)


def _split(
    row: SheetRow, users: Sequence[Listed], effects: Mapping[str, Effects]
) -> list[SheetRow]:
    changed = []
    others = []
    for listed in users:
        own = _row_with(row, effects.get(listed.unit.id, ()))
        if own.lines == row.lines:
            others.append(listed.card.name)
        else:
            changed.append(own._replace(whose=listed.card.name))
    if not changed:
        return [row]
    if not others:
        return changed
    whose = ", ".join(dict.fromkeys(others)) if row.whose else ""
    return [row._replace(whose=whose), *changed]


def _row_with(row: SheetRow, effects: Effects) -> SheetRow:
    lines = [
        [(column, with_trait_effects(column, text, effects)) for column, text in line]
        for line in row.lines
    ]
    before = {cell for line in row.lines for cell in line}
    changed = {cell[0] for line in lines for cell in line if cell not in before}
    return row._replace(lines=lines, changed={*row.changed, *changed})
