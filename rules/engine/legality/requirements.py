"""Requirements and exclusions: whether one is broken, how to say so, and how to mend it."""

from collections.abc import Iterable, Iterator, Set

from rules.engine.text.wording import counted, either
from rules.engine.types.designs import Unit
from rules.engine.types.edition import ALWAYS, Choice, Demand, Edition, Option
from rules.engine.types.results import Fix, Problem


def is_broken(demand: Demand, held: Set[str]) -> bool:
    if demand.needs:
        return held.isdisjoint(demand.needs.keys)
    if demand.excludes:
        return bool(_clashes(demand, held))
    return True


def _clashes(demand: Demand, held: Set[str]) -> list[Option]:
    options = demand.excludes.options if demand.excludes else ()
    return [option for option in options if option.key in held and option.key != demand.subject]


def reason(edition: Edition, demand: Demand, held: Set[str], unit: Unit | None) -> str:
    """Why the demand is broken, to follow its subject's name."""
    gate, size = demand.gate, ""
    if unit and (
        gate.min_figures > 1 or gate.max_figures < edition.unit_types[unit.type].row.max_figures
    ):
        size = f" at {counted(unit.figures, 'figure')}"
    if demand.needs:
        return f"needs {demand.needs.text}{size}"
    if demand.excludes:
        return f"cannot go with {either([o.title for o in _clashes(demand, held)])}{size}"
    if unit and gate.unit_types:
        return f"is not for {edition.unit_types[unit.type].row.name}{size}"
    return f"is not allowed{size}" if size else "is banned"


def problem(edition: Edition, demand: Demand, held: Set[str], unit: Unit | None) -> Problem:
    subject = edition.options.get(demand.subject)
    fixes: list[Fix] = []
    if demand.needs:
        code = "needs"
        fixes += _ways_to_get(edition, demand.needs, unit)
    else:
        code = "excludes" if demand.excludes else "forbidden"
        fixes += (fix for option in _clashes(demand, held) for fix in removal(edition, option))
    if subject:
        fixes += removal(edition, subject)
    name = subject.title if subject else "This unit"
    about = subject or (demand.needs.options[0] if demand.needs and demand.needs.options else None)
    return Problem(
        code,
        demand.message or f"{name} {reason(edition, demand, held, unit)}.",
        demand.severity,
        unit.id if unit else "",
        about.table if about else "",
        tuple(fixes),
    )


def removal(edition: Edition, option: Option) -> list[Fix]:
    if option.row.automatic or edition.tables[option.table].required:
        return []
    return [Fix(f"Remove {option.title}", "drop", option.key)]


def taking(edition: Edition, option: Option) -> Fix:
    table = edition.tables[option.table]
    if table.for_army:
        return Fix(f"Set the army to {option.title}", "take", option.key)
    return Fix(f"{'Switch to' if table.required else 'Add'} {option.title}", "take", option.key)


def _ways_to_get(edition: Edition, needs: Choice, unit: Unit | None) -> Iterator[Fix]:
    """The first needed option that is within reach."""
    unit_type = edition.unit_types[unit.type] if unit else None
    for option in needs.options:
        if not option.row.automatic and not option.row.banned:
            if edition.is_setting(option.key) or (unit_type and option.key in unit_type.options):
                yield taking(edition, option)
                return
        elif unit and unit_type:
            for grant in edition.grants:
                size = min(max(unit.figures, grant.gate.min_figures), grant.gate.max_figures)
                fits = unit_type.row.min_figures <= size <= unit_type.row.max_figures
                if option in grant.options and not grant.when and fits and size != unit.figures:
                    yield Fix(f"Make it {counted(size, 'figure')}", "figures", str(size))
                    return


def unit_problems(
    edition: Edition, unit: Unit, held: Set[str], order: Iterable[str]
) -> list[Problem]:
    return [
        problem(edition, demand, held, unit)
        for subject in (ALWAYS, *order)
        for demand in edition.demands.get(subject, ())
        if demand.gate.admits(unit) and is_broken(demand, held)
    ]


def setting_problems(edition: Edition, held: Set[str]) -> list[Problem]:
    return [
        problem(edition, demand, held, None)
        for demand in edition.setting_demands
        if demand.subject in held and is_broken(demand, held)
    ]
