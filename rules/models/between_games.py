"""What happens between a campaign's games: counters, traits, roll tables and steps."""

from django.core.exceptions import ValidationError
from django.db import models

from rules.engine import pack, parse_dice
from rules.models.fields import (
    PointsField,
    Reference,
    References,
    choices_of,
    share_field,
    validate_formula,
)
from rules.models.rows import RulesetRow
from rules.models.rulesets import Ruleset
from rules.models.units import FIGURES

HOLDERS = choices_of(pack.Holder, "A force", "A formation")


def validate_dice(text: str) -> None:
    try:
        parse_dice(text)
    except ValueError as error:
        raise ValidationError(str(error)) from None


class Counter(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="counters")
    holder = models.CharField("held by", max_length=12, choices=HOLDERS, default="force")
    start = PointsField("starts at", default=0)
    least = PointsField(null=True, blank=True)
    most = PointsField(null=True, blank=True)
    formula = models.CharField(
        max_length=pack.SENTENCE_LENGTH,
        blank=True,
        validators=[validate_formula],
        help_text="In place of a balance, such as: points + value + 5 × xp. For a force, what "
        "formations have is summed over the living.",
    )
    is_secret = models.BooleanField("kept from rivals", default=False)
    in_standings = models.BooleanField("in the standings", default=False)
    limits_roster = models.BooleanField(
        "limits the roster",
        default=False,
        help_text="A force may cost this much in all. The campaign's cap is then a battle's.",
    )
    is_purse = models.BooleanField(
        "the purse",
        default=False,
        help_text="It also gets what a force leaves of its cap. After the first battle, it pays "
        "for every change.",
    )
    sale_share = share_field("a sale brings", default="0%")
    sale_rounds_up = models.BooleanField("rounded up", default=False)
    stashes = References("the stash takes options of", to="tables")
    stashes_all = models.BooleanField("the stash takes every option", default=False)
    keeps_cap = models.BooleanField("the cap holds after the first battle too", default=False)


class Trait(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="traits")
    holder = models.CharField("held by", max_length=12, choices=HOLDERS, default="formation")
    group = models.CharField(
        max_length=pack.NAME_LENGTH,
        blank=True,
        help_text="Such as Skills. Players can choose from a group, and a formula can count it.",
    )
    most_copies = models.PositiveIntegerField(default=1, validators=FIGURES)
    any_number = models.BooleanField("any number of copies", default=False)
    value = PointsField(default=0, help_text="For a formula, such as a rating.")
    effects = models.JSONField(default=list, blank=True)
    fighting = models.CharField(
        "its formation",
        max_length=12,
        choices=choices_of(
            pack.Fighting, "Fights", "Misses battles", "Is out until it loses this", "Is gone"
        ),
        default="fights",
    )
    battles_missed = models.PositiveIntegerField(
        default=1, validators=FIGURES, help_text="If it misses battles. The trait then ends."
    )
    is_unique = models.BooleanField(
        "one in the campaign",
        default=False,
        help_text="One force holds it at a time, and it can be at stake in a battle.",
    )


class RollTable(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="roll_tables")
    dice = models.CharField(
        max_length=pack.NAME_LENGTH,
        blank=True,
        validators=[validate_dice],
        help_text="D6, 2D6, D66 or D20. With neither dice nor a counter, the player chooses a row.",
    )
    by_counter = Reference("or look up", to="balances", blank=True)
    rows = models.JSONField(default=list, blank=True)


class Step(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="steps")
    when = models.CharField(
        max_length=12,
        choices=choices_of(
            pack.When,
            "On enlisting",
            "After any battle",
            "After a win",
            "After a loss",
            "On an award",
            "On reaching a level",
            "Each round",
            "On demand",
        ),
        default="battle",
    )
    holder = models.CharField("for", max_length=12, choices=HOLDERS, default="force")
    award = Reference(to="awards", blank=True)
    level = Reference("only at the level", to="levels", blank=True)
    kinds = References("only for the kinds", to="formation_kinds")
    for_each_figure = models.BooleanField("once for each figure", default=False)
    most_times = models.PositiveIntegerField(
        null=True, blank=True, validators=FIGURES, help_text="In a whole campaign."
    )
    cost = PointsField(default=0, help_text="Only on demand.")
    paid_in = Reference(to="balances", blank=True, help_text="Without one, the purse pays.")
    outcomes = models.JSONField(default=list, blank=True)
