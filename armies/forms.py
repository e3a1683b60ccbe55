from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.html import format_html

from rules.engine import Edition, pack
from rules.numbers import read_whole

MOST_BUTTONS = 12
CHOOSE_AN_ARMY = "Choose one of your armies."


class CapField(forms.Field):
    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})

    def to_python(self, value: str | None) -> int | None:
        return read_whole(value, 1, pack.MAX_CAP) if value else None


class ArmyIdField(forms.UUIDField):
    default_error_messages = {"required": CHOOSE_AN_ARMY, "invalid": CHOOSE_AN_ARMY}


class TermsForm(forms.Form):
    """A format and a cap, starting from the first format that has factions."""

    format = forms.ChoiceField(widget=forms.RadioSelect)
    cap = CapField(label="Points cap")

    def __init__(self, rules: Edition, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rules = rules
        formats = list(rules.formats.values())
        usual = next((row for row in formats if row.uses_factions), formats[0])
        self.initial = {"format": usual.key, "cap": usual.default_cap, **self.initial}
        self.offer("format", formats)

    def offer(self, name: str, rows: Sequence[pack.Row]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)  # noqa: S101
        if len(rows) > MOST_BUTTONS:
            field.widget = forms.Select()
            field.choices = [("", "—"), *((row.key, row.name) for row in rows)]
        else:
            field.choices = [(row.key, _described(row)) for row in rows]


class NewArmyForm(TermsForm):
    faction = forms.ChoiceField(widget=forms.RadioSelect, required=False)
    name = forms.CharField(label="Name (optional)", max_length=pack.NAME_LENGTH, required=False)

    def __init__(self, rules: Edition, *args: Any, **kwargs: Any) -> None:
        super().__init__(rules, *args, **kwargs)
        self.offer("faction", [faction.row for faction in rules.factions.values()])
        if not (rules.factions and any(row.uses_factions for row in rules.formats.values())):
            del self.fields["faction"]

    def clean(self) -> None:
        army_format = self.rules.formats.get(self.cleaned_data.get("format", ""))
        if army_format and army_format.uses_factions and self.cleaned_data.get("faction") == "":
            raise ValidationError({"faction": f"The {army_format.name} format needs a faction."})


class NewMatchForm(TermsForm):
    name = forms.CharField(label="Your name", max_length=pack.NAME_LENGTH, required=False)
    one_device = forms.BooleanField(
        label="We will pass this device across the table",
        required=False,
        help_text="Otherwise you get a link and a QR code for your opponent.",
    )
    other_name = forms.CharField(
        label="Your opponent's name", max_length=pack.NAME_LENGTH, required=False
    )


def _described(row: pack.Row) -> str:
    example = " (example)" if row.standing is pack.Provenance.EXAMPLE else ""
    return format_html(
        "<strong>{}</strong>{} <span class=about>{}</span>", row.name, example, row.description
    )
