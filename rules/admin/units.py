from decimal import Decimal
from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from rules.admin.base import ABOUT, PartInline, RowAdmin, RowInline
from rules.admin.forms import cell_fields, option_form
from rules.engine.exact import parse_number, show
from rules.models import Effect, Option, Parameter, Stat, Table, Tag, UnitType


class OptionInline(RowInline):
    model = Option

    def get_fields(self, request: HttpRequest, obj: Table | None = None) -> list[Any]:
        prices = list(cell_fields(obj)) or ["price"]
        return ["name", *prices, "per_figure", "banned", "retired", "position"]

    def get_formset(self, request: HttpRequest, obj: Table | None = None, **kwargs: Any) -> Any:
        return super().get_formset(request, obj, **kwargs | {"form": option_form(obj)})


@admin.register(Table)
class TableAdmin(RowAdmin):
    list_display = ["name", "ruleset", "scope", "picking", "retired"]
    inlines = [OptionInline]

    def get_fieldsets(self, request: HttpRequest, obj: Table | None = None) -> Any:
        # An organizer who opens a table has mostly come for its prices.
        folded = {"classes": ["collapse"] if obj else []}
        picking = ["scope", "unit_types", "picking", "column_table", "includes_base_cost"]
        wording = ["description", "row_suffix", "quantity_name", "in_profile"]
        return [
            (None, {"fields": ["name"]}),
            ("How it is picked", {"fields": picking, **folded}),
            ("How it is shown", {"fields": wording, **folded}),
            (ABOUT[0], ABOUT[1] | {"classes": ["collapse"]}),
        ]


class ParameterInline(PartInline):
    model = Parameter
    fields = ["name", "key", "unit", "minimum", "maximum", "step", "default", "required"]


class EffectInline(PartInline):
    model = Effect
    fields = ["stat", "mode", "value"]


@admin.register(Option)
class OptionAdmin(RowAdmin):
    list_display = ["name", "table", "table__ruleset", "cost", "per_figure", "banned", "retired"]
    inlines = [ParameterInline, EffectInline]

    @admin.display(description="price", ordering="price")
    def cost(self, option: Option) -> str:
        if option.formula:
            return option.formula
        if option.prices:
            return " / ".join(sorted(option.prices.values(), key=Decimal))
        return "" if option.price is None else show(parse_number(option.price))

    def get_fieldsets(self, request: HttpRequest, obj: Option | None = None) -> Any:
        cells = tuple(cell_fields(self.parent_of(request, obj)))
        numbers = ["min_quantity", "max_quantity", "repeatable", "preselected", "automatic"]
        return [
            (None, {"fields": ["name", "description", *cells, "price", "per_figure", "banned"]}),
            ("Requirements", {"fields": ["tags", "needs", "excludes"]}),
            ("Quantities and formula", {"fields": [*numbers, "formula", "agreed"]}),
            ABOUT,
        ]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = option_form(self.parent_of(request, obj))
        return super().get_form(request, obj, change, **kwargs | {"form": form})


@admin.register(UnitType)
class UnitTypeAdmin(RowAdmin):
    list_display = ["name", "ruleset", "role", "min_figures", "max_figures", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "description", "role"]}),
        ("Size", {"fields": ["min_figures", "max_figures", "starting_figures"]}),
        ("Price", {"fields": ["base_cost", "priced_per_figure", "floor", "floor_points"]}),
        ABOUT,
    ]


@admin.register(Tag)
class TagAdmin(RowAdmin):
    list_display = ["name", "ruleset", "exclusive", "shown", "retired"]
    fieldsets = [(None, {"fields": ["name", "description", "exclusive", "shown"]}), ABOUT]


@admin.register(Stat)
class StatAdmin(RowAdmin):
    list_display = ["name", "ruleset", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "description", "unit_types", "base"]}),
        ("How it is shown", {"fields": ["prefix", "suffix", "signed", "joins_previous"]}),
        ABOUT,
    ]
