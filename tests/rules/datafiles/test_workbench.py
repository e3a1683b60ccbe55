"""A published game in the workbench: importing, updating and house rules."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from rules.datafiles import importing, jobs
from rules.models import DataContent, GameImport, Ruleset, Visibility
from tests import fenland, support
from tests.html_forms import submit
from tests.rules.workbench import Workbench

ADD = reverse("admin:game-add")


@pytest.fixture
def boss(browser_of, site_owner):
    return browser_of(site_owner)


@pytest.fixture
def bench(boss, published):
    return Workbench(boss, published)


def upload(client, url=ADD, *changes):
    """Begin an import. No child starts, since the test never commits."""
    file = SimpleUploadedFile("game.zip", fenland.zip_of(fenland.files(*changes)))
    return client.post(url, {"file": file})


def work(client, url):
    jobs.run(GameImport.objects.latest("pk").pk)
    return client.get(url)


def update(bench, *changes):
    url = upload(bench.client, reverse("admin:game-update", args=[bench.ruleset.pk]), *changes).url
    work(bench.client, url)
    return bench.client.get(reverse("admin:publish", args=[bench.ruleset.pk]))


def house_rule(bench, words, **fields):
    found = bench.client.get(reverse("admin:search-data", args=[bench.ruleset.pk]), {"q": words})
    url = unescape(re.search(r'href="([^"]*houserule/add[^"]*)"', found.text)[1])
    return submit(bench.client, url, fields)


def test_an_import_shows_its_progress_asks_for_the_points_and_ends_in_a_private_draft(boss):
    url = upload(boss).url
    waiting = boss.get(url)
    assert "<progress" in waiting.text
    assert waiting["Refresh"] == "1"
    assert "Which cost is the points" in work(boss, url).text
    submit(boss, url)
    assert "Fenland Raiders (sample) is in its draft" in work(boss, url).text
    game = GameImport.objects.get().ruleset
    assert (game.visibility, game.live) == (Visibility.PRIVATE, None)
    assert list(Workbench(boss, game).publish().factions) == ["bog-host", "reed-wardens"]
    assert not jobs.archive_of(GameImport.objects.get()).exists()


def test_an_import_that_is_cut_off_leaves_nothing(boss, monkeypatch):
    url = upload(boss).url
    GameImport.objects.update(answers={"cost": "pts"})
    load = importing.load

    def load_and_die(*arguments):
        load(*arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr(importing, "load", load_and_die)
    with pytest.raises(KeyboardInterrupt):
        work(boss, url)
    GameImport.objects.update(at=timezone.now() - timedelta(minutes=4))
    assert "The import was cut off." in boss.get(url).text
    assert not DataContent.objects.exists()
    assert not Ruleset.objects.filter(name__startswith="Fenland").exists()
    assert upload(boss).status_code == 302


def test_only_one_import_runs_at_a_time(boss):
    upload(boss)
    assert "Another game is being imported." in upload(boss).text


def test_a_failed_import_names_its_file(boss):
    page = work(boss, upload(boss, ADD, ("</catalogue>", "")).url)
    assert "Nothing was imported" in page.text
    assert "bog-host.cat: It is damaged" in page.text


def test_a_setting_lets_members_import(as_owner, settings):
    assert upload(as_owner).status_code == 403
    settings.GAME_IMPORTERS = "creators"
    assert upload(as_owner).status_code == 302


@pytest.mark.parametrize(("url", "status"), [(ADD, 200), ("/armies/import/", 413)])
def test_only_a_games_upload_may_pass_the_usual_size(boss, url, status):
    file = SimpleUploadedFile("game.zip", bytes(20 * 2**20 + 1))
    answer = boss.post(url, {"file": file})
    assert answer.status_code == status
    assert "larger than" in answer.text


def test_an_update_shows_the_prices_that_moved_and_the_armies_that_are_hit(bench, owner):
    fenland.army_of(owner, "reeve", "wardens", cap=80)
    fenland.army_of(owner, "hag", "lurkers", faction="bog-host")
    review = update(bench, fenland.DEARER_WARDENS)
    assert "Reed Wardens › Wardens › Warden" in review.text
    (change,) = bench.draft.changes
    assert (change.what, change.before, change.after) == ("price", "8", "9")
    impact = bench.client.get(reverse("impact", args=[bench.ruleset.pk])).context["impact"]
    assert (impact.checked, impact.repriced, impact.made_illegal) == (2, 1, 1)


@pytest.mark.parametrize(
    ("words", "fields", "total", "faults"),
    [
        ("reeve", {"change": "price", "amount": "35"}, 35 + 40 + 55, []),
        ("wardens warden", {"change": "surcharge", "amount": "0.5"}, 40 + 40.5 + 55, []),
        ("heron", {"change": "ban"}, 40 + 40 + 55, ["Heron Rider is banned by a house rule."]),
    ],
)
def test_a_house_rule_outlives_an_update(bench, owner, words, fields, total, faults):
    assert house_rule(bench, words, **fields).status_code == 302
    update(bench, ('revision="1"', 'revision="2"'))
    bench.publish()
    report = support.sheet_of(fenland.army_of(owner, "reeve", "wardens", "heron")).report
    assert (report.total, support.messages(report)) == (total, faults)


def test_a_house_rule_changes_a_limit(bench, owner):
    house_rule(bench, "pike", change="limit", limit="pike-max", amount="2")
    bench.publish()
    army = fenland.army_of(owner, "hag", "lurkers", "pike", "pike", faction="bog-host")
    assert support.sheet_of(army).report.legal
    assert "Its limit is 2." in bench.client.get(bench.ruleset.get_absolute_url()).text


def test_a_house_rule_whose_entry_has_gone_is_named_at_review(bench):
    house_rule(bench, "heron", change="ban")
    assert "Its entry has gone from the data." in update(bench, fenland.NO_HERON).text


@pytest.mark.parametrize(
    ("words", "fields", "error"),
    [
        ("reeve", {"change": "price"}, "Enter a number."),
        ("pike", {"change": "limit", "amount": "2"}, "Choose the limit"),
        ("reeve weapon", {"change": "price", "amount": "2"}, "A group has no price."),
    ],
)
def test_a_house_rule_that_would_do_nothing_is_refused(bench, words, fields, error):
    assert error in house_rule(bench, words, **fields).text


def test_the_rulebook_is_searched(client, published):
    page = client.get(published.get_absolute_url(), {"q": "lurker", "faction": "bog-host"})
    assert "Lurkers" in page.text
    assert "Great Pike" not in page.text


def test_a_search_without_a_faction_finds_its_units(client, published):
    assert "In Bog Host." in client.get(published.get_absolute_url(), {"q": "lurker"}).text


def test_the_review_tells_of_a_price_that_applies_in_other_cases(bench):
    house_rule(bench, "heron", change="price", amount="20")
    bench.publish()
    update(bench, ('type="atLeast" value="8"', 'type="atLeast" value="6"'), ('"55"', '"70"'))
    assert {change.row: change.after for change in bench.draft.changes} == {
        "Reed Wardens › Wardens › Banner": "the same, in other cases",
        "Reed Wardens › Heron Rider": "70, which a house rule replaces",
    }


def test_two_house_prices_for_one_entry_stop_publishing(bench):
    for amount in ("10", "20"):
        house_rule(bench, "heron", change="price", amount=amount)
    assert "Another house rule sets this too" in str(bench.draft.draft_errors[0])
