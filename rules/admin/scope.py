"""What an organizer can reach, and the frame that says where they are."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from config.accounts.decorators import with_user
from config.accounts.models import User
from rules.engine import Flaw
from rules.models import Part, Ruleset, ruleset_of
from rules.publishing import Draft


def within_reach(request: HttpRequest, model: type[models.Model]) -> models.QuerySet[Any]:
    rulesets = Ruleset.objects.organized_by(request.user)
    if model is Ruleset:
        return rulesets
    path = getattr(model, "ruleset_path", "ruleset")
    return model._default_manager.filter(**{f"{path}__in": rulesets})


class OrganizersMayEdit:
    """Their querysets hold only what is theirs, so they may do anything to what they find."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return True

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission


def ruleset_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Pass the view its user and the ruleset, which they organize."""

    @wraps(view)
    def wrapper(request: HttpRequest, user: User, pk: int, **kwargs: Any) -> HttpResponse:
        ruleset = get_object_or_404(within_reach(request, Ruleset), pk=pk)
        return view(request, user, ruleset, **kwargs)

    return with_user(wrapper)


def change_url(row: models.Model) -> str:
    return reverse(f"admin:rules_{row._meta.model_name}_change", args=[row.pk])


def page_url(place: Part | Ruleset) -> str:
    is_ruleset = isinstance(place, Ruleset)
    return reverse("admin:overview", args=[place.pk]) if is_ruleset else change_url(place)


def flaw_url(ruleset: Ruleset, flaw: Flaw) -> str:
    """For a ruleset that was loaded with its rows."""
    row: Any = ruleset
    children = {"tables": "options", "factions": "entries"}.get(flaw.section, "")
    for section, key in zip((flaw.section, children), flaw.keys, strict=False):
        rows = getattr(row, section).all() if section else []
        row = next((each for each in rows if each.key == key), row)
    return page_url(row)


def frame(place: Part | Ruleset, draft: Draft | None = None) -> dict[str, Any]:
    """The breadcrumbs down to a place, and the state of its draft."""
    draft, trail = draft or Draft.of(ruleset_of(place)), [place]
    while isinstance(trail[0], Part):
        trail.insert(0, trail[0].parent)
    return {"draft": draft, "ruleset": draft.ruleset, "trail": [(p, page_url(p)) for p in trail]}


def admin_page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    return render(
        request, f"admin/rules/{template}.html", admin.site.each_context(request) | context
    )


def log_changes(request: HttpRequest, rows: Any, message: str) -> None:
    """So that a row's history page also tells of what was done to many at once."""
    LogEntry.objects.log_actions(request.user.pk or 0, rows, CHANGE, message)
