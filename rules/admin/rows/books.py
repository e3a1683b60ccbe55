"""Categories, other numbers and counting rules."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse

from rules.admin.rows.base import ABOUT, RowAdmin, folded
from rules.admin.rows.cells import Cell
from rules.admin.rows.forms import PartForm
from rules.admin.rows.widgets import DropDowns
from rules.drafts.choices import choices_for
from rules.drafts.draft import Draft
from rules.engine import either, names_in, pack, sentence
from rules.imports.cells import columns
from rules.models import Category, CountingRule, OtherNumber

CATEGORIES = Cell(
    columns.CATEGORIES, "Category", "One or several. A new name makes a new category."
)
SHOWS = Cell(
    columns.SHOWS, "Also shows", "Datasheets or named rules to print, with commas between."
)
EXTRAS = {
    "giving": Cell(columns.GIVES, "Gives", "Of another number, such as: 3 Slots"),
    "taking": Cell(columns.TAKES, "Takes", "Such as: 2 Slots"),
    "shows": SHOWS,
}


@admin.register(Category)
class CategoryAdmin(RowAdmin):
    manual_page = "army-books"
    list_display = ["name", "game", "position", "retired"]
    fieldsets = [(None, {"fields": ["name", "description", "formation_kind"]}), ABOUT]


@admin.register(OtherNumber)
class OtherNumberAdmin(RowAdmin):
    manual_page = "army-books"
    list_display = ["name", "game", "retired"]
    fieldsets = [(None, {"fields": ["name", "description"]}), ABOUT]


class RuleForm(PartForm):
    def set_up_fields(self) -> None:
        if self.instance.pk is None:
            # From the link on a faction's page.
            self.initial["factions"] = self.initial.get("factions", "").split()
            self.instance.factions = self.initial["factions"]
        super().set_up_fields()
        self.fields["name"].required = False
        self.fields["name"].help_text = "What players see beside “3 of 4”. Empty: what it counts."

    def factions(self) -> list[str] | None:
        """Offer the rows of the rule's factions. A new rule has those only in what is posted."""
        if not self.is_bound:
            return list(self.instance.factions)
        posted = DropDowns("").value_from_datadict(self.data, self.files, "factions")
        return [*self.instance.factions, *posted] if posted else None

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if cleaned.get("basis") == pack.Basis.SHARE_OF_CAP:
            cleaned["count"] = pack.Counted.POINTS.value
        elif "amount" in cleaned and cleaned["amount"] is None:
            self.add_error("amount", "Say how many.")
        was_automatic = self.instance.pk and self.instance.name == self._name_for(self.initial)
        if not cleaned.get("name") or (was_automatic and "name" not in self.changed_data):
            cleaned["name"] = self._name_for(cleaned)
        return cleaned

    def _name_for(self, rule: Mapping[str, Any]) -> str:
        """Name a rule after what it counts."""
        names = [self._names.get(reference, reference) for reference in sorted(rule.get("of", ()))]
        name = either(names, "and") or rule.get("count", "").replace("-", " ").capitalize()
        return name[: pack.NAME_LENGTH]

    @cached_property
    def _names(self) -> dict[str, str]:
        """Return the rows' own names, without the kind, group or faction that a drop-down adds."""
        ruleset = self.instance.ruleset
        everyone = list(ruleset.factions.values_list("key", flat=True))
        return {
            reference: label.partition(": ")[2].rpartition(" › ")[2]
            for reference, label in choices_for(ruleset, everyone)("countable")
        }


@admin.register(CountingRule)
class CountingRuleAdmin(RowAdmin):
    manual_page = "army-books"
    form = RuleForm
    list_display = ["name", "game", "scope", "count", "retired"]
    only = ["when_unit_holds", "when_army_holds", "factions", "formats", "switch"]
    limit: Any = ["bound", "basis", "amount", "share", "every", "per_count", "per_of", "round_up"]
    fieldsets = [
        ("What to count", {"fields": ["count", "of", "scope", "within"]}),
        ("The limit", {"fields": limit, "classes": ["rule-limit"]}),
        folded("Only sometimes", only),
        folded("Name and message", ["name", "message", "severity", "description"]),
        ABOUT,
    ]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if context["original"] and request.method != "POST":
            context["reads"] = _sentence_of(context["original"])
        return super().render_change_form(request, context, *args, **kwargs)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        messages.info(request, f"It reads: {_sentence_of(form.instance)}")


def _sentence_of(rule: CountingRule) -> str:
    source = Draft.of(rule.ruleset).pack
    rows = [row for row in source.counting_rules if row.key == rule.key] if source else []
    return sentence(rows[0], names_in(source)) if source and rows else ""
