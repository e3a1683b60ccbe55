"""What an organizer should see before publishing, though it may be meant."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set

from rules.engine.compiler import DraftError
from rules.engine.schema import pack
from rules.engine.schema.pack import Severity
from rules.engine.text.named_rules import definition_of, mentions
from rules.engine.text.wording import either
from rules.engine.types.designs import Unit
from rules.engine.types.edition import Edition, Option, Requirement, UnitType
from rules.engine.units.editing import starting_settings
from rules.engine.units.quoting import quote

LONGEST_CHAIN = 5
MOST_SIZES = 12


def warnings(edition: Edition) -> list[DraftError]:
    checks = (
        _empty_cells,
        _dead_options,
        _banned_starts,
        _idle_types,
        _namesakes,
        _unused,
        _blank_datasheets,
        _retired_in_use,
        _paid_once,
    )
    return [draft_error for check in checks for draft_error in check(edition)]


def _at_option(edition: Edition, option: Option, message: str) -> DraftError:
    return DraftError.at("tables", [edition.tables[option.table].row, option.row], message)


def _idle_types(edition: Edition) -> Iterator[DraftError]:
    if any(unit_type.tables for unit_type in edition.shared_types.values()):
        for unit_type in edition.shared_types.values():
            if not unit_type.tables:
                message = "It picks from no table. Tick it under a table's “How it is picked”."
                yield DraftError.at("unit_types", [unit_type.row], message)


def _paid_once(edition: Edition) -> Iterator[DraftError]:
    """Find prices per figure in entries with contents, each of which is a single figure."""
    takers: dict[str, str] = {}
    for key, entry in edition.entries.items():
        if entry.type == key and entry.row.contains:
            for option in edition.unit_types[key].options.values():
                if option.row.per_figure and not option.row.per_model:
                    takers.setdefault(option.key, entry.row.name)
    for key, name in takers.items():
        message = f"{name} pays for it only once. Tick “Per model” in place of “Per figure”."
        yield _at_option(edition, edition.options[key], message)


def _unused(edition: Edition) -> Iterator[DraftError]:
    formats = edition.formats.values()
    if not any(row.uses_factions for row in formats):
        factions = [faction.row for faction in edition.factions.values()]
        yield from _out_of_reach("factions", factions, "tick “Uses factions”")
    if not any(row.support_share for row in formats):
        cards = edition.support_cards.values()
        yield from _out_of_reach("support_cards", cards, "give support cards a share of the cap")
    if not any(row.missions_per_category for row in formats):
        categories = edition.mission_categories.values()
        yield from _out_of_reach("mission_categories", categories, "set “Missions per category”")


def _out_of_reach(section: str, rows: Iterable[pack.Row], remedy: str) -> list[DraftError]:
    message = f"No player can choose it: {remedy} in an army format."
    return [DraftError.at(section, [row], message) for row in rows]


def _blank_datasheets(edition: Edition) -> Iterator[DraftError]:
    undefined = dict[str, pack.Datasheet]()
    for row in (sheet.row for sheet in edition.datasheets.values()):
        if not row.kind:
            message = "It is only a name so far, with nothing to print."
            yield DraftError.at("datasheets", [row], message)
        for mention in mentions(row, edition.datasheet_kinds.get(row.kind)):
            if not definition_of(mention, row.faction, edition.named_rules):
                undefined.setdefault(mention, row)
    if not edition.named_rules:
        return  # a game may leave all its rules' texts to its book
    for mention, row in undefined.items():
        yield DraftError.at("datasheets", [row], f"Its rule “{mention}” has no text to print.")


def _retired_in_use(edition: Edition) -> Iterator[DraftError]:
    source = edition.pack
    retired = {f"category:{row.key}": row.name for row in source.categories if row.retired}
    retired |= {f"datasheet:{row.key}": row.name for row in source.datasheets if row.retired}
    uses: list[tuple[str, list[pack.Row], list[str]]] = [
        ("counting_rules", [row], [*row.of, *row.per_of, *row.within])
        for row in source.counting_rules
    ]
    for faction in source.factions:
        uses += [("factions", [faction, row], _brought_by(row)) for row in faction.entries]
    for table in source.tables:
        uses += [("tables", [table, row], _brought_by(row)) for row in table.options]
    for section, rows, references in uses if retired else ():
        names = [retired[each] for each in references if each in retired]
        if names and not any(row.retired for row in rows):
            message = f"It goes without what has been retired: {either(names, 'and')}."
            yield DraftError.at(section, rows, message)


def _brought_by(row: pack.Purchase) -> list[str]:
    contents = [f"datasheet:{each.key}" for each in row.contains]
    return [*contents, *(f"category:{key}" for key in row.categories)]


def _namesakes(edition: Edition) -> Iterator[DraftError]:
    for table in edition.tables.values():
        seen = set()
        for option in table.options:
            if option.row.name.casefold() in seen:
                yield _at_option(edition, option, "Another row has the same name.")
            seen.add(option.row.name.casefold())


def _empty_cells(edition: Edition) -> Iterator[DraftError]:
    for table in edition.tables.values():
        columns = edition.tables.get(table.row.column_table)
        if columns:
            for option in table.options:
                lacking = [c.title for c in columns.options if c.row.key not in option.row.prices]
                if lacking and option.row.prices and option.row.price is None:
                    message = f"It has no price for {either(lacking)}. Such a unit is illegal."
                    yield _at_option(edition, option, message)


def _dead_options(edition: Edition) -> Iterator[DraftError]:
    """Find options that no unit can legally take. Only the plain and certain cases are found."""
    reasons: dict[str, str] = {}
    granted = {option.key for grant in edition.grants for option in grant.options}
    takers = defaultdict(list)
    for unit_type in edition.unit_types.values():
        for key in unit_type.options:
            takers[key].append(unit_type)
    for _ in range(LONGEST_CHAIN):
        alive = {k for k, option in edition.options.items() if not option.row.banned} - set(reasons)
        whys = {key: _why_never(edition, key, takers[key], alive, granted) for key in alive}
        found = {key: why for key, why in whys.items() if why}
        if not found:
            break
        reasons |= found
    for key, option in edition.options.items():
        if key in reasons:
            yield _at_option(edition, option, f"It can never be taken: {reasons[key]}.")


def _why_never(
    edition: Edition, key: str, takers: list[UnitType], alive: Set[str], granted: Set[str]
) -> str:
    option = edition.options[key]
    table = edition.tables[option.table]
    if option.row.automatic:
        return ""
    if table.for_army:
        own = [each for each in edition.setting_requirements if each.subject == key]
        return next(_obstacles(edition, option, own, alive), "")
    requirements = list(edition.requirements.get(key, ()))
    reason = "no unit type in use picks from its table"
    if not table.row.unit_types:
        reason = "no entry has it among its options"
    for unit_type in takers:
        reachable = {
            needed.key
            for requirement in requirements
            for needed in (requirement.needs.options if requirement.needs else ())
            if needed.key in alive
            and (
                needed.key in unit_type.options
                or needed.key in granted
                or edition.is_setting(needed.key)
            )
        }
        sizes = _telling_sizes(unit_type, requirements)
        if len(sizes) > MOST_SIZES:
            return ""
        for figures in sizes:
            unit = Unit(unit_type.key, figures)
            due = [each for each in requirements if each.unit_filter.admits(unit)]
            reason = next(_obstacles(edition, option, due, reachable), "")
            if not reason:
                return ""
    return reason


def _telling_sizes(unit_type: UnitType, requirements: list[Requirement]) -> set[int]:
    """Pick one size from each stretch in which the same requirements apply."""
    row = unit_type.row
    edges = {each.unit_filter.min_figures for each in requirements}
    edges |= {each.unit_filter.max_figures + 1 for each in requirements}
    return {row.min_figures, *(n for n in edges if row.min_figures < n <= row.max_figures)}


def _obstacles(
    edition: Edition, option: Option, requirements: list[Requirement], reachable: Set[str]
) -> Iterator[str]:
    requirements = [each for each in requirements if each.severity is Severity.ERROR]
    own_table = edition.tables[option.table]
    excluded = {key for each in requirements if each.excludes for key in each.excludes.keys}
    ruled_out = (excluded | own_table.keys if own_table.single else excluded) - {option.key}
    for requirement in requirements:
        if requirement.needs and not requirement.needs.keys & reachable:
            yield f"it needs {requirement.needs.text}, which no unit that picks it can have"
        elif requirement.needs and requirement.needs.keys & reachable <= ruled_out:
            yield f"it needs {requirement.needs.text}, which it also rules out"
        elif requirement.is_ban:
            yield "a condition forbids it to every unit that could pick it"
    for key in sorted({edition.options[key].table for key in excluded} - {own_table.key}):
        table = edition.tables[key]
        applies = table.for_army or set(own_table.row.unit_types) <= set(table.row.unit_types)
        if table.required and applies and table.keys <= excluded:
            yield f"it rules out every row of {table.row.name}, where one must be picked"


def _banned_starts(edition: Edition) -> Iterator[DraftError]:
    for faction in edition.factions.values():
        settings = starting_settings(edition, faction)
        for entry in faction.entries.values():
            for problem in quote(edition, settings, entry.design).problems:
                if problem.is_error and problem.code in ("forbidden", "excludes"):
                    message = f"Its starting design is illegal: {problem.message}"
                    yield DraftError.at("factions", [faction.row, entry.row], message)
