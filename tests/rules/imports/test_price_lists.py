import csv
import io
from decimal import Decimal

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from config.lib import downloads
from rules.drafts.draft import Draft
from rules.imports.destinations import Destination, Upload
from rules.imports.importing import Import
from rules.imports.prices import RULESET_LISTS
from tests.html_forms import pressing, submit
from tests.support import HERE, option_row, workbook_of

BOOK = (HERE / "examples/book_tables.md").read_text().strip().split("\n\n")
BOOK_LISTS = ["unit_types", "quality", "morale", "supply", "weapon", "armor"]
BOOK_LISTS += ["support", "support", "support", "special", "leadership"]


@pytest.fixture
def client(browser_of, organizer):
    return browser_of(organizer)


def price_list(ruleset, name):
    if name in RULESET_LISTS:
        return Destination(ruleset, RULESET_LISTS[name].title)
    table = ruleset.tables.get(key=name)
    return Destination(table, table.name)


def plan(ruleset, name, data, **answers):
    upload = Upload(data.encode() if isinstance(data, str) else data)
    draft = Draft.of(ruleset)
    return Import(ruleset.organizers.first(), price_list(ruleset, name), draft, upload, answers)


def column_named(page, heading):
    [table] = [each.table for each in page.context["plan"].filling.pages]
    return next(each.name for each in table.choices.values() if each.heading == heading)


def address(ruleset, name):
    return reverse("admin:list-import", args=[ruleset.pk, name])


def preview(client, ruleset, name, data):
    given = {"text": data} if isinstance(data, str) else {"file": SimpleUploadedFile("t", data)}
    return client.post(address(ruleset, name), given)


def apply(client, ruleset, name, page, **changes):
    return submit(client, address(ruleset, name), {"apply": ""} | changes, page)


def fetch(client, ruleset, name, extension):
    return client.get(reverse("admin:list-download", args=[ruleset.pk, name, extension])).content


@pytest.mark.parametrize(
    ("name", "table"), list(zip(BOOK_LISTS, BOOK, strict=True)), ids=BOOK_LISTS
)
def test_the_books_tables_read_as_the_shipped_rows(squads, name, table):
    read = plan(squads, name, table, all_same="")
    assert (read.refusals, read.added, read.changed) == ([], [], [])
    assert read.unchanged >= len(table.splitlines()) - 2


def test_the_books_costs_fill_an_empty_table(client, squads):
    table = squads.tables.create(name="Traits", unit_types=["infantry"])
    apply(client, squads, "traits", preview(client, squads, "traits", BOOK[-2]))
    rows = {row.name: (row.price, row.per_figure) for row in table.options.all()}
    assert len(rows) == 66
    assert rows["Advanced First Aid Training"] == (5, True)
    assert rows["Big Monster"] == (30, True)
    assert rows["Hard to Kill D10"] == (25, True)
    assert rows["Very Large"] == (-10, True)
    assert rows["Slow"] == (-15, False)


@pytest.mark.parametrize("write", [downloads.csv_bytes, downloads.xlsx_bytes])
def test_every_list_comes_back_unchanged(rulesets, airships, organizer, write):
    for ruleset in (*rulesets.values(), airships):
        for name in (*RULESET_LISTS, *ruleset.tables.values_list("key", flat=True)):
            [(_, table)] = price_list(ruleset, name).download(organizer)
            if len(table) > 1:
                for answers in ({}, {"as_it_stands": ""}):
                    read = plan(ruleset, name, write(table), **answers)
                    assert (read.refusals, read.changes) == ([], []), name
                    assert read.unchanged == len(table) - 1


@pytest.mark.parametrize(
    "data",
    [
        "Name,Price\nÉpée,2.5\nRifle,-3",
        "NAME;COST\r\nÉpée;2,5\r\nrifle;-3\r\n".encode("cp1252"),
        "Weapon\tPts\nÉpée\t2,5\nRifle\t−3\n".encode("utf-16"),
        "Our club's weapons;\n;\nItem;Points cost\n\nÉpée;2,5 pts\nRIFLE;(3)\nTotal;-0,5",
        "| Weapon | Cost |\n|:--|--:|\n| **Épée** | +2.5 |\n| Rifle | -3 |",
        downloads.xlsx_bytes([["Weapons"], [], ["Name", "Price"], ["Épée", "2,5"], ["Rifle", -3]]),
    ],
    ids=range(6),
)
def test_a_table_as_people_save_it(client, squads, data):
    page = preview(client, squads, "weapon", data)
    assert "1 added, 1 changed" in page.text
    assert not Draft.of(squads).has_changes
    apply(client, squads, "weapon", page)
    prices = [option_row(squads, key).price for key in ("weapon.epee", "weapon.rifle")]
    assert prices == [Decimal("2.5"), -3]


@pytest.mark.both_databases
def test_one_bad_cell_refuses_all_and_each_is_named(client, squads):
    text = "Name;Normal;High;Needs\nLMG;6;8;\nMMG;ten;1,000;\nHMG;1;1;Wings\nLMG;1;1;"
    page = preview(client, squads, "support", text)
    refusals = page.context["plan"].refusals
    assert [refusal.partition(":")[0] for refusal in refusals] == [
        "Support weapons, row 3, Normal",
        "Support weapons, row 3, High",
        "Support weapons, row 4, Needs",
        "Support weapons, row 5, Name",
    ]
    assert "not a number" in refusals[0]
    assert "ambiguous" in refusals[1]
    assert text in page.text
    assert "Nothing was imported" in apply(client, squads, "support", page).text
    assert not Draft.of(squads).has_changes


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Just some words", "No header was found"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\x89PNG\r\n\x1a\n\x00\x01\x02", "not text"),
        ("Name,Price\n" + "".join(f"Gun {n},1\n" for n in range(400)), "at most 300 rows"),
        ("Name,Price,Notes\n,4,Long", "row 2, Name: It is empty"),
        ("Name,Price,Cost\nRifle,1,2", "columns B and C: Both read as Price"),
        ("Name,Price,Formula\nRifle,1,9**9**9", "row 2, Formula"),
    ],
    ids=range(7),
)
def test_what_is_no_price_list_says_why(client, squads, data, cause):
    assert cause in preview(client, squads, "weapon", data).text


@pytest.mark.parametrize(
    ("stored", "typed"),
    [("10.5 cm gun", "105 cm gun"), ("Squad 1-1", "Squad 11"), ("Infiltrator", "Infiltraitor")],
)
@pytest.mark.parametrize("is_ticked", [False, True])
def test_a_close_name_is_a_new_row_until_it_is_ticked(client, squads, stored, typed, is_ticked):
    table = squads.tables.create(name="Guns", unit_types=["infantry"])
    table.options.create(name=stored, price=10)
    page = preview(client, squads, "guns", f"Name,Price\n{typed},900")
    assert f"means {stored}" in page.text
    if is_ticked:
        [suggestion] = page.context["plan"].suggestions
        page = apply(client, squads, "guns", page, **{suggestion.name: "on"})
        assert "not what was previewed" in page.text
    apply(client, squads, "guns", page)
    expected = {stored: 900} if is_ticked else {stored: 10, typed: 900}
    assert dict(table.options.values_list("name", "price")) == expected


def test_an_import_does_not_overwrite_what_changed_since_its_preview(client, squads):
    page = preview(client, squads, "weapon", "Name,Price\nRifle,11")
    squads.tables.get(key="weapon").options.filter(key="rifle").update(price=12)
    assert "not what was previewed" in apply(client, squads, "weapon", page).text
    assert option_row(squads, "weapon.rifle").price == 12


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_text_stays_text_and_discounts_stay_numbers(client, squads, extension):
    names = ["=1+1", "+2 to hit", "-5", "@SUM(A1)", "'=quoted", "a;=b"]
    table = squads.tables.create(name="Odd", unit_types=["leader"])
    for name in names:
        table.options.create(name=name, description=name, price=Decimal("-1.125"))
    content = fetch(client, squads, "odd", extension)
    if extension == "csv":
        rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))[1:]
        assert not any(row[0].startswith(tuple("=+-@")) for row in rows)
        assert {Decimal(row[1]) for row in rows} == {Decimal("-1.125")}
    else:
        rows = list(openpyxl.load_workbook(io.BytesIO(content)).active.rows)[1:]
        assert {(row[0].data_type, row[1].value) for row in rows} == {("s", -1.125)}
    table.options.all().delete()
    page = preview(client, squads, "odd", content)
    url, fields = pressing(page, "Update the preview")
    apply(client, squads, "odd", client.post(url, fields | {"as_it_stands": "on"}))
    back = list(table.options.values_list("name", "description", "price"))
    assert back == [(name, name, Decimal("-1.125")) for name in names]


def effect(read):
    rows = (target.row for target in (*read.changed, *read.added))
    return read.refusals, [(r["name"], int(r["price"]), "per_figure" in r) for r in rows]


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("name-column", [("Pike", 2, False), ("Sling", 1, False)]),
        ("per-figure-header", [("Pike", 2, True), ("Sling", 1, True)]),
        ("own-id-column", [("Rifle", 12, False), ("Sling", 1, False)]),
    ],
)
def test_a_clubs_own_columns(squads, name, rows):
    data = (HERE / f"examples/pasted/table-{name}.csv").read_bytes()
    assert effect(plan(squads, "weapon", data)) == ([], rows)


@pytest.mark.parametrize("heading", ["#", "No.", "Row", ""])
def test_a_column_of_row_numbers_is_not_the_names(squads, heading):
    read = plan(squads, "weapon", f"{heading},Weapon,Cost\n1,Pike,2\n2,Sling,1")
    assert effect(read) == ([], [("Pike", 2, False), ("Sling", 1, False)])


@pytest.mark.parametrize(
    "text", ["Weapon,Replaces,Cost\nPike,Rifle,2", "Slot,Weapon,Cost\nHand,Pike,2"]
)
def test_the_names_are_in_the_column_that_says_what_the_table_is_about(squads, text):
    assert effect(plan(squads, "weapon", text)) == ([], [("Pike", 2, False)])


def test_a_rate_in_a_heading_is_used_or_named(squads):
    assert effect(plan(squads, "weapon", "Weapon,Pts/man\nPike,2")) == ([], [("Pike", 2, True)])
    assert (
        "per 5 models" in plan(squads, "weapon", "Weapon,Cost (per 5 models)\nPike,2").left_out[0]
    )


def test_a_flat_price_that_the_grid_would_overrule_is_refused(squads):
    (refusal,) = plan(squads, "armor", "Name,Price\nHeavy,99").refusals
    assert refusal.startswith("Armor, row 2, Price: It has a price for each column.")


def test_an_id_that_holds_our_keys_still_renames(squads):
    read = plan(squads, "weapon", "ID,Name,Cost\nrifle,Long gun,10")
    assert (read.added, [target.row["name"] for target in read.changed]) == ([], ["Long gun"])


def test_the_organizer_says_what_each_column_is(client, squads):
    page = preview(client, squads, "weapon", "Uwagi;Broń;Ile\ndługa;Pika;2")
    assert "A new row needs one" in page.text
    said = {"Uwagi": "Description", "Broń": "Name", "Ile": "Price per figure"}
    said = {column_named(page, heading): title for heading, title in said.items()}
    url, fields = pressing(page, "Update the preview")
    apply(client, squads, "weapon", client.post(url, fields | said))
    row = option_row(squads, "weapon.pika")
    assert (row.price, row.per_figure, row.description) == (2, True, "długa")


def test_choosing_an_encoding_keeps_the_columns_and_is_kept(client, squads):
    page = preview(
        client, squads, "weapon", "Pastaba;Ginklas;Kaina\nilga;Šaulių;2".encode("cp1257")
    )
    url, fields = pressing(page, "Read again")
    said = {column_named(page, "Ginklas"): "Name", column_named(page, "Kaina"): "Price"}
    page = client.post(url, fields | said | {"encoding": "cp1257"})
    page = client.post(*pressing(page, "Update the preview"))
    client.post(*pressing(page, "Import into the draft"))
    assert squads.tables.get(key="weapon").options.get(name="Šaulių").price == 2


def test_a_row_can_need_another_of_the_same_sheet(client, squads):
    page = preview(client, squads, "special", "Name,Price,Needs\nLance,5,Steed\nSteed,10,")
    apply(client, squads, "special", page)
    assert option_row(squads, "special.lance").needs == ["special.steed"]


def test_a_copied_row_is_told_of_its_key(squads):
    read = plan(squads, "weapon", "Name,Price,Key\nRifle,10,rifle\nCarbine,8,rifle")
    assert read.refusals == [
        "Base weapon, row 3, Key: Row 2 has this key too. Clear this cell to add a new row."
    ]


def test_a_new_key_for_a_known_name_is_pointed_out(client, squads):
    assert "means Rifle" in preview(client, squads, "weapon", "Key,Name,Cost\n1,Rifle,9").text


def test_a_merged_price_is_each_cells_and_an_uncalculated_one_is_refused(client, squads):
    rows = ["Name", "Normal", "High"], ["LMG", 77], ["MMG"]
    read = plan(squads, "support", workbook_of(*rows, merged=["B2:C3"]))
    assert [(o.row["prices"]["normal"], o.row["prices"]["high"]) for o in read.changed] == [
        ("77", "77")
    ] * 2
    page = preview(client, squads, "support", workbook_of(rows[0], ["LMG", 5, "=B2*2"]))
    assert "In C2, its formula has no stored value" in page.text
