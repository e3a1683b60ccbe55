import pytest

from armies.models import Role
from armies.writes import sharing
from config.accounts.guests import merge_guest
from config.accounts.models import User
from tests import support


@pytest.fixture
def castle(owner, rulesets):
    document = {"ruleset": "castles", "name": "Keep", "format": "open", "cap": 50, "units": []}
    return support.create_army(owner, document)


def listed(client, url):
    return {view.army for view in client.get(url).context["views"]}


def tag(client, army, names):
    return client.post(f"/armies/{army.pk}/tags/add/", {"names": names})


def tags_of(user):
    return [tag.name for tag in user.tags.all()]


@pytest.mark.both_databases
def test_armies_are_found_by_tag_and_by_game(owner, as_owner, company, castle):
    tag(as_owner, company, " League  2027, painted,PAINTED,")
    tag(as_owner, castle, "painted")
    assert tags_of(owner) == ["league 2027", "painted", "painted"]
    assert listed(as_owner, "/armies/?tag=league+2027") == {company}
    assert listed(as_owner, "/armies/?tag=painted") == {company, castle}
    assert listed(as_owner, "/armies/?tag=painted&game=castles") == {castle}
    assert listed(as_owner, "/armies/?q=LEAGUE") == {company}
    assert "No army fits these filters" in as_owner.get("/armies/?tag=nothing").text

    as_owner.post(f"/armies/{company.pk}/tags/remove/", {"name": "painted"})
    assert listed(as_owner, "/armies/?tag=painted") == {castle}


def test_an_archived_army_waits_out_of_sight_and_is_still_found(as_owner, company, castle):
    as_owner.post(f"/armies/{castle.pk}/archive/", {"on": "true"})
    assert listed(as_owner, "/") == listed(as_owner, "/armies/") == {company}
    assert listed(as_owner, "/armies/?archived=1") == {castle}
    assert listed(as_owner, "/armies/?q=keep") == {castle}
    as_owner.post(f"/armies/{castle.pk}/archive/", {"on": "false"})
    assert listed(as_owner, "/") == {company, castle}


def test_only_filters_that_find_something_are_offered(as_owner, company, castle):
    tag(as_owner, company, "painted")
    tag(as_owner, castle, "sold")
    as_owner.post(f"/armies/{castle.pk}/archive/", {"on": "true"})
    assert list(as_owner.get("/armies/").context["tags"]) == ["painted"]
    assert list(as_owner.get("/armies/?archived=1").context["tags"]) == ["sold"]


def test_tags_and_the_archive_are_ones_own(owner, as_owner, company, browser_of):
    friend = User.objects.create_user("friend")
    sharing.set_member(actor=owner, army_id=company.pk, username="friend", role=Role.VIEWER)
    tag(as_owner, company, "to beat my friend")
    as_owner.post(f"/armies/{company.pk}/archive/", {"on": "true"})
    client = browser_of(friend)
    assert listed(client, "/armies/") == {company}
    assert listed(client, "/armies/?q=beat") == set()
    for url in ("/", "/armies/", f"/armies/{company.pk}/tags/"):
        assert "to beat" not in client.get(url).text


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ("ok, " + "x" * 31, "longer than 30 characters"),
        (",".join("abcdefghijk"), "can have 10 tags"),
    ],
)
def test_too_much_is_refused_whole_and_stays_typed(owner, as_owner, company, names, cause):
    page = tag(as_owner, company, names).text
    assert cause in page
    assert f'value="{names}"' in page
    assert tags_of(owner) == []


def test_a_guests_tags_join_the_accounts(owner, as_owner, company):
    guest = User.objects.create_user("guest:1", is_guest=True)
    tag(as_owner, company, "both")
    for name in ("both", "new"):
        guest.tags.create(army=company, name=name)
    merge_guest(guest=guest, into=owner)
    assert tags_of(owner) == ["both", "new"]
