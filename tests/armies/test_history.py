from contextlib import nullcontext
from functools import partial

import pytest
from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from armies import writes
from armies.history import snapshots
from armies.writes import WriteRequest
from rules import engine
from tests.campaigns.season import Season, did
from tests.html_forms import pressing
from tests.support import at_once, edit, sheet_of, unit_url


@pytest.fixture
def write(owner, company):
    return partial(WriteRequest, owner, company.pk)


@pytest.fixture
def change(as_owner, company):
    return partial(edit, as_owner, unit_url(company, "alpha"))


def test_history_reads_in_plain_words_and_a_burst_as_one(as_owner, company, change, write):
    for armor in ("medium", "early-power", "heavy"):
        change("table:armor", f"armor.{armor}")
    change("option:support.lmg", "2")
    writes.remove_unit(write(), "mortar")
    writes.change_army(write(), {"setting:tech": "tech.tl3"})
    page = as_owner.get(company.get_absolute_url() + "history/")
    assert [(c.lines[0].text, c.change) for c, _ in page.context["history_entries"]] == [
        ("Settings: Tech level 2 → Tech level 3", 50),
        ("Removed Mortar", -113),
        ("Alpha: LMG → 2× LMG", 5),
        ("Alpha: Light armor → Heavy armor", 34),
        ("Started the army", 952),
    ]


def test_undo_takes_back_one_change_and_keeps_the_rest(company, change, write):
    change("table:armor", "armor.heavy")
    writes.remove_unit(write(), "mortar")
    writes.change_army(write(), {"support:resupply": "1"})
    change("figures", "5")
    writes.change_army(write(), {"support:medevac": "1"})
    for revision in (2, 3, 4):
        writes.undo(write(), revision, revision)
    sheet = sheet_of(company)
    assert (sheet.report.total, sheet.design.units[5].id, sheet.army.revision) == (
        952 - 5 + 28,
        "mortar",
        9,
    )


@pytest.mark.parametrize("steps", [("armor.heavy", "armor.medium"), ("", "armor.heavy")])
def test_undo_never_overwrites_a_later_change(company, change, write, steps):
    for armor in steps:
        change("table:armor", armor)
    with pytest.raises(ValidationError, match="changed since"):
        writes.undo(write(), 2, 2)
    assert sheet_of(company).army.revision == 3


def test_undo_spares_later_work_on_order_units_and_cards(company, write):
    writes.move_unit(write(), "alpha", 1)
    writes.move_unit(write(), "hammer", -1)
    copy = writes.duplicate_unit(write(), "alpha")
    writes.change_unit(write(), copy.view.rows[copy.unit_key].pk, {"name": "His work"})
    writes.change_army(write(), {"support:air-strike": "0"})
    writes.undo(write(), 6, 6)
    for revision in (2, 4, 6):
        with pytest.raises(ValidationError, match="changed since"):
            writes.undo(write(), revision, revision)
    assert sheet_of(company).report.total == 952 + 99


def test_undoing_an_addition_never_detaches_a_leader_who_joined_since(company, owner):
    added = writes.recruit_unit(WriteRequest(owner, company.pk), "veterans")
    captain = company.units.get(key="captain").pk
    writes.change_unit(WriteRequest(owner, company.pk), captain, {"attached_to": added.unit_key})
    with pytest.raises(ValidationError, match="a leader has joined"):
        writes.undo(WriteRequest(owner, company.pk), 2, 2)
    assert sheet_of(company).unit("captain").attached_to == added.unit_key


def test_a_name_for_a_version_is_replaced_only_by_its_author_who_saw_it(as_owner, rival, company):
    url = company.get_absolute_url() + "history/"
    company.memberships.create(user=rival, role=2)
    writes.name_version(actor=rival, army_id=company.pk, revision=1, name="His")
    stale = as_owner.get(url)
    for name in ("Hers, misspelled", "From another tab"):
        address, fields = pressing(stale, "Name this version")
        page = as_owner.post(address, fields | {"name": name}, follow=True)
    assert page.context["versions"] == {1: "His / Hers, misspelled"}
    assert "“Hers, misspelled”, so “From another tab” was not saved" in page.text
    assert pressing(page, "Replace that name")[1]["name"] == ["From another tab"]
    address, fields = pressing(page, "Replace that name")
    page = as_owner.post(address, fields | {"name": "Hers"}, follow=True)
    assert page.context["versions"] == {1: "His / Hers"}


def test_restore_keeps_what_was_changed_after_comparing(as_owner, company, change, write):
    change("figures", "4")
    writes.remove_unit(write(), "mortar")
    comparison = as_owner.get(company.get_absolute_url() + "compare/?from=1")
    change("notes", "Written meanwhile")
    writes.change_army(write(), {"cap": "1200"})
    added = writes.recruit_unit(write(), "line").unit_key
    page = as_owner.post(*pressing(comparison, "Restore"), follow=True)
    assert "What was changed after you compared is kept." in page.text
    design = sheet_of(company).design
    assert (design.unit("alpha").figures, design.unit("alpha").notes) == (6, "Written meanwhile")
    assert (design.cap, design.units[5].id, design.units[-1].id) == (1200, "mortar", added)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (("figures", "4"), ("figures", "9")),
        (("table:armor", ""), ("table:armor", "armor.heavy")),
    ],
)
def test_restore_shows_a_later_change_before_replacing_it(as_owner, company, change, before, after):
    change(*before)
    comparison = as_owner.get(company.get_absolute_url() + "compare/?from=1")
    change(*after)
    fresh = as_owner.post(*pressing(comparison, "Restore"), follow=True)
    assert "Nothing was restored" in fresh.text
    assert sheet_of(company).army.revision == 3
    as_owner.post(*pressing(fresh, "Restore"))
    assert sheet_of(company).design == snapshots.rebuild(company, 1)


def test_only_a_comparison_with_now_can_be_restored(as_owner, company, change):
    url = company.get_absolute_url()
    for figures in "45":
        change("figures", figures)
    assert "history/restore/" in as_owner.get(url + "compare/?from=1").text
    assert "history/restore/" not in as_owner.get(url + "compare/?from=1&to=2").text
    assert "Nothing was saved" in as_owner.post(url + "history/restore/", {"revision": 1}).text
    assert sheet_of(company).army.revision == 3


def test_a_named_version_is_compared_and_restored_with_its_formations(
    as_owner, owner, squads, company, change, write
):
    season, url = Season(owner, squads, format="standard"), company.get_absolute_url()
    mortar = season.army(company)["Mortar"]
    season.fight(did(mortar, "objective"))
    before = sheet_of(company).design
    as_owner.post(url + "history/name/", {"revision": 1, "name": "Opening night"})
    writes.remove_unit(write(), "mortar")
    change("figures", "4")
    page = as_owner.get(url + "compare/?from=1")
    assert [line.text for line in page.context["lines"]] == [
        "Removed Mortar",
        "Alpha: figures 6 → 4",
    ]
    assert "Opening night" in page.text
    as_owner.post(*pressing(page, "Restore"))
    assert (sheet_of(company).design, sheet_of(company).army.revision) == (before, 4)
    assert (season.xp(mortar), season.standing(mortar).is_active) == (4, True)


def faults_in_a_race(company, write, edits_each):
    """Sixteen threads set one unit's picks, each its own weapon."""
    alpha, acknowledged = company.units.get(key="alpha").pk, []
    weapons = [option.key for option in sheet_of(company).rules.tables["support"].options[2:18]]

    def editor(weapon):
        for quantity in range(2, edits_each + 2):
            writes.change_unit(
                write(f"{weapon} {quantity}"), alpha, {f"option:{weapon}": str(quantity)}
            )
            acknowledged.append(f"{weapon} {quantity}")

    faults = [
        repr(error) for error in at_once(*(partial(editor, weapon) for weapon in weapons)) if error
    ]
    sheet, recorded = sheet_of(company), company.changes.filter(revision__gt=1)
    fresh = engine.check(sheet.rules, snapshots.rebuild(company, sheet.army.revision)).total
    checks = {
        "in the history": sorted(acknowledged)
        == sorted(recorded.values_list("write_id", flat=True)),
        "all stand": all(
            engine.Pick(w, edits_each + 1) in sheet.unit("alpha").picks for w in weapons
        ),
        "the total is fresh": str(fresh) == str(sheet.report.total) == company.changes.last().total,
    }
    return faults + [name for name, holds in checks.items() if not holds]


@pytest.mark.django_db(transaction=True)
def test_sixteen_editors_lose_nothing(company, write):
    assert faults_in_a_race(company, write, 50) == []


@pytest.mark.django_db(transaction=True)
def test_without_the_lock_they_do(company, write, monkeypatch):
    class Unlocked:
        atomic = nullcontext  # on SQLite the transaction is the lock

    monkeypatch.setattr("armies.writes.path.transaction", Unlocked)
    monkeypatch.setattr(QuerySet, "select_for_update", lambda self, **options: self)
    assert faults_in_a_race(company, write, 10) != []
