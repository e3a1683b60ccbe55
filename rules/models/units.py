"""What units are made of, and what it costs."""

from django.db import models

from rules.engine import MAX_COLUMNS, pack
from rules.models.fields import (
    PointsField,
    Reference,
    References,
    between,
    choices_of,
    validate_formula,
)
from rules.models.rows import Part, Row, RulesetRow, key_once
from rules.models.rulesets import Ruleset, validate_key

FIGURES = between(1, pack.MAX_FIGURES)
QUANTITY = between(-pack.MAX_QUANTITY, pack.MAX_QUANTITY)


class UnitType(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="unit_types")
    role = models.CharField(
        max_length=12,
        choices=choices_of(
            pack.Role, "Troops: a leader can join them", "Leader", "Structure: nobody joins it"
        ),
        default=pack.Role.TROOPS.value,
    )
    base_cost = PointsField(default=0, help_text="What it costs before any option.")
    min_figures = models.PositiveIntegerField("fewest figures", default=1, validators=FIGURES)
    max_figures = models.PositiveIntegerField("most figures", default=1, validators=FIGURES)
    starting_figures = models.PositiveIntegerField(
        null=True, blank=True, validators=FIGURES, help_text="In a new unit. Empty: the fewest."
    )
    priced_per_figure = models.BooleanField(
        default=False, help_text="The figures are identical, and each pays for everything."
    )
    floor = models.CharField(
        "lowest price",
        max_length=12,
        choices=choices_of(pack.Floor, "Its base cost", "A fixed number of points"),
        default=pack.Floor.BASE_COST.value,
        help_text="Discounts stop here. Counted for each figure if it is priced per figure.",
    )
    floor_points = PointsField("fixed lowest price", default=0)


class Stat(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="stats")
    unit_types = References(to="unit_types", help_text="None ticked: every type.")
    base = PointsField(
        null=True,
        blank=True,
        help_text="Before any effect. Empty: shown only if something sets it.",
    )
    prefix = models.CharField(max_length=pack.NAME_LENGTH, blank=True, help_text="The D of D8.")
    suffix = models.CharField(max_length=pack.NAME_LENGTH, blank=True, help_text='The " of 6".')
    signed = models.BooleanField(default=False, help_text="Shown as +2 or −1, and hidden at 0.")
    joins_previous = models.BooleanField(
        default=False, help_text="Shown after the stat before it, with a slash between."
    )

    class Meta(RulesetRow.Meta):
        verbose_name = "profile stat"


class Tag(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="tags")
    exclusive = models.BooleanField(
        default=False, help_text="A unit may have only one of the options with this tag."
    )
    shown = models.BooleanField(default=False, help_text="Players see it beside each option.")


class Purchase(Row):
    """What an entry or an option brings to its unit. ``rules.imports`` reads and writes these."""

    categories = References(to="categories")
    contains = models.JSONField(default=list, blank=True)
    gives = models.JSONField(default=list, blank=True)
    takes = models.JSONField(default=list, blank=True)
    datasheets = References(to="datasheets")
    commander = models.BooleanField(
        "Supreme Commander",
        default=False,
        help_text="In a campaign, its formation is the Supreme Commander's.",
    )

    class Meta(Row.Meta):
        abstract = True


class Table(RulesetRow):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="tables")
    scope = models.CharField(
        "chosen for",
        max_length=12,
        choices=choices_of(pack.Scope, "Each unit", "The whole army"),
        default=pack.Scope.UNIT.value,
    )
    unit_types = References(
        to="unit_types",
        help_text="The types that pick from it. For an army setting, the types that each pay "
        "for it; with none ticked, the army pays once.",
    )
    picking = models.CharField(
        "players pick",
        max_length=12,
        choices=choices_of(pack.Picking, "Exactly one", "At most one", "Each once", "Quantities"),
        default=pack.Picking.EACH_ONCE.value,
        help_text="Exactly one suits a main weapon, Each once a list of upgrades, and Quantities "
        "whatever a unit can take several of.",
    )
    column_table = Reference(
        "prices depend on",
        to="tables",
        blank=True,
        help_text="Makes this a grid, with a column for each row of that table. Save to see them.",
    )
    row_suffix = models.CharField(
        "word after each name",
        max_length=pack.NAME_LENGTH,
        blank=True,
        help_text="With “morale”, the row High reads “High morale” on a bill.",
    )
    quantity_name = models.CharField(
        max_length=pack.NAME_LENGTH, blank=True, help_text="What a quantity counts, such as Dice."
    )
    includes_base_cost = models.BooleanField(
        default=False, help_text="A pick from it is paid in place of the unit type's base cost."
    )
    in_profile = models.BooleanField(default=False, help_text="List its picks in a unit's profile.")
    faction = Reference(
        "belongs to", to="factions", blank=True, help_text="Empty: any faction can use it."
    )
    for_one_entry = models.BooleanField(
        default=False,
        help_text="It holds one entry's choice of contents. Elsewhere, its options are "
        "found only as Table › Option.",
    )

    def column_rows(self) -> list["Option"]:
        """List the options that head this table's columns, if it is a grid. Retired ones too."""
        if not self.column_table:
            return []
        table = {"table__ruleset": self.ruleset_id, "table__key": self.column_table}
        return list(Option.objects.filter(**table)[: 2 * MAX_COLUMNS])


class Option(Purchase):
    ruleset_path = "table__ruleset"

    table = models.ForeignKey(Table, models.CASCADE, related_name="options")
    price = PointsField(
        null=True,
        blank=True,
        help_text="0 if free, negative for a discount. In a grid, it fills the empty cells.",
    )
    prices = models.JSONField(default=dict, editable=False, help_text="By the column's key.")
    per_figure = models.BooleanField(default=False, help_text="Paid for every figure.")
    formula = models.CharField(
        max_length=pack.SENTENCE_LENGTH,
        blank=True,
        validators=[validate_formula],
        help_text="Only if a price will not do: what one costs, such as price + 2 * length, "
        "where length is the key of a number that players enter.",
    )
    agreed = models.BooleanField(
        default=False, help_text="Its price is marked as agreed by the players."
    )
    min_quantity = models.IntegerField(
        "least quantity", null=True, blank=True, validators=QUANTITY, help_text="Empty: 1."
    )
    max_quantity = models.IntegerField(
        "greatest quantity",
        null=True,
        blank=True,
        validators=QUANTITY,
        help_text="Empty: 99 in a table of quantities, otherwise 1.",
    )
    repeatable = models.BooleanField(
        default=False, help_text="Can be added several times, each with its own name and numbers."
    )
    preselected = models.BooleanField(default=False, help_text="A new unit starts with it.")
    automatic = models.BooleanField(default=False, help_text="Never picked: a condition grants it.")
    banned = models.BooleanField(default=False, help_text="Still priced, but makes a unit illegal.")
    tags = References(to="tags", help_text="Groups that other rules can refer to as a whole.")
    needs = References(
        "needs one of",
        to="options",
        help_text="The unit, or its army, must have at least one of these.",
    )
    excludes = References(
        "cannot go with", to="options", help_text="The unit may have none of these."
    )
    bundle_size = models.PositiveIntegerField(
        "so many together", null=True, blank=True, validators=FIGURES, help_text="2 for a pair."
    )
    bundle_price = PointsField("then cost", null=True, blank=True)
    replaces = models.JSONField(default=list, blank=True)
    size = models.PositiveIntegerField(
        "makes the size",
        null=True,
        blank=True,
        validators=FIGURES,
        help_text="Multiplies what the entry contains, but not what options add.",
    )
    per_model = models.BooleanField(
        default=False, help_text="Paid for every model that the unit contains."
    )
    per_model_of = References(
        "only these models pay", to="datasheets", help_text="None: all of them."
    )
    free_quantity = models.PositiveIntegerField(
        "how many are free",
        default=0,
        validators=between(0, pack.MAX_QUANTITY),
        help_text="1 for “the first is free”, in each unit.",
    )
    leaves = References("takes the unit out of", to="categories")
    capacity = models.PositiveIntegerField(
        "each carries (models)",
        null=True,
        blank=True,
        validators=FIGURES,
        help_text="Makes it a transport. A unit may take no more than it can fill.",
    )
    carries = References("carries only", to="datasheets", help_text="None: any model.")
    just_enough = models.BooleanField(
        default=False,
        help_text="Players tick it, and get as many as it takes to carry the unit.",
    )

    class Meta(Row.Meta):
        constraints = key_once("table")


class Parameter(Part):
    """A number that players enter for an option, and that its formula can use."""

    ruleset_path = "option__table__ruleset"

    option = models.ForeignKey(Option, models.CASCADE, related_name="parameters")
    name = models.CharField(max_length=pack.NAME_LENGTH)
    key = models.CharField(
        max_length=pack.KEY_LENGTH,
        validators=[validate_key],
        help_text="Its name in formulas. Made from the name if left empty.",
    )
    unit = models.CharField(max_length=pack.NAME_LENGTH, blank=True, help_text="Such as inches.")
    minimum = PointsField(default=0)
    maximum = PointsField()
    step = PointsField(
        null=True,
        blank=True,
        help_text="1 for whole numbers, empty for any. From 0 to 1 in steps of 1 is a tick box.",
    )
    default = PointsField(default=0)
    required = models.BooleanField(default=False, help_text="The API must be given a value.")

    class Meta(Part.Meta):
        verbose_name = "number that players enter"
        verbose_name_plural = "numbers that players enter"
        constraints = key_once("option")

    def __str__(self) -> str:
        return self.name


class Effect(Part):
    ruleset_path = "option__table__ruleset"

    option = models.ForeignKey(Option, models.CASCADE, related_name="effects")
    stat = Reference(to="stats", blank=True)
    column = models.CharField("or column", max_length=pack.NAME_LENGTH, blank=True)
    datasheet = Reference("only of", to="datasheets", blank=True)
    mode = models.CharField(
        "how",
        max_length=12,
        choices=choices_of(
            pack.EffectMode,
            "Sets it (the highest wins)",
            "Adds, and stacks",
            "Adds, but only the best counts",
            "Shows text instead",
            "Adds text to a column",
        ),
        default=pack.EffectMode.SET.value,
    )
    value = models.CharField(
        max_length=pack.SENTENCE_LENGTH,
        help_text="A number, or a formula of quantity, figures and the parameters. "
        "In text, write them in braces: {quantity}D8.",
    )

    class Meta(Part.Meta):
        verbose_name = "effect on a stat or datasheet"
        verbose_name_plural = "effects on stats and datasheets"

    def __str__(self) -> str:
        return f"{self.stat or self.column}: {self.value}"
