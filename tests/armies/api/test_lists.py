"""Reading lists through the API, and writing an army whole."""

import pytest

from armies.models import Army, Membership, Role
from tests import support
from tests.campaigns.season import Season
from tests.support import api_as, create_army

pytestmark = pytest.mark.both_databases

ARMIES = "/api/v1/armies/"


@pytest.fixture
def api(owner):
    return api_as(owner)


def put(api, army, document, revision):
    return api.put(f"{ARMIES}{army.pk}/", document, headers={"If-Match": revision})


def names(api, url=ARMIES, **query):
    return [each["name"] for each in api.get(url, query).json()["results"]]


def test_armies_are_filtered_and_paged(api, owner, rival, company):
    create_army(owner, {"ruleset": "castles", "name": "Keep", "format": "open", "cap": 50})
    shared, public, _ = (
        create_army(rival, support.company(name=n)) for n in ("Lent", "Shown", "Hidden")
    )
    Membership.objects.create(army=shared, user=owner, role=Role.VIEWER)
    Army.objects.filter(pk=public.pk).update(is_public=True)
    assert names(api) == ["Lent", "Keep", "Third Company"]
    assert names(api, ruleset="castles") == names(api, name="kEE") == ["Keep"]
    assert (names(api, role="viewer"), names(api, public="true")) == (["Lent"], ["Shown"])
    first = api.get(ARMIES, {"page_size": 2}).json()
    assert (first["count"], names(api, first["next"])) == (3, ["Third Company"])
    assert api.get(ARMIES, {"page_size": 101}).json()["errors"][0]["field"] == "page_size"
    assert api.get(ARMIES, {"page": 9}).json()["code"] == "not_found"


@pytest.mark.parametrize("count", [1, 12])
@pytest.mark.usefixtures("no_rate_limits")
def test_a_list_takes_the_same_queries_at_any_length(api, owner, count, django_assert_num_queries):
    for _ in range(count):
        create_army(owner, support.company())
    with django_assert_num_queries(5):
        api.get(ARMIES)


def test_a_whole_write_keeps_the_units_whose_ids_it_repeats(api, company):
    rows = dict(company.units.values_list("key", "pk"))
    read = api.get(f"{ARMIES}{company.pk}/")
    document = read.json()
    gone = document["units"].pop()
    document["units"][1]["name"] = "Able"
    document["units"].insert(0, {"type": "leader"})
    answer = put(api, company, document, read["ETag"])
    assert (answer.json()["revision"], answer["ETag"]) == (2, '"2"')
    kept = company.units.filter(removed_at=None)
    assert [row.pk for row in kept[1:]] == [pk for key, pk in rows.items() if key != gone["id"]]
    history = api.get(f"{ARMIES}{company.pk}/history/", {"since": 1}).json()["results"]
    assert "Able: renamed from Alpha" in history[0]["changes"]


def test_a_whole_write_never_overwrites_what_it_has_not_seen(api, as_owner, company):
    document = api.get(f"{ARMIES}{company.pk}/").json()
    support.edit(as_owner, company.get_absolute_url(), "name", "Renamed")
    answers = [put(api, company, document, header) for header in ('"1"', "", "soon")]
    assert [answer.status_code for answer in answers] == [412, 428, 400]
    assert "now at revision 2" in answers[0].json()["message"]
    stale = api.delete(f"{ARMIES}{company.pk}/units/alpha/", headers={"If-Match": "1"})
    assert stale.status_code == 412
    assert support.sheet_of(company).army.revision == 2


@pytest.mark.django_db(transaction=True)
def test_of_two_whole_writes_at_once_one_is_refused(owner, company):
    clients = [api_as(owner) for _ in range(2)]
    jobs = [
        lambda c=c, n=n: put(c, company, support.company(cap=n + 1), "1")
        for n, c in enumerate(clients)
    ]
    assert sorted(answer.status_code for answer in support.at_once(*jobs)) == [200, 412]


def test_a_whole_write_keeps_its_edition_unless_it_names_another(api, company, squads):
    support.publish_change(squads, "special.medic", price=6)
    assert put(api, company, support.company(), "*").json()["total"] == "952"
    assert put(api, company, support.company(edition=2), "*").json()["total"] == "953"
    assert put(api, company, None, "*").json()["errors"][0]["field"] == "units"
    assert (
        put(api, company, {"ruleset": "castles", "units": []}, "*").json()["errors"][0]["field"]
        == "ruleset"
    )
    wrong = support.company(units=[{"type": "leader", "figures": 3}])
    assert put(api, company, wrong, "*").json()["errors"][0]["field"] == "units.0.figures"


def test_a_viewer_reads_members_and_history_without_the_missions(api, rival, company):
    api.put(f"{ARMIES}{company.pk}/members/rival/", {"role": "viewer"})
    put(api, company, support.company(missions=["raid"]), "1")
    viewer = api_as(rival)
    assert viewer.get(f"{ARMIES}{company.pk}/members/").json()["results"] == [
        {"username": "owner", "role": "owner"},
        {"username": "rival", "role": "viewer"},
    ]
    assert "Outflank" in api.get(f"{ARMIES}{company.pk}/history/").text
    assert "Outflank" not in viewer.get(f"{ARMIES}{company.pk}/history/").text


def test_a_private_game_opens_only_the_edition_that_an_army_names(api, company, squads):
    support.publish_change(squads, "special.medic", price=6)
    type(squads).objects.filter(pk=squads.pk).update(visibility="private")
    url, known = "/api/v1/rulesets/squads/", {"hash": company.edition.snapshot_id}
    assert names(api, "/api/v1/rulesets/") == ["Castles", "Battlegroups", "Salvagers"]
    paths = "", "editions/", "editions/2/", "editions/1/"
    assert [api.get(url + path, known).status_code for path in paths] == [404, 404, 404, 200]


def test_a_campaign_is_read_as_each_member_may_see_it(api, owner, rival, company, squads):
    season = Season(owner, squads, format="standard", cap=1000)
    season.admit(rival)
    alpha, (theirs,) = season.army(company)["Alpha"], season.outsiders(100, player=rival)
    battle = season.fight(alpha, theirs)
    url, player = f"/api/v1/campaigns/{season.row.pk}/", api_as(rival)
    assert season.row.invitation in api.get(url).json()["invitation"]
    assert [each["battles"] for each in player.get(url).json()["standings"]] == [1, 1]
    assert season.row.invitation not in player.get(url).text + player.get("/api/v1/campaigns/").text
    force = player.get(f"{url}forces/").json()["results"][0]
    assert (force["army"], [each["name"] for each in force["formations"]]) == (None, ["Alpha"])
    fought = player.get(f"{url}battles/", {"force": theirs.force_id}).json()["results"]
    assert [each["id"] for each in fought] == [battle.pk]
    assert names(player, "/api/v1/campaigns/", closed="true") == []


def test_a_battle_says_who_won_and_can_be_sent_back(api, owner, squads):
    season = Season(owner, squads)
    formations = [season.outsiders(100)[0] for _ in range(2)]
    sides = [
        {"force": f.force_id, "outcome": o}
        for f, o in zip(formations, ("lost", "won"), strict=True)
    ]
    url, results = f"/api/v1/campaigns/{season.row.pk}/", [{"formation": f.pk} for f in formations]
    battle = api.post(f"{url}battles/", {"results": results, "sides": sides}).json()
    assert (battle["number"], battle["sides"]) == (
        1,
        [side | {"score": None, "parts": {}} for side in sides],
    )
    for body in (battle, {"results": results}):
        assert api.put(f"{url}battles/{battle['id']}/", body).json() == battle
    assert api.get(url).json()["standings"][0]["force"] == formations[1].force_id


def test_a_slip_in_an_address_is_named(api):
    assert api.get(ARMIES, {"search": "a"}).json()["message"] == "search: There is no such filter."
    assert "end in a slash" in api.post(ARMIES[:-1], {}).json()["message"]
    assert api.get(ARMIES[:-1], follow=True).status_code == 200
