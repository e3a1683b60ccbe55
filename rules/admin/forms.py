"""Forms for a draft's rows: references as drop-downs, and grids as a field for each cell."""

import hashlib
import json
from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import Any

from django import forms
from django.contrib.admin.widgets import FilteredSelectMultiple
from django.db import models

from rules.engine.exact import parse_number, show
from rules.models import Faction, Option, Part, Row, Ruleset, Table, ruleset_of
from rules.models.fields import PointsFormField, Reference, References

Choices = list[tuple[str, str]]
CELL = "cell_"


def choices_for(parent: Part | Ruleset) -> Callable[[str], Choices]:
    """What rows of this parent may refer to, looked up once for all forms on a page."""
    ruleset = ruleset_of(parent)

    @cache
    def choices(kind: str) -> Choices:
        if kind == "options":
            options = Option.objects.filter(table__ruleset=ruleset).select_related("table")
            return [
                *((f"tag:{key}", f"Any option tagged {name}") for key, name in choices("tags")),
                *((f"table:{key}", f"Any option in {name}") for key, name in choices("tables")),
                *(
                    (f"{option.table.key}.{option.key}", f"{option.table} › {option}")
                    for option in options.order_by("table__position", "position")
                ),
            ]
        owner = parent if isinstance(parent, Faction) and kind == "entries" else ruleset
        return list(getattr(owner, kind).values_list("key", "name")) if owner.pk else []

    return choices


def fingerprint(row: models.Model) -> str:
    """Changes whenever the row, or a row that is edited on its page, does."""
    rows = [type(row)._default_manager.filter(pk=row.pk)]
    rows += [getattr(row, relation.name).all() for relation in row._meta.related_objects]
    stored = [[each | {"published": None} for each in part.values()] for part in rows]
    return hashlib.sha256(json.dumps(stored, default=str, sort_keys=True).encode()).hexdigest()


class PartForm(forms.ModelForm[Any]):
    def __init__(
        self,
        *args: Any,
        parent: Part | Ruleset | None = None,
        choices: Callable[[str], Choices] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        if parent is not None:
            setattr(self.instance, self.instance.parent_field(), parent)
        choices = choices or choices_for(self.instance.parent)
        for field in self.instance._meta.fields:
            if isinstance(field, Reference | References) and field.name in self.fields:
                self._offer(field, choices(field.to))

    def _offer(self, field: Any, choices: Choices) -> None:
        plain = self.fields[field.name]
        value = getattr(self.instance, field.name)
        # A reference whose row is gone stays on the list, so that saving never drops it unseen.
        gone = set(value if isinstance(value, list) else [value]) - {"", *dict(choices)}
        choices = [*choices, *((key, f"{key} (no longer exists)") for key in sorted(gone))]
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
        self.fields[field.name] = forms.MultipleChoiceField(
            choices=choices, widget=widget, **common
        )

    def clean(self) -> dict[str, Any] | None:
        cleaned = super().clean() or self.cleaned_data
        for field in self.instance._meta.fields:
            # Django leaves a field with a default alone when nothing is posted for it.
            if isinstance(field, References) and field.name in cleaned:
                setattr(self.instance, field.name, cleaned[field.name])
        seen = self.data.get("seen") if self.instance.pk and not self.prefix else None
        if seen and seen != fingerprint(self.instance):
            self.add_error(
                None,
                "Someone saved this while you had it open. Open it in a new tab to see their "
                "change, or save again to overwrite it.",
            )
        row, key = self.instance, cleaned.get("key")
        if (
            key
            and isinstance(row, Row)
            and row.parent.pk
            and row.siblings().filter(key=key).exists()
        ):
            self.add_error("key", "Another row already has this key.")
        return cleaned


class PartFormSet(forms.BaseInlineFormSet[Any, Any, forms.ModelForm[Any]]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.form_kwargs |= {"parent": self.instance, "choices": choices_for(self.instance)}


class OptionForm(PartForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for key, price in self.instance.prices.items():
            self.initial[CELL + key] = Decimal(price)

    def clean(self) -> dict[str, Any] | None:
        cleaned = super().clean() or {}
        if any(name.startswith(CELL) for name in self.fields):
            self.instance.prices = {
                name.removeprefix(CELL): show(parse_number(price))
                for name, price in cleaned.items()
                if name.startswith(CELL) and price is not None
            }
        return cleaned


def cell_fields(table: Table | None) -> dict[str, forms.Field]:
    if table is None or not table.column_table:
        return {}
    columns = Option.objects.filter(table__ruleset=table.ruleset_id, table__key=table.column_table)
    return {CELL + row.key: PointsFormField(label=row.name, required=False) for row in columns}


def option_form(table: Table | None) -> type[OptionForm]:
    return type("OptionForm", (OptionForm,), cell_fields(table))
