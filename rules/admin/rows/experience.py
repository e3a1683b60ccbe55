from django.contrib import admin

from rules.admin.rows.base import ABOUT, RowAdmin, RowInline
from rules.admin.rows.typed import TypedForm
from rules.models import Award, Experience, FormationKind, Level, Tier

SWITCHES = [field.name for field in Experience._meta.fields if field.name.endswith("_switch")]
LEVEL = ["min_xp", "benefit", "outgrown", "honor_every"]


@admin.register(Experience)
class ExperienceAdmin(RowAdmin):
    list_display = ["name", "game", "die_sides", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "description"]}),
        (
            "Dice",
            {
                "fields": [
                    "die_sides",
                    "starting_bonus",
                    "commander_bonus",
                    "no_wipe_outs",
                    "wipe_out_modifier",
                ]
            },
        ),
        ("Each holds while its switch is on", {"fields": [*SWITCHES]}),
        ABOUT,
    ]


class LevelInline(RowInline):
    model = Level
    fields = ["name", *LEVEL]


@admin.register(FormationKind)
class FormationKindAdmin(RowAdmin):
    list_display = ["name", "game", "is_default", "retired"]
    inlines = [LevelInline]
    fieldsets = [
        (None, {"fields": ["name", "description", "is_default"]}),
        (
            "Proposed when (the first kind that fits wins)",
            {"fields": ["unit_types", "options", "headings"]},
        ),
        ABOUT,
    ]


@admin.register(Level)
class LevelAdmin(RowAdmin):
    list_display = ["name", "kind", "game", "min_xp", "benefit", "retired"]
    fieldsets = [(None, {"fields": ["name", *LEVEL, "description"]}), ABOUT]


@admin.register(Award)
class AwardAdmin(RowAdmin):
    form = TypedForm
    list_display = ["name", "game", "xp", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "description", "xp", "outcomes"]}),
        (None, {"fields": ["max_count", "most_for_a_side", "kinds", "automatic"]}),
        ABOUT,
    ]


@admin.register(Tier)
class TierAdmin(RowAdmin):
    list_display = ["name", "game", "over", "penalty", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "description", "over", "penalty", "share_lost"]}),
        ABOUT,
    ]
