import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from armies.matches import moves
from armies.models import Army, Change, Membership, Role
from config.accounts.models import ApiToken, User
from config.accounts.owner import setup_path
from tests.support import PASSWORD, api_as, edit

pytestmark = pytest.mark.both_databases

NEW_ACCOUNT = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def guest(client, rulesets):
    client.post("/armies/new/squads/")
    return User.objects.get(is_guest=True)


def sign_in(client, name, password=PASSWORD):
    return client.post("/accounts/login/", {"username": name, "password": password})


def test_looking_makes_no_guest(client, rulesets):
    for url in ("/", "/rules/squads/", "/armies/new/squads/"):
        assert client.get(url).status_code == 200
    assert not User.objects.exists()


def test_signing_up_keeps_a_guests_work(client, guest):
    assert "guest:" not in client.get("/accounts/signup/").text
    home = client.post("/accounts/signup/", NEW_ACCOUNT, follow=True)
    assert [sheet.army.owner.username for sheet in home.context["mine"]] == ["newcomer"]
    assert not User.objects.get().is_guest


def test_signing_in_merges_all_that_the_guest_had(client, guest, owner, rival, squads):
    terms = {"edition": squads.live, "format": "open", "cap": 5}
    match = moves.create_match(actor=guest, **terms)
    client.post("/armies/new/castles/")
    shared = Army.objects.first()
    Army.objects.filter(pk=shared.pk).update(owner=rival)
    for user in (guest, owner):
        Membership.objects.create(army=shared, user=user, role=Role.EDITOR)
    sign_in(client, "OWNER")
    assert not User.objects.filter(is_guest=True).exists()
    assert (owner.armies.count(), match.seats.get().player, Membership.objects.get().user) == (
        1,
        owner,
        owner,
    )
    assert {change.actor for change in Change.objects.all()} == {owner}


def test_a_failed_sign_in_merges_nothing(client, guest, owner):
    sign_in(client, "owner", "wrong")
    assert guest.armies.count() == 1


def test_names_are_unique_whatever_their_case(client, owner):
    response = client.post("/accounts/signup/", NEW_ACCOUNT | {"username": "Owner"})
    assert "username" in response.context["form"].errors


def test_lockout_is_for_one_name_and_not_for_the_whole_club(client, owner, rival):
    for name in ("owner", "Owner", "OWNER", " owner", "ｏwner"):
        sign_in(client, name, "wrong")
    assert sign_in(client, "owner").status_code == 429
    assert sign_in(client, "rival").status_code == 302


def test_a_password_reset_lifts_the_lockout(client, owner, mailoutbox):
    for _ in range(5):
        sign_in(client, "Owner", "wrong")
    client.post("/accounts/reset/", {"email": owner.email})
    form = client.get(re.search(r"/accounts/reset/\S+", mailoutbox[0].body)[0]).url
    client.post(form, dict.fromkeys(["new_password1", "new_password2"], PASSWORD))
    assert sign_in(client, "owner").status_code == 302


def test_change_password(as_owner, owner):
    new = dict.fromkeys(["new_password1", "new_password2"], "tin-whistle-9")
    page = as_owner.post("/accounts/password/", {"old_password": PASSWORD, **new}, follow=True)
    assert "Your password is changed" in page.text
    assert User.objects.get().check_password("tin-whistle-9")


def test_reset_password_by_email(client, owner, mailoutbox):
    client.post("/accounts/reset/", {"email": "OWNER@example.com"})
    link = re.search(r"/accounts/reset/\S+", mailoutbox[0].body)[0]
    client.post(
        client.get(link).url, dict.fromkeys(["new_password1", "new_password2"], "tin-whistle-9")
    )
    assert sign_in(client, "owner", "tin-whistle-9").status_code == 302
    assert "used or has expired" in client.get(link, follow=True).text


def test_the_owners_link_works_once(client, browser_of, rulesets):
    path = setup_path()
    assert client.get(path[:-3] + "xx/").status_code == 404
    assert client.post(path, NEW_ACCOUNT).url == "/admin/"
    assert User.objects.get().is_superuser
    assert (setup_path(), browser_of(None).get(path).status_code) == (None, 404)


def test_signing_up_goes_nowhere_off_the_site(client, rulesets):
    assert client.post("/accounts/signup/?next=//example.com/", NEW_ACCOUNT).url == "/"


def test_tokens_are_stored_hashed_and_can_be_revoked(as_owner, company):
    out = StringIO()
    call_command("token", "owner", stdout=out)
    (token,) = out.getvalue().splitlines()
    assert token not in str(ApiToken.objects.values().get())
    api, url = api_as(None), f"/api/v1/armies/{company.pk}/"
    assert api.get(url, headers={"Authorization": f"Bearer {token}"}).status_code == 200
    as_owner.post(f"/accounts/tokens/{ApiToken.objects.get().pk}/revoke/")
    assert api.get(url, headers={"Authorization": f"Bearer {token}"}).status_code == 401
    with pytest.raises(CommandError, match="no user named"):
        call_command("token", "nobody")


def test_deleting_an_account_anonymizes_it(rival, browser_of, site_owner, owner, company):
    company.memberships.create(user=rival, role=Role.EDITOR)
    api, client = api_as(owner), browser_of(site_owner)
    chosen = {"action": "anonymize", "_selected_action": owner.pk}
    assert "for good" in client.post("/admin/accounts/user/", chosen).text
    client.post("/admin/accounts/user/", chosen | {"confirmed": "1"})
    actor = company.changes.get().actor
    assert (str(actor), actor.email, actor.has_usable_password()) == ("Former player", "", False)
    assert api.get(f"/api/v1/armies/{company.pk}/").status_code == 401


def test_an_expired_login_never_lands_in_a_panel(client, company):
    url = company.get_absolute_url()
    saving = edit(client, url, "cap", "5")
    assert saving.status_code == 401
    assert "HX-Redirect" not in saving
    assert client.get(url, headers={"HX-Request": "true"})["HX-Redirect"].startswith(
        "/accounts/login/"
    )
