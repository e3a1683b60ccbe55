"""The impact of a draft on a thousand armies. docs/performance.md gives the method."""

import statistics
import time

from django.db import transaction
from django.urls import reverse

from armies.models import Army
from rules.models import Option
from tests.benchmarks.scale import check_growth, copies_of
from tests.support import create_army, large_company, option_row


@transaction.atomic
def impact_on(count, client, owner, squads):
    """The armies are taken back afterwards, so that the two sizes can take turns."""
    copies_of(create_army(owner, large_company(12)), count - Army.objects.count())
    Option.objects.filter(pk=option_row(squads, "weapon.rifle").pk).update(price=11)
    start, rounds = time.perf_counter(), 10_000 // count
    for _ in range(rounds):
        panel = client.get(reverse("impact", args=[squads.pk]), headers={"HX-Request": "true"}).text
        assert f"{count} armies change price" in panel
    transaction.set_rollback(True)
    return (time.perf_counter() - start) / rounds


def test_impact(browser_of, organizer, owner, squads):
    client = browser_of(organizer)
    times = [impact_on(count, client, owner, squads) for count in (1000, 10_000) * 3]
    spent, large = statistics.mean(times[::2]), statistics.mean(times[1::2])
    print(f"\n{'Impact on 1,000 armies of 12 units':<44}{spent:4.2f} s (target 5)", end=" ")
    assert spent <= 5
    check_growth("10,000 armies", spent, large)
