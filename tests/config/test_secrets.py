"""Resetting a password without mail, what the log may say, and a change of the secret key."""

import html
import io
import logging
import re
import secrets
import uuid
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core import mail
from django.test import Client
from django.utils import timezone

from armies.models import Army, Role
from armies.writes import sharing
from config.hosting.logs import without_secrets
from tests.html_forms import submit
from tests.support import PASSWORD

pytestmark = pytest.mark.both_databases


def test_without_a_mail_server_the_page_says_to_ask_the_owner(client, owner, settings):
    settings.SENDS_MAIL = False
    pages = client.get("/accounts/reset/"), client.post("/accounts/reset/", {"email": owner.email})
    assert all("Ask the site's owner" in page.text for page in pages)
    assert mail.outbox == []


def test_only_the_owner_makes_a_reset_link_and_it_works_once(
    browser_of, site_owner, organizer, rival
):
    action = {"action": "make_reset_links", "_selected_action": rival.pk}
    assert browser_of(organizer).post("/admin/accounts/user/", action).status_code == 403
    page = browser_of(site_owner).post("/admin/accounts/user/", action)
    link = html.unescape(re.search(r"http://testserver(/accounts/reset/.*?)<", page.text)[1])
    holder = Client()
    passwords = dict.fromkeys(["new_password1", "new_password2"], PASSWORD + "!")
    submit(holder, holder.get(link).url, passwords)
    rival.refresh_from_db()
    assert rival.check_password(PASSWORD + "!")
    assert not Client().get(link, follow=True).context["validlink"]


@pytest.fixture
def log():
    """What the site's own handler writes."""
    handler = next(each for each in logging.getLogger().handlers if each.name == "console")
    written = io.StringIO()
    before = handler.setStream(written)
    yield written
    handler.setStream(before)


def test_a_failure_is_logged_without_the_link_in_its_address_or_its_message(
    owner, company, log, monkeypatch
):
    sharing.set_link(actor=owner, army_id=company.pk, role=Role.EDITOR, on=True)
    link = Army.objects.get().edit_link

    def fail(middleware, request):
        raise LookupError(f"No row has {link}")

    monkeypatch.setattr("axes.middleware.AxesMiddleware.__call__", fail)
    Client(raise_request_exception=False).get(f"/armies/join/{link}/")
    assert "Internal Server Error: /armies/join/[hidden]/" in log.getvalue()
    assert "LookupError: No row has [hidden]" in log.getvalue()
    assert link not in log.getvalue()


@pytest.mark.parametrize("name", ["waitress", "axes.handlers", "django.security.csrf"])
def test_no_library_logs_a_link(log, name):
    link = secrets.token_urlsafe(16)
    logging.getLogger(name).error("Serving %s", f"/login/?next=%2Fjoin%2F{link}%2F")
    assert "Serving /login/" in log.getvalue()
    assert link not in log.getvalue()


def test_ids_are_hidden_and_names_in_code_are_not():
    names = "TransactionManagementError in _execute_with_wrappers: MUSTERBOOK_SECRET_KEY"
    assert without_secrets(f"{names} {uuid.UUID(int=7)}") == f"{names} [hidden]"


def test_a_new_secret_key_signs_out_members_but_no_guest(as_owner, company, settings):
    guest = Client()
    army = guest.post("/armies/new/squads/").url
    for _ in range(2):
        settings.SECRET_KEY = secrets.token_hex()
        settings.SESSION_COOKIE_NAME = f"musterbook_session_{secrets.token_hex(4)}"
        assert guest.get(army).status_code == 200
        assert as_owner.get(company.get_absolute_url()).status_code == 302


def test_a_guests_session_outlasts_a_members(client, rulesets):
    client.post("/armies/new/squads/")
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=3650)
    passwords = dict.fromkeys(["password1", "password2"], PASSWORD)
    client.post("/accounts/signup/", {"username": "ann"} | passwords)
    assert Session.objects.get().expire_date < timezone.now() + timedelta(days=366)
