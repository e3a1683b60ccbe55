"""The forms for what a force does between games."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.forces.rosters import Roster
from campaigns.forms import NumberField, OptionalIdField
from campaigns.overview import CHECKLIST_LENGTH
from campaigns.writes.between_games import Reply, gifts_of
from rules.engine import Question, pack, show
from rules.rulebook.between_games import cost_in_words


class FacesField(forms.Field):
    """A box for each die. All share one name, and with all empty the server rolls."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int] | None:
        typed = [word for text in value or () for word in re.split(r"[\s,+]+", text) if word]
        if not all(word.isdecimal() and len(word) < 5 for word in typed):
            raise ValidationError("Type the number that each die shows.")
        return [int(word) for word in typed] or None


class AnswerForm(forms.Form):
    """All the rows of a checklist. Any button sends them all, so that no typed die is lost."""

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        # They may no longer be pending, which is for the write to say.
        sent = data.getlist("question")[:CHECKLIST_LENGTH] if data else []
        self.question_ids = list(dict.fromkeys(sent))
        for each in self.question_ids:
            self.fields[f"faces-{each}"] = FacesField(label="Dice", required=False)
            self.fields[f"roll-{each}"] = forms.BooleanField(required=False)
            self.fields[f"choice-{each}"] = forms.CharField(
                label="Choice", required=False, max_length=pack.SENTENCE_LENGTH
            )

    def clean(self) -> None:
        if not (self.errors or self.replies):
            raise ValidationError("Type what the dice show, or press “Roll for me”.")

    @property
    def replies(self) -> list[Reply]:
        replies = []
        for each in self.question_ids:
            faces = self.cleaned_data[f"faces-{each}"]
            choice = self.cleaned_data[f"choice-{each}"]
            if self.cleaned_data[f"roll-{each}"]:
                replies.append(Reply(each))
            elif faces or choice:
                replies.append(Reply(each, faces, choice))
        return replies

    def typed_for(self, question: Question) -> list[str]:
        """List what was in the box of each of a question's dice."""
        count = question.dice.count_thrown if question.dice else 0
        typed = self[f"faces-{question.id}"].value() if question.id in self.question_ids else []
        return [*typed, *[""] * count][:count]


class PurchaseForm(forms.Form):
    digest = forms.CharField(max_length=16)


class SaleForm(forms.Form):
    option = forms.CharField(label="Gear", max_length=pack.SENTENCE_LENGTH)


def _formation_field(roster: Roster) -> OptionalIdField:
    rows = ((row.formation.pk, row.name) for row in roster.active)
    return OptionalIdField("For", [("", "The force"), *rows])


class StepForm(forms.Form):
    def __init__(self, roster: Roster, data: Any = None) -> None:
        super().__init__(data, auto_id="step_%s")
        steps = []
        for step in roster.between_games.steps_on_demand:
            cost = f" ({cost_in_words(roster.rules, step)})" if step.cost else ""
            steps.append((step.key, step.name + cost))
        self.fields["step"] = forms.ChoiceField(choices=steps)
        self.fields["formation"] = _formation_field(roster)


class GiftForm(forms.Form):
    def __init__(self, roster: Roster, data: Any = None) -> None:
        super().__init__(data, auto_id="gift_%s")
        others = roster.access.campaign.forces.serving().exclude(pk=roster.force.pk)
        self.gifts = [(key, name) for key, (name, _) in gifts_of(roster.between_games).items()]
        self.fields["what"] = forms.ChoiceField(choices=self.gifts)
        self.fields["amount"] = NumberField(label="How much, if it is money", required=False)
        self.fields["receiver"] = forms.ModelChoiceField(others, label="To", empty_label=None)


class ByHandForm(forms.Form):
    def __init__(self, roster: Roster, data: Any = None) -> None:
        super().__init__(data, auto_id="hand_%s")
        rules = roster.rules.campaign
        counters = [row for row in rules.counters.values() if not row.formula]
        traits = [t for t in rules.traits.values() if roster.access.is_host or not t.is_unique]
        groups = {
            "Change a counter": [(f"change:{row.key}", row.name) for row in counters],
            "Gain a trait": [(f"gain:{row.key}", f"Gain {row.name}") for row in traits],
            "Lose a trait": [(f"lose:{row.key}", f"Lose {row.name}") for row in traits],
        }
        choices = [(label, options) for label, options in groups.items() if options]
        self.fields["what"] = forms.ChoiceField(choices=choices)
        self.fields["amount"] = NumberField(
            label="By how much, if it is a counter", help_text="Such as 5 or -5.", required=False
        )
        self.fields["formation"] = _formation_field(roster)
        self.fields["reason"] = forms.CharField(max_length=pack.SENTENCE_LENGTH)

    def clean(self) -> None:
        is_counter = self.cleaned_data.get("what", "").startswith("change:")
        if is_counter and not self.cleaned_data.get("amount") and "amount" not in self.errors:
            raise ValidationError({"amount": "Enter a number other than 0."})

    @property
    def outcome(self) -> pack.Outcome:
        does, _, target = self.cleaned_data["what"].partition(":")
        amount = show(self.cleaned_data["amount"]) if does == pack.Does.CHANGE else ""
        return pack.Outcome(does=does, target=target, amount=amount)


class FightersForm(forms.Form):
    """Those who cannot fight are not offered, and keep what their player last said."""

    def __init__(self, roster: Roster, data: Any = None) -> None:
        able = [row for row in roster.active if not row.kept_out_by]
        ids = [row.formation.pk for row in able]
        ticked = [row.formation.pk for row in able if row.fights_next]
        super().__init__(data, initial={"ticked": ticked, "shown": ids})
        choices = [(row.formation.pk, f"{row.name}, {show(row.points)}") for row in able]
        self.fields["ticked"] = forms.TypedMultipleChoiceField(
            label="Who fights",
            choices=choices,
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        self.fields["shown"] = forms.TypedMultipleChoiceField(
            choices=choices, coerce=int, required=False, widget=forms.MultipleHiddenInput
        )
