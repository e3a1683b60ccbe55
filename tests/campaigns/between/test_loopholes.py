"""Ways to get something for nothing, or to be charged twice. conftest.py has the crews."""

import pytest
from django.core.exceptions import ValidationError

from armies.matches import moves
from armies.models import Army
from campaigns.models import Event
from campaigns.writes import between_games, campaigns, forces, voiding
from rules import engine
from rules.drafts.publishing import publish
from rules.models import Ruleset
from rules.packs.shipped import install
from tests import support
from tests.campaigns.between.crews import League, answered, model


@pytest.fixture
def ace_is_down(league, north, south):
    return league.fight({north: {"ace": ["down"]}, south: {"hand": []}})


def test_an_injury_is_not_left_behind_by_regrouping(league, north, ace_is_down):
    with pytest.raises(ValidationError, match="only before its first battle"):
        forces.regroup(league.season.write(), north.id, {"ace": north.ids["hand"]})


def test_an_injury_is_thrown_before_its_model_is_dismissed(north, ace_is_down):
    assert "Settle Injury for Ace first" in north.buy(remove=["ace"]).text
    north.answer("injury", "ace", dice=[1, 1])
    assert answered(north.buy())["stash"] == {}


def test_fighting_with_an_injury_unthrown_is_noted(league, north, south, ace_is_down):
    league.fight({north: {"ace": []}, south: {"hand": []}})
    assert north.read()["warnings"] == ["Ace fought in battle 2 with Injury unthrown."]


def test_a_crew_that_is_not_paid_for_is_not_sealed(north, first_battle):
    north.change(add=[model("new", "hand")])
    army = Army.objects.get(pk=north.army_id)
    match = moves.create_match(actor=north.user, edition=army.edition, format="crew", cap=300)
    with pytest.raises(ValidationError, match="Confirm its purchase first"):
        moves.seal(
            actor=north.user, match_id=match.pk, number=1, army_id=army.pk, revision=army.revision
        )


def test_a_report_that_is_turned_down_fixes_no_starting_experience(league, north, south):
    league.void(league.fight({north: {"boss": []}, south: {}}, by=north))
    north.change(replace=[model("boss", "hand")])
    assert north.formation("boss")["xp"] == 0


def test_another_entry_under_the_same_id_is_another_model(league, north, south):
    league.fight({north: {"boss": ["standout"]}, south: {"hand": []}})
    north.change(replace=[model("boss", "hand")])
    assert north.formation("boss")["xp"] == 0
    north.change(replace=[model("boss", "boss", "blade")])
    assert north.formation("boss")["xp"] == 4 + 1 + 2
    assert answered(north.buy())["counters"]["scrip"] == "125"


def test_gear_whose_stashing_is_voided_is_not_sold_twice(league, north, first_battle):
    north.buy(replace=[model("ace", "specialist")])
    north.sell("gear.rifle")
    voiding.void(league.season.write(), Event.objects.get(type="purchase").pk)
    assert north.read()["warnings"] == ["It has sold or given 1 Rifle more than it had."]
    force = answered(north.buy())
    assert (force["counters"]["scrip"], force["stash"], force["warnings"]) == ("167", {}, [])


def test_what_fights_unconfirmed_costs_no_more_than_it_must(league, north, south, first_battle):
    drafts = [model(f"new{n}", "hand", "rifle") for n in range(4)]
    north.change(remove=["ace"], replace=[model("hand", "hand", "rifle", "blade")], add=drafts)
    answered(league.fight({north: {"hand": []}, south: {"hand": []}}), 201)
    assert (north.counter("scrip"), north.read()["stash"]) == (155 - 10, {})


def test_nothing_is_given_while_a_report_waits(league, north, south):
    league.fight({north: {"hand": []}, south: {}}, north, by=north)
    with pytest.raises(ValidationError, match="once your report is settled"):
        between_games.give(league.season.write(), north.id, south.id, "counter:scrip", 5)


def test_a_waiting_reports_throw_does_not_stop_a_host(league, north, south):
    results = {north: {"ace": ["down"]}, south: {}}
    league.fight(results, by=north)
    north.answer("injury", "ace", dice=[1, 1])
    answered(league.fight(results), 201)


def test_stashed_gear_sells_by_todays_edition(league, north, first_battle):
    north.buy(replace=[model("ace", "specialist")])
    support.publish_change(Ruleset.objects.get(key="salvagers"), "gear.rifle", price=50)
    campaigns.move_to_edition(league.season.write(), 2)
    assert answered(north.sell("gear.rifle"))["counters"]["scrip"] == str(155 + 25)


def test_a_force_that_leaves_gives_up_its_ground(league, north, south):
    east = league.crew("east")
    league.fight({north: {"hand": []}, south: {"hand": []}}, north, stake="depot")
    forces.withdraw_force(league.season.write(), north.id)
    answered(league.fight({east: {"hand": []}, south: {"hand": []}}, east, stake="depot"), 201)
    assert east.read()["traits"] == ["depot"]


def test_an_attached_leader_is_paid_for(owner, squads):
    squads.counters.create(name="Gold", is_purse=True)
    publish(actor=None, ruleset=squads)
    league = League(owner, "squads")
    army = support.create_army(owner, support.company(support=[]))
    force = answered(league.api.post(f"{league.url}forces/", {"army": str(army.pk)}), 201)
    units = sum(quote.total for quote in support.sheet_of(army).report.quotes.values())
    assert force["counters"]["gold"] == str(league.row.cap - units)


def test_formulas_that_read_each_other_are_worked_out_once(owner):
    game = support.PACKS["salvagers"].document()
    for n in range(40):
        holder = "formation" if n % 2 else "force"
        formula = f"min(c{n - 1} + 1, 7)" if n else "1"
        game["counters"].append(
            {"key": f"c{n}", "name": f"C{n}", "holder": holder, "formula": formula}
        )
    install(engine.Pack.model_validate(game))
    assert League(owner).crew("north").counter("c38") == 7
