"""The ``Game`` interface over the engine."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from django.core.exceptions import ValidationError

from config.web.live_forms import Input, LiveForm
from rules import advisor, engine
from rules.engine import (
    Army,
    Faction,
    InputError,
    Lineup,
    Quote,
    Report,
    Unit,
    can_be_joined,
    describe,
    editing,
    entry_of,
    formations,
)
from rules.games.base import Game, by_formation
from rules.games.fields import ArmyFields, UnitFields
from rules.games.shown import AddList, EditorParts, Printout, UnitCard, UnitGroup
from rules.games.tables import cards
from rules.games.tables.adding import add_groups
from rules.games.tables.fields import TableUnitFields
from rules.games.tables.printing import TablePrintout
from rules.refusals import refuse
from rules.rulebook import Rulebook, Section
from rules.unit_editor.page import UnitEditor, field_row


class TableGame(Game):
    def check(self, army: Army, *, remember: bool = False) -> Report:
        return engine.check(self.rules, army, remember=remember)

    def quote(self, army: Army, unit: Unit) -> Quote:
        return engine.quote(self.rules, army.settings, unit, self.faction_of(army))

    def quote_alone(self, settings: Sequence[str], faction: Faction | None, unit: Unit) -> Quote:
        unit = engine.completed(self.rules, faction, unit)
        errors = [error.within("unit") for error in engine.unit_errors(self.rules, unit)]
        refuse([*engine.setting_errors(self.rules, settings), *errors])
        return engine.quote(self.rules, settings, unit, faction)

    def advise(self, army: Army, wishes: advisor.Wishes, page: int) -> advisor.Advice:
        return advisor.advise(self.rules, army, wishes, page)

    def completed(self, army: Army) -> Army:
        return engine.completed_army(self.rules, army)

    def completed_unit(self, army: Army, unit: Unit) -> Unit:
        return engine.completed(self.rules, self.faction_of(army), unit)

    def with_defaults(self, army: Army, unit: Unit) -> Unit:
        faction = self.faction_of(army)
        # Without a faction, what can be added is the unit types.
        if unit.entry not in (faction.entries if faction else self.rules.shared_types):
            return unit
        start = self.recruit(army, unit.entry)
        figures = unit.figures or start.figures
        return replace(unit, type=start.type, entry=start.entry, figures=figures, picks=start.picks)

    def tidied_unit(self, army: Army, unit: Unit) -> Unit:
        return editing.tidy(self.rules, unit)

    def army_errors(self, army: Army) -> Iterator[InputError]:
        if army.forces:
            yield InputError("forces", "unknown", "This game's armies have no forces.")
        yield from engine.army_errors(self.rules, army)

    def unit_errors(self, army: Army, unit: Unit) -> Iterator[InputError]:
        yield from engine.unit_errors(self.rules, unit)
        yield from engine.membership_errors(self.rules, army, unit)
        faction = self.faction_of(army)
        if faction and unit.entry and entry_of(faction, unit) is None:
            message = f"{faction.row.name} has no entry “{unit.entry}” for this type of unit."
            yield InputError("entry", "not-on-roster", message)

    def mismatches(self, army: Army) -> list[str]:
        rules = self.rules
        return [error.message for error in engine.list_errors(rules, army)] + [
            f"{rules.unit_name(unit)}: {problem.message}"
            for unit in army.units
            for problem in engine.unit_error_problems(rules, unit)
        ]

    def clashes(self, army: Army) -> int:
        return sum(error.code == "second-pick" for error in self.army_errors(army))

    def recruit(self, army: Army, key: str) -> Unit:
        faction = self.faction_of(army)
        if faction and key in faction.entries:
            return faction.entries[key].design
        if faction:
            raise ValidationError(f"That unit is not on the roster of {faction.row.name}.")
        if key not in self.rules.shared_types:
            raise ValidationError("These rules have no such unit. Reload the page.")
        return editing.starting_unit(self.rules.unit_types[key])

    def has_choices(self, army: Army, report: Report, unit: Unit) -> bool:
        return engine.has_choices(self.rules, unit, self.faction_of(army))

    def army_fields(self, write_id: str = "") -> ArmyFields:
        return ArmyFields(self.rules)

    def unit_fields(self, key: str, write_id: str = "") -> UnitFields:
        return TableUnitFields(self.rules, key, write_id)

    def pick_changes(self, old: Unit, new: Unit) -> Iterator[tuple[str, list[str], list[str]]]:
        went = self._picks_lacking(old, new)
        came = self._picks_lacking(new, old)
        for field in went | came:
            yield field, went.get(field, []), came.get(field, [])

    def _picks_lacking(self, unit: Unit, other: Unit) -> dict[str, list[str]]:
        """Word the unit's picks that the other lacks, by their field."""
        kept = set(other.picks)
        fields: dict[str, list[str]] = {}
        for pick in unit.picks:
            if pick not in kept:
                option = self.rules.options.get(pick.option)
                field = pick.handle
                if option and self.rules.tables[option.table].single:
                    field = option.table
                words = describe(option, pick) if option else self.rules.title(pick.option)
                fields.setdefault(field, []).append(words)
        return fields

    def groups(self, army: Army, report: Report) -> list[UnitGroup]:
        by_heading = engine.grouped(self.rules, self.faction_of(army), army.units)
        return [
            UnitGroup(
                heading.id,
                heading.name,
                units,
                sum(report.quotes[unit.id].total for unit in units),
                engine.room_under(self.rules, report, heading),
                engine.is_broken_under(report, heading),
                point_limits=engine.point_limits_under(report, heading),
            )
            for heading, units in by_heading.items()
        ]

    def about(self, army: Army, report: Report, unit: Unit) -> str:
        return cards.about(self.rules, army, unit, report.quotes[unit.id])

    def add_lists(self, army: Army, report: Report) -> list[AddList]:
        return [
            AddList("", "", lambda: add_groups(self.rules, self.faction_of(army), army, report))
        ]

    def editor(
        self,
        army: Army,
        report: Report,
        unit: Unit,
        form: LiveForm,
        in_view: Collection[str],
        opened: Collection[str],
    ) -> EditorParts:
        faction = self.faction_of(army)
        quote = report.quotes[unit.id]
        editor = UnitEditor(self.rules, army.settings, unit, quote, form, faction, in_view, opened)
        inputs = (self._entry(faction, unit, form), self._parent(army, unit, form))
        selects = [field_row(each) for each in inputs if each]
        parts = editor.parts(report.problems_of(unit.id))
        return EditorParts([*selects, *parts], editor.profile.stats)

    def _entry(self, faction: Faction | None, unit: Unit, form: LiveForm) -> Input | None:
        if faction is None or unit.type in self.rules.entries:
            return None
        entries = faction.entries.values()
        fitting = [(e.key, e.row.name) for e in entries if e.type == unit.type]
        return form.input("entry", "Roster entry", "select", choices=(("", "None"), *fitting))

    def _parent(self, army: Army, unit: Unit, form: LiveForm) -> Input | None:
        rules = self.rules
        unit_type = rules.unit_types.get(unit.type)
        if not (unit.attached_to or (unit_type and unit_type.leads)):
            return None
        allowed = {
            other.id for other in engine.possible_parents(rules, self.faction_of(army), army, unit)
        }
        parents = [
            (other.id, rules.unit_name(other) + ("" if other.id in allowed else " – not allowed"))
            for other in army.units
            if other.id == unit.attached_to or (other.id != unit.id and can_be_joined(rules, other))
        ]
        choices = (("", "No unit"), *parents)
        return form.input("attached_to", "Attached to", "select", choices=choices)

    def other_figures(self, army: Army, report: Report) -> str:
        faction = self.faction_of(army)
        return engine.command_of(faction.row) if faction else ""

    def cards(self, army: Army, report: Report) -> list[UnitCard]:
        found = []
        for unit in army.units:
            profile = engine.profile(self.rules, army.settings, unit, self.faction_of(army))
            found.append(cards.unit_card(self.rules, army, report, unit, profile))
        return found

    def printout(self, army: Army, report: Report) -> Printout:
        return TablePrintout(self.rules, army, report, self.faction_of(army))

    def rulebook(self, faction: Faction | None, *, is_searched: bool) -> list[Section]:
        book = Rulebook(self.rules)
        if faction:
            return book.faction_sections(faction)
        return book.sections() if is_searched else book.common_sections()

    def formation_units(self, army: Army) -> list[Unit]:
        return [unit for unit in army.units if formations.forms_up(self.rules, unit)]

    def lineups(self, army: Army, posted: Mapping[str, int]) -> dict[int, Lineup]:
        members = by_formation(self.formation_units(army), posted)
        return {pk: Lineup(units, army.settings) for pk, units in members.items()}

    def lineup_cards(self, lineup: Lineup) -> list[UnitCard]:
        army = Army("", engine.MAX_CAP, lineup.settings, lineup.units)
        return self.cards(army, self.check(army))
