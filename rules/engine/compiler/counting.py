"""Compile all that counts into constraints: counting rules, limits, quotas, leaders, cards, cap."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rules.engine.compiler.references import Resolver, live
from rules.engine.schema import pack
from rules.engine.schema.exact import show_share
from rules.engine.schema.formulas import variable
from rules.engine.schema.pack import Basis, Counted
from rules.engine.text.sentences import listed, sentence, things_counted
from rules.engine.types.constraints import (
    BuiltIn,
    Constraint,
    Constraints,
    Count,
    Extra,
    Origin,
    Selection,
    Threshold,
)
from rules.engine.types.edition import Entry, Faction, OptionSet, UnitType

CAP = Count(BuiltIn.CAP)
_OPTIONS = {"", "table", "tag"}
_HELD = {"entry", "category", "datasheet", *_OPTIONS}
COUNTABLE = {
    Counted.UNITS: _HELD,
    Counted.FIGURES: _HELD,
    Counted.PICKS: _OPTIONS,
    Counted.DIFFERENT_PICKS: _OPTIONS,
    Counted.CONTENTS: {"datasheet"},
    Counted.POINTS: {"entry", "category", *_OPTIONS},
    Counted.GIVEN: {"number"},
    Counted.TAKEN: {"number"},
}
"""The prefixes of the references that each can be counted of. An option has none."""
_MEASURES: dict[pack.Measure, Counted | BuiltIn] = {
    pack.Measure.QUANTITY: Counted.PICKS,
    pack.Measure.POINTS: Counted.POINTS,
    pack.Measure.DRAWBACKS: BuiltIn.DRAWBACKS,
}


def compile_constraints(
    resolver: Resolver,
    limits: Sequence[Constraint],
    unit_types: Mapping[str, UnitType],
    factions: Mapping[str, Faction],
) -> dict[str, Constraints]:
    formats = live(resolver.pack.formats)
    leaders = Selection(unit_types=frozenset(key for key, t in unit_types.items() if t.leads))
    common = [
        Constraint(Origin.CAP, "cap", "Points", Count(BuiltIn.TOTAL), maximum=Threshold(1, CAP))
    ]
    common += [each for row in formats for each in _of_format(row, leaders)]
    common += limits
    own: dict[str, list[Constraint]] = defaultdict(list)
    with_leaders = frozenset(
        row.key for row in formats if resolver.switches.get(variable(row.leader_quota_switch))
    )
    for faction in factions.values():
        for entry in faction.entries.values():
            with resolver.at("factions", factions[entry.id.partition(".")[0]].row, entry.row):
                own[faction.key] += _of_entry(resolver, entry, with_leaders)
    for row in live(resolver.pack.counting_rules):
        with resolver.at("counting_rules", row):
            constraint = _of_rule(resolver, row)
            if resolver.in_force(row):
                for key in _factions_of(row, constraint, factions):
                    own[key].append(constraint)
    return {key: Constraints.of(common + own[key]) for key in ("", *factions)}


def _factions_of(
    row: pack.CountingRule, constraint: Constraint, factions: Mapping[str, Faction]
) -> set[str]:
    """Find a rule's factions. One about the inside of an entry goes to all that share it."""
    keys = set(row.factions or ("", *factions))
    for selection in constraint.within if constraint.per_unit and row.factions else ():
        for owner, _, key in (each.partition(".") for each in selection.entries):
            if owner in row.factions and owner in factions and key in factions[owner].entries:
                keys.update(factions[owner].entries[key].row.shared_with)
    return keys


def _of_format(row: pack.Format, leaders: Selection) -> Iterator[Constraint]:
    only = frozenset({row.key})
    most = None if row.max_leaders is None else Threshold(row.max_leaders)
    count = Count(Counted.UNITS, leaders)
    yield Constraint(
        Origin.LEADERS, "leaders", "Leaders", count, Threshold(row.min_leaders), most, formats=only
    )
    if not row.support_share:
        return
    yield Constraint(
        Origin.CARD_POINTS,
        "support-points",
        "Support cards",
        Count(BuiltIn.CARD_POINTS),
        maximum=Threshold(row.support_share, CAP),
        formats=only,
        text=show_share(row.support_share),
    )
    if row.cap_per_support_card:
        yield Constraint(
            Origin.CARDS,
            "support-count",
            "Support cards",
            Count(BuiltIn.CARDS),
            maximum=Threshold(1, CAP, row.cap_per_support_card),
            formats=only,
        )


def _options(option_set: OptionSet | None) -> Selection | None:
    return Selection(options=option_set.keys) if option_set else None


def compile_limits(resolver: Resolver) -> list[Constraint]:
    limits = []
    for row in live(resolver.pack.limits):
        with resolver.at("limits", row):
            limit = _of_limit(resolver, row)
            if limit and resolver.in_force(row):
                limits.append(limit)
    return limits


def _of_limit(resolver: Resolver, row: pack.Limit) -> Constraint | None:
    types = resolver.known("unit_types", *row.unit_types)
    counts = resolver.option_set(row.counts)
    extra_when = resolver.option_set(row.extra_when)
    extra_counts = resolver.option_set(row.extra_counts)
    if counts is None:
        resolver.report("Choose the options that it counts.")
        return None
    what = _MEASURES[row.measure]
    per_unit = row.scope is pack.Scope.UNIT
    covered = Selection(options=counts.keys & (extra_counts or counts).keys)
    extra = Extra(row.extra_per_figure, Count(what, covered), _options(extra_when))
    per = Count(Counted.FIGURES) if row.per_figures else None
    return Constraint(
        Origin.LIMIT,
        row.key,
        row.name,
        Count(what, _options(counts)),
        maximum=Threshold(row.maximum, per, row.per_figures),
        extra=extra if row.extra_per_figure else None,
        per_unit=per_unit,
        within=(Selection(unit_types=types),) if types else (),
        severity=row.severity,
        text=row.message,
        place=counts.options[0].table if per_unit and counts.options else "",
    )


def _of_entry(
    resolver: Resolver, entry: Entry, with_leaders: frozenset[str]
) -> Iterator[Constraint]:
    row = entry.row
    itself = Selection(entries=frozenset({entry.id}))
    if row.min_share or row.max_share != 1:
        points = Count(Counted.POINTS, itself, with_leaders)
        low = Threshold(row.min_share, CAP)
        high = Threshold(row.max_share, CAP)
        yield Constraint(Origin.QUOTA, row.key, row.name, points, low, high)
    if row.max_copies is not None:
        yield Constraint(
            Origin.RULE,
            f"entry:{row.key}",
            row.name,
            Count(Counted.UNITS, itself),
            maximum=Threshold(row.max_copies),
            text=f"At most {row.max_copies} {row.name}.",
            place="units",
        )
    for offered in row.options:
        if offered.min_quantity or offered.grows_with_size or offered.one_for_each:
            yield from _of_offered(resolver, entry, offered)


def _of_offered(resolver: Resolver, entry: Entry, offered: pack.Offered) -> Iterator[Constraint]:
    name = resolver.names.get(offered.option)
    if name is None:
        return  # the entry has an error for that already
    options = resolver.selection([offered.option])
    key = f"entry:{entry.key}:{offered.option}"
    about = Constraint(
        Origin.RULE,
        key,
        name,
        Count(Counted.PICKS, options),
        per_unit=True,
        within=(Selection(entries=frozenset({entry.id})),),
        place=_table_of(resolver, options),
    )
    if offered.min_quantity:
        text = f"{entry.row.name} must take {name}."
        yield replace(about, minimum=Threshold(offered.min_quantity), text=text)
    if offered.grows_with_size:
        most = Threshold(offered.max_quantity or 0, Count(BuiltIn.SIZE))
        yield replace(about, key=f"{key}:size", maximum=most, things=name)
    if offered.one_for_each:
        of_models = any(each.startswith("datasheet:") for each in offered.one_for_each)
        what = Counted.CONTENTS if of_models else Counted.PICKS
        per = _count(resolver, what, offered.one_for_each)
        text = f"It may have no more {name} than {listed(offered.one_for_each, resolver.names)}."
        yield replace(about, key=f"{key}:each", maximum=Threshold(1, per), text=text)


def _table_of(resolver: Resolver, selection: Selection | None) -> str:
    return resolver.options[min(selection.options)].table if selection and selection.options else ""


def _count(resolver: Resolver, what: Counted, references: Sequence[str]) -> Count:
    words = what.value.replace("-", " ")
    wrong = [each for each in references if each.rpartition(":")[0] not in COUNTABLE[what]]
    if wrong:
        resolver.report(f"It cannot count {words} of {listed(wrong, resolver.names)}.")
    if what in (Counted.GIVEN, Counted.TAKEN) and not references:
        resolver.report(f"Choose the number that is {words}.")
    return Count(what, resolver.selection(references))


def _bound(resolver: Resolver, row: pack.CountingRule) -> Threshold:
    if row.basis is Basis.SHARE_OF_CAP:
        if row.count is not Counted.POINTS:
            resolver.report("Only points can be a share of the cap. Count those.")
        return Threshold(row.share, CAP)
    if row.amount is None or row.amount < 0:
        resolver.report("Say how many, as a number of 0 or more.")
    amount = row.amount or 0
    if row.basis is Basis.FIXED:
        return Threshold(amount)
    if row.basis is Basis.TIMES_SIZE:
        if row.scope is pack.Scope.ARMY:
            resolver.report("Only a unit has a size. Count in each unit.")
        return Threshold(amount, Count(BuiltIn.SIZE))
    if row.every <= 0:
        resolver.report("“For every” needs a number above 0.")
    per = CAP if row.basis is Basis.PER_CAP else _count(resolver, row.per_count, row.per_of)
    return Threshold(amount, per, row.every, row.round_up)


def _of_rule(resolver: Resolver, row: pack.CountingRule) -> Constraint:
    resolver.known("factions", *row.factions)
    count = _count(resolver, row.count, row.of)
    bound = _bound(resolver, row)
    within = [
        _count(resolver, Counted.UNITS, row.within).of,
        _count(resolver, Counted.UNITS, row.when_unit_holds).of,
    ]
    when_army_holds = _count(resolver, Counted.UNITS, row.when_army_holds).of
    if row.unit_types:
        within.append(Selection(unit_types=resolver.known("unit_types", *row.unit_types)))
    per_unit = row.scope is pack.Scope.UNIT
    things = ""
    if row.basis is Basis.TIMES_SIZE and not row.message:
        things = things_counted(row.count, row.of, resolver.names)
    return Constraint(
        Origin.RULE,
        row.key,
        row.name,
        count,
        minimum=None if row.bound is pack.Bound.AT_MOST else bound,
        maximum=None if row.bound is pack.Bound.AT_LEAST else bound,
        per_unit=per_unit,
        within=tuple(filter(None, within)),
        when_army_holds=when_army_holds,
        formats=resolver.known("formats", *row.formats),
        severity=row.severity,
        text=row.message or sentence(row, resolver.names),
        place=_table_of(resolver, count.of) if per_unit else "units",
        things=things,
    )
