"""The ruleset's rules that reach across the units of an army."""

from collections.abc import Iterator, Mapping

from rules.engine.legality.requirements import taking
from rules.engine.schema.pack import ArmyRuleKind, Role
from rules.engine.text.wording import either
from rules.engine.types.designs import Army, Unit
from rules.engine.types.edition import ArmyRule, Edition, Option
from rules.engine.types.results import Fix, Problem, Quote

Holders = list[tuple[Unit, list[Option]]]
"""Each unit that a rule is about, with those of the rule's options that it holds."""


def army_rule_problems(
    edition: Edition, army: Army, quotes: Mapping[str, Quote]
) -> Iterator[Problem]:
    units = [unit for unit in army.units if unit.type in edition.unit_types]
    for rule in edition.army_rules:
        options = rule.option_set.options
        holders = [
            (unit, [option for option in options if option.key in quotes[unit.id].held])
            for unit in units
            if rule.unit_filter.admits(unit)
        ]
        yield from _KINDS[rule.row.kind](edition, rule, holders)

    for unit in units:
        message = _why_it_cannot_join(edition, army, unit) if unit.attached_to else ""
        if message:
            yield Problem("cannot-join", message, unit=unit.id, place="attached_to")


def can_be_joined(edition: Edition, unit: Unit) -> bool:
    unit_type = edition.unit_types.get(unit.type)
    return unit_type is not None and unit_type.row.role is Role.TROOPS


def _why_it_cannot_join(edition: Edition, army: Army, unit: Unit) -> str:
    parent = army.unit(unit.attached_to)
    if not edition.leads(unit):
        return "Only a leader can join another unit."
    if parent is None:
        return "The unit that it joined is gone."
    if not can_be_joined(edition, parent):
        return f"A leader cannot join {edition.unit_name(parent)}."
    return ""


def _problem(rule: ArmyRule, unit: Unit, message: str, place: str, *fixes: Fix) -> Problem:
    row = rule.row
    return Problem(row.kind.value, row.message or message, row.severity, unit.id, place, fixes)


def _all_or_none(edition: Edition, rule: ArmyRule, holders: Holders) -> Iterator[Problem]:
    first = next(((unit, held[0]) for unit, held in holders if held), None)
    if first is None:
        return
    holder, option = first
    message = f"{edition.unit_name(holder)} has {option.title}, so this unit must too."
    for unit, held in holders:
        if not held:
            is_offered = option.key in edition.unit_types[unit.type].options
            fixes = [taking(edition, option)] if is_offered and not option.row.automatic else []
            yield _problem(rule, unit, message, option.table, *fixes)


def _not_above_leader(edition: Edition, rule: ArmyRule, holders: Holders) -> Iterator[Problem]:
    """Find units with a higher option than the leader's. Further down its table is higher."""
    led = [held[-1] for unit, held in holders if held and edition.leads(unit)]
    if not led:
        return
    ceiling = max(led, key=lambda option: option.rank)
    for unit, held in holders:
        if held and held[-1].rank > ceiling.rank:
            message = f"{held[-1].title} is above the army leader's {ceiling.title}."
            can_take = ceiling.table == held[-1].table and edition.tables[ceiling.table].single
            fixes = [taking(edition, ceiling)] if can_take else []
            yield _problem(rule, unit, message, held[-1].table, *fixes)


def _leader_matches(edition: Edition, rule: ArmyRule, holders: Holders) -> Iterator[Problem]:
    by_id = {unit.id: (unit, held) for unit, held in holders}
    for unit, held in holders:
        if unit.attached_to not in by_id:
            continue
        parent, parent_held = by_id[unit.attached_to]
        if held != parent_held:
            options = rule.option_set.options
            differing = [o.title for o in options if (o in held) != (o in parent_held)]
            message = (
                f"It cannot join {edition.unit_name(parent)}: "
                f"only one of them has {either(differing)}."
            )
            yield _problem(rule, unit, message, "attached_to")


_KINDS = {
    ArmyRuleKind.ALL_OR_NONE: _all_or_none,
    ArmyRuleKind.NOT_ABOVE_LEADER: _not_above_leader,
    ArmyRuleKind.LEADER_MATCHES: _leader_matches,
}
