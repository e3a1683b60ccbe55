"""The kinds of rule that Salvagers does not use. richer.py has them."""

import pytest

from rules.packs.shipped import install
from tests.campaigns.between.crews import League, answered, model
from tests.campaigns.between.richer import richer_pack


@pytest.fixture
def league(owner):
    install(richer_pack())
    return League(owner)


def test_an_entry_and_a_purse_have_their_own_starts(north):
    assert north.formation("boss")["counters"] == {"kills": "3"}
    assert north.counter("scrip") == 5 + 125


def test_a_choice_on_enlisting_fills_the_stash_and_a_sale_rounds_up(north):
    assert north.read()["pending"][0]["choices"] == ["a-scope", "a-rumor"]
    north.answer("outfit", choice="a-scope")
    assert answered(north.sell("gear.scope"))["counters"]["scrip"] == str(130 + 8)


def test_a_secret_counter_is_kept_from_rivals(north, south, first_battle, browser_of):
    north.answer("outfit", choice="a-rumor")
    assert north.counter("intel") == 1
    assert "intel" not in answered(south.api.get(north.url))["counters"]
    for page in (north.page, north.page + "ledger/"):
        text = browser_of(south.user).get(page).text
        assert "Intel" not in text
        assert "rumor" not in text


def test_the_cap_can_hold_beside_the_purse(north, first_battle):
    north.change(add=[model(f"new{n}", "hand", "rifle") for n in range(3)])
    assert not answered(north.api.get(north.army_url))["legal"]


def test_a_step_can_be_for_one_level(league, north, south):
    league.fight({north: {"boss": ["takedown"] * 5, "ace": ["standout"]}, south: {"hand": []}})
    assert north.counter("scrip") == 130 + 50


def test_a_step_throws_for_each_figure_and_only_so_often(north, first_battle):
    answered(north.take("forage", "hand"))
    for face in (2, 5):
        answered(north.answer("forage", "hand", dice=[face]))
    assert north.counter("scrip") == 160 + 2 + 5
    assert "as often as it may" in north.take("forage", "hand").text


@pytest.mark.parametrize(
    ("step", "fit"), [("capture", [False] * 3), ("sicken", [False, True, True])]
)
def test_a_trait_keeps_a_formation_out_for_as_long_as_it_says(league, north, south, step, fit):
    north.take(step, "ace")
    seen = []
    for _ in range(3):
        league.fight({north: {"hand": []}, south: {"hand": []}})
        seen.append(north.formation("ace")["available"])
    assert seen == fit
