"""What a unit's picks add up to on the table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.engine.types.designs import Unit
from rules.engine.types.edition import Datasheet, Edition, Effect, Entry, Faction, Option
from rules.engine.units.datasheets import CellChange, shown_with, with_all_listed
from rules.engine.units.effects import Applied, cell_value, effects_in_force, stat_value
from rules.engine.units.pricing import ActiveOptions, describe, settings_in_force


@dataclass(frozen=True, slots=True)
class Item:
    label: str
    option: Option


@dataclass(frozen=True, slots=True)
class Profile:
    stats: tuple[tuple[str, str], ...] = ()
    """Each a name and a value."""
    groups: tuple[tuple[str, tuple[Item, ...]], ...] = ()
    """Weapons, rules and the like, under the names of their tables."""
    changes: tuple[CellChange, ...] = ()
    """The cells of its datasheets that its options have changed."""


def profile(
    edition: Edition, settings: Sequence[str], unit: Unit, faction: Faction | None = None
) -> Profile:
    unit_type = edition.unit_types.get(unit.type)
    if unit_type is None:
        return Profile()
    entry = edition.entry_for(unit, faction) if edition.datasheets else None
    in_force = settings_in_force(edition, settings)
    active_options = ActiveOptions.of_unit(edition, in_force, unit, unit_type, entry)

    on_stats: dict[str, list[Applied]] = defaultdict(list)
    on_columns: dict[tuple[Datasheet, str], list[Applied]] = defaultdict(list)
    for applied in effects_in_force(active_options):
        effect = applied.effect
        reached = _datasheets_reached(active_options, entry, effect) if effect.column else []
        for sheet in reached:
            on_columns[sheet, effect.column].append(applied)
        if not reached:
            on_stats[effect.stat].append(applied)

    stats: list[tuple[str, str]] = []
    for stat in unit_type.stats:
        is_shown = stat.key in on_stats or stat.base is not None
        value = stat_value(stat, on_stats[stat.key]) if is_shown else ""
        if value and stat.joins_previous and stats:
            name, first = stats[-1]
            stats[-1] = (name, first if first == value else f"{first}/{value}")
        elif value:
            stats.append((stat.name, value))

    groups: dict[str, list[Item]] = defaultdict(list)
    for option, pick in active_options.items:
        table = edition.tables[option.table].row
        if table.in_profile:
            groups[table.name].append(Item(describe(option, pick), option))
    return Profile(
        tuple(stats),
        tuple((name, tuple(items)) for name, items in groups.items()),
        tuple(_changes(on_columns)),
    )


def _datasheets_reached(
    active_options: ActiveOptions, entry: Entry | None, effect: Effect
) -> list[Datasheet]:
    """Find the unit's datasheets that have the effect's column. Its models go before their kit."""
    edition = active_options.edition
    contents = active_options.make_up.contents
    shown = shown_with(entry, (option for option, _ in active_options.items))
    fitting = []
    for sheet in with_all_listed(edition, [*contents, *shown]):
        kind = edition.datasheet_kinds.get(sheet.row.kind)
        if kind and effect.column in kind.columns and effect.datasheet in ("", sheet.key):
            fitting.append(sheet)
    return [sheet for sheet in fitting if sheet.key in contents] or fitting


def _changes(on_columns: dict[tuple[Datasheet, str], list[Applied]]) -> Iterator[CellChange]:
    for (sheet, column), effects in on_columns.items():
        for number, line in enumerate(sheet.row.lines or [{}]):
            printed = line.get(column, "")
            text = cell_value(printed, effects)
            if text != printed:
                yield CellChange(sheet.key, number, column, text)
