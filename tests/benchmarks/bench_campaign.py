"""Correcting the first of 200 battles, in a campaign of 240 formations."""

import random
import statistics
import time
from dataclasses import replace

import pytest

from campaigns.models import Event, Result, Side
from campaigns.models.campaigns import Scoring
from campaigns.writes import battles
from tests import support
from tests.benchmarks.scale import check_growth, in_turns
from tests.campaigns.season import Season, account, did


def repeat(battle, times):
    """Copies of a logged battle, written directly because logging them is not what is timed."""
    results, sides = list(battle.results.values()), list(battle.sides.values())
    for _ in range(times):
        battle.pk, battle.position = None, Event.objects.count() + 1
        battle.token = str(battle.position)
        battle.save()
        own = {"id": None, "battle_id": battle.pk}
        Result.objects.bulk_create(Result(**row | own) for row in results)
        Side.objects.bulk_create(Side(**row | own) for row in sides)


def correction_among(count, owner, squads):
    season = Season(owner, squads)
    armies = [support.create_army(owner, support.large_company(13)) for _ in range(20)]
    forces = [list(season.army(army).values()) for army in armies]
    pairs = [
        [did(f, "objective") for f in ours + theirs]
        for ours, theirs in zip(forces[::2], forces[1::2], strict=True)
    ]
    logged = [season.fight(*pair) for pair in pairs]
    first = logged[0].pk
    for battle in logged:
        repeat(battle, count // 10 - 1)
    assert (season.row.events.count(), sum(map(len, forces))) == (count, 240)

    times = []
    for awards in [("assault", "objective"), ()] * 3:
        start = time.perf_counter()
        battles.edit_battle(
            season.write(), first, account(*(replace(d, awards=awards) for d in pairs[0]))
        )
        times.append(time.perf_counter() - start)
    assert season.xp(forces[0][0]) == 2 + 1 + (count // 10 - 1) * 2
    return statistics.median(times)


@pytest.mark.django_db(transaction=True)
def test_correcting_the_first_battle(owner, squads):
    spent = correction_among(200, owner, squads)
    print(f"\n{'Correct battle 1 of 200, 240 formations':<44}{spent:4.2f} s (target 1)", end=" ")
    assert spent <= 1
    check_growth("2,000 battles", spent, correction_among(2000, owner, squads))


def season_of(owner, squads, forces, battles_each):
    """Forces of 12 formations, in pairs that fight each other again and again."""
    season = Season(owner, squads)
    sides = [season.outsiders(*[100] * 12, name=f"Force {n}") for n in range(forces)]
    for ours, theirs in zip(sides[::2], sides[1::2], strict=True):
        repeat(season.fight(*ours, *theirs), battles_each - 1)
    return season


def medians(client, urls, rounds):
    """The addresses take turns, so that a busy machine slows them alike."""
    times = {url: [] for url in urls}
    for url in urls * (rounds + 1):
        start = time.perf_counter()
        client.get(url).getvalue()
        times[url].append(time.perf_counter() - start)
    return [statistics.median(times[url][1:]) for url in urls]


@pytest.mark.django_db(transaction=True)
def test_a_campaigns_page(as_owner, owner, squads):
    urls = [season_of(owner, squads, 20, battles).url for battles in (3, 300)]
    small, large = medians(as_owner, urls, 30)
    name = "Campaign page at 3,000 battles, unchanged"
    print(f"\n{name:<44}{large / small:4.1f} × its {small * 1e3:.0f} ms at 30 (target 2)", end=" ")
    assert large / small <= 2


@pytest.mark.django_db(transaction=True)
def test_the_ledger(as_owner, owner, squads):
    def download_of(forces):
        url = season_of(owner, squads, forces, 10).url + "ledger.csv"
        return lambda: as_owner.get(url).getvalue()

    small, large = in_turns(download_of(20), download_of(200), rounds=10)
    print(f"\n{'Ledger of 20 forces and 100 battles':<44}{small:4.2f} s", end=" ")
    check_growth("200 forces", small, large)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("size", "target"), [(32, 0.5), (200, 10)])
def test_pairing(owner, squads, size, target):
    """The slowest of three Swiss rounds, from the table to the published round."""
    season, dice, times = Season(owner, squads, scoring=Scoring(3, 1, 0)), random.Random(0), []
    for number in range(size):
        season.outsiders(100, name=f"Force {number}")
    for _ in range(3):
        start = time.perf_counter()
        round = season.start_round()
        times.append(time.perf_counter() - start)
        for pairing in round.pairings.all():
            season.score({force: dice.randrange(4) for force in pairing.forces})
    print(f"\n{f'Pair {size} forces':<44}{max(times):4.2f} s (target {target})", end=" ")
    assert max(times) <= target
