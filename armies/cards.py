"""Units as a list shows them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules import engine
from rules.engine.exact import Exact
from rules.engine.profiles import Profile
from rules.engine.rosters import entry_of


@dataclass(frozen=True, slots=True)
class UnitCard:
    id: str
    name: str
    kind: str
    total: Exact
    stats: tuple[tuple[str, str], ...]
    kit: str
    notes: str
    errors: str
    warnings: str
    url: str


def flags(problems: Sequence[engine.Problem]) -> tuple[str, str]:
    """A unit's errors and its warnings, one to a line."""
    return (
        "\n".join(problem.message for problem in problems if problem.is_error),
        "\n".join(problem.message for problem in problems if not problem.is_error),
    )


def described(
    rules: engine.Edition, army: engine.Army, problems: Iterable[engine.Problem]
) -> list[str]:
    """Each after the name of the unit that it is about."""
    names = {unit.id: f"{rules.unit_name(unit)}: " for unit in army.units}
    return [names.get(problem.unit, "") + problem.message for problem in problems]


def _kit(profile: Profile) -> Iterator[str]:
    for _, items in profile.groups:
        for item in items:
            remarks = [*item.option.badges, *["agreed price"] * item.option.row.agreed]
            yield f"{item.label} ({', '.join(remarks)})" if remarks else item.label


def kind_of(rules: engine.Edition, army: engine.Army, unit: engine.Unit) -> list[str]:
    """What a unit is, how large, and whom it is with, so far as its name does not say."""
    entry = entry_of(rules.faction_in_force(army.format, army.faction), unit)
    what = entry.row.name if entry else rules.unit_name(engine.Unit(unit.type))
    kind = [] if what == rules.unit_name(unit) else [what]
    if unit.figures > 1:
        kind.append(f"{unit.figures} figures")
    if unit.attached_to and (parent := army.unit(unit.attached_to)):
        kind.append(f"with {rules.unit_name(parent)}")
    return kind


def unit_cards(
    rules: engine.Edition, army: engine.Army, report: engine.Report, urls: Mapping[str, str]
) -> list[UnitCard]:
    cards = []
    for unit in army.units:
        profile = engine.profile(rules, army.settings, unit)
        errors, warnings = flags(report.problems_of(unit.id))
        cards.append(
            UnitCard(
                id=unit.id,
                name=rules.unit_name(unit),
                kind=" · ".join(kind_of(rules, army, unit)),
                total=report.quotes[unit.id].total,
                stats=profile.stats,
                kit=" · ".join(_kit(profile)),
                notes=unit.notes,
                errors=errors,
                warnings=warnings,
                url=urls.get(unit.id, ""),
            )
        )
    return cards
