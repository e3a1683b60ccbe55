import itertools
from typing import Any

from django.db import migrations


def give_missions_keys_of_their_own(apps: Any, schema_editor: Any) -> None:
    """Two of one game with one key kept it from being published, so no army knows the second."""
    missions = apps.get_model("rules", "Mission").objects.select_related("category")
    rows = list(missions.order_by("-published", "pk"))
    taken = {(row.category.ruleset_id, row.key) for row in rows}
    seen: set[tuple[int, str]] = set()
    for row in rows:
        game = row.category.ruleset_id
        if (game, row.key) in seen and not row.published:
            keys = (f"{row.key[:50].rstrip('-')}-{number}" for number in itertools.count(2))
            row.key = next(key for key in keys if (game, key) not in taken)
            row.save(update_fields=["key"])
            taken.add((game, row.key))
        seen.add((game, row.key))


class Migration(migrations.Migration):
    dependencies = [("rules", "0003_army_books")]
    operations = [migrations.RunPython(give_missions_keys_of_their_own, migrations.RunPython.noop)]
