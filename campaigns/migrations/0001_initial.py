import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.models.campaigns
import rules.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("armies", "0001_initial"),
        ("rules", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Lineup",
            fields=[
                (
                    "content_hash",
                    models.CharField(max_length=64, primary_key=True, serialize=False),
                ),
                ("document", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("format", models.CharField(max_length=60)),
                ("cap", models.PositiveIntegerField()),
                (
                    "invitation",
                    models.CharField(
                        default=campaigns.models.campaigns.new_secret, max_length=40, unique=True
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.edition",
                    ),
                ),
                (
                    "first_edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.edition",
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at"],
            },
        ),
        migrations.CreateModel(
            name="Force",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "claim",
                    models.CharField(
                        default=campaigns.models.campaigns.new_secret, max_length=40, unique=True
                    ),
                ),
                (
                    "first_revision",
                    models.PositiveIntegerField(default=0, help_text="The army's, on enlisting."),
                ),
                ("enlisted_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("left_at", models.DateTimeField(null=True)),
                (
                    "army",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="forces",
                        to="armies.army",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="forces",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        help_text="Empty until claimed.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="forces",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Formation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "is_named",
                    models.BooleanField(
                        default=True, help_text="If not, it follows its first unit's name."
                    ),
                ),
                ("first_kind", models.CharField(max_length=60)),
                (
                    "first_points",
                    rules.models.fields.PointsField(
                        decimal_places=4,
                        help_text="Only for a formation without units.",
                        max_digits=12,
                        null=True,
                    ),
                ),
                ("starts_with_commander", models.BooleanField(default=False)),
                (
                    "honors",
                    models.JSONField(
                        default=list, help_text="Its player's names for them, in order."
                    ),
                ),
                ("disbanded_at", models.DateTimeField(null=True)),
                (
                    "first_edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.edition",
                    ),
                ),
                (
                    "force",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="formations",
                        to="campaigns.force",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="force",
            name="commander",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.formation",
            ),
        ),
        migrations.CreateModel(
            name="Die",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("start", "Start"),
                            ("wipe-out", "Wipe-out"),
                            ("reorganization", "Reorganization"),
                        ],
                        max_length=15,
                    ),
                ),
                ("event_token", models.CharField(blank=True, max_length=20)),
                ("value", models.PositiveSmallIntegerField()),
                ("at_the_table", models.BooleanField(help_text="Otherwise the server rolled it.")),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "formation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="dice",
                        to="campaigns.formation",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "dice",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        help_text="Names it from its preview on, as dice need.", max_length=20
                    ),
                ),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("battle", "Battle"),
                            ("reorganization", "Reorganization"),
                            ("adjustment", "Adjustment"),
                            ("kind", "Kind"),
                            ("commander", "Commander"),
                            ("edition", "Edition"),
                        ],
                        max_length=15,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("reported", "Reported"),
                            ("declined", "Declined"),
                            ("logged", "Logged"),
                            ("void", "Void"),
                        ],
                        default="logged",
                        max_length=10,
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                (
                    "at",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="When it happened at the table.",
                    ),
                ),
                (
                    "notes",
                    models.TextField(
                        blank=True, help_text="A battle's notes, or an adjustment's reason."
                    ),
                ),
                ("scenario", models.CharField(blank=True, max_length=80)),
                (
                    "added",
                    rules.models.fields.PointsField(
                        decimal_places=4,
                        default=0,
                        help_text="Without units: on top of its base.",
                        max_digits=12,
                    ),
                ),
                (
                    "removed",
                    rules.models.fields.PointsField(decimal_places=4, default=0, max_digits=12),
                ),
                (
                    "assessment",
                    models.JSONField(
                        help_text="Added, removed and fielded, as confirmed.", null=True
                    ),
                ),
                ("xp", models.IntegerField(default=0)),
                (
                    "kind",
                    models.CharField(blank=True, help_text="Empty: as proposed.", max_length=60),
                ),
                (
                    "actor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "base",
                    models.ForeignKey(
                        help_text="The reorganization that it had last fielded.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.event",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        help_text="It is judged under this.",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.edition",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="armies.match",
                    ),
                ),
                (
                    "force",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.force",
                    ),
                ),
                (
                    "formation",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="campaigns.formation",
                    ),
                ),
                (
                    "lineup",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.lineup",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_host", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="campaign_seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Posting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("unit_key", models.CharField(max_length=64)),
                ("since", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "formation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="postings",
                        to="campaigns.formation",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("write_id", models.CharField(max_length=100)),
                ("verb", models.CharField(max_length=30)),
                ("corrections", models.JSONField(default=list)),
                ("consequences", models.JSONField(default=list)),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "actor",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="records",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="records",
                        to="campaigns.event",
                    ),
                ),
                (
                    "force",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.force",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("kind", models.CharField(max_length=60)),
                ("awards", models.JSONField(default=list)),
                ("wiped_out", models.BooleanField(default=False)),
                (
                    "battle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="campaigns.event",
                    ),
                ),
                (
                    "formation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="campaigns.formation",
                    ),
                ),
                (
                    "lineup",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="campaigns.lineup",
                    ),
                ),
            ],
            options={
                "ordering": ["formation_id"],
            },
        ),
        migrations.CreateModel(
            name="Side",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("army_revision", models.PositiveIntegerField(null=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[("won", "Won"), ("drew", "Drew"), ("lost", "Lost")],
                        max_length=4,
                    ),
                ),
                (
                    "battle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="campaigns.event",
                    ),
                ),
                (
                    "force",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="campaigns.force",
                    ),
                ),
            ],
            options={
                "ordering": ["force_id"],
            },
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(
                fields=("campaign", "token"), name="event_token_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                fields=("campaign", "user"), name="in_campaign_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.UniqueConstraint(fields=("actor", "write_id"), name="record_once"),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(fields=("battle", "formation"), name="fights_once"),
        ),
        migrations.AddConstraint(
            model_name="side",
            constraint=models.UniqueConstraint(fields=("battle", "force"), name="side_once"),
        ),
    ]
