"""Forms for a draft's rows: references as drop-downs, and grids as a field for each cell."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from django import forms
from django.contrib.admin.widgets import FilteredSelectMultiple
from django.core.exceptions import ValidationError
from django.utils.html import format_html, format_html_join

from rules.admin.rows.merging import MergingForm
from rules.admin.rows.widgets import DropDowns
from rules.drafts.choices import Choices, choices_for
from rules.drafts.formula_checks import check_formula, check_price_formula, names_at_hand
from rules.engine import EFFECT_NAMES, PRICE_NAMES, TEXT_MODES, EffectMode
from rules.models import Option, Part, Row, Ruleset, Table, ruleset_of
from rules.models.fields import PointsFormField, Reference, References, number_text
from rules.models.keys import key_from

CELL = "cell_"
COLUMNS_SHOWN = "_columns"


class PartForm(MergingForm):
    def __init__(
        self,
        *args: Any,
        parent: Part | Ruleset | None = None,
        choices: Callable[[str], Choices] | None = None,
        **kwargs: Any,
    ) -> None:
        self.parent = parent
        self.choices = choices
        super().__init__(*args, **kwargs)

    def set_up_fields(self) -> None:
        row = self.instance
        if self.parent is not None:
            setattr(row, row.parent_field(), self.parent)
        if isinstance(row, Row) and row.pk is None:
            row.standing = self.initial["standing"] = ruleset_of(row).standing_of_new_rows
        choices = self.choices or choices_for(row.parent, self.factions())
        for field in self.instance._meta.fields:
            if isinstance(field, Reference | References) and field.name in self.fields:
                self._offer(field, choices(field.to))

    def factions(self) -> list[str] | None:
        """Say whose rows its drop-downs offer, beside the shared ones. None is everyone's."""
        return None

    def _offer(self, field: Any, choices: Choices) -> None:
        plain = self.fields[field.name]
        value = getattr(self.instance, field.name)
        # A reference whose row is gone stays on the list, so that saving never drops it unseen.
        gone = set(value if isinstance(value, list) else [value]) - {"", *dict(choices)}
        others = dict(choices_for(self.instance.parent)(field.to)) if gone else {}
        choices = [*choices, *((k, others.get(k, f"{k} (no longer exists)")) for k in sorted(gone))]
        common: dict[str, Any] = {
            "label": plain.label,
            "help_text": plain.help_text,
            "required": plain.required,
        }
        if not isinstance(field, References):
            self.fields[field.name] = forms.ChoiceField(choices=[("", "—"), *choices], **common)
            return
        widget: forms.Widget = forms.CheckboxSelectMultiple()
        if field.to == "options":
            widget = FilteredSelectMultiple("options", is_stacked=False)
        elif field.to in ("countable", "held", "factions", "datasheets"):
            widget = DropDowns(str(plain.label))
        self.fields[field.name] = forms.MultipleChoiceField(
            choices=choices, widget=widget, **common
        )

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        for field in self.instance._meta.fields:
            # Django leaves a field with a default alone when nothing is posted for it.
            if isinstance(field, References) and field.name in cleaned:
                setattr(self.instance, field.name, cleaned[field.name])
        row = self.instance
        key = cleaned.get("key")
        has_rivals = isinstance(row, Row) and row.parent.pk
        if key and has_rivals and row.key_rivals().filter(key=key).exists():
            self.add_error("key", "Another row already has this key.")
        return cleaned


class PartFormSet(forms.BaseInlineFormSet[Any, Any, forms.ModelForm[Any]]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.removed: list[str] = []
        self.lost: list[str] = []
        self.form_kwargs |= {"parent": self.instance, "choices": choices_for(self.instance)}

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        for field in form.fields.values():
            field.widget.attrs.setdefault("aria-label", field.label)
        if index is not None and index < self.initial_form_count() and form.instance.pk is None:
            # Someone has removed this row. That must not hold up the rest of the page.
            form.empty_permitted = True
            form.changed_data = []
            name = form["name"].value() if "name" in form.fields else "An effect"
            self.removed.append(name)
            row_id = f"{form.instance._meta.model_name}:{form['id'].value()}"
            typed = form.typed_over(row_id, list(form.fields))
            if typed:
                self.lost.append(f"{name} has been removed, so this was not saved: {typed}.")

    def clean(self) -> None:
        super().clean()
        if self.lost:
            raise ValidationError([*self.lost, "Add it anew, or save again to go on without."])


def _parameter_keys(form: PartForm, option: Option) -> list[str]:
    """List an option's parameters as they will be saved, since a formula may use a new one."""
    if not form.is_bound:
        return list(option.parameters.values_list("key", flat=True)) if option.pk else []
    names = [name for name in form.data if re.fullmatch(r"parameters-\d+-name", name)]
    rows = [name.removesuffix("-name") for name in names]
    keys = [
        form.data.get(f"{row}-key", "").strip() or key_from(form.data[f"{row}-name"])
        for row in rows
        if not form.data.get(f"{row}-DELETE")
    ]
    return [key for key in keys if key]


class TableForm(PartForm):
    erase = forms.BooleanField(
        label="Erase the grid's prices", required=False, widget=forms.HiddenInput
    )

    def set_up_fields(self) -> None:
        super().set_up_fields()
        self.had_columns = self.instance.column_table

    @property
    def erases_grid(self) -> bool:
        return bool(self.had_columns) and self.cleaned_data.get("column_table") != self.had_columns

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        options = self.instance.options.all() if self.erases_grid else ()
        cells = sum(len(option.prices) for option in options)
        if cells and not cleaned.get("erase"):
            self.fields["erase"].widget = forms.CheckboxInput()
            self.add_error("erase", f"This erases the {cells} prices of the grid. Tick to go on.")
        return cleaned


class ParameterForm(PartForm):
    def set_up_fields(self) -> None:
        super().set_up_fields()
        self.fields["key"].required = False

    def clean_key(self) -> str:
        key: str = self.cleaned_data["key"] or key_from(self.cleaned_data.get("name", ""))
        if not key:
            raise ValidationError("Give it a key in Latin letters, for formulas to use.")
        ids = [name for name in self.data if re.fullmatch(r"parameters-\d+-id", name)]
        on_the_page = [self.data[name] for name in ids if self.data[name]]
        row = self.instance
        if row.option.pk and row.siblings().filter(key=key).exclude(pk__in=on_the_page).exists():
            raise ValidationError("Someone has just added a number of this name. Reload to see it.")
        return key


def _is_price(field_name: str) -> bool:
    return field_name == "price" or field_name.startswith(CELL)


class OptionForm(PartForm):
    def factions(self) -> list[str] | None:
        return [self.instance.table.faction] if self.instance.table.faction else None

    def gone_fields(self) -> list[str]:
        """List the prices of lost columns, or all if they now depend on another table."""
        posted = (name.removeprefix(self.add_prefix("")) for name in self.data)
        prices = [name for name in posted if _is_price(name)]
        tables = Table.objects.filter(pk=self.instance.table.pk)
        stored = tables.values_list("column_table", flat=True).first()
        if stored is not None and self.data.get(COLUMNS_SHOWN, stored) != stored:
            return prices
        return [name for name in prices if name not in self.fields]

    def label_of_gone(self, name: str) -> str:
        return name.removeprefix(CELL)

    def set_up_fields(self) -> None:
        super().set_up_fields()
        for key, price in self.instance.prices.items():
            self.initial[CELL + key] = Decimal(price)
        # An empty cell is not always unpriced.
        fallback = "formula" if self.instance.formula else number_text(self.instance.price)
        for name in filter(_is_price, self.fields):
            field = self.fields[name]
            if fallback:
                field.widget.attrs["placeholder"] = fallback
            if self.prefix:  # a row of a grid
                row = self.instance.name or "New option"
                field.widget.attrs["aria-label"] = f"{row}, {field.label or 'Price'}"
        if "free_quantity" in self.fields:
            self.fields["free_quantity"].required = False
        formula = self.fields.get("formula")
        if formula:
            keys = _parameter_keys(self, self.instance)
            names = names_at_hand(self.instance.table, PRICE_NAMES, keys)
            formula.help_text = format_html(
                "{} It may use: {}.",
                formula.help_text,
                format_html_join(", ", "<code>{}</code>", zip(names)),
            )

    def clean_free_quantity(self) -> int:
        return self.cleaned_data["free_quantity"] or 0

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if any(name.startswith(CELL) for name in self.fields):
            self.instance.prices = {
                name.removeprefix(CELL): number_text(price)
                for name, price in cleaned.items()
                if name.startswith(CELL) and price is not None
            }
        if cleaned.get("formula") and "price" in cleaned:
            self.instance.formula = cleaned["formula"]
            self.instance.price = cleaned["price"]
            try:
                check_price_formula(self.instance, _parameter_keys(self, self.instance))
            except ValidationError as error:
                self.add_error("formula", error)
        return cleaned


class EffectForm(PartForm):
    def set_up_fields(self) -> None:
        super().set_up_fields()
        columns = (self.choices or choices_for(self.instance.parent))("columns")
        column = self.instance.column
        if column and column not in dict(columns):
            columns = [*columns, (column, f"{column} (no longer exists)")]
        self.fields["column"] = forms.ChoiceField(
            label=self.fields["column"].label, choices=[("", "—"), *columns], required=False
        )

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        option = self.instance.option
        if bool(cleaned.get("stat")) == bool(cleaned.get("column")):
            self.add_error(None, "Choose either a stat or a column of datasheets.")
        is_marked = re.fullmatch(r"[\d.]+[+\"″”']", cleaned.get("value", ""))
        if is_marked and cleaned.get("column") and cleaned.get("mode") == EffectMode.SET:
            cleaned["mode"] = EffectMode.TEXT.value  # such as 3+, which is no formula
        if cleaned.get("value") and cleaned.get("mode") not in TEXT_MODES:
            names = names_at_hand(option.table, EFFECT_NAMES, _parameter_keys(self, option))
            try:
                check_formula(cleaned["value"], names)
            except ValidationError as error:
                self.add_error("value", error)
        return cleaned


def cell_fields(table: Table | None) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {}
    for row in table.column_rows() if table else ():
        label = f"{row.name} (retired)" if row.retired else row.name
        fields[CELL + row.key] = PointsFormField(label=label, required=False)
    return fields


def option_form(table: Table | None) -> type[OptionForm]:
    return type("OptionForm", (OptionForm,), cell_fields(table))
