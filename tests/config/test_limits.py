"""Rates, sizes, and guests who never came back."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import RequestFactory
from django.utils import timezone

from armies.matches import moves
from armies.models import Army, Comment, Membership, Role
from armies.writes import sharing
from config.accounts import rate_limits
from config.accounts.models import User
from config.accounts.personal.expiry import tidy
from config.accounts.rate_limits import Rate
from tests import support
from tests.campaigns.season import Season
from tests.support import PASSWORD, api_as, create_army

pytestmark = pytest.mark.both_databases


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=7200.0)
    monkeypatch.setattr(rate_limits, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


@pytest.fixture(autouse=True)
def _two_of_each(settings, monkeypatch, rulesets, clock):
    settings.RATE_LIMITS = True
    for scope, rate in rate_limits.RATES.items():
        monkeypatch.setitem(rate_limits.RATES, scope, Rate(rate.per_user and 2, 2, rate.seconds))


def test_guests_are_limited_by_address_until_the_next_hour(browser_of, clock):
    def arrive(address):
        return browser_of(None).post("/armies/new/squads/", REMOTE_ADDR=address)

    pages = [arrive(f"2001:db8::{n}") for n in range(3)]
    assert "too many guests for one hour. Try again in 60 min" in pages[-1].text
    assert arrive("192.0.2.2").status_code == 302
    clock.now += 3600
    assert arrive("2001:db8::1").status_code == 302


@pytest.mark.parametrize(("proxies", "accounts"), [(0, 2), (1, 3)])
def test_only_a_proxy_is_believed_about_an_address(browser_of, settings, proxies, accounts):
    settings.PROXIES = proxies
    for n, seen in enumerate(["192.0.2.1"] * 3 + ["192.0.2.2"]):
        fields = {"username": f"new{n}", "password1": PASSWORD, "password2": PASSWORD}
        browser_of(None).post(
            "/accounts/signup/", fields, headers={"X-Forwarded-For": f"10.0.0.{n}, {seen}"}
        )
    assert User.objects.count() == accounts


def test_one_persons_comments_do_not_silence_the_club(browser_of, owner, rival, company):
    Membership.objects.create(army=company, user=rival, role=Role.VIEWER)
    url = f"{company.get_absolute_url()}comments/"
    pages = [
        browser_of(user).post(url, {"text": "Keep this"}) for user in (owner, owner, owner, rival)
    ]
    assert [page.status_code for page in pages] == [302, 302, 200, 302]
    assert "too many comments" in pages[2].text
    assert "Keep this</textarea>" in pages[2].text
    assert Comment.objects.count() == 3


def test_uploads_share_one_allowance(as_owner, owner, squads):
    season = Season(owner, squads)
    as_owner.post("/armies/import/", {"text": "{}"})
    as_owner.post(f"{season.url}enlist/", {"text": "Name,Points\nA,1"})
    upload = {"file": SimpleUploadedFile("list.csv", b"Name,Points\nA,1")}
    answer = api_as(owner).post(f"/api/v1/campaigns/{season.row.pk}/forces/", upload, "multipart")
    assert (answer.status_code, answer.json()["code"]) == (429, "throttled")


def test_the_api_says_how_long_to_wait(owner, rival, clock):
    clock.now += 45
    answers = [api_as(user).get("/api/v1/armies/") for user in (owner, owner, owner, rival)]
    assert [answer.status_code for answer in answers] == [200, 200, 429, 200]
    assert answers[2]["Retry-After"] == "15"


@pytest.mark.django_db(transaction=True)
def test_a_limit_holds_when_requests_arrive_together():
    request = RequestFactory().post("/")
    assert support.at_once(*[lambda: rate_limits.spend(request, "guests")] * 6).count(None) == 2


@pytest.mark.parametrize("path", ["/armies/import/", "/api/v1/armies/"])
def test_a_huge_body_is_refused_unread(client, path):
    answer = client.post(path, CONTENT_LENGTH=str(10**12))
    assert answer.status_code == 413
    assert "larger than 8 MiB" in answer.text


@pytest.mark.parametrize(
    ("limit", "path", "fields"),
    [
        (
            "armies.matches.moves.MAX_MATCHES",
            "/matches/new/squads/1/",
            {"format": "open", "cap": 9},
        ),
        (
            "campaigns.writes.campaigns.MAX_HOSTED",
            "/campaigns/new/squads/",
            {"name": "A", "format": "open", "cap": 9},
        ),
    ],
)
def test_past_a_size_the_page_says_so(as_owner, monkeypatch, limit, path, fields):
    monkeypatch.setattr(limit, 1)
    assert as_owner.post(path, fields).status_code == 302
    assert "at most 1 " in as_owner.post(path, fields, follow=True).text


def test_by_default_only_a_guest_with_nothing_is_tidied(browser_of, squads):
    guests = [User.objects.create_user(name, is_guest=True) for name in ("army", "game", "nothing")]
    create_army(guests[0], support.company())
    squads.players.add(guests[1])
    for guest in guests:
        browser_of(guest)
    assert tidy() == 0
    long_ago = timezone.now() - timedelta(days=3000)
    User.objects.update(date_joined=long_ago, last_login=long_ago)
    Army.objects.update(updated_at=long_ago)
    assert tidy() == 1
    assert set(User.objects.all()) == set(guests[:2])
    assert (Army.objects.count(), Session.objects.count()) == (1, 2)


def test_expiry_spares_whatever_is_shared_sealed_or_enlisted(
    browser_of, owner, company, squads, settings
):
    settings.GUEST_DAYS = 180
    names = "idle", "back", "shared", "linked", "sealed", "enlisted", "helper"
    guests = {name: User.objects.create_user(name, is_guest=True) for name in names}
    armies = {
        name: create_army(guest, support.company(name=name)) for name, guest in guests.items()
    }
    create_army(guests["shared"], support.company(name="spare"))
    sharing.set_member(
        actor=guests["shared"], army_id=armies["shared"].pk, username="owner", role=Role.VIEWER
    )
    sharing.set_link(actor=guests["linked"], army_id=armies["linked"].pk, role=Role.VIEWER, on=True)
    match = moves.create_match(
        actor=guests["sealed"], edition=squads.live, format="standard", cap=1000
    )
    moves.seal(
        actor=guests["sealed"], match_id=match.pk, number=1, army_id=armies["sealed"].pk, revision=1
    )
    Season(guests["enlisted"], squads).army(armies["enlisted"])
    Membership.objects.create(army=company, user=guests["helper"], role=Role.EDITOR)
    returning = browser_of(guests["back"])
    assert tidy() == 0

    long_ago = timezone.now() - timedelta(days=181)
    User.objects.update(date_joined=long_ago, last_login=long_ago)
    Army.objects.update(updated_at=long_ago)
    assert settings.SESSION_COOKIE_NAME in returning.get("/").cookies
    assert tidy() == 1
    left = set(Army.objects.values_list("name", flat=True))
    assert left == {"Third Company", "back", "shared", "linked", "sealed", "enlisted"}


def test_a_body_of_unknown_length_is_not_taken_for_an_empty_one(client):
    assert (
        client.generic(
            "POST", "/api/v1/armies/", headers={"Transfer-Encoding": "chunked"}
        ).status_code
        == 411
    )
