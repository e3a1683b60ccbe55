from typing import Any

from django.db import migrations, models


def copy_factions(apps: Any, schema_editor: Any) -> None:
    """Give each earlier battle the factions that its armies have now."""
    sides = apps.get_model("campaigns", "Side").objects.using(schema_editor.connection.alias)
    force = apps.get_model("campaigns", "Force").objects.filter(pk=models.OuterRef("force"))
    faction = models.Subquery(force.values("army__faction"))
    sides.filter(force__army__isnull=False).update(faction=faction)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0011_maps")]

    operations = [
        migrations.AddField(
            model_name="side",
            name="faction",
            field=models.CharField(blank=True, help_text="As it fought.", max_length=60),
        ),
        migrations.RunPython(copy_factions, migrations.RunPython.noop),
    ]
