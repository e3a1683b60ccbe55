"""Effects on datasheets, prices by the model, transports, and limits that follow the unit."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import engine
from rules.engine.armies.headings import heading_of
from rules.engine.legality.rosters import completed
from rules.engine.review.warnings import warnings
from rules.engine.text.differences import Difference, differences
from rules.engine.units.datasheets import SheetUse, keys_of_unit, shared_tables, sheet_tables
from tests.support import PACKS, RULES, altered, altered_rules, errors, formation, messages

CONVOYS = RULES["convoys"]


def design(entry, *picks):
    return completed(CONVOYS, None, engine.Unit.from_document(formation(entry, *picks)))


def guards(*picks, size="single"):
    return design("guards", f"size.{size}", *picks)


def quote(unit, rules=CONVOYS):
    return engine.quote(rules, (), unit)


def cells(unit, rules=CONVOYS):
    changes = engine.profile(rules, (), unit).changes
    tables = sheet_tables(rules, keys_of_unit(rules, quote(unit, rules)), changes)
    return {sheet.row.name: dict(sheet.lines[0]) for table in tables for sheet in table.rows}


def test_an_option_changes_a_column_once_for_each_one_taken():
    assert cells(design("car"))["Car"]["Hull"] == "10"
    assert cells(design("car", ("parts.plating", 3)))["Car"]["Hull"] == "16"


def test_an_effect_reaches_every_model_unless_it_names_one():
    found = cells(guards("kit.boots", "kit.shields"))
    assert (found["Boss"]["Move"], found["Guard"]["Move"]) == ('6"', '5"')
    assert (found["Boss"]["Save"], found["Guard"]["Save"]) == ("4+", "4+")


def test_an_effect_reaches_a_weapon_if_no_model_has_the_column():
    assert cells(design("car", "parts.scope"))["Gun"]["Range"] == "30cm"


def test_a_rule_that_an_option_adds_is_printed_with_its_text():
    found = cells(guards("kit.veterans"))
    assert (found["Boss"]["Rules"], found["Guard"]["Rules"]) == ("Leader, Stubborn", "Stubborn")
    assert "Stubborn" in found
    assert "Stubborn" not in cells(guards())


@pytest.mark.parametrize(
    ("cell", "mode", "value", "expected"),
    [
        ("4+", "add", "-1", "3+"),
        ("4+", "set", "2", "2+"),
        ('5"', "add", "0.5", '5.5"'),
        ("AP5+", "add", "-2", "AP3+"),
        ("+1", "add", "1", "+2"),
        ("-1", "add", "-1", "-2"),
        ("D6", "add", "1", "D6+1"),
        ('2D6+1"', "add", "-1", '2D6"'),
        ('2D6"', "set", "7", '7"'),
        ("4+/5+", "add", "1", "4+/5+ (+1)"),
        ("-", "add", "1", "-"),
        ("-", "text", "6+", "6+"),
        ("", "set", "3", "3"),
    ],
)
def test_a_cell_keeps_its_marks(cell, mode, value, expected):
    rules = altered_rules(
        "convoys",
        datasheets__car__lines=[{"Hull": cell}],
        tables__parts__options__plating__effects=[{"column": "Hull", "mode": mode, "value": value}],
    )
    assert cells(design("car", "parts.plating"), rules)["Car"]["Hull"] == expected


def test_a_stat_that_is_named_like_a_column_is_not_shown_beside_it():
    rules = altered_rules(
        "convoys",
        stats=[{"key": "hull", "name": "Hull"}],
        tables__parts__options__plating__effects=[{"stat": "hull", "mode": "add", "value": "2"}],
    )
    car = design("car", "parts.plating")
    assert (engine.profile(rules, (), car).stats, cells(car, rules)["Car"]["Hull"]) == ((), "12")


def test_an_army_has_a_row_for_each_way_in_which_a_datasheet_reads():
    cars = {"Red": design("car", "parts.plating"), "Blue": design("car")}
    cars["Green"] = cars["Red"]
    uses = [
        SheetUse(["car"], engine.profile(CONVOYS, (), car).changes, name)
        for name, car in cars.items()
    ]
    rows = shared_tables(CONVOYS, uses)[0].rows
    found = [(dict(row.lines[0])["Hull"], row.whose) for row in rows]
    assert found == [("10", ""), ("12", "Red, Green")]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"effects": [{"column": "Speed", "value": "1"}]}, "no kind of datasheet has"),
        ({"effects": [{"column": "Hull", "datasheet": "dog", "value": "1"}]}, "Dog lacks"),
        ({"effects": [{"value": "1"}]}, "either a stat or a column"),
        ({"just_enough": True}, "how many models each one carries"),
        ({"leaves": ["gone"]}, "gone"),
        ({"free_quantity": 1, "repeatable": True}, "no first one"),
    ],
)
def test_a_fault_is_named_by_its_row(changes, cause):
    changes = {f"tables__parts__options__plating__{name}": v for name, v in changes.items()}
    with pytest.raises(engine.CompileError, match=f"Plating: .*{cause}"):
        altered_rules("convoys", **changes)


def test_an_option_is_paid_for_each_model():
    thirty = ("kit.recruits", 20)
    assert quote(guards(thirty, "kit.boots")).total == 50 + 20 * 5 + 30 / 2
    assert quote(guards(thirty, "kit.shields")).total == 50 + 20 * 5 + 29  # the boss has none
    assert quote(guards("kit.shields", size="double")).total == 50 + 40 + 18
    assert engine.offers(CONVOYS, (), guards(thirty))["kit.shields"].price == 29


def test_the_transports_that_a_unit_takes_do_not_pay_by_the_model():
    assert quote(guards("kit.boots", "ride.trucks")).total == 50 + 10 / 2 + 3 * 15


def test_a_price_per_figure_in_an_entry_is_warned_of():
    rules = altered_rules("convoys", tables__kit__options__knives__per_figure=True)
    assert [flaw.row for flaw in warnings(rules) if "Per model" in flaw.message] == ["Kit › Knives"]


@pytest.mark.parametrize(
    ("knives", "price", "working"),
    [(1, 0, "1 free"), (2, 2, "1 free + 2"), (4, 6, "1 free + 3 × 2")],
)
def test_the_first_is_free(knives, price, working):
    (line,) = (
        line for line in quote(guards(("kit.knives", knives))).lines if "Knives" in line.label
    )
    assert (line.points, line.working) == (price, working)


def test_an_entry_has_its_own_number_of_free_ones():
    assert quote(design("car", ("kit.knives", 3))).total == 30 + 2


def test_only_those_that_are_paid_for_make_a_bundle():
    bundle = {"bundle_size": 2, "bundle_price": 3}
    changes = {f"tables__kit__options__knives__{name}": value for name, value in bundle.items()}
    rules = altered_rules("convoys", **changes)
    assert [quote(guards(("kit.knives", n)), rules).total - 50 for n in (2, 3, 4)] == [2, 3, 5]


def test_an_option_moves_a_unit_to_another_category():
    veterans = guards("kit.veterans")
    assert quote(veterans).categories == {"elite"}
    assert heading_of(CONVOYS, None, veterans).name == "Elite"
    for unit, is_legal in ((guards(), True), (veterans, False)):
        army = engine.Army("run", 600, units=(unit,), faction="haulers")
        assert engine.check(CONVOYS, army).legal == is_legal


@given(recruits=st.integers(0, 20), jeeps=st.integers(0, 3))
def test_just_enough_trucks_carry_whoever_the_jeeps_leave(recruits, jeeps):
    found = quote(guards(("kit.recruits", recruits), ("ride.jeeps", jeeps), "ride.trucks"))
    trucks = math.ceil((10 + recruits - 3 * jeeps) / 4)
    assert (found.contents["truck"], found.legal) == (trucks, True)
    assert found.total == 50 + 5 * recruits + 12 * jeeps + 15 * trucks


def test_trucks_are_not_bought_for_what_they_cannot_carry():
    found = quote(guards(("kit.recruits", 2), ("kit.dogs", 2), "ride.trucks"))
    assert (found.contents["truck"], found.models) == (3, 10 + 2 + 2 + 3)


def test_a_transport_with_nobody_to_carry_is_illegal():
    assert quote(guards(("ride.jeeps", 4))).legal
    found = quote(guards(("ride.jeeps", 5)))
    assert (found.total, errors(found)) == (50 + 5 * 12, ["empty-transport"])
    assert "truck" not in quote(guards(("ride.jeeps", 4), "ride.trucks")).contents


def test_the_transports_that_an_entry_comes_with_are_filled_first():
    contains = [{"key": "guard", "count": 8}, {"key": "truck", "count": 2}]
    rules = altered_rules("convoys", factions__haulers__entries__guards__contains=contains)
    found = quote(guards(("kit.recruits", 1), "ride.trucks"), rules)
    assert (found.contents["truck"], found.total) == (3, 50 + 5 + 15)


def test_a_maximum_grows_with_the_size():
    assert quote(guards(("kit.medics", 2))).legal
    assert quote(guards(("kit.medics", 4), size="double")).legal
    assert not quote(guards(("kit.medics", 5), size="double")).legal
    assert messages(quote(guards(("kit.medics", 3)))) == [
        "At this size it may have at most 2 Medics. It has 3."
    ]


def test_an_option_can_be_limited_to_one_for_each_of_another():
    assert quote(guards(("kit.recruits", 2), ("kit.dogs", 2))).legal
    assert errors(quote(guards(("kit.recruits", 2), ("kit.dogs", 3)))) == ["limit"]


def test_a_datasheets_difference_is_the_cell_that_changed():
    lines = [{"Move": '5"', "Save": "3+", "Rules": "Leader"}]
    found = differences(PACKS["convoys"], altered("convoys", datasheets__boss__lines=lines))
    assert found == [Difference("Boss", "Save", "4+", "3+")]


def test_only_a_game_that_uses_the_third_format_is_written_in_it():
    assert (PACKS["warbands"].format_version, PACKS["convoys"].format_version) == (2, 3)
    knives = altered("warbands", tables__gear__options__dagger__free_quantity=1)
    assert knives.format_version == 3
