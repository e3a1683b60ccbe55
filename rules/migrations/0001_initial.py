import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import rules.models.fields
import rules.models.rulesets


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Option",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                (
                    "price",
                    rules.models.fields.PointsField(
                        blank=True,
                        decimal_places=4,
                        help_text="0 if free, negative for a discount. In a grid, it fills the empty cells.",
                        max_digits=12,
                        null=True,
                    ),
                ),
                (
                    "prices",
                    models.JSONField(
                        default=dict, editable=False, help_text="By the column's key."
                    ),
                ),
                (
                    "per_figure",
                    models.BooleanField(default=False, help_text="Paid for every figure."),
                ),
                (
                    "formula",
                    models.CharField(
                        blank=True,
                        help_text="Only if a price will not do: what one costs, such as price + 2 * length, where length is the key of a number that players enter.",
                        max_length=300,
                        validators=[rules.models.fields.validate_formula],
                    ),
                ),
                (
                    "agreed",
                    models.BooleanField(
                        default=False, help_text="Its price is marked as agreed by the players."
                    ),
                ),
                (
                    "min_quantity",
                    models.IntegerField(
                        blank=True,
                        help_text="Empty: 1.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(-1000),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="least quantity",
                    ),
                ),
                (
                    "max_quantity",
                    models.IntegerField(
                        blank=True,
                        help_text="Empty: 99 in a table of quantities, otherwise 1.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(-1000),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="greatest quantity",
                    ),
                ),
                (
                    "repeatable",
                    models.BooleanField(
                        default=False,
                        help_text="Can be added several times, each with its own name and numbers.",
                    ),
                ),
                (
                    "preselected",
                    models.BooleanField(default=False, help_text="A new unit starts with it."),
                ),
                (
                    "automatic",
                    models.BooleanField(
                        default=False, help_text="Never picked: a condition grants it."
                    ),
                ),
                (
                    "banned",
                    models.BooleanField(
                        default=False, help_text="Still priced, but makes a unit illegal."
                    ),
                ),
                (
                    "tags",
                    rules.models.fields.References(
                        blank=True,
                        default=list,
                        help_text="Groups that other rules can refer to as a whole.",
                    ),
                ),
                (
                    "needs",
                    rules.models.fields.References(
                        blank=True,
                        default=list,
                        help_text="The unit, or its army, must have at least one of these.",
                        verbose_name="needs one of",
                    ),
                ),
                (
                    "excludes",
                    rules.models.fields.References(
                        blank=True,
                        default=list,
                        help_text="The unit may have none of these.",
                        verbose_name="cannot go with",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "content_hash",
                    models.CharField(max_length=64, primary_key=True, serialize=False),
                ),
                ("document", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Edition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("note", models.TextField(blank=True, max_length=4000)),
                ("published_at", models.DateTimeField(auto_now_add=True)),
                (
                    "published_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["ruleset_id", "-number"],
            },
        ),
        migrations.CreateModel(
            name="Effect",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("stat", rules.models.fields.Reference(max_length=60)),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("set", "Sets it (the highest wins)"),
                            ("add", "Adds, and stacks"),
                            ("bonus", "Adds, but only the best counts"),
                            ("text", "Shows text instead"),
                        ],
                        default="set",
                        max_length=12,
                        verbose_name="how",
                    ),
                ),
                (
                    "value",
                    models.CharField(
                        help_text="A number, or a formula of quantity, figures and the parameters. In text, write them in braces: {quantity}D8.",
                        max_length=300,
                    ),
                ),
                (
                    "option",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="effects",
                        to="rules.option",
                    ),
                ),
            ],
            options={
                "verbose_name": "effect on the profile",
                "verbose_name_plural": "effects on the profile",
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Ruleset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        help_text="Its name in addresses and files. It cannot change once published.",
                        max_length=60,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "credits",
                    models.TextField(
                        blank=True,
                        help_text="Who wrote the rules. Shown in the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("private", "Private: only its organizers"),
                            ("link", "By link: whoever you send the link to"),
                            ("public", "Public: listed for everyone on this site"),
                        ],
                        default="private",
                        max_length=12,
                        verbose_name="who can play it",
                    ),
                ),
                (
                    "link",
                    models.CharField(
                        default=rules.models.rulesets.new_link, editable=False, max_length=40
                    ),
                ),
                (
                    "edited_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "live",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.edition",
                    ),
                ),
                (
                    "organizers",
                    models.ManyToManyField(
                        blank=True, related_name="organized_rulesets", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "original",
                    models.ForeignKey(
                        editable=False,
                        help_text="What it was copied from, directly or through other copies.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.ruleset",
                    ),
                ),
                (
                    "players",
                    models.ManyToManyField(
                        editable=False,
                        help_text="Those who came by the link.",
                        related_name="joined_rulesets",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "correction",
                    models.ForeignKey(
                        editable=False,
                        help_text="A newer shipped pack, held back because organizers have edited the ruleset.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.snapshot",
                    ),
                ),
                (
                    "shipped",
                    models.ForeignKey(
                        editable=False,
                        help_text="The shipped pack that this ruleset last caught up with.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.snapshot",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="MissionCategory",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mission_categories",
                        to="rules.ruleset",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "mission categories",
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Limit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                (
                    "unit_types",
                    rules.models.fields.References(
                        blank=True, default=list, help_text="None ticked: every type."
                    ),
                ),
                (
                    "severity",
                    models.CharField(
                        choices=[
                            ("error", "Error: the army is illegal"),
                            ("warning", "Warning: it stays legal"),
                        ],
                        default="error",
                        max_length=12,
                    ),
                ),
                (
                    "message",
                    models.CharField(
                        blank=True,
                        help_text="What the player is told. Leave it empty to have it written for you.",
                        max_length=300,
                    ),
                ),
                (
                    "switch",
                    rules.models.fields.Reference(
                        blank=True, max_length=60, verbose_name="only while switched on"
                    ),
                ),
                (
                    "scope",
                    models.CharField(
                        choices=[("unit", "Each unit"), ("army", "The whole army")],
                        default="unit",
                        max_length=12,
                        verbose_name="counted in",
                    ),
                ),
                ("counts", rules.models.fields.References(blank=True, default=list)),
                (
                    "measure",
                    models.CharField(
                        choices=[
                            ("quantity", "How many"),
                            ("points", "Points spent"),
                            ("drawbacks", "Points given back"),
                        ],
                        default="quantity",
                        max_length=12,
                    ),
                ),
                ("maximum", rules.models.fields.PointsField(decimal_places=4, max_digits=12)),
                (
                    "per_figures",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Rounded down. Empty: the maximum is the same at any size.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="for every (figures)",
                    ),
                ),
                (
                    "extra_when",
                    rules.models.fields.References(
                        blank=True, default=list, verbose_name="when the unit has one of"
                    ),
                ),
                (
                    "extra_counts",
                    rules.models.fields.References(
                        blank=True, default=list, verbose_name="and only for"
                    ),
                ),
                (
                    "extra_per_figure",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="each figure may have this many more",
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="limits",
                        to="rules.ruleset",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="FormationKind",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                (
                    "unit_types",
                    rules.models.fields.References(
                        blank=True, default=list, verbose_name="every unit is of a type"
                    ),
                ),
                (
                    "options",
                    rules.models.fields.References(
                        blank=True, default=list, verbose_name="or has one of"
                    ),
                ),
                (
                    "is_default",
                    models.BooleanField(
                        default=False,
                        help_text="For a formation that fits no other kind.",
                        verbose_name="default",
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="formation_kinds",
                        to="rules.ruleset",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Format",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                (
                    "default_cap",
                    models.PositiveIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000),
                        ]
                    ),
                ),
                (
                    "uses_factions",
                    models.BooleanField(
                        default=False, help_text="Every unit comes from the roster of one faction."
                    ),
                ),
                (
                    "min_leaders",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="fewest leaders",
                    ),
                ),
                (
                    "max_leaders",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Empty: any number.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="most leaders",
                    ),
                ),
                (
                    "leaders_must_join",
                    models.BooleanField(default=False, verbose_name="leaders must join a unit"),
                ),
                (
                    "leader_quota_switch",
                    rules.models.fields.Reference(
                        blank=True,
                        max_length=60,
                        verbose_name="leaders count toward their parent's quota while",
                    ),
                ),
                (
                    "support_share",
                    models.CharField(
                        default="0%",
                        help_text="A share of the cap, such as 30% or 1/3. At 0% the format has no support cards.",
                        max_length=24,
                        validators=[rules.models.fields.validate_share],
                        verbose_name="support cards cost at most",
                    ),
                ),
                (
                    "cap_per_support_card",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Rounded down. Empty: any number.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="one support card for every (points of the cap)",
                    ),
                ),
                (
                    "missions_per_category",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="formats",
                        to="rules.ruleset",
                    ),
                ),
            ],
            options={
                "verbose_name": "army format",
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Faction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                (
                    "command_value",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="Command Value",
                    ),
                ),
                (
                    "tactical_points",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="Tactical Point Pool",
                    ),
                ),
                (
                    "only",
                    rules.models.fields.References(
                        blank=True,
                        default=list,
                        help_text="In each table that you choose from here, the other rows are forbidden.",
                        verbose_name="limited to",
                    ),
                ),
                (
                    "bans",
                    rules.models.fields.References(
                        blank=True, default=list, verbose_name="may not take"
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="factions",
                        to="rules.ruleset",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Experience",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                (
                    "die_sides",
                    models.PositiveIntegerField(
                        help_text="Rolled for starting experience.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="sides of the die",
                    ),
                ),
                (
                    "starting_bonus",
                    models.IntegerField(
                        default=0,
                        help_text="Added to that roll.",
                        validators=[
                            django.core.validators.MinValueValidator(-1000),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "commander_bonus",
                    models.IntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-1000),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="Supreme Commander's bonus",
                    ),
                ),
                (
                    "wipe_out_modifier",
                    models.IntegerField(
                        default=0,
                        help_text="Added to the fresh roll after a wipe-out.",
                        validators=[
                            django.core.validators.MinValueValidator(-1000),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "leader_commands_switch",
                    rules.models.fields.Reference(
                        blank=True,
                        max_length=60,
                        verbose_name="the army's leader is Supreme Commander",
                    ),
                ),
                (
                    "commander_rerolls_switch",
                    rules.models.fields.Reference(
                        blank=True, max_length=60, verbose_name="that bonus applies to rerolls"
                    ),
                ),
                (
                    "benefits_accumulate_switch",
                    rules.models.fields.Reference(
                        blank=True, max_length=60, verbose_name="benefits accumulate"
                    ),
                ),
                (
                    "net_change_switch",
                    rules.models.fields.Reference(
                        blank=True, max_length=60, verbose_name="change is the net change"
                    ),
                ),
                (
                    "total_change_switch",
                    rules.models.fields.Reference(
                        blank=True, max_length=60, verbose_name="change is added plus removed"
                    ),
                ),
                (
                    "round_loss_up_switch",
                    rules.models.fields.Reference(
                        blank=True, max_length=60, verbose_name="a lost share is rounded up"
                    ),
                ),
                (
                    "reroll_never_raises_switch",
                    rules.models.fields.Reference(
                        blank=True,
                        max_length=60,
                        verbose_name="reorganizing never raises experience",
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="experience",
                        to="rules.ruleset",
                    ),
                ),
            ],
            options={
                "verbose_name": "set of experience rules",
                "verbose_name_plural": "experience rules",
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="edition",
            name="ruleset",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="editions",
                to="rules.ruleset",
            ),
        ),
        migrations.CreateModel(
            name="Condition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                (
                    "unit_types",
                    rules.models.fields.References(
                        blank=True, default=list, help_text="None ticked: every type."
                    ),
                ),
                (
                    "severity",
                    models.CharField(
                        choices=[
                            ("error", "Error: the army is illegal"),
                            ("warning", "Warning: it stays legal"),
                        ],
                        default="error",
                        max_length=12,
                    ),
                ),
                (
                    "message",
                    models.CharField(
                        blank=True,
                        help_text="What the player is told. Leave it empty to have it written for you.",
                        max_length=300,
                    ),
                ),
                (
                    "switch",
                    rules.models.fields.Reference(
                        blank=True, max_length=60, verbose_name="only while switched on"
                    ),
                ),
                (
                    "when",
                    rules.models.fields.References(
                        blank=True,
                        default=list,
                        help_text="Empty: whatever the unit has.",
                        verbose_name="has one of",
                    ),
                ),
                (
                    "min_figures",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="has at least (figures)",
                    ),
                ),
                (
                    "max_figures",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="has at most (figures)",
                    ),
                ),
                (
                    "needs",
                    rules.models.fields.References(
                        blank=True, default=list, verbose_name="needs one of"
                    ),
                ),
                (
                    "excludes",
                    rules.models.fields.References(
                        blank=True, default=list, verbose_name="cannot have"
                    ),
                ),
                (
                    "grants",
                    rules.models.fields.References(
                        blank=True, default=list, verbose_name="is given, and pays for"
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="conditions",
                        to="rules.ruleset",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Award",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                (
                    "xp",
                    models.IntegerField(
                        help_text="Negative for a loss.",
                        validators=[
                            django.core.validators.MinValueValidator(-1000),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="experience",
                    ),
                ),
                (
                    "kinds",
                    rules.models.fields.References(
                        blank=True, default=list, help_text="None ticked: every kind."
                    ),
                ),
                (
                    "automatic",
                    models.BooleanField(default=False, help_text="Given to all that fought."),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="awards",
                        to="rules.ruleset",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ArmyRule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                (
                    "unit_types",
                    rules.models.fields.References(
                        blank=True, default=list, help_text="None ticked: every type."
                    ),
                ),
                (
                    "severity",
                    models.CharField(
                        choices=[
                            ("error", "Error: the army is illegal"),
                            ("warning", "Warning: it stays legal"),
                        ],
                        default="error",
                        max_length=12,
                    ),
                ),
                (
                    "message",
                    models.CharField(
                        blank=True,
                        help_text="What the player is told. Leave it empty to have it written for you.",
                        max_length=300,
                    ),
                ),
                (
                    "switch",
                    rules.models.fields.Reference(
                        blank=True, max_length=60, verbose_name="only while switched on"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("all-or-none", "If one unit has one of these, all must"),
                            (
                                "not-above-leader",
                                "No unit's is further down its table than the army leader's",
                            ),
                            (
                                "leader-matches",
                                "A leader and the unit it joins have the same of these",
                            ),
                        ],
                        max_length=20,
                    ),
                ),
                ("options", rules.models.fields.References(blank=True, default=list)),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="army_rules",
                        to="rules.ruleset",
                    ),
                ),
            ],
            options={
                "verbose_name": "army-wide rule",
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="edition",
            name="snapshot",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="rules.snapshot"
            ),
        ),
        migrations.CreateModel(
            name="Stat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                (
                    "unit_types",
                    rules.models.fields.References(
                        blank=True, default=list, help_text="None ticked: every type."
                    ),
                ),
                (
                    "base",
                    rules.models.fields.PointsField(
                        blank=True,
                        decimal_places=4,
                        help_text="Before any effect. Empty: shown only if something sets it.",
                        max_digits=12,
                        null=True,
                    ),
                ),
                ("prefix", models.CharField(blank=True, help_text="The D of D8.", max_length=80)),
                ("suffix", models.CharField(blank=True, help_text='The " of 6".', max_length=80)),
                (
                    "signed",
                    models.BooleanField(
                        default=False, help_text="Shown as +2 or −1, and hidden at 0."
                    ),
                ),
                (
                    "joins_previous",
                    models.BooleanField(
                        default=False,
                        help_text="Shown after the stat before it, with a slash between.",
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stats",
                        to="rules.ruleset",
                    ),
                ),
            ],
            options={
                "verbose_name": "profile stat",
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SupportCard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                ("price", rules.models.fields.PointsField(decimal_places=4, max_digits=12)),
                (
                    "factions",
                    rules.models.fields.References(
                        blank=True, default=list, help_text="None ticked: every faction."
                    ),
                ),
                (
                    "max_copies",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Empty: any number.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="most copies",
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="support_cards",
                        to="rules.ruleset",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Switch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                ("on", models.BooleanField(default=False)),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="switches",
                        to="rules.ruleset",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "switches",
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                (
                    "scope",
                    models.CharField(
                        choices=[("unit", "Each unit"), ("army", "The whole army")],
                        default="unit",
                        max_length=12,
                        verbose_name="chosen for",
                    ),
                ),
                (
                    "unit_types",
                    rules.models.fields.References(
                        blank=True,
                        default=list,
                        help_text="The types that pick from it. For an army setting, the types that each pay for it; with none ticked, the army pays once.",
                    ),
                ),
                (
                    "picking",
                    models.CharField(
                        choices=[
                            ("one", "Exactly one"),
                            ("at-most-one", "At most one"),
                            ("each-once", "Each once"),
                            ("quantities", "Quantities"),
                        ],
                        default="each-once",
                        help_text="Exactly one suits a main weapon, Each once a list of upgrades, and Quantities whatever a unit can take several of.",
                        max_length=12,
                        verbose_name="players pick",
                    ),
                ),
                (
                    "column_table",
                    rules.models.fields.Reference(
                        blank=True,
                        help_text="Makes this a grid, with a column for each row of that table. Save to see them.",
                        max_length=60,
                        verbose_name="prices depend on",
                    ),
                ),
                (
                    "row_suffix",
                    models.CharField(
                        blank=True,
                        help_text="With “morale”, the row High reads “High morale” on a bill.",
                        max_length=80,
                        verbose_name="word after each name",
                    ),
                ),
                (
                    "quantity_name",
                    models.CharField(
                        blank=True, help_text="What a quantity counts, such as Dice.", max_length=80
                    ),
                ),
                (
                    "includes_base_cost",
                    models.BooleanField(
                        default=False,
                        help_text="A pick from it is paid in place of the unit type's base cost.",
                    ),
                ),
                (
                    "in_profile",
                    models.BooleanField(
                        default=False, help_text="List its picks in a unit's profile."
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="rules.ruleset",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="option",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="options",
                to="rules.table",
            ),
        ),
        migrations.CreateModel(
            name="Tag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                (
                    "exclusive",
                    models.BooleanField(
                        default=False,
                        help_text="A unit may have only one of the options with this tag.",
                    ),
                ),
                (
                    "shown",
                    models.BooleanField(
                        default=False, help_text="Players see it beside each option."
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tags",
                        to="rules.ruleset",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Tier",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                (
                    "over",
                    models.CharField(
                        help_text="A share of the points last fielded, such as 10%.",
                        max_length=24,
                        validators=[rules.models.fields.validate_share],
                        verbose_name="for a change of more than",
                    ),
                ),
                (
                    "penalty",
                    models.CharField(
                        choices=[
                            ("lose-die", "Lose a roll of the die"),
                            ("lose-share", "Lose a share"),
                            ("reroll", "Roll afresh"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "share_lost",
                    models.CharField(
                        default="0%", max_length=24, validators=[rules.models.fields.validate_share]
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tiers",
                        to="rules.ruleset",
                    ),
                ),
            ],
            options={
                "verbose_name": "reorganization tier",
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="UnitType",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("troops", "Troops: a leader can join them"),
                            ("leader", "Leader"),
                            ("structure", "Structure: nobody joins it"),
                        ],
                        default="troops",
                        max_length=12,
                    ),
                ),
                (
                    "base_cost",
                    rules.models.fields.PointsField(
                        decimal_places=4,
                        default=0,
                        help_text="What it costs before any option.",
                        max_digits=12,
                    ),
                ),
                (
                    "min_figures",
                    models.PositiveIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="fewest figures",
                    ),
                ),
                (
                    "max_figures",
                    models.PositiveIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="most figures",
                    ),
                ),
                (
                    "starting_figures",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="In a new unit. Empty: the fewest.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "priced_per_figure",
                    models.BooleanField(
                        default=False,
                        help_text="The figures are identical, and each pays for everything.",
                    ),
                ),
                (
                    "floor",
                    models.CharField(
                        choices=[
                            ("base-cost", "Its base cost"),
                            ("fixed", "A fixed number of points"),
                        ],
                        default="base-cost",
                        help_text="Discounts stop here. Counted for each figure if it is priced per figure.",
                        max_length=12,
                        verbose_name="lowest price",
                    ),
                ),
                (
                    "floor_points",
                    rules.models.fields.PointsField(
                        decimal_places=4,
                        default=0,
                        max_digits=12,
                        verbose_name="fixed lowest price",
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="unit_types",
                        to="rules.ruleset",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                ("unit_type", rules.models.fields.Reference(max_length=60)),
                (
                    "min_share",
                    models.CharField(
                        default="0%",
                        help_text="A share of the cap, such as 30% or 1/3.",
                        max_length=24,
                        validators=[rules.models.fields.validate_share],
                        verbose_name="minimum quota",
                    ),
                ),
                (
                    "max_share",
                    models.CharField(
                        default="100%",
                        help_text="A share of the cap, such as 30% or 1/3.",
                        max_length=24,
                        validators=[rules.models.fields.validate_share],
                        verbose_name="maximum quota",
                    ),
                ),
                (
                    "joins",
                    rules.models.fields.References(
                        blank=True,
                        default=list,
                        help_text="For a leader: its possible parents.",
                        verbose_name="may join",
                    ),
                ),
                ("design", models.JSONField(editable=False, null=True)),
                (
                    "min_figures",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="fewest figures",
                    ),
                ),
                (
                    "max_figures",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="most figures",
                    ),
                ),
                (
                    "only",
                    rules.models.fields.References(
                        blank=True,
                        default=list,
                        help_text="In each table that you choose from here, the other rows are forbidden.",
                        verbose_name="limited to",
                    ),
                ),
                (
                    "bans",
                    rules.models.fields.References(
                        blank=True, default=list, verbose_name="may not take"
                    ),
                ),
                (
                    "locked_tables",
                    rules.models.fields.References(
                        blank=True, default=list, help_text="These stay as in the starting design."
                    ),
                ),
                (
                    "locked",
                    models.BooleanField(
                        default=False, help_text="Players cannot change the design at all."
                    ),
                ),
                (
                    "faction",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="rules.faction",
                    ),
                ),
            ],
            options={
                "verbose_name": "roster entry",
                "verbose_name_plural": "roster entries",
                "ordering": ["position", "id"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("faction", "key"), name="entry_key_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Level",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                (
                    "min_xp",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="from experience",
                    ),
                ),
                ("benefit", models.CharField(blank=True, max_length=300)),
                (
                    "outgrown",
                    models.BooleanField(
                        default=False, help_text="Higher levels never keep this benefit."
                    ),
                ),
                (
                    "honor_every",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Gives a battle honor, and another for each so much more experience.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                (
                    "kind",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="levels",
                        to="rules.formationkind",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("kind", "key"), name="level_key_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Mission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        blank=True,
                        help_text="How armies and other rows refer to it. Made from the name if left empty; fixed once saved.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("description", models.TextField(blank=True, max_length=4000)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("as-written", "As written"),
                            ("ruling", "Ruling"),
                            ("example", "Example"),
                        ],
                        default="as-written",
                        help_text="Whether it is in the game's own text, a reading of that text, or made up.",
                        max_length=12,
                    ),
                ),
                (
                    "note",
                    models.TextField(
                        blank=True,
                        help_text="A ruling or remark for the rulebook.",
                        max_length=4000,
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Leaves it out of new editions. An army that has it keeps it, flagged.",
                    ),
                ),
                ("published", models.BooleanField(default=False, editable=False)),
                (
                    "category",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="missions",
                        to="rules.missioncategory",
                    ),
                ),
            ],
            options={
                "verbose_name": "mission card",
                "ordering": ["position", "id"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("category", "key"), name="mission_key_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Parameter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Lower numbers come first. Leave it empty to go last.",
                        verbose_name="order",
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.CharField(
                        help_text="Its name in formulas. Made from the name if left empty.",
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[a-z0-9]+(-[a-z0-9]+)*\\Z",
                                "Use small letters and digits, joined by single hyphens.",
                            )
                        ],
                    ),
                ),
                ("unit", models.CharField(blank=True, help_text="Such as inches.", max_length=80)),
                (
                    "minimum",
                    rules.models.fields.PointsField(decimal_places=4, default=0, max_digits=12),
                ),
                ("maximum", rules.models.fields.PointsField(decimal_places=4, max_digits=12)),
                (
                    "step",
                    rules.models.fields.PointsField(
                        blank=True,
                        decimal_places=4,
                        help_text="1 for whole numbers, empty for any. From 0 to 1 in steps of 1 is a tick box.",
                        max_digits=12,
                        null=True,
                    ),
                ),
                (
                    "default",
                    rules.models.fields.PointsField(decimal_places=4, default=0, max_digits=12),
                ),
                (
                    "required",
                    models.BooleanField(default=False, help_text="The API must be given a value."),
                ),
                (
                    "option",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parameters",
                        to="rules.option",
                    ),
                ),
            ],
            options={
                "verbose_name": "number that players enter",
                "verbose_name_plural": "numbers that players enter",
                "ordering": ["position", "id"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("option", "key"), name="parameter_key_once")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="missioncategory",
            constraint=models.UniqueConstraint(
                fields=("ruleset", "key"), name="missioncategory_key_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="limit",
            constraint=models.UniqueConstraint(fields=("ruleset", "key"), name="limit_key_once"),
        ),
        migrations.AddConstraint(
            model_name="formationkind",
            constraint=models.UniqueConstraint(
                fields=("ruleset", "key"), name="formationkind_key_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="format",
            constraint=models.UniqueConstraint(fields=("ruleset", "key"), name="format_key_once"),
        ),
        migrations.AddConstraint(
            model_name="faction",
            constraint=models.UniqueConstraint(fields=("ruleset", "key"), name="faction_key_once"),
        ),
        migrations.AddConstraint(
            model_name="experience",
            constraint=models.UniqueConstraint(
                fields=("ruleset", "key"), name="experience_key_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="condition",
            constraint=models.UniqueConstraint(
                fields=("ruleset", "key"), name="condition_key_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="award",
            constraint=models.UniqueConstraint(fields=("ruleset", "key"), name="award_key_once"),
        ),
        migrations.AddConstraint(
            model_name="armyrule",
            constraint=models.UniqueConstraint(fields=("ruleset", "key"), name="armyrule_key_once"),
        ),
        migrations.AddConstraint(
            model_name="edition",
            constraint=models.UniqueConstraint(
                fields=("ruleset", "number"), name="edition_number_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="stat",
            constraint=models.UniqueConstraint(fields=("ruleset", "key"), name="stat_key_once"),
        ),
        migrations.AddConstraint(
            model_name="supportcard",
            constraint=models.UniqueConstraint(
                fields=("ruleset", "key"), name="supportcard_key_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="switch",
            constraint=models.UniqueConstraint(fields=("ruleset", "key"), name="switch_key_once"),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(fields=("ruleset", "key"), name="table_key_once"),
        ),
        migrations.AddConstraint(
            model_name="option",
            constraint=models.UniqueConstraint(fields=("table", "key"), name="option_key_once"),
        ),
        migrations.AddConstraint(
            model_name="tag",
            constraint=models.UniqueConstraint(fields=("ruleset", "key"), name="tag_key_once"),
        ),
        migrations.AddConstraint(
            model_name="tier",
            constraint=models.UniqueConstraint(fields=("ruleset", "key"), name="tier_key_once"),
        ),
        migrations.AddConstraint(
            model_name="unittype",
            constraint=models.UniqueConstraint(fields=("ruleset", "key"), name="unittype_key_once"),
        ),
    ]
