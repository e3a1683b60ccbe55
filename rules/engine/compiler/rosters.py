"""Compile factions and their roster entries."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine import pack
from rules.engine.compiler.references import Resolver, live
from rules.engine.designs import Pick, Unit
from rules.engine.editing import starting_unit
from rules.engine.edition import Entry, Faction, UnitType


def compile_factions(resolver: Resolver, unit_types: Mapping[str, UnitType]) -> dict[str, Faction]:
    cards = live(resolver.pack.support_cards)
    for card in cards:
        with resolver.at("support_cards", card):
            resolver.known("factions", *card.factions)
    factions = {}
    for row in live(resolver.pack.factions):
        with resolver.at("factions", row):
            forbidden = _forbidden(resolver, row)
        entries = {}
        for entry in live(row.entries):
            with resolver.at("factions", row, entry):
                for key in set(entry.joins) - {other.key for other in row.entries}:
                    resolver.flaw(f"It joins “{key}”, which is not on this roster.")
                if unit_type := unit_types.get(entry.unit_type):
                    entries[entry.key] = _compile_entry(resolver, entry, unit_type)
                else:
                    resolver.flaw(f"Its unit type “{entry.unit_type}” is not in use.")
        own_cards = {c.key: c for c in cards if not c.factions or row.key in c.factions}
        factions[row.key] = Faction(row.key, row, entries, forbidden, own_cards)
    return factions


def _forbidden(resolver: Resolver, row: pack.Faction | pack.Entry) -> frozenset[str]:
    """The banned options, and the other rows of each table that ``only`` mentions."""
    forbidden: set[str] = set()
    if only := resolver.choice(row.only):
        forbidden.update(
            other.key
            for table in {option.table for option in only.options}
            for other in resolver.tables[table].options
            if other.key not in only.keys and not other.row.automatic
        )
    if bans := resolver.choice(row.bans):
        forbidden |= bans.keys
    return frozenset(forbidden)


def _compile_entry(resolver: Resolver, row: pack.Entry, unit_type: UnitType) -> Entry:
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
    )
