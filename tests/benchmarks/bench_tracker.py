"""A tap in the tracker. The load test has the time until it shows on the other phone."""

import itertools

import pytest

from tests import support
from tests.benchmarks.bench_builder import _as_in_production, against_floor  # noqa: F401
from tests.campaigns.night import Night, press
from tests.open_page import OpenPage

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.urls("tests.benchmarks.urls")]


@pytest.fixture
def page(owner):
    night = Night(owner, game="squads:standard", cap=1680, score_parts="Held, Slain")
    clients = [night.join(name, support.large_company(12)) for name in ("Ann", "Bob")]
    press(night.client, night.url + "players/", "Publish them all")
    night.start_round(minutes=90)
    return OpenPage(clients[0], night.phone("Ann", clients[0]).url)


@pytest.mark.parametrize(("field", "start"), [("score:1:1:Held", 0), ("left:1:alpha", 6)])
def test_a_tap(page, field, start):
    steps = itertools.pairwise(itertools.count(start))

    def tap():
        base, value = next(steps)
        return support.edit(page.client, page.url, field, value, base=[base], **page.headers)

    name = f"A tap of {field.partition(':')[0]}, 12 units a side"
    ratio, _, _ = against_floor(name, page.client, tap, target=6, between=page.take_in)
    assert ratio <= 6


def test_an_unchanged_poll(page):
    ratio, _, _ = against_floor("An unchanged poll of a tracker", page.client, page.ask, target=2)
    assert ratio <= 2
