from dataclasses import replace
from decimal import Decimal
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect

from rules.admin.rows.base import ABOUT, PartInline, RowAdmin, RowInline, folded
from rules.admin.rows.books import CATEGORIES, EXTRAS
from rules.admin.rows.bulk import flag_action, reprice
from rules.admin.rows.cells import Cell, CellsAdmin, with_cells
from rules.admin.rows.forms import EffectForm, ParameterForm, TableForm, cell_fields, option_form
from rules.admin.scope import change_url
from rules.engine import Picking, Scope
from rules.imports.cells import purchases
from rules.models import Effect, Option, Parameter, Stat, Table, Tag, UnitType
from rules.models.fields import number_text

OPTION_CELLS = {
    "replacing": Cell(purchases.REPLACES, "Replaces", "Such as: 1 Rifleman"),
    "adds": Cell(purchases.ADDS, "Adds", "Such as: 1 Sniper"),
    "category": replace(CATEGORIES, label="Puts the unit in", help="A category, beside its own."),
    **EXTRAS,
}


class OptionInline(RowInline):
    model = Option

    def get_queryset(self, request: HttpRequest) -> QuerySet[Option]:
        return super().get_queryset(request).select_related("table")

    def get_fields(self, request: HttpRequest, obj: Table | None = None) -> list[Any]:
        prices = list(cell_fields(_as_stored(obj))) or ["price"]
        return ["name", *prices, *_multipliers(obj), "banned", "retired", "position"]

    def get_formset(self, request: HttpRequest, obj: Table | None = None, **kwargs: Any) -> Any:
        return super().get_formset(request, obj, **kwargs | {"form": option_form(_as_stored(obj))})


def _multipliers(table: Table | None) -> list[str]:
    """Choose the ticks that multiply a price: designed units have figures, and entries models."""
    if table is None or table.pk is None or table.unit_types or table.scope == Scope.ARMY:
        return ["per_figure"]
    if table.options.filter(per_figure=True).exists():
        return ["per_model", "per_figure"]
    return ["per_model"]


def _as_stored(table: Table | None) -> Table | None:
    """Read a table anew. A form that is refused has already changed its columns in memory."""
    return Table.objects.filter(pk=table.pk).first() if table else None


@admin.register(Table)
class TableAdmin(RowAdmin):
    manual_heading = "change-prices-and-rules"
    list_display = ["name", "game", "scope", "picking", "retired"]
    inlines = [OptionInline]
    form = TableForm

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        faction = request.GET.get("faction")
        if faction:
            return {"faction": faction, "picking": Picking.QUANTITIES.value}
        keys = self.place_of(request, None).unit_types.filter(retired=False).values_list("key")
        return {"unit_types": list(keys[0])} if len(keys) == 1 else {}

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if form.erases_grid:  # or its cells would turn up under columns that share their keys
            form.instance.options.update(prices={})

    def response_post_save_add(self, request: HttpRequest, obj: Table) -> Any:
        return redirect(change_url(obj))  # a grid has its columns only once it is saved

    def get_fieldsets(self, request: HttpRequest, obj: Table | None = None) -> Any:
        picking = ["scope", "unit_types", "picking", "column_table", "erase", "includes_base_cost"]
        wording = [
            "description",
            "row_suffix",
            "quantity_name",
            "in_profile",
            "faction",
            "for_one_entry",
        ]
        return [
            (None, {"fields": ["name"]}),
            folded("How it is picked", picking, is_open=obj is None),
            folded("How it is shown", wording, is_open=obj is None),
            ABOUT,
        ]


class ParameterInline(PartInline):
    model = Parameter
    form = ParameterForm
    fields = ["name", "key", "unit", "minimum", "maximum", "step", "default", "required"]


class EffectInline(PartInline):
    model = Effect
    form = EffectForm
    fields = ["stat", "column", "datasheet", "mode", "value"]


@admin.register(Option)
class OptionAdmin(CellsAdmin):
    manual_heading = "change-prices-and-rules"
    list_display = ["name", "cost", "banned", "table", "per_figure", "retired"]
    usage_after = "cost"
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
        return number_text(option.price)

    def get_fieldsets(self, request: HttpRequest, obj: Option | None = None) -> Any:
        table = self.place_of(request, obj)
        cells = tuple(cell_fields(table))
        is_for_entries = bool(table and not table.unit_types)
        has_formula = bool(obj and obj.formula)
        numbers = ["min_quantity", "max_quantity", "repeatable", "preselected", "automatic"]
        effects = ["adds", "replacing", "size", "category", "leaves", *EXTRAS, "commander"]
        prices = [*cells, "price", *_multipliers(table)]
        discounts = ["free_quantity", "bundle_size", "bundle_price"]
        if "per_model" in prices:
            prices.append("per_model_of")
        else:
            discounts += ["per_model", "per_model_of"]
        quantities = [*numbers, *discounts, "formula", "agreed"]
        transport = ["capacity", "carries", "just_enough"]
        return [
            (None, {"fields": ["name", "description", *prices, "banned"]}),
            folded("Each one", effects, is_open=is_for_entries),
            folded("Transport", transport, is_open=bool(obj and obj.capacity)),
            ("Requirements", {"fields": ["tags", "needs", "excludes"]}),
            folded("Quantities and formula", quantities, is_open=is_for_entries or has_formula),
            ABOUT,
        ]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = with_cells(option_form(self.place_of(request, obj)), OPTION_CELLS)
        return super().get_form(request, obj, change, **kwargs | {"form": form})


@admin.register(UnitType)
class UnitTypeAdmin(RowAdmin):
    list_display = ["name", "game", "role", "min_figures", "max_figures", "retired"]
    usage_after = "name"
    fieldsets = [
        (None, {"fields": ["name", "description", "role"]}),
        ("Size", {"fields": ["min_figures", "max_figures", "starting_figures"]}),
        ("Price", {"fields": ["base_cost", "priced_per_figure", "floor", "floor_points"]}),
        ABOUT,
    ]


@admin.register(Tag)
class TagAdmin(RowAdmin):
    list_display = ["name", "game", "exclusive", "shown", "retired"]
    fieldsets = [(None, {"fields": ["name", "description", "exclusive", "shown"]}), ABOUT]


@admin.register(Stat)
class StatAdmin(RowAdmin):
    list_display = ["name", "game", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "description", "unit_types", "base"]}),
        ("How it is shown", {"fields": ["prefix", "suffix", "signed", "joins_previous"]}),
        ABOUT,
    ]
