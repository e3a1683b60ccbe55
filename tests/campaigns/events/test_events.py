"""An event from its first name to its final table."""

import csv
import io
import itertools
import re
from datetime import UTC, datetime, timedelta
from fractions import Fraction

import networkx
import pytest
import time_machine
from django.core.exceptions import ValidationError
from django.test import Client

from campaigns.events.forms import PlayersField
from campaigns.models import Campaign, Event, Side
from campaigns.seasons.pairing import rematch_warning
from campaigns.tracker.access import slip_url
from rules.models import Ruleset
from tests import support
from tests.campaigns.night import Night, press, words_of
from tests.html_forms import fields_of

TWELVE = [f"Player {letter}" for letter in "ABCDEFGHIJKL"]


@pytest.mark.parametrize(
    "pasted",
    [
        "Ann Lee\nBob\nÇağrı",
        "\ufeff Ann   Lee \r\n\r\nBob,\r\nÇağrı\r\n",
        "1. Ann Lee\n2) Bob\n- Çağrı",
        "1\tAnn Lee\n2\tBob\t\n3\tÇağrı",
        "Players:\n1.Ann Lee\n2.Bob\n3.Çağrı",
        "Ann Lee, Bob,Çağrı",
        "Ann Lee; Bob; C\u0327ağrı",
    ],
)
def test_names_are_read_as_people_paste_them(pasted):
    assert PlayersField().clean(pasted) == ["Ann Lee", "Bob", "Çağrı"]


def test_a_number_can_be_part_of_a_name():
    assert PlayersField().clean("1.5 Ann\n501st Bob") == ["1.5 Ann", "501st Bob"]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("x" * 81, "over 80 characters"),
        ("a\n" * 201, "The most is 200"),
        (",", "at least one"),
        ("Ann, Bob,\nCat", "one player or more"),
        ("Ann\tOrks\nBob\tElves", "several columns"),
    ],
)
def test_names_that_cannot_be_used_say_why(pasted, cause):
    with pytest.raises(ValidationError, match=cause):
        PlayersField().clean(pasted)


def test_a_name_that_is_there_twice_starts_no_event(as_owner):
    page = as_owner.post("/events/new/", {"name": "Cup", "players": "Ann\nBob\nANN"})
    assert "There is a “ANN” already" in page.text
    assert fields_of(page)["players"] == ["Ann\r\nBob\r\nANN"]
    assert not Campaign.objects.exists()


@pytest.mark.both_databases
def test_thirteen_players_play_four_rounds(owner):
    """The earlier letter always wins 10–4. One comes late, one drops, and a result is corrected."""
    night = Night(owner, TWELVE, rounds_planned=4)
    wins = dict.fromkeys([*TWELVE, "Player M"], 0)
    met = []

    def play(pairings):
        for pairing in pairings:
            names = [force.name for force in pairing.forces]
            wins[min(names)] += 1
            if pairing.second:
                met.append(frozenset(names))
                night.log(pairing, *((10, 4) if names[0] < names[1] else (4, 10)))

    first_round = night.start_round()
    play(first_round)
    press(night.client, night.url + "players/", "Add them", names="Player M")
    for _ in range(2):
        pairings = night.start_round()
        assert [bool(each.second) for each in pairings] == [True] * 6 + [False]
        play(pairings)
    press(night.client, night.url + "players/", "Drop Player L")
    last_round = night.start_round()
    assert len(last_round) == 6
    assert "Player L" not in {force.name for each in last_round for force in each.forces}
    play(last_round)

    winner, loser = sorted(first_round[0].forces, key=str)
    scores = {f"score-{winner.pk}": 4, f"score-{loser.pk}": 10}
    address = first_round[0].battles.get().get_absolute_url() + "edit/"
    press(night.client, press(night.client, address, "See the effect", **scores), "Confirm")
    wins[winner.name] -= 1
    wins[loser.name] += 1

    assert len(met) == len(set(met)) == 24
    text = night.client.get(night.url + "standings.csv").getvalue().decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert {row["Name"]: int(row["League points"]) for row in rows} == {
        name: 3 * count for name, count in wins.items()
    }
    assert [row["Name"] for row in rows if row["Has left"]] == ["Player L"]
    assert sum(int(row["Score for"]) for row in rows) == 24 * 14


def test_an_event_without_a_game_puts_none_on_the_site(site_owner, browser_of):
    night = Night(site_owner)
    assert not Ruleset.objects.organized_by(site_owner).filter(name="No game").exists()
    pages = ["/", "/rules/", "/admin/", "/campaigns/", night.url, night.url + "manage/"]
    for address in [*pages, night.public_url, night.force("Ann").get_absolute_url()]:
        words = words_of(night.client.get(address))
        assert "No game" not in words
        assert "1000000" not in words


def test_a_visitor_joins_by_name_or_from_the_hosts_list(owner):
    night = Night(owner)
    invitation = f"/campaigns/join/{night.row.invitation}/"
    cat, ann = Client(), Client()
    assert "on the host's list" in words_of(press(cat, invitation, "Join", name="ann"))
    press(cat, invitation, "Join", name="Cat")
    press(ann, invitation, "Join", force=night.force("Ann").pk)
    players = {force.name: str(force.player) for force in night.row.forces.all()}
    assert players == {"Ann": "Ann (guest)", "Bob": "None", "Cat": "Cat (guest)"}
    assert cat.get(invitation).url == night.url
    assert "There is a “Cat” already" in words_of(press(Client(), invitation, "Join", name="Cat"))
    assert night.row.members.count() == 3


class Api:
    def __init__(self, host, names, **terms):
        self.client = support.api_as(host)
        scoring = {"win": 3, "draw": 1, "loss": 0}
        self.created = self.post(
            "", {"name": "Cup", "scoring": scoring} | terms, "/api/v1/campaigns/"
        )
        self.url = f"/api/v1/campaigns/{self.created['id']}/"
        self.ids = {name: self.post("forces/", {"name": name})["id"] for name in names}

    def post(self, path, body, base=None):
        answer = self.client.post((base or self.url) + path, body)
        assert answer.status_code == 201, answer.json()
        return answer.json()

    def play(self, **scores):
        sides = [{"force": self.ids[name], "score": score} for name, score in scores.items()]
        self.post("battles/", {"sides": sides, "results": []})

    def standings(self, column="place"):
        return {row["name"]: row[column] for row in self.client.get(self.url).json()["standings"]}


def test_head_to_head_puts_the_winner_of_their_own_game_first(owner):
    event = Api(owner, "ABCD", tiebreaks=["head-to-head", "score-difference"])
    assert (event.created["ruleset"], event.created["event"]) == (None, True)
    event.play(A=1, B=0)
    event.play(B=50, C=0)
    event.play(D=9, A=0)
    event.play(D=1, C=0)
    # A and B have 3 each. B is far ahead on score, but lost to A.
    assert event.standings() == {"D": 1, "A": 2, "B": 3, "C": 4}


def test_head_to_head_counts_only_those_that_earlier_tiebreaks_leave_level(owner):
    event = Api(owner, "ABC", tiebreaks=["score-for", "head-to-head"])
    event.play(A=5, B=4)
    event.play(B=5, C=0)
    event.play(C=5, A=4)
    # All have 3. A and B have scored 9, and A beat B.
    assert event.standings() == {"A": 1, "B": 2, "C": 3}


def test_a_circle_of_wins_is_left_to_the_next_tiebreak(owner):
    event = Api(owner, "ABC", tiebreaks=["head-to-head", "score-difference"])
    event.play(A=1, B=0)
    event.play(B=9, C=0)
    event.play(C=4, A=0)
    assert event.standings() == {"B": 1, "A": 2, "C": 3}


def test_a_bye_adds_its_score(owner):
    event = Api(owner, "ABC", bye_score="12.5")
    bye = event.post("rounds/", {"pairing": "swiss", "mission": "Ford", "minutes": 90})["bye"]
    expected = {name: "12.5" if pk == bye else "0" for name, pk in event.ids.items()}
    assert event.standings("score_for") == expected


def test_an_event_with_tiebreaks_gets_the_scoring_that_they_need(owner):
    body = {"name": "Cup", "tiebreaks": ["head-to-head"]}
    created = support.api_as(owner).post("/api/v1/campaigns/", body).json()
    assert created["scoring"] == {"win": "3", "draw": "1", "loss": "0"}


def test_a_name_can_be_freed_and_a_drop_out_brought_back(owner):
    night = Night(owner)
    stranger = night.join("Ann")
    night.start_round()
    phone = night.phone("Ann", stranger)
    players = night.url + "players/"
    press(night.client, players, "Free the name Ann")
    assert (night.force("Ann").player, phone.page().status_code) == (None, 404)
    night.log(night.pairing_of("Ann"), 1, 1)
    press(night.client, press(night.client, players, "Drop Bob"), "Bring back Bob")
    assert night.table()["Bob"].league_points == 1
    assert len(night.start_round()) == 1


def test_a_tiebreak_that_is_there_twice_is_refused(owner):
    body = {"name": "Cup", "tiebreaks": ["head-to-head"] * 2}
    assert support.api_as(owner).post("/api/v1/campaigns/", body).status_code == 400


def test_parts_make_up_a_score_in_the_api(owner):
    event = Api(owner, "AB", score_parts=["Primary", "Secondary"])
    a, b = event.ids.values()

    def sides(**of_a):
        return {"sides": [{"force": a, **of_a}, {"force": b, "score": 7}]}

    for wrong in ({"parts": {"Third": 1}}, {"parts": {"Primary": 1}, "score": 2}):
        assert event.client.post(event.url + "battles/", sides(**wrong)).status_code == 400
    battle = event.post("battles/", sides(parts={"Primary": 5, "Secondary": "2.5"}))
    assert battle["sides"][0] == {
        "force": a,
        "outcome": "won",
        "score": "7.5",
        "parts": {"Primary": "5", "Secondary": "2.5"},
    }
    address = f"{event.url}battles/{battle['id']}/"
    assert event.client.put(address, battle).json() == battle
    corrected = event.client.put(address, sides(score=3) | {"results": []}).json()
    assert (corrected["sides"][0]["parts"], corrected["sides"][0]["outcome"]) == ({}, "lost")


def test_parts_make_up_a_score_in_the_form(owner):
    night = Night(owner, score_parts="Primary; Secondary")
    (pairing,) = night.start_round(mission="Ford")
    page = night.client.get(night.form_url(pairing))
    ours, theirs = (
        [name for name in fields_of(page) if name.startswith(f"part-{force.pk}-")]
        for force in pairing.forces
    )
    typed = {ours[0]: "5", ours[1]: "2,5", theirs[0]: "3"}
    wrong = press(night.client, page, "Log", **typed, **{f"score-{pairing.first_id}": "9"})
    assert "Its parts make 7.5" in wrong.text
    logged = press(night.client, page, "Log", **typed)
    assert logged.request["PATH_INFO"] == night.url  # for the next table
    first, second = (Side.objects.get(force=force) for force in pairing.forces)
    assert first.score_by_part == {"Primary": 5, "Secondary": Fraction(5, 2)}
    assert (first.outcome, second.score, first.battle.scenario) == ("won", 3, "Ford")
    text = night.client.get(night.url + "standings.csv").getvalue().decode()
    assert text.splitlines()[1].endswith(",5,2.5")


@pytest.mark.parametrize(
    ("players", "rounds", "warning"),
    [
        (12, 4, ""),
        (4, 3, ""),
        (4, 4, "at most 3 of the 4"),
        (5, 6, "at most 5 of the 6"),
        (6, 3, ""),
        (6, 4, "for only 3 of the 4"),
        (8, 5, ""),
        (13, None, ""),
    ],
)
def test_too_many_rounds_for_swiss_are_pointed_out(players, rounds, warning):
    found = rematch_warning(players, rounds)
    assert warning in found
    assert bool(found) == bool(warning)


def test_six_players_can_really_be_stuck_after_three_rounds():
    left = networkx.complete_graph(6)
    left.remove_edges_from(itertools.product([0, 1, 2], [3, 4, 5]))
    assert len(networkx.max_weight_matching(left, maxcardinality=True)) == 2


def test_the_host_is_warned_of_rematches_where_she_pairs(owner):
    night = Night(owner, "ABCD", rounds_planned=5)
    for address in (night.url, night.url + "rounds/new/"):
        assert "at most 3 of the 5 rounds" in night.client.get(address).text


def test_the_clock_runs_pauses_and_takes_extra_time(owner):
    start = datetime(2027, 1, 9, 10, tzinfo=UTC)

    def clock_on_the_screen():
        text = Client().get(night.public_url).text
        ends_at = re.search(r'data-ends-at="(\d+)"', text)
        if ends_at:
            return datetime.fromtimestamp(int(ends_at[1]) / 1000, UTC) - start
        return f"stands at {int(re.search(r'data-seconds=.([0-9]+)', text)[1]) // 60}"

    with time_machine.travel(start, tick=False) as time:
        night = Night(owner)
        night.start_round(minutes=90)
        assert clock_on_the_screen() == "stands at 90"
        stale = night.client.get(night.url)
        press(night.client, night.url, "Start the clock")
        time.shift(timedelta(minutes=20))
        press(night.client, stale, "Start the clock")  # as a co-host might
        assert clock_on_the_screen() == timedelta(minutes=90)
        press(night.client, night.url, "Pause the clock")
        time.shift(timedelta(minutes=5))
        assert clock_on_the_screen() == "stands at 70"
        press(night.client, night.url, "Start the clock")
        press(night.client, night.url + "rounds/1/", "Save", minutes=100)
        assert clock_on_the_screen() == timedelta(minutes=105)
        press(night.client, press(night.client, night.url, "Pause the clock"), "Reset")
        assert clock_on_the_screen() == "stands at 100"


def test_only_a_host_prints_the_slips(owner):
    night = Night(owner, ["Ann", "Bob", "Cat"])
    ann = night.join("Ann")
    table, bye = night.start_round()
    address = night.url + "rounds/1/print/"
    assert slip_url(table) in night.client.get(address).text
    assert "/slips/" not in ann.get(address).text
    assert f"{bye.first} Bye" in words_of(ann.get(address))


def test_an_agreed_report_counts_only_if_the_host_allows_it(owner):
    night = Night(owner)
    ann, bob = night.join("Ann"), night.join("Bob")
    (pairing,) = night.start_round()
    scores = {f"score-{force.pk}": 9 if force.name == "Ann" else 2 for force in pairing.forces}
    report = press(ann, night.form_url(pairing), "Send the report", **scores)
    assert "Agree to this result" not in report.text
    address = report.wsgi_request.path
    before_the_change = bob.get(address)
    press(ann, address + "edit/", "Send the report", notes="Close")
    assert "has changed since you looked" in press(bob, before_the_change, "Agree").text
    press(bob, address, "Agree")
    assert Event.objects.get().status == "reported"

    press(night.client, night.url + "manage/", "Save the plan", players_confirm="on")
    press(ann, address + "edit/", "Send the report", notes="Very close")
    assert Event.objects.get().status == "reported"
    assert "and agree" in bob.get("/").text
    press(bob, address, "Agree")
    assert night.table()["Ann"].league_points == 3
    assert "corrected" not in night.client.get(night.url).text.partition("Latest battles")[0]


def test_names_stay_text(owner):
    name = "<b>=1+1</b>"
    night = Night(owner, [name, "=SUM(A1)"], score_parts="<i>")
    (pairing,) = night.start_round(mission=name)
    phone = night.phone("=SUM(A1)")
    pages = [night.url + page for page in ("", "players/", "rounds/1/print/")]
    for address in [*pages, night.public_url, slip_url(pairing), night.form_url(pairing)]:
        assert not re.search("<b>=|<i>", night.client.get(address).text), address
    assert not re.search("<b>=|<i>", phone.page().text)
    assert "'=SUM(A1)" in night.client.get(night.url + "standings.csv").getvalue().decode()
