"""Every page that takes a table reads it alike."""

import datetime
import io
import zipfile

import openpyxl
import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.lists.readers import read_list
from config.lib.tables import read_workbook
from config.lib.tables.number_formats import shown
from rules.engine.schema.exact import show
from tests.html_forms import pressing
from tests.rules.workbench import Workbench
from tests.support import HERE, workbook_of

SAMPLES = HERE / "examples/tables"
KIT = {"Épée": "7.5", "10.5 cm gun": "900", "Sling": "0", "Große Axt": "50"}
TABLES = {
    "LibreOffice's workbook": (SAMPLES / "kit-libreoffice.xlsx").read_bytes(),
    "LibreOffice's text": (SAMPLES / "kit-libreoffice.csv").read_bytes(),
    "German": "Nr.;Waffe;Punkte\n1;Épée;7,5\n2;10.5 cm gun;900\n3;Sling;gratis\n"
    "4;Große Axt;50 Pkt.\n;Gesamt;957,5\n".encode("cp1252"),
    "Markdown": "Kit\n\n| Item | Pts |\n|:-|-:|\n| **Épée** | 7.5 |\n| 10.5 cm gun | +900 |\n"
    "| Sling | Free |\n| Große Axt | 50 points |\n| Subtotal | 957.5 |\n".encode(),
    "two tables": "NAME\tCOST\nE\u0301pe\u0301e\t7.5\n10.5 cm gun\t900\n\nNAME\tCOST\n"
    "Sling\t0\nGroße Axt\t50\nGrand total\t957.5".encode("utf-16"),
}
ENGLISH = {"Accept-Language": "en"}


@pytest.fixture
def bench(browser_of, owner):
    return Workbench.of_a_new_game(browser_of(owner), "Fens")


def send(bench, url, data):
    return bench.client.post(url, {"file": SimpleUploadedFile("table", data)}, headers=ENGLISH)


def to_faction(bench, data, sheet=""):
    faction = bench.ruleset.factions.first() or bench.add_faction("Fen Folk")
    url = reverse("admin:faction-import", args=[bench.ruleset.pk, faction.key])
    return send(bench, f"{url}?sheet={sheet}", data)


def to_price_list(bench, data, name="kit"):
    bench.ruleset.tables.get_or_create(name="Kit")
    return send(bench, reverse("admin:list-import", args=[bench.ruleset.pk, name]), data)


def added(page):
    plan = page.context["plan"]
    assert plan.refusals == []
    return {t.row["name"]: t.row.get("price") or t.row.get("base_cost", "0") for t in plan.added}


def read_on(page, bench, data):
    if page == "list":
        return {row.name: show(row.points) for row in read_list(data, languages=["en"]).formations}
    if page in ("entries", "options"):
        return added(to_faction(bench, data, page))
    return added(to_price_list(bench, data, page))


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(
    "place", ["kit", "unit_types", "support_cards", "entries", "options", "list"]
)
def test_one_table_reads_alike_on_every_page(bench, place, table):
    assert read_on(place, bench, TABLES[table]) == KIT


def test_all_that_is_left_out_is_named(bench):
    page = to_price_list(bench, TABLES["LibreOffice's workbook"])
    assert page.context["plan"].left_out == [
        "The hidden sheet “Old prices”",
        "Kit, row 1: “Our club's kit”",
        "Kit, row 6: “Subtotal 907.5”",
        "Kit, row 9: “Grand total 957.5”",
        "Kit: the column “Checked”",
    ]


def test_a_text_cell_is_what_its_author_saw(bench):
    bench.apply(to_faction(bench, (SAMPLES / "units-libreoffice.xlsx").read_bytes()))
    scout = bench.ruleset.datasheets.get()
    assert scout.lines == [{"Armor": "7.5", "Cover": "25%", "Move": '6"', "Save": "4+"}]
    assert scout.description == "One line\nand another"


def test_excels_line_break():
    [sheet] = read_workbook(workbook_of(["One_x000D_\nTwo"]))
    assert sheet.rows[0].cells == ["One\nTwo"]


@pytest.mark.parametrize(
    ("number", "number_format", "text"),
    [
        (7.5, "General", "7.5"),
        (0.1 + 0.2, "General", "0.3"),
        (2.5, "0", "3"),
        (0.125, "0.0%", "12.5%"),
        (1200, "#,##0", "1,200"),
        (7, "000", "007"),
        (30, 'General" cm"', "30 cm"),
        (-1, "\\+0;\\-0;0", "-1"),
        (2, "+0;-0", "+2"),
        (0, '0;-0;"–"', "–"),
        (-5, "#,##0_);[Red](#,##0)", "(5)"),
        (1.5, "# ?/?", "1 1/2"),
        (5, "0.00 [$€-407]", "5.00 €"),
    ],
)
def test_a_number_as_its_format_shows_it(number, number_format, text):
    assert shown(number, number_format) == text


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (datetime.date(2026, 1, 3), "made this a date"),
        ("=A1", "no stored value"),
        ("#REF!", "gives the error #REF!"),
    ],
)
def test_a_cell_that_the_spreadsheet_has_spoiled_is_named(bench, value, cause):
    data = workbook_of(["Name", "Cost", "Range"], ["Flak", 5, value])
    [refusal] = to_faction(bench, data, "options").context["plan"].refusals
    assert refusal.startswith("Sheet, row 2, Range: In C2,")
    assert cause in refusal


@pytest.mark.both_databases
def test_a_column_that_sorts_the_rows_is_not_their_names(bench):
    page = to_faction(bench, (SAMPLES / "group-column-first.csv").read_bytes(), "entries")
    assert added(page) == {"Reed King": "70", "Punt Guard": "30", "Slinger": "15"}
    page = to_price_list(bench, (SAMPLES / "group-column-repeats.csv").read_bytes())
    assert page.context["plan"].refusals == [
        "Kit, row 5, Name: Row 2 is about the same row. Give one another name."
    ]


@pytest.mark.both_databases
def test_an_accent_is_one_however_it_is_stored(bench):
    bench.apply(to_faction(bench, (SAMPLES / "accent-two-ways.xlsx").read_bytes()))
    table = bench.ruleset.tables.get()
    assert list(table.options.values_list("name", "price")) == [("Épée", 15)]
    assert bench.ruleset.factions.get().entries.get().options == [{"option": f"{table.key}.epee"}]


def test_a_sheet_of_notes_is_left_out_and_named(bench):
    page = to_faction(bench, (SAMPLES / "notes-sheet.xlsx").read_bytes())
    assert added(page) == {"Punt Guard": "100"}
    assert page.context["plan"].left_out == ["The sheet “Notes”"]
    assert not bench.ruleset.datasheet_kinds.exists()


def test_a_hidden_sheet_is_read_only_if_it_is_chosen(bench):
    page = to_faction(bench, TABLES["LibreOffice's workbook"])
    hidden, kit = page.context["plan"].filling.sheet_choices
    assert hidden.title == ""
    url, fields = pressing(page, "Update the preview")
    page = bench.client.post(url, fields | {hidden.name: "Entries", kit.name: "Options"})
    assert added(page) == KIT | {"Lost": "1"}


def test_a_column_headed_attached_to_changes_no_count():
    text = "Name,Count,Points,Attached to\nRifles,5,100,\nCaptain,1,200,Rifles\nTotal,,700,"
    assert read_list(text.encode()).total == 700


def with_member(name, change):
    source, result = zipfile.ZipFile(io.BytesIO(workbook_of(["Name", "Cost"]))), io.BytesIO()
    with zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as archive:
        for each in source.namelist():
            content = source.read(each)
            archive.writestr(each, change(content) if each == name else content)
    return result.getvalue()


def with_more(name, before, xml):
    return with_member(name, lambda content: content.replace(before, xml + before))


def merged_sheets():
    workbook = openpyxl.Workbook()
    for _ in range(3):
        sheet = workbook.create_sheet()
        sheet["A1"] = 1
        sheet.merged_cells.add("A1:A4000")
    workbook.save(content := io.BytesIO())
    return content.getvalue()


SHEET = "xl/worksheets/sheet1.xml"
COSTLY = {
    "styles": (lambda: with_more("xl/styles.xml", b"</cellXfs>", b"<xf/>" * 50_000), "too large"),
    "empty cells": (lambda: with_more(SHEET, b"</row>", b"<c/>" * 200_000), "too large"),
    "entities": (lambda: with_member(SHEET, lambda xml: b"<!DOCTYPE a []>" + xml), "damaged"),
    "merges": (merged_sheets, "10,000 merged cells"),
}


@pytest.mark.parametrize("kind", COSTLY)
def test_a_costly_workbook_is_refused(kind):
    make, cause = COSTLY[kind]
    with pytest.raises(ValidationError, match=cause):
        read_workbook(make())
