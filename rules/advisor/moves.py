"""The moves that are open from an army, with a guess at what each would do."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rules.advisor import preference, templates, variants
from rules.advisor.measuring import Scales, Shift, State, shift_between
from rules.advisor.names import kind_of
from rules.advisor.variants import Variant
from rules.advisor.wishes import Goal, Wishes
from rules.advisor.work import work_of_pricing_all
from rules.engine import (
    MAX_CARDS,
    MAX_UNITS,
    Army,
    Option,
    Unit,
    editing,
    rosters,
    settings_in_force,
)

CARD = "card:"
REMOVE = "remove"
RECRUIT = "recruit:"
TWINS_TRIED = 3
MOST_BOUGHT = 4
"""The most of one option that one move buys."""


class Move(NamedTuple):
    unit: str
    """The id of the unit that it changes, if it changes one."""
    field: str
    shift: Shift | None
    """None if only a check can tell."""
    preference: float
    apply: Callable[[Army], Army]
    adds: bool = False
    """Whether it only adds or upgrades."""


class _Change(NamedTuple):
    variant: Variant
    shift: Shift
    preference: float
    adds: bool


class Moves:
    def __init__(self, scales: Scales, army: Army, wishes: Wishes) -> None:
        self.scales = scales
        self.edition = scales.edition
        self.faction = scales.faction
        self.army = army
        self.wishes = wishes
        self._stem = templates.id_stem(army)
        self._own_ids = {unit.id for unit in army.units}
        self._changes: dict[object, list[_Change]] = {}
        self._templates: dict[int, list[Unit]] = {}
        self._blanks = [] if self.faction else templates.blank_units(self.edition, army)
        self._preference = preference.Preference(self.edition, self.faction, army)

    def _may_shrink(self, unit: Unit) -> bool:
        return self.wishes.goal is not Goal.SPEND or unit.id not in self._own_ids

    def _unpinned(self, army: Army) -> list[Unit]:
        return [unit for unit in army.units if unit.id not in self.wishes.keep]

    def of_units(self, state: State, *, with_additions: bool) -> Iterator[Move]:
        settings = state.army.settings
        seen = Counter[Unit]()
        for unit in self._unpinned(state.army):
            design = replace(unit, id="", name="", notes="", attached_to="")
            seen[design] += 1
            if seen[design] > TWINS_TRIED:
                continue
            changes = self._changes_of(design, settings, 0)
            if self.scales.facts(unit, settings).distance:
                changes = changes + self._changes_of(design, settings, variants.NEAR)
            elif with_additions:
                changes = changes + self._changes_of(design, settings, MOST_BOUGHT)
            self.scales.work.spend(2 * len(changes))
            for change in changes:
                if change.adds or self._may_shrink(unit):
                    variant, shift, liking, adds = change
                    apply = partial(_with_design, unit, variant.unit)
                    yield Move(unit.id, variant.field, shift, liking, apply, adds)

    def _changes_of(self, design: Unit, settings: tuple[str, ...], most: int) -> list[_Change]:
        """List a design's alterations, or else its additions of up to ``most``."""
        if (design, settings, most) not in self._changes:
            edition = self.edition
            quote = self.scales.facts(design, settings).quote
            found: Iterable[Variant]  # made one at a time, so that each is paid for as it comes
            if most:
                found = variants.additions(edition, self.faction, design, most)
            else:
                found = itertools.chain(
                    variants.alterations(edition, self.faction, design),
                    variants.exchanges(edition, design, quote),
                )
            self._changes[design, settings, most] = list(self._weighed(design, settings, found))
        return self._changes[design, settings, most]

    def _weighed(
        self, design: Unit, settings: tuple[str, ...], found: Iterable[Variant]
    ) -> Iterator[_Change]:
        old = self.scales.facts(design, settings)
        closed: set[Option] = set()
        for variant in found:
            self.scales.work.spend(5 + len(design.picks) // 4)
            is_addition = len(variant.unit.picks) > len(design.picks)
            if variant.unit == design or (is_addition and variant.taken in closed):
                continue
            new = self.scales.facts(variant.unit, settings)
            is_worse = new.distance > old.distance
            if is_worse or variants.buys_a_drawback(self.edition, old.quote, new.quote):
                # For a sound unit, more of an option that it cannot take would be no better.
                if is_addition and variant.taken and not old.distance:
                    closed.add(variant.taken)
                continue
            shift = shift_between(old, new)
            liking = self._preference.of_change(design, variant, old.quote.total, shift.points)
            if new.warnings > old.warnings:
                liking /= 20
            yield _Change(variant, shift, liking, shift.points > 0 and _grows(design, variant))

    def removals(self, state: State) -> Iterator[Move]:
        army = state.army
        led_by_pinned = {unit.attached_to for unit in army.units if unit.id in self.wishes.keep}
        for unit in self._unpinned(army):
            if self._may_shrink(unit) and unit.id not in led_by_pinned:
                shift = shift_between(self.scales.facts(unit, army.settings), self.scales.nothing)
                apply = partial(Army.without, unit_id=unit.id)
                yield Move(unit.id, REMOVE, shift, preference.REMOVAL, apply)

    def recruits(self, state: State, attempt: int, *, blank: bool = False) -> Iterator[Move]:
        """Yield units to add. ``blank`` also offers unit types as they start."""
        army = state.army
        edition = self.edition
        if len(army.units) >= MAX_UNITS:
            return
        if attempt not in self._templates:
            pricing = work_of_pricing_all(edition, self.army)
            self.scales.work.spend(pricing + 2 * len(edition.unit_types))
            self._templates[attempt] = templates.templates(
                edition, self.faction, self.army, attempt
            )
        designs = self._templates[attempt]
        blanks = [unit for unit in self._blanks if unit not in designs] if blank else []
        copies = Counter(kind_of(unit) for unit in army.units)
        leaders = sum(map(self.edition.leads, army.units))
        self.scales.work.spend(len(army.units) + 6 * len(designs))
        for design in (*designs, *blanks):
            shift = shift_between(self.scales.nothing, self.scales.facts(design, army.settings))
            for parent in (*self._parents(army, design), ""):
                unit = replace(design, attached_to=parent)
                liking = self._preference.of_recruit(unit, copies[kind_of(unit)], leaders)
                liking *= 0.3 if design in blanks else 1
                apply = partial(templates.recruited, unit=unit, stem=self._stem)
                yield Move("", RECRUIT + kind_of(unit), shift, liking, apply, adds=True)

    def _parents(self, army: Army, unit: Unit) -> list[str]:
        if not self.edition.leads(unit):
            return []
        self.scales.work.spend(len(army.units) // 12)
        parents = rosters.possible_parents(self.edition, self.faction, army, unit)
        return [parent.id for parent in parents[: variants.NEAR]]

    def attachments(self, state: State) -> Iterator[Move]:
        army = state.army
        for unit in self._unpinned(army):
            for parent in (*self._parents(army, unit), ""):
                if parent != unit.attached_to:
                    apply = partial(Army.with_unit, unit=replace(unit, attached_to=parent))
                    yield Move(unit.id, "attached_to", None, 1 if parent else 0.5, apply)

    def card_drops(self, state: State) -> Iterator[Move]:
        army = state.army
        if self.wishes.goal is Goal.SPEND:
            return
        for key in dict.fromkeys(army.support):
            place = army.support.index(key)
            others = army.support[:place] + army.support[place + 1 :]
            yield Move("", CARD + key, None, 1, partial(replace, support=others))
        known = tuple(key for key in army.missions if key in self.edition.missions)
        if known != army.missions:
            yield Move("", "missions", None, 1, partial(replace, missions=known))

    def cards(self, state: State) -> Iterator[Move]:
        army = state.army
        if not self.edition.formats[army.format].support_share or len(army.support) >= MAX_CARDS:
            return
        for key, card in (self.faction or self.edition).support_cards.items():
            shift = Shift(card.price, float(card.price), 0, (), changes_ties=False)
            apply = partial(replace, support=(*army.support, key))
            yield Move("", CARD + key, shift, preference.of_card(key, army), apply, adds=True)

    def of_settings(self, state: State) -> Iterator[Move]:
        army = state.army
        edition = self.edition
        held = {option.key for option, _ in settings_in_force(edition, army.settings)}
        for key in army.settings if self.wishes.goal is not Goal.SPEND else ():
            apply = partial(replace, settings=tuple(each for each in army.settings if each != key))
            yield Move("", editing.table_of(key), None, preference.SETTING, apply)
        for table in edition.army_tables:
            if self.wishes.goal is Goal.SPEND and table.single and table.keys & set(army.settings):
                continue  # a dearer rival is no upgrade
            for option in table.options:
                row = option.row
                is_open = not (row.banned or row.agreed or (row.price or 0) < 0)
                is_drawback = any(price < 0 for price in row.prices.values())
                if is_open and not is_drawback and option.key not in held:
                    settings = editing.take_setting(edition, army.settings, option)
                    apply = partial(replace, settings=settings)
                    yield Move("", table.key, None, preference.SETTING, apply)

    def of_many_units(self, state: State) -> Iterator[Move]:
        """Yield moves that drop an option from every unit, as a rule of all or none needs."""
        units = [unit for unit in self._unpinned(state.army) if self._may_shrink(unit)]
        for rule in self.edition.army_rules:
            for option in rule.option_set.options:
                holders = [unit for unit in units if unit.pick(option.key)]
                if len(holders) > 1:
                    apply = partial(_without_option, holders, option.key)
                    yield Move("", option.key, None, 1 / len(holders), apply)


def _grows(design: Unit, variant: Variant) -> bool:
    """Tell whether a unit keeps all that it had, apart from a pick that a rival replaces."""
    replaced = variant.replaced.key if variant.replaced else ""
    picks = {pick.handle: pick for pick in reversed(variant.unit.picks)}
    for pick in design.picks:
        now = picks.get(pick.handle)
        is_kept = now and now.quantity >= pick.quantity and now.params == pick.params
        if not is_kept and pick.option != replaced:
            return False
    return variant.unit.figures >= design.figures


def _with_design(unit: Unit, design: Unit, army: Army) -> Army:
    return army.with_unit(
        replace(unit, entry=design.entry, figures=design.figures, picks=design.picks)
    )


def _without_option(units: Iterable[Unit], key: str, army: Army) -> Army:
    for unit in units:
        army = army.with_unit(editing.drop(unit, key))
    return army
