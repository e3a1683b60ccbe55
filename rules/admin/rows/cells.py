"""Fields of a form that are typed as a sheet's cells are: by name, and adding what is new."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from rules.admin.rows.base import RowAdmin
from rules.admin.rows.forms import PartForm
from rules.drafts import documents
from rules.drafts.documents import Document
from rules.drafts.draft import Draft
from rules.engine import either
from rules.imports.cells.columns import Column
from rules.imports.cells.purchases import in_reading_order
from rules.imports.faction_draft import FactionDraft
from rules.imports.faction_sheets import price_new_options, settle_choice
from rules.models import Datasheet, Entry, Faction, Option, ruleset_of

CELL_LENGTH = 10_000


@dataclass(frozen=True)
class Cell:
    column: Column
    label: str
    help: str

    def field(self) -> forms.CharField:
        return forms.CharField(
            label=self.label,
            help_text=self.help,
            required=False,
            max_length=CELL_LENGTH,
            widget=forms.Textarea(attrs={"rows": 2, "class": "cell-text"}),
        )


def _faction_draft(row: Any, document: Document) -> tuple[FactionDraft, list[Document]]:
    """Return the draft as the row's faction sees it, and the list that the row belongs in."""
    faction_draft = FactionDraft(document, "", ruleset_of(row).standing_of_new_rows)
    match row:
        case Entry():
            faction_draft.key = row.faction.key
            return faction_draft, faction_draft.entries
        case Option():
            faction_draft.key = row.table.faction
            table = faction_draft.by_key("tables", row.table.key) or {}
            return faction_draft, table.setdefault("options", [])
        case Datasheet():
            faction_draft.key = row.faction
            return faction_draft, faction_draft.rows("datasheets")
        case Faction():
            faction_draft.key = row.key
    return faction_draft, faction_draft.rows("factions")


class CellsForm(PartForm):
    cells: ClassVar[dict[str, Cell]] = {}

    @cached_property
    def draft(self) -> Draft:
        """Read the draft as it is before saving.

        A large one is slow to read, so the page shares it.
        """
        return Draft.of(ruleset_of(self.instance))

    def set_up_fields(self) -> None:
        super().set_up_fields()
        self.is_new = not self.instance.pk
        if not self.is_new:
            faction_draft, rows = _faction_draft(self.instance, self.draft.document)
            row = next((row for row in rows if row["key"] == self.instance.key), {})
            for name, cell in self.cells.items():
                self.initial[name] = cell.column.write(faction_draft, row)

    def _typed(self) -> Iterator[tuple[str, Column, str]]:
        names = {cell.column: name for name, cell in self.cells.items()}
        for column in in_reading_order(names, is_new=self.is_new):
            name = names[column]
            if name in self.changed_data and name in self.cleaned_data:
                yield name, column, self.cleaned_data[name].replace("\r\n", "\n")

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        typed = list(self._typed())
        if typed:
            faction_draft, _ = _faction_draft(self.instance, documents.copy_of(self.draft.document))
            trial = {"key": "trial", "name": self.cleaned_data.get("name") or "Trial"}
            for name, column, text in typed:
                try:
                    column.read(faction_draft, trial, text)
                except ValueError as error:
                    self.add_error(name, str(error))
        return cleaned

    def save_cells(self) -> list[str]:
        """Save the typed cells, once the row itself is saved. Return the names that were new."""
        typed = list(self._typed())
        if not typed:
            return []
        ruleset = ruleset_of(self.instance)
        faction_draft, rows = _faction_draft(self.instance, documents.document_of(ruleset))
        row = next(row for row in rows if row["key"] == self.instance.key)
        for _, column, text in typed:
            column.read(faction_draft, row, text)
        if isinstance(self.instance, Entry):
            settle_choice(faction_draft, row)
            price_new_options(faction_draft, row)
        documents.load_document(ruleset, faction_draft.document)
        return [row["name"] for row in faction_draft.bare]


def with_cells(form: type[PartForm], cells: dict[str, Cell]) -> Any:
    fields = {name: cell.field() for name, cell in cells.items()}
    return type(form.__name__, (CellsForm, form), {"cells": cells, **fields})


class CellsAdmin(RowAdmin):
    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        names = form.save_cells()
        if names:
            news = either([f"“{name}”" for name in names], "and")
            messages.info(request, f"New, and only a name so far: {news}.")
