"""A ruleset's name, organizers and players, and the addresses of all its pages."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from config.accounts.decorators import with_user
from config.accounts.models import IS_MEMBER, User
from config.web.receipts import takes_edits
from rules.admin import (
    campaign_rules,
    editions,
    factions,
    imports,
    overview,
    packs,
    published,
    starting,
    tracking,
)
from rules.admin.rows.base import DraftAdmin
from rules.admin.rows.merging import MergingForm
from rules.admin.scope import ruleset_view, within_reach
from rules.models import Ruleset, Visibility
from rules.models.rulesets import new_link
from rules.unit_editor.trial import try_draft

MAX_ORGANIZERS = 30


class RulesetForm(MergingForm):
    # Typed, not offered in a list, so that an organizer cannot browse the site's accounts.
    organizer_names = forms.CharField(
        label="Organizers",
        required=False,
        widget=forms.TextInput(attrs={"class": "vTextField"}),
        help_text="The user names of those who may edit and publish it, with commas between.",
    )

    def set_up_fields(self) -> None:
        organizers = self.instance.organizers.filter(is_active=True).order_by("username")
        self.initial["organizer_names"] = ", ".join(user.username for user in organizers)
        visibility = self.fields["visibility"]
        visibility.help_text = (
            "Making it private ends its link. Armies keep the edition that they are on."
        )

    def clean_organizer_names(self) -> list[User]:
        names = self.cleaned_data["organizer_names"].replace(",", " ").split()
        if len(names) > MAX_ORGANIZERS:
            raise ValidationError(f"A game can have at most {MAX_ORGANIZERS} organizers.")
        is_played = self.cleaned_data.get("visibility") != Visibility.PRIVATE
        needs_one = is_played and self.initial["organizer_names"] and not self.instance.shipped_id
        if needs_one and not names:
            raise ValidationError("Name at least one. To give the game up, also make it private.")
        users = []
        for name in names:
            user = User.objects.named(name, IS_MEMBER)
            if user is None:
                raise ValidationError(f"There is no user named “{name}”.")
            users.append(user)
        return users


@admin.register(Ruleset)
class RulesetAdmin(DraftAdmin):
    form = RulesetForm
    page_title = "Name, organizers and sharing"
    manual_heading = "choose-who-plays-and-who-organizes"
    radio_fields = {"visibility": admin.VERTICAL}
    fieldsets = [
        ("Published with the next edition", {"fields": ["name", "key", "description", "credits"]}),
        ("In force as soon as you save", {"fields": ["visibility", "organizer_names"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Ruleset]:
        return within_reach(request, Ruleset)

    def get_readonly_fields(self, request: HttpRequest, obj: Ruleset | None = None) -> list[str]:
        return ["key"] if obj and obj.live_id else []

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Refuse, since ``starting`` has its own form for a new game."""
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj is not None and obj.live_id is None

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Name the game alone. Django would list each row, and each organizer's link to it."""
        _, counts, lacking, protected = super().get_deleted_objects(objs, request)
        games = [f"Game: {game}, with its whole draft" for game in objs]
        return games, counts, lacking, protected

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:index")

    def save_model(self, request: HttpRequest, obj: Ruleset, form: Any, change: bool) -> None:
        if obj.visibility == Visibility.PRIVATE:
            obj.link = new_link()
            obj.players.clear()
        obj.save()
        obj.organizers.set(form.cleaned_data["organizer_names"])

    def response_post_save_change(self, request: HttpRequest, obj: Ruleset) -> Any:
        if not self.get_queryset(request).filter(pk=obj.pk).exists():
            return redirect("home")
        return super().response_post_save_change(request, obj)

    def get_urls(self) -> list[URLPattern]:
        pages: list[tuple[str, Any, str]] = [
            ("", overview.overview, "overview"),
            ("switches/", overview.switches, "switches"),
            ("publish/", editions.publish_page, "publish"),
            ("discard/", editions.discard, "discard"),
            ("editions/", editions.editions, "editions"),
            ("correction/", editions.correction, "correction"),
            ("history/", editions.draft_history, "draft-history"),
            ("factions/<slug:key>/", factions.faction, "faction"),
            ("factions/<slug:key>/paste/", imports.into_faction, "faction-import"),
            ("factions/<slug:key>/workbook.xlsx", imports.download_faction, "faction-download"),
            ("update/", published.import_game, "game-update"),
            ("data/", published.search_data, "search-data"),
            ("campaign-rules/", published.copy_campaign_rules, "campaign-rules"),
            ("paste/<slug:section>/", campaign_rules.paste, "paste-rows"),
            ("try-steps/", campaign_rules.try_rules, "try-steps"),
            ("tracker/", tracking.tracking, "tracking"),
            ("pack/", packs.upload, "pack"),
            ("pack.yaml", packs.download_pack, "pack-download"),
            ("lists/<slug:name>/", imports.into_price_list, "list-import"),
            ("lists/<slug:name>.<slug:extension>", imports.download_price_list, "list-download"),
        ]
        # The middleware keeps these out of caches, all but a preview that Back must return to.
        guarded = partial(self.admin_site.admin_view, cacheable=True)
        trial = takes_edits(ruleset_view(try_draft))
        return [
            path("published/", guarded(with_user(published.import_game)), name="game-add"),
            path(
                "published/<int:job_id>/",
                guarded(with_user(published.progress)),
                name="game-import",
            ),
            path("new/<slug:way>/", guarded(with_user(starting.new_game)), name="new-game"),
            *(
                path(f"<int:pk>/{route}", guarded(ruleset_view(view)), name=name)
                for route, view, name in pages
            ),
            # The unit editor answers a lapsed sign-in in its own way, and keeps unsent edits.
            path("<int:pk>/try/", trial, name="try"),
            path("<int:pk>/try/<str:type_key>/", trial, name="try"),
            *super().get_urls(),
        ]
