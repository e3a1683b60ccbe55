"""Deleting an account while others write. On PostgreSQL these are true races."""

import threading
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from axes.models import AccessAttempt
from django.db import connection
from django.http import Http404
from django.test import Client
from django.test.utils import CaptureQueriesContext

from armies.models import Army, Membership, Role
from armies.workspace import presence
from armies.writes import sharing
from campaigns import site_part
from campaigns.models import Force
from campaigns.writes import forces
from config.accounts.models import User
from config.accounts.personal import deletion
from tests import support
from tests.benchmarks.scale import copies_of
from tests.campaigns.season import Season
from tests.support import at_once, create_army, wait_until

pytestmark = pytest.mark.both_databases

races = pytest.mark.django_db(transaction=True)


def someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks WHERE NOT granted"
            " AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return bool(cursor.fetchone())


def run_until_blocked(pool, job):
    """Start the job, and return its future once it has ended or waits for this transaction."""
    has_begun = threading.Event()

    def note_beginning(execute, sql, *arguments):
        if sql.startswith("BEGIN"):
            has_begun.set()
        return execute(sql, *arguments)

    def watched():
        with connection.execute_wrapper(note_beginning):
            return job()

    # SQLite has one writer at a time, so there to begin is to wait.
    is_blocked = has_begun.is_set if connection.vendor == "sqlite" else someone_waits_for_a_lock
    future = pool.submit(at_once, watched)
    wait_until(lambda: future.done() or is_blocked())
    return future


def race_a_deletion(user, job, *, once_they_have_left=False):
    """Delete the account, start the job while the user is locked, and return its outcome."""
    leave = site_part.leave_everything
    futures = []

    def leave_in_a_race(leaver):
        if once_they_have_left:
            leave(leaver)
        futures.append(run_until_blocked(pool, job))
        if not once_they_have_left:
            leave(leaver)

    racing = mock.patch.object(site_part, "leave_everything", leave_in_a_race)
    with ThreadPoolExecutor(1) as pool, racing:
        deletion.delete_account(user)
    (outcome,) = futures[0].result()
    return outcome


@races
def test_an_army_is_not_handed_to_someone_who_is_leaving(owner, rival, company):
    sharing.set_member(actor=owner, army_id=company.pk, username="rival", role=Role.EDITOR)
    handed = race_a_deletion(
        rival, lambda: sharing.give_away(actor=owner, army_id=company.pk, username="rival")
    )
    assert isinstance(handed, Http404)
    assert Army.objects.get().owner == owner


def invite_a_leaver(owner, rival, company):
    def invite():
        sharing.set_member(actor=owner, army_id=company.pk, username="rival", role=Role.EDITOR)

    race_a_deletion(rival, invite, once_they_have_left=True)
    return Membership.objects.exists()


@races
def test_someone_who_is_leaving_cannot_be_invited(owner, rival, company):
    assert not invite_a_leaver(owner, rival, company)


@races
def test_without_the_lock_they_can(owner, rival, company, monkeypatch):
    """The control. SQLite has one writer at a time, and needs no lock."""
    monkeypatch.setattr(User, "lock", lambda user: None)
    assert invite_a_leaver(owner, rival, company) == (connection.vendor == "postgresql")


@races
def test_enlisting_while_leaving_does_not_deadlock(owner, organizer, company, squads):
    first, second = (Season(organizer, squads, format="standard") for _ in range(2))
    for season in (first, second):
        season.admit(owner)
    first.army(company)
    enlisted = race_a_deletion(owner, lambda: forces.enlist_army(second.write(owner), company.pk))
    assert isinstance(enlisted, Http404)
    assert (Army.objects.get().owner, Force.objects.count()) == (organizer, 1)


@races
def test_an_open_page_does_not_fail_when_its_army_is_erased(owner, company):
    loaded = Army.objects.get()
    deletion.delete_account(owner)
    presence.arrive(owner, loaded)
    assert not loaded.presences.exists()


def test_deleting_takes_few_queries_for_many_armies(owner, rulesets):
    copies_of(create_army(owner, support.company()), 200)
    with CaptureQueriesContext(connection) as queries:
        deletion.delete_account(owner)
    assert len(queries) < 80
    assert Army.objects.count() == 0


def test_failed_sign_ins_are_forgotten(owner):
    for name in ("Owner", owner.email):
        Client().post("/accounts/login/", {"username": name, "password": "wrong"})
    assert AccessAttempt.objects.count() == 2
    deletion.delete_account(owner)
    assert not AccessAttempt.objects.exists()
