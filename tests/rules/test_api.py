from fractions import Fraction

import pytest
from django.core.management import call_command

from tests.support import ARMY_EXAMPLES, UNIT_EXAMPLES, api_as, case_name, company, publish_change

QUOTE, CHECK = "/api/v1/rulesets/squads/quote/", "/api/v1/rulesets/squads/check/"
RIFLES = UNIT_EXAMPLES[1]["unit"]


@pytest.fixture
def api(rulesets):
    return api_as(None)


def with_pick(**pick):
    return {"unit": RIFLES | {"picks": [*RIFLES["picks"], pick]}}


def test_the_unit_examples(api):
    for example in UNIT_EXAMPLES:
        body = {"settings": example["settings"], "unit": example["unit"]}
        answer = api.post(f"/api/v1/rulesets/{example['ruleset']}/quote/", body).json()
        assert (answer["total"], answer["legal"]) == (example["total"], example["legal"])
        assert sum(Fraction(line["points"]) for line in answer["lines"]) == Fraction(
            answer["total"]
        )
        assert sum(p["severity"] == "error" for p in answer["problems"]) == len(example["faults"])


@pytest.mark.parametrize("example", ARMY_EXAMPLES, ids=case_name)
def test_the_army_examples(api, example):
    answer = api.post(CHECK, example["army"]).json()
    assert [answer[name] for name in ("total", "legal", "ready")] == [
        example[name] for name in ("total", "legal", "ready")
    ]
    assert answer["bid"] == str(example["army"]["cap"] - int(example["total"]))


@pytest.mark.parametrize("height", ["4.1", 4.1])
def test_fractions_are_exact_as_numbers_and_as_strings(api, height):
    pick = {"option": "wall.section", "params": {"length": 3, "height": height, "width": 1}}
    body = {"unit": {"type": "wall", "figures": 1, "picks": [pick]}}
    assert api.post("/api/v1/rulesets/castles/quote/", body).json()["total"] == "1.23"


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "unit"),
        ([], ""),
        ({"unit": RIFLES | {"figures": 11}}, "unit.figures"),
        ({"unit": RIFLES | {"figures": "six"}}, "unit.figures"),
        ({"unit": RIFLES | {"figures": 2.5}}, "unit.figures"),
        ({"unit": RIFLES | {"type": "dragon"}}, "unit.type"),
        ({"unit": RIFLES | {"name": "a\0"}}, "unit.name"),
        ({"unit": RIFLES | {"picks": [{"option": "support.lmg"}] * 151}}, "unit.picks"),
        (with_pick(option="special.laser-eyes"), "unit.picks.7.option"),
        (with_pick(option="quality.high"), "unit.picks.7.option"),
        (with_pick(option="special.medic"), "unit.picks.7.option"),
        (with_pick(option="special.team"), "unit.picks.7.option"),
        (with_pick(option="leadership.plus-1"), "unit.picks.7.option"),
        (with_pick(option="tech.tl2"), "unit.picks.7.option"),
        (with_pick(option="support.hmg", quantity=10**30), "unit.picks.7.quantity"),
        (with_pick(option="support.hmg", quantity=-1), "unit.picks.7.quantity"),
        (with_pick(option="special.fly", quantity=2), "unit.picks.7.quantity"),
        (with_pick(option="special.fly", params={"speed": 3}), "unit.picks.7.params.speed"),
        (with_pick(option="special.fly", params={"speed": "x"}), "unit.picks.7.params.speed"),
        ({"unit": RIFLES, "settings": ["tech.tl9"]}, "settings.0"),
        ({"unit": RIFLES, "settings": ["tech.tl2", "tech.tl3"]}, "settings.1"),
        ({"unit": RIFLES, "settings": ["special.medic"]}, "settings.0"),
        (with_pick(option="support.hmg", qty=3), "unit.picks.7.qty"),
        ({"unit": RIFLES, "setting": ["supply.poor"]}, "setting"),
        ({"unit": RIFLES, "edition": 9}, "edition"),
        ({"unit": RIFLES, "edition_hash": "0" * 64}, "edition_hash"),
        ({"unit": RIFLES, "format_version": 2}, "format_version"),
    ],
)
def test_what_no_form_would_send_is_a_400_that_names_the_field(api, body, field):
    response = api.post(QUOTE, body)
    assert (response.status_code, response.json()["errors"][0]["field"]) == (400, field)


@pytest.mark.parametrize(
    "params", [{"length": 3, "width": 1}, {"length": 3, "width": 1, "height": 0}]
)
def test_a_wall_needs_all_its_measures(api, params):
    body = {"unit": {"type": "wall", "picks": [{"option": "wall.section", "params": params}]}}
    (error,) = api.post("/api/v1/rulesets/castles/quote/", body).json()["errors"]
    assert error["field"] == "unit.picks.0.params.height"


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"cap": 0}, "cap"),
        ({"cap": -5}, "cap"),
        ({"cap": 10**12}, "cap"),
        ({"format": "epic"}, "format"),
        ({"faction": "pirates"}, "faction"),
        ({"ruleset": "castles"}, "ruleset"),
        ({"support": ["nuke"]}, "support.0"),
        ({"missions": ["raid", "raid"]}, "missions.1"),
        ({"units": [RIFLES | {"id": "a"}] * 2}, "units.1.id"),
        ({"units": [RIFLES | {"attached_to": "nobody"}]}, "units.0.attached_to"),
        ({"units": [RIFLES | {"entry": "ninjas"}]}, "units.0.entry"),
        ({"units": [RIFLES] * 251}, "units"),
    ],
)
def test_bad_armies(api, changes, field):
    response = api.post(CHECK, company(**changes))
    assert (response.status_code, response.json()["errors"][0]["field"]) == (400, field)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b'{"unit": ', 400),
        (b"\xff\xfe\xfd", 400),
        (b"[" * 100_000, 400),
        (b'{"unit": {"type": "infantry", "figures": 1e999999999999999999999}}', 400),
        (b'{"unit": {"type": "infantry", "figures": NaN}}', 400),
        (
            b'{"unit": {"picks": [{"params": {"\\ud800": "\\ud800"}}]}}',
            400,
        ),
        (b" " * 2_000_000, 413),
    ],
    ids=range(7),
)
def test_bodies_that_are_not_sound_json(api, body, status):
    response = api.post(QUOTE, body, content_type="application/json")
    assert (response.status_code, sorted(response.json())) == (
        status,
        ["code", "errors", "message"],
    )


def test_an_older_edition_can_be_asked_for(api, squads):
    first = api.post(QUOTE, {"unit": RIFLES}).json()
    publish_change(squads, "special.medic", price=6)
    named = [{}, {"edition": 1}, {"edition": 7, "edition_hash": first["edition_hash"]}]
    answers = [api.post(QUOTE, {"unit": RIFLES} | name).json() for name in named]
    assert [(a["edition"], a["total"]) for a in answers] == [(2, "100"), (1, "99"), (1, "99")]


def test_the_schema_is_valid_and_describes_every_route(api, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema")
    paths = api.get("/api/v1/schema/").json()["paths"]
    assert {operation["operationId"] for path in paths.values() for operation in path.values()} == {
        *("list_rulesets", "read_ruleset", "list_editions", "read_edition", "quote", "check"),
        *("list_armies", "replace_army", "delete_army", "list_units", "read_unit"),
        *("list_members", "list_changes", "read_picture", "set_picture", "delete_picture"),
        *("list_campaigns", "read_campaign", "list_forces", "list_battles", "read_battle"),
        *("list_rounds", "start_round"),
        *("list_addable", "import_roster", "export_roster"),
        *("read_force", "answer_pending", "take_step", "purchase", "sell"),
        "advise",
        "create_army",
        "read_army",
        "add_unit",
        "replace_unit",
        "remove_unit",
        "set_member",
        "remove_member",
        "create_campaign",
        "enlist",
        "log_battle",
        "correct_battle",
        "void_battle",
        "read_formation",
        "reorganize",
    }
