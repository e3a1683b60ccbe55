from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0010_game_night"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="ruleset",
            options={"ordering": ["id"], "verbose_name": "game"},
        ),
    ]
