"""The speed targets. docs/performance.md gives the method."""

import itertools
import statistics
import time

import pytest
from django.db import connection
from django.test.signals import template_rendered
from django.test.utils import CaptureQueriesContext

from rules import engine
from tests import support
from tests.benchmarks.scale import check_growth, in_turns, timed
from tests.open_page import OpenPage
from tests.support import create_army, edit, large_company, unit_url

ROUNDS = 150

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.urls("tests.benchmarks.urls")]


@pytest.fixture(autouse=True)
def _as_in_production(monkeypatch, settings):
    settings.WHITENOISE_AUTOREFRESH = False
    settings.STATIC_ROOT = None
    # The test client would otherwise copy the context of every template that is rendered.
    monkeypatch.setattr(template_rendered, "send", lambda *args, **kwargs: [])


def against_floor(name, client, work, target, between=lambda answer: None):
    """Floor and work take turns, so that a busy machine slows both alike."""
    assert client.get("/floor/").status_code == 200
    between(work())
    with CaptureQueriesContext(connection) as captured:
        answer = work()
    queries, size, pairs = len(captured), 0, []
    for _ in range(ROUNDS):
        between(answer)
        floor, start = timed(lambda: client.get("/floor/")), time.perf_counter()
        answer = work()
        pairs.append((floor, time.perf_counter() - start))
        assert answer.status_code in (200, 204)
        size = max(size, len(answer.content))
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


def change_fields(name, page, field, values):
    values = itertools.cycle(values)
    ratio, queries, size = against_floor(
        name, page.client, lambda: page.send(field, next(values)), target=6, between=page.take_in
    )
    assert ratio <= 6
    assert queries <= 12
    assert size <= 20_000


@pytest.mark.parametrize(
    ("field", "values"),
    [
        ("table:armor", ["armor.heavy", "armor.light"]),
        ("table:quality", ["quality.high", "quality.normal"]),
        ("option:special.stealthy", ["1", ""]),
    ],
)
def test_a_field_of_a_unit(as_owner, army, field, values):
    table = values[0].partition(".")[0] if field.startswith("table") else "special"
    page = OpenPage(as_owner, unit_url(army, "alpha"), [f"options-{table}"])
    change_fields(f"Unit {table}, 12-unit {army.format} army", page, field, values)


@pytest.mark.parametrize(
    ("field", "values"),
    [("cap", ["1700", "1680"]), ("setting:supply", ["supply.poor", "supply.normal"])],
)
def test_a_field_of_the_army(as_owner, army, field, values):
    page = OpenPage(as_owner, army.get_absolute_url())
    change_fields(f"Army {field.split(':')[0]}, 12-unit {army.format} army", page, field, values)


def test_opening_a_unit(as_owner, army):
    page = OpenPage(as_owner, army.get_absolute_url(), ["editor"])
    urls = itertools.cycle([unit.get_absolute_url() for unit in army.units.all()])
    ratio, _, size = against_floor(
        f"Open a unit, 12-unit {army.format} army",
        as_owner,
        lambda: page.ask(next(urls), heartbeat=1),
        target=9,
    )
    assert ratio <= 9
    assert size <= 40_000


def test_the_army_page(as_owner, owner, army):
    url, editor, names = army.get_absolute_url(), unit_url(army, "bravo"), itertools.count()
    ratio, queries, _ = against_floor(
        f"Army page, 12-unit {army.format} army",
        as_owner,
        lambda: as_owner.get(url),
        target=10,
        between=lambda answer: edit(as_owner, editor, "name", next(names)),
    )
    large = create_army(owner, large_company(120) | {"format": army.format})
    with CaptureQueriesContext(connection) as at_120_units:
        as_owner.get(large.get_absolute_url())
    assert ratio <= 10
    assert len(at_120_units) == queries


def test_an_unchanged_poll(as_owner, company):
    page = OpenPage(as_owner, unit_url(company, "alpha"))
    assert page.ask().status_code == 204
    ratio, _, _ = against_floor("An unchanged poll", as_owner, page.ask, target=2)
    assert ratio <= 2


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


@pytest.mark.parametrize("work", ["unit field", "army field", "army page", "poll"])
def test_ten_times_the_units(as_owner, owner, work):
    def work_at(size):
        army = create_army(owner, large_company(size))
        url, numbers = army.get_absolute_url(), itertools.count(1)
        page, editor = OpenPage(as_owner, url), OpenPage(as_owner, unit_url(army, "alpha"))
        return {
            "unit field": lambda: editor.edit("figures", 5 + next(numbers) % 2),
            "army field": lambda: page.edit("cap", 20_000 + next(numbers)),
            "army page": lambda: as_owner.get(url),
            "poll": editor.ask,
        }[work]

    check_growth(f"120 units: {work}", *in_turns(work_at(12), work_at(120), rounds=30))


def test_ten_times_the_picks():
    rules = support.RULES["castles"]
    option = rules.options["wall.section"]

    def quote_of(count):
        wall = engine.Unit("wall", 1, (option.starting_pick(),) * count)
        return lambda: engine.quote(rules, [], wall)

    check_growth("120 picks: quote", *in_turns(quote_of(12), quote_of(120), rounds=500))
