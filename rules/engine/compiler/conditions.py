"""Compile every way of saying "needs", "excludes" and "grants"."""

from collections.abc import Iterator
from functools import partial

from rules.engine.compiler.references import Resolver, live
from rules.engine.schema import pack
from rules.engine.types.edition import ALWAYS, Grant, OptionSet, Requirement, UnitFilter


def compile_requirements(resolver: Resolver) -> Iterator[Requirement]:
    for option in resolver.options.values():
        with resolver.at("tables", resolver.tables[option.table].row, option.row):
            if option.row.banned:
                yield Requirement(option.key)
            needs = resolver.option_set(option.row.needs)
            if needs:
                yield Requirement(option.key, needs=needs)
            excludes = resolver.option_set(option.row.excludes)
            if excludes:
                yield Requirement(option.key, excludes=excludes)

    for tag in live(resolver.pack.tags):
        group = resolver.option_set([f"tag:{tag.key}"]) if tag.exclusive else None
        if group:
            # Each excludes only those before it, so that a clash is reported once.
            for index, option in enumerate(group.options[1:], 1):
                earlier = group.options[:index]
                keys = frozenset(other.key for other in earlier)
                yield Requirement(option.key, excludes=OptionSet(keys, earlier, tag.name))

    for row in live(resolver.pack.conditions):
        with resolver.at("conditions", row):
            requirements = list(_requirements_of(resolver, row))
            resolver.count_links(len(requirements))
            if resolver.in_force(row):
                yield from requirements


def _requirements_of(resolver: Resolver, row: pack.Condition) -> Iterator[Requirement]:
    if not (row.needs or row.excludes or row.grants):
        resolver.report("Say what it needs, excludes or grants.")
    requirement = partial(
        Requirement,
        unit_filter=_unit_filter(resolver, row),
        severity=row.severity,
        message=row.message,
    )
    when = resolver.option_set(row.when)
    subjects = [option.key for option in when.options] if when else [ALWAYS]
    needs = resolver.option_set(row.needs)
    if needs:
        yield from (requirement(subject, needs=needs) for subject in subjects)
    excludes = resolver.option_set(row.excludes)
    if excludes and when:
        yield from (requirement(subject, excludes=excludes) for subject in subjects)
    elif excludes:
        yield from (requirement(option.key) for option in excludes.options)


def _unit_filter(resolver: Resolver, row: pack.Condition) -> UnitFilter:
    resolver.ordered("figures", row.min_figures, row.max_figures)
    return UnitFilter(
        resolver.known("unit_types", *row.unit_types),
        row.min_figures or 1,
        row.max_figures or pack.MAX_FIGURES,
    )


def compile_grants(resolver: Resolver) -> tuple[Grant, ...]:
    grants = []
    for row in live(resolver.pack.conditions):
        with resolver.at("conditions", row):
            granted = resolver.option_set(row.grants)
            if granted is None:
                continue
            if any(resolver.tables[option.table].for_army for option in granted.options):
                resolver.report("A unit cannot be granted an army setting.")
            if resolver.in_force(row):
                unit_filter = _unit_filter(resolver, row)
                grants.append(Grant(unit_filter, resolver.option_set(row.when), granted.options))
    return tuple(grants)
