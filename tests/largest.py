"""Armies at the limits of size, as the documents that a visitor could send."""

import random

from rules.engine.types.designs import MAX_CARDS, MAX_PICKS, MAX_UNITS
from rules.engine.units import editing
from tests import support

LONGEST_ID = 64


def _army(ruleset, units, **terms):
    for number, unit in enumerate(units):
        unit["id"] = f"{number}-".ljust(LONGEST_ID, "x")
    return {"ruleset": ruleset, "name": "Largest", "cap": 1000, "units": units} | terms


def walls(count=MAX_UNITS, sections=MAX_PICKS):
    """Give each section a size of its own, so that no cache of prices helps."""
    rng = random.Random(0)

    def section():
        height = str(rng.randint(10, 99) / 10)
        size = {"length": rng.randint(16, 99), "height": height, "width": rng.randint(1, 9)}
        return {"option": "wall.section", "params": size}

    units = [{"type": "wall", "picks": [section() for _ in range(sections)]} for _ in range(count)]
    return _army("castles", units, format="open")


def vehicles(count=MAX_UNITS):
    rng = random.Random(0)

    def weapon():
        points = {"points": rng.randint(1, 999)}
        return {"option": "fittings.agreed-weapon", "params": points, "label": "Gun"}

    units = [
        {"type": "vehicle", "picks": [weapon() for _ in range(MAX_PICKS)]} for _ in range(count)
    ]
    return _army("squads", units, format="open")


def formations(count=MAX_UNITS):
    """Take every upgrade of the entry that has most. None can be picked twice."""
    rules = support.RULES["battlegroups"]
    entry = max(rules.entries.values(), key=lambda each: len(rules.unit_types[each.type].options))
    unit_type, unit = rules.unit_types[entry.type], entry.design
    for option in unit_type.options.values():
        unit = editing.take(rules, unit, option)
    picks = [pick.document() for pick in unit.picks]
    units = [{"entry": entry.key, "picks": picks} for _ in range(count)]
    return _army("battlegroups", units, format="tournament", faction=entry.id.partition(".")[0])


def misfits(count=MAX_UNITS):
    """Make every pick a fault, which an import keeps and flags."""
    picks = [{"option": "wall.section", "params": {"girth": 1}}] * MAX_PICKS
    return _army("castles", [{"type": "wall", "picks": picks} for _ in range(count)], format="open")


def _leaders():
    army = support.large_company(MAX_UNITS)
    leader = next(unit for unit in army["units"] if unit["type"] == "leader")
    army["units"][125:] = [leader | {"id": f"leader-{n}", "attached_to": None} for n in range(125)]
    return army


def hard_questions():
    """List armies and goals that each strain another part of the advisor."""
    swords = {"type": "soldier", "picks": [{"option": "weapon.sword"}] * (MAX_PICKS - 1)}
    million = {"cap": 10**6}
    return {
        "One wall of 150 sections": (walls(1), "legal"),
        "One such wall, to spend on": (walls(1) | million, "spend"),
        "12 walls of 3 sections": (walls(12, 3), "legal"),
        "12 such walls, to build on": (walls(12, 3) | million, "build"),
        "20 walls of 150 sections": (walls(20), "legal"),
        "250 walls of 3 sections": (walls(MAX_UNITS, 3), "legal"),
        "250 walls of 150 sections": (walls(), "legal"),
        "40 vehicles of 150 weapons": (vehicles(40), "legal"),
        "A soldier with 149 swords": (_army("castles", [swords], format="open") | million, "build"),
        "250 full formations": (formations(), "legal"),
        "250 squads": (support.large_company(MAX_UNITS) | {"cap": 20_000}, "legal"),
        "125 leaders": (_leaders(), "legal"),
        "200 cards": (
            support.company(support=support.company()["support"][:1] * MAX_CARDS),
            "legal",
        ),
        "Squads for a million": (support.company(units=[]) | million, "build"),
        "Castles for a million": (_army("castles", [], format="open") | million, "build"),
        "Battlegroups for a million": (support.battlegroup("directorate") | million, "build"),
    }
