"""The unit that is open: its name, its place in the army, its design and its notes."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from armies.access.army_view import ArmyView
from armies.models import Unit
from config.web.fragments import Fragment
from config.web.live_forms import LiveForm
from rules import engine
from rules.games.shown import EditorParts
from rules.unit_editor.bill import bill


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
    def _of_the_game(self) -> EditorParts:
        view = self.view
        return view.game.editor(
            view.design, view.report, self.unit, self.form, self.in_view, self.opened
        )

    def part(self) -> Fragment:
        url = self.view.unit_url(self.row.pk)
        notes = self.form.input("notes", "Notes", "textarea")
        heading = Fragment(
            "unit-heading",
            "workspace/editor_heading.html",
            title=self.view.rules.unit_name(self.unit),
            picture=self.row.picture_url,
            input=self.form.input("name", "Unit name", "text"),
        )
        children = [
            heading,
            *self._of_the_game.parts,
            Fragment("unit-notes", "workspace/notes.html", input=notes),
        ]
        return Fragment("editor", "workspace/editor.html", children, url=url)

    def bill(self) -> Fragment:
        report = self.view.report
        entry = self.unit.entry
        return bill(
            self.form,
            report.quotes[self.unit.id],
            self._of_the_game.stats,
            report.problems_of(self.unit.id),
            self.view.unit_url(self.row.pk),
            self.view.rules.unit_name(self.unit),
            next((quota for quota in report.quotas if quota.limit == entry), None),
        )
