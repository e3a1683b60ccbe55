"""The sections of a rulebook: those of the whole game, and each faction's."""

from collections.abc import Iterable, Iterator, Sequence

from rules.engine import (
    Edition,
    Entry,
    Faction,
    Option,
    OutcomeNames,
    Resolver,
    Table,
    command_of,
    cost_of,
    counted,
    either,
    formula_in_words,
    live,
    outcomes_in_words,
    pack,
    sentence,
    sheet_tables,
    show,
    show_share,
    show_signed,
    span,
    variable,
)
from rules.rulebook import between_games
from rules.rulebook.purchases import offered_facts, paid_by, purchase_facts
from rules.rulebook.sections import Item, Section
from rules.templatetags.points import points

PICKING = {
    pack.Picking.ONE: "Pick one",
    pack.Picking.AT_MOST_ONE: "Pick at most one",
    pack.Picking.EACH_ONCE: "Pick each at most once",
    pack.Picking.QUANTITIES: "Pick any quantities",
}
_MEASURES = {
    pack.Measure.QUANTITY: "",
    pack.Measure.POINTS: " points",
    pack.Measure.DRAWBACKS: " points of drawbacks",
}


class Rulebook:
    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.pack = edition.pack
        self.resolver = Resolver(edition.pack)
        self.resolver.learn(edition.tables)

    def sections(self) -> list[Section]:
        """List all the sections, with each datasheet once."""
        factions = self.edition.factions.values()
        own = [section for faction in factions for section in self._own_sections(faction)]
        return [*self._common(), *own, *self._datasheets(self.edition.datasheets)]

    def common_sections(self) -> list[Section]:
        sheets = self.edition.datasheets.items()
        shared = [key for key, sheet in sheets if sheet.row.faction not in self.edition.factions]
        return [*self._common(), *self._datasheets(shared)]

    def faction_sections(self, faction: Faction) -> list[Section]:
        """List all that a faction's players need, with the datasheets that it borrows."""
        keys = [key for key, s in self.edition.datasheets.items() if s.row.faction == faction.key]
        keys += faction.row.datasheets
        for entry in faction.entries.values():
            options = self.edition.unit_types[entry.type].options.values()
            for row in (entry.row, *(option.row for option in options)):
                keys += [*row.datasheets, *(content.key for content in row.contains)]
        return [*self._own_sections(faction), *self._datasheets(keys)]

    def _own_sections(self, faction: Faction) -> list[Section]:
        rules = [row for row in live(self.pack.counting_rules) if faction.key in row.factions]
        tables = [t for t in self.edition.tables.values() if t.row.faction == faction.key]
        items = [self._counting_rule(row) for row in rules]
        sections = [
            self._faction(faction),
            Section(f"rules-of-{faction.key}", f"{faction.row.name}: list rules", items),
            *map(self._table, tables),
        ]
        return [section for section in sections if section.items or section.intro]

    def _datasheets(self, keys: Iterable[str]) -> list[Section]:
        return [
            Section(f"datasheets-{table.kind.key}", table.kind.name, (), datasheets=table)
            for table in sheet_tables(self.edition, keys)
        ]

    def _counting_rule(self, row: pack.CountingRule) -> Item:
        text = row.message or sentence(row, self.resolver.names, self._sizes(row))
        return Item(row, facts=[self._sentence(row, text.removesuffix("."))])

    def _sizes(self, row: pack.CountingRule) -> dict[str, int]:
        """Name the larger sizes that the entries of a rule come in."""
        sizes = {}
        for reference in row.within:
            entry = self.edition.entries.get(reference.removeprefix("entry:"))
            if entry:
                for option in self.edition.unit_types[entry.type].options.values():
                    if option.row.size and option.row.size > 1:
                        sizes[option.title] = option.row.size
        return sizes

    def _common(self) -> list[Section]:
        source = self.pack
        edition = self.edition
        tables = [t for t in edition.tables.values() if t.row.faction not in edition.factions]
        rules = [
            *(Item(row, facts=[self._condition(row)]) for row in live(source.conditions)),
            *(Item(row, facts=[self._limit(row)]) for row in live(source.limits)),
            *(Item(row, facts=[self._army_rule(row)]) for row in live(source.army_rules)),
            *(self._counting_rule(row) for row in live(source.counting_rules) if not row.factions),
        ]
        unit_types = [self._unit_type(row) for row in live(source.unit_types)]
        switches = [Item(row, ["On" if row.on else "Off"]) for row in live(source.switches)]
        formats = [self._format(row) for row in edition.formats.values()]
        cards = [self._card(row) for row in edition.support_cards.values()]
        kinds = edition.mission_categories.values()
        missions = [Item(row, [kind.name]) for kind in kinds for row in kind.missions]
        sections = [
            Section("unit-types", "Unit types", unit_types, ["Base cost"]),
            *map(self._table, tables),
            Section("groups", "Groups of options", [self._tag(row) for row in live(source.tags)]),
            Section("rules", "Conditions and limits", rules),
            Section("switches", "Switches", switches, ["Set to"]),
            Section("formats", "Army formats", formats, ["Usual cap"]),
            Section("support", "Support cards", cards, ["Points"]),
            Section("missions", "Mission cards", missions, ["Kind"]),
            *self._experience(),
            *between_games.sections(self.edition),
        ]
        return [section for section in sections if section.items]

    def _text(self, selector: Sequence[str]) -> str:
        option_set = self.resolver.option_set(selector)
        return option_set.text if option_set else ""

    def _names(self, rows: Sequence[pack.Row], keys: Sequence[str], word: str = "or") -> str:
        return either([row.name for row in live(rows) if row.key in keys], word)

    def _unit_type(self, row: pack.UnitType) -> Item:
        each = " a figure" if row.priced_per_figure else ""
        floor = row.base_cost if row.floor is pack.Floor.BASE_COST else row.floor_points
        facts = [
            f"Figures: {span(row.min_figures, row.max_figures)}.",
            f"Never under {show(floor)}{each}.",
        ]
        return Item(row, [points(row.base_cost) + each], facts)

    def _table(self, table: Table) -> Section:
        row = table.row
        column_table = self.edition.tables.get(row.column_table)
        is_grid = column_table and any(option.row.prices for option in table.options)
        columns = column_table.options if column_table and is_grid else ()
        unit_types = self._names(self.pack.unit_types, row.unit_types, "and")
        whom = "the army" if table.for_army else unit_types
        facts = [PICKING[row.picking] + (f", for {whom}." if whom else ".")]
        if all(option.row.automatic for option in table.options):
            facts = []
        if column_table:
            facts.append(f"Priced by {column_table.row.name}.")
        items = [
            Item(o.row, self._prices(o, columns), list(self._option_facts(o)), o.badges)
            for o in table.options
        ]
        headings = [column.row.name for column in columns] or ["Points"]
        return Section(f"table-{table.key}", row.name, items, headings, Item(row, facts=facts))

    def _prices(self, option: Option, columns: Sequence[Option]) -> list[str]:
        row = option.row
        prices = [row.prices.get(column.row.key, row.price) for column in columns] or [row.price]
        missing = "varies" if row.formula else "–"
        if row.agreed:
            missing = "agreed"
        each = paid_by(row)
        return [missing if price is None else points(price) + each for price in prices]

    def _option_facts(self, option: Option) -> Iterator[str]:
        row = option.row
        if row.banned:
            yield "Banned."
        if row.needs:
            yield f"Needs {self._text(row.needs)}."
        if row.excludes:
            yield f"Cannot go with {self._text(row.excludes)}."
        if option.formula and not row.agreed:
            yield f"Costs {formula_in_words(option.formula, self._variables(option))}."
        yield from purchase_facts(row, self.resolver.names)
        for parameter in row.parameters:
            if not parameter.yes_or_no:
                limits = show(parameter.minimum), show(parameter.maximum)
                yield f"{parameter.label}: {span(*limits)}."

    def _variables(self, option: Option) -> dict[str, str]:
        names = {variable(row.key): f"“{row.name}”" for row in self.pack.switches}
        names |= {"price": "its price", "figures": "the number of figures"}
        table = self.edition.tables.get(option.column_table)
        if table:
            names["column_price"] = f"the price of its {table.row.name}"
        for key, parameter in option.parameters.items():
            name = parameter.name
            names[variable(key)] = f"(1 if {name})" if parameter.yes_or_no else name
        return names

    def _tag(self, row: pack.Tag) -> Item:
        members = [o.title for o in self.edition.options.values() if row.key in o.row.tags]
        lead = "At most one of " if row.exclusive else ""
        return Item(row, facts=[f"{lead}{either(members, 'and')}."] if members else [])

    def _sentence(self, row: pack.Rule, text: str) -> str:
        if row.switch:
            text += f", while “{self._names(self.pack.switches, [row.switch])}” is on"
        return f"{text}." + (" Only a warning." if row.severity is pack.Severity.WARNING else "")

    def _who(self, row: pack.Rule) -> str:
        return self._names(self.pack.unit_types, row.unit_types) or "Any unit"

    def _condition(self, row: pack.Condition) -> str:
        who = self._who(row)
        if row.max_figures:
            who += f" of {span(row.min_figures or 1, row.max_figures)} figures"
        elif row.min_figures:
            who += f" of {row.min_figures} figures or more"
        if row.when:
            who += f" with {self._text(row.when)}"
        parts = {"needs": row.needs, "cannot have": row.excludes, "is given": row.grants}
        then = [f"{verb} {self._text(selector)}" for verb, selector in parts.items() if selector]
        return self._sentence(row, f"{who} {either(then, 'and')}")

    def _limit(self, row: pack.Limit) -> str:
        what = _MEASURES[row.measure]
        per = f" for every {counted(row.per_figures, 'figure')}" if row.per_figures else ""
        where = "the army" if row.scope is pack.Scope.ARMY else "a unit"
        text = f"{self._who(row)}: at most {show(row.maximum)}{what}{per} in {where}"
        text += f", counting {self._text(row.counts)}"
        if row.extra_per_figure:
            text += f"; with {self._text(row.extra_when)}," if row.extra_when else ";"
            extra = self._text(row.extra_counts)
            text += f" each figure may have {row.extra_per_figure} more {extra}"
        return self._sentence(row, text.strip())

    def _army_rule(self, row: pack.ArmyRule) -> str:
        what = self._text(row.options)
        text = {
            pack.ArmyRuleKind.ALL_OR_NONE: f"if one has {what}, all must",
            pack.ArmyRuleKind.NOT_ABOVE_LEADER: f"{what} may not be above the army leader's",
            pack.ArmyRuleKind.LEADER_MATCHES: f"a leader and its parent must agree in {what}",
        }[row.kind]
        return self._sentence(row, f"{self._who(row)}: {text}")

    def _format(self, row: pack.Format) -> Item:
        facts = []
        if row.min_leaders or row.max_leaders is not None:
            most = "any" if row.max_leaders is None else row.max_leaders
            facts.append(f"Leaders: {span(row.min_leaders, most)}.")
        if row.leaders_must_join:
            facts.append("A leader must join a unit.")
        if row.support_share:
            facts.append(f"Support cards: at most {show_share(row.support_share)} of the cap.")
        if row.support_share and row.cap_per_support_card:
            facts.append(f"One card for every {row.cap_per_support_card} points of the cap.")
        if row.missions_per_category:
            facts.append(f"{counted(row.missions_per_category, 'mission')} of each kind.")
        if row.skips_bid:
            facts.append("Its matches have no bid and no colors.")
        return Item(row, [str(row.default_cap)], facts)

    def _restrictions(self, row: pack.Faction | pack.Entry) -> Iterator[str]:
        if row.only:
            yield f"Limited to {self._text(row.only)}."
        if row.bans:
            yield f"May not take {self._text(row.bans)}."

    def _faction(self, faction: Faction) -> Section:
        row = faction.row
        entries = faction.entries.values()
        columns = []
        if any(entry.row.price is not None for entry in entries):
            columns.append("Points")
        if any(entry.row.min_share or entry.row.max_share != 1 for entry in entries):
            columns.append("Quota")
        items = []
        for entry in entries:
            price = "–" if entry.row.price is None else points(entry.row.price)
            quota = f"{show_share(entry.row.min_share)} to {show_share(entry.row.max_share)}"
            cells = [price if column == "Points" else quota for column in columns]
            categories = self.edition.categories.values()
            badges = [each.name for each in categories if each.key in entry.row.categories]
            facts = "\n".join(self._entry_facts(faction, entry))
            items.append(Item(entry.row, cells, [facts] if facts else [], badges))
        command = command_of(row)
        command_facts = [f"{command}."] if command else []
        intro = Item(row, facts=[*command_facts, *self._restrictions(row)])
        return Section(f"faction-{row.key}", row.name, items, columns, intro)

    def _entry_facts(self, faction: Faction, entry: Entry) -> Iterator[str]:
        row = entry.row
        unit_type = self.edition.unit_types[entry.type]
        if row.unit_type and entry.max_figures > 1:
            yield f"{unit_type.row.name}, figures: {span(entry.min_figures, entry.max_figures)}."
        elif row.unit_type:
            yield f"{unit_type.row.name}."
        yield from purchase_facts(row, self.resolver.names)
        if row.max_copies is not None:
            yield f"At most {row.max_copies} in an army."
        if not row.unit_type:
            yield from offered_facts(row, unit_type, self.resolver.names)
        if row.joins:
            yield f"Joins {self._names(faction.row.entries, row.joins)}."
        yield from self._restrictions(row)
        if row.locked:
            yield "Its design is fixed."
        elif row.locked_tables:
            yield f"Fixed: {self._names(self.pack.tables, row.locked_tables, 'and')}."

    def _award(self, row: pack.Award) -> Item:
        kinds = self._names(self.pack.formation_kinds, row.kinds, "and")
        facts = [f"For {kinds or 'every kind'}."]
        if row.max_count > 1:
            facts.append(f"Counts up to {row.max_count} times in a battle.")
        if row.most_for_a_side:
            facts.append(f"At most {row.most_for_a_side} for a side.")
        if row.outcomes:
            words = outcomes_in_words(row.outcomes, OutcomeNames.in_pack(self.pack))
            facts.append(between_games.as_sentence(words))
        return Item(row, [show_signed(row.xp)], facts)

    def _experience(self) -> Iterator[Section]:
        rules = self.edition.experience
        row = rules.row
        awards = [self._award(award) for award in live(self.pack.awards)]
        if not rules.is_used:
            yield Section("experience", row.name, awards if self.edition.campaign.is_used else [])
            return
        bonus = show_signed(row.starting_bonus) if row.starting_bonus else ""
        start = rules.die if row.die_sides else "what its entry says"
        facts = [f"A formation starts with {start}{bonus}."]
        if row.commander_bonus:
            facts.append(f"It gets {show_signed(row.commander_bonus)} with a Supreme Commander.")
        if rules.has_wipe_outs:
            facts.append(f"Wiped out, it starts again at {show_signed(row.wipe_out_modifier)}.")
        yield Section("experience", row.name, awards, ["Experience"], Item(row, facts=facts))
        for kind in rules.kinds.values():
            levels = [
                Item(level, [str(level.min_xp)], [level.benefit or "No benefit."])
                for level in kind.levels
            ]
            title = f"Levels: {kind.row.name}"
            yield Section(f"kind-{kind.key}", title, levels, ["From"], Item(kind.row))
        tiers = [Item(t, [show_share(t.over)], [f"It {cost_of(rules, t)}."]) for t in rules.tiers]
        yield Section("reorganization", "Reorganization", tiers, ["Change over"])

    def _card(self, row: pack.SupportCard) -> Item:
        facts = [f"For {self._names(self.pack.factions, row.factions, 'and') or 'every faction'}."]
        if row.max_copies is not None:
            facts.append(f"At most {row.max_copies}.")
        return Item(row, [points(row.price)], facts)
