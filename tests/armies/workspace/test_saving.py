"""The server's half of the protocol of edits."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from armies.models import Comment, Membership, Role
from config.accounts.models import User
from tests import support
from tests.open_page import OpenPage, digests_in, receipt_of
from tests.support import edit, sheet_of, unit_url

pytestmark = pytest.mark.both_databases


@pytest.fixture
def url(company):
    return company.get_absolute_url()


@pytest.fixture
def partner(company, rival, browser_of):
    Membership.objects.create(army=company, user=rival, role=Role.EDITOR)
    return browser_of(rival)


def word_on(response):
    receipt = receipt_of(response)
    return receipt["id"], receipt["outcome"], response.status_code


def test_each_edit_gets_a_receipt_under_its_id(as_owner, partner, company, url):
    alpha = unit_url(company, "alpha")
    assert word_on(edit(partner, alpha, "figures", "5", "a")) == ("a", "applied", 200)
    assert word_on(edit(partner, alpha, "figures", "11", "b")) == ("b", "refused", 422)
    assert word_on(edit(partner, url + "comments/", "text", "Hi", "c")) == ("c", "applied", 200)
    assert word_on(edit(partner, url + "comments/", "text", " ", "d")) == ("d", "refused", 422)
    Membership.objects.update(role=Role.VIEWER)
    assert word_on(edit(partner, alpha, "figures", "4", "e")) == ("e", "refused", 403)
    Membership.objects.all().delete()
    lost = edit(partner, url + "comments/", "text", "Hi", "f")
    assert word_on(lost) == ("f", "refused", 404)
    assert "no longer open to you" in lost.json()["message"]


def test_an_edit_that_is_not_this_users_gets_no_word(as_owner, client, rival, company, url):
    theirs = edit(as_owner, url, "cap", "5", **{"X-Author": str(rival.pk)})
    for answer in (theirs, edit(client, url, "cap", "5")):
        assert answer.status_code == 401
        assert "X-Receipt" not in answer
    assert company.changes.count() == 1


def test_a_guests_edits_follow_them_into_their_account(client, owner):
    url = client.post("/armies/new/squads/").url
    author = {"X-Author": str(User.objects.get(is_guest=True).pk)}
    client.post("/accounts/login/", {"username": "owner", "password": support.PASSWORD})
    assert f'data-authors="{owner.pk} {author["X-Author"]}"' in client.get("/").text
    assert receipt_of(edit(client, url, "cap", "5", **author))["outcome"] == "applied"


@pytest.mark.parametrize(
    ("field", "value", "units"),
    [("unit:recruit", "line", 8), ("unit:duplicate", "alpha", 8), ("unit:remove", "alpha", 6)],
)
def test_a_repeat_is_applied_once_and_says_so(as_owner, company, url, field, value, units):
    answers = [word_on(edit(as_owner, url, field, value, "same")) for _ in range(2)]
    assert answers == [("same", "applied", 200)] * 2
    assert len(sheet_of(company).design.units) == units


def test_a_repeated_comment_is_posted_once(as_owner, url):
    for _ in range(2):
        edit(as_owner, url + "comments/", "text", "Hello", "same")
    assert Comment.objects.count() == 1


def test_an_edit_to_a_removed_unit_is_refused_with_its_remedy(as_owner, partner, company, url):
    alpha = unit_url(company, "alpha")
    page = OpenPage(partner, alpha)
    edit(as_owner, url, "unit:remove", "alpha")
    remedy = receipt_of(page.edit("option:special.stealthy", "1", write_id="tick"))["remedy"]
    news = page.poll()
    assert "Alpha has been removed by owner." in news.text
    assert "editor" not in digests_in(news.text)
    page.edit(remedy["field"], remedy["value"], remedy["url"])
    assert word_on(page.edit("option:special.stealthy", "1", write_id="tick"))[1] == "applied"
    assert sheet_of(company).report.quotes["alpha"].total == 99 + 10


def test_an_edit_that_changes_nothing_still_brings_a_partners_news(as_owner, partner, company, url):
    page = OpenPage(as_owner, url)
    page.edit("notes", "Hold")
    page.edit("setting:supply", "supply.poor")
    for field, value in [("unit:duplicate", "alpha"), ("setting:supply", "supply.normal")]:
        edit(partner, url, field, value)
        page.edit("notes", "Hold ")
        assert digests_in(as_owner.get(url).text).items() <= page.digests.items()


def test_replaced_notes_are_kept_in_history(as_owner, partner, company, url):
    for address in (url, unit_url(company, "alpha")):
        edit(as_owner, address, "notes", f"Hers, for {address}")
        edit(partner, address, "notes", "His")
        assert f"Hers, for {address}" in partner.get(url + "history/").text


EDITS = [
    ("alpha", "table:armor", "armor.heavy"),
    ("alpha", "table:armor", ""),
    ("alpha", "table:quality", "quality.elite"),
    ("alpha", "option:special.stealthy", "1"),
    ("alpha", "option:support.lmg", "0"),
    ("alpha", "figures", "2"),
    ("alpha", "name", "Aces"),
    ("alpha", "entry", "veterans"),
    ("bravo", "figures", "10"),
    ("", "setting:tech", "tech.tl1"),
    ("", "setting:supply", "supply.poor"),
    ("", "format", "open"),
    ("", "format", "standard"),
    ("", "faction", ""),
    ("", "cap", "900"),
    ("", "support:resupply", "1"),
    ("", "missions:aggressive", "decapitate"),
    ("", "unit:recruit", "line"),
    ("", "unit:later", "alpha"),
    ("", "unit:remove", "bravo"),
    ("", "unit:restore", "bravo"),
]


@settings(max_examples=15, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(st.booleans(), st.sampled_from(EDITS)), max_size=8), st.booleans())
def test_an_answer_brings_the_page_to_the_newest_whoever_edited(as_owner, owner, steps, in_editor):
    army = support.create_army(owner, support.company())
    url = unit_url(army, "alpha") if in_editor else army.get_absolute_url()
    opened = ["options-support", "options-special"]
    page = OpenPage(as_owner, url, opened)
    for is_own, (key, field, value) in steps:
        address = unit_url(army, key) if key else army.get_absolute_url()
        page.edit(field, value, address) if is_own else edit(as_owner, address, field, value)
    page.edit("notes", "", army.get_absolute_url())
    fresh = digests_in(edit(as_owner, url, "notes", "", **{"X-Known-Open": " ".join(opened)}).text)
    assert fresh.items() <= page.digests.items()
