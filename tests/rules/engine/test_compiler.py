"""What stands in the way of publishing, each naming its row."""

import pytest

from rules import engine
from rules.engine.review.playable import playability_errors
from rules.engine.text.differences import differences
from tests.support import PACKS, RULES, altered

MEDIC = "tables__special__options__medic__"
GUARD = "factions__frontier_guard__entries__"


def flaws_of(pack):
    try:
        return [str(flaw) for flaw in playability_errors(engine.compile_pack(pack))]
    except engine.CompileError as error:
        return [str(flaw) for flaw in error.draft_errors]


@pytest.mark.parametrize("key", sorted(RULES))
def test_the_packs_are_sound(key):
    assert flaws_of(PACKS[key]) == []


@pytest.mark.parametrize(
    ("path", "value", "row", "cause"),
    [
        (MEDIC + "formula", "5 +", "Special rules › Medic", "cannot be read"),
        (MEDIC + "formula", "5 / 0", "Special rules › Medic", "divides by zero"),
        (MEDIC + "formula", "soldiers", "Special rules › Medic", "unknown name “soldiers”"),
        (MEDIC + "price", None, "Special rules › Medic", "no price"),
        (MEDIC + "needs", ["special.nurse"], "Special rules › Medic", "“special.nurse”"),
        (MEDIC + "tags", ["kind"], "Special rules › Medic", "“kind”"),
        (MEDIC + "min_quantity", 3, "Special rules › Medic", "minimum"),
        (MEDIC + "effects", [{"stat": "luck", "value": "1"}], "Special rules › Medic", "“luck”"),
        (MEDIC + "key", "fly", "Fly", "used twice"),
        ("tables__armor__column_table", "special", "Armor", "columns"),
        ("tables__armor__column_table", "crew", "Armor", "also pick from Vehicle crew"),
        ("tables__armor__unit_types", [], "Armor", "unit types"),
        ("unit_types__infantry__min_figures", 11, "Infantry", "minimum"),
        ("conditions__team__grants", [], "Two figures are a Team", "needs, excludes or grants"),
        ("limits__drawbacks__switch", "gone", "Drawback points", "“gone”"),
        (
            "tables__weapon__options__rifle__retired",
            True,
            "Frontier Guard › Officer",
            "Base weapon",
        ),
        (GUARD + "armor__unit_type", "tank", "Frontier Guard › Armor", "“tank”"),
        (GUARD + "line__min_share", "90%", "Frontier Guard › Line", "minimum"),
        (GUARD + "officer__joins", [], "Frontier Guard › Officer", "can join nothing"),
        (GUARD + "officer__joins", ["officer"], "Frontier Guard › Officer", "can join nothing"),
        (GUARD + "officer__retired", True, "Frontier Guard", "no leader"),
        (GUARD + "line__design", {"figures": 11}, "Frontier Guard › Line", "starting design"),
    ],
)
def test_a_flaw_names_its_row(path, value, row, cause):
    first = flaws_of(altered("squads", **{path: value}))[0]
    assert first.startswith(f"{row}: ")
    assert cause in first


@pytest.mark.parametrize(("share", "flaws"), [("20%", 0), ("20.01%", 1)])
def test_minimum_quotas_may_reach_but_not_pass_the_whole(share, flaws):
    changes = {GUARD + "line__min_share": "80%", GUARD + "armor__min_share": share}
    found = flaws_of(altered("squads", **changes))
    assert (
        found
        == ["Frontier Guard: Its minimum quotas add up to 100.01%, which is over 100%."][:flaws]
    )


def test_differences_go_cell_by_cell():
    changed = altered(
        "squads",
        tables__armor__options__light__prices__high=20,
        tables__special__options__fly__retired=True,
        tables__special__options__medic__needs=["quality.high"],
        factions__frontier_guard__entries__line__min_share="1/3",
    )
    assert [(d.row, d.what, d.before, d.after) for d in differences(PACKS["squads"], changed)] == [
        ("Armor › Light", "price for High quality", "19", "20"),
        ("Special rules › Fly", "retired", "", ""),
        ("Special rules › Medic", "needs", "none", "High quality"),
        ("Frontier Guard › Line", "min share", "30%", "1/3"),
    ]
