from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import slugify

from armies.forms import TermsForm
from campaigns.forces.rosters import Roster
from campaigns.models import Campaign
from config.web.forms import IdField, WholeNumberField
from rules.engine import NOTES_LENGTH, Edition, Exact, Experience, pack
from rules.numbers import read_number, read_whole


def kind_named(rules: Experience, text: str) -> str:
    """Find a kind's key from its key or name in any spelling. Pass on other text, to be refused."""
    wanted = slugify(text).replace("-", "").replace("_", "")
    for key, kind in rules.kinds.items():
        if wanted in (key.replace("-", ""), slugify(kind.row.name).replace("-", "")):
            return key
    return text or rules.default_kind.key


def told_apart(names: Mapping[int, str]) -> dict[int, str]:
    """Number the formations that share a name, in their order."""
    counts = Counter(names.values())
    seen: Counter[str] = Counter()
    labels = {}
    for pk, name in names.items():
        seen[name] += 1
        labels[pk] = f"{name} ({seen[name]})" if counts[name] > 1 else name
    return labels


def read_roll(raw: str, sides: int) -> int | None:
    try:
        return read_whole(raw, 1, sides) if raw.strip() else None
    except ValidationError:
        raise ValidationError(
            f"A D{sides} shows 1 to {sides}. Leave it empty for the server to roll."
        ) from None


class RollField(forms.Field):
    widget = forms.TextInput(
        attrs={"inputmode": "numeric", "placeholder": "Roll for me", "autocomplete": "off"}
    )

    def __init__(self, rules: Experience) -> None:
        super().__init__(label=f"{rules.die} thrown at the table", required=False)
        self.sides = rules.row.die_sides or 1

    def to_python(self, value: str | None) -> int | None:
        return read_roll(value or "", self.sides)


class OptionalIdField(forms.TypedChoiceField):
    def __init__(self, label: str, choices: Sequence[tuple[int | str, str]]) -> None:
        super().__init__(label=label, choices=choices, coerce=int, empty_value=None, required=False)


class MemberForm(forms.Form):
    member = IdField()


class HostForm(MemberForm):
    is_host = forms.BooleanField(required=False)


class NumberField(forms.Field):
    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})

    def to_python(self, value: str | None) -> Exact | None:
        return read_number(value) if value else None


class AmountField(NumberField):
    def to_python(self, value: str | None) -> Exact | None:
        amount = super().to_python(value)
        if amount and amount < 0:
            raise ValidationError("Enter 0 or more.")
        return amount


class CampaignForm(TermsForm):
    name = forms.CharField(label="Campaign name", max_length=pack.NAME_LENGTH)
    field_order = ["name"]

    def __init__(self, rules: Edition, *args: Any, initial: dict[str, Any] | None = None) -> None:
        first = next(iter(rules.formats.values()))
        super().__init__(
            rules, *args, initial=initial or {"format": first.key, "cap": first.default_cap}
        )


class TermsOfCampaignForm(CampaignForm):
    def __init__(self, campaign: Campaign, data: Any) -> None:
        terms = {"name": campaign.name, "format": campaign.format, "cap": campaign.cap}
        super().__init__(campaign.edition.rules, data, initial=terms)
        self.fields["name"].label = f"{campaign.noun.capitalize()} name"
        if not campaign.has_game:
            self.fields["format"].widget = forms.HiddenInput()
        if not campaign.has_cap:
            self.fields["cap"].widget = forms.HiddenInput()


class NamesForm(forms.Form):
    name = forms.CharField(max_length=pack.NAME_LENGTH)

    def __init__(self, name: str, honors: list[str], data: Any) -> None:
        super().__init__(data, initial={"name": name})
        for number, honor in enumerate(honors, 1):
            self.fields[f"honor_{number}"] = forms.CharField(
                label=f"Battle honor {number}",
                max_length=pack.NAME_LENGTH,
                required=False,
                initial=honor,
            )

    def honors(self) -> list[str]:
        return [value for name, value in self.cleaned_data.items() if name != "name"]


class KindForm(forms.Form):
    def __init__(self, roster: Roster, formation_id: int, data: Any) -> None:
        super().__init__(data, initial={"kind": roster.event_log.kinds.get(formation_id, "")})
        kinds = [(key, kind.row.name) for key, kind in roster.access.experience.kinds.items()]
        if roster.force.army:
            kinds.insert(0, ("", "As its units suggest"))
        self.fields["kind"] = forms.ChoiceField(choices=kinds, required=not roster.force.army)


class AdjustmentForm(forms.Form):
    xp = WholeNumberField(
        label="Experience to add",
        min_value=-1000,
        max_value=1000,
        help_text="Negative to take some away.",
    )
    reason = forms.CharField(
        max_length=NOTES_LENGTH, help_text="Only the force's player and the hosts see it."
    )


class ReorganizationForm(forms.Form):
    added = AmountField(label="Points that you add", initial=0)
    removed = AmountField(label="Points that you remove", initial=0)


class ArmyReorganizationForm(forms.Form):
    fingerprint = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, rules: Experience, data: Any) -> None:
        super().__init__(data)
        self.fields["roll"] = RollField(rules)
