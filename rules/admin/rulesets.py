"""A ruleset's own pages: its overview, publishing, and corrections from a release."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.utils.html import format_html_join

from config.accounts.decorators import with_user
from config.accounts.models import User
from rules.admin.base import (
    SHORT_TEXT_AREAS,
    OrganizersMayEdit,
    change_url,
    flaw_url,
    within_reach,
)
from rules.engine.differences import differences
from rules.engine.pack import TEXT_LENGTH
from rules.models import Edition, Ruleset
from rules.publishing import Draft, publish
from rules.shipped import settle_correction


class RulesetForm(forms.ModelForm[Ruleset]):
    # Typed, not offered in a list, so that an organizer cannot browse the site's accounts.
    organizer_names = forms.CharField(
        label="Organizers",
        required=False,
        widget=forms.TextInput(attrs={"class": "vTextField"}),
        help_text="The user names of those who may edit and publish it, with commas between.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            organizers = self.instance.organizers.filter(is_active=True)
            self.initial["organizer_names"] = ", ".join(user.username for user in organizers)

    def clean_organizer_names(self) -> list[User]:
        users = []
        for name in self.cleaned_data["organizer_names"].replace(",", " ").split():
            user = User.objects.members().filter(username__iexact=name).first()
            if user is None:
                raise ValidationError(f"There is no user named “{name}”.")
            users.append(user)
        return users


class PublishForm(forms.Form):
    note = forms.CharField(
        label="Note for players",
        required=False,
        max_length=TEXT_LENGTH,
        widget=forms.Textarea(attrs={"rows": 3}),
    )
    previewed = forms.CharField(widget=forms.HiddenInput)


@admin.register(Ruleset)
class RulesetAdmin(OrganizersMayEdit, admin.ModelAdmin[Ruleset]):
    form = RulesetForm
    formfield_overrides = SHORT_TEXT_AREAS
    list_display = ["name", "key", "live__number"]
    fields = ["name", "key", "its_tables", "description", "credits", "organizer_names"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Ruleset]:
        return within_reach(request, Ruleset).select_related("live")

    def get_readonly_fields(self, request: HttpRequest, obj: Ruleset | None = None) -> list[str]:
        return ["its_tables", *(["key"] if obj and obj.live_id else [])]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description="tables")
    def its_tables(self, ruleset: Ruleset) -> str:
        tables = ruleset.tables.all() if ruleset.pk else []
        links = ((change_url(table), table) for table in tables)
        return format_html_join(" · ", '<a href="{}">{}</a>', links) or "None yet."

    def save_model(self, request: HttpRequest, obj: Ruleset, form: Any, change: bool) -> None:
        # Only the form's fields: a whole save could put back an older live edition.
        edited = [name for name in form.fields if name != "organizer_names"]
        obj.save(update_fields=edited if change else None)
        obj.lock_draft()
        obj.organizers.set(form.cleaned_data["organizer_names"])

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("<int:pk>/publish/", view(with_user(self.publish_page)), name="publish"),
            path("<int:pk>/correction/", view(with_user(self.correction_page)), name="correction"),
            *super().get_urls(),
        ]

    def publish_page(self, request: HttpRequest, user: User, pk: int) -> HttpResponse:
        ruleset = get_object_or_404(self.get_queryset(request), pk=pk)
        form = PublishForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                edition = publish(actor=user, ruleset=ruleset, **form.cleaned_data)
            except ValidationError as error:
                self.message_user(request, f"Not published. {error.messages[0]}", messages.ERROR)
            else:
                self.message_user(request, f"Published {edition}.")
                return redirect("admin:index")
        draft = Draft.of(ruleset)
        context = {
            "title": f"Publish {ruleset}",
            "draft": draft,
            "flaws": [(flaw, flaw_url(ruleset, flaw)) for flaw in draft.flaws],
            "warnings": [(flaw, flaw_url(ruleset, flaw)) for flaw in draft.warnings],
            "form": form,
        }
        return render(
            request, "admin/rules/publish.html", self.admin_site.each_context(request) | context
        )

    def correction_page(self, request: HttpRequest, user: User, pk: int) -> HttpResponse:
        ruleset = get_object_or_404(self.get_queryset(request), pk=pk)
        if request.method == "POST":
            settle_correction(actor=user, ruleset=ruleset, take="take" in request.POST)
            return redirect("admin:publish", pk)
        if ruleset.correction is None:
            return redirect("admin:publish", pk)
        corrected, draft = ruleset.correction.pack(), Draft.of(ruleset).pack
        context = {
            "title": f"Corrections to {ruleset}",
            "corrections": differences(ruleset.shipped.pack(), corrected)
            if ruleset.shipped
            else [],
            "replacements": differences(draft, corrected) if draft else [],
        }
        return render(
            request, "admin/rules/correction.html", self.admin_site.each_context(request) | context
        )


@admin.register(Edition)
class EditionAdmin(OrganizersMayEdit, admin.ModelAdmin[Edition]):
    list_display = ["__str__", "published_at", "published_by", "note"]
    fields = ["number", "published_at", "published_by", "note"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Edition]:
        return within_reach(request, Edition).select_related("published_by")

    def view_on_site(self, edition: Edition) -> str:
        return edition.get_absolute_url()

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission
