"""Nobody replaces what they have not seen: by workbook, by form, or by Undo."""

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rules.admin.scope import change_url
from tests.html_forms import pressing, submit
from tests.rules.workbench import Workbench, changes, download, set_cell, undo, upload
from tests.support import HERE, option_row

pytestmark = pytest.mark.slow

RELEASED = HERE / "formats/2"
IMPORTED = "Imported into The Horde"


@pytest.fixture
def colleague(book, browser_of, rival):
    book.ruleset.organizers.add(rival)
    return Workbench(browser_of(rival), book.ruleset)


@pytest.fixture(params=["today's", "released"])
def workbook(request, book, horde):
    if request.param == "released":
        return openpyxl.load_workbook(RELEASED / "battlegroups-horde.xlsx")
    return download(book, horde)


def plan_of(book, horde, workbook):
    plan = upload(book, horde, workbook).context["plan"]
    assert plan.refusals == []
    return plan


def what(plan):
    return [(each.row, each.after) for each in plan.changes]


def answer(bench, preview, **answers):
    url, fields = pressing(preview, "Update the preview")
    return bench.client.post(url, fields | answers)


def test_a_colleagues_contents_and_picking_stay(book, horde, colleague, workbook):
    colleague.change(horde.entries.get(key="mob"), contents="2 Boss, 8 Lad")
    colleague.paste(horde, "options", "Name,Group,Pick\nCannon,Guns,each once")
    set_cell(workbook["Entries"], "Rig", "Cost", 110)
    plan = plan_of(book, horde, workbook)
    assert (what(plan), plan.conflicts) == ([("The Horde › Rig", "110")], [])


def test_two_cells_of_one_row_both_stand(book, horde, colleague):
    workbook = download(book, horde)
    colleague.change(horde.entries.get(key="mob"), contents="2 Boss, 8 Lad")
    set_cell(workbook["Entries"], "Mob", "Cost", 220)
    book.apply(upload(book, horde, workbook))
    mob = horde.entries.get(key="mob")
    assert (mob.price, mob.contains[1]) == (220, {"key": "lad", "count": 8})


@pytest.mark.parametrize(("choice", "price"), [("mine", 190), ("theirs", 210)])
def test_a_conflict_waits_for_a_choice(book, horde, colleague, workbook, choice, price):
    colleague.change(horde.entries.get(key="mob"), price="210")
    set_cell(workbook["Entries"], "Mob", "Cost", 190)
    set_cell(workbook["Entries"], "Rig", "Cost", 110)
    preview = upload(book, horde, workbook)
    [conflict] = preview.context["plan"].conflicts
    assert "Import into the draft" not in preview.text
    url, fields = pressing(preview, "Update the preview")
    assert "Nothing was imported" in book.client.post(url, fields | {"apply": ""}).text
    book.apply(answer(book, preview, **{conflict.name: choice}))
    assert [horde.entries.get(key=key).price for key in ("mob", "rig")] == [price, 110]
    again = plan_of(book, horde, workbook)
    assert (again.changes, again.conflicts) == ([], [])


def test_a_choice_does_not_hold_for_a_value_that_was_not_shown(book, horde, colleague):
    workbook, mob = download(book, horde), horde.entries.get(key="mob")
    colleague.change(mob, price="210")
    set_cell(workbook["Entries"], "Mob", "Cost", 190)
    chosen = answer(book, upload(book, horde, workbook), all_conflicts="mine")
    colleague.change(mob, price="230")
    refused = book.client.post(*pressing(chosen, "Import into the draft"))
    assert "Keep the draft's: 230" in refused.text
    assert horde.entries.get(key="mob").price == 230


def test_a_file_that_renamed_rows_can_be_imported_again(book, horde, workbook):
    set_cell(workbook["Options"], "Gunners", "Name", "Heavy gunners")
    set_cell(workbook["Unit"], "Lad", "Name", "Brute")
    book.apply(upload(book, horde, workbook))
    set_cell(workbook["Entries"], "Mob", "Cost", 205)
    plan = plan_of(book, horde, workbook)
    assert (what(plan), plan.conflicts) == ([("The Horde › Mob", "205")], [])


def test_a_changed_cell_still_knows_a_renamed_row_by_its_old_name(book, horde, colleague, workbook):
    colleague.change(book.ruleset.datasheets.get(key="lad"), name="Brute")
    set_cell(workbook["Entries"], "Rig", "Contains", "1 Rig, 2 Lad")
    book.apply(upload(book, horde, workbook))
    assert horde.entries.get(key="rig").contains == [{"key": "rig"}, {"key": "lad", "count": 2}]
    assert not book.ruleset.datasheets.filter(name="Lad").exists()


def test_ones_own_cell_can_be_changed_again_and_put_back(book, horde, workbook):
    for price in (210, 220, 200):
        set_cell(workbook["Entries"], "Mob", "Cost", price)
        book.apply(upload(book, horde, workbook))
        assert horde.entries.get(key="mob").price == price


def test_a_row_that_the_file_added_and_a_colleague_deleted_stays_away(book, horde, workbook):
    workbook["Entries"].append(["Beast", "Heavy", 90])
    book.apply(upload(book, horde, workbook))
    horde.entries.get(key="beast").delete()
    assert plan_of(book, horde, workbook).changes == []
    set_cell(workbook["Entries"], "Beast", "Cost", 95)
    preview = upload(book, horde, workbook)
    assert "Someone has removed it" in preview.text
    book.apply(answer(book, preview, all_conflicts="mine"))
    assert horde.entries.get(name="Beast").price == 95


def test_a_changed_cell_cannot_bring_back_a_removed_row(book, horde):
    book.paste(horde, "options", "Name,Cost\nSpikes,5")
    workbook = download(book, horde)
    option_row(book.ruleset, "upgrades.spikes").delete()
    set_cell(workbook["Entries"], "Idol", "Options", "Spikes")
    [refusal] = upload(book, horde, workbook).context["plan"].refusals
    assert refusal.endswith("Options: “Spikes” has been removed since you downloaded this file.")


def test_a_new_column_is_no_conflict(book, horde, workbook):
    sheet = workbook["Unit"]
    sheet.cell(1, sheet.max_column + 1, "Morale")
    set_cell(sheet, "Lad", "Morale", "7+")
    set_cell(sheet, "Boss", "Armor", "3+")
    book.apply(upload(book, horde, workbook))
    lines = {row.key: row.lines[0] for row in book.ruleset.datasheets.exclude(lines=[])}
    assert (lines["lad"]["Morale"], lines["boss"]["Armor"]) == ("7+", "3+")


def headings_with(kind, old, new):
    return "\n".join(kind.columns).replace(old, new)


def test_an_old_file_does_not_bring_back_a_renamed_column_or_kind(book, horde, colleague):
    workbook, kind = download(book, horde), book.ruleset.datasheet_kinds.get(name="Unit")
    colleague.change(kind, name="Troop", headings=headings_with(kind, "Melee", "Assault"))
    set_cell(workbook["Unit"], "Boss", "Armor", "3+")
    plan = plan_of(book, horde, workbook)
    assert (what(plan), plan.conflicts) == ([("Boss", "3+")], [])


def test_a_copied_row_does_not_take_back_its_groups_picking(book, horde, colleague):
    workbook = download(book, horde)
    colleague.paste(horde, "options", "Name,Group,Pick\nCannon,Guns,each once")
    sheet = workbook["Options"]
    *cells, _, version = next(row for row in sheet.values if row[0] == "Cannon")
    sheet.append(["Howitzer", *cells[1:], None, version])
    book.apply(upload(book, horde, workbook))
    guns = book.ruleset.tables.get(key="gun")
    assert (guns.picking, guns.options.get(name="Howitzer").price) == ("each-once", 40)


@pytest.mark.both_databases
def test_a_file_whose_base_is_no_longer_kept_asks_about_each_difference(book, horde, colleague):
    workbook = download(book, horde)
    book.ruleset.downloads.all().delete()
    colleague.change(horde.entries.get(key="mob"), price="210")
    plan = plan_of(book, horde, workbook)
    assert ([(c.mine, c.theirs) for c in plan.conflicts], plan.changes) == ([("200", "210")], [])


def test_a_file_without_versions_says_that_it_replaces(book, horde):
    assert "as it stands" in book.preview(horde, "entries", text="Name,Cost\nMob,5").text
    assert "as it stands" not in upload(book, horde, download(book, horde)).text


def test_an_undone_import_can_be_made_again(book, horde, workbook):
    set_cell(workbook["Entries"], "Rig", "Cost", 110)
    book.apply(upload(book, horde, workbook))
    undo(book, IMPORTED)
    assert what(plan_of(book, horde, workbook)) == [("The Horde › Rig", "110")]


@pytest.mark.parametrize("key", ["directorate", "horde"])
@pytest.mark.parametrize("answers", [{}, {"as_it_stands": "on"}])
def test_a_released_workbook_reads_as_its_game(book, key, answers):
    workbook = openpyxl.load_workbook(RELEASED / f"battlegroups-{key}.xlsx")
    preview = upload(book, book.ruleset.factions.get(key=key), workbook)
    plan = answer(book, preview, **answers).context["plan"]
    assert (plan.refusals, plan.changes, plan.conflicts, plan.left_out) == ([], [], [], [])


@pytest.mark.both_databases
@pytest.mark.parametrize("name", ["armor.csv", "special.xlsx", "unit_types.csv"])
def test_a_released_price_list_takes_nothing_back(browser_of, organizer, squads, name):
    squads.unit_types.update(description="Reworded")
    for table in squads.tables.all():
        table.options.update(description="Reworded")
    url = reverse("admin:list-import", args=[squads.pk, name.partition(".")[0]])
    file = SimpleUploadedFile(name, (RELEASED / f"squads-{name}").read_bytes())
    plan = browser_of(organizer).post(url, {"file": file}).context["plan"]
    assert (plan.refusals, plan.changes, plan.conflicts) == ([], [], [])
    assert plan.unchanged > 2


@pytest.mark.both_databases
def test_a_released_price_list_changes_a_price(browser_of, organizer, squads):
    data = (RELEASED / "squads-armor.csv").read_bytes().replace(b"Light,15,", b"Light,16,")
    url = reverse("admin:list-import", args=[squads.pk, "armor"])
    page = browser_of(organizer).post(url, {"file": SimpleUploadedFile("armor.csv", data)})
    assert (what(page.context["plan"]), page.context["plan"].conflicts) == (
        [("Armor › Light", "16")],
        [],
    )


def field_for(page, label):
    form = page.context["adminform"].form
    return next(field.name for field in form if field.label == label)


@pytest.mark.both_databases
def test_a_datasheets_cell_is_saved_while_its_kind_gains_a_column(book, colleague):
    lad, kind = (
        book.ruleset.datasheets.get(key="lad"),
        book.ruleset.datasheet_kinds.get(name="Unit"),
    )
    page = book.client.get(change_url(lad))
    colleague.change(kind, headings=headings_with(kind, "Speed", "Morale\nSpeed"))
    assert submit(book.client, change_url(lad), {field_for(page, "Armor"): "2+"}, page).url
    lad.refresh_from_db()
    assert lad.lines[0]["Armor"] == "2+"


def test_a_cell_typed_under_a_column_that_is_renamed_is_handed_back(book, colleague):
    lad, kind = (
        book.ruleset.datasheets.get(key="lad"),
        book.ruleset.datasheet_kinds.get(name="Unit"),
    )
    page = book.client.get(change_url(lad))
    colleague.change(kind, headings=headings_with(kind, "Armor", "Save"))
    refused = submit(book.client, change_url(lad), {field_for(page, "Armor"): "2+"}, page)
    assert "enter these again: Armor 2+." in refused.text


def test_one_cell_of_a_datasheet_is_undone(book, horde):
    book.paste(horde, "datasheets", "Name,Armor\nLad,2+", kind="Unit")
    lad = book.ruleset.datasheets.get(key="lad")
    book.change(lad, **{field_for(book.client.get(change_url(lad)), "Speed"): "20 cm"})
    undo(book, IMPORTED)
    assert changes(book) == [("Lad", "Speed", "20 cm")]


def test_one_cell_of_a_grid_is_undone(browser_of, organizer, squads):
    bench, armor = Workbench(browser_of(organizer), squads), squads.tables.get(key="armor")
    bench.change(armor, **{"options-0-cell_high": "20"})
    bench.change(option_row(squads, "armor.light"), cell_elite="30")
    undo(bench, "Changed Armor")
    assert changes(bench) == [("Armor › Light", "price for Elite quality", "30")]


@pytest.mark.parametrize("later", [{"category": "Beasts"}, {"contents": "2 Wyrm"}])
def test_undo_leaves_what_a_later_entry_uses(book, horde, later):
    book.add("entry", horde, name="Wyrm", price="90", category="Beasts", contents="1 Wyrm")
    book.add("entry", horde, name="Nest", price="170", **later)
    assert "Nest needs something that this would remove" in undo(book, "Added Wyrm").text
    undo(book, "Added Nest")
    undo(book, "Added Wyrm")
    assert changes(book) == []


def test_undo_leaves_a_column_that_has_been_filled_since(book, horde):
    kind = book.ruleset.datasheet_kinds.get(name="Unit")
    book.change(kind, headings=headings_with(kind, "Speed", "Morale\nSpeed"))
    book.paste(horde, "datasheets", "Name,Morale\nLad,7", kind="Unit")
    assert "Lad needs something" in undo(book, "Changed Unit").text
