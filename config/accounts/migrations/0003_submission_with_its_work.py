from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_submission"),
    ]

    # The old rows are a day's repeats at most, and hold session keys.
    operations = [
        migrations.DeleteModel(name="Submission"),
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("page", models.CharField(db_index=True, max_length=64)),
                (
                    "sender",
                    models.CharField(
                        db_index=True, help_text="A user, or an address.", max_length=64
                    ),
                ),
                ("browser", models.CharField(blank=True, max_length=64)),
                ("cookies_sent", models.CharField(max_length=64)),
                ("location", models.TextField()),
                ("cookies", models.JSONField(default=list)),
                ("at", models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
        ),
    ]
