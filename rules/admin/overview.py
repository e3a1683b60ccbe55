"""A game at a glance, arranged by what an organizer has come to do, and its switches."""

from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from config.accounts.models import User
from rules.admin.scope import admin_page, change_url, flaw_url, frame, log_changes, page_url
from rules.models import Ruleset
from rules.publishing import Draft
from rules.spreadsheets.layout import RULESET_LISTS

TASKS = {
    "Units and prices": {
        "unit_types": "The kinds of unit that players can add, with their size and base cost.",
        "tables": "What units and armies pick from, and what it costs.",
        "tags": "Groups of options, so that one rule can speak of them all.",
        "stats": "The numbers on a unit's card. Options set and change them.",
    },
    "What is legal": {
        "switches": "Rulings that you can turn on and off.",
        "conditions": "If a unit has this, it needs, cannot have or is given that.",
        "limits": "At most so many, in a unit or in the army.",
        "army_rules": "What the units of an army must have in common.",
    },
    "Armies": {
        "formats": "Ways to play: the cap, leaders and cards.",
        "factions": "Rosters of ready-made units, with quotas.",
        "support_cards": "Bought for the army as a whole.",
        "mission_categories": "Missions that players pick in secret.",
    },
    "Campaigns": {
        "experience": "The dice. With these, players can host campaigns.",
        "formation_kinds": "Each has its own levels and benefits.",
        "awards": "What earns experience in a battle.",
        "tiers": "What it costs to reorganize a formation.",
    },
}


@dataclass
class Section:
    ruleset: Ruleset
    name: str
    about: str

    @property
    def options(self) -> Any:
        return getattr(self.ruleset, self.name).model._meta

    @property
    def rows(self) -> list[tuple[Any, str]]:
        return [(row, change_url(row)) for row in getattr(self.ruleset, self.name).all()]

    @property
    def is_price_list(self) -> bool:
        return self.name in RULESET_LISTS

    def add_url(self) -> str:
        return f"{reverse(f'admin:rules_{self.options.model_name}_add')}?parent={self.ruleset.pk}"

    def list_url(self) -> str:
        path = reverse(f"admin:rules_{self.options.model_name}_changelist")
        return f"{path}?ruleset__id__exact={self.ruleset.pk}"


@require_safe
def overview(request: HttpRequest, user: User, ruleset: Ruleset) -> HttpResponse:
    draft = Draft.of(ruleset)
    context = {
        "title": ruleset.name,
        "trail": [],
        "flaws": [(flaw, flaw_url(draft.ruleset, flaw)) for flaw in draft.flaws],
        "invitation": request.build_absolute_uri(ruleset.invitation_url()),
        "tasks": {
            task: [Section(draft.ruleset, name, about) for name, about in sections.items()]
            for task, sections in TASKS.items()
        },
    }
    return admin_page(request, "overview", frame(ruleset, draft) | context)


def switches(request: HttpRequest, user: User, ruleset: Ruleset) -> HttpResponse:
    if request.method != "POST":
        return admin_page(request, "switches", frame(ruleset) | {"title": "Switches"})
    # Only what this organizer flipped, so that another's flips stay.
    on, were_on = (set(request.POST.getlist(name)) for name in ("on", "were_on"))
    with transaction.atomic():
        ruleset.lock_draft()
        flipped = [switch for switch in ruleset.switches.all() if switch.key in on ^ were_on]
        for switch in flipped:
            switch.on = switch.key in on
            switch.save(update_fields=["on"])
            log_changes(request, [switch], "Switched on." if switch.on else "Switched off.")
    messages.success(request, "The switches are saved to the draft.")
    return redirect(page_url(ruleset))
