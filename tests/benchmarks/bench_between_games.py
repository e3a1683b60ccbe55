"""Between games, in a long campaign."""

import itertools
import statistics

import pytest
from django.db import transaction

from campaigns.forces.rosters import Roster
from campaigns.models import Answer, Result, Side
from campaigns.permissions import load_force
from tests.benchmarks.bench_books import report
from tests.benchmarks.bench_builder import _as_in_production  # noqa: F401
from tests.benchmarks.scale import timed
from tests.campaigns.between.crews import League, answered, model
from tests.campaigns.season import Season

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("no_rate_limits")]


def repeat_battles(battles, times):
    """Store more like these directly, since logging hundreds would take minutes."""
    told = [(battle, list(battle.sides.all()), list(battle.results.all())) for battle in battles]
    with transaction.atomic():
        for number, (battle, sides, results) in enumerate(told * times, len(battles) + 1):
            battle.pk, battle.position, battle.token = None, number, f"copy-{number}"
            battle.save()
            for row in (*sides, *results):
                row.pk, row.battle = None, battle
            Side.objects.bulk_create(sides)
            Result.objects.bulk_create(results)


def test_a_die_and_a_purchase_after_50_battles(owner):
    league = League(owner)
    hands = [model(f"hand{n}", "hand") for n in range(20)]
    north = league.crew("north", *hands)
    south = league.crew("south")
    season = league.season
    ours, theirs = (league.row.forces.get(pk=crew.id).formations.all() for crew in (north, south))
    repeat_battles([season.fight(*ours, *theirs)], 49)
    pending = Roster.of(*load_force(owner, north.id)).between_games.pending
    Answer.objects.bulk_create(
        Answer(
            force_id=north.id,
            question=question.id,
            faces=[1] if question.step == "advance" else [6, 6],
            by=owner,
            at_the_table=True,
        )
        for question in pending[:-9]
    )
    urls = [f"{north.url}pending/{question.id}/" for question in pending[-9:]]
    throws = [timed(lambda url=url: answered(north.api.put(url, {}))) for url in urls]
    purchases = []
    for number in range(9):
        north.change(replace=[model(f"hand{number}", "hand", "vest")])
        purchases.append(timed(lambda: answered(north.api.post(f"{north.url}purchases/"))))
    met = [
        report("Throw a die, 20 formations and 50 battles", statistics.median(throws), 0.15),
        report("Confirm a purchase", statistics.median(purchases), 0.15),
    ]
    assert met == [True, True]


def test_the_first_view_after_a_battle(owner, as_owner, rulesets):
    season = Season(owner, rulesets["salvagers"])
    forces = [season.outsiders(*[25] * 12, kind="model", roll=None) for _ in range(60)]
    pairs = itertools.cycle(zip(forces[::2], forces[1::2], strict=True))
    repeat_battles([season.fight(*itertools.chain(*next(pairs))) for _ in range(30)], 19)
    as_owner.get(season.url)
    turns = []
    for _ in range(15):
        season.fight(*itertools.chain(*next(pairs)))
        turns.append([timed(lambda: as_owner.get(season.url)) for _ in range(2)])
    first, unchanged = map(statistics.median, zip(*turns, strict=True))
    print(
        f"\nFirst view after a battle, 60 forces and 600 battles: {first / unchanged:.1f} × "
        f"an unchanged one (target 3), {first * 1e3:.0f} ms",
        end=" ",
    )
    assert first / unchanged <= 3
