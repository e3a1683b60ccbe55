from dataclasses import replace
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from rules.admin.rows.base import ABOUT, RowAdmin, RowInline, folded
from rules.admin.rows.books import CATEGORIES, EXTRAS, SHOWS
from rules.admin.rows.bulk import reprice
from rules.admin.rows.cells import Cell, CellsAdmin, with_cells
from rules.admin.rows.forms import PartForm
from rules.admin.rows.typed import TypedForm
from rules.imports.cells import purchases
from rules.models import Entry, Faction, Format, Mission, MissionCategory, SupportCard, ruleset_of
from rules.models.fields import number_text


@admin.register(Format)
class FormatAdmin(RowAdmin):
    list_display = ["name", "game", "default_cap", "uses_factions", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "description", "default_cap", "uses_factions", "skips_bid"]}),
        (
            "Leaders",
            {"fields": ["min_leaders", "max_leaders", "leaders_must_join", "leader_quota_switch"]},
        ),
        ("Cards", {"fields": ["support_share", "cap_per_support_card", "missions_per_category"]}),
        ABOUT,
    ]


class LinksToUnitEditor:
    @admin.display(description="starting design")
    def unit_editor(self, entry: Entry) -> str:
        if entry.pk is None:
            return "Save the entry first."
        url = reverse("entry-design", args=[entry.pk])
        return format_html('<a href="{}">Open in the unit editor</a>', url)


class EntryInline(LinksToUnitEditor, RowInline):
    model = Entry
    fields = ["name", "unit_type", "min_share", "max_share", "unit_editor"]
    readonly_fields = ["unit_editor"]


def _has_unit_types(place: Any) -> bool:
    """Tell whether players design units in this game. If not, those fields are left out."""
    return bool(place) and ruleset_of(place).unit_types.exists()


class FactionForm(PartForm):
    def factions(self) -> list[str] | None:
        return [self.instance.key]


@admin.register(Faction)
class FactionAdmin(CellsAdmin):
    manual_page = "army-books"
    form = with_cells(FactionForm, {"shows": replace(SHOWS, label="Its own rules")})
    list_display = ["name", "game", "command_value", "tactical_points", "standing", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "description", "shows", "command_value", "tactical_points"]}),
        folded("Limits on settings and options", ["only", "bans"]),
        ABOUT,
    ]

    def get_inlines(self, request: HttpRequest, obj: Faction | None = None) -> list[Any]:
        return [EntryInline] if _has_unit_types(self.place_of(request, obj)) else []

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        ruleset = form.instance.ruleset
        formats = ruleset.formats.filter(uses_factions=False)
        if not (change or _has_unit_types(ruleset)) and formats.update(uses_factions=True):
            messages.info(request, "Armies of this game now choose a faction.")


class EntryForm(TypedForm):
    def clean_starting_xp(self) -> int:
        return self.cleaned_data["starting_xp"] or 0

    def factions(self) -> list[str] | None:
        return [self.instance.faction.key]

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if "price" in cleaned and cleaned["price"] is None and not cleaned.get("unit_type"):
            self.add_error("price", "Enter its cost, or 0 if it is free.")
        return cleaned


ENTRY_CELLS = {
    "category": CATEGORIES,
    "may_take": Cell(
        purchases.OPTIONS,
        "May take",
        "Options, or any of a group, with a price or range of its own in brackets: "
        "Flak (40), Snipers (0–2), any Upgrades. Or a sentence to a line: "
        "Add up to two Tanks for 50 points each",
    ),
    "contents": Cell(
        purchases.CONTAINS,
        "Contains",
        "Such as: 1 Captain, 12 Riflemen. Or a choice: any 4 of Battle tank, Siege tank",
    ),
    **EXTRAS,
}


@admin.register(Entry)
class EntryAdmin(LinksToUnitEditor, CellsAdmin):
    manual_page = "army-books"
    form = with_cells(EntryForm, ENTRY_CELLS)
    list_display = ["name", "faction", "cost", "min_share", "max_share", "unit_editor", "retired"]
    usage_after = "cost"
    actions = [reprice, *RowAdmin.actions]
    readonly_fields = ["unit_editor"]

    @admin.display(ordering="price")
    def cost(self, entry: Entry) -> str:
        return number_text(entry.price)

    def get_fieldsets(self, request: HttpRequest, obj: Entry | None = None) -> Any:
        is_designed = obj is not None and bool(obj.unit_type)
        own_title = "Its own cost, contents and options" if is_designed else None
        quota = ["min_share", "max_share"]
        changes = ["locked", "min_figures", "max_figures", "locked_tables", "only", "bans"]
        designing = [
            folded(
                "Designed by players", ["unit_type", "unit_editor", "joins"], is_open=is_designed
            ),
            folded("Quota", quota, is_open=is_designed),
            folded("What players may change", changes, is_open=is_designed),
        ]
        more = [*EXTRAS, "commander", "shared_with", "starting_xp", "starts"]
        if not _has_unit_types(self.place_of(request, obj)):
            designing = []
            more = [*more, *quota, "unit_editor"]
        return [
            (None, {"fields": ["name", "category"]}),
            folded(own_title, ["price", "contents", "may_take"], is_open=not is_designed),
            (None, {"fields": ["max_copies", "description"]}),
            *designing,
            folded("More", more),
            ABOUT,
        ]


@admin.register(SupportCard)
class SupportCardAdmin(RowAdmin):
    list_display = ["name", "game", "price", "retired"]
    usage_after = "price"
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
    list_display = ["name", "game", "retired"]
    inlines = [MissionInline]
    fieldsets = [(None, {"fields": ["name", "description"]}), ABOUT]


@admin.register(Mission)
class MissionAdmin(RowAdmin):
    list_display = ["name", "category", "game", "retired"]
    fieldsets = [(None, {"fields": ["name", "description"]}), ABOUT]
