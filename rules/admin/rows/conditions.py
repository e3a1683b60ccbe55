from typing import Any

from django.contrib import admin

from rules.admin.rows.base import ABOUT, RowAdmin
from rules.models import ArmyRule, Condition, Limit, Switch

BROKEN: Any = ("When it is broken", {"fields": ["severity", "message"]})


@admin.register(Switch)
class SwitchAdmin(RowAdmin):
    list_display = ["name", "game", "description", "on"]
    fieldsets = [(None, {"fields": ["name", "description", "on"]}), ABOUT]


@admin.register(Condition)
class ConditionAdmin(RowAdmin):
    list_display = ["name", "game", "severity", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "description", "switch"]}),
        ("If a unit…", {"fields": ["unit_types", "when", "min_figures", "max_figures"]}),
        ("…then it", {"fields": ["needs", "excludes", "grants"]}),
        BROKEN,
        ABOUT,
    ]


@admin.register(Limit)
class LimitAdmin(RowAdmin):
    list_display = ["name", "game", "scope", "measure", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "description", "switch", "scope", "unit_types"]}),
        ("The limit", {"fields": ["counts", "measure", "maximum", "per_figures"]}),
        ("On top of that", {"fields": ["extra_per_figure", "extra_when", "extra_counts"]}),
        BROKEN,
        ABOUT,
    ]


@admin.register(ArmyRule)
class ArmyRuleAdmin(RowAdmin):
    list_display = ["name", "game", "kind", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "description", "switch", "kind", "options", "unit_types"]}),
        BROKEN,
        ABOUT,
    ]
