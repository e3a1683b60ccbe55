import os
import random
import subprocess
import sys
from dataclasses import replace

import pytest

from rules import engine
from rules.advisor import Goal, Wishes, advise
from rules.engine.units import editing
from tests import support
from tests.rules.advisor.armies import (
    broken_army,
    designs,
    empty_army,
    is_full,
    legal_army,
    one_edit_mends,
)
from tests.support import RULES, squad

SQUADS = RULES["squads"]
COMPANY = engine.Army.from_document(support.company())
GAMES = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)


def suggestions(rules, army, goal, keep=(), reserve=0, page=1):
    """Checked for what must hold of any suggestion."""
    found = advise(rules, army, Wishes(goal, frozenset(keep), reserve), page).suggestions
    before = engine.check(rules, army)
    for each in found:
        report = engine.check(rules, each.army)
        assert (report.legal, report.total) == (True, each.total)
        assert each.total <= army.cap - reserve
        assert sum(step.points for step in each.steps) == each.total - before.total
        assert [each.army.unit(key) for key in keep] == [army.unit(key) for key in keep]
        assert all(report.quotes[key].total == before.quotes[key].total for key in keep)
        terms = [(a.cap, a.format, a.faction) for a in (army, each.army)]
        assert terms[0] == terms[1]
        for unit in filter(None, (each.army.unit(unit.id) for unit in army.units)):
            had = {line.option for line in before.quotes[unit.id].lines}
            new = [line for line in report.quotes[unit.id].lines if line.option not in had]
            assert not any(line.agreed for line in new)
            assert all(line.points >= 0 or rules.options[line.option].row.replaces for line in new)
    return found


def texts(suggestion):
    return [str(step) for step in suggestion.steps]


@GAMES
def test_an_army_that_breaks_one_rule_is_mended_in_few_units(rules):
    for seed in range(12):
        army = broken_army(rules, random.Random(seed))
        found = suggestions(rules, army, Goal.LEGAL)
        assert len({step.unit for step in found[0].steps} - {""}) <= 3
        assert any(len(each.steps) == 1 for each in found) or not one_edit_mends(rules, army)


@GAMES
def test_pinned_units_are_left_alone(rules):
    for seed in range(6):
        rng = random.Random(seed)
        army = broken_army(rules, rng)
        keep = [unit.id for unit in rng.sample(army.units, 2)]
        suggestions(rules, army, rng.choice(list(Goal)), keep, reserve=rng.randint(0, 20))


@pytest.mark.parametrize("seed", range(8))
def test_no_setting_reprices_a_pinned_unit(seed):
    """Each army is over its cap by what abundant supply adds, so that is the easiest saving."""
    rng = random.Random(seed)
    army = legal_army(SQUADS, rng)
    settings = editing.take_setting(SQUADS, army.settings, SQUADS.options["supply.abundant"])
    army = replace(army, cap=int(engine.check(SQUADS, army).total), settings=settings)
    on_foot = [unit.id for unit in army.units if unit.type != "vehicle"]
    for each in suggestions(SQUADS, army, Goal.LEGAL, [rng.choice(on_foot)]):
        assert "supply.abundant" in each.army.settings


def test_a_setting_changes_if_no_pinned_unit_pays_for_it_and_otherwise_it_says_so():
    army = engine.Army("open", 1000, ("supply.abundant",), (squad(id="a"), squad(id="b")))
    army = replace(army, cap=engine.check(SQUADS, army).total - 20)
    ways = [texts(each) for each in suggestions(SQUADS, army, Goal.LEGAL)]
    assert ["Army: Abundant → Normal supply, −20"] in ways
    advice = advise(SQUADS, army, Wishes(Goal.LEGAL, frozenset("ab")))
    assert advice.suggestions == ()
    assert "reprice a pinned unit" in advice.obstacles[-1]


@GAMES
def test_spending_only_adds_and_comes_close_to_the_cap(rules):
    for seed in range(5):
        army = legal_army(rules, random.Random(seed))
        found = suggestions(rules, army, Goal.SPEND)
        totals = [each.total for each in found] or [engine.check(rules, army).total]
        assert is_full(rules, army.cap, min(totals))
        for each in found:
            assert all(each.army.unit(unit.id).figures >= unit.figures for unit in army.units)
            assert not any(step.text.startswith(("Remove", "Drop")) for step in each.steps)
            assert not any(": drop " in step.text for step in each.steps)


@GAMES
def test_a_built_list_is_ready_full_and_mixed(rules):
    for seed in range(4):
        army = empty_army(rules, random.Random(seed))
        found = suggestions(rules, army, Goal.BUILD)
        assert found
        for each in found:
            assert engine.check(rules, each.army).ready
            assert 50 * (army.cap - each.total) <= army.cap
            kinds = {unit.name.rstrip("0123456789 ") for unit in each.army.units}
            on_offer = designs(rules, rules.faction_in_force(army.format, army.faction))
            assert len(kinds) >= min(len(on_offer), 2, len(each.army.units) - 1)


def test_a_step_is_plain_and_has_its_points():
    """Armor for normal quality costs 34 if Medium and 17 if Light."""
    bravo = squad(6, "armor.medium", id="b", name="Bravo")
    army = engine.Army("open", 1000, units=(bravo,))
    army = replace(army, cap=engine.check(SQUADS, army).total - 17)
    assert texts(suggestions(SQUADS, army, Goal.LEGAL)[0]) == ["Bravo: Medium → Light armor, −17"]


def test_three_ways_differ_and_other_ideas_are_others():
    army, keep = replace(COMPANY, cap=750), ["alpha", "bravo"]
    first, second = (suggestions(SQUADS, army, Goal.LEGAL, keep, page=page) for page in (1, 2))
    assert len(first) == 3
    assert second
    assert len({each.army for each in (*first, *second)}) == len(first) + len(second)


def test_an_option_that_all_must_have_is_dropped_from_all_who_have_it():
    scaly = [squad(3, "special.natural-armor", id=f"s{n}") for n in range(2)]
    armored = [squad(3, "armor.light", id=f"a{n}") for n in range(4)]
    army = engine.Army("open", 1000, units=(*scaly, *armored))
    best = suggestions(SQUADS, army, Goal.LEGAL)[0]
    assert texts(best) == [f"Infantry #{n}: drop Natural Armor, −15" for n in (1, 2)]


def small_game(option, **more):
    table = {"key": "gear", "name": "Gear", "unit_types": ["men"], "options": [option]}
    pack = {
        "format_version": 1,
        "key": "small",
        "name": "Small",
        "unit_types": [{"key": "men", "name": "Men", "base_cost": 10}],
        "tables": [table],
        "formats": [{"key": "open", "name": "Open", "default_cap": 100}],
    }
    return engine.compile_pack(engine.Pack.model_validate(pack | more))


def test_a_parameter_is_lowered_by_as_little_as_will_do():
    parameter = {
        "key": "range",
        "name": "Range",
        "minimum": 1,
        "maximum": 48,
        "step": 1,
        "default": 12,
    }
    rules = small_game(
        {"key": "gun", "name": "Gun", "formula": "range * 2", "parameters": [parameter]}
    )
    unit = support.unit("men", 1, engine.Pick("gear.gun", params={"range": 46}), id="a")
    best = suggestions(rules, engine.Army("open", 100, units=(unit,)), Goal.LEGAL)[0]
    assert texts(best) == ["Men: Gun, range 46 → Gun, range 45, −2"]


def test_a_unit_type_that_starts_illegal_is_given_what_it_needs():
    need = {"key": "armed", "name": "Armed", "needs": ["gear.axe"]}
    rules = small_game({"key": "axe", "name": "Axe", "price": 4}, conditions=[need])
    assert suggestions(rules, engine.Army("open", 100), Goal.BUILD)[0].total == 7 * 14


def test_a_list_of_like_units_is_completed_with_others_and_without_their_drawbacks():
    units = tuple(squad(5, "special.slow", id=key) for key in "abc")
    for each in suggestions(SQUADS, engine.Army("open", 1000, units=units), Goal.BUILD, "abc"):
        new = each.army.units[3:]
        assert len({(unit.type, unit.figures) for unit in new}) > 2
        assert not any(unit.pick("special.slow") or unit.name.isdecimal() for unit in new)


def test_a_quota_is_met_by_more_troops_before_any_oddity():
    best = suggestions(SQUADS, replace(COMPANY, cap=2000), Goal.LEGAL)[0]
    assert any(step.text.startswith("Add Line") for step in best.steps)


def test_picks_that_the_rules_no_longer_know_are_dropped():
    army = engine.Army("open", 1000, units=(squad(3, "special.gone", id="a"),))
    assert texts(suggestions(SQUADS, army, Goal.LEGAL)[0]) == ["Infantry: drop “special.gone”"]


@pytest.mark.parametrize(
    ("changes", "wishes", "obstacle"),
    [
        ({"cap": 200}, Wishes(Goal.LEGAL, frozenset({"alpha", "bravo"})), "alone cost 216"),
        ({"cap": 20}, Wishes(Goal.LEGAL), "no legal army of up to 20 points"),
        ({"faction": ""}, Wishes(Goal.BUILD), "Pick a faction."),
        ({}, Wishes(Goal.LEGAL), "already legal"),
        ({}, Wishes(Goal.SPEND, reserve=48), "no points to spend"),
    ],
)
def test_it_says_what_stands_in_the_way(changes, wishes, obstacle):
    advice = advise(SQUADS, replace(COMPANY, **changes), wishes)
    assert advice.suggestions == ()
    assert obstacle in advice.obstacles[0]


def test_a_huge_question_is_cut_short_and_says_so():
    horde = engine.Army.from_document(support.large_company(250) | {"cap": 20_000})
    for army, goal in ((horde, Goal.LEGAL), (engine.Army("open", 1_000_000), Goal.BUILD)):
        assert "cut short" in advise(SQUADS, army, Wishes(goal)).notices[-1]


@pytest.mark.slow
def test_the_answer_is_the_same_in_every_process():
    script = (
        "import django; django.setup()\n"
        "from tests.rules.advisor.test_advice import *\n"
        "for goal, cap in zip(Goal, (900, 1200, 1500)):\n"
        "    print(advise(SQUADS, replace(COMPANY, cap=cap), Wishes(goal)))"
    )
    settings = {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    answers = {
        subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=support.ROOT,
            env=os.environ | settings | {"PYTHONHASHSEED": seed},
        )
        for seed in "12"
    }
    assert len(answers) == 1
