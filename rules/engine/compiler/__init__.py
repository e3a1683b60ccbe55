"""Turn a pack into an edition, or say which rows stand in the way."""

from collections import defaultdict

from rules.engine.compiler.campaigns import compile_campaign
from rules.engine.compiler.conditions import compile_grants, compile_requirements
from rules.engine.compiler.counting import compile_constraints, compile_limits
from rules.engine.compiler.datasheets import compile_datasheets
from rules.engine.compiler.experience import compile_experience
from rules.engine.compiler.published import check_published
from rules.engine.compiler.references import CompileError, DraftError, Resolver, live
from rules.engine.compiler.rosters import compile_factions
from rules.engine.compiler.sizes import size_errors
from rules.engine.compiler.starts import with_starting_designs
from rules.engine.compiler.tables import compile_tables, compile_unit_types
from rules.engine.schema.pack import Pack
from rules.engine.text.named_rules import definitions_in
from rules.engine.text.sentences import title_of
from rules.engine.types.edition import ArmyRule, Edition, Requirement, UnitFilter


def compile_pack(pack: Pack) -> Edition:
    draft_errors = list(size_errors(pack))
    if draft_errors:
        raise CompileError(draft_errors)
    resolver = Resolver(pack)
    tables = compile_tables(resolver)
    resolver.learn(tables)
    unit_types = compile_unit_types(resolver)
    limits = compile_limits(resolver)
    factions = compile_factions(resolver, unit_types)
    entries = {e.id: e for faction in factions.values() for e in faction.entries.values()}
    purchases = [*(e.row for e in entries.values()), *(o.row for o in resolver.options.values())]

    requirements: dict[str, list[Requirement]] = defaultdict(list)
    excluded_by: dict[str, list[Requirement]] = defaultdict(list)
    setting_requirements = []
    for requirement in compile_requirements(resolver):
        option_set = requirement.needs or requirement.excludes
        resolver.count_links(1 + len(option_set.keys if option_set else ()))
        if resolver.concerns_only_settings(requirement):
            setting_requirements.append(requirement)
            continue
        requirements[requirement.subject].append(requirement)
        for key in requirement.excludes.keys if requirement.excludes else ():
            excluded_by[key].append(requirement)

    categories = {
        category.key: category.model_copy(update={"missions": tuple(live(category.missions))})
        for category in live(pack.mission_categories)
    }
    named_rules = definitions_in(pack)
    edition = Edition(
        pack=pack,
        switches=resolver.switches,
        unit_types=unit_types,
        tables=tables,
        army_tables=tuple(table for table in tables.values() if table.for_army),
        options=resolver.options,
        titles={f"{t.key}.{o.key}": title_of(t, o) for t in pack.tables for o in t.options},
        requirements={key: tuple(found) for key, found in requirements.items()},
        excluded_by={key: tuple(found) for key, found in excluded_by.items()},
        setting_requirements=tuple(setting_requirements),
        grants=compile_grants(resolver),
        army_rules=_compile_army_rules(resolver),
        formats={row.key: row for row in live(pack.formats)},
        factions=factions,
        support_cards={row.key: row for row in live(pack.support_cards)},
        mission_categories=categories,
        experience=compile_experience(resolver),
        campaign=compile_campaign(resolver),
        missions={m.key: m for category in categories.values() for m in category.missions},
        constraints=compile_constraints(resolver, limits, unit_types, factions),
        entries=entries,
        categories={row.key: row for row in live(pack.categories)},
        datasheet_kinds={row.key: row for row in live(pack.datasheet_kinds)},
        datasheets=compile_datasheets(resolver, named_rules),
        named_rules=named_rules,
        names_commander=any(row.commander for row in purchases),
    )
    for army_format in edition.formats.values():
        with resolver.at("formats", army_format):
            resolver.known("switches", army_format.leader_quota_switch)
            resolver.ordered("leaders", army_format.min_leaders, army_format.max_leaders)
    for category in edition.categories.values():
        with resolver.at("categories", category):
            resolver.known("formation_kinds", category.formation_kind)
    if pack.data_files:
        check_published(resolver)
    elif not edition.unit_types:
        resolver.report("Add at least one unit type, or a faction with an entry.")
    if not edition.formats:
        resolver.report("Add at least one army format.")
    if resolver.draft_errors:
        raise CompileError(resolver.draft_errors)
    return with_starting_designs(edition)


def _compile_army_rules(resolver: Resolver) -> tuple[ArmyRule, ...]:
    rules = []
    for row in live(resolver.pack.army_rules):
        with resolver.at("army_rules", row):
            unit_filter = UnitFilter(resolver.known("unit_types", *row.unit_types))
            option_set = resolver.option_set(row.options)
            if option_set is None:
                resolver.report("Choose the options that this rule is about.")
            elif resolver.in_force(row):
                rules.append(ArmyRule(row, unit_filter, option_set))
    return tuple(rules)
