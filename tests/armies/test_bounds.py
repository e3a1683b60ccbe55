"""What keeps one visitor from taking the site. tests/benchmarks/bench_bounds.py has the times."""

import json

import pytest

from armies import writes
from armies.exports.files import ArmyFile, write_army
from armies.models import Army, Change
from armies.writes import sharing
from config.accounts import rate_limits
from config.accounts.rate_limits import Rate
from rules import engine
from rules.engine.legality import rosters
from rules.engine.units import quoting
from tests import largest, support
from tests.rules.advisor.test_work import counting
from tests.support import RULES, api_as, create_army

pytestmark = pytest.mark.both_databases

TOO_MUCH = "too much army data for one hour"


@pytest.fixture
def wall(owner):
    """Its picks are about 15 KB, and a copy stores them twice."""
    return create_army(owner, largest.walls(1))


@pytest.fixture
def post(settings, monkeypatch, django_capture_on_commit_callbacks):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(rate_limits, "STORED_BYTES", Rate(40_000, 100_000, seconds=10**9))

    def committed(client, url, data=None, **more):
        with django_capture_on_commit_callbacks(execute=True):
            return client.post(url, data, follow=True, **more)

    return committed


def test_copies_stop_at_the_limit_and_deleting_makes_no_room(post, as_owner, wall):
    url = wall.get_absolute_url()
    for _ in range(2):
        post(as_owner, post(as_owner, f"{url}copy/").request["PATH_INFO"] + "delete/")
    assert TOO_MUCH in post(as_owner, f"{url}copy/").text
    assert Army.objects.count() == 3


def test_every_way_of_storing_shares_the_limit_and_small_edits_go_on(post, as_owner, owner, wall):
    url, api = wall.get_absolute_url(), api_as(owner)
    assert [post(api, "/api/v1/armies/", largest.walls(1)).status_code for _ in range(3)] == [
        201,
        201,
        429,
    ]
    changes = Change.objects.count()
    unit = largest.walls(1)["units"][0] | {"id": "other"}
    assert post(api, f"/api/v1{url}units/", unit).status_code == 429
    for address in (f"{url}fork/", f"{url}copy/", "/armies/new/squads/"):
        assert TOO_MUCH in post(as_owner, address).text
    preview = post(as_owner, "/armies/import/", {"text": json.dumps(largest.walls(1))}).context
    fields = {"carried": preview["carried"], "edition": preview["found"].edition.pk}
    assert TOO_MUCH in post(as_owner, "/armies/import/", fields).text
    assert Change.objects.count() == changes
    assert post(api, f"/api/v1{url}units/", {"type": "soldier"}).status_code == 201


def test_new_guests_share_their_addresss_limit(post, browser_of, owner, wall):
    sharing.set_public(actor=owner, army_id=wall.pk, on=True)
    url = f"{wall.get_absolute_url()}fork/"
    refused = [TOO_MUCH in post(browser_of(None), url).text for _ in range(6)]
    assert (refused[:3], refused[-1]) == ([False] * 3, True)
    assert TOO_MUCH not in post(browser_of(None), url, REMOTE_ADDR="192.0.2.1").text


def test_a_list_does_not_price_a_very_large_army(as_owner, owner, company, monkeypatch):
    create_army(owner, largest.walls(4))
    Army.objects.update(is_public=True)
    priced = counting(monkeypatch, quoting, "bill")
    for url in ("/", "/armies/", "/gallery/"):
        page = as_owner.get(url).text
        assert "A very large army" in page
        assert "952" in page
    assert len(priced) == 3 * company.units.count()


def test_a_unit_tells_its_first_faults_and_that_there_are_more():
    (unit,) = engine.Army.from_document(largest.misfits(1)).units
    codes = [problem.code for problem in engine.quote(RULES["castles"], [], unit).problems]
    assert (len(codes), codes[-1]) == (21, "more-faults")


def test_parents_are_looked_for_once_for_leaders_of_one_entry(monkeypatch):
    document, _ = largest.hard_questions()["125 leaders"]
    searches = counting(monkeypatch, rosters, "possible_parents")
    report = engine.check(RULES["squads"], engine.Army.from_document(document))
    assert (support.errors(report).count("leader-unattached"), len(searches)) == (125, 1)


def test_the_file_of_a_large_army_is_compact_enough_to_come_back(owner, monkeypatch):
    """37,500 picks have to fit in the 4 MiB that can be imported."""
    monkeypatch.setattr("armies.exports.files.PICKS_INDENTED", 100)
    sheet = support.sheet_of(create_army(owner, largest.walls(1)))
    content = write_army(sheet)
    assert len(content) * 250 < 4 * 2**20
    assert ArmyFile.read(content, owner).design == sheet.design


def test_a_page_of_history_ends_early_after_large_changes(as_owner, owner, wall, monkeypatch):
    monkeypatch.setattr("armies.views.history.PICKS_PER_PAGE", 200)
    for _ in range(3):  # revisions 2 to 4, of 150 picks each
        writes.duplicate_unit(writes.WriteRequest(owner, wall.pk), wall.units.first().key)

    def revisions(**query):
        page = as_owner.get(f"{wall.get_absolute_url()}history/", query).context
        return [chapter.last.revision for chapter, _ in page["history_entries"]], page["older"]

    assert (revisions(), revisions(until=2)) == (([4, 3], 2), ([2, 1], 0))
