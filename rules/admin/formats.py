from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html

from rules.admin.base import ABOUT, RowAdmin, RowInline
from rules.admin.bulk import reprice
from rules.models import Entry, Faction, Format, Mission, MissionCategory, SupportCard


@admin.register(Format)
class FormatAdmin(RowAdmin):
    list_display = ["name", "ruleset", "default_cap", "uses_factions", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "description", "default_cap", "uses_factions", "skips_bid"]}),
        (
            "Leaders",
            {"fields": ["min_leaders", "max_leaders", "leaders_must_join", "leader_quota_switch"]},
        ),
        ("Cards", {"fields": ["support_share", "cap_per_support_card", "missions_per_category"]}),
        ABOUT,
    ]


class LinksToDesigner:
    @admin.display(description="starting design")
    def designer(self, entry: Entry) -> str:
        if entry.pk is None:
            return "Save the entry first."
        url = reverse("entry-design", args=[entry.pk])
        return format_html('<a href="{}">Open in the unit editor</a>', url)


class EntryInline(LinksToDesigner, RowInline):
    model = Entry
    fields = ["name", "unit_type", "min_share", "max_share", "designer"]
    readonly_fields = ["designer"]


@admin.register(Faction)
class FactionAdmin(RowAdmin):
    list_display = ["name", "ruleset", "command_value", "tactical_points", "standing", "retired"]
    inlines = [EntryInline]
    fieldsets = [
        (None, {"fields": ["name", "description", "command_value", "tactical_points"]}),
        ("Limits on settings and options", {"fields": ["only", "bans"], "classes": ["collapse"]}),
        ABOUT,
    ]


@admin.register(Entry)
class EntryAdmin(LinksToDesigner, RowAdmin):
    list_display = ["name", "faction", "min_share", "max_share", "designer", "retired"]
    readonly_fields = ["designer"]
    fieldsets = [
        (None, {"fields": ["name", "description", "unit_type", "designer", "joins"]}),
        ("Quota", {"fields": ["min_share", "max_share"]}),
        (
            "What players may change",
            {"fields": ["locked", "min_figures", "max_figures", "locked_tables", "only", "bans"]},
        ),
        ABOUT,
    ]


@admin.register(SupportCard)
class SupportCardAdmin(RowAdmin):
    list_display = ["name", "ruleset", "price", "retired"]
    actions = [reprice, *RowAdmin.actions]
    fieldsets = [
        (None, {"fields": ["name", "description", "price", "factions", "max_copies"]}),
        ABOUT,
    ]


class MissionInline(RowInline):
    model = Mission
    fields = ["name", "standing", "retired", "position"]


@admin.register(MissionCategory)
class MissionCategoryAdmin(RowAdmin):
    list_display = ["name", "ruleset", "retired"]
    inlines = [MissionInline]
    fieldsets = [(None, {"fields": ["name", "description"]}), ABOUT]


@admin.register(Mission)
class MissionAdmin(RowAdmin):
    list_display = ["name", "category", "category__ruleset", "retired"]
    fieldsets = [(None, {"fields": ["name", "description"]}), ABOUT]
