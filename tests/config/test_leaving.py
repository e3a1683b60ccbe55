"""Deleting an account while others write. On PostgreSQL these are true races."""

import time

import pytest
from axes.models import AccessAttempt
from django.db import connection
from django.http import Http404
from django.test import Client
from django.test.utils import CaptureQueriesContext

from armies import company as presence
from armies.edits import sharing
from armies.models import Army, Membership, Role
from campaigns.edits import forces
from campaigns.models import Force
from config.accounts.models import User
from config.personal import deletion
from tests import support
from tests.benchmarks.scale import copies_of
from tests.campaigns.season import Season
from tests.support import at_once, create_army

races = pytest.mark.django_db(transaction=True)


def late(job):
    def run():
        time.sleep(0.15)
        return job()

    return run


@pytest.fixture
def slow_deletion(monkeypatch):
    """It pauses with the user locked, and again once it has dealt with what they have."""
    leave = deletion.leave_everything

    def slowly(user):
        time.sleep(0.4)
        leave(user)
        time.sleep(0.4)

    monkeypatch.setattr(deletion, "leave_everything", slowly)


def hand_over_to_a_leaver(owner, rival, company):
    sharing.set_member(actor=owner, army_id=company.pk, username="rival", role=Role.EDITOR)
    return at_once(
        lambda: deletion.delete_account(rival),
        late(lambda: sharing.give_away(actor=owner, army_id=company.pk, username="rival")),
    )


@races
def test_an_army_is_not_handed_to_someone_who_is_leaving(owner, rival, company, slow_deletion):
    deleted, handed = hand_over_to_a_leaver(owner, rival, company)
    assert (deleted, type(handed), Army.objects.get().owner) == (None, Http404, owner)


def invite_a_leaver(owner, rival, company):
    def invite():
        time.sleep(0.6)
        sharing.set_member(actor=owner, army_id=company.pk, username="rival", role=Role.EDITOR)

    at_once(lambda: deletion.delete_account(rival), invite)
    return Membership.objects.exists()


@races
def test_someone_who_is_leaving_cannot_be_invited(owner, rival, company, slow_deletion):
    assert not invite_a_leaver(owner, rival, company)


@races
def test_without_the_lock_they_can(owner, rival, company, slow_deletion, monkeypatch):
    """The control. SQLite has one writer at a time, and needs no lock."""
    monkeypatch.setattr(User, "lock", lambda user: None)
    assert invite_a_leaver(owner, rival, company) == (connection.vendor == "postgresql")


@races
def test_enlisting_while_leaving_does_not_deadlock(
    owner, organizer, company, squads, slow_deletion
):
    first, second = (Season(organizer, squads, format="standard") for _ in range(2))
    for season in (first, second):
        season.admit(owner)
    first.army(company)
    deleted, enlisted = at_once(
        lambda: deletion.delete_account(owner),
        late(lambda: forces.enlist_army(second.write(owner), company.pk)),
    )
    assert (deleted, type(enlisted)) == (None, Http404)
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
