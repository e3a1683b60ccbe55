from decimal import Decimal
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.shortcuts import redirect

from rules.admin.base import ABOUT, PartInline, RowAdmin, RowInline
from rules.admin.bulk import flag_action, reprice
from rules.admin.forms import EffectForm, ParameterForm, cell_fields, option_form
from rules.admin.scope import change_url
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

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        unit_types = self.place_of(request, None).unit_types.filter(retired=False)
        return {"unit_types": list(unit_types.values_list("key", flat=True))}

    def response_post_save_add(self, request: HttpRequest, obj: Table) -> Any:
        return redirect(change_url(obj))  # a grid has its columns only once it is saved

    def get_fieldsets(self, request: HttpRequest, obj: Table | None = None) -> Any:
        folded = {"classes": ["collapse"] if obj else []}
        picking = ["scope", "unit_types", "picking", "column_table", "includes_base_cost"]
        wording = ["description", "row_suffix", "quantity_name", "in_profile"]
        return [
            (None, {"fields": ["name"]}),
            ("How it is picked", {"fields": picking, **folded}),
            ("How it is shown", {"fields": wording, **folded}),
            ABOUT,
        ]


class ParameterInline(PartInline):
    model = Parameter
    form = ParameterForm
    fields = ["name", "key", "unit", "minimum", "maximum", "step", "default", "required"]


class EffectInline(PartInline):
    model = Effect
    form = EffectForm
    fields = ["stat", "mode", "value"]


@admin.register(Option)
class OptionAdmin(RowAdmin):
    list_display = ["name", "banned", "cost", "table", "per_figure", "retired"]
    inlines = [ParameterInline, EffectInline]
    actions = [
        flag_action("ban", "Ban the selected options", "Banned", banned=True),
        flag_action("allow", "Allow the selected options again", "Allowed", banned=False),
        reprice,
        *RowAdmin.actions,
    ]

    @admin.display(description="price", ordering="price")
    def cost(self, option: Option) -> str:
        if option.formula:
            return option.formula
        if option.prices:
            return " / ".join(sorted(option.prices.values(), key=Decimal))
        return "" if option.price is None else show(parse_number(option.price))

    def get_fieldsets(self, request: HttpRequest, obj: Option | None = None) -> Any:
        cells = tuple(cell_fields(self.place_of(request, obj)))
        numbers = ["min_quantity", "max_quantity", "repeatable", "preselected", "automatic"]
        return [
            (None, {"fields": ["name", "description", *cells, "price", "per_figure", "banned"]}),
            ("Requirements", {"fields": ["tags", "needs", "excludes"]}),
            (
                "Quantities and formula",
                {
                    "fields": [*numbers, "formula", "agreed"],
                    "classes": [] if obj and obj.formula else ["collapse"],
                },
            ),
            ABOUT,
        ]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = option_form(self.place_of(request, obj))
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
