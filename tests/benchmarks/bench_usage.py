"""The workbench's pages with their figures, in a large game with a thousand armies."""

import statistics

import pytest
from django.core.cache import cache
from django.urls import reverse

from armies.models import Army
from campaigns.models import Event, Force, Side
from rules.admin.scope import change_url
from rules.drafts.creating import create_ruleset
from rules.drafts.publishing import publish
from rules.models import Visibility
from tests import support
from tests.benchmarks.bench_books import large_game, report
from tests.benchmarks.bench_builder import _as_in_production  # noqa: F401
from tests.benchmarks.scale import copies_of, timed
from tests.campaigns.season import Season

pytestmark = pytest.mark.django_db(transaction=True)


def log_battles(campaign, host, count):
    forces = Force.objects.bulk_create(
        Force(campaign=campaign, name=army.name, army=army) for army in Army.objects.all()
    )
    common = {"campaign": campaign, "actor": host, "edition": campaign.edition, "type": "battle"}
    battles = Event.objects.bulk_create(Event(token=n, position=n, **common) for n in range(count))
    Side.objects.bulk_create(
        Side(battle=battle, force=forces[(number + step) % len(forces)], outcome=outcome)
        for number, battle in enumerate(battles)
        for step, outcome in ((0, "won"), (101, "lost"))
    )


def test_a_thousand_armies_and_two_thousand_battles(owner, as_owner):
    game = create_ruleset(actor=owner, source=large_game(), visibility=Visibility.PRIVATE)
    publish(actor=owner, ruleset=game)
    game.refresh_from_db()
    for faction in game.factions.all():
        upgrades = [f"{faction.key}-upgrades.upgrade-{n}" for n in range(3)]
        units = [support.formation(f"entry-{n}", *upgrades) for n in range(12)]
        document = support.battlegroup(faction.key, *units) | {"ruleset": "large"}
        copies_of(support.create_army(owner, document), 24)
    log_battles(Season(owner, game).row, owner, 2000)
    pages = {
        "A faction's page": reverse("admin:faction", args=[game.pk, "faction-7"]),
        "An entry's form": change_url(game.factions.get(key="faction-7").entries.first()),
    }

    def first_view(url):
        cache.clear()
        return timed(lambda: as_owner.get(url))

    met = []
    for name, url in pages.items():
        assert "25 of 25 armies" in as_owner.get(url).text
        seconds = statistics.median(first_view(url) for _ in range(5))
        met.append(report(f"{name}, counting 1,000 armies", seconds, 0.5))
        seconds = statistics.median(timed(lambda url=url: as_owner.get(url)) for _ in range(5))
        met.append(report("  and once they are counted", seconds, 0.5))
    assert all(met)
