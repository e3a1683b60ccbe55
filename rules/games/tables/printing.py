"""An army of a game of tables, on paper."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rules import engine
from rules.engine import (
    Item,
    Option,
    Profile,
    SheetTable,
    SheetUse,
    keys_of_unit,
    pack,
    settings_in_force,
    shared_tables,
    sheet_tables,
)
from rules.games.shown import Listed, Rule
from rules.games.tables.cards import kit_label, pick_label, remarks_on, unit_card


@dataclass
class TablePrintout:
    rules: engine.Edition
    army: engine.Army
    report: engine.Report
    faction: engine.Faction | None

    @cached_property
    def units(self) -> list[Listed]:
        return [self._listed(unit) for unit in self.army.units]

    def _listed(self, unit: engine.Unit) -> Listed:
        rules = self.rules
        quote = self.report.quotes[unit.id]
        profile = engine.profile(rules, self.army.settings, unit, self.faction)
        card = unit_card(rules, self.army, self.report, unit, profile)
        groups = [(table, _kit_rules(rules, unit, items)) for table, items in profile.groups]
        tables = sheet_tables(rules, keys_of_unit(rules, quote), profile.changes)
        with_columns = [table for table in tables if table.headings]
        picks = _picks(rules, unit, profile, quote)
        return Listed(card, unit, groups, picks, with_columns, profile.changes)

    @cached_property
    def _datasheets(self) -> list[SheetTable]:
        rules = self.rules
        faction = self.faction
        uses = [SheetUse(faction.row.datasheets if faction else ())]
        for each in self.units:
            keys = keys_of_unit(rules, self.report.quotes[each.unit.id])
            uses.append(SheetUse(keys, each.changes, each.card.name))
        return shared_tables(rules, uses)

    @property
    def datasheets(self) -> list[SheetTable]:
        return [table for table in self._datasheets if table.headings]

    @property
    def faction_rules(self) -> list[Rule]:
        faction = self.faction
        if faction is None:
            return []
        own = [faction.row] if faction.row.description else []
        tables = sheet_tables(self.rules, faction.row.datasheets)
        named = [each.row for table in tables if not table.headings for each in table.rows]
        return [Rule(row.name, row.description) for row in (*own, *named)]

    @property
    def army_lines(self) -> Sequence[engine.Line]:
        return self.report.lines

    @property
    def settings(self) -> list[Rule]:
        paid = {line.option: line.points for line in self.report.lines}
        return [
            Rule(option.title, option.row.description, points=paid.get(option.key) or None)
            for option, _ in settings_in_force(self.rules, self.army.settings)
        ]

    @cached_property
    def reference(self) -> dict[str, list[Rule]]:
        rules = self.rules
        held = {key for quote in self.report.quotes.values() for key in quote.held}
        options = [
            option
            for key, option in rules.options.items()
            if key in held and not rules.is_setting(key)
        ]
        groups: dict[str, list[Rule]] = defaultdict(list)
        of_faction = self.faction_rules
        groups["Faction"] = of_faction
        for table in self._datasheets:
            named = [] if table.headings else [_rule(each.row) for each in table.rows]
            groups[table.kind.name] += [r for r in named if r.text and r not in of_faction]
        for option in options:
            rule = _option_rule(option.row.name, option)
            if rule.text:
                groups[rules.tables[option.table].row.name].append(rule)
        tagged = {key for option in options for key in option.row.tags}
        for tag in rules.pack.tags:
            if tag.shown and tag.key in tagged and tag.description:
                groups["Keywords"].append(_rule(tag))
        return groups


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
