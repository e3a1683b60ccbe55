"""Datasheets, and their kinds."""

from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from rules.admin.rows.base import ABOUT, RowAdmin
from rules.admin.rows.cells import Cell, CellsAdmin, with_cells
from rules.admin.rows.forms import PartForm
from rules.engine import either, pack
from rules.imports.cells import columns, notation
from rules.imports.datasheets import cells_under, with_column
from rules.models import Datasheet, DatasheetKind, Effect

COLUMN = "column_"
LISTS = Cell(
    columns.of_field("Has", "lists", notation.read_listed, notation.write_listed),
    "Has",
    "Other datasheets, such as: Cannon, 2× Machine gun",
)


class DatasheetKindForm(PartForm):
    headings = forms.CharField(
        label="Columns",
        required=False,
        widget=forms.Textarea(attrs={"rows": 6, "cols": 30}),
        help_text="One to a line. With none, it holds named rules, each with its text.",
    )
    erase = forms.BooleanField(label="Erase them", required=False, widget=forms.HiddenInput)

    def set_up_fields(self) -> None:
        super().set_up_fields()
        self.old: list[str] = list(self.instance.columns)
        self.initial["headings"] = "\n".join(self.old)

    def _datasheets(self) -> list[Datasheet]:
        return list(self.instance.ruleset.datasheets.filter(kind=self.instance.key or "-"))

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        new = [line.strip() for line in cleaned.get("headings", "").splitlines() if line.strip()]
        if len(new) > pack.MAX_DATASHEET_COLUMNS or any(len(n) > pack.NAME_LENGTH for n in new):
            self.add_error(
                "headings",
                f"At most {pack.MAX_DATASHEET_COLUMNS} columns, of {pack.NAME_LENGTH} characters.",
            )
        # A new name in the place of one that is gone is the same column.
        pairs = zip(self.old, new, strict=False) if len(new) == len(self.old) else ()
        self.names = {old: name for old, name in pairs if old not in new and name not in self.old}
        self.names |= {name: name for name in new}
        filled = {name for row in self._datasheets() for line in row.lines for name in line}
        lost = sorted(filled - self.names.keys())
        if lost and not cleaned.get("erase"):
            self.fields["erase"].widget = forms.CheckboxInput()
            self.add_error("erase", f"Datasheets have values under {either(lost, 'and')}.")
        rules_column = cleaned.get("rules_column", "")
        if rules_column and rules_column not in self.names:
            self.add_error("rules_column", "It is not one of the columns.")
        self.instance.columns = new
        cleaned["rules_column"] = self.names.get(rules_column, "")
        return cleaned

    def save_datasheets(self) -> None:
        for row in self._datasheets():
            lines = [
                {self.names[n]: v for n, v in line.items() if n in self.names} for line in row.lines
            ]
            if lines != row.lines:
                row.lines = lines
                row.save()
        self._rename_in_effects()

    def _rename_in_effects(self) -> None:
        """Keep effects on their column, unless another kind still has one of its old name."""
        ruleset = self.instance.ruleset
        in_use = {name for kind in ruleset.datasheet_kinds.all() for name in kind.columns}
        effects = Effect.objects.filter(option__table__ruleset=ruleset)
        for old in self.names.keys() - in_use:
            effects.filter(column=old).update(column=self.names[old])


@admin.register(DatasheetKind)
class DatasheetKindAdmin(RowAdmin):
    manual_page = "army-books"
    form = DatasheetKindForm
    list_display = ["name", "game", "retired"]
    fieldsets = [(None, {"fields": ["name", "headings", "erase", "rules_column"]}), ABOUT]

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        form.save_datasheets()


def _headings(row: Datasheet | None) -> dict[str, str]:
    """Name a field for each heading. One that its kind has lost stays, to be cleared."""
    if row is None or row.pk is None:
        return {}
    kind = row.ruleset.datasheet_kinds.filter(key=row.kind).first()
    headings = [*(kind.columns if kind else ()), *(name for line in row.lines for name in line)]
    return {COLUMN + heading.encode().hex(): heading for heading in headings}


class DatasheetForm(PartForm):
    def set_up_fields(self) -> None:
        super().set_up_fields()
        self.headings = _headings(self.instance)
        for name, heading in self.headings.items():
            cells = cells_under(heading, self.instance.lines)
            self.initial[name] = "\n".join(cell.replace("\n", " ") for cell in cells)

    def label_of_gone(self, name: str) -> str:
        with suppress(ValueError):
            return bytes.fromhex(name.removeprefix(COLUMN)).decode()
        return name

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        for name in self.headings.keys() & set(self.changed_data) & cleaned.keys():
            cells = [cell.strip() for cell in cleaned[name].rstrip().splitlines()]
            try:
                self.instance.lines = with_column(self.instance.lines, self.headings[name], cells)
            except ValueError as error:
                self.add_error(name, str(error))
        return cleaned


@admin.register(Datasheet)
class DatasheetAdmin(CellsAdmin):
    manual_page = "army-books"
    list_display = ["name", "kind", "faction", "game", "retired"]

    def get_fieldsets(self, request: HttpRequest, obj: Datasheet | None = None) -> Any:
        columns = {"fields": list(_headings(obj)), "description": "Use a line for each profile."}
        return [
            (None, {"fields": ["name", "kind", "faction"]}),
            *([("Columns", columns)] if columns["fields"] else []),
            (None, {"fields": ["has", "description"]}),
            ABOUT,
        ]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        widget = forms.Textarea(attrs={"rows": max(len(obj.lines) if obj else 0, 1), "cols": 40})
        fields = {
            name: forms.CharField(label=heading, required=False, strip=False, widget=widget)
            for name, heading in _headings(obj).items()
        }
        form = with_cells(type("DatasheetForm", (DatasheetForm,), fields), {"has": LISTS})
        return super().get_form(request, obj, change, **kwargs | {"form": form})
