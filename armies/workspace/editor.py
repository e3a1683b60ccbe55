"""The unit that is open: its name, its place in the army, its design and its notes."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from armies.access.army_view import Sheet
from armies.models import Unit
from config.web.fragments import Part
from config.web.live_forms import Input, LiveForm
from rules import engine
from rules.engine import can_be_joined, possible_parents
from rules.unit_editor.bill import bill
from rules.unit_editor.page import Designer


@dataclass
class Editor:
    sheet: Sheet
    row: Unit
    form: LiveForm
    in_view: Collection[str]
    opened: Collection[str]

    @cached_property
    def unit(self) -> engine.Unit:
        return self.sheet.unit(self.row.key)

    @cached_property
    def designer(self) -> Designer:
        sheet = self.sheet
        return Designer(
            sheet.rules,
            sheet.design.settings,
            self.unit,
            sheet.report.quotes[self.unit.id],
            self.form,
            sheet.faction,
            self.in_view,
            self.opened,
        )

    def part(self) -> Part:
        url, notes = self.sheet.unit_url(self.row.pk), self.form.input("notes", "Notes", "textarea")
        heading = Part(
            "unit-heading",
            "workspace/editor_heading.html",
            title=self.sheet.rules.unit_name(self.unit),
            input=self.form.input("name", "Unit name", "text"),
        )
        selects = [
            Part(f"unit-{each.name}", "unit_editor/field_row.html", input=each)
            for each in (self._entry(), self._parent())
            if each
        ]
        children = [
            heading,
            *selects,
            *self.designer.parts(self.sheet.report.problems_of(self.unit.id)),
            Part("unit-notes", "workspace/notes.html", input=notes),
        ]
        return Part("editor", "workspace/editor.html", children, url=url)

    def bill(self) -> Part:
        report, entry = self.sheet.report, self.unit.entry
        return bill(
            self.designer,
            report.problems_of(self.unit.id),
            self.sheet.unit_url(self.row.pk),
            self.sheet.rules.unit_name(self.unit),
            next((quota for quota in report.quotas if quota.limit == entry), None),
        )

    def _entry(self) -> Input | None:
        if self.sheet.faction is None or self.unit.type in self.sheet.rules.entries:
            return None
        entries = self.sheet.faction.entries.values()
        fitting = [(e.key, e.row.name) for e in entries if e.type == self.unit.type]
        return self.form.input("entry", "Roster entry", "select", choices=(("", "None"), *fitting))

    def _parent(self) -> Input | None:
        rules, army, unit = self.sheet.rules, self.sheet.design, self.unit
        unit_type = rules.unit_types.get(unit.type)
        if not (unit.attached_to or (unit_type and unit_type.leads)):
            return None
        allowed = {other.id for other in possible_parents(rules, self.sheet.faction, army, unit)}
        parents = [
            (other.id, rules.unit_name(other) + ("" if other.id in allowed else " – not allowed"))
            for other in army.units
            if other.id == unit.attached_to or (other.id != unit.id and can_be_joined(rules, other))
        ]
        choices = (("", "No unit"), *parents)
        return self.form.input("attached_to", "Attached to", "select", choices=choices)
