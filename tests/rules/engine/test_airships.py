"""A game that the code has never heard of."""

import inspect
from collections import defaultdict
from dataclasses import replace
from enum import StrEnum
from fractions import Fraction

import pytest

from rules import engine
from rules.engine import Army, Pick
from rules.engine.schema import pack
from rules.packs import read_pack
from tests.campaigns.between.richer import other_rows, richer_pack
from tests.support import HERE, PACKS, RULES, altered_rules, errors, messages, unit

AIRSHIPS = RULES["airships"]


def ship(*picks, hull="galleon", nerve="steady", **fields):
    return unit("ship", 1, f"hull.{hull}", f"nerve.{nerve}", *picks, **fields)


def specs_in(spec):
    yield spec
    for _, value in spec:
        for item in value if isinstance(value, tuple) else [value]:
            if isinstance(item, pack.Spec):
                yield from specs_in(item)


def test_the_packs_use_every_mechanism():
    used, members = defaultdict(set), set()
    packs = [PACKS[key] for key in ("airships", "battlegroups", "warbands", "convoys")]
    packs.append(read_pack((HERE / "formats/4/fenland.yaml").read_bytes()))
    packs += [richer_pack(), other_rows()]
    for spec in (spec for each in packs for spec in specs_in(each)):
        for kind in type(spec).__mro__:
            used[kind] |= spec.model_dump(exclude_defaults=True).keys()
        members |= {(type(value), value) for _, value in spec if isinstance(value, StrEnum)}
    for _, kind in inspect.getmembers(pack, inspect.isclass):
        if issubclass(kind, pack.Spec):
            assert inspect.get_annotations(kind).keys() - {"model_config"} <= used[kind], kind
        elif issubclass(kind, StrEnum):
            assert {(kind, member) for member in kind} <= members


@pytest.mark.parametrize(
    ("design", "total", "expected"),
    [
        (ship(("guns.swivel", 7)), 60 + 3 + 7, []),
        (ship(("guns.swivel", 8)), 71, ["limit"]),
        (ship(("guns.swivel", 4), hull="sloop"), 20 + 3 + 8, ["limit"]),
        (ship("guns.fire-pot", "rig.hydrogen"), 70, ["excludes"]),
        (ship("guns.fire-pot", nerve="shaky"), 69, []),
        (ship("rig.ram"), 66, ["forbidden"]),
        (ship("rig.patches", hull="sloop"), 20, []),
        (ship(Pick("rig.tether", params={"length": 8})), "67.33", []),
        (unit("gliders", 8, "nerve.shaky", "rig.colors"), 8 * Fraction("4.5"), []),
        (unit("gliders", 3, "nerve.shaky", "rig.patches"), "1.5", []),
        (unit("mooring", 1, ("rig.trim", 2)), 19, ["forbidden"]),
    ],
)
def test_prices(design, total, expected):
    quote = engine.quote(AIRSHIPS, [], design)
    assert (quote.total, errors(quote)) == (Fraction(total), expected)


@pytest.mark.parametrize(
    ("design", "message"),
    [
        (
            ship(Pick("rig.tether", params={"length": 5})),
            "Tether has no price because its formula divides by zero.",
        ),
        (ship("guns.fire-pot", hull="sloop"), "Fire pot has no price for Sloop hull."),
    ],
)
def test_a_row_that_cannot_be_priced_is_named_and_never_legal(design, message):
    quote = engine.quote(AIRSHIPS, [], design)
    assert (messages(quote), quote.legal) == ([message], False)


def test_a_switch_brings_in_a_limit():
    design = ship("rig.patches", "rig.hydrogen")
    assert errors(engine.quote(AIRSHIPS, [], design)) == []
    rules = altered_rules("airships", switches__no_junk__on=True)
    assert messages(engine.quote(rules, [], design)) == ["Junk: 11 used, 10 allowed."]


def test_profile():
    picks = ("guns.swivel", 2), "rig.patches", "rig.spyglass", "rig.rangefinder", ("rig.trim", -2)
    assert dict(engine.profile(AIRSHIPS, [], ship(*picks, hull="sloop")).stats) == {
        "Speed": "6kn/4kn",
        "Aim": "+2",
        "Nerve": "d8",
        "Battery": "2 swivels",
    }


def test_army_wide_rules():
    units = (
        unit("commodore", 1, "nerve.shaky", "rig.rangefinder", id="c", attached_to="a"),
        ship("rig.colors", "rig.hydrogen", "rig.rangefinder", id="a"),
        ship("rig.spyglass", hull="sloop", nerve="shaky", id="b"),
    )
    report = engine.check(AIRSHIPS, Army("skirmish", 200, ("charter.royal", "rations.rum"), units))
    assert report.total == 12 + (66 + 4) + (21 + 1) + 5
    assert errors(report) == ["all-or-none", "leader-matches", "limit", "needs", "not-above-leader"]


def test_a_format_with_other_numbers():
    entries = AIRSHIPS.factions["crown"].entries
    admiral = replace(entries["admiral"].design, id="c", attached_to="w")
    units = admiral, replace(entries["wall"].design, id="w")
    army = Army(
        "line", 249, ("era.steam",), units, "crown", ("tailwind",) * 2, ("convoy", "sortie")
    )
    report = engine.check(AIRSHIPS, army)
    assert (report.total, report.ready) == (11 + 72 + Fraction("37.5"), True)
    # The admiral's 11 count here, and 83 is a third of 249.
    assert messages(engine.check(AIRSHIPS, replace(army, cap=250))) == [
        "Ship of the wall needs 0.34 more."
    ]
    assert not engine.check(AIRSHIPS, replace(army, missions=("convoy",))).ready
