"""How readily a friend would suggest a change: from 1, for the first thought, down to 0."""

from rules.advisor.variants import Variant
from rules.engine import Army, Edition, Exact, Faction, Option, Role, Unit, editing

REMOVAL = 0.4
SETTING = 0.4
DRASTIC = 0.35
"""A change by this share of a unit's points or figures halves the preference."""


class Preference:
    def __init__(self, edition: Edition, faction: Faction | None, army: Army) -> None:
        self.edition = edition
        factions = [faction] if faction else edition.factions.values()
        designs = [entry.design for each in factions for entry in each.entries.values()]
        self._in_use = {(unit.type, pick.option) for unit in army.units for pick in unit.picks}
        self._in_designs = {(unit.type, pick.option) for unit in designs for pick in unit.picks}

    def of_change(self, unit: Unit, variant: Variant, price: Exact, change: Exact) -> float:
        figures = abs(variant.unit.figures - unit.figures) / (unit.figures + 1)
        share = max(figures, abs(float(change)) / max(float(price), 1))
        return self._of_kind(unit, variant) / (1 + (share / DRASTIC) ** 2)

    def _of_kind(self, unit: Unit, variant: Variant) -> float:
        more = _quantity(variant.unit, variant.field) - _quantity(unit, variant.field)
        if variant.taken and variant.replaced:
            rungs = max(abs(variant.taken.rank - variant.replaced.rank), 1)
            return max(self._of_option(unit, variant.taken), 0.5) / rungs
        if variant.taken:
            return self._of_option(unit, variant.taken) / max(more, 1) / max(more - 1, 1)
        option = self.edition.options.get(variant.field)
        if more <= 0:
            return 1
        if option and option.row.max_quantity is None:
            # Nobody said that several make sense, as they do not of a soldier's sword.
            return (0.02 if option.row.repeatable else 0.5) / more**2
        return 1 / (more if self._is_of_a_book(unit) else more**2)

    def _is_of_a_book(self, unit: Unit) -> bool:
        """Tell whether a unit is an army book's entry, which is offered only what suits it."""
        return bool(self.edition.unit_types[unit.type].faction)

    def _of_option(self, unit: Unit, option: Option) -> float:
        has_a_rival = option.row.repeatable and _quantity(unit, option.table)
        if has_a_rival:
            return 0.05
        if (unit.type, option.key) in self._in_use:
            return 1
        if self._is_of_a_book(unit) or (unit.type, option.key) in self._in_designs:
            return 0.7
        return 0.4 if self.edition.tables[option.table].single else 0.1

    def of_recruit(self, unit: Unit, copies: int, leaders: int) -> float:
        """Rate a new unit, of which ``copies`` are in the army already."""
        role = self.edition.unit_types[unit.type].row.role
        if role is Role.LEADER:
            return (0.01 / leaders**2 if leaders else 1) / (1 if unit.attached_to else 5)
        return (0.4 if role is Role.STRUCTURE else 1) / float((1 + copies) ** 1.5)


def of_card(key: str, army: Army) -> float:
    return 0.1 if key in army.support else 0.6 / (1 + len(army.support))


def _quantity(unit: Unit, field: str) -> int:
    picks = (p for p in unit.picks if field in (p.option, editing.table_of(p.option)))
    return sum(pick.quantity for pick in picks)
