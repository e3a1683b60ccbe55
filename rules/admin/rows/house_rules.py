"""House rules. One is begun from a search of the data, which names its entry."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError

from rules.admin.rows.base import ABOUT, RowAdmin
from rules.admin.rows.forms import PartForm
from rules.admin.usage import Subject, subject_in_data
from rules.datafiles.review import entries_of
from rules.engine import pack
from rules.models import HouseRule


class HouseRuleForm(PartForm):
    def set_up_fields(self) -> None:
        super().set_up_fields()
        self.fields["file"].widget = self.fields["entry"].widget = forms.HiddenInput()
        given = self.data if self.is_bound else self.initial
        file = self.instance.ruleset.data_files.filter(key=given.get("file", "")).first()
        self.found = entries_of(file.content_hash).get(given.get("entry", "")) if file else None
        self.subject = None
        if file and self.found:
            self.subject = subject_in_data(file.ruleset_id, file, given["entry"], self.found)
        limits = dict(self.found.get("limits", {})) if self.found else {}
        if self.instance.limit:
            limits.setdefault(self.instance.limit, "One that has gone from the data")
        self.fields["limit"] = forms.ChoiceField(
            label="Which limit", choices=[("", "—"), *limits.items()], required=False
        )

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        change = cleaned.get("change")
        if self.found is None and self.instance.pk is None:
            raise ValidationError("Find its entry first, with “Add house rule” on the game's page.")
        if change != pack.HouseChange.BAN and cleaned.get("amount", 0) is None:
            self.add_error("amount", "Enter a number.")
        if change == pack.HouseChange.LIMIT and not cleaned.get("limit"):
            self.add_error("limit", "Choose the limit that it changes.")
        is_price = change in (pack.HouseChange.PRICE, pack.HouseChange.SURCHARGE)
        if is_price and self.found and self.found.get("is_group"):
            self.add_error("change", "A group has no price. Choose one of its entries.")
        return cleaned


@admin.register(HouseRule)
class HouseRuleAdmin(RowAdmin):
    manual_page = "published-games"
    manual_heading = "add-a-house-rule"
    form = HouseRuleForm
    list_display = ["name", "game", "change", "amount", "retired"]
    fieldsets = [
        (None, {"fields": ["name", "change", "amount", "limit", "description", "file", "entry"]}),
        ABOUT,
    ]

    def usage_subject(self, form: HouseRuleForm) -> Subject | None:
        return form.subject
