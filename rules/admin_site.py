from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.functional import SimpleLazyObject

from rules.models import Ruleset
from rules.publishing import Draft

DRAFTS_IN_BANNER = 6

TASKS = {
    "Games": ["Ruleset", "Edition"],
    "Units and prices": ["Table", "Option", "UnitType", "Tag", "Stat"],
    "What is legal": ["Switch", "Condition", "Limit", "ArmyRule"],
    "Armies": ["Format", "Faction", "Entry", "SupportCard", "MissionCategory", "Mission"],
    "Campaigns": ["Experience", "FormationKind", "Level", "Award", "Tier"],
}


class OrganizerSite(admin.AdminSite):
    """Open to the site's owners, and to anyone who organizes a ruleset."""

    site_header = site_title = "Musterbook rules"
    index_title = "Edit the rules"

    def has_permission(self, request: HttpRequest) -> bool:
        user = request.user
        return user.is_superuser or Ruleset.objects.organized_by(user).exists()

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one way to sign in, with one lockout, and it keeps a guest's work."""
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated and not request.user.is_guest:
            raise PermissionDenied("Only organizers can edit rules. Ask the site's owner.")
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        rulesets = Ruleset.objects.organized_by(request.user).order_by("-edited_at")
        latest = Ruleset.objects.filter(pk__in=rulesets.values("pk")[:DRAFTS_IN_BANNER])
        drafts = SimpleLazyObject(lambda: Draft.all_of(latest))
        return super().each_context(request) | {"drafts": drafts}

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Group the rules' models by what an organizer has come to do."""
        groups = []
        for app in super().get_app_list(request, app_label):
            if app["app_label"] != "rules":
                groups.append(app)
                continue
            models = {model["object_name"]: model for model in app["models"]}
            groups[:0] = [
                app | {"name": task, "models": [models[name] for name in names]}
                for task, names in TASKS.items()
            ]
        return groups
