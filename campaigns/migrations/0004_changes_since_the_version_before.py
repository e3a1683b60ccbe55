"""A change to a formation without units was stored as its totals since it last fought."""

from typing import Any

from django.db import migrations


def store_differences(apps: Any, schema_editor: Any) -> None:
    Event = apps.get_model("campaigns", "Event")
    changes = Event.objects.filter(type="reorganization", formation__first_points__isnull=False)
    # Each pair is all that was added and all that was removed since the formation began.
    latest: dict[int, tuple[Any, Any]] = {}
    after_event: dict[int, tuple[Any, Any]] = {}
    for event in list(changes.order_by("position")):
        added_before, removed_before = latest.get(event.formation_id, (0, 0))
        base_added, base_removed = after_event.get(event.base_id, (0, 0))
        added = base_added + event.added
        removed = base_removed + event.removed
        if event.status == "logged":
            latest[event.formation_id] = (added, removed)
        after_event[event.pk] = latest.get(event.formation_id, (0, 0))
        event.added = added - added_before
        event.removed = removed - removed_before
        event.save(update_fields=["added", "removed"])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_seasons")]

    operations = [migrations.RunPython(store_differences)]
