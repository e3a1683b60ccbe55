"""Salvagers on its pages. conftest.py has the crews."""

import csv
import io
import re

import pytest

from armies.matches import moves
from armies.models import Army
from campaigns.experience import summary
from campaigns.models import Answer, Event
from tests.campaigns.between.crews import model
from tests.html_forms import fields_of, pressing


@pytest.fixture
def as_north(north, browser_of):
    return browser_of(north.user)


def press(client, url, label, **fields):
    address, sent = pressing(client.get(url), label)
    return client.post(address, sent | fields, follow=True)


def text_of(page):
    return " ".join(re.sub(r"<[^>]*>", " ", page.text).split())


def typed_dice(page):
    return re.findall(r'name="faces-\w+"\s+value="([^"]*)"', page.text)


def test_the_checklist_is_on_the_home_page_and_takes_typed_dice(league, north, south, as_north):
    league.fight({north: {"ace": ["down"]}, south: {"hand": []}})
    assert "2 things left to do" in as_north.get("/").text
    page = press(as_north, north.page, "Record", **north.typing(["2", "3"]))
    assert "Ace: Injury: 5 on 2D6. A bad leg. Limp +1. Recovering +1." in page.text
    press(as_north, north.page, "Roll for me")
    assert north.steps == []


@pytest.mark.parametrize(
    ("faces", "cause"),
    [
        (["7", "1"], "from 1 to 6"),
        (["3", ""], "2 numbers"),
        (["", ""], "Roll for me"),
        (["x"], "Type"),
    ],
)
def test_dice_that_are_mistyped_roll_nothing(league, north, south, as_north, faces, cause):
    league.fight({north: {"hand": []}, south: {"hand": []}})
    page = press(as_north, north.page, "Record", **north.typing(faces))
    assert cause in str(page.context["sent"].errors)
    assert north.steps == ["income"]
    assert typed_dice(page)[: len(faces)] == faces


def test_every_row_that_is_typed_is_recorded_or_none_is(league, north, south, as_north):
    league.fight({north: {"ace": ["down"]}, south: {"hand": []}})
    page = press(as_north, north.page, "Record", **north.typing(["2", "3"], ["7", "1"]))
    assert "Income is 2D6: give 2 numbers, each from 1 to 6." in page.text
    assert (typed_dice(page), north.steps) == (["2", "3", "7", "1"], ["injury", "income"])

    page = press(as_north, north.page, "Record", **north.typing(["2", "3"], ["6", "1"]))
    assert "Recovering +1. north: Income: 7 on 2D6. Scrip +35." in page.text
    assert (north.steps, north.counter("scrip")) == ([], 125 + 35)


def test_rolling_what_another_tab_has_thrown_tells_its_result(league, north, south, as_north):
    league.fight({north: {"ace": ["down"]}, south: {"hand": []}})
    stale = pressing(as_north.get(north.page), "Roll for me")
    north.answer("injury", "ace", dice=[1, 2])
    page = as_north.post(*stale, follow=True)
    assert "That was settled already. Ace: Injury: 3 on 2D6. Dead." in page.text


def test_an_injury_shows_while_its_report_waits(league, north, south, as_north, browser_of):
    league.fight({north: {"ace": ["down"]}, south: {}}, north, by=north)
    north.answer("injury", "ace", dice=[1, 2])
    for page in (north.page, north.page + "print/", f"/armies/{north.army_id}/print/"):
        assert "Dead, once confirmed" in as_north.get(page).text
    assert "Dead" not in browser_of(south.user).get(north.page).text


def test_the_dead_have_nothing_to_tick_and_are_to_be_removed(league, north, south, as_north):
    league.fight({north: {"ace": ["down"]}, south: {"hand": []}})
    north.answer("injury", "ace", dice=[1, 2])
    paper = as_north.get(north.page + "print/").text
    assert (paper.count("It cannot fight."), paper.count('class="ticks"')) == (1, 2)
    assert as_north.get(north.page).text.count("Remove it from the army") == 1


def test_the_army_shows_its_purse_as_she_edits(north, as_north, first_battle):
    north.change(replace=[model("hand", "hand", "vest")])
    assert "Scrip 155 → 135" in text_of(as_north.get(f"/armies/{north.army_id}/stakes/?unit=hand"))
    assert "1000000" not in text_of(as_north.get(f"/armies/{north.army_id}/"))


def test_a_bill_that_has_changed_since_it_was_shown_is_not_paid(north, as_north, first_battle):
    north.change(replace=[model("hand", "hand", "vest")])
    address, sent = pressing(as_north.get(north.page), "Confirm the purchase")
    north.change(add=[model("new", "hand")])
    assert "has changed since you looked" in as_north.post(address, sent).text
    press(as_north, north.page, "Confirm the purchase")
    assert north.counter("scrip") == 155 - 20 - 25


def test_traits_are_in_the_printed_stat_lines(league, north, south, as_north):
    league.fight({north: {"boss": ["down"]}, south: {"hand": []}})
    north.answer("injury", "boss", dice=[2, 2])
    north.answer("advance", "boss", dice=[1])
    for page in ("print/?part=roster", "print/?part=cards", "table/"):
        # Move 5 less the limp; Fight 4 with a blade and an advance.
        text = text_of(as_north.get(f"/armies/{north.army_id}/{page}"))
        assert re.search(r"Boss (Move )?4&quot; (Fight )?6 ", text), text
        assert "Limp. Move -1." in text


def test_on_the_roster_a_limp_is_only_in_its_own_models_line(league, south, browser_of):
    crew = league.crew("crew", model("ann", "hand"), model("bob", "hand"))
    league.fight({crew: {"ann": ["down"]}, south: {"hand": []}})
    crew.answer("injury", "ann", dice=[2, 2])
    text = text_of(browser_of(crew.user).get(f"/armies/{crew.army_id}/print/?part=roster"))
    assert re.findall(r"Hand (in \w+ )?(\d)&quot;", text) == [("", "5"), ("in Ann ", "4")]


def test_money_gear_and_ground_are_given(league, north, south, as_north):
    league.fight({north: {"hand": []}, south: {"hand": []}}, north, stake="depot")
    north.buy(replace=[model("ace", "specialist")])
    for what in ("counter:scrip", "option:gear.rifle", "trait:depot"):
        press(as_north, north.page, "Give it", what=what, amount="25", receiver=south.id)
    got = south.standing()
    assert (got["scrip"], got["stash"], got["traits"]) == (150, {"gear.rifle": 1}, ["depot"])
    assert (north.counter("scrip"), north.read()["stash"], north.read()["traits"]) == (100, {}, [])
    page = press(
        as_north, north.page, "Give it", what="counter:scrip", amount="101", receiver=south.id
    )
    assert "costs 101 Scrip, and there is 100" in page.text
    assert "Depot south" in text_of(as_north.get(f"/campaigns/{league.id}/map/"))


def test_an_entry_by_hand_is_in_the_ledger_until_a_host_voids_it(
    north, south, as_north, as_owner, browser_of, first_battle
):
    press(as_north, north.page, "Enter it", what="change:renown", amount="20", reason="<b>Painted")
    assert north.counter("renown") == 10
    assert "By hand: &lt;b&gt;Painted" in as_north.get(north.page + "ledger/").text
    assert "Painted" not in browser_of(south.user).get(north.page + "ledger/").text
    preview = press(as_owner, north.page + "ledger/", "Void")
    assert "Renown 10 → 1" in preview.text
    as_owner.post(*pressing(preview, "Confirm"))
    assert north.counter("renown") == 1


def test_only_a_host_corrects_a_die(north, as_north, as_owner, first_battle):
    address, sent = pressing(as_owner.get(north.page + "ledger/"), "Record")
    sent |= {f"faces-{Answer.objects.get(force=north.id).question}": ["6", "6"]}
    assert as_north.post(address, sent).status_code == 403
    as_owner.post(*pressing(as_owner.post(address, sent), "Confirm"))
    assert north.counter("scrip") == 125 + 60 + 20


def test_the_ledger_downloads_with_counters(league, as_owner, first_battle):
    data = as_owner.get(f"/campaigns/{league.id}/ledger.csv").getvalue().decode("utf-8-sig")
    rows = [row for row in csv.DictReader(io.StringIO(data)) if row["Counter or trait"] == "Scrip"]
    assert [(row["Force"], row["Its value"]) for row in rows] == [
        ("north", "125"),
        ("north", "155"),
        ("south", "125"),
        ("south", "135"),
    ]


def test_only_those_who_fight_are_sealed_and_start_ticked(league, north, south, as_north, as_owner):
    league.fight({north: {"ace": ["down"]}, south: {"hand": []}})
    north.answer("injury", "ace", dice=[3, 4])
    page = press(as_north, north.page, "Save who fights", ticked=[north.ids["boss"]])
    assert "Choose who fights next: 80 points" in page.text
    army = Army.objects.get(pk=north.army_id)
    match = moves.create_match(actor=north.user, edition=army.edition, format="crew", cap=300)
    moves.seal(
        actor=north.user,
        match_id=match.pk,
        number=1,
        army_id=army.pk,
        revision=army.revision,
        warned=True,
    )
    assert [unit.id for unit in match.seats.first().design().units] == ["boss"]
    form = as_owner.get(f"/campaigns/{league.id}/battles/new/", {"forces": [north.id, south.id]})
    assert [key for key, pk in north.ids.items() if f"fought-{pk}" in fields_of(form)] == ["boss"]
    assert "Wiped out" not in form.text
    address, sent = pressing(form, "Log the battle")
    as_owner.post(address, sent | {"stake": "depot", "outcome": north.id})
    assert Event.objects.last().stake == "depot"


def test_after_a_battle_only_its_sides_are_replayed(league, north, south, as_owner, monkeypatch):
    league.crew("east")
    as_owner.get(f"/campaigns/{league.id}/")
    league.fight({north: {"hand": []}, south: {"hand": []}})
    loaded = []
    load = summary.EventLog
    monkeypatch.setattr(summary, "EventLog", lambda c, ids: loaded.append(ids) or load(c, ids))
    as_owner.get(f"/campaigns/{league.id}/")
    assert loaded == [{north.id, south.id}]


@pytest.mark.usefixtures("no_rate_limits")
@pytest.mark.parametrize("battles", [1, 4])
def test_a_forces_page_takes_as_many_queries_after_many_battles(
    league, north, south, as_north, battles, django_assert_max_num_queries
):
    for _ in range(battles):
        league.fight({north: {"hand": []}, south: {"hand": []}})
    with django_assert_max_num_queries(24):
        as_north.get(north.page)
