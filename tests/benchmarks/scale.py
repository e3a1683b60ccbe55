"""Much data, quickly, and how time may grow with it."""

import copy
import time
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


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def in_turns(small, large, rounds):
    """The mean time of each. The small work is done ten times a turn, to meet the same pace."""
    small(), large()
    turns = [(timed(lambda: [small() for _ in range(10)]), timed(large)) for _ in range(rounds)]
    tens, ones = map(sum, zip(*turns, strict=True))
    return tens / rounds / 10, ones / rounds


def check_growth(size, small, large):
    """For ten times the data. A fifth is allowed for a machine's changing pace."""
    print(f"\n{f'  and with {size}':<44}{large / small:4.1f} × as long (target 10)", end=" ")
    assert large / small <= 12
