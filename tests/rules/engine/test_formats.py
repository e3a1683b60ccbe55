"""The standard format: its edges, its rosters, and its example factions."""

import math
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import engine
from rules.engine import Army, Pick
from rules.engine.units import editing
from rules.games.tables.fields import edit_unit
from tests.support import RULES, altered_rules, company, errors, messages, unit

SQUADS = RULES["squads"]
COMPANY = Army.from_document(company())
CAPS = st.integers(100, 1_000_000)

# One option costs whatever is typed, so that a unit can be made to cost any number.
TUNABLE = altered_rules(
    "squads",
    tables__fittings__unit_types=["infantry", "vehicle"],
    tables__fittings__options__agreed_weapon__parameters=[
        {"key": "points", "name": "Points", "maximum": 2_000_000}
    ],
    factions__frontier_guard__entries__armor__max_share="1/3",
)


def costing(points, entry):
    type = TUNABLE.factions["frontier-guard"].entries[entry].row.unit_type
    agreed = Pick("fittings.agreed-weapon", params={"points": points - 10})
    return unit(type, 1, agreed, id=entry, entry=entry)


def codes(rules, cap, *units, **fields):
    army = Army("standard", cap, units=units, faction="frontier-guard", **fields)
    return errors(engine.check(rules, army))


@given(CAPS)
def test_the_cap_at_its_edge(cap):
    over = ["over-cap" in codes(TUNABLE, cap, costing(cap + d, "line")) for d in (-1, 0, 1)]
    assert over == [False, False, True]


@given(CAPS)
def test_a_minimum_quota_at_its_edge(cap):
    least = math.ceil(Fraction(30, 100) * cap)
    under = ["quota-under" in codes(TUNABLE, cap, costing(least + d, "line")) for d in (-1, 0, 1)]
    assert under == [True, False, False]


@given(
    CAPS,
    st.sampled_from(
        [("line", "0.8"), ("veterans", "0.3"), ("weapon-team", "0.25"), ("armor", "1/3")]
    ),
)
def test_a_maximum_quota_at_its_edge(cap, quota):
    entry, most = quota[0], math.floor(Fraction(quota[1]) * cap)
    over = ["quota-over" in codes(TUNABLE, cap, costing(most + d, entry)) for d in (-1, 0, 1)]
    assert over == [False, False, True]


ONE_POINT_CARDS = altered_rules("squads", support_cards__resupply__price=1)


@given(st.integers(7, 20_000))
def test_the_support_share_at_its_edge(cap):
    most = 15 * cap // 100
    found = [codes(ONE_POINT_CARDS, cap, support=("resupply",) * (most + d)) for d in (-1, 0, 1)]
    assert ["support-points" in each for each in found] == [False, False, True]


@given(st.integers(1, 80), st.integers(0, 249))
def test_the_number_of_support_cards_at_its_edge(cards, spare):
    cap = 250 * cards + spare
    found = [codes(ONE_POINT_CARDS, cap, support=("resupply",) * (cards + d)) for d in (-1, 0, 1)]
    assert ["support-count" in each for each in found] == [False, False, True]


@given(CAPS)
def test_exactly_one_leader(cap):
    leaders = [replace(COMPANY.unit("captain"), id=name) for name in "ab"]
    found = [codes(SQUADS, cap, *leaders[:count]) for count in (0, 1, 2)]
    assert ["leader-count" in each for each in found] == [True, False, True]


def test_what_is_missing_is_said_in_points():
    army = replace(COMPANY, cap=1183, support=())  # 30% is 354.9, and the line has 321
    assert messages(engine.check(SQUADS, army)) == ["Line needs 33.9 more."]


def test_switch_counts_the_leader_toward_its_parent():
    rules = altered_rules("squads", switches__leader_counts_toward_quota__on=True)
    assert [engine.check(r, COMPANY).quotas[0].used for r in (SQUADS, rules)] == [321, 321 + 118]


@pytest.mark.parametrize(
    ("missions", "ready"),
    [
        (("raid", "evacuate", "outflank"), True),
        (("raid", "decapitate", "outflank"), False),
        (("raid", "decapitate", "evacuate", "outflank"), False),
        ((), False),
    ],
)
def test_ready_needs_one_mission_of_each_category(missions, ready):
    report = engine.check(SQUADS, replace(COMPANY, missions=missions))
    assert (report.legal, report.ready) == (True, ready)


def test_in_the_open_format_legal_is_ready():
    report = engine.check(SQUADS, replace(COMPANY, format="open", support=(), missions=()))
    assert (report.total, report.ready, report.problems) == (807, True, ())


def test_what_another_format_or_faction_has_no_room_for_is_priced_and_flagged():
    opened = engine.check(SQUADS, replace(COMPANY, format="open"))
    assert (opened.total, errors(opened)) == (952, ["support-not-allowed"] * 3)
    turned = engine.check(SQUADS, replace(COMPANY, faction="iron-vanguard"))
    assert turned.total == 952
    assert errors(turned).count("not-on-roster") == 7
    assert "Artillery strike is not open to Iron Vanguard." in messages(turned)
    assert "Untrained quality is not open to Iron Vanguard." in messages(turned)


@pytest.mark.parametrize(
    ("faction", "entry", "field", "value", "code"),
    [
        ("frontier-guard", "veterans", "table:quality", "quality.normal", "not-allowed"),
        ("frontier-guard", "weapon-team", "figures", "3", "entry-figures"),
        ("iron-vanguard", "troopers", "table:armor", "armor.light", "entry-locked"),
        ("iron-vanguard", "drones", "option:special.medic", "1", "entry-locked"),
        ("iron-vanguard", "drones", "figures", "5", "entry-figures"),
    ],
)
def test_an_entry_limits_its_design_and_offers_the_way_back(faction, entry, field, value, code):
    design = replace(SQUADS.factions[faction].entries[entry].design, id="u")
    army = Army("standard", 1000, ("tech.tl2",), (design,), faction)
    army = edit_unit(SQUADS, army, "u", field, value, "write")
    (problem,) = engine.check(SQUADS, army).problems_of("u")
    assert problem.code == code
    army = edit_unit(SQUADS, army, "u", problem.fixes[0].action, problem.fixes[0].value, "write")
    assert engine.check(SQUADS, army).problems_of("u") == []


def test_a_faction_limits_settings_and_a_card_its_copies():
    army = Army("standard", 2000, faction="iron-vanguard", support=("orbital-lance",) * 2)
    found = messages(engine.check(SQUADS, army))
    assert "Tech level 1 is not open to Iron Vanguard." in found
    assert "Take at most 1 of Orbital lance." in found


def muster(rules, faction, cap):
    """Fill a list from starting designs: the minimum quotas first, then one of each in turn."""
    leader, *troops = faction.entries.values()
    missions = tuple(category.missions[0].key for category in rules.mission_categories.values())
    card = min(faction.support_cards.values(), key=lambda card: card.price)
    units = (replace(leader.design, id="leader"),)
    settings = editing.starting_settings(rules, faction)
    army = Army("standard", cap, settings, units, faction.key, (card.key,), missions)

    def with_one(entry):
        return replace(army, units=(*army.units, replace(entry.design, id=str(len(army.units)))))

    for entry in troops:
        while any(
            q.limit == entry.key and q.used < q.minimum for q in engine.check(rules, army).quotas
        ):
            army = with_one(entry)
    for entry in troops[::-1] * 20:
        if not {"over-cap", "quota-over"} & set(errors(engine.check(rules, with_one(entry)))):
            army = with_one(entry)
    parent = next(unit for unit in army.units if unit.entry in leader.row.joins)
    return army.with_unit(replace(army.units[0], attached_to=parent.id))


@pytest.mark.parametrize("cap", [500, 1000, 2000])
@pytest.mark.parametrize(
    ("ruleset", "key"),
    [(name, key) for name in ("squads", "castles") for key in RULES[name].factions],
)
def test_each_example_faction_reaches_a_full_and_varied_list(ruleset, key, cap):
    rules = RULES[ruleset]
    army = muster(rules, rules.factions[key], cap)
    report = engine.check(rules, army)
    assert (report.ready, report.problems) == (True, ())
    assert report.total >= Fraction(4, 5) * cap
    assert len({unit.entry for unit in army.units}) >= (3 if cap == 500 else 4)


@pytest.mark.parametrize(("ruleset", "factions"), [("squads", 3), ("castles", 2)])
def test_our_factions_and_cards_are_marked_as_examples(ruleset, factions):
    rules = RULES[ruleset]
    assert len(rules.factions) >= factions
    rows = [*rules.pack.factions, *rules.support_cards.values(), *rules.missions.values()]
    rows += [entry for faction in rules.pack.factions for entry in faction.entries]
    assert {row.standing for row in rows} == {"example"}
