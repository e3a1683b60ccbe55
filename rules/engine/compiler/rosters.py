"""Compile factions and their roster entries."""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from rules.engine.compiler.references import Resolver, live
from rules.engine.compiler.tables import table_of, unit_type_of
from rules.engine.schema import pack
from rules.engine.types.designs import Pick, Unit
from rules.engine.types.edition import Entry, Faction, Option, OptionSet, UnitType
from rules.engine.units.editing import starting_unit


def compile_factions(resolver: Resolver, unit_types: dict[str, UnitType]) -> dict[str, Faction]:
    """Compile the factions, and add to ``unit_types`` one for each entry that stands alone."""
    cards = live(resolver.pack.support_cards)
    rows = live(resolver.pack.factions)
    for card in cards:
        with resolver.at("support_cards", card):
            resolver.known("factions", *card.factions)
    for file in live(resolver.pack.data_files):
        if file.role is pack.FileRole.FACTION:
            rows.append(pack.Faction(key=file.key, name=file.name))
    rosters = {row.key: _compile_roster(resolver, row, unit_types) for row in rows}
    typed = [(row, entry) for row in rows for entry in rosters[row.key].values()]
    for row, entry in typed:
        with resolver.at("factions", row, entry.row):
            for other in resolver.known("factions", *entry.row.shared_with) & rosters.keys():
                if rosters[other].setdefault(entry.key, entry) is not entry:
                    resolver.report(f"It is shared with “{other}”, which has an entry of its key.")
    factions = {}
    for row in rows:
        with resolver.at("factions", row):
            resolver.known("datasheets", *row.datasheets)
            forbidden = _forbidden(resolver, row)
        own_cards = {c.key: c for c in cards if not c.factions or row.key in c.factions}
        factions[row.key] = Faction(row.key, row, rosters[row.key], forbidden, own_cards)
    return factions


def _compile_roster(
    resolver: Resolver, faction: pack.Faction, unit_types: dict[str, UnitType]
) -> dict[str, Entry]:
    entries = {}
    keys = {row.key for row in faction.entries}
    for row in live(faction.entries):
        entry_id = f"{faction.key}.{row.key}"
        with resolver.at("factions", faction, row):
            resolver.known_purchase(row)
            for key in set(row.joins) - keys:
                resolver.report(f"It joins “{key}”, which is not on this roster.")
            if not row.unit_type:
                unit_types[entry_id] = _own_type(resolver, faction, row)
            elif row.price is not None or row.options:
                resolver.report(
                    "Its unit type gives it a price and options. Clear one or the other."
                )
            unit_type = unit_types.get(row.unit_type or entry_id)
            if unit_type:
                entries[row.key] = _compile_entry(resolver, entry_id, row, unit_type)
            else:
                resolver.report(f"Its unit type “{row.unit_type}” is not in use.")
    return entries


def _own_type(resolver: Resolver, faction: pack.Faction, row: pack.Entry) -> UnitType:
    if row.price is None:
        resolver.report("It has no cost. Enter one, or choose a unit type.")
    options: dict[str, Option] = {}
    option_sets = {offered: resolver.option_set([offered.option]) for offered in row.options}
    largest_size = _largest_size(resolver, filter(None, option_sets.values()))
    # What is said of one option goes before what is said of its whole table.
    for offered in sorted(row.options, key=lambda offered: ":" not in offered.option):
        option_set = option_sets[offered]
        if offered.grows_with_size and not offered.max_quantity:
            resolver.report("Give a maximum to the option whose maximum grows with the size.")
        resolver.ordered("an option's quantity", offered.min_quantity, offered.max_quantity)
        for option in option_set.options if option_set else ():
            if resolver.tables[option.table].for_army:
                resolver.report(f"{option.title} is an army setting, which no unit can take.")
            options[option.key] = _as_offered(option, offered, largest_size)
    in_order = sorted(options.values(), key=lambda option: option.rank)
    tables = [
        table_of(resolver.tables[key].row, list(group))
        for key, group in groupby(in_order, key=lambda option: option.table)
    ]
    own_row = pack.UnitType(
        key=row.key,
        name=row.name,
        description=row.description,
        base_cost=row.price or 0,
        floor=pack.Floor.FIXED,
    )
    stats = live(resolver.pack.stats)
    return unit_type_of(f"{faction.key}.{row.key}", own_row, tables, stats, faction.key)


def _largest_size(resolver: Resolver, option_sets: Iterable[OptionSet]) -> int:
    """Find the largest size that picks among these options can make."""
    sizes: dict[str, int] = {}
    for option_set in option_sets:
        for option in option_set.options:
            rivals = option.table if resolver.tables[option.table].single else option.key
            sizes[rivals] = max(sizes.get(rivals, 1), option.row.size or 1)
    return math.prod(sizes.values())


def _as_offered(option: Option, offered: pack.Offered, largest_size: int) -> Option:
    if offered.free_quantity is not None and not option.row.repeatable:
        row = option.row.model_copy(update={"free_quantity": offered.free_quantity})
        option = replace(option, row=row)
    if offered.price is not None:
        row = option.row.model_copy(
            update={"price": offered.price, "prices": {}, "bundle_size": None, "bundle_price": None}
        )
        option = replace(option, row=row)
    if offered.max_quantity and not option.row.just_enough:
        # A constraint holds a smaller unit to its own maximum.
        high = offered.max_quantity * (largest_size if offered.grows_with_size else 1)
        low = min(option.min_quantity, offered.max_quantity)
        option = replace(option, min_quantity=low, max_quantity=min(high, pack.MAX_QUANTITY))
    return option


def _forbidden(resolver: Resolver, row: pack.Faction | pack.Entry) -> frozenset[str]:
    """Collect the banned options, and the other rows of each table that ``only`` mentions."""
    forbidden: set[str] = set()
    only = resolver.option_set(row.only)
    if only:
        forbidden.update(
            other.key
            for table in {option.table for option in only.options}
            for other in resolver.tables[table].options
            if other.key not in only.keys and not other.row.automatic
        )
    bans = resolver.option_set(row.bans)
    if bans:
        forbidden |= bans.keys
    return frozenset(forbidden)


def _compile_entry(
    resolver: Resolver, entry_id: str, row: pack.Entry, unit_type: UnitType
) -> Entry:
    low = max(row.min_figures or 1, unit_type.row.min_figures)
    high = min(row.max_figures or pack.MAX_FIGURES, unit_type.row.max_figures)
    resolver.ordered("figures", low, high)
    resolver.ordered("its quota", row.min_share, row.max_share)
    locked = resolver.known("tables", *row.locked_tables)
    forbidden = _forbidden(resolver, row)
    if row.design:
        picks = (
            Pick(p.option, p.quantity, p.params, p.label, p.id)
            for p in row.design.picks
            if not resolver.is_retired(p.option)
        )
        design = Unit(unit_type.key, row.design.figures, tuple(picks))
    else:
        design = starting_unit(unit_type, avoiding=forbidden)
        design = replace(design, figures=min(max(design.figures, low), high))
    if row.locked:
        low = high = design.figures
    return Entry(
        key=row.key,
        row=row,
        design=replace(design, entry=row.key, name=row.name),
        min_figures=low,
        max_figures=high,
        forbidden=forbidden,
        locked_tables=tuple(t for t in unit_type.tables.values() if row.locked or t.key in locked),
        id=entry_id,
    )
