"""The forms that take a list, and the rows of its preview."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.forms import AmountField, RollField
from campaigns.lists.updating import UpdatedRow
from campaigns.writes.forces import ImportedFormation
from config.web.uploads import ForeignFileForm
from rules.engine import Experience, pack

MAX_PREVIEW_ROWS = 400


class ListForm(ForeignFileForm):
    may_be_empty = True
    field_order = ["text"]
    text = forms.CharField(
        label="Paste or type a list",
        required=False,
        strip=False,
        max_length=200_000,
        widget=forms.Textarea(
            attrs={"rows": 6, "placeholder": "Rifle Company 450\nSiege Walker 550"}
        ),
        help_text="The text from any list builder, or a name and points on each line.",
    )
    file = forms.FileField(
        label="Or choose a file",
        required=False,
        help_text=".ros, .rosz, .json, .html, .csv, .xlsx or text, up to 4 MiB.",
    )

    def clean(self) -> None:
        if self.cleaned_data.get("file") and self.cleaned_data.get("text", "").strip():
            self.add_error("file", "Give a file or text, not both.")


class NewForceForm(forms.Form):
    name = forms.CharField(label="Force name", max_length=pack.NAME_LENGTH)
    unclaimed = forms.BooleanField(
        label="It is for a player who has no account, and can claim it later", required=False
    )


class RowForm(forms.Form):
    included = forms.BooleanField(label="Include", required=False, initial=True)
    name = forms.CharField(max_length=pack.NAME_LENGTH, required=False)
    kind = forms.ChoiceField()
    points = AmountField(required=False)
    has_commander = forms.BooleanField(label="Supreme Commander", required=False)

    def __init__(self, *args: Any, rules: Experience, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        kinds = [(key, kind.row.name) for key, kind in rules.kinds.items()]
        self.fields["kind"] = forms.ChoiceField(choices=kinds, initial=rules.default_kind.key)
        self.fields["roll"] = RollField(rules)
        self.fields["roll"].label = f"Starting {rules.die}"
        for field in self.fields.values():
            field.widget.attrs["class"] = _css_class(field.widget)

    @property
    def number(self) -> int:
        return int(str(self.prefix).rpartition("-")[2]) + 1

    def clean(self) -> None:
        row = self.cleaned_data
        if self.errors or not row["included"]:
            return
        if row["name"] and row["points"] is None:
            raise ValidationError({"points": "Fill this in, or untick the row."})
        if row["points"] is not None and not row["name"]:
            raise ValidationError({"name": "Fill this in, or untick the row."})

    @property
    def is_taken(self) -> bool:
        return bool(self.cleaned_data.get("included") and self.cleaned_data["name"])

    def imported(self) -> ImportedFormation:
        row = self.cleaned_data
        return ImportedFormation(
            row["name"], row["kind"], row["points"], row["has_commander"], row["roll"]
        )


def _css_class(widget: forms.Widget) -> str:
    if isinstance(widget, forms.CheckboxInput):
        return "form-check-input"
    return "form-select" if isinstance(widget, forms.Select) else "form-control"


class FormationSelect(forms.Widget):
    """A select whose options are drawn once, since each of a long list's rows has them all."""

    def __init__(self, labels: Mapping[int, str]) -> None:
        super().__init__({"class": "form-select"})
        choices = [("", "A new formation"), *labels.items()]
        self.options = format_html_join("", '<option value="{}">{}</option>', choices)

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = format_html('<option value="{}"', value or "")
        options = self.options.replace(chosen, f"{chosen} selected")
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, SafeString(options))


class UpdateRowForm(RowForm):
    """A row that also says which of the force's formations it is."""

    added = AmountField(label="Points added", required=False)
    removed = AmountField(label="Points removed", required=False)

    def __init__(self, *args: Any, select: FormationSelect, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["formation"] = forms.IntegerField(label="It is", required=False, widget=select)
        for name in ("added", "removed"):
            self.fields[name].widget.attrs["placeholder"] = "Net"
        self.order_fields(["included", "name", "points", "formation", "kind", "roll"])

    def updated_row(self) -> UpdatedRow:
        row = self.cleaned_data
        return UpdatedRow(self.imported(), row["formation"], row["added"], row["removed"])
