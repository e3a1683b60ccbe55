"""Repeats by strangers, after a failure, in a crowd, and in another process."""

import copy
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.middleware.csrf import _unmask_cipher_token
from django.test import Client

from armies import writes
from armies.models import Army
from config.accounts import rate_limits
from config.accounts.models import Submission, Usage, User
from config.web import stored_answers, submissions
from config.web.transactions import form_transaction
from tests.config.test_faults import full_disk
from tests.html_forms import pressing
from tests.support import at_once

pytestmark = pytest.mark.both_databases

commits = pytest.mark.django_db(transaction=True)


def visitor():
    return Client(enforce_csrf_checks=True, raise_request_exception=False)


class Form:
    """A new visitor's first press. Each sending is from a browser that has had no answer yet."""

    def __init__(self):
        self.browser = visitor()
        self.url, self.fields = pressing(self.browser.get("/"), "Start a Squads army")

    def send(self):
        twin = visitor()
        twin.cookies = copy.deepcopy(self.browser.cookies)
        return twin.post(self.url, self.fields)


@pytest.fixture
def form(rulesets):
    return Form()


def guests_and_armies():
    return User.objects.count(), Army.objects.count()


def session_key(answer):
    return answer.cookies[settings.SESSION_COOKIE_NAME].value


@pytest.mark.parametrize("mark", [None, "", "guessed"])
def test_someone_with_a_forms_fields_gets_nothing(form, mark):
    form.send()
    stranger = visitor()
    stranger.cookies["csrftoken"] = _unmask_cipher_token(form.fields["csrfmiddlewaretoken"][0])
    if mark is not None:
        stranger.cookies[stored_answers.BROWSER_COOKIE] = mark
    answer = stranger.post(form.url, form.fields)
    assert (answer.status_code, dict(answer.cookies)) == (409, {})
    assert str(Army.objects.get().pk) not in answer.serialize().decode()


def test_a_first_submit_without_the_browsers_mark_is_repeated_to_nobody(form):
    del form.browser.cookies[stored_answers.BROWSER_COOKIE]
    assert [form.send().status_code, form.send().status_code] == [302, 409]


def test_a_double_tap_gets_the_session_though_its_key_is_not_stored(form):
    first, second = form.send(), form.send()
    assert (second.url, session_key(second)) == (first.url, session_key(first))
    assert session_key(first) not in str(Submission.objects.values().get())
    assert guests_and_armies() == (1, 1)


def test_a_repeat_after_signing_out_signs_nobody_in(form):
    form.send().client.logout()
    assert settings.SESSION_COOKIE_NAME not in form.send().cookies


@commits
@pytest.mark.parametrize("table", ["armies_army", "django_session", "accounts_submission"])
def test_a_form_that_is_cut_off_leaves_nothing_and_its_resend_does_the_work(form, table):
    with full_disk(f'"{table}"'):
        answer = form.send()
    assert (answer.status_code, dict(answer.cookies)) == (503, {})
    assert "could not be saved" in answer.text
    assert guests_and_armies() == (0, 0)
    assert form.send().status_code == 302
    assert guests_and_armies() == (1, 1)


def test_a_form_that_breaks_halfway_leaves_nothing(form, monkeypatch):
    monkeypatch.setattr(writes, "start_army", None)
    answer = form.send()
    assert (answer.status_code, dict(answer.cookies)) == (500, {})
    assert guests_and_armies() == (0, 0)


@commits
def test_only_two_repeats_wait_for_a_slow_form(form, monkeypatch):
    has_begun, may_finish = threading.Event(), threading.Event()
    start_army = writes.start_army

    def slowly(**arguments):
        has_begun.set()
        may_finish.wait(10)
        return start_army(**arguments)

    monkeypatch.setattr(writes, "start_army", slowly)
    with ThreadPoolExecutor(9) as pool:
        first = pool.submit(at_once, form.send)
        assert has_begun.wait(10)
        repeats = as_completed([pool.submit(at_once, form.send) for _ in range(8)])
        turned_away = [next(repeats).result()[0] for _ in range(6)]
        may_finish.set()
        waited = [repeat.result()[0] for repeat in repeats]
    assert all("not saved yet" in answer.text for answer in turned_away)
    assert [answer.url for answer in waited] == [first.result()[0].url] * 2
    assert guests_and_armies() == (1, 1)


@commits
def test_two_processes_that_both_do_the_work_keep_it_once(form, monkeypatch):
    both_have_looked = threading.Barrier(2, timeout=10)
    attempt = submissions._attempt

    def together(*arguments):
        both_have_looked.wait()
        return attempt(*arguments)

    monkeypatch.setattr(submissions, "_locks", SimpleNamespace(setdefault=lambda key, lock: lock))
    monkeypatch.setattr(submissions, "_attempt", together)
    one, other = at_once(form.send, form.send)
    assert (one.url, session_key(one)) == (other.url, session_key(other))
    assert guests_and_armies() == (1, 1)


def test_a_form_that_did_nothing_stores_nothing(form):
    answer = form.browser.post("/accounts/name/?" + "x" * 5000, form.fields)
    assert (answer.status_code, Submission.objects.count()) == (302, 0)


def test_what_one_person_can_store_is_bounded(form, monkeypatch):
    monkeypatch.setattr(stored_answers, "KEPT_FOR_EACH_SENDER", 3)
    guest = form.send().client
    for _ in range(5):
        page = guest.get("/accounts/name/?next=/armies/?" + "x" * 1500)
        guest.post(*pressing(page, "Save the name"))
    assert list(Submission.objects.values_list("location", flat=True)) == ["/armies/"] * 3


def test_a_form_keeps_to_its_rate_and_its_repeat_is_not_counted(form, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(rate_limits.RATES, "guests", rate_limits.Rate(None, 2, 10**9))
    answers = [form.send(), form.send(), Form().send(), Form().send()]
    assert [answer.status_code for answer in answers] == [302, 302, 302, 200]
    assert "too many guests" in answers[-1].text


@commits
def test_a_large_file_is_previewed_on_a_full_disk(as_owner, company, settings, tmp_path):
    settings.RATE_LIMITS = True
    settings.FILE_UPLOAD_TEMP_DIR = tmp_path / "nowhere"
    data = as_owner.get(company.get_absolute_url() + "export.json").getvalue() + b" " * 3_000_000
    url, fields = pressing(as_owner.get("/armies/import/"), "Preview")
    with full_disk():
        answer = as_owner.post(url, fields | {"file": SimpleUploadedFile("army.json", data)})
    assert answer.status_code == 200
    assert "Import the army" in answer.text


@commits
def test_a_form_holds_the_write_lock_only_while_it_has_something_to_keep():
    def is_locked():
        if connection.vendor != "sqlite":
            return False  # PostgreSQL has no lock on the whole database
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as other:
            try:
                other.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError:
                return True
            return False

    with form_transaction():
        assert not Usage.objects.exists()
        assert not is_locked()
        with transaction.atomic():
            User.objects.create(username="previewed")
            transaction.set_rollback(True)
        assert not is_locked()
        User.objects.create(username="kept")
        assert is_locked() == (connection.vendor == "sqlite")
    assert User.objects.get().username == "kept"


@commits
def test_what_is_counted_after_the_commit_leaves_no_transaction_open(rulesets, settings):
    """A server keeps its connections, so an open one would lock the site until a restart."""
    settings.RATE_LIMITS = True
    assert Form().send().status_code == 302
    connection.close()  # which undoes whatever is not committed
    assert Usage.objects.filter(scope="stored bytes", count__gt=0).count() == 2
