"""A published game's units on cards and on paper."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.catalogues import profiles, wording
from rules.catalogues.designs import Built
from rules.catalogues.nodes import Node
from rules.catalogues.profiles import Info
from rules.engine import Army, Line, Report, SheetRow, SheetTable, Unit, pack, with_count
from rules.games.published import listing
from rules.games.shown import Listed, Rule, UnitCard, flags
from rules.models.keys import key_from


def counted_name(node: Node) -> str:
    annotation = node.text("annotation")
    return with_count(node.count, f"{node.name} ({annotation})" if annotation else node.name)


def summed_up(nodes: Iterable[Node]) -> list[str]:
    """Word some nodes, and count those of one name together."""
    counts: Counter[str] = Counter()
    for node in nodes:
        counts[node.name] += node.count
    return [with_count(count, name) for name, count in counts.items()]


def loadout(node: Node) -> list[str]:
    """Word what a node holds, with what each of those holds in brackets."""
    texts = []
    for child in node.children:
        inside = ", ".join(loadout(child))
        texts.append(f"{counted_name(child)} ({inside})" if inside else counted_name(child))
    return texts


def in_brief(infos: Sequence[Info]) -> str:
    """Describe an option. Beside profiles, its rules are only named."""
    if any(info.type for info in infos):
        return " ".join(map(_in_a_line, infos))
    return wording.plain(" ".join(info.description for info in infos))


def _in_a_line(info: Info) -> str:
    filled = [(column, text) for column, text in info.cells if text not in ("", "-")]
    if len(filled) == 1:
        return wording.plain(filled[0][1])
    cells = ", ".join(f"{column} {text}" for column, text in filled)
    return wording.plain(f"{cells}." if cells else f"{info.name}.")


def sheet_tables(infos: Iterable[Info]) -> list[SheetTable]:
    """Lay profiles out as a table for each type, and the rules as one without columns."""
    by_type: dict[str, list[Info]] = defaultdict(list)
    for info in dict.fromkeys(infos):
        by_type[info.type].append(info)
    tables = []
    for name, members in by_type.items():
        cells = [cell for info in members for cell in info.cells]
        filled = {column for column, text in cells if text}
        columns = list(dict.fromkeys(column for column, _ in cells if column in filled))
        kind = pack.DatasheetKind.model_construct(
            key=key_from(name) or "rules", name=name or "Rules"
        )
        tables.append(SheetTable(kind, columns, [_sheet_row(info, columns) for info in members]))
    return sorted(tables, key=_place_on_a_card)


def _place_on_a_card(table: SheetTable) -> tuple[bool, bool]:
    """Put numbers before long texts, and the named rules last."""
    cells = (text for row in table.rows for line in row.lines for _, text in line)
    return not table.headings, any(len(text) > 80 for text in cells)


def _sheet_row(info: Info, columns: Sequence[str]) -> SheetRow:
    cells = dict(info.cells)
    description = wording.plain(info.description)
    row = pack.Datasheet.model_construct(key="row", name=info.name, description=description)
    line = [(column, wording.plain(cells.get(column, ""))) for column in columns]
    return SheetRow(row, [line], info.changed)


def kind_of(built: Built, army: Army, report: Report, unit: Unit) -> list[str]:
    """Say what a unit is, how large, and whom it is with, so far as its name does not say."""
    root = built.units.get(unit.id)
    name = root.name if root else unit.type
    kind = [] if (unit.name or unit.type) == name else [name]
    models = report.quotes[unit.id].models
    if models > 1 or unit.figures > 1:
        kind.append(f"{max(models, unit.figures)} models")
    parent = army.unit(unit.attached_to)
    if parent:
        kind.append(f"with {parent.name or parent.type}")
    return kind


@dataclass
class PublishedPrintout:
    built: Built
    army: Army
    report: Report

    @cached_property
    def _settings(self) -> list[Node]:
        return [root for root in self.built.units.values() if root.entry.is_setting]

    @cached_property
    def _force_names(self) -> dict[str, str]:
        return wording.force_names(self.built.roster)

    @cached_property
    def _in_order(self) -> list[Unit]:
        groups = listing.groups(self.built, self.army, self.report)
        return [unit for group in groups for unit in group.units]

    @cached_property
    def _infos(self) -> dict[str, list[Info]]:
        return {key: profiles.infos_in(root) for key, root in self.built.units.items()}

    def cards(self) -> list[UnitCard]:
        return [self._card(unit) for unit in self._in_order]

    def _picks(self, unit: Unit) -> list[str]:
        root = self.built.units.get(unit.id)
        return loadout(root) if root else [pick.label for pick in unit.picks]

    def _card(self, unit: Unit) -> UnitCard:
        errors, warnings = flags(self.report.problems_of(unit.id))
        kind = kind_of(self.built, self.army, self.report, unit)
        if len(self._force_names) > 1 and unit.force in self._force_names:
            kind.append(self._force_names[unit.force])
        return UnitCard(
            id=unit.id,
            name=unit.name or unit.type,
            kind=" · ".join(kind),
            total=self.report.quotes[unit.id].total,
            kit=" · ".join(self._picks(unit)),
            notes=unit.notes,
            errors=errors,
            warnings=warnings,
        )

    @cached_property
    def units(self) -> list[Listed]:
        settings = {root.id for root in self._settings}
        return [self._listed(unit) for unit in self._in_order if unit.id not in settings]

    def _listed(self, unit: Unit) -> Listed:
        root = self.built.units.get(unit.id)
        infos = self._infos.get(unit.id, [])
        picks = self._picks(unit)
        keywords = [root.catalogue.name_of(each) for each in root.categories] if root else []
        groups = {
            "Made of": [Rule(" · ".join(picks), "")] if picks else [],
            "Rules": _rules(infos),
            "Keywords": [Rule(", ".join(filter(None, keywords)), "")] if any(keywords) else [],
        }
        tables = [table for table in sheet_tables(infos) if table.headings]
        filled = [(name, rules) for name, rules in groups.items() if rules]
        return Listed(self._card(unit), unit, filled, picks, tables)

    @cached_property
    def _army_infos(self) -> list[Info]:
        of_forces = [
            info for force in self.built.forces.values() for info in profiles.infos_of(force)
        ]
        return [*of_forces, *(info for root in self._settings for info in self._infos[root.id])]

    @property
    def datasheets(self) -> list[SheetTable]:
        """List what holds for the whole army. Each unit's own are on its card."""
        return [table for table in sheet_tables(self._army_infos) if table.headings]

    @property
    def faction_rules(self) -> list[Rule]:
        return []

    @property
    def settings(self) -> list[Rule]:
        rules = []
        for root in self._settings:
            chosen = ", ".join(map(counted_name, root.children))
            name = f"{root.name}: {chosen}" if chosen else root.name
            rules.append(Rule(name, "", points=self.report.quotes[root.id].total or None))
        return rules + [Rule(line.label, "", points=line.points) for line in self._of_forces]

    @property
    def _of_forces(self) -> list[Line]:
        names = {force.name for force in self.built.forces.values()}
        return [line for line in self.report.lines if line.label in names]

    @property
    def army_lines(self) -> list[Line]:
        prices = [(root.name, self.report.quotes[root.id].total) for root in self._settings]
        return [*(Line(name, price) for name, price in prices if price), *self.report.lines]

    @property
    def reference(self) -> dict[str, list[Rule]]:
        of_army = _rules(self._army_infos)
        of_units = _rules(info for infos in self._infos.values() for info in infos)
        by_name = sorted(of_units, key=lambda rule: rule.name.casefold())
        return {"The army": of_army, "Rules": [rule for rule in by_name if rule not in of_army]}


def _rules(infos: Iterable[Info]) -> list[Rule]:
    named = dict.fromkeys(info for info in infos if not info.type)
    return [Rule(info.name, wording.plain(info.description)) for info in named]
