import re

from django.db import migrations

SENTENCES = {
    "Inserted before battles that were already logged.": "inserted",
    "With its new date, it has the place in the order and the lists of that moment.": "moved",
    "Voided.": "voided",
    "Report turned down.": "turned-down",
}
ADDED = re.compile(r"(.*?): (not in it|none|no outcome|no score) → (.*)", re.DOTALL)
CHANGED = re.compile(r"(.*?): (.*?) → (.*)", re.DOTALL)


def as_data(line):
    if line in SENTENCES:
        return {"kind": SENTENCES[line]}
    added = ADDED.fullmatch(line)
    label, was, becomes = (added or CHANGED.fullmatch(line)).groups()
    return {"kind": "added" if added else "changed", "label": label, "was": was, "becomes": becomes}


def store_corrections_as_data(apps, schema_editor):
    records = apps.get_model("campaigns", "Record").objects.using(schema_editor.connection.alias)
    for record in records.exclude(corrections=[]):
        records.filter(pk=record.pk).update(corrections=list(map(as_data, record.corrections)))


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_net_changes")]

    operations = [migrations.RunPython(store_corrections_as_data)]
