import re
from typing import Any

from django.db import migrations

SENTENCES = {
    "Inserted before battles that were already logged.": "inserted",
    "With its new date, it has the place in the order and the lists of that moment.": "moved",
    "Voided.": "voided",
    "Report turned down.": "turned-down",
}
ADDED = re.compile(r"(.*?): (not in it|none|no outcome|no score) → (.*)", re.DOTALL)


def as_data(line: str) -> dict[str, str]:
    if line in SENTENCES:
        return {"kind": SENTENCES[line]}
    if added := ADDED.fullmatch(line):
        return {"kind": "added", "label": added[1], "was": added[2], "becomes": added[3]}
    label, _, rest = line.partition(": ")
    was, _, becomes = rest.partition(" → ")
    return {"kind": "changed", "label": label, "was": was, "becomes": becomes}


def store_corrections_as_data(apps: Any, schema_editor: Any) -> None:
    records = apps.get_model("campaigns", "Record").objects.using(schema_editor.connection.alias)
    for record in records.exclude(corrections=[]):
        records.filter(pk=record.pk).update(corrections=list(map(as_data, record.corrections)))


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_net_changes")]

    operations = [migrations.RunPython(store_corrections_as_data)]
