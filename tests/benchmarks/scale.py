"""Much data, quickly: copied row by row, as the write functions would leave it."""

import copy
import uuid

from armies.models import Army, Unit


def copies_of(army, count):
    units, armies, copied = list(army.units.all()), [], []
    for _ in range(count):
        armies.append(twin := copy.copy(army))
        twin.pk = uuid.uuid4()
        for unit in map(copy.copy, units):
            unit.pk, unit.army = None, twin
            copied.append(unit)
    Army.objects.bulk_create(armies, batch_size=500)
    Unit.objects.bulk_create(copied, batch_size=500)
