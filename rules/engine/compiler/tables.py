"""Compile tables, their options, and the unit types that use them."""

import itertools
from collections.abc import Collection, Iterable, Sequence

from rules.engine.compiler.references import Resolver, live
from rules.engine.legality.shape import parameter_error
from rules.engine.schema import pack
from rules.engine.schema.formulas import Formula, FormulaError, parse_formula, variable
from rules.engine.text.sentences import title_of
from rules.engine.types.edition import Effect, Option, Table, UnitType

DEFAULT_MAX_QUANTITY = 99
PRICE_NAMES = ("price", "figures", "column_price")
EFFECT_NAMES = ("quantity", "figures")
TEXT_MODES = (pack.EffectMode.TEXT, pack.EffectMode.APPEND)
SINGLE = (pack.Picking.ONE, pack.Picking.AT_MOST_ONE)


def formula_names(built_in: Iterable[str], keys: Iterable[str]) -> list[str]:
    """List what a formula may name, given the keys of the switches and of its parameters."""
    return [*built_in, *map(variable, keys)]


def compile_tables(resolver: Resolver) -> dict[str, Table]:
    ranks = itertools.count()
    tables = {}
    for row in live(resolver.pack.tables):
        options = []
        for option in live(row.options):
            with resolver.at("tables", row, option):
                options.append(_compile_option(resolver, row, option, next(ranks)))
        tables[row.key] = table_of(row, options)
    entries = (entry for faction in resolver.pack.factions for entry in faction.entries)
    entries_pick = any(not entry.unit_type for entry in entries)
    for table in tables.values():
        with resolver.at("tables", table.row):
            _check_table(resolver, table, tables)
            if not (table.for_army or table.row.unit_types or table.row.faction or entries_pick):
                resolver.report("Choose the unit types that pick from it.")
    return tables


def table_of(row: pack.Table, options: Sequence[Option]) -> Table:
    required = row.picking is pack.Picking.ONE
    for_army = row.scope is pack.Scope.ARMY
    pickable = [option for option in options if not option.row.automatic]
    # An army that has set nothing pays for the default, so a ban cannot move that one.
    pickable.sort(key=lambda o: (o.row.banned and not for_army, not o.row.preselected))
    return Table(
        key=row.key,
        row=row,
        options=tuple(options),
        keys=frozenset(option.key for option in options),
        single=row.picking in SINGLE,
        required=required,
        for_army=for_army,
        default=pickable[0] if required and pickable else None,
    )


def _check_table(resolver: Resolver, table: Table, tables: dict[str, Table]) -> None:
    resolver.known("unit_types", *table.row.unit_types)
    if table.required and table.default is None:
        resolver.report("Players must pick one of its rows, but it has none.")
    resolver.known("factions", table.row.faction)
    if table.for_army and table.row.picking is pack.Picking.QUANTITIES:
        resolver.report("An army setting has no quantities.")
    if not table.row.column_table:
        return
    columns = tables.get(table.row.column_table)
    if columns is None or not columns.single or columns is table:
        resolver.report("Its columns must come from another table in use, where players pick one.")
    elif not columns.for_army and (
        (table.for_army and not table.row.unit_types)
        or not set(table.row.unit_types) <= set(columns.row.unit_types)
    ):
        resolver.report(f"It must be for unit types that also pick from {columns.row.name}.")


def _compile_option(resolver: Resolver, table: pack.Table, row: pack.Option, rank: int) -> Option:
    counted = table.picking is pack.Picking.QUANTITIES
    low = 1 if row.min_quantity is None else row.min_quantity
    high = row.max_quantity
    if high is None:
        high = DEFAULT_MAX_QUANTITY if counted else 1
    if row.just_enough:
        low = high = 1  # players only tick it
    resolver.ordered("its quantity", low, high)
    resolver.known("tags", *row.tags)
    resolver.known_purchase(row)
    resolver.known("datasheets", *(each.key for each in row.replaces))
    resolver.known("datasheets", *row.per_model_of, *row.carries)
    resolver.known("categories", *row.leaves)
    _check_transport(resolver, table, row)
    if row.free_quantity and row.repeatable:
        resolver.report("A repeatable row has no first one to be free. Give it a quantity instead.")
    if (row.bundle_size is None) != (row.bundle_price is None):
        resolver.report("Say both how many are bought together, and what they then cost.")
    if row.price is None and not row.formula and not (row.prices and table.column_table):
        resolver.report("It has no price. Enter 0 if it is free.")
    if row.repeatable and table.picking in SINGLE:
        resolver.report("A row cannot be repeatable in a table where players pick one.")
    if table.scope is pack.Scope.ARMY and (
        row.repeatable or row.parameters or row.automatic or (low, high) != (1, 1)
    ):
        resolver.report("An army setting cannot repeat, be automatic, or take numbers.")

    keys = [*resolver.switches, *(variable(parameter.key) for parameter in row.parameters)]
    for parameter in row.parameters:
        name = variable(parameter.key)
        if keys.count(name) > 1 or name in (*PRICE_NAMES, *EFFECT_NAMES, "label"):
            resolver.report(f"The parameter key “{parameter.key}” already means something else.")
        error = parameter_error(parameter, parameter.default)
        if parameter.step is not None and parameter.step <= 0:
            resolver.report(f"The step of {parameter.name} must be above 0.")
        elif error:
            resolver.report(f"The default of {parameter.name} does not fit. {error}")

    formula = None
    if row.formula:
        formula = _parse(resolver, row.formula, formula_names(PRICE_NAMES, keys))
    if formula and "price" in formula.names and row.price is None and not row.prices:
        resolver.report("Its formula uses “price”, but it has none.")
    if formula and "column_price" in formula.names and not table.column_table:
        resolver.report("Its formula uses “column_price”, but its table has no columns.")
    return Option(
        key=f"{table.key}.{row.key}",
        title=title_of(table, row),
        table=table.key,
        column_table=table.column_table,
        rank=rank,
        row=row,
        min_quantity=low,
        max_quantity=high,
        parameters={parameter.key: parameter for parameter in row.parameters},
        formula=formula,
        effects=tuple(
            _compile_effect(resolver, effect, formula_names(EFFECT_NAMES, keys))
            for effect in row.effects
        ),
        badges=tuple(t.name for t in live(resolver.pack.tags) if t.shown and t.key in row.tags),
    )


def _check_transport(resolver: Resolver, table: pack.Table, row: pack.Option) -> None:
    if not row.capacity:
        if row.just_enough or row.carries:
            resolver.report("Say how many models each one carries.")
    elif row.repeatable or row.replaces or table.scope is pack.Scope.ARMY:
        resolver.report("A transport cannot repeat, replace models, or be an army setting.")


def _compile_effect(resolver: Resolver, row: pack.Effect, names: Collection[str]) -> Effect:
    resolver.known("stats", row.stat)
    resolver.known("datasheets", row.datasheet)
    if bool(row.stat) == bool(row.column):
        resolver.report("An effect changes either a stat or a column of datasheets. Choose one.")
    elif row.stat and (row.datasheet or row.mode is pack.EffectMode.APPEND):
        resolver.report("Only an effect on a column can name a datasheet, or add text.")
    elif row.column:
        _check_column(resolver, row)
    formula = None if row.mode in TEXT_MODES else _parse(resolver, row.value, names)
    column = row.column or _column_named_like(resolver.pack, row.stat)
    return Effect(row.stat, row.mode, row.value, formula, column, row.datasheet)


def _check_column(resolver: Resolver, row: pack.Effect) -> None:
    kinds = [kind.key for kind in resolver.pack.datasheet_kinds if row.column in kind.columns]
    if not kinds:
        resolver.report(f"It changes the column “{row.column}”, which no kind of datasheet has.")
    elif row.datasheet:
        for sheet in resolver.pack.datasheets:
            if sheet.key == row.datasheet and sheet.kind not in kinds:
                resolver.report(f"It changes the column “{row.column}”, which {sheet.name} lacks.")


def _column_named_like(source: pack.Pack, stat_key: str) -> str:
    """Find the column that a stat stands for, so that a unit never shows both."""
    for kind in source.datasheet_kinds:
        for stat in source.stats:
            if stat.key == stat_key and stat.base is None and stat.name in kind.columns:
                return stat.name
    return ""


def _parse(resolver: Resolver, text: str, names: Collection[str]) -> Formula | None:
    try:
        formula = parse_formula(text, names)
        if not formula.names:
            formula.evaluate({})
    except FormulaError as error:
        resolver.report(f"The formula “{text}” {error}.")
        return None
    return formula


def compile_unit_types(resolver: Resolver) -> dict[str, UnitType]:
    stats = live(resolver.pack.stats)
    for stat in stats:
        with resolver.at("stats", stat):
            resolver.known("unit_types", *stat.unit_types)
    for switch in resolver.pack.switches:
        if variable(switch.key) in (*PRICE_NAMES, *EFFECT_NAMES):
            with resolver.at("switches", switch):
                resolver.report(f"The key “{switch.key}” already means something else in formulas.")
    unit_types = {}
    for row in live(resolver.pack.unit_types):
        with resolver.at("unit_types", row):
            resolver.ordered("figures", row.min_figures, row.max_figures)
            if not row.min_figures <= (row.starting_figures or row.min_figures) <= row.max_figures:
                resolver.report("Its starting number of figures is outside its own range.")
        tables = [t for t in resolver.tables.values() if row.key in t.row.unit_types]
        unit_types[row.key] = unit_type_of(row.key, row, tables, stats)
    return unit_types


def unit_type_of(
    key: str,
    row: pack.UnitType,
    tables: Sequence[Table],
    stats: Sequence[pack.Stat],
    faction: str = "",
) -> UnitType:
    own = {table.key: table for table in tables if not table.for_army}
    return UnitType(
        key=key,
        row=row,
        tables=own,
        stats=tuple(stat for stat in stats if not stat.unit_types or key in stat.unit_types),
        charged_settings=frozenset(table.key for table in tables if table.for_army),
        base_tables=frozenset(table.key for table in tables if table.row.includes_base_cost),
        options={option.key: option for table in own.values() for option in table.options},
        faction=faction,
    )
