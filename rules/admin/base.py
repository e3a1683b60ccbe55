"""What the admin of every kind of row shares: its scope, its parent, and retiring."""

from functools import partialmethod
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import models, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from rules.admin.forms import PartForm, PartFormSet, fingerprint
from rules.engine import Flaw
from rules.models import Part, Row, Ruleset, ruleset_of
from rules.publishing import Draft

ABOUT: Any = ("In the rulebook", {"fields": ["standing", "note", "position", "key", "retired"]})
SHORT_TEXT_AREAS: Any = {
    models.TextField: {"widget": forms.Textarea(attrs={"rows": 3, "cols": 80})}
}


def within_reach(request: HttpRequest, model: type[models.Model]) -> models.QuerySet[Any]:
    rulesets = Ruleset.objects.organized_by(request.user)
    if model is Ruleset:
        return rulesets
    path = getattr(model, "ruleset_path", "ruleset")
    return model._default_manager.filter(**{f"{path}__in": rulesets})


def change_url(row: models.Model) -> str:
    return reverse(f"admin:rules_{row._meta.model_name}_change", args=[row.pk])


def flaw_url(ruleset: Ruleset, flaw: Flaw) -> str:
    row: Any = ruleset
    children = {"tables": "options", "factions": "entries"}.get(flaw.section, "")
    for section, key in zip((flaw.section, children), flaw.keys, strict=False):
        row = (section and getattr(row, section).filter(key=key).first()) or row
    return change_url(row)


class OrganizersMayEdit:
    """Only organizers get into the site, and their querysets hold only what is theirs."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return True

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True


class ReachFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        parents = within_reach(request, field.related_model)
        return [(parent.pk, parent_label(parent)) for parent in parents_in_order(parents)]


def parents_in_order(parents: models.QuerySet[Any]) -> models.QuerySet[Any]:
    if parents.model is Ruleset:
        return parents
    return parents.select_related("ruleset").order_by("ruleset_id", "position")


def parent_label(parent: Part | Ruleset) -> str:
    return str(parent) if isinstance(parent, Ruleset) else f"{ruleset_of(parent)} › {parent}"


class PartInline(OrganizersMayEdit, admin.TabularInline[Any, Any]):
    form = PartForm
    formset = PartFormSet
    extra = 0


class RowInline(PartInline):
    """A row is deleted from its own page, which knows whether an edition has used it."""

    can_delete = False
    show_change_link = True


class RowAdmin(OrganizersMayEdit, admin.ModelAdmin[Any]):
    form = PartForm
    formfield_overrides = SHORT_TEXT_AREAS
    search_fields = ["name", "key", "description"]
    actions = ["retire", "bring_back"]
    list_per_page = 200

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        return within_reach(request, self.model).select_related(self.model.ruleset_path)

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        parent = self.model.parent_field()
        within = [] if parent == "ruleset" else [f"{parent}__position"]
        return [f"{self.model.ruleset_path}__id", *within, "position", "id"]

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        paths = dict.fromkeys([self.model.ruleset_path, self.model.parent_field()])
        return [*((path, ReachFilter) for path in paths), "retired"]

    def get_readonly_fields(self, request: HttpRequest, obj: Row | None = None) -> list[str]:
        return [*self.readonly_fields, *(["key"] if obj and obj.published else [])]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj is not None and not obj.published

    def possible_parents(self, request: HttpRequest) -> models.QuerySet[Any]:
        model = self.model._meta.get_field(self.model.parent_field()).related_model
        return parents_in_order(within_reach(request, model))

    def parent_of(self, request: HttpRequest, obj: Row | None) -> Any:
        """A new row's drop-downs depend on its parent, so that is chosen first."""
        if obj:
            return obj.parent
        parents = self.possible_parents(request)
        try:
            return (
                parents.get(pk=request.GET["parent"]) if "parent" in request.GET else parents.get()
            )
        except (parents.model.DoesNotExist, parents.model.MultipleObjectsReturned, ValueError):
            return None

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if parent := self.parent_of(request, None):
            context = {"subtitle": f"in {parent_label(parent)}"}
            return super().add_view(request, f"?parent={parent.pk}", context)
        parents = [(parent.pk, parent_label(parent)) for parent in self.possible_parents(request)]
        context = self.admin_site.each_context(request) | {
            "title": f"Where does the new {self.opts.verbose_name} go?",
            "parents": parents,
        }
        return render(request, "admin/rules/choose_parent.html", context)

    def get_form(
        self, request: HttpRequest, obj: Row | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        parent = self.parent_of(request, obj)
        form: Any = super().get_form(request, obj, change, **kwargs)
        return type(form)(
            form.__name__, (form,), {"__init__": partialmethod(form.__init__, parent=parent)}
        )

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["seen"] = fingerprint(context["original"]) if context["original"] else ""
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Row, form: Any, change: bool) -> None:
        ruleset_of(obj).lock_draft()
        if change:
            # It may have been published since this request read it.
            obj.refresh_from_db(fields=["published"])
        super().save_model(request, obj, form, change)

    def delete_model(self, request: HttpRequest, obj: Row) -> None:
        ruleset_of(obj).lock_draft()
        obj.refresh_from_db()
        try:
            super().delete_model(request, obj)
        except ValidationError as error:
            raise PermissionDenied(error.message) from None

    def response_add(
        self, request: HttpRequest, obj: Row, post_url_continue: Any = None
    ) -> HttpResponse:
        self._warn_of_flaws(request, obj)
        return super().response_add(request, obj, post_url_continue)

    def response_change(self, request: HttpRequest, obj: Row) -> HttpResponse:
        self._warn_of_flaws(request, obj)
        return super().response_change(request, obj)

    def _warn_of_flaws(self, request: HttpRequest, row: Row) -> None:
        for flaw in Draft.of(ruleset_of(row)).flaws:
            if row.key in flaw.keys:
                self.message_user(request, f"Fix this before you publish. {flaw}", messages.WARNING)

    @admin.action(description="Retire the selected rows")
    def retire(self, request: HttpRequest, rows: models.QuerySet[Any]) -> None:
        self.message_user(request, f"Retired: {_set_retired(rows, retired=True)}.")

    @admin.action(description="Bring the selected rows back")
    def bring_back(self, request: HttpRequest, rows: models.QuerySet[Any]) -> None:
        self.message_user(request, f"Brought back: {_set_retired(rows, retired=False)}.")


@transaction.atomic
def _set_retired(rows: models.QuerySet[Any], *, retired: bool) -> int:
    for ruleset in sorted({ruleset_of(row) for row in rows}, key=lambda ruleset: ruleset.pk):
        ruleset.lock_draft()
    return rows.update(retired=retired)
