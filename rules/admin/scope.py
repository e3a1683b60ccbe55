"""What an organizer can reach, and the frame that says where they are."""

from collections.abc import Callable, Sequence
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
from rules.drafts.draft import Draft
from rules.engine import DraftError
from rules.models import CountingRule, Datasheet, Faction, Part, Row, Ruleset, Table, ruleset_of
from rules.models.rows import trail_to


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
    if isinstance(place, Faction):
        return reverse("admin:faction", args=[place.ruleset_id, place.key])
    if isinstance(place, Ruleset):
        return reverse("admin:overview", args=[place.pk])
    return change_url(place)


def faction_of(row: Any) -> Faction | None:
    """Find the one faction that a rule, a datasheet or a table belongs to, if it does."""
    keys = []
    if isinstance(row, CountingRule):
        keys = row.factions
    elif isinstance(row, Datasheet | Table):
        keys = [row.faction]
    return row.ruleset.factions.filter(key=keys[0]).first() if len(keys) == 1 else None


def home_url(row: Row) -> str:
    """Return where an organizer goes back to from a row."""
    if isinstance(row, Faction) and Faction.objects.filter(pk=row.pk).exists():
        return page_url(row)
    return page_url(faction_of(row) or faction_of(row.parent) or row.parent)


def linked(ruleset: Ruleset, draft_errors: Sequence[DraftError]) -> list[tuple[DraftError, str]]:
    """Pair each error with the address of its row, in a query or two for each section."""
    urls: dict[tuple[str, ...], str] = {}
    keys = {error.keys[0] for error in draft_errors if error.keys}
    for section in {error.section for error in draft_errors} - {""}:
        rows = getattr(ruleset, section).filter(key__in=keys)
        children = {"tables": "options", "factions": "entries"}.get(section)
        for row in rows.prefetch_related(*filter(None, [children])):
            urls[section, row.key] = change_url(row)
            for child in getattr(row, children).all() if children else ():
                urls[section, row.key, child.key] = change_url(child)

    def url_of(error: DraftError) -> str:
        path = (error.section, *error.keys)
        return urls.get(path) or urls.get(path[:2]) or page_url(ruleset)

    return [(error, url_of(error)) for error in draft_errors]


def actor_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)  # noqa: S101
    return request.user


def frame(place: Part | Ruleset, draft: Draft | None = None) -> dict[str, Any]:
    """Return the breadcrumbs down to a place, and the state of its draft."""
    draft = draft or Draft.of(ruleset_of(place))
    trail = [(each, page_url(each)) for each in trail_to(place)]
    return {"draft": draft, "ruleset": draft.ruleset, "trail": trail}


def admin_page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    return render(
        request, f"admin/rules/{template}.html", admin.site.each_context(request) | context
    )


def log_changes(request: HttpRequest, rows: Any, message: str) -> None:
    """Log a change on each row, so that its history also tells of what was done to many."""
    LogEntry.objects.log_actions(request.user.pk or 0, rows, CHANGE, message)
