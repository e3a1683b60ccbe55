"""Advice for a stored army: what to offer, the question as a form, and the answer for a page."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.http import QueryDict

from armies.access.army_view import ArmyView
from armies.models import Army
from armies.signals import costs_wanted
from config.web import uploads
from rules import advising, advisor, engine
from rules.advisor import Goal
from rules.advisor.names import distinct_names
from rules.engine import Exact
from rules.numbers import read_number
from rules.templatetags.points import points

SALT = "advice"
TITLES = {
    Goal.LEGAL: "Make it legal",
    Goal.SPEND: "Spend the rest",
    Goal.BUILD: "Complete the list",
}

Costs = Callable[[engine.Army], list[str]]


def title_of(goal: Goal, view: ArmyView) -> str:
    return TITLES[goal] if view.design.units or goal is not Goal.BUILD else "Build me a list"


def goals_for(view: ArmyView) -> Iterator[Goal]:
    """Yield the goals that the army has a use for."""
    report = view.report
    if view.format is None or view.needs_faction:
        return
    if view.design.units and not report.legal:
        yield Goal.LEGAL
    if not view.has_cap:
        return
    if not view.design.units or 4 * report.bid > view.design.cap:
        yield Goal.BUILD
    elif report.legal and report.bid > 0:
        yield Goal.SPEND


def costs_for(army: Army) -> Costs | None:
    answers: list[Any] = costs_wanted.send(Army, army=army) if army.held_by else []
    return next((costs for _, costs in answers if costs), None)


class AdviceForm(forms.Form):
    goal = forms.TypedChoiceField(choices=TITLES, coerce=Goal, widget=forms.HiddenInput)
    pin = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    reserve = forms.CharField(label="Points to leave unspent", required=False)
    any_cost = forms.BooleanField(label="Never mind the experience", required=False)
    page = forms.IntegerField(required=False, min_value=1, max_value=advisor.MAX_PAGES)

    def __init__(self, view: ArmyView, query: QueryDict) -> None:
        # A pin is a row's number, since 250 of the longest ids would not fit in an address.
        self.unit_ids = {str(row.pk): key for key, row in view.rows.items()}
        data = query.copy()
        # A partner may have removed a pinned unit.
        data.setlist("pin", [pin for pin in query.getlist("pin") if pin in self.unit_ids])
        data.setdefault("goal", next(goals_for(view), Goal.LEGAL))
        super().__init__(data)
        self.view = view
        pins: Any = self.fields["pin"]
        names = distinct_names(view.rules, view.design)
        pins.choices = [
            (pin, f"{names[key]} · {points(view.report.quotes[key].total)}")
            for pin, key in self.unit_ids.items()
        ]

    def clean_pin(self) -> list[str]:
        return [self.unit_ids[pin] for pin in self.cleaned_data["pin"]]

    def clean_reserve(self) -> Exact:
        return read_number(self.cleaned_data["reserve"] or "0")

    def clean(self) -> None:
        if not self.errors:
            data = self.cleaned_data
            advising.check_wishes(self.view.design, data["pin"], data["reserve"])

    def wishes(self, costs: Costs | None) -> advisor.Wishes:
        data = self.cleaned_data
        prefers = (lambda design: not costs(design)) if costs and not data["any_cost"] else None
        return advisor.Wishes(data["goal"], frozenset(data["pin"]), data["reserve"], prefers)


@dataclass
class Idea:
    """A suggestion on a page."""

    view: ArmyView
    suggestion: advisor.Suggestion
    costs: list[str] | None
    """None outside a campaign."""

    @property
    def spare(self) -> Exact:
        return self.view.design.cap - self.suggestion.total

    @property
    def signed(self) -> str:
        """Sign the idea for its form. A unit that it leaves alone is only named."""
        army = self.view.army
        design = self.suggestion.army
        unchanged = set(self.view.design.units)
        document = replace(design, units=()).document()
        document["units"] = [
            unit.id if unit in unchanged else unit.document() for unit in design.units
        ]
        return uploads.sign([army.revision, document], f"{SALT} {army.pk}")


def unsign_idea(signed: str, view: ArmyView) -> tuple[int, engine.Army]:
    """Read the revision that an idea was for, and its design, which holds only at that revision."""
    revision, document = uploads.unsign(signed, f"{SALT} {view.army.pk}")
    units = [
        view.design.unit(unit) if isinstance(unit, str) else engine.Unit.from_document(unit)
        for unit in document.pop("units")
    ]
    return revision, replace(engine.Army.from_document(document), units=tuple(filter(None, units)))
