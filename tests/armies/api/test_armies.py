import pytest

from armies.models import Army
from tests import support
from tests.support import UNIT_EXAMPLES, api_as

pytestmark = pytest.mark.both_databases

ARMIES = "/api/v1/armies/"
RIFLES = UNIT_EXAMPLES[1]["unit"] | {"name": "Charlie", "entry": "line"}


@pytest.fixture
def api(owner):
    return api_as(owner)


@pytest.fixture
def url(company):
    return f"{ARMIES}{company.pk}/"


def test_create_and_read(api):
    sent = support.company()
    response = api.post(ARMIES, sent)
    answer = response.json()
    assert response.status_code == 201
    assert answer == api.get(f"{ARMIES}{answer['id']}/").json()
    assert [answer[name] for name in ("total", "bid", "ready", "revision", "edition")] == [
        "952",
        "48",
        True,
        1,
        1,
    ]
    for ours, theirs in zip(answer["units"], sent.pop("units"), strict=True):
        assert ours.items() >= theirs.items()
    assert answer.items() >= sent.items()


def test_an_answer_can_be_posted_back_even_with_a_retired_pick(api, url, squads, as_owner, company):
    support.publish_change(squads, "special.medic", retired=True)
    as_owner.post(f"/armies/{company.pk}/update/", {"edition": "2", "base": "1"})
    support.publish_change(squads, "special.medic", retired=False)
    answer = api.get(url).json()
    copy = api.post(ARMIES, answer).json()
    assert (copy["total"], copy["legal"], copy["edition"]) == ("947", False, 2)
    assert copy | {name: answer[name] for name in ("id", "revision", "updated_at")} == answer


def test_an_army_needs_only_a_ruleset(api):
    answer = api.post(ARMIES, {"ruleset": "castles"}).json()
    assert [answer[name] for name in ("format", "cap", "total", "units")] == ["open", 1000, "0", []]
    assert api.post(ARMIES, {"ruleset": "chess"}).json()["errors"][0]["field"] == "ruleset"


def test_add_replace_and_remove_a_unit(api, url):
    added = api.post(url + "units/", RIFLES).json()
    assert (added["total"], api.get(url).json()["total"]) == ("99", "1051")
    address = f"{url}units/{added['id']}/"
    assert api.put(address, added | {"figures": 5}).json()["total"] == "94"
    assert api.delete(address).json()["id"] == added["id"]
    assert (api.delete(address).status_code, api.get(url).json()["total"]) == (404, "952")


def test_any_string_can_be_a_units_id(api, url):
    api.post(url + "units/", RIFLES | {"id": "1st/2nd é"})
    assert api.put(url + "units/1st/2nd é/", RIFLES).json()["id"] == "1st/2nd é"
    assert api.post(url + "units/", RIFLES | {"id": "alpha"}).status_code == 400


def test_an_illegal_unit_is_saved_and_a_malformed_one_is_not(api, url):
    assert api.put(url + "units/alpha/", RIFLES | {"figures": 3}).json()["legal"] is False
    before = api.get(url).json()
    for bad in (
        {"figures": 11},
        {"entry": "drones"},
        {"attached_to": "nobody"},
        {"attached_to": "alpha"},
    ):
        response = api.put(url + "units/alpha/", RIFLES | bad)
        assert (response.status_code, response.json()["errors"][0]["field"]) == (400, *bad)
    assert api.get(url).json() == before


def test_removing_a_parent_says_that_the_leader_is_detached(api, url):
    assert (
        "Captain is no longer attached to a unit."
        in api.delete(url + "units/alpha/").json()["notices"]
    )


def test_an_idempotency_key_makes_a_retry_harmless(api):
    armies = [api.post(ARMIES, support.company(), headers={"Idempotency-Key": "a"}) for _ in "12"]
    url = f"{ARMIES}{Army.objects.get().pk}/"
    units = [api.post(url + "units/", RIFLES, headers={"Idempotency-Key": "b"}) for _ in "12"]
    assert (armies[0].json(), units[0].json()) == (armies[1].json(), units[1].json())
    assert len(api.get(url).json()["units"]) == 8


def test_members_and_their_missions(api, url, rival):
    theirs = api_as(rival)
    api.put(url + "members/Rival/", {"role": "viewer"})
    api.put(url + "units/alpha/", RIFLES)
    assert "missions" not in theirs.get(url).json()
    assert "raid" not in theirs.get(url).text
    api.put(url + "members/rival/", {"role": "editor"})
    assert "raid" in theirs.get(url).json()["missions"]
    api.delete(url + "members/rival/")
    assert theirs.get(url).status_code == 404
    assert api.put(url + "members/rival/", {"role": "owner"}).status_code == 400
    assert api.put(url + "members/nobody/", {"role": "viewer"}).status_code == 404
