"""Give an entry that stands alone a starting design with the picks that it must have."""

import math
from dataclasses import replace
from fractions import Fraction

from rules.engine.schema.pack import Counted
from rules.engine.types.designs import Unit
from rules.engine.types.edition import Edition, Entry, Option
from rules.engine.types.results import Usage
from rules.engine.units import editing
from rules.engine.units.quoting import quote


def with_starting_designs(edition: Edition) -> Edition:
    entries = {key: _filled(edition, entry) for key, entry in edition.entries.items()}
    factions = {
        key: replace(faction, entries={k: entries[e.id] for k, e in faction.entries.items()})
        for key, faction in edition.factions.items()
    }
    return replace(edition, entries=entries, factions=factions)


def _filled(edition: Edition, entry: Entry) -> Entry:
    if entry.row.unit_type or entry.row.design or not entry.row.options:
        return entry
    unit = entry.design
    for use in quote(edition, (), unit).usage:
        if use.minimum and use.used < use.minimum:
            unit = _topped_up(edition, entry, unit, use)
    return replace(entry, design=editing.tidy(edition, unit))


def adds_to(use: Usage, option: Option) -> int:
    """Count what one more of the option adds to a count of picks or contents."""
    what = use.constraint.count.what
    of = use.constraint.count.of
    if what is Counted.PICKS:
        return int(of is None or option.key in of.options)
    if what is Counted.CONTENTS and not option.row.replaces:
        return sum(c.count for c in option.row.contains if of is None or c.key in of.datasheets)
    return 0


def _topped_up(edition: Edition, entry: Entry, unit: Unit, use: Usage) -> Unit:
    """Meet a minimum with the cheapest options that count."""
    missing = (use.minimum or 0) - use.used
    options = edition.unit_types[entry.type].options.values()
    for option in sorted(options, key=lambda option: option.row.price or 0):
        each = adds_to(use, option)
        is_open = option.can_be_picked and option.key not in entry.forbidden
        if missing > 0 and each and is_open and not unit.pick(option.key):
            wanted = max(math.ceil(Fraction(missing, each)), option.min_quantity)
            pick = replace(option.starting_pick(), quantity=min(wanted, option.max_quantity))
            unit = editing.put(editing.take(edition, unit, option), pick)
            missing -= pick.quantity * each
    return unit
