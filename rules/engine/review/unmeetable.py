"""Counting rules that no army can meet. It finds the plain cases, and never cries wolf."""

import math
from collections.abc import Sequence

from rules.engine.compiler import DraftError
from rules.engine.schema import pack
from rules.engine.schema.exact import Exact, show
from rules.engine.schema.pack import Counted
from rules.engine.types.constraints import Constraint, Origin, Selection, Threshold
from rules.engine.types.edition import Edition, Entry, Faction, Option


def unmeetable_rules(edition: Edition) -> list[DraftError]:
    rows = {row.key: row for row in edition.pack.counting_rules}
    draft_errors = []
    for faction in edition.factions.values():
        own = edition.constraints[faction.key]
        rules = [
            each
            for each in (*own.in_quotes, *own.in_armies)
            if each.origin is Origin.RULE and each.severity is pack.Severity.ERROR
        ]
        for rule in rules:
            why = _why(edition, faction, rule, rules)
            if why and rule.key in rows:
                message = f"It can never be met: {why}."
                draft_errors.append(DraftError.at("counting_rules", [rows[rule.key]], message))
            elif why:
                message = f"“{rule.text}” can never be met: {why}."
                draft_errors.append(DraftError.at("factions", [faction.row], message))
    return list(dict.fromkeys(draft_errors))


def _why(edition: Edition, faction: Faction, rule: Constraint, rules: Sequence[Constraint]) -> str:
    low = rule.minimum
    if low is None or not low.amount:
        return ""
    for other in rules:
        high = other.maximum
        if high and _are_alike(rule, other, low, high) and high.amount < low.amount:
            return f"“{other.name}” allows less than it asks for"
    if low.every or rule.count.of is None:
        return ""  # "for every" asks for nothing of an army that has none of the other
    entries = list(faction.entries.values())
    if not rule.per_unit:
        has_any = any(_can_hold(edition, entry, rule.count.of) for entry in entries)
        return "" if has_any or rule.when_army_holds else f"{faction.row.name} has none of that"
    if len(rule.within) > 1 or rule.when_army_holds or rule.count.is_points:
        return ""
    for entry in entries:
        if rule.within and not _is(entry, rule.within[0]):
            continue
        most = _most(edition, entry, rule)
        if most < low.amount:
            return f"{entry.row.name} can have {f'only {show(most)}' if most else 'none'}"
    return ""


def _are_alike(one: Constraint, other: Constraint, low: Threshold, high: Threshold) -> bool:
    same = ("count", "per_unit", "within", "when_army_holds")
    share_a_format = not one.formats or not other.formats or one.formats & other.formats
    return (
        all(getattr(one, name) == getattr(other, name) for name in same)
        and (low.per, low.every) == (high.per, None)
        and high.every is None
        and bool(share_a_format)
    )


def _is(entry: Entry, selection: Selection) -> bool:
    return (
        entry.id in selection.entries
        or entry.type in selection.unit_types
        or not selection.categories.isdisjoint(entry.row.categories)
    )


def _purchases(edition: Edition, entry: Entry) -> list[tuple[str, pack.Purchase, int]]:
    """List the entry and each option that its units can have: a key, a row, and the most of it."""
    options = [
        *edition.unit_types[entry.type].options.values(),
        *(option for table in edition.army_tables for option in table.options),
    ]
    size = math.prod(option.row.size or 1 for option in options)
    return [
        ("", entry.row, size),
        *((option.key, option.row, _greatest_quantity(option)) for option in options),
    ]


def _greatest_quantity(option: Option) -> int:
    is_open_ended = option.row.repeatable or option.row.just_enough
    return pack.MAX_QUANTITY if is_open_ended else option.max_quantity


def _can_hold(edition: Edition, entry: Entry, wanted: Selection) -> bool:
    return _is(entry, wanted) or any(
        key in wanted.options
        or not wanted.categories.isdisjoint(row.categories)
        or any(each.key in wanted.datasheets for each in row.contains)
        or any(each.key in wanted.numbers for each in (*row.gives, *row.takes))
        for key, row, _ in _purchases(edition, entry)
    )


def _most(edition: Edition, entry: Entry, rule: Constraint) -> Exact:
    """Return the most that any unit of the entry can count toward a rule."""
    of = rule.count.of or Selection()
    purchases = _purchases(edition, entry)
    if rule.count.what is Counted.PICKS:
        return sum(most for key, _, most in purchases if key in of.options)
    if rule.count.what is Counted.DIFFERENT_PICKS:
        return sum(key in of.options for key, _, _ in purchases)
    if rule.count.what is Counted.CONTENTS:
        contents = [(each, most) for _, row, most in purchases for each in row.contains]
        return sum(each.count * most for each, most in contents if each.key in of.datasheets)
    return pack.MAX_CAP if _can_hold(edition, entry, of) else 0
