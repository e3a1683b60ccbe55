"""What the admin of every kind of row shares: its scope, its parent, and retiring."""

from collections.abc import Sequence
from functools import partialmethod
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import models
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.http import urlencode

from config.web.forms import WholeNumberField
from rules.admin.rows.bulk import flag_action
from rules.admin.rows.forms import PartForm, PartFormSet
from rules.admin.rows.merging import prepare_for_merging, record_of
from rules.admin.scope import (
    OrganizersMayEdit,
    actor_of,
    admin_page,
    faction_of,
    frame,
    home_url,
    page_url,
    within_reach,
)
from rules.admin.usage import Subject, subject_of
from rules.drafts.draft import Draft
from rules.drafts.history import recording
from rules.drafts.publishing import errors_without
from rules.models import Part, Row, Ruleset, Table, ruleset_of


def folded(title: str | None, fields: Sequence[str], *, is_open: bool = False) -> Any:
    """Make a fieldset that is folded away, unless it is to be open."""
    return title, {"fields": fields, "classes": [] if is_open else ["collapse"]}


ABOUT = folded(
    "Rulebook note, order and retiring", ["standing", "note", "position", "key", "retired"]
)
SHORT_TEXT_AREAS: Any = {
    models.TextField: {"widget": forms.Textarea(attrs={"rows": 3, "cols": 80})}
}
WHOLE_NUMBERS: Any = {models.IntegerField: {"form_class": WholeNumberField}}


class ReachFilter(admin.RelatedFieldListFilter):
    def __init__(self, field: Any, *args: Any, **kwargs: Any) -> None:
        super().__init__(field, *args, **kwargs)
        if field.related_model is Ruleset:
            self.title = "game"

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
    formfield_overrides = WHOLE_NUMBERS
    extra = 0


class RowInline(PartInline):
    """A row is deleted from its own page, which knows whether an edition has used it."""

    can_delete = False
    show_change_link = True


class DraftAdmin(OrganizersMayEdit, admin.ModelAdmin[Any]):
    """Edits a part of a draft: under the draft's lock, and merging with other organizers."""

    formfield_overrides = SHORT_TEXT_AREAS | WHOLE_NUMBERS
    view_on_site = False
    page_title = ""
    manual_page = "organizers"
    manual_heading = ""

    def place_of(self, request: HttpRequest, obj: Any) -> Any:
        """Return what the page is under, in the breadcrumbs and after saving."""
        return obj

    def usage_subject(self, form: Any) -> Subject | None:
        return subject_of(form.instance) if form.instance.pk else None

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        if request.method != "POST":
            return super().changeform_view(request, object_id, form_url, extra_context)
        prepare_for_merging(request)
        obj = self.get_object(request, object_id) if object_id else None
        if object_id and obj is None:
            messages.error(request, "Nothing was saved: someone has removed that row.")
            return redirect("admin:index")
        place = self.place_of(request, obj)
        if place is None:
            return super().changeform_view(request, object_id, form_url, extra_context)
        title = f"Changed {obj}" if obj else f"Added {request.POST.get('name', '')[:80]}"
        with recording(actor_of(request), ruleset_of(place), title):
            return super().changeform_view(request, object_id, form_url, extra_context)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        form = context["adminform"].form
        inlines = [each for inline in context["inline_admin_formsets"] for each in inline.formset]
        context["shown"] = record_of([form, *inlines])
        place = self.place_of(request, context["original"])
        context |= frame(faction_of(form.instance) or place, getattr(form, "draft", None))
        context["subject"] = self.usage_subject(form)
        table = context["original"] if isinstance(context["original"], Table) else place
        if isinstance(table, Table):
            context["columns_shown"] = Table.objects.get(pk=table.pk).column_table
        if context["original"]:
            context |= {"title": self.page_title or context["subtitle"], "subtitle": None}
        return super().render_change_form(request, context, *args, **kwargs)

    def response_post_save_change(self, request: HttpRequest, obj: Any) -> Any:
        if "_changelist_filters" in request.GET:
            return super().response_post_save_change(request, obj)
        return redirect(home_url(obj) if isinstance(obj, Row) else page_url(obj))

    def response_post_save_add(self, request: HttpRequest, obj: Any) -> Any:
        return self.response_post_save_change(request, obj)


class RowAdmin(DraftAdmin):
    form = PartForm
    search_fields = ["name", "key", "description"]
    actions = [
        flag_action("retire", "Retire the selected rows", "Retired", retired=True),
        flag_action("bring_back", "Bring the selected rows back", "Brought back", retired=False),
    ]
    list_per_page = 200
    usage_after = ""
    """The column of its list that is followed by how many armies take each row."""

    def __init__(self, model: Any, admin_site: admin.AdminSite) -> None:
        super().__init__(model, admin_site)

        @admin.display(ordering=model.ruleset_path)
        def game(row: Row) -> Ruleset:
            return ruleset_of(row)

        self.game = game  # a column for its list

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        def taken_by(row: Row) -> str:
            return render_to_string("usage/taken.html", {"request": request, "row": row})

        columns: list[Any] = list(self.list_display)
        if self.usage_after:
            columns.insert(columns.index(self.usage_after) + 1, taken_by)
        return columns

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
        # Other rows refer to it by its key, from the moment that it is saved.
        return [*self.readonly_fields, *(["key"] if obj else [])]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj is not None and not obj.published

    def possible_parents(self, request: HttpRequest) -> models.QuerySet[Any]:
        model = self.model._meta.get_field(self.model.parent_field()).related_model
        return parents_in_order(within_reach(request, model))

    def place_of(self, request: HttpRequest, obj: Row | None) -> Any:
        """Return the row's parent.

        A new row's is chosen first, since its drop-downs depend on it.
        """
        if obj:
            return obj.parent
        filters = QueryDict(request.GET.get("_changelist_filters", "")) or request.GET
        wanted = request.GET.get("parent") or filters.get(f"{self.model.parent_field()}__id__exact")
        parents = self.possible_parents(request)
        try:
            return parents.get(pk=wanted) if wanted else parents.get()
        except (parents.model.DoesNotExist, parents.model.MultipleObjectsReturned, ValueError):
            return None

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        place = self.place_of(request, None)
        ruleset_id = request.GET.get(f"{self.model.ruleset_path}__id__exact", "")[:18]
        if place is None and ruleset_id.isdecimal():
            place = within_reach(request, Ruleset).filter(pk=int(ruleset_id)).first()
        return super().changelist_view(request, frame(place) if place else None)

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        parent = self.place_of(request, None)
        if parent:
            query = {"parent": parent.pk} | self.get_changeform_initial_data(request)
            return super().add_view(request, f"?{urlencode(query, doseq=True)}")
        parents = [(parent.pk, parent_label(parent)) for parent in self.possible_parents(request)]
        title = f"Where does the new {self.opts.verbose_name} go?"
        return admin_page(request, "choose_parent", {"title": title, "parents": parents})

    def get_form(
        self, request: HttpRequest, obj: Row | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        parent = self.place_of(request, obj)
        form: Any = super().get_form(request, obj, change, **kwargs)
        return type(form)(
            form.__name__, (form,), {"__init__": partialmethod(form.__init__, parent=parent)}
        )

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        super().save_formset(request, form, formset, change)
        for name in formset.removed:
            messages.warning(request, f"{name} was removed by someone while you had the page open.")

    def delete_model(self, request: HttpRequest, obj: Row) -> None:
        with recording(actor_of(request), ruleset_of(obj), f"Deleted {obj}"):
            obj.refresh_from_db()
            try:
                super().delete_model(request, obj)
            except ValidationError as error:
                raise PermissionDenied(error.message) from None

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        row = self.get_object(request, object_id)
        context = frame(row.parent) if row else {}
        if row and request.method != "POST":
            context["broken"] = errors_without(context["draft"], row)
        response = super().delete_view(request, object_id, context)
        return redirect(home_url(row)) if row and response.status_code == 302 else response

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        row = self.get_object(request, object_id)
        return super().history_view(request, object_id, frame(row) if row else None)

    def response_add(
        self, request: HttpRequest, obj: Row, post_url_continue: Any = None
    ) -> HttpResponse:
        self._warn_of_errors(request, obj)
        return super().response_add(request, obj, post_url_continue)

    def response_change(self, request: HttpRequest, obj: Row) -> HttpResponse:
        self._warn_of_errors(request, obj)
        return super().response_change(request, obj)

    def _warn_of_errors(self, request: HttpRequest, row: Row) -> None:
        for draft_error in Draft.of(ruleset_of(row)).draft_errors:
            if row.key in draft_error.keys:
                messages.warning(request, f"Fix this before you publish. {draft_error}")
