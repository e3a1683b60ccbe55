from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, reverse

from rules.datafiles.jobs import may_import
from rules.drafts.creating import may_create
from rules.drafts.draft import Draft
from rules.models import Ruleset

GAMES_PER_PAGE = 12
# These two look up objects of any model, and would tell of other people's.
UNSCOPED_ROUTES = ("view_on_site", "autocomplete")


class OrganizerSite(admin.AdminSite):
    """Open to whoever organizes a ruleset, or may start one."""

    site_header = site_title = "Musterbook workbench"
    index_title = "Your games"
    index_template = "admin/rules/games.html"
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return may_create(request.user) or Ruleset.objects.organized_by(request.user).exists()

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [
            url for url in super().get_urls() if getattr(url, "name", "") not in UNSCOPED_ROUTES
        ]

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Send people to the site's one sign-in, which has the lockout and keeps a guest's work."""
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated and not request.user.is_guest:
            raise PermissionDenied("Only organizers can edit rules. Ask the site's owner.")
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        ids = Ruleset.objects.organized_by(request.user).order_by("-edited_at").values_list("pk")
        page = Paginator(ids, GAMES_PER_PAGE).get_page(request.GET.get("page"))
        shown = Ruleset.objects.filter(pk__in=[pk for (pk,) in page]).order_by("-edited_at")
        context = {
            "page": page,
            "drafts": Draft.all_of(shown),
            "may_create": may_create(request.user),
            "may_import": may_import(request.user),
        }
        return super().index(request, context)

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Leave out the rules' models, which are reached through their game's overview."""
        apps = super().get_app_list(request, app_label)
        return [app for app in apps if app["app_label"] != "rules"]
