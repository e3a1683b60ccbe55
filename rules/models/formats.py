"""How armies are put together: formats, factions and cards."""

from typing import Any

from django.db import models

from rules.engine import pack
from rules.models.fields import PointsField, Reference, References, between, share_field
from rules.models.rows import Row, RulesetRow, key_once
from rules.models.rulesets import Ruleset
from rules.models.units import FIGURES, Purchase

COUNT = between(0, pack.MAX_QUANTITY)
CAP = between(1, pack.MAX_CAP)
SHARE_HELP = "A share of the cap, such as 30% or 1/3."
ONLY_HELP = "In each table that you choose from here, the other rows are forbidden."


class Format(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="formats")
    default_cap = models.PositiveIntegerField(validators=CAP)
    uses_factions = models.BooleanField(
        default=False, help_text="Every unit comes from the roster of one faction."
    )
    min_leaders = models.PositiveIntegerField("fewest leaders", default=0, validators=COUNT)
    max_leaders = models.PositiveIntegerField(
        "most leaders", null=True, blank=True, validators=COUNT, help_text="Empty: any number."
    )
    leaders_must_join = models.BooleanField("leaders must join a unit", default=False)
    leader_quota_switch = Reference(
        "leaders count toward their parent's quota while", to="switches", blank=True
    )
    support_share = share_field(
        "support cards cost at most",
        default="0%",
        help_text=f"{SHARE_HELP} At 0% the format has no support cards.",
    )
    cap_per_support_card = models.PositiveIntegerField(
        "one support card for every (points of the cap)",
        null=True,
        blank=True,
        validators=CAP,
        help_text="Rounded down. Empty: any number.",
    )
    missions_per_category = models.PositiveIntegerField(default=0, validators=COUNT)
    skips_bid = models.BooleanField(
        "matches have no bid and no colors",
        default=False,
        help_text="A match is then set as soon as both lists are sealed.",
    )

    class Meta(RulesetRow.Meta):
        verbose_name = "army format"


class Faction(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="factions")
    command_value = models.PositiveIntegerField("Command Value", default=0, validators=COUNT)
    tactical_points = models.PositiveIntegerField(
        "Tactical Point Pool", default=0, validators=COUNT
    )
    only = References("limited to", to="options", help_text=ONLY_HELP)
    bans = References("may not take", to="options")
    datasheets = References(to="datasheets")


class Entry(Purchase):
    ruleset_path = "faction__ruleset"

    faction = models.ForeignKey(Faction, models.CASCADE, related_name="entries")
    unit_type = Reference(
        to="unit_types",
        blank=True,
        help_text="Only for a unit that players design: the type then gives its price and options.",
    )
    price = PointsField("cost", null=True, blank=True)
    options = models.JSONField(default=list, blank=True)
    max_copies = models.PositiveIntegerField(
        "at most, in an army",
        null=True,
        blank=True,
        validators=COUNT,
        help_text="Empty: any number.",
    )
    shared_with = References(to="factions", help_text="Other factions that can field it too.")
    min_share = share_field("minimum quota", default="0%", help_text=SHARE_HELP)
    max_share = share_field("maximum quota", default="100%", help_text=SHARE_HELP)
    joins = References("may join", to="entries", help_text="For a leader: its possible parents.")
    design = models.JSONField(null=True, editable=False)
    min_figures = models.PositiveIntegerField(
        "fewest figures", null=True, blank=True, validators=FIGURES
    )
    max_figures = models.PositiveIntegerField(
        "most figures", null=True, blank=True, validators=FIGURES
    )
    only = References("limited to", to="options", help_text=ONLY_HELP)
    bans = References("may not take", to="options")
    locked_tables = References(to="tables", help_text="These stay as in the starting design.")
    locked = models.BooleanField(
        default=False, help_text="Players cannot change the design at all."
    )
    starting_xp = models.PositiveIntegerField(
        "starting experience", default=0, blank=True, validators=COUNT
    )
    starts = models.JSONField("other starting values", default=list, blank=True)

    class Meta(Row.Meta):
        verbose_name = "roster entry"
        verbose_name_plural = "roster entries"
        constraints = key_once("faction")


class SupportCard(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="support_cards")
    price = PointsField()
    factions = References(to="factions", help_text="None ticked: every faction.")
    max_copies = models.PositiveIntegerField(
        "most copies", null=True, blank=True, validators=COUNT, help_text="Empty: any number."
    )


class MissionCategory(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="mission_categories")

    class Meta(RulesetRow.Meta):
        verbose_name_plural = "mission categories"


class Mission(Row):
    ruleset_path = "category__ruleset"

    category = models.ForeignKey(MissionCategory, models.CASCADE, related_name="missions")

    class Meta(Row.Meta):
        verbose_name = "mission card"
        constraints = key_once("category")

    def key_rivals(self) -> models.QuerySet[Any]:
        """Return the game's other missions, since an army names them without their categories."""
        return Mission.objects.filter(category__ruleset=self.category.ruleset_id).exclude(
            pk=self.pk
        )
