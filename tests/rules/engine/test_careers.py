from dataclasses import replace
from fractions import Fraction

import pytest

from rules import engine
from rules.engine import Pick
from rules.engine.experience.careers import (
    Adjustment,
    Battle,
    DieKey,
    FromNowOn,
    Purpose,
    Reorganization,
    Start,
    Voided,
)
from rules.engine.experience.facts import Enlistment, Fight, Member, OfFormation, Side
from rules.engine.experience.formations import Lineup, Tally, proposed_kind, rank
from rules.engine.experience.reorganization import assess
from tests.support import CAREER_EXAMPLES, RULES, altered_rules, case_name, squad, unit

SQUADS = RULES["squads"]
START = DieKey(Purpose.START)
HUNDRED = Tally(100)
ALL_FOUR = frozenset(["objective", "assault", "wiped-formation", "destroyed-war-engine"])


def replay(start, own_facts, dice, **options):
    """Replay a force that has one formation, and return its career."""
    happenings = [
        Fight(fact.ref, fact.edition, {1: Side("", {1: fact})})
        if isinstance(fact, Battle)
        else OfFormation(1, 1, fact)
        for fact in own_facts
    ]
    force = Enlistment(start.edition, {1: Member("It", start, dice)})
    return engine.replay({1: force}, happenings, **options).forces[1].formations[1].career.result


def reorganizing(ref):
    return DieKey(Purpose.REORGANIZATION, ref)


@pytest.mark.parametrize("ruleset", ["squads", "castles"])
@pytest.mark.parametrize("example", CAREER_EXAMPLES, ids=case_name)
def test_the_worked_careers(example, ruleset):
    rules, formation = RULES[ruleset], example["formation"]
    kind, version = formation["kind"], Tally(formation["points"])
    facts, dice = [], {START: formation["roll"]}
    for n, step in enumerate(formation["steps"]):
        if "events" in step:
            facts.append(
                Battle(str(n), rules, kind, version, frozenset(step["events"]), "wiped_out" in step)
            )
        else:
            version = replace(
                version,
                added=version.added + step["added"],
                removed=version.removed + step["removed"],
            )
            facts.append(Reorganization(str(n), rules, version))
        if "roll" in step:
            dice[
                DieKey(Purpose.WIPE_OUT if "events" in step else Purpose.REORGANIZATION, str(n))
            ] = step["roll"]
    start = Start(rules, kind, formation["supreme_commander"])
    xp = [replay(start, facts[:n], dice).xp for n in range(len(facts) + 1)]
    assert xp == example["xp"]
    assert [rank(rules, kind, each).level.key for each in xp] == example["level"]
    assert [rank(rules, kind, each).honors for each in xp] == example["honors"]


def after_a_good_battle(*facts, rules=SQUADS, dice=(), commander=False):
    """It starts with 2 and gains 5, before these facts."""
    battle = Battle("first", rules, "ground", HUNDRED, ALL_FOUR)
    return replay(Start(rules, "ground", commander), [battle, *facts], {START: 2, **dict(dice)})


def swap(ref, points, rules=SQUADS):
    return Reorganization(ref, rules, Tally(100, points, points))


def test_small_steps_add_up_and_the_highest_tier_stands_with_the_same_die():
    steps = swap("a", 8), swap("b", 11), swap("c", 30), swap("d", 0), swap("e", 51)
    career = after_a_good_battle(*steps, dice={reorganizing("b"): 1})
    assert [entry.xp for entry in career.ledger] == [2, 7, 7, 6, 4, 4, 1]
    assert not career.unthrown


def test_a_missing_die_is_asked_for_and_bounds_the_result():
    career = after_a_good_battle(swap("a", 11))
    assert (career.unthrown, career.xp) == ({reorganizing("a"): 3}, 4)


@pytest.mark.parametrize(
    "facts",
    [
        [Voided("a"), swap("b", 11)],
        [
            Battle("b", SQUADS, "ground", Tally(100, 11, 11), frozenset(["below-half", "assault"])),
            swap("a", 11),
        ],
    ],
    ids=["voided", "confirmed after the battle"],
)
def test_a_die_is_not_thrown_twice(facts):
    career = after_a_good_battle(*facts, dice={reorganizing("a"): 2})
    assert (career.xp, career.unthrown) == (5, {})


def test_the_commander_acts_forward_only():
    wiped = Battle("w", SQUADS, "ground", HUNDRED, ALL_FOUR, wiped_out=True)
    facts = FromNowOn(has_commander=True), Adjustment("x", -9, "Cowardice"), wiped
    career = after_a_good_battle(*facts, dice={DieKey(Purpose.WIPE_OUT, "w"): 1})
    assert [entry.xp for entry in career.ledger] == [2, 7, 0, 5]


@pytest.mark.parametrize(
    ("switch", "on", "version", "commander", "xp"),
    [
        ("change_is_net", True, Tally(100, 40, 35), False, 7),
        ("change_is_total", True, Tally(100, 13, 13), False, 4),
        ("round_loss_up", True, Tally(100, 30), False, 3),
        ("commander_bonus_on_rerolls", False, Tally(100, 60), True, 3),
        ("commander_bonus_on_rerolls", True, Tally(100, 60), True, 8),
    ],
)
def test_switches(switch, on, version, commander, xp):
    rules = altered_rules("squads", **{f"switches__{switch}__on": on})
    fact = Reorganization("a", rules, version)
    assert (
        after_a_good_battle(fact, rules=rules, dice={reorganizing("a"): 3}, commander=commander).xp
        == xp
    )


@pytest.mark.parametrize(("on", "xp"), [(False, 3), (True, 1)])
def test_switch_keeps_a_reroll_from_raising_experience(on, xp):
    rules = altered_rules("squads", switches__reroll_never_raises__on=on)
    facts = Adjustment("x", -6, "Routed"), swap("a", 60, rules)
    assert after_a_good_battle(*facts, rules=rules, dice={reorganizing("a"): 3}).xp == xp


def test_benefits_accumulate_except_the_green_penalty():
    assert sum(len(kind.levels) for kind in SQUADS.experience.kinds.values()) == 15
    assert [len(rank(SQUADS, "flyer", xp).benefits) for xp in (0, 5, 6, 11, 21)] == [1, 0, 1, 2, 3]
    rules = altered_rules("squads", switches__benefits_accumulate__on=False)
    assert rank(rules, "ground", 21).benefits == ["Counts as Inspiring."]


RIFLES = squad(6, "armor.light", "support.rpg", id="a")  # 92 points


@pytest.mark.parametrize(
    ("units", "added", "removed"),
    [
        ([replace(RIFLES, name="Renamed")], 0, 0),
        ([squad(6, "armor.light", "support.hmg", id="a")], 15, 15),
        ([replace(RIFLES, figures=5)], 0, 5),
        ([replace(RIFLES, picks=(*RIFLES.picks, Pick("special.slow")))], 0, 15),
        ([RIFLES, squad(3, id="b")], 45, 0),
        ([replace(RIFLES, id="b")], 92, 92),
    ],
)
def test_change_is_taken_line_by_line(units, added, removed):
    found = assess(SQUADS, Lineup((RIFLES,)), Lineup(tuple(units)))
    assert (found.added, found.removed, found.fielded) == (added, removed, 92)


def test_neither_prices_nor_settings_are_a_change():
    dearer = altered_rules("squads", tables__weapon__options__rifle__price=99)
    assert not assess(dearer, Lineup((RIFLES,)), Lineup((RIFLES,), ("supply.abundant",))).changed


@pytest.mark.parametrize(
    ("first", "added", "percent", "tier"),
    [
        (117, 15, "13%", "minor"),
        (1000, 101, "10.1%", "minor"),
        (0, Fraction(1, 2), "100%", "rebuilt"),
    ],
)
def test_the_percentage_never_hides_its_tier(first, added, percent, tier):
    found = assess(SQUADS, Tally(first), Tally(first, added))
    assert (found.percent, found.tier.key) == (percent, tier)


def test_a_kind_is_proposed_from_all_the_units():
    jet, titan = unit("vehicle", 1, "drive.flier"), unit("vehicle", 1, "class.gigantic")
    airship = unit("vehicle", 1, "drive.flier", "class.gigantic")
    groups = [(jet, airship), (titan, airship), (titan, RIFLES), (jet, titan)]
    assert [proposed_kind(SQUADS, Lineup(g)).key for g in groups] == [
        "flyer",
        "war-engine",
        "ground",
        "ground",
    ]
    assert proposed_kind(RULES["castles"], Lineup((unit("siege", 1),))).key == "war-engine"


def test_another_games_rules():
    rules = RULES["airships"]
    facts = [Battle("a", rules, "squadron", HUNDRED, frozenset(["prize"])), swap("b", 20, rules)]
    career = replay(Start(rules, "squadron", True), facts, {START: 6})
    assert [entry.xp for entry in career.ledger] == [9, 14, 9]
    assert (rank(rules, "squadron", 14).honors, rank(rules, "squadron", 14).benefits) == (
        4,
        ["Feared."],
    )
