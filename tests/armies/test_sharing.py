import pytest

from armies.edits import sharing
from armies.models import Army, Comment, Membership, Role
from tests import support
from tests.support import caught_up, edit, sheet_of, state_of, unit_url

MISSIONS = ("raid", "last stand", "last-stand", "outflank", "decapitate")


@pytest.fixture
def url(company):
    return company.get_absolute_url()


@pytest.fixture
def partner(as_owner, url, rival, browser_of):
    as_owner.post(url + "share/", {"do": "member:editor", "username": "RIVAL"})
    return browser_of(rival)


def link(client, url, role):
    return client.post(url + "share/", {"do": f"link:{role}:on"}, follow=True).context["links"][
        role
    ]


def test_revoking_a_link_ends_an_open_page(as_owner, url, browser_of):
    invitation, reading = link(as_owner, url, "editor"), link(as_owner, url, "viewer")
    guest, reader = browser_of(None), browser_of(None)
    assert guest.post(invitation).url == url
    headers = caught_up(guest, url)
    assert (guest.get(url, headers=headers).status_code, reader.get(reading).status_code) == (
        204,
        200,
    )
    for role in ("editor", "viewer"):
        as_owner.post(url + "share/", {"do": f"link:{role}:off"})
    refusals = [
        guest.get(url, headers=headers),
        edit(guest, url, "cap", "5"),
        guest.get(invitation),
        reader.get(reading),
    ]
    assert [(r.status_code, "Third Company" in r.text) for r in refusals] == [(404, False)] * 4
    assert reader.get(reading, headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_a_viewer_who_used_the_edit_link_is_a_viewer_again(as_owner, url, rival, browser_of):
    as_owner.post(url + "share/", {"do": "member:viewer", "username": "rival"})
    browser_of(rival).post(link(as_owner, url, "editor"))
    as_owner.post(url + "share/", {"do": "link:editor:off"})
    assert rival.memberships.get().role == Role.VIEWER


def test_leaving_and_handing_over(as_owner, partner, url, rival):
    assert "Hand the army" in as_owner.post(url + "share/", {"do": "leave"}).text
    assert (
        "no user named"
        in as_owner.post(url + "share/", {"do": "member:viewer", "username": "x"}).text
    )
    as_owner.post(url + "share/", {"do": "give", "username": "rival"})
    assert (Army.objects.get().owner, edit(as_owner, url, "cap", "990").status_code) == (rival, 200)
    as_owner.post(url + "share/", {"do": "leave"})
    assert as_owner.get(url).status_code == 404


def test_a_poll_tells_who_is_where_and_who_set_what(
    as_owner, partner, company, django_assert_num_queries
):
    alpha = unit_url(company, "alpha")
    edit(as_owner, alpha, "table:armor", "armor.medium")
    headers = caught_up(as_owner, alpha)
    with django_assert_num_queries(3) as captured:
        assert as_owner.get(alpha, headers=headers).status_code == 204
    assert all(query["sql"].startswith("SELECT") for query in captured)
    assert partner.get(alpha, headers=headers).status_code == 200

    caught_up(partner, unit_url(company, "bravo"))
    edit(partner, alpha, "table:armor", "armor.heavy")
    news = as_owner.get(alpha, headers=headers)
    assert "rival has Bravo open" in news.text
    assert state_of(news)["values"]["table:armor"] == "armor.heavy"
    text = "rival changed this after you. Alpha: Medium armor → Heavy armor."
    lost = [{"url": alpha, "field": "table:armor", "value": "armor.medium", "text": text}]
    assert news.context["overruled"] == lost
    assert as_owner.get(company.get_absolute_url(), headers=headers).context["overruled"] == lost
    assert partner.get(alpha, headers=headers).context["overruled"] == []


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
    assert all(
        text in page for text in ("rival on Alpha", "resolved by owner", "&lt;b&gt;More guns")
    )
    caught_up(as_owner, url)
    assert news() == (0, 0)


def test_the_gallery_lists_only_public_armies(client, owner, company):
    castle = support.create_army(
        owner, {"ruleset": "castles", "format": "open", "cap": 300, "name": "Keep"}
    )

    def found(**filters):
        return [sheet.army for sheet in client.get("/gallery/", filters).context["sheets"]]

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
    known = {"seen": 1, "pulse": 0}
    assert member.get(url, known, headers=polling).status_code == 204
    browser_of(company.owner).post(f"{company.get_absolute_url()}comments/", {"text": "Hello"})
    assert "live-news" in member.get(url, known, headers=polling)["HX-Trigger"]
    edit(browser_of(company.owner), company.get_absolute_url(), "name", "Fourth Company")
    assert "Fourth Company" in member.get(url, known, headers=polling).text
