"""What the format means, in games small enough to work out on paper."""

from fractions import Fraction

import pytest

from rules.catalogues import checking, editing, profiles
from tests.rules.catalogues.small_games import (
    Table,
    bears,
    catalogue,
    category,
    cost,
    element,
    entry,
    for_every,
    force,
    group,
    held,
    limit,
    link,
    modifier,
    shared,
    system,
    when,
)

ONE = limit("min", 1), limit("max", 1)
NEW_RECRUIT = {"type": "gameSystem"}


def squad(*parts, size=5):
    return entry("squad", 0, entry("trooper", 10, limit("min", size), *parts, type="model"))


# Links


def test_a_links_cost_replaces_its_targets_and_both_modify_it():
    table = Table(
        shared("gun", 10, modifier("increment", "pts", 1)),
        link("cheap", "gun", cost(4), modifier("multiply", "pts", 3)),
    )
    table.add("cheap")
    assert table.total == (4 + 1) * 3


@pytest.mark.parametrize(
    ("is_shared", "faults"), [(True, ["The army may have at most 1 Gun, and has 2."]), (False, [])]
)
def test_a_shared_limit_counts_through_every_link(is_shared, faults):
    gun = shared("gun", 1, limit("max", 1, "roster", shared=is_shared))
    table = Table(gun, link("left", "gun"), link("right", "gun"))
    table.add("left")
    table.add("right")
    assert table.faults == faults


def test_a_faction_sees_what_it_links_to_and_recruits_only_what_it_imports():
    def linked(key, **flags):
        return element("catalogueLinks", targetId=key, **flags)

    allies = catalogue("allies", entry("friend"), entry("homebody", **{"import": False}))
    armory = catalogue("armory", shared("gun", 7), entry("stranger"), linked("faction"))
    table = Table(
        linked("allies", importRootEntries=True),
        linked("armory"),
        link("issued", "gun"),
        link("dangling", "nothing"),
        others=[allies, armory],
    )
    assert [slot.option for slot in table.force.slots] == ["issued::gun", "friend"]


def test_an_entry_that_requires_itself_ends_with_a_message():
    table = Table(shared("snake", 1, link("tail", "snake", limit("min", 1))), link("head", "snake"))
    table.add("head")
    assert (table.total, table.faults) == (1, ["The data's links go round in a circle at Snake."])


def test_groups_that_hold_each_other_twice_over_end_at_once():
    def ring(n):
        links = (link(f"{side}{n}", f"ring{(n + 1) % 30}") for side in "ab")
        return element("sharedSelectionEntryGroups", limit("min", 1), *links, id=f"ring{n}")

    table = Table(*map(ring, range(30)), entry("knot", 5, link("start", "ring0")))
    table.add("knot")
    assert table.total == 5
    assert "The data's links go round in a circle at Unnamed." in table.faults


# Defaults and numbers


def test_a_new_unit_takes_its_minimums_and_its_groups_defaults():
    arms = group("arms", *ONE, entry("knife", 1), entry("rifle", 2), default="rifle")
    table = Table(squad(arms, entry("hat", 9)))
    (troopers,) = table.add("squad").children
    assert (troopers.count, held(troopers)) == (5, [("rifle", 1)])
    assert (table.total, table.faults) == (5 * (10 + 2), [])


def test_a_group_without_a_default_is_left_to_the_player():
    table = Table(entry("hero", 0, group("arms", *ONE, entry("knife"), entry("rifle"))))
    assert held(table.add("hero")) == []
    assert table.faults == ["It needs a choice from Arms."]


def test_a_default_that_is_gone_gives_way_to_the_first_entry():
    table = Table(entry("hero", 0, group("arms", *ONE, entry("knife"), entry("axe"), default="x")))
    assert held(table.add("hero")) == [("knife", 1)]


def test_a_limit_is_for_each_copy_of_its_scope():
    table = Table(squad(entry("rifle", "0.1", *ONE)))
    (troopers,) = table.add("squad").children
    assert (table.total, table.faults) == (Fraction(101, 2), [])
    editing.set_count(troopers.children[0], 2)
    assert table.faults == ["Each Trooper may have at most 1 Rifle, and has 2."]


def test_a_list_of_default_amounts_makes_a_champion():
    model = entry("trooper", 10, entry("champion", 5, defaultAmount="1,0"), defaultAmount="1,4")
    table = Table(entry("squad", 0, model))
    champion, others = table.add("squad").children
    assert (champion.count, held(champion)) == (1, [("champion", 1)])
    assert (others.count, held(others)) == (4, [])


def test_models_that_are_all_alike_do_not_each_become_the_champion():
    table = Table(squad(entry("champion", 5, defaultAmount="1,0")))
    table.add("squad")
    assert table.total == 5 * 10


def test_a_default_that_a_later_one_hides_is_not_taken():
    pistol = entry("pistol", 1, *ONE, modifier("set", "hidden", True, when("atLeast", 1, "cannon")))
    table = Table(entry("hero", 0, pistol, entry("cannon", 20, *ONE)))
    assert held(table.add("hero")) == [("cannon", 1)]


def test_a_minimum_that_a_later_default_raises_is_met():
    to_match = modifier("set", "least", 1, when("atLeast", 1, "trooper", "squad"))
    leader = entry("leader", 0, *ONE, entry("gun", 3, limit("min", 0, id="least"), to_match))
    table = Table(entry("squad", 0, leader, entry("trooper", 0, *ONE)))
    table.add("squad")
    assert (table.total, table.faults) == (3, [])


def test_a_required_note_that_hides_itself_is_neither_taken_nor_asked_for():
    once_taken = modifier("set", "hidden", True, when("atLeast", 1, "any", "force"))
    table = Table(entry("note", 500, limit("min", 1), once_taken))
    assert (table.total, table.faults) == (0, [])


# Modifiers


@pytest.mark.parametrize(("size", "price"), [(5, 90), (6, 170), (10, 170)])
def test_a_unit_is_priced_by_its_size(size, price):
    large = modifier("set", "pts", 170, when("atLeast", 6, "model", "squad"))
    table = Table(entry("squad", 90, large, entry("trooper", type="model")))
    table.add("trooper", table.add("squad"), size)
    assert table.total == price


@pytest.mark.parametrize(("rounds_up", "allowed"), [(False, 1), (True, 2)])
def test_a_repeat_raises_a_limit(rounds_up, allowed):
    more = modifier("increment", "cap", 1, for_every(5, "trooper", "parent", roundUp=rounds_up))
    table = Table(
        entry("squad", 0, entry("trooper"), entry("gun", 0, limit("max", 0, id="cap"), more))
    )
    unit = table.add("squad")
    table.add("trooper", unit, 7)
    table.add("gun", unit, 3)
    assert table.faults == [f"It may have at most {allowed} Gun, and has 3."]


def test_what_is_hidden_is_not_offered_and_still_costs_if_it_was_taken():
    at_night = modifier("set", "hidden", True, when("atLeast", 1, "night"))
    table = Table(entry("night"), entry("hawk", 30, at_night))
    table.add("hawk")
    table.add("night")
    assert not table.offers("hawk")
    assert (table.total, table.faults) == (30, ["Hawk is not open to this army as it stands."])


def test_a_cost_that_reads_itself_stays_as_written():
    tithe = modifier("increment", "pts", 1, for_every(10, "any", field="pts"))
    table = Table(entry("taxman", 50, tithe))
    table.add("taxman")
    assert table.total == 50
    assert table.faults == [
        "The data makes the cost of Taxman depend on itself, so it is as written."
    ]


def test_later_copies_cost_more():
    is_earlier_tank = when("before", 1, "any", "self"), when("instanceOf", 1, "tank", "self")
    second = element(
        "localConditionGroups", *is_earlier_tank, type="atLeast", value=1, scope="force"
    )
    table = Table(entry("tank", 100, modifier("increment", "pts", 15, second)))
    assert [table.add("tank").cost("pts") for _ in range(3)] == [100, 115, 115]


def test_a_leader_opens_his_regiment_to_those_who_may_join_him():
    invites = modifier("add", "category", "invited", scope="force", affects="self.entries.foot")
    uninvited = modifier("set", "hidden", True, when("notInstanceOf", 1, "invited", "self"))
    table = Table(
        entry("captain", 0, invites),
        entry("pikes", 0, bears("foot"), uninvited),
        entry("knights", 0, uninvited),
        rules=system(category("foot"), category("invited"), **NEW_RECRUIT),
    )
    assert not table.offers("pikes")
    table.add("captain")
    assert (table.offers("pikes"), table.offers("knights")) == (True, False)


def test_the_data_can_raise_its_own_error():
    alone = modifier("add", "error", "**{this}** needs a guard.", when("lessThan", 1, "guard"))
    table = Table(entry("king", 0, alone), entry("guard"))
    table.add("king")
    assert table.faults == ["King needs a guard."]
    table.add("guard")
    assert table.faults == []


# Categories and forces


def test_a_forces_slots_count_all_that_bear_a_category():
    army = force("army", bears("hq", limit("min", 1), limit("max", 2)), bears("troops"))
    promoted = entry(
        "sergeant", 0, bears("troops", primary=True), modifier("add", "category", "hq")
    )
    table = Table(promoted, rules=system(army, category("hq"), category("troops")))
    assert table.faults == ["The army needs at least 1 Hq, and has none."]
    for _ in range(3):
        table.add("sergeant")
    assert table.faults == ["The army may have at most 2 Hq, and has 3."]


def test_a_share_of_the_points_is_of_the_cap_and_counts_what_a_unit_holds():
    quarter = limit("max", 25, "roster", "pts", percentValue=True, includeChildSelections=True)
    hero = entry("hero", 200, bears("heroes"), entry("sword", 51))
    table = Table(hero, rules=system(category("heroes", quarter)), cap=1000)
    taken = table.add("hero")
    assert table.faults == []
    table.add("sword", taken)
    assert table.faults == ["The army may have at most 250 points of Heroes, and has 251."]


def test_a_nested_force_has_its_own_cost_and_its_own_prices():
    army = force("army", force("wing", cost(20), limit("max", 1, field="forces")))
    cheaper = modifier("decrement", "pts", 5, when("instanceOf", 1, "wing", "force"))
    table = Table(entry("scout", 30, cheaper), rules=system(army))
    wing = editing.add(table.force, table.force.entry.slots[0], id="first")
    table.add("scout")
    table.add("scout", wing)
    assert (table.total, table.faults) == (30 + 20 + 25, [])
    editing.add(table.force, table.force.entry.slots[0], id="second")
    assert table.faults == ["Army may have at most 1 Wing, and has 2."]


def test_a_condition_on_the_whole_roster_sees_into_nested_forces():
    led = modifier("decrement", "pts", 5, when("atLeast", 1, "king"))
    table = Table(entry("king"), entry("page", 8, led), rules=system(force("army", force("wing"))))
    table.add("page")
    table.add("king", editing.add(table.force, table.force.entry.slots[0]))
    assert table.total == 8 - 5


def test_a_force_can_ask_whose_force_holds_it():
    ours = modifier("set", "hidden", True, when("notInstanceOf", 1, "faction", "parent"))
    table = Table(rules=system(force("army", force("wing", ours))))
    assert checking.is_open(table.force.trial(table.force.entry.slots[0]))


# Profiles


@pytest.mark.parametrize(
    ("kind", "value", "written", "shown"),
    [
        ("decrement", 1, "4+", "3+"),
        ("increment", 2, '6"', '8"'),
        ("set", "D6", "1", "D6"),
        ("append", "Heavy", "Assault", "Assault Heavy"),
        ("increment", 1, "-", "-"),
    ],
)
def test_an_upgrade_changes_its_bearers_profile(kind, value, written, shown):
    cell = element("characteristics", name="Stat", typeId="stat", value=written)
    profile = element("profiles", cell, id="hero-profile", name="Hero", typeName="Unit")
    change = modifier(kind, "stat", value, scope="parent", affects="self.profiles.Unit")
    table = Table(entry("hero", 0, profile, entry("relic", 0, change)), rules=system(**NEW_RECRUIT))
    hero = table.add("hero")
    table.add("relic", hero)
    assert [info.cells for info in profiles.infos_in(hero)] == [(("Stat", shown),)]
