"""Rows in words, such as a counting rule as the sentence that its organizer filled in."""

from collections.abc import Mapping, Sequence

from rules.engine import pack
from rules.engine.exact import show, show_share
from rules.engine.pack import Basis, Counted
from rules.engine.wording import either

WHOLE_UNITS = ("entry:", "category:")


def names_in(source: pack.Pack) -> dict[str, str]:
    """The name of all that a counting rule can refer to, retired or not."""
    names: dict[str, str] = {}
    sections: dict[str, Sequence[pack.Row]] = {
        "category": source.categories,
        "datasheet": source.datasheets,
        "number": source.numbers,
        "tag": source.tags,
        "table": source.tables,
        "format": source.formats,
        "switch": source.switches,
    }
    for prefix, rows in sections.items():
        names |= {f"{prefix}:{row.key}": row.name for row in rows}
    for table in source.tables:
        for row in table.options:
            names[f"{table.key}.{row.key}"] = f"{row.name} {table.row_suffix}".strip()
    for faction in source.factions:
        names |= {f"entry:{faction.key}.{row.key}": row.name for row in faction.entries}
    return names


def listed(references: Sequence[str], names: Mapping[str, str], word: str = "or") -> str:
    return either([names.get(each, f"“{each}”") for each in references], word)


def _things(count: Counted, of: Sequence[str], names: Mapping[str, str]) -> str:
    which = listed(of, names)
    if not of:
        return count.value.replace("-", " ")
    match count:
        case Counted.UNITS if not all(each.startswith(WHOLE_UNITS) for each in of):
            return f"units with {which}"
        case Counted.PICKS if any(each.startswith("table:") for each in of):
            return f"from {which}"
        case Counted.DIFFERENT_PICKS:
            return f"different picks from {which}"
        case Counted.FIGURES | Counted.POINTS:
            return f"{count.value} of {listed(of, names, 'and')}"
        case Counted.GIVEN | Counted.TAKEN:
            return f"{which} {count.value}"
    return which


def _limit(rule: pack.CountingRule, names: Mapping[str, str]) -> str:
    bound, amount = rule.bound.value.replace("-", " "), show(rule.amount or 0)
    things = _things(rule.count, rule.of, names)
    if rule.basis is Basis.SHARE_OF_CAP:
        share = f"{bound} {show_share(rule.share)} of the cap"
        return f"{share} on {listed(rule.of, names, 'and')}" if rule.of else share
    if rule.basis is Basis.TIMES_SIZE:
        return f"{bound} {amount} × size {things}"
    if rule.basis is Basis.FIXED:
        return f"{bound} {amount} {things}"
    per = _things(rule.per_count, rule.per_of, names)
    if rule.basis is Basis.PER_CAP:
        per = "points of the cap"
    if rule.every != 1 or not rule.per_of or rule.per_count is not Counted.UNITS:
        per = f"{show(rule.every)} {per}"
    return f"{bound} {amount} {things} for every {per}" + (", rounded up" if rule.round_up else "")


def sentence(rule: pack.CountingRule, names: Mapping[str, str]) -> str:
    parts = [_limit(rule, names)]
    if rule.scope is pack.Scope.UNIT:
        parts.insert(0, f"in each {listed(rule.within, names) or 'unit'}")
    elif rule.within:
        parts.insert(0, f"across {listed(rule.within, names, 'and')}")
    if rule.when_unit_holds:
        parts.append(f"if the unit has {listed(rule.when_unit_holds, names)}")
    if rule.when_army_holds:
        parts.append(f"if the army has {listed(rule.when_army_holds, names)}")
    if rule.formats:
        parts.append(f"in {listed([f'format:{key}' for key in rule.formats], names)} only")
    text = ", ".join(parts)
    return f"{text[0].upper()}{text[1:]}."


def command_of(faction: pack.Faction) -> str:
    """Empty for a game that has neither number."""
    if not (faction.command_value or faction.tactical_points):
        return ""
    return f"Command Value {faction.command_value} · Tactical Point Pool {faction.tactical_points}"
