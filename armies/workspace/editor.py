"""The unit that is open: its name, its place in the army, its design and its notes."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from armies.access.army_view import ArmyView
from armies.models import Unit
from config.web.fragments import Fragment
from config.web.live_forms import Input, LiveForm
from rules import engine
from rules.engine import can_be_joined, possible_parents
from rules.unit_editor.bill import bill
from rules.unit_editor.page import UnitEditor


@dataclass
class Editor:
    view: ArmyView
    row: Unit
    form: LiveForm
    in_view: Collection[str]
    opened: Collection[str]

    @cached_property
    def unit(self) -> engine.Unit:
        return self.view.unit(self.row.key)

    @cached_property
    def unit_editor(self) -> UnitEditor:
        view = self.view
        return UnitEditor(
            view.rules,
            view.design.settings,
            self.unit,
            view.report.quotes[self.unit.id],
            self.form,
            view.faction,
            self.in_view,
            self.opened,
        )

    def part(self) -> Fragment:
        url = self.view.unit_url(self.row.pk)
        notes = self.form.input("notes", "Notes", "textarea")
        heading = Fragment(
            "unit-heading",
            "workspace/editor_heading.html",
            title=self.view.rules.unit_name(self.unit),
            input=self.form.input("name", "Unit name", "text"),
        )
        selects = [
            Fragment(f"unit-{each.name}", "unit_editor/field_row.html", input=each)
            for each in (self._entry(), self._parent())
            if each
        ]
        children = [
            heading,
            *selects,
            *self.unit_editor.parts(self.view.report.problems_of(self.unit.id)),
            Fragment("unit-notes", "workspace/notes.html", input=notes),
        ]
        return Fragment("editor", "workspace/editor.html", children, url=url)

    def bill(self) -> Fragment:
        report = self.view.report
        entry = self.unit.entry
        return bill(
            self.unit_editor,
            report.problems_of(self.unit.id),
            self.view.unit_url(self.row.pk),
            self.view.rules.unit_name(self.unit),
            next((quota for quota in report.quotas if quota.limit == entry), None),
        )

    def _entry(self) -> Input | None:
        if self.view.faction is None or self.unit.type in self.view.rules.entries:
            return None
        entries = self.view.faction.entries.values()
        fitting = [(e.key, e.row.name) for e in entries if e.type == self.unit.type]
        return self.form.input("entry", "Roster entry", "select", choices=(("", "None"), *fitting))

    def _parent(self) -> Input | None:
        rules = self.view.rules
        army = self.view.design
        unit = self.unit
        unit_type = rules.unit_types.get(unit.type)
        if not (unit.attached_to or (unit_type and unit_type.leads)):
            return None
        allowed = {other.id for other in possible_parents(rules, self.view.faction, army, unit)}
        parents = [
            (other.id, rules.unit_name(other) + ("" if other.id in allowed else " – not allowed"))
            for other in army.units
            if other.id == unit.attached_to or (other.id != unit.id and can_be_joined(rules, other))
        ]
        choices = (("", "No unit"), *parents)
        return self.form.input("attached_to", "Attached to", "select", choices=choices)
