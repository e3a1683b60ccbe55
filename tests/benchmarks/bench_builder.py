"""The speed targets. docs/performance.md gives the method."""

import itertools
import re
import statistics
import time

import pytest
from django.db import connection
from django.test.signals import template_rendered
from django.test.utils import CaptureQueriesContext

from rules import engine
from tests import support
from tests.benchmarks.scale import check_growth
from tests.support import create_army, edit, large_company, unit_url

ROUNDS = 150

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.urls("tests.benchmarks.urls")]


@pytest.fixture(autouse=True)
def _as_in_production(monkeypatch, settings):
    settings.WHITENOISE_AUTOREFRESH = False
    settings.STATIC_ROOT = None
    # The test client would otherwise copy the context of every template that is rendered.
    monkeypatch.setattr(template_rendered, "send", lambda *args, **kwargs: [])


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def against_floor(name, client, work, target, between=lambda: None):
    """Floor and work take turns, so that a busy machine slows both alike."""
    assert (client.get("/floor/").status_code, work().status_code in (200, 204)) == (200, True)
    with CaptureQueriesContext(connection) as captured:
        size = len(work().content)
    queries = len(captured)
    pairs = []
    for _ in range(ROUNDS):
        between()
        pairs.append((timed(lambda: client.get("/floor/")), timed(work)))
    floor, spent = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(
        f"\n{name:<44}{spent / floor:4.1f} × floor (target {target}): {spent * 1e3:5.2f} ms "
        f"against {floor * 1e3:.2f} ms, {queries} queries, {size / 1000:.1f} KB",
        end=" ",
    )
    return spent / floor, queries, size


@pytest.fixture(params=["open", "standard"])
def army(request, owner):
    cards = {"support": [], "missions": []} if request.param == "open" else {}
    return create_army(owner, large_company(12) | {"format": request.param} | cards)


def test_a_field_of_a_unit(as_owner, army):
    url, armors = unit_url(army, "alpha"), itertools.cycle(["armor.heavy", "armor.light"])
    ratio, queries, size = against_floor(
        f"Unit field, 12-unit {army.format} army",
        as_owner,
        lambda: edit(as_owner, url, "table:armor", next(armors)),
        target=6,
    )
    assert (ratio <= 6, queries <= 12, size <= 20_000) == (True, True, True)


@pytest.mark.parametrize(
    ("field", "values"),
    [("cap", ["1700", "1680"]), ("setting:supply", ["supply.poor", "supply.normal"])],
)
def test_a_field_of_the_army(as_owner, army, field, values):
    url, values = army.get_absolute_url(), itertools.cycle(values)
    layout = re.search(r'data-known="layout" data-value="(.*?)"', as_owner.get(url).text)[1]
    revisions = itertools.count(army.revision)

    def change():
        known = {"X-Known-Layout": layout, "X-Known-Revision": str(next(revisions))}
        return edit(as_owner, url, field, next(values), **known)

    ratio, queries, size = against_floor(
        f"Army {field.split(':')[0]}, 12-unit {army.format} army",
        as_owner,
        change,
        target=6,
    )
    assert (ratio <= 6, queries <= 12, size <= 20_000) == (True, True, True)


def test_the_army_page(as_owner, owner, army):
    url, editor, names = army.get_absolute_url(), unit_url(army, "bravo"), itertools.count()
    ratio, queries, _ = against_floor(
        f"Army page, 12-unit {army.format} army",
        as_owner,
        lambda: as_owner.get(url),
        target=10,
        between=lambda: edit(as_owner, editor, "name", next(names)),
    )
    large = create_army(owner, large_company(120) | {"format": army.format})
    with CaptureQueriesContext(connection) as at_120_units:
        as_owner.get(large.get_absolute_url())
    assert (ratio <= 10, len(at_120_units)) == (True, queries)


def test_an_unchanged_poll(as_owner, company):
    url = unit_url(company, "alpha")
    headers = support.caught_up(as_owner, url)
    assert as_owner.get(url, headers=headers).status_code == 204
    ratio, _, _ = against_floor(
        "An unchanged poll", as_owner, lambda: as_owner.get(url, headers=headers), target=1.5
    )
    assert ratio <= 1.5


def test_quote():
    weapons = ("support.lmg", 2), "support.rpg", "support.sniper-rifle", "support.advanced-atgm"
    rules = "special.killer-instinct", "special.medic", "special.infiltration", "special.stealthy"
    squad = support.squad(10, "armor.standard-power", *weapons, *rules, quality="elite")
    edition, settings = support.RULES["squads"], ["tech.tl2", "supply.abundant"]
    assert engine.quote(edition, settings, squad).legal
    spent = statistics.median(
        timed(lambda: engine.quote(edition, settings, squad)) for _ in range(5000)
    )
    print(f"\n{'quote, 10 figures and 12 picks':<44}{spent * 1e6:4.0f} µs (target 200)", end=" ")
    assert spent <= 200e-6


def median_of(work, rounds=30):
    return statistics.median(timed(work) for _ in range(rounds))


@pytest.mark.parametrize("work", ["unit field", "army field", "army page", "poll"])
def test_ten_times_the_units(as_owner, owner, work):
    def time_at(size):
        army = create_army(owner, large_company(size))
        page, editor, numbers = army.get_absolute_url(), unit_url(army, "alpha"), itertools.count(1)
        known = support.caught_up(as_owner, editor)
        return median_of(
            {
                "unit field": lambda: edit(as_owner, editor, "figures", 5 + next(numbers) % 2),
                "army field": lambda: edit(as_owner, page, "cap", 20_000 + next(numbers)),
                "army page": lambda: as_owner.get(page),
                "poll": lambda: as_owner.get(editor, headers=known),
            }[work]
        )

    check_growth(f"120 units: {work}", time_at(12), time_at(120))


def test_ten_times_the_picks():
    rules = support.RULES["castles"]
    option = rules.options["wall.section"]
    walls = [engine.Unit("wall", 1, (option.starting_pick(),) * count) for count in (12, 120)]
    times = [median_of(lambda unit=unit: engine.quote(rules, [], unit), 500) for unit in walls]
    check_growth("120 picks: quote", *times)
