"""Taps: set to a value with a base, applied once, logged, and undone."""

import re
from functools import partial

import pytest
from django.test import Client

from campaigns.models import Tap, Tracker
from campaigns.tracker import tapping
from campaigns.tracker.access import slip_url
from config.accounts.models import User
from tests import support
from tests.campaigns.night import Night, Phone, press
from tests.open_page import OpenPage, receipt_of

SCORE = "score:1:1:Points"


def test_what_both_record_is_recorded_once(phones):
    for phone in phones:
        phone.tap("turn", 1, 2)
    ann, bob = phones
    assert ann.values() == {"turn": 2}
    assert ann.log() == bob.log() == ["Turn, 1\xa0→\xa02"] * 2
    assert bob.page().text.count("recorded already") == 1
    assert "Ann (guest)" in bob.page().text


def test_a_tap_that_is_sent_again_changes_nothing(phones):
    ann, bob = phones
    ann.tap(SCORE, 0, 5, write_id="hers")
    bob.tap(SCORE, 0, 5, write_id="his")
    ann.tap(SCORE, 5, 0)
    ann.tap(SCORE, 0, 5, write_id="hers")
    bob.tap(SCORE, 0, 5, write_id="his")
    assert ann.values() == {}
    assert Tap.objects.count() == 3


def test_steps_that_the_other_has_gone_past_are_no_conflict(phones):
    ann, bob = phones
    for turn in (1, 2, 3):
        ann.tap("turn", turn, turn + 1)
    bob.tap("turn", 1, 2, seen=0)
    bob.tap("turn", 2, 3, seen=0)
    assert bob.values() == {"turn": 4}


def test_two_different_values_are_both_shown(phones):
    ann, bob = phones
    ann.tap(SCORE, 0, 5)
    answer = bob.send(SCORE, 0, 3, seen=0)
    conflict = answer.json()["conflict"]
    assert answer.status_code == 409
    assert (conflict["who"], conflict["theirs"], conflict["mine"]) == ("Ann (guest)", "5", "3")
    assert bob.values() == {SCORE: 5}
    bob.tap(SCORE, 5, 3)
    assert ann.values() == {SCORE: 3}


def test_a_step_that_was_seen_already_is_a_conflict(phones):
    ann, bob = phones
    for base, value in ((0, 1), (1, 0), (0, 5)):
        ann.tap(SCORE, base, value)
    assert bob.send(SCORE, 0, 1, seen=2).status_code == 409


def test_an_undone_tap_stays_in_the_log(phones):
    ann, bob = phones
    ann.tap(SCORE, 0, 5, write_id="first")
    ann.tap(SCORE, 5, 6)
    bob.tap(SCORE, 6, 1, undoes="first")
    page = ann.page().text
    assert re.findall(r'<li id="(tap-\d)"[^>]*class="undone"', page) == ["tap-1"]
    assert 'data-undoes="first"' not in page


def test_taking_back_a_waiting_tap_leaves_the_others_standing(phones):
    ann, bob = phones
    ann.tap(SCORE, 0, 5)
    bob.tap(SCORE, 0, 5, write_id="slip", seen=0)
    bob.tap(SCORE, 5, 0, undoes="slip", seen=0)
    assert ann.values() == {SCORE: 5}


def test_either_can_undo_what_both_have_recorded(phones):
    ann, bob = phones
    ann.tap(SCORE, 0, 5)
    bob.tap(SCORE, 0, 5, write_id="his", seen=0)
    bob.tap(SCORE, 5, 0, undoes="his", seen=2)
    assert ann.values() == {}
    assert ann.page().text.count('class="undone"') == 2


def test_points_that_may_be_the_same_in_another_turn_are_asked_about(phones):
    ann, bob = phones
    ann.tap("turn", 1, 2)
    ann.tap("score:1:2:Points", 0, 5)
    bob.tap("score:2:1:Points", 0, 3, seen=0)
    conflict = bob.send(SCORE, 0, 5, seen=0).json()["conflict"]
    assert conflict["theirs"].endswith("in turn 2 is 5")
    assert SCORE not in bob.values()
    use_mine = {f"base:{name}": values for name, values in conflict["base"]["linked"].items()}
    bob.tap(SCORE, 0, 5, seen=0, **use_mine)
    assert bob.values()[SCORE] == 5


def test_a_guest_is_named_by_her_latest_slip_and_finds_her_way_back(night):
    phone = night.phone("Bob", night.phone("Ann").client)
    phone.tap("turn", 1, 2)
    assert "Bob (guest)" in phone.page().text
    assert phone.url in phone.client.get("/").text


def test_every_tap_can_be_reached(phones):
    ann, _ = phones
    for points in range(30):
        ann.tap(SCORE, points, points + 1)
    assert len(ann.log()) == 12
    assert ann.client.get(ann.url + "?open=earlier").text.count("data-undoes=") == 30


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("turn", "0", "from 1 to 50"),
        ("turn", "2.5", "whole number"),
        (SCORE, "10000", "to 9,999"),
        (SCORE, "five", "not a number"),
        ("score:1:51:Points", "1", "no longer has"),
        ("score:1:1:Other", "1", "no longer has"),
        ("left:1:nobody", "1", "no longer has"),
        ("", "1", "no longer has"),
    ],
)
def test_a_tap_that_cannot_be_is_refused_with_its_cause(phones, field, value, cause):
    answer = phones[0].send(field, 1, value)
    assert receipt_of(answer)["outcome"] == "refused"
    assert cause in answer.json()["message"]
    assert not Tap.objects.exists()


def test_a_tracker_takes_only_so_many_taps(phones):
    Tracker.objects.update(revision=tapping.MAX_TAPS)
    assert "at most 3,000 taps" in phones[0].send("turn", 1, 2).json()["message"]


def test_only_someone_with_a_seat_taps(night, phones, browser_of, rival):
    stranger = Phone(browser_of(rival), phones[0].url)
    assert stranger.page().status_code == 404
    assert stranger.send("turn", 1, 2).status_code == 404
    assert Client().get(slip_url(night.pairing_of("Ann"))[:-3] + "xx/").status_code == 404


def test_a_swap_ends_a_tables_slip_and_says_what_it_erases(owner):
    night = Night(owner, ["Ann", "Bob", "Cat", "Dan"])
    one, other = night.start_round()
    phone = night.phone(one.first.name)
    phone.tap("turn", 1, 2)
    swap = {"one": f"force:{one.first_id}", "other": f"force:{other.first_id}"}
    asked = press(night.client, night.url + "rounds/1/", "Swap them", **swap)
    assert "All that its players tapped is erased" in asked.text
    press(night.client, asked, "Confirm")
    assert phone.page().status_code == 404
    assert "This slip opens no table" in Client().get(slip_url(one)).text


def test_a_removed_member_loses_her_seat(owner):
    night = Night(owner)
    client = night.join("Ann")
    night.start_round()
    phone = Phone(client, press(client, night.url, "Track the game").wsgi_request.path)
    assert phone.url in client.get("/offline/").text
    press(night.client, press(night.client, night.url + "manage/", "Remove, and"), "Confirm")
    assert phone.page().status_code == 404
    assert phone.url not in client.get("/offline/").text


def test_the_other_phone_learns_of_a_tap_and_of_the_clock(night, phones):
    ann, bob = phones
    page = OpenPage(bob.client, bob.url)
    assert page.poll().status_code == 204
    ann.tap("turn", 1, 2)
    assert re.findall(r'^<\w+ id="(\w+)"', page.poll().text, re.M) == ["state", "log"]
    assert page.poll().status_code == 204
    press(night.client, night.url + "rounds/1/", "Save", minutes=60)
    assert 'data-seconds="3600"' in page.poll().text


def test_queries_do_not_grow_with_the_game(with_armies, django_assert_num_queries):
    _, ann, _ = with_armies
    page = OpenPage(ann.client, ann.url)
    for points in range(15):
        with django_assert_num_queries(10):
            page.values[SCORE] = points
            page.edit(SCORE, points + 1)
    assert ann.values() == {SCORE: 15}
    with django_assert_num_queries(1):
        assert page.poll().status_code == 204


def test_the_public_page_shows_live_scores_only_if_allowed(night, phones):
    ann, _ = phones
    ann.tap(SCORE, 0, 7)
    ann.tap("score:2:2:Points", 0, 3)
    ann.tap("turn", 1, 2)
    pairing = night.pairing_of("Ann")
    scores = f"{{&quot;{pairing.pk}&quot;:[2,7,3]}}"
    poll = partial(Client().get, headers={"HX-Request": "true"})
    assert scores in Client().get(night.public_url).text
    assert scores in poll(f"{night.public_url}?seen={night.row.revision}").text
    night.client.post(night.url + "manage/plan/", {})
    assert "[2,7,3]" not in Client().get(night.public_url).text
    assert poll(f"{night.public_url}?seen={night.row.revision}").status_code == 204


def test_players_add_a_counter_and_a_part(phones):
    ann, bob = phones
    press(ann.client, ann.url, "Add the counter", counter="Command points", start="3")
    assert "is there twice" in press(bob.client, bob.url, "Add the part", part="points").text
    press(bob.client, bob.url, "Add the part", part="Relics")
    ann.tap("counter:2:Command points", 3, 2)
    ann.score("Bob", 4, part="Relics")
    assert len(bob.log()) == 2


def test_a_host_can_name_parts_in_the_middle_of_a_game(night, phones):
    ann, _ = phones
    ann.score("Ann", 4)
    press(night.client, night.url + "manage/", "Save the scoring", score_parts="Primary")
    ann.page()
    assert ann.tracker.parts == ["Primary", "Points"]


@pytest.mark.django_db(transaction=True)
def test_taps_at_once_are_all_kept(rulesets):
    night = Night(User.objects.create_user("host"))
    night.start_round()
    ann, bob = support.at_once(partial(night.phone, "Ann"), partial(night.phone, "Bob"))
    assert ann.url == bob.url

    def score(phone, side):
        for points in range(5):
            phone.tap(f"score:{side}:1:Points", points, points + 1)
        phone.tap("turn", 1, 2)

    assert support.at_once(partial(score, ann, 1), partial(score, bob, 2)) == [None, None]
    assert ann.values() == {SCORE: 5, "score:2:1:Points": 5, "turn": 2}
    assert len(ann.log()) == 12
