"""An event's lists: optional, due, checked, and hidden until they are published."""

from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from tests import support
from tests.campaigns.night import Night, press, words_of
from tests.open_page import receipt_of


@pytest.fixture
def night(owner):
    return Night(owner, ["Ann", "Bob"], game="squads:standard")


def rename(client, army, name):
    return receipt_of(support.edit(client, support.unit_url(army, "alpha"), "name", name))[
        "outcome"
    ]


def test_a_list_is_hidden_even_once_it_has_fought(night):
    army = support.company(notes="Secret plan")
    army["units"][1] |= {"name": "Nightjars", "notes": "Secret plan"}
    night.join("Ann", army)
    bob = night.join("Bob")
    (pairing,) = night.start_round()
    battle = night.log(pairing, 5, 3).wsgi_request.path
    ann = night.force("Ann")
    api = support.api_as(night.force("Bob").player)
    own_page = f"{ann.get_absolute_url()}handed-in/"
    public_page = f"{night.public_url}{ann.pk}/"
    pages = [night.url + page for page in ("", "players/", "ledger.csv")]
    pages += [battle, night.public_url, night.phone("Bob", bob).url]
    pages += [ann.get_absolute_url() + page for page in ("", "print/", "ledger/")]
    for address in pages:
        assert b"Nightjars" not in bob.get(address).getvalue(), address
    assert api.get(f"/api/v1/forces/{ann.pk}/").json()["formations"] == []
    assert [bob.get(each).status_code for each in (own_page, public_page)] == [404, 404]
    assert "Nightjars" in night.client.get(own_page).text

    press(night.client, night.url + "players/", "Publish them all")
    for page in (bob.get(own_page), Client().get(public_page), night.phone("Bob", bob).page()):
        assert "Nightjars" in page.text
        assert "Secret plan" not in page.text
        assert "Raid" not in page.text
    assert public_page in Client().get(night.public_url).text


def test_the_host_sees_which_lists_are_legal(night):
    night.join("Ann", support.company())
    night.join("Bob", support.large_company(12))
    words = words_of(night.client.get(night.url + "players/"))
    assert "Ann ann-user Legal" in words
    assert "Bob bob-user Not legal" in words


def test_a_list_is_final_once_it_is_due(night):
    due = timezone.now() + timedelta(days=1)
    ann = night.join("Ann", support.company())
    army = night.force("Ann").army
    press(night.client, night.url + "manage/", "Save the plan", lists_due=f"{due:%Y-%m-%dT%H:%M}")
    assert rename(ann, army, "In time") == "applied"
    with time_machine.travel(due + timedelta(minutes=1)):
        assert rename(ann, army, "Too late") == "refused"
        refused = ann.post(night.url + "players/take-back/", {"force": night.force("Ann").pk})
        assert "The lists are final" in refused.text

        bob = night.join("Bob", support.company())
        assert "Bob bob-user Legal Late" in words_of(night.client.get(night.url + "players/"))
        assert rename(bob, night.force("Bob").army, "Later") == "refused"

        press(night.client, night.url + "players/", "Unlock it")
        assert rename(ann, army, "Mended") == "applied"
        press(night.client, night.url + "players/", "Lock it")
        assert rename(ann, army, "Again") == "refused"
        press(night.client, night.url + "manage/", "Close for good")
        assert rename(ann, army, "Hers again") == "applied"


def test_a_pasted_list_is_final_once_it_is_published(owner):
    night = Night(owner)
    ann = night.join("Ann")
    force = night.force("Ann")
    preview = press(
        ann, f"{night.url}enlist/?force={force.pk}", "Preview", text="Scouts 90\nTank 200"
    )
    press(ann, preview, "Enlist these")
    assert "not checked" in ann.get(night.url + "players/").text
    press(night.client, night.url + "players/", "Publish them all")
    preview = press(ann, force.get_absolute_url() + "list/", "Preview", text="Scouts 400")
    assert "The lists are final" in press(ann, preview, "See what changes").text
    assert "Scouts 90 Tank 200" in words_of(Client().get(f"{night.public_url}{force.pk}/"))


def test_a_wrong_list_can_be_taken_back_until_it_has_fought(night):
    ann = night.join("Ann", support.company())
    army = night.force("Ann").army
    press(ann, night.url + "players/", "Take back")
    army.refresh_from_db()
    assert (night.force("Ann").has_list, army.held_by) == (False, "")

    ann.post(f"{night.url}enlist/?force={night.force('Ann').pk}", {"army": army.pk})
    night.log(*night.start_round(), 1, 0)
    assert "has played with this list" in press(ann, night.url + "players/", "Take back").text
