import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("rules", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Army",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("notes", models.TextField(blank=True)),
                ("format", models.CharField(max_length=60)),
                ("cap", models.PositiveIntegerField()),
                ("faction", models.CharField(blank=True, max_length=60)),
                ("settings", models.JSONField(default=list)),
                ("support", models.JSONField(default=list)),
                ("missions", models.JSONField(default=list)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "held_by",
                    models.CharField(
                        blank=True,
                        help_text="Names what has fixed its edition, format and cap and blocks its deletion.",
                        max_length=200,
                    ),
                ),
                ("is_public", models.BooleanField(db_index=True, default=False)),
                ("edit_link", models.CharField(max_length=40, null=True, unique=True)),
                ("view_link", models.CharField(max_length=40, null=True, unique=True)),
                (
                    "credit",
                    models.CharField(
                        blank=True, help_text="What it was forked from.", max_length=300
                    ),
                ),
                (
                    "pulse",
                    models.PositiveIntegerField(
                        default=0, help_text="Counts changes of comments and company."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                ("deleted_at", models.DateTimeField(null=True)),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.edition",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="armies",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "armies",
                "ordering": ["-updated_at"],
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        help_text="Empty if the write changed nothing; kept so that its retry is known.",
                        null=True,
                    ),
                ),
                ("write_id", models.CharField(max_length=100)),
                ("verb", models.CharField(max_length=30)),
                ("unit_key", models.CharField(blank=True, max_length=64)),
                ("before", models.JSONField()),
                ("after", models.JSONField()),
                (
                    "total",
                    models.CharField(
                        help_text="The army's points afterwards, as a record.", max_length=400
                    ),
                ),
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
                    "army",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="armies.army",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False,
                        help_text="Names the picks as they were.",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.edition",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        help_text="Unguessable: its link is the invitation.",
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("format", models.CharField(max_length=60)),
                ("cap", models.PositiveIntegerField()),
                ("one_device", models.BooleanField(default=False)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("sealing", "Sealing"),
                            ("color", "Color"),
                            ("objective", "Objective"),
                            ("set", "Set"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="sealing",
                        max_length=10,
                    ),
                ),
                ("objective", models.CharField(blank=True, max_length=60)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "edition",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="rules.edition",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "ordering": ["-created_at"],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("role", models.PositiveSmallIntegerField(choices=[(1, "Viewer"), (2, "Editor")])),
                (
                    "by_link",
                    models.BooleanField(
                        default=False, help_text="It ends when the link is revoked."
                    ),
                ),
                (
                    "was_viewer",
                    models.BooleanField(
                        default=False, help_text="Before the link, and so after it."
                    ),
                ),
                (
                    "army",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="armies.army",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=80)),
                ("army_revision", models.PositiveIntegerField(null=True)),
                (
                    "snapshot",
                    models.JSONField(help_text="The army as it was sealed. Secret.", null=True),
                ),
                ("won_bid", models.BooleanField(default=False)),
                (
                    "color",
                    models.CharField(
                        blank=True, choices=[("red", "Red"), ("blue", "Blue")], max_length=4
                    ),
                ),
                ("withdrew", models.BooleanField(default=False)),
                (
                    "army",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="armies.army",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="armies.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Unit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(help_text="Its permanent id within the army.", max_length=64),
                ),
                ("position", models.PositiveIntegerField()),
                ("name", models.CharField(blank=True, max_length=80)),
                ("notes", models.TextField(blank=True)),
                ("type", models.CharField(max_length=60)),
                ("entry", models.CharField(blank=True, max_length=60)),
                ("figures", models.PositiveIntegerField()),
                ("picks", models.JSONField(default=list)),
                (
                    "attached_to",
                    models.CharField(blank=True, help_text="Another unit's key.", max_length=64),
                ),
                ("removed_at", models.DateTimeField(null=True)),
                (
                    "army",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="units",
                        to="armies.army",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seen_at", models.DateTimeField()),
                (
                    "army",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="presences",
                        to="armies.army",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "unit",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="armies.unit",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("write_id", models.CharField(max_length=100)),
                ("text", models.TextField()),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "army",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comments",
                        to="armies.army",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "resolved_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "unit",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comments",
                        to="armies.unit",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Version",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=80)),
                (
                    "army",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="armies.army",
                    ),
                ),
            ],
            options={
                "ordering": ["-revision"],
            },
        ),
        migrations.AddConstraint(
            model_name="army",
            constraint=models.CheckConstraint(
                condition=models.Q(("cap__range", (1, 1000000))), name="army_cap_in_range"
            ),
        ),
        migrations.AddConstraint(
            model_name="army",
            constraint=models.CheckConstraint(
                condition=models.Q(("held_by", ""), ("deleted_at", None), _connector="OR"),
                name="held_army_is_kept",
            ),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.UniqueConstraint(fields=("army", "revision"), name="revision_once"),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.UniqueConstraint(fields=("actor", "write_id"), name="write_once"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("army", "user"), name="member_once"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.CheckConstraint(
                condition=models.Q(("role__lt", 3)), name="one_owner"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("match", "number"), name="seat_once"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__in", [1, 2])), name="two_seats"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("won_bid", True)), fields=("match",), name="one_bid_winner"
            ),
        ),
        migrations.AddConstraint(
            model_name="unit",
            constraint=models.UniqueConstraint(fields=("army", "key"), name="unit_key_once"),
        ),
        migrations.AddConstraint(
            model_name="presence",
            constraint=models.UniqueConstraint(fields=("army", "user"), name="present_once"),
        ),
        migrations.AddConstraint(
            model_name="comment",
            constraint=models.UniqueConstraint(fields=("author", "write_id"), name="comment_once"),
        ),
        migrations.AddConstraint(
            model_name="version",
            constraint=models.UniqueConstraint(fields=("army", "revision"), name="one_name_each"),
        ),
    ]
