"""The write path."""

from dataclasses import replace
from functools import partial

import pytest
from django.core.exceptions import ValidationError
from django.http import Http404

from armies import writes
from armies.editions.updates import Update
from armies.history import snapshots
from armies.models import Army
from armies.writes import WriteRequest
from rules import engine
from tests.support import at_once, publish_change, sheet_of, squad

pytestmark = pytest.mark.both_databases


@pytest.fixture
def write(owner, company):
    return partial(WriteRequest, owner, company.pk)


def ids(army):
    return [unit.id for unit in sheet_of(army).design.units]


def test_history_can_rebuild_every_revision(company, write):
    alpha = company.units.get(key="alpha").pk
    steps = [
        lambda: writes.change_unit(write(), alpha, {"table:armor": "armor.heavy", "name": "A"}),
        lambda: writes.change_army(write(), {"cap": "1200", "setting:supply": "supply.poor"}),
        lambda: writes.duplicate_unit(write(), "bravo"),
        lambda: writes.move_unit(write(), "hammer", -3),
        lambda: writes.remove_unit(write(), "alpha"),
        lambda: writes.restore_unit(write(), "alpha"),
    ]
    expected = [sheet_of(company)]
    for step in steps:
        assert step().view.design == sheet_of(company).design
        expected.append(sheet_of(company))

    for change, sheet in zip(company.changes.all(), expected, strict=True):
        rebuilt = snapshots.rebuild(company, change.revision)
        assert (change.revision, rebuilt) == (sheet.army.revision, sheet.design)
        assert change.total == str(sheet.report.total)
    before = company.changes.get(revision=2).before["units"]["alpha"]
    assert before["name"] == "Alpha"
    assert {"option": "armor.light"} in before["picks"]


def test_a_retried_write_is_applied_once(company, write):
    first, again = (writes.duplicate_unit(write("once"), "alpha") for _ in range(2))
    assert (len(ids(company)), again.unit_key) == (8, first.unit_key)
    with pytest.raises(ValidationError, match="already used"):
        writes.remove_unit(write("once"), "alpha")


def test_a_late_retry_does_not_undo_a_later_edit(company, write):
    writes.change_army(write("changed nothing"), {"cap": "1000"})
    writes.change_army(write(), {"cap": "1200"})
    writes.change_army(write("changed nothing"), {"cap": "1000"})
    assert (sheet_of(company).design.cap, sheet_of(company).army.revision) == (1200, 2)


def test_removing_a_parent_detaches_its_leader_and_undo_rejoins_them(company, write):
    before, row = sheet_of(company).design, company.units.get(key="alpha")
    edit = writes.remove_unit(write(), "alpha")
    assert edit.notices == ["Removed Alpha.", "Captain is no longer attached to a unit."]
    assert (edit.view.report.total, edit.view.unit("captain").attached_to) == (853, "")
    writes.restore_unit(write(), "alpha")
    assert (sheet_of(company).design, sheet_of(company).rows["alpha"].pk) == (before, row.pk)


def test_duplicate_and_reorder(company, write):
    copy = writes.duplicate_unit(write(), "captain")
    assert copy.view.unit(copy.unit_key).name == "Captain 2"
    assert not copy.view.unit(copy.unit_key).attached_to
    writes.move_unit(write(), "captain", 1)
    writes.move_unit(write(), "hammer", 1)
    writes.move_unit(write(), "bravo", -1)
    assert ids(company)[:4] == [copy.unit_key, "captain", "bravo", "alpha"]
    assert ids(company)[-1] == "hammer"


def test_a_setting_reprices_every_unit_and_keeps_what_it_outlaws(write):
    # Four Normal units, and one each of Untrained, High and Elite.
    assert writes.change_army(write(), {"take": "supply.abundant"}).view.report.total == 952 + 80
    sheet = writes.change_army(write(), {"setting:tech": "tech.tl1"}).view
    assert sheet.unit("hammer").pick("armor.standard-power")
    assert {problem.unit for problem in sheet.report.problems} == {"hammer"}


def test_a_faction_can_be_changed_on_a_copy_and_back(owner, company):
    copy = writes.copy_army(actor=owner, army_id=company.pk)
    assert copy.design == replace(sheet_of(company).design, name="Third Company (copy)")
    turned = writes.change_army(WriteRequest(owner, copy.army.pk), {"faction": "burrow-swarm"}).view
    assert (turned.design.units, turned.report.legal) == (copy.design.units, False)
    assert writes.change_army(
        WriteRequest(owner, copy.army.pk), {"faction": "frontier-guard"}
    ).view.report.ready
    assert sheet_of(company).army.revision == 1


def test_a_unit_from_another_faction_is_refused(company, write):
    with pytest.raises(ValidationError, match="not on the roster of Frontier Guard"):
        writes.recruit_unit(write(), "troopers")
    with pytest.raises(ValidationError, match="Frontier Guard has no entry “troopers”"):
        writes.add_unit(write(), squad(3, entry="troopers"))
    assert sheet_of(company).army.revision == 1


def test_a_new_army_starts_with_settings_that_its_faction_allows(owner, squads):
    terms = {"format": "standard", "faction": "iron-vanguard"}
    sheet = writes.start_army(actor=owner, edition=squads.live, **terms)
    assert (sheet.design.settings, sheet.design.cap) == (("tech.tl2",), 1000)


def test_an_army_stays_on_its_edition_until_the_update_is_accepted(squads, company, write):
    publish_change(squads, "special.medic", price=6)
    assert sheet_of(company).report.total == 952
    (alpha,) = Update.on_offer(sheet_of(company)).repricings
    assert (alpha.name, alpha.before, alpha.after) == ("Alpha", 99, 100)
    assert [(line.name, line.change) for line in alpha.lines] == [("Medic", 1)]
    assert writes.move_to_edition(write(), 2).view.report.total == 953
    assert Update.on_offer(sheet_of(company)) is None


def test_a_pick_that_is_gone_is_kept_and_flagged(squads, company, write):
    publish_change(squads, "special.medic", retired=True)
    assert Update.on_offer(sheet_of(company)).new_problems == [
        "Alpha: Medic is no longer in these rules."
    ]
    writes.move_to_edition(write(), 2)
    sheet = writes.change_unit(write(), company.units.get(key="alpha").pk, {"figures": "6"}).view
    assert sheet.unit("alpha").pick("special.medic")
    assert (sheet.report.total, sheet.report.legal) == (947, False)


def test_a_hold_fixes_the_terms_and_blocks_deletion(squads, company, write):
    Army.objects.update(held_by="the winter campaign")
    publish_change(squads, "special.medic", price=6)
    for attempt in (
        lambda: writes.change_army(write(), {"cap": "5"}),
        lambda: writes.change_army(write(), {"format": "open"}),
        lambda: writes.move_to_edition(write(), 2),
        lambda: writes.delete_army(write()),
    ):
        with pytest.raises(ValidationError, match="the winter campaign"):
            attempt()
    assert writes.change_army(write(), {"name": "Renamed"}).view.army.revision == 2


def test_a_deleted_army_comes_back_whole(company, write):
    before = sheet_of(company).design
    writes.delete_army(write())
    with pytest.raises(Http404):
        sheet_of(company)
    writes.restore_army(write())
    assert sheet_of(company).design == before


def test_the_limit_on_units(company, write, monkeypatch):
    monkeypatch.setattr("armies.writes.units.MAX_UNITS", 7)
    with pytest.raises(ValidationError, match="at most 7 units"):
        writes.duplicate_unit(write(), "alpha")


@pytest.mark.django_db(transaction=True)
def test_edits_at_the_same_time_all_stand(company, write):
    alpha = company.units.get(key="alpha").pk
    rules = ["fly", "elusive", "fearless", "stealthy", "pointman", "dreadful"]
    jobs = [
        partial(writes.change_unit, write(r), alpha, {f"option:special.{r}": "1"}) for r in rules
    ]
    assert all(isinstance(result, writes.ArmyWrite) for result in at_once(*jobs, *jobs))
    sheet = sheet_of(company)
    assert (sheet.army.revision, sheet.report.total) == (7, 952 + 20 + 20 + 10 + 10 + 5 + 15)


@pytest.mark.django_db(transaction=True)
def test_one_write_sent_twice_at_once_makes_one_army(owner, squads):
    terms = {"edition": squads.live, "design": engine.Army("open", 500, ())}
    start = partial(writes.create_army, actor=owner, write_id="click", **terms)
    assert {sheet.army.pk for sheet in at_once(start, start)} == {Army.objects.get().pk}
