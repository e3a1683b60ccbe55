from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_corrections_as_data")]

    operations = [
        migrations.RenameModel("Posting", "Assignment"),
        migrations.AlterField(
            model_name="assignment",
            name="formation",
            field=models.ForeignKey(
                on_delete=models.CASCADE, related_name="assignments", to="campaigns.formation"
            ),
        ),
    ]
