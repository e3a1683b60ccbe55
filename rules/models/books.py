"""What army books add: categories, datasheets, other numbers and counting rules."""

from django.db import models

from rules.engine import pack
from rules.models.conditions import Rule
from rules.models.fields import PointsField, Reference, References, choices_of, share_field
from rules.models.rows import RulesetRow
from rules.models.rulesets import Ruleset

COUNTED = choices_of(
    pack.Counted,
    "units",
    "figures",
    "picks",
    "different picks",
    "contents",
    "points",
    "another number, given",
    "another number, taken",
)


class Category(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="categories")
    formation_kind = Reference("in a campaign, it is of the kind", to="formation_kinds", blank=True)

    class Meta(RulesetRow.Meta):
        verbose_name_plural = "categories"


class OtherNumber(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="numbers")


class DatasheetKind(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="datasheet_kinds")
    columns = models.JSONField(default=list, blank=True)
    rules_column = models.CharField(
        "column that names rules",
        max_length=pack.NAME_LENGTH,
        blank=True,
        help_text="The rules named in it are printed with their text.",
    )

    class Meta(RulesetRow.Meta):
        verbose_name = "kind of datasheet"
        verbose_name_plural = "kinds of datasheet"


class Datasheet(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="datasheets")
    kind = Reference(to="datasheet_kinds", blank=True, help_text="Save to see its columns.")
    faction = Reference(
        "belongs to", to="factions", blank=True, help_text="Empty: every faction can use it."
    )
    lines = models.JSONField(default=list, blank=True)
    lists = models.JSONField(default=list, blank=True)


class CountingRule(Rule):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="counting_rules")
    count = models.CharField(max_length=20, choices=COUNTED, default=pack.Counted.UNITS.value)
    of = References(to="countable")
    scope = models.CharField(
        "in",
        max_length=12,
        choices=choices_of(pack.Scope, "each unit", "the army"),
        default=pack.Scope.ARMY.value,
    )
    within = References("only in units of", to="held")
    bound = models.CharField(
        "there must be",
        max_length=12,
        choices=choices_of(pack.Bound, "at most", "at least", "exactly"),
        default=pack.Bound.AT_MOST.value,
    )
    basis = models.CharField(
        "measured as",
        max_length=15,
        choices=choices_of(
            pack.Basis,
            "a number",
            "a share of the cap",
            "a number for every so many points of the cap",
            "a number for every so many of something else",
            "a number × the unit's size",
        ),
        default=pack.Basis.FIXED.value,
    )
    amount = PointsField("number", null=True, blank=True)
    share = share_field(default="0%", help_text="Such as 25% or 1/3.")
    every = PointsField("for every", default=1)
    per_count = models.CharField(
        "counting", max_length=20, choices=COUNTED, default=pack.Counted.UNITS.value
    )
    per_of = References("of", to="countable")
    round_up = models.BooleanField(default=False, help_text="A part counts as a whole.")
    factions = References(to="factions", help_text="None: every faction.")
    formats = References(to="formats", help_text="None ticked: every format.")
    when_unit_holds = References("if the unit has", to="held")
    when_army_holds = References("if the army has", to="held")
