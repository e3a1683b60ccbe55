import re
from functools import partial
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps

from armies import writes
from armies.access import spectators
from armies.models import Army, Comment, Membership, Role
from armies.writes import sharing
from rules.packs.shipped import install
from tests import support
from tests.html_forms import submit
from tests.open_page import OpenPage
from tests.support import edit, sheet_of, unit_url

pytestmark = pytest.mark.both_databases

MISSIONS = ("raid", "last stand", "last-stand", "outflank", "decapitate")


@pytest.fixture
def url(company):
    return company.get_absolute_url()


@pytest.fixture
def partner(as_owner, url, rival, browser_of):
    as_owner.post(url + "share/member/", {"role": "editor", "username": "RIVAL"})
    return browser_of(rival)


def link(client, url, role):
    return client.post(url + "share/link/", {"role": role, "on": True}, follow=True).context[
        "links"
    ][role]


def test_revoking_a_link_ends_an_open_page(as_owner, url, browser_of):
    invitation, reading = link(as_owner, url, "editor"), link(as_owner, url, "viewer")
    guest, reader = browser_of(None), browser_of(None)
    assert guest.post(invitation).url == url
    page = OpenPage(guest, url)
    assert (page.ask().status_code, reader.get(reading).status_code) == (
        204,
        200,
    )
    for role in ("editor", "viewer"):
        as_owner.post(url + "share/link/", {"role": role, "on": False})
    refusals = [
        page.ask(),
        edit(guest, url, "cap", "5"),
        guest.get(invitation),
        reader.get(reading),
    ]
    assert [(r.status_code, "Third Company" in r.text) for r in refusals] == [(404, False)] * 4
    assert reader.get(reading, headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_a_viewer_who_used_the_edit_link_is_a_viewer_again(as_owner, url, rival, browser_of):
    as_owner.post(url + "share/member/", {"role": "viewer", "username": "rival"})
    browser_of(rival).post(link(as_owner, url, "editor"))
    as_owner.post(url + "share/link/", {"role": "editor", "on": False})
    assert rival.memberships.get().role == Role.VIEWER


def joined(browser_of, invitation, **fields):
    client = browser_of(None)
    client.post(invitation, fields)
    return client, Membership.objects.latest("pk").user


def test_a_guest_goes_with_the_link_whatever_roles_they_had(as_owner, url, browser_of):
    _, guest = joined(browser_of, link(as_owner, url, "editor"))
    for role in ("viewer", "editor", "editor"):
        as_owner.post(url + "share/member/", {"role": role, "username": guest.username})
    as_owner.post(url + "share/link/", {"role": "editor", "on": False})
    assert not Membership.objects.exists()


def test_an_invited_viewer_stays_after_using_the_link_as_a_guest(as_owner, url, rival, browser_of):
    as_owner.post(url + "share/member/", {"role": "viewer", "username": "rival"})
    client, _ = joined(browser_of, link(as_owner, url, "editor"))
    client.post("/accounts/login/", {"username": "rival", "password": support.PASSWORD})
    assert rival.memberships.get().role == Role.EDITOR
    as_owner.post(url + "share/link/", {"role": "editor", "on": False})
    assert rival.memberships.get().role == Role.VIEWER


def test_the_link_does_not_undo_a_demotion(as_owner, url, browser_of):
    client, guest = joined(browser_of, link(as_owner, url, "editor"))
    as_owner.post(url + "share/member/", {"role": "viewer", "username": guest.username})
    invitation = link(as_owner, url, "editor")
    assert "has made you a viewer" in client.post(invitation, follow=True).text
    assert edit(client, url, "cap", "5").status_code == 403


def test_an_account_that_came_by_the_link_stays_only_if_invited(as_owner, url, rival, browser_of):
    for fields, stays in (({"listed": True}, False), ({}, True)):
        browser_of(rival).post(link(as_owner, url, "editor"))
        for _ in range(2):
            as_owner.post(url + "share/member/", {"role": "viewer", "username": "rival", **fields})
        as_owner.post(url + "share/link/", {"role": "editor", "on": False})
        assert rival.memberships.exists() == stays


def test_an_upgrade_mends_the_guests_whose_role_had_been_changed(as_owner, url, browser_of):
    joined(browser_of, link(as_owner, url, "editor"))
    Membership.objects.update(role=Role.VIEWER, by_link=False)
    import_module("armies.migrations.0003_guests_came_by_link").mark_guests(apps, None)
    assert Membership.objects.values_list("by_link", "was_demoted").get() == (True, True)


def test_a_viewer_is_not_shown_notes_that_were_deleted(as_owner, url, rival, browser_of):
    for text in ("Ambush from the left", ""):
        edit(as_owner, url, "notes", text)
        edit(as_owner, url, "cap", 1000 + len(text))
    as_owner.post(url + "share/member/", {"role": "viewer", "username": "rival"})
    assert "Ambush" in as_owner.get(url + "history/").text
    for part in ("history/", "compare/?from=2"):
        assert "Ambush" not in browser_of(rival).get(url + part).text


def test_a_guest_gives_a_name(as_owner, url, browser_of):
    client, guest = joined(browser_of, link(as_owner, url, "editor"), name="<b>Kim</b>")
    assert "&lt;b&gt;Kim&lt;/b&gt; (guest)" in as_owner.get(url + "share/").text
    assert client.post(f"/accounts/name/?next={url}", {"name": "owner"}).url == url
    guest.refresh_from_db()
    assert str(guest) == "owner (guest)"


def test_signing_in_keeps_a_read_only_link(as_owner, url, rival, browser_of):
    client, reading = browser_of(None), link(as_owner, url, "viewer")
    way_in = re.search(r'href="(/accounts/login/.*?)"', client.get(reading).text)[1]
    page = submit(client, way_in, {"username": "rival", "password": support.PASSWORD})
    assert reading.endswith(page.url)
    assert "?link=" in page.url


def test_a_public_armys_own_address_leads_a_stranger_to_it(owner, rival, company, browser_of):
    sharing.set_public(actor=owner, army_id=company.pk, on=True)
    for client in (browser_of(None), browser_of(rival)):
        for address in (company.get_absolute_url(), unit_url(company, "alpha")):
            assert client.get(address).url == company.get_absolute_url() + "view/"


def test_a_table_keyed_missions_is_no_secret(owner, rival, squads, browser_of):
    rules = {"name": "Orders", "key": "missions", "picking": "one", "unit_types": ["vehicle"]}
    rules["options"] = [{"name": "Hold", "key": "hold", "price": 0}]
    tables = [*support.PACKS["squads"].document()["tables"], rules]
    install(
        support.altered(
            "squads", tables=tables, factions=[], formats__standard__uses_factions=False
        )
    )
    units = [{"id": "tank", "type": "vehicle"}]
    army = support.create_army(owner, support.company(units=units, missions=["raid", "no-such"]))
    Membership.objects.create(army=army, user=rival, role=Role.VIEWER)
    for part in ("view/", "export.txt"):
        seen = browser_of(rival).get(army.get_absolute_url() + part).getvalue().decode()
        assert "Pick one from Orders." in seen
        assert "no-such" not in seen
        assert "Defensive" not in seen


def test_leaving_and_handing_over(as_owner, partner, url, rival):
    assert "Hand the army" in as_owner.post(url + "share/leave/").text
    assert (
        "no user named"
        in as_owner.post(url + "share/member/", {"role": "viewer", "username": "x"}).text
    )
    as_owner.post(url + "share/give/", {"username": "rival"})
    assert (Army.objects.get().owner, edit(as_owner, url, "cap", "990").status_code) == (rival, 200)
    as_owner.post(url + "share/leave/")
    assert as_owner.get(url).status_code == 404


def test_a_poll_tells_who_is_where_and_what_they_set(
    as_owner, partner, company, django_assert_num_queries
):
    alpha = unit_url(company, "alpha")
    edit(as_owner, alpha, "table:armor", "armor.medium")
    page = OpenPage(as_owner, alpha)
    with django_assert_num_queries(3) as captured:
        assert page.ask().status_code == 204
    assert all(query["sql"].startswith("SELECT") for query in captured)
    borrowed = {"HX-Request": "true", **page.headers}
    assert partner.get(alpha, headers=borrowed).status_code == 200

    OpenPage(partner, unit_url(company, "bravo"))
    edit(partner, alpha, "table:armor", "armor.heavy")
    news = page.ask()
    assert "rival has Bravo open" in news.text
    assert re.search(r'value="armor.heavy"\s+data-saved="yes"', news.text)


def test_comments_and_what_is_new(as_owner, partner, company, url):
    def news():
        army = as_owner.get("/").context["mine"][0].army
        return army.new_changes, army.new_comments

    address = f"{url}comments/?unit={company.units.get(key='alpha').pk}"
    for _ in range(2):
        partner.post(address, {"text": "<b>More guns</b>", "write_id": "once"})
    edit(partner, url, "cap", "1100")
    assert news() == (1, 1)
    page = as_owner.post(url + "comments/", {"resolve": Comment.objects.get().pk}, follow=True).text
    page = " ".join(page.split())
    assert all(
        text in page for text in ("rival on Alpha", "resolved by owner", "&lt;b&gt;More guns")
    )
    OpenPage(as_owner, url)
    assert news() == (0, 0)


def test_the_gallery_lists_only_public_armies(client, owner, company):
    castle = support.create_army(
        owner, {"ruleset": "castles", "format": "open", "cap": 300, "name": "Keep"}
    )

    def found(**filters):
        return [sheet.army for sheet in client.get("/gallery/", filters).context["views"]]

    assert found() == []
    for army in (company, castle):
        sharing.set_public(actor=owner, army_id=army.pk, on=True)
    assert (
        found(q="mortar") == found(ruleset="squads") == found(faction="frontier-guard") == [company]
    )
    assert (found(cap=500), found(q="%")) == ([castle], [])


def test_a_unit_is_copied_only_within_its_game(as_owner, owner, company):
    same, other = (
        support.create_army(owner, {"ruleset": key, "format": "open", "cap": 300})
        for key in ("squads", "castles")
    )
    address = unit_url(company, "captain") + "copy/"
    assert "another game" in as_owner.post(address, {"army": other.pk}).text
    as_owner.post(address, {"army": same.pk})
    assert (sheet_of(same).report.total, sheet_of(same).report.legal) == (118, True)


def test_only_editors_see_the_missions(as_owner, owner, rival, company, url, browser_of):
    edit(as_owner, url, "missions:aggressive", "decapitate")
    assert "Raid → Decapitate" in as_owner.get(url + "history/").text
    sharing.set_member(actor=owner, army_id=company.pk, username="rival", role=Role.VIEWER)
    sharing.set_public(actor=owner, army_id=company.pk, on=True)
    viewer, visitor = browser_of(rival), browser_of(None)
    pages = [
        viewer.get(url + part, follow=True)
        for part in ("", "history/", "compare/?from=1", "share/")
    ]
    pages += [
        visitor.get(address)
        for address in ("/gallery/", url + "view/", link(as_owner, url, "editor"))
    ]
    pages.append(support.api_as(rival).get(f"/api/v1{url}"))
    assert {page.status_code for page in pages} == {200}
    seen = support.without_random_ids(" ".join(page.text for page in pages)).lower()
    assert not any(mission in seen for mission in MISSIONS)
    visitor.post(url + "fork/")
    fork = Army.objects.exclude(pk=company.pk).get()
    assert (fork.missions, fork.credit, sheet_of(fork).report.total) == (
        [],
        "Third Company by owner",
        952,
    )


def test_watchers_share_one_drawing_that_holds_no_ones_secret(
    client, browser_of, rival, company, django_assert_num_queries
):
    Membership.objects.create(army=company, user=rival, role=Role.VIEWER)
    type(company).objects.update(view_link="view-secret")
    url, member, polling = (
        f"{company.get_absolute_url()}view/",
        browser_of(rival),
        {"HX-Request": "true"},
    )
    client.get(url, {"link": "view-secret"})
    assert "view-secret" not in member.get(url).text
    with django_assert_num_queries(1):
        assert (
            client.get(url, {"link": "view-secret", "seen": 1}, headers=polling).status_code == 204
        )
    known = member.get(url).context["state"]
    assert member.get(url, known, headers=polling).status_code == 204
    browser_of(company.owner).post(f"{company.get_absolute_url()}comments/", {"text": "Hello"})
    assert "live-news" in member.get(url, known, headers=polling)["HX-Trigger"]
    edit(browser_of(company.owner), company.get_absolute_url(), "name", "Fourth Company")
    assert "Fourth Company" in member.get(url, known, headers=polling).text


def test_watchers_by_link_share_an_answer_until_the_link_is_revoked(
    client, owner, company, django_assert_num_queries
):
    sharing.set_link(actor=owner, army_id=company.pk, role=Role.VIEWER, on=True)
    company.refresh_from_db()
    url = f"{company.get_absolute_url()}view/?link={company.view_link}&seen=1&activity="
    poll = partial(client.get, url, headers={"HX-Request": "true"})
    assert poll().status_code == 204
    writes.change_army(writes.WriteRequest(owner, company.pk), {"name": "Renamed"})
    first = poll()
    with django_assert_num_queries(1):
        assert poll().content == first.content
        assert "Renamed" in first.text
    sharing.set_link(actor=owner, army_id=company.pk, role=Role.VIEWER, on=False)
    assert poll().status_code == 404


def test_a_busy_process_reads_its_watched_armies_once_a_second(
    owner, company, monkeypatch, django_assert_num_queries
):
    armies, clock = spectators.WatchedArmies(), SimpleNamespace(monotonic=lambda: 100)
    monkeypatch.setattr(spectators, "time", clock)
    for _ in range(spectators.BUSY):
        armies.shown(company.pk)
    for second, revision in ((101, 1), (102, 2)):
        clock.monotonic = lambda now=second: now
        with django_assert_num_queries(1):
            assert {armies.shown(company.pk).revision for _ in range(100)} == {revision}
        writes.change_army(writes.WriteRequest(owner, company.pk), {"name": f"At {second}"})
