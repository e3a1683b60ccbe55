"""Finishing a tracked game: its report, and who must agree to it."""

from functools import partial

import pytest

from campaigns.models import Event, Result
from config.accounts.models import User
from tests import support
from tests.campaigns.between.crews import League
from tests.campaigns.night import Night, Phone, client_of, press, words_of
from tests.html_forms import fields_of, pressing


def status():
    return Event.objects.get(type="battle").status


def test_both_agree_and_the_table_moves(night, phones):
    ann, bob = phones
    ann.score("Ann", 5)
    bob.score("Ann", 2, turn=2)
    bob.score("Bob", 3)
    assert "Agreed by Ann." in words_of(ann.agree())
    assert status() == "reported"
    assert "This result counts" in bob.agree().text
    row = night.table()["Ann"]
    assert (row.league_points, row.score_for, row.score_against) == (3, 7, 3)


def test_without_the_hosts_leave_it_waits_for_her(night, phones):
    night.client.post(night.url + "manage/plan/", {})
    for phone in phones:
        phone.agree()
    assert status() == "reported"
    host = Phone(
        night.client, press(night.client, night.url + "rounds/1/", "Track").wsgi_request.path
    )
    host.agree("Confirm the result")
    assert [row.drew for row in night.table().values()] == [1, 1]


def test_a_host_who_plays_agrees_and_can_then_confirm(night):
    invitation = f"/campaigns/join/{night.row.invitation}/"
    night.client.post(invitation, {"force": night.force("Ann").pk})
    host = night.phone("Ann", night.client)
    host.agree()
    assert status() == "reported"
    host.agree("Confirm the result")
    assert status() == "logged"


def test_nobody_agrees_for_both(night):
    ann = night.phone("Ann")
    ann.score("Ann", 9)
    ann.agree()
    as_bob = night.phone("Bob", ann.client)
    _, agreement = pressing(night.phone("Bob").page(), "Agree")
    as_bob.client.post(as_bob.url + "agree/", agreement)
    assert status() == "reported"
    night.phone("Bob").agree()
    assert status() == "logged"


def test_a_slip_does_not_speak_for_a_player_who_has_joined(night):
    bob = night.join("Bob")
    night.phone("Ann").agree()
    assert "You cannot agree for this side" in night.phone("Bob").page().text
    impostor = night.phone("Bob")
    _, agreement = pressing(night.phone("Bob", bob).page(), "Agree")
    impostor.client.post(impostor.url + "agree/", agreement)
    assert status() == "reported"
    night.phone("Ann", bob).agree()  # whichever name he taps, he is Bob
    assert status() == "logged"


def test_a_tap_takes_back_what_was_agreed(night, phones):
    ann, bob = phones
    ann.score("Ann", 5)
    ann.agree()
    before = bob.page()
    bob.score("Bob", 8)
    assert "has changed since you looked" in press(bob.client, before, "Agree").text
    for_the_host = night.client.get(Event.objects.get().get_absolute_url()).text
    assert "has gone on in its tracker" in for_the_host
    assert "Confirm it as it stands" not in for_the_host
    bob.agree()
    assert status() == "reported"
    ann.agree()
    assert (night.table()["Bob"].won, night.table()["Bob"].score_for) == (1, 8)


def test_a_player_can_concede_while_ahead(night, phones):
    ann, bob = phones
    ann.score("Ann", 5)
    ann.tap("winner", 0, ann.number_of("Bob"))
    ann.agree()
    bob.agree()
    assert night.table()["Bob"].won == 1


def test_the_tracker_replaces_no_report_from_the_form(night):
    client = night.join("Ann")
    pairing = night.pairing_of("Ann")
    scores = {f"score-{force.pk}": 9 if force.name == "Ann" else 2 for force in pairing.forces}
    bob = night.phone("Bob")
    bob.score("Bob", 20)
    unseen = bob.page()
    press(client, night.form_url(pairing), "Send the report", **scores)
    assert "has changed since you looked" in press(bob.client, unseen, "Agree").text
    assert "reported this game outside the tracker" in bob.page().text
    bob.agree()
    assert (status(), night.table()["Bob"].score_for) == ("logged", 2)


def test_casualties_tick_their_awards(with_armies):
    """Alpha has 6 figures, Bravo 8 and the Pickets 2."""
    night, ann, bob = with_armies
    side = ann.number_of("Ann")
    formations = {each.name: each.pk for each in night.force("Ann").formations.all()}
    ann.tap(f"left:{side}:alpha", 6, 2)
    ann.tap(f"left:{side}:bravo", 8, 4)
    bob.tap(f"left:{side}:pickets", 2, 0)
    ann.tap(f"award:{side}:f{formations['Bravo']}:objective", 0, 1)
    ann.tap(f"counter:{side}:Tactical Point Pool", 6, 5)
    form = fields_of(night.client.get(night.form_url(night.pairing_of("Ann"))))
    assert form[f"awards-{formations['Alpha']}"] == ["below-half"]
    assert f"wiped-{formations['Pickets']}" in form

    ann.agree()
    bob.agree()
    results = Result.objects.filter(formation__in=formations.values(), battle__status="logged")
    told = {each.name: (each.awards, each.wiped_out) for each in results}
    assert told == dict.fromkeys(formations, ([], False)) | {
        "Alpha": (["below-half"], False),
        "Bravo": (["objective"], False),
        "Pickets": (["below-half"], True),
    }


def test_a_tick_can_be_overruled_and_follows_again_once_that_is_undone(with_armies):
    night, ann, _ = with_armies
    side = ann.number_of("Ann")
    alpha = night.force("Ann").formations.get(name="Alpha")
    left, award = f"left:{side}:alpha", f"award:{side}:f{alpha.pk}:below-half"
    ann.tap(left, 6, 1)
    ann.tap(award, 1, 0)
    assert ann.values() == {left: 1, award: 0}
    ann.tap(award, 0, 1)
    ann.tap(left, 1, 6)
    assert ann.values() == {}


def test_a_pasted_list_is_tracked_once_its_player_shows_it(owner):
    night = Night(owner, game="squads:open", players_confirm="on")
    client = night.join("Ann")
    night.paste("Ann", ("Sappers", "ground"), ("Kites", "flyer"))
    night.paste("Bob", ("Wardens", "ground"))
    night.start_round()
    ann, bob = night.phone("Ann", client), night.phone("Bob")
    side = ann.number_of("Ann")
    assert "Sappers" not in bob.page().text
    assert bob.client.post(bob.url + "list/", {"side": side}).status_code == 403
    press(client, ann.url, "Put the list on the table")
    assert "Sappers" in bob.page().text
    sappers = f"{side}:f{night.force('Ann').formations.first().pk}"
    ann.tap(f"full:{sappers}", 1, 10)
    ann.tap(f"left:{sappers}", 10, 4)
    ann.agree()
    assert not Result.objects.filter(name="Wardens").exists()
    bob.agree()
    # Bob's list was never shown, so all of it is taken to have fought.
    told = dict(Result.objects.values_list("name", "awards"))
    assert told == {"Sappers": ["below-half"], "Kites": [], "Wardens": []}


def test_a_warband_that_is_down_gets_its_injury_to_throw(owner):
    league = League(owner)
    north, south = league.crew("north"), league.crew("south")
    api = support.api_as(owner)
    api.post(f"/api/v1/campaigns/{league.id}/rounds/", {"pairing": "swiss"})
    url = f"/campaigns/{league.id}/"
    client = client_of(north.user)
    phone = Phone(client, press(client, url, "Track the game").wsgi_request.path)
    press(client, phone.url, "Put the list on the table")
    side = phone.tracker.sides.get(force=north.id).number
    phone.tap(f"left:{side}:ace", 1, 0)
    phone.tap("winner", 0, side)
    phone.agree()
    assert Result.objects.get(formation=north.ids["ace"]).awards == ["down"]
    assert north.ids["ace"] in [each["formation"] for each in north.read()["pending"]]
    assert not Result.objects.filter(formation__force=south.id).exists()


@pytest.mark.django_db(transaction=True)
def test_both_agree_at_once(rulesets):
    night = Night(User.objects.create_user("host"), players_confirm="on")
    night.start_round()
    phones = night.phone("Ann"), night.phone("Bob")
    phones[0].score("Ann", 1)
    presses = [partial(press, each.client, each.page(), "Agree") for each in phones]
    assert [page.status_code for page in support.at_once(*presses)] == [200, 200]
    assert status() == "logged"
