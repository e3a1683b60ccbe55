"""Entries that stand alone, contents, counting rules and datasheets."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import engine
from rules.engine.review.playable import playability_errors
from rules.engine.schema import pack
from rules.engine.schema.exact import show
from rules.engine.schema.formulas import parse_formula
from rules.engine.text.formula_words import formula_in_words
from rules.engine.text.sentences import names_in, sentence
from rules.engine.units.datasheets import keys_of_unit, sheet_tables
from tests.support import (
    BOOK_EXAMPLES,
    PACKS,
    RULES,
    altered,
    altered_rules,
    battlegroup,
    errors,
    formation,
    messages,
)

BOOK, WARBANDS = RULES["battlegroups"], RULES["warbands"]


def check(document, rules=BOOK):
    return engine.check(rules, engine.Army.from_document(document))


def warband(*units, faction="watchmen", format="league"):
    return check(battlegroup(faction, *units, cap=500) | {"format": format}, WARBANDS)


@pytest.mark.parametrize("example", BOOK_EXAMPLES, ids=lambda example: example["why"])
def test_the_examples(example):
    report = check(example["army"])
    assert (show(report.total), report.legal) == (example["total"], example["legal"])
    assert report.contents == example["contents"]
    assert errors(report) == ["limit"] * len(example["broken"])


def mob(*picks, size="normal"):
    return formation("mob", f"size.{size}", *picks)


SIZES = {1: "normal", 2: "big", 3: "huge"}
UPGRADES = ["flak", "flamers", "snipers", "gun-teams", "carriers"]
# For each rule, from a number 1 to 3 and a step past its edge: an army, by battlegroups' own text.
EDGES = {
    "one-company": lambda n, past: battlegroup("directorate", *["rifle-company"] * (1 - past)),
    "support-per-company": lambda n, past: battlegroup(
        "directorate", *["rifle-company"] * n, *["scouts"] * (2 * n + past)
    ),
    "sky-and-giant": lambda n, past: battlegroup(
        "directorate", "colossus", *["fighters"] * n, cap=3 * (650 + 150 * n) - past
    ),
    "entry:command-company": lambda n, past: battlegroup(
        "directorate", *["command-company"] * (1 + past)
    ),
    "entry:orbiter": lambda n, past: battlegroup("directorate", *["orbiter"] * (1 + past)),
    "inspectors": lambda n, past: battlegroup(
        "directorate", *[formation("scouts", "extra.inspector")] * (n + 1), cap=500 * n + 1 - past
    ),
    "drop-pods": lambda n, past: battlegroup(
        "directorate", *[formation("jump-troop", "extra.drop-pods")] * n, *["orbiter"] * (1 - past)
    ),
    "three-upgrades": lambda n, past: battlegroup(
        "directorate",
        formation("rifle-company", *(f"upgrade.{key}" for key in UPGRADES[n // 2 :][: 3 + past])),
    ),
    "ten-hulls": lambda n, past: battlegroup(
        "directorate",
        formation(
            "tank-company", ("hull.siege-tank", n), ("hull.battle-tank", 10 - n + past * (-1) ** n)
        ),
    ),
    "carriers": lambda n, past: battlegroup(
        "directorate",
        formation(
            "rifle-company",
            *["upgrade.gun-teams"] * (n % 2),
            ("upgrade.carriers", math.ceil((13 + 4 * (n % 2)) / 2) + past),
        ),
    ),
    "mobs": lambda n, past: battlegroup("horde", *[mob()] * n, cap=4 * 200 * n + past),
    "heavy": lambda n, past: battlegroup("horde", *["idol"] * n, cap=1500 * n - past),
    "one-warlord": lambda n, past: battlegroup(
        "horde", *[mob("extra.warlord")] * (1 + past * (-1) ** n)
    ),
    "sixty-lads": lambda n, past: battlegroup(
        "horde", *[mob(size="huge")] * 2, mob(("extra.lads", 24 - 6 * n + past), size=SIZES[n])
    ),
    "gunners": lambda n, past: battlegroup(
        "horde", mob(("extra.gunners", 2 * min(n, 2) + past), size=SIZES[min(n, 2)])
    ),
    "runts": lambda n, past: battlegroup(
        "horde", mob(("extra.lads", n), ("extra.runts", n + past))
    ),
    "mounts": lambda n, past: battlegroup(
        "horde",
        formation(
            "riders", f"size.{SIZES[n]}", ("mount.bike", 8 * n - 2), ("mount.buggy", 2 + past)
        ),
    ),
    "slots": lambda n, past: battlegroup(
        "horde",
        formation(
            "rig", "gun.cannon", ("gun.ram", n + past), *[("extra.trailer", n - 1)] * (n > 1)
        ),
    ),
}


def test_every_counting_rule_has_its_edge():
    assert {row.key for row in BOOK.pack.counting_rules} <= EDGES.keys()


@pytest.mark.parametrize("rule", EDGES)
@given(n=st.integers(1, 3), past=st.integers(0, 1))
def test_a_rule_holds_at_its_edge_and_breaks_one_step_past(rule, n, past):
    report = check(EDGES[rule](n, past))
    assert {problem.code for problem in report.problems} <= {"limit", "over-cap"}
    assert (f"rule:{rule}" in {problem.rule for problem in report.problems}) == bool(past)


@given(
    bound=st.sampled_from(pack.Bound),
    amount=st.integers(1, 3),
    every=st.integers(1, 3),
    round_up=st.booleans(),
    companies=st.integers(0, 4),
    step=st.integers(-1, 1),
)
def test_so_many_for_every_so_many(bound, amount, every, round_up, companies, step):
    changes = {"bound": bound.value, "amount": amount, "every": every, "round_up": round_up}
    prefix = "counting_rules__support_per_company__"
    rules = altered_rules("battlegroups", **{prefix + k: value for k, value in changes.items()})
    edge = amount * ((companies + (every - 1) * round_up) // every)
    support = max(edge + step, 0)
    army = battlegroup("directorate", *["rifle-company"] * companies, *["scouts"] * support)
    (use,) = (each for each in check(army, rules).limits if each.limit == "support-per-company")
    expected = {"at-most": support <= edge, "at-least": support >= edge, "exactly": support == edge}
    assert (use.used, use.met) == (support, expected[bound])


def test_a_replacement_needs_something_to_replace():
    rules = altered_rules(
        "battlegroups", factions__horde__entries__mob__contains=[{"key": "lad", "count": 1}]
    )
    report = check(battlegroup("horde", mob(("extra.gunners", 2))), rules)
    assert "nothing-to-replace" in errors(report.quotes["u0"])


def test_an_option_that_the_entry_does_not_offer_is_not_priced_as_legal():
    assert (
        not check(battlegroup("directorate", formation("scouts", "upgrade.flak")))
        .quotes["u0"]
        .legal
    )


@pytest.mark.parametrize(("hounds", "price"), [(2, 30), (3, 40), (4, 55), (7, 95)])
def test_a_bundle_is_cheaper(hounds, price):
    assert warband(formation("ogre", ("gear.hounds", hounds))).total == 80 + price


def test_an_entry_can_insist_on_an_option():
    assert errors(warband("reeve")) == ["limit"]
    assert errors(warband(formation("reeve", "gear.sword"))) == []


def test_a_rule_can_wait_for_the_unit_to_hold_something():
    armed = "reeve", "gear.sword", "gear.dagger"
    assert warband(formation(*armed)).legal
    assert not warband(formation(*armed, "gear.banner")).legal


def test_a_rule_can_be_for_one_format():
    crowd = [formation("townsfolk") | {"figures": 7}] * 2
    assert (warband(*crowd).legal, warband(*crowd, format="brawl").legal) == (False, True)


def test_a_shared_entry_is_typed_once_and_a_warning_leaves_the_army_legal():
    report = warband("ogre", faction="cutpurses")
    assert (report.total, report.legal, len(report.problems)) == (80, True, 1)


def test_each_datasheet_shows_once_with_what_it_lists_and_the_rules_that_it_names():
    tanks = formation("tank-company", ("hull.battle-tank", 10), "upgrade.flak")
    quotes = check(battlegroup("directorate", tanks, tanks)).quotes.values()
    tables = sheet_tables(BOOK, [key for quote in quotes for key in keys_of_unit(BOOK, quote)])
    assert [[sheet.row.name for sheet in table.rows] for table in tables] == [
        ["Battle tank", "Flak wagon"],
        ["Machine gun", "Cannon", "Flak guns"],
        ["Anti-air", "Piercing", "Thick armor"],
    ]
    assert dict(tables[0].rows[0].lines[0])["Weapon"] == "Cannon, 2× Machine gun"
    assert len(tables[1].rows[2].lines) == 2


def test_a_rule_reads_back_as_a_sentence():
    rules = {row.key: sentence(row, names_in(BOOK.pack)) for row in BOOK.pack.counting_rules}
    assert rules["support-per-company"] == "At most 2 Support for every Company."
    assert rules["mobs"] == "At least 25% of the cap on Mobs."
    assert rules["mounts"] == "Riders must have exactly 8 Mounts (multiplied by its size)."
    assert rules["runts"] == "Mob may have no more Runts than Extra lads."
    assert rules["three-upgrades"] == "A unit may have at most 3 different Upgrades."
    assert rules["inspectors"] == (
        "At most one Inspector for every 500 points of the cap, or part of that."
    )


def test_a_player_is_told_her_own_units_limit_or_the_organizers_words():
    army = battlegroup("horde", formation("riders", "size.big", ("mount.bike", 15)))
    assert messages(check(army).quotes["u0"]) == [
        "At this size it must have exactly 16 Mounts. It has 15."
    ]
    rules = altered_rules("battlegroups", counting_rules__mounts__message="Eight to a rank.")
    assert messages(check(army, rules).quotes["u0"]) == [
        "Eight to a rank. It has 15, and needs 16."
    ]


@pytest.mark.parametrize(
    ("changes", "row", "cause"),
    [
        ({"datasheets__cannon__lists": [{"key": "cannon"}]}, "Cannon", "lists itself"),
        ({"datasheets__cannon__lists": [{"key": "idol"}]}, "Cannon", "lists itself"),
        ({"counting_rules__mobs__of": ["category:gone"]}, "Mobs", "gone"),
        ({"factions__horde__entries__rig__contains": [{"key": "gone"}]}, "Rig", "gone"),
        ({"counting_rules__ten_hulls__amount": 21}, "Hulls", "never be met"),
        ({"counting_rules__one_company__of": ["category:mobs"]}, "Companies", "never be met"),
    ],
)
def test_a_fault_is_named_by_its_row(changes, row, cause):
    try:
        flaws = playability_errors(engine.compile_pack(altered("battlegroups", **changes)))
    except engine.CompileError as error:
        flaws = error.draft_errors
    assert any(row in str(flaw) and cause in str(flaw) for flaw in flaws), flaws


def test_a_game_that_uses_nothing_newer_stays_in_the_first_format():
    assert (PACKS["squads"].format_version, BOOK.pack.format_version) == (1, 2)


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("price + 2 * (speed - 6) / 3", "its price + 2 × (speed \N{MINUS SIGN} 6) ÷ 3"),
        ("price / (a * b)", "its price ÷ (a × b)"),
        ("ceil(a / 10) if up else a", "a ÷ 10, rounded up, with up; otherwise a"),
        ("2 * max(1, a)", "2 × (the greatest of 1 and a)"),
        ("1.5 if a >= 3 else 0", "1.5, if a is at least 3; otherwise 0"),
    ],
)
def test_a_formula_in_words(formula, words):
    assert formula_in_words(parse_formula(formula, None), {"price": "its price"}) == words
