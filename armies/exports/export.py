"""What every layout and export tells of an army."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from armies.access.army_view import ArmyView
from armies.access.secrecy import public_problems
from armies.exports.cards import UnitCard, described, kit_label, pick_label, remarks_on, unit_card
from rules import engine
from rules.engine import (
    CellChange,
    Exact,
    Item,
    Option,
    Profile,
    SheetTable,
    SheetUse,
    command_of,
    keys_of_unit,
    pack,
    settings_in_force,
    shared_tables,
    sheet_tables,
)

ABOUT_POINTS = {"over-cap", "quota-under", "quota-over", "support-points", "limit", "floor"}
EXPLAINED_ON_A_CARD = 1200
"""Characters of rule text. A card with more lists names only, so that it fits on a page."""


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    text: str
    badges: Sequence[str] = ()
    points: Exact | None = None


@dataclass(frozen=True, slots=True)
class Listed:
    card: UnitCard
    unit: engine.Unit
    groups: Sequence[tuple[str, Sequence[Rule]]]
    """Its weapons and rules, under the names of their tables."""
    picks: Sequence[str]
    datasheets: Sequence[SheetTable] = ()
    changes: Sequence[CellChange] = ()

    @property
    def has_room_for_texts(self) -> bool:
        rules = [rule for _, group in self.groups for rule in group]
        return sum(len(rule.text) + 40 for rule in rules) <= EXPLAINED_ON_A_CARD


@dataclass
class Export:
    view: ArmyView
    url: str = ""
    with_points: bool = True
    with_missions: bool = False
    with_link: bool = False
    """Whether ``url`` is the secret read-only link."""

    @property
    def name(self) -> str:
        return self.view.design.name

    @property
    def terms(self) -> str:
        rules = self.view.rules
        faction = self.view.faction
        army_format = rules.formats.get(self.view.design.format)
        parts = [
            self.view.army.edition,
            army_format and army_format.name,
            faction and faction.row.name,
        ]
        return " · ".join(str(part) for part in parts if part)

    @property
    def command(self) -> str:
        return command_of(self.view.faction.row) if self.view.faction else ""

    @property
    def verdict(self) -> str:
        return "Legal" if self.view.report.legal else "Not legal"

    @cached_property
    def problems(self) -> list[str]:
        problems = self.view.report.problems
        told = (
            problem
            for problem in (problems if self.with_missions else public_problems(problems))
            if problem.is_error and (self.with_points or problem.code not in ABOUT_POINTS)
        )
        return described(self.view.rules, self.view.design, told)

    @cached_property
    def units(self) -> list[Listed]:
        return [self._listed(unit) for unit in self.view.design.units]

    def _listed(self, unit: engine.Unit) -> Listed:
        rules = self.view.rules
        design = self.view.design
        report = self.view.report
        quote = report.quotes[unit.id]
        profile = engine.profile(rules, design.settings, unit, self.view.faction)
        card = unit_card(rules, design, report, unit, profile, {})
        groups = [(table, _kit_rules(rules, unit, items)) for table, items in profile.groups]
        tables = sheet_tables(rules, keys_of_unit(rules, quote), profile.changes)
        with_columns = [table for table in tables if table.headings]
        picks = _picks(rules, unit, profile, quote)
        return Listed(card, unit, groups, picks, with_columns, profile.changes)

    @cached_property
    def _datasheets(self) -> list[SheetTable]:
        rules = self.view.rules
        faction = self.view.faction
        uses = [SheetUse(faction.row.datasheets if faction else ())]
        for each in self.units:
            keys = keys_of_unit(rules, self.view.report.quotes[each.unit.id])
            uses.append(SheetUse(keys, each.changes, each.card.name))
        return shared_tables(rules, uses)

    @property
    def datasheets(self) -> list[SheetTable]:
        """List the army's datasheets, each once. The rules that they name are in the reference."""
        return [table for table in self._datasheets if table.headings]

    @property
    def faction_rules(self) -> list[Rule]:
        faction = self.view.faction
        if faction is None:
            return []
        own = [faction.row] if faction.row.description else []
        tables = sheet_tables(self.view.rules, faction.row.datasheets)
        named = [each.row for table in tables if not table.headings for each in table.rows]
        return [Rule(row.name, row.description) for row in (*own, *named)]

    @cached_property
    def extras(self) -> list[tuple[str, list[Rule]]]:
        """List what the army has besides its units."""
        rules = self.view.rules
        design = self.view.design
        paid = {line.option: line.points for line in self.view.report.lines}
        settings = [
            Rule(option.title, option.row.description, points=paid.get(option.key) or None)
            for option, _ in settings_in_force(rules, design.settings)
        ]
        support = [
            Rule(
                f"{count}× {card.name}" if count > 1 else card.name,
                card.description,
                points=count * card.price,
            )
            for key, count in Counter(design.support).items()
            if (card := rules.support_cards.get(key))
        ]
        missions = [
            Rule(mission.name, mission.description)
            for key in design.missions
            if self.with_missions and (mission := rules.missions.get(key))
        ]
        groups = {"Settings": settings, "Support cards": support, "Missions": missions}
        return [(title, group) for title, group in groups.items() if group]

    @cached_property
    def reference(self) -> list[tuple[str, list[Rule]]]:
        """List the text of each rule that the army uses, and of no other."""
        rules = self.view.rules
        held = {key for quote in self.view.report.quotes.values() for key in quote.held}
        options = [
            option
            for key, option in rules.options.items()
            if key in held and not rules.is_setting(key)
        ]
        groups: dict[str, list[Rule]] = defaultdict(list)
        groups["Faction"] = of_faction = self.faction_rules
        for table in self._datasheets:
            named = [] if table.headings else [_rule(each.row) for each in table.rows]
            groups[table.kind.name] += [r for r in named if r.text and r not in of_faction]
        for option in options:
            if (rule := _option_rule(option.row.name, option)).text:
                groups[rules.tables[option.table].row.name].append(rule)
        tagged = {key for option in options for key in option.row.tags}
        for tag in rules.pack.tags:
            if tag.shown and tag.key in tagged and tag.description:
                groups["Keywords"].append(_rule(tag))
        for title, extras in self.extras:
            groups[title] += [rule for rule in extras if rule.text]
        return [(title, group) for title, group in groups.items() if group]


def _rule(row: pack.Row) -> Rule:
    return Rule(row.name, row.description)


def _option_rule(name: str, option: Option) -> Rule:
    """Make an option's rule. At an agreed price its text only tells how to fill it in."""
    return Rule(name, "" if option.row.agreed else option.row.description, remarks_on(option))


def _kit_rules(rules: engine.Edition, unit: engine.Unit, items: Sequence[Item]) -> list[Rule]:
    """Give each option's text once, however often the unit has picked it."""
    labels = defaultdict(list)
    for item in items:
        labels[item.option].append(kit_label(rules, unit, item))
    return [_option_rule(" · ".join(names), option) for option, names in labels.items()]


def _picks(
    rules: engine.Edition, unit: engine.Unit, profile: Profile, quote: engine.Quote
) -> list[str]:
    """List what a unit has picked, and the rules that it has without picking them."""
    items = [item for _, group in profile.groups for item in group]
    in_profile = {item.option.key for item in items}
    unknown = []
    for pick in unit.picks:
        option = rules.options.get(pick.option)
        if option is None:
            unknown.append(rules.title(pick.option))
        elif option.key not in in_profile:
            items.append(Item(pick_label(option, pick, quote), option))
    labels = []
    for item in sorted(items, key=lambda item: item.option.rank):
        label = kit_label(rules, unit, item)
        labels.append(f"{label} (agreed price)" if item.option.row.agreed else label)
    return labels + unknown
