"""The page on which organizers say what their game's tracker counts."""

import re
from dataclasses import asdict
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from config.accounts.models import User
from config.lib.merge import merge
from rules.admin.scope import admin_page, frame, page_url
from rules.engine import live, pack
from rules.models import Ruleset
from rules.tracking import MOST, NamesField, Tracking, check_names

AWARD = "award-"
WHEN_TICKED = [
    ("", "Players tick it"),
    (100, "Ticked at the first casualty"),
    (75, "Ticked below three quarters of its strength"),
    (51, "Ticked at half strength or below"),
    (50, "Ticked below half strength"),
    (25, "Ticked below a quarter of its strength"),
    (0, "Ticked when none is left"),
]
_NAME_AND_START = re.compile(r"(.+?)(?:[ :=]+(-?[0-9]+))?")


class TrackingForm(forms.Form):
    parts = NamesField(
        label="Parts of a score", required=False, help_text="Such as: Primary, Secondary"
    )
    counters = NamesField(
        label="Each side's counters",
        required=False,
        help_text="Each with what it starts at, such as: Command points 3, Rerolls 1",
    )
    wounds_column = forms.CharField(
        label="Wounds are in the column",
        max_length=pack.NAME_LENGTH,
        required=False,
        help_text="A unit of one model then counts that stat, such as W, in place of figures.",
    )

    def __init__(self, ruleset: Ruleset, data: QueryDict | None) -> None:
        super().__init__(data)
        awards = live(ruleset.live.rules.pack.awards) if ruleset.live else []
        for award in awards:
            if not award.automatic:
                self.fields[AWARD + award.key] = forms.ChoiceField(
                    label=award.name, choices=WHEN_TICKED, required=False
                )
        for field in self.fields.values():
            field.show_hidden_initial = True
        self.initial = dict.fromkeys(self.fields, "") | _as_typed(Tracking.of(ruleset))

    def clean_counters(self) -> None:
        counters = _counters_in(self.cleaned_data["counters"])
        check_names([name for name, _ in counters])
        for name, start in counters:
            if abs(start) > MOST:
                raise ValidationError(f"{name} can start at no more than {MOST:,}.")

    def merged(self) -> Tracking | None:
        """Add what was typed to what others have saved meanwhile. Return None on a conflict."""
        base = {name: self.data.get(self[name].html_initial_name, "") for name in self.fields}
        mine = {name: self.data.get(name, "") for name in self.fields}
        merged = merge(base, mine, self.initial)
        self.data = data = QueryDict(mutable=True)
        for name in self.fields:
            data[name] = mine[name] if name in merged.conflicts else merged.document[name]
            data[self[name].html_initial_name] = self.initial[name]
        for name, conflict in merged.conflicts.items():
            choices = {str(value): words for value, words in WHEN_TICKED}
            theirs = choices[conflict.theirs or ""] if name.startswith(AWARD) else conflict.theirs
            self.add_error(name, f"Someone changed this to “{theirs}”. Save again to use yours.")
        if merged.conflicts:
            return None
        return _from_typed({name: field.clean(data[name]) for name, field in self.fields.items()})


def _as_typed(tracking: Tracking) -> dict[str, str]:
    return {
        "parts": ", ".join(tracking.parts),
        "counters": ", ".join(f"{name} {start}" for name, start in tracking.counters.items()),
        "wounds_column": tracking.wounds_column,
        **{AWARD + key: str(percentage) for key, percentage in tracking.casualties.items()},
    }


def _counters_in(texts: list[str]) -> list[tuple[str, int]]:
    found = filter(None, map(_NAME_AND_START.fullmatch, texts))
    return [(each[1], int(each[2] or 0)) for each in found]


def _from_typed(typed: dict[str, Any]) -> Tracking:
    return Tracking(
        parts=typed["parts"],
        counters=dict(_counters_in(typed["counters"])),
        wounds_column=typed["wounds_column"],
        casualties={
            name.removeprefix(AWARD): int(value)
            for name, value in typed.items()
            if name.startswith(AWARD) and value
        },
    )


def tracking(request: HttpRequest, user: User, ruleset: Ruleset) -> HttpResponse:
    form = TrackingForm(ruleset, None)
    if request.method == "POST":
        with transaction.atomic():
            ruleset.lock_draft()
            ruleset.refresh_from_db()
            form = TrackingForm(ruleset, request.POST)
            merged = form.merged() if form.is_valid() else None
            if merged:
                Ruleset.objects.filter(pk=ruleset.pk).update(tracking=asdict(merged))
                messages.success(request, "Saved. Trackers that are opened from now on use it.")
                return redirect(page_url(ruleset))
    context = {
        "title": "The tracker",
        "form": form,
        "button": "Save",
        "manual_page": "game-night",
        "manual_heading": "choose-what-a-games-tracker-counts",
        "about": "What players count during a game, and which awards follow from a formation's "
        "own casualties. It needs no new edition.",
    }
    return admin_page(request, "new_game", frame(ruleset) | context)
