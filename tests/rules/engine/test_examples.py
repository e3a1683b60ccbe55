"""The worked examples, and the printed tables, against the shipped packs."""

import json
from fractions import Fraction

import pytest

from rules import engine
from tests.support import ARMY_EXAMPLES, HERE, RULES, UNIT_EXAMPLES, case_name, errors, unit

PRINTED = json.loads((HERE / "examples/printed_prices.json").read_text())

CODES = {
    "too many support weapons": "limit",
    "Elite without Killer Instinct": "needs",
    "advanced power armor off the grid": "needs",
    "team weapon outside a team": "needs",
    "load does not fit the engine": "needs",
    "armor above the tech level": "needs",
    "support weapon above the tech level": "needs",
    "over the cap": "over-cap",
    "support cards over 15%": "support-points",
    "too many support cards": "support-count",
    "line quota": "quota-under",
    "veterans quota": "quota-over",
    "not exactly one leader": "leader-count",
    "leader has no valid parent": "leader-parent",
    "morale above the leader's": "not-above-leader",
    "Natural Armor on part of the force": "all-or-none",
}


@pytest.mark.parametrize("example", UNIT_EXAMPLES, ids=case_name)
def test_unit(example):
    design = engine.Unit.from_document(example["unit"])
    quote = engine.quote(RULES[example["ruleset"]], example["settings"], design)
    assert quote.total == Fraction(example["total"])
    assert quote.legal is example["legal"]
    assert errors(quote) == [CODES[fault] for fault in example["faults"]]


@pytest.mark.parametrize("example", ARMY_EXAMPLES, ids=case_name)
def test_army(example):
    army = engine.Army.from_document(example["army"])
    report = engine.check(RULES["squads"], army)
    assert (report.total, report.bid) == (int(example["total"]), army.cap - int(example["total"]))
    assert (report.legal, report.ready) == (example["legal"], example["ready"])
    found = {code.replace("leader-unattached", "leader-parent") for code in errors(report)}
    assert found == {CODES[fault] for fault in example["faults"]}


def test_every_printed_row_of_squads_has_its_printed_price():
    rules = RULES["squads"]
    assert len(PRINTED) == 113
    assert sum(row["keys"][0].startswith("special.") for row in PRINTED) == 66
    for printed in PRINTED:
        for key in printed["keys"]:
            if key.startswith("type."):
                assert rules.unit_types[key.removeprefix("type.")].row.base_cost == printed["price"]
                continue
            option = rules.options[key]
            if "cells" in printed:
                columns = rules.tables[rules.tables[option.table].row.column_table].options
                assert [option.row.prices[c.row.key] for c in columns] == printed["cells"], key
            else:
                ours = (option.row.price, option.row.per_figure)
                assert ours == (printed["price"], printed["per_figure"]), key


def test_every_special_rule_is_described():
    assert all(option.row.description for option in RULES["squads"].tables["special"].options)


CASTLE_PRICES = {
    "stats": "combat 6 resistance 4 attack 2 dodge 2 strength 2 move 1 swim 1 climb 1 jump 1 "
    "extra-attacks 15",
    "weapon": "axe 6 club 1 hook 1 knife 2 lance 8 mace 7 polearm 5 spear 7 staff 2 sword 4 "
    "torch 2 bow 8 crossbow 10 musket 12 pistol 11",
    "helmet": "plain 3 great 4",
    "armor": "light 4 heavy 6",
    "shield": "plain 3 great 5",
    "gear": "quiver 4 cloak 9",
    "monster": "flying 10 grafted-weapon 7",
    "engine": "catapult 30 cannon 40 fire-cauldron 10 cauldron 5 ram 12",
    "load": "projectile 2 boiling-water 10 boiling-oil 15 molten-lead 20",
}
VEHICLE_PRICES = {
    "class": "soft-skin 10 light 25 medium 50 heavy 100 gigantic 300",
    "crew": "untrained 9 normal 15 high 21 elite 30",
    "drive": "wheeled 10 tracked 10 walker 10 low-flier 30 flier 60",
    "cram": "tl1 7 tl2 14 tl3 21",
    "fittings": "transport 3 agreed-weapon 0",
    **dict.fromkeys(["front", "side", "rear", "deck"], "d6 3 d8 5 d10 7 d12 10"),
}


@pytest.mark.parametrize(
    ("ruleset", "designs", "tables"),
    [
        ("castles", [unit("monster", 1), unit("siege", 1)], CASTLE_PRICES),
        ("squads", [unit("vehicle", 1, "crew.high")], VEHICLE_PRICES),
    ],
)
def test_every_row_of_the_other_tables(ruleset, designs, tables):
    offered = {
        key: offer.price
        for design in designs
        for key, offer in engine.offers(RULES[ruleset], [], design).items()
        if key.split(".")[0] in tables
    }
    assert offered == {
        f"{table}.{row}": int(price)
        for table, text in tables.items()
        for row, price in zip(text.split()[::2], text.split()[1::2], strict=True)
    }
