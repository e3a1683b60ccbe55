from django.contrib import admin

from rules.admin.rows.base import ABOUT, RowAdmin, folded
from rules.admin.rows.typed import TypedForm
from rules.models import Counter, RollTable, Step, Trait

PURSE = ["is_purse", "sale_share", "sale_rounds_up", "stashes", "stashes_all", "keeps_cap"]


class BetweenGamesAdmin(RowAdmin):
    manual_page = "between-games"
    manual_heading = "write-the-rules"
    form = TypedForm


@admin.register(Counter)
class CounterAdmin(BetweenGamesAdmin):
    list_display = ["name", "game", "holder", "is_purse", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "holder", "start", "least", "most", "formula", "description"]}),
        (None, {"fields": ["in_standings", "is_secret", "limits_roster"]}),
        folded("As the purse", PURSE),
        ABOUT,
    ]


@admin.register(Trait)
class TraitAdmin(BetweenGamesAdmin):
    list_display = ["name", "game", "group", "holder", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "description", "holder", "group", "effects", "value"]}),
        (
            None,
            {"fields": ["most_copies", "any_number", "fighting", "battles_missed", "is_unique"]},
        ),
        ABOUT,
    ]


@admin.register(RollTable)
class RollTableAdmin(BetweenGamesAdmin):
    list_display = ["name", "game", "dice", "retired"]
    fieldsets = [(None, {"fields": ["name", "dice", "by_counter", "rows", "description"]}), ABOUT]


@admin.register(Step)
class StepAdmin(BetweenGamesAdmin):
    list_display = ["name", "game", "when", "holder", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "when", "award", "holder", "outcomes", "description"]}),
        folded("Cost", ["cost", "paid_in"]),
        folded("For whom, and how often", ["kinds", "level", "for_each_figure", "most_times"]),
        ABOUT,
    ]
