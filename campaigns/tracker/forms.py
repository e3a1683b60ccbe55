"""The few things at a tracker that are no taps."""

from django import forms

from config.web.forms import WholeNumberField
from rules.tracking import MOST, NAME_LENGTH


class SideForm(forms.Form):
    side = forms.IntegerField(min_value=1, max_value=2)


class AddPartForm(forms.Form):
    part = forms.CharField(label="Another part of the score", max_length=NAME_LENGTH)

    def clean_part(self) -> str:
        return " ".join(self.cleaned_data["part"].split())


class CounterForm(forms.Form):
    counter = forms.CharField(label="Another counter", max_length=NAME_LENGTH)
    start = WholeNumberField(label="It starts at", min_value=-MOST, max_value=MOST, initial=0)


class AgreementForm(forms.Form):
    seen = forms.CharField()


class TapForm(forms.Form):
    """What a tap has beside its field, value and base."""

    seen = forms.IntegerField(required=False, min_value=0, max_value=10**9)
    undoes = forms.CharField(required=False)
