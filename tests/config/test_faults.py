"""A full disk, other sites on the same host, settings, and letters beyond ASCII."""

import io
import json
import tracemalloc
import zipfile
from contextlib import contextmanager
from datetime import timedelta
from unittest import mock

import pytest
from django.conf import settings as site_settings
from django.core.exceptions import ValidationError
from django.db import OperationalError, connection
from django.db.backends.utils import CursorWrapper
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from armies import writes
from armies.exports.files import write_army
from armies.models import Change, Comment, Role
from armies.writes import sharing
from config.accounts.models import User
from config.accounts.personal.archive import archive_of
from config.hosting import environment
from config.web.static_files import HashedFiles
from rules.models import Snapshot
from rules.models.rulesets import _compiled
from tests import support
from tests.html_forms import submit
from tests.support import PASSWORD, api_as, create_army

pytestmark = pytest.mark.both_databases

SESSION_COOKIE = site_settings.SESSION_COOKIE_NAME
HTMX = {"HX-Request": "true"}


@contextmanager
def full_disk(table=""):
    """Refuse writes below any execute wrapper, where the database's own errors arise."""
    execute = CursorWrapper._execute

    def refuse_writes(cursor, sql, *args):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and table in sql:
            raise OperationalError("database or disk is full")
        return execute(cursor, sql, *args)

    with mock.patch.object(CursorWrapper, "_execute", refuse_writes):
        yield


@pytest.mark.django_db(transaction=True)
def test_on_a_full_disk_reads_work_and_the_health_check_fails(as_owner, owner, company, settings):
    settings.RATE_LIMITS, api, url = True, api_as(owner), company.get_absolute_url()
    guest = Client()
    own = guest.post("/armies/new/squads/").url
    User.objects.filter(is_guest=True).update(last_login=timezone.now() - timedelta(days=3))
    assert as_owner.get("/healthz").status_code == 200
    with full_disk():
        answers = [as_owner.get(path) for path in (url, f"{url}view/", "/accounts/data.zip")]
        answers += [as_owner.get(url + query, headers=HTMX) for query in ("", "?heartbeat=1")]
        answers += [api.get(f"/api/v1{url}"), guest.get(own)]
        assert {answer.status_code for answer in answers} == {200}
        assert as_owner.get("/healthz").status_code == 503


@pytest.mark.django_db(transaction=True)
def test_a_session_under_the_former_cookie_is_taken_over(as_owner, company):
    browser = Client()
    browser.cookies["sessionid"] = key = as_owner.cookies[SESSION_COOKIE].value
    with full_disk():
        answer = browser.get(f"{company.get_absolute_url()}view/")
    assert answer.cookies[SESSION_COOKIE]["httponly"]
    assert (answer.status_code, answer.cookies[SESSION_COOKIE].value) == (200, key)
    browser.cookies["sessionid"] = "anothersites" * 2
    assert browser.get(company.get_absolute_url()).status_code == 200


def test_signing_out_ends_a_session_under_a_former_cookie_too(browser_of, owner, company):
    browser = browser_of(owner)
    browser.cookies["sessionid"] = browser_of(owner).cookies[SESSION_COOKIE].value
    browser.post("/accounts/logout/")
    del browser.cookies[SESSION_COOKIE]
    assert browser.get(company.get_absolute_url()).status_code == 302


def test_another_sites_session_cookie_is_left_alone(client, rulesets):
    client.cookies["sessionid"] = "anothersites" * 2
    assert "sessionid" not in client.get("/").cookies


def test_an_empty_switch_keeps_its_default(monkeypatch):
    monkeypatch.setenv("MUSTERBOOK_RATE_LIMITS", "")
    assert environment.switch("MUSTERBOOK_RATE_LIMITS", default=True)


@pytest.mark.parametrize(
    ("url", "expected"),
    [("smtps://mail", (465, True, False)), ("smtps://mail:587", (587, False, True))],
)
def test_smtps_is_tls_from_the_start_except_on_the_port_for_starttls(monkeypatch, url, expected):
    monkeypatch.setenv("MUSTERBOOK_EMAIL_URL", url)
    found = environment.email()
    assert (
        found["EMAIL_PORT"],
        found.get("EMAIL_USE_SSL", False),
        found["EMAIL_USE_TLS"],
    ) == expected


def test_letter_case_is_ignored_beyond_ascii(as_owner, owner, rulesets):
    User.objects.create_user("Émile", password=PASSWORD)
    fields = {"username": "émile", "password1": PASSWORD, "password2": PASSWORD}
    assert submit(Client(), "/accounts/signup/", fields).status_code == 200
    assert (
        submit(Client(), "/accounts/login/", {"username": "émile", "password": PASSWORD}).url == "/"
    )
    create_army(owner, support.company(name="Élite 100%"))
    assert "Élite" in as_owner.get("/armies/?q=élite").text
    assert "Élite" not in as_owner.get("/armies/?q=é%25te").text


def test_a_position_must_fit_every_database(squads):
    row = support.option_row(squads, "special.medic")
    row.position = 2**31
    with pytest.raises(ValidationError, match="position"):
        row.clean_fields()


def test_restoring_an_army_respects_the_limit(owner, company, monkeypatch):
    writes.delete_army(writes.WriteRequest(owner, company.pk))
    create_army(owner, support.company())
    monkeypatch.setattr("armies.writes.armies.MAX_ARMIES", 1)
    with pytest.raises(ValidationError, match="Delete one first"):
        writes.restore_army(writes.WriteRequest(owner, company.pk))


def test_the_largest_armys_export_can_be_posted(owner, rulesets):
    army = support.large_company(250)
    army["units"] = [unit | {"notes": "語" * 2000} for unit in army["units"]]
    data = write_army(support.sheet_of(create_army(owner, army)))
    answer = api_as(owner).post("/api/v1/armies/", data, content_type="application/json")
    assert len(data) > 2**20
    assert answer.status_code == 201


def test_the_download_takes_the_same_queries_for_more_armies(owner, company):
    def download():
        with CaptureQueriesContext(connection) as queries:
            return zipfile.ZipFile(io.BytesIO(archive_of(owner))), len(queries)

    _, few = download()
    writes.change_army(writes.WriteRequest(owner, company.pk), {"name": "Renamed"})
    for _ in range(10):
        create_army(owner, support.company())
    archive, many = download()
    (name,) = (name for name in archive.namelist() if name.startswith("history/Renamed"))
    assert ([change["revision"] for change in json.loads(archive.read(name))], many) == (
        [1, 2],
        few,
    )


def test_the_download_holds_little_of_a_long_history_at_once(owner, company):
    notes = "x" * 10_000
    change = {"before": {}, "after": {"notes": notes}}
    Change.objects.bulk_create(
        Change(army=company, actor=owner, edition=company.edition, revision=n, write_id=n, **change)
        for n in range(2, 2002)
    )
    tracemalloc.start()
    try:
        archive_of(owner)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 2000 * len(notes) / 2


def test_many_editions_stay_compiled(db, django_assert_num_queries):
    pack = support.PACKS["castles"]
    hashes = [Snapshot.of(pack.model_copy(update={"name": f"Club {n}"})).pk for n in range(40)]
    list(map(_compiled, hashes))
    with django_assert_num_queries(0):
        list(map(_compiled, hashes))


def test_threads_that_want_one_snapshot_compile_it_once(monkeypatch):
    compiled = []
    wait = mock.Mock(wraps=_compiled.cache_condition.wait)

    def compile_slowly(pack):
        support.wait_until(lambda: wait.call_count >= 3)  # the other threads have come
        compiled.append(pack)
        return mock.MagicMock()

    monkeypatch.setattr("rules.engine.compile_pack", compile_slowly)
    monkeypatch.setattr(Snapshot, "objects", mock.Mock())
    monkeypatch.setattr(_compiled.cache_condition, "wait", wait)
    results = support.at_once(*[lambda: _compiled("wanted by four")] * 4)
    assert (len(compiled), results) == (1, [results[0]] * 4)


def test_imports_are_hashed_in_a_script_with_crlf_line_ends(tmp_path):
    (tmp_path / "a.js").write_bytes(b'import { b } from "./b.js";\r\n')
    (tmp_path / "b.js").write_bytes(b"export const b = 1;\r\n")
    storage = HashedFiles(tmp_path)
    list(storage.post_process({name: (storage, name) for name in ("a.js", "b.js")}))
    assert storage.stored_name("b.js") in (tmp_path / storage.stored_name("a.js")).read_text()


def test_only_a_comment_makes_members_fetch_comments_and_only_the_latest(
    browser_of, owner, rival, company
):
    sharing.set_member(actor=owner, army_id=company.pk, username="rival", role=Role.VIEWER)
    url, viewer = company.get_absolute_url(), browser_of(rival)
    state = viewer.get(f"{url}view/").context["state"]
    browser_of(owner).get(url + "?heartbeat=1", headers=HTMX)
    assert viewer.get(f"{url}view/", state, headers=HTMX).status_code == 204
    Comment.objects.bulk_create(
        Comment(army=company, author=owner, write_id=n, text=f"Remark {n}.") for n in range(99)
    )
    sharing.comment(actor=owner, army_id=company.pk, unit_pk=None, text="Newest", write_id="last")
    assert "live-news" in viewer.get(f"{url}view/", state, headers=HTMX)["HX-Trigger"]
    part = viewer.get(f"{url}comments/", headers=HTMX).text
    assert part.count("Remark") == 29
    assert "Newest" in part
    assert "Earlier comments" in part
    assert viewer.get(f"{url}comments/?unit=&all").text.count("Remark") == 99
