"""Paste counters, traits and steps from a spreadsheet, and try a draft's steps and tables."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from config.accounts import rate_limits
from config.accounts.models import User
from config.lib.tables import Layout, ParsedTable, RowKind, TableColumn, grids_in, read_table
from config.lib.text import languages_of
from config.web.forms import telling_refusals
from config.web.uploads import ForeignFileForm
from rules import engine
from rules.admin.rows.typed import TypedForm
from rules.admin.scope import admin_page, frame, page_url
from rules.drafts.draft import Draft
from rules.drafts.history import recording
from rules.engine import counted, pack
from rules.imports.values import read_yes_or_no
from rules.models import Ruleset

PASTED_SECTIONS = ("counters", "traits", "steps")
ERRORS_SHOWN = 20


class FormLayout(Layout):
    """A column for each field of a row's own form, so that a paste is checked as typing is."""

    def __init__(self, ruleset: Ruleset, section: str) -> None:
        self.ruleset = ruleset
        self.rows = getattr(ruleset, section)
        self.title = section
        fieldsets: Any = admin.site.get_model_admin(self.rows.model).fieldsets
        names = [name for _, part in fieldsets[:-1] for name in part["fields"]]
        form_class: Any = forms.modelform_factory(self.rows.model, TypedForm, fields=names)
        self.form_class = form_class
        self.fields = form_class(parent=ruleset).fields
        self.columns = {
            name: TableColumn(str(field.label), spellings=(name.replace("_", " "),))
            for name, field in self.fields.items()
        }
        self.name_column = self.columns["name"]

    @property
    def table_columns(self) -> Sequence[TableColumn]:
        return list(self.columns.values())

    def save(self, cells: Mapping[TableColumn, str]) -> Iterator[tuple[str, str]]:
        """Add a row, or change the one of its name. Yield each column's errors."""
        row = self.rows.filter(name__iexact=cells.get(self.name_column, "")).first()
        stored = self.form_class(instance=row, parent=self.ruleset)
        data = {name: stored[name].value() for name in self.fields}
        for name, column in self.columns.items():
            try:
                if cells.get(column):
                    data[name] = _as_sent(self.fields[name], cells[column])
            except ValueError:
                yield column.title, f"“{cells[column]}” is not one of its choices."
        form = self.form_class(data, instance=row, parent=self.ruleset)
        if form.is_valid():
            form.save()
        for name, errors in form.errors.items():
            yield ("" if name == NON_FIELD_ERRORS else self.columns[name].title), " ".join(errors)


def _as_sent(field: forms.Field, text: str) -> Any:
    """Turn a cell into what its field's widget would send."""
    if isinstance(field, forms.BooleanField):
        return read_yes_or_no(text)
    if isinstance(field, forms.MultipleChoiceField):
        return [_choice(field, each) for each in text.split(",")]
    return _choice(field, text) if isinstance(field, forms.ChoiceField) else text


def _choice(field: Any, text: str) -> str:
    for key, label in field.choices:
        if text.strip().casefold() in (key, str(label).casefold()):
            return str(key)
    raise ValueError(text)


def _save_table(layout: FormLayout, table: ParsedTable) -> int:
    rows = [row for row in table.rows if row.kind in (RowKind.DATA, RowKind.ALONE)]
    if len(rows) > pack.MAX_IN_ONE_FIELD:
        raise ValidationError(f"A paste can have at most {pack.MAX_IN_ONE_FIELD} rows.")
    for heading in table.unread:
        table.refuse(0, heading, "There is no such column. Rename or remove it.")
    for row in [] if table.errors else rows:
        for column, message in layout.save(row.cells or {layout.name_column: row.text}):
            table.refuse(row.number, column, message)
    if table.errors or not rows:
        raise ValidationError([*map(str, table.errors[:ERRORS_SHOWN])] or "It has no rows.")
    return len(rows)


def paste(request: HttpRequest, user: User, ruleset: Ruleset, section: str) -> HttpResponse:
    if section not in PASTED_SECTIONS:
        raise Http404
    layout = FormLayout(ruleset, section)
    data = request.POST if request.method == "POST" else None
    form = ForeignFileForm(data, request.FILES or None, languages=languages_of(request))
    if form.is_valid():
        with telling_refusals(request, form):
            rate_limits.spend(request, "uploads")
            grid, *_ = grids_in(form.content, layout, form.encoding, form.languages)
            with recording(user, ruleset, f"Pasted {section}"):
                count = _save_table(layout, read_table(grid, layout, {}))
            messages.success(request, f"The draft has {counted(count, 'row')} from the paste.")
            return redirect(page_url(ruleset))
    columns = ", ".join(column.title for column in layout.table_columns)
    context = {
        "title": f"Paste {section}",
        "form": form,
        "button": "Put them in the draft",
        "manual_page": "between-games",
        "manual_heading": "write-the-rules",
        "about": f"Start with two or more of these headings: {columns}. A row whose name is known "
        "changes that one, and an empty cell leaves a value as it is.",
    }
    return admin_page(request, "new_game", frame(ruleset) | context)


@require_safe
def try_rules(request: HttpRequest, user: User, ruleset: Ruleset) -> HttpResponse:
    draft = Draft.of(ruleset)
    edition = draft.rules
    trials: dict[str, tuple[str, Sequence[pack.Outcome]]] = {}
    if edition:
        for step in edition.campaign.steps.values():
            trials[f"step:{step.key}"] = step.name, step.outcomes
        for table in edition.campaign.tables.values():
            roll = pack.Outcome(does=pack.Does.ROLL, target=table.key)
            trials[f"table:{table.key}"] = f"{table.name} table", [roll]
    chosen = request.GET.get("row", "")
    lines = []
    if edition and chosen in trials:
        lines = engine.try_outcomes(edition, *trials[chosen], random.SystemRandom())
    context = {"title": "Try steps and tables", "trials": trials, "chosen": chosen, "lines": lines}
    return admin_page(request, "try_rules", frame(ruleset, draft) | context)
