"""A game at a glance, arranged by what an organizer has come to do, and its switches."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from config.accounts.models import User
from config.lib.merge import merge
from rules.admin.campaign_rules import PASTED_SECTIONS
from rules.admin.scope import admin_page, frame, linked, log_changes, page_url
from rules.datafiles.jobs import may_import
from rules.drafts.draft import Draft
from rules.drafts.history import recording
from rules.engine import pack
from rules.imports.prices import RULESET_LISTS
from rules.models import Ruleset

ROWS_SHOWN = 80
TASKS = {
    "Factions": {
        "factions": "Each has a page with its entries, options, datasheets and rules.",
        "categories": "The headings of an army list, which rules can count.",
        "counting_rules": "Those that hold for several factions, or for all.",
        "datasheet_kinds": "Such as Unit and Weapon, each with its columns.",
        "datasheets": "Those that every faction can use.",
        "numbers": "Slots, seats or rating, which entries and options give or take.",
    },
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
        "support_cards": "Bought for the army as a whole.",
        "mission_categories": "Missions that players pick in secret.",
    },
    "Campaigns": {
        "experience": "With these, formations gain experience. Dice are optional.",
        "formation_kinds": "Each has its own levels and benefits.",
        "awards": "What earns experience in a battle.",
        "tiers": "What it costs to reorganize a formation.",
    },
    "Between games": {
        "counters": "Money, renown, a rating: the numbers of a force or a formation.",
        "traits": "Injuries, skills, honors and territories.",
        "roll_tables": "What a throw or a choice leads to.",
        "steps": "What happens after a battle, in this order, or on demand.",
    },
}

PUBLISHED_TASKS = {
    "The club's own": {
        "house_rules": "Another price, a surcharge, a ban or another limit. They outlive updates."
    },
    "Armies": TASKS["Armies"],
    "Campaigns": TASKS["Campaigns"] | {"switches": TASKS["What is legal"]["switches"]},
    "Between games": TASKS["Between games"],
}
"""A published game's units and prices come from its data."""


@dataclass
class OverviewSection:
    ruleset: Ruleset
    name: str
    about: str

    @property
    def options(self) -> Any:
        return getattr(self.ruleset, self.name).model._meta

    @cached_property
    def rows(self) -> list[tuple[Any, str]]:
        """List the section's rows, apart from those that are on a faction's own page."""
        rows = getattr(self.ruleset, self.name).all()
        if self.name in ("tables", "datasheets"):
            rows = rows.filter(faction="")
        elif self.name == "counting_rules":
            rows = rows.filter(Q(factions=[]) | Q(factions__1__isnull=False))
        return [(row, page_url(row)) for row in rows[:ROWS_SHOWN]]

    @property
    def is_price_list(self) -> bool:
        return self.name in RULESET_LISTS

    @property
    def can_be_pasted(self) -> bool:
        return self.name in PASTED_SECTIONS

    def add_url(self) -> str:
        if self.name == "house_rules":
            return reverse("admin:search-data", args=[self.ruleset.pk])
        return f"{reverse(f'admin:rules_{self.options.model_name}_add')}?parent={self.ruleset.pk}"

    def list_url(self) -> str:
        path = reverse(f"admin:rules_{self.options.model_name}_changelist")
        return f"{path}?ruleset__id__exact={self.ruleset.pk}"


def _faction_names(draft: Draft) -> dict[str, str]:
    files = draft.pack.data_files if draft.pack else ()
    names = {file.key: file.name for file in files if file.role is pack.FileRole.FACTION}
    return names | {row["key"]: row["name"] for row in draft.document.get("factions", ())}


@require_safe
def overview(request: HttpRequest, user: User, ruleset: Ruleset) -> HttpResponse:
    draft = Draft.of(ruleset)
    files = draft.document.get("data_files")
    tasks = PUBLISHED_TASKS if files else TASKS
    context = {
        "title": ruleset.name,
        "has_data": bool(files),
        "may_import": may_import(user),
        "trail": [],
        "has_units": bool(
            files or draft.document.get("unit_types") or draft.document.get("factions")
        ),
        "draft_errors": linked(ruleset, draft.draft_errors),
        "invitation": request.build_absolute_uri(ruleset.invitation_url()),
        "faction_names": _faction_names(draft),
        "tasks": {
            task: [OverviewSection(draft.ruleset, name, about) for name, about in sections.items()]
            for task, sections in tasks.items()
        },
    }
    return admin_page(request, "overview", frame(ruleset, draft) | context)


def switches(request: HttpRequest, user: User, ruleset: Ruleset) -> HttpResponse:
    if request.method != "POST":
        return admin_page(request, "switches", frame(ruleset) | {"title": "Switches"})
    base = dict.fromkeys(request.POST.getlist("were_on"), True)
    mine = dict.fromkeys(request.POST.getlist("on"), True)
    with recording(user, ruleset, "Set the switches"):
        rows = list(ruleset.switches.all())
        on = merge(base, mine, {switch.key: True for switch in rows if switch.on}).document
        for switch in [switch for switch in rows if switch.on != (switch.key in on)]:
            switch.on = switch.key in on
            switch.save(update_fields=["on"])
            log_changes(request, [switch], "Switched on." if switch.on else "Switched off.")
    messages.success(request, "The switches are saved to the draft.")
    return redirect(page_url(ruleset))
