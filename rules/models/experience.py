"""How formations gain and lose experience in a campaign."""

from django.db import models

from rules.engine import pack
from rules.models.fields import Reference, References, between, choices_of, share_field
from rules.models.formats import COUNT
from rules.models.rows import Row, RulesetRow, key_once
from rules.models.rulesets import Ruleset
from rules.models.units import FIGURES, QUANTITY


def _switch(label: str) -> Reference:
    return Reference(label, to="switches", blank=True)


class Experience(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="experience")
    die_sides = models.PositiveIntegerField(
        "sides of the die",
        null=True,
        blank=True,
        validators=between(1, 100),
        help_text="Rolled for starting experience. Without one, a formation starts at 0, or at "
        "what its entry says.",
    )
    no_wipe_outs = models.BooleanField("no wipe-outs", default=False)
    starting_bonus = models.IntegerField(
        default=0, validators=QUANTITY, help_text="Added to that roll."
    )
    commander_bonus = models.IntegerField(
        "Supreme Commander's bonus", default=0, validators=QUANTITY
    )
    wipe_out_modifier = models.IntegerField(
        default=0, validators=QUANTITY, help_text="Added to the fresh roll after a wipe-out."
    )
    leader_commands_switch = _switch("the army's leader is Supreme Commander")
    commander_rerolls_switch = _switch("that bonus applies to rerolls")
    benefits_accumulate_switch = _switch("benefits accumulate")
    net_change_switch = _switch("change is the net change")
    total_change_switch = _switch("change is added plus removed")
    round_loss_up_switch = _switch("a lost share is rounded up")
    reroll_never_raises_switch = _switch("reorganizing never raises experience")

    class Meta(RulesetRow.Meta):
        verbose_name = "set of experience rules"
        verbose_name_plural = "experience rules"


class FormationKind(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="formation_kinds")
    unit_types = References("every unit is of a type", to="unit_types")
    options = References("or has one of", to="options")
    headings = models.CharField(
        "or is under the headings",
        max_length=pack.SENTENCE_LENGTH,
        blank=True,
        help_text="In a published game. Put commas between them.",
    )
    is_default = models.BooleanField(
        "default", default=False, help_text="For a formation that fits no other kind."
    )


class Level(Row):
    ruleset_path = "kind__ruleset"

    kind = models.ForeignKey(FormationKind, models.CASCADE, related_name="levels")
    min_xp = models.PositiveIntegerField("from experience", default=0, validators=COUNT)
    benefit = models.CharField(max_length=pack.SENTENCE_LENGTH, blank=True)
    outgrown = models.BooleanField(
        default=False, help_text="Higher levels never keep this benefit."
    )
    honor_every = models.PositiveIntegerField(
        null=True,
        blank=True,
        validators=FIGURES,
        help_text="Gives a battle honor, and another for each so much more experience.",
    )

    class Meta(Row.Meta):
        constraints = key_once("kind")


class Award(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="awards")
    xp = models.IntegerField("experience", validators=QUANTITY, help_text="Negative for a loss.")
    kinds = References(to="formation_kinds", help_text="None ticked: every kind.")
    automatic = models.BooleanField(default=False, help_text="Given to all that fought.")
    max_count = models.PositiveIntegerField(
        "most times in one battle",
        default=1,
        validators=between(1, pack.MAX_AWARD_COUNT),
        help_text="Above 1, players say how often it was earned, and each time counts.",
    )
    most_for_a_side = models.PositiveIntegerField(null=True, blank=True, validators=FIGURES)
    outcomes = models.JSONField(default=list, blank=True)


class Tier(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="tiers")
    over = share_field(
        "for a change of more than", help_text="A share of the points last fielded, such as 10%."
    )
    penalty = models.CharField(
        max_length=12,
        choices=choices_of(pack.Penalty, "Lose a roll of the die", "Lose a share", "Roll afresh"),
    )
    share_lost = share_field(default="0%")

    class Meta(RulesetRow.Meta):
        verbose_name = "reorganization tier"
