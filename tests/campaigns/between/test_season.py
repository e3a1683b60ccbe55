"""Salvagers through the API. rules/packs/salvagers.yaml has its rules."""

import json
import random
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from campaigns.models import Answer, Event
from tests.campaigns.between.crews import League, answered, model
from tests.support import HERE, at_once

SEASON = json.loads((HERE / "examples/salvagers.json").read_text())


def test_the_worked_season(league):
    crews = {name: league.crew(name, *units) for name, units in SEASON[0]["units"].items()}
    battles = []
    for number, step in enumerate(SEASON):
        crew = crews.get(step.get("side"))
        winner = crews.get(step.get("winner"))
        match step["do"]:
            case "battle":
                results = {crews[name]: models for name, models in step["results"].items()}
                battles.append((league.fight(results, winner, stake=step["stake"]), results))
                answered(battles[-1][0], 201)
                for name, answers in step["answers"].items():
                    for each in answers:
                        first = crews[name].read()["pending"][0]
                        assert first["step"] == each["step"], number
                        body = {key: each[key] for key in ("dice", "choice") if key in each}
                        answered(crews[name].answer(each["step"], each["model"], **body))
                    assert crews[name].steps == []
            case "buy":
                answered(crew.buy(**{key: step[key] for key in ("remove", "replace", "add")}))
            case "sell":
                answered(crew.sell(step["option"]))
            case "surgeon":
                answered(crew.take("surgeon", step["model"]))
            case "correct the first battle":
                answered(league.correct(*battles[0], winner))
        assert {name: crew.standing() for name, crew in crews.items()} == step["then"], number
    assert crews["south"].read()["warnings"] == ["It is overdrawn by 25 Scrip since battle 4."]


def test_until_its_first_battle_a_crew_changes_freely(north):
    north.change(remove=["ace"], replace=[model("hand", "specialist", "vest")])
    assert (north.counter("scrip"), north.read()["stash"]) == (300 - 80 - 65, {})
    assert north.formation("hand")["xp"] == 2


def test_after_it_the_purse_is_the_limit_and_the_cap_is_not(north, first_battle):
    answered(north.buy(add=[model(f"new{n}", "hand", "rifle") for n in range(3)]))
    army = answered(north.api.get(north.army_url))
    assert (army["total"], army["legal"], north.counter("scrip")) == ("325", True, 155 - 150)


def test_a_purchase_that_cannot_be_paid_for_is_refused(south, first_battle):
    answer = south.buy(add=[model(f"new{n}", "hand", "rifle") for n in range(3)])
    assert answer.status_code == 400
    assert "costs 150 Scrip, and there is 135" in answer.text
    assert south.counter("scrip") == 135


def test_gear_goes_through_the_stash_in_one_purchase(north, first_battle):
    answered(north.buy(remove=["ace"], add=[model("new", "hand", "rifle", "scope")]))
    assert (north.counter("scrip"), north.read()["stash"]) == (155 - 25 - 15, {})
    answered(north.buy(remove=["new"]))
    answered(north.sell("gear.scope"))
    assert (north.counter("scrip"), north.read()["stash"]) == (115 + 7, {"gear.rifle": 1})
    assert north.sell("gear.scope").status_code == 400


def test_whatever_fights_is_paid_for_once(league, north, south, first_battle):
    north.change(replace=[model("hand", "hand", "vest")])
    answered(league.fight({north: {"hand": []}, south: {"hand": []}}), 201)
    assert north.counter("scrip") == 155 - 20
    assert answered(north.buy())["counters"]["scrip"] == "135"


@pytest.mark.parametrize(
    ("dice", "traits", "fights_third"), [([1, 2], ["dead"], False), ([3, 4], ["recovering"], True)]
)
def test_the_hurt_cannot_fight(league, north, south, dice, traits, fights_third):
    league.fight({north: {"ace": ["down"]}, south: {"hand": []}})
    north.answer("injury", "ace", dice=dice)
    assert (north.formation("ace")["traits"], north.formation("ace")["available"]) == (
        traits,
        False,
    )
    refused = league.fight({north: {"ace": []}, south: {"hand": []}})
    assert refused.status_code == 400
    assert "cannot fight" in refused.text
    league.fight({north: {"hand": []}, south: {"hand": []}})
    assert north.formation("ace")["available"] == fights_third


def test_a_dead_models_gear_is_lost_with_it(league, north, south):
    league.fight({north: {"ace": ["down"]}, south: {"hand": []}})
    north.answer("injury", "ace", dice=[1, 1])
    answered(north.buy(remove=["ace"], replace=[model("hand", "hand", "rifle")]))
    assert (north.counter("scrip"), north.read()["stash"]) == (125 - 25, {})


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"dice": [7, 1]}, "2 numbers, each from 1 to 6"),
        ({"dice": [7]}, "2 numbers"),
        ({"dice": []}, "2 numbers"),
        ({"choice": "quick"}, "is thrown"),
    ],
)
def test_a_die_that_cannot_be_thrown_is_refused(league, north, south, body, cause):
    league.fight({north: {"hand": []}, south: {"hand": []}})
    assert cause in north.answer("income", **body).text
    assert north.steps == ["income"]


def test_a_choice_takes_its_rolls_place_and_offers_what_is_lacking(league, north, south):
    league.fight({north: {"boss": ["takedown"] * 5}, south: {"hand": []}})
    assert north.steps == ["advance", "advance", "income"]
    north.answer("advance", "boss", dice=[6])
    assert north.read()["pending"][0]["choices"] == ["quick", "medic", "haggler"]
    assert north.answer("advance", "boss").status_code == 400
    north.answer("advance", "boss", choice="medic")
    north.answer("advance", "boss", dice=[5])
    assert north.read()["pending"][0]["choices"] == ["quick", "haggler"]
    assert "choose Quick or Haggler" in north.answer("advance", "boss", choice="medic").text


def test_the_server_rolls_once(league, north, south):
    league.fight({north: {"hand": []}, south: {"hand": []}})
    url = f"{north.url}pending/{north.read()['pending'][0]['id']}/"
    purses = {answered(north.api.put(url, {}))["counters"]["scrip"] for _ in range(5)}
    (faces,) = Answer.objects.values_list("faces", flat=True)
    assert purses == {str(125 + 5 * sum(faces))}
    other = [faces[0] % 6 + 1, faces[1]]
    assert "is settled" in north.api.put(url, {"dice": other}).text


@pytest.mark.django_db(transaction=True)
def test_two_people_at_once_roll_once_and_pay_once(league, north, south):
    league.fight({north: {"hand": []}, south: {"hand": []}})
    url = f"{north.url}pending/{north.read()['pending'][0]['id']}/"
    at_once(lambda: north.api.put(url, {}), lambda: league.api.put(url, {}))
    north.change(add=[model("new", "hand")])
    url = f"{north.url}purchases/"
    at_once(lambda: north.api.post(url), lambda: league.api.post(url))
    assert north.counter("scrip") == 125 + 5 * sum(Answer.objects.get().faces) - 25


@pytest.mark.parametrize(
    ("results", "details", "cause"),
    [
        ({"boss": ["standout"], "ace": ["standout"]}, {}, "at most 1 Standout"),
        ({"boss": ["takedown"] * 6}, {}, "at most 5 times"),
        ({"boss": []}, {"stake": "limp"}, "not a trait that can be at stake"),
    ],
)
def test_a_battle_past_a_limit_is_refused(league, north, south, results, details, cause):
    answer = league.fight({north: results, south: {"hand": []}}, **details)
    assert answer.status_code == 400
    assert cause in answer.text


def test_a_territory_is_at_stake_only_between_its_holder_and_another(league, north, south):
    east = league.crew("east")
    first = league.fight({north: {"hand": []}, east: {"hand": []}}, north, stake="depot")
    refused = league.fight({south: {"hand": []}, east: {"hand": []}}, south, stake="depot")
    assert "another force holds it" in refused.text
    league.fight({north: {"hand": []}, south: {"hand": []}}, south, stake="depot")
    answered(league.correct(first, {north: {"hand": []}, east: {"hand": []}}, east))
    assert [crew.read()["traits"] for crew in (north, south, east)] == [[], ["depot"], []]
    assert "another force holds it" in east.read()["warnings"][0]


def test_the_surgeon_needs_a_limp_and_the_money(league, north, south):
    league.fight({north: {"ace": ["down"]}, south: {"hand": []}})
    assert "Ace has no Limp" in north.take("surgeon", "ace").text
    north.answer("injury", "ace", dice=[2, 2])
    north.buy(add=[model(f"new{n}", "hand", "rifle") for n in range(2)])
    assert "costs 30 Scrip, and there is 25" in north.take("surgeon", "ace").text
    north.answer("income", dice=[1, 1])
    answered(north.take("surgeon", "ace"))
    assert (north.counter("scrip"), north.formation("ace")["traits"]) == (5, ["recovering"])


@pytest.mark.parametrize("is_reported", [False, True])
def test_a_write_answers_as_the_next_read_does(league, north, south, is_reported):
    results = {north: {"ace": ["down"]}, south: {} if is_reported else {"hand": []}}
    answered(league.fight(results, north, by=north if is_reported else None), 201)
    writes = [
        lambda: north.answer("injury", "ace", dice=[2, 2]),
        lambda: north.answer("income", dice=[6, 6]),
        lambda: north.buy(replace=[model("boss", "boss")], add=[model("new", "hand")]),
        lambda: north.sell("gear.blade"),
        lambda: north.take("surgeon", "ace"),
    ]
    for write in writes:
        assert answered(write()) == north.read()


@pytest.mark.usefixtures("no_rate_limits")
@pytest.mark.parametrize("battles", [1, 4])
def test_a_throw_and_a_purchase_take_as_many_queries_after_many_battles(
    league, north, south, battles, django_assert_max_num_queries
):
    for _ in range(battles):
        league.fight({north: {"hand": []}, south: {"hand": []}})
    north.change(add=[model("new", "hand")])
    question = north.read()["pending"][0]["id"]
    with django_assert_max_num_queries(39):
        answered(north.api.put(f"{north.url}pending/{question}/", {}))
    with django_assert_max_num_queries(43):
        answered(north.api.post(f"{north.url}purchases/"))


def test_a_correction_keeps_what_followed_and_says_so(league, north, south):
    first = league.fight({north: {"ace": []}, south: {"hand": []}})
    league.fight({north: {"ace": []}, south: {"hand": []}})
    answered(league.correct(first, {north: {"ace": ["down"]}, south: {"hand": []}}))
    answered(north.answer("injury", "ace", dice=[1, 1]))
    assert north.formation("ace")["xp"] == 2 + 2
    assert north.read()["warnings"] == ["Ace is Dead, and so cannot fight in battle 2."]


def test_an_advance_keeps_its_die_when_a_correction_moves_it(league, north, south):
    first = league.fight({north: {"ace": ["takedown"] * 2}, south: {"hand": []}})
    north.answer("advance", "ace", dice=[3])
    league.fight({north: {"ace": ["takedown"]}, south: {"hand": []}})
    league.correct(first, {north: {"ace": []}, south: {"hand": []}})
    assert north.formation("ace")["traits"] == ["grit-up"]
    assert "advance" not in north.steps


def test_dice_are_thrown_while_a_report_waits_and_outlive_it(league, north, south):
    results = {north: {"ace": ["down"]}, south: {}}
    report = league.fight(results, north, by=north)
    north.answer("injury", "ace", dice=[1, 1])
    assert north.formation("ace")["traits"] == []
    league.void(report)
    report = league.fight(results, north, by=north)
    assert north.steps == ["income"]
    answered(league.correct(report, results, north))
    assert north.formation("ace")["traits"] == ["dead"]


@pytest.mark.both_databases
def test_a_game_that_is_reported_twice_keeps_its_first_dice(league, north, south):
    results = {north: {"ace": ["down"]}, south: {}}
    first = league.fight(results, north, by=north)
    north.answer("injury", "ace", dice=[4, 5])  # only a scratch, where 12 would bring experience
    second = league.fight(results, north, by=north)
    assert "thrown once" in north.answer("injury", "ace", dice=[6, 6]).text
    answered(league.correct(second, results, north))
    assert "injury" in north.steps
    league.void(first)
    assert north.steps == ["income"]


def test_a_second_game_with_the_same_result_has_its_own_dice(league, north, south):
    results = {north: {"hand": []}, south: {}}
    first = league.fight(results, north, by=north)
    answered(north.answer("income", dice=[1, 1]))
    league.fight(results, north, by=north)
    assert north.answer("income", dice=[6, 6]).status_code == 400
    answered(league.correct(first, results, north))
    answered(north.answer("income", dice=[6, 6]))


def test_a_rival_sees_no_stash_or_checklist_and_cannot_act(league, north, south):
    assert answered(south.api.get(north.url))["counters"] == {"renown": "0"}
    league.fight({north: {"hand": []}, south: {"hand": []}}, north)
    north.buy(replace=[model("ace", "specialist")], add=[model("new", "hand")])
    seen = answered(south.api.get(north.url))
    assert (seen["stash"], seen["pending"], len(seen["formations"])) == ({}, [], 1)
    pending = north.read()["pending"][0]["id"]
    assert south.api.put(f"{north.url}pending/{pending}/", {}).status_code == 403


def test_the_standings_have_their_counters(league, first_battle):
    standings = answered(league.api.get(league.url))["standings"]
    rating = str(175 + 5 * (4 + 2 + 1))
    assert [each["counters"] for each in standings] == [
        {"renown": "1", "rating": rating},
        {"renown": "0", "rating": rating},
    ]


def random_story(chance):
    """Make battles between three crews. Nobody in them goes down twice, or fights while hurt."""
    story = []
    unhurt = {name: ["boss", "ace", "hand"] for name in "abc"}
    for _ in range(4):
        sides = chance.sample("abc", 2)
        results = {s: {k: ["takedown"] * chance.randrange(4) for k in unhurt[s]} for s in sides}
        loser = chance.choice(sides)
        if len(unhurt[loser]) > 1:
            results[loser][unhurt[loser].pop()].append("down")
        story.append({"results": results, "winner": chance.choice([*sides, None])})
    story[0]["stake"] = "depot"
    return story


def play(host, story, order, mistaken):
    """Log a story's battles in some order, one of them wrongly at first, and throw all dice."""
    league = League(host)
    crews = {name: league.crew(name) for name in "abc"}
    start = timezone.now() - timedelta(days=9)
    logged = {}

    def told(number):
        battle = story[number]
        results = {crews[name]: models for name, models in battle["results"].items()}
        details = {"played_at": start + timedelta(days=number), "stake": battle.get("stake")}
        return results, crews.get(battle["winner"]), details

    for number in order:
        results, winner, details = told(number)
        if number == mistaken:
            results, winner = (
                {crew: {"boss": ["standout"]} for crew in results},
                next(iter(results)),
            )
        logged[number] = league.fight(results, winner, **details)
        answered(logged[number], 201)
    if mistaken is not None:
        results, winner, details = told(mistaken)
        answered(league.correct(logged[mistaken], results, winner, **details))
    for crew in crews.values():
        while pending := crew.read()["pending"]:
            first = pending[0]
            dice = {"injury": [2, 3], "advance": [5], "income": [4, 2]}[first["step"]]
            body = {"choice": first["choices"][0]} if "choices" in first else {"dice": dice}
            answered(crew.api.put(f"{crew.url}pending/{first['id']}/", body))
    assert Event.objects.filter(campaign=league.row).count() == len(story)
    return {name: (crew.standing(), crew.read()["warnings"]) for name, crew in crews.items()}


@pytest.mark.parametrize("seed", range(4))
def test_a_story_ends_alike_in_any_order_and_after_any_correction(owner, seed):
    chance = random.Random(seed)
    story = random_story(chance)
    ends = []
    for order, mistaken in ((range(4), None), (chance.sample(range(4), 4), seed)):
        with transaction.atomic():
            ends.append(play(owner, story, order, mistaken))
            transaction.set_rollback(True)
    assert ends[0] == ends[1]
