"""What options' effects make of a stat, or of a cell of a datasheet."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.engine.schema import pack
from rules.engine.schema.exact import Exact, parse_number, show, show_signed
from rules.engine.schema.formulas import FormulaError
from rules.engine.schema.pack import EffectMode
from rules.engine.types.edition import Effect
from rules.engine.units.pricing import ActiveOptions

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_SIGN = "[-+\N{MINUS SIGN}]"
_ONE_NUMBER = re.compile(rf"(\D*?)({_SIGN}?)(\d{{1,8}}(?:\.\d{{1,4}})?)(\D*)")
_DICE = re.compile(rf"(\d*[Dd]\d+) ?({_SIGN} ?\d{{1,8}})?(\D*)")
_NO_VALUE = {"", "-", "–", "—", "n/a"}


class Applied(NamedTuple):
    effect: Effect
    values: Mapping[str, Exact]
    """The values of the names that its formula or text may use."""


class _Combined(NamedTuple):
    texts: list[str]
    appended: list[str]
    set_to: Exact | None
    added: Exact


def effects_in_force(active_options: ActiveOptions) -> Iterator[Applied]:
    seen: set[Hashable] = set()
    for option, pick in active_options.items:
        if option.effects:
            values = {**active_options.edition.switches, **option.values(pick)}
            values |= {"quantity": pick.quantity, "figures": active_options.figures}
            for effect in option.effects:
                identity = _identity(effect, values)
                if identity is None or identity not in seen:
                    seen.add(identity)
                    yield Applied(effect, values)


def _identity(effect: Effect, values: Mapping[str, Exact]) -> Hashable:
    """Identify an effect that ignores the quantity: it counts once, on however many lines."""
    if effect.formula is None or "quantity" in effect.formula.names:
        return None
    return effect, *(values[name] for name in effect.formula.names)


def _combine(effects: Sequence[Applied]) -> _Combined:
    """Take the highest value that is set, and add the best bonus to all that stacks."""
    texts = []
    appended = []
    set_to = []
    bonuses = []
    stacked: Exact = 0
    for effect, values in effects:
        if effect.mode is EffectMode.APPEND:
            appended.append(_fill(effect.text, values))
        elif effect.formula is None:
            texts.append(_fill(effect.text, values))
        elif effect.mode is EffectMode.SET:
            set_to.append(effect.formula.evaluate(values))
        elif effect.mode is EffectMode.BONUS:
            bonuses.append(effect.formula.evaluate(values))
        else:
            stacked += effect.formula.evaluate(values)
    return _Combined(texts, appended, max(set_to, default=None), max(bonuses, default=0) + stacked)


def _fill(text: str, values: Mapping[str, Exact]) -> str:
    return _PLACEHOLDER.sub(lambda m: show(values[m[1]]) if m[1] in values else m[0], text)


def stat_value(stat: pack.Stat, effects: Sequence[Applied]) -> str:
    """Write a stat as its effects leave it. Text wins over numbers."""
    try:
        combined = _combine(effects)
    except FormulaError:
        return "?"
    if combined.texts:
        return ", ".join(dict.fromkeys(combined.texts))
    start = (stat.base or 0) if combined.set_to is None else combined.set_to
    number = start + combined.added
    if stat.signed:
        return f"{stat.prefix}{show_signed(number)}{stat.suffix}" if number else ""
    return f"{stat.prefix}{show(number)}{stat.suffix}"


def cell_value(cell: str, effects: Sequence[Applied]) -> str:
    """Write a datasheet's cell as the effects leave it, with the marks around its number."""
    try:
        combined = _combine(effects)
    except FormulaError:
        return "?"
    if combined.texts:
        cell = ", ".join(dict.fromkeys(combined.texts))
    elif combined.set_to is not None:
        cell = _set(cell, combined.set_to)
    if combined.added:
        cell = _add(cell, combined.added)
    for text in combined.appended:
        cell = _append(cell, text)
    return cell


def with_trait_effects(column: str, cell: str, effects: Sequence[pack.TraitEffect]) -> str:
    """Lay the effects of a formation's traits over a stat or a cell, as it is already shown."""
    own = [effect for effect in effects if effect.column.casefold() == column.casefold()]
    for effect in own:
        if effect.mode is EffectMode.TEXT:
            cell = effect.value
        elif effect.mode is EffectMode.APPEND:
            cell = _append(cell, effect.value)
    added = sum(parse_number(effect.value) for effect in own if effect.mode is EffectMode.ADD)
    return _add(cell, added) if added else cell


def _append(cell: str, text: str) -> str:
    if cell.casefold() in _NO_VALUE:
        return text
    return cell if text in re.split(r"[,;] *", cell) else f"{cell}, {text}"


def _set(cell: str, number: Exact) -> str:
    dice = _DICE.fullmatch(cell)
    if dice:
        return show(number) + dice[3]
    found = _ONE_NUMBER.fullmatch(cell)
    if found:
        return _with_number(found, number)
    return show(number)


def _add(cell: str, amount: Exact) -> str:
    if cell.casefold() in _NO_VALUE:
        return cell  # a model without the stat has none to improve
    dice = _DICE.fullmatch(cell)
    if dice:
        modifier = parse_number((dice[2] or "0").replace(" ", "")) + amount
        return dice[1] + (show_signed(modifier) if modifier else "") + dice[3]
    found = _ONE_NUMBER.fullmatch(cell)
    if found:
        return _with_number(found, parse_number(found[2] + found[3]) + amount)
    return f"{cell} ({show_signed(amount)})"  # it has several numbers, or none


def _with_number(found: re.Match[str], number: Exact) -> str:
    before, sign, _, after = found.groups()
    return before + (show_signed(number) if sign == "+" else show(number)) + after
