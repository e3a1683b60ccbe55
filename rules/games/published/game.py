"""The ``Game`` interface over the interpreter of BattleScribe-format data."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import Any, cast

from django.core.exceptions import ValidationError

from config.web.fragments import Fragment
from config.web.live_forms import LiveForm
from rules import engine
from rules.advisor import Advice, Wishes
from rules.catalogues import designs, menus, rosters
from rules.catalogues.designs import Built, Catalogues
from rules.catalogues.elements import DataError
from rules.catalogues.nodes import Node
from rules.datafiles.review import points_of
from rules.datafiles.store import catalogue_of
from rules.engine import Army, Faction, InputError, Line, Lineup, Pick, Quote, Report, Unit, show
from rules.games.base import Game, RosterImport, by_formation
from rules.games.fields import ArmyFields, UnitFields
from rules.games.published import army_fields, listing, printing, roots, rulebook
from rules.games.published.advice import Search
from rules.games.published.editor import SelectionEditor
from rules.games.published.reports import GONE, PublishedReport, report_of
from rules.games.published.unit_fields import SelectionFields, possible_parents
from rules.games.shown import AddList, EditorParts, Printout, UnitCard, UnitGroup, described
from rules.refusals import refuse
from rules.rulebook import Rulebook, Section


def _built(report: Report) -> Built:
    return cast(PublishedReport, report).built


class PublishedGame(Game):
    has_rosters = True
    keys_ignore_case = False

    @cached_property
    def catalogue(self) -> Catalogues:
        """Load a faction, and hold on to it for as long as this request needs it."""
        return cache(partial(catalogue_of, self.rules))

    def build(self, army: Army) -> Built:
        return designs.build(self.catalogue, army)

    @property
    def has_cap(self) -> bool:
        return bool(points_of(self.rules.pack))

    def check(self, army: Army, *, remember: bool = False) -> PublishedReport:
        return report_of(self.rules, self.catalogue, army)

    def quote(self, army: Army, unit: Unit) -> Quote:
        return self.check(replace(army, units=(*army.units, unit))).quotes[unit.id]

    def quote_alone(self, settings: Sequence[str], faction: Faction | None, unit: Unit) -> Quote:
        if faction is None:
            raise ValidationError({"faction": "In a published game, name the unit's faction."})
        first = next(iter(self.rules.formats.values()))
        army = self.completed(Army(first.key, first.default_cap, faction=faction.key))
        unit = self.completed_unit(army, replace(unit, id="quoted"))
        refuse(error.within("unit") for error in self.unit_errors(army, unit))
        return self.quote(army, unit)

    def advise(self, army: Army, wishes: Wishes, page: int) -> Advice:
        return Search(self, army, wishes).advice(page)

    def completed(self, army: Army) -> Army:
        army_fields.check_size(army)
        given = army.units
        if army.forces:
            army = army_fields.with_first_faction(army)
        else:
            army = army_fields.started(self.catalogue, replace(army, units=()), "first")
            entries = {unit.entry for unit in given}
            given = (*(unit for unit in army.units if unit.entry not in entries), *given)
        army = replace(army, units=given)
        built = self.build(replace(army, units=tuple(unit for unit in given if unit.type)))
        return replace(army, units=tuple(_completed(built, army, unit) for unit in given))

    def completed_unit(self, army: Army, unit: Unit) -> Unit:
        stored = army.unit(unit.id)
        unit = replace(unit, force=unit.force or (stored.force if stored else ""))
        return _completed(self.build(army), army, unit)

    def tidied_unit(self, army: Army, unit: Unit) -> Unit:
        """Move a unit whose force is gone, or is another army's, to the first force."""
        if army.unit(unit.id) is None:
            army_fields.check_size(replace(army, units=(*army.units, unit)))
        if army.forces and all(force.id != unit.force for force in army.forces):
            return replace(unit, force=army.forces[0].id)
        return unit

    def army_errors(self, army: Army) -> Iterator[InputError]:
        yield from engine.list_errors(self.rules, army)
        yield from engine.id_errors(army)
        built = self.build(army)
        ids = [force.id for force in army.forces]
        for index, force in enumerate(army.forces):
            if force.id not in built.forces or ids.count(force.id) > 1:
                message = (
                    f"The force “{force.id}” is given twice, or its faction or place lacks it."
                )
                yield InputError(f"forces.{index}", GONE, message)
        for index, unit in enumerate(army.units):
            errors = [*_unit_errors(built, unit), *_attachment_errors(built, army, unit)]
            yield from (error.within(f"units.{index}") for error in errors)

    def unit_errors(self, army: Army, unit: Unit) -> Iterator[InputError]:
        others = tuple(each for each in army.units if each.id != unit.id)
        army = replace(army, units=(*others, unit))
        army_fields.check_size(army)
        built = self.build(army)
        yield from _unit_errors(built, unit)
        yield from _attachment_errors(built, army, unit)

    def mismatches(self, army: Army) -> list[str]:
        problems = self.check(army).problems
        return described(self.rules, army, (each for each in problems if each.code == GONE))

    def clashes(self, army: Army) -> int:
        forces = {"", *(force.id for force in army.forces)}
        count = sum(force.parent not in forces for force in army.forces)
        for unit in army.units:
            ids = {"", *(pick.id for pick in unit.picks)}
            count += sum(pick.parent not in ids for pick in unit.picks)
        count += sum(unit.force not in forces for unit in army.units)
        breaches = self.check(army).breaches
        doubled = (b.measure for b in breaches if b.measure and b.node.entry.is_group)
        return count + sum(each.bound == 1 and not each.limit.is_minimum for each in doubled)

    def read_roster(self, document: Mapping[str, Any]) -> RosterImport:
        files = self.rules.pack.data_files
        keys = {file.data_id: file.key for file in files if file.key in self.rules.factions}
        reader = rosters.RosterReader(self.catalogue, keys, army_fields.MOST_FACTIONS)
        try:
            reader.read(dict(document))
        except DataError as error:
            raise ValidationError(str(error)) from None
        points = points_of(self.rules.pack)
        army = Army(
            next(iter(self.rules.formats)),
            engine.MAX_CAP,
            units=tuple(reader.units),
            faction=reader.forces[0].faction if reader.forces else "",
            name=document.get("name", "")[: engine.NAME_LENGTH],
            notes=document.get("customNotes", "")[: engine.NOTES_LENGTH],
            forces=tuple(reader.forces),
        )
        army_fields.check_size(army)
        limit = rosters.stated_cost(dict(document), points, "costLimits") or 0
        cap = math.ceil(limit if limit > 0 else self.check(army).total)
        army = replace(army, cap=min(max(cap, 1), engine.MAX_CAP))
        stated_total = rosters.stated_cost(dict(document), points)
        return RosterImport(army, stated_total, reader.stated, reader.notices)

    def write_roster(self, army: Army) -> bytes:
        return rosters.RosterWriter(self.build(army), army).write()

    def recruit(self, army: Army, key: str) -> Unit:
        force_id, _, option = key.partition("/")
        return roots.recruit(self.build(army), force_id, option)

    def has_choices(self, army: Army, report: Report, unit: Unit) -> bool:
        root = _built(report).units.get(unit.id)
        return root is not None and any(menu.has_a_choice for menu in menus.menus_of(root))

    def army_fields(self, write_id: str = "") -> ArmyFields:
        return army_fields.ForceFields(self.rules, self.catalogue, write_id)

    def unit_fields(self, key: str, write_id: str = "") -> UnitFields:
        return SelectionFields(self.rules, key, write_id, self.catalogue)

    def pick_changes(self, old: Unit, new: Unit) -> Iterator[tuple[str, list[str], list[str]]]:
        """Tell a change by the picks' own labels. What came or went with a parent is left out."""
        went = _outermost(set(old.picks) - set(new.picks), old, new)
        came = _outermost(set(new.picks) - set(old.picks), new, old)
        if went or came:
            subject = " ".join(sorted({pick.id for pick in (*went, *came)}))
            yield subject, list(map(_pick_in_words, went)), list(map(_pick_in_words, came))

    def groups(self, army: Army, report: Report) -> list[UnitGroup]:
        return listing.groups(_built(report), army, report)

    def about(self, army: Army, report: Report, unit: Unit) -> str:
        built = _built(report)
        root = built.units.get(unit.id)
        kit = printing.summed_up(root.children) if root else []
        kit = [text for text in kit if text != unit.type]  # a lone model says nothing
        return " · ".join([*printing.kind_of(built, army, report, unit), *kit])

    def add_lists(self, army: Army, report: Report) -> list[AddList]:
        return listing.add_lists(_built(report))

    def editor(
        self,
        army: Army,
        report: Report,
        unit: Unit,
        form: LiveForm,
        in_view: Collection[str],
        opened: Collection[str],
    ) -> EditorParts:
        problems = report.problems_of(unit.id)
        editor = SelectionEditor(_built(report), army, unit, problems, form, in_view, opened)
        return EditorParts(editor.parts())

    def sections(self, army: Army, report: Report, form: LiveForm) -> list[Fragment]:
        built = _built(report)
        return [army_fields.forces_section(self.rules, built, army, form)] if army.forces else []

    def other_figures(self, army: Army, report: Report) -> str:
        top = _built(report).roster.top
        texts = []
        for key, cost_type in top.catalogue.cost_types.items():
            if key != top.catalogue.points and not cost_type.is_hidden and top.total(key):
                texts.append(f"{cost_type.name} {show(top.total(key))}")
        return " · ".join(texts)

    def cards(self, army: Army, report: Report) -> list[UnitCard]:
        return printing.PublishedPrintout(_built(report), army, report).cards()

    def printout(self, army: Army, report: Report) -> Printout:
        return printing.PublishedPrintout(_built(report), army, report)

    def rulebook(self, faction: Faction | None, *, is_searched: bool) -> list[Section]:
        catalogue = self.catalogue(faction.key if faction else "")
        own = [] if faction else Rulebook(self.rules).common_sections()
        of_data = rulebook.data_sections(catalogue) if catalogue else []
        of_factions = [rulebook.index(self.rules)] if is_searched and not faction else []
        return [*rulebook.house_rules(self.rules), *own, *of_data, *of_factions]

    def formation_units(self, army: Army) -> list[Unit]:
        return _formation_units(self.rules, self.build(army), army)

    def lineups(self, army: Army, posted: Mapping[str, int]) -> dict[int, Lineup]:
        report = self.check(army)
        members = by_formation(_formation_units(self.rules, report.built, army), posted)
        return {pk: _lineup(report, units) for pk, units in members.items()}

    def lineup_cards(self, lineup: Lineup) -> list[UnitCard]:
        return [
            UnitCard(
                id=unit.id,
                name=self.rules.unit_name(unit),
                total=sum(line.points for line in bill),
                kit=" · ".join(map(_pick_in_words, unit.picks)),
            )
            for unit, bill in zip(lineup.units, lineup.bills, strict=True)
        ]


def _formation_units(rules: engine.Edition, built: Built, army: Army) -> list[Unit]:
    settings = {key for key, root in built.units.items() if root.entry.is_setting}
    return [
        unit
        for unit in army.units
        if unit.id not in settings and engine.formations.forms_up(rules, unit)
    ]


def _lineup(report: PublishedReport, units: tuple[Unit, ...]) -> Lineup:
    in_data = [report.built.units.get(unit.id) for unit in units]
    return Lineup(
        units,
        bills=tuple(tuple(lines) for lines in map(_frozen_lines, units, in_data)),
        models=sum(report.quotes[unit.id].models or unit.figures for unit in units),
        headings=tuple(root.catalogue.name_of(root.primary) if root else "" for root in in_data),
    )


def _frozen_lines(unit: Unit, root: Node | None) -> Iterator[Line]:
    """Price a unit's parts. Gear goes by its target entry, whichever links led to it."""
    if root is None:
        yield Line(unit.type, 0)
        return
    for node in root.walk():
        price = node.price * node.number
        is_gear = node is not root and node.entry.type == "upgrade"
        if price or node is root:
            yield Line(node.entry.name, price, node.entry.id if is_gear else "", node.number)


def _completed(built: Built, army: Army, unit: Unit) -> Unit:
    """Give a unit that names only its entry its defaults, and picks that lack an id their own."""
    force_id = unit.force or (army.forces[0].id if army.forces else "")
    force = built.forces.get(force_id)
    slot = force.catalogue.root(unit.entry) if force else None
    unit = replace(unit, force=force_id, figures=unit.figures or 1)
    if slot and not unit.type:
        start = roots.recruit(built, force_id, unit.entry)
        unit = replace(unit, type=start.type, picks=unit.picks or start.picks)
    picks = (replace(p, id=p.id or designs.digest(p.parent, p.option)) for p in unit.picks)
    return replace(unit, picks=tuple(picks))


def _unit_errors(built: Built, unit: Unit) -> Iterator[InputError]:
    if unit.force not in built.forces:
        yield InputError("force", GONE, f"The army has no force “{unit.force}”.")
    elif unit.id not in built.units:
        yield InputError("entry", GONE, f"Its force has no entry “{unit.entry}”.")
    if not 1 <= unit.figures <= engine.MAX_QUANTITY:
        yield InputError("figures", "out-of-range", f"Enter 1 to {engine.MAX_QUANTITY:,}.")
    lost = built.lost_picks.get(unit.id, ())
    ids = Counter(pick.id for pick in unit.picks)
    for index, pick in enumerate(unit.picks):
        if not 1 <= pick.quantity <= engine.MAX_QUANTITY:
            message = f"Enter 1 to {engine.MAX_QUANTITY:,}."
            yield InputError(f"picks.{index}.quantity", "out-of-range", message)
        elif ids[pick.id] > 1:
            yield InputError(f"picks.{index}.id", "second-pick", "Another pick has this id.")
        elif pick in lost:
            message = f"“{pick.option}” is not offered there."
            yield InputError(f"picks.{index}.option", GONE, message)


def _attachment_errors(built: Built, army: Army, unit: Unit) -> Iterator[InputError]:
    if not unit.attached_to:
        return
    if all(each.id != unit.attached_to for each in possible_parents(built, army, unit)):
        yield InputError("attached_to", "cannot-join", f"It cannot join “{unit.attached_to}”.")


def _outermost(changed: set[Pick], unit: Unit, other: Unit) -> list[Pick]:
    kept = {"", *(pick.id for pick in other.picks)}
    return [pick for pick in unit.picks if pick in changed and pick.parent in kept]


def _pick_in_words(pick: Pick) -> str:
    return engine.with_count(pick.quantity, pick.label or pick.option)
