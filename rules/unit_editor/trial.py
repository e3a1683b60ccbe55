"""An organizer tries a unit against the draft. The unit lives in the session, and nowhere else."""

from dataclasses import dataclass, replace
from typing import Self

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect

from config.accounts.models import User
from config.web import fragments, live_forms, receipts
from config.web.field_edits import Wording, set_fields
from config.web.types import HtmxRequest
from rules import engine
from rules.drafts.draft import Draft
from rules.engine import Edition, Exact, Unit, editing, setting_errors, unit_errors
from rules.models import Ruleset
from rules.unit_editor.answering import editor_page
from rules.unit_editor.fields import DesignFields, design_values
from rules.unit_editor.page import UnitEditor
from rules.unit_editor.settings import (
    Settings,
    describe_setting,
    edit_settings,
    setting_inputs,
    setting_values,
)


@dataclass(frozen=True)
class Trial:
    settings: Settings
    unit: Unit

    @classmethod
    def recall(cls, request: HtmxRequest, rules: Edition, type_key: str) -> Self:
        kept = request.session.get("trial", {})
        if kept.get("ruleset") != rules.pack.key:
            kept = {}
        unit = editing.starting_unit(rules.unit_types[type_key])
        if kept.get("unit", {}).get("type") == type_key:
            unit = Unit.from_document(kept["unit"])
        return cls(tuple(filter(rules.is_setting, kept.get("settings", ()))), unit)

    def keep(self, request: HtmxRequest, rules: Edition) -> None:
        kept = {"ruleset": rules.pack.key, "settings": self.settings, "unit": self.unit.document()}
        request.session["trial"] = kept

    def price_in(self, rules: Edition) -> Exact | None:
        """Price the unit in other rules. None if they lack something that it has."""
        if any(unit_errors(rules, self.unit)) or any(setting_errors(rules, self.settings)):
            return None
        return engine.quote(rules, self.settings, self.unit).total


@dataclass(frozen=True, slots=True)
class TrialFields:
    rules: Edition
    design: DesignFields

    def read(self, trial: Trial, name: str) -> str | None:
        if name.startswith("setting:"):
            return setting_values(self.rules, trial.settings).get(name)
        return self.design.read(trial.unit, name)

    def write(self, trial: Trial, name: str, raw: str) -> Trial:
        if name.startswith("setting:") or (name in ("take", "drop") and self.rules.is_setting(raw)):
            return replace(trial, settings=edit_settings(self.rules, trial.settings, name, raw))
        return replace(trial, unit=self.design.write(trial.unit, name, raw))

    def describe(self, trial: Trial, name: str) -> Wording:
        if name.startswith("setting:"):
            return describe_setting(self.rules, trial.settings, name)
        return self.design.describe(trial.unit, name)


def try_draft(
    request: HtmxRequest, user: User, ruleset: Ruleset, type_key: str = ""
) -> HttpResponse:
    rules = Draft.of(ruleset).rules
    if rules is None or type_key not in rules.unit_types:
        if request.htmx:
            changed = ValidationError("The draft has changed. Reload the page.")
            return receipts.refused(request, changed)
        if rules and rules.unit_types:
            return redirect("admin:try", ruleset.pk, next(iter(rules.unit_types)))
        messages.error(request, "To be tried, the draft needs a unit type, and no faults.")
        return redirect("admin:overview", ruleset.pk)

    trial = Trial.recall(request, rules, type_key)
    posted = live_forms.Posted()
    refused = None
    if request.method == "POST":
        posted = live_forms.posted_edits(request, is_applied_once=False)
        fields = TrialFields(rules, DesignFields(rules, live_forms.write_id_of(request)))
        try:
            trial = set_fields(
                fields, trial, posted.edits, posted.bases, lambda name: "You, in another tab,"
            )
        except ValidationError as error:
            if request.htmx:
                return receipts.refused(request, error)
            refused = error
        else:
            posted = live_forms.Posted()
            trial.keep(request, rules)
            if not request.htmx:
                return redirect(request.get_full_path())

    values = design_values(rules, trial.unit) | setting_values(rules, trial.settings)
    form = live_forms.LiveForm(values, posted, refused)
    quote = engine.quote(rules, trial.settings, trial.unit)
    wanted = fragments.in_view(request)
    opened = request.GET.getlist("open")
    unit_editor = UnitEditor(rules, trial.settings, trial.unit, quote, form, None, wanted, opened)
    totals = fragments.Fragment(
        "totals",
        "unit_editor/totals.html",
        caption="In the draft",
        total=quote.total,
        is_illegal=not quote.legal,
        live_number=ruleset.live.number if ruleset.live else None,
        live_total=trial.price_in(ruleset.live.rules) if ruleset.live else None,
    )
    inputs = tuple(each for _, each in setting_inputs(rules, None, form))
    settings = fragments.Fragment("trial-settings", "unit_editor/settings.html", inputs=inputs)
    # A large game has too many entries to list, so only those of the one faction are.
    faction = rules.unit_types[type_key].faction
    types = {key: each for key, each in rules.unit_types.items() if each.faction in ("", faction)}
    context = {"ruleset": ruleset, "subject": f"Trial of {ruleset}", "unit_types": types}
    return editor_page(
        request,
        "rules/trial.html",
        context,
        unit_editor,
        quote.problems,
        totals=totals,
        settings=settings,
    )
