"""Replacing a pasted list, and the preview that every pasted list goes through."""

import re

import pytest
from django.core.exceptions import ValidationError

from campaigns import permissions
from campaigns.forces.rosters import Roster
from campaigns.lists.matching import DISBANDED_OFFERED
from campaigns.lists.updating import UpdatedRow, update_list
from campaigns.models import Die, Event, Force
from campaigns.writes import forces, formations, voiding
from campaigns.writes.forces import ImportedFormation
from tests.campaigns.season import did
from tests.html_forms import fields_of, pressing

FIRST = "Rifle Company 1000\nTanks 800\nScouts 200\nScouts 250\n12 Sappers 150"


@pytest.fixture
def press(as_owner):
    def pressed(page, label, changes=None):
        url, fields = pressing(page, label)
        fields |= changes or {}
        return as_owner.post(url, {key: each for key, each in fields.items() if each is not None})

    return pressed


@pytest.fixture
def force(season, as_owner, press):
    """It has fought once, and each of its formations has 2 + 2 experience."""
    preview = as_owner.post(season.url + "enlist/", {"text": FIRST})
    dice = {f"form-{row}-roll": "2" for row in range(5)}
    press(preview, "Enlist these", dice | {"name": "Ours", "form-0-has_commander": None})
    force = Force.objects.get()
    season.fight(*(did(formation, "objective") for formation in force.formations.all()))
    return force


@pytest.fixture
def paste(force, as_owner):
    return lambda text: as_owner.post(f"{force.get_absolute_url()}list/", {"text": text})


@pytest.fixture
def update(paste, press):
    def updated(text, changes=None):
        effect = press(paste(text), "See what changes", changes)
        dice = {die.name: "1" for die, _ in effect.context["dice"]}
        assert press(effect, "Confirm", dice).status_code == 302

    return updated


@pytest.fixture
def roster(season, force):
    def read():
        active = Roster.of(*permissions.load_force(season.host, force.pk)).active
        return {standing.name: (standing.points, standing.career.xp) for standing in active}

    return read


def total_on(page):
    return re.search(r"data-total>(.*?)<", page.text)[1]


@pytest.mark.both_databases
def test_a_changed_list_replaces_the_old_one(force, paste, press, roster):
    preview = paste("RIFLE  COMPANY 1050\nScouts 250\n14 Sappers 175\nGuns 675")
    assert total_on(preview) == "2150"
    effect = press(preview, "See what changes", {"form-3-roll": "3"})
    for line in (
        "Ours has 2400 points now, and 2150 afterwards",
        "Gone: Tanks, with its 4 experience",
        "Gone: Scouts, with its 4 experience",
        "New: Guns, of 675 points",
        "12 Sappers is renamed 14 Sappers",
        "Reorganized by 5% (50 added and 0 removed, of 1000): free",
        "Reorganized by 17% (25 added and 0 removed, of 150): costs D3 experience",
    ):
        assert line in effect.text
    assert len(roster()) == 5

    ((die, _),) = effect.context["dice"]
    press(effect, "Confirm", {die.name: "1"})
    assert roster() == {
        "Rifle Company": (1050, 4),
        "Scouts 2": (250, 4),
        "14 Sappers": (175, 3),
        "Guns": (675, 3),
    }
    assert len(set(Event.objects.exclude(type="battle").values_list("at"))) == 1


def test_the_same_list_changes_nothing(update, roster):
    before = roster()
    update(FIRST)
    assert (roster(), Event.objects.count()) == (before, 1)


def test_the_player_corrects_the_matching(force, update, roster):
    tanks = force.formations.get(name="Tanks")
    update("Armored Fist 800", {"form-0-formation": tanks.pk})
    assert roster() == {"Armored Fist": (800, 4)}


def test_the_player_corrects_the_points_added_and_removed(paste, press, update, roster):
    typed = {"form-0-added": "300", "form-0-removed": "100"}
    refused = press(paste("Tanks 850"), "See what changes", typed)
    assert "must be +50" in refused.text
    update("Tanks 850", {"form-0-removed": "250"})  # and so 300 added, of 800
    assert roster() == {"Tanks": (850, 2)}


def test_a_swap_that_is_too_large_to_store_is_refused(paste, press):
    typed = {"form-0-points": "99999999", "form-0-removed": "99999999"}
    refused = press(paste("Tanks 850"), "See what changes", typed)
    assert "Tanks: points have at most 8 digits" in refused.text


def test_only_the_net_change_counts_over_several_updates(update, roster):
    for points in (860, 800, 860):
        update(f"Tanks {points}")
    assert roster() == {"Tanks": (860, 4)}


def test_a_swap_counts_on_top_of_a_net_change(season, force, update):
    tanks = force.formations.get(name="Tanks")

    def change():
        found = season.standing(tanks).change
        return found.added, found.removed

    update("Tanks 740")
    update("Tanks 740", {"form-0-added": "100"})
    assert change() == (100, 160)
    formations.reorganize(season.write(), tanks.pk, change=(30, 0))
    assert change() == (130, 160)
    update("Tanks 850")  # net: 60 down, and 80 up
    assert change() == (150, 100)


@pytest.mark.parametrize("is_confirmed", [True, False])
def test_a_net_change_takes_nothing_back_from_before_a_battle(season, rival, is_confirmed):
    season.admit(rival)
    (tanks,) = season.outsiders(800, player=rival)

    def update_to(points):
        row = UpdatedRow(ImportedFormation(tanks.name, "ground", points), tanks.pk)
        update_list(season.write(rival), tanks.force_id, [row])

    season.fight(tanks)
    update_to(740)
    season.fight(tanks, actor=None if is_confirmed else rival)
    update_to(800)
    formations.reorganize(season.write(rival), tanks.pk, change=(10, 10))
    change = season.standing(tanks).change
    assert (change.added, change.removed, change.fielded) == (70, 10, 740)


def test_two_rows_cannot_be_one_formation(force, paste, press):
    tanks = force.formations.get(name="Tanks")
    refused = press(paste("Tanks 800\nGuns 100"), "See what", {"form-1-formation": tanks.pk})
    assert "Two rows are both Tanks" in refused.text


def test_a_new_die_is_not_for_sale(update, roster):
    update("Rifle Company 1000")
    update("Rifle Company 1000\nTanks 800", {"form-0-formation": "", "form-1-formation": ""})
    assert (roster(), Die.objects.count()) == ({"Rifle Company": (1000, 4), "Tanks": (800, 4)}, 5)


def test_the_commander_stays_unless_the_list_names_one(force, update):
    update("Tanks 800\nScouts 200", {"form-0-has_commander": "on"})
    update("Scouts 200\nTanks 800")
    assert Force.objects.get().commander.name == "Tanks"
    update("Scouts (Supreme Commander) 200\nTanks 800")
    assert Force.objects.get().commander.name.startswith("Scouts")


def test_a_change_since_the_effect_was_shown_is_shown_again(season, force, paste, press, roster):
    effect = press(paste("Tanks 820"), "See what changes")
    formations.reorganize(season.write(), force.formations.get(name="Tanks").pk, change=(10, 0))
    assert "Tanks goes from 810 to 820 points" in press(effect, "Confirm").text
    assert len(roster()) == 5


def test_the_effect_leads_back_to_what_was_typed(paste, press):
    effect = press(paste("Tanks 820"), "See what changes", {"form-0-removed": "5"})
    assert fields_of(press(effect, "Correct the list"))["form-0-removed"] == ["5"]


def test_adding_a_whole_list_does_not_double_the_force(season, force, as_owner, press, roster):
    url = f"{season.url}enlist/?force={force.pk}"
    preview = as_owner.post(url, {"text": "Tanks 850\nGuns 100"})
    assert "Ours already has Tanks" in preview.text
    press(preview, "Enlist these")
    assert (len(roster()), roster()["Tanks"]) == (6, (800, 4))


def test_voiding_a_change_cannot_leave_less_than_nothing(season, force, update):
    update("Scouts 900")
    grown = Event.objects.get(type="reorganization")
    update("Scouts 100")
    with pytest.raises(ValidationError, match="from 100 to -600 points"):
        voiding.void(season.write(), grown.pk)


def test_the_preview_takes_as_many_rows_as_are_wanted(season, as_owner, press):
    page = as_owner.post(season.url + "enlist/", {"text": "Tanks 800"})
    page = press(page, "More rows", {"name": "Ours", "form-2-name": "Half typed"})
    page = press(page, "More rows", {"form-2-points": "12,5"})
    assert total_on(page) == "812.5"
    press(page, "Enlist these", {"form-12-name": "Last", "form-12-points": "1"})
    names = Force.objects.get(name="Ours").formations.values_list("name", flat=True)
    assert list(names) == ["Tanks", "Half typed", "Last"]


def test_the_preview_survives_a_refusal(season, as_owner, press):
    page = as_owner.post(season.url + "enlist/", {"text": "Notes on it\nTanks 800\nTotal: 900"})
    refused = press(page, "Enlist these", {"name": "Ours", "form-0-points": "lots"})
    assert "is not a number" in refused.text
    assert ">Total: 900<" in refused.text
    assert "The list says 900 points" in refused.text


def test_a_damaged_preview_asks_for_the_list_again(season, as_owner, press):
    page = as_owner.post(season.url + "enlist/", {"text": "Tanks 800"})
    assert "The preview is damaged" in press(page, "Enlist these", {"source": "x"}).text


def test_a_row_offers_only_the_latest_disbanded_and_the_others_return_by_name(
    force, paste, update, roster
):
    update("\n".join(f"Levy {number}a 10" for number in range(DISBANDED_OFFERED)))
    update("Guards 10")
    page = paste("Tanks 800")
    offered = set(re.findall(r">([^<>]+) \(\d+, disbanded\)</option>", page.text))
    assert offered == {f"Levy {number}a" for number in range(DISBANDED_OFFERED)}
    update("Tanks 800")
    assert roster() == {"Tanks": (800, 4)}


def test_disbanded_formations_count_towards_a_limit(paste, press, update, roster, monkeypatch):
    monkeypatch.setattr(forces, "MAX_FORMATIONS_EVER", 6)
    update("Guards 10")
    assert "at most 6 formations" in press(paste("Cooks 10"), "See what changes").text
    update("Tanks 800")
    assert roster() == {"Tanks": (800, 4)}
