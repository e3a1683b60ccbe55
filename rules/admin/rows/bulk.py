"""Actions on the rows that are ticked in a list."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from config.web.field_edits import at_field
from config.web.forms import telling_refusals
from rules.admin.scope import actor_of, admin_page, frame, log_changes
from rules.drafts import repricing
from rules.drafts.history import recording
from rules.engine import counted, parse_number
from rules.models import ruleset_of
from rules.models.fields import PointsFormField


@contextmanager
def _locked(request: HttpRequest, rows: QuerySet[Any], title: str) -> Iterator[list[Any]]:
    """Lock the rows' drafts, and give the rows as they then are."""
    with ExitStack() as stack:
        for ruleset in sorted({ruleset_of(row) for row in rows}, key=lambda ruleset: ruleset.pk):
            stack.enter_context(recording(actor_of(request), ruleset, title))
        yield list(rows.all())


def flag_action(name: str, description: str, done: str, **values: bool) -> Any:
    def action(model_admin: Any, request: HttpRequest, rows: QuerySet[Any]) -> None:
        with _locked(request, rows.exclude(**values), f"{done} some rows") as changed:
            rows.update(**values)
            log_changes(request, changed, f"{done}.")
        messages.success(request, f"{done} {counted(len(changed), 'row')} in the draft.")

    action.__name__ = name
    return admin.action(action, description=description)


class PointsOrPercentField(PointsFormField):
    def to_python(self, value: object) -> Decimal | None:
        return super().to_python(str(value or "").strip().removesuffix("%"))


class RepriceForm(forms.Form):
    how = forms.ChoiceField(
        label="Change",
        choices=[("add", "Add points"), ("percent", "Add a percentage"), ("set", "Set the price")],
    )
    amount = PointsOrPercentField(help_text="A negative number makes them cheaper.")
    nearest = forms.TypedChoiceField(
        label="Round to",
        required=False,
        choices=[("", "Do not round"), ("1", "Whole points"), ("1/2", "Half points")],
        coerce=Fraction,
        empty_value=None,
    )

    def clean(self) -> None:
        if "%" in self.data.get("amount", "") and self.cleaned_data.get("how") != "percent":
            self.add_error("amount", "For a percentage, choose “Add a percentage” above.")

    def rule(self) -> repricing.PriceRule:
        data = self.cleaned_data
        return repricing.PriceRule(data["how"], parse_number(data["amount"]), data["nearest"])


@admin.action(description="Reprice the selected rows")
def reprice(model_admin: Any, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse | None:
    with _locked(request, rows, "Repriced some rows") as selected:
        return _reprice(request, selected) if selected else None


def _reprice(request: HttpRequest, selected: list[Any]) -> HttpResponse | None:
    form = RepriceForm(request.POST if "how" in request.POST else None)
    result = None
    if form.is_valid():
        with telling_refusals(request, form), at_field("amount"):
            result = repricing.reprice(selected, form.rule())
    if result and result.changes and "apply" in request.POST:
        if request.POST.get("previewed") == result.digest():
            for row in result.rows:
                row.save()
            log_changes(request, result.rows, "Repriced with others.")
            messages.success(request, f"Repriced {counted(len(result.rows), 'row')} in the draft.")
            return None
        messages.warning(request, "These are not the prices that you previewed. Check them again.")
    context = {
        "title": f"Reprice {counted(len(selected), 'row')}",
        "form": form,
        "rows": selected,
        "result": result,
        "previewed": result.digest() if result else "",
    }
    return admin_page(request, "reprice", frame(ruleset_of(selected[0])) | context)
