"""An army of a published game in the workspace. tests/fenland.py has its prices."""

import re

import pytest

from armies.models import Army, Membership, Role
from tests import fenland, support
from tests.fenland import army_of, choice, count, node
from tests.html_forms import pressing, submit
from tests.open_page import OpenPage, receipt_of
from tests.support import edit, messages, sheet_of, unit_url

BOW = node("warden", "warden-bow::bow")
NET = node("warden", "warden-net::net")
ARMS = choice("warden", "warden-arms")


@pytest.fixture
def watch(published, owner):
    """A Reeve and five Wardens: 80 points, and legal."""
    return army_of(owner, "reeve", "wardens")


@pytest.fixture
def as_friend(watch, rival, browser_of):
    Membership.objects.create(army=watch, user=rival, role=Role.EDITOR)
    return browser_of(rival)


def report(army):
    return sheet_of(army).report


def force_ids(army):
    return [force.id for force in sheet_of(army).design.forces]


def season_url(army):
    return army.units.get(entry="season").get_absolute_url()


def add_scouts(client, army):
    edit(client, army.get_absolute_url(), "army:add_force", f"{force_ids(army)[0]}/scouts")
    return force_ids(army)[1]


def test_choosing_a_faction_brings_its_force_and_settings(as_owner, published):
    url = as_owner.post("/armies/new/fenland/").url
    edit(as_owner, url, "faction", "bog-host")
    army = Army.objects.get()
    assert [unit.entry for unit in sheet_of(army).design.units] == ["season"]
    assert messages(report(army)) == [
        "The army needs at least 1 Leaders, and has none.",
        "The army needs at least 1 Troops, and has none.",
    ]
    for entry in ("hag", "lurkers"):
        edit(as_owner, url, "unit:recruit", f"{force_ids(army)[0]}/{entry}")
    assert (report(army).total, report(army).ready) == (60 + 3 + 45, True)


@pytest.mark.parametrize(
    ("edits", "price"),
    [
        ({count("warden"): "7", count("banner"): "1"}, 7 * 8 + 5),
        ({count("banner"): "1", count("warden"): "8"}, 8 * 8 + 10),
        ({ARMS: BOW, count("warden"): "6"}, 6 * (8 + 2)),
    ],
)
def test_each_change_reprices_the_unit(as_owner, watch, edits, price):
    page = OpenPage(as_owner, unit_url(watch, "wardens"))
    for field, value in edits.items():
        assert receipt_of(page.edit(field, value))["outcome"] == "applied"
    assert (report(watch).quotes["wardens"].total, report(watch).legal) == (price, True)


def test_one_model_is_equipped_differently(as_owner, watch):
    url = unit_url(watch, "wardens")
    edit(as_owner, url, "split", node("warden"))
    edit(as_owner, url, ARMS, NET)
    assert report(watch).quotes["wardens"].total == 4 * (8 + 3) + 8


@pytest.mark.parametrize(
    ("field", "value"),
    [
        (count("warden"), "-1"),
        (count("warden"), "many"),
        (count("x"), "1"),
        (ARMS, "x"),
        ("force", "x"),
    ],
)
def test_a_value_that_no_page_offers_is_refused(as_owner, watch, field, value):
    answer = edit(as_owner, unit_url(watch, "wardens"), field, value)
    assert receipt_of(answer)["outcome"] == "refused"
    assert sheet_of(watch).army.revision == 1


def test_a_problem_names_its_unit_and_has_a_fix(as_owner, watch):
    url = unit_url(watch, "wardens")
    edit(as_owner, url, count("warden"), "12")
    assert messages(report(watch)) == ["It may have at most 10 Warden, and has 12."]
    as_owner.post(*pressing(as_owner.get(url), "Make it 10× Warden"))
    assert (report(watch).total, report(watch).legal) == (40 + 80, True)


def test_a_fix_for_what_is_not_taken_is_no_conflict(as_owner, watch):
    url = unit_url(watch, "wardens")
    edit(as_owner, url, count("warden"), "0")
    _, sent = pressing(as_owner.get(url), "Make it 5× Warden")
    (base,) = sent[f"base:{count('warden')}"]
    assert edit(as_owner, url, count("warden"), "5", base=base).status_code == 200


def test_a_second_cost_has_its_own_limit(as_owner, published, owner):
    army = army_of(owner, "reeve", "reeve", "reeve", "wardens")
    for key in ("reeve", "reeve2", "reeve3"):
        edit(as_owner, unit_url(army, key), count("charm"), "1")
    assert "The army has 3 Favor, and may have 2." in messages(report(army))


def test_a_setting_closes_a_unit(as_owner, published, owner):
    army = army_of(owner, "reeve", "wardens", "heron")
    edit(as_owner, season_url(army), choice("seasons"), node("frost"))
    assert messages(report(army)) == ["Heron Rider is not open to this army as it stands."]
    page = as_owner.get(army.get_absolute_url(), {"open": f"addable-in-{force_ids(army)[0]}"})
    assert re.findall(r'data-adds="(?!Copy)(.*?)"', page.text) == [
        "Scouting Wing",
        "Reeve",
        "Wardens",
        "Raiding Party",
    ]


def test_a_unit_moves_to_a_nested_force_and_goes_with_it(as_owner, watch):
    scouts = add_scouts(as_owner, watch)
    edit(as_owner, unit_url(watch, "wardens"), "force", scouts)
    assert report(watch).total == 80 + 10
    assert messages(report(watch)) == ["Raiding Party needs at least 1 Troops, and has none."]
    edit(as_owner, watch.get_absolute_url(), "army:drop_force", scouts)
    assert report(watch).total == 40
    as_owner.post(*pressing(as_owner.get(watch.get_absolute_url() + "history/"), "Undo"))
    assert report(watch).total == 80 + 10
    assert sheet_of(watch).design.unit("wardens").force == scouts


def test_a_problem_says_which_of_two_like_forces_it_is_in(as_owner, watch):
    edit(as_owner, watch.get_absolute_url(), "army:add_force", "/party")
    assert messages(report(watch))[0] == "Raiding Party 2 needs at least 1 Leaders, and has none."


def test_a_force_can_be_of_another_faction(as_owner, watch):
    scouts = add_scouts(as_owner, watch)
    edit(as_owner, watch.get_absolute_url(), f"faction.{scouts}", "bog-host")
    edit(as_owner, watch.get_absolute_url(), "unit:recruit", f"{scouts}/pike")
    assert (report(watch).total, report(watch).legal) == (80 + 10 + 37.5, True)


def test_a_unit_for_a_force_that_a_friend_removed_is_refused(as_owner, as_friend, watch):
    scouts = add_scouts(as_owner, watch)
    edit(as_friend, watch.get_absolute_url(), "army:drop_force", scouts)
    answer = edit(as_owner, watch.get_absolute_url(), "unit:recruit", f"{scouts}/heron")
    assert answer.json()["message"] == "That force is no longer in the army."


def test_a_leader_is_attached(as_owner, watch):
    edit(as_owner, unit_url(watch, "reeve"), "attached_to", "wardens")
    assert "with Wardens" in as_owner.get(watch.get_absolute_url()).text


def test_two_people_who_tick_one_option_take_it_once(as_owner, as_friend, watch):
    pages = [OpenPage(client, unit_url(watch, "wardens")) for client in (as_owner, as_friend)]
    assert [page.send(count("banner"), "1").status_code for page in pages] == [200, 200]
    assert report(watch).total == 80 + 5


def test_two_people_who_choose_differently_are_both_shown(as_owner, as_friend, watch):
    mine, hers = (OpenPage(client, unit_url(watch, "wardens")) for client in (as_owner, as_friend))
    hers.send(ARMS, BOW)
    answer = mine.send(ARMS, NET)
    assert answer.status_code == 409
    assert {"Bow", "Net"} <= set(re.findall(r"\w+", answer.text))
    assert report(watch).total == 80 + 5 * 2


def test_history_tells_a_change_and_undoes_it_under_a_later_one(as_owner, watch):
    edit(as_owner, unit_url(watch, "wardens"), ARMS, BOW)
    edit(as_owner, unit_url(watch, "wardens"), count("warden"), "6")
    history = watch.get_absolute_url() + "history/"
    assert re.search("Spear.{1,40}Bow", as_owner.get(history).text)
    as_owner.post(history + "undo/", {"first": 2, "last": 2})
    assert report(watch).quotes["wardens"].total == 6 * 8


def test_the_editor_works_without_scripts(as_owner, watch):
    submit(as_owner, unit_url(watch, "wardens"), {count("warden"): "6", ARMS: NET})
    assert report(watch).quotes["wardens"].total == 6 * (8 + 3)


def test_what_an_update_removes_is_kept_and_flagged(as_owner, published, owner):
    army = army_of(owner, "reeve", "wardens", "heron")
    edit(as_owner, unit_url(army, "wardens"), count("banner"), "1")
    fenland.install(fenland.NO_HERON, ('id="banner"', 'id="flag"'))
    url = army.get_absolute_url()
    as_owner.post(*pressing(as_owner.get(url + "update/"), "Update to edition 2"))
    assert report(army).total == 80
    assert messages(report(army)) == [
        "Banner is not in these rules.",
        "Heron Rider is not in the rules of its force.",
    ]
    pages = url, unit_url(army, "heron"), url + "print/", url + "export.rosz"
    assert [as_owner.get(page).status_code for page in pages] == [200] * 4


def test_paper_shows_profiles_after_modifiers_and_the_rules_in_use(as_owner, published, owner):
    army = army_of(owner, "reeve", "wardens", "heron")
    edit(as_owner, unit_url(army, "reeve"), count("charm"), "1")
    view = sheet_of(army)
    figure = view.game.printout(view.design, view.report).units[0].datasheets[0]
    assert dict(figure.rows[0].lines[0]) == {
        "Move": '5"',
        "Fight": "3+",
        "Guard": "3+",
        "Wounds": "3",
    }
    page = as_owner.get(army.get_absolute_url() + "print/").text
    assert "It moves through water at its full speed." in page
    assert "Nobody sees further" in page
    assert "5× Warden (Spear)" in as_owner.get(army.get_absolute_url() + "export.md").text


def test_the_datas_text_stays_text(as_owner, owner):
    tag = "&lt;b&gt;"
    fenland.install(('name="', f'name="{tag}'), ("<description>", f"<description>{tag}"))
    army = army_of(owner, "reeve", "wardens", "reeve", faction="b-reed-wardens")
    url = army.get_absolute_url()
    pages = [
        url + page for page in ("", "view/", "print/", "table/", "history/", "advice/?goal=legal")
    ]
    for page in (*pages, unit_url(army, "reeve"), "/rules/fenland/?q=reeve"):
        text = as_owner.get(page).text
        assert not re.search(r"<b>(Reeve|Warden|Spear|Move|It moves|Leaders)", text), page


@pytest.mark.usefixtures("no_rate_limits")
@pytest.mark.parametrize("size", [1, 30])
def test_a_change_takes_as_many_queries_in_a_large_army(
    as_owner, published, owner, django_assert_num_queries, size
):
    army = army_of(owner, "reeve", *["wardens"] * size, cap=5000)
    page = OpenPage(as_owner, unit_url(army, "wardens"))
    with django_assert_num_queries(9):
        page.send(count("warden"), "6")


@pytest.mark.parametrize(
    ("entries", "goal"),
    [
        ((), "legal"),
        (("reeve", "reeve", "wardens"), "legal"),
        (("reeve", "heron", "heron", "heron", *["wardens"] * 6), "legal"),
        (("reeve", "wardens"), "spend"),
    ],
)
def test_advice_gives_a_legal_army(as_owner, published, owner, entries, goal):
    army = army_of(owner, *entries)
    page = as_owner.get(army.get_absolute_url() + f"advice/?goal={goal}")
    as_owner.post(*pressing(page, "Apply idea 1"))
    assert support.errors(report(army)) == []
    assert (285 if goal == "spend" else 80) <= report(army).total <= 300


def test_the_last_force_cannot_be_removed(as_owner, watch):
    add_scouts(as_owner, watch)
    answer = edit(as_owner, watch.get_absolute_url(), "army:drop_force", force_ids(watch)[0])
    assert answer.json()["message"].startswith("An army needs a force.")


def test_inner_forces_outlive_a_change_of_their_parents_kind(as_owner, owner):
    wing = '<forceEntries><forceEntry id="outriders" name="Scouting Wing"/></forceEntries>'
    horde = f'<forceEntry id="horde" name="Horde">{wing}</forceEntry>'
    fenland.install(("\n  </forceEntries>", f"{horde}</forceEntries>"))
    army = army_of(owner, "reeve", "wardens", "heron")
    edit(as_owner, unit_url(army, "heron"), "force", add_scouts(as_owner, army))
    before = sheet_of(army).design
    edit(as_owner, army.get_absolute_url(), f"kind.{force_ids(army)[0]}", "horde")
    assert (report(army).total, report(army).legal) == (80 + 55, True)
    edit(as_owner, army.get_absolute_url(), f"kind.{force_ids(army)[0]}", "party")
    assert sheet_of(army).design == before


def test_one_unit_too_many_unticks_the_lists_limits(published, owner, watch):
    def ticked(army):
        return {step.label: step.done for step in sheet_of(army).report.checklist}

    assert ticked(watch)["Within the list's limits"]
    assert not ticked(army_of(owner, "reeve", "reeve", "wardens"))["Within the list's limits"]
