import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Die, Event
from tests.campaigns.season import Season
from tests.support import CAREER_EXAMPLES, HERE, api_as, case_name

pytestmark = pytest.mark.both_databases


@pytest.fixture
def api(owner):
    return api_as(owner)


@pytest.fixture
def url(api):
    created = api.post("/api/v1/campaigns/", {"name": "Winter", "ruleset": "squads"}).json()
    return f"/api/v1/campaigns/{created['id']}/"


def enlist(api, url, **formation):
    body = {
        "name": "Force",
        "formations": [{"name": "One", "kind": "ground", "points": 100} | formation],
    }
    return api.post(url + "forces/", body).json()["formations"][0]["id"]


@pytest.mark.parametrize("example", CAREER_EXAMPLES, ids=case_name)
def test_the_worked_careers(api, url, example):
    formation = dict(example["formation"])
    steps = formation.pop("steps")
    pk = enlist(api, url, **formation)
    address = f"/api/v1/formations/{pk}/"
    answers = [api.get(address).json()]
    for step in steps:
        if "events" in step:
            assert (
                api.post(url + "battles/", {"results": [step | {"formation": pk}]}).status_code
                == 201
            )
        else:
            assert api.put(address + "reorganization/", step).status_code == 200
        answers.append(api.get(address).json())
    for name in ("xp", "level", "honors"):
        assert [answer[name] for answer in answers] == example[name]
    moved = sum(step.get("added", 0) - step.get("removed", 0) for step in steps)
    assert answers[-1]["points"] == str(formation["points"] + moved)
    assert sum(entry["change"] for entry in answers[-1]["ledger"]) == example["xp"][-1]


def test_correct_and_void(api, url):
    pk = enlist(api, url, roll=1)
    first, _ = (api.post(url + "battles/", {"results": [{"formation": pk}]}).json() for _ in "12")
    address = f"{url}battles/{first['id']}/"
    api.put(address, first | {"results": [{"formation": pk, "events": ["assault"]}]})
    assert api.get(f"/api/v1/formations/{pk}/").json()["xp"] == 4
    assert api.delete(address).json()["status"] == "void"
    assert api.get(f"/api/v1/formations/{pk}/").json()["xp"] == 2


def test_a_bad_battle_saves_nothing(api, url, owner, squads):
    good, other = enlist(api, url), enlist(api, url)
    (foreign,) = Season(owner, squads).outsiders(5)
    for bad, field in [
        ({"formation": other, "wiped_out": True, "roll": 4}, "roll"),
        ({"formation": other, "roll": 0}, "roll"),
        ({"formation": other, "events": ["wiped-flyer"]}, "events"),
        ({"formation": foreign.pk}, "formation"),
        ({"formation": good}, "formation"),
    ]:
        response = api.post(
            url + "battles/", {"results": [{"formation": good, "wiped_out": True, "roll": 1}, bad]}
        )
        assert (response.status_code, response.json()["errors"][0]["field"]) == (
            400,
            f"results.1.{field}",
        )
    assert (Event.objects.count(), Die.objects.exclude(purpose="start").count()) == (0, 0)


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"formations": [{"name": "A", "points": -1}]},
        {"formations": [{"name": "A", "points": 1, "kind": "navy"}]},
        {"formations": [{"name": "A", "points": 1, "roll": 4}]},
        {"formations": [{"name": "A", "points": 1, "supreme_commander": True}] * 2},
    ],
)
def test_a_bad_force(api, url, body):
    assert (api.post(url + "forces/", body).status_code, Die.objects.count()) == (400, 0)


def test_enlist_an_army_and_a_file(api, url, company):
    force = api.post(url + "forces/", {"name": "Third", "army": str(company.pk)}).json()
    assert [f["points"] for f in force["formations"]] == ["99", "117", "55", "50", "113", "205"]
    assert {f["xp"] for f in force["formations"]} <= {1, 2, 3}
    upload = SimpleUploadedFile("list", (HERE / "examples/armyforge.txt").read_bytes())
    force = api.post(url + "forces/", {"file": upload}, format="multipart").json()
    assert (force["name"], sum(int(f["points"]) for f in force["formations"])) == (
        "Night Watch",
        1475,
    )
    assert [f["supreme_commander"] for f in force["formations"]] == [
        True,
        False,
        False,
        False,
        False,
    ]
