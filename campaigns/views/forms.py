"""Forms that are only a button, and what is sent with it."""

from django import forms

from armies.forms import ArmyIdField


class SeenForm(forms.Form):
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    """What the page showed: the digest of a report or a round, or the id of a map."""


class EnlistArmyForm(forms.Form):
    army = ArmyIdField()
    unclaimed = forms.BooleanField(required=False)
