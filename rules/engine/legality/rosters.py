"""What a faction and its roster entries allow a unit to be."""

from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import dataclass, field, replace

from rules.engine.legality.army_rules import can_be_joined
from rules.engine.legality.requirements import removal, resizing, taking
from rules.engine.text.wording import either, span
from rules.engine.types.designs import Army, Unit
from rules.engine.types.edition import Edition, Entry, Faction, Option, Table, nearest_size
from rules.engine.types.results import Fix, Problem


def entry_of(faction: Faction | None, unit: Unit) -> Entry | None:
    entry = faction.entries.get(unit.entry) if faction else None
    return entry if entry and entry.type == unit.type else None


def completed(edition: Edition, faction: Faction | None, unit: Unit) -> Unit:
    """Give a unit that names only its entry that entry's type and figures.

    An entry that the faction lacks is found in another, unless several have one of that key.
    """
    if unit.type:
        return unit
    found = [faction.entries[unit.entry]] if faction and unit.entry in faction.entries else []
    found = found or [entry for entry in edition.entries.values() if entry.key == unit.entry]
    if len(found) != 1:
        return replace(unit, figures=unit.figures or 1)
    return replace(unit, type=found[0].type, figures=unit.figures or found[0].design.figures)


def completed_army(edition: Edition, army: Army) -> Army:
    if all(unit.type for unit in army.units):
        return army
    faction = edition.factions.get(army.faction)
    return replace(army, units=tuple(completed(edition, faction, unit) for unit in army.units))


def _barred(
    edition: Edition, option: Option, by: str, forbidden: Set[str], unit_id: str
) -> Problem:
    table = edition.tables[option.table]
    allowed = [o for o in table.options if o.key not in forbidden and not o.row.automatic]
    fixes = removal(edition, option)
    if table.required and allowed:
        fixes = [taking(edition, min(allowed, key=lambda o: abs(o.rank - option.rank)))]
    message = f"{option.title} is not open to {by}."
    return Problem("not-allowed", message, unit=unit_id, place=table.key, fixes=tuple(fixes))


def setting_problems(edition: Edition, faction: Faction, held: Set[str]) -> Iterator[Problem]:
    for key in sorted(held & faction.forbidden):
        yield _barred(edition, edition.options[key], faction.row.name, faction.forbidden, "")


def unit_problems(
    edition: Edition, faction: Faction, unit: Unit, held: Set[str]
) -> Iterator[Problem]:
    entry = entry_of(faction, unit)
    forbidden = faction.forbidden | entry.forbidden if entry else faction.forbidden
    for key in sorted(held & forbidden):
        if not (key in faction.forbidden and edition.is_setting(key)):
            by = entry.row.name if entry and key not in faction.forbidden else faction.row.name
            yield _barred(edition, edition.options[key], by, forbidden, unit.id)
    if entry is None:
        fitting = [e for e in faction.entries.values() if e.type == unit.type]
        fixes = tuple(Fix(f"Field it as {e.row.name}", "entry", e.key) for e in fitting[:3])
        message = f"It is not on the roster of {faction.row.name}."
        yield Problem("not-on-roster", message, unit=unit.id, place="entry", fixes=fixes)
        return

    if not entry.min_figures <= unit.figures <= entry.max_figures:
        fix = resizing(nearest_size(unit.figures, entry))
        message = f"{entry.row.name} has {span(entry.min_figures, entry.max_figures)} figures."
        yield Problem("entry-figures", message, unit=unit.id, place="figures", fixes=(fix,))
    for table in entry.locked_tables:
        if _picks_in(edition, table, unit) != _picks_in(edition, table, entry.design):
            fixed = [edition.title(p.option) for p in entry.design.picks if p.option in table.keys]
            message = (
                f"{entry.row.name} cannot change {table.row.name}: "
                f"it has {either(fixed, 'and') or 'none'}."
            )
            fix = Fix(f"Reset {table.row.name}", "reset", table.key)
            yield Problem("entry-locked", message, unit=unit.id, place=table.key, fixes=(fix,))


def _picks_in(edition: Edition, table: Table, unit: Unit) -> dict[object, int]:
    """Count a table's picks without their labels, ids or order."""
    quantities: Counter[object] = Counter()
    for pick in unit.picks:
        if pick.option in table.keys:
            values = edition.options[pick.option].values(pick)
            quantities[pick.option, *values.items()] += pick.quantity
    return {line: quantity for line, quantity in quantities.items() if quantity}


def possible_parents(
    edition: Edition, faction: Faction | None, army: Army, leader: Unit
) -> list[Unit]:
    entry = entry_of(faction, leader)
    return [
        unit
        for unit in army.units
        if can_be_joined(edition, unit) and (entry is None or unit.entry in entry.row.joins)
    ]


@dataclass
class Joining:
    """Words the problems of an army's leaders, and looks for parents once for each entry."""

    edition: Edition
    faction: Faction | None
    army: Army
    _fixes_by_entry: dict[Entry | None, tuple[Fix, ...]] = field(default_factory=dict)

    def unattached(self, leader: Unit) -> Problem:
        return self._problem("leader-unattached", "Attach this leader to a unit.", leader)

    def wrong_parent(self, leader: Unit) -> Iterator[Problem]:
        entry = entry_of(self.faction, leader)
        if self.faction is None or entry is None:
            return
        parent = self.army.unit(leader.attached_to)
        if parent is None or parent.entry in entry.row.joins:
            return
        entries = self.faction.entries.values()
        names = either([other.row.name for other in entries if other.key in entry.row.joins])
        message = f"{entry.row.name} joins only {names}, not {self.edition.unit_name(parent)}."
        yield self._problem("leader-parent", message, leader)

    def _problem(self, code: str, message: str, leader: Unit) -> Problem:
        entry = entry_of(self.faction, leader)
        if entry not in self._fixes_by_entry:
            parents = possible_parents(self.edition, self.faction, self.army, leader)[:2]
            self._fixes_by_entry[entry] = tuple(
                Fix(f"Join {self.edition.unit_name(unit)}", "attached_to", unit.id)
                for unit in parents
            )
        fixes = self._fixes_by_entry[entry]
        return Problem(code, message, unit=leader.id, place="attached_to", fixes=fixes)
