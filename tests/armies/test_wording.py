"""What pages call things, where two could be taken for each other."""

import re

import pytest

from armies import writes
from armies.models import Membership, Role
from rules.engine.text.wording import measured
from tests import support
from tests.campaigns.season import Season
from tests.open_page import OpenPage


def write(army):
    return writes.WriteRequest(army.owner, army.pk)


def test_the_rosters_rows_add_up_to_its_total(as_owner, company):
    roster = as_owner.get(company.get_absolute_url()).text.partition('id="waiting-units"')[0]
    of_units = re.findall(r'<span class="price">(\d+)</span>', roster)
    of_the_army = re.findall(r"</span> <span>(-?\d+)</span>", " ".join(roster.split()))
    assert of_the_army
    assert sum(map(int, of_units + of_the_army)) == 952


@pytest.mark.parametrize(
    ("name", "copy"), [("Squad 101", "Squad 102"), ("Squad", "Squad 2"), ("7", "8")]
)
def test_a_duplicate_counts_on_from_its_original(as_owner, company, name, copy):
    support.edit(as_owner, support.unit_url(company, "alpha"), "name", name)
    done = writes.duplicate_unit(write(company), "alpha")
    assert done.view.unit(done.unit_key).name == copy


def test_history_says_restored_and_offers_a_viewer_no_restore(company, rival, browser_of):
    writes.remove_unit(write(company), "alpha")
    writes.restore_unit(write(company), "alpha")
    Membership.objects.create(army=company, user=rival, role=Role.VIEWER)
    history = browser_of(rival).get(company.get_absolute_url() + "history/").text
    assert "Restored Alpha" in history
    assert "or restore" not in history


def test_an_open_page_learns_of_a_new_owner(company, rival, browser_of):
    Membership.objects.create(army=company, user=rival, role=Role.VIEWER)
    client, url = browser_of(rival), company.get_absolute_url() + "view/"
    state = client.get(url).context["state"]
    writes.hand_over(army_id=company.pk, to=rival, keeping=company.owner)
    assert "By rival" in client.get(url, state, headers={"HX-Request": "true"}).text


def test_a_new_owners_open_workspace_offers_to_delete(company, rival, browser_of):
    Membership.objects.create(army=company, user=rival, role=Role.EDITOR)
    client, url = browser_of(rival), company.get_absolute_url()
    assert "Delete this army" not in client.get(url).text
    page = OpenPage(client, url)
    writes.hand_over(army_id=company.pk, to=rival, keeping=company.owner)
    assert "Delete this army" in page.poll().text


def test_forces_whose_armies_share_a_name_are_told_apart(owner, rival, squads):
    season = Season(owner, squads)
    season.admit(rival)
    for player in (owner, rival, rival):
        season.army(support.create_army(player, support.company(name="My army")))
    names = [force.name for force in season.row.forces.all()]
    assert names == ["My army", "My army (rival)", "My army (2)"]


def test_two_unnamed_units_are_told_apart_in_a_campaigns_forms(as_owner, owner, squads):
    squad = support.company()["units"][1] | {"name": "", "entry": ""}
    units = [squad | {"id": "one"}, squad | {"id": "two"}]
    army = support.create_army(
        owner, {"ruleset": "squads", "format": "open", "cap": 500, "units": units}
    )
    season = Season(owner, squads)
    force = as_owner.post(season.url + "enlist/", {"army": army.pk}, follow=True)
    season.outsiders(100)
    for page in (force, as_owner.get(season.url + "battles/new/")):
        assert "Infantry (1)" in page.text
        assert "Infantry (2)" in page.text


@pytest.mark.parametrize(
    ("amount", "unit", "words"),
    [
        ("1", "inches", "1 inch"),
        ("1", "studs", "1 stud"),
        ("1.5", "inches", "1.5 inches"),
        ("1", "", "1"),
        ("1", "cm", "1 cm"),
    ],
)
def test_one_of_a_unit_is_singular(amount, unit, words):
    assert measured(amount, unit) == words


def test_a_card_says_what_a_pick_does_and_not_how_it_is_priced(owner, as_owner):
    picks = [
        {"option": "monster.flying", "params": {"speed": 12}},
        {"option": "monster.grafted-weapon", "params": {"reach": 1}},
        {"option": "weapon.sword", "params": {"nifty": 1}},
    ]
    dragon = {"type": "monster", "figures": 1, "picks": picks}
    document = {"ruleset": "castles", "format": "open", "cap": 500, "units": [dragon]}
    army = support.create_army(owner, document)
    card = as_owner.get(army.get_absolute_url() + "print/?part=cards").text
    assert "Flying, speed 12 inches" in card
    assert "Sword, nifty (+1 Combat)" in card
    assert re.findall(r"Flies at|costs \d|the price", card) == []
