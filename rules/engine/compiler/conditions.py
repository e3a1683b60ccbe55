"""Compile every way of saying "needs", "excludes", "grants" and "at most"."""

from collections.abc import Iterator
from functools import partial

from rules.engine.compiler.references import Resolver, live
from rules.engine.schema import pack
from rules.engine.types.edition import ALWAYS, Choice, Demand, Gate, Grant, Limit


def compile_demands(resolver: Resolver) -> Iterator[Demand]:
    for option in resolver.options.values():
        with resolver.at("tables", resolver.tables[option.table].row, option.row):
            if option.row.banned:
                yield Demand(option.key)
            if needs := resolver.choice(option.row.needs):
                yield Demand(option.key, needs=needs)
            if excludes := resolver.choice(option.row.excludes):
                yield Demand(option.key, excludes=excludes)

    for tag in live(resolver.pack.tags):
        if tag.exclusive and (group := resolver.choice([f"tag:{tag.key}"])):
            # Each excludes only those before it, so that a clash is reported once.
            for index, option in enumerate(group.options[1:], 1):
                earlier = group.options[:index]
                keys = frozenset(other.key for other in earlier)
                yield Demand(option.key, excludes=Choice(keys, earlier, tag.name))

    for row in live(resolver.pack.conditions):
        with resolver.at("conditions", row):
            demands = list(_demands_of(resolver, row))
            resolver.count_links(len(demands))
            if resolver.in_force(row):
                yield from demands


def _demands_of(resolver: Resolver, row: pack.Condition) -> Iterator[Demand]:
    if not (row.needs or row.excludes or row.grants):
        resolver.flaw("Say what it needs, excludes or grants.")
    demand = partial(Demand, gate=_gate(resolver, row), severity=row.severity, message=row.message)
    when = resolver.choice(row.when)
    subjects = [option.key for option in when.options] if when else [ALWAYS]
    if needs := resolver.choice(row.needs):
        yield from (demand(subject, needs=needs) for subject in subjects)
    if excludes := resolver.choice(row.excludes):
        if when:
            yield from (demand(subject, excludes=excludes) for subject in subjects)
        else:
            yield from (demand(option.key) for option in excludes.options)


def _gate(resolver: Resolver, row: pack.Condition) -> Gate:
    resolver.ordered("figures", row.min_figures, row.max_figures)
    return Gate(
        resolver.known("unit_types", *row.unit_types),
        row.min_figures or 1,
        row.max_figures or pack.MAX_FIGURES,
    )


def compile_grants(resolver: Resolver) -> tuple[Grant, ...]:
    grants = []
    for row in live(resolver.pack.conditions):
        with resolver.at("conditions", row):
            granted = resolver.choice(row.grants)
            if granted is None:
                continue
            if any(resolver.tables[option.table].for_army for option in granted.options):
                resolver.flaw("A unit cannot be granted an army setting.")
            if resolver.in_force(row):
                grants.append(
                    Grant(_gate(resolver, row), resolver.choice(row.when), granted.options)
                )
    return tuple(grants)


def compile_limits(resolver: Resolver) -> list[Limit]:
    limits = []
    for row in live(resolver.pack.limits):
        with resolver.at("limits", row):
            gate = Gate(resolver.known("unit_types", *row.unit_types))
            counts = resolver.choice(row.counts)
            extra = resolver.choice(row.extra_when), resolver.choice(row.extra_counts)
            if counts is None:
                resolver.flaw("Choose the options that it counts.")
            elif resolver.in_force(row):
                limits.append(Limit(row, gate, counts, *extra))
    return limits
