"""An edit carries its base, and replaces nothing that its author has not seen."""

from itertools import pairwise

import pytest

from armies.models import Membership, Role
from rules.models import Entry
from tests.html_forms import pressing, submit
from tests.open_page import receipt_of
from tests.support import create_army, edit, sheet_of, unit_url

LONG = "His\n" * 400 + "end"
RELATIVE = {"relative": "1"}


@pytest.fixture
def partner(company, rival, browser_of):
    Membership.objects.create(army=company, user=rival, role=Role.EDITOR)
    return browser_of(rival)


@pytest.fixture
def alpha(company):
    return unit_url(company, "alpha")


def conflict_in(answer):
    assert (answer.status_code, receipt_of(answer)["outcome"]) == (409, "refused")
    return answer.json()["conflict"]


def alpha_of(company):
    return sheet_of(company).unit("alpha")


@pytest.mark.parametrize(
    ("unit", "field", "base", "theirs", "mine", "words"),
    [
        ("alpha", "figures", "6", "9", "4", ("Figures", "9", "4")),
        ("alpha", "notes", "", LONG, "Hers", ("Notes", LONG, "Hers")),
        (
            "alpha",
            "table:armor",
            "armor.light",
            "armor.heavy",
            "",
            ("Armor", "Heavy armor", "None"),
        ),
        ("alpha", "option:support.lmg", "1", "2", "0", ("LMG", "2", "0")),
        ("captain", "attached_to", "alpha", "bravo", "", ("Attached to", "Bravo", "No unit")),
        ("", "cap", "1000", "1200", "1,500", ("Cap", "1200", "1500")),
        (
            "",
            "setting:tech",
            "tech.tl2",
            "tech.tl1",
            "tech.tl3",
            ("Tech level", "Tech level 1", "Tech level 3"),
        ),
        ("", "missions:aggressive", "raid", "decapitate", "", ("Aggressive", "Decapitate", "None")),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_conflict_shows_both_values_until_the_author_chooses(
    as_owner, partner, company, unit, field, base, theirs, mine, words
):
    url = unit_url(company, unit) if unit else company.get_absolute_url()
    assert edit(partner, url, field, theirs, base=base).status_code == 200
    edit(as_owner, url, "name", "A later change to another field")
    conflict = conflict_in(edit(as_owner, url, field, mine, base=base))
    assert (conflict["label"], conflict["theirs"], conflict["mine"]) == words
    assert (conflict["who"], sheet_of(company).army.revision) == ("rival", 3)
    edit(as_owner, url, field, mine, base=conflict["base"]["values"])
    assert sheet_of(company).army.revision == 4


def test_ones_own_other_device_is_no_exception(as_owner, browser_of, owner, company, alpha):
    edit(browser_of(owner), alpha, "figures", "9", base="6")
    conflict = conflict_in(edit(as_owner, alpha, "figures", "4", base="6"))
    assert (conflict["who"], alpha_of(company).figures) == ("You, on another device or tab,", 9)


@pytest.mark.parametrize(("mine", "result"), [("6", 9), ("9", 9), ("09", 9)])
def test_no_change_and_the_same_change_are_no_conflict(
    as_owner, partner, company, alpha, mine, result
):
    edit(partner, alpha, "figures", "9", base="6")
    assert edit(as_owner, alpha, "figures", mine, base="6").status_code == 200
    assert alpha_of(company).figures == result


@pytest.mark.parametrize(
    ("field", "run"),
    [("notes", ["", " Hold ", "Hold\r\nit", "Go"]), ("cap", ["1000", "1.500", "02000", "5"])],
)
def test_a_run_of_edits_goes_on_from_what_was_typed(as_owner, company, field, run):
    for base, value in pairwise(run):
        assert (
            edit(as_owner, company.get_absolute_url(), field, value, base=base).status_code == 200
        )
    assert str(getattr(sheet_of(company).design, field)) == run[-1]


def test_a_repeat_of_an_applied_edit_is_no_conflict(as_owner, partner, company, alpha):
    edit(as_owner, alpha, "figures", "4", "once", base="6")
    edit(partner, alpha, "figures", "9", base="4")
    assert (
        receipt_of(edit(as_owner, alpha, "figures", "4", "once", base="6"))["outcome"] == "applied"
    )
    assert alpha_of(company).figures == 9


def test_an_unknown_base_is_a_conflict_unless_the_value_is_there(as_owner, alpha):
    assert edit(as_owner, alpha, "figures", "6", base=[]).status_code == 200
    assert conflict_in(edit(as_owner, alpha, "figures", "4", base=[]))["theirs"] == "6"


def test_presses_add_up_once_each(as_owner, partner, company, alpha):
    for client, write_id in ((partner, "his"), (as_owner, "hers"), (as_owner, "hers")):
        assert edit(client, alpha, "figures", "7", write_id, "6", RELATIVE).status_code == 200
    assert alpha_of(company).figures == 8


def test_a_press_past_the_limit_shows_the_number_that_it_met(as_owner, partner, alpha):
    edit(partner, alpha, "figures", "10", base="6")
    answer = edit(as_owner, alpha, "figures", "7", base="6", more=RELATIVE)
    assert conflict_in(answer)["theirs"] == "10"


def test_a_second_mission_is_not_replaced_by_a_radio_button(as_owner, partner, company):
    url = company.get_absolute_url()
    edit(partner, url, "mission:decapitate", "1", base="")
    conflict = conflict_in(edit(as_owner, url, "missions:aggressive", "", base="raid"))
    assert set(conflict["theirs"].split(", ")) == {"Raid", "Decapitate"}
    assert 'name="mission:decapitate"' in as_owner.get(url).text


@pytest.fixture
def wyrm(owner):
    units = [{"id": "wyrm", "type": "monster", "picks": [{"option": "monster.flying"}]}]
    return create_army(owner, {"ruleset": "castles", "format": "open", "cap": 99, "units": units})


def test_a_number_is_not_dropped_in_silence_when_its_tick_has_gone(as_owner, wyrm):
    url = unit_url(wyrm, "wyrm")
    edit(as_owner, url, "option:monster.flying", "", base="1")
    answer = edit(as_owner, url, "pick:monster.flying:speed", "12", base="6")
    assert "The unit no longer has" in answer.json()["message"]


def test_a_plain_form_unticks_only_the_numbers_that_it_showed(as_owner, wyrm):
    url = unit_url(wyrm, "wyrm") + "?open=options-monster"
    page = as_owner.get(url)
    edit(as_owner, url, "pick:monster.flying:speed", "12", base="6")
    page = submit(as_owner, url, {"option:monster.flying": None}, page)
    assert "12" in page.context["form"].conflicts["option:monster.flying"].theirs
    changes = {"conflict:option:monster.flying": "replace:1", "pick:monster.flying:speed": "9"}
    assert submit(as_owner, url, changes, page).status_code == 302
    assert sheet_of(wyrm).unit("wyrm").picks == ()


def test_a_plain_form_asks_about_each_conflict_and_keeps_what_was_typed(
    as_owner, partner, company, alpha
):
    page = as_owner.get(alpha)
    edit(partner, alpha, "figures", "9")
    edit(partner, alpha, "notes", "His\nplan")
    page = submit(as_owner, alpha, {"figures": "4", "notes": "Hers", "name": "Aces"}, page)
    assert all(text in page.text for text in ("Nothing was saved", "His\nplan", ">Hers<"))
    page = submit(as_owner, alpha, {}, page)
    assert (page.status_code, sheet_of(company).army.revision) == (422, 3)
    assert 'value="replace:His\nplan"' in page.text
    choices = {"conflict:figures": "keep", "conflict:notes": "replace:His\r\nplan"}
    assert submit(as_owner, alpha, choices, page).status_code == 302
    unit = alpha_of(company)
    assert (unit.figures, unit.notes, unit.name) == (9, "Hers", "Aces")


def test_a_typo_in_a_plain_form_does_not_hide_a_conflict(as_owner, partner, company, alpha):
    page = as_owner.get(alpha)
    edit(partner, alpha, "notes", "His")
    page = submit(as_owner, alpha, {"figures": "11", "notes": "Hers"}, page)
    assert submit(as_owner, alpha, {"figures": "10"}, page).status_code == 422
    assert alpha_of(company).notes == "His"


def test_a_fix_that_sets_a_field_has_a_base_too(as_owner, partner, company):
    captain = unit_url(company, "captain")
    edit(as_owner, captain, "attached_to", "")
    page = as_owner.get(company.get_absolute_url())
    edit(partner, captain, "attached_to", "bravo")
    assert "rival changed this to “Bravo”" in as_owner.post(*pressing(page, "Join Alpha")).text
    assert sheet_of(company).unit("captain").attached_to == "bravo"


def test_organizers_designing_one_entry_are_asked(browser_of, organizer, squads):
    client = browser_of(organizer)
    entry = Entry.objects.get(faction__ruleset=squads, key="line")
    url = f"/rules/entries/{entry.pk}/design/"
    assert edit(client, url, "figures", "9", base="6").status_code == 200
    assert conflict_in(edit(client, url, "figures", "4", base="6"))["theirs"] == "9"
    # No record of writes is kept here, so a repeated press must not count twice.
    for _ in range(2):
        edit(client, url, "figures", "8", "press", "9", RELATIVE)
    entry.refresh_from_db()
    assert entry.design["figures"] == 8
