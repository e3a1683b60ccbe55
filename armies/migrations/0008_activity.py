from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("armies", "0007_comments_revision")]

    operations = [
        migrations.RenameField("army", "pulse", "activity"),
        migrations.AlterField(
            model_name="army",
            name="activity",
            field=models.PositiveIntegerField(
                default=0, help_text="Counts changes of comments and of who is present."
            ),
        ),
    ]
