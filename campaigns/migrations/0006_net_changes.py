from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_what_happened_when")]

    operations = [
        migrations.AddField(
            model_name="event",
            name="is_net",
            field=models.BooleanField(
                default=False, help_text="Only the difference is known. Such changes add up."
            ),
        ),
    ]
