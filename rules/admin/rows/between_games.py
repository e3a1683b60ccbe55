from django.contrib import admin

from rules.admin.rows.base import ABOUT, RowAdmin
from rules.admin.rows.typed import TypedForm
from rules.models import Counter, RollTable, Step, Trait

PURSE = ["is_purse", "sale_share", "sale_rounds_up", "stashes", "stashes_all", "keeps_cap"]


@admin.register(Counter)
class CounterAdmin(RowAdmin):
    manual_page = "between-games"
    manual_heading = "write-the-rules"
    list_display = ["name", "ruleset", "holder", "is_purse", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "holder", "start", "least", "most", "formula", "description"]}),
        (None, {"fields": ["in_standings", "is_secret", "limits_roster"]}),
        ("As the purse", {"fields": [*PURSE], "classes": ["collapse"]}),
        ABOUT,
    ]


@admin.register(Trait)
class TraitAdmin(RowAdmin):
    manual_page = "between-games"
    manual_heading = "write-the-rules"
    form = TypedForm
    list_display = ["name", "ruleset", "group", "holder", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "description", "holder", "group", "effects", "value"]}),
        (
            None,
            {"fields": ["most_copies", "any_number", "fighting", "battles_missed", "is_unique"]},
        ),
        ABOUT,
    ]


@admin.register(RollTable)
class RollTableAdmin(RowAdmin):
    manual_page = "between-games"
    manual_heading = "write-the-rules"
    form = TypedForm
    list_display = ["name", "ruleset", "dice", "retired"]
    fieldsets = [(None, {"fields": ["name", "dice", "by_counter", "rows", "description"]}), ABOUT]


@admin.register(Step)
class StepAdmin(RowAdmin):
    manual_page = "between-games"
    manual_heading = "write-the-rules"
    form = TypedForm
    list_display = ["name", "ruleset", "when", "holder", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "when", "award", "holder", "outcomes", "description"]}),
        ("Cost", {"fields": ["cost", "paid_in"], "classes": ["collapse"]}),
        (
            "For whom, and how often",
            {
                "fields": ["kinds", "level", "for_each_figure", "most_times"],
                "classes": ["collapse"],
            },
        ),
        ABOUT,
    ]
