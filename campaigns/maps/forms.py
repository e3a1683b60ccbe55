from collections.abc import Sequence

from django import forms
from django.http import HttpRequest, QueryDict

from campaigns.views.forms import SeenForm
from config.web.pictures import PictureField
from rules.engine import pack

LONGEST_SIDE = 2000


class MapForm(SeenForm):
    def __init__(self, request: HttpRequest, data: QueryDict | None) -> None:
        super().__init__(data, None if data is None else request.FILES)
        self.fields["file"] = PictureField(
            request,
            LONGEST_SIDE,
            label="Picture of the map",
            help_text="A JPEG, PNG or WebP of up to 20 MB. Only those in the campaign see it.",
        )


class TerritoryForm(SeenForm):
    def __init__(self, territories: Sequence[pack.Trait], data: QueryDict | None) -> None:
        super().__init__(data)
        choices = [("", "Choose a territory"), *((each.key, each.name) for each in territories)]
        self.fields["territory"] = forms.ChoiceField(
            label="Pin a territory, or move its pin",
            choices=choices,
            help_text="Choose it, and then tap its place on the map.",
        )


class PinForm(TerritoryForm):
    across = forms.FloatField(label="Across, in %", min_value=0, max_value=100)
    down = forms.FloatField(label="Down, in %", min_value=0, max_value=100)
