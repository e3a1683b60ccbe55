from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Exists, OuterRef

VIEWER = 1


def mark_guests(apps: Apps, schema_editor: object) -> None:
    """Changing a role used to forget the link. But nobody can invite a guest by name."""
    started = apps.get_model("armies", "Change").objects.filter(
        army=OuterRef("army"), actor=OuterRef("user"), revision=1
    )
    guests = apps.get_model("armies", "Membership").objects.filter(user__is_guest=True)
    guests.filter(~Exists(started), army__edit_link__isnull=False).update(by_link=True)
    guests.filter(role=VIEWER).update(was_demoted=True)


class Migration(migrations.Migration):
    dependencies = [("armies", "0002_version_author_and_demotion")]

    operations = [migrations.RunPython(mark_guests, migrations.RunPython.noop)]
