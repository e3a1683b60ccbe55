"""Each error, warning, switch and profile effect that the rulings give."""

from fractions import Fraction

import pytest

from rules import engine
from rules.engine import Army, Pick
from rules.engine.units.editing import starting_unit
from tests.support import RULES, altered_rules, errors, messages, squad, unit

SQUADS, CASTLES = RULES["squads"], RULES["castles"]
TL3 = ["tech.tl3", "grid.tl2"]


def vehicle(*picks, size="light", crew="normal", morale="normal", **fields):
    basics = f"class.{size}", f"crew.{crew}", f"morale.{morale}", "drive.walker"
    return unit("vehicle", 1, *basics, *picks, **fields)


def check(*units, rules=SQUADS, settings=()):
    return engine.check(rules, Army("open", 1000, tuple(settings), units))


@pytest.mark.parametrize(
    ("settings", "design", "expected"),
    [
        ([], squad(3, "armor.recon-power"), ["needs"]),
        (["tech.tl2"], squad(4, "support.sat-guided-atgm"), ["needs"]),
        (TL3, squad(4, "armor.advanced-power", "support.guided-atgm"), []),
        (["tech.tl3"], squad(3, "armor.advanced-power", "special.hive-mind"), ["needs"]),
        (["tech.tl2", "grid.tl3"], squad(3, "armor.advanced-power"), ["needs"]),
        ([], squad(1, "support.lmg"), ["limit"]),
        ([], squad(1, "armor.early-power", "support.lmg"), []),
        ([], squad(1, "armor.early-power", "support.mmg"), ["limit"]),
        ([], squad(4, "armor.early-power", ("support.lmg", 6)), []),
        ([], squad(4, "armor.early-power", ("support.lmg", 7)), ["limit"]),
        ([], squad(2, "armor.early-power", ("support.light-mortar", 2)), ["limit"]),
        ([], squad(2, "support.flamethrower"), []),
        ([], squad(4, "support.light-mortar"), ["needs"]),
        ([], squad(3, "special.damage-projectors", weapon="melee"), []),
        ([], squad(3, "special.damage-projectors"), ["needs"]),
        ([], squad(3, "special.damage-projectors", "support.lmg", weapon="melee"), ["excludes"]),
        ([], squad(3, "special.natural-armor", "armor.light"), ["excludes"]),
        ([], squad(1, "special.tyrant"), ["forbidden"]),
        ([], squad(3, "special.tyrant"), []),
        ([], squad(1, "special.group-entity"), ["forbidden"]),
        ([], squad(3, "special.very-large", "special.big-monster"), ["excludes"]),
        ([], squad(3, "special.vulnerability-energy", "special.vulnerability-laser"), ["excludes"]),
        ([], squad(3, "special.hard-to-kill-d6", "special.hard-to-kill-d10"), ["excludes"]),
        (
            [],
            squad(3, "special.berserker-voluntary", "special.berserker-involuntary"),
            ["excludes"],
        ),
        ([], squad(3, "special.mounted", "special.mounted-cavalry"), ["excludes"]),
        ([], squad(3, "special.fast", "special.slow"), ["excludes"]),
        ([], squad(1, "leadership.plus-2"), ["needs"]),
        ([], unit("infantry", 3, "armor.light"), ["missing-pick"] * 3),
        ([], vehicle(crew="elite"), []),
        ([], vehicle("side.d10"), ["needs"]),
        ([], vehicle("deck.d12", size="medium"), ["needs"]),
        ([], vehicle(("rear.d12", 8), size="heavy"), []),
        (["tech.tl2"], vehicle("cram.tl3"), ["needs"]),
    ],
)
def test_errors_in_a_unit(settings, design, expected):
    assert errors(engine.quote(SQUADS, settings, design)) == expected


@pytest.mark.parametrize("figures", range(2, 11))
def test_a_group_entity_has_the_dice_of_its_size(figures):
    steps = [("untrained", "low"), ("normal", "normal"), ("high", "high")]
    for step, (quality, morale) in enumerate(steps):
        design = squad(figures, "special.group-entity", quality=quality, morale=morale)
        fits = step == min(figures // 2, 3) - 1
        assert errors(engine.quote(SQUADS, [], design)) == ([] if fits else ["needs", "needs"])


@pytest.mark.parametrize(
    ("figures", "extra"), [(2, 10), (3, 0), (6, 0), (7, 5), (8, 5), (9, 10), (10, 10)]
)
def test_size_grants_its_rule_once(figures, extra):
    assert engine.quote(SQUADS, [], squad(figures)).total == 10 + 5 * figures + 20 + extra


@pytest.mark.parametrize(
    ("rules", "design"),
    [
        (SQUADS, squad(1, "special.poor-initiative", "armor.light")),
        (SQUADS, squad(10, "special.very-large")),
        (CASTLES, unit("soldier", 1, "gear.quiver")),
    ],
)
def test_a_warning_leaves_the_unit_legal(rules, design):
    quote = engine.quote(rules, [], design)
    assert [problem.severity for problem in quote.problems] == ["warning"]
    assert quote.legal


def test_the_floor_is_a_line_of_its_own():
    quote = engine.quote(SQUADS, [], squad(10, "special.very-large"))
    assert (quote.lines[-1].label, quote.lines[-1].points) == ("Raised to the minimum of 10", 20)


def test_supply_is_charged_by_quality_and_never_to_vehicles():
    units = squad(3, quality="high", id="a"), vehicle(id="b")
    report = check(*units, settings=["supply.abundant", "tech.tl3"])
    assert [quote.total for quote in report.quotes.values()] == [10 + 21 + 20 + 14, 60]
    assert report.total == 65 + 60 + 100


def test_a_vehicle_without_a_class_still_pays_its_base():
    assert engine.quote(SQUADS, [], unit("vehicle", 1)).total == 10


def test_the_morale_limit_is_the_highest_leaders_and_binds_vehicles():
    tank = vehicle(morale="high", id="tank")
    timid, bold = squad(1, morale="low", id="timid"), squad(1, morale="high", id="bold")
    assert errors(check(tank)) == []
    assert errors(check(tank, timid)) == ["not-above-leader"]
    assert errors(check(tank, timid, bold)) == []


def test_natural_armor_is_for_all_but_the_vehicles():
    shelled = squad(3, "special.natural-armor", id="a")
    assert errors(check(shelled, vehicle(id="b"))) == []
    assert [p.unit for p in check(shelled, squad(1, id="c")).problems] == ["c"]


@pytest.mark.parametrize("leader", [(), ("special.very-large",), ("special.big-monster",)])
@pytest.mark.parametrize("parent", [(), ("special.very-large",), ("special.big-monster",)])
def test_a_leader_joins_only_its_own_size(leader, parent):
    report = check(squad(1, *leader, id="l", attached_to="p"), squad(3, *parent, id="p"))
    assert errors(report) == ([] if leader == parent else ["leader-matches"])


def test_only_a_leader_joins_and_only_troops_are_joined():
    wall, hero = unit("wall", 1, id="wall"), unit("hero", 1, id="hero", attached_to="wall")
    levy = unit("soldier", 2, id="levy", attached_to="hero")
    assert errors(check(wall, hero, levy, rules=CASTLES)) == ["cannot-join"] * 2


def test_switch_charges_quality_once_more():
    rules = altered_rules("squads", switches__quality_once_more__on=True)
    assert engine.quote(rules, [], squad(3, quality="high")).total == 10 + 4 * 7 + 20
    assert engine.quote(rules, [], squad(1, quality="high")).total == 5 + 7 + 20


def test_switch_caps_drawbacks():
    rules = altered_rules("squads", switches__cap_drawbacks__on=True)
    assert errors(engine.quote(rules, [], squad(3, "special.very-large"))) == []
    assert errors(engine.quote(rules, [], squad(4, "special.very-large"))) == ["limit"]
    assert errors(engine.quote(SQUADS, [], squad(4, "special.very-large"))) == []


def test_switch_rounds_each_wall_up():
    walls = unit("wall", 1, Pick("wall.section", 4, {"length": 32, "height": 4, "width": 2}))
    assert engine.quote(CASTLES, [], walls).total == 4 * Fraction("25.6")
    rules = altered_rules("castles", switches__round_up_walls__on=True)
    assert engine.quote(rules, [], walls).total == 4 * 26


def test_the_general_rows_follow_an_organizers_edit():
    rules = altered_rules(
        "squads",
        limits__support_slots__per_figures=1,
        army_rules__morale_limit__options=["table:quality"],
        army_rules__natural_armor__severity="warning",
    )
    assert errors(engine.quote(rules, [], squad(3, ("support.lmg", 3)))) == []
    troops = squad(3, "special.natural-armor", quality="high", morale="high", id="a")
    report = check(troops, squad(1, id="b"), rules=rules)
    assert messages(report)[0] == "High quality is above the army leader's Normal quality."
    assert errors(report) == ["not-above-leader"]


@pytest.mark.parametrize(
    ("pick", "points"),
    [
        (Pick("monster.flying", params={"speed": 3}), 8),
        (Pick("monster.flying", params={"speed": 12}), 14),
        (Pick("monster.grafted-weapon", 2, {"damage": -1, "unrolled": 1}), 4),
        (Pick("weapon.bow", 2, {"nifty": 1}), 20),
    ],
)
def test_castle_formulas(pick, points):
    assert engine.quote(CASTLES, [], unit("monster", 3, pick)).total == 3 * (10 + points)


@pytest.mark.parametrize(
    ("design", "expected"),
    [
        (squad(3), {"Quality": "D8", "Morale": "D8", "Move": '6"/12"', "Armor": "0D"}),
        (squad(3, "armor.recon-power", "special.slow"), {"Move": '6"/14"', "Armor": "2D"}),
        (squad(3, "armor.recon-power", "special.fast"), {"Move": '8"/16"'}),
        (squad(3, "armor.early-power", "special.fast"), {"Move": '8"/–'}),
        (squad(3, "armor.heavy", "special.skeletal-augmentation"), {"Armor": "4D"}),
        (squad(6, "support.sniper-rifle", ("support.advanced-lmg", 2)), {"Firepower": "+1"}),
        (squad(6, "support.support-hmg"), {"Optimum range": "×1.5"}),
        (squad(6, "support.support-hmg", "armor.standard-power"), {"Optimum range": "×2"}),
        (squad(3, weapon="pistol"), {"Quality": "D8"}),
        (vehicle(("front.d8", 3)), {"Front": "3D8"}),
        (unit("vehicle", 1, "drive.flier"), {"Move": "anywhere"}),
    ],
)
def test_profile(design, expected):
    assert dict(engine.profile(SQUADS, [], design).stats).items() >= expected.items()


def test_a_profile_lists_weapons_with_their_class_and_granted_rules():
    groups = dict(engine.profile(SQUADS, [], squad(2, "support.hmg")).groups)
    assert [(i.label, i.option.badges) for i in groups["Support weapons"]] == [("HMG", ("Heavy",))]
    assert [item.label for item in groups["Special rules"]] == ["Team"]


def test_castle_profiles_show_modifiers():
    knight = unit("hero", 1, ("stats.combat", 2), "stats.move", "armor.heavy", "helmet.plain")
    assert engine.profile(CASTLES, [], knight).stats == (("Combat", "+2"), ("Resistance", "+6"))


def test_offers_are_priced_for_this_unit_and_say_what_is_unmet():
    offers = engine.offers(SQUADS, [], squad(4, "special.slow", quality="high"))
    assert offers["armor.light"] == (19, "")
    assert offers["special.infiltration"] == (40, "")
    assert offers["quality.elite"] == (40, "Needs Killer Instinct")
    assert offers["special.fast"] == (10, "Cannot go with Slow")


def test_a_pick_that_is_gone_costs_nothing_and_is_an_error():
    rules = altered_rules("squads", tables__special__options__medic__retired=True)
    quote = engine.quote(rules, [], squad(3, "special.medic"))
    assert (quote.total, quote.lines[-1].label, quote.lines[-1].points) == (45, "Medic", 0)
    assert messages(quote) == ["Medic is no longer in these rules."]


def test_two_polearms_slow_a_figure_alike_on_one_line_and_on_two():
    one_line = unit("hero", 1, ("weapon.polearm", 2))
    two_lines = unit("hero", 1, *(Pick("weapon.polearm", id=each) for each in "ab"))
    for design in (one_line, two_lines):
        assert dict(engine.profile(CASTLES, (), design).stats)["Move"] == "\N{MINUS SIGN}2"


def test_a_banned_option_is_no_new_units_default():
    rules = altered_rules("squads", tables__quality__options__normal__banned=True)
    picks = starting_unit(rules.unit_types["infantry"]).picks
    (quality,) = (pick.option for pick in picks if pick.option.startswith("quality."))
    assert quality != "quality.normal"
