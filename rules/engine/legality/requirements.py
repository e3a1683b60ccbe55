"""Requirements and exclusions: whether one is broken, how to say so, and how to mend it."""

from collections.abc import Iterable, Iterator, Set

from rules.engine.text.wording import counted, either
from rules.engine.types.designs import Unit
from rules.engine.types.edition import ALWAYS, Edition, Option, OptionSet, Requirement, nearest_size
from rules.engine.types.results import Fix, Problem


def is_broken(requirement: Requirement, held: Set[str]) -> bool:
    if requirement.needs:
        return held.isdisjoint(requirement.needs.keys)
    if requirement.excludes:
        return bool(_clashes(requirement, held))
    return True


def _clashes(requirement: Requirement, held: Set[str]) -> list[Option]:
    options = requirement.excludes.options if requirement.excludes else ()
    return [
        option for option in options if option.key in held and option.key != requirement.subject
    ]


def reason(edition: Edition, requirement: Requirement, held: Set[str], unit: Unit | None) -> str:
    """Say why a requirement is broken, in words that follow its subject's name."""
    unit_filter = requirement.unit_filter
    size = ""
    if unit and (
        unit_filter.min_figures > 1
        or unit_filter.max_figures < edition.unit_types[unit.type].row.max_figures
    ):
        size = f" at {counted(unit.figures, 'figure')}"
    if requirement.needs:
        return f"needs {requirement.needs.text}{size}"
    if requirement.excludes:
        return f"cannot go with {either([o.title for o in _clashes(requirement, held)])}{size}"
    if unit and unit_filter.unit_types:
        return f"is not for {edition.unit_types[unit.type].row.name}{size}"
    return f"is not allowed{size}" if size else "is banned"


def problem(
    edition: Edition, requirement: Requirement, held: Set[str], unit: Unit | None
) -> Problem:
    subject = edition.options.get(requirement.subject)
    fixes: list[Fix] = []
    if requirement.needs:
        code = "needs"
        fixes += _ways_to_get(edition, requirement.needs, unit)
    else:
        code = "excludes" if requirement.excludes else "forbidden"
        fixes += (fix for option in _clashes(requirement, held) for fix in removal(edition, option))
    if subject:
        fixes += removal(edition, subject)
    name = subject.title if subject else "This unit"
    needed = requirement.needs.options if requirement.needs else ()
    about = subject or next(iter(needed), None)
    return Problem(
        code,
        requirement.message or f"{name} {reason(edition, requirement, held, unit)}.",
        requirement.severity,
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


def resizing(figures: int) -> Fix:
    return Fix(f"Make it {counted(figures, 'figure')}", "figures", str(figures))


def _ways_to_get(edition: Edition, needs: OptionSet, unit: Unit | None) -> Iterator[Fix]:
    """Offer the first needed option that is within reach."""
    unit_type = edition.unit_types[unit.type] if unit else None
    for option in needs.options:
        if option.can_be_picked:
            if edition.is_setting(option.key) or (unit_type and option.key in unit_type.options):
                yield taking(edition, option)
                return
        elif unit and unit_type:
            for grant in edition.grants:
                size = nearest_size(unit.figures, grant.unit_filter)
                fits = unit_type.row.min_figures <= size <= unit_type.row.max_figures
                if option in grant.options and not grant.when and fits and size != unit.figures:
                    yield resizing(size)
                    return


def unit_problems(
    edition: Edition, unit: Unit, held: Set[str], order: Iterable[str]
) -> list[Problem]:
    return [
        problem(edition, requirement, held, unit)
        for subject in (ALWAYS, *order)
        for requirement in edition.requirements.get(subject, ())
        if requirement.unit_filter.admits(unit) and is_broken(requirement, held)
    ]


def setting_problems(edition: Edition, held: Set[str]) -> list[Problem]:
    return [
        problem(edition, requirement, held, None)
        for requirement in edition.setting_requirements
        if requirement.subject in held and is_broken(requirement, held)
    ]
