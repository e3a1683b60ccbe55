"""Whoever loses editing cannot come back by the edit link."""

import pytest
from django.test import Client

from armies.models import Army, Role
from armies.writes import sharing
from tests.support import api_as

pytestmark = pytest.mark.both_databases


def edit_link(army):
    return Army.objects.get(pk=army.pk).edit_link


@pytest.fixture
def old_address(owner, rival, site_owner, company):
    sharing.set_link(actor=owner, army_id=company.pk, role=Role.EDITOR, on=True)
    for user in (rival, site_owner):
        sharing.join(actor=user, link=edit_link(company))
    return f"/armies/join/{edit_link(company)}/"


@pytest.mark.parametrize("role", ["none", "viewer"])
def test_the_link_is_replaced_and_the_others_stay(
    as_owner, browser_of, rival, site_owner, company, old_address, role
):
    fields = {"role": role, "username": "rival", "listed": True}
    page = as_owner.post(f"{company.get_absolute_url()}share/member/", fields, follow=True).text
    assert "The edit link is new" in page
    assert f"/armies/join/{edit_link(company)}/" in page
    for browser in (browser_of(rival), Client()):
        assert browser.post(old_address).status_code == 404
    assert [m.user for m in company.memberships.filter(role=Role.EDITOR)] == [site_owner]


def test_the_api_replaces_it_and_says_so(owner, company, old_address):
    api, url = api_as(owner), f"/api/v1/armies/{company.pk}/members/"
    assert "X-Edit-Link" not in api.put(f"{url}rival/", {"role": "editor"})
    assert api.delete(f"{url}rival/")["X-Edit-Link"] == "replaced"
    assert Client().post(old_address).status_code == 404
    assert api.put(f"{url}site-owner/", {"role": "viewer"})["X-Edit-Link"] == "replaced"


def test_removing_a_mere_viewer_keeps_the_link_and_nothing_turns_it_on(owner, rival, company):
    def add_and_remove(role):
        for each in (role, None):
            sharing.set_member(actor=owner, army_id=company.pk, username="rival", role=each)
        return edit_link(company)

    assert add_and_remove(Role.EDITOR) is None
    sharing.set_link(actor=owner, army_id=company.pk, role=Role.EDITOR, on=True)
    assert edit_link(company) == add_and_remove(Role.VIEWER)
