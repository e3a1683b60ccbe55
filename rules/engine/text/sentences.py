"""Rows in words, such as a counting rule as the sentence that its organizer filled in."""

from collections.abc import Mapping, Sequence

from rules.engine.schema import pack
from rules.engine.schema.exact import Exact, show, show_share
from rules.engine.schema.pack import Basis, Bound, Counted, EffectMode
from rules.engine.text.wording import either

WHOLE_UNITS = ("entry:", "category:")
FOR_EACH = " * quantity"
"""Ends the formula of an effect that counts once for each of its option."""


def title_of(table: pack.Table, row: pack.Option) -> str:
    return f"{row.name} {table.row_suffix}".strip()


def names_in(source: pack.Pack) -> dict[str, str]:
    """Collect the name of all that a counting rule can refer to, retired or not."""
    names: dict[str, str] = {}
    sections: dict[str, Sequence[pack.Row]] = {
        "category": source.categories,
        "datasheet": source.datasheets,
        "number": source.numbers,
        "tag": source.tags,
        "table": source.tables,
        "format": source.formats,
        "switch": source.switches,
        "stat": source.stats,
    }
    for prefix, rows in sections.items():
        names |= {f"{prefix}:{row.key}": row.name for row in rows}
    for table in source.tables:
        for row in table.options:
            names[f"{table.key}.{row.key}"] = title_of(table, row)
    for faction in source.factions:
        names |= {f"entry:{faction.key}.{row.key}": row.name for row in faction.entries}
    return names


def listed(references: Sequence[str], names: Mapping[str, str], word: str = "or") -> str:
    return either([names.get(each, f"“{each}”") for each in references], word)


def _is_plural(name: str) -> bool:
    """Guess from its ending. A wrong guess costs only elegance, so no name is ever altered."""
    return name.endswith(("s", "z", "men")) and not name.endswith(("ss", "us"))


def things_counted(count: Counted, of: Sequence[str], names: Mapping[str, str]) -> str:
    """Name what a rule counts, to follow a number."""
    which = listed(of, names)
    if not of:
        return "models" if count is Counted.CONTENTS else count.value.replace("-", " ")
    is_group = any(each.startswith("table:") for each in of)
    match count:
        case Counted.UNITS if not all(each.startswith(WHOLE_UNITS) for each in of):
            return f"units with {which}"
        case Counted.PICKS if is_group and not _is_plural(which):
            return f"picks from {which}"
        case Counted.DIFFERENT_PICKS if is_group and _is_plural(which):
            return f"different {which}"
        case Counted.DIFFERENT_PICKS if is_group:
            return f"different picks from {which}"
        case Counted.DIFFERENT_PICKS:
            return f"of {listed(of, names, 'and')}"
        case Counted.FIGURES | Counted.POINTS:
            return f"{count.value} of {listed(of, names, 'and')}"
        case Counted.GIVEN | Counted.TAKEN:
            return f"{which} {count.value}"
    return which


_SINGULARS = {
    "units": "unit",
    "figures": "figure",
    "models": "model",
    "picks": "pick",
    "points": "point",
}


def _singular(things: str) -> str | None:
    """Word one of the things, unless they have a plural name of the organizer's."""
    first, space, rest = things.removeprefix("different ").partition(" ")
    if first in _SINGULARS:
        return _SINGULARS[first] + space + rest
    return None if _is_plural(things) and first != "of" else things


def so_many(bound: Bound, amount: Exact, things: str) -> str:
    """Word a limit, as in "at most 2 Tanks"."""
    words = bound.value.replace("-", " ")
    if amount == 0 and bound is not Bound.AT_LEAST:
        return f"none {things}" if things.startswith("of ") else f"no {things}"
    if amount != 1:
        return f"{words} {show(amount)} {things}"
    one = _singular(things) or f"of the {things.removeprefix('different ')}"
    return f"{words} one {one}"


_AS_MANY = {
    Bound.AT_MOST: "no more {} than {}",
    Bound.AT_LEAST: "at least as many {} as {}",
    Bound.EXACTLY: "as many {} as {}",
}


def _limit(rule: pack.CountingRule, names: Mapping[str, str], sizes: Mapping[str, int]) -> str:
    amount = rule.amount or 0
    things = things_counted(rule.count, rule.of, names)
    if rule.basis is Basis.SHARE_OF_CAP:
        share = f"{rule.bound.value.replace('-', ' ')} {show_share(rule.share)} of the cap"
        return f"{share} on {listed(rule.of, names, 'and')}" if rule.of else share
    limit = so_many(rule.bound, amount, things)
    if rule.basis is Basis.FIXED:
        return limit
    if rule.basis is Basis.TIMES_SIZE:
        larger = [f"{show(amount * size)} at {name}" for name, size in sizes.items()]
        return f"{limit} ({', '.join(larger) or 'multiplied by its size'})"
    if rule.basis is Basis.PER_CAP:
        part = ", or part of that" if rule.round_up else ""
        return f"{limit} for every {show(rule.every)} points of the cap{part}"
    per = things_counted(rule.per_count, rule.per_of, names)
    if rule.every != 1:
        rounding = ", rounded up" if rule.round_up else ""
        return f"{limit} for every {show(rule.every)} {per}{rounding}"
    if amount == 1 and _is_plural(things.removesuffix(f" {rule.count.value}")):
        return _AS_MANY[rule.bound].format(things, per)
    return f"{limit} for every {_singular(per) or f'one of the {per}'}"


def _subject(rule: pack.CountingRule, names: Mapping[str, str]) -> str:
    which = listed(rule.within, names)
    if not rule.within:
        return "a unit"
    if all(each.startswith("entry:") for each in rule.within):
        return which
    if all(each.startswith(WHOLE_UNITS) for each in rule.within):
        return f"each unit of {which}"
    return f"a unit with {which}"


def sentence(
    rule: pack.CountingRule, names: Mapping[str, str], sizes: Mapping[str, int] | None = None
) -> str:
    """Word a counting rule. ``sizes`` names those above 1, for a limit that grows with them."""
    limit = _limit(rule, names, sizes or {})
    if rule.scope is pack.Scope.UNIT:
        verb = "may" if rule.bound is Bound.AT_MOST else "must"
        verb += " spend" if rule.basis is Basis.SHARE_OF_CAP else " have"
        parts = [f"{_subject(rule, names)} {verb} {limit}"]
    elif rule.within:
        parts = [f"across {listed(rule.within, names, 'and')}", limit]
    else:
        parts = [limit]
    if rule.when_unit_holds:
        parts.append(f"if the unit has {listed(rule.when_unit_holds, names)}")
    if rule.when_army_holds:
        parts.append(f"if the army has {listed(rule.when_army_holds, names)}")
    if rule.formats:
        parts.append(f"in {listed([f'format:{key}' for key in rule.formats], names)} only")
    text = ", ".join(parts)
    return f"{text[0].upper()}{text[1:]}."


def effect_in_words(effect: pack.Effect, names: Mapping[str, str]) -> str:
    """Word an effect, as in "Hull +2"."""
    target = effect.column or names.get(f"stat:{effect.stat}", effect.stat)
    if effect.datasheet:
        target += f" of {listed([f'datasheet:{effect.datasheet}'], names)}"
    if effect.mode is EffectMode.APPEND:
        return f"{target} gains {effect.value}"
    if effect.mode in (EffectMode.SET, EffectMode.TEXT):
        return f"{target} becomes {effect.value}"
    amount = effect.value.removesuffix(FOR_EACH)
    signed = amount if amount.startswith(("+", "-")) else f"+{amount}"
    stacking = " (only the best bonus counts)" if effect.mode is EffectMode.BONUS else ""
    return f"{target} {signed}{stacking}"


def command_of(faction: pack.Faction) -> str:
    """Word a faction's command value and tactical points, if the game has either."""
    if not (faction.command_value or faction.tactical_points):
        return ""
    return f"Command Value {faction.command_value} · Tactical Point Pool {faction.tactical_points}"
