"""What a unit's picks add up to on the table."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

from rules.engine import pack
from rules.engine.designs import Unit
from rules.engine.edition import Edition, Effect, Option
from rules.engine.exact import Exact, show, show_signed
from rules.engine.formulas import FormulaError
from rules.engine.pack import EffectMode
from rules.engine.pricing import Holdings, describe, settings_in_force

_SET, _BONUS, _ADD = EffectMode.SET, EffectMode.BONUS, EffectMode.ADD
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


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


def profile(edition: Edition, settings: Sequence[str], unit: Unit) -> Profile:
    unit_type = edition.unit_types.get(unit.type)
    if unit_type is None:
        return Profile()
    holdings = Holdings.of_unit(edition, settings_in_force(edition, settings), unit, unit_type)
    effects: dict[str, list[tuple[Effect, Mapping[str, Exact]]]] = defaultdict(list)
    seen: set[Hashable] = set()
    groups: dict[str, list[Item]] = defaultdict(list)
    for option, pick in holdings.items:
        if option.effects:
            values = {**edition.switches, **option.values(pick)}
            values |= {"quantity": pick.quantity, "figures": unit.figures}
            for effect in option.effects:
                identity = _identity(effect, values)
                if identity is None or identity not in seen:
                    seen.add(identity)
                    effects[effect.stat].append((effect, values))
        table = edition.tables[option.table].row
        if table.in_profile:
            groups[table.name].append(Item(describe(option, pick), option))

    stats: list[tuple[str, str]] = []
    for stat in unit_type.stats:
        value = (
            _value(stat, effects[stat.key]) if stat.key in effects or stat.base is not None else ""
        )
        if value and stat.joins_previous and stats:
            name, first = stats[-1]
            stats[-1] = (name, first if first == value else f"{first}/{value}")
        elif value:
            stats.append((stat.name, value))
    return Profile(tuple(stats), tuple((name, tuple(items)) for name, items in groups.items()))


def _identity(effect: Effect, values: Mapping[str, Exact]) -> Hashable:
    """Identify an effect that ignores the quantity: it counts once, on however many lines."""
    if effect.formula is None or "quantity" in effect.formula.names:
        return None
    return effect, *(values[name] for name in effect.formula.names)


def _value(stat: pack.Stat, effects: Sequence[tuple[Effect, Mapping[str, Exact]]]) -> str:
    """Text wins. Otherwise: the highest value set, the best bonus, and all that stacks."""
    numbers: dict[EffectMode, list[Exact]] = {_SET: [], _BONUS: [], _ADD: []}
    texts = []
    for effect, values in effects:
        if effect.formula is None:
            texts.append(_fill(effect.text, values))
            continue
        try:
            numbers[effect.mode].append(effect.formula.evaluate(values))
        except FormulaError:
            return "?"
    if texts:
        return ", ".join(dict.fromkeys(texts))
    number = (
        max(numbers[_SET], default=stat.base or 0)
        + max(numbers[_BONUS], default=0)
        + sum(numbers[_ADD])
    )
    if stat.signed:
        return f"{stat.prefix}{show_signed(number)}{stat.suffix}" if number else ""
    return f"{stat.prefix}{show(number)}{stat.suffix}"


def _fill(text: str, values: Mapping[str, Exact]) -> str:
    return _PLACEHOLDER.sub(lambda m: show(values[m[1]]) if m[1] in values else m[0], text)
