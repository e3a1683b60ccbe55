"""Lay the effects of a formation's traits over its units' stats and datasheets."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine import SheetRow, pack, with_trait_effects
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


def _row_with(row: SheetRow, effects: Effects) -> SheetRow:
    lines = [
        [(column, with_trait_effects(column, text, effects)) for column, text in line]
        for line in row.lines
    ]
    before = {cell for line in row.lines for cell in line}
    changed = {cell[0] for line in lines for cell in line if cell not in before}
    return row._replace(lines=lines, changed={*row.changed, *changed})
