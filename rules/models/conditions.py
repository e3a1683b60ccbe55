"""What makes a unit or an army illegal, and the switches that turn such rules on."""

from django.db import models

from rules.engine import pack
from rules.models.fields import PointsField, Reference, References, between, choices_of
from rules.models.rows import RulesetRow
from rules.models.rulesets import Ruleset
from rules.models.units import FIGURES


class Switch(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="switches")
    on = models.BooleanField(default=False)

    class Meta(RulesetRow.Meta):
        verbose_name_plural = "switches"


class Rule(RulesetRow):
    unit_types = References(to="unit_types", help_text="None ticked: every type.")
    severity = models.CharField(
        max_length=12,
        choices=choices_of(pack.Severity, "Error: the army is illegal", "Warning: it stays legal"),
        default=pack.Severity.ERROR.value,
    )
    message = models.CharField(
        max_length=pack.SENTENCE_LENGTH,
        blank=True,
        help_text="What the player is told. Leave it empty to have it written for you.",
    )
    switch = Reference("only while switched on", to="switches", blank=True)

    class Meta(RulesetRow.Meta):
        abstract = True


class Condition(Rule):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="conditions")
    when = References("has one of", to="options", help_text="Empty: whatever the unit has.")
    min_figures = models.PositiveIntegerField(
        "has at least (figures)", null=True, blank=True, validators=FIGURES
    )
    max_figures = models.PositiveIntegerField(
        "has at most (figures)", null=True, blank=True, validators=FIGURES
    )
    needs = References("needs one of", to="options")
    excludes = References("cannot have", to="options")
    grants = References("is given, and pays for", to="options")


class Limit(Rule):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="limits")
    scope = models.CharField(
        "counted in",
        max_length=12,
        choices=choices_of(pack.Scope, "Each unit", "The whole army"),
        default=pack.Scope.UNIT.value,
    )
    counts = References(to="options", blank=False)
    measure = models.CharField(
        max_length=12,
        choices=choices_of(pack.Measure, "How many", "Points spent", "Points given back"),
        default=pack.Measure.QUANTITY.value,
    )
    maximum = PointsField()
    per_figures = models.PositiveIntegerField(
        "for every (figures)",
        null=True,
        blank=True,
        validators=FIGURES,
        help_text="Rounded down. Empty: the maximum is the same at any size.",
    )
    extra_when = References("when the unit has one of", to="options")
    extra_counts = References("and only for", to="options")
    extra_per_figure = models.PositiveIntegerField(
        "each figure may have this many more", default=0, validators=between(0, pack.MAX_QUANTITY)
    )


class ArmyRule(Rule):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="army_rules")
    kind = models.CharField(
        max_length=20,
        choices=choices_of(
            pack.ArmyRuleKind,
            "If one unit has one of these, all must",
            "No unit's is further down its table than the army leader's",
            "A leader and the unit it joins have the same of these",
        ),
    )
    options = References(to="options", blank=False)

    class Meta(Rule.Meta):
        verbose_name = "army-wide rule"
