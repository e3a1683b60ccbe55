"""Units as a list shows them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules import engine
from rules.engine.profiles import Profile
from rules.engine.rosters import entry_of


@dataclass(frozen=True, slots=True)
class UnitCard:
    unit: engine.Unit
    name: str
    kind: str
    quote: engine.Quote
    profile: Profile
    problems: Sequence[engine.Problem]
    url: str = ""

    def kit(self) -> Iterator[str]:
        """Its weapons, armor and rules, each with its class or its agreed price."""
        for _, items in self.profile.groups:
            for item in items:
                remarks = [*item.option.badges, *["agreed price"] * item.option.row.agreed]
                yield f"{item.label} ({', '.join(remarks)})" if remarks else item.label


def unit_cards(
    rules: engine.Edition, army: engine.Army, report: engine.Report, urls: Mapping[str, str]
) -> list[UnitCard]:
    faction = rules.faction_in_force(army.format, army.faction)
    cards = []
    for unit in army.units:
        entry, parent = entry_of(faction, unit), unit.attached_to and army.unit(unit.attached_to)
        kind = [entry.row.name if entry else rules.unit_name(engine.Unit(unit.type))]
        if kind == [rules.unit_name(unit)]:
            kind.clear()
        if unit.figures > 1:
            kind.append(f"{unit.figures} figures")
        if parent:
            kind.append(f"with {rules.unit_name(parent)}")
        cards.append(
            UnitCard(
                unit,
                rules.unit_name(unit),
                " · ".join(kind),
                report.quotes[unit.id],
                engine.profile(rules, army.settings, unit),
                report.problems_of(unit.id),
                urls.get(unit.id, ""),
            )
        )
    return cards
